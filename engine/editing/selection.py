"""Choosing pieces: by box, block, storey, façade, roof or class."""

from collections.abc import Sequence

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX, CLASS_NAMES, DIRECTIONS, IS_ROOF, IS_SLAB, Tag, tagged
from ..errors import MansardError
from ..massing import Block, Cells
from ..massing.blocks import BLOCK_KINDS, MAIN_KINDS, SIDES
from ..massing.cells import OUTSIDE
from ..massing.window import beside
from ..restyling.dressing import type_of
from .context import EditContext
from .naming import number_of

# Indices, or a mask.
Chosen = Sequence[int] | np.ndarray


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


def _owners(cells: Cells, blocks: Sequence[Block]) -> np.ndarray:
    """For each cell, the block that it shows as. Where wings run into the main block, it is the main block's."""
    owners = np.full(cells.window.shape, -1)
    kinds = [0 if block.kind in MAIN_KINDS else list(BLOCK_KINDS).index(block.kind) for block in blocks]
    ranked = sorted(range(len(blocks)), key=lambda number: (kinds[number], -number))
    for number in ranked:
        block, area = blocks[number], cells.window.area(blocks[number])
        own = owners[area]
        # A porch is only where no room is, and a dormer is only roof.
        shows = (cells.indoor[area] == 0) if block.kind == "porch" else np.ones(own.shape[:2], bool)
        own[shows & (block.kind != "dormer"), block.base : block.storeys] = number
        roofs = shows & ((cells.storeys[area] == block.storeys) | (block.kind == "dormer")) & (block.kind != "arch")
        own[roofs[..., None] & (np.arange(own.shape[2]) >= cells.storeys[area][..., None])] = number
    return owners


class Places:
    """For each piece: its storey, counting from 1; the side of the façade that it is on, or -1; whether it is roof."""

    def __init__(self, building: Building, context: EditContext | None = None) -> None:
        self.context = context = context or EditContext(building)
        self._cells = cells = context.infer().cells
        pieces, slots, turns = context.pieces, context.occupancy.piece_slots[:, :2], context.occupancy.piece_turns
        level = ((pieces.positions[:, 2] + CELL / 16) // CELL).astype(int)
        # The two cells that a wall parts; for other pieces, their own cell twice.
        is_side, last = slots.sum(axis=1) % 2 == 1, np.array(cells.window.shape) - 1
        self._behind, self._ahead = behind, ahead = [
            tuple(np.column_stack([(slots + step * DIRECTIONS[turns] * is_side[:, None]) // 2, level]).clip(0, last).T)
            for step in (-1, 1)
        ]
        storeys = np.maximum(cells.storeys[behind[:2]], cells.storeys[ahead[:2]])
        self.roof = IS_ROOF[pieces.classes] | ((level >= storeys) & (level > 0) & ~tagged(Tag.COLUMN)[pieces.classes])
        self.storey = np.where(self.roof, 0, level + 1)
        on_facade = (cells.inside[behind] != cells.inside[ahead]) & ~IS_SLAB[pieces.classes] & ~self.roof
        self.side = np.where(on_facade, (turns + 2 * cells.inside[ahead]) % 4, -1)

    def blocks(self) -> tuple[list[str], np.ndarray]:
        """The blocks' names, and the number of each piece's block, or -1."""
        cells, blocks = self._cells, self.context.massing.blocks
        owners, indoors = _owners(cells, blocks), cells.inside[self._ahead] & ~cells.inside[self._behind]
        # A column stands at the corner of a cell, which may be outside its porch.
        for turn in range(4):
            owners = np.where((owners < 0) & (cells.use == OUTSIDE), beside(owners, turn), owners)
        return [block.name for block in blocks], np.where(indoors, owners[self._ahead], owners[self._behind])


def select(
    building: Building,
    *,
    storey: int | None = None,
    facade: str | None = None,
    roof: bool = False,
    kind: str | None = None,
    block: str | None = None,
) -> np.ndarray:
    """A mask of the pieces that meet every condition given. The roof takes in gables, dormers and parapets."""
    if facade not in (None, *SIDES) or kind not in (None, *CLASS_NAMES):
        raise MansardError(f"A façade is one of {', '.join(SIDES)}, and a class one of {', '.join(CLASS_NAMES)}")
    places, chosen = Places(building), np.ones(len(building.pieces), bool)
    if storey is not None:
        chosen &= places.storey == storey
    if facade:
        chosen &= places.side == SIDES.index(facade)
    if kind:
        chosen &= building.pieces.classes == CLASS_INDEX[kind]
    if block:
        chosen &= places.blocks()[1] == number_of(block, places.context.massing.blocks, type_of(building))
    return chosen & (places.roof | (not roof))
