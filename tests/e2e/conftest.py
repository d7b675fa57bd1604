"""Fixtures that run the built program as a user would, apart from the user's own caches."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from mocks import Endpoint, spot_damage

ROOT = Path(__file__).resolve().parents[2]
USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rowsight"
SHARED_FOLDERS = {
    "ROWSIGHT_MODELS_DIR": os.environ.get("ROWSIGHT_MODELS_DIR") or str(USER_CACHE / "models"),
    "ROWSIGHT_DEPS": os.environ.get("ROWSIGHT_DEPS") or str(USER_CACHE / "deps"),
}
KEYS = ("ROWSIGHT_API_KEY", "OPENAI_API_KEY", "HF_TOKEN")


class Program:
    """build/bin/rowsight, with its own working, cache and config folders, and the real models."""

    def __init__(self, home):
        self.home = home
        self.env = {name: value for name, value in os.environ.items() if name not in KEYS}
        self.env |= SHARED_FOLDERS
        self.env |= {"XDG_CACHE_HOME": str(home / "cache"), "XDG_CONFIG_HOME": str(home / "config")}

    def start(self, *args, env=None):
        """The running process, with pipes on all three streams."""
        return subprocess.Popen(
            [ROOT / "build/bin/rowsight", *map(str, args)],
            cwd=self.home,
            env=self.env | (env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __call__(self, *args, status=0, stdin="", env=None, timeout=600):
        """Runs to the end and checks the exit status, unless that is None."""
        with self.start(*args, env=env) as process:
            try:
                out, err = process.communicate(stdin, timeout)
            finally:
                process.kill()
        assert status in (None, process.returncode), f"exit {process.returncode}\n{out}\n{err}"
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def json(self, *args, **options):
        """The object that the command prints with --json."""
        return json.loads(self(*args, "--json", **options).stdout)


@pytest.fixture
def rowsight(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def endpoint():
    """A mock endpoint; set its `chat` for other replies."""
    mock = Endpoint(spot_damage)
    yield mock
    mock.close()


@pytest.fixture(scope="session")
def venv_python():
    """A Python that has the packages of tests/requirements.txt."""
    return subprocess.check_output([ROOT / "scripts/test_venv.sh"], text=True).strip()


@pytest.fixture(scope="session")
def venv_packages(venv_python):
    """Where those packages are."""
    return str(next(Path(venv_python).parents[1].glob("lib/python*/site-packages")))


def fetched(name, tmp_path_factory):
    """The model's file, which the program downloads and converts on a machine's first test run."""
    program = Program(tmp_path_factory.mktemp("fetch"))
    return program.json("models", "use", name, timeout=3600)["file"]


@pytest.fixture(scope="session")
def tested_model(tmp_path_factory):
    """For --model, where the answer has to be right."""
    name = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
    fetched(name, tmp_path_factory)
    return name


@pytest.fixture(scope="session")
def small_model_file(tmp_path_factory):
    return fetched("HuggingFaceTB/SmolLM2-135M-Instruct", tmp_path_factory)


@pytest.fixture(scope="session")
def small_model(small_model_file):
    """For --model, where only the mechanics matter."""
    return "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def llama_server(small_model_file, tmp_path_factory):
    """The address of a real llama-server that runs the small model."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    log = tmp_path_factory.mktemp("llama-server") / "log"
    options = f"--host 127.0.0.1 --port {port} --ctx-size 8192 --threads 1 --log-file {log}"
    command = ["llama-server", "--model", small_model_file, *options.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not healthy(url):
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield url
        finally:
            server.kill()


def healthy(url):
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/health").close()
    except OSError:
        return False
    return True
