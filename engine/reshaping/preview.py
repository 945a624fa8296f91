"""What a drag shows while it lasts: only the outside, and only in a window about the change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..brief.ground import edges_of, size_in_cells
from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, IS_CHIMNEY, IS_SLAB
from ..doors.fitting import leaf_hosts
from ..editing.gaps import widened
from ..editing.selection import Chosen
from ..furnishing import IS_FURNITURE
from ..massing import Block, Cells, Massing
from ..massing.window import Window
from ..restyling.dressing import carriers_of
from ..slots.states import FLIGHTS, IS_INNER, Slot, state_mask
from .blocks import Blocks
from .cells import cells_of, repainted
from .changes import Change
from .rough import Rough, bent_anew, heights_in_roofs, in_part, is_shaped, rough_of, with_stretched, within
from .sketch import drafted, refuse_to_strand, refuse_to_trespass, sketched
from .standing import Standing

_INDOORS = IS_INNER | FLIGHTS | state_mask(Slot.LADDER)
# Cells about a change: those whose slots it may alter, and those that decide what these slots are.
_ALTERED, _DECIDING = 1, 3


class Preview(NamedTuple):
    """Its items are the old pieces, and then the dressing."""

    building: Building  # with the blocks about the change, no conditions, and only the pieces that are to be drawn
    sources: np.ndarray  # for each of those, the old piece that it is, or -1
    rough: Rough
    gone: np.ndarray  # a mask of the items that are not to be seen
    offsets: np.ndarray  # (items, 3) the metres that dressing moves with its wall
    blocks: tuple[Block, ...]  # all of them


def _touching(blocks: Sequence[Block], others: Sequence[Block]) -> tuple[Block, ...]:
    def touch(one: Block, other: Block) -> bool:
        return one.x0 <= other.x1 and other.x0 <= one.x1 and one.y0 <= other.y1 and other.y0 <= one.y1

    return tuple(block for block in blocks if any(touch(block, other) for other in others))


def _box_about(columns: np.ndarray, window: Window, margin: int) -> Block:
    places = (np.argwhere(columns) if columns.any() else np.array([window.plan]) // 2) + window[:2]
    (x0, y0), (x1, y1) = (places.min(axis=0) - margin).tolist(), (places.max(axis=0) + 1 + margin).tolist()
    return Block("", "", 0, x0, x1, y0, y1, "")


def _is_floor(pieces: Pieces, cells: Cells) -> np.ndarray:
    return IS_SLAB[pieces.classes] & cells.inside[cells_of(pieces.positions, cells.window)]


def _carriers(building: Building) -> np.ndarray:
    """For each item of dressing, the wall or roof that it hangs on, or -1."""
    carriers = leaf_hosts(building)
    others = (carriers < 0) & ~IS_FURNITURE[building.dressing.classes]
    carriers[others] = carriers_of(replace(building, dressing=building.dressing[others]))
    return carriers


class Previewer:
    """Reads a building once, and then previews any number of changes to it."""

    def __init__(self, building: Building, locked: Chosen = ()) -> None:
        self.blocks = blocks = Blocks(building)
        self._standing = standing = Standing(blocks, locked)
        indoors = _INDOORS[standing.slots.roles[standing.slot_of]] | _is_floor(standing.pieces, standing.massing.cells)
        self.is_outer, self.is_shaped = ~indoors, is_shaped(standing.pieces.positions, blocks.blocks)
        self.heights = heights_in_roofs(standing.pieces, standing.massing.cells)
        self._items = np.vstack([standing.pieces.positions, building.dressing.positions - blocks.origin])
        self._carriers = np.append(np.full(len(indoors), -1), _carriers(building))
        # Those that go with the cell that they are in.
        self._is_loose = np.append(indoors, ~np.append(self.is_outer, False)[self._carriers[len(indoors) :]])
        look = {key: value for key, value in building.look.items() if key != "conditions"}
        self._blank = replace(building, dressing=NO_PIECES, ruled_dressing=None, look=look)

    def about(self, name: str) -> np.ndarray:
        """A mask of the outer pieces that a drag of a block is likely to show."""
        return self.is_outer & within(self._standing.pieces.positions, self.blocks.find(name), _DECIDING)

    def _left_behind(self, old: Cells, new: Cells, box: Block) -> np.ndarray:
        """A mask of the loose items that were indoors and are now outdoors, or the reverse."""
        left = self._is_loose & within(self._items, box)
        cells = cells_of(self._items[left], new.window)
        left[left] = new.inside[cells] != old.inside[cells]
        return left

    def _rough(self, rough: Rough, rebent: list[Block]) -> Rough:
        pieces = self._standing.pieces
        for part in rebent:
            if size_in_cells(was := self.blocks.find(part.name)) != size_in_cells(part):
                own = self.blocks.pieces(part.name) & self.is_outer & ~self._standing.locked
                own &= pieces.positions[:, 2] >= part.base * CELL
                rough = with_stretched(rough, pieces, np.flatnonzero(own), was, part)
        return rough._replace(pieces=rough.pieces.moved(self.blocks.origin))

    def of(self, *changes: Change) -> Preview:
        """Raises MansardError for what `reshaping` would refuse at once."""
        whole, origin = self._standing, self.blocks.origin
        draft, old = drafted(self.blocks, changes), whole.massing
        refuse_to_trespass(whole, blocks := draft.finished(), draft.grid)
        changed = list(set(blocks) ^ set(old.blocks)) or [blocks[0]]
        near = _touching(blocks, changed)
        cells = repainted(replace(old, blocks=_touching(old.blocks, changed)), near, None)
        refuse_to_strand(whole, cells)

        before, was = old.cells.within(cells.window), {block.name: block for block in old.blocks}
        rebent = [part for each in near if each in changed and (part := bent_anew(was.get(each.name, each), each))]
        carried = cells.window.covered_by(rebent + [carry.box for carry in draft.carries if carry.whole])
        box, wider = (_box_about(cells.differs_from(before) | carried, cells.window, n) for n in (_ALTERED, _DECIDING))
        local = Massing(near, cells.within(Window.around(*edges_of(wider), 0)._replace(height=cells.window.height)))
        some = np.flatnonzero(within(whole.pieces.positions, box) & (self.is_outer | whole.locked))
        standing = whole.part(some)
        sketch = sketched(standing, local, draft.carries, lambda points: within(points * CELL / 2, box))

        pieces, added = standing.pieces.moved(sketch.shifts), sketch.added[~_is_floor(sketch.added, cells)]
        is_rebent = np.any([np.zeros(len(some), bool), *(in_part(pieces.positions, part) for part in rebent)], axis=0)
        shown = sketch.kept & ~standing.locked & (is_rebent | sketch.shifts.any(axis=1))
        # Each has a last row, for what has no carrier. A deck that is now a floor is still there.
        lost, offsets = np.zeros(len(self._items) + 1, bool), np.zeros((len(self._items) + 1, 3))
        lost[some] = ~sketch.kept & ~_is_floor(pieces, cells)
        offsets[some] = np.subtract(
            *(draft.grid.to_metres(each.positions + origin) for each in (pieces, standing.pieces))
        )
        gone = lost[:-1] | lost[self._carriers] | self._left_behind(before, cells, box)
        gone[some[shown]] = True

        massing = Massing(near, cells, origin=tuple(origin.tolist()))
        pieces, sources = pieces[shown] + added, np.append(some[shown], np.full(len(added), -1))
        rough = rough_of(pieces, sources, np.append(is_rebent[shown], np.ones(len(added), bool)), massing)
        building = replace(self._blank, pieces=pieces.moved(origin), massing=massing, grid=draft.grid)
        return Preview(building, sources, self._rough(rough, rebent), gone, offsets[self._carriers], blocks)

    def with_neighbours(self, preview: Preview) -> tuple[Building, np.ndarray, np.ndarray]:
        """For a closer likeness: a building that also has the standing pieces about those of a preview.

        With it come the indices of those whose variants may have changed, and the old piece that each is, or -1.
        """
        massing, drawn, standing = preview.building.massing, preview.building.pieces, self.blocks.building.pieces
        assert massing
        window, gone = massing.cells.window, preview.gone[: len(standing)]
        places, near = cells_of(self._standing.pieces.positions, window), np.zeros(window.shape, bool)
        altered = (drawn + standing[gone & self.is_outer]).positions - self.blocks.origin
        near[cells_of(altered, window)] = True
        near = widened(near)
        # A piece's variant depends on its neighbours, on what is above it, and on where the ground is.
        context = np.logical_or.accumulate(widened(near), axis=2)[places] & (self.is_outer | IS_SLAB[standing.classes])
        context |= IS_CHIMNEY[standing.classes] | (np.arange(len(standing)) == standing.positions[:, 2].argmin())
        others = np.flatnonzero(context & ~gone)
        beside = np.flatnonzero((near[places] & self.is_outer)[others])
        massing = replace(massing, blocks=preview.blocks)
        building = replace(preview.building, pieces=drawn + standing[others], massing=massing)
        shown = np.append(np.arange(len(drawn)), len(drawn) + beside)
        return building, shown, np.append(preview.sources, others[beside])
