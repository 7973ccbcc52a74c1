"""The shape of one community."""

from .fit import Community, fit_community
from .shape import CoreTail, HyCom, Hyperbola, Mixture, Shape
from .significance import ShapeTest, shape_test

__all__ = [
    "Community",
    "CoreTail",
    "HyCom",
    "Hyperbola",
    "Mixture",
    "Shape",
    "ShapeTest",
    "fit_community",
    "shape_test",
]
