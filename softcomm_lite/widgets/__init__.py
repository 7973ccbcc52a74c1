"""Sliders that drive pictures."""

from .explorers import factorization_explorer, network_explorer, shape_explorer
from .sliders import explore

__all__ = ["explore", "factorization_explorer", "network_explorer", "shape_explorer"]
