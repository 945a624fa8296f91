"""What a building's own pieces leave no room for."""

import numpy as np

from ..catalogue import (
    CELL,
    CLASS_INDEX,
    HALF_EXTENTS,
    IS_DOOR,
    IS_ROOF,
    IS_SLOTLESS,
    IS_THIN,
    PIECE_CLASSES,
    Tag,
    class_mask,
    mask_of,
    tagged,
)
from ..catalogue.fittings import BARN_OVERHANG
from ..looks.style import Style
from ..massing.cells import PORCH
from ..shaping.jetties import JETTY
from ..shaping.rounds import leans_of
from ..site.bounds import bounds_of
from .exterior import FILLS_SIDE, Exterior
from .faces import ALONG, OUT, UP, Faces
from .space import Space, Taken

HEADROOM = 2.05
# Openings keep this far above the foot of their wall, and below its head.
LOWEST_SILL, LINTEL = 0.5, 0.44
_EAVES_DROP = 0.5
_IS_ENVELOPE = tagged(Tag.SLAB | Tag.ROOF | Tag.GABLE | Tag.BEAM) & ~IS_SLOTLESS | FILLS_SIDE & IS_THIN[:, 0]
# For the pieces whose meshes outgrow their boxes, in metres: half their sizes in plan, and how much higher they rise.
_BULK = np.zeros((len(PIECE_CLASSES), 3))
for _name, _bulk in {
    "chimney": (0.45, 0.6, 1.5), "great_chimney": (0.65, 0.9, 2.5), "buttress": (1.2, 1.2, 0),
    "corbelled_turret": (1.3, 1.3, 3), "hayloft_door": (1.4, 1.25, 0.6), "false_front": (0.3, 0, 1.1),
    "ring_balcony": (1.2, 0, 0), "dormer": (0, 0, 0.1), "low_dormer": (0, 0, 1),
}.items():  # fmt: skip
    _BULK[CLASS_INDEX[_name]] = _bulk
# For the walls that stand out, in a house's metres: how far, half how wide, and how far above their storey.
_PROJECTIONS = {
    "main_door": (1.0, 1.15, 0.15, Taken.OPENING),
    "bay_window": (1.0, 9, 0.4, Taken.FIXTURE),
    "buttressed_wall": (0.85, 0.35, 0, Taken.FIXTURE),
    "hangar_door": (0.4, 9, 0, Taken.FIXTURE),
    "upper_hangar_door": (0.4, 9, 0, Taken.FIXTURE),
    "wide_barn_door": (0.3, 9, 0, Taken.OPENING),
    "loading_dock": (2.2, 9, 0, Taken.FIXTURE),
}


def _before(
    faces: Faces, depth: float, half: np.ndarray | float, low: np.ndarray | float, high: np.ndarray | float
) -> np.ndarray:
    """A box before each face: so deep, half so wide, and between two heights over its foot."""
    ones = np.ones(len(faces))
    side = ALONG[faces.turn] * (half * ones)[:, None]
    near, far = faces.foot - side, faces.foot + side + OUT[faces.turn] * depth
    return np.stack([near + np.outer(low * ones, UP), far + np.outer(high * ones, UP)], axis=1)


def _columns(
    exterior: Exterior, which: np.ndarray, low: np.ndarray, high: np.ndarray, margins: list[list[float]]
) -> np.ndarray:
    """Between two heights in storeys."""
    columns = np.argwhere(which)
    corners = [np.column_stack([columns, low[which]]), np.column_stack([columns + 1, high[which]])]
    return exterior.metres(np.stack(corners, axis=1)) + margins


