"""The AssetFormer paper's Algorithm 1: a box of random size, with walls, floors and a roof."""

from random import Random

import numpy as np

from ..massing import Block
from ..massing.volume import Volume
from ..slots.order import Walk
from ..slots.states import FACADE_ROLES, Slot
from .access import plan_access

# The paper gives no bounds. The lower ones leave room for a stair.
_WIDTHS, _LENGTHS, _STOREYS = (3, 8), (2, 8), (1, 6)


def box(rng: Random) -> tuple[Walk, np.ndarray]:
    """The paper lays floors up to the greatest height; here they stop at the building's own."""
    width, length, storeys = rng.randint(*_WIDTHS), rng.randint(*_LENGTHS), rng.randint(*_STOREYS)
    roof = rng.choice(["flat", "hipped", "gabled_x" if width >= length else "gabled_y"])
    blocks = (
        Block("body", "", storeys, -(width // 2), width - width // 2, -(length // 2), length - length // 2, roof),
    )
    walk = Walk(plan_access(blocks, Volume(blocks), grand=False))

    fillings = walk.roles.copy()
    fillings[walk.open] = Slot.EMPTY
    fillings[np.isin(walk.roles, (Slot.GUARD, Slot.PARAPET))] = Slot.RAILING
    facade = np.flatnonzero(np.isin(walk.roles, FACADE_ROLES))
    glazing = rng.uniform(0.2, 0.8)
    fillings[facade] = rng.choices([Slot.WINDOW, Slot.WALL], [glazing, 1 - glazing], k=len(facade))
    return walk, fillings
