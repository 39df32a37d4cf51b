"""Several processes on MySQL, PostgreSQL and Redis: python -m benchmarks.cluster [PART...]

It starts servers of its own with scripts/services, since it restarts and flushes them. Exit
status 1 means that a target was missed.
"""

import argparse
import os
import sys

from benchmarks.cluster import faults, growth, throughput
from benchmarks.cluster.rig import own_services

PARTS = {
    "faults": faults.report,
    "throughput": throughput.report,
    "history": growth.history,
    "memory": growth.memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--size", type=float, default=1, help="a share of the full size, as 0.05")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    missed = []
    with own_services() as services:
        for part in arguments.parts or PARTS:
            print(f"\n## {part}\n", flush=True)
            if not PARTS[part](services, arguments.size):
                missed.append(part)
            print(f"\nLoad average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.", flush=True)
    sys.exit(f"missed: {', '.join(missed)}" if missed else 0)


main()
