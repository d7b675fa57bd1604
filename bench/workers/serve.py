"""The loop of a peer's worker: one JSON line in for each task, and one out."""

import json
import os
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

from bench.task import Task

# Takes the server's address, a task and a wording. What it returns is the part to be timed.
Preparation = Callable[[str, Task, str], Callable[[], list[Any]]]
MOST_REPLY_TOKENS = 16


def keep_to_loopback() -> None:
    """From now on, Python's sockets neither look up nor reach another host."""

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.getaddrinfo":
            host = arguments[0]
        elif event == "socket.connect":
            host = arguments[1][0]
        else:
            return
        if host not in ("127.0.0.1", b"127.0.0.1"):
            raise OSError(f"a peer may only talk to the loopback server, not to {host}")

    sys.addaudithook(check)


def serve(prepare: Preparation) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever the peer prints goes to its log.
    for line in sys.stdin:
        request = json.loads(line)
        try:
            work = prepare(request["url"], Task(**request["task"]), request["wording"])
            started = time.monotonic()
            reply: dict[str, Any] = {"values": work(), "seconds": time.monotonic() - started}
        except Exception as error:
            traceback.print_exc()
            reply = {"error": f"{type(error).__name__}: {error}"[:200]}
        print(json.dumps(reply), file=replies, flush=True)
