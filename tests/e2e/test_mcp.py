"""`mcp`: through the official SDK's client, and line by line for what that would never send."""

import json
import subprocess
import time

import pytest
from conftest import ROOT
from mocks import DAMAGED, Response, spot_damage

ORDERS = ROOT / "examples/orders.csv"
VERSION = "io.modelcontextprotocol/protocolVersion"
META = {VERSION: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
READING = f"SELECT count(*) FROM t WHERE {DAMAGED}"


class Session:
    def __init__(self, process):
        self.process = process

    def send(self, message):
        line = message if isinstance(message, str) else json.dumps({"jsonrpc": "2.0"} | message)
        print(line, file=self.process.stdin, flush=True)

    def exchange(self, message):
        self.send(message)
        return json.loads(self.process.stdout.readline())

    def call(self, name, **arguments):
        reply = self.exchange(call(1, name, **arguments))["result"]
        return reply["content"][0]["text"] if reply["isError"] else reply["structuredContent"]


def call(number, name, **arguments):
    params = {"name": name, "arguments": arguments, "_meta": META}
    return {"id": number, "method": "tools/call", "params": params}


@pytest.fixture
def connect(rowsight, endpoint):
    started = []

    def start(*args):
        started.append(rowsight.start("mcp", *args, "--endpoint", endpoint.url))
        return Session(started[-1])

    yield start
    for process in started:
        with process:
            process.kill()


def test_the_official_client_in_both_eras(rowsight, endpoint, venv_python):
    server = [ROOT / "build/bin/rowsight", "mcp", ORDERS, "--endpoint", endpoint.url]
    client = [venv_python, ROOT / "tests/e2e/mcp_client.py", "auto,legacy", *server]
    seen = json.loads(subprocess.check_output(client, env=rowsight.env, timeout=120))
    assert [era["version"] for era in seen.values()] == ["2026-07-28", "2025-11-25"]
    error = rowsight.json("sql", ORDERS, "SELECT citty FROM t", status=1)["error"]["message"]
    for era in seen.values():
        assert era["tools"] == ["describe", "ask", "sql"]
        assert era["describe"]["structuredContent"] == rowsight.json("describe", ORDERS)
        assert era["ask"]["structuredContent"]["rows"] == [[4]]
        assert json.loads(era["ask"]["content"][0]["text"]) == era["ask"]["structuredContent"]
        assert era["sql"]["structuredContent"]["rows"] == [[3]]
        assert (era["wrong"]["isError"], era["wrong"]["content"][0]["text"]) == (True, error)
    counts = [done for done, _, _ in seen["auto"]["progress"]]
    assert counts and counts == sorted(set(counts))


def test_replies_are_bounded_and_can_be_paged(connect):
    session = connect(ORDERS)
    query = "SELECT range, repeat('x', 3000) FROM range(60) ORDER BY 1"
    numbers = []
    while len(numbers) < 60:
        page = session.call("sql", query=query, offset=len(numbers))
        assert len(json.dumps(page, ensure_ascii=False).encode()) <= 40_000
        assert any("of 60 rows" in notice for notice in page["notices"])
        numbers += [row[0] for row in page["rows"]]
    assert numbers == list(range(60))
    assert len(session.call("sql", query="FROM range(500)")["rows"]) == 100


def test_a_wide_table_is_described_in_parts(connect, rowsight):
    names = [f"column_{number}" for number in range(300)]
    (rowsight.home / "wide.csv").write_text(",".join(names) + "\n" + ",".join("1" * 300) + "\n")
    session = connect("wide.csv")
    first = session.call("describe")["tables"][0]
    assert f"set offset to {len(first['columns'])}" in first["notices"][-1]
    second = session.call("describe", offset=len(first["columns"]))["tables"][0]
    assert [column["name"] for column in first["columns"] + second["columns"]] == names


def test_a_call_can_lower_a_limit_but_not_raise_it_or_reach_a_file(connect, rowsight):
    session = connect(ORDERS, "--max-rows", 3)
    assert session.call("sql", query=READING, max_rows=1)["usage"]["rows_read"] == 1
    assert session.call("sql", query=READING, max_rows=50)["usage"]["rows_read"] == 3
    (rowsight.home / "other.csv").write_text("word\nhidden\n")
    assert isinstance(session.call("sql", query="FROM 'other.csv'"), str)
    assert "Unknown argument 'file'" in session.call("describe", file="other.csv")
    assert "query is missing" in session.call("sql")
    assert "from 0 to 1000" in session.call("sql", query="FROM t", limit=-1)


def test_a_cancelled_call_stops_and_stays_silent(connect, endpoint):
    endpoint.chat = lambda request: Response(b"{}", cut_at=0, hang=True)
    session = connect(ORDERS)
    session.send(call("slow", "sql", query=READING))
    while not endpoint.chats and session.process.poll() is None:
        time.sleep(0.02)
    assert session.call("sql", query="SELECT 1")["rows"] == [[1]]
    session.send({"method": "notifications/cancelled", "params": {"requestId": "slow"}})
    endpoint.chat = spot_damage
    assert session.call("sql", query=READING)["rows"] == [[3]]
    assert session.process.communicate(timeout=30)[0] == ""
    assert session.process.returncode == 0


def test_bad_messages_get_their_error_codes(connect):
    session = connect(ORDERS)
    future = {"_meta": META | {VERSION: "2999-01-01"}}
    for message, code in [
        ("{not json", -32700),
        ("[" * 100_000 + "]" * 100_000, -32600),
        ('"' + "x" * 2_000_000 + '"', -32600),
        ({"id": None, "method": "tools/list"}, -32600),
        ({"id": 1, "method": "tools/list"}, -32602),
        ({"id": 1, "method": "prompts/list", "params": {"_meta": META}}, -32601),
        ({"id": 1, "method": "tools/list", "params": future}, -32022),
        (call(1, "delete"), -32602),
    ]:
        assert session.exchange(message)["error"]["code"] == code, str(message)[:60]
    opening = {"id": 2, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}}
    assert session.exchange(opening)["result"]["protocolVersion"] == "2025-06-18"
    assert session.exchange({"id": 3, "method": "ping"})["result"] == {}
