"""Whether a part that stands has the proportion, the extent or the place that was asked for."""

import numpy as np

from ..catalogue import Tag, class_mask, tagged
from ..dressing import dressing_found
from ..fittings.finding import WINDOW_FORMS
from ..massing.blocks import SIDES
from .block_parts import BLOCK_PARTS, parts_among
from .document import Brief
from .ground import bounds_of, ground_of, shifted
from .roles import BODY, with_role
from .survey import Survey

_LONG_WING, _MOST_OF_A_SIDE, _BY_THE_DOOR, _A_CROWD = 4, 0.7, 2.5, 6  # cells; a share; cells; items


def _of_blocks(survey: Survey, kind: str, asked: str) -> bool | None:
    parts, body = parts_among(survey.blocks, kind), with_role(survey.blocks, *BODY)
    ground, eaves = ground_of(*body), max(block.storeys for block in body)
    covered = frozenset().union(*(part.ground for part in parts))
    walls = [shifted(ground, turn) - ground for turn in range(4)]
    lined = sum(len(wall & covered) >= _MOST_OF_A_SIDE * len(wall) for wall in walls)
    storeys = max(block.storeys for part in parts for block in part.blocks or body)
    return {
        "slender": any(len(part.ground) == 1 for part in parts),
        "tall": storeys > (eaves + 1 if kind in ("tower", "spire") else 1),
        "long": any(np.ptp(np.reshape(bounds_of(part.ground), (2, 2)), axis=1).max() >= _LONG_WING for part in parts),
        "full": lined > 0 or (kind == "arcade" and len(covered & ground) > 3),
        "flanking": any("front" in part.sides for part in parts) or None,
        "around": lined > 2,
        "beneath": 2 * len(covered & ground) >= len(ground),
    }.get(asked)


def has_quality(survey: Survey, part: Brief, key: str) -> bool | None:
    """None where nothing measures it."""
    kind, asked, pieces = part["kind"], part[key], survey.pieces
    if kind in BLOCK_PARTS:
        kind = "porch" if (kind, asked) == ("terrace", "around") else kind
        return _of_blocks(survey, kind, asked) if parts_among(survey.blocks, kind) else None
    if kind == "balcony" and key == "extent":
        sides = set(pieces.turns[class_mask("ring_balcony")[pieces.classes]].tolist())
        return len(sides) > (asked == "around" and part.get("side") not in SIDES)
    if kind == "window" and asked in ("tall", "around"):
        shown = class_mask(*WINDOW_FORMS["arched" if asked == "tall" else "large"])[pieces.classes]
        return len(set(pieces.turns[shown].tolist())) > (asked == "around")
    if not (items := [each.item for each in dressing_found(survey.building, kind) or ()]):
        return None
    if asked in ("flanking", "overhead"):
        doors = survey.places[tagged(Tag.DOOR | Tag.ARCH)[pieces.classes] & (survey.places[:, 2] < 1)]
        places = survey.places_of(survey.building.dressing[np.array(items)])
        near = np.abs(places[:, None, :2] - doors[:, :2]).max(axis=2).min(axis=1, initial=np.inf)
        return bool((near <= (_BY_THE_DOOR if asked == "flanking" else 0.6)).any())
    if asked == "beneath":
        x, y, _ = np.rint(survey.places_of(survey.building.dressing[np.array(items)])).astype(int).T
        return not ground_of(*survey.blocks).isdisjoint(zip(x.tolist(), y.tolist(), strict=True))
    return True if asked == "everywhere" and len(items) >= _A_CROWD else None
