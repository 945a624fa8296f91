"""Which conditions show on a building, going by what is drawn and never by what was asked for."""

import numpy as np

from ..building.file import Building
from ..catalogue import CLASS_NAMES, IS_ROOF
from . import damages_of
from .damage import LOST, WHOLE
from .footprint import Footprint
from .kinds import IS_OUTER_WALL, IS_WINDOW


def shown(building: Building) -> set[str]:
    pieces = building.pieces
    table, which = damages_of(building, pieces)
    damages = [table[number] for number in which.tolist()]
    standing = [each for each in damages if not each.gone]
    lying = {CLASS_NAMES[index] for index in building.dressing.classes.tolist()}
    panes = {each.panes for each, glazed in zip(damages, IS_WINDOW[pieces.classes], strict=True) if glazed}
    footprint, gone = Footprint(pieces), np.array([each.gone for each in damages], bool)
    uppermost = footprint.highest(footprint.is_sheet)(footprint.cells(pieces.positions)) == pieces.positions[:, 2]
    roofs = footprint.is_sheet & (uppermost | IS_ROOF[pieces.classes])
    breached = any(
        each.gone or any(LOST <= top < WHOLE for row in each.tops for top in row)
        for each, outer in zip(damages, IS_OUTER_WALL[pieces.classes], strict=True)
        if outer
    )
    found = {
        "old": any(each.wear for each in standing),
        "abandoned": "dry_weeds" in lying and (not panes or bool(panes & {"boarded", "broken", "gone"})),
        "ruined": "rubble_heap" in lying and (breached or any(each.tops or each.gone for each in damages)),
        "overgrown": any(each.ivy or each.moss for each in standing),
        "snowy": any(each.snow for each in standing),
        "lit": "lit" in panes or bool(lying & {"wall_lamp", "standing_lamp"}),
        "roofless": bool(roofs.any() and gone[roofs].all()),
        "smashed": bool(panes & {"broken", "gone"}),
        "boarded": "boarded" in panes,
    }
    return {name for name, holds in found.items() if holds}
