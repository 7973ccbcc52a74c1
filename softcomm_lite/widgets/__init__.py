"""Sliders that drive pictures."""

from .sliders import explore

__all__ = ["explore"]
