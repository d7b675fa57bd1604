"""Runs a call on a thread of its own, so that the caller's can show progress and take Ctrl-C."""

import sys
import threading
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from rowsight._core import Progress, Watch

Result = TypeVar("Result")
Showing: TypeAlias = bool | Callable[[Progress], object]

POLL_SECONDS = 0.1


class _Screen:
    """Messages go to stderr; so does progress, where a line can be rewritten."""

    def __init__(self, showing: Showing) -> None:
        self._showing = showing
        self._width = 0

    def show(self, progress: Progress, messages: list[str]) -> None:
        if self._showing is False:
            return
        for message in messages:
            self.rewrite("")
            print(message, file=sys.stderr)
        if not progress.task:
            return
        if callable(self._showing):
            self._showing(progress)
        elif "ipykernel" in sys.modules or sys.stderr.isatty():
            self.rewrite(str(progress))

    def rewrite(self, line: str) -> None:
        if line or self._width:
            print(f"\r{line:{self._width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)


def wait_for(call: Callable[[Watch], Result], showing: Showing) -> Result:
    """Whatever interrupts the wait also stops the call, which keeps the rows that it has read."""
    watch, screen, ended = Watch(), _Screen(showing), threading.Event()
    outcome: list[Result | BaseException] = []

    def work() -> None:
        try:
            outcome.append(call(watch))
        except BaseException as error:
            outcome.append(error)
        ended.set()

    threading.Thread(target=work, name="rowsight").start()
    try:
        while not ended.wait(POLL_SECONDS):
            screen.show(*watch.take_news())
        screen.show(*watch.take_news())
    finally:
        watch.cancel()
        screen.rewrite("")
        ended.wait()
    if isinstance(outcome[0], BaseException):
        raise outcome.pop()  # type: ignore[misc]
    return outcome[0]
