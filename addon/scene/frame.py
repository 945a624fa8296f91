"""Where a building's grid lies in its parent's frame. It has moved if the pieces were moved without their parent."""

import numpy as np

from ...engine.building.grid import Grid
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CELL, IS_SLAB, IS_THIN, Tag, tagged
from ...engine.massing import Massing
from .piece_objects import MIRROR, columns_of, instance_matrices, pieces_of

_FINEST_STEP = CELL // 8  # between the places that a piece can have
_ANCHORS, _MOST_SLABS = 3, 500


def _is_on(positions: np.ndarray, step: int) -> np.ndarray:
    return (np.abs((positions + step / 2) % step - step / 2) < 1).all(axis=-1)


def _over_cells(positions: np.ndarray, massing: Massing) -> np.ndarray:
    """Whether each of (..., 3) points is the middle of a floor in one of the stored columns."""
    offsets, built = positions - massing.origin, np.pad(massing.cells.storeys > 0, 1)
    columns = np.rint(offsets[..., :2] / CELL).astype(int) - massing.cells.window[:2] + 1
    return _is_on(offsets, CELL) & built[*np.moveaxis(columns.clip(0, np.array(built.shape) - 1), -1, 0)]


def _slabs_at_home(pieces: Pieces, massing: Massing) -> np.ndarray:
    slabs = pieces[IS_SLAB[pieces.classes]]
    return _over_cells(slabs.positions, massing) & (slabs.turns == 0)


def _agreement(pieces: Pieces, regular: np.ndarray, massing: Massing | None) -> int:
    if not massing:
        return int(regular.sum())
    on_lattice = regular & _is_on(pieces.positions - massing.origin, _FINEST_STEP)
    return int(on_lattice.sum() + _slabs_at_home(pieces, massing).sum())


def _frame_by(
    anchor: int, classes: np.ndarray, matrices: np.ndarray, made_for: np.ndarray, grid: Grid, massing: Massing | None
) -> np.ndarray:
    """The frame in which this slab stands on the stored cell that brings most other slabs over one too."""
    homes = np.zeros((1, 3))
    if massing:
        columns = np.argwhere(massing.cells.storeys) + massing.cells.window[:2]
        homes = np.pad(columns * CELL, ((0, 0), (0, 1))) + massing.origin
    candidates = Pieces.upright(np.full(len(homes), classes[anchor]), homes, np.zeros(len(homes), int))
    poses, stretch = columns_of(candidates, grid), grid.cell_sizes(candidates) / made_for[anchor]
    poses["scale"] = np.where(np.isnan(stretch) | IS_THIN[classes[anchor]], poses["scale"], stretch)
    inverses = instance_matrices(poses) @ np.linalg.inv(matrices[anchor])
    best = 0
    if massing:
        slabs = matrices[IS_SLAB[classes], :, 3]
        places = slabs[:: len(slabs) // _MOST_SLABS + 1] @ inverses[:, :3].swapaxes(1, 2)  # (candidate, slab, 3)
        best = _over_cells(grid.to_units(places * MIRROR), massing).sum(axis=1).argmax()
    return np.linalg.inv(inverses[best])


def framed_pieces(
    classes: np.ndarray, matrices: np.ndarray, made_for: np.ndarray, grid: Grid, massing: Massing | None
) -> tuple[np.ndarray, Pieces]:
    """The frame that agrees best with the grid and the stored cells, and the pieces in it. See `pieces_of`."""
    massing = massing if massing and massing.cells.storeys.any() else None
    frame, (pieces, regular) = np.eye(4), pieces_of(classes, matrices, made_for, grid)
    if 2 * regular.sum() >= len(regular) and (not massing or _slabs_at_home(pieces, massing).all()):
        return frame, pieces
    solid = np.abs(np.linalg.det(matrices)) > 1e-12
    anchors = np.flatnonzero(tagged(Tag.FOUNDATION)[classes] & solid)
    anchors = anchors if len(anchors) else np.flatnonzero(IS_SLAB[classes] & solid)
    best = _agreement(pieces, regular, massing)
    # Several, since the artist may have added or moved any one of them.
    for anchor in anchors[:: len(anchors) // _ANCHORS + 1].tolist():
        other = _frame_by(anchor, classes, matrices, made_for, grid, massing)
        if np.allclose(other, frame, atol=1e-4):
            continue
        reframed, regular = pieces_of(classes, np.linalg.inv(other) @ matrices, made_for, grid)
        if (agreement := _agreement(reframed, regular, massing)) > best:
            frame, pieces, best = other, reframed, agreement
    return frame, pieces
