"""Experiments through the program, and the script that slices long tables for one."""

import csv
import json
import subprocess
import sys

from conftest import ROOT
from mocks import Endpoint, reply


def test_one_command_runs_an_experiment_and_draws_it(rowsight, tmp_path):
    (tmp_path / "t.csv").write_text("ship,seats\nTern,180\nSkua,420\n")
    (tmp_path / "own.jsonl").write_text('{"table": "t.csv", "question": "Ships?", "answers": [2]}')
    endpoint = Endpoint(lambda request: reply("Row 1: one.\nAnswer: 2"))
    try:
        experiment = ["--experiment", ROOT / "experiments/rot-table-size.json", "wikitq=own.jsonl"]
        done = rowsight.json("eval", *experiment, "--endpoint", endpoint.url, "--log", "run.jsonl")
    finally:
        endpoint.close()
    assert [(row["method"], row["accuracy"]) for row in done["results"]] == [("rot", 1), ("cot", 1)]
    assert "Table size in cells" in (tmp_path / "run.report.html").read_text()
    rowsight("report", "run.jsonl", "--analysis", "skipped")
    assert "| rot | 1 | 1.0 | 2.0 | 1.0 | 100.0% |" in (tmp_path / "run.report.md").read_text()


def test_slices_keep_their_answers(tmp_path):
    rows = [[str(n), f"note {n}, of some length"] for n in range(1, 41)]
    with (tmp_path / "long.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["n", "note"], *rows])
    questions = [
        {"id": "kept", "question": "Which two?", "evidence_rows": [7, 33]},
        {"id": "checked", "question": "Top?", "evidence_rows": [40], "sql": "SELECT max(n) FROM t"},
        {"id": "changed", "question": "Sum?", "evidence_rows": [1], "sql": "SELECT sum(n) FROM t"},
        {"id": "too many", "question": "All?", "evidence_rows": list(range(1, 12))},
        {"id": "by place", "question": "The third note?", "evidence_rows": [3]},
        {"id": "no evidence", "question": "Any?"},
    ]
    lines = [json.dumps(question | {"table": "long.csv"}) for question in questions]
    (tmp_path / "questions.jsonl").write_text("\n".join(lines))
    out = tmp_path / "out"
    subprocess.run([sys.executable, ROOT / "scripts/slice_tables.py", tmp_path, out], check=True)

    found = {}
    for question in map(json.loads, (out / "questions.jsonl").read_text().splitlines()):
        _, *kept = csv.reader((out / question["table"]).read_text().splitlines())
        assert len(kept) == 10
        assert kept == [row for row in rows if row in kept]
        found[question["id"]] = [kept[row - 1][0] for row in question["evidence_rows"]]
    assert found == {"kept": ["7", "33"], "checked": ["40"]}
