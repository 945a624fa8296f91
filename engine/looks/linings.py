"""The inner finish of each piece, from the rooms that it faces."""

from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, HALF_EXTENTS, IS_ROOF, IS_SLAB, IS_STAIR, Tag, class_mask, tagged
from ..conditions.kinds import IS_INNER, IS_PANEL
from ..massing.cells import HALL, ROOF, ROOM
from .ceilings import ceiled_columns, shifted_columns
from .finish import Finish
from .interiors import BARE, SIDES, Scheme, is_bare
from .painting import finishes_of
from .palettes import coats_in
from .sides import among, cells_at, offset, purposes_of
from .style import Style
from .styles import STYLES

_IS_GABLE = tagged(Tag.GABLE) | class_mask("low_wall")
_IS_WALL = IS_PANEL & tagged(Tag.WALL | Tag.DOOR) & ~tagged(Tag.ARCH) & ~_IS_GABLE
# From this strength on, a ruin has lost its linings.
_STRIPPED = 0.5
# A face that ends at an outer corner is mitred, and one that steps back to a partition is returned.
_ENDS = ("", "mitred", "returned")
# What a face of a piece looks onto. Wraps are of `_ENDS`, screens a bit for each side, and a drop is in millimetres.
ROOM_NUMBER, IS_FLOORED, IS_CEILED, WRAPS_RIGHT, WRAPS_LEFT, SCREENS, DROP = range(_FIELDS := 7)


