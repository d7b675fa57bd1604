"""Joins the openings of game reports to a list of fixtures; accuracy is F1 over pairs."""

import re
from typing import Any

from bench.contest import Contest
from bench.data import Row
from bench.problem import Problem
from bench.results import Result
from bench.task import Task

WORDINGS = {
    "rowsight": ["Do both name the same two teams?"],
    "LOTUS": ["{text} and {other} name the same two teams"],
    "BlendSQL": ["Match each report to the fixture between the same two teams."],
}


def nicknames(game: Row) -> list[str]:
    return [game[side].split()[-1] for side in ("away_team", "home_team")]


def matches(games: list[Row], count: int) -> dict[str, str]:
    """From "The Utah Jazz defeated the Denver Nuggets" to "Nuggets at Jazz". No two teams meet
    twice."""
    found: dict[frozenset[str], tuple[str, str]] = {}
    for game in games:
        opening = re.split(r"[,.]| \d| at | on ", game["summary"])[0]
        teams = nicknames(game)
        if all(team in opening for team in teams):
            found.setdefault(frozenset(teams), (opening, " at ".join(teams)))
    return dict(list(found.values())[:count])


def f1(joined: list[Any], truths: list[Any]) -> float:
    hits = sum(truth in others for others, truth in zip(joined, truths, strict=True))
    return 2 * hits / (len(truths) + sum(map(len, joined)))


def run(contest: Contest) -> list[Result]:
    fixtures = matches(contest.data.games, contest.sizes.join_rows)
    task = Task("join", list(fixtures), sorted(fixtures.values()))
    problem = Problem(task, list(fixtures.values()), WORDINGS, f1)
    figures = contest.compare(problem, {"LOTUS": contest.sizes.join_sample})
    rows = len(fixtures)
    return [Result(f"Join by meaning, {rows} × {rows}", rows, "3×", figures)]
