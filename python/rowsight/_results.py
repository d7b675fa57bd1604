"""What the calls return. The fields are those of the command line's JSON."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from rowsight import _core, _html
from rowsight._options import Path
from rowsight._waiting import wait_for

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

Cell: TypeAlias = bool | int | float | Decimal | str | None

SHOWN_ROWS = 30


def text_width() -> int:
    return shutil.get_terminal_size((100, 24)).columns


@dataclass(frozen=True)
class Evidence:
    """A row behind an answer. `row` counts data rows from 1, and `quote` is part of its cell."""

    table: str
    row: int
    source_row: int
    column: str
    quote: str
    source_file: str = ""


@dataclass(frozen=True)
class Alternative:
    """Another way to read the question."""

    reading: str
    sql: str
    columns: list[str]
    rows: list[list[Cell]]
    confidence: float


@dataclass(frozen=True)
class Usage:
    model: str
    calls: int
    rows_read: int
    prompt_tokens: int
    generated_tokens: int
    seconds: float


class Answer:
    """The answer to a question or a query. When `status` is "unsure", its rows are a guess."""

    def __init__(self, answer: _core.Answer, inputs: Sequence[Path], title: str) -> None:
        self._answer, self._inputs, self._title = answer, inputs, title
        fields = json.loads(answer.json_without_rows())
        self.status: Literal["answered", "unsure", "unanswerable"] = fields["status"]
        self.text: str = fields["text"]
        self.columns: list[str] = fields["columns"]
        self.reading: str = fields["reading"]
        self.sql: str = fields["sql"]
        self.confidence: float = fields["confidence"]
        self.alternatives = [Alternative(**other) for other in fields["alternatives"]]
        self.evidence = [Evidence(**row) for row in fields["evidence"]]
        self.notices: list[str] = fields["notices"]
        self.usage = Usage(**fields["usage"])
        self.trace: list[dict[str, Any]] = fields.get("trace", [])

    @cached_property
    def rows(self) -> list[list[Cell]]:
        """Dates are ISO texts, and a number that no float holds exactly is a Decimal."""
        return self._answer.rows(self._answer.row_count())

    def to_json(self) -> str:
        """What the command line prints with --json."""
        return self._answer.json()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._answer.arrow()

    def to_arrow(self) -> "pyarrow.Table":
        import pyarrow

        return pyarrow.table(self)

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self)

    def to_pandas(self) -> "pandas.DataFrame":
        """A column of decimals becomes one of floats, unless that would lose digits."""
        import pyarrow

        table = self.to_arrow()
        for i, column in enumerate(table.schema):
            if not pyarrow.types.is_decimal(column.type):
                continue
            texts = table[i].cast(pyarrow.string())
            floats = texts.cast(pyarrow.float64())
            if all(
                exact is None or Decimal(exact) == Decimal(repr(near))
                for exact, near in zip(texts.to_pylist(), floats.to_pylist(), strict=True)
            ):
                table = table.set_column(i, column.name, floats)
        return table.to_pandas(date_as_object=False)

    def save(self, path: Path) -> None:
        """Writes the rows as .csv, .json, .parquet or .xlsx, but never over an input."""
        self._answer.save(path, self._inputs)

    def chart(self, path: Path) -> None:
        """Draws the rows as .svg or .png, in the chart that suits them."""
        wait_for(lambda watch: self._answer.chart(path, self._inputs, self._title, watch), True)

    def __repr__(self) -> str:
        return self._answer.render(text_width()).rstrip()

    def _repr_html_(self) -> str:
        count = self._answer.row_count()
        parts = []
        if self.status != "answered":
            parts.append(_html.element("strong", self.status.capitalize()))
        if count * len(self.columns) <= 1:
            parts.append(_html.element("h4", self.text))
        else:
            parts.append(_html.table(self.columns, self._answer.rows(SHOWN_ROWS)))
        more = [f"The first {SHOWN_ROWS} of {count:,} rows."] if count > SHOWN_ROWS else []
        parts += [_html.element("p", line) for line in [*more, self.reading, *self.notices] if line]
        if self.sql:
            parts.append(_html.element("pre", self.sql))
        if self.evidence:
            quotes = [(e.table, e.source_row, e.column, e.quote) for e in self.evidence]
            parts.append(
                _html.folded("Evidence", _html.table(["table", "row", "column", "quote"], quotes))
            )
        if self.alternatives:
            others = [(other.reading, other.sql) for other in self.alternatives]
            parts.append(_html.folded("Other readings", _html.table(["reading", "SQL"], others)))
        return f"<div>{''.join(parts)}</div>"


@dataclass(frozen=True, repr=False)
class Description:
    """What was loaded: each table's name, rows, columns and notices."""

    tables: list[dict[str, Any]]
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        shown = ["name", "type", "role", "missing", "distinct", "min", "max"]
        parts = []
        for table in self.tables:
            parts.append(_html.element("h4", f"{table['name']}: {table['rows']:,} rows"))
            parts.append(_html.table(shown, ([c[key] for key in shown] for c in table["columns"])))
            parts += [_html.element("p", notice) for notice in table["notices"]]
        return f"<div>{''.join(parts)}</div>"


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of an evaluation. `figures` is what `rowsight eval --json` prints."""

    log: str
    headline: str
    figures: dict[str, Any]
    markdown: str
    html: str

    def __repr__(self) -> str:
        return self.headline.rstrip()
