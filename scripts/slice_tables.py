"""Cuts long tables down to slices that keep a question's answer, for models with a short context.

Takes a file of questions in rowsight's own form in which each also has `evidence_rows`, the data
rows (from 1) that its answer rests on. Each slice has those rows and others, in their order.
"""

import argparse
import csv
import itertools
import json
import random
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

Question = dict[str, Any]
Rows = list[list[str]]

# The rows that come before the "third" or within the "first 40" need not be among the evidence.
COUNTS_PLACES = re.compile(
    r"\b(second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|(first|last|top) \d+)\b", re.I
)


def result(sql: str, header: list[str], rows: Rows) -> list[Any]:
    """What SQLite gives for the query, with the rows as the table `t`."""
    names = ", ".join('"{}" NUMERIC'.format(name.replace('"', '""')) for name in header)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({names})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(header))})", rows)
        database.set_authorizer(
            lambda action, *_: (
                sqlite3.SQLITE_OK
                if action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION)
                else sqlite3.SQLITE_DENY
            )
        )
        return database.execute(sql).fetchall()


def size(rows: Rows) -> int:
    return sum(len(cell) for row in rows for cell in row)


def slice_for(
    question: Question, header: list[str], rows: Rows, options: argparse.Namespace
) -> list[int] | None:
    """The places of the rows to keep; None if no slice is both small enough and safe."""
    needed = {number - 1 for number in question.get("evidence_rows", [])}
    if len(needed) > options.rows or (question.get("answerable", True) and not needed):
        return None
    sql = question.get("sql")
    if not sql and COUNTS_PLACES.search(question["question"]):
        return None
    others = [place for place in range(len(rows)) if place not in needed]
    random.Random(f"{options.seed} {question['question']}").shuffle(others)
    for fillers in (others, sorted(others, key=lambda place: size([rows[place]]))):
        places = sorted([*needed, *fillers[: options.rows - len(needed)]])
        kept = [rows[place] for place in places]
        if size(kept) > options.characters:
            continue
        if not sql or result(sql, header, kept) == result(sql, header, rows):
            return places
    return None


def slices(
    questions: list[Question], options: argparse.Namespace
) -> Iterator[tuple[Question, Rows]]:
    """Each question that can be sliced, with its slice under its header."""
    for question in questions:
        path = options.questions.parent / question["table"]
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
        places = slice_for(question, header, rows, options)
        if places is not None:
            evidence = [places.index(row - 1) + 1 for row in question.get("evidence_rows", [])]
            yield question | {"evidence_rows": evidence}, [header, *(rows[i] for i in places)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, help="a questions.jsonl, or its folder")
    parser.add_argument("out", type=Path, help="the folder for the new dataset")
    parser.add_argument("--count", type=int, default=15, help="questions, evenly from each kind")
    parser.add_argument("--rows", type=int, default=10)
    parser.add_argument("--characters", type=int, default=20_000, help="the most in a slice")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.questions.is_dir():
        options.questions /= "questions.jsonl"
    if options.out.resolve() == options.questions.parent.resolve():
        parser.error("the new dataset needs a folder of its own")

    lines = options.questions.read_text(encoding="utf-8").split("\n")
    questions = [json.loads(line) for line in lines if line.strip()]
    random.Random(options.seed).shuffle(questions)
    kinds = sorted({question.get("kind", "") for question in questions})
    by_kind = [slices([q for q in questions if q.get("kind", "") == k], options) for k in kinds]
    in_turn = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*by_kind)))

    options.out.mkdir(parents=True, exist_ok=True)
    written = []
    for number, (question, rows) in enumerate(itertools.islice(in_turn, options.count), 1):
        name = f"{Path(question['table']).stem}_{number}.csv"
        with (options.out / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)
        written.append(json.dumps(question | {"table": name}) + "\n")
    (options.out / "questions.jsonl").write_text("".join(written), encoding="utf-8")
    print(f"Wrote {len(written)} of {options.count} questions to {options.out}")


if __name__ == "__main__":
    main()
