"""Writes the practice tables and questions.jsonl, with each answer computed from its SQL."""

import argparse
import json
import re
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tables import DATASETS, write_dataset

HERE = Path(__file__).resolve().parent
# The practice queries sort only at their end, never in a subquery.
FINAL_ORDER = re.compile(r"(ORDER BY (?:(?! LIMIT).)+)( LIMIT \d+(?: OFFSET \d+)?)?$")

Rows = list[list[object]]


def run_sql(program: Path, tables: list[Path], sql: str) -> Rows:
    command: list[Path | str] = [program, "sql", "--json", *tables, sql]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{sql}\nfailed: {done.stdout}{done.stderr}")
    rows: Rows = json.loads(done.stdout)["rows"]
    return rows


def checked_answer(run: Callable[[str], Rows], sql: str) -> Rows:
    """The query's rows, unless there are none or they depend on how ties are broken."""
    rows = run(FINAL_ORDER.sub(r"\1, 1 ASC\2", sql))
    if all(cell is None for row in rows for cell in row):
        raise SystemExit(f"{sql}\nhas an empty result")
    if FINAL_ORDER.search(sql) and rows != run(FINAL_ORDER.sub(r"\1, 1 DESC\2", sql)):
        raise SystemExit(f"{sql}\nhas a tied ranking")
    return rows


def questions(name: str, tables: list[Path], program: Path) -> Iterator[dict[str, object]]:
    lines = (HERE / "questions" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines, start=1):
        kind, question, label = line.split("\t")
        answerable = kind != "unanswerable"
        rows: Rows = []
        if kind.startswith("text_"):  # Fitting runs these itself, with stand-ins for ai_*.
            rows = [[label]]
        elif answerable:
            rows = checked_answer(partial(run_sql, program, tables), label)
        yield {
            "id": f"practice-{name}-{number:03}",
            "question": question,
            "tables": [table.name for table in tables],
            "kind": kind,
            "answerable": answerable,
            "why": None if answerable else label,
            "sql": label if answerable else None,
            "expect": rows,
            "ordered": len(rows) > 1 and FINAL_ORDER.search(label) is not None,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--rowsight", type=Path, default=HERE.parents[1] / "build/bin/rowsight")
    options = parser.parse_args()
    options.out_dir.mkdir(parents=True, exist_ok=True)
    lines = [
        json.dumps(question) + "\n"
        for name in DATASETS
        for question in questions(name, write_dataset(name, options.out_dir), options.rowsight)
    ]
    (options.out_dir / "questions.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
