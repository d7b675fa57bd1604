"""Filters review sentences by sentiment."""

from bench.contest import Contest
from bench.data import Row
from bench.problem import Problem
from bench.results import Result
from bench.task import Task

WORDINGS = {
    "rowsight": ["Is this review positive?"],
    "LOTUS": [
        "{text} is a positive review",
        "The sentiment of {text} is positive",
        "The writer of {text} is pleased",
    ],
    "BlendSQL": [
        "Is the sentiment of the text positive?",
        "Is this review positive?",
        "Is the writer pleased?",
    ],
}


def sentiment(reviews: list[Row]) -> Problem:
    task = Task("filter", [review["text"] for review in reviews])
    return Problem(task, [review["sentiment"] == "positive" for review in reviews], WORDINGS)


def run(contest: Contest) -> list[Result]:
    reviews = contest.data.reviews[: contest.sizes.filter_rows]
    figures = contest.compare(sentiment(reviews), contest.sizes.filter_sample)
    return [Result("Filter short rows, cold", len(reviews), "4× LOTUS, 3× BlendSQL", figures)]
