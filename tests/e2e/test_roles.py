"""The models that play cfms's roles, the vision model among them, against mocks."""

import base64
import json
import os

import pytest
from mocks import Endpoint, Hub, error, reply

CHART = '{"type": "bar", "title": "Seats by ship", "query": "SELECT ship, seats FROM t"}'
DEFAULT = "Qwen/Qwen3-VL-2B-Instruct-GGUF"
TESTED = "HuggingFaceTB/SmolVLM-256M-Instruct"


def language(request):
    instruction = request.body["messages"][0]["content"]
    if "Choose the chart" in instruction:
        return reply(CHART)
    return reply("Next: stop" if "select_row" in instruction else "Answer: Selkie")


@pytest.fixture
def mock():
    started = []
    yield lambda server: started.append(server) or server
    for server in started:
        server.close()


@pytest.fixture
def main(mock):
    return mock(Endpoint(language))


@pytest.fixture
def ask(rowsight, main):
    (rowsight.home / "ferries.csv").write_text("ship,seats\nMarlin,420\nTern,180\nSelkie,650\n")
    command = ["ask", "ferries.csv", "Which is largest?", "--method", "cfms", "--json", "--trace"]
    return lambda *args, **options: rowsight(*command, "--endpoint", main.url, *args, **options)


@pytest.fixture
def hub(rowsight, mock):
    hub = mock(Hub())
    rowsight.env |= {"HF_ENDPOINT": hub.url, "ROWSIGHT_MODELS_DIR": str(rowsight.home / "models")}
    rowsight.env.pop("HF_HUB_OFFLINE", None)
    return hub


def test_an_endpoint_is_shown_the_chart_once_and_the_call_counts(ask, main, mock):
    eyes = mock(Endpoint(lambda request: reply("The third bar is longest.")))
    planner = mock(Endpoint(lambda request: reply("Next: stop")))
    roles = ["--role", f"vision=seer@{eyes.url}", "--role", f"planner=thinker@{planner.url}"]
    answer = json.loads(ask(*roles).stdout)

    picture, words = eyes.chats[0].last_text
    kind, data = picture["image_url"]["url"].split(",")
    assert kind == "data:image/png;base64"
    assert base64.b64decode(data, validate=True).endswith(b"IEND\xaeB`\x82")
    assert words["type"] == "text"
    assert eyes.chats[0].body["model"] == "seer"
    assert "Chart: The third bar is longest." in planner.chats[0].last_text
    assert (answer["text"], answer["notices"], len(main.chats)) == ("Selkie", [], 4)
    assert (answer["usage"]["model"], answer["usage"]["calls"]) == ("mock", 6)
    steps = [(step["kind"], step["output"]) for step in answer["trace"]]
    assert steps[steps.index(("role", "seer")) + 1] == ("generate", "The third bar is longest.")

    assert json.loads(ask(*roles).stdout)["usage"]["calls"] == 2
    assert len(eyes.chats) == 1


def test_a_model_that_cannot_see_ends_a_run_and_blames_no_question(ask, rowsight, main, mock):
    blind = mock(Endpoint(lambda request: error(400, "image input is not supported")))
    question = {"table": "ferries.csv", "question": "Which is largest?", "answers": ["Selkie"]}
    (rowsight.home / "own.jsonl").write_text(json.dumps(question))
    models = ["--endpoint", main.url, "--role", f"vision=@{blind.url}"]
    done = rowsight("eval", "own.jsonl", "--method", "cfms", *models, "--log", "log", status=1)
    assert "image input is not supported" in done.stderr
    assert "cfms:look=data" in done.stderr
    [header] = (rowsight.home / "log").read_text().splitlines()
    assert "--role vision=@endpoint" in header


def test_a_wrong_role_is_refused(ask):
    assert "choose from chart, vision" in ask("--role", "eyes=a/b", status=2).stderr
    assert "vision=MODEL" in ask("--role", "vision", status=2).stderr
    assert "twice" in ask("--role", "answer=a/b", "--role", "answer=a/c", status=2).stderr


@pytest.mark.parametrize("reason", ["the hub refuses", "failed the self-check"])
def test_the_tested_vision_model_stands_in_for_the_default(ask, hub, reason):
    hub.repositories[TESTED] = {"a-Q8_0.gguf": b"junk", "mmproj-a-F16.gguf": b"junk"}
    if "self-check" in reason:
        hub.repositories[DEFAULT] = {"b-Q4_K_M.gguf": b"junk", "mmproj-b-F16.gguf": b"junk"}
    said = ask(status=1).stderr
    assert f"Using {TESTED}:Q8_0 from now on" in said
    assert reason in said or "GB of memory" in said
    assert "a-Q8_0.gguf' is not a GGUF model file" in said
    assert hub.requests[-1].path.endswith("/resolve/main/mmproj-a-F16.gguf")
    hub.requests.clear()
    assert "from now on" not in ask(status=1).stderr
    assert not hub.requests


def test_a_model_without_a_projector_is_refused_before_it_is_downloaded(ask, hub):
    hub.repositories["own/text"] = {"text-Q8_0.gguf": b"junk"}
    assert "no projector" in ask("--role", "vision=own/text", status=1).stderr
    assert not [request for request in hub.requests if "/resolve/" in request.path]


@pytest.mark.skipif(not os.environ.get("ROWSIGHT_TEST_VISION"), reason="takes minutes")
def test_the_real_vision_model_reads_the_chart(ask, main):
    ask("--role", f"vision={TESTED}", timeout=3600)
    note = main.chats[-1].last_text.partition("\nBackground:")[0]
    print(note)
    assert "seats" in note.lower()  # Only the picture says so.
