"""A changed building by rule alone, quick enough to follow a drag. It lacks new stairs, partitions and fittings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..brief.ground import bounds_of, ground_in, ground_of
from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_NAMES
from ..editing.context import ASSUMED
from ..errors import MansardError
from ..massing import Block, Cells, Massing
from ..massing.cells import OUTSIDE
from ..site.polygons import as_complex
from ..slots.order import SlotOrder
from ..slots.states import FLIGHTS, IS_INNER, Slot
from .blocks import Blocks
from .carrying import fates_in
from .cells import cells_of, repainted
from .changes import Change
from .copying import buttresses_for, models_for, with_their_windows
from .draft import Carry, Draft
from .standing import NOWHERE, Slots, Standing
from .ways import carried_ways


class Sketch(NamedTuple):
    """About the standing massing's origin."""

    slots: Slots
    kept: np.ndarray  # a mask of the old pieces
    shifts: np.ndarray  # (old pieces, 3) in file units
    added: Pieces
    owners: np.ndarray  # the slot of each of those
    vacant: np.ndarray  # a mask of the slots that are new, or have lost their piece
    copied: np.ndarray  # a mask of those that repeat an old one

    @property
    def massing(self) -> Massing:
        return self.slots.order.massing


def drafted(blocks: Blocks, changes: Sequence[Change]) -> Draft:
    draft = Draft(blocks)
    for change in changes:
        change.make(draft)
    old, roomy = blocks.building.grid, blocks.grid
    has_grown = not ground_of(*draft.blocks.values()) <= ground_in(bounds_of(ground_of(*blocks.blocks)))
    if has_grown and (draft.grid.columns, draft.grid.rows) == (old.columns, old.rows):
        draft.grid = replace(draft.grid, columns=roomy.columns, rows=roomy.rows, first=roomy.first)
    return draft


def refuse_to_trespass(standing: Standing, blocks: tuple[Block, ...], grid: Grid) -> None:
    if standing.site.neighbours and (gained := ground_of(*blocks) - ground_of(*standing.massing.blocks)):
        middles = grid.to_metres(np.pad(np.array(list(gained)) * CELL, ((0, 0), (0, 1))) + standing.blocks.origin)
        if (standing.site.clearances(as_complex(middles[:, :2]), buildings_only=True) < grid.bay / 4).any():
            raise MansardError("The building next door is in the way")


def refuse_to_strand(standing: Standing, cells: Cells) -> None:
    """The artist's own pieces never move, so the building may not be taken from under them."""
    if standing.ours.all():
        return
    own, before = standing.pieces[~standing.ours], standing.massing.cells.within(cells.window)
    # The cell that it is in, and for one that lies on a roof deck, the cell beneath.
    places = cells_of(own.positions, cells.window)
    places = cells_of(own.positions - np.outer(before.use[places] == OUTSIDE, (0, 0, CELL / 2)), cells.window)
    is_aloft = own.positions[:, 2] > CELL * 0.99
    if len(stranded := own.classes[(before.use[places] != OUTSIDE) & (cells.use[places] == OUTSIDE) & is_aloft]):
        name = CLASS_NAMES[stranded[0]].replace("_", " ")
        raise MansardError(f"A {name} of your own would be left in the air. Move it first")


def massing_for(standing: Standing, draft: Draft) -> Massing:
    """With the stairs and doors that still serve."""
    blocks = draft.finished()
    refuse_to_trespass(standing, blocks, draft.grid)
    massing = Massing(blocks, repainted(standing.massing, blocks, draft.carries))
    refuse_to_strand(standing, massing.cells)
    return carried_ways(replace(standing.massing, access=draft.ways), massing, draft.carries)


def sketched(
    standing: Standing,
    massing: Massing,
    carries: Sequence[Carry],
    within: Callable[[np.ndarray], np.ndarray] | None = None,
) -> Sketch:
    """For part of a building, `within` says which points are of that part."""
    slots = Slots(order := SlotOrder(massing, in_sequence=within is None))
    kept, shifts, taken = fates_in(standing, slots, carries)
    old = standing.slots.at(slots.points)
    same = (standing.slots.roles[old] == order.roles) & (old != NOWHERE)
    same &= (standing.slots.turns[old] == order.turns) | (order.roles == Slot.POST)
    vacant = ~taken & (~same | standing.covered[old])
    vacant &= within(slots.points) if within else True

    states, models = ASSUMED[order.roles], np.full(len(order.roles), NOWHERE)
    choices = np.flatnonzero(vacant & slots.is_outer_choice)
    models[choices] = models_for(standing, slots, choices, shifts)
    copied = models != NOWHERE
    states[copied] = standing.slot_states[models[copied]]
    added, owners = order.pieces(states, np.flatnonzero(vacant & ~(IS_INNER | FLIGHTS)[order.roles]))
    added, (buttresses, beside) = (
        with_their_windows(added, models[owners], standing),
        buttresses_for(standing, slots, models),
    )
    return Sketch(slots, kept, shifts * CELL, added + buttresses, np.append(owners, beside), vacant, copied)
