"""Edge lists, parsed by the csv module."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from .layout import NUMBER, end_columns, other_table, separator
from .parsed import Parsed, declared

Row = tuple[int, list[str]]
_FIRST_TWO = "if the first two columns are the edges, pass columns=(0, 1)"


def _rows(lines: list[str], sep: str) -> Iterator[Row]:
    """Yield each row that is not empty with its line number, without padding."""
    if sep == " ":  # A final {...} is networkx's edge data.
        tidy = (re.sub(r" (\{.*\}|# [^\"]*)$", "", x.replace("\t", " ")).strip() for x in lines)
    else:
        padding = re.compile(f'" +(?={re.escape(sep)}|$)')
        tidy = (padding.sub('"', x) if '" ' in x else x for x in lines)
    reader = csv.reader((x + "\n" for x in tidy), delimiter=sep, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip().replace("\N{NO-BREAK SPACE}", " ") for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}; check its quotes, or pass sep=") from None


def _fault(row: Row, problem: str) -> ValueError:
    return ValueError(f"line {row[0]} ({', '.join(row[1])[:60]!r}) {problem}")


def _header_at(head: list[Row], header: bool | None) -> int | None:
    """Return the header's position among the first rows. What is above it is a title."""
    if header is False:
        return None
    for at, (line, names) in enumerate(head[:20]):
        if end_columns(names):
            for row in head[:at]:
                if len(row[1]) == len(names):
                    fix = f"pass skip_rows={line - 1} for a title or header=False for an edge"
                    raise _fault(row, f"stands above what looks like a header; {fix}")
            return at
    return 0 if header else None


def _chosen(columns: Sequence[int | str], names: list[str]) -> tuple[int, int]:
    """Turn the option `columns` into two positions."""
    found: list[Any] = [names.index(c) if c in names else c for c in columns]
    if len(set(found)) != 2 or len(found) != 2 or not all(type(c) is int and c >= 0 for c in found):
        raise ValueError(f"columns must be two positions from 0 or two of {names}, got {columns!r}")
    return found[0], found[1]


def _konect(text: str, edges: list[tuple[str, str]]) -> Parsed:
    """Collect the nodes. KONECT's opening comments add two sides, and nodes with no edge."""
    found = re.match(r"(?i)\s*%\s*(bip|a?sym)\b.*\s*(?:% *\d+ +(\d+) +(\d+) *$)?", text, re.M)
    sides = ["L", "R"] if found and found[1].lower() == "bip" else [""]
    if len(sides) == 2:
        edges = [(f"L{u}", f"R{v}") for u, v in edges]
    labels = dict.fromkeys(chain.from_iterable(edges))
    if found and found[2]:
        counts = zip(sides, map(declared, found.groups()[1:]), strict=False)
        stated = dict.fromkeys(f"{side}{i + 1}" for side, n in counts for i in range(n))
        labels = stated if labels.keys() <= stated.keys() else labels
    nodes = {x: {"bipartite": sides.index(x[0])} if len(sides) == 2 else {} for x in labels}
    return Parsed(nodes, edges, {})


def edge_list(
    text: str,
    header: bool | None,
    sep: str | None,
    columns: Sequence[int | str] | None,
    skip_rows: int,
    comments: str,
    lone_nodes: bool,
) -> Parsed:
    # An accent has two spellings in Unicode, which would make two nodes of one name.
    text = unicodedata.normalize("NFC", text)
    # Lines that hold no data are blanked, not removed, so that errors give the right number.
    lines = text.split("\n")
    lines[:skip_rows] = [""] * len(lines[:skip_rows])
    if hint := re.match(r'(?i)"?sep=(.)\W*$', lines[0]):
        sep, lines[0] = sep or hint[1], ""
    marks = tuple(comments)
    data = [x if x.strip(" \t,;") and not x.lstrip().startswith(marks) else "" for x in lines]
    sep = sep or separator(list(islice(filter(None, data), 200)))
    rows = _rows(data, sep)
    head = list(islice(rows, 1000))
    if not head:
        raise ValueError("it is empty or all comments; for labels like #a, pass comments=''")
    at = _header_at(head, header)
    names = [] if at is None else head[at][1]
    usual = end_columns(names)
    if at is None and head[0][0] > 1:  # NumPy and SNAP write the header as a comment.
        above = lines[head[0][0] - 2].lstrip(comments + " ").split(sep.strip(" ") or None)
        usual = end_columns(above) if len(above) == len(head[0][1]) else None
    if not (usual or columns):
        if kind := other_table([cells for _, cells in head]):
            raise _fault(head[0], f"starts what looks like {kind}, not an edge list; {_FIRST_TWO}")
        if len(names) > 2 and re.fullmatch(r"(?i)|(edge.?)?id|index|weight|time|date", names[0]):
            raise _fault(head[0], "does not say which columns are the ends; pass columns=")
    i, j = _chosen(columns, names) if columns else usual or (0, 1)
    body = head if at is None else head[at + 1 :]
    width = len(names) or next((len(cells) for _, cells in body if len(cells) > 1), 2)
    edges, lone = [], []
    for row in chain(body, rows):
        cells = row[1]
        if cells == names:  # Files that were joined repeat their header.
            continue
        u, v = cells[i] if i < len(cells) else "", cells[j] if j < len(cells) else ""
        if not (u and v):
            if not (lone_nodes and (u or v)):
                fix = "or pass lone_nodes=True for a node with no edge, skip_rows= for a title"
                raise _fault(row, f"lacks an end; remove it, {fix}, or sep= if not {sep!r}")
            lone.append(u or v)
        elif not columns and (len(cells) > width if names else len(cells) != width):
            cause = "as in an adjacency list, under a title (skip_rows=) or with unquoted names"
            raise _fault(row, f"has {len(cells)} cells, not {width}, {cause}; {_FIRST_TWO}")
        elif "\n" in u + v:
            raise _fault(row, "has a line break inside a label; check its quotes")
        elif marks and (v.startswith(marks) or " # " in v):
            raise _fault(row, "has a comment mark in a label; pass comments='' if it belongs there")
        else:
            edges.append((u, v))
    if edges and not columns and re.fullmatch(r"(?i)(grand )?total:?", edges[-1][0]):
        fix = f"remove it, or pass columns={i, j} if it is an edge"
        raise _fault(row, f"looks like a spreadsheet's total; {fix}")
    if header is None and at is None and edges and not any(map(NUMBER.fullmatch, edges[0])):
        # A header's words are not nodes elsewhere, and it has text above columns of numbers.
        tops = [k for k, cell in enumerate(head[0][1]) if not NUMBER.fullmatch(cell)]
        below = ([cells[k] for _, cells in head[1:] if k < len(cells)] for k in tops)
        titled = any(len(c) > 1 and all(map(NUMBER.fullmatch, c)) for c in below)
        if titled or set(edges[0]).isdisjoint(chain.from_iterable(islice(edges, 1, None))):
            raise _fault(head[0], "may be a header or an edge; pass header=True or header=False")
    nodes, edges, _ = _konect(text, edges)
    nodes.update({label: {} for label in lone if label not in nodes})
    return Parsed(nodes, edges, {"header": names or None, "title_rows": at or 0})
