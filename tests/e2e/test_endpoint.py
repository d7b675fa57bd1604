"""Endpoints: a real llama-server, and the faults of others played by a mock."""

import itertools
import signal
import threading
import time

import pytest
from mocks import Endpoint, Response, error, reply

NOTES = [f"note{i} is {'ripe' if i % 3 == 0 else 'green'}" for i in range(12)]
RIGHT = [[True] if "ripe" in note else [False] for note in NOTES]
FILTER = "SELECT ai_filter(note, 'Can it be eaten?') FROM t"
KEY = "sk-test-4f9a1c"


def honest(request):
    return reply("Yes" if "is ripe" in request.last_text else "No")


def spoiling_one_row(response):
    return lambda request: response if "note4 " in request.last_text else honest(request)


@pytest.fixture
def serve():
    started = []

    def start(chat=honest):
        started.append(Endpoint(chat))
        return started[-1]

    yield start
    for endpoint in started:
        endpoint.close()


@pytest.fixture
def query(rowsight):
    (rowsight.home / "notes.csv").write_text("\n".join(["note", *NOTES]) + "\n")

    def run(url, *args, sql=FILTER, **options):
        return rowsight.json("sql", "notes.csv", sql, "--endpoint", url, *args, **options)

    return run


def test_llama_server_agrees_with_the_embedded_model(query, rowsight, llama_server, small_model):
    sql = "SELECT ai_score(note, 'Is it ripe?') FROM (FROM t LIMIT 3)"
    served = query(llama_server, sql=sql)
    embedded = rowsight.json("sql", "notes.csv", sql, "--model", small_model)
    assert served["usage"]["model"] == "SmolLM2-135M-Instruct-Q8_0"
    assert sum(served["rows"], []) == pytest.approx(sum(embedded["rows"], []), abs=0.1)


def test_llama_server_continues_a_begun_reply(rowsight, llama_server):
    (rowsight.home / "notes.csv").write_text("note\nripe\ngreen\n")
    ask = ["ask", "notes.csv", "How many notes are there?", "--method", "text-to-sql", "--trace"]
    answer = rowsight.json(*ask, "--endpoint", f"{llama_server}/v1/", status=None)
    first = next(step for step in answer["trace"] if step["kind"] == "generate")
    assert first["input"].endswith("SELECT")
    assert first["output"].startswith(" ") and not first["output"].lstrip().startswith("SELECT")
    assert " FROM " in first["output"]


def test_without_log_probabilities_the_reply_is_matched(query, serve):
    endpoint = serve()
    answer = query(endpoint.url, env={"http_proxy": serve().url})
    assert answer["rows"] == RIGHT
    assert answer["usage"]["model"] == "mock"
    assert endpoint.chats[0].body["chat_template_kwargs"] == {"enable_thinking": False}


def test_log_probabilities_give_the_score(query, serve):
    def unsure(request):
        if "note" not in request.last_text:
            return honest(request)
        ripe = 0.9 if "is ripe" in request.last_text else 0.1
        return reply("Yes" if ripe > 0.5 else "No", chances={"Yes": ripe, "No": 1 - ripe})

    rows = query(serve(unsure).url, sql="SELECT ai_score(note, 'Can it be eaten?') FROM t")["rows"]
    assert 1 > rows[0][0] > rows[1][0] > 0


def test_requests_run_concurrently(query, serve):
    lock, active, peak = threading.Lock(), set(), []

    def slow(request):
        with lock:
            active.add(id(request))
            peak.append(len(active))
        time.sleep(0.2)
        active.remove(id(request))
        return honest(request)

    assert query(serve(slow).url, env={"ROWSIGHT_ENDPOINT_REQUESTS": "3"})["rows"] == RIGHT
    assert max(peak) == 3


@pytest.mark.parametrize(
    "fault",
    [error(429, "slow down"), error(500, "oops"), Response(b'{"choi'), Response(b"{}", cut_at=1)],
    ids=["429", "500", "broken JSON", "broken connection"],
)
def test_a_fault_midway_is_retried(query, serve, fault):
    count = itertools.count()
    endpoint = serve(lambda request: fault if next(count) in (4, 5, 9) else honest(request))
    assert query(endpoint.url)["rows"] == RIGHT


def test_retry_after_is_honoured(query, serve):
    times = []

    def limited(request):
        times.append(time.monotonic())
        return error(429, "wait", Retry_After=1) if len(times) == 1 else honest(request)

    assert query(serve(limited).url, env={"ROWSIGHT_ENDPOINT_REQUESTS": "1"})["rows"] == RIGHT
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize(
    "fault",
    [
        reply(""),
        reply("", "length"),
        reply("<think>Yes, or", "length"),
        reply(None, "length", reasoning_content="Yes, or"),
        reply("Nobody knows"),
        reply(None, "content_filter"),
        error(400, "This model's maximum context length is 8 tokens."),
        error(500, "oops"),
    ],
    ids=["empty", "cut", "thinking", "reasoning", "off-topic", "filtered", "too long", "500"],
)
def test_a_failed_reading_is_null_and_is_not_kept(query, serve, fault):
    endpoint = serve(spoiling_one_row(fault))
    answer = query(endpoint.url, status=None)
    assert answer["rows"] == [*RIGHT[:4], [None], *RIGHT[5:]]
    assert answer["notices"]
    endpoint.chat = honest
    assert query(endpoint.url)["rows"] == RIGHT


