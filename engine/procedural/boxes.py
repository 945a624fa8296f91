"""The AssetFormer paper's Algorithm 1: a box of random size, with walls, floors and a roof."""

from random import Random

import numpy as np

from ..massing import Block, Massing
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, Slot
from .access import plan_access

# The paper gives no bounds. The lower ones leave room for a stair.
_WIDTHS, _LENGTHS, _STOREYS = (3, 8), (2, 8), (1, 6)


def box(rng: Random) -> tuple[SlotOrder, np.ndarray]:
    """The paper lays floors up to the greatest height; here they stop at the building's own."""
    width, length, storeys = rng.randint(*_WIDTHS), rng.randint(*_LENGTHS), rng.randint(*_STOREYS)
    roof = rng.choice(["flat", "hipped", "gabled_x" if width >= length else "gabled_y"])
    blocks = (
        Block("body", "", storeys, -(width // 2), width - width // 2, -(length // 2), length - length // 2, roof),
    )
    order = SlotOrder(plan_access(Massing.of(blocks), grand=False, official=True).massing())

    states = order.roles.copy()
    states[order.open] = Slot.EMPTY
    states[np.isin(order.roles, (Slot.GUARD, Slot.PARAPET))] = Slot.RAILING
    facade = np.flatnonzero(IS_FACADE[order.roles])
    glazing = rng.uniform(0.2, 0.8)
    states[facade] = rng.choices([Slot.WINDOW, Slot.WALL], [glazing, 1 - glazing], k=len(facade))
    return order, states
