"""Files as people save them give the clean file's graph, or an error that says what to pass."""

import gzip

import networkx as nx
import pytest

import softcomm_lite as sc
from softcomm_lite.files import reading

CLEAN = "source,target\nZoë,007\n007,NA\nMary Ann,Zoë\n"
EDGES = [("Zoë", "007"), ("007", "NA"), ("Mary Ann", "Zoë")]
GML = 'graph [ node [ id 1 label "a" value "n" ] node [ id 2 label "%s" ] %s ]'
GRAPHML = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">%s</graphml>'
MTX = "%%MatrixMarket matrix coordinate real general\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "network.TXT"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return sc.read_graph(path, **options)

    return read


def same(graph, edges):
    return nx.utils.graphs_equal(nx.Graph(list(graph.edges)), nx.Graph(edges))


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.replace(",", sep) for sep in [",", ";", "\t", "|", " , "]),
        *(CLEAN.replace("\n", end) for end in ["\r\n", "\r", ",,\n", "\n\n,\n"]),
        *(top + CLEAN for top in ["\ufeff", "# a\n% b\n", "My friends\n\n", "Friends,\n"]),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("source,target", "FROM,To"),
        CLEAN.removeprefix("source,target\n"),
        CLEAN + CLEAN,
        CLEAN.replace("ë", "e\u0308", 1).replace(" ", "\xa0"),
        gzip.compress(CLEAN.encode(), mtime=0),
        'Zoë  007\n007\tNA # a note\n "Mary Ann" Zoë \n',
        "Zoë;007;0,5\n007;NA;1,5\nMary Ann;Zoë;2,5",
        'id,target,source\n1,007,Zoë\n2,NA,007\n3,Zoë, "Mary Ann" \n',
        "# weight,from,to\n1,Zoë,007\n2,007,NA\n3,Mary Ann,Zoë\n",
        '% c\n*Vertices 4\n1 "Zoë"\n2 007\n\n3 NA\n4 "Mary Ann"\n\n*Edges\n1 2\n\n2 3\n4 1',
    ],
)
def test_one_table_saved_in_many_ways(read, content):
    graph = read(content)
    assert same(graph, EDGES) and len(graph) == 4


@pytest.mark.parametrize(
    ("content", "message", "options", "edges"),
    [
        ("who,whom\na,b\n", "line 1 .*header=True", {"header": True}, [("a", "b")]),
        ("who,whom\n1,2\n", "line 1 .*header=True", {"header": True}, [(1, 2)]),
        ("a,b\nfrom,to\n", "header=False", {"header": False}, [("a", "b"), ("from", "to")]),
        ("Saved,today\nfrom,to\n1,2\n", "skip_rows=1", {"skip_rows": 1}, [(1, 2)]),
        ("1 2 0,5\n2 3 1,5\n", "sep=' '", {"sep": " "}, [(1, 2), (2, 3)]),
        ("1 2\n\n2 3 4\n", "line 3 .*adjacency list", {"columns": (0, 1)}, [(1, 2), (2, 3)]),
        ("1,2\nTotal,2\n", "line 2 .*total", {"columns": (0, 1)}, [("1", "2"), ("Total", "2")]),
        ("1,2\n3\n", "line 2 .*lone_nodes", {"lone_nodes": True}, [(1, 2)]),
        ("#a,b\nb,#c\n", "comments=''", {"comments": ""}, [("#a", "b"), ("b", "#c")]),
        (CLEAN.encode("cp1252"), "encoding=", {"encoding": "cp1252"}, EDGES),
        (CLEAN.encode("utf-16"), "encoding=", {"encoding": "utf-16"}, EDGES),
        (GML % ("a", "edge [ source 1 target 2 ]"), "use_ids", {"use_ids": True}, [(1, 2)]),
        ("*Vertices 2\n1 a\n2 a\n*Edges\n1 2", "use_ids", {"use_ids": True}, [(1, 2)]),
    ],
)
def test_the_option_that_an_error_names_settles_it(read, content, message, options, edges):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert same(read(content, **options), edges)


