"""The traits that a building has, from the cells and the states that its pieces are made from."""

from collections import Counter

import numpy as np

from ..building.grid import Grid
from ..building_types import TYPES
from ..massing import Block, Massing
from ..massing.blocks import MAIN_KINDS, unmirrored
from ..massing.roofs import form_of, roof_of
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, STATE, WINDOWS, Slot
from .parts import PARTS, tower_columns
from .sizes import footprint, size_of
from .traits import TRAITS, height_of

# The slot state of each part that is made of pieces.
PART_STATES = {name: STATE[part.state] for name, part in PARTS.items() if part.state}


def _yes_no(condition: object) -> str:
    return "yes" if condition else "no"


def roof_forms(massing: Massing, pitched: np.ndarray) -> Counter[str]:
    """Each block's form counts for the columns where the roof really has its shape."""
    cells, unclaimed, areas = massing.cells, pitched.copy(), Counter[str]()
    for block in unmirrored(massing.blocks):
        area = cells.window.area(block)
        rise, ridge = roof_of(block.roof, *unclaimed[area].shape)
        agrees = unclaimed[area] & (cells.corners[area] == 2 * block.storeys + rise).all(axis=-1)
        agrees &= cells.ridge[area] == ridge
        # With no room for its flat top, a mansard is a hipped roof.
        roof = "hipped" if block.roof == "mansard" and min(ridge.shape) <= 2 else block.roof
        areas[form_of(roof).said] += int(agrees.sum()) * (roof != "flat")
        unclaimed[area] &= ~agrees
    return +areas


ELABORATE_BLOCKS = 5


def look_of(block: Block) -> tuple[str | int, ...]:
    """The same for a block and its mirror images."""
    return block.kind, block.storeys, block.area, abs(block.x0 + block.x1), abs(block.y0 + block.y1)


def measure_shape(massing: Massing) -> dict[str, str]:
    """Towers add no storeys, and their roofs do not count."""
    cells = massing.cells
    main = (cells.indoor > 0) & ~tower_columns(massing)
    if not any(block.kind in MAIN_KINDS for block in massing.blocks) or not main.any():
        main = cells.indoor > 0
    storeys, pitched = int(cells.indoor[main].max(initial=1)), main & ~cells.terrace
    traits = {"height": height_of(storeys), "storeys": str(storeys), "roof": "flat"}
    traits["shape"] = massing.blocks[0].shape if massing.blocks else "square"
    if 2 * pitched.sum() > main.sum():
        forms = roof_forms(massing, pitched).most_common(1)
        traits |= {"roof": "pitched"} | ({"roof form": forms[0][0]} if forms else {})
    if len(set(map(look_of, massing.blocks))) >= ELABORATE_BLOCKS:
        traits["design"] = "elaborate"
    elif not cells.porch.any():
        traits["design"] = "simple"
    return traits | {name: _yes_no(part.stands(massing)) for name, part in PARTS.items() if part.stands}


def measure_massing(massing: Massing, grid: Grid, building_type: str | None) -> dict[str, str]:
    """The type is a name for the plan, not a measurement; it sets the scale for size."""
    if not building_type:
        return measure_shape(massing)
    size = size_of(footprint(massing, grid), TYPES[building_type])
    return measure_shape(massing) | {"type": building_type, "size": size}


def measure_facades(roles: np.ndarray, states: np.ndarray) -> dict[str, str]:
    facade = states[IS_FACADE[roles]]
    # Balcony doors add to the glazing, but are not windows by themselves.
    glazed = (WINDOWS[facade] | (facade == Slot.BALCONY)).mean() if WINDOWS[facade].any() else 0
    windows = TRAITS["windows"][np.searchsorted([0, 0.28, 0.62], glazed)]
    return {"windows": windows} | {name: _yes_no(state in states) for name, state in PART_STATES.items()}


def measure(order: SlotOrder, states: np.ndarray, grid: Grid, building_type: str | None) -> dict[str, str]:
    return measure_massing(order.massing, grid, building_type) | measure_facades(order.roles, states)
