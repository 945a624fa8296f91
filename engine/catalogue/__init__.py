"""The 25 official piece classes: ids, boxes and idealised surfaces, in file units at yaw 0."""

from dataclasses import dataclass

import numpy as np

CELL = 400

Polygon = tuple[tuple[int, int, int], ...]


@dataclass(frozen=True)
class PieceClass:
    name: str
    building_id: int
    half_extents: tuple[int, int, int]
    # Convex polygons through the middle of the piece's thickness.
    surface: tuple[Polygon, ...]


def _upright(*corners: tuple[int, int]) -> tuple[Polygon, ...]:
    return (tuple((0, y, z) for y, z in corners),)


def _panel(y: int, z: int) -> tuple[Polygon, ...]:
    return _upright((-y, -z), (y, -z), (y, z), (-y, z))


def _incline(x: int, low: int, high: int) -> tuple[Polygon, ...]:
    return (((-x, -200, low), (x, -200, high), (x, 200, high), (-x, 200, low)),)


def _folded(z: int, sides: int) -> tuple[Polygon, ...]:
    """Two triangles on the diagonal that falls toward (+x, +y): a hip or a valley."""
    top, bottom = (-200, -200, z), (200, 200, -z)
    return (top, (200, -200, sides), bottom), (top, bottom, (-200, 200, sides))


_WALL, _LOW_WALL = (20, 200, 200), (20, 200, 100)
_CUBE, _LOW_CUBE, _SLAB = (200, 200, 200), (200, 200, 100), (200, 200, 20)

# In the order of the official vocabulary.
PIECE_CLASSES = (
    PieceClass("foundation", 21902000, _SLAB, _incline(200, 0, 0)),
    PieceClass("wall", 22001000, _WALL, _panel(200, 200)),
    PieceClass("floor", 22301000, _SLAB, _incline(200, 0, 0)),
    PieceClass("railing", 22604000, (20, 200, 50), _panel(200, 50)),
    PieceClass("window_wall", 22601000, _WALL, _panel(200, 200)),
    PieceClass("door", 22501000, _WALL, _panel(200, 200)),
    PieceClass("low_sloped_ladder", 22402000, _LOW_CUBE, _incline(200, -100, 100)),
    PieceClass("low_wall", 22011000, _LOW_WALL, _panel(200, 100)),
    PieceClass("low_sloped_roof", 22310000, _LOW_CUBE, _incline(200, -100, 100)),
    PieceClass("low_convex_roof", 22312000, _LOW_CUBE, _folded(100, -100)),
    PieceClass("convex_roof", 22311000, _CUBE, _folded(200, -200)),
    PieceClass("sloped_roof", 22302000, _CUBE, _incline(200, -200, 200)),
    PieceClass("concave_roof", 22313000, _CUBE, _folded(200, 200)),
    PieceClass("straight_ladder", 22405000, _WALL, _panel(50, 200)),
    PieceClass("right_angle_wall", 22002000, _WALL, _upright((-200, -200), (200, -200), (200, 200))),
    PieceClass("low_right_angle_wall", 22022000, _LOW_WALL, _upright((-200, -100), (200, -100), (200, 100))),
    PieceClass("beam", 22201000, (200, 20, 20), (((-200, 0, -20), (200, 0, -20), (200, 0, 20), (-200, 0, 20)),)),
    PieceClass("rectangular_column", 22101000, (20, 20, 200), _panel(20, 200)),
    PieceClass("balcony", 22603000, (100, 200, 100), _incline(100, -100, -100)),
    PieceClass("low_concave_roof", 22314000, _LOW_CUBE, _folded(100, 100)),
    PieceClass("high_sloped_roof", 22303000, (100, 200, 200), _incline(100, -200, 200)),
    PieceClass("triangular_wall", 22003000, _WALL, _upright((-200, -200), (200, -200), (0, 200))),
    PieceClass("sloped_ladder", 22401000, _CUBE, _incline(200, -200, 200)),
    PieceClass("wide_door", 22505000, (20, 400, 200), _panel(400, 200)),
    PieceClass("inverted_right_angle_wall", 22009000, _WALL, _upright((-200, -200), (200, 200), (-200, 200))),
)

CLASS_NAMES = tuple(piece_class.name for piece_class in PIECE_CLASSES)
CLASS_INDEX = {name: index for index, name in enumerate(CLASS_NAMES)}
HALF_EXTENTS = np.array([piece_class.half_extents for piece_class in PIECE_CLASSES])


def class_mask(*names: str) -> np.ndarray:
    """A table from class index to whether the class is one of `names`."""
    return np.isin(np.arange(len(CLASS_NAMES)), [CLASS_INDEX[name] for name in names])


IS_SLAB = class_mask("foundation", "floor")
IS_DOOR = class_mask("door", "wide_door")
IS_STAIR = class_mask("sloped_ladder", "low_sloped_ladder")
IS_WALL = class_mask(*(name for name in CLASS_NAMES if name.endswith("wall")))
IS_ROOF = class_mask(*(name for name in CLASS_NAMES if name.endswith("roof")))

# Where local +x points after each quarter turn of yaw.
DIRECTIONS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


def turned(points: np.ndarray, turns: np.ndarray | int) -> np.ndarray:
    """Turn (..., 3) points about z by quarter turns, which broadcast against the leading axes."""
    cos, sin = DIRECTIONS[turns, 0], DIRECTIONS[turns, 1]
    x, y, z = points[..., 0], points[..., 1], points[..., 2]
    return np.stack(np.broadcast_arrays(x * cos - y * sin, x * sin + y * cos, z), axis=-1)
