"""From changed blocks to a whole building: the sketch, then stairs, rooms and fittings, and the check."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from ..brief.ground import bounds_of, ground_of
from ..building.file import Building
from ..building.grid import Grid
from ..catalogue import CELL, IS_THIN
from ..editing.access import is_clear, large_enough
from ..editing.context import EditContext
from ..editing.gaps import missing, widened
from ..editing.reaching import in_the_way
from ..editing.refill import Editor, EditPlan
from ..editing.selection import Chosen
from ..errors import MansardError
from ..massing import Access, Massing
from ..massing.blocks import ENTRANCES
from ..massing.cells import HALL, ROOM
from ..massing.circulation import Circulation, shaft
from ..networks.sampling import Sampler
from ..pipeline.limits import MAX_REPAIRS
from ..pipeline.loading import compact_model
from ..pipeline.results import Edit, EditSteps
from ..rooms.replanning import intrudes
from ..slots.occupancy import Occupancy, marked
from ..slots.states import IS_FACADE, IS_INNER
from ..soundness.clearance import with_room
from ..steps import finish
from .blocks import Blocks
from .cells import cells_of
from .changes import Change
from .draft import Draft
from .sketch import drafted, massing_for, sketched
from .standing import Standing
from .ways import with_stairs_across

# The attempts from which the network chooses what copies did not mend, and stairs near the change are placed anew.
_SAMPLING, _NEW_STAIRS, _FURTHER_STAIRS = 1, 2, 4
_NEAR, _FAR = 2, 8  # cells from the change. Only the last attempt reaches far.


def _corners(draft: Draft) -> list[np.ndarray]:
    """Points that the edit's window has to hold, in file units."""
    blocks = draft.finished()
    x0, x1, y0, y1 = bounds_of(ground_of(*blocks))
    top = max(block.storeys for block in blocks)
    return list(np.array([(x0, y0, 0), (x1 - 1, y1 - 1, top)]) * CELL + draft.standing.origin)


def _refuse_to_stretch_locks(standing: Standing, grid: Grid) -> None:
    building = standing.blocks.building
    held = building.pieces[standing.locked]
    stretched = (building.grid.cell_sizes(held) - grid.cell_sizes(held)) * ~IS_THIN[held.classes]
    if np.abs([stretched, building.grid.centres(held) - grid.centres(held)]).max(initial=0) > 0.001:
        raise MansardError("That would stretch or move locked pieces. Unlock them first")


def _served(
    editor: Editor, massing: Massing, obstacles: Sequence[Occupancy], near: np.ndarray, may_hollow: np.ndarray
) -> Massing:
    """With the ways that it lacks, in the `near` columns if it can be, and clear of each set of pieces in turn.

    A floor that no stair reaches is left out, if it lies within the columns that it `may_hollow`.
    """
    window = editor.context.window
    usable = cache(partial(large_enough, window, editor.context.origin, editor.grid))

    def fits(occupancy: Occupancy, tactful: bool, _: Circulation, way: Access) -> bool:
        if tactful and intrudes(massing.cells, way):
            return False
        cells = (window.cell(way.x, way.y, way.turn, step) for step in {0, *shaft(way)[0]})
        return all(usable(way.kind, way.turn)[cell] for cell in cells) and is_clear(occupancy, way)

    def circulation_of(occupancy: Occupancy, tactful: bool, anywhere: bool = True) -> Circulation:
        def allowed(circulation: Circulation, way: Access) -> bool:
            return (anywhere or near[window.cell(way.x, way.y)]) and fits(occupancy, tactful, circulation, way)

        return Circulation(replace(massing, origin=tuple(editor.context.origin.tolist())), allowed, grid=editor.grid)

    standards = [*((each, True) for each in obstacles), (obstacles[-1], False)]
    for terms in ((*standard, anywhere) for anywhere in (False, True) for standard in standards):
        if (circulation := circulation_of(*terms)).options():
            served = finish(editor.planner.read(massing.blocks).access(circulation))
            massing = replace(served, origin=massing.origin)
        elif not circulation.stranded.any():
            return massing
    (circulation := circulation_of(obstacles[-1], False)).options()
    if circulation.stranded[..., 1:].any():
        massing = with_stairs_across(massing, circulation.stranded, partial(fits, obstacles[-1], False, circulation))
        (circulation := circulation_of(obstacles[-1], False)).options()
    stranded = np.logical_or.accumulate(circulation.stranded[..., 1:], axis=2)
    if not stranded.any() or stranded[~may_hollow].any():
        return massing
    use = massing.cells.use.copy()
    upper = use[..., 1 : 1 + stranded.shape[2]]
    upper[stranded & (upper == ROOM)] = HALL
    ways = tuple(way for way in massing.access if use[*window.cell(way.x, way.y), way.top] == ROOM)
    return replace(massing, cells=replace(massing.cells, use=use), access=ways)


