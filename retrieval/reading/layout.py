"""Words with their places on a page, to lines in reading order: columns, tables and all."""

import itertools
import statistics
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from retrieval.reading.content import Line, tidy
from retrieval.reading.marks import ONLY_MARKER, OPENS_ITEM

# Distances between words are in multiples of the type size.
_GUTTER = 0.8
_CELL_GAP = 1.6
_TALLEST_ROW = 12
# Beyond this many lines a page is a drawing, and keeps the order it was drawn in.
_MOST_LINES_TO_SORT = 400


@dataclass(frozen=True)
class Word:
    """Measured from the top left corner of the page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    bold: bool = False


@dataclass(frozen=True)
class Sheet:
    """A page's words, in the order they were drawn."""

    words: list[Word]
    height: float


class _Strip:
    """Neighbouring words on one baseline."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.left, self.right = words[0].left, words[-1].right
        self.top = statistics.median(word.top for word in words)
        self.bottom = statistics.median(word.bottom for word in words)
        self.middle = (self.top + self.bottom) / 2
        self.size = statistics.median_high(word.size for word in words)

    @cached_property
    def cell_starts(self) -> list[Word]:
        """The words that stand after a gap too wide for a space."""
        gaps = {
            after: after.left - before.right
            for before, after in itertools.pairwise(self.words)
            if not ONLY_MARKER.fullmatch(before.text)
            and ":" not in (before.text[-1], after.text[0])
        }
        justified = len(gaps) > 1 and max(gaps.values()) < 1.8 * min(gaps.values())
        if justified and not self.words[-1].text[0].isdigit():
            return []
        return [word for word, gap in gaps.items() if gap > _CELL_GAP * self.size]

    @property
    def text(self) -> str:
        starts = set(self.cell_starts)
        return "".join(("\t" if word in starts else " ") + word.text for word in self.words)[1:]


def lay_out(sheet: Sheet, page: int) -> list[Line]:
    """The page's lines, with their `size` in points."""
    lines: list[Line] = []
    for column in _columns(_strips(sheet.words)):
        lines += _lines(_top_down(column), sheet, page)
    return [line for line in lines if line.text]


