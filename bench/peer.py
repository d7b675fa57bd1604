"""A peer: its worker process, and the server that it talks to."""

import json
import os
import select
import subprocess
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from bench.deadline import Deadline
from bench.server import SLOTS, Llama, Server, peak_gb
from bench.task import Failed, Run, Task

# Without these, the peers' libraries call outside services.
OFFLINE = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "DO_NOT_TRACK": "true",
    "SCARF_NO_ANALYTICS": "true",
    "HF_HUB_OFFLINE": "1",
}


class Peer:
    def __init__(self, name: str, home: Path, llama: Llama, deadline: Deadline, logs: Path) -> None:
        self.name = name
        self.home = home / name.lower()
        self.llama = llama
        self.deadline = deadline
        self.logs = logs
        self.worker: subprocess.Popen[str] | None = None
        self.server: Server | None = None

    def start(self, task: Task, wording: str) -> None:
        """A new server, whose slots hold the peer's fixed instructions and none of the rows."""
        self.stop_server()
        self.server = Server(self.llama, self.logs / "llama-server.log")
        digits = [str(slot) for slot in range(SLOTS)]
        if task.kind == "join":
            self.run(replace(task, texts=["-"], options=digits), wording)
        else:
            self.run(replace(task, texts=digits, count=1), wording)

    def run(self, task: Task, wording: str) -> Run:
        assert self.server, "start() comes first"
        before = self.server.tokens()
        request = {"url": self.server.url + "/v1", "wording": wording, "task": asdict(task)}
        worker = self.running_worker()
        reply = self.exchange(worker, request)
        if "error" in reply:
            raise Failed(reply["error"])
        tokens = self.server.tokens() - before
        peak = peak_gb(self.server.process.pid) + peak_gb(worker.pid)
        return Run(reply["values"], reply["seconds"], self.server.start_seconds, tokens, peak)

    def running_worker(self) -> subprocess.Popen[str]:
        if self.worker is None:
            environment = {
                **OFFLINE,
                "PATH": os.defpath,
                "HOME": str(self.home),
                "PYTHONPATH": str(Path(__file__).parents[1]),
            }
            command = [
                str(self.home / "bin/python"),
                "-m",
                f"bench.workers.{self.home.name}_worker",
            ]
            with (self.logs / f"{self.home.name}.log").open("a") as log:
                self.worker = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    text=True,
                    env=environment,
                    cwd=self.home,
                )
        return self.worker

    def exchange(self, worker: subprocess.Popen[str], request: dict[str, Any]) -> Any:
        assert worker.stdin and worker.stdout
        allowance = self.deadline.allowance()
        print(json.dumps(request), file=worker.stdin, flush=True)
        ready = select.select([worker.stdout], [], [], allowance)[0]
        if ready and (line := worker.stdout.readline()):
            return json.loads(line)
        self.stop()
        raise Failed(f"ended early; see {self.logs}" if ready else f"over {allowance:.0f} s")

    def stop_server(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    def stop(self) -> None:
        self.stop_server()
        if self.worker:
            self.worker.kill()
            self.worker.wait()
        self.worker = None
