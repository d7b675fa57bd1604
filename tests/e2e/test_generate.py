"""`generate`, with a real model, and `eval` and `report` on what it makes."""

import json
import time

from conftest import ROOT


def test_a_killed_run_resumes_and_its_questions_can_be_evaluated(rowsight, small_model, endpoint):
    out = rowsight.home / "bench"
    command = ["generate", ROOT / "examples/orders.csv", "--out", out, "--questions", 6]
    command += ["--model", small_model]
    with rowsight.start(*command) as process:
        while process.poll() is None and not (out / "tables").exists():
            time.sleep(0.01)
        process.kill()
    assert "statistics" not in (out / "benchmark.json").read_text()
    assert {"what": "questions", "count": 6} in rowsight.json(*command)["Counts"]

    lines = [json.loads(line) for line in (out / "questions.jsonl").read_text().splitlines()]
    symbolic = [line for line in lines if line["kind"] == "symbolic"]
    assert len(symbolic) >= 3
    for line in symbolic:
        rows = rowsight.json("sql", out / line["table"], line["sql"])["rows"]
        assert sorted(rows) == sorted(line["expect"])

    rowsight("eval", out, "--endpoint", endpoint.url, "--log", "run.jsonl")
    rowsight("report", "run.jsonl")
    report = (rowsight.home / "run.report.md").read_text()
    assert "By approach" in report and "By rows in the table" in report
    header = report.partition("By reasoning type")[2].strip().splitlines()[0]
    types = {name for line in lines for name in line["labels"]["reasoning type"]}
    assert {cell.strip() for cell in header.strip("|").split("|")} == types | {"Method"}
