"""Experiments that need a download or minutes of work. Each module has a `compute()`."""
