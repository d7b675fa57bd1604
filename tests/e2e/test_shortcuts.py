"""--approximate and --candidates, with the real embedding model."""

import itertools
import re

from mocks import Endpoint, reply

FRUIT = ["apples", "pears", "plums", "cherries", "grapes", "melons", "figs", "peaches"]
TOOLS = ["hammers", "saws", "drills", "chisels", "pliers", "spanners", "rakes", "shovels"]


def test_approximate_embeds_locally_beside_an_endpoint(rowsight):
    def chat(request):
        order = request.last_text.rpartition("Text: ")[2]
        return reply("Yes" if any(fruit in order for fruit in FRUIT) else "No")

    orders = [f"{count} {item}" for count, item in itertools.product(range(2, 32), FRUIT + TOOLS)]
    (rowsight.home / "orders.csv").write_text("\n".join(["item", *orders]) + "\n")
    query = "SELECT count(*) FROM t WHERE ai_filter(item, 'Can it be eaten?')"
    endpoint = Endpoint(chat)
    try:
        answer = rowsight.json(
            "sql", "orders.csv", query, "--endpoint", endpoint.url, "--agreement", "0.9"
        )
    finally:
        endpoint.close()
    least, most = map(int, re.search(r"between (\d+) and (\d+)", answer["notices"][0]).groups())
    assert least <= len(orders) / 2 <= most
    assert answer["usage"]["rows_read"] < len(orders) / 2
    assert {request.path for request in endpoint.chats} == {"/v1/chat/completions"}


def test_candidates_find_each_rows_partner(rowsight, tested_model):
    (rowsight.home / "notes.csv").write_text("note\nThe puppy barked all night\nIt rained again\n")
    (rowsight.home / "topics.csv").write_text("topic\ndogs\ntaxes\nthe weather\n")
    query = (
        "SELECT topic FROM notes JOIN topics ON ai_filter(note, 'Is this about ' || topic || '?') "
        "ORDER BY note DESC"
    )
    answer = rowsight.json(
        "sql", "notes.csv", "topics.csv", query, "--model", tested_model, "--candidates", "1"
    )
    assert answer["rows"] == [["dogs"], ["the weather"]]
    assert "pruned: 4 of 6 pairs" in answer["notices"][0]
