"""From a path to a graph: read the text, tell its format, and hand it to that reader."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

import networkx as nx

from .._checks import whole
from . import formats
from .edge_list import edge_list
from .parsed import simple_graph

MAX_BYTES = 200_000_000
# Each format's reader and its mark. Content decides, since extensions are often wrong.
_FORMATS = {
    "Matrix Market": (formats.matrix_market, r"(?i)\A\s*%%?MatrixMarket"),
    "GraphML": (formats.graphml, r"(?s)\A\s*(<.*)?<graphml\b"),
    "Pajek": (formats.pajek, r"(?im)^[ \t]*\*(vertices|edges|arcs)\b"),
    "GML": (formats.gml, r"(?m)^[ \t]*graph\s*\["),
}
# What the parsers raise on a damaged file. An XML error is a SyntaxError.
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, SyntaxError)


def _text(path: Path, encoding: str) -> str:
    with path.open("rb") as file:
        packed = file.peek(2).startswith(b"\x1f\x8b")
        data = (gzip.GzipFile(fileobj=file) if packed else file).read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"it holds more than the limit of {MAX_BYTES / 1e6:g} MB of text")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError as error:
        raise ValueError(
            f"it is not {encoding} text ({error}); save it as CSV UTF-8, or pass encoding=, "
            "such as 'cp1252' or 'utf-16'"
        ) from None
    if "\0" in text:
        raise ValueError("it holds zero bytes; if it is text, pass encoding=, such as 'utf-16-le'")
    return text


def read_graph(
    path: str | os.PathLike[str],
    *,
    header: bool | None = None,
    sep: str | None = None,
    columns: Sequence[int | str] | None = None,
    skip_rows: int = 0,
    comments: str = "#%",
    lone_nodes: bool = False,
    use_ids: bool = False,
    encoding: str = "utf-8-sig",
) -> nx.Graph:
    """Read an edge list, GML, GraphML, Pajek or Matrix Market file, gzipped or not.

    Weights, direction, repeats and loops are dropped. Labels are integers if every label is
    a plainly written integer; otherwise all are text, so ``007`` and ``NA`` stay as they are.

    Parameters
    ----------
    path : str or path
        The file, of at most 200 MB once unpacked. Its content tells the format.
    header : bool, optional
        Whether an edge list has a header. A usual one, such as ``source,target``, is found.
    sep : str, optional
        An edge list's separator. A space stands for any run of spaces and tabs.
    columns : pair of int or str, optional
        The columns of an edge's two ends, by position from 0 or by name in the header.
    skip_rows : int
        Lines to pass over at the top of an edge list.
    comments : str
        The characters that start a comment line in an edge list.
    lone_nodes : bool
        Read a row that names only one node as a node with no edge.
    use_ids : bool
        Label the nodes of a GML or Pajek file by their numbers instead of their names.
    encoding : str
        The text encoding.

    Returns
    -------
    networkx.Graph
        Its ``.graph`` holds ``format``, ``loops_dropped``, ``repeats_dropped``, ``header``
        (the skipped header's cells, or None) and ``title_rows`` (rows skipped above it).

    Raises
    ------
    ValueError
        If the file is malformed, ambiguous or too large. The message says what to pass.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import softcomm_lite as sc
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "agents.csv")
    ...     _ = path.write_text("From;To\\n007;M\\nM;007\\nM;Q\\n")
    ...     graph = sc.read_graph(path)
    >>> list(graph.edges), graph.graph["repeats_dropped"]
    ([('007', 'M'), ('M', 'Q')], 1)
    """
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header must be True, False or None, got {header!r}")
    if sep is not None and len(sep) != 1:
        raise ValueError(f"sep must be one character, got {sep!r}")
    skip_rows = whole("skip_rows", skip_rows)
    kind = "a network"
    try:
        text = _text(Path(path).expanduser(), encoding)
        start = text[:100_000]
        if found := [name for name, (_, mark) in _FORMATS.items() if re.search(mark, start)]:
            kind = found[0]
            parsed = _FORMATS[kind][0](text, use_ids)
        elif re.match(r"(?i)\s*([{[]\s*[\"{[]|<(\?xml|gexf|html|!doc)|(di)?graph\b.*\{)", start):
            raise ValueError(f"it is neither an edge list nor one of {', '.join(_FORMATS)}")
        else:
            kind = "edge list"
            parsed = edge_list(text, header, sep, columns, skip_rows, comments, lone_nodes)
    except (*_MALFORMED, EOFError, gzip.BadGzipFile, zlib.error, nx.NetworkXError) as error:
        raise ValueError(f"cannot read {os.fspath(path)} as {kind}: {error}") from None
    parsed.notes["format"] = kind
    return simple_graph(parsed)
