"""Placing what conditions leave about a building: rubble, weeds, bushes, drifts and lamps."""

from dataclasses import replace

import numpy as np

from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS, HALF_EXTENTS, IS_DOOR, IS_SLAB, IS_STAIR, turned
from .footprint import Footprint, Lookup, half_heights
from .kinds import IS_ARCH, IS_BLANK, IS_GABLE, IS_OUTER_WALL, IS_RAIL, IS_SHEET
from .noise import chance
from .ruin import Ruin


def _standing(name: str, feet: np.ndarray, turns: np.ndarray, sizes: np.ndarray | float = 1.0) -> Pieces:
    index, sizes = CLASS_INDEX[name], np.broadcast_to(sizes, len(feet)).round(2)
    # Whole units, so that a building file holds them exactly.
    centres = np.rint(feet + np.outer(sizes, [0, 0, HALF_EXTENTS[index, 2]]))
    return replace(Pieces.upright(np.full(len(feet), index), centres, turns), scales=np.outer(sizes, np.ones(3)))


def _along_the_edge(footprint: Footprint, name: str, seed: int, tries: int, out: tuple[float, float]) -> np.ndarray:
    """(n, 3) places on the land, so many to each side of a cell, and between two distances from it."""
    middles, turns = (np.repeat(each, tries, axis=0) for each in footprint.edge)
    places = np.column_stack([middles, np.arange(len(turns)) % tries])
    ahead = np.interp(chance(places, seed, name, "out") ** 2, (0, 1), out)
    aside = ((places[:, 2] + chance(places, seed, name, "along")) / tries - 0.5) * CELL
    offsets = turned(np.column_stack([ahead, aside, 0 * ahead]), turns)
    return np.column_stack([middles, np.full(len(turns), footprint.land)]) + offsets


def _scattered(footprint: Footprint, name: str, feet: np.ndarray, sizes: np.ndarray, seed: int) -> Pieces:
    clear = ~footprint.blocks_a_way_in(feet, sizes * HALF_EXTENTS[CLASS_INDEX[name], 0]) | (
        feet[:, 2] > footprint.lowest_floor
    )
    return _standing(name, feet, (4 * chance(feet, seed, "turn")).astype(int), sizes)[clear]


def _bulk(footprint: Footprint) -> float:
    """Plants are larger about a large building, or they would be lost beside it."""
    return float(np.interp(np.ptp(footprint.edge[0], axis=0).max() + footprint.height, (8 * CELL, 24 * CELL), (1, 1.7)))


def plants(footprint: Footprint, name: str, share: float, tries: int, out: tuple[float, float], seed: int) -> Pieces:
    feet = _along_the_edge(footprint, name, seed, tries, out)
    feet = feet[chance(feet, seed, name) < share]
    return _scattered(footprint, name, feet, _bulk(footprint) * (0.65 + 0.6 * chance(feet, seed, "size")), seed)


def dead_tree(footprint: Footprint, seed: int) -> Pieces:
    """One, off the left end of the front, where it hides nothing from the street."""
    middles = footprint.edge[0]
    corner = middles[(middles @ [-1, 1]).argmax()] + np.array([-0.75, 0.75]) * CELL
    return _scattered(
        footprint, "dead_tree", np.append(corner, footprint.land)[None], np.full(1, _bulk(footprint)), seed
    )


def rubble(ruin: Ruin, seed: int) -> Pieces:
    """Heaps as large as what fell: at the foot of broken walls, and on the floors that caught the rest."""
    footprint, fabric, pieces = ruin.footprint, ruin.fabric, ruin.footprint.pieces
    fallen = fabric.high - ruin.tops.clip(fabric.low, fabric.high) + IS_SHEET[fabric.classes] * ~ruin.whole * CELL / 12
    cells, which = np.unique(footprint.cells(fabric.points) @ [1, 1j], return_inverse=True)
    # In whole walls' worth.
    amount = Lookup(np.column_stack([cells.real, cells.imag]), np.bincount(which, fallen) / (9 * CELL), 0.0)
    outside = _along_the_edge(footprint, "rubble", seed, 2, (0.15 * CELL, 0.4 * CELL))
    inward = np.repeat(DIRECTIONS[footprint.edge[1]], 2, axis=0) * CELL * 0.6
    floors = footprint.is_sheet & IS_SLAB[pieces.classes]
    catches = floors & (ruin.share_left() == 1)
    own_cells = footprint.cells(pieces.positions)
    has_stair = Lookup(own_cells[IS_STAIR[pieces.classes]], np.ones(IS_STAIR[pieces.classes].sum()), 0.0)
    roofed = footprint.highest(ruin.share_left() > 0.5)(own_cells) > pieces.positions[:, 2]
    inside = pieces.positions[catches & ~roofed & (has_stair(own_cells) == 0)]
    heaps = NO_PIECES
    for feet, sources, most in ((outside, outside[:, :2] - inward, 1.5), (inside, inside, 0.9)):
        sizes = np.sqrt(amount(footprint.cells(sources))) * (0.5 + 0.45 * chance(feet, seed, "heap"))
        heaps += _scattered(footprint, "rubble_heap", feet[sizes > 0.4], sizes[sizes > 0.4].clip(max=most), seed)
    return heaps


