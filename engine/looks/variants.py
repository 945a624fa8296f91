"""Variants within a class. Where a piece stands decides which it takes: a base, a cornice, eaves, a ridge."""

from enum import IntFlag, auto

import numpy as np

from ..building.contact import point_keys
from ..building.pieces import Pieces
from ..catalogue import (
    CELL,
    HALF_EXTENTS,
    IS_CHIMNEY,
    IS_ROOF,
    IS_SLAB,
    IS_STAIR,
    PIECE_CLASSES,
    Tag,
    class_mask,
    tagged,
    turned,
)
from ..soundness.surfaces import Surfaces


class Variant(IntFlag):
    GROUND = auto()
    FIRST = auto()  # the storey above the ground
    TOP = auto()  # no wall stands on this wall; nothing covers this floor; no flight goes on from this stair
    OUTSIDE = auto()  # an upper door that gives on a balcony or terrace
    BEARING = auto()  # something rests on this low wall
    ROOFED_OVER = auto()  # the roof runs on past this gable
    EAVE = auto()  # a roof's lower edge is free; a roof starts on this wall
    RIDGE = auto()
    SPIRE = auto()  # one of four hips that make a pyramid
    CHIMNEY = auto()
    OTHER = auto()  # a second look, for some pieces at random
    OPEN = auto()  # a door whose leaf is no part of it
    CORNER = auto()  # an outer wall turns a convex corner at its +y end
    LEFT_VERGE = auto()  # a slope's -y edge is free, over a gable
    RIGHT_VERGE = auto()
    SHELTERED = auto()  # a roof or floor lies over the ground before this door
    # It carries on in the next piece that way, which has the same builder. Left is +y.
    JOINS_UP = auto()
    JOINS_DOWN = auto()
    JOINS_LEFT = auto()
    JOINS_RIGHT = auto()
    # A gable has the roof that it closes on its +x side, or on its -x side.
    ROOM_AHEAD = auto()
    ROOM_BEHIND = auto()
    # A parapet ends against a whole storey of wall.
    ABUTS_LEFT = auto()
    ABUTS_RIGHT = auto()
    SHIFTED = auto()  # its stones or bricks are others of the texture
    CASED = auto()  # an inner doorway that takes no leaf
    # A leaf opens toward its door's +x, and is hinged at its +y.
    OUTWARD = auto()
    LEFT_HUNG = auto()


# The flags that change each class's mesh.
HEEDED = np.array([sum(Variant[name.upper()] for name in entry.variants) for entry in PIECE_CLASSES])

_JOINS = {
    Variant.JOINS_UP: (0, 0, 1),
    Variant.JOINS_DOWN: (0, 0, -1),
    Variant.JOINS_LEFT: (0, 1, 0),
    Variant.JOINS_RIGHT: (0, -1, 0),
}
# Classes that share a builder are parts of one thing.
_FAMILIES = np.unique([entry.builder for entry in PIECE_CLASSES], return_inverse=True)[1]

_IS_HIP = tagged(Tag.HIP)
_IS_OUTER_WALL = tagged(Tag.WALL | Tag.DOOR) & (HEEDED & Variant.TOP > 0)
_STOPS_AT_A_FLOOR = class_mask("tall_window", "lancet_window", "rectangular_column")
# From the middle of a side, or from a corner, to the middles of the cells that meet there.
_CELLS_AROUND = (np.indices((3, 3, 1)).reshape(3, -1).T - [1, 1, 0]) * CELL // 2


def scatter(positions: np.ndarray) -> np.ndarray:
    """A number from 0 to 1 that looks random but belongs to the place."""
    return np.sin(positions @ [0.129, 0.783, 0.377]) * 43758 % 1


