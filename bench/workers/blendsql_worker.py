"""Each kind of task as a BlendSQL query."""

import json
from collections.abc import Callable
from typing import Any

from bench.server import SLOTS
from bench.task import Task, literal
from bench.workers.serve import MOST_REPLY_TOKENS, keep_to_loopback, serve


def query_for(task: Task, wording: str) -> str:
    def mapped(*options: str) -> str:
        return "{{LLMMap(" + ", ".join([literal(wording), "t.text", *options]) + ")}}"

    labels = ", ".join(map(literal, task.options))
    as_text, as_number = "return_type='str'", "return_type='int'"
    joined = "{{LLMJoin(t.text, u.other, join_criteria=" + literal(wording) + ")}}"
    return {
        "filter": f"SELECT t.id, TRUE FROM t WHERE {mapped()} = TRUE",
        "limit": f"SELECT t.id, TRUE FROM t WHERE {mapped()} = TRUE LIMIT {task.count}",
        "top": f"SELECT t.id, TRUE FROM t ORDER BY {mapped(as_number)} DESC LIMIT {task.count}",
        "classify": f"SELECT t.id, {mapped(f'options=({labels})')} AS value FROM t",
        "extract": f"SELECT t.id, {mapped(as_text)} AS value FROM t",
        "join": f"SELECT t.id, u.other FROM t JOIN u ON {joined}",
    }[task.kind]


def constraint_for(task: Task) -> dict[str, str]:
    """llama-server ignores the grammars that BlendSQL sends to vLLM, so it gets them in its own
    notation."""
    replies = {
        "filter": ["True", "False"],
        "limit": ["True", "False"],
        "top": [str(number) for number in range(11)],
        "classify": task.options,
        "join": [*task.options, "-"],
    }.get(task.kind)
    return {"grammar": "root ::= " + " | ".join(map(json.dumps, replies))} if replies else {}


def prepare(url: str, task: Task, wording: str) -> Callable[[], list[Any]]:
    import blendsql
    import pandas
    from blendsql.models import VLLM

    # A join's prompt lists both tables, and every slot in use would have to read it.
    blendsql.config.set_async_limit(1 if task.kind == "join" else SLOTS)
    blendsql.config.set_default_max_tokens(MOST_REPLY_TOKENS)
    model = VLLM("local", base_url=url, extra_body={"temperature": 0, **constraint_for(task)})
    tables = {
        "t": pandas.DataFrame({"id": range(len(task.texts)), "text": task.texts}),
        "u": pandas.DataFrame({"other": task.options or [""]}),
    }
    database = blendsql.BlendSQL(tables, model=model)
    query = query_for(task, wording)
    return lambda: task.values_from(database.execute(query).pl().rows())


if __name__ == "__main__":
    keep_to_loopback()
    serve(prepare)
