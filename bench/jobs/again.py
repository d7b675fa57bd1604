"""Asks one question twice, and sets the second time against a plain count of the file."""

import json
from statistics import median

from bench.contest import Contest
from bench.results import Figure, Result
from bench.task import Failed

TITLE = "The same question again"
TARGET = "no model; at most 2× a count's time"
QUESTION = "How many reviews are positive?"
REPEATS = 5


def run(contest: Contest) -> list[Result]:
    ours = contest.ours
    texts = [review["text"] for review in contest.data.reviews[: contest.sizes.again_rows]]
    table = ours.table("reviews", "review", texts)

    ours.forget()
    try:
        first, *repeats = [
            ours.command("ask", table, QUESTION, "--json") for _ in range(REPEATS + 1)
        ]
        counts = [ours.command("sql", table, "SELECT count(*) FROM t", "--json") for _ in repeats]
    except Failed as failure:
        return [Result(TITLE, len(texts), TARGET, [Figure(ours.name, error=str(failure))])]
    again, count = (median(run.seconds for run in runs) for runs in (repeats, counts))
    calls = max(json.loads(repeat.output)["usage"]["calls"] for repeat in repeats)
    note = (
        f"{again / count:.1f}× a count's time ({again:.2f} s; {first.seconds:.0f} s at first), "
        f"{calls} prompts, {max(repeat.peak_gb for repeat in repeats):.2f} GB"
    )
    return [Result(TITLE, len(texts), TARGET, note=note)]
