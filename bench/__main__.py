"""Runs rowsight beside LOTUS and BlendSQL, and prints the figures as Markdown."""

import argparse
import contextlib
import os
import re
import signal
import sys
import tempfile
from dataclasses import asdict, fields, replace
from pathlib import Path

from bench.contest import Contest
from bench.data import load_data
from bench.deadline import Deadline
from bench.jobs import JOBS
from bench.ours import Ours
from bench.peer import Peer
from bench.program import model_file
from bench.report import report
from bench.results import Results
from bench.server import Llama, measure_llama
from bench.sizes import QUICK, Sizes

PEERS = ["LOTUS", "BlendSQL"]
QUICK_MINUTES = 26
QUICK_MINUTES_A_RUN = 7
A_WEEK = 7 * 24 * 60


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("data", type=Path, help="the folder that holds reviews/ and source/")
    add("--only", nargs="+", choices=list(JOBS), default=list(JOBS), help="jobs, in this order")
    add("--peers", nargs="*", choices=PEERS, default=PEERS)
    add("--model", default="HuggingFaceTB/SmolLM2-1.7B-Instruct", help="a GGUF file or hub name")
    add("--threads", type=positive, default=len(os.sched_getaffinity(0)))
    add("--quick", action="store_true", help=f"small sizes, and at most {QUICK_MINUTES} minutes")
    add("--minutes", type=float, help="stop after this long")
    add("--try-wordings", action="store_true", help="first try each of a peer's wordings")
    add("--out", type=Path, default=Path("build/bench"), help="the folder for results and logs")
    add("--again", action="store_true", help="run jobs even if --out has their results")
    add("--peers-dir", type=Path, required=True, help=argparse.SUPPRESS)
    for size in fields(Sizes):
        usual = f"{size.default}; with --quick, {getattr(QUICK, size.name)}"
        add("--" + size.name.replace("_", "-"), type=positive, metavar="N", help=usual)
    return parser.parse_args()


def sizes_from(arguments: argparse.Namespace) -> Sizes:
    given = {size.name: getattr(arguments, size.name) for size in fields(Sizes)}
    return replace(QUICK if arguments.quick else Sizes(), **{k: v for k, v in given.items() if v})


def cpu_name() -> str:
    info = Path("/proc/cpuinfo").read_text()
    name = "".join(re.findall(r"model name\s*: (.*)", info)[:1])
    features = [flag for flag in ("avx2", "avx512f", "avx_vnni", "avx512_vnni") if flag in info]
    return f"{name} ({', '.join(features)})"


def settle_llama(results: Results, model: str, threads: int) -> Llama:
    """Measured once for a results file, which holds one model, CPU and thread count."""
    if not results.setting:
        results.setting = {"cpu": cpu_name(), **asdict(measure_llama(model, threads))}
    llama = Llama(**{key: value for key, value in results.setting.items() if key != "cpu"})
    if (llama.model, llama.threads, results.setting["cpu"]) != (model, threads, cpu_name()):
        raise SystemExit(f"{results.path} is for another model, CPU or threads; change --out.")
    return llama


def main() -> None:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    data = load_data(arguments.data)
    model = model_file(arguments.model)
    minutes = arguments.minutes or (QUICK_MINUTES if arguments.quick else A_WEEK)
    deadline = Deadline(minutes, QUICK_MINUTES_A_RUN if arguments.quick else minutes)
    out = arguments.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    results = Results(out / "results.json")
    llama = settle_llama(results, model, arguments.threads)
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=out)))
        peers = [Peer(name, arguments.peers_dir, llama, deadline, out) for name in arguments.peers]
        for peer in peers:
            stack.callback(peer.stop)
        ours = Ours(llama, deadline, scratch)
        contest = Contest(data, sizes_from(arguments), ours, peers, arguments.try_wordings)
        for job in arguments.only:
            if deadline.passed():
                print(f"{job}: no time left; run the command again to go on", file=sys.stderr)
            elif arguments.again or not results.is_finished(job):
                print(job, file=sys.stderr)
                results.save(job, JOBS[job](contest))
    print(report(results))


if __name__ == "__main__":
    main()
