"""The parts that stand, each with its place: made of blocks, fitted in slots, or hung on as dressing."""

from typing import NamedTuple

import numpy as np

from ..catalogue import IS_WALL, Tag, class_mask, tagged
from ..dressing import dressing_found
from ..fittings.finding import find
from ..massing.blocks import FRONT, SIDES
from .block_parts import BLOCK_PARTS, BlockPart, parts_among
from .ground import bounds_of, ground_of, sides_of
from .roles import BODY, UNIT, with_role
from .survey import Survey

_IS_DOOR, _IS_COLUMN, _IS_ARCH = map(tagged, (Tag.DOOR, Tag.COLUMN, Tag.ARCH))
_IS_LARGE = class_mask("great_chimney", "wide_door", "barn_door", "wide_barn_door", "hangar_door")
_IS_LARGE |= class_mask("tall_window", "lancet_window", "rose_window", "wide_rose_window")


class Standing(NamedTuple):
    """One of a part."""

    sides: frozenset[str]
    storey: int = 0  # of a piece in a wall
    shape: str = ""  # if it can be told, as for its size
    size: str = ""
    cells: int = 0  # that a part made of blocks covers


def _shows(survey: Survey, kind: str, part: BlockPart) -> int:
    """How many of the kind the pieces show at a place that the blocks have for it."""
    classes, heights = survey.pieces.classes, survey.places[:, 2]
    match kind:
        case "spire" | "dome":
            return survey.has_its_roof(part.blocks[0])
        case "arcade":
            return bool((survey.over(part.ground) & _IS_ARCH[classes]).any())
        case "terrace":
            return bool((survey.over(part.ground) & _IS_DOOR[classes] & (heights // 1 == part.level)).any())
        case "jetty":
            return any("jettied" in survey.shapes(block, IS_WALL, 1) for block in part.blocks)
        case "courtyard":
            return not part.ground & survey.enclosed
    return 1


def _size_of(kind: str, part: BlockPart) -> str:
    if kind == "gateway":
        return ("small", "large")[part.blocks[0].storeys > 1]
    most = {"tower": 1, "spire": 1, "dome": 1, "porch": 2, "wing": 4}.get(kind)
    return ("small", "large")[len(part.ground) > most] if most else ""


def _columns(survey: Survey, part: BlockPart) -> list[Standing]:
    """Those round a core are each on the side where they stand."""
    chosen = survey.over(part.ground) & _IS_COLUMN[survey.pieces.classes] & (survey.places[:, 2] < 1)
    if not set(part.blocks) & set(with_role(survey.blocks, "canopy")):
        return [Standing(part.sides, 1)] * int(chosen.sum())
    x0, x1, y0, y1 = bounds_of(part.ground)
    edges = np.rint(survey.places[chosen][:, [0, 1, 0, 1]] + 0.5) == (x1, y1, x0, y0)
    return [Standing(frozenset(np.array(SIDES)[each].tolist()), 1) for each in edges]


def _of_blocks(survey: Survey, kind: str) -> list[Standing]:
    if kind == "columns":
        return [each for part in parts_among(survey.blocks, kind) for each in _columns(survey, part)]
    return [
        Standing(
            part.sides,
            part.level + 1,
            survey.shape_of(part.blocks[0]) if part.blocks else "square",
            _size_of(kind, part),
            len(part.ground),
        )
        for part in parts_among(survey.blocks, kind)
        for _ in range(_shows(survey, kind, part))
    ]


def _fitted(survey: Survey, indices: np.ndarray, turns: np.ndarray | None) -> list[Standing]:
    """One in a wall is at the side that it faces, and one in the front also at the end where it stands."""
    bounds, top = bounds_of(ground_of(*with_role(survey.blocks, *BODY))), int(survey.storeys + 0.5)
    standing = []
    for number, (x, y, z) in enumerate(survey.places[indices].tolist()):
        at, storey = sides_of([(x, y)], bounds), int(z // 1) + 1
        if turns is not None:
            at = frozenset({SIDES[turns[number]]}) | at - {"front", "back"} - (
                {"left", "right"} if turns[number] != FRONT else set()
            )
        standing.append(
            Standing(
                at | {"top"} if storey >= top else at,
                storey,
                size="large" * int(_IS_LARGE[survey.pieces.classes[indices[number]]]),
            )
        )
    return standing


def _hung(survey: Survey, kind: str) -> list[Standing] | None:
    hung, scales = dressing_found(survey.building, kind), survey.building.dressing.scales.max(axis=1, initial=0)
    sizes = np.select([scales > 1, scales < 1], ["large", "small"], "").tolist()
    return None if hung is None else [Standing(each.sides, each.storey, size=sizes[each.item]) for each in hung]


def standing(survey: Survey, kind: str, form: str = "") -> list[Standing] | None:
    """None where nothing can tell. A window may be looked for in one `form` only."""
    if kind in BLOCK_PARTS:
        return _of_blocks(survey, kind) + ((_hung(survey, "deck") or []) if kind == "terrace" else [])
    if (found := find(survey.pieces, kind, form)) is not None:
        return _fitted(survey, *found)
    return _hung(survey, kind)


def houses_in_a_row(survey: Survey) -> int:
    """Those with a door to the street."""
    doors = _IS_DOOR[survey.pieces.classes] & (survey.places[:, 2] < 1) & (survey.pieces.turns == FRONT)
    houses = [block for block in survey.blocks if block.name.startswith(UNIT)]
    return sum(bool((doors & survey.over(ground_of(each))).any()) for each in houses) or 1
