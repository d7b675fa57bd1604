"""The keyword arguments, which are the command line's options."""

from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from rowsight._core import Progress

Path: TypeAlias = str | PathLike[str]
Texts: TypeAlias = str | list[str]


class EngineOptions(TypedDict, total=False):
    model: Path
    endpoint: Texts
    threads: int
    think: bool
    role: Texts
    embedding_model: Path
    cache_dir: Path
    ray: str
    progress: bool | Callable[[Progress], object]


class LoadOptions(TypedDict, total=False):
    sheet: str
    encoding: str
    delimiter: str
    header_row: int
    header_depth: int
    last_row: int
    totals: Literal["keep", "drop"]
    decimal: Literal["point", "comma"]
    dates: Literal["dmy", "mdy", "ymd"]
    text: Texts
    memory_limit: str


class AskOptions(TypedDict, total=False):
    method: str
    trace: bool
    evidence: bool
    corrections: bool
    max_rows: int
    max_tokens: int
    timeout: float
    approximate: bool
    agreement: float
    confidence: float
    seed: int
    candidates: int


class EvalOptions(TypedDict, total=False):
    method: Texts
    experiment: Path
    sample: int
    seed: int
    skip: int
    every: int
    offset: int
    only: Texts
    exclude: Texts
    scale: float
    log: Path
    parallel: int
    raw_layout: bool


class LoadAndAskOptions(LoadOptions, AskOptions, total=False):
    pass


class DescribeOptions(EngineOptions, LoadOptions, total=False):
    pass


class AllOptions(EngineOptions, LoadAndAskOptions, total=False):
    pass


def split(options: Mapping[str, object], kind: type) -> tuple[Any, Any]:
    """Those of one kind, and the rest."""
    own = {name: value for name, value in options.items() if name in kind.__annotations__}
    return own, {name: value for name, value in options.items() if name not in own}
