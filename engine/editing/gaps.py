"""Which empty slots an edit is to fill."""

import numpy as np

from ..catalogue import turned
from ..procedural.colonnades import along_canopies
from ..slots.constraints import slot_index
from ..slots.occupancy import Occupancy, marked
from ..slots.order import SlotOrder
from ..slots.states import ARCHES, IS_FACADE, IS_INNER, LEGAL, PIECE_COUNTS, ROOFING, SLABS, Slot

_BREACH_REACH = 7  # half cells


def widened(lattice: np.ndarray, axes: tuple[int, ...] = (0, 1, 2)) -> np.ndarray:
    for axis in axes:
        lattice, old = lattice.copy(), lattice.swapaxes(0, axis)
        new = lattice.swapaxes(0, axis)
        new[1:] |= old[:-1]
        new[:-1] |= old[1:]
    return lattice


def missing(order: SlotOrder, occupancy: Occupancy) -> np.ndarray:
    """A mask of the slots that are empty, and may not be."""
    return (occupancy.states[order.within(occupancy.window)] == Slot.EMPTY) & ~LEGAL[order.roles, Slot.EMPTY]


def _spared(order: SlotOrder, occupancy: Occupancy) -> np.ndarray:
    """A mask of the slots that need no column or beam: at an arch, before a gate, or along a canopy."""
    window, is_arch = occupancy.window, ARCHES[occupancy.piece_states]
    arches = occupancy.piece_slots[is_arch]
    crowns = arches + turned(np.array([0, 1, 0]), occupancy.piece_turns[is_arch])
    whole = occupancy.piece_states[is_arch] == Slot.ARCH
    crowns = np.vstack([crowns, 2 * arches[whole] - crowns[whole]])
    clear = marked(window, crowns).any(axis=2, keepdims=True) | np.roll(marked(window, arches), 1, axis=2)
    for gate in (way for way in order.massing.access if way.kind == "gate"):
        x, y = np.transpose([slot_index(window, gate, ahead, 1) for ahead in range(2 * max(window.plan))])
        inside = (x >= 0) & (x < clear.shape[0]) & (y >= 0) & (y < clear.shape[1])
        clear[x[inside], y[inside], 1] = True
    return clear[order.within(window)] & np.isin(order.roles, (Slot.POST, Slot.LINTEL)) | along_canopies(order)


def gaps(
    order: SlotOrder,
    occupancy: Occupancy,
    emptied: np.ndarray,
    region: np.ndarray | None,
    always: tuple[int, ...],
    draughty: np.ndarray,
) -> np.ndarray:
    """A mask of the slots to fill, within a region of the lattice or anywhere.

    A slot that may stay empty could be so on purpose. It counts if it was `emptied`, or lies by other damage
    or where the last attempt was `draughty`.
    Parapets and colonnades count if most of a row stands, or if their role is one that the building `always` fills.
    """
    slots, roles = order.within(occupancy.window), order.roles

    def lattice_of(some: np.ndarray) -> np.ndarray:
        return marked(occupancy.window, np.transpose(slots)[some])

    empty = (occupancy.states[slots] == Slot.EMPTY) & (True if region is None else region[slots])
    needed = empty & missing(order, occupancy)
    on_new_floors = np.roll(widened(lattice_of(needed & SLABS[roles]), (0, 1)), 1, axis=2)
    inner = (emptied | on_new_floors)[slots]
    outer = widened(emptied | draughty | lattice_of(needed), (0, 1, 2, 2))[slots]
    if region is None:
        # Where the roof or floor above has gone along with the outer walls, so have the partitions.
        lost_overhead = np.flip(lattice_of(needed & (SLABS | ROOFING)[roles]), 2)
        uncovered = np.flip(np.logical_or.accumulate(lost_overhead, axis=2), 2)
        breach = widened(lattice_of(needed & IS_FACADE[roles]), (0, 1) * _BREACH_REACH)
        inner |= (widened(uncovered, (0, 1)) & breach)[slots]
        in_a_row = ~_spared(order, occupancy)
        # The edge of a porch's roof is a row of its own, and may be bare in any building.
        on_a_porch = (roles == Slot.PARAPET) & (
            order.cells.porch[order.cells_beside(np.arange(len(roles)), -1)[:2]] > 0
        )
        rows = np.column_stack([roles, slots[2], on_a_porch])
        in_a_row &= np.isin(roles, (Slot.PARAPET, Slot.POST, Slot.LINTEL))
        for role, height, porch in np.unique(rows[in_a_row], axis=0).tolist():
            row = in_a_row & (rows == (role, height, porch)).all(axis=1)
            outer |= row & ((role in always and not porch) or np.mean(empty[row]) <= 0.5)
    return needed | (empty & np.where(IS_INNER[roles], inner, outer) & ~occupancy.reserved[slots])


def half_built(order: SlotOrder, states: np.ndarray, within: np.ndarray) -> np.ndarray:
    """A mask of the slots whose state has several pieces, of which only one may stand. A door needs its balcony."""
    states[(order.roles == Slot.BALCONY_SITE) & (states == Slot.DOOR) & within] = Slot.BALCONY
    return (PIECE_COUNTS[states] > 1) & within
