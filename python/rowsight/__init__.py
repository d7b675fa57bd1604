"""Plain-language questions about tables, answered offline and with the rows behind each answer."""

from rowsight._core import Error, Progress, UsageError
from rowsight._core import version as __version__
from rowsight._engine import Chat, Engine, Tables, ask, describe, sql
from rowsight._results import Alternative, Answer, Description, Evidence, Report, Usage

__all__ = [
    "Alternative",
    "Answer",
    "Chat",
    "Description",
    "Engine",
    "Error",
    "Evidence",
    "Progress",
    "Report",
    "Tables",
    "Usage",
    "UsageError",
    "__version__",
    "ask",
    "describe",
    "sql",
]
