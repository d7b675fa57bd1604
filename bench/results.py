"""The figures, and the file that holds those of finished jobs."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Figure:
    """One system on one job."""

    system: str
    wording: str = ""
    error: str = ""
    rows: int = 0  # Fewer than the job's, for a sample.
    seconds: float = 0
    start_seconds: float = 0
    tokens: int = 0
    peak_gb: float = 0
    accuracy: float = 0
    our_accuracy: float | None = None  # rowsight's, on the same rows.


@dataclass(frozen=True)
class Result:
    title: str
    rows: int
    target: str
    figures: list[Figure] = field(default_factory=list)  # rowsight's first.
    with_start: bool = False
    note: str = ""  # Stands in place of a ratio.

    def rate(self, figure: Figure) -> float:
        """Rows a second over the whole job."""
        seconds = figure.seconds * self.rows / figure.rows
        return self.rows / max(seconds + self.with_start * figure.start_seconds, 1e-3)


class Results:
    """Continues the file if it is there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        stored = json.loads(path.read_text()) if path.exists() else {"setting": {}, "jobs": {}}
        self.setting: dict[str, Any] = stored["setting"]
        self.jobs = {
            job: [
                Result(**{**result, "figures": [Figure(**one) for one in result["figures"]]})
                for result in results
            ]
            for job, results in stored["jobs"].items()
        }

    def is_finished(self, job: str) -> bool:
        figures = [figure for result in self.jobs.get(job, []) for figure in result.figures]
        return job in self.jobs and not any(figure.error for figure in figures)

    def save(self, job: str, results: list[Result]) -> None:
        self.jobs[job] = results
        jobs = {name: list(map(asdict, results)) for name, results in self.jobs.items()}
        draft = self.path.with_suffix(".tmp")
        draft.write_text(json.dumps({"setting": self.setting, "jobs": jobs}, indent=1))
        draft.replace(self.path)
