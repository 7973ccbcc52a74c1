"""Mapping a network to the S¹ model."""

from .embed import S1Map, embed_s1

__all__ = ["S1Map", "embed_s1"]
