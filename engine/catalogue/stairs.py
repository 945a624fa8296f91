"""The kinds of stair that the catalogue's flights make up."""

from itertools import pairwise
from math import dist, pi, radians, tan
from typing import NamedTuple

import numpy as np

from . import CELL, PIECE_CLASSES

# Run over rise, below which a stair has no room for a foot on each tread.
_COMFORTABLE = 1.25

# Metres, on a stair that turns: the clear width that a navigation mesh needs for a player, the least radius of the
# solid that they walk round, and how far out on the landing the way up may begin.
PLAYER_RADIUS, WAY, LEAST_CORE, LEAD = 0.3, 1.0, 0.06, 0.58
STEEPEST = tan(radians(40))  # characters stop at 45 degrees, and the edges in a turn feel steeper than its faces


class Stair(NamedTuple):
    flights: tuple[str, ...]  # slot states, a cell each, going ahead from the stair's own cell
    returns: bool  # its head is over its foot, so one landing serves both
    official: bool
    steep: bool

    @property
    def head(self) -> int:
        """The cell ahead that it lands on. It starts from the one behind."""
        return -1 if self.returns else len(self.flights)


def _stair(kind: str) -> Stair:
    flights = [(entry, fill.state) for entry in PIECE_CLASSES for fill in entry.fills if fill.stair == kind]
    run = sum(dist(start[:2], end[:2]) for entry, _ in flights for start, end in pairwise(entry.path))
    last = flights[-1][0]
    return Stair(
        tuple(state for _, state in flights), last.path[-1][0] < 0, not last.stand_ins, run < _COMFORTABLE * CELL
    )


STAIRS = {fill.stair: _stair(fill.stair) for entry in PIECE_CLASSES for fill in entry.fills if fill.stair}
TURNS = np.array([any(fill.stair and STAIRS[fill.stair].returns for fill in entry.fills) for entry in PIECE_CLASSES])


def highest_storey(run: np.ndarray | float, wall: float) -> np.ndarray:
    """The metres that a player can climb on a stair that turns, in a cell of this length."""
    flight = np.asarray(run) - wall / 2 - WAY - LEAST_CORE
    return STEEPEST * (2 * flight + LEAD + pi * (LEAST_CORE + PLAYER_RADIUS))
