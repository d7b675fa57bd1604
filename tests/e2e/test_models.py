"""Models by file, folder and hub name, and the default with its fall-back, against a mock hub."""

import json
import resource
import time
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import SHARED_FOLDERS
from mocks import Hub, Response
from tiny_qwen import qwen3_template, tiny_qwen

QWEN = "Qwen/Qwen3-4B-GGUF"
DEFAULT = f"{QWEN}:Q4_K_M"
TESTED = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
FILTER = "SELECT ai_filter(note, 'Is it ripe?') FROM t"


@pytest.fixture(scope="session")
def qwen():
    return tiny_qwen(qwen3_template())


@pytest.fixture
def hub(rowsight, qwen):
    """The program's only hub, where the tiny model plays both the default and the tested one."""
    mock = Hub()
    mock.repositories[QWEN] = {"Qwen3-4B-Q8_0.gguf": b"other", "Qwen3-4B-Q4_K_M.gguf": qwen}
    mock.repositories[TESTED] = {"stand-in-Q4_K_M.gguf": qwen}
    rowsight.env |= {"HF_ENDPOINT": mock.url, "ROWSIGHT_MODELS_DIR": str(rowsight.home / "models")}
    rowsight.env.pop("HF_HUB_OFFLINE", None)
    (rowsight.home / "notes.csv").write_text("note\nripe\n")
    yield mock
    mock.close()


def read(rowsight, *args, **options):
    return rowsight("sql", "notes.csv", FILTER, "--json", *args, **options)


def usage(result):
    return json.loads(result.stdout)["usage"]


def chosen(rowsight):
    return rowsight.json("models")["models"][0]


def downloads(hub):
    return [request for request in hub.requests if "/resolve/" in request.path]


def test_a_qwen_model_downloads_once_and_then_works_offline(rowsight, hub):
    assert usage(read(rowsight, "--model", DEFAULT))["model"] == DEFAULT
    assert [r.path for r in downloads(hub)] == [f"/{QWEN}/resolve/main/Qwen3-4B-Q4_K_M.gguf"]
    hub.requests.clear()
    for name in (QWEN, DEFAULT):
        assert rowsight.json("models", "use", name)["name"] == DEFAULT
    read(rowsight, "--cache-dir", "fresh")
    assert not hub.requests


def test_qwen_is_prompted_with_thinking_off(rowsight, hub):
    """Its template then closes an empty thought, which takes four tokens a prompt."""
    unswitched = qwen3_template().replace("enable_thinking", "never_set")
    (rowsight.home / "thinks.gguf").write_bytes(tiny_qwen(unswitched))
    off, on = (usage(read(rowsight, "--model", name)) for name in (DEFAULT, "thinks.gguf"))
    assert off["prompt_tokens"] - on["prompt_tokens"] >= 4


def test_a_default_that_fails_the_self_check_gives_way_for_good(rowsight, hub):
    first = read(rowsight)
    assert f"{DEFAULT} failed the self-check" in first.stderr
    assert usage(first)["model"].startswith(TESTED)
    hub.requests.clear()
    assert "self-check" not in read(rowsight).stderr
    assert not hub.requests
    assert rowsight.json("models", "use", "default")["name"] == DEFAULT


def test_a_default_that_passes_the_self_check_is_kept(rowsight, hub, tested_model):
    stored = Path(SHARED_FOLDERS["ROWSIGHT_MODELS_DIR"], tested_model, "Q4_K_M")
    folder = rowsight.home / "models" / QWEN
    folder.mkdir(parents=True)
    (folder / "Q4_K_M").symlink_to(stored)
    first = read(rowsight)
    assert "Checking" in first.stderr
    assert usage(first)["model"] == DEFAULT
    assert "Checking" not in read(rowsight).stderr


def test_a_refusal_of_the_default_is_remembered(rowsight, hub):
    del hub.repositories[QWEN]
    assert f"the hub refuses {DEFAULT}" in read(rowsight).stderr
    assert chosen(rowsight)["name"].startswith(TESTED)


def test_too_little_memory_spares_the_download(rowsight, hub):
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (5 * 10**9, limits[1]))
    try:
        result = rowsight("models", "check", status=1)
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)
    assert "GB of memory" in result.stderr
    assert not any(QWEN in request.path for request in hub.requests)


def test_an_outage_is_not_remembered(rowsight, hub):
    assert "HF_HUB_OFFLINE" in read(rowsight, status=1, env={"HF_HUB_OFFLINE": "1"}).stdout
    assert not hub.requests
    read(rowsight, "--model", TESTED)
    hub.close()
    assert "this time" in read(rowsight).stderr
    assert chosen(rowsight)["name"] == DEFAULT


