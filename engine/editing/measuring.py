"""The traits of any building, measured from its pieces."""

from dataclasses import replace

import numpy as np

from ..brief.measuring import measure_facades, measure_shape
from ..building.file import Building
from ..massing import Cells, Massing
from ..massing.outline import describing
from ..slots.occupancy import Occupancy
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE
from .context import EditContext


def standing_facades(order: SlotOrder, occupancy: Occupancy) -> tuple[dict[str, str], float]:
    """Their traits, and the share of them that stands."""
    stands = occupancy.states[order.within(occupancy.window)] > 0
    facades = IS_FACADE[order.roles]
    share = (stands & facades).sum() / max(facades.sum(), 1)
    return measure_facades(order.roles[stands], occupancy.states_in(order)[stands]), float(share)


def measure_building(building: Building) -> tuple[dict[str, str], Cells]:
    """A stored massing is ignored, so that all sources are measured alike. A missing roof counts as flat."""
    return measure_standing(EditContext(replace(building, massing=None)))


def measure_standing(context: EditContext) -> tuple[dict[str, str], Cells]:
    cells = context.infer().cells
    massing = Massing(describing(cells), cells)
    facades = standing_facades(SlotOrder(massing), context.occupancy)[0] if massing.blocks else {"windows": "no"}
    return measure_shape(massing) | facades, cells


def roof_built(order: SlotOrder, filled: np.ndarray) -> dict[str, str]:
    """The trait of the roof that some slots make."""
    cells = order.cells
    x, y, z = (axis[filled] for axis in order.within(cells.window))
    tops = (x % 2 == 0) & (y % 2 == 0) & (z >= 2 * cells.storeys[x // 2, y // 2])
    level = cells.terrace[x[tops] // 2, y[tops] // 2]
    return {"roof": "none" if not tops.any() else "flat" if level.all() else "pitched"}