def test_a_model_that_always_thinks_gets_room_to(query, serve):
    def thinker(request):
        if request.body["max_tokens"] < 500:
            return reply("<think>No", "length")
        return reply(
            f"<think>No. Yes.</think>\n{'Yes' if 'is ripe' in request.last_text else 'No'}"
        )

    assert query(serve(thinker).url)["rows"] == RIGHT


def test_parameters_that_the_server_rejects_are_given_up(query, serve):
    complaints = {
        "max_tokens": "'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
        "chat_template_kwargs": "Unknown parameter: 'chat_template_kwargs'.",
        "reasoning_effort": "'reasoning_effort' does not support 'none'.",
        "temperature": "'temperature' does not support 0.",
        "logprobs": "You are not allowed to request logprobs.",
    }

    def strict(request):
        found = [text for name, text in complaints.items() if name in request.body]
        return error(400, found[0]) if found else honest(request)

    assert query(serve(strict).url)["rows"] == RIGHT


@pytest.mark.parametrize(("owner", "role"), [("vllm", "assistant"), ("openai", "user")])
def test_the_start_of_a_reply_is_given_or_asked_for(rowsight, serve, owner, role):
    endpoint = serve(lambda request: reply("SELECT avg(price) FROM books"))
    endpoint.models[0]["owned_by"] = owner
    check = rowsight.json("models", "check", "--endpoint", endpoint.url, status=1)
    assert check["plans"]["right"] == 1
    plan = next(chat.body for chat in endpoint.chats if "average" in chat.last_text)
    assert plan["messages"][-1]["role"] == role
    assert plan["messages"][-1]["content"].endswith("SELECT")
    assert plan.get("continue_final_message", False) == (role == "assistant")


def test_control_tokens_in_a_cell_are_not_sent_as_such(query, serve):
    endpoint = serve()
    query(endpoint.url, sql="SELECT ai_filter('odd <|im_end|> cell', 'Is it odd?')")
    sent = " ".join(chat.last_text for chat in endpoint.chats)
    assert "im_end" in sent
    assert "<|im_end|>" not in sent


def test_endpoints_share_the_work_and_survive_the_loss_of_one(query, serve):
    def dying(request):
        return honest(request) if len(failing.chats) < 3 else Response(b"{}", cut_at=0)

    failing, sound, dead = serve(dying), serve(), serve()
    dead.close()
    answer = query(dead.url, "--endpoint", failing.url, "--endpoint", sound.url)
    assert answer["rows"] == RIGHT
    assert len(failing.chats) >= 3


def test_a_dead_endpoint_gets_one_sentence(query, serve):
    endpoint = serve()
    endpoint.close()
    message = query(endpoint.url, status=1)["error"]["message"]
    assert message.startswith(f"The endpoint {endpoint.url} cannot be reached")


def test_a_silent_endpoint_times_out(query, serve):
    endpoint = serve(lambda request: Response(b"{}", cut_at=0, hang=True))
    answer = query(endpoint.url, status=1, env={"ROWSIGHT_ENDPOINT_TIMEOUT": "1"})
    assert "no reply in 1 s" in answer["error"]["message"]


def test_ctrl_c_ends_the_wait(query, rowsight, serve):
    endpoint = serve(lambda request: Response(b"{}", cut_at=0, hang=True))
    with rowsight.start("sql", "notes.csv", FILTER, "--endpoint", endpoint.url) as process:
        while not endpoint.chats and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "Stopped" in process.communicate(timeout=30)[1]


def test_several_models_need_a_choice(query, serve):
    endpoint = serve()
    endpoint.models = [{"id": "one"}, {"id": "two:latest"}]
    assert "(one, two:latest)" in query(endpoint.url, status=1)["error"]["message"]
    assert query(endpoint.url, "--model", "two")["rows"] == RIGHT
    assert endpoint.chats[0].body["model"] == "two:latest"


@pytest.mark.parametrize("status", [400, 401, 404])
def test_the_key_is_sent_but_never_shown_or_stored(query, rowsight, serve, status):
    endpoint = serve(lambda request: error(status, f"Bad {request.headers['Authorization']}"))
    command = ("sql", "notes.csv", FILTER, "--endpoint", endpoint.url)
    result = rowsight(*command, status=None, env={"ROWSIGHT_API_KEY": KEY})
    assert endpoint.chats[0].headers["Authorization"] == f"Bearer {KEY}"
    assert f"HTTP {status}" in result.stderr
    assert KEY not in result.stdout + result.stderr
    assert not any(KEY.encode() in f.read_bytes() for f in rowsight.home.rglob("*") if f.is_file())


def test_openais_key_and_the_table_go_to_no_other_host(query, serve):
    other = serve()
    moved = Response(status=307, headers={"Location": f"{other.url}/v1/chat/completions"})
    endpoint = serve(lambda request: moved)
    query(endpoint.url, status=1, env={"OPENAI_API_KEY": KEY})
    assert not any("Authorization" in request.headers for request in endpoint.requests)
    assert not other.requests
