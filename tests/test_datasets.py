"""Downloading, against a local server; and the real files, where SOFTCOMM_DATA names them."""

import hashlib
import os
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

import softcomm_lite as sc
from softcomm_lite import datasets

real = pytest.mark.skipif(not os.environ.get("SOFTCOMM_DATA"), reason="SOFTCOMM_DATA is not set")
# Nodes, edges and known communities.
COUNTS = {
    "jazz": (198, 2742, 0),
    "email": (1133, 5451, 0),
    "erdos": (472, 1314, 0),
    "polbooks": (105, 441, 0),
    "football": (115, 613, 0),
    "dolphins": (62, 159, 0),
    "karate": (34, 78, 0),
    "dblp": (317080, 1049866, 13477),
    "youtube-sample": (4890, 20787, 100),
    "amazon-sample": (3225, 10262, 100),
    "email-eu-core": (1005, 16064, 42),
    "facebook-107": (1034, 26749, 9),
    "facebook-1912": (747, 30025, 46),
    "collegemsg": (1899, 13838, 0),
    "airports": (2905, 15645, 0),
    "crime": (829 + 551, 1476, 0),
    "pollinators": (31 + 76, 456, 0),
}


@pytest.fixture
def stop_server(tmp_path, monkeypatch):
    """Serve a data set `toy`, with an empty cache. The fixture's value stops the server."""
    (tmp_path / "toy.txt").write_bytes(b"1 2\n")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    file = {
        "file": "toy.txt",
        "sha256": hashlib.sha256(b"1 2\n").hexdigest(),
        "url": f"http://127.0.0.1:{server.server_port}/toy.txt",
    }
    monkeypatch.setattr(datasets, "_SETS", {"toy": {"credit": "A. Author", "graph": file}})
    monkeypatch.setattr(datasets.pooch, "os_cache", lambda _: tmp_path / "cache")
    monkeypatch.delenv("SOFTCOMM_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def stop():
        server.shutdown()
        server.server_close()

    yield stop
    stop()


def test_download_is_cached_and_credited(stop_server):
    assert datasets.load("toy").graph["credit"] == "A. Author"
    stop_server()
    assert list(datasets.load("toy").edges) == [(1, 2)]


def test_a_changed_download_is_refused(stop_server, tmp_path):
    (tmp_path / "toy.txt").write_text("1 3\n")
    with pytest.raises(ValueError, match="SHA256"):
        datasets.load("toy")
    assert not list((tmp_path / "cache").iterdir())


def test_offline_error_says_which_file_goes_where(stop_server, tmp_path):
    stop_server()
    with pytest.raises(OSError, match="SOFTCOMM_DATA") as error:
        datasets.load("toy")
    assert f"/toy.txt as {tmp_path / 'cache' / 'toy.txt'}" in str(error.value)


def test_local_folder_is_checked_and_never_written(stop_server, tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCOMM_DATA", str(tmp_path))
    assert len(datasets.load("toy")) == 2
    (tmp_path / "toy.txt").write_text("1 3\n")
    with pytest.raises(ValueError, match="checksum"):
        datasets.load("toy")
    (tmp_path / "toy.txt").unlink()
    with pytest.raises(FileNotFoundError, match=r"save .*toy\.txt as"):
        datasets.load("toy")
    assert not list(tmp_path.iterdir())


def test_stored(tmp_path, monkeypatch):
    (tmp_path / "table.json").write_text('{"rows": [1]}')
    monkeypatch.setattr(datasets.resources, "files", {"softcomm_lite.results": tmp_path}.get)
    assert datasets.stored("table") == {"rows": [1]}


def test_names():
    assert datasets.names() == list(COUNTS)


@real
@pytest.mark.parametrize("name", COUNTS)
def test_real_counts(name):
    graph = datasets.load(name)
    groups = datasets.communities(name) if COUNTS[name][2] else []
    assert (len(graph), graph.number_of_edges(), len(groups)) == COUNTS[name]
    assert all(node in graph for group in groups for node in group)
    assert graph.graph["credit"]


@real
def test_real_attributes_and_messages():
    assert {x for _, x in datasets.load("polbooks").nodes(data="value")} == set("lnc")
    airports = datasets.load("airports")
    hubs = [airports.nodes[x]["name"] for x in sorted(airports, key=airports.degree)[-3:]]
    assert hubs == ["Schiphol", "Charles De Gaulle", "Frankfurt Main"]
    assert airports.nodes[0]["region"] == "Oceania"
    assert datasets.messages().shape == (59835, 3)


@real
@pytest.mark.parametrize("header", [None, True, False])
def test_real_incidence_matrix_is_not_an_edge_list(header):
    with pytest.raises(ValueError, match="incidence matrix"):
        sc.read_graph(Path(os.environ["SOFTCOMM_DATA"], "M_PL_010.csv"), header=header)
