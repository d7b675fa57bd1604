"""`ask` with the real model."""

from conftest import ROOT

ORDERS = ROOT / "examples/orders.csv"


def test_a_question_over_columns_and_text_quotes_its_rows(rowsight, tested_model):
    question = "How many orders from Oslo arrived damaged?"
    answer = rowsight.json("ask", ORDERS, question, "--model", tested_model)
    assert answer["rows"] == [[2]]
    assert answer["usage"]["rows_read"] == 4
    assert [row["source_row"] for row in answer["evidence"]] == [7, 12]
    assert all(row["quote"] in ORDERS.read_text() for row in answer["evidence"])
    again = rowsight.json("sql", ORDERS, answer["sql"], "--model", tested_model)
    assert again["rows"] == answer["rows"]


def test_an_absent_city_is_named(rowsight, tested_model):
    question = "What is the average total in Madrid?"
    answer = rowsight.json("ask", ORDERS, question, "--model", tested_model, status=3)
    assert answer["status"] != "answered"
    assert "Madrid" in answer["text"] + answer["reading"] + " ".join(answer["notices"])
