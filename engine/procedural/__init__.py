"""Buildings made by rules: the grammar that the model learns from, and the paper's boxes."""

from random import Random

import numpy as np

from ..brief.parts import PARTS
from ..building.grid import Grid
from ..massing import Massing
from ..rooms.daylight import shut_stray_doors
from ..rooms.planning import Request, planned
from ..slots.order import SlotOrder
from .access import plan_access
from .design import Design
from .facades import compose_facades
from .plan import Plan
from .roofs import with_one_slope


def plan_massing(design: Design, rng: Random) -> Massing:
    """The type's plan, and then any part that is wanted and that the plan has left out."""
    plan, parts = Plan(design, rng), [part for name, part in PARTS.items() if design.has(name)]
    design.type.plan(plan)
    massing = Massing.of(with_one_slope(plan.blocks))
    for part in parts:
        if part.add and part.stands and not part.stands(massing):
            part.add(plan)
            massing = Massing.of(with_one_slope(plan.blocks))
    return massing


def fill_slots(massing: Massing, design: Design, rng: Random) -> tuple[SlotOrder, np.ndarray]:
    """Gives the massing its stairs, entrances and rooms, and each of its slots a state."""
    kind = design.type
    order = SlotOrder(plan_access(massing, kind.grand).massing())
    grid = Grid.even(rng.choice(kind.bays), kind.storey_heights[0])
    order, states, _ = planned(order, grid, Request(kind.name, design.style), rng)
    compose_facades(order, states, design, rng)
    shut_stray_doors(order, states, kind.name)
    return order, states