def joins_of(pieces: Pieces) -> np.ndarray:
    """The flags for the ways in which each piece carries on in another."""
    flags, slabs = np.zeros(len(pieces), int), point_keys(np.rint(pieces.positions[IS_SLAB[pieces.classes]]))
    for flag, way in _JOINS.items():
        if not len(some := pieces[which := np.flatnonzero(HEEDED[pieces.classes] & flag)]):
            continue
        step = turned(HALF_EXTENTS[some.classes] * way, some.turns)
        places = point_keys(np.rint(np.stack([some.positions, some.positions + 2 * step])))
        spots = np.unique(places, return_inverse=True)[1].reshape(2, -1)
        own, wanted = (spots * len(_FAMILIES) + _FAMILIES[some.classes]) * 4 + some.turns
        around = np.rint(some.positions + step + _CELLS_AROUND[:, None])
        parted = _STOPS_AT_A_FLOOR[some.classes] & np.isin(point_keys(around), slabs).any(axis=0)
        flags[which[np.isin(wanted, own) & ~parted]] |= flag
    return flags


def own_variants(pieces: Pieces, land: float | None = None) -> np.ndarray:
    """The flags that need no look at the neighbours, and so hold while a building is still rising.

    Storeys count from the height of the `land`, or else from the lowest of them.
    """
    heights = pieces.positions[:, 2]
    storey = (heights - (heights.min(initial=np.inf) if land is None else land)) // CELL
    flags = (
        (storey == 0) * Variant.GROUND
        + (storey == 1) * Variant.FIRST
        + (scatter(pieces.positions) < 0.3) * Variant.OTHER
        + (scatter(pieces.positions) * 7 % 1 < 0.5) * Variant.SHIFTED
    )
    return flags & HEEDED[pieces.classes]


