"""`serve`: its HTTP API, and its page in Chromium, with a mock in place of the model."""

import contextlib
import http.client
import json
import re
import signal
import subprocess
import time
from urllib.parse import quote, urlsplit

import pytest
from conftest import ROOT
from mocks import Endpoint, reply

ORDERS = ROOT / "examples/orders.csv"
DAMAGED = "SELECT count(*) FROM orders WHERE ai_filter(comment, 'Is it damaged?')"
LONG_READ = "SELECT count(*) FROM notes WHERE ai_filter(note, 'Is it damaged?')"
NOTE_COUNT = 20_000


def judge(request):
    """Knows damage by three words, and takes its time over slow notes."""
    if "slow note" in request.last_text:
        time.sleep(0.1)
    return reply("Yes" if re.search("cracked|big dent|smashed", request.last_text) else "No")


class Client:
    def __init__(self, address):
        self.port = urlsplit(address).port
        self.token = urlsplit(address).fragment.removeprefix("token=")

    def open(self, method, path, body=None, **headers):
        """The connection, with the request sent."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method, path, data, {k.replace("_", "-"): v for k, v in headers.items()})
        return connection

    def __call__(self, method, path, body=None, status=200, **headers):
        """The reply's JSON, or its bytes; of a failure, the message."""
        with contextlib.closing(self.open(method, path, body, **headers)) as connection:
            response = connection.getresponse()
            data = response.read()
        assert response.status == status, data
        if response.getheader("Content-Type") != "application/json":
            return data
        return json.loads(data) if status == 200 else json.loads(data)["error"]["message"]

    @contextlib.contextmanager
    def events(self, path, body):
        """Each event's name and data. Leaving drops the connection."""

        def parse(lines):
            for line in lines:
                if line.startswith(b"event: "):
                    yield line[7:].strip().decode(), json.loads(next(lines)[6:])

        connection = self.open("POST", path, body, Accept="text/event-stream")
        with contextlib.closing(connection), connection.getresponse() as response:
            yield parse(iter(response))


@pytest.fixture
def endpoint():
    with contextlib.closing(Endpoint(judge)) as mock:
        yield mock


@pytest.fixture
def serve(rowsight, endpoint):
    """Starts servers, each of which must end cleanly on Ctrl-C."""
    processes = []

    def start(*args, **options):
        arguments = ["serve", ORDERS, "--port", 0, "--endpoint", endpoint.url, *args]
        processes.append(rowsight.start(*arguments, **options))
        return Client(processes[-1].stdout.readline().strip())

    yield start
    for process in processes:
        process.send_signal(signal.SIGINT)
        try:
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
        assert process.returncode == 0, errors


def add_notes(call):
    notes = "".join(f"slow note {i}\n" for i in range(NOTE_COUNT))
    call("POST", "/api/files?name=notes.csv", "note\n" + notes)


def notes_read(endpoint):
    return sum("slow note" in chat.last_text for chat in endpoint.chats)


def test_answers_and_errors_are_those_of_the_command_line(serve, rowsight, endpoint):
    call = serve()
    printed = rowsight.json("sql", ORDERS, DAMAGED, "--endpoint", endpoint.url)
    served = call("POST", "/api/sql", {"sql": DAMAGED})
    del printed["usage"]
    assert {name: served[name] for name in printed} == printed
    assert call("GET", "/api/tables")["tables"] == rowsight.json("describe", ORDERS)["tables"]
    failure = rowsight.json("sql", ORDERS, "SELECT cty FROM t", status=1)["error"]["message"]
    assert call("POST", "/api/sql", {"sql": "SELECT cty FROM t"}, 422) == failure
    other = DAMAGED.replace("damaged", "broken")
    assert call("POST", "/api/sql", {"sql": other, "max_rows": 2})["status"] == "unsure"


def test_progress_and_rows_are_streamed(serve):
    call = serve()
    with call.events("/api/sql", {"sql": DAMAGED}) as stream:
        events = list(stream)
    assert events[-1][0] == "answer" and events[-1][1]["rows"] == [[3]]
    assert (
        "progress",
        {"task": "Reading rows", "done": 12, "total": 12, "seconds_left": 0},
    ) in events
    assert sum(data["value"] for name, data in events if name == "verdict") == 3
    with call.events("/api/sql", {"sql": "SELECT cty FROM t"}) as stream:
        name, data = list(stream)[-1]
    assert name == "error" and "city" in data["error"]["message"]


