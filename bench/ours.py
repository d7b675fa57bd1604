"""Each kind of task as a query for `rowsight sql`."""

import csv
import io
import shutil
from dataclasses import replace
from pathlib import Path

from bench.deadline import Deadline
from bench.program import Outcome, run_program
from bench.server import Llama
from bench.task import Run, Task, literal

# For the warm-up, which must not prepare the job's own question.
OTHER_QUESTION = "Did it rain?"
OTHER_OPTIONS = ["wet", "dry"]
JOIN_CANDIDATES = 1  # Each row has one partner.


def query_for(task: Task, wording: str) -> str:
    question = literal(wording)
    labels = ", ".join(map(literal, task.options))
    chosen, limit = "SELECT id, true FROM t", f"LIMIT {task.count}"
    pair = "'A: ' || t.text || '. B: ' || u.other || '.'"
    return {
        "filter": f"{chosen} WHERE ai_filter(text, {question})",
        "limit": f"{chosen} WHERE ai_filter(text, {question}) {limit}",
        "top": f"{chosen} ORDER BY ai_score(text, {question}) DESC {limit}",
        "classify": f"SELECT id, ai_classify(text, [{labels}]) FROM t",
        "extract": f"SELECT id, ai_extract(text, {question}) FROM t",
        "join": f"SELECT t.id, other FROM t JOIN u ON ai_filter({pair}, {question})",
    }[task.kind]


class Ours:
    name = "rowsight"

    def __init__(self, llama: Llama, deadline: Deadline, scratch: Path) -> None:
        self.llama = llama
        self.deadline = deadline
        self.scratch = scratch
        self.start_seconds = 0.0

    def table(self, name: str, column: str, texts: list[str]) -> str:
        path = self.scratch / f"{name}.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", column), *enumerate(texts)])
        return str(path)

    def command(self, *arguments: str) -> Outcome:
        model = ["--model", self.llama.model, "--threads", str(self.llama.threads)]
        cache = ["--cache-dir", str(self.scratch / "cache")]
        return run_program([*arguments, *model, *cache], self.deadline.allowance())

    def forget(self) -> None:
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)

    def start(self, task: Task) -> None:
        """An empty cache but for the fixed instructions. Start-up is the time that a process then
        takes to read a row of one digit."""
        self.forget()
        other = replace(task, options=OTHER_OPTIONS, approximate=False)
        is_long = len(task.texts[0]) > 500
        self.query(replace(other, texts=["1", "The rain went on. " * 30][: 1 + is_long]))
        probes = [self.query(replace(other, texts=[digit])) for digit in "23"]
        self.start_seconds = min(probe.seconds for probe in probes)

    def query(self, task: Task, wording: str = OTHER_QUESTION) -> Outcome:
        tables = [self.table("t", "text", task.texts)]
        # With CSV, no quotes are sought for the rows, which the peers do not give either.
        options = ["--format", "csv", *(["--approximate"] if task.approximate else [])]
        if task.kind == "join":
            tables.append(self.table("u", "other", task.options))
            options += ["--candidates", str(JOIN_CANDIDATES)]
        return self.command("sql", *tables, query_for(task, wording), *options)

    def run(self, task: Task, wording: str) -> Run:
        outcome = self.query(task, wording)
        rows = list(csv.reader(io.StringIO(outcome.output)))[1:]
        values = task.values_from([(int(row), value) for row, value in rows])
        seconds = outcome.seconds - self.start_seconds
        return Run(values, seconds, self.start_seconds, outcome.tokens, outcome.peak_gb)
