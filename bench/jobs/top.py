"""Finds the ten most positive reviews; accuracy is the share of them that is labelled positive."""

from dataclasses import replace

from bench.contest import Contest
from bench.jobs.short import sentiment
from bench.problem import Problem, share_of_chosen
from bench.results import Result

WANTED = 10
WORDINGS = {
    "rowsight": ["Is this review positive?"],
    "LOTUS": ["Which {text} is the most positive review?"],
    "BlendSQL": ["How positive is this review, from 0 (very negative) to 10 (very positive)?"],
}


def run(contest: Contest) -> list[Result]:
    reviews = contest.data.reviews[: contest.sizes.top_rows]
    labelled = sentiment(reviews)
    task = replace(labelled.task, kind="top", count=WANTED)
    figures = contest.compare(Problem(task, labelled.truths, WORDINGS, share_of_chosen(WANTED)))
    return [Result("Top 10 by meaning", len(reviews), "3×", figures)]
