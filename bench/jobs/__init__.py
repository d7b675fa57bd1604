"""The jobs, in the order in which they run."""

from collections.abc import Callable

from bench.contest import Contest
from bench.jobs import again, approximate, classify, extract, join, limit, long, short, top
from bench.results import Result

JOBS: dict[str, Callable[[Contest], list[Result]]] = {
    "short": short.run,
    "long": long.run,
    "classify": classify.run,
    "extract": extract.run,
    "limit": limit.run,
    "top": top.run,
    "again": again.run,
    "join": join.run,
    "approximate": approximate.run,
}
