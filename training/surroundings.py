"""Neighbours and sloping land for some of the grammar's buildings, so that the networks have seen both."""

from dataclasses import replace
from random import Random

import numpy as np

from ..engine.catalogue import CELL
from ..engine.massing import Massing
from ..engine.massing.cells import NEIGHBOUR

_TERRACED, _ON_A_SLOPE = 0.08, 0.08
_STEEPEST = 0.3


def with_surroundings(massing: Massing, rng: Random) -> Massing:
    cells, arrays = massing.cells, massing.cells.arrays()
    xs, ys = np.nonzero(cells.storeys)
    if rng.random() < _TERRACED:
        for beyond in rng.choice([[xs.min() - 1], [xs.max() + 1], [xs.min() - 1, xs.max() + 1]]):
            arrays["use"][beyond, ys.min() : ys.max() + 1, : rng.randint(1, int(cells.storeys.max()))] = NEIGHBOUR
    if rng.random() < _ON_A_SLOPE:
        # Level with the front, where the entrance is, and rising or falling toward the back.
        behind_the_front = (ys.max() - 1 - np.arange(cells.window.depth)).clip(min=0)
        arrays["ground"][:] = behind_the_front * rng.uniform(-_STEEPEST, _STEEPEST) * CELL
    cells = replace(cells, **arrays)
    return replace(massing, cells=cells.within(cells.window | cells.least_window))
