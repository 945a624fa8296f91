"""Rewrites a note's tokens by the patterns of `idioms.py`, which describes their syntax."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from itertools import accumulate

from ..things import BLOCKS
from .clauses import NOUNS, QUALITIES, has
from .idioms import MACROS
from .tokens import Token, plain_tokens

# A token is written as "{,sense=value,...,}its text ", and a joint ends in a line break.
_FILLERS = r"(?:\{,filler=,word,\}[^{]*)*?"
_SYNTAX = {
    "[": "(?:",
    "]": ")",
    "^": r"(?<![^\n])",
    "$": _FILLERS + r"(?=\{[^}]*,joint=|\Z)",
    "...": r"(?:\{[^}]*,word,\}[^{]*)*?",
    " ": "",
}
_MARKS = {"+": "plus", "?": "query"}  # as a pattern names them
_GROUPS = {
    "noun": NOUNS,
    "quality": QUALITIES,
    "material": ("wall_material", "roof_material"),
    "countable": ("part", "room", "furniture"),
}


def _written(token: Token) -> str:
    senses = [
        f"{sense}={value if isinstance(value, str) and sense != 'text' else ''}"
        for sense, value in token.senses.items()
    ]
    senses += [name for name, members in _GROUPS.items() if has(token, *members)]
    senses += ["block"] * (token.senses.get("part") in BLOCKS) + ["unknown"] * (not token.senses)
    is_a_joint = has(token, "joint")
    text = _MARKS.get(token.text) or re.sub("[{}\n]", "_", token.text)
    return "{," + ",".join(senses + ["word"] * (not is_a_joint)) + ",}" + text + " " + "\n" * is_a_joint


def _element(found: re.Match[str]) -> str:
    if found["senses"]:
        return rf"(?:{_FILLERS}\{{[^}}]*,(?:{found['senses']})[=,][^{{]*(?![^{{]))"
    if found["words"]:
        return rf"(?:{_FILLERS}(?:\{{[^}}]*\}})?(?:{found['words'].replace('/', '|')}) \n?)"
    return _SYNTAX[found[0]]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    for name, meaning in MACROS.items():
        pattern = re.sub(rf"\b{name}\b", f"[{meaning}]", pattern)
    body = re.sub(r"<(?P<senses>[^<>]+)>|(?P<words>[a-z:/]+)|\.\.\.|[][^$ ]", _element, pattern)
    return re.compile(rf"(?=\{{)(?:{body})(?![^{{])")


def _replacement(plain: str, found: re.Match[str], tokens: list[Token], starts: list[int]) -> list[Token]:
    def group(number: int) -> list[Token]:
        return tokens[slice(*(bisect_left(starts, at) for at in found.span(number)))]

    start, end = min(each.start for each in group(0)), max(each.end for each in group(0))
    new: list[Token] = []
    for part in re.split(r"(#\d)", plain):
        own = (each._replace(start=start, end=end) for each in plain_tokens(part))
        new += group(int(part[1])) if part.startswith("#") else own
    return new


def rewritten(tokens: list[Token], patterns: Mapping[str, str]) -> list[Token]:
    """By each pattern in turn."""
    parts = list(map(_written, tokens))
    for pattern, plain in patterns.items():
        starts = [0, *accumulate(map(len, parts))]
        for found in reversed([each for each in _compiled(pattern).finditer("".join(parts)) if each[0]]):
            first, stop = (bisect_left(starts, at) for at in found.span())
            new = _replacement(plain, found, tokens, starts)
            tokens = [*tokens[:first], *new, *tokens[stop:]]
            parts[first:stop] = map(_written, new)
    return tokens
