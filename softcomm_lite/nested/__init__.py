"""Nested matrices, and graphs as unions of nested layers."""

from .algebra import subtropical_product, thr
from .factorization import Factorization, FactorizationPath, nested_factorization, nested_path
from .order import Nestedness, nested_factors, nested_order

__all__ = [
    "Factorization",
    "FactorizationPath",
    "Nestedness",
    "nested_factorization",
    "nested_factors",
    "nested_order",
    "nested_path",
    "subtropical_product",
    "thr",
]