class _Rebuilder:
    def __init__(self, editor: Editor, standing: Standing, draft: Draft, massing: Massing) -> None:
        self.editor, self.standing, self.draft, self.window = editor, standing, draft, editor.context.window
        self.massing = replace(massing, cells=massing.cells.within(self.window))
        self.reshaped = self.window.covered_by(set(massing.blocks) ^ set(standing.massing.blocks))

    def _about(self, reach: int) -> np.ndarray:
        """The columns within so many cells of a changed block. If none has changed, all are of account."""
        return widened(self.reshaped, (0, 1) * reach) | ~self.reshaped.any()

    def _with_ways(self, attempt: int) -> Massing:
        standing, massing, window = self.standing, self.massing, self.window
        if attempt >= _NEW_STAIRS:
            changed = massing.cells.differs_from(standing.massing.cells.within(window))
            changed |= window.covered_by(set(massing.blocks) - set(standing.massing.blocks))
            near = widened(changed, (0, 1) * (_FAR if attempt == MAX_REPAIRS else 1 + (attempt >= _FURTHER_STAIRS)))
            ways = (way for way in massing.access if not near[window.cell(way.x, way.y)] or way.kind in ENTRANCES)
            massing = replace(massing, access=tuple(way for way in ways if attempt < _FURTHER_STAIRS or way.top))
        sketch = sketched(standing, massing, self.draft.carries)
        held = Occupancy(standing.pieces[~standing.ours | standing.locked], window)
        # A stair that is clear of all that stays is best, but a door always takes a wall's place.
        inner = sketch.kept & ~IS_FACADE[standing.slots.roles[standing.slot_of]]
        staying = Occupancy(standing.pieces.moved(sketch.shifts)[inner | ~standing.ours | standing.locked], window)
        # Only on a later try, since new stairs may yet reach it.
        may_hollow = widened(self.reshaped, (0, 1)) & (attempt > _NEW_STAIRS)
        return _served(self.editor, massing, [staying, held][attempt >= _NEW_STAIRS :], self._about(_NEAR), may_hollow)

    def plan_for(self, attempt: int) -> EditPlan:
        standing, window, massing = self.standing, self.window, self._with_ways(attempt)
        sketch = sketched(standing, massing, self.draft.carries)
        order, kept, pieces = sketch.slots.order, sketch.kept.copy(), standing.pieces.moved(sketch.shifts)
        # A new block is the network's to compose.
        points = order.points + window.slot_origin
        composed = window.covered_by(self.draft.blocks[name] for name in self.draft.new if name in self.draft.blocks)
        composed = widened(np.kron(composed, [[1, 0], [0, 0]]).astype(bool), (0, 1))
        sampled = composed[*points[:, :2].T] | (attempt >= _SAMPLING) & ~IS_FACADE[order.roles]
        copied = marked(window, points[sketch.copied & ~sampled])
        placed = sketch.added[(sketch.copied & ~sampled)[sketch.owners]]
        placed = placed[with_room(placed, pieces[kept])]

        free = np.append((standing.ours & ~standing.locked)[kept], np.ones(len(placed), bool))
        both = pieces[kept] + placed
        if attempt < _NEW_STAIRS:
            free &= self._about(_NEAR - 1)[cells_of(both.positions, window)[:2]]
        opened = in_the_way(order, both, free)
        opened_slots = marked(window, Occupancy(both[opened], window).piece_slots)
        placed, kept[kept] = placed[~opened[kept.sum() :]], ~opened[: kept.sum()]
        vacant = marked(window, points[sketch.vacant])
        lacking = marked(window, points[missing(order, Occupancy(both, window))]) & widened(vacant, (0, 1, 2) * 3)
        region = (vacant & ~copied) | lacking | (opened_slots & marked(window, points[IS_INNER[order.roles]]))
        return EditPlan(massing, kept, region, region, sketch.shifts, placed, has_its_ways=True)


def reshaping(
    building: Building,
    *changes: Change,
    locked: Chosen = (),
    prompt: str | None = None,
    seed: int = 0,
    sampler: Sampler | None = None,
    **options: Any,
) -> EditSteps:
    """Makes the changes as one edit. Locked pieces, and the artist's own, stay where they are."""
    yield 0.0
    first = drafted(Blocks(building), changes)
    editor = Editor(EditContext(building, _corners(first)), compact_model(**options), prompt, seed, sampler)
    yield 0.0
    blocks = Blocks(building, editor.context)
    standing = Standing(blocks, locked)
    draft = first.on(blocks)
    editor.grid = draft.grid
    _refuse_to_stretch_locks(standing, draft.grid)
    rebuilder = _Rebuilder(editor, standing, draft, massing_for(standing, draft))
    return (yield from editor.refill(rebuilder.plan_for, held=standing.locked | ~standing.ours))


def reshape(building: Building, *changes: Change, **options: Any) -> Edit:
    return finish(reshaping(building, *changes, **options))
