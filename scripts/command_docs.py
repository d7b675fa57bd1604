"""Prints docs/commands.md, from the help of the built program."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "build/bin/rowsight"
OPENING = """\
# Commands

<!-- Made by: ./run exec python scripts/command_docs.py > docs/commands.md -->

From a checkout, `./run ARGS` runs `rowsight ARGS`. [Output](output.md) has the exit statuses and
the JSON fields.

For completion, put `source <(rowsight completion bash)` in `~/.bashrc`, the same with `zsh` in
`~/.zshrc` after `compinit`, or `rowsight completion fish | source` in `config.fish`."""


def sections(command: list[str]) -> Iterator[str]:
    """The command's help, then that of each command under it."""
    text = subprocess.check_output([PROGRAM, *command, "--help"], text=True)
    tidy = re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text)).strip()
    yield f"## {' '.join(['rowsight', *command])}\n\n```text\n{tidy}\n```"
    for name in re.findall(r"^  (\w+)", text.partition("SUBCOMMANDS:")[2], re.MULTILINE):
        yield from sections([*command, name])


if __name__ == "__main__":
    print(OPENING, *sections([]), sep="\n\n")
