"""Shell completion, which follows the commands' own definitions."""

import re
import subprocess

import pytest
from conftest import ROOT


def offered(rowsight, *words):
    lines = rowsight("complete", "--", *words).stdout.splitlines()
    return [line.partition("\t")[0] for line in lines]


def test_every_command_and_option_of_the_help_is_offered(rowsight):
    listed = rowsight("--help").stdout.partition("SUBCOMMANDS:")[2]
    commands = re.findall(r"^  (\w+)", listed, re.MULTILINE)
    assert offered(rowsight, "") == commands
    for command in commands:
        text = rowsight(command, "--help").stdout
        options = re.findall(r"^ +(?:-\w, +)?(--[\w-]+)(?:  | [A-Za-z|.]+(?:  |$))", text, re.M)
        assert set(options) <= set(offered(rowsight, command, "-"))
    assert "--model" not in offered(rowsight, "describe", "-")


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("ch", "chat"),
        ("cache cl", "clear"),
        ("ask a.csv --max-r", "--max-rows"),
        ("sql --json --totals ''", "keep drop"),
        ("ask --model ''", ""),
        ("ask ord", ""),
    ],
)
def test_the_bash_script(typed, wanted):
    program = ROOT / "build/bin/rowsight"
    script = f"""source <("$0" completion bash); COMP_WORDS=("$0" {typed})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _rowsight; echo "${{COMPREPLY[@]}}" """
    assert subprocess.check_output(["bash", "-c", script, program], text=True).strip() == wanted
