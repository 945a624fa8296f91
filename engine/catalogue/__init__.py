"""The piece catalogue, as tables that a class's index looks up."""

import numpy as np

from . import entries
from .caps import CAPS
from .dressing import DRESSING
from .furniture import FURNITURE
from .groundworks import GROUNDWORKS
from .leaves import LEAVES
from .piece_class import CELL, Tag
from .skirts import SKIRTS
from .traces import TRACES

__all__ = ["CELL", "PIECE_CLASSES", "Tag"]

PIECE_CLASSES = (*entries.PIECE_CLASSES, *CAPS, *DRESSING, *TRACES, *SKIRTS, *LEAVES, *GROUNDWORKS, *FURNITURE)
CLASS_NAMES = tuple(piece_class.name for piece_class in PIECE_CLASSES)
CLASS_INDEX = {name: index for index, name in enumerate(CLASS_NAMES)}
HALF_EXTENTS = np.array([piece_class.half_extents for piece_class in PIECE_CLASSES])
TAG_BITS = np.array([piece_class.tags.value for piece_class in PIECE_CLASSES])
# The axes along which a piece is only as thick as a wall, and so has one size on any grid.
IS_THIN = HALF_EXTENTS < CELL // 8
# As the lattice has them, where a wall or slab has no thickness.
NET_EXTENTS = HALF_EXTENTS * ~IS_THIN
PLACES = np.array([piece_class.place for piece_class in PIECE_CLASSES])
SPANS = np.array([piece_class.span for piece_class in PIECE_CLASSES])
IS_SLOTLESS = np.array([not piece_class.fills for piece_class in PIECE_CLASSES])


def tagged(tags: Tag) -> np.ndarray:
    """Whether each class has any of the tags."""
    return TAG_BITS & tags.value != 0


IS_SLAB, IS_DOOR, IS_STAIR, IS_WALL, IS_ROOF = map(tagged, (Tag.SLAB, Tag.DOOR, Tag.STAIR, Tag.WALL, Tag.ROOF))
IS_DRESSING = tagged(Tag.DRESSING)
IS_OFFICIAL = np.array([not piece_class.stand_ins for piece_class in PIECE_CLASSES]) & ~IS_DRESSING


def _twin(index: int) -> int:
    own = PIECE_CLASSES[index]
    others = (CLASS_INDEX[name] for name in own.stand_ins)
    return next((other for other in others if PIECE_CLASSES[other].surface == own.surface), index)


# For each class, a stand-in of the very same shape, or else itself.
TWINS = np.array([_twin(index) for index in range(len(PIECE_CLASSES))])

# Where local +x points after each quarter turn of yaw.
DIRECTIONS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


def turned(points: np.ndarray, turns: np.ndarray | int) -> np.ndarray:
    """Turn (..., 3) points about z by quarter turns, which broadcast against the leading axes."""
    cos, sin = DIRECTIONS[turns, 0], DIRECTIONS[turns, 1]
    x, y, z = points[..., 0], points[..., 1], points[..., 2]
    across = x * cos - y * sin
    result = np.empty((*across.shape, 3), across.dtype)
    result[..., 0], result[..., 1], result[..., 2] = across, x * sin + y * cos, z
    return result


def mask_of(indices: np.ndarray | list[int], length: int) -> np.ndarray:
    mask = np.zeros(length, bool)
    mask[indices] = True
    return mask


def class_mask(*names: str) -> np.ndarray:
    return mask_of([CLASS_INDEX[name] for name in names], len(CLASS_NAMES))


IS_CHIMNEY = class_mask("chimney", "great_chimney")
STANDS_OUT = class_mask("buttress", "buttressed_wall", "bay_window")  # beyond the face of its wall
