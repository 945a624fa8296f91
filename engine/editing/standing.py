"""What stands of a building, read from its pieces onto the fence's lattice."""

from functools import cache, cached_property

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_NAMES, DIRECTIONS, turned
from ..massing import MAX_STOREYS
from ..massing.volume import GRID
from ..slots.constraints import ORIGIN
from ..slots.states import PIECES_OF, Slot
from ..soundness.surfaces import LATTICE

STOREYS = MAX_STOREYS + 5  # with room for a roof
SHAPE = (2 * GRID, 2 * GRID, 2 * STOREYS + 1)


def slot_mask(*states: int) -> np.ndarray:
    return np.isin(np.arange(len(Slot)), states)


SLABS = slot_mask(Slot.FOUNDATION, Slot.FLOOR)
DOORS = slot_mask(Slot.DOOR, Slot.BALCONY, Slot.GATE, Slot.PASSAGE)
WALLS = slot_mask(Slot.WALL, Slot.WINDOW) | DOORS
PARAPETS = slot_mask(Slot.RAILING, Slot.BATTLEMENT)
ARCHES = slot_mask(Slot.LEFT_ARCH, Slot.RIGHT_ARCH)
GABLES = slot_mask(Slot.GABLE, Slot.LOW_GABLE, Slot.UPPER_GABLE, Slot.PEAK)
FLIGHTS = slot_mask(Slot.STAIR, Slot.LOWER_FLIGHT, Slot.UPPER_FLIGHT)
ROOFING = slot_mask(*range(Slot.RIDGE, Slot.UPPER_VALLEY + 1))


@cache
def _readings() -> np.ndarray:
    """(class, height within the storey in steps of 50) to the filling that has such a piece, or EMPTY."""
    table = np.zeros((len(CLASS_NAMES), 8), np.uint8)
    for state in Slot:
        # A filling of two pieces is known by its second. A knee wall and a left arch look like their twins.
        piece_class, _, _, z, _ = max(PIECES_OF[state][::-1].tolist(), key=lambda row: row[0] >= 0)
        if piece_class >= 0 and state not in (Slot.KNEE_WALL, Slot.LEFT_ARCH):
            level = SLABS[state] or state == Slot.BEAM
            table[piece_class, [0, 4][: 1 + (state == Slot.FLOOR)] if level else 4 + z // 50] = state
    return table


def slots_of(pieces: Pieces) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each piece's lattice index, filling and turn. A piece that is in no slot has the filling EMPTY."""
    snapped = np.rint(pieces.positions / LATTICE).astype(int) * LATTICE
    states = _readings()[pieces.classes, snapped[:, 2] % CELL // 50]
    rows = PIECES_OF[states, (PIECES_OF[states, 1, 0] >= 0).astype(int)]
    turns = (pieces.turns - rows[:, 4]) % 4
    points, rest = np.divmod(snapped - turned(rows[:, 1:4], turns), CELL // 2)
    in_cell = (SLABS | FLIGHTS | ROOFING)[states, None]
    odd = np.where((states == Slot.COLUMN)[:, None], 1, np.abs(DIRECTIONS[turns]) * ~in_cell)
    sites = points + ORIGIN
    fits = pieces.is_square & ~rest.any(axis=1) & (points[:, :2] % 2 == odd).all(axis=1)
    fits &= ((sites >= [1, 1, 0]) & (sites < np.array(SHAPE) - 2)).all(axis=1)
    return np.clip(sites, 0, np.array(SHAPE) - 1), states * fits, turns


class Standing:
    """Lattices of fillings and turns, with views of them as (x, y, storey) grids."""

    def __init__(self, pieces: Pieces) -> None:
        self.sites, self.piece_states, self.piece_turns = sites, states, turns = slots_of(pieces)
        self.states, self.turns = np.zeros(SHAPE, np.uint8), np.zeros(SHAPE, np.uint8)
        gates = states == Slot.GATE
        self.states[tuple((sites[gates] + turned(np.array([0, 2, 0]), turns[gates])).T)] = Slot.PASSAGE
        # Of two pieces in one slot, the one that says more has the higher number.
        order = np.flatnonzero(states)[np.argsort(states[states > 0], kind="stable")]
        self.states[tuple(sites[order].T)], self.turns[tuple(sites[order].T)] = states[order], turns[order]

    def grid(self, ahead: int = 0, left: int = 0, up: int = 0, turn: int = 0, turns: bool = False) -> np.ndarray:
        """For every cell, the slot that lies some half cells from its centre."""
        x, y, z = turned(np.array([ahead, left, up]), turn).tolist()
        lattice = (self.turns if turns else self.states)[..., 1 + z :: 2][..., :STOREYS]
        return np.roll(lattice, (-x, -y), (0, 1))[::2, ::2]

    @cached_property
    def sides(self) -> np.ndarray:
        """(turn, x, y, storey)"""
        return np.stack([self.grid(1, turn=turn) for turn in range(4)])
