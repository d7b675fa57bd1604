import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

FERRIES = "ship,port,seats\nMarlin,Oban,420\nTern,Wick,180\nSelkie,Oban,650\n"


def archive(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return content.getvalue()


class Handler(BaseHTTPRequestHandler):
    """A mirror of datasets, and a model that counts rows, believes claims and grades kindly."""

    def do_GET(self):
        self.server.fetched.append(self.path)
        found = [body for start, body in self.server.files.items() if start in self.path]
        self.reply(found[0] if found else b"", 200 if found else 404)

    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.asked.append(request)
        if self.server.stall_on and self.server.stall_on in request:
            self.server.stalled.set()
            self.server.released.wait(60)
            return
        text = "4" if "Reference:" in request else "SELECT count(*) FROM t"
        text = "SELECT true" if "b be 1" in request else text
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        usage = {"prompt_tokens": 50, "completion_tokens": 5}
        self.reply(json.dumps({"choices": [choice], "usage": usage}).encode())

    def reply(self, body, status=200):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.fetched, server.asked, server.stall_on = {}, [], [], ""
        server.stalled, server.released = threading.Event(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.model = ["--endpoint", server.url, "--model", "counter"]
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.released.set()
        server.shutdown()


def write_questions(folder, expected):
    (folder / "ferries.csv").write_text(FERRIES)
    lines = [{"table": "ferries.csv", "question": q, "expect": [[a]]} for q, a in expected.items()]
    (folder / "own.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_a_killed_run_resumes_and_is_reported_without_its_dataset(rowsight, server, tmp_path):
    write_questions(tmp_path, {"first?": 3, "second?": 3, "third?": 7, "fourth?": 3})
    command = ["eval", "own.jsonl", "--method", "text-to-sql", *server.model]
    server.stall_on = "third?"
    with rowsight.start(*command) as process:
        stalled = server.stalled.wait(60)
        process.kill()
        assert stalled, process.stderr.read()
    (log,) = tmp_path.glob("run-*.jsonl")
    assert "holds 2 of 4 answers" in rowsight("report", log).stdout

    server.stall_on, server.asked = "", []
    done = rowsight(*command)
    assert "[4/4] own 4 text-to-sql: right" in done.stderr
    assert "75.0%" in done.stdout
    assert not any("first?" in asked or "second?" in asked for asked in server.asked)
    assert "--log" in rowsight(*command, "--sample", 2, "--log", log, status=2).stderr

    (tmp_path / "own.jsonl").unlink()
    (tmp_path / "ferries.csv").unlink()
    (result,) = rowsight.json("report", log, "--out", "pages/all")["results"]
    assert (result["n"], result["accuracy"], result["judge_passes"]) == (4, 0.75, None)
    assert "third?" in (tmp_path / "pages/all.md").read_text()
    assert "<svg" in (tmp_path / "pages/all.html").read_text()
    (result,) = rowsight.json("report", log, "--judge", *server.model)["results"]
    assert result["judge_passes"] == 1


def public_files():
    tree = {"children": []}
    hitab_table = {"title": "", "texts": [["a", "b"], ["x", "1"]], "merged_regions": []}
    hitab_table |= {"top_root": tree, "left_root": tree}
    hitab_table |= {"top_header_rows_num": 2, "left_header_columns_num": 1}
    tablebench = {"id": "q", "qtype": "FactChecking", "qsubtype": "MatchBased", "question": "?"}
    tablebench |= {"answer": "1", "table": {"columns": ["a", "b"], "data": [["x", 1]]}}
    questions = "id\tutterance\tcontext\ttargetValue\nq\t?\tcsv/1.csv\t1\n"
    return {
        "/ppasupat/WikiTableQuestions/archive/7d455a5": archive(
            {"top/data/random-split-1-dev.tsv": questions, "top/csv/1.tsv": "a\tb\nx\t1\n"}
        ),
        "/wenhuchen/Table-Fact-Checking/archive/2ab782b": archive(
            {
                "top/tokenized_data/val_examples.json": '{"1.csv": [["b be 1"], [1], ""]}',
                "top/data/simple_ids.json": "[]",
                "top/data/all_csv/1.csv": "a#b\r\nx#1\r\n",
            }
        ),
        "/data/tables.zip": archive({"tables/raw/1.json": json.dumps(hitab_table)}),
        "_samples.jsonl": b'{"id": "q", "table_id": "1", "question": "?", "answer": [1]}\n',
        "/TableBench.jsonl": json.dumps(tablebench).encode(),
    }


def test_public_datasets_are_downloaded_once_and_whole(rowsight, server, tmp_path):
    mirror = {"ROWSIGHT_DATASET_MIRROR": server.url}
    options = ["--method", "text-to-sql", *server.model]
    server.files = public_files()
    del server.files["_samples.jsonl"]
    assert "404" in rowsight("eval", "hitab", *options, env=mirror, status=1).stderr
    assert not list((tmp_path / "cache/rowsight/datasets").iterdir())

    server.files = public_files()
    names = ["wikitq", "tabfact:dev", "hitab:test", "tablebench"]
    results = rowsight.json("eval", *names, *options, "--parallel", 2, env=mirror)["results"]
    assert {result["dataset"]: result["accuracy"] for result in results} == {
        "wikitq:dev": 1,
        "tabfact:dev": 1,
        "hitab:test": 1,
        "tablebench": 1,
    }
    server.files = {}
    rowsight("eval", "wikitq", *options, env=mirror)


def test_the_baseline_answers_with_a_real_model(rowsight, tested_model, tmp_path):
    write_questions(tmp_path, {"What is the total number of seats?": 1250})
    options = ["--method", "text-to-sql", "--model", tested_model, "--threads", 1]
    options += ["--log", "run.jsonl"]
    (result,) = rowsight.json("eval", "own.jsonl", *options)["results"]
    assert result["accuracy"] == 1
    header, attempt = map(json.loads, (tmp_path / "run.jsonl").read_text().splitlines())
    assert "SmolLM2" in header["settings"]["model"]
    assert attempt["answer"]["usage"]["generated_tokens"] > 0
    assert "Marlin | Oban | 420" in attempt["answer"]["trace"][0]["input"]
