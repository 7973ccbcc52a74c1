"""Reading networks from files, and saving per-node results."""

from .reading import read_graph
from .writing import write_graphml, write_node_table

__all__ = ["read_graph", "write_graphml", "write_node_table"]
