"""From a noun phrase to the things that it names."""

from collections.abc import Iterator
from itertools import product

from ...brief.vocabulary.parts import ALSO_ASKS
from ...catalogue.dressing import NARROWER
from ...massing.blocks import SIDES
from ..things import BLOCKS, SURFACES, Thing
from .clauses import Phrase
from .tokens import Token

_MOSTLY_INDOORS = ("carpets",)


def _kind_of(noun: Token) -> tuple[str, str]:
    senses = noun.senses
    if "thing" in senses:
        return senses["thing"], ""
    if (narrower := ALSO_ASKS.get(noun.text.removesuffix("s"))) in NARROWER.get(senses.get("part", ""), ()):
        return str(narrower), ""
    if "furniture" in senses and (senses.get("part") in _MOSTLY_INDOORS or senses["furniture"] == "stool"):
        return "furniture", senses["furniture"]
    if "part" in senses and not (noun.near and len(senses) > 1):
        return senses["part"], senses.get("furniture") or senses.get("roof_form", "") * (senses["part"] == "dome")
    if "furniture" in senses and ("room" not in senses or senses["furniture"] in ("bed", "bath")):
        return "furniture", senses["furniture"]
    return ("room", senses["room"]) if "room" in senses else ("building", senses["type"])


def _head(phrase: Phrase) -> Thing:
    """ "The thatch" is the roof, and "the ivy" a condition."""
    if phrase.nouns:
        kind, name = _kind_of(noun := phrase.nouns[-1])
        return Thing(
            kind, name, plural=noun.text.endswith("s") and (not noun.text.endswith("ss") or "lacking" in noun.senses)
        )
    senses = phrase.qualities[-1].senses if phrase.qualities and "the" in phrase.articles else {}
    if "it" in phrase.articles or phrase.aspect is not None:
        return Thing()
    if "condition" in senses:
        return Thing("condition", senses["condition"])
    if senses.keys() & {"roof_material", "roof_form"} and not senses.keys() & {"wall_material", "shape"}:
        return Thing("roof")
    if "wall_material" in senses:
        return Thing("timber" if senses["wall_material"] == "timber" else "walls")
    return Thing()


def things_of(phrase: Phrase) -> Iterator[Thing]:
    """One for each side, where it lists several."""
    thing, sides = _head(phrase), list(phrase.sides)
    count = None if phrase.count is None else int(phrase.count)
    if thing.kind == "side" and not sides and (thing.plural or phrase.articles & {"both", "every"}):
        sides = [SIDES if "every" in phrase.articles else ("left", "right")]
    marks = (
        [pair for each in phrase.qualities for pair in each.senses.items()]
        if "the" in phrase.articles or (phrase.is_definite and phrase.nouns)
        else []
    )
    pick = "other" if {"the", "another"} <= phrase.articles else phrase.pick
    thing = thing._replace(
        pointed="this" in phrase.articles,
        every=bool(phrase.articles & {"every", "both"}),
        count=count,
        marks=(*marks, *[("pick", pick)] * bool(pick)),
        storey=phrase.storey,
    )
    for ways in product(*sides):
        own = thing._replace(
            sides=ways, plural=thing.plural and not (thing.kind in BLOCKS and any(each[1:] for each in sides))
        )
        # In "left tower roof" and "ground floor windows", what is said first is said of the first noun.
        for noun in phrase.nouns[-2::-1]:
            kind, name = _kind_of(noun)
            if kind in (*BLOCKS, "room", "dormer", "dome", "spire") and own.kind not in (*BLOCKS, "side"):
                host = Thing(kind, name, ways, pointed=own.pointed, marks=own.marks)
                own = own._replace(sides=(), pointed=False, marks=(), host=host)
            elif (kind, own.kind) == ("neon", "sign"):
                own = own._replace(kind=kind)
            elif kind == "roof" and own.kind not in SURFACES:
                own = own._replace(sides=(*own.sides, "top"))
            elif own.kind in ("piece", "block", "building") and kind not in ("storey", "building"):
                own = own._replace(kind=kind, name=name)
        if phrase.pick == "main" and own.kind in SURFACES and not own.host:
            own = own._replace(host=Thing("main"))
        yield own._replace(kind="walls") if own.kind == "side" else own
