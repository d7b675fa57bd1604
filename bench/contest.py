"""Puts the same problems to rowsight and to each peer, one system at a time."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from bench.data import Data
from bench.ours import Ours
from bench.peer import Peer
from bench.problem import Problem
from bench.results import Figure
from bench.sizes import Sizes
from bench.task import Failed, Run


@dataclass(frozen=True)
class Attempt:
    system: str
    wording: str = ""
    run: Run | None = None
    error: str = ""


def attempts(system: str, count: int, work: Callable[[], list[tuple[str, Run]]]) -> list[Attempt]:
    try:
        done = [Attempt(system, wording, run) for wording, run in work()]
    except (Failed, OSError) as failure:
        done = [Attempt(system, error=str(failure))] * count
    outcomes = [f"{one.run.seconds:.1f} s" if one.run else one.error for one in done]
    print(f"  {system}: {', '.join(outcomes)}", file=sys.stderr)
    return done


def figure_of(problem: Problem, attempt: Attempt, ours: Run | None) -> Figure:
    run = attempt.run
    if run is None:
        return Figure(attempt.system, error=attempt.error)
    return Figure(
        attempt.system,
        attempt.wording,
        rows=len(run.values),
        seconds=run.seconds,
        start_seconds=run.start_seconds,
        tokens=run.tokens,
        peak_gb=run.peak_gb,
        accuracy=problem.accuracy(run.values),
        our_accuracy=problem.accuracy(ours.values[: len(run.values)]) if ours else None,
    )


@dataclass
class Contest:
    data: Data
    sizes: Sizes
    ours: Ours
    peers: list[Peer]
    try_wordings: bool
    known: dict[str, list[tuple[str, Run]]] = field(default_factory=dict)

    def compare(self, problem: Problem, sample: int | dict[str, int] | None = None) -> list[Figure]:
        """From cold. A peer gets the first `sample` rows, which may differ by its name."""
        return self.compare_in_turn([problem], sample)[0]

    def compare_in_turn(
        self, problems: list[Problem], sample: int | dict[str, int] | None
    ) -> list[list[Figure]]:
        """The first problem from cold, and the others on what it left in each system's caches."""
        count = len(problems)
        systems = [attempts(self.ours.name, count, lambda: self.our_runs(problems))]
        for peer in self.peers:
            rows = sample.get(peer.name) if isinstance(sample, dict) else sample
            systems.append(
                attempts(peer.name, count, partial(self.peer_runs, peer, problems, rows))
            )
        return [
            [figure_of(problem, system[i], systems[0][i].run) for system in systems]
            for i, problem in enumerate(problems)
        ]

    def our_runs(self, problems: list[Problem]) -> list[tuple[str, Run]]:
        self.ours.start(problems[0].task)
        worded = [(problem.task, problem.wordings[self.ours.name][0]) for problem in problems]
        return [(wording, self.ours.run(task, wording)) for task, wording in worded]

    def peer_runs(
        self, peer: Peer, problems: list[Problem], rows: int | None
    ) -> list[tuple[str, Run]]:
        """A sample that two jobs share is run once."""
        tasks = [replace(problem.part(slice(rows)).task, approximate=False) for problem in problems]
        key = repr((peer.name, tasks, [problem.wordings for problem in problems]))
        if key not in self.known:
            try:
                wordings = [self.best_wording(peer, problem) for problem in problems]
                peer.start(tasks[0], wordings[0])
                pairs = zip(tasks, wordings, strict=True)
                self.known[key] = [(wording, peer.run(task, wording)) for task, wording in pairs]
            finally:
                peer.stop_server()
        return self.known[key]

    def best_wording(self, peer: Peer, problem: Problem) -> str:
        """The most accurate on the job's last rows and, of equals, the one with fewest tokens."""
        wordings = problem.wordings[peer.name]
        if not self.try_wordings or len(wordings) == 1:
            return wordings[0]
        trial = problem.part(slice(-self.sizes.wording_sample, None))

        def merit(wording: str) -> tuple[float, int]:
            peer.start(trial.task, wording)
            run = peer.run(trial.task, wording)
            accuracy = trial.accuracy(run.values)
            print(f"  {peer.name}: {accuracy:.2f} with {wording!r}", file=sys.stderr)
            return accuracy, -run.tokens

        return max(wordings, key=merit)
