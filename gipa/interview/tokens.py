"""Cuts a message into tokens, each with a key that forgives case, slang and slips."""

import re
import unicodedata
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gipa.interview.vocabulary import spelling

GAP = "<gap>"

_TOKEN = re.compile(
    r"""
      (?P<email>  \w[\w.+'-]{0,63}@[\w-]+(?:\.[\w-]+)* )
    | (?P<quote>  ["“”„«][^"“”»\n]{1,200}["“”»] | (?<!\w)['‘`][^'’`\n]{1,80}['’`](?!\w) )
    | (?P<word>   (?:dr|mr|mrs|ms|prof|hon|st|mt|jl|jln|dept|pty|pt|tgl|drs|ir|hj|[a-z])\.(?=\ )
                | no\.(?=\ ?\d) | s[/.]d\b\.? | n/a\b | and/or | \d+(?:[/:.]\d+)+
                | (?:it|that|what|name|let|there|here|he|she|who|where|how)['’]s\b
                | [a-z]{1,5}\d+(?:/\d+)+
                | [$\#]?\w[\w\u0300-\u036f\u0900-\u0eff]*
                  (?:(?:-(?!nya\b)|[.&]|['’](?!s\b))[\w\u0300-\u036f\u0900-\u0eff]+)*
                  (?:(?<=s)['’](?=\ \w))? )
    | (?P<mark>   ['’]s\b | -nya\b | <?[-=]+> | [.!?]+ | \n | [^\w\s\ufe0f\u200b-\u200f\ufeff] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = {
    ",": "<comma>",
    "\n": "<line>",
    "'s": "<s>",
    "’s": "<s>",
    "&": "and",
    "<->": "and",
    "↔": "and",
    "=": ":",
}
_MARKS |= dict.fromkeys("([", "<open>") | dict.fromkeys(")]", "<close>")
_MARKS |= dict.fromkeys("-–—•*", "<dash>") | dict.fromkeys(["->", "=>", "-->", "→"], "to")
_MARKS |= {mark: mark for mark in ":;/+|"} | dict.fromkeys("👍✅👌", "ok") | {"🤷": "dunno"}
_LONGEST_ACRONYMS = 3
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")


@dataclass(eq=False)
class Token:
    text: str
    key: str
    kind: str
    start: int
    end: int
    is_capitalised: bool

    @property
    def is_word(self) -> bool:
        return self.kind != "mark" and self.key != GAP


def tokenise(text: str) -> list[Token]:
    # In a sentence typed all in capitals, a capital shows nothing.
    is_shouted = text.isupper() and len(text.split()) > _LONGEST_ACRONYMS
    tokens = []
    for match in _TOKEN.finditer(text):
        word, kind = match[0], match.lastgroup or ""
        if word.lower() == "-nya":
            continue
        is_capitalised = kind == "word" and word[0].isupper() and not is_shouted
        tokens.append(Token(word, _key(word, kind), kind, *match.span(), is_capitalised))
    return tokens


def _key(text: str, kind: str) -> str:
    if kind == "word":
        return "<initial>" if text[1:] == "." else word_key(text)
    if kind == "mark":
        return "<stop>" if text[0] in ".!?…" else _MARKS.get(text.lower(), "<symbol>")
    return f"<{kind}>"


def fold(word: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if c.isalnum())


def word_key(word: str) -> str:
    if word.startswith("$"):
        # "$30" is the fee, and "30" may be a day.
        return word
    # Accents stay, so that the name Mẫu is not the word "mau".
    key = _DRAWN_OUT.sub(r"\1", "".join(filter(str.isalnum, word.casefold())))
    if key.removesuffix("nya") in spelling.TAKES_NYA:
        key = key.removesuffix("nya")
    if key in spelling.STANDARD:
        return spelling.STANDARD[key]
    if len(key) < 5 or key in spelling.LOOKALIKES or key.removesuffix("s") in spelling.MISTYPED:
        return key
    near = process.extractOne(key, spelling.MISTYPED, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else key