def drifts(footprint: Footprint) -> Pieces:
    middles, turns = footprint.edge
    feet = np.column_stack([middles + DIRECTIONS[turns] * CELL / 2, np.full(len(turns), footprint.land)])
    trodden = footprint.blocks_a_way_in(feet, 0)
    # A drift turns a corner where nothing stands beside its own cell or the cell behind it.
    beside, is_built = feet[:, :2] + DIRECTIONS[(turns + 1) % 4] * CELL, footprint.highest(footprint.is_sheet)
    turning = np.isinf([is_built(footprint.cells(beside - back * DIRECTIONS[turns])) for back in (0, CELL)]).all(axis=0)
    return (
        _standing("snow_drift", feet[~trodden], turns[~trodden])
        + _standing("trodden_snow", feet[trodden], turns[trodden])
        + _standing("corner_drift", np.column_stack([beside, feet[:, 2]])[turning], turns[turning])
    )


def standing_lamps(footprint: Footprint, seed: int) -> Pieces:
    """Round a building with few windows, one before every other bay."""
    middles, turns = footprint.edge
    feet = np.column_stack([middles + DIRECTIONS[turns] * 0.55 * CELL, np.full(len(turns), footprint.land)])
    feet = feet[(footprint.cells(feet).sum(axis=1) % 2 == 0) & footprint.has_few_windows]
    feet = feet[np.unique(footprint.cells(feet), axis=0, return_index=True)[1]]
    return _scattered(footprint, "standing_lamp", feet, np.full(len(feet), _bulk(footprint)), seed)


def string_lights(footprint: Footprint) -> Pieces:
    """Along the top of each blank wall that has no other on it, where there are few windows to light."""
    pieces = footprint.pieces
    walls = pieces[IS_BLANK[pieces.classes] & pieces.is_square & footprint.has_few_windows]
    plan = walls.positions[:, :2]
    walls = walls[walls.positions[:, 2] == Lookup(plan, walls.positions[:, 2])(plan)]
    return _standing("string_lights", walls.positions + np.array([0, 0, 0.16 * CELL]), walls.turns)


def lamps(footprint: Footprint, strength: float, seed: int) -> Pieces:
    """Beside each entrance, and between the bays of the lowest storey."""
    pieces = footprint.pieces
    lowest = np.abs(pieces.positions[:, 2] - half_heights(pieces) - footprint.lowest_floor) < 1
    walls = pieces[(IS_OUTER_WALL & ~(IS_GABLE | IS_ARCH | IS_RAIL))[pieces.classes] & lowest & pieces.is_square]
    walls = walls[HALF_EXTENTS[walls.classes, 0] < CELL // 8]
    ends, doors, facing = [], np.tile(IS_DOOR[walls.classes], 2), np.tile(walls.turns, 2)
    for side in (-1, 1):
        ends.append(walls.positions + turned(HALF_EXTENTS[walls.classes] * [0, side, 0], walls.turns))
    places = np.column_stack([np.concatenate(ends), facing])
    places, first, which, count = np.unique(places, axis=0, return_index=True, return_inverse=True, return_counts=True)
    beside = np.bincount(which.ravel(), doors, len(places))
    # At a corner it moves in along its own wall.
    inward = np.sign(np.tile(walls.positions, (2, 1))[first] - places[:, :3]) * (count == 1)[:, None] * CELL * 0.12
    chosen = (beside == 1) | ((beside == 0) & (count > 1) & (chance(places[:, :3], seed, "lamp") < 0.8 * strength))
    return _standing("wall_lamp", (places[:, :3] + inward + (0, 0, 0.05 * CELL))[chosen], facing[first][chosen])
