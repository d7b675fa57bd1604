"""Finds the first five positive reviews."""

from dataclasses import replace

from bench.contest import Contest
from bench.jobs.short import sentiment
from bench.problem import share_of_chosen
from bench.results import Result

WANTED = 5


def run(contest: Contest) -> list[Result]:
    reviews = contest.data.reviews[: contest.sizes.filter_rows]
    problem = sentiment(reviews)
    task = replace(problem.task, kind="limit", count=WANTED)
    figures = contest.compare(replace(problem, task=task, scorer=share_of_chosen(WANTED)))
    return [Result("Filter with LIMIT 5", len(reviews), "3×", figures)]
