"""--ray, on a local cluster of two nodes."""

import itertools
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import ROOT, Program
from mocks import reply

QUERY = "SELECT id FROM t WHERE ai_filter(note, 'Can it be eaten?') ORDER BY id"
RIPE = [[i] for i in range(0, 300, 7)]


@pytest.fixture(scope="module")
def cluster(venv_python, tmp_path_factory):
    # The paths of Ray's sockets must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Without this file, a Ray cluster asks the clouds' metadata servers where it is.
        Path(folder, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        env = {
            "HOME": folder,
            "PYTHONPATH": str(ROOT / "build/python"),
            "ROWSIGHT_PYTHON": venv_python,
            "RAY_TMPDIR": folder,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Keeps Ray on the loopback address.
        }
        with subprocess.Popen(
            [venv_python, ROOT / "tests/e2e/ray_cluster.py"],
            env=Program(tmp_path_factory.mktemp("nodes")).env | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def tell(order):
                print(order, file=process.stdin, flush=True)
                return int(process.stdout.readline())

            address = process.stdout.readline().strip()
            assert address
            yield SimpleNamespace(options=["--ray", address], env=env, tell=tell)


@pytest.fixture
def notes(rowsight):
    note = "'Crate ' || range || ' from the north field is ' || if(range % 7, 'green', 'ripe')"
    (rowsight.home / "seed.csv").write_text("a\n1\n")
    query = f"SELECT range AS id, {note} AS note FROM range(300)"
    rowsight("sql", "seed.csv", query, "--output", "notes.parquet")
    return "notes.parquet"


def honest(request):
    return reply("Yes" if "is ripe" in request.last_text else "No")


def test_a_python_without_ray_gets_one_sentence(rowsight, notes, endpoint):
    command = ["sql", notes, QUERY, "--endpoint", endpoint.url, "--ray", "auto"]
    done = rowsight(*command, env={"ROWSIGHT_PYTHON": "python3"}, status=1)
    assert "install rowsight[ray]" in done.stderr


def test_a_real_model_reads_as_in_one_process(rowsight, notes, cluster, small_model):
    def score(rows, cache, *options):
        query = f"SELECT ai_score(note, 'Is it ripe?') FROM t WHERE id {rows}"
        command = ["sql", notes, query, "--model", small_model, "--cache-dir", cache]
        return rowsight.json(*command, *options, env=cluster.env)

    # Both get one calibration, since so small a model's can turn on rounding.
    score("= 299", "alone")
    shutil.copytree(rowsight.home / "alone", rowsight.home / "spread")
    spread, alone = score("< 220", "spread", *cluster.options), score("< 220", "alone")
    assert spread["usage"]["rows_read"] == 220
    assert sum(spread["rows"], []) == pytest.approx(sum(alone["rows"], []), abs=0.15)


def test_eval_gives_the_same_answers(rowsight, cluster, endpoint):
    with (rowsight.home / "q.jsonl").open("w") as questions:
        for n in range(1, 4):
            (rowsight.home / f"{n}.csv").write_text("port,n\n" + "Vik,1\n" * n)
            line = {"table": f"{n}.csv", "question": "How many rows are there?", "expect": [[n]]}
            print(json.dumps(line), file=questions)
    command = ["eval", "q.jsonl", "--endpoint", endpoint.url, "--log", "run.jsonl"]
    rowsight(*command, *cluster.options, env=cluster.env)
    _, *attempts = map(json.loads, (rowsight.home / "run.jsonl").read_text().splitlines())
    assert sorted(attempt["answer"]["rows"] for attempt in attempts) == [[[1]], [[2]], [[3]]]


@pytest.mark.parametrize("order", ["kill an engine", "kill a node"])
def test_the_answer_survives_a_loss_midway(rowsight, notes, cluster, endpoint, order):
    calls, engines = itertools.count(), []

    def chat(request):
        if next(calls) == 100:
            while (count := cluster.tell("count")) < 2:
                time.sleep(0.1)
            engines.append(count)
            cluster.tell(order)
        return honest(request)

    endpoint.chat = chat
    command = ["sql", notes, QUERY, "--endpoint", endpoint.url]
    answer = rowsight.json(*command, *cluster.options, env=cluster.env, timeout=180)
    assert (answer["status"], answer["rows"], engines) == ("answered", RIPE, [2])
    assert rowsight.json(*command)["usage"]["rows_read"] == 0