def _volumes(exterior: Exterior, space: Space, style: Style) -> None:
    cells, face = exterior.cells, exterior.face
    sheltered, lowest = cells.use[..., 0] == PORCH, cells.inside.argmax(axis=2)
    rooms = _columns(exterior, cells.indoor > 0, lowest, cells.indoor, [[-face, -face, 0], [face, face, 0]])
    rooms[lowest[cells.indoor > 0] == 0, 0, 2] -= 100  # down to the land, under a building on stilts
    space.take(rooms, Taken.BODY)
    space.take(_columns(exterior, cells.porch > 0, cells.porch, cells.porch, [[0, 0, -0.4], [0, 0, 0]]), Taken.BODY)
    space.take(
        _columns(exterior, sheltered, 0 * lowest, cells.storeys, [[-0.3, -0.3, 0], [0.3, 0.3, 0]]), Taken.SHELTER
    )
    pitched = (cells.storeys > 0) & ~cells.terrace
    peaks = cells.storeys + (cells.peak / 2 - cells.storeys) * exterior.steepness
    space.take(_columns(exterior, pitched, cells.storeys, peaks, [[0, 0, 0], [0, 0, 0.3]]), Taken.ROOF)
    edges = exterior.edges(pitched)
    level = [(cells.edges(turn)[0].max(axis=2) == 2 * cells.storeys) & ~cells.ridge_ends(turn) for turn in range(4)]
    eaves = edges[np.array(level)[edges.turn, *edges.cell.T[:2]]]
    boxes = _before(eaves, face + style.overhang, eaves.width / 2, eaves.rise - _EAVES_DROP, eaves.rise + 0.2)
    space.take(boxes, Taken.EAVES)
    if style.cornice:
        flat = exterior.edges(cells.terrace & (cells.indoor > 0))
        reach = 0.95 if style.cornice == "slab" else 0.35
        space.take(_before(flat, face + reach, flat.width / 2, flat.rise - 0.3, flat.rise + 0.1), Taken.EAVES)


def _fixtures(exterior: Exterior, space: Space) -> None:
    pieces = exterior.pieces[~_IS_ENVELOPE[exterior.pieces.classes] | (_BULK[exterior.pieces.classes] > 0).any(axis=1)]
    middles = exterior.grid.centres(pieces)
    outdoors = ~exterior.is_solid(middles) | IS_SLOTLESS[pieces.classes] | IS_ROOF[pieces.classes]
    pieces, middles = pieces[outdoors], middles[outdoors]
    own = HALF_EXTENTS[pieces.classes] / CELL * exterior.grid.cell_sizes(pieces)
    own, bulk = np.where(IS_THIN[pieces.classes], exterior.face, own) * pieces.scales, _BULK[pieces.classes]
    half = pieces.in_own_frame(np.maximum(own, bulk * [1, 1, 0]))
    boxes = np.stack([middles - half, middles + half + bulk * UP], axis=1)
    rails, stairs = tagged(Tag.RAIL)[pieces.classes], tagged(Tag.STAIR | Tag.LADDER)[pieces.classes]
    boxes[tagged(Tag.BALCONY)[pieces.classes], 0, 2] -= 0.55  # its brackets
    boxes[pieces.classes == CLASS_INDEX["hayloft_door"], 0, 2] -= 0.4  # its leaves swing out
    boxes[rails, 1, 2] += 0.4
    space.take(boxes[rails], Taken.PARAPET)
    space.take(boxes[~rails], Taken.FIXTURE)
    space.take(boxes[stairs] + np.array([[-0.6, -0.6, 0], [0.6, 0.6, 0]]), Taken.WAY)


