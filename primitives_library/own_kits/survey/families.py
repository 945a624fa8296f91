"""Which meshes belong together, by the materials that show on them, or else by the words in their names."""

from collections import Counter
from collections.abc import Sequence

from ....engine.brief.vocabulary import COLOURS
from ....engine.own_kits.words import ODDITIES, answers_to, is_masonry, is_wooden
from ..specimen import Specimen
from .found import Found

_MAJOR = 0.12  # of a wall's face

Member = tuple[Specimen, Found]


def _telling_words(specimen: Specimen) -> str:
    words = (
        word
        for word in specimen.words
        if word in COLOURS or word in ("gray", "plaster") or is_masonry(word) or is_wooden(word)
    )
    return " ".join(words)


def _by_words(members: Sequence[Member], families: list[str]) -> list[str]:
    """Where materials tell none apart. A mesh whose name says nothing suits any family."""
    if len(set(families)) > 1:
        return families
    named = [_telling_words(specimen) for specimen, _ in members]
    return named if len(set(named) - {""}) > 1 else families


def _with_colour(family: str, members: Sequence[Member]) -> str:
    """With the colour that all of its meshes are called, so that a prompt can ask for it."""
    colours = [each for each in COLOURS if all(specimen.says(each) for specimen, _ in members)]
    return " ".join([family, *(each for each in colours if not answers_to(family, each))]).strip()


def _named(members: Sequence[Member], families: list[str]) -> list[str]:
    families = _by_words(members, families)
    own = {name: [member for member, its in zip(members, families, strict=True) if its == name] for name in families}
    return [_with_colour(name, own[name]) for name in families]


def by_main_swatch(members: Sequence[Member]) -> list[str]:
    return _named(members, [next(iter(each.swatches), "") for _, each in members])


def of_walls(members: Sequence[Member]) -> list[str]:
    """Each plain wall that has no other's materials among its own starts a family, and the rest join the likest."""
    plain = sorted(
        (each for specimen, each in members if each.measures.role == "wall" and not specimen.says(" ".join(ODDITIES))),
        key=lambda each: each.measures.detail,
    )
    majors = [frozenset(name for name, share in each.swatches.items() if share > _MAJOR) for each in plain]
    founders: dict[frozenset[str], dict[str, float]] = {}
    for each, own in zip(plain, majors, strict=True):
        if not any(other < own for other in majors):
            founders.setdefault(own, each.swatches)
    if not founders:
        return ["" for _ in members]
    counts = Counter(name for own in founders for name in own)
    names = {own: min(own, key=lambda name: (counts[name], -founders[own][name]), default="") for own in founders}

    def likest(swatches: dict[str, float]) -> str:
        return names[
            max(founders, key=lambda own: (swatches.get(names[own], 0), sum(swatches.get(name, 0) for name in own)))
        ]

    return _named(members, [likest(each.swatches) for _, each in members])
