"""Finds the size of the party in booking messages, two thirds of which do not give it."""

import re
from statistics import mean
from typing import Any

from bench.contest import Contest
from bench.problem import Problem
from bench.results import Result
from bench.task import Task

WORDINGS = {
    "rowsight": ["How many people is the booking for?"],
    "LOTUS": [
        "Copy the number of people from {text}. If it gives none, reply NONE.",
        "How many people is {text} for? Reply with only the number as written, or NONE.",
    ],
    "BlendSQL": [
        "How many people is the booking for? Copy it from the text, or say NONE.",
        "How many people is the booking for?",
    ],
}
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NOTHING = {"none", "not", "no", "unknown", "null", "0"}


def words_of(reply: str | None) -> set[str]:
    words = re.findall(r"[a-z]+|\d+", (reply or "").lower())
    found = {str(NUMBERS.index(word)) if word in NUMBERS else word for word in words}
    return set() if found & NOTHING else found


def agrees(reply: str | None, label: str) -> bool:
    """One holds the other's words, as "8 people" does "eight", or both say nothing."""
    given, wanted = words_of(reply), words_of(label)
    return given == wanted or (bool(given and wanted) and (given < wanted or wanted < given))


def share_right(replies: list[Any], labels: list[Any]) -> float:
    return mean(map(agrees, replies, labels))


def run(contest: Contest) -> list[Result]:
    messages = contest.data.bookings[: contest.sizes.map_rows]
    task = Task("extract", [message["text"] for message in messages])
    problem = Problem(task, [message["people"] for message in messages], WORDINGS, share_right)
    figures = contest.compare(problem, contest.sizes.map_sample)
    return [Result("Extract from short rows", len(messages), "3×", figures)]
