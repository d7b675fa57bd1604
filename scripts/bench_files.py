"""Times loading a large CSV against DuckDB, and a large workbook against pandas with calamine.

Needs: pip install duckdb==1.5.1 pandas python-calamine xlsxwriter
The files are made in a temporary folder under build/ and deleted afterwards.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
CSV_ROWS_PER_GB = 9_200_000
ORDERS = """
SELECT range AS id, 'customer ' || hash(range) % 100000 AS customer,
  ['north', 'south', 'east', 'west'][1 + range % 4] AS region,
  DATE '2020-01-01' + (hash(range + 1) % 1500)::INTEGER AS day,
  (hash(range + 2) % 1000000 / 100)::DECIMAL(9, 2) AS amount, hash(range + 3) % 50 AS units,
  hash(range) % 2 = 0 AS paid, 'Order note, number ' || md5(range::VARCHAR) AS note
FROM range({})"""


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def compare(title: str, jobs: dict[str, Callable[[], object]], repeats: int) -> None:
    """Runs the jobs in turn, so that they share any drift, and prints each one's medians."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in jobs}
    for _ in range(repeats):
        for name, job in jobs.items():
            wall, cpu = time.perf_counter(), cpu_seconds()
            job()
            times[name].append((time.perf_counter() - wall, cpu_seconds() - cpu))
    print(f"{title}, median of {repeats}")
    for name, runs in times.items():
        wall, cpu = (statistics.median(column) for column in zip(*runs, strict=True))
        print(f"  {name:24} {wall:6.2f} s wall {cpu:6.2f} s CPU")


def rowsight_jobs(file: Path) -> dict[str, Callable[[], object]]:
    """The whole command is timed, from the program's start to its exit."""
    cache = file.parent / "cache"
    command = [BUILD / "bin/rowsight", "sql", file, "FROM t LIMIT 0", "--cache-dir", cache]

    def run() -> None:
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)

    return {
        "rowsight, first time": run,
        "rowsight, again": run,
        "(clearing the cache)": lambda: shutil.rmtree(cache, ignore_errors=True),
    }


def bench_csv(folder: Path, gigabytes: float, repeats: int) -> None:
    duckdb = import_module("duckdb")
    file = folder / "orders.csv"
    duckdb.sql(ORDERS.format(int(gigabytes * CSV_ROWS_PER_GB))).write_csv(str(file))

    def peer() -> None:
        with duckdb.connect() as database:
            database.execute("CREATE TABLE t AS FROM read_csv(?)", [str(file)])

    title = f"CSV of {file.stat().st_size / 1e9:.2f} GB"
    compare(title, {"DuckDB read_csv": peer} | rowsight_jobs(file), repeats)


def bench_workbook(folder: Path, rows: int, repeats: int) -> None:
    pandas = import_module("pandas")
    file = folder / "orders.xlsx"
    frame = import_module("duckdb").sql(ORDERS.format(rows)).df()
    frame.to_excel(file, index=False, engine="xlsxwriter")
    peer = {"pandas with calamine": lambda: pandas.read_excel(file, engine="calamine")}
    compare(f"Workbook of {rows} rows", peer | rowsight_jobs(file), repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gigabytes", type=float, default=1, help="of the CSV; 0 skips it")
    parser.add_argument("--rows", type=int, default=200_000, help="of the workbook; 0 skips it")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if not (BUILD / "bin/rowsight").exists():
        sys.exit("Build the program first, with ./run build.")
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        if options.gigabytes:
            bench_csv(Path(folder), options.gigabytes, options.repeats)
        if options.rows:
            bench_workbook(Path(folder), options.rows, options.repeats)


if __name__ == "__main__":
    main()
