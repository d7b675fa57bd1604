"""Writes the practice tables and questions.jsonl, with each answer computed from its SQL."""

import argparse
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from borrowed_tables import SLICES
from tables import DATASETS, write_dataset

HERE = Path(__file__).resolve().parent
# The practice queries sort only at their end, never in a subquery.
FINAL_ORDER = re.compile(r"(ORDER BY (?:(?! LIMIT).)+)( LIMIT \d+(?: OFFSET \d+)?)?$")

Rows = list[list[object]]


def run_all(program: Path, tables: list[Path], queries: list[str]) -> list[Rows]:
    """The rows of each query, from one run of the program."""
    results = (f"(SELECT to_json(list(q))::VARCHAR FROM ({sql}) q)" for sql in queries)
    command: list[Path | str] = [program, "sql", "--json", *tables, "SELECT " + ", ".join(results)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{tables[0]}: {done.stdout}{done.stderr}")
    cells = json.loads(done.stdout)["rows"][0]
    return [[list(row.values()) for row in json.loads(cell or "[]")] for cell in cells]


def checked_answers(program: Path, tables: list[Path], queries: list[str]) -> dict[str, Rows]:
    """Each query's rows, unless there are none or they depend on how ties are broken."""
    up, down = (
        run_all(program, tables, [FINAL_ORDER.sub(rf"\1, 1 {order}\2", sql) for sql in queries])
        for order in ("ASC", "DESC")
    )
    for sql, rows, other in zip(queries, up, down, strict=True):
        if all(cell is None for row in rows for cell in row):
            raise SystemExit(f"{sql}\nhas an empty result")
        if FINAL_ORDER.search(sql) and rows != other:
            raise SystemExit(f"{sql}\nhas a tied ranking")
    return dict(zip(queries, up, strict=True))


def questions(name: str, tables: list[Path], program: Path) -> Iterator[dict[str, object]]:
    text = (HERE / "questions" / f"{name}.tsv").read_text(encoding="utf-8")
    lines = [line.split("\t") for line in text.splitlines()]
    plain = [sql for kind, _, sql in lines if not kind.startswith(("text_", "unanswerable"))]
    answers = checked_answers(program, tables, plain)
    for number, (kind, question, label) in enumerate(lines, start=1):
        answerable = kind != "unanswerable"
        # Fitting runs the text kinds itself, with stand-ins for ai_*.
        rows: Rows = [[label]] if kind.startswith("text_") else answers.get(label, [])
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
    parser.add_argument("data", type=Path, help="the folder that holds longtables")
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--rowsight", type=Path, default=HERE.parents[1] / "build/bin/rowsight")
    options = parser.parse_args()
    options.out_dir.mkdir(parents=True, exist_ok=True)
    datasets = {name: write_dataset(name, options.out_dir) for name in DATASETS}
    for name, part in SLICES.items():
        datasets[name] = [part.write(options.data, options.out_dir / f"{name}.csv")]
    lines = [
        json.dumps(question) + "\n"
        for name, tables in datasets.items()
        for question in questions(name, tables, options.rowsight)
    ]
    (options.out_dir / "questions.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
