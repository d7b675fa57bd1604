"""A Ray cluster of two one-CPU nodes. Prints its address, then obeys each line of its input."""

import sys

from ray.cluster_utils import Cluster

# isort: split
import psutil  # Ray brings it.

NODE = {"num_cpus": 1, "object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
IMPATIENT = {"health_check_period_ms": 500, "health_check_failure_threshold": 4}
HEAD = NODE | {"include_dashboard": False, "_system_config": IMPATIENT}
cluster = Cluster(initialize_head=True, head_node_args=HEAD)
second = cluster.add_node(**NODE)
print(cluster.address, flush=True)
for line in sys.stdin:
    if line.strip() == "kill a node":
        cluster.remove_node(second, allow_graceful=False)
    engines = [
        child
        for child in psutil.Process().children(recursive=True)
        if child.status() != psutil.STATUS_ZOMBIE and "MapWorker" in " ".join(child.cmdline())
    ]
    if line.strip() == "kill an engine":
        engines[0].kill()
    print(len(engines), flush=True)
cluster.shutdown()
