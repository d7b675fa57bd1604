"""The Python package, as built into build/python."""

import datetime
import importlib
import json
import os
import random
import re
import signal
import threading
from decimal import Decimal
from types import SimpleNamespace

import pytest
from conftest import ROOT
from mocks import DAMAGED, spot_damage

ORDERS = ROOT / "examples/orders.csv"
COUNT_DAMAGED = f"SELECT count(*) AS n FROM t WHERE {DAMAGED}"


@pytest.fixture
def py(rowsight, venv_packages, monkeypatch):
    """The modules, with the folders of the `rowsight` fixture."""
    for name, value in rowsight.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(rowsight.home)
    monkeypatch.syspath_prepend(venv_packages)
    monkeypatch.syspath_prepend(ROOT / "build/python")
    names = {"rs": "rowsight", "pd": "pandas", "pl": "polars", "pa": "pyarrow"}
    modules = {short: importlib.import_module(name) for short, name in names.items()}
    monkeypatch.setattr("rowsight._engine._last", None)
    return SimpleNamespace(**modules)


def test_an_answer_is_the_command_lines(py, rowsight, endpoint):
    query = f"SELECT city, date FROM t WHERE {DAMAGED}"
    answer = py.rs.sql(ORDERS, query, endpoint=endpoint.url)
    printed = rowsight.json("sql", ORDERS, query, "--endpoint", endpoint.url)
    assert json.loads(answer.to_json()) | {"usage": 0} == printed | {"usage": 0}
    assert answer.rows == printed["rows"]
    assert [row.quote for row in answer.evidence] == [row["quote"] for row in printed["evidence"]]
    assert answer.usage.rows_read == 12
    assert py.rs.describe(ORDERS).tables == rowsight.json("describe", ORDERS)["tables"]


def test_a_question_about_a_frame_with_a_real_model(py, tested_model):
    chat = py.rs.Engine(model=tested_model).load(py.pd.read_csv(ORDERS)).chat()
    cities = py.pd.read_csv(ORDERS)["city"].value_counts()
    assert chat.ask("How many orders are from Oslo?").rows == [[cities["Oslo"]]]
    other = next(city for city in cities.index if city != "Oslo")
    assert chat.ask(f"and from {other}?").rows == [[cities[other]]]


def test_every_option_of_the_command_line_is_a_keyword(py, rowsight):
    options = importlib.import_module("rowsight._options")
    flags = set(re.findall(r"^ +--([a-z-]+)", rowsight("ask", "--help").stdout, re.M))
    wanted = flags - {"json", "format", "output", "chart"}
    keywords = set(options.AllOptions.__annotations__)
    assert {flag.removeprefix("no-").replace("-", "_") for flag in wanted} <= keywords
    assert py.rs.sql(ORDERS, "SELECT 1", **dict.fromkeys(keywords)).rows == [[1]]


def test_frames_of_each_kind_come_back_unchanged(py):
    dice = random.Random(1)
    makers = {
        "text": lambda: dice.choice(["", "007", "Ærø 東京", "=1+1", "a\nb", "1,5"]),
        "whole": lambda: dice.randint(-(2**62), 2**62),
        "real": lambda: dice.uniform(-1, 1) * 10 ** dice.randint(-9, 9),
        "flag": lambda: dice.random() < 0.5,
        "day": lambda: datetime.date.fromordinal(dice.randint(700_000, 750_000)),
        "money": lambda: Decimal(dice.randint(-(10**20), 10**20)) / 100,
    }
    cells = {
        name: [None if dice.random() < 0.1 else make() for _ in range(5000)]
        for name, make in makers.items()
    }
    table = py.pa.table(cells)
    frames = [table, py.pl.from_arrow(table), table.to_pandas(types_mapper=py.pd.ArrowDtype)]
    for frame in frames:
        answer = py.rs.sql(frame, "FROM t")
        assert answer.to_arrow().to_pydict() == cells
        assert answer.to_polars().to_dict(as_series=False) == cells
    assert answer.to_pandas()["money"].tolist() == cells["money"]


def test_sums_and_dates_reach_pandas_as_such(py):
    query = "SELECT sum(2) AS whole, sum(1.25) AS money, max(date) AS day FROM t"
    frame = py.rs.sql(ORDERS, query).to_pandas()
    assert [dtype.kind for dtype in frame.dtypes] == ["i", "f", "M"]
    assert frame.iloc[0, :2].tolist() == [24, 15.0]


