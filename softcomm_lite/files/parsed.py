"""What every reader returns, and the one step from there to a simple graph."""

import re
from typing import Any, NamedTuple

import networkx as nx

from .._checks import whole

MAX_NODES = 5_000_000
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,29}")


class Parsed(NamedTuple):
    """Distinct labels as text with their attributes, edges as pairs of labels, and notes."""

    nodes: dict[str, dict[str, Any]]
    edges: list[tuple[str, str]]
    notes: dict[str, Any]


def declared(count: int | str) -> int:
    """Check a node count that a file states, before anything is allocated for it."""
    return whole("the declared number of nodes", int(count), most=MAX_NODES)


def simple_graph(parsed: Parsed) -> nx.Graph:
    """Build the graph, counting the loops and repeats that it leaves out."""
    integers = all(map(INTEGER.fullmatch, parsed.nodes))
    label = {text: int(text) if integers else text for text in parsed.nodes}
    graph = nx.Graph(header=None, title_rows=0)
    graph.add_nodes_from(zip(label.values(), parsed.nodes.values(), strict=True))
    graph.add_edges_from((label[u], label[v]) for u, v in parsed.edges if u != v)
    loops = sum(u == v for u, v in parsed.edges)
    repeats = len(parsed.edges) - loops - graph.number_of_edges()
    graph.graph.update(parsed.notes, loops_dropped=loops, repeats_dropped=repeats)
    return graph
