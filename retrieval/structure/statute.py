"""The sections and subsections of an Act or a Regulation in English."""

import re

from retrieval.reading.content import Line
from retrieval.structure.headings import CONTENTS_ENTRY
from retrieval.structure.sections import Section

STATUTE_TITLE = re.compile(r"[A-Z(].{2,150}? (Act|Regulations?|Rules) ((?:19|20)\d\d)\b")
_DIVISION = re.compile(r"(Chapter|Part|Schedule|Division) (\w{1,5})\b[-–—:. ]*([A-Z].*)?(?<![.;,])")
_SECTION = re.compile(r"(?:Section )?(\d{1,3}[A-Z]{0,2})\.?\s+([A-Z].{2,150})(?<![.;:,\d])")
_SUBSECTION = re.compile(r"\((\d{1,2}[A-Z]?)\)\s")


def is_statute(title: str | None, paragraphs: list[Line]) -> bool:
    named = title and STATUTE_TITLE.fullmatch(re.sub(r" No\.? \d+$| \(\w+\)$", "", title))
    return bool(named) and any(_SECTION.fullmatch(line.plain) for line in paragraphs)


def statute_sections(paragraphs: list[Line]) -> list[Section]:
    sections = [Section(role="preamble")]
    contents = Section(role="contents")
    part = division = schedule = number = ""
    for line in paragraphs:
        if CONTENTS_ENTRY.search(line.text[-20:]):
            contents.paragraphs.append(line)
        elif opened := _DIVISION.fullmatch(line.plain):
            label, name, number = f"{opened[1]} {opened[2]}", opened[3] or "", ""
            part, division = (part, name) if opened[1] == "Division" else (name, "")
            schedule = label if opened[1] == "Schedule" else schedule
            sections.append(Section(label, tuple(filter(None, [part, division]))))
        elif opened := _SECTION.fullmatch(line.plain):
            number = f"{schedule}, clause {opened[1]}" if schedule else f"section {opened[1]}"
            sections.append(Section(number, tuple(filter(None, [part, division, opened[2]]))))
        else:
            if number and (subsection := _SUBSECTION.match(line.text)):
                sections.append(Section(f"{number}({subsection[1]})", sections[-1].headings))
            sections[-1].paragraphs.append(line)
    return [section for section in [*sections, contents] if section.paragraphs]
