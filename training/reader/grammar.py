"""Labelled prompts, drawn from the patterns in `patterns/`.

A rule is `name = a | b`, and each indented line under it adds alternatives. In a pattern:

- `(a|b)` is a choice, `3*a` is three times as likely, and `<name>` is another rule;
- `$table` is a phrase of the vocabulary, and `$table+` its plural;
- `[role words]` gives words a role, `[- words]` is a frame, and `@role` is a phrase of that role's table;
- `{...}` ties the modifiers in it to the parts and rooms in it, and `{! ...}` also negates it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ...engine.reader.encoder import ROLES
from ...engine.reader.lexicon import TABLES, plural

_SYMBOL = re.compile(r"\d+\*|[(|){\]}]|\[\S+|<\w+>|[$@]\w+\+?|[^\s(|)\[\]{}<$@]+")
_BRACKETS = {"LEFT": "(", "RIGHT": ")", "BAR": "|"}
_UNDECLARED = 0.05  # how often a phrase is hidden from the hints, as one that the vocabulary lacks would be
_NEWLY_DECLARED = 0.05  # how often any word is hinted as a phrase, as one that is declared later would be
_ANY_WORD = 0.04  # how often a word that sets nothing is swapped for any other, or one is put after an adjective
_ADJECTIVES = ("size", "style", "wall_colour", "wall_material", "roof_colour", "roof_material", "colour", "shape")

Choice = list[list["str | Choice"]]


@dataclass
class Stretch:
    text: str
    role: str
    groups: tuple[int, ...]
    negated: bool
    hint: str | None = None  # the only table that it seems to be in, which may be none


def _choice(symbols: Iterator[str]) -> Choice:
    alternatives: Choice = [[]]
    for symbol in symbols:
        if symbol == ")":
            break
        if symbol == "|":
            alternatives.append([])
        elif re.fullmatch(r"\d+\*", symbol):
            alternatives += [alternatives[-1]] * (int(symbol[:-1]) - 1)
        else:
            alternatives[-1].append(_choice(symbols) if symbol == "(" else symbol)
    return alternatives


class Grammar:
    def __init__(self, any_words: Sequence[str], seed: int) -> None:
        self.random = Random(seed)
        text = "".join(path.read_text("utf-8") for path in sorted(Path(__file__).with_name("patterns").glob("*.txt")))
        rules = re.findall(r"^(\w+) = (.*(?:\n +.*)*)", text, re.MULTILINE)
        self.rules = {name: _choice(iter(_SYMBOL.findall(body.replace("\n", "|")))) for name, body in rules}
        self.rules["word"] = [[word] for word in any_words]
        self._terms = {name: list(table.values()) for name, table in TABLES.items()}

    def _symbols(self, choice: Choice) -> Iterator[str]:
        for each in self.random.choice(choice):
            if isinstance(each, list):
                yield from self._symbols(each)
            elif each[0] == "<":
                yield from self._symbols(self.rules[each[1:-1]])
            else:
                yield each

    def _phrase(self, table: str, many: bool) -> str:
        term = self.random.choice(
            self._terms[table][: 12 if table == "colour" and self.random.random() < 0.6 else None]
        )
        phrase = self.random.choice(term.phrases + term.near if self.random.random() < 0.65 else term.phrases[:1])
        if phrase[0] == "#" or phrase == "none" or (table == "part" and phrase.endswith("ed")) or len(phrase) < 2:
            return self._phrase(table, many)
        return plural(phrase) if many else phrase

    def draw(self) -> list[Stretch]:
        stretches: list[Stretch] = []
        groups: list[int] = []
        negations: set[int] = set()
        role = "none"
        for n, symbol in enumerate(self._symbols(self.rules["prompt"])):
            if symbol[0] in "[]":
                role = {"]": "none", "[-": "frame"}.get(symbol, symbol[1:])
            elif symbol == "{":
                groups.append(n)
            elif symbol == "}":
                groups.pop()
            elif symbol == "!" and groups and groups[-1] == n - 1:
                negations.add(n - 1)
            else:
                stretch = Stretch(_BRACKETS.get(symbol, symbol), role, tuple(groups), bool(negations & set(groups)))
                if symbol[0] in "$@":
                    self._fill(stretch, symbol)
                elif stretch.role == "none" and len(symbol) > 3 and self.random.random() < _ANY_WORD:
                    stretch.text = self._any_word()
                stretches.append(stretch)
                if stretch.role in _ADJECTIVES and role == "none" and self.random.random() < _ANY_WORD:
                    stretches.append(Stretch(self._any_word(), "none", stretch.groups, False))
        return stretches

    def _any_word(self) -> str:
        return next(self._symbols(self.rules["word"]))

    def _fill(self, stretch: Stretch, symbol: str) -> None:
        name = symbol[1:].removesuffix("+")
        table = ROLES[name] if symbol[0] == "@" else name
        stretch.text = self._phrase(table, symbol.endswith("+"))
        if symbol[0] == "@":
            stretch.role, chance = name, self.random.random()
            if chance < _UNDECLARED and table in ("type", "part", "room", "wall_material"):
                stretch.hint = ""
            elif chance > 1 - _NEWLY_DECLARED and table in ("type", "style", "part", "wall_material"):
                stretch.text, stretch.hint = " ".join(self._symbols(self.rules["novelty"])), table


def mistyped(text: str, random: Random) -> str:
    n, letter = random.randrange(1, len(text) - 1), random.choice("aeioustrnl")
    slips = (text[n + 1], text[n + 1] + text[n], letter + text[n + 1], text[n] * 2 + text[n + 1])
    return text[:n] + random.choice(slips) + text[n + 2 :]
