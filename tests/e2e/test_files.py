"""Files as people save them, through the built program."""

import json
import subprocess
from pathlib import Path

import pytest

FILES = Path(__file__).resolve().parents[3] / "shared/data/files"
CHECKS = FILES / "cases.jsonl"
CASES = [json.loads(line) for line in CHECKS.read_text().splitlines()] if CHECKS.exists() else []


def file_of(case, folder):
    """Large files are stored as the script that prints them."""
    path = FILES / case["file"]
    if path.exists():
        return path
    made = folder / path.name
    made.write_bytes(subprocess.check_output(["sh", path.with_suffix(".sh")]))
    return made


@pytest.mark.skipif(not CASES, reason="needs ../shared/data/files")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_file_holds_what_a_person_sees(rowsight, case):
    sheet = ["--sheet", case["sheet"]] if "sheet" in case else []
    answer = rowsight.json("sql", file_of(case, rowsight.home), case.get("sql", "FROM t"), *sheet)
    if "expect" in case:
        expected = [pytest.approx(row, rel=0, abs=1e-6) for row in case["expect"]]
        assert answer["rows"] == expected, case["why"]
    else:
        notices = " ".join(answer["notices"]).lower()
        assert any(words in notices for words in case["expect_message"]), case["why"]


def test_a_guess_is_shown_only_where_it_matters_and_can_be_overruled(rowsight):
    text = "Sent,Weight\n03/04/2025,2\n"
    assert "--dates dmy" in rowsight("describe", "-", stdin=text).stdout
    assert rowsight.json("sql", "-", "SELECT Weight FROM t", stdin=text)["notices"] == []
    assert (
        "--dates dmy" in rowsight.json("sql", "-", "SELECT Sent FROM t", stdin=text)["notices"][0]
    )
    answer = rowsight.json("sql", "-", "SELECT Sent FROM t", "--dates", "dmy", stdin=text)
    assert (answer["rows"], answer["notices"]) == ([["2025-04-03"]], [])


def test_evidence_points_to_the_line_that_the_user_sees(rowsight):
    text = 'Stock\n\nItem,Count\n"Two\nlines",1\n\nBolts,2\n'
    answer = rowsight.json("sql", "-", "SELECT Item FROM t WHERE Count = 2", stdin=text)
    assert [(row["row"], row["source_row"]) for row in answer["evidence"]] == [(2, 7)]
