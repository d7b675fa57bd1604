"""What a system is asked to do, and what comes back."""

from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["filter", "classify", "extract", "limit", "top", "join"]


@dataclass(frozen=True)
class Task:
    """Gives one value for each text: a verdict, a label, a span, whether the row is among the
    `count` chosen, or the `options` that it joins."""

    kind: Kind
    texts: list[str]
    options: list[str] = field(default_factory=list)
    count: int = 0
    approximate: bool = False

    def values_from(self, result: list[tuple[int, Any]]) -> list[Any]:
        """From a query's rows, each a text's place and a value."""
        rows = range(len(self.texts))
        if self.kind == "join":
            return [[other for left, other in result if left == row] for row in rows]
        found = dict(result)
        if self.kind in ("classify", "extract"):
            return [found.get(row) for row in rows]
        return [row in found for row in rows]


@dataclass(frozen=True)
class Run:
    values: list[Any]
    seconds: float
    start_seconds: float  # Start-up, which `seconds` leaves out.
    tokens: int
    peak_gb: float


class Failed(Exception):
    """One system could not finish one task. The benchmark goes on without that figure."""


def literal(text: str) -> str:
    """As a string in SQL."""
    return "'" + text.replace("'", "''") + "'"
