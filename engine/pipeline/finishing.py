"""From filled slots to a building: fittings, the check, and then paint, conditions and dressing."""

from dataclasses import replace

import numpy as np

from ..brief.habits import wanted_parts
from ..brief.measuring import measure
from ..brief.themes import completed
from ..brief.traits import Traits
from ..building.file import Building
from ..conditions import conditions_of, with_conditions
from ..dressing import dressed
from ..fittings import fitted
from ..looks.painting import painted
from ..massing.blocks import named
from ..slots.occupancy import states_of
from ..slots.order import SlotOrder
from ..slots.rooms import with_rooms
from ..soundness import Report, checking_steps
from ..steps import showing
from .conforming.openings import conform_slots
from .results import Progress, Steps


def finished(
    blank: Building, order: SlotOrder, states: np.ndarray, building_type: str | None, density: float, daylight: bool
) -> Steps[tuple[Building, Report, Traits]]:
    """`blank` has all but the pieces and the massing. One of the paper's boxes has no type, and gets no fittings."""
    brief = completed(blank.brief or {}, building_type)
    if building_type:
        conform_slots(order, states, brief)
    pieces, _ = order.pieces(states)
    massing = with_rooms(replace(order.massing, blocks=named(order.massing.blocks)), pieces)
    building = replace(blank, pieces=pieces, massing=massing)
    if building_type:
        building = fitted(building, wanted_parts(brief, building_type, blank.kit, blank.seed or 0), order, daylight)
        states = states_of(order, building.pieces.moved(-np.array((building.massing or massing).origin)))
    traits = measure(order, states, blank.grid, building_type)
    report = yield from showing(Progress(fraction=1), checking_steps(building.pieces, blank.grid))
    building = with_conditions(painted(building, building_type), conditions_of(brief))
    return dressed(building, building_type, density), report, traits
