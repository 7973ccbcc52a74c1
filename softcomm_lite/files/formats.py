"""GML, GraphML, Pajek and Matrix Market, each parsed by a library."""

import io
import re
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import scipy.io
from scipy import sparse

from .parsed import Parsed, declared


def _named(nodes: dict[Any, Any], edges: Iterable[Any], key: str | None) -> Parsed:
    """Label each node by its attribute `key`, or by its id where it has none."""
    name = {i: str(i if data.get(key, "") == "" else data.pop(key)) for i, data in nodes.items()}
    for text, count in Counter(name.values()).items():
        if count > 1:
            raise ValueError(f"{count} nodes have the label {text!r}; pass use_ids=True")
    return Parsed({name[i]: nodes[i] for i in nodes}, [(name[u], name[v]) for u, v in edges], {})


def gml(text: str, use_ids: bool) -> Parsed:
    # networkx refuses repeated edges unless the file announces them.
    text = re.sub(r"(?m)^([^\"#\n]*\bgraph\s*\[)", r"\1 multigraph 1 ", text, count=1)
    graph = nx.parse_gml(text, label=None)
    return _named(dict(graph.nodes(data=True)), graph.edges(), None if use_ids else "label")


def graphml(text: str, use_ids: bool) -> Parsed:
    graph = nx.parse_graphml(text.lstrip(), force_multigraph=True)
    # networkx would pass over a second graph, and merge nodes that share an id.
    tags = Counter(re.findall(r"(?s)<!--.*?-->|<!\[CDATA\[.*?]]>|<(graph|node)[\s>]", text))
    if tags["graph"] > 1:
        raise ValueError("it holds several or nested graphs; save one flat graph")
    if tags["node"] > len(graph):
        raise ValueError("two nodes have the same id; give each its own")
    return _named(dict(graph.nodes(data=True)), graph.edges(), None)


def pajek(text: str, use_ids: bool) -> Parsed:
    import igraph  # Here, because importing igraph loads matplotlib.

    counts = re.findall(r"(?im)^[ \t]*\*vertices\s+(\d+)", text)
    if len(counts) != 1:
        raise ValueError(f"it needs one '*Vertices n' line, and has {len(counts)}")
    declared(counts[0])
    # igraph stops at an empty line. A comment in its place keeps the line numbers right.
    lines = [line.strip() for line in text.split("\n")]
    text = "".join(f"{line}\n" if line[:1] not in "#" else "%\n" for line in lines)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "graph.net")
        copy.write_text(text, encoding="utf-8")
        try:
            graph = igraph.Graph.Read_Pajek(str(copy))
        except igraph.InternalError as error:
            raise ValueError(re.sub(r"^Error at \S+ ", "", str(error))) from None
    # An attribute that a vertex lacks comes as NaN, which differs from itself.
    nodes = {v.index + 1: {k: x for k, x in v.attributes().items() if x == x} for v in graph.vs}
    edges = ((u + 1, v + 1) for u, v in graph.get_edgelist())
    return _named(nodes, edges, None if use_ids else "name")


def matrix_market(text: str, use_ids: bool) -> Parsed:
    data = text.strip().encode() + b"\n"
    rows, columns, entries, _, _, symmetry = scipy.io.mminfo(io.BytesIO(data))
    if rows != columns:
        raise ValueError(f"the matrix must be square, got {rows} × {columns}")
    nodes: dict[int, Any] = {i + 1: {} for i in range(declared(rows))}
    if entries > 2 * len(data):
        raise ValueError(f"it declares {entries:,} entries, more than it holds")
    matrix = sparse.coo_array(scipy.io.mmread(io.BytesIO(data), spmatrix=False))
    if not np.isfinite(matrix.data).all():
        raise ValueError("it holds NaN or infinity; write 0 where there is no edge")
    # SciPy mirrors a symmetric file, and those copies are not the file's repeats.
    keep = (matrix.data != 0) & ((matrix.row >= matrix.col) | (symmetry == "general"))
    return _named(nodes, (np.column_stack(matrix.coords)[keep] + 1).tolist(), None)
