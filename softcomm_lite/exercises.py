"""Exercises that check themselves."""

import copy
import reprlib
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np


@dataclass(frozen=True)
class Case:
    """One trial of an answer.

    Parameters
    ----------
    name
        What is being tried, in words.
    args
        Arguments for the student's function; `()` when the answer is a plain value.
    expected
        The right result. Numbers and arrays match to within `rtol` and `atol`.
    measure
        Turns the student's result into the thing to compare, so that any correct method
        passes: the mean of a random sample, say, or a set of edges in any order.
    hint
        Shown when this case fails, in place of the exercise's own hint.

    Examples
    --------
    >>> sc.exercises.Case("two and two", (2, 2), 4).matches(4.0)
    True
    """

    name: str
    args: tuple[Any, ...]
    expected: Any
    _: KW_ONLY
    measure: Callable[[Any], Any] = lambda result: result
    rtol: float = 1e-6
    atol: float = 1e-9
    hint: str = ""

    def matches(self, got: Any) -> bool:
        """Say whether a measured result is the expected one."""
        try:
            actual, wanted = np.asarray(got, dtype=float), np.asarray(self.expected, dtype=float)
        except (TypeError, ValueError):
            return bool(np.all(got == self.expected))
        same_shape = actual.shape == wanted.shape
        return same_shape and np.allclose(actual, wanted, self.rtol, self.atol, equal_nan=True)


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `Exercise.check` found. A notebook shows its message."""

    status: Literal["not attempted", "wrong", "right"]
    message: str

    def __repr__(self) -> str:
        return self.message


def _short(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return np.array2string(value, precision=4, threshold=36)
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    return str(value) if isinstance(value, np.generic) else reprlib.repr(value)


class Exercise:
    """A list of cases, and a hint for an answer that fails one.

    Examples
    --------
    >>> from softcomm_lite.exercises import Case, Exercise
    >>> double = Exercise(Case("three", (3,), 6), hint="Multiply by two.")
    >>> double.check(lambda x: None)
    Not attempted yet.
    >>> double.check(lambda x: x * x)
    Not yet. Case: three.
      expected: 6
      got:      9
      hint:     Multiply by two.
    >>> double.check(lambda x: x + x)
    Right. 1 of 1 cases pass.
    """

    def __init__(self, *cases: Case, hint: str) -> None:
        if not cases:
            raise ValueError("an exercise needs at least one Case")
        self.cases, self.hint = cases, hint

    def check(self, answer: Any) -> Verdict:
        """Try a function or a value on every case. A fault in the answer never raises."""
        for case in self.cases:
            try:
                # A copy, so that an answer that edits its input cannot spoil the next try.
                result = answer(*copy.deepcopy(case.args)) if callable(answer) else answer
                if case is self.cases[0] and (result is None or result is ...):
                    return Verdict("not attempted", "Not attempted yet.")
                got = case.measure(result)
                if case.matches(got):
                    continue
                shown = _short(got)
            except Exception as error:
                shown = f"{type(error).__name__}: {error}"
            return Verdict(
                "wrong",
                f"Not yet. Case: {case.name}.\n  expected: {_short(case.expected)}\n"
                f"  got:      {shown}\n  hint:     {case.hint or self.hint}",
            )
        return Verdict("right", f"Right. {len(self.cases)} of {len(self.cases)} cases pass.")

    def assert_right(self, solution: Any) -> None:
        """Raise unless `solution` passes, and print the verdict."""
        self._expect(solution, "right")

    def assert_wrong(self, mistake: Any) -> None:
        """Raise unless `mistake` is caught, and print what a student would be told."""
        self._expect(mistake, "wrong")

    def _expect(self, answer: Any, status: str) -> None:
        verdict = self.check(answer)
        if verdict.status != status:
            raise AssertionError(f"expected a {status} answer, but the check says: {verdict}")
        print(verdict)
