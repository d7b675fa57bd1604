"""Filters game reports from cold, then by a new question, without and with a restart."""

from collections.abc import Callable
from dataclasses import replace

from bench.contest import Contest
from bench.data import Row
from bench.problem import Problem
from bench.results import Figure, Result
from bench.task import Task

TYPICAL_CHARACTERS = 1600
# BlendSQL puts the text where the braces are. With the text first, its server can reuse it.
OVERTIME = {
    "rowsight": ["Did the game go to overtime?"],
    "LOTUS": [
        "{text} describes a game that went to overtime",
        "The game in {text} needed overtime",
    ],
    "BlendSQL": ["{}\n\nDid the game go to overtime?", "Did the game go to overtime?"],
}
TEXAS = {
    "rowsight": ["Did a team from Texas play?"],
    "LOTUS": [
        "{text} describes a game with a team from Texas",
        "A team from Texas played in {text}",
    ],
    "BlendSQL": ["{}\n\nDid a team from Texas play?", "Did a team from Texas play?"],
}


def went_to_overtime(game: Row) -> bool:
    return game["overtimes"] != "0"


def has_texan_team(game: Row) -> bool:
    teams = game["home_team"] + game["away_team"]
    return any(city in teams for city in ("Dallas", "Houston", "San Antonio"))


def choose(games: list[Row], count: int) -> list[Row]:
    """Of every four, one went to overtime and another has a Texan team. All are of typical length,
    so that the first few stand for the rest."""
    games = sorted(games, key=lambda game: abs(len(game["summary"]) - TYPICAL_CHARACTERS))
    regular = [game for game in games if not went_to_overtime(game)]
    plain = [game for game in regular if not has_texan_team(game)]
    groups = (filter(went_to_overtime, games), plain[::2], filter(has_texan_team, regular))
    return [game for four in zip(*groups, plain[1::2], strict=False) for game in four][:count]


def after_restart(cold: Figure, warm: Figure) -> Figure:
    """A new server holds no row, so a peer pays what it paid from cold."""
    return replace(warm, seconds=cold.seconds, tokens=cold.tokens)


def run(contest: Contest) -> list[Result]:
    games = choose(contest.data.games, contest.sizes.long_rows)
    task = Task("filter", [game["summary"] for game in games])

    def problem(truth: Callable[[Row], bool], wordings: dict[str, list[str]]) -> Problem:
        return Problem(task, list(map(truth, games)), wordings)

    problems = [problem(went_to_overtime, OVERTIME), problem(has_texan_team, TEXAS)]
    cold, warm = contest.compare_in_turn(problems, contest.sizes.long_sample)
    restarted = [warm[0], *map(after_restart, cold[1:], warm[1:])]
    return [
        Result("Filter long rows, cold", len(games), "2×", cold),
        Result("A new question on them", len(games), "3×", warm),
        Result("The same after a restart", len(games), "12×", restarted, with_start=True),
    ]
