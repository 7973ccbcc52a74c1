"""Soft and hyperbolic communities in networks: the helper package of The Shape of Communities."""

from importlib import import_module
from typing import Any

# Names load on first use, so that drawing a network imports neither SciPy nor matplotlib.
_MODULES = ("datasets", "exercises", "plots", "widgets")
_HOMES = {
    "geometry": (
        "power_law_degrees gpa_angles expected_degrees fit_hidden_degrees sample_s1 "
        "soft_community_graph gap_communities link_probability angular_distance uniform_mu "
        "disk_radii HiddenDegrees S1Network ConvergenceError"
    ),
    "_triangles": "local_clustering",
    "_graph": "as_graph",
    "embedding": "embed_s1 S1Map",
    "shapes": "CoreTail Hyperbola Mixture HyCom Shape fit_community shape_test Community ShapeTest",
    "communities": "fit_communities find_communities plant_communities CommunityModel",
    "nested": (
        "thr subtropical_product nested_order nested_factors nested_factorization nested_path "
        "Nestedness Factorization FactorizationPath"
    ),
    "files": "read_graph write_node_table write_graphml",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
__all__ = [*_HOME_OF, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f".{name}", __name__)
    if name in _HOME_OF:
        return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