def body_size(lines: list[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1) or 1


def _strips(words: list[Word]) -> list[_Strip]:
    rows: list[list[Word]] = []
    for word in words:
        if rows and _follows(rows[-1][-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [_Strip(row) for row in rows]


def _follows(last: Word, word: Word) -> bool:
    shared = min(last.bottom, word.bottom) - max(last.top, word.top)
    return word.left > last.left and shared > 0.4 * min(
        last.bottom - last.top, word.bottom - word.top
    )


def _columns(strips: list[_Strip]) -> list[list[_Strip]]:
    """Blocks to read one after the other. What spans both columns parts them into bands."""
    if not 0 < len(strips) <= _MOST_LINES_TO_SORT:
        return [strips] if strips else []
    left, right = min(strip.left for strip in strips), max(strip.right for strip in strips)
    places = [left + (right - left) * (0.5 + step / 100) for step in sorted(range(-8, 9), key=abs)]
    gutter = min(places, key=lambda x: sum(_crosses(strip, x) for strip in strips))
    spanning = [strip.middle for strip in strips if _crosses(strip, gutter)]
    bands: dict[tuple[int, bool], list[_Strip]] = {}
    for strip in strips:
        above = sum(middle < strip.middle for middle in spanning)
        bands.setdefault((above, _crosses(strip, gutter)), []).append(strip)
    blocks: list[list[_Strip]] = [[]]
    for _, band in sorted(bands.items()):
        if sides := _two_columns(band, gutter, right - left):
            blocks += [*sides, []]
        else:
            blocks[-1] += band
    return [block for block in blocks if block] if len(blocks) > 1 else [strips]


def _two_columns(band: list[_Strip], gutter: float, width: float) -> list[list[_Strip]]:
    """The left and the right column, if prose runs down both sides of the gutter."""
    sides: list[list[_Strip]] = [[], []]
    for strip in band:
        if _crosses(strip, gutter):
            return []
        for side, words in itertools.groupby(strip.words, key=lambda word: word.left >= gutter):
            sides[side].append(_Strip(list(words)))
    for column, fewest in zip(sides, (4, 2), strict=True):
        prose = sum(s.right - s.left > 0.33 * width and not s.cell_starts for s in column)
        if prose < max(fewest, 0.4 * len(column)):
            return []
    return sides


def _crosses(strip: _Strip, x: float) -> bool:
    if not strip.left < x < strip.right:
        return False
    return not any(
        before.right <= x <= after.left and after.left - before.right >= _GUTTER * strip.size
        for before, after in itertools.pairwise(strip.words)
    )


def _top_down(strips: list[_Strip]) -> list[_Strip]:
    """The drawing order, which keeps a cell's lines together, except that nothing comes before
    what stands right above it."""
    if len(strips) > _MOST_LINES_TO_SORT:
        return strips
    ordered: list[_Strip] = []
    place = 0
    for strip in strips:
        stacked = [
            (index, other)
            for index, other in enumerate(ordered)
            if other.left < strip.right and strip.left < other.right
        ]
        place = min([place, *(index for index, other in stacked if other.top > strip.middle)])
        place = max(
            [place, *(index + 1 for index, other in stacked if other.bottom < strip.middle)]
        )
        ordered.insert(place, strip)
        place += 1
    return ordered


def _table_rows(strips: list[_Strip]) -> list[list[_Strip]]:
    """Each strip alone, but the strips of a table's row together, however its cells wrap."""
    rows: list[list[_Strip]] = []
    for strip in strips:
        beside = 0
        if rows and strip.left >= rows[-1][-1].right:
            recent = reversed(rows[-_TALLEST_ROW - 1 :])
            level = (max(part.bottom for part in row) > strip.middle for row in recent)
            beside = len(list(itertools.takewhile(bool, level)))
        if 0 < beside <= _TALLEST_ROW:
            rows[-beside:] = [[*itertools.chain(*rows[-beside:]), strip]]
        elif rows and _wraps_last_cell(rows[-1], strip):
            rows[-1].append(strip)
        else:
            rows.append([strip])
    return rows


def _wraps_last_cell(row: list[_Strip], strip: _Strip) -> bool:
    last = row[-1]
    if len(row) == 1 and not last.cell_starts:
        return False
    cell_left = last.cell_starts[-1].left if last.cell_starts else last.left
    return (
        abs(strip.left - cell_left) < strip.size
        and 0 < strip.middle - last.middle < 1.7 * strip.size
        and not OPENS_ITEM.match(strip.text)
    )


def _row_text(row: list[_Strip]) -> str:
    pieces = [row[0].text]
    for last, strip in itertools.pairwise(row):
        wrapped = strip.left < last.right or ONLY_MARKER.fullmatch(last.text)
        pieces += [" " if wrapped else "\t", strip.text]
    return tidy("".join(pieces))


def _lines(strips: list[_Strip], sheet: Sheet, page: int) -> list[Line]:
    rows = _table_rows(strips)
    left = min(strip.left for strip in strips)
    margin = sorted(strip.right for strip in strips)[int(len(strips) * 0.9)]
    # Where even the longest line is short, no line was wrapped.
    wide = margin - left > 15 * strips[0].size or margin - left > 0.2 * sheet.height
    steps = [0.0, *(b[0].middle - a[-1].middle for a, b in itertools.pairwise(rows))]
    pitches = sorted(step / row[0].size for step, row in zip(steps, rows, strict=True) if step > 0)
    pitch = min(pitches[len(pitches) // 3], 2.4) if pitches else 1.2
    lines = []
    for row, step, following in itertools.zip_longest(rows, steps, rows[1:]):
        first, last = row[0], row[-1]
        next_word = following[0].words[0] if following else last.words[-1]
        reach = last.right + next_word.right - next_word.left
        worded = [word for word in first.words if any(map(str.isalpha, word.text))]
        lines.append(
            Line(
                _row_text(row),
                page,
                size=round(first.size, 1),
                bold=all(word.bold for word in worded or first.words),
                gap=step > 1.3 * pitch * first.size,
                full=wide and reach > margin - 0.12 * (margin - left),
                height=first.middle / sheet.height,
            )
        )
    return lines
