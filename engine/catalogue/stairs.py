"""The kinds of stair that the catalogue's flights make up."""

from itertools import pairwise
from math import dist
from typing import NamedTuple

from . import CELL, PIECE_CLASSES

# Run over rise, below which a stair has no room for a foot on each tread.
_COMFORTABLE = 1.25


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
