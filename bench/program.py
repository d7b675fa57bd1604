"""Runs the built rowsight once, and measures that process."""

import json
import os
import re
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from bench.task import Failed

PROGRAM = Path(__file__).resolve().parents[1] / "build/bin/rowsight"
UNSURE = 3


@dataclass(frozen=True)
class Outcome:
    output: str
    comments: str
    seconds: float
    peak_gb: float

    @property
    def tokens(self) -> int:
        counts = re.findall(r"([\d,]+) tokens?, [\d.]+ s$", self.comments, re.MULTILINE)
        return int(counts[-1].replace(",", "")) if counts else 0


def run_program(arguments: list[str], allowance: float) -> Outcome:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as comments:
        started = time.monotonic()
        process = subprocess.Popen([PROGRAM, *arguments], stdout=output, stderr=comments)
        watchdog = threading.Timer(allowance, process.kill)
        watchdog.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            watchdog.cancel()
        seconds = time.monotonic() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        comments.seek(0)
        outcome = Outcome(output.read(), comments.read(), seconds, usage.ru_maxrss * 1024 / 1e9)
    if seconds >= allowance:
        raise Failed(f"over {allowance:.0f} s")
    if process.returncode not in (0, UNSURE):
        raise Failed((outcome.output + outcome.comments).strip()[-200:])
    return outcome


def model_file(name: str) -> str:
    """The GGUF file that a path or a hub name stands for, fetched if need be."""
    if Path(name).is_file():
        return str(Path(name).resolve())

    def stored() -> str:
        listing = subprocess.check_output([PROGRAM, "models", "list", "--json"])
        models = json.loads(listing)["models"]
        return next((m["file"] for m in models if name in (m["name"], m["name"].split(":")[0])), "")

    if not stored():
        subprocess.run([PROGRAM, "models", "check", name], stdout=subprocess.DEVNULL)
    if not stored():
        raise SystemExit(f"There is no model '{name}'; name a GGUF file or a hub repository.")
    return stored()
