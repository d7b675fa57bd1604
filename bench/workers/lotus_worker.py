"""Each kind of task in LOTUS's operators."""

import os
import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import MagicMock

from bench.server import SLOTS
from bench.task import Task
from bench.workers.serve import MOST_REPLY_TOKENS, keep_to_loopback, serve


def first_matches(table: Any, wording: str, count: int) -> list[int]:
    """LOTUS has no LIMIT, so it gets a batch at a time, as a careful user would give it."""
    found: list[int] = []
    for start in range(0, len(table), SLOTS):
        found += list(table[start : start + SLOTS].sem_filter(wording)["id"])
        if len(found) >= count:
            break
    return found[:count]


def values_of(task: Task, wording: str) -> list[Any]:
    import pandas

    rows = range(len(task.texts))
    table = pandas.DataFrame({"id": rows, "text": task.texts})
    match task.kind:
        case "classify" | "extract":
            return list(table.sem_map(wording)["_map"])
        case "join":
            pairs = table.sem_join(pandas.DataFrame({"other": task.options}), wording)
            return [list(pairs[pairs["id"] == row]["other"]) if len(pairs) else [] for row in rows]
        case "limit":
            chosen = set(first_matches(table, wording, task.count))
        case "top":
            chosen = set(table.sem_topk(wording, K=task.count)["id"])
        case "filter":
            chosen = set(table.sem_filter(wording)["id"])
    return [row in chosen for row in rows]


def prepare(url: str, task: Task, wording: str) -> Callable[[], list[Any]]:
    os.environ["HOSTED_VLLM_API_BASE"] = url
    import lotus
    import numpy

    numpy.random.seed(0)  # For the pivots of its top k.
    model = lotus.models.LM(
        "hosted_vllm/local",
        api_base=url,
        max_ctx_len=8192,
        max_batch_size=SLOTS,
        max_tokens=MOST_REPLY_TOKENS,
    )
    lotus.settings.configure(lm=model)
    return lambda: values_of(task, wording)


if __name__ == "__main__":
    keep_to_loopback()
    # LOTUS imports these for retrieval, which no job uses, and they are not installed.
    sys.modules["torch"] = sys.modules["sentence_transformers"] = MagicMock()
    serve(prepare)
