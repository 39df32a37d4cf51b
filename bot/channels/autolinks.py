"""Finds the words that a chat service would turn into a link or a mention by itself."""

import re
from collections.abc import Iterator

_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
# Unlike .md and .zip, these are no top-level domains.
_FILE_ENDING = r"(?:pdf|docx?|xlsx?|txt|html?|jsonl?|csv|eml|ics)(?![\w-]|\.\w)"
_LINK = rf"""
    @\w | ^! | :// | (?<!\w)\#\w*[^\W\d] | (?<!\w)\$[A-Z]{{3}}
    | [\w-]\.(?!{_FILE_ENDING})[^\W\d_]{{2}}
    | (?<![\d.]){_OCTET}(?:\.{_OCTET}){{3}}(?!\d)
"""
_LINKS = re.compile(_LINK, re.VERBOSE)
_LINKS_AND_COMMANDS = re.compile(rf"{_LINK} | (?<![\w/<>])/[A-Za-z]", re.VERBOSE)
# A word without the punctuation around it, but with the "!" of Slack's "<!channel>". One that has
# no letter is taken whole, since trying again from each of its signs would take quadratic time.
_WORD = re.compile(r"(?:[\w@#$/]|(?<=<)!)(?:\S*[\w/]|(?<=[\w/])|\S*)")


def runs(text: str, *, commands: bool = True) -> Iterator[tuple[str, bool]]:
    """All of `text` in order, as (words, whether they would be linked)."""
    pattern = _LINKS_AND_COMMANDS if commands else _LINKS
    start = 0
    for word in _WORD.finditer(text):
        if pattern.search(word[0]):
            if start < word.start():
                yield text[start : word.start()], False
            yield word[0], True
            start = word.end()
    if start < len(text):
        yield text[start:], False
