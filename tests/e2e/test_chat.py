"""`chat`, and the follow-ups behind it. A mock plays the model."""

import csv
import json
import os
import pty
import random
import re
import select
import signal
import subprocess
import time

import pytest
from conftest import ROOT
from mocks import DAMAGED, Response

ORDERS = ROOT / "examples/orders.csv"
SCRIPTS = (ROOT / "tests/e2e/conversations.txt").read_text().split("\n## ")[1:]


@pytest.fixture
def chat(rowsight, endpoint):
    """Gives one object for each line that is answered."""

    def run(*lines, files=(ORDERS,), status=None):
        command = ("chat", *files, "--json", "--endpoint", endpoint.url)
        result = rowsight(*command, stdin="\n".join(lines), status=status)
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


def verdict(answer):
    if answer["reading"] == "Follow-up that could not be resolved":
        assert answer["status"] == "unanswerable"
        return "unresolved"
    text = re.sub(r"\.0+\b|(?<=\.\d)0+\b", "", answer["text"])
    if not answer["reading"].startswith("Follow-up:"):
        return f"fresh: {text}"
    return f"unsure: {text}" if answer["status"] == "unsure" else text


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.splitlines()[0])
def test_conversation(chat, script):
    turns = [line.partition(" | ")[::2] for line in script.strip().splitlines()[1:]]
    answers = chat(*(typed for typed, _ in turns))
    answered = [turn for turn in turns if turn[0] != ".new"]
    for (typed, wanted), answer in zip(answered, answers, strict=True):
        if wanted:
            assert verdict(answer) == wanted, f"{typed}\n{answer['sql']}"


def test_any_run_of_changes_leaves_just_the_latest_conditions(chat):
    rows = list(csv.DictReader(ORDERS.read_text().splitlines()))
    for row in rows:
        row["month"] = ["January", "February", "March"][int(row["date"][5:7]) - 1]
    dice = random.Random(1)
    lines, counts, wanted = ["SELECT count(*) FROM t"], [len(rows)], {}
    for _ in range(60):
        column = dice.choice(["city", "product", "customer", "month"])
        if column in wanted and dice.random() < 0.6:
            del wanted[column]
            lines.append(dice.choice([f"for all {column}s", f"drop the {column} filter"]))
        else:
            wanted[column] = dice.choice(rows)[column]
            opening = dice.choice(["and", "what about", "only", "same for", "now for"])
            lines.append(f"{opening} {wanted[column]}?")
        counts.append(sum(wanted.items() <= row.items() for row in rows))
    assert [answer["rows"] for answer in chat(*lines, status=0)] == [[[n]] for n in counts]


def test_a_follow_up_says_what_it_asked_and_its_sql_stands_alone(chat, rowsight):
    answer = chat("How many orders are from Oslo?", "and in March?")[1]
    assert answer["reading"] == (
        'Follow-up: What is the number of rows where city is "Oslo" and date falls in March?'
    )
    assert answer["usage"]["calls"] == 0
    assert rowsight.json("sql", ORDERS, answer["sql"])["rows"] == answer["rows"] == [[2]]


def test_a_text_test_is_kept_and_reads_only_the_new_rows(chat):
    first = f"SELECT count(*) FROM t WHERE city = 'Oslo' AND {DAMAGED}"
    _, dublin, rows = chat(first, "what about Dublin?", "show those rows", status=0)
    assert (dublin["rows"], dublin["usage"]["rows_read"]) == ([[1]], 4)
    assert ([row[0] for row in rows["rows"]], rows["usage"]["rows_read"]) == ([1002], 0)


def test_words_that_no_column_has_are_read_in_the_earlier_rows_only(chat):
    answer = chat("How many orders are from Oslo?", "how many of those arrived damaged?")[1]
    assert (answer["rows"], answer["usage"]["rows_read"]) == ([[2]], 4)
    assert not any("no use of" in notice for notice in answer["notices"])


def test_an_open_question_is_asked_again_with_the_new_value(chat):
    answer = chat("What is the trend in total in Oslo?", "and in Dublin?")[1]
    assert answer["reading"].startswith("Follow-up: What is the trend in total in Dublin?")
    assert "'Dublin'" in answer["sql"]


def test_a_follow_up_joins_the_table_that_it_needs(chat, rowsight):
    (rowsight.home / "loans.csv").write_text("member_id,days\n1,10\n2,20\n1,5\n3,7\n")
    (rowsight.home / "members.csv").write_text("member_id,town\n1,Bath\n2,O'Neill\n3,Bath\n")
    lines = ("SELECT sum(days) FROM loans", "by town", "only O'Neill")
    answers = chat(*lines, files=("loans.csv", "members.csv"), status=0)
    assert answers[1]["rows"] == [["Bath", 22], ["O'Neill", 20]]
    assert answers[2]["rows"] == [["O'Neill", 20]]


def test_an_error_is_that_of_sql_and_the_chat_goes_on(chat, rowsight):
    wrong = "SELECT citty FROM t"
    answers = chat("SELECT count(*) FROM t", wrong, ".nothing", "in March", status=1)
    assert answers[1] == rowsight.json("sql", ORDERS, wrong, status=1)
    assert ".help" in answers[2]["error"]["message"]
    assert answers[3]["rows"] == [[3]]


def test_text_for_people_and_saved_rows(rowsight):
    lines = "How many orders are from Oslo?\nby product\n.save kinds.csv\n.quit\nnever read"
    printed = rowsight("chat", ORDERS, stdin=lines).stdout
    assert printed.startswith(rowsight("ask", ORDERS, "How many orders are from Oslo?").stdout)
    assert "Kettle,2" in (rowsight.home / "kinds.csv").read_text()
    assert "Standard input" in rowsight("chat", "-", status=2).stderr


class Terminal:
    def __init__(self, rowsight, *args):
        self.side, other = pty.openpty()
        self.process = subprocess.Popen(
            [ROOT / "build/bin/rowsight", *args],
            stdin=other,
            stdout=other,
            stderr=other,
            env=rowsight.env | {"TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C"},
        )
        os.close(other)

    def type(self, keys, until):
        """What the screen gets, up to a prompt after `until`."""
        os.write(self.side, keys.encode())
        screen = b""
        while not re.search(until.encode() + rb".*\n> ", screen, re.DOTALL):
            assert select.select([self.side], [], [], 30)[0], screen
            screen += os.read(self.side, 4096)
        time.sleep(0.05)  # libedit takes the terminal over just after its prompt.
        return screen.decode()


def test_a_terminal_has_editing_history_and_ctrl_c(rowsight, endpoint):
    history = rowsight.home / "history"
    endpoint.chat = lambda request: Response(b"{}", cut_at=0, hang=True)
    terminal = Terminal(rowsight, "chat", ORDERS, "--endpoint", endpoint.url, "--history", history)
    try:
        terminal.type("", "orders: 12 rows")
        terminal.type("ELECT upper('é') AS a\x01S\n", "É")
        terminal.type("\x1b[A, 6 * 7\n", "42")
        os.write(terminal.side, f"SELECT count(*) FROM t WHERE {DAMAGED}\n".encode())
        while not endpoint.chats and terminal.process.poll() is None:
            time.sleep(0.02)
        terminal.process.send_signal(signal.SIGINT)
        terminal.type("", "Stopped")
        terminal.process.send_signal(signal.SIGINT)
        terminal.type("", "")
        terminal.type("SELECT 20 + 3\n", "23")
        os.write(terminal.side, b"\x04")
        assert terminal.process.wait(30) == 0
    finally:
        terminal.process.kill()
    assert "upper" in history.read_text()
