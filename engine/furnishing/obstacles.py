"""What stands in rooms before they are furnished, as boxes in the grid's metres."""

from itertools import product

import numpy as np

from ..building.file import Building
from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, HALF_EXTENTS, IS_ROOF, NET_EXTENTS, PIECE_CLASSES, Tag, class_mask, tagged
from ..catalogue.furniture import Furniture
from ..looks.sides import cells_at, offset
from ..looks.style import growth_of
from ..looks.variants import Variant, variants_of
from ..massing.cells import ROOF
from ..shaping import bends_of
from .boxes import HALF_DEPTH, HALF_HEIGHT, HALF_WIDTH, NO_BOXES, REACH_X, REACH_Y, X, Y, Z, boxes, joined

IS_FURNITURE = tagged(Tag.FURNITURE)
_SIZES = np.array([entry.size if isinstance(entry, Furniture) else (0, 0, 0) for entry in PIECE_CLASSES])
_IS_GABLE, _IS_HOODED = tagged(Tag.GABLE), class_mask("main_door")
_IS_ROOFING = IS_ROOF | _IS_GABLE
_IS_WALL, _BRACKET = tagged(Tag.WALL | Tag.DOOR), 0.6
_IS_WINDOW, _TRIM = tagged(Tag.WINDOW), 0.15
_HOOD = 1.2  # metres that the hood of a door stands out, and over its storey
_IS_COLUMN, _IS_RUBBLE = tagged(Tag.COLUMN), class_mask("rubble_heap")
_VERGE, _ROOFING = 0.75, 0.4  # the most that they stand out from a roof's box
_IS_BATTLEMENT, _MERLON = class_mask("low_wall"), 0.14
_COLUMN = 0.33  # half the widest base, in a house


def _ways(items: Pieces) -> np.ndarray:
    return np.exp(1j * np.radians(items.rotations[:, 2])).round(6)


def boxes_of_furniture(items: Pieces, grid: Grid) -> np.ndarray:
    feet, sizes = grid.to_metres(items.positions), _SIZES[items.classes] * items.scales
    return boxes(
        feet @ [1, 1j, 0], _ways(items), sizes[:, 0] / 2, sizes[:, 1] / 2, feet[:, 2], feet[:, 2] + sizes[:, 2]
    )


def _boxes_of_pieces(items: Pieces, grid: Grid, least: float = 0.0) -> np.ndarray:
    half = (HALF_EXTENTS[items.classes] * items.scales * grid.cell_sizes(items) / CELL).clip(min=least)
    middles = grid.centres(items)
    return boxes(
        middles @ [1, 1j, 0],
        _ways(items),
        half[:, 0],
        half[:, 1],
        middles[:, 2] - half[:, 2],
        middles[:, 2] + half[:, 2],
    )


def _roofs_beside_rooms(building: Building, variants: np.ndarray) -> np.ndarray:
    """A verge runs on through a taller wall, and a jetty leans out over a roof."""
    pieces, grid, massing = building.pieces, building.grid, building.massing
    # The window of a gable goes down with a roof of low pitch.
    in_a_gable = _IS_WINDOW[pieces.classes] & (cells_at(building, offset(pieces, -0.5, 0.01))[0] == ROOF)
    roofs = np.flatnonzero((_IS_ROOFING[pieces.classes] | in_a_gable) & pieces.is_square)
    if not massing or not len(roofs):
        return NO_BOXES
    cells, places = massing.cells, (pieces.positions[roofs, :2] - massing.origin[:2]) / CELL
    x, y = (np.rint(places).astype(int) - cells.window[:2]).clip(1, np.subtract(cells.window.plan, 2)).T
    around = np.max([cells.indoor[x + dx, y + dy] for dx in (-1, 0, 1) for dy in (-1, 0, 1)], axis=0)
    if not len(roofs := roofs[(around > cells.storeys[x, y]) | in_a_gable[roofs]]):
        return NO_BOXES
    some, flags, found = pieces[roofs], variants[roofs].tolist(), []
    (bends, which), (sizes, stretches), middles = bends_of(building, some), grid.fit(some), grid.centres(some)
    for n, way in enumerate(_ways(some).tolist()):
        bend = bends[which[n]]
        half = NET_EXTENTS[some.classes[n]] / CELL * (bend.cell or sizes[n])
        left, right = (_VERGE * bool(flags[n] & flag) for flag in (Variant.LEFT_VERGE, Variant.RIGHT_VERGE))
        if _IS_GABLE[some.classes[n]]:  # its coping runs on over the eaves
            half[0], left, right = grid.wall / 2 + _TRIM, _VERGE, _VERGE
        eave = _VERGE * bool(flags[n] & Variant.EAVE)
        if in_a_gable[roofs[n]]:
            half[0], eave = grid.wall / 2 + _TRIM, 0
        box = np.array(
            list(product((-half[0] - eave, half[0]), (-half[1] - left, half[1] + right), (-half[2], half[2])))
        )
        points = bend.curved(bend.placed(box, half[:2])) * stretches[n]
        (x0, y0, z0), (x1, y1, z1) = points.min(axis=0), points.max(axis=0)
        at = complex(*middles[n, :2]) + way * complex(x0 + x1, y0 + y1) / 2
        found.append(boxes(at, way, (x1 - x0) / 2, (y1 - y0) / 2, middles[n, 2] + z0, middles[n, 2] + z1 + _ROOFING))
    return joined(found)


