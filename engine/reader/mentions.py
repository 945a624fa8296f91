"""From tagged words to mentions: stretches of a prompt that each name one value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from . import lexicon
from .encoder import ROLES
from .tagger import Tagger, Tags
from .words import Word

_NAMES = tuple(ROLES)
# The least cosine at which a word that no phrase has is taken for the most similar that one does.
_LIKENESS = {"type": 0.45, "part": 0.62, "room": 0.62, "wall_material": 0.62, "style": 0.62}
# A prompt nearly always names a type, so a small chance is enough where no word has a greater one.
_LEAST_TYPE_CHANCE = 0.02


@dataclass(frozen=True)
class Mention:
    role: str
    first: int
    stop: int
    value: str = ""  # empty for a role that has no table
    phrase: str = ""
    near: bool = False
    negated: bool = False


def _likeliest(words: Sequence[Word], tags: Tags, found: dict[str, list[lexicon.Match]]) -> list[str]:
    """Each word's role. One that would give it no value must be far likelier than the rest."""
    fits = np.ones_like(tags.chances)
    for n, table in enumerate(ROLES.values()):
        if table:
            fits[:, n] = 0.2 if table in _LIKENESS else 0.02
            fits[[word.is_colour_code for word in words], n] = table == "colour"
            for match in found[table]:
                fits[match.first : match.stop, n] = 1
    roles = [_NAMES[n] for n in (tags.chances * fits).argmax(-1)]
    if "type" not in roles:
        chances = tags.chances[:, _NAMES.index("type")]
        unused = [each for each in found["type"] if roles[each.stop - 1] == "none"]
        best = max(unused, key=lambda each: chances[each.stop - 1], default=None)
        if best and chances[best.stop - 1] > _LEAST_TYPE_CHANCE:
            roles[best.stop - 1] = "type"
    return roles


def _chosen(found: list[lexicon.Match], roles: list[str], run: range) -> list[lexicon.Match]:
    """The longest phrases that touch a run of words with one role, and take no word that has another use."""
    free = {"none", "frame", roles[run.start]}
    if roles[run.start] == "type":  # a steel mill is a factory, whatever it is made of
        free |= {"wall_material", "part"}
    touching = [each for each in found if each.first < run.stop and each.stop > run.start]
    chosen: list[lexicon.Match] = []
    for match in sorted(touching, key=lambda each: (each.first - each.stop, -each.first)):
        apart = all(match.stop <= other.first or match.first >= other.stop for other in chosen)
        if apart and all(role in free for role in roles[match.first : match.stop]):
            chosen.append(match)
    return sorted(chosen)


def _guessed(tagger: Tagger, words: Sequence[Word], run: range, table: str) -> Iterator[lexicon.Match]:
    """A colour's code, or the phrase that is most like the run's last word."""
    at, text = run[-1], words[run[-1]].text
    if table == "colour" and words[at].is_colour_code:
        yield lexicon.Match(at, at + 1, text, text)
    elif table in _LIKENESS and text.isalpha():
        # A compound is a kind of its last part: a bakehouse is a house.
        endings = (lexicon.phrases(table).get(text[n:]) for n in range(3, len(text) - 3))
        match, likeness = next(((each, 1.0) for each in endings if each), None) or tagger.nearest(text, table)
        if likeness >= _LIKENESS[table] and not match.lacking:
            yield lexicon.Match(run.start, run.stop, match.phrase * (table == "type"), match.value, near=True)


def mentions(tagger: Tagger, words: Sequence[Word], tags: Tags) -> tuple[list[str], list[Mention]]:
    """Each word's role, and the mentions in order."""
    texts = [word.text for word in words]
    found = {table: lexicon.matches(texts, table) for table in lexicon.TABLES}
    roles, said = _likeliest(words, tags, found), []
    for role, members in groupby(range(len(words)), roles.__getitem__):
        places = list(members)
        run, table = range(places[0], places[-1] + 1), ROLES[role]
        if not table:
            said += [Mention(role, at, at + 1) for at in run if role not in ("none", "frame")]
            continue
        for match in _chosen(found[table], roles, run) or _guessed(tagger, words, run, table):
            negated = match.lacking or bool(tags.negated[max(match.first, run.start)])
            said.append(Mention(role, match.first, match.stop, match.value, match.phrase, match.near, negated))
    return roles, said
