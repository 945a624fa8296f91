"""The joint vocabulary of 214 tokens. A piece is its class, x, y, z and yaw, in the official release's order."""

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX, CLASS_NAMES
from ..catalogue.official import OFFICIAL_CLASSES
from ..errors import MansardError

_X = np.r_[-4000:-2400:400, -2400:-2100:100, -2000:2500:100, 2600, 2700, 2800:4500:400]
_Y = np.r_[-2800, -2400, -2000, -1900, -1800, -1600:1700:100, 1800, 1900, 2000, 2200, 2400, 2800]
_Z = np.setdiff1d(np.r_[0:4450:50], [2750, 3150, 3550, 3750, 3950, 4150, 4250, 4350])
FIELDS = {
    "class": np.array([CLASS_INDEX[name] for name in OFFICIAL_CLASSES]),
    "x": _X,
    "y": _Y,
    "z": _Z,
    "yaw": np.array([-90, 0, 90, 180]),
}
PER_PIECE = len(FIELDS)

_VALUES = np.concatenate(list(FIELDS.values()))
_STARTS = np.cumsum([0, *map(len, FIELDS.values())])
END = int(_STARTS[-1])
VOCABULARY = END + 1
MAX_TOKENS = 5550
# (field, token): what may stand at each place in a piece. A sequence ends only between pieces.
TYPE_MASKS = np.searchsorted(_STARTS, np.arange(VOCABULARY), side="right") - 1 == np.arange(PER_PIECE)[:, None]
TYPE_MASKS[0, END] = True

_TOLERANCE = 1.0


def _nearest(pieces: Pieces) -> tuple[np.ndarray, np.ndarray]:
    """(pieces, fields): the nearest tokens, and whether they say what the piece is."""
    values = np.column_stack([pieces.classes, pieces.positions, FIELDS["yaw"][(pieces.turns + 1) % 4]])
    tokens = np.column_stack(
        [
            np.abs(column[:, None] - table).argmin(axis=1)
            for column, table in zip(values.T, FIELDS.values(), strict=True)
        ]
    )
    tokens += _STARTS[:-1]
    exact = np.abs(_VALUES[tokens] - values) < _TOLERANCE
    exact[:, -1] = pieces.is_square
    return tokens, exact


def encode(pieces: Pieces) -> np.ndarray:
    """(pieces, 5) tokens. A building that they cannot hold is refused, never clipped."""
    if len(pieces) * PER_PIECE > MAX_TOKENS:
        raise MansardError(f"it has {len(pieces):,} pieces, and the paper's layout holds {MAX_TOKENS // PER_PIECE:,}")
    tokens, exact = _nearest(pieces)
    for index, column in np.argwhere(~exact)[:1].tolist():
        if not column:
            raise MansardError(f"element {index} is a {CLASS_NAMES[pieces.classes[index]]}, which is no official class")
        field, name = list(FIELDS)[column], CLASS_NAMES[pieces.classes[index]]
        value = pieces.rotations[index].tolist() if field == "yaw" else f"{pieces.positions[index, column - 1]:g}"
        raise MansardError(f"element {index} ({name}) has {field} {value}, which the paper's coordinate tables lack")
    return tokens


def decode(tokens: list[int]) -> Pieces:
    rows = _VALUES[np.array(tokens[: len(tokens) // PER_PIECE * PER_PIECE], int)].reshape(-1, PER_PIECE)
    return Pieces.upright(rows[:, 0], rows[:, 1:4], rows[:, 4] // 90)


def shift_into_tables(pieces: Pieces) -> np.ndarray:
    """No shift if the building fits the tables, or else whole cells that centre it within them, if any do."""
    if not len(pieces):
        return np.zeros(3)
    centre = np.rint((pieces.positions.min(axis=0) + pieces.positions.max(axis=0)) / 2 / CELL) * [1, 1, 0]
    near = sorted(np.indices((3, 3, 1)).reshape(3, -1).T - [1, 1, 0], key=lambda step: np.abs(step).sum())
    shifts = [np.zeros(3), *((step - centre) * CELL for step in near)]
    return next((shift for shift in shifts if _nearest(pieces.moved(shift))[1].all()), shifts[0])
