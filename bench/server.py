"""llama.cpp's own programs: the server behind the peers, and the measure of its best rate."""

import json
import re
import socket
import subprocess
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from bench.task import Failed

SLOTS = 8
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Llama:
    model: str  # A GGUF file.
    threads: int
    repack: bool  # Whether repacked weights read faster on this CPU.
    tokens_per_second: float


def measure_llama(model: str, threads: int) -> Llama:
    options = f"-t {threads} -p 256 -n 0 -r 1 -fa on --repack 0,1 -o json".split()
    output = subprocess.run(["llama-bench", "-m", model, *options], capture_output=True, check=True)
    best = max(json.loads(output.stdout), key=lambda test: test["avg_ts"])
    return Llama(model, threads, bool(best["repack"]), best["avg_ts"])


def peak_gb(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e9


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """A llama-server on the loopback address, with its prompt cache on."""

    def __init__(self, llama: Llama, log: Path) -> None:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        options = (
            f"--host 127.0.0.1 --port {port} -t {llama.threads} -c 16384 -np {SLOTS} -kvu -fa on "
            f"{'--repack' if llama.repack else '--no-repack'} --fit off --metrics --offline --no-ui"
        )
        started = time.monotonic()
        with log.open("a") as file:
            command = ["llama-server", "-m", llama.model, *options.split()]
            self.process = subprocess.Popen(command, stdout=file, stderr=file)
        while not self.is_ready():
            if self.process.poll() is not None:
                raise Failed(f"llama-server did not start; see {log}")
            time.sleep(0.05)
        self.start_seconds = time.monotonic() - started

    def get(self, path: str) -> str:
        with DIRECT.open(self.url + path, timeout=60) as reply:
            return str(reply.read().decode())

    def is_ready(self) -> bool:
        try:
            return "ok" in self.get("/health")
        except OSError:
            return False

    def tokens(self) -> int:
        """Computed so far, in prompts and replies. Those from the cache do not count."""
        counters = r"^llamacpp:(?:prompt_tokens|tokens_predicted)_total (\S+)"
        return round(sum(map(float, re.findall(counters, self.get("/metrics"), re.MULTILINE))))

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
