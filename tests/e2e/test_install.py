"""The wheel and `cmake --install`, each used from outside the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

ORDERS = ROOT / "examples/orders.csv"
USE_THE_MODULE = """
import sys, pyarrow, rowsight
frame = pyarrow.table({"note": ["A lovely day."], "n": [2]})
answer = rowsight.sql(frame, "SELECT note, ai_score(note, 'Is it good?') FROM t", model=sys.argv[1])
answer.chart("chart.png")
print(answer.to_json())
print(open("/proc/self/maps").read())
"""


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture
def outside(rowsight):
    """Runs a command with none of the build's tools in reach."""
    env = {name: value for name, value in rowsight.env.items() if name not in ("CC", "CXX")}
    env["PATH"] = "/usr/bin:/bin"
    return lambda *command, **more: run(*command, cwd=rowsight.home, env=env | more)


def test_the_wheel_works_alone(rowsight, outside, small_model, venv_packages):
    home = rowsight.home
    pip = [sys.executable, "-m", "pip", "--quiet"]
    # Two sets of kernels show that one is chosen; each further set takes a minute to build.
    env = os.environ | {"ROWSIGHT_KERNELS": "x64 haswell"}
    run(*pip, "wheel", ROOT, "--wheel-dir", home, env=env)
    run(sys.executable, "-m", "venv", "--without-pip", home / "venv")
    python = home / "venv/bin/python"
    run(*pip, "--python", python, "install", "--no-index", *home.glob("*.whl"))

    count = outside(home / "venv/bin/rowsight", "sql", ORDERS, "SELECT count(*) FROM t", "--json")
    assert json.loads(count)["rows"] == [[12]]
    printed = outside(python, "-c", USE_THE_MODULE, small_model, PYTHONPATH=venv_packages)
    answer, *maps = printed.splitlines()
    assert 0 < json.loads(answer)["rows"][0][1] < 1
    assert (home / "chart.png").read_bytes().startswith(b"\x89PNG")
    best = "haswell" if "avx2" in Path("/proc/cpuinfo").read_text() else "x64"
    loaded = {line.split()[-1] for line in maps if "libggml" in line or "libduckdb" in line}
    assert any(file.endswith(f"libggml-cpu-{best}.so") for file in loaded)
    assert all(file.startswith(str(home / "venv")) for file in loaded)
    needed = outside("ldd", next(home.glob("venv/lib/*/site-packages/rowsight/bin/rowsight")))
    assert rowsight.env["ROWSIGHT_DEPS"] not in needed


def test_find_package_builds_the_example(rowsight, outside):
    prefix, build = rowsight.home / "prefix", rowsight.home / "example"
    run("cmake", "--install", ROOT / "build", "--prefix", prefix)
    run(
        "cmake",
        "-S",
        ROOT / "examples/cpp",
        "-B",
        build,
        "-GNinja",
        f"-DCMAKE_PREFIX_PATH={prefix}",
    )
    run("cmake", "--build", build)
    assert outside(build / "query", ORDERS, "SELECT count(*) AS n FROM t").split()[-1] == "12"
    assert rowsight.env["ROWSIGHT_DEPS"] not in outside("ldd", prefix / "bin/rowsight")
