"""What a drag shows while it lasts: only the outside, and only in a window about the change."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..brief.ground import edges_of, size_in_cells
from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, IS_SLAB, class_mask
from ..editing.gaps import widened
from ..editing.selection import Chosen
from ..furnishing import IS_FURNITURE
from ..massing import Block, Cells, Massing
from ..massing.roofs import form_of
from ..massing.window import Window
from ..slots.states import FLIGHTS, IS_INNER, Slot, state_mask
from .blocks import Blocks
from .cells import cells_of, repainted
from .changes import Change
from .sketch import drafted, refuse_to_strand, refuse_to_trespass, sketched
from .standing import Standing

_IS_CHIMNEY = class_mask("chimney", "great_chimney")
_INDOORS = IS_INNER | FLIGHTS | state_mask(Slot.LADDER)
# Cells about a change: those whose slots it may alter, and those that decide what these slots are.
_ALTERED, _DECIDING = 1, 3
_NUDGES = np.array([(0.01, 0.01), (-0.01, -0.01)])  # into the cells on either side of a wall


class Rough(NamedTuple):
    """Pieces that meshes which are to hand can show. A curved block of another size is its old ones, stretched."""

    pieces: Pieces
    sources: np.ndarray  # the old piece that each is, or -1
    is_shaped: np.ndarray  # a mask of those that are bent out of square
    is_pitched: np.ndarray  # and of those whose height in a straight roof is yet to be worked out


class Preview(NamedTuple):
    building: Building  # with the blocks about the change, no conditions, and only the pieces that are to be drawn
    sources: np.ndarray  # for each of those, the old piece that it is, or -1
    rough: Rough
    gone: np.ndarray  # a mask of the old pieces, and then the dressing, that are not to be seen where they were
    blocks: tuple[Block, ...]  # all of them


def _touching(blocks: Sequence[Block], others: Sequence[Block]) -> tuple[Block, ...]:
    return tuple(
        b for b in blocks if any(b.x0 <= o.x1 and o.x0 <= b.x1 and b.y0 <= o.y1 and o.y0 <= b.y1 for o in others)
    )


def _bent_anew(was: Block, block: Block) -> Block | None:
    """The part of a changed block whose pieces are bent otherwise, although they stay or only move."""
    resized, is_plain = size_in_cells(was) != size_in_cells(block), (block.shape, block.profile) == ("square", "plumb")
    leans = block.profile in ("tapered", "sloped") and was.storeys != block.storeys
    if leans or (resized and not is_plain):
        return block._replace(base=0)
    return (
        block._replace(base=block.storeys)
        if was.pitch != block.pitch or (resized and form_of(block.roof).curve)
        else None
    )


def _within(positions: np.ndarray, box: Block, margin: float = 0.01) -> np.ndarray:
    cells = positions[:, :2] / CELL + 0.5
    return ((cells >= (box.x0 - margin, box.y0 - margin)) & (cells <= (box.x1 + margin, box.y1 + margin))).all(axis=1)


def _in_part(positions: np.ndarray, part: Block) -> np.ndarray:
    return _within(positions, part) & (positions[:, 2] >= part.base * CELL)


def _is_shaped(positions: np.ndarray, blocks: Sequence[Block]) -> np.ndarray:
    shaped = np.zeros(len(positions), bool)
    for block in blocks:
        if block.shape != "square" or block.profile in ("tapered", "sloped"):
            shaped |= _within(positions, block)
        elif form_of(block.roof).curve or block.roof == "mansard":
            shaped |= _in_part(positions, block._replace(base=block.storeys))
    return shaped


def _stretched(pieces: Pieces, was: Block, now: Block) -> Pieces:
    old, new = (
        np.array([(each.x0 - 0.5, each.y0 - 0.5, 0), (each.x1 - 0.5, each.y1 - 0.5, 1)]) * CELL for each in (was, now)
    )
    scale = np.ptp(new, axis=0) / np.ptp(old, axis=0)
    scales = pieces.scales * pieces.in_own_frame(np.tile(scale, (len(pieces), 1)))
    return replace(pieces, positions=new[0] + (pieces.positions - old[0]) * scale, scales=scales)


def _box_about(columns: np.ndarray, window: Window, margin: int) -> Block:
    places = (np.argwhere(columns) if columns.any() else np.array([window.plan]) // 2) + window[:2]
    (x0, y0), (x1, y1) = (places.min(axis=0) - margin).tolist(), (places.max(axis=0) + 1 + margin).tolist()
    return Block("", "", 0, x0, x1, y0, y1, "")


def _is_floor(pieces: Pieces, cells: Cells) -> np.ndarray:
    return IS_SLAB[pieces.classes] & cells.inside[cells_of(pieces.positions, cells.window)]


class Previewer:
    """Reads a building once, and then previews any number of changes to it."""

    def __init__(self, building: Building, locked: Chosen = ()) -> None:
        self.blocks = blocks = Blocks(building)
        self._standing = standing = Standing(blocks, locked)
        indoors = _INDOORS[standing.slots.roles[standing.slot_of]] | _is_floor(standing.pieces, standing.massing.cells)
        self.is_outer, self.is_shaped = ~indoors, _is_shaped(standing.pieces.positions, blocks.blocks)
        self._items = np.vstack([standing.pieces.positions, building.dressing.positions - blocks.origin])
        self._is_furniture = np.append(indoors, IS_FURNITURE[building.dressing.classes])
        look = {key: value for key, value in building.look.items() if key != "conditions"}
        self._blank = replace(building, dressing=NO_PIECES, ruled_dressing=None, look=look)

    def about(self, name: str) -> np.ndarray:
        """A mask of the outer pieces that a drag of a block is likely to show."""
        return self.is_outer & _within(self._standing.pieces.positions, self.blocks.find(name), _DECIDING)

    def _left_behind(self, old: Cells, new: Cells, box: Block, gone: np.ndarray) -> np.ndarray:
        """A mask of the items: what is indoors no longer, and dressing that is now indoors or has lost its wall."""
        some, window = np.flatnonzero(_within(self._items, box)), new.window
        cells, lost = cells_of(self._items[some], window), np.zeros(window.slot_shape, bool)

        def slots(positions: np.ndarray) -> tuple[np.ndarray, ...]:
            return tuple(
                (np.rint(positions * 2 / CELL).astype(int) + window.slot_origin).clip(0, np.array(lost.shape) - 1).T
            )

        lost[slots(self._items[gone])] = True
        is_dressing = (some >= len(self.is_outer)) & ~self._is_furniture[some]
        now, before = new.inside[cells], old.inside[cells]
        left = np.zeros(len(self._items), bool)
        left[some] = np.where(
            is_dressing,
            (now != before) | widened(lost)[slots(self._items[some])],
            self._is_furniture[some] & before & ~now,
        )
        return left

    def of(self, *changes: Change) -> Preview:
        """Raises MansardError for what `reshaping` would refuse at once."""
        draft, old = drafted(self.blocks, changes), self._standing.massing
        blocks = draft.finished()
        refuse_to_trespass(self._standing, blocks, draft.grid)
        changed = list(set(blocks) ^ set(old.blocks)) or [blocks[0]]
        near = _touching(blocks, changed)
        cells = repainted(replace(old, blocks=_touching(old.blocks, changed)), near, None)
        refuse_to_strand(self._standing, cells)
        before, pairs = old.cells.within(cells.window), {block.name: block for block in old.blocks}
        rebent = [part for b in near if b in changed and (part := _bent_anew(pairs.get(b.name, b), b))]
        moved = [carry.box for carry in draft.carries if carry.whole]
        box = _box_about(cells.differs_from(before) | cells.window.covered_by(rebent + moved), cells.window, _ALTERED)
        window = Window.around(
            *edges_of(_box_about(cells.window.covered_by([box]), cells.window, _DECIDING - _ALTERED)), 0
        )
        local = Massing(near, cells.within(window._replace(height=cells.window.height)))

        some = np.flatnonzero(_within(self._standing.pieces.positions, box) & (self.is_outer | self._standing.locked))
        standing = self._standing.part(some)
        sketch = sketched(standing, local, draft.carries, lambda points: _within(points * CELL / 2, box))
        added = sketch.added[~_is_floor(sketch.added, cells)]
        pieces, is_rebent = standing.pieces.moved(sketch.shifts), np.zeros(len(some), bool)
        for part in rebent:
            is_rebent |= _in_part(pieces.positions, part)
        is_rebent &= ~standing.locked
        shown = sketch.kept & (is_rebent | sketch.shifts.any(axis=1))
        # A deck that is now a floor is still there.
        is_lost = ~sketch.kept & ~_is_floor(pieces, cells)
        gone = self._left_behind(before, cells, box, some[is_lost | sketch.shifts.any(axis=1)])
        gone[some[is_lost | shown]] = True
        massing = Massing(near, cells, origin=tuple(self.blocks.origin.tolist()))
        pieces, sources = pieces[shown] + added, np.append(some[shown], np.full(len(added), -1))
        rough = self._rough(pieces, sources, np.append(is_rebent[shown], np.ones(len(added), bool)), rebent, massing)
        building = replace(self._blank, pieces=pieces.moved(self.blocks.origin), massing=massing, grid=draft.grid)
        return Preview(building, sources, rough, gone, blocks)

    def _rough(
        self, pieces: Pieces, sources: np.ndarray, is_rebent: np.ndarray, parts: list[Block], massing: Massing
    ) -> Rough:
        cells, standing = massing.cells, self._standing
        last = np.array(cells.window.plan) - 1
        about = np.rint(pieces.positions[:, None, :2] / CELL + _NUDGES - cells.window[:2]).astype(int).clip(0, last)
        in_a_roof = pieces.positions[:, 2] > CELL * cells.storeys[about[..., 0], about[..., 1]].max(axis=1)
        curves = [block._replace(shape="square", profile="plumb") for block in massing.blocks]
        is_pitched = (
            is_rebent & in_a_roof & ~_is_shaped(pieces.positions, curves) & bool((cells.peak > 2 * cells.storeys).any())
        )
        for part in parts:
            if size_in_cells(was := self.blocks.find(part.name)) != size_in_cells(part):
                others = ~_in_part(pieces.positions, part)
                own = self.blocks.pieces(part.name) & self.is_outer & ~standing.locked
                own = np.flatnonzero(own & (standing.pieces.positions[:, 2] >= part.base * CELL))
                pieces, sources = (
                    pieces[others] + _stretched(standing.pieces[own], was, part),
                    np.append(sources[others], own),
                )
                is_pitched = np.append(is_pitched[others], np.zeros(len(own), bool))
        return Rough(
            pieces.moved(self.blocks.origin), sources, _is_shaped(pieces.positions, massing.blocks), is_pitched
        )

    def with_neighbours(self, preview: Preview) -> tuple[Building, np.ndarray, np.ndarray]:
        """For a closer likeness: a building that also has the standing pieces about those of a preview.

        With it come the indices of those whose variants may have changed, and the old piece that each is, or -1.
        """
        massing, drawn, standing = preview.building.massing, preview.building.pieces, self.blocks.building.pieces
        assert massing
        window, origin, count = massing.cells.window, self.blocks.origin, len(standing)
        places, near = cells_of(self._items[:count], window), np.zeros(window.shape, bool)
        near[
            cells_of(
                np.vstack([drawn.positions - origin, self._items[:count][preview.gone[:count] & self.is_outer]]), window
            )
        ] = True
        near = widened(near)
        # A piece's variant depends on its neighbours, on what is above it, and on where the ground is.
        context = np.logical_or.accumulate(widened(near), axis=2)[places] & (self.is_outer | IS_SLAB[standing.classes])
        context |= _IS_CHIMNEY[standing.classes] | (np.arange(count) == standing.positions[:, 2].argmin())
        others = np.flatnonzero(context & ~preview.gone[:count])
        beside = np.flatnonzero((near[places] & self.is_outer)[others])
        building = replace(
            preview.building, pieces=drawn + standing[others], massing=replace(massing, blocks=preview.blocks)
        )
        return (
            building,
            np.append(np.arange(len(drawn)), len(drawn) + beside),
            np.append(preview.sources, others[beside]),
        )
