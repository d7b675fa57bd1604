"""The ask, sql, describe and cache commands, as a user meets them."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from conftest import ROOT

POSITIVE = "SELECT count(*) FROM t WHERE ai_filter(comment, 'Is this comment positive?')"


@pytest.fixture
def sales(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("city,day,amount\nOslo,2024-01-05,10\nLima,2024-01-06,25\nOslo,2024-02-01,7\n")
    return path


@pytest.fixture
def comments(tmp_path):
    path = tmp_path / "comments.csv"
    rows = [f"{i},Order {i} came on time and works well." for i in range(1, 3001)]
    path.write_text("\n".join(["id,comment", *rows]) + "\n")
    return path


def test_sql_prints_a_table_csv_or_json(rowsight, sales):
    query = "SELECT city, sum(amount) AS total FROM sales GROUP BY city ORDER BY city"
    assert rowsight("sql", sales, query).stdout.splitlines()[2:] == ["Lima     25", "Oslo     17"]
    as_csv = rowsight("sql", sales, query, "--format", "csv")
    assert as_csv.stdout == "city,total\nLima,25\nOslo,17\n"
    answer = rowsight.json("sql", sales, "SELECT day, 1.50 AS price FROM t WHERE amount = 25")
    assert answer["status"] == "answered"
    assert answer["rows"] == [["2024-01-06", 1.5]]
    assert [(row["table"], row["row"], row["source_row"]) for row in answer["evidence"]] == [
        ("sales", 2, 3)
    ]


def test_evidence_names_the_file_in_a_folder(rowsight, tmp_path):
    (tmp_path / "months").mkdir()
    for month, amount in [("1", 5), ("2", 9)]:
        (tmp_path / f"months/{month}.csv").write_text(f"city,amount\nOslo,1\nLima,{amount}\n")
    [row] = rowsight.json("sql", "months", "SELECT max(amount) FROM t")["evidence"]
    assert (row["row"], row["source_row"], row["quote"]) == (4, 3, "9")
    assert row["source_file"].endswith("2.csv")


def test_sql_reads_standard_input(rowsight):
    assert rowsight.json("sql", "-", "SELECT sum(n) FROM t", stdin="n\n1\n2\n")["rows"] == [[3]]


def test_describe_and_plain_sql_need_no_model(rowsight, sales):
    rowsight("sql", sales, "FROM t", "--model", "./absent.gguf")
    assert "3 rows, 3 columns" in rowsight("describe", sales, "--model", "./absent.gguf").stdout
    columns = rowsight.json("describe", sales)["tables"][0]["columns"]
    assert [(column["name"], column["max"]) for column in columns[1:]] == [
        ("day", "2024-02-01"),
        ("amount", 25),
    ]


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_output_can_be_loaded_again(rowsight, sales, name):
    assert rowsight("sql", sales, "FROM t", "--output", name).stdout == ""
    assert rowsight.json("sql", name, "SELECT sum(amount) FROM t")["rows"] == [[42]]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["ask", "sales.csv"], 2, "question is missing"),
        (["ask", "How many sales?"], 2, "file is missing"),
        (["ask", "How many sales?", "sales.csv"], 2, "question comes last"),
        (["ask", "sales.csv", "how", "many", "sales"], 2, "put it in quotes"),
        (["ask", "sales.csv", ""], 2, "question is empty"),
        (["ask", "sales.csv", "How many?", "--method", "guess"], 2, "no method 'guess'"),
        (["sql", "sales.csv"], 2, "query is missing"),
        (["describe"], 2, "file is missing"),
        (["--trace", "sql", "sales.csv", "FROM t"], 2, "Options follow the command"),
        (["descrbe", "sales.csv"], 2, "did you mean 'describe'"),
        (["sql", "sales.csv", "FROM t", "--max-row", "3"], 2, "did you mean '--max-rows'"),
        (["sql", "sales.csv", "FROM t", "--max-rows", "-1"], 2, "--max-rows"),
        (["sql", "sales.csv", "FROM t", "--format", "xml"], 2, "xml"),
        (["sql", "sales.csv", "FROM t", "--output", "sales.csv"], 2, "it is an input"),
        (["sql", "sales.csv", POSITIVE, "--output", "no/out.csv"], 1, "folder does not exist"),
        (["sql", "absent.csv", "FROM t"], 1, "absent.csv"),
        (["sql", "sales.csv", "SELECT amont FROM t"], 1, "did you mean 'amount'"),
        (["sql", "sales.csv", "DROP TABLE t"], 1, "Only one SELECT"),
    ],
)
def test_a_mistake_gets_one_sentence(rowsight, sales, arguments, status, cause):
    before = sales.read_text()
    failure = rowsight(*arguments, status=status)
    assert failure.stdout == ""
    assert cause in failure.stderr
    assert failure.stderr.count("\n") == 1
    assert rowsight.json(*arguments, status=status) == {"error": {"message": failure.stderr[:-1]}}
    assert sales.read_text() == before


def test_version(rowsight):
    assert rowsight("--version").stdout.startswith("rowsight 0.")


def test_a_terminal_gets_long_cells_cut(rowsight, sales):
    ours, theirs = pty.openpty()
    command = [ROOT / "build/bin/rowsight", "sql", sales, "SELECT 1, repeat('x', 500)"]
    subprocess.run(command, stdout=theirs, env=rowsight.env | {"TERM": "xterm"}, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        last_line = terminal.read(4096).decode().splitlines()[-1]
    assert last_line.endswith("x…")
    assert len(last_line) == 80


def test_ask_prints_sql_that_gives_the_same_rows(rowsight, sales, small_model):
    question = ["ask", sales, "What is the total amount in Oslo?", "--model", small_model]
    answer = rowsight.json(*question, status=None)
    assert rowsight.json("sql", sales, answer["sql"])["rows"] == answer["rows"]
    shown = rowsight(*question, status=0 if answer["status"] == "answered" else 3).stdout
    assert answer["reading"] in shown
    assert answer["sql"].splitlines()[0] in shown


def test_every_function_runs_on_a_real_model(rowsight, comments, small_model):
    query = """
        SELECT ai_filter(comment, 'Is it positive?'), ai_score(comment, 'Is it positive?'),
               ai_classify(comment, ['praise', 'complaint']), ai_extract(comment, 'What came?'),
               ai_number(comment, 'Which order?'), ai_summarize(comment, 'Sum up.') OVER ()
        FROM t WHERE id = 7"""
    answer = rowsight.json("sql", comments, query, "--model", small_model)
    [[verdict, score, label, span, number, summary]] = answer["rows"]
    text = "Order 7 came on time and works well."
    assert verdict == (score > 0.5)
    assert label in ("praise", "complaint")
    assert span is None or span in text
    assert number in (7, None)
    assert summary
    assert [(row["row"], row["quote"]) for row in answer["evidence"]] == [(7, text)]


def test_max_rows_gives_bounds_and_the_cache_keeps_the_rows(rowsight, comments, small_model):
    query = ["sql", comments, POSITIVE + " AND id <= 6", "--model", small_model]
    stopped = rowsight.json(*query, "--max-rows", "4", status=3)
    found = stopped["rows"][0][0]
    assert f"between {found} and {found + 2}" in " ".join(stopped["notices"])
    assert rowsight.json(*query)["usage"]["rows_read"] == 2
    assert rowsight.json(*query)["usage"]["calls"] == 0
    assert rowsight.json("cache", "clear")["files"] > 0
    assert rowsight.json("cache")["files"] == 0


def test_ctrl_c_keeps_the_rows_already_read(rowsight, comments, small_model):
    query = ["sql", comments, POSITIVE, "--model", small_model]
    with rowsight.start(*query) as process:
        estimate = next(line for line in process.stderr if "left" in line)
        process.send_signal(signal.SIGINT)
        assert "Stopped" in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert "of 3,000" in estimate
    unread = rowsight.json(*query, "--max-rows", "0", status=3)["notices"][0].split()[0]
    assert int(unread) <= 3000 - int(estimate.split()[2])


def test_the_command_reference_is_current():
    script = [sys.executable, ROOT / "scripts/command_docs.py"]
    current = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    advice = "run `./run exec python scripts/command_docs.py > docs/commands.md`"
    assert (ROOT / "docs/commands.md").read_text() == current, advice
