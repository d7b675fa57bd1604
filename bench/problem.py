"""A task with its right answers and each system's wordings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import mean
from typing import Any

from bench.task import Task

Scorer = Callable[[list[Any], list[Any]], float]


def share_equal(values: list[Any], truths: list[Any]) -> float:
    return mean(bool(value == truth) for value, truth in zip(values, truths, strict=True))


def share_of_chosen(wanted: int) -> Scorer:
    """How many of the wanted rows were delivered and are true."""

    def score(chosen: list[Any], truths: list[Any]) -> float:
        hits = sum(bool(pick and truth) for pick, truth in zip(chosen, truths, strict=True))
        return hits / max(min(wanted, truths.count(True)), 1)

    return score


@dataclass(frozen=True)
class Problem:
    task: Task
    truths: list[Any]
    wordings: dict[str, list[str]]  # By system. The first is the best known.
    scorer: Scorer = share_equal

    def part(self, rows: slice) -> "Problem":
        task = replace(self.task, texts=self.task.texts[rows])
        return replace(self, task=task, truths=self.truths[rows])

    def accuracy(self, values: list[Any]) -> float:
        """Of the values for the first rows, however many they are."""
        return self.scorer(values, self.truths[: len(values)])
