"""The exercise checker, the widgets and the plots."""

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure

import softcomm_lite as sc
from softcomm_lite.exercises import Case, Exercise


def test_checker_tells_three_states_apart():
    exercise = Exercise(
        Case("a list", ([3, 1, 2],), [1, 2, 3]),
        Case("a repeat", ([1, 1],), [1, 1], hint="Keep repeats."),
        hint="Sort.",
    )
    assert exercise.check(lambda x: ...).status == "not attempted"
    assert (
        exercise.check(lambda x: x.sort() or x).status == exercise.check(np.sort).status == "right"
    )
    assert (
        "a repeat" in (message := exercise.check(np.unique).message) and "Keep repeats." in message
    )
    assert "ZeroDivisionError" in exercise.check(lambda x: 1 / 0).message
    for wrong in list, len, str, lambda x: np.sort(x)[:, None], lambda x: {1: 2}:
        assert exercise.check(wrong).status == "wrong"
    with pytest.raises(AssertionError, match="Not yet"):
        exercise.assert_right(list)
    with pytest.raises(AssertionError, match="Not attempted"):
        exercise.assert_wrong(None)


def test_frames_are_in_the_order_that_the_browser_indexes():
    def draw(figure, a, b):
        return f"{a}{b}"

    picture = sc.widgets.explore(
        draw, {"a": "xy", "b": [1, 2, 3]}, start={"a": "y"}, alt=""
    ).children[-1]
    assert [caption for _, caption in picture.frames] == ["x1", "x2", "x3", "y1", "y2", "y3"]
    assert (picture.index_0, picture.index_1) == (1, 1)


@pytest.mark.parametrize(
    "graph", [None, nx.les_miserables_graph(), nx.Graph([("a", 1), (1, (2, 3)), (4, 5)])], ids=str
)
@pytest.mark.parametrize("name", ["network_explorer", "shape_explorer", "factorization_explorer"])
def test_explorers_work_at_the_ends_of_their_sliders(name, graph):
    *sliders, picture = getattr(sc.widgets, name)(graph).children
    seen = {picture.frames[0]}
    for slider in sliders:
        start = slider.index
        for index in 0, len(slider.options) - 1, start:
            slider.index = index
            seen.add(picture.frames[0])
    assert len(seen) > 1 and len(picture.frames) == 1


def test_plots_show_the_graphs_own_numbers():
    graph = nx.barabasi_albert_graph(300, 3, seed=0)
    np.testing.assert_allclose(sc.local_clustering(graph), list(nx.clustering(graph).values()))
    degrees = np.array([degree for _, degree in graph.degree()])
    k, share = sc.plots.degree_ccdf(graph, ax=Figure().subplots()).lines[0].get_data()
    np.testing.assert_allclose(share, (degrees >= k[:, None]).mean(axis=1))
    found = sc.nested_factorization(graph, 3, effort=0.01, rng=0)
    key = [
        text.get_text()
        for text in sc.plots.coverage(graph, found, ax=Figure().subplots()).get_legend().get_texts()
    ]
    assert key[1:] == [f"missed: {found.missed}", f"false: {found.false}"]


@pytest.mark.parametrize("graph", [nx.Graph(), nx.empty_graph(3), nx.path_graph(2)], ids=str)
def test_plots_of_trivial_graphs_render(graph):
    figure = Figure()
    axes = figure.subplots(1, 4)
    sc.plots.disk(sc.embed_s1(graph, rng=0), ax=axes[0])
    sc.plots.degree_ccdf(graph, ax=axes[1])
    sc.plots.clustering_spectrum(graph, ax=axes[2])
    sc.plots.matrix(graph, sc.fit_community(graph), ax=axes[3])
    figure.draw_without_rendering()
    assert axes[3].images[0].get_array().sum() == 2 * graph.number_of_edges()