def _jetty_brackets(building: Building) -> np.ndarray:
    """They hang into any room that the jetty passes over."""
    if not building.massing or not any(block.profile == "jettied" for block in building.massing.blocks):
        return NO_BOXES
    walls = building.pieces[_IS_WALL[building.pieces.classes] & building.pieces.is_square]
    bends, which = bends_of(building, walls)
    reach = np.array([bend.overhang for bend in bends])[which]
    walls, reach = walls[reach > 0], reach[reach > 0] + building.grid.wall / 2
    middles, ways, (_, bays, rises) = building.grid.centres(walls), _ways(walls), building.grid.cell_sizes(walls).T
    feet = middles[:, 2] - rises / 2
    return boxes(middles @ [1, 1j, 0] + ways * reach / 2, ways, reach / 2, bays / 2 + reach, feet - _BRACKET, feet)


def _hoods(doors: Pieces, grid: Grid) -> np.ndarray:
    """One rises into a storey that is jettied out over it."""
    middles, ways, (_, bays, rises) = grid.centres(doors), _ways(doors), grid.cell_sizes(doors).T
    tops = middles[:, 2] + rises / 2
    return boxes(middles @ [1, 1j, 0] + ways * _HOOD / 2, ways, _HOOD / 2, bays / 2, tops, tops + _HOOD)


def fixed_obstacles(building: Building) -> np.ndarray:
    """Columns, rubble, roofs, and the pieces that the artist has turned or shrunk."""
    pieces, dressing, grid = building.pieces, building.dressing, building.grid
    variants = variants_of(pieces)
    columns = _boxes_of_pieces(pieces[_IS_COLUMN[pieces.classes]], grid, _COLUMN * growth_of(max(grid.storeys)))
    # The merlon at the end of battlements stands out through a tower's wall.
    merlons = _boxes_of_pieces(pieces[_IS_BATTLEMENT[pieces.classes] & (variants & Variant.BEARING == 0)], grid)
    merlons[:, [REACH_X, REACH_Y, HALF_DEPTH, HALF_WIDTH]] += grid.wall / 2 + _MERLON
    merlons[:, [Z, HALF_HEIGHT]] += _MERLON
    hoods = _hoods(pieces[_IS_HOODED[pieces.classes]], grid)
    others = pieces[~pieces.is_square] + dressing[_IS_RUBBLE[dressing.classes]]
    overhead = hoods, _jetty_brackets(building), _roofs_beside_rooms(building, variants)
    return joined([columns, merlons, *overhead, _boxes_of_pieces(others, grid)])


def near(some: np.ndarray, outline: np.ndarray, origin: complex, floor: float, height: float) -> np.ndarray:
    """Those that may reach into a room, in its own frame."""
    own = some.copy()
    own[:, [X, Y, Z]] -= origin.real, origin.imag, floor
    within = abs(own[:, Z] - height / 2) < height / 2 + own[:, HALF_HEIGHT] + 0.001
    for axis, reach, points in ((X, REACH_X, outline.real), (Y, REACH_Y, outline.imag)):
        within &= (own[:, axis] + own[:, reach] > points.min()) & (own[:, axis] - own[:, reach] < points.max())
    return own[within].round(4) + 0.0
