"""Claims with a planted fault: how many are caught, and how many true ones are kept?"""

import re
import tomllib
from collections import Counter
from pathlib import Path

from agents.checking.drafts import check_draft
from agents.checking.meaning import Meaning
from benchmarks.answers.bench import HERE
from config.language import detect_language
from config.settings import Settings
from retrieval.documents import DocumentFacts
from retrieval.models import Models
from retrieval.results import Hit, Source


def faults_in(claim: str, text: str, meaning: Meaning) -> list[str]:
    source = Source(1, "source.md", "1", "bench", DocumentFacts(language=detect_language(text)))
    passage = Hit("1", source, 0, None, None, "body", text, 1.0)
    return check_draft(f"{claim} [1]", [passage], detect_language(claim), meaning).faults


def measure(path: Path, meaning: Meaning) -> None:
    passed, total = Counter[str](), Counter[str]()
    for passage in tomllib.loads(path.read_text("utf-8"))["passage"]:
        for claim, *plantings in passage["claims"]:
            trials = [("true", claim)]
            for planting in plantings:
                kind, _, change = planting.partition(": ")
                right, wrong = change.split(" > ")
                edge = r"\b" if right[0].isalpha() else ""
                planted, count = re.subn(edge + re.escape(right), wrong, claim, count=1)
                assert count, planting
                trials.append((kind, planted))
            for kind, text in trials:
                faults = faults_in(text, passage["text"], meaning)
                total[kind] += 1
                if bool(faults) == (kind != "true"):
                    passed[kind] += 1
                else:
                    print(f"  wrong ({kind}): {faults or text}")
    kinds = sorted(total.keys() - {"true"})
    print(
        f"{path.stem}: kept {passed['true']}/{total['true']} true claims, "
        f"caught {sum(passed[k] for k in kinds)}/{sum(total[k] for k in kinds)} planted "
        f"({', '.join(f'{k} {passed[k]}/{total[k]}' for k in kinds)})"
    )


def main() -> None:
    meaning = Meaning(Models(Settings()))
    for path in sorted(HERE.glob("claims-*.toml")):
        measure(path, meaning)


if __name__ == "__main__":
    main()
