"""Real networks, downloaded once and checked against their checksums.

The environment variable ``SOFTCOMM_DATA`` names a folder to use instead of downloading.
"""

import csv
import gzip
import json
import os
from importlib import resources
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pooch

from ._checks import Ints
from .files import read_graph

# Each data set's credit and files, and each file's checksum and address.
_SETS = json.loads(resources.files(__package__).joinpath("datasets.json").read_bytes())


def _fetch(name: str, part: str) -> Path:
    """Return the checked file that holds one part of a data set."""
    known = [key for key, entry in _SETS.items() if part in entry]
    if name not in known:
        raise ValueError(f"no {part} for {name!r}; name must be one of {', '.join(known)}")
    file, checksum, url = (_SETS[name][part][key] for key in ("file", "sha256", "url"))
    local = os.environ.get("SOFTCOMM_DATA")
    path = Path(local or pooch.os_cache("softcomm_lite")).expanduser() / file
    advice = f"save {url} as {path}"
    if not local:
        try:
            pooch.retrieve(url, f"sha256:{checksum}", fname=file, path=path.parent)
        except OSError as error:
            advice += ", or set SOFTCOMM_DATA to a folder that holds it"
            raise OSError(f"could not download {file}; {advice}") from error
    elif not path.is_file():
        raise FileNotFoundError(f"{file} is not in the folder that SOFTCOMM_DATA names; {advice}")
    elif pooch.file_hash(str(path)) != checksum:
        raise ValueError(f"{file} does not have the expected SHA256 checksum; {advice}")
    return path


def _csv(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def names() -> list[str]:
    """Return the names that `load` accepts.

    Examples
    --------
    >>> import softcomm_lite as sc
    >>> sc.datasets.names()[:4]
    ['jazz', 'email', 'erdos', 'polbooks']
    """
    return list(_SETS)


def load(name: str) -> nx.Graph:
    """Return a real network as a simple undirected graph, downloading it on first use.

    Parameters
    ----------
    name : str
        One of `names()`.

    Returns
    -------
    networkx.Graph
        ``graph.graph["credit"]`` says whom to cite.

    Examples
    --------
    >>> import softcomm_lite as sc
    >>> sc.datasets.load("jazz").number_of_edges()  # doctest: +SKIP
    2742
    >>> sc.datasets.load("blues")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ValueError: no graph for 'blues'; name must be one of jazz, email, ...
    """
    path = _fetch(name, "graph")
    if name == "pollinators":
        (_, *insects), *rows = _csv(path)
        graph = nx.Graph(format="incidence matrix", header=None, title_rows=0)
        graph.graph.update(loops_dropped=0, repeats_dropped=0)
        graph.add_nodes_from((row[0] for row in rows), bipartite=0)
        graph.add_nodes_from(insects, bipartite=1)
        for plant, *visits in rows:
            graph.add_edges_from((plant, x) for x, n in zip(insects, visits, strict=True) if int(n))
    else:
        graph = read_graph(path)
    if name == "airports":
        header, *rows = _csv(_fetch(name, "nodes"))
        title, region = header.index("Name"), header.index("region")
        # The edges refer to row numbers. The column `id` is an older numbering, with gaps.
        graph.add_nodes_from(enumerate({"name": r[title], "region": r[region]} for r in rows))
    graph.graph.update(name=name, credit=_SETS[name]["credit"])
    return graph


def communities(name: str) -> list[list[int]]:
    """Return the known communities of a network, in the labels of `load(name)`.

    Parameters
    ----------
    name : str
        dblp, youtube-sample, amazon-sample, email-eu-core, facebook-107 or facebook-1912.

    Returns
    -------
    list of lists
        Communities may overlap or repeat. A Facebook circle loses the members that have no
        edge in the graph, and is left out if none remains.

    Examples
    --------
    >>> import softcomm_lite as sc
    >>> len(sc.datasets.communities("email-eu-core"))  # doctest: +SKIP
    42
    >>> sc.datasets.communities("jazz")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ValueError: no communities for 'jazz'; name must be one of dblp, ...
    """
    data = _fetch(name, "communities").read_bytes()
    if name == "dblp":
        return json.loads(gzip.decompress(data))["communities"]
    rows = [line.split() for line in data.splitlines()]
    if name == "email-eu-core":
        departments = sorted({department for _, department in rows}, key=int)
        return [[int(node) for node, own in rows if own == d] for d in departments]
    if name.startswith("facebook"):
        graph = load(name)
        circles = ([node for node in map(int, row[1:]) if node in graph] for row in rows)
        return [circle for circle in circles if circle]
    return [list(map(int, row)) for row in rows]


def messages() -> Ints:
    """Return CollegeMsg's messages, in the labels of ``load("collegemsg")``.

    Returns
    -------
    ndarray of shape (59835, 3)
        Each row is a source, a target and a Unix time in seconds.

    Examples
    --------
    >>> import softcomm_lite as sc
    >>> source, target, time = sc.datasets.messages().T  # doctest: +SKIP
    >>> "collegemsg" in sc.datasets.names()
    True
    """
    return np.loadtxt(_fetch("collegemsg", "graph"), dtype=np.int64, skiprows=1)


def stored(name: str) -> Any:
    """Return a result that ``make reproduce`` measured. It ships with the package.

    Parameters
    ----------
    name : str
        The name of its JSON file, without ``.json``.

    Examples
    --------
    >>> import softcomm_lite as sc
    >>> sc.datasets.stored("nothing")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ValueError: no stored result 'nothing'; there are ...
    """
    files = resources.files("softcomm_lite.results").iterdir()
    found = {file.name.removesuffix(".json"): file for file in files if file.name.endswith(".json")}
    if name not in found:
        raise ValueError(f"no stored result {name!r}; there are {sorted(found)}")
    return json.loads(found[name].read_bytes())