def test_a_killed_download_resumes(rowsight, hub, qwen):
    hub.tamper = lambda response: replace(response, cut_at=10**6, hang=True)
    with rowsight.start("models", "use", DEFAULT) as process:
        while sum(part.stat().st_size for part in rowsight.home.rglob("*.part")) < 10**6:
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    hub.tamper = lambda response: response
    assert Path(rowsight.json("models", "use", DEFAULT)["file"]).read_bytes() == qwen
    assert downloads(hub)[-1].headers["Range"] == "bytes=1000000-"


def test_a_connection_that_keeps_breaking_still_delivers(rowsight, hub, qwen):
    hub.tamper = lambda response: replace(response, cut_at=len(qwen) // 5)
    assert Path(rowsight.json("models", "use", DEFAULT)["file"]).read_bytes() == qwen


def test_a_server_that_ignores_ranges_starts_again(rowsight, hub, qwen):
    hub.tamper = lambda _: Response(qwen, cut_at=99 if len(downloads(hub)) == 1 else None)
    assert Path(rowsight.json("models", "use", DEFAULT)["file"]).read_bytes() == qwen


def test_a_download_with_the_wrong_checksum_is_not_kept(rowsight, hub):
    hub.tamper = lambda response: Response(response.body[::-1])
    assert "wrong checksum" in rowsight("models", "use", DEFAULT, status=1).stderr
    assert not [file for file in rowsight.home.rglob("*.gguf*") if file.stat().st_size]


def test_two_processes_share_one_download(rowsight, hub):
    hub.tamper = lambda response: time.sleep(0.5) or response
    with rowsight.start("models", "use", DEFAULT) as other:
        rowsight("models", "use", DEFAULT)
        assert other.wait() == 0
    assert len(downloads(hub)) == 1


def test_the_token_stays_with_the_hub_on_a_redirect(rowsight, hub):
    mirror = Hub()
    mirror.repositories = hub.repositories
    hub.tamper = lambda _: Response(
        b"moved", 302, {"Location": mirror.url + downloads(hub)[-1].path}
    )
    rowsight("models", "use", DEFAULT, env={"HF_TOKEN": "hf_secret"})
    mirror.close()
    assert {request.headers["Authorization"] for request in hub.requests} == {"Bearer hf_secret"}
    assert "Authorization" not in mirror.requests[0].headers


def test_models_are_chosen_listed_and_removed(rowsight, hub, qwen):
    rowsight("models", "use", TESTED)
    assert chosen(rowsight)["bytes"] == len(qwen)
    assert f"* {TESTED}:Q4_K_M" in rowsight("models", "list").stdout
    assert f"did you mean '{TESTED}'" in rowsight("models", "remove", TESTED[:-1], status=1).stderr
    rowsight("models", "remove", TESTED)
    assert not list(rowsight.home.rglob("*.gguf"))
    assert chosen(rowsight)["name"] == DEFAULT


def test_a_folder_stands_for_its_model_and_is_never_removed(rowsight, hub, qwen):
    file = rowsight.home / "my/own/tiny.gguf"
    file.parent.mkdir(parents=True)
    file.write_bytes(qwen)
    assert rowsight.json("models", "use", "my/own")["file"] == str(file)
    rowsight("models", "remove", "my/own", status=1)
    assert usage(read(rowsight))["model"] == "tiny"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cut.gguf", "damaged"),
        ("notes.csv", "not a GGUF"),
        ("cat.gguf", "did you mean 'cut.gguf'"),
        ("no/such", "refuses that name"),
        (f"{QWEN}:Q2_K", "choose one of Q4_K_M, Q8_0"),
    ],
)
def test_a_bad_model_gets_one_sentence(rowsight, hub, qwen, name, cause):
    (rowsight.home / "cut.gguf").write_bytes(qwen[:-1000])
    (line,) = rowsight("models", "use", name, status=1).stderr.splitlines()
    assert cause in line
    assert chosen(rowsight)["name"] == DEFAULT


def test_a_conversion_keeps_only_its_result(small_model_file):
    repository = Path(small_model_file).parents[1]
    assert not [*repository.rglob("*.safetensors"), *repository.glob("*.partial")]


def test_a_conversion_never_runs_the_folders_code(rowsight, hub, small_model_file):
    """For this architecture, llama.cpp's converter by itself would trust the tokenizer's code."""
    folder = rowsight.home / "custom"
    folder.mkdir()
    sizes = dict.fromkeys(["num_hidden_layers", "hidden_size", "num_attention_heads"], 1)
    (folder / "config.json").write_text(json.dumps({"architectures": ["DreamModel"]} | sizes))
    own_code = {"tokenizer_class": "Own", "auto_map": {"AutoTokenizer": ["own.Own", None]}}
    (folder / "tokenizer_config.json").write_text(json.dumps(own_code))
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    header = b'{"model.norm.weight":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}'
    (folder / "model.safetensors").write_bytes(
        len(header).to_bytes(8, "little") + header + bytes(4)
    )
    assert "could not be converted" in rowsight("models", "use", folder, status=1).stderr
    assert not (folder / "ran").exists()