def _is_uppermost(surfaces: Surfaces, points: np.ndarray) -> np.ndarray:
    """Whether no slab or roof lies above each point's cell."""
    covers = surfaces.positions[(IS_SLAB | IS_ROOF)[surfaces.classes]]
    _, cells = np.unique(
        point_keys((np.concatenate([covers, points]) + CELL // 2) // CELL * [1, 1, 0]), return_inverse=True
    )
    highest = np.full(len(cells), -np.inf)
    np.maximum.at(highest, cells[: len(covers)], covers[:, 2])
    return highest[cells[len(covers) :]] <= points[:, 2]


def variants_of(pieces: Pieces) -> np.ndarray:
    flags = own_variants(pieces)
    if not pieces.is_square.any():
        return flags
    surfaces = Surfaces(pieces)
    classes = surfaces.classes
    run, length, rise = HALF_EXTENTS[classes].T

    def at(x: np.ndarray | int, z: np.ndarray | int, turn: int = 0, y: np.ndarray | int = 0) -> np.ndarray:
        offsets = np.stack([x + 0 * rise, y + 0 * rise, z + 0 * rise], axis=1)
        return surfaces.positions + turned(offsets, (surfaces.turns + turn) % 4)

    def roof_beyond(edge: np.ndarray, height: np.ndarray, steps: tuple[int, ...], turn: int = 0) -> np.ndarray:
        return np.any(
            [surfaces.has(Tag.ROOF, at(edge + 100 * np.sign(edge), height + step, turn)) for step in steps], axis=0
        )

    def continues_below(turn: int) -> np.ndarray:
        return roof_beyond(-run, -rise, (-100, -50, 50, 100, 200), turn) | surfaces.has(
            Tag.SLAB, at(-run - 100, -rise, turn)
        )

    def walled(x: int, y: np.ndarray) -> np.ndarray:
        return surfaces.has(Tag.WALL | Tag.DOOR, at(x, 0, y=y))

    def is_verge(side: int) -> np.ndarray:
        goes_on = [surfaces.has(Tag.ROOF, at(0, step, y=300 * side)) for step in (-50, 0, 50)]
        spots = (at(x, z, y=200 * side) for x, z in ((-100, rise // 2), (100, rise + 50)))
        walled_at_the_side = np.any([surfaces.has(Tag.WALL | Tag.DOOR, spot) for spot in spots], axis=0)
        return ~np.any(goes_on, axis=0) & ~walled_at_the_side

    def abuts(side: int) -> np.ndarray:
        spots = (at(x, 300 - rise, y=side * (length + y)) for x, y in ((-100, 0), (100, 0), (0, 100)))
        return np.any([surfaces.has(Tag.WALL | Tag.DOOR, spot) for spot in spots], axis=0)

    slope_is_free = ~continues_below(0) & ~surfaces.has(Tag.WALL | Tag.DOOR, at(-run, 50 - rise))
    hip_is_free = ~continues_below(2) & ~continues_below(3)
    apex = at(-200, rise) + at(-200, 0, 1) - surfaces.positions
    _, at_apex = np.unique(point_keys(apex), return_inverse=True)
    is_ridge = ~roof_beyond(run, rise, (50, 100, 200))
    # One cell in five along any ridge, staggered from one ridge to the next.
    spaced = (surfaces.positions[:, :2] // CELL) @ [1, 2] % 5 == 0
    # A point inside the side by which each is entered, which tells its turn as well as its cell.
    entries_of_stairs = point_keys(at(-100, 0)[IS_STAIR[classes]])
    bears_a_roof = np.any([surfaces.has(Tag.ROOF, at(-100, rise + step)) for step in (50, 100, 200)], axis=0)
    under_the_sky = _is_uppermost(surfaces, at(200, 0))
    # A ridge passes over its gable's middle, and is met to each side of that.
    ahead, behind = (np.any([surfaces.has(Tag.ROOF, at(x, 0, y=y)) for y in (0, 100)], axis=0) for x in (100, -100))
    # Between two roofs, as over a porch, it faces the same way as the outer wall beneath.
    backs = point_keys(at(-100, rise)[_IS_OUTER_WALL[classes]])
    found = {
        Variant.ROOM_AHEAD: ahead & (~behind | np.isin(point_keys(at(100, -rise)), backs)),
        Variant.ROOM_BEHIND: behind & (~ahead | np.isin(point_keys(at(-100, -rise)), backs)),
        Variant.TOP: np.select(
            [IS_SLAB[classes], IS_STAIR[classes]],
            [_is_uppermost(surfaces, at(0, 0)), ~np.isin(point_keys(at(-100, CELL)), entries_of_stairs)],
            ~surfaces.has(Tag.WALL | Tag.DOOR, at(0, rise + 50)),
        ),
        Variant.OUTSIDE: under_the_sky & (surfaces.positions[:, 2] > CELL),
        Variant.SHELTERED: ~under_the_sky,
        Variant.BEARING: surfaces.count_at(at(0, rise)) > 1,
        Variant.ROOFED_OVER: surfaces.count_at(at(0, 0)) > 2,
        Variant.EAVE: np.select([_IS_HIP[classes], IS_ROOF[classes]], [hip_is_free, slope_is_free], bears_a_roof),
        Variant.RIDGE: is_ridge,
        Variant.SPIRE: np.bincount(at_apex, _IS_HIP[classes] & hip_is_free)[at_apex] == 4,
        Variant.CHIMNEY: is_ridge & spaced & (surfaces.turns < 2) & ~surfaces.has(Tag.WALL, at(run, rise)),
        Variant.CORNER: walled(-100, length) & ~walled(0, length + 100) & ~walled(100, length),
        Variant.ABUTS_LEFT: abuts(1),
        Variant.ABUTS_RIGHT: abuts(-1),
        Variant.LEFT_VERGE: is_verge(-1),
        Variant.RIGHT_VERGE: is_verge(1),
    }
    # Buildings of the first release have no chimney pieces, and draw some on their ridges.
    found[Variant.CHIMNEY] &= not IS_CHIMNEY[classes].any()
    for flag, where in found.items():
        flags[surfaces.indices[where]] |= flag
    return (flags | joins_of(pieces)) & HEEDED[pieces.classes]
