"""Results as Jupyter shows them. Every text is escaped."""

from collections.abc import Iterable
from html import escape


def element(tag: str, text: object) -> str:
    # The classes keep Jupyter from reading "$5 to $6" as a formula.
    shown = escape("" if text is None else str(text))
    return f'<{tag} class="tex2jax_ignore mathjax_ignore">{shown}</{tag}>'


def table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(element(tag, cell) for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"


def folded(title: str, html: str) -> str:
    return f"<details>{element('summary', title)}{html}</details>"
