"""Saving per-node results for a spreadsheet or for Gephi."""

import csv
import io
import math
import os
import re
import tempfile
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

from .._graph import as_graph

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# Text that a spreadsheet would run as a formula, or turn into a number, date or truth value.
_CONVERTED = re.compile(
    rf"\s*([-=+@'].*|[$.]?\d[-+\d\s.,:/%e]*|true|false|{_MONTH}[- ]?\d+|\d+[- ]{_MONTH})",
    re.IGNORECASE | re.DOTALL,
)


def _plain(value: Any) -> Any:
    """Replace NumPy scalars, which would otherwise be written as `np.int64(3)` in a tuple."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.number | np.bool_ | np.str_) else value


def _texts(what: str, labels: Iterable[Hashable]) -> list[str]:
    texts = [str(_plain(label)) for label in labels]
    for text, count in Counter(texts).items():
        if count > 1:
            raise ValueError(f"{count} {what} would be written as {text!r}; rename them")
    return texts


def _table(n: int, columns: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    """Give each column one type, as Gephi needs, with None for what is missing."""
    table = {}
    _texts("columns (the first is Id)", ["id", *(str(name).lower() for name in columns)])
    for name, column in columns.items():
        if isinstance(column, Mapping | str):
            raise ValueError(f"column {name!r} must be a sequence in the order of nodes")
        values = [_plain(x) for x in column]
        if len(values) != n:
            raise ValueError(f"column {name!r} has {len(values)} values for {n} nodes")
        values = [None if isinstance(x, float) and not math.isfinite(x) else x for x in values]
        types = {type(x) for x in values if x is not None}
        kind = next((t for t in (bool, int) if types == {t}), None)
        cast = kind or (float if types <= {int, float} else str)
        table[str(name)] = [None if x is None else cast(x) for x in values]
    return table


def _save(path: str | os.PathLike[str], data: bytes, overwrite: bool) -> None:
    target = Path(path).expanduser()
    if target.exists() and not overwrite:
        raise FileExistsError(f"{target} exists; pass overwrite=True to replace it")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {target}: there is no folder {target.parent}")
    # A rename within one disk is all or nothing, so a failure leaves no partial file.
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(data)
        draft.replace(target)


def _guarded(cell: Any) -> Any:
    if isinstance(cell, str) and not re.fullmatch(r"0|-?[1-9][0-9]{0,10}", cell):
        return f"'{cell}" if _CONVERTED.fullmatch(cell) else cell
    return cell


def write_node_table(
    path: str | os.PathLike[str],
    nodes: Iterable[Hashable],
    columns: Mapping[str, Iterable[Any]],
    *,
    overwrite: bool = False,
    verbatim: bool = False,
) -> None:
    """Save one row per node as a CSV file for a spreadsheet, with the labels under ``Id``.

    Text that a spreadsheet would change, such as ``=1+1``, ``007`` or ``MARCH1``, gets an
    apostrophe in front. The file is UTF-8 with a byte-order mark, so Excel shows accents.

    Parameters
    ----------
    path : str or path
        The file to write.
    nodes : sequence
        The labels. They must differ as text.
    columns : mapping of str to sequence
        One value per node, in the order of `nodes`. None, NaN and infinity are left empty.
    overwrite : bool
        Replace an existing file instead of raising FileExistsError.
    verbatim : bool
        Add no apostrophes, for a file that a program or Gephi will read.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import softcomm_lite as sc
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "nodes.csv")
    ...     sc.write_node_table(path, ["Zoë", "007"], {"degree": [3, 1]})
    ...     path.read_text(encoding="utf-8-sig").split()
    ['"Id","degree"', '"Zoë",3', '"\\'007",1']
    """
    ids = _texts("nodes", nodes)
    table = {"Id": ids, **_table(len(ids), columns)}
    rows = [list(table), *zip(*table.values(), strict=True)]
    text = io.StringIO()
    # Quotes keep a label whole where the spreadsheet also splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(rows if verbatim else (map(_guarded, row) for row in rows))
    _save(path, text.getvalue().encode("utf-8-sig"), overwrite)


def write_graphml(
    path: str | os.PathLike[str],
    graph: Any,
    nodes: Iterable[Hashable],
    columns: Mapping[str, Iterable[Any]],
    *,
    overwrite: bool = False,
) -> None:
    """Save a graph with per-node columns as GraphML, for Gephi.

    Weights, direction, repeats, loops and the graph's own attributes are dropped.

    Parameters
    ----------
    path : str or path
        The file to write.
    graph : networkx graph, square matrix or generated network
        All of it is written. Its labels become text, and must differ as text.
    nodes : sequence
        The nodes that `columns` describe: all of the graph's or some, in any order.
    columns : mapping of str to sequence
        One value per node, in the order of `nodes`. None, NaN and infinity are left out.
    overwrite : bool
        Replace an existing file instead of raising FileExistsError.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import softcomm_lite as sc
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "pair.graphml")
    ...     sc.write_graphml(path, [[0, 1], [1, 0]], [0, 1], {"angle": [0.5, 2.0]})
    ...     sc.read_graph(path).nodes[1]
    {'angle': 2.0}
    """
    simple = as_graph(graph)
    ids = _texts("nodes", simple.nodes)
    described = _texts("nodes", simple.labels(simple.positions(nodes)))
    result = nx.Graph()
    result.add_nodes_from(ids)
    result.add_edges_from((ids[i], ids[j]) for i, j in simple.edges.tolist())
    for name, values in _table(len(described), columns).items():
        known = {i: x for i, x in zip(described, values, strict=True) if x is not None}
        nx.set_node_attributes(result, known, name)
    data = io.BytesIO()
    nx.write_graphml_xml(result, data)
    if bad := re.search(rb'[^"<>]{0,30}[\x00-\x08\x0b\x0c\x0e-\x1f]', data.getvalue()):
        raise ValueError(f"GraphML cannot hold the control character in {bad[0]!r}; remove it")
    _save(path, data.getvalue(), overwrite)
