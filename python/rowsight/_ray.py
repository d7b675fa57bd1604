"""Does a folder of jobs on Ray Data, for src/engine/ray.cpp, which describes the folder."""

import contextlib
import json
import os
import sys
from pathlib import Path
from typing import Any

#: How often one engine may die before its job counts as the cause.
MOST_DEATHS = 5


class Actor:
    """One engine."""

    def __init__(self, settings: str, threads: int, folder: str) -> None:
        from rowsight._core import Worker

        # Where a node has the caller's folder, relative paths then mean the same.
        with contextlib.suppress(OSError):
            os.chdir(folder)
        self.worker = Worker(settings, threads)

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        return {"place": row["place"], "result": self.worker.run(str(row["job"]))}


def run(folder: Path) -> None:
    import ray

    settings = (folder / "settings").read_text()
    options = json.loads(settings)
    if options["address"] == "local":  # Ray would start a cluster, and open its ports to everyone.
        raise ValueError("rowsight only joins clusters; start one, and give its address or auto")
    ray.init(options["address"], log_to_driver=False)
    cores = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]
    threads = options["model"]["threads"] or min((count for count in cores if count), default=1)
    engines = sum(count // threads for count in cores)
    if engines == 0:
        raise RuntimeError(f"no node has {threads} CPUs; lower --threads, or add a node")

    jobs = [{"place": job.stem, "job": job.read_text()} for job in folder.glob("*.job")]
    ray.data.DataContext.get_current().enable_progress_bars = False
    results = ray.data.from_items(jobs, override_num_blocks=len(jobs)).map(
        Actor,
        fn_constructor_args=(settings, threads, os.getcwd()),
        compute=ray.data.ActorPoolStrategy(
            min_size=1,
            max_size=min(engines, len(jobs)),
            initial_size=min(engines, len(jobs)),
            max_tasks_in_flight_per_actor=1,
        ),
        num_cpus=threads,
        max_restarts=MOST_DEATHS,
        max_task_retries=-1,  # Ray retries at once, and takes some seconds to give a node up.
    )
    for batch in results.iter_batches(batch_size=None, prefetch_batches=0):
        for place, result in zip(batch["place"], batch["result"], strict=True):
            if not (file := folder / f"{place}.result").exists():
                file.write_text(result, encoding="utf-8")
                os.write(1, f"rowsight-done {place}\n".encode())


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]))
    except ImportError:
        raise
    except Exception as error:
        sys.exit(f"rowsight-failed {' '.join(str(error).split()).rstrip('.')}")
