"""The time by which the whole run must end."""

import time

from bench.task import Failed


class Deadline:
    def __init__(self, minutes: float, minutes_a_run: float) -> None:
        self.end = time.monotonic() + 60 * minutes
        self.seconds_a_run = 60 * minutes_a_run

    def passed(self) -> bool:
        return time.monotonic() >= self.end

    def allowance(self) -> float:
        """The seconds that the next run may take."""
        if self.passed():
            raise Failed("out of time")
        return min(self.end - time.monotonic(), self.seconds_a_run)