def _projections(exterior: Exterior, space: Space) -> None:
    walls, cells = exterior.walls, exterior.cells
    for name, (depth, half, over, by) in _PROJECTIONS.items():
        faces = walls[walls.classes == CLASS_INDEX[name]]
        halves = np.minimum(half * exterior.growth, faces.width / 2)
        space.take(_before(faces, exterior.face + depth * exterior.growth, halves, 0, faces.rise + over), by)
    tall = walls[class_mask("upper_barn_door", "upper_wide_barn_door")[walls.classes]]
    space.take(_before(tall, exterior.face + 0.3, tall.width / 2 + BARN_OVERHANG, -tall.rise, tall.rise), Taken.OPENING)
    upper = walls[cells.inside[*(walls.cell + np.array([0, 0, 1])).T]]
    jettied = upper[exterior.on(upper, lambda block: block.profile == "jettied") & (upper.cell[:, 2] == 0)]
    tiered = upper[exterior.on(upper, lambda block: block.roof == "tiered")]
    space.take(
        _before(jettied, exterior.face + JETTY, jettied.width / 2, jettied.rise - 0.3, jettied.rise), Taken.EAVES
    )
    space.take(_before(tiered, 1.6, tiered.width / 2 + 1.6, tiered.rise - 0.3, tiered.rise + 0.7), Taken.FIXTURE)


def _spreading_feet(exterior: Exterior, space: Space) -> None:
    """A tapering block is wider on the land than on the lattice, and so is what hangs on it."""
    for lean in leans_of(exterior.layout, exterior.roofs)[0]:
        if lean.block.profile != "jettied":
            box = exterior.box_of(lean.block)
            wider = np.ptp(box, axis=0) / 2 * [lean.levels[0][2] - 1, lean.levels[0][3] - 1, 0] + 0.7 * (1 - UP)
            space.take((box + np.array([-wider, wider]))[None], Taken.SHELTER)


def _windows(exterior: Exterior, space: Space, style: Style) -> None:
    walls, face = exterior.walls, exterior.face
    windows = walls[tagged(Tag.WINDOW)[walls.classes]]
    widest = (
        max(each.width for each in (style.window, style.ground_window) if each) / 2 * exterior.growth + style.surround
    )
    is_usual = class_mask("window_wall", "small_window", "slit_window")[windows.classes]
    halves = np.where(is_usual, widest + 0.04, np.inf).clip(max=windows.width / 2 - 0.34)
    space.take(_before(windows, face + 0.3, halves, LOWEST_SILL, windows.rise - LINTEL), Taken.OPENING)
    pieces = exterior.pieces
    in_gables = pieces[tagged(Tag.WINDOW)[pieces.classes] & ~mask_of(walls.piece, len(pieces))]
    middles, half = in_gables.positions, in_gables.half_extents()
    boxes = exterior.grid.to_metres(np.stack([middles - half, middles + half], axis=1))
    space.take(boxes + np.array([[-0.3], [0.3]]), Taken.OPENING)


def _doors(exterior: Exterior, space: Space) -> None:
    walls, face, outline = exterior.walls, exterior.face, exterior.outline
    doors = walls[IS_DOOR[walls.classes]]
    spans = HALF_EXTENTS[doors.classes, 1] > CELL // 2
    is_plain = doors.classes == CLASS_INDEX["door"]
    halves = np.where(is_plain, 0.68 * exterior.growth, doors.width / 2 - 0.34 * ~spans)
    space.take(_before(doors, face + 0.3, halves, 0, doors.rise - LINTEL), Taken.OPENING)
    space.take(_before(doors, face + 2.2, halves, 0.15, HEADROOM), Taken.WAY)

    arches = outline[~exterior.cells.inside[*outline.cell.T] & (exterior.cells.indoor[*outline.cell.T[:2]] > 0)]
    for ways in (exterior.doors, arches):
        narrow = np.where(ways.classes == CLASS_INDEX["door"], 0.7, ways.width / 2 - 0.3)
        space.take(_before(ways, 14, narrow, -10, HEADROOM), Taken.PATH)


def taken_space(exterior: Exterior, style: Style) -> Space:
    space = Space()
    space.bounds = bounds_of(exterior.building)
    _volumes(exterior, space, style)
    _fixtures(exterior, space)
    _projections(exterior, space)
    _spreading_feet(exterior, space)
    _windows(exterior, space, style)
    _doors(exterior, space)
    return space
