"""The papers' methods and charts, through the program. tests/methods pins their logic."""

import json
from xml.etree import ElementTree

import pytest

FERRIES = "ship,port,seats\nMarlin,Oban,420\nTern,Wick,180\nSelkie,東京 <&>,650\n"


@pytest.fixture(autouse=True)
def ferries(tmp_path):
    (tmp_path / "ferries.csv").write_text(FERRIES)


def test_a_failed_method_still_shows_its_trace(rowsight, small_model):
    method = ["--method", "rot:shots=0,tokens=2", "--model", small_model]
    done = rowsight("ask", "ferries.csv", "How many ships?", *method, "--trace", status=1)
    assert "| Tern | Wick | 180 |" in done.stderr
    assert "cut off after 2 tokens" in done.stderr


def test_eval_keeps_settings_with_their_methods(rowsight, small_model, tmp_path):
    question = {"table": "ferries.csv", "question": "How many ships?", "expect": [[3]]}
    (tmp_path / "own.jsonl").write_text(json.dumps(question))
    methods = ["cfms:without=fine,shots=0,tokens=4", "zero-shot:tokens=4,format=markdown"]
    command = ["eval", "own.jsonl", "--method", ",".join(methods), "--model", small_model]
    calls = []
    for log in ["first.jsonl", "second.jsonl"]:
        rowsight(*command, "--log", log)
        attempts = [json.loads(line) for line in (tmp_path / log).read_text().splitlines()[1:]]
        assert [attempt["method"] for attempt in attempts] == methods
        calls.append(attempts[0]["answer"]["usage"]["calls"])
    assert calls == [4, 1]  # The second run finds the coarse stage in the cache.


def test_a_result_is_drawn(rowsight, tmp_path):
    rowsight("sql", "ferries.csv", "SELECT port, seats FROM t", "--chart", "seats.svg")
    assert "東京 <&>" in ElementTree.parse(tmp_path / "seats.svg").getroot().itertext()
    done = rowsight("sql", "ferries.csv", "SELECT ship FROM t", "--chart", "no.svg", status=1)
    assert "No chart suits" in done.stderr
    assert ".png" in rowsight("sql", "ferries.csv", "FROM t", "--chart", "a.gif", status=2).stderr


def test_a_png_is_drawn_whatever_the_path_and_names_what_it_cannot_show(rowsight, tmp_path):
    def draw(label):
        query = f"SELECT '{label}' AS label, 1 AS n"
        done = rowsight("sql", "ferries.csv", query, "--chart", "a.png", env={"PATH": ""})
        return (tmp_path / "a.png").read_bytes(), done.stderr

    picture, said = draw("Tern")
    assert picture.startswith(b"\x89PNG")
    assert "boxes" not in said
    assert draw("Skua")[0] != picture  # So the label is in the picture.
    assert "boxes for characters that no font here can draw (\U0010fabc)" in draw("\U0010fabc")[1]


def test_a_png_has_its_labels_on_a_machine_without_fonts(rowsight, tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    env = {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    for label in ["Tern", "Skua"]:
        query = f"SELECT '{label}' AS label, 1 AS n"
        rowsight("sql", "ferries.csv", query, "--chart", f"{label}.png", env=env)
    assert (tmp_path / "Tern.png").read_bytes() != (tmp_path / "Skua.png").read_bytes()