@pytest.mark.parametrize("header", [None, True, False])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0 1 1\n1 0 1\n1 1 0\n", "matrix"),
        ("0,2.5,3\n2.5,0,4\n3,4,0\n", "matrix"),
        ("0 1 1 0\n1 0 1 0\n", "matrix"),
        (",x,y\na,3,1\nb,2,5\n", "matrix"),
        ("id,1,2,3\n1,0,1,1\n2,1,0,0\n3,1,0,0\n", "matrix"),
        ("1 2 3\n2 1 3\n3 1 2\n", "adjacency list"),
        ('a,b\nb,"c\nc,d\n', "line 2.*quotes"),
        ("", "empty"),
        ('{"nodes": [1, 2]}', "neither"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "ended before"),
        ("*Vertices 3000000000\n*Edges\n", "5,000,000"),
        ("*Vertices 2\n*Edges\n1 3\n", "Pajek"),
        ("% bip\n% 1 3000000000 1\n1 1\n", "5,000,000"),
        (MTX + "3000000000 3000000000 1\n1 2 1\n", "5,000,000"),
        (MTX + "3 3 3000000000\n1 2 1\n", "more than it holds"),
        (MTX + "2 3 1\n1 2 1\n", "square"),
        ("graph [ node [", "GML"),
        (GRAPHML % "<graph>", "GraphML"),
        (GRAPHML % '<graph><node id="a"/><node id="a"/></graph>', "same id"),
        (GRAPHML % "<graph></graph><graph></graph>", "several"),
    ],
)
def test_refusals(read, content, message, header):
    with pytest.raises(ValueError, match="TXT as .*" + message):
        read(content, header=header)


def test_size_limit_counts_unpacked_bytes(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="limit"):
        read(gzip.compress(b"1 2\n" * 1000))


def test_columns_by_name(read):
    text = "id,who,whom\n1,a,b\n"
    with pytest.raises(ValueError, match="columns="):
        read(text, header=True)
    assert same(read(text, header=True, columns=("who", "whom")), [("a", "b")])


def test_labels_are_integers_only_if_all_are(read):
    assert list(read("7 -1\n")) == [7, -1]
    assert list(read("7 007\n")) == ["7", "007"]


def test_summary_and_a_node_with_only_a_loop(read):
    graph = read("Title\nFrom,To\n1,2\n2,1\n3,3\n")
    assert list(graph) == [1, 2, 3]
    assert graph.graph == {
        "format": "edge list",
        "header": ["From", "To"],
        "title_rows": 1,
        "loops_dropped": 1,
        "repeats_dropped": 1,
    }


def test_konect_sides_stay_apart(read):
    graph = read("% bip unweighted\n% 2 2 2\n1 1\n1 2\n")
    assert dict(graph.nodes(data="bipartite")) == {"L1": 0, "L2": 0, "R1": 1, "R2": 1}
    assert same(graph, [("L1", "R1"), ("L1", "R2")])


def test_gml_keeps_attributes_and_counts_repeats(read):
    graph = read(GML % ("Zo&#235;", "edge [ source 1 target 2 ] " * 2))
    assert dict(graph.nodes(data=True)) == {"a": {"value": "n"}, "Zoë": {}}
    assert graph.graph["repeats_dropped"] == 1


def test_matrix_market_keeps_isolated_nodes_and_ignores_zeros(read):
    graph = read(MTX + "3 3 2\n1 2 0.5\n2 3 0")
    assert list(graph) == [1, 2, 3] and same(graph, [(1, 2)])


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_weighted_edgelist, nx.write_pajek])
def test_files_from_networkx(tmp_path, write):
    write(nx.karate_club_graph(), tmp_path / "club")
    assert same(sc.read_graph(tmp_path / "club"), list(nx.karate_club_graph().edges))
