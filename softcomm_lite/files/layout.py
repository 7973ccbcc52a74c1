"""How a table of edges is laid out: its separator, its header, and whether it is one at all."""

import re

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d+)?")
_USUAL = (
    "source:target from:to src:dst src:dest src:trg src:tgt source:destination origin:destination "
    "sender:receiver sender:recipient node1:node2 nodea:nodeb vertex1:vertex2 id1:id2"
)


def end_columns(cells: list[str]) -> tuple[int, int] | None:
    """Return the columns of an edge's two ends if `cells` is a usual header."""
    words = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    # Exact names come first, so that `source` wins over `source_id` beside it.
    for names in words, [re.sub(r"(node)?(id|name)?$", "", word) for word in words]:
        for first, second in (pair.split(":") for pair in _USUAL.split()):
            if names.count(first) == names.count(second) == 1:
                return names.index(first), names.index(second)
    return None


def separator(lines: list[str]) -> str:
    """Choose the separator from the first lines that hold data."""
    for line in lines[:20]:
        for sep in "\t;,|":
            if end_columns(line.split(sep)):
                return sep
    bare = [re.sub(r'"[^"]*"|\{.*', "x", line).strip() for line in lines]
    found = [sep for sep in "\t;,|" if 2 * sum(sep in line for line in bare) >= max(len(bare), 1)]
    ends = {s: [line.split(s)[:2] for line in bare if s in line] for s in found}
    if len(found) > 1:  # In `1;2;0,5` only one choice leaves the others out of the labels.
        clean = [s for s in found if not set(found) & set("".join(map("".join, ends[s])))]
        found = clean or (["\t"] if "\t" in found else found)
    if len(found) == 1 and all(" " in u and NUMBER.fullmatch(v) for u, v in ends[found[0]]):
        found.append(" ")  # `1 2 0,5`
    if len(found) > 1:
        choices = " or ".join(f"sep={sep!r}" for sep in found)
        raise ValueError(f"lines such as {lines[0][:60]!r} split in several ways; pass {choices}")
    return found[0] if found else " "


def other_table(rows: list[list[str]]) -> str | None:
    """Name what the first rows look like, if that is not a list of edges."""
    width = max(map(len, rows))
    if width < 3 or len(rows) < 2:
        return None
    firsts = {row[0] for row in rows}
    body = [cell for row in rows[1:] for cell in row[1:]]
    if body and all(NUMBER.fullmatch(cell) or cell in ("", "NA", "-") for cell in body):
        zero = [[not cell.strip("0.,e+") for cell in row] for row in rows]
        empty = [cell for row in zero[1:] for cell in row[1:]]
        second = [any(row[1:2]) for row in zero]
        sparse = 4 * sum(empty) >= len(empty) and (width > 4 or 4 * sum(second) >= len(second))
        binary = set(body) == {"0", "1"}
        named = len(firsts) == len(rows) and not any(NUMBER.fullmatch(row[0]) for row in rows[1:])
        square = all(len(row) == len(rows) for row in rows)
        hollow = square and all(row[i] for i, row in enumerate(zero))
        mirrored = square and rows == [list(column) for column in zip(*rows, strict=True)]
        if sparse or binary or named or hollow or mirrored or width > 8:
            return "an adjacency or incidence matrix"
    nodes = firsts | {cell for row in rows for cell in row[1:2]}
    if len(firsts) == len(rows) and all(len(nodes & set(row)) == len(row) for row in rows):
        return "an adjacency list"
    return None
