"""The inner finish of each piece, from the rooms that it faces."""

from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_ROOF, IS_SLAB, IS_STAIR
from .faces import (
    DROP,
    ENDS,
    IS_A_STOREY,
    IS_CEILED,
    IS_FLOORED,
    IS_IN_A_ROOF,
    LEFT_END,
    RIGHT_END,
    ROOM_NUMBER,
    SCREENS,
    faces_of,
)  # fmt: skip
from .finish import Finish
from .interiors import BARE, SIDES, Scheme, is_bare
from .painting import finishes_of
from .palettes import coats_in
from .sides import purposes_of
from .style import Style
from .styles import STYLES

# From this strength on, a ruin has lost its linings.
_STRIPPED = 0.5
_TAKES = 3  # of a bedroom's colours


def _scheme(style: Style, built_type: str, purpose: str, on_the_ground: bool) -> Scheme:
    scheme = style.interior.scheme(purpose)
    if not is_bare(built_type, purpose) or style.interior.is_always_lined:
        return scheme
    return Scheme(BARE, style.interior.hard_floor if on_the_ground and purpose != "stable" else scheme.floor)


@lru_cache(maxsize=4096)
def _coat(listed: str, luck: str) -> str:
    return " ".join(Random(f"{luck} {listed}").choice(coats_in(listed)))


def _form(scheme: Scheme, face: list[int]) -> str:
    """As `builders.linings` reads it."""
    ends = [f"{end}_{ENDS[face[field]]}" for end, field in (("right", RIGHT_END), ("left", LEFT_END)) if face[field]]
    if scheme.wall == BARE:
        return " ".join([BARE, *ends])
    words = ["skirted"] * face[IS_FLOORED] + ["coved"] * face[IS_CEILED]
    return " ".join(["panelled" if scheme.dado and face[IS_FLOORED] else "plain", *words, *ends])


def _lining(style: Style, index: int, faces: list[list[int]], rooms: list[tuple[Scheme, str] | None]) -> Finish:
    """For a class, from what its two faces look onto: each room's scheme, and the seed of its colours."""
    interior, forms, coats = style.interior, dict[str, Any](), dict[str, str]()
    for face, room, prefix, field in zip(faces, rooms, ("", "far_"), ("behind", "ahead"), strict=True):
        if not room:
            continue
        (scheme, luck), is_lined = room, room[0].wall != BARE
        soffit = interior.soffit if is_lined else interior.bare_soffit
        if IS_A_STOREY[index]:
            forms[field] = _form(scheme, face)
            if style.interior.ceiling == "plain":
                forms[field] = forms[field].replace(" coved", "")
            listed = {f"{prefix}lining": scheme.wall * is_lined, f"{prefix}dado": scheme.dado * face[IS_FLOORED]}
        elif IS_IN_A_ROOF[index]:
            forms["behind"], listed = "plain" if is_lined else BARE, {"lining": scheme.wall * is_lined}
        elif IS_STAIR[index]:
            listed = {"ceiling": soffit}
        elif prefix:
            forms["ahead"], listed = "floored", {"flooring": scheme.floor}
        else:
            # Rooms that are bare share their roof space.
            screens = [side for turn, side in enumerate(SIDES) if face[SCREENS] >> turn & 1] * is_lined
            words = ["beamed" if not is_lined or interior.ceiling in ("beams", "ribs") else "plain", *screens]
            forms["behind"] = " ".join(words + ["ceiled"] * face[IS_CEILED])
            if screens or face[IS_CEILED]:
                forms["eaves_drop"] = face[DROP] / 1000
            listed = {"ceiling": soffit, "lining": scheme.wall * bool(screens)}
        coats |= {role: _coat(each, luck) for role, each in listed.items() if each}
    return Finish.of(forms=forms, linings=coats)


def lined_finishes_of(building: Building, items: Pieces, kit: str) -> tuple[list[Finish], np.ndarray]:
    """As `finishes_of`, with the linings of the rooms. One whose rooms have no purposes, as in 0.1, has none."""
    finishes, which = finishes_of(building, items, kit)
    if not (building.massing and building.massing.cells.room_kinds and kit in STYLES and STYLES[kit].detailed):
        return finishes, which
    faces, built_type = faces_of(building, building.massing, items), building.look.get("finishes", {}).get("type", "")
    names, purposes = np.unique(purposes_of(building, faces[..., ROOM_NUMBER].ravel()), return_inverse=True)
    # Bedrooms differ, and the other rooms of one purpose are alike.
    takes = faces[..., ROOM_NUMBER] % _TAKES * (names == "bedroom")[purposes.reshape(-1, 2)]
    faces[..., ROOM_NUMBER] = purposes.reshape(-1, 2) * _TAKES + takes
    kinds = np.select(
        [mask[items.classes] for mask in (IS_A_STOREY, IS_IN_A_ROOF, IS_ROOF, IS_SLAB, IS_STAIR)], range(1, 6)
    )
    on_the_ground = items.positions[:, 2] < building.massing.origin[2] + CELL / 2
    rows = np.column_stack([which, kinds, on_the_ground & IS_SLAB[items.classes], faces.reshape(len(items), -1)])
    distinct, firsts, rows = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    styles, numbers, lined = [finish.on(STYLES[kit]) for finish in finishes], dict[Finish, int](), []
    for (outer, kind, is_low, *_), first in zip(distinct.tolist(), firsts.tolist(), strict=True):
        finish, style, own = finishes[outer], styles[outer], faces[first].tolist()
        if kind and dict(finish.conditions).get("ruined", 0) < _STRIPPED:
            rooms = [
                (_scheme(style, built_type, name, is_low), f"{building.seed} {name} {take}") if name else None
                for name, take in ((str(names[face[0] // _TAKES]), face[0] % _TAKES) for face in own)
            ]
            finish = finish.with_linings(_lining(style, int(items.classes[first]), own, rooms))
        lined.append(numbers.setdefault(finish, len(numbers)))
    return list(numbers), np.array(lined, int)[rows.ravel()]
