"""Add a storey, or grow a wing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.measuring import measure_shape
from ..building.file import Building
from ..catalogue import CELL, IS_SLOTLESS, IS_STAIR
from ..errors import MansardError
from ..graph import regions
from ..massing import MAX_STOREYS, Block, Cells, Massing
from ..massing.circulation import LADDER, Circulation
from ..massing.outline import OPEN_ROOF, describing
from ..massing.window import beside
from ..networks.sampling import Sampler
from ..pipeline.loading import compact_model
from ..pipeline.results import Edit, EditSteps
from ..slots.occupancy import Occupancy, marked
from ..slots.order import SlotOrder
from ..slots.states import CHOICES, IS_FACADE, IS_INNER, LEGAL, Slot
from ..steps import finish
from .access import with_standing_access
from .context import EditContext
from .gaps import missing, widened
from .refill import Editor, EditPlan
from .selection import Chosen, as_mask, box_corners

_GENTLE_ATTEMPTS = 3


def storey_steps(
    building: Building,
    prompt: str | None = None,
    seed: int = 0,
    *,
    locked: Chosen = (),
    sampler: Sampler | None = None,
    **options: Any,
) -> EditSteps:
    """The new storey goes on top of the widest part. Its roof, and any towers, are lifted and stay the same pieces."""
    context = EditContext(building)
    yield 0.0
    editor, window, slots = (
        Editor(context, compact_model(**options), prompt, seed, sampler),
        context.window,
        context.occupancy.piece_slots,
    )
    before, held = editor.finished_massing(), as_mask(locked, building.pieces)
    yield 0.0
    if before.cells.storeys.max() == MAX_STOREYS:
        raise MansardError(f"The building is already at the limit of {MAX_STOREYS} storeys")
    level = int(np.bincount(before.cells.indoor[before.cells.indoor > 0]).argmax())
    cells = before.cells.with_storey(level)
    blocks = (
        b._replace(storeys=b.storeys + (b.storeys >= level), base=b.base + (b.base >= level)) for b in before.blocks
    )
    taller = Massing(describing(cells, tuple(blocks)), cells)

    above = np.zeros(window.slot_shape, bool)
    above[::2, ::2, 2 * level :] = (before.cells.storeys >= level)[..., None]
    above = widened(above, (0, 1))
    lift = above[*slots.T] & (context.pieces.positions[:, 2] > level * CELL - 25)
    if (lift & held).any():
        raise MansardError("The roof has to rise, and some of its pieces are locked. Unlock them first")
    lifted = context.pieces.moved(np.outer(lift, [0, 0, CELL]))
    old_order, occupancy = editor.order(before), Occupancy(lifted, window)
    roles = context.occupancy.roles_in(old_order)[0, *slots.T]
    ours = context.occupancy.expected_by(old_order) & ~held
    inner = ours & (slots[:, 2] == 2 * level - 1) & IS_INNER[roles]
    region = widened(above)
    roomy = Circulation(taller).roomy[..., level]

    def plan_for(attempt: int) -> EditPlan:
        # A guard may stand at the foot of the next flight. If there is no room for a stair, partitions give way.
        cleared = inner & (attempt >= _GENTLE_ATTEMPTS)
        standing = Occupancy(lifted[~cleared & ~(inner & (roles == Slot.GUARD))], window)
        # A ladder into a tower now starts from the new storey.
        ways = (
            way._replace(bottom=level)
            if way.kind == LADDER and way.bottom < level <= way.top and roomy[window.cell(way.x, way.y)]
            else way
            for way in with_standing_access(taller, standing).access
        )
        massing = replace(taller, access=tuple(way for way in ways if not 0 < way.top == way.bottom))
        kept = ~cleared & (~ours | occupancy.expected_by(editor.order(massing)))
        return EditPlan(massing, kept, region | marked(window, slots[~kept]), shifts=np.outer(lift, [0, 0, CELL]))

    editor.grid = building.grid.with_storey(level)
    return (yield from editor.refill(plan_for))


def _wing(context: EditContext, corners: np.ndarray) -> Block:
    low, high = np.floor((corners - context.origin) / CELL + [1, 1, 0.5]).astype(int).tolist()
    if low[0] >= high[0] or low[1] >= high[1] or high[2] < 1:
        raise MansardError("The wing's box is too thin: it must take in a cell each way, and a storey above the ground")
    if high[2] > MAX_STOREYS:
        raise MansardError(f"The wing's box is taller than the limit of {MAX_STOREYS} storeys")
    return Block("body", "", high[2], low[0], high[0], low[1], high[1], OPEN_ROOF)


def _without_what_was_deleted(cells: Cells, occupancy: Occupancy, wing: Block) -> Cells:
    """A wing that takes the place of a part that the artist has deleted does not bring that part back."""
    gone = regions((cells.storeys > 0) & ~occupancy.states[::2, ::2].any(axis=2))
    replaced = (gone >= 0) & np.isin(gone, gone[cells.window.area(wing)])
    return cells.with_columns(replaced, Cells.empty(cells.window), "use", "corners", "ridge")


def _displaced(before: SlotOrder, after: SlotOrder, occupancy: Occupancy) -> tuple[np.ndarray, np.ndarray]:
    """The part of the lattice that changes, and the pieces that had a place there and have lost it."""
    (old, old_turns), (new, new_turns) = occupancy.roles_in(before), occupancy.roles_in(after)
    changed = (old != new) | (old_turns != new_turns)
    slots, states = tuple(occupancy.piece_slots.T), occupancy.piece_states
    still_fits = IS_FACADE[new[slots]] & (states < CHOICES) & LEGAL[new[slots], states % CHOICES]
    still_fits |= (new[slots] == states) & np.isin(states, (Slot.WALL, Slot.DOOR))
    # A thin partition makes no outer wall.
    still_fits &= ~IS_INNER[old[slots]]
    return changed, changed[slots] & ~still_fits & occupancy.expected_by(before)


def wing_steps(
    building: Building,
    box: Sequence[float],
    prompt: str | None = None,
    seed: int = 0,
    *,
    locked: Chosen = (),
    sampler: Sampler | None = None,
    **options: Any,
) -> EditSteps:
    """The wing fills the cells whose centres lie in the box, from the ground. Pieces in its way go, unless locked."""
    corners = box_corners(box)
    outer_centres = corners + np.array([[1, 1, 0], [-1, -1, 0]]) * np.minimum(np.ptp(corners, axis=0), CELL) / 2
    context = EditContext(building, list(outer_centres))
    yield 0.0
    editor, window, occupancy = (
        Editor(context, compact_model(**options), prompt, seed, sampler),
        context.window,
        context.occupancy,
    )
    wing, before = _wing(context, corners), editor.order(with_standing_access(editor.finished_massing(), editor.whole))
    yield 0.0
    cells, area = _without_what_was_deleted(before.massing.cells, occupancy, wing), window.area(wing)
    held, within, slots = as_mask(locked, building.pieces), np.zeros(window.slot_shape, bool), occupancy.piece_slots
    within[::2, ::2, 1 : 2 * wing.storeys][area] = True
    # The wing's own cells, with their floors, walls and roof. What is missing there is filled, new or not.
    whole_wing = widened(np.logical_or.accumulate(np.roll(within, -1, axis=2), axis=2), (0, 1))
    if (
        cells.inside[*area, : wing.storeys].all()
        and not (missing(before, occupancy) & whole_wing[before.within(window)]).any()
    ):
        raise MansardError("The wing's box lies within the building. Move it so that it sticks out")
    if not any(beside(cells.indoor, turn)[area].any() for turn in range(4)):
        raise MansardError("The wing's box does not touch the building's rooms. Fill it as a blockout instead")
    blocks = describing(cells, before.massing.blocks)
    if "roof" not in editor.asked:
        editor.wishes.pop("roof form", None)
        editor.wishes |= {name: value for name, value in measure_shape(before.massing).items() if "roof" in name}
    roles = occupancy.roles_in(before)[0, *slots.T]
    nearby = widened(within.any(axis=2), (0, 1) * 3)[*slots[:, :2].T]
    shared = widened(within, (0, 1))[*slots.T] & (IS_INNER[roles] | (roles == Slot.FLOOR))

    # What hangs on the building, and would now be indoors.
    low, high = (np.array([[wing.x0, wing.y0, 0.5], [wing.x1, wing.y1, wing.storeys + 1]]) - 0.5) * CELL
    centres, halves = context.pieces.positions, context.pieces.half_extents() - 10
    overlaps, classes = (centres + halves > low) & (centres - halves < high), context.pieces.classes
    engulfed = IS_SLOTLESS[classes] & overlaps[:, :2].all(axis=1) & (overlaps[:, 2] | IS_STAIR[classes])

    def plan_for(attempt: int) -> EditPlan:
        chosen = editor.planner.read([*blocks, wing]).blocks
        grown = cells.with_blocks(chosen[-1:])
        massing = with_standing_access(Massing(describing(grown, chosen), grown), editor.whole)
        changed, displaced = _displaced(before, editor.order(massing), occupancy)
        if attempt >= _GENTLE_ATTEMPTS:
            # The wing's stair may have to pass through floors and partitions that it shares with the building.
            displaced |= shared
            # Its roof may take the place of one that bears a chimney.
            displaced |= IS_SLOTLESS[classes] & (centres[:, 2] > wing.storeys * CELL)
            massing = with_standing_access(massing, Occupancy(context.pieces[~displaced | held], window))
            changed |= _displaced(before, editor.order(massing), occupancy)[0]
        displaced = displaced & nearby | engulfed
        return EditPlan(
            massing, ~displaced | held, changed | whole_wing | marked(window, occupancy.slots_taken(displaced)), changed
        )

    return (yield from editor.refill(plan_for))


def add_storey(building: Building, prompt: str | None = None, seed: int = 0, **options: Any) -> Edit:
    return finish(storey_steps(building, prompt, seed, **options))


def grow_wing(
    building: Building, box: Sequence[float], prompt: str | None = None, seed: int = 0, **options: Any
) -> Edit:
    return finish(wing_steps(building, box, prompt, seed, **options))
