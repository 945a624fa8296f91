"""Parts whose phrases the encoder missed, cut short or gave other roles; and props that are only scenery."""

import re
from collections.abc import Iterator, Sequence

from ..building_types.declaration import listed
from ..catalogue.props import PROPS
from . import lexicon
from .leftovers import Leftovers
from .matching import longest_first, mention_of, overlaps, with_mention
from .mentions import Mention
from .phrases import ARTICLES, governor, is_head
from .words import clause

_OWNING = ("", "with", "without", "no", "has", "having", "featuring", "plus")
_PLACING = ("on", "in", "over", "above", "under", "along", "from", "off")
# Nouns only after an article, as "well" is not in "well lit".
_ALSO_OTHER_WORDS = listed(
    "well, tank, saw, core, skip, target, plane, hide, steam, camera, screen, drum, star, eye, root, fin, rib, mask, "
    "hatch"
)
# Words that may describe the building itself, before its type.
_DESCRIBING = ("camouflage", "scrap patches", "bloodstains", "graffiti", "barricade")
_COMMON = ("door", "window", "courtyard", "terrace", "platform", "wing", "cross", "outside stair")  # in other senses
_OF_THE_WHOLE = ("wall_material", "wall_colour", "second_colour", "roof_colour", "roof_material", "size", "plan")
_ENCLOSED = re.compile(r"((surrounded|enclosed|ringed|protected) by|behind|inside) an?$")


def _is_the_buildings(match: lexicon.Match | Mention, said: Sequence[Mention], left: Leftovers, main: int) -> bool:
    """Whether a prop is asked for, and is neither scenery nor a word in another sense."""
    word = governor(left, match.first)
    if match.value in _DESCRIBING and match.phrase.endswith("ed"):
        return not left.after(match.stop, 1).startswith("window")
    if match.first < main:
        # A cannon emplacement has a cannon, but a gun shop only sells them.
        is_beside = any(each.role == "type" and each.first == match.stop and each.value != "shop" for each in said)
        is_free = (
            all(each.role == "part" for each in said if each.first == match.first)
            and match.phrase not in _ALSO_OTHER_WORDS
        )
        is_built = match.value in PROPS and not PROPS[match.value].scenic and not match.near
        return not word and (match.value in _DESCRIBING or (is_beside and is_free and is_built))
    before = left.texts[max(left.adjectives(match.first).start - 1, 0) : match.first]
    is_plural = left.texts[match.stop - 1] != match.phrase.split()[-1]
    is_a_noun = (
        match.phrase not in _ALSO_OTHER_WORDS or is_plural or set(before) & {*ARTICLES, "huge", "giant", "big", "large"}
    )
    if not (is_a_noun and is_head(left, match.stop)):
        return False
    if match.value in PROPS and PROPS[match.value].scenic:
        return word in (*_OWNING, "on")
    # "Guarded by" brings a part, and a bare "by" an artist or a neighbour.
    is_passive = "ed by" in " ".join(left.texts[: match.first])
    return word not in ("like", "near", "overlooking", *["by"] * (not is_passive))


def _is_plainly_a_part(match: lexicon.Match, said: Sequence[Mention], left: Leftovers) -> bool:
    """It is in a list of the building's parts, or is where one of them stands, as in "a clock on the tower"."""
    word, start = governor(left, match.first), clause(left.words, match.first).start
    if match.near or match.lacking or not is_head(left, match.stop):
        return False
    if match.value == "podium":
        return word in (*_OWNING, "on")
    if word in _PLACING:
        is_a_place = match.value not in ("door", "window", "courtyard") or match.phrase == "courtyard"
        return is_a_place and any(each.role == "part" and start <= each.stop < match.first for each in said)
    return word in _OWNING and ("with" in left.texts[: match.first] or (start > 0 and match.value not in _COMMON))


def _split_phrases(left: Leftovers) -> Iterator[lexicon.Match]:
    """Those of a prop that have a colour or a material inside them, as "glowing blue lines" has."""
    known = lexicon.phrases("part")
    for at in range(1, len(left.texts) - 1):
        is_adjective = any(left.texts[at] in lexicon.phrases(table) for table in ("colour", "wall_material"))
        if is_adjective and (match := known.get(f"{left.texts[at - 1]} {left.texts[at + 1]}")) and match.value in PROPS:
            yield match._replace(first=at - 1, stop=at + 2)


def _enclosing_walls(left: Leftovers) -> Iterator[lexicon.Match]:
    """As in "surrounded by a brick wall"."""
    for at in (at for at, text in enumerate(left.texts) if text == "wall"):
        adjectives = left.adjectives(at)
        goes_round = left.after(at + 1, 1) in ("around", "round", "enclosing")
        if goes_round or _ENCLOSED.search(left.before(adjectives.start, 3)):
            kind = "garden wall" if "low" in left.texts[adjectives.start : at] else "perimeter wall"
            yield lexicon.phrases("part")[kind]._replace(first=at, stop=at + 1)


def with_missed_parts(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    types = [each for each in said if each.role == "type"]
    main = types[0].stop if types else 0
    for each in types[1:]:  # a compound
        main = each.stop if each.first == main else main
    false = [each for each in said if each.role == "part" and each.value in PROPS]
    false = [each for each in false if not each.phrase or not _is_the_buildings(each, said, left, main)]
    left.taken -= {at for each in false for at in range(each.first, each.stop)}
    said = [each for each in said if each not in false]
    for match in (*_enclosing_walls(left), *_split_phrases(left), *longest_first(left, "part")):
        within, length = [each for each in said if overlaps(each, match)], match.stop - match.first
        is_read = any(each.stop - each.first >= length and each.role == "part" and each.phrase for each in within)
        is_cut = any(each.first < match.first or each.stop > match.stop for each in within)
        if is_read or is_cut or not left.read.isdisjoint(range(match.first, match.stop)):
            continue
        if match.value in PROPS or length > 1:
            fits = _is_the_buildings(match, said, left, main) and not any(
                each.stop <= main for each in within if each.role == "type"
            )
            fits &= length > 1 or not any(each.role in ("roof_material", "roof_form", "side") for each in within)
        else:
            fits = match.first >= main and not within and _is_plainly_a_part(match, said, left)
        if fits:
            negated = match.lacking or governor(left, match.first) in ("no", "without")
            said = with_mention(said, left, mention_of("part", match, negated), within)
    return _with_own_adjectives(said, left, main)


def _with_own_adjectives(said: list[Mention], left: Leftovers, main: int) -> list[Mention]:
    """Brass gears do not make the walls brass."""
    props = [each for each in said if each.role == "part" and each.value in PROPS and each.first >= main]
    own = {at for each in props for at in left.adjectives(each.first) if at >= main}
    own -= {at - step for at in own for step in range(4) if left.texts[at] in ("walls", "roof")}
    gone = [each for each in said if each.role in _OF_THE_WHOLE and each.first in own]
    left.taken -= {at for each in gone for at in range(each.first, each.stop)}
    return [each for each in said if each not in gone]
