"""Filters many short rows with --approximate, against the peers' exact rate."""

import itertools
import random
from dataclasses import replace

from bench.contest import Contest
from bench.data import Row
from bench.jobs.short import sentiment
from bench.results import Result

# Two sentences up to this length are together about as long as an average one.
MOST_CHARACTERS = 48


def enlarged(reviews: list[Row], count: int) -> list[Row]:
    """The reviews, then distinct texts made of two short ones that have the same label."""
    short = [review for review in reviews if len(review["text"]) <= MOST_CHARACTERS]
    made = {
        f"{first['text']} {second['text']}": first["sentiment"]
        for first, second in itertools.permutations(short, 2)
        if first["sentiment"] == second["sentiment"]
    }
    chosen = random.Random(0).sample(list(made), min(max(count - len(reviews), 0), len(made)))
    return reviews[:count] + [{"text": text, "sentiment": made[text]} for text in chosen]


def run(contest: Contest) -> list[Result]:
    reviews = enlarged(contest.data.reviews, contest.sizes.approximate_rows)
    problem = sentiment(reviews)
    problem = replace(problem, task=replace(problem.task, approximate=True))
    figures = contest.compare(problem, contest.sizes.filter_sample)
    return [Result("Short rows with `--approximate`", len(reviews), "10×", figures)]