def test_a_correction_reaches_the_command_line_and_outlives_the_cache(serve, rowsight, endpoint):
    call = serve()
    answer = call("POST", "/api/sql", {"sql": DAMAGED})
    [verdict] = call("GET", f"/api/answers/{answer['id']}/verdicts?search=loud")["verdicts"]
    assert verdict["place"] == {"table": "orders", "row": 5, "source_row": 6}
    fields = {name: verdict[name] for name in ("function", "question", "text")}
    call("POST", "/api/corrections", fields | {"value": "yes"}, 400)
    call("POST", "/api/corrections", fields | {"value": True})
    assert call("POST", f"/api/answers/{answer['id']}/repeat")["rows"] == [[4]]
    rowsight("cache", "clear")
    query = ["sql", ORDERS, DAMAGED, "--endpoint", endpoint.url]
    assert rowsight.json(*query)["rows"] == [[4]]
    assert rowsight.json(*query, "--no-corrections")["rows"] == [[3]]


def test_a_saved_question_outlives_the_server(serve):
    call = serve()
    answer = call("POST", "/api/ask", {"question": "How many orders are from Oslo?"})
    saved = call("POST", f"/api/answers/{answer['id']}/save")
    later = serve()
    later("POST", "/api/files?name=april.csv", ORDERS.read_text().replace("Dublin", "Oslo"))
    assert later("POST", f"/api/saved/{saved['id']}/run")["rows"] == [[8]]
    later("DELETE", f"/api/saved/{saved['id']}")
    assert call("GET", "/api/saved") == {"saved": []}


def test_any_answer_can_be_followed_up_also_when_edited_or_the_files_changed(serve):
    call = serve()

    def follow(answer, question):
        return call("POST", "/api/ask", {"question": question, "after": answer["id"]})

    first = call("POST", "/api/ask", {"question": "How many orders are from Oslo?"})
    lisbon = follow(first, "and from Lisbon?")
    assert lisbon["rows"] == call("POST", f"/api/answers/{lisbon['id']}/repeat")["rows"] == [[2]]
    assert follow(first, "show those rows")["total"] == 4
    sql = "SELECT sum(quantity) FROM orders WHERE city = 'Oslo'"
    edited = call("POST", f"/api/answers/{first['id']}/edit", {"sql": sql})
    call("POST", "/api/files?name=more.csv", "n\n1\n")
    assert follow(edited, "and from Utrecht?")["rows"] == [[3]]
    call("POST", "/api/ask", {"question": "and from Dublin?", "after": "gone"}, 404)


def test_a_long_result_is_paged_and_downloaded_whole(serve):
    call = serve()
    answer = call("POST", "/api/sql", {"sql": "FROM range(2500)"})
    assert (len(answer["rows"]), answer["total"]) == (1000, 2500)
    base = f"/api/answers/{answer['id']}"
    assert call("GET", f"{base}/rows?offset=2498")["rows"] == [[2498], [2499]]
    assert call("GET", f"{base}/download?format=csv").count(b"\n") == 2501
    assert call("GET", f"{base}/download?format=parquet").startswith(b"PAR1")
    call("GET", f"{base}/download?format=doc", status=400)
    call("GET", f"{base}/rows?limit=many", status=400)


def test_a_quick_question_overtakes_a_long_read_of_the_same_table(serve, endpoint):
    call = serve()
    add_notes(call)
    with call.events("/api/sql", {"sql": LONG_READ}) as stream:
        next(name for name, _ in stream if name == "verdict")
        quick = "SELECT count(*) FROM (FROM notes LIMIT 20) WHERE ai_filter(note, 'Is it late?')"
        assert call("POST", "/api/sql", {"sql": quick})["usage"]["rows_read"] == 20
        assert call("GET", "/api/rows?table=notes&offset=7&limit=1")["rows"] == [["slow note 7"]]
        assert notes_read(endpoint) < NOTE_COUNT / 2


@pytest.mark.parametrize("accept", ["text/event-stream", "application/json"])
def test_the_queue_is_bounded_and_a_dropped_client_frees_its_place(serve, endpoint, accept):
    call = serve("--max-questions", 1)
    add_notes(call)
    with contextlib.closing(call.open("POST", "/api/sql", {"sql": LONG_READ}, Accept=accept)):
        while notes_read(endpoint) == 0:
            time.sleep(0.02)
        assert "Too many" in call("POST", "/api/sql", {"sql": "SELECT 1"}, 429, Accept=accept)
    while call.open("POST", "/api/sql", {"sql": "SELECT 1"}).getresponse().status == 429:
        time.sleep(0.02)
    assert notes_read(endpoint) < NOTE_COUNT / 2


