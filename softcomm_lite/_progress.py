"""The progress bar of long work."""

from collections.abc import Iterable
from typing import Any


def progress(steps: Iterable[Any] | None, label: str, total: int | None = None) -> Any:
    """Wrap `steps` in a tqdm bar that appears after two seconds. TQDM_DISABLE=1 hides it."""
    # The text bar works in a terminal and in Jupyter, and leaves no widget state in a notebook.
    from tqdm import tqdm

    return tqdm(steps, desc=label, total=total, delay=2, leave=False)