def _wall_faces(building: Building, walls: Pieces, side: int) -> np.ndarray:
    pieces, faces = building.pieces, np.zeros((len(walls), _FIELDS), int)
    use, rooms = cells_at(building, inside := offset(walls, side / 2, 0.01))
    faces[:, ROOM_NUMBER] = rooms * np.isin(use, (ROOM, HALL)) * (IS_INNER[walls.classes] | (side < 0))
    if (in_a_gable := (use == ROOF) & (side < 0)).any():
        below = _under_the_roof(building, inside[in_a_gable], walls.turns[in_a_gable])
        faces[in_a_gable, ROOM_NUMBER] = below[:, ROOM_NUMBER] * (1 - below[:, IS_CEILED])
    # The well over a stair has no floor, as the upper part of a hall has none.
    stairs = pieces.positions[IS_STAIR[pieces.classes]] * [1, 1, 0]
    stairs[:, 2] = (pieces.positions[IS_STAIR[pieces.classes], 2] // CELL + 0.5) * CELL
    middles = offset(walls, side / 2)
    faces[:, IS_FLOORED] = (use == ROOM) & ~among(middles - [0, 0, CELL], stairs)
    faces[:, IS_CEILED] = (cells_at(building, inside + np.array([0, 0, CELL]))[0] != HALL) & ~among(middles, stairs)
    faces[in_a_gable, IS_CEILED] = 0
    # Where no wall as thick carries on or turns this way, the face runs on round the corner.
    lengths = HALF_EXTENTS[walls.classes, 1] / CELL
    others = pieces[_IS_WALL[pieces.classes]]
    spans = HALF_EXTENTS[others.classes, 1] / CELL - 0.5
    bays = np.vstack([offset(others, 0, end * spans) for end in (-1, 1)])
    outer_bays = bays[~np.tile(IS_INNER[others.classes], 2)]
    for column, end in ((WRAPS_RIGHT, -1), (WRAPS_LEFT, 1)):
        beyond = offset(walls, 0, end * (lengths + 0.5)), offset(walls, side / 2, end * lengths)
        (goes_on, turns), is_inner = (among(each, bays) for each in beyond), IS_INNER[walls.classes]
        is_last = ~is_inner & ~among(beyond[0], outer_bays) & ~among(beyond[1], outer_bays)
        faces[:, column] = np.select([~goes_on & ~turns, is_last & goes_on & turns, is_last & goes_on], [1, 1, 2])
    return faces * (faces[:, :1] > 0)


def _under_the_roof(building: Building, points: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """The top room of the column that holds each point, whether it has a ceiling, and how far down that is."""
    assert building.massing
    cells, faces = building.massing.cells, np.zeros((len(points), _FIELDS), int)
    at = np.rint((points - building.massing.origin)[:, :2] / CELL).astype(int) - cells.window[:2]
    column = tuple(at.clip(0, np.subtract(cells.indoor.shape, 1)).T)
    eaves = building.massing.origin[2] + cells.indoor[column] * CELL
    rooms = cells_at(building, np.column_stack([points[:, :2], eaves - CELL / 2]))[1]
    faces[:, ROOM_NUMBER] = rooms * (cells.indoor[column] == cells.storeys[column]) * (points[:, 2] > eaves)
    faces[:, IS_CEILED] = ceiled_columns(building)[column]
    if not faces[:, IS_CEILED].all():
        for turn in range(4):
            beyond = np.column_stack(
                [
                    (at + cells.window[:2] + DIRECTIONS[(turns + turn) % 4]) * CELL + building.massing.origin[:2],
                    eaves - CELL / 2,
                ]
            )
            (use, others), over = cells_at(building, beyond), cells_at(building, beyond + np.array([0, 0, CELL]))[0]
            faces[:, SCREENS] |= (np.isin(use, (ROOM, HALL)) & (others != rooms) & (over == ROOF)) << turn
        faces[:, SCREENS] *= (1 - faces[:, IS_CEILED]) * ~np.logical_or(*shifted_columns(building))[column]
    drops = building.grid.to_metres(points) - building.grid.to_metres(np.column_stack([points[:, :2], eaves]))
    faces[:, DROP] = np.rint(1000 * drops[:, 2]) * faces[:, [IS_CEILED, SCREENS]].any(axis=1)
    return faces * (faces[:, :1] > 0)


def _faces(building: Building, items: Pieces) -> np.ndarray:
    """(items, 2, fields): behind and ahead of a wall, or under and over a slab or roof."""
    faces, walls, slabs = np.zeros((len(items), 2, _FIELDS), int), _IS_WALL[items.classes], IS_SLAB[items.classes]
    roofs, gables = IS_ROOF[items.classes], _IS_GABLE[items.classes]
    for number, side in enumerate((-1, 1)):
        faces[walls, number] = _wall_faces(building, items[walls], side)
        use, rooms = cells_at(building, offset(items[slabs], 0, 0, side / 4))
        faces[slabs, number, ROOM_NUMBER] = rooms * np.isin(use, (ROOM, HALL))
    stairs = IS_STAIR[items.classes]
    faces[stairs, 0, ROOM_NUMBER] = cells_at(building, items.positions[stairs])[1]
    beside = [offset(items[gables], x, 0.01) for x in (-0.25, 0.25)]
    under = _under_the_roof(
        building,
        np.vstack([items.positions[roofs], *beside]),
        np.append(items.turns[roofs], np.zeros(2 * gables.sum(), int)),
    )
    faces[roofs, 0], *ends = np.split(under, np.cumsum([roofs.sum(), gables.sum()]))
    for number, (points, face) in enumerate(zip(beside, ends, strict=True)):
        is_seen = (cells_at(building, points)[0] == ROOF) & (face[:, IS_CEILED] == 0)
        faces[gables, number, ROOM_NUMBER] = face[:, ROOM_NUMBER] * is_seen
    return faces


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
    ends = [
        f"{end}_{_ENDS[face[field]]}" for end, field in (("right", WRAPS_RIGHT), ("left", WRAPS_LEFT)) if face[field]
    ]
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
        if _IS_WALL[index]:
            forms[field] = _form(scheme, face)
            if style.interior.ceiling == "plain":
                forms[field] = forms[field].replace(" coved", "")
            listed = {f"{prefix}lining": scheme.wall * is_lined, f"{prefix}dado": scheme.dado * face[IS_FLOORED]}
        elif _IS_GABLE[index]:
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
            listed = {
                "ceiling": soffit,
                "lining": scheme.wall * bool(screens),
            }
        coats |= {role: _coat(each, luck) for role, each in listed.items() if each}
    return Finish.of(forms=forms, linings=coats)


def lined_finishes_of(building: Building, items: Pieces, kit: str) -> tuple[list[Finish], np.ndarray]:
    """As `finishes_of`, with the linings of the rooms. One whose rooms have no purposes, as in 0.1, has none."""
    finishes, which = finishes_of(building, items, kit)
    if not (building.massing and building.massing.cells.room_kinds and kit in STYLES and STYLES[kit].detailed):
        return finishes, which
    faces, built_type = _faces(building, items), building.look.get("finishes", {}).get("type", "")
    names, purposes = np.unique(purposes_of(building, faces[..., ROOM_NUMBER].ravel()), return_inverse=True)
    # Bedrooms differ, and the other rooms of one purpose are alike.
    takes = faces[..., ROOM_NUMBER] % 3 * (names == "bedroom")[purposes.reshape(-1, 2)]
    faces[..., ROOM_NUMBER] = purposes.reshape(-1, 2) * 3 + takes
    kinds = np.select([mask[items.classes] for mask in (_IS_WALL, _IS_GABLE, IS_ROOF, IS_SLAB, IS_STAIR)], range(1, 6))
    on_the_ground = items.positions[:, 2] < building.massing.origin[2] + CELL / 2
    rows = np.column_stack([which, kinds, on_the_ground & (kinds == 4), faces.reshape(len(items), -1)])
    distinct, firsts, rows = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    styles, numbers, lined = [finish.on(STYLES[kit]) for finish in finishes], dict[Finish, int](), []
    for (outer, kind, is_low, *_), first in zip(distinct.tolist(), firsts.tolist(), strict=True):
        finish, style, own = finishes[outer], styles[outer], faces[first].tolist()
        if kind and dict(finish.conditions).get("ruined", 0) < _STRIPPED:
            rooms = [
                (_scheme(style, built_type, name, is_low), f"{building.seed} {name} {take}") if name else None
                for name, take in ((str(names[face[0] // 3]), face[0] % 3) for face in own)
            ]
            finish = finish.with_linings(_lining(style, int(items.classes[first]), own, rooms))
        lined.append(numbers.setdefault(finish, len(numbers)))
    return list(numbers), np.array(lined, int)[rows.ravel()]
