"""Neighbours and sloping land for some of the grammar's buildings, so that the networks have seen both."""

from dataclasses import replace
from random import Random

import numpy as np

from ..engine.catalogue import CELL
from ..engine.massing import Massing
from ..engine.massing.cells import NEIGHBOUR

_TERRACED, _ON_A_SLOPE = 0.12, 0.12
_STEEPEST = 0.47  # 25 degrees


def with_surroundings(massing: Massing, rng: Random) -> Massing:
    cells, arrays = massing.cells, massing.cells.arrays()
    xs, ys = np.nonzero(cells.storeys)
    if rng.random() < _TERRACED:
        for beyond in rng.choice([[xs.min() - 1], [xs.max() + 1], [xs.min() - 1, xs.max() + 1]]):
            arrays["use"][beyond, ys.min() : ys.max() + 1, : rng.randint(1, int(cells.storeys.max()))] = NEIGHBOUR
    if rng.random() < _ON_A_SLOPE:
        # Level with the middle of the front, where the entrance is.
        x, y = np.indices(cells.window.plan)
        behind, aside = (ys.max() - 1 - y).clip(min=0), np.trunc(x - (xs.min() + xs.max()) / 2)
        steepness, bearing = rng.uniform(0, _STEEPEST) * CELL, rng.uniform(0, 2 * np.pi)
        arrays["ground"][:] = steepness * (behind * np.cos(bearing) + aside * np.sin(bearing))
    cells = replace(cells, **arrays)
    return replace(massing, cells=cells.within(cells.window | cells.least_window))
