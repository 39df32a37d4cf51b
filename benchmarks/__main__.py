"""Reruns every benchmark, one at a time, and prints each one's tables.

python -m benchmarks DATA_FOLDER [NAME...]

It takes hours on two cores, needs the `benchmarks` extra, and wants a quiet machine. Exit status 1
means that one failed or missed its target.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


def commands(data: Path, work: Path) -> dict[str, list[object]]:
    indexes, homes = ["--work", work / "indexes"], ["--home", work / "answers"]
    writer = ["--writer", "HuggingFaceTB/SmolLM2-135M-Instruct", "--limit", 25]
    return {
        "retrieval": ["retrieval", data, *indexes],
        "chunkers": ["chunkers", data],
        "extraction": ["answers.extraction", data, *homes],
        "quotes": ["answers.quotes", data, *homes],
        "quotes-written": ["answers.quotes", data, *homes, *writer],
        "claims": ["answers.claims"],
        "conflicts": ["answers.conflicts", *homes],
        "guardrails": ["guardrails", data],
        "model-calls": ["model_calls", data],
        "interview": ["interview", "--documents", data / "documents/perka-bapeten-10-2014.pdf"],
        "letters": ["letters"],
        "crashes": ["crashes"],
        "leaks": ["leaks"],
        "latency": ["latency"],
        "cluster": ["cluster"],
        "footprint": ["footprint", data, *indexes],
        "manage-page": ["manage_page"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", help="default: all")
    arguments = parser.parse_args()
    failed = []
    with TemporaryDirectory() as work:
        known = commands(arguments.data.resolve(), Path(work))
        if set(arguments.names) - known.keys():
            parser.error(f"the benchmarks are {', '.join(known)}")
        for name in arguments.names or known:
            module, *rest = map(str, known[name])
            print(f"\n# {name}\n", flush=True)
            command = [sys.executable, "-m", f"benchmarks.{module}", *rest]
            if subprocess.run(command, check=False).returncode:
                failed.append(name)
    sys.exit(f"failed or missed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
