"""What a drag shows while it lasts: only the outside, and only about the change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..building.file import Building
from ..building.pieces import NO_PIECES
from ..catalogue import CELL, Tag, class_mask, tagged
from ..editing.gaps import widened
from ..editing.selection import Chosen
from ..massing import Block, Cells
from ..massing.roofs import form_of
from ..massing.window import Window
from ..restyling.dressing import carriers_of
from ..slots.states import FLIGHTS, IS_INNER, Slot
from .blocks import Blocks
from .changes import Change
from .sketch import drafted, massing_for, sketched
from .standing import Standing

_IS_FURNITURE, _IS_CHIMNEY = tagged(Tag.FURNITURE), class_mask("chimney", "great_chimney")


class Preview(NamedTuple):
    building: Building  # only the pieces about the change, with no conditions
    shown: np.ndarray  # indices of those that are new or moved, or may look otherwise for their new neighbours
    sources: np.ndarray  # for each of those, the old piece that it is, or -1
    gone: np.ndarray  # a mask of the old pieces, and then the dressing, that are no longer where they were
    blocks: tuple[Block, ...]


def _cells_of(positions: np.ndarray, window: Window) -> tuple[np.ndarray, ...]:
    cells = np.floor(positions / CELL + [0.5 - window.x, 0.5 - window.y, 0.01]).astype(int)
    return tuple(cells.clip(0, np.array(window.shape) - 1).T)


def _bent_anew(old: Sequence[Block], new: Sequence[Block], cells: Cells) -> np.ndarray:
    """The cells whose pieces are bent otherwise, although they stay: a changed block's curves and its roof."""
    bent, before = np.zeros(cells.window.shape, bool), {block.name: block for block in old}
    for block in new:
        if (was := before.get(block.name, block)) != block:
            is_plain = all((each.shape, each.profile) == ("square", "plumb") for each in (was, block))
            if not is_plain or was.pitch != block.pitch or form_of(block.roof).curve or block.roof != was.roof:
                bent[*cells.window.area(block), block.storeys * is_plain :] = True
    return bent


class Previewer:
    """Reads a building once, and then previews any number of changes to it."""

    def __init__(self, building: Building, locked: Chosen = ()) -> None:
        self.blocks = blocks = Blocks(building)
        self._standing = standing = Standing(blocks, locked)
        roles, cells = standing.slots.roles[standing.slot_of], standing.massing.cells
        column = _cells_of(standing.pieces.positions, cells.window)
        is_floor = np.isin(roles, (Slot.FLOOR, Slot.FOUNDATION)) & cells.inside[column]
        self._is_outer = ~(IS_INNER | FLIGHTS)[roles] & ~is_floor
        self._is_furniture, self._carriers = (
            _IS_FURNITURE[building.dressing.classes],
            np.full(len(building.dressing), -1),
        )
        self._carriers[~self._is_furniture] = carriers_of(
            replace(building, dressing=building.dressing[~self._is_furniture])
        )
        look = {key: value for key, value in building.look.items() if key != "conditions"}
        self._blank = replace(building, dressing=NO_PIECES, ruled_dressing=None, look=look)

    def _dressing_gone(self, cells: Cells, gone: np.ndarray) -> np.ndarray:
        places = _cells_of(self.blocks.building.dressing.positions - self.blocks.origin, cells.window)
        was_inside = self._standing.massing.cells.within(cells.window).inside[places]
        return (cells.inside[places] != was_inside) | np.append(gone, False)[self._carriers]

    def of(self, *changes: Change) -> Preview:
        """Raises MansardError for what `reshaping` would refuse at once."""
        standing, origin = self._standing, self.blocks.origin
        draft = drafted(self.blocks, changes)
        massing = massing_for(standing, draft)
        sketch, cells = sketched(standing, massing, draft.carries), massing.cells
        moved = sketch.shifts.any(axis=1)
        gone, kept = ~sketch.kept | moved, np.flatnonzero(sketch.kept)
        pieces = standing.pieces.moved(sketch.shifts)[kept] + sketch.added
        sources, places = np.append(kept, np.full(len(sketch.added), -1)), _cells_of(pieces.positions, cells.window)
        is_fresh = np.append(moved, True)[sources]

        near = _bent_anew(self.blocks.blocks, massing.blocks, cells)
        near[_cells_of(np.vstack([standing.pieces.positions[gone], pieces.positions[is_fresh]]), cells.window)] = True
        near = widened(near)
        shown = (near[places] | is_fresh) & np.append(self._is_outer, True)[sources]
        # A piece's variant depends on its neighbours, on what is above it, and on where the ground is.
        context = np.logical_or.accumulate(widened(near), axis=2)[places] | _IS_CHIMNEY[pieces.classes]
        context &= np.append(self._is_outer | ~IS_INNER[standing.slots.roles[standing.slot_of]], True)[sources]
        context[pieces.positions[:, 2].argmin()] = True
        massing = replace(massing, origin=tuple(origin.tolist()))
        building = replace(self._blank, pieces=pieces[context].moved(origin), massing=massing, grid=draft.grid)
        gone = np.append(gone, self._dressing_gone(cells, gone))
        return Preview(building, np.flatnonzero(shown[context]), sources[shown], gone, massing.blocks)
