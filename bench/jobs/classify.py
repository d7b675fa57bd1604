"""Says what each review sentence is about; the truth is the site that it came from."""

from typing import Any

from bench.contest import Contest
from bench.problem import Problem, share_equal
from bench.results import Result
from bench.task import Task

LABELS = {"imdb": "film", "yelp": "restaurant", "amazon": "phone"}
WORDINGS = {
    "rowsight": [""],
    "LOTUS": [
        "Is {text} about a film, a restaurant or a phone? Answer with one word.",
        "Classify {text} as film, restaurant or phone. Give only the label.",
    ],
    "BlendSQL": ["What is this review about?", "Which kind of thing is being reviewed?"],
}


def label_in(reply: str | None) -> str | None:
    """The first that a free reply names, with "movie" for "film"."""
    text = (reply or "").lower().replace("movie", "film")
    return min((label for label in LABELS.values() if label in text), key=text.find, default=None)


def share_right(replies: list[Any], truths: list[Any]) -> float:
    return share_equal(list(map(label_in, replies)), truths)


def run(contest: Contest) -> list[Result]:
    reviews = contest.data.reviews[: contest.sizes.map_rows]
    task = Task("classify", [review["text"] for review in reviews], list(LABELS.values()))
    problem = Problem(task, [LABELS[review["site"]] for review in reviews], WORDINGS, share_right)
    figures = contest.compare(problem, contest.sizes.map_sample)
    return [Result("Classify short rows", len(reviews), "3×", figures)]
