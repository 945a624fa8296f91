"""Choosing pieces: by box, storey, façade, roof or class."""

from collections.abc import Sequence

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX, CLASS_NAMES, DIRECTIONS, IS_ROOF, IS_SLAB
from ..errors import MansardError
from ..massing.volume import GRID
from .site import Site

# Indices, or a mask.
Chosen = Sequence[int] | np.ndarray
# By quarter turns from +x, as seen from in front.
SIDES = ("right", "front", "left", "back")


def as_mask(chosen: Chosen, pieces: Pieces) -> np.ndarray:
    mask = np.zeros(len(pieces), bool)
    try:
        mask[np.asarray(chosen) if len(chosen) else []] = True
    except IndexError as error:
        raise MansardError(f"The chosen pieces are not among the building's {len(pieces)}") from error
    return mask


def box_corners(box: Sequence[float]) -> np.ndarray:
    """X0 Y0 Z0 X1 Y1 Z1, in any order on each axis, as the lower and the upper corner."""
    if np.size(box) != 6 or not (np.abs(box) < 1e8).all():
        raise MansardError("A box is six finite numbers: X0 Y0 Z0 X1 Y1 Z1")
    return np.sort(np.reshape(box, (2, 3)).astype(float), axis=0)


def in_box(pieces: Pieces, box: Sequence[float]) -> np.ndarray:
    low, high = box_corners(box)
    return ((low <= pieces.positions) & (pieces.positions <= high)).all(axis=1)


class Parts:
    """For each piece: its storey, counting from 1; the side of the façade that it is on, or -1; whether it is roof."""

    def __init__(self, building: Building) -> None:
        site = Site(building)
        volume, pieces = site.survey().volume, site.pieces
        level = ((pieces.positions[:, 2] + CELL / 16) // CELL).astype(int)
        sites, turns = site.standing.sites[:, :2], site.standing.piece_turns
        # The two cells that a wall parts; for other pieces, their own cell twice.
        behind, ahead = (tuple(((sites + step * DIRECTIONS[turns] + 1) // 2).clip(0, GRID - 1).T) for step in (-1, 1))
        is_side = sites.sum(axis=1) % 2 == 1
        own = tuple((sites // 2).T)
        storeys = np.where(is_side, np.maximum(volume.storeys[behind], volume.storeys[ahead]), volume.storeys[own])
        is_post = pieces.classes == CLASS_INDEX["rectangular_column"]
        self.roof = IS_ROOF[pieces.classes] | ((level >= storeys) & (level > 0) & ~is_post)
        self.storey = np.where(self.roof, 0, level + 1)
        inside = [(volume.undercroft[cell] <= level) & (level < volume.indoor[cell]) for cell in (behind, ahead)]
        on_facade = is_side & (inside[0] != inside[1]) & ~IS_SLAB[pieces.classes] & ~self.roof
        self.side = np.where(on_facade, (turns + 2 * inside[1]) % 4, -1)


def select(
    building: Building,
    *,
    storey: int | None = None,
    facade: str | None = None,
    roof: bool = False,
    kind: str | None = None,
) -> np.ndarray:
    """A mask of the pieces that meet every condition given. The roof takes in gables, dormers and parapets."""
    if facade not in (None, *SIDES) or kind not in (None, *CLASS_NAMES):
        raise MansardError(f"A façade is one of {', '.join(SIDES)}, and a class one of {', '.join(CLASS_NAMES)}")
    parts, chosen = Parts(building), np.ones(len(building.pieces), bool)
    if storey is not None:
        chosen &= parts.storey == storey
    if facade:
        chosen &= parts.side == SIDES.index(facade)
    if kind:
        chosen &= building.pieces.classes == CLASS_INDEX[kind]
    return chosen & (parts.roof | (not roof))
