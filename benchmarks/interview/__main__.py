"""The interview with no model: field accuracy, invented values, turns to a letter, and time.

Run from the repository: python -m benchmarks.interview [SET...] (--help has more)
"""

import argparse
import statistics
import tempfile
import tomllib
from pathlib import Path

from benchmarks.interview.interruptions import count_swallowed
from benchmarks.interview.scoring import play
from gipa.desk import Desk
from gipa.keywords import Definer

SETS = Path(__file__).with_name("conversations")


def report(name, results):
    counts = {
        kind: sum(len(getattr(result, kind)) for result in results)
        for kind in ("right", "missed", "wrong", "invented")
    }
    stated = counts["right"] + counts["missed"] + counts["wrong"]
    turns = [result.turns for result in results if result.letter]
    cells = [
        name,
        len(results),
        f"{counts['right']}/{stated} = {counts['right'] / stated:.1%}",
        *(counts[kind] for kind in ("missed", "wrong", "invented")),
        len(turns),
        f"{statistics.median(turns):g} ({min(turns)} to {max(turns)})",
    ]
    print("| " + " | ".join(map(str, cells)) + " |")


def list_faults(results):
    for result in results:
        for kind in ("missed", "wrong", "invented"):
            for fault in getattr(result, kind):
                print(f"  {result.title}: {kind} {fault}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help="names in conversations/; default: all")
    parser.add_argument("--faults", action="store_true", help="list each field that is not right")
    parser.add_argument("--documents", type=Path, help="also time turns beside questions on these")
    parser.add_argument(
        "--queries", type=Path, nargs="+", default=[], help="BEIR queries to interrupt with"
    )
    arguments = parser.parse_args()
    paths = [SETS / f"{name}.toml" for name in arguments.sets] or sorted(SETS.glob("*.toml"))
    sets = {path.stem: tomllib.loads(path.read_text("utf-8"))["conversation"] for path in paths}
    print("| Set | Conversations | Fields right | Missed | Wrong | Invented | Letters | Turns |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as home:
        desk = Desk(Path(home), Definer(None))
        for name, scripts in sets.items():
            results = [play(desk, script) for script in scripts]
            report(name, results)
            if arguments.faults:
                list_faults(results)
        for path in arguments.queries:
            count_swallowed(desk, path, show=arguments.faults)
    if arguments.documents:
        from benchmarks.interview.timing import compare

        compare([script for scripts in sets.values() for script in scripts], arguments.documents)


if __name__ == "__main__":
    main()
