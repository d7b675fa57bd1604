"""The calls: on an engine, on loaded tables, or as plain functions."""

import json
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeAlias, Unpack, runtime_checkable

from rowsight import _core
from rowsight._options import (
    AllOptions,
    AskOptions,
    DescribeOptions,
    EngineOptions,
    EvalOptions,
    LoadAndAskOptions,
    LoadOptions,
    Path,
    split,
)
from rowsight._results import Answer, Description, Report, text_width
from rowsight._waiting import wait_for


@runtime_checkable
class Frame(Protocol):
    """A pandas, Polars or Arrow table, or anything else with Arrow's stream interface."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


Data: TypeAlias = Path | Frame | Mapping[str, Frame] | Sequence["Data"]


def _inputs(data: object, name: str | None = None) -> list[Path | tuple[str, object]]:
    if isinstance(data, Frame):
        return [(name or "t", data.__arrow_c_stream__())]
    if name is not None:
        raise _core.UsageError(f"'{name}' must be a pandas, Polars or Arrow table.")
    if isinstance(data, str | os.PathLike):
        return [data]
    if isinstance(data, Mapping):
        return [one for key, frame in data.items() for one in _inputs(frame, str(key))]
    if isinstance(data, list | tuple):
        return [one for part in data for one in _inputs(part)]
    raise _core.UsageError(
        f"Cannot load a {type(data).__name__}; give a path, or a pandas, Polars or Arrow table."
    )


class Engine:
    """Loads its model on first need, and keeps it. Several threads may share one engine."""

    def __init__(self, **options: Unpack[EngineOptions]) -> None:
        self._showing = options.pop("progress", True)
        self._engine = _core.Engine(options)

    def load(self, data: Data, **options: Unpack[LoadOptions]) -> "Tables":
        """`data` is a path, a frame, a dict of frames by their names in SQL, or a list of these."""
        inputs = _inputs(data)
        tables = wait_for(partial(self._engine.load, inputs, options), self._showing)
        return Tables(self, tables, [path for path in inputs if not isinstance(path, tuple)])

    def ask(self, data: Data, question: str, **options: Unpack[LoadAndAskOptions]) -> Answer:
        loading, asking = split(options, LoadOptions)
        return self.load(data, **loading).ask(question, **asking)

    def sql(self, data: Data, query: str, **options: Unpack[LoadAndAskOptions]) -> Answer:
        loading, asking = split(options, LoadOptions)
        return self.load(data, **loading).sql(query, **asking)

    def describe(self, data: Data, **options: Unpack[LoadOptions]) -> Description:
        return self.load(data, **options).describe()

    def evaluate(self, *datasets: Path, **options: Unpack[EvalOptions]) -> Report:
        """As `rowsight eval`. The same call resumes an unfinished run."""
        call = partial(self._engine.evaluate, {**options, "datasets": datasets})
        log, headline, figures, markdown, html = wait_for(call, self._showing)
        return Report(log, headline, json.loads(figures), markdown, html)


class Tables:
    """Tables that stay loaded, from `Engine.load`."""

    def __init__(self, engine: Engine, tables: _core.Tables, paths: list[Path]) -> None:
        self._engine, self._showing = engine._engine, engine._showing
        self._tables, self._paths = tables, paths

    def ask(self, question: str, **options: Unpack[AskOptions]) -> Answer:
        return self._answer(partial(self._engine.ask, self._tables, question, options), question)

    def sql(self, query: str, **options: Unpack[AskOptions]) -> Answer:
        return self._answer(partial(self._engine.sql, self._tables, query, options))

    def describe(self) -> Description:
        fields, text = self._engine.describe(self._tables, text_width())
        return Description(json.loads(fields)["tables"], text)

    def chat(self) -> "Chat":
        return Chat(self)

    def _answer(self, call: Callable[[_core.Watch], _core.Answer], title: str = "") -> Answer:
        return Answer(wait_for(call, self._showing), self._paths, title)


class Chat:
    """Questions that may build on the one before: "and in March?", "show those rows"."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._talk = _core.Conversation(tables._engine, tables._tables)
        self._turn = threading.Lock()

    def ask(self, question: str, **options: Unpack[AskOptions]) -> Answer:
        with self._turn:
            return self._tables._answer(partial(self._talk.ask, question, options))

    def sql(self, query: str, **options: Unpack[AskOptions]) -> Answer:
        with self._turn:
            return self._tables._answer(partial(self._talk.sql, query, options))


_last: tuple[EngineOptions, Engine] | None = None


def _engine_for(options: EngineOptions) -> Engine:
    """The plain functions keep their engine for as long as its options stay the same."""
    global _last
    kept = _last
    if kept is None or kept[0] != options:
        kept = _last = (options, Engine(**options))
    return kept[1]


def ask(data: Data, question: str, **options: Unpack[AllOptions]) -> Answer:
    """Answers a question about a file or a frame."""
    engine, rest = split(options, EngineOptions)
    return _engine_for(engine).ask(data, question, **rest)


def sql(data: Data, query: str, **options: Unpack[AllOptions]) -> Answer:
    """Runs one SELECT, which may use the ai_* functions. The first table is `t`."""
    engine, rest = split(options, EngineOptions)
    return _engine_for(engine).sql(data, query, **rest)


def describe(data: Data, **options: Unpack[DescribeOptions]) -> Description:
    """Tells what was loaded, and every guess made on the way."""
    engine, rest = split(options, EngineOptions)
    return _engine_for(engine).describe(data, **rest)