def test_ctrl_c_ends_a_read_and_tells_its_client(rowsight, endpoint):
    with rowsight.start("serve", "--port", 0, "--endpoint", endpoint.url, "--json") as process:
        try:
            call = Client(json.loads(process.stdout.readline())["url"])
            add_notes(call)
            with call.events("/api/sql", {"sql": LONG_READ}) as stream:
                next(stream)
                process.send_signal(signal.SIGINT)
                assert "Stopped" in list(stream)[-1][1]["error"]["message"]
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert not list(rowsight.home.rglob("notes.csv"))


def test_uploads_and_bodies_are_bounded(serve, rowsight):
    call = serve("--max-upload", 1)
    half = b"n\n" + b"123456789\n" * 60_000
    call("POST", "/api/files?name=a.csv", half)
    assert "--max-upload" in call("POST", "/api/files?name=b.csv", half, 413)
    call("POST", "/api/files?name=b.csv", iter([half]), 413)  # Its length is not announced.
    call("POST", "/api/ask", {"question": "x" * 5_000_000}, 413)
    call("POST", "/api/files?name=c.csv", "n", 415, Content_Type="multipart/form-data; boundary=b")
    assert [path.name for path in rowsight.home.rglob("?.csv")] == ["a.csv"]


def test_a_request_names_no_path_or_endpoint(serve, rowsight, endpoint):
    call = serve()
    private = rowsight.home / "private.csv"
    private.write_text("word\nkept\n")
    for name in (str(private), "../private.csv", ""):
        call("POST", f"/api/files?name={quote(name)}", "word\nlost\n", 400)
    for field, value in (("endpoint", endpoint.url), ("model", "mock"), ("file", str(private))):
        assert field in call("POST", "/api/ask", {"question": "How many?", field: value}, 400)
    call("POST", "/api/sql", {"sql": f"FROM read_csv('{private}')"}, 422)
    call("GET", f"/api/rows?table={private}", status=404)
    call("GET", "/private.csv", status=404)
    assert private.read_text() == "word\nkept\n" and not endpoint.requests


def test_other_hosts_and_origins_are_refused(serve):
    call = serve()
    own = f"localhost:{call.port}"
    call("GET", "/api/tables", Host=own, Origin=f"http://{own}")
    for host in ("shop.example", "127.0.0.1.shop.example"):
        call("GET", "/api/tables", status=403, Host=host)
    for origin in ("http://shop.example", "null", "http://localhost:1"):
        call("POST", "/api/sql", {"sql": "SELECT 1"}, 403, Host=own, Origin=origin)
    call("GET", "/api/tables", status=403, Sec_Fetch_Site="cross-site")


def test_any_other_address_needs_a_token(serve):
    call = serve("--host", "0.0.0.0")
    assert len(call.token) == 32
    call("GET", "/api/tables", status=401)
    call("GET", "/api/tables", status=401, Authorization="Bearer " + call.token[1:])
    call("GET", "/api/tables", Authorization="Bearer " + call.token)
    assert b"<title>rowsight</title>" in call("GET", "/")


def test_a_port_is_not_shared(serve, rowsight):
    assert "--port" in rowsight("serve", "--port", serve().port, status=1).stderr


def test_the_description_lists_every_route_and_field(serve):
    call = serve()
    description = call("GET", "/openapi.json")
    described = {
        (method.upper(), path.replace("{id}", ":id"))
        for path, methods in description["paths"].items()
        for method in methods
    }
    source = "".join(file.read_text() for file in ROOT.glob("apps/server/*routes.cpp"))
    assert described == set(re.findall(r'\{"(\w+)", "(/api/[^"]+)"', source))
    schemas = description["components"]["schemas"]
    fields = schemas["Reading"]["required"] + schemas["Answer"]["allOf"][1]["required"]
    options = dict.fromkeys(schemas["Options"]["properties"])
    assert set(call("POST", "/api/sql", {"sql": "SELECT 1"} | options)) == set(fields)


def test_the_page_in_chromium(rowsight, endpoint):
    """Runs web/tests, where each test starts a server of its own."""
    command = [ROOT / "scripts/web.sh", "playwright", "test"]
    subprocess.run(command, env=rowsight.env | {"MOCK_ENDPOINT": endpoint.url}, check=True)
