"""Which rooms can be walked to from outside.

Tiles, stairs and the ground have ports at the middles of their edges. A walker crosses where two ports coincide
and nothing bars the way.
"""

from functools import cache

import numpy as np

from ..building.contact import point_keys
from ..catalogue import CELL, IS_STAIR, PIECE_CLASSES, Tag, tagged, turned
from ..graph import components
from .air import Air
from .surfaces import UP, Surfaces
from .tiles import SIDES, Tiles, matches

# A ladder will do for a storey of at most this many tiles: a stair with its landings needs six.
TOWER_TILES = 5

_HEADROOM = 200
_BARRIERS = Tag.WALL | Tag.ROOF | Tag.RAIL


@cache
def _stair_ends(piece_class: int, turn: int) -> np.ndarray:
    """Its ports. A flight that hugs a wall starts off the middle of its tile's edge."""
    ends = np.array(PIECE_CLASSES[piece_class].path)[[0, -1]]
    ends[:, :2] -= np.fmod(ends[:, :2], CELL // 2)
    return turned(ends, turn)


@cache
def _stair_treads(piece_class: int, turn: int) -> np.ndarray:
    return turned(np.array(PIECE_CLASSES[piece_class].path)[1:-1] + UP * 50, turn)


def cramped_stairs(surfaces: Surfaces, air: Air) -> np.ndarray:
    owners, treads = surfaces.spread(IS_STAIR[surfaces.classes], _stair_treads)
    return np.unique(owners[~air.is_clear(treads, _HEADROOM)])


def _bare_ground(surfaces: Surfaces, tiles: Tiles, margin: int) -> np.ndarray:
    """Stand-in tiles around and between the slabs. The first lies well outside the building."""
    low, high = surfaces.positions.min(axis=0) // CELL - margin, surfaces.positions.max(axis=0) // CELL + 2 + margin
    cells = np.mgrid[low[0] : high[0], low[1] : high[1], 0:1].reshape(3, -1).T * CELL
    return cells[~np.isin(point_keys(cells), point_keys(tiles.centres))]


def reachable_tiles(surfaces: Surfaces, air: Air, tiles: Tiles, cut_off: np.ndarray) -> np.ndarray:
    """`cut_off` are the ports, in the file's frame, at which the land is out of reach."""
    centres = np.concatenate([tiles.centres, _bare_ground(surfaces, tiles, 4 if len(cut_off) else 1)])
    standable = np.flatnonzero(air.is_clear(tiles.centres, _HEADROOM) & ~tiles.under_stair)
    standable = np.concatenate([standable, np.arange(len(tiles.centres), len(centres))])
    tile_ports = (centres[standable, None] + SIDES).reshape(-1, 3)

    stairs = IS_STAIR[surfaces.classes]
    stairs[cramped_stairs(surfaces, air)] = False
    stair_owners, stair_ports = surfaces.spread(stairs, _stair_ends)

    # A ladder leads nowhere if floors close in on both sides of its top.
    ladders = np.flatnonzero(tagged(Tag.LADDER)[surfaces.classes])
    feet = surfaces.positions[ladders] - UP * CELL // 2
    across = SIDES[surfaces.turns[ladders]] // 2
    free = air.is_clear(feet + across, CELL + _HEADROOM) | air.is_clear(feet - across, CELL + _HEADROOM)
    ladders, feet = ladders[free], feet[free]

    owners = np.concatenate([np.repeat(standable, 4), len(centres) + np.concatenate([stair_owners, ladders, ladders])])
    ports = np.concatenate([tile_ports, stair_ports, feet, feet + UP * CELL])
    passable = ~surfaces.has(_BARRIERS, ports[:, None] + UP * [[50], [150]]).any(axis=1)
    passable &= ~np.isin(point_keys(ports), point_keys(np.rint(cut_off - surfaces.origin)))

    def reach(usable: np.ndarray) -> np.ndarray:
        first, second = matches(ports[usable])
        labels = components(len(centres) + len(surfaces.classes), owners[usable][first], owners[usable][second])
        return labels[: len(tiles.centres)] == labels[len(tiles.centres)]

    on_foot = reach(passable & (np.arange(len(ports)) < len(tile_ports) + len(stair_ports)))
    in_tower = np.bincount(tiles.storey)[tiles.storey] <= TOWER_TILES
    return on_foot | (in_tower & reach(passable))