def test_a_pandas_index_is_a_column_only_if_it_says_something(py):
    frame = py.pd.DataFrame({"n": [5, 6, 7, 8]})
    assert py.rs.sql(frame.iloc[[3, 0, 1]], "FROM t").rows == [[8], [5], [6]]
    assert py.rs.sql(frame.set_axis(list("abcd")), "FROM t LIMIT 1").rows == [[5, "a"]]
    assert py.rs.sql(frame.rename_axis("k").iloc[[3, 0, 1]], "FROM t").columns == ["n", "k"]


def test_named_frames_join_files_and_leave_nothing_behind(py, rowsight):
    lands = py.pl.DataFrame({"city": ["Oslo"], "land": ["Norway"]})
    tables = py.rs.Engine().load([ORDERS, {"the lands": lands}])
    query = 'SELECT DISTINCT land FROM orders JOIN "the lands" USING (city)'
    assert tables.sql(query).rows == [["Norway"]]
    assert tables.describe().tables[1]["source"] == "memory"
    del tables
    assert not list(rowsight.home.rglob("*.parquet"))


def test_errors_name_their_cause(py, rowsight):
    with pytest.raises(py.rs.Error) as failure:
        py.rs.sql(ORDERS, "SELECT cty FROM t")
    printed = rowsight.json("sql", ORDERS, "SELECT cty FROM t", status=1)
    assert str(failure.value) == printed["error"]["message"]
    for data, options, words in [
        (ORDERS, {"max_row": 3}, "did you mean 'max_rows'"),
        (ORDERS, {"max_rows": -3}, "max_rows cannot be -3"),
        (ORDERS, {"decimal": 3}, "decimal cannot be 3"),
        ({"a": [1]}, {}, "'a' must be a pandas"),
        ({"../a": py.pa.table({"n": [1]})}, {}, "cannot be called"),
        (7, {}, "Cannot load"),
    ]:
        with pytest.raises(py.rs.UsageError, match=words):
            py.rs.sql(data, "SELECT 1", **options)
    with pytest.raises(py.rs.Error, match="Cannot read the table 't'"):
        py.rs.describe(py.pd.DataFrame())


def test_saving_never_replaces_an_input(py, rowsight):
    (rowsight.home / "a.csv").write_text("port,n\nVik,1\nHov,2\n")
    answer = py.rs.sql("a.csv", "FROM t")
    with pytest.raises(py.rs.UsageError, match="it is an input"):
        answer.save("a.csv")
    answer.save("b.xlsx")
    answer.chart("b.svg")
    assert py.rs.sql("b.xlsx", "FROM t").rows == answer.rows
    assert "Vik" in (rowsight.home / "b.svg").read_text()


def test_cells_stay_text_in_a_notebook(py):
    frame = py.pa.table({"<b>": ["<script>", "x"]})
    for shown in [py.rs.sql(frame, "FROM t"), py.rs.describe(frame)]:
        html = shown._repr_html_()
        assert "&lt;script&gt;" in html and "<script>" not in html and "<b>" not in html
        assert "<script>" in repr(shown)


def test_progress_is_shown_and_ctrl_c_stops_the_call(py, endpoint, request):
    # A shell's background jobs begin with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    released = threading.Event()
    endpoint.chat = lambda chat: released.wait(60) and spot_damage(chat)
    seen = []

    def interrupt(progress):
        seen.append((progress.task, progress.total))
        os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        py.rs.sql(ORDERS, COUNT_DAMAGED, endpoint=endpoint.url, progress=interrupt)
    assert seen == [("Reading rows", 12)]
    released.set()
    assert py.rs.sql(ORDERS, COUNT_DAMAGED, endpoint=endpoint.url).rows == [[3]]


def test_evaluate_writes_a_log_that_report_reads(py, rowsight, endpoint):
    line = {"table": str(ORDERS), "question": "How many orders are there?", "expect": [[12]]}
    (rowsight.home / "q.jsonl").write_text(json.dumps(line))
    report = py.rs.Engine(endpoint=endpoint.url).evaluate("q.jsonl", log="run.jsonl")
    assert "100" in report.headline
    assert rowsight.json("report", report.log) == report.figures
