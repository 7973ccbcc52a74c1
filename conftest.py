"""Names that every docstring example may use."""

from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import softcomm_lite as sc


@pytest.fixture(autouse=True)
def example_names(doctest_namespace: dict[str, Any]) -> Any:
    doctest_namespace.update(np=np, nx=nx, plt=plt, sc=sc)
    with plt.rc_context():
        yield
    plt.close("all")
