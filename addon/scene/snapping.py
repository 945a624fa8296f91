"""Where a piece of some class belongs, near a point."""

import numpy as np

from ...engine.building.pieces import Pieces
from ...engine.catalogue import CELL, PIECE_CLASSES, turned
from ...engine.catalogue.piece_class import Fill, Place

# In half cells from the middle of a cell's floor, toward its +x side.
_SLOTS: dict[Place, tuple[int, int, int]] = {
    "cell": (0, 0, 1),
    "floor": (0, 0, 0),
    "side": (1, 0, 1),
    "corner": (1, 1, 1),
    "edge": (1, 0, 2),
}


def snapped(index: int, point: np.ndarray, origin: np.ndarray) -> Pieces:
    """In the cell that the point is in, at its nearest side or corner, and facing out of it. All in file units."""
    entry = PIECE_CLASSES[index]
    # A point on a floor may be a little under its middle.
    floor = origin + np.floor((point - origin) / CELL + [0.5, 0.5, 0.1]) * CELL
    slot, fill = np.multiply(_SLOTS[entry.place], CELL // 2), entry.fills[0] if entry.fills else Fill("")
    turn = int((turned(slot, np.arange(4)) @ (point - floor)).argmax())
    position = floor + turned(slot + fill.offset, turn)
    return Pieces.upright(np.array([index]), position[None], np.array([turn + fill.turn]))
