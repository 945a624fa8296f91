"""What a person would call each block. Its stored name never changes; its label follows what it has become."""

from collections import Counter
from collections.abc import Sequence

from ..brief.ground import bounds_of, ground_of, sides_of
from ..brief.roles import ATTIC, UNIT, roles_of
from ..building_types import TYPES
from ..errors import MansardError
from ..massing import Block

_BY_ROLE = {"drum": "dome", "tower tier": "tower top", "tier": "upper part"}
# Types that have their own word for a role.
_BY_TYPE = {
    **{name: {"main": "nave", "range": "aisle"} for name in ("church", "cathedral", "chapel")},
    **{name: {"main": "main range", "range": "wall"} for name in ("castle", "prison")},
    "mosque": {"main": "prayer hall", "tower": "minaret"},
}
_SIDE_ORDER = ("front", "back", "left", "right")
_KEEP_SIDE = 3  # cells


def _noun(block: Block, role: str, building_type: str | None) -> str:
    if block.name == ATTIC:
        return ATTIC
    if block.name.startswith(UNIT):
        return "house"
    if building_type == "castle" and min(block.x1 - block.x0, block.y1 - block.y0) >= _KEEP_SIDE and role != "main":
        return "keep" if role == "tower" else "hall"
    if role in (own := _BY_TYPE.get(building_type or "", {})):
        return own[role]
    if role == "main":
        is_home = building_type in TYPES and TYPES[building_type].family == "home"
        return "main house" if is_home else "main hall" if block.kind == "hall" else "main block"
    return _BY_ROLE.get(role, role)


def labels_of(blocks: Sequence[Block], building_type: str | None) -> tuple[str, ...]:
    """Each is distinct. A side is named for a wing, and for anything of which there are several."""
    nouns = [_noun(block, role, building_type) for block, role in zip(blocks, roles_of(tuple(blocks)), strict=True)]
    bounds, counts, labels = bounds_of(ground_of(*blocks)), Counter(nouns), list[str]()
    main = ground_of(blocks[0])
    for block, noun in zip(blocks, nouns, strict=True):
        sides = sides_of(ground_of(block) - main or ground_of(block), bounds)
        words = [side for side in _SIDE_ORDER if side in sides] or ["centre"] * (counts[noun] > 1)
        if noun == "wing" and counts[noun] <= 2 and len(words) > 1:
            words = [side for side in words if _sticks_out(block, blocks[0], side)][-1:] or words
        stem = " ".join([*words, noun]) if counts[noun] > 1 or noun == "wing" else noun
        # It may not take the stored name of another block.
        taken = labels + [each.name for each in blocks if each is not block]
        labels.append(
            next(each for n in range(2 * len(blocks)) if (each := f"{stem} {n + 1}" if n else stem) not in taken)
        )
    return tuple(labels)


def number_of(name: str, blocks: Sequence[Block], building_type: str | None) -> int:
    """By its stored name, or else its label."""
    if name in (names := [block.name for block in blocks]):
        return names.index(name)
    if name in (labels := labels_of(blocks, building_type)):
        return labels.index(name)
    raise MansardError(f"There is no block called {name!r:.40}; this building has {', '.join(labels)}")


def _sticks_out(block: Block, main: Block, side: str) -> bool:
    beyond = {"front": block.y1 - main.y1, "back": main.y0 - block.y0, "left": main.x0 - block.x0}
    return beyond.get(side, block.x1 - main.x1) > 0
