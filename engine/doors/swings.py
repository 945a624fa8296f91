"""Which way each door opens, and at which jamb it is hinged. Points in plan are complex numbers, in metres."""

from cmath import exp, pi
from itertools import product
from typing import NamedTuple

import numpy as np

from ..building.contact import point_keys
from ..building.file import Building
from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_DOOR, IS_SLOTLESS, IS_WALL
from ..looks.sides import among, offset, stair_cells
from ..looks.style import growth_of
from .hosts import HALF_WIDTH, IS_INNER_DOOR, has_pair, purposes_beside

# A door opens away from these, and the more so the earlier they come.
_THOROUGHFARES = ("stair", "corridor", "hall", "nave", "shop floor", "bar", "living room")
_ARC = [exp(1j * pi * step / 12) for step in range(7)]
_CLEARANCE = 0.08
_OVER_A_STAIR, _INTO_A_DOOR = 100, 30


class _Swing(NamedTuple):
    """A quarter of a disc."""

    hinge: complex
    shut: complex  # from the hinge to the leaf's far edge
    opened: complex

    def meets(self, other: "_Swing") -> bool:
        radius = abs(self.shut)
        if abs(self.hinge - other.hinge) > radius + abs(other.shut) + _CLEARANCE:
            return False
        edge = (
            other.hinge + share * (other.shut * at.real + other.opened * at.imag) for at in _ARC for share in (0.5, 1)
        )
        return any(
            abs(way) < radius + _CLEARANCE and min((way / self.shut).real, (way / self.opened).real) > -_CLEARANCE
            for way in (point - self.hinge for point in edge)
        )


def reach_of(doors: Pieces, grid: Grid) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """At most, in any style: half the width of each, its hinge's distance from the grid line, and a leaf's width."""
    cells, is_inner = grid.cell_sizes(doors), IS_INNER_DOOR[doors.classes]
    growth = np.array([growth_of(rise) for rise in cells[:, 2].tolist()]) ** 0.8
    length = doors.in_own_frame(doors.upright_half_extents())[:, 1] / CELL * cells[:, 1]
    half_width = np.minimum(HALF_WIDTH[doors.classes] * np.where(is_inner, 1, growth), length - grid.wall / 2)
    return half_width, np.where(is_inner, 0.08, grid.wall / 2 + 0.08), half_width * (2 - has_pair(doors, grid))


def _costs(building: Building, doors: Pieces) -> np.ndarray:
    """(doors, 2, 2), for opening toward -x or +x, and a hinge at -y or +y."""
    pieces, costs = building.pieces, np.zeros((len(doors), 2, 2))
    # An outside stair takes no slot, and has a landing before its door.
    stairs, walls = (
        stair_cells(building, pieces[~IS_SLOTLESS[pieces.classes]]),
        pieces.positions[(IS_WALL | IS_DOOR)[pieces.classes]],
    )
    stairs = np.vstack([stairs, stairs + np.array([0, 0, CELL])])  # with their wells
    busy = {name: len(_THOROUGHFARES) - rank for rank, name in enumerate(_THOROUGHFARES)}
    traffic = np.array([[busy.get(name, 0) for name in pair] for pair in purposes_beside(building, doors)])
    costs += np.where(IS_INNER_DOOR[doors.classes, None], traffic.reshape(-1, 2), [0, 10])[..., None]
    for side, x in enumerate((-0.5, 0.5)):
        over = np.any([among(offset(doors, x, y), stairs) for y in (-0.5, 0, 0.5)], axis=0)
        costs[:, side] += _OVER_A_STAIR * over[:, None]
        # It opens against the nearer wall, so as to show the room.
        for hand, y in enumerate((-0.5, 0.5)):
            costs[:, side, hand] -= 0.5 * among(offset(doors, x, y), walls)
    return costs


def swings_of(building: Building, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the pieces with these indices: whether each opens toward its +x, and whether it is hinged at its +y."""
    doors, grid = building.pieces[chosen], building.grid
    costs, (half_widths, depths, radii) = (
        _costs(building, doors).tolist(),
        map(np.ndarray.tolist, reach_of(doors, grid)),
    )
    middles, aheads = (grid.centres(doors) @ [1, 1j, 0]).tolist(), (1j**doors.turns).tolist()
    # The cells on each side of it, of which a wide door has two.
    around = np.array([[offset(doors, x, y) for y in (-0.4, 0.4)] for x in (-0.5, 0.5)])
    cells = point_keys(
        (around - (building.massing.origin if building.massing else 0)) / CELL + [1e3 + 0.5, 1e3 + 0.5, 1e3]
    )
    taken: dict[int, list[_Swing]] = {}
    found = np.zeros((2, len(doors)), bool)
    for n in np.lexsort((*doors.positions.T, IS_INNER_DOOR[doors.classes])).tolist():
        options = []
        for side, hand in product((0, 1), repeat=2):
            out, along = aheads[n] * (2 * side - 1), aheads[n] * 1j * (2 * hand - 1)
            jambs = (along, -along)[: 1 + (radii[n] < 1.5 * half_widths[n])] if radii[n] > 0 else ()
            own = [
                _Swing(middles[n] + out * depths[n] + way * half_widths[n], -way * radii[n], out * radii[n])
                for way in jambs
            ]
            beside = set(cells[side, :, n].tolist())
            others = (other for cell in beside for other in taken.get(cell, ()))
            clashes = any(each.meets(other) or other.meets(each) for other in others for each in own)
            options.append((costs[n][side][hand] + _INTO_A_DOOR * clashes, side, hand, own, beside))
        _, side, hand, own, beside = min(options, key=lambda option: option[0])
        found[:, n] = side, hand
        for cell in beside:
            taken.setdefault(cell, []).extend(own)
    return found[0], found[1]
