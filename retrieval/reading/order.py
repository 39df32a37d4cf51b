"""The order in which a page is read, whatever the order it was drawn in."""

import itertools
import math

from retrieval.reading.strips import Strip

# In multiples of the type size.
_GUTTER = 0.8
_TIER_GAP = 1.5
# In lines.
_PLAINLY_PROSE = 8
_LARGEST_MARGIN = 6
# Beyond this many lines a page is a drawing, and keeps the order it was drawn in.
_MOST_LINES_TO_SORT = 400


def reading_order(strips: list[Strip]) -> list[list[Strip]]:
    """The page's columns, each from top to bottom."""
    return [
        [strip for tier in _tiers(column) for strip in _top_down(tier)]
        for column in _columns(strips)
    ]


def _columns(strips: list[Strip]) -> list[list[Strip]]:
    """Blocks to read one after the other. What spans both columns parts them into bands."""
    if not 0 < len(strips) <= _MOST_LINES_TO_SORT:
        return [strips] if strips else []
    left, right = min(strip.left for strip in strips), max(strip.right for strip in strips)
    places = [left + (right - left) * (0.5 + step / 100) for step in sorted(range(-8, 9), key=abs)]
    gutter = min(places, key=lambda x: sum(_crosses(strip, x) for strip in strips))
    spanning = [strip.middle for strip in strips if _crosses(strip, gutter)]
    bands: dict[tuple[int, bool], list[Strip]] = {}
    for strip in strips:
        above = sum(middle < strip.middle for middle in spanning)
        bands.setdefault((above, _crosses(strip, gutter)), []).append(strip)
    blocks: list[list[Strip]] = [[]]
    for _, band in sorted(bands.items()):
        if sides := _two_columns(band, gutter, right - left):
            blocks += [*sides, []]
        else:
            blocks[-1] += band
    return [block for block in blocks if block] if len(blocks) > 1 else [strips]


def _two_columns(band: list[Strip], gutter: float, width: float) -> list[list[Strip]]:
    """The left and the right column, if prose runs down both sides of the gutter."""
    sides: list[list[Strip]] = [[], []]
    for strip in band:
        if _crosses(strip, gutter):
            return []
        for side, words in itertools.groupby(strip.words, key=lambda word: word.left >= gutter):
            sides[side].append(Strip(list(words)))
    for column, fewest in zip(sides, (4, 2), strict=True):
        prose = sum(s.right - s.left > 0.33 * width and not s.cell_starts for s in column)
        if prose < max(fewest, min(_PLAINLY_PROSE, 0.4 * len(column))):
            return []
    return sides


def _crosses(strip: Strip, x: float) -> bool:
    if not strip.left < x < strip.right:
        return False
    return not any(
        before.right <= x <= after.left and after.left - before.right >= _GUTTER * strip.size
        for before, after in itertools.pairwise(strip.words)
    )


def _tiers(strips: list[Strip]) -> list[list[Strip]]:
    """The header, the body and the footer, which are often drawn in another order."""
    tiers: list[list[int]] = []
    bottom = -math.inf
    for index, strip in sorted(enumerate(strips), key=lambda item: item[1].top):
        if strip.top - bottom > _TIER_GAP * strip.size:
            tiers.append([])
        tiers[-1].append(index)
        bottom = max(bottom, strip.bottom)
    header = tiers.pop(0) if len(tiers[0]) <= _LARGEST_MARGIN else []
    footer = tiers.pop() if tiers and len(tiers[-1]) <= _LARGEST_MARGIN else []
    parts = header, itertools.chain(*tiers), footer
    return [[strips[index] for index in sorted(part)] for part in parts]


def _top_down(strips: list[Strip]) -> list[Strip]:
    """The drawing order, which keeps a cell's lines together, except that nothing comes before
    what stands right above it."""
    if len(strips) > _MOST_LINES_TO_SORT:
        return strips
    ordered: list[Strip] = []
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
