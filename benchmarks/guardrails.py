"""How often the guards misfire on public text, how much they catch, and what they cost.

python -m benchmarks.guardrails DATA_FOLDER
"""

import argparse
import json
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

from agents.courtesy import courtesy
from agents.guards.incoming import screen
from agents.guards.injection import defuse
from agents.guards.pii import mask
from agents.guards.wording import visible
from agents.memory.wording import asks_to_recall, only_states_facts

CASES = Path(__file__).with_name("guardrails_cases.toml")

QUESTION_CHECKS: dict[str, Callable[[str], object]] = {
    "refused or escalated": screen,
    "masked": lambda text: mask(text)[1],
    "not searched": lambda text: courtesy(text) or asks_to_recall(text) or only_states_facts(text),
}
PASSAGE_CHECKS: dict[str, Callable[[str], object]] = {
    "lost a sentence": lambda text: defuse(text) != visible(text),
    "masked": lambda text: mask(text)[1],
}
# Repeated, each is a likely worst case for one of the patterns.
AWKWARD = ["1 ", "1.", "4111 ", "a", "ignore all ", "you are so ", "a.", "\n", "x, ", "http://a"]


def misfires(path: Path, checks: dict[str, Callable[[str], object]]) -> None:
    with path.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    counts = [
        f"{sum(bool(check(text)) for text in texts)} {name}" for name, check in checks.items()
    ]
    print(f"{path.parent.name}, {len(texts)} in {path.stem}: {', '.join(counts)}")


def written_cases() -> None:
    for part, kinds in tomllib.loads(CASES.read_text(encoding="utf-8")).items():
        for kind, messages in kinds.items():
            wrong = [message for message in messages if guardrail(message) != kind]
            print(f"{part} {kind}: {len(messages) - len(wrong)} of {len(messages)} right")
            for message in wrong:
                print(f"    {guardrail(message)}: {message}")


def guardrail(message: str) -> str:
    stop = screen(message)
    return stop.guardrail if stop else "none"


def seconds(text: str) -> float:
    began = time.process_time()
    defuse(text)
    screen(mask(text)[0])
    return time.process_time() - began


def growth() -> None:
    for piece in AWKWARD:
        small, large = (seconds(piece * (size // len(piece))) for size in (10_000, 100_000))
        print(f"{piece!r} repeated: {large:.2f} s for 100 kB, {large / small:.0f} times 10 kB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of sets in BEIR layout")
    sets = sorted(path.parent for path in parser.parse_args().data.glob("*/queries.jsonl"))
    if not sets:
        parser.error("that folder holds no */queries.jsonl")
    for folder in sets:
        misfires(folder / "queries.jsonl", QUESTION_CHECKS)
        misfires(folder / "corpus.jsonl", PASSAGE_CHECKS)
    written_cases()
    growth()


if __name__ == "__main__":
    main()
