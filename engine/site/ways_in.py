"""Which doors, porches and terraces get steps to the land."""

from collections.abc import Sequence

import numpy as np

from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS, IS_DOOR, SPANS, Tag, class_mask
from ..graph import regions
from ..massing import FRONT
from .land import Land
from .platform import Platform
from .router import Router

_BARRIERS = Tag.WALL | Tag.RAIL | Tag.ROOF | Tag.DOOR
_FOR_WHEELS = class_mask("garage_door", "barn_door", "wide_barn_door", "hangar_door")
# In risers: the most for a lesser door, and what counts against a flight that is off the front or a cell from its door.
_LESSER_FLIGHT, _OFF_THE_FRONT, _A_CELL = 17, 14, 2


def outer_doors(platform: Platform) -> np.ndarray:
    """The indices of the pieces that are doors on the platform's rim. Those at the front come first."""
    pieces = platform.building.pieces
    doors = np.flatnonzero(
        IS_DOOR[pieces.classes] & pieces.is_square & (pieces.positions[:, 2] < platform.level + CELL)
    )
    gaps = np.abs(pieces.positions[doors, None, :2] - platform.ports[:, :2]).sum(axis=2)
    doors = doors[((gaps <= CELL / 2 + 1) & (pieces.turns[doors, None] == platform.rim[:, 2])).any(axis=1)]
    return doors[np.lexsort((pieces.classes[doors] == CLASS_INDEX["door"], pieces.turns[doors] != FRONT))]


def heads_at(platform: Platform, sides: np.ndarray) -> np.ndarray:
    """Where steps would start from some sides of the rim: the top of a floor, or of a terrace."""
    heads, grid = platform.ports[sides], platform.grid
    heads[:, 2] = np.where(
        platform.paved[*platform.rim[sides, :2].T],
        platform.level,
        grid.to_units(grid.to_metres(heads) + grid.slab / 2)[:, 2].round(),
    )
    return heads


def open_sides(platform: Platform) -> np.ndarray:
    """A mask of the rim's sides that have neither a door nor a barrier."""
    return ~platform.has(_BARRIERS, platform.ports)


def _goals(platform: Platform) -> np.ndarray:
    """The positions before doors and outside stairs."""
    pieces = platform.building.pieces
    doors = pieces[IS_DOOR[pieces.classes] & (pieces.positions[:, 2] < platform.level + CELL)]
    before = doors.positions + np.pad(DIRECTIONS[doors.turns], ((0, 0), (0, 1))) * CELL / 4
    return np.vstack([before, platform.outside_stairs[:, 0]])


def _to_open_areas(platform: Platform, router: Router, goals: np.ndarray, done: Sequence[int] = ()) -> list[int]:
    """A flight to each porch or terrace with a goal, unless it has one at a `done` side. Returns their sides."""
    x, y, turns = platform.rim.T
    areas, is_open, served = regions(platform.deck, platform.parted_by(_BARRIERS)), open_sides(platform), []
    # Nobody passes under a stair.
    is_open &= ~(platform.marked(platform.outside_stairs) & ~platform.marked(platform.outside_stairs[:, 0]))[x, y]
    wanted = np.intersect1d(areas[x, y][is_open], areas[platform.marked(goals)])
    for area in np.setdiff1d(wanted, areas[x, y][list(done)]).tolist():
        sides = np.flatnonzero(is_open & (areas[x, y] == area))
        own = goals[areas[*platform.columns_at(goals).T] == area]
        away = np.abs(platform.ports[sides, None, :2] - own[:, :2]).sum(axis=2).min(axis=1) / CELL
        ways = router.best(heads_at(platform, sides), turns[sides])
        costs = (
            [way.cost if way else np.inf for way in ways] + _OFF_THE_FRONT * (turns[sides] != FRONT) + _A_CELL * away
        )
        if way := ways[best := int(costs.argmin())]:
            router.take(way)
            served.append(int(sides[best]))
    return served


def ways_in(platform: Platform, land: Land, timber: bool) -> tuple[Router, list[int]]:
    """With the doors that no steps could be found for. A plain door has a long flight only if it is the one way in."""
    router, pieces, stranded = Router(platform, land, timber), platform.building.pieces, []
    wholes = regions(platform.deck)[*platform.rim[:, :2].T]
    served = _to_open_areas(platform, router, _goals(platform))
    entered = set(wholes[served])
    for door in outer_doors(platform).tolist():
        index, position = pieces.classes[door], pieces.positions[door]
        side = np.abs(platform.ports[:, :2] - position[:2]).sum(axis=1).argmin(keepdims=True)
        head = np.column_stack([position[None, :2], heads_at(platform, side)[:, 2]])
        (way,) = router.best(head, pieces.turns[[door]], bool(SPANS[index] > 1), bool(_FOR_WHEELS[index]))
        if way and (way.cost <= _LESSER_FLIGHT or index != CLASS_INDEX["door"] or wholes[side[0]] not in entered):
            router.take(way)
            entered.add(wholes[side[0]])
        else:
            stranded.append(door)
    # A porch with no door, such as a forge's, takes what room is left.
    _to_open_areas(platform, router, platform.positions(np.argwhere(platform.floored & platform.deck)), served)
    return router, stranded
