"""The open sides of porches and passages: columns and beams, railings, and arches."""

from random import Random

import numpy as np

from ..graph import regions
from ..massing import FRONT, Cells
from ..massing.window import beside
from ..slots.order import SlotOrder
from ..slots.states import Slot


def arch(order: SlotOrder, states: np.ndarray, sides: np.ndarray) -> None:
    """Span some open sides with arches, which need no column or beam. A passage two cells wide takes a single one."""
    slot_at = {index: slot for slot, index in enumerate(order.indices.tolist())}
    leftward, up = order.look(np.array([(0, 1, 0), (0, 0, 1)])).T.tolist()
    gated = any(way.kind == "gate" and way.turn == FRONT for way in order.massing.access)
    chosen = set(order.indices[sides].tolist())
    for slot in sides.tolist():
        index, left = int(order.indices[slot]), leftward[order.turns[slot]]
        if index - 2 * left in chosen:
            continue
        row = [index]
        while row[-1] + 2 * left in chosen:
            row.append(row[-1] + 2 * left)
        is_passage = order.roles[slot] == Slot.ARCADE and len(row) == 2
        # No pier may stand before a gate.
        if is_passage or (gated and order.turns[slot] == FRONT and len(row) % 4 == 2):
            states[[slot_at[each] for each in row]] = [Slot.RIGHT_ARCH, Slot.LEFT_ARCH] * (len(row) // 2)
            posts = [each + left - 2 * up[0] * n for each in row[::2] for n in range(order.points[slot, 2] // 2 + 1)]
        else:
            states[[slot_at[each] for each in row]] = Slot.ARCH
            posts = [each + end for each in row for end in (-left, left)]
        for spare in (*posts, *(each + up[0] for each in row)):
            if order.lattice[spare] in (Slot.POST, Slot.LINTEL):
                states[slot_at[spare]] = Slot.EMPTY


def deep_porches(cells: Cells) -> np.ndarray:
    """The columns of the flat porches that are at least two cells each way."""
    flat = (cells.porch > 0) & cells.terrace
    return flat & (beside(flat, 0) | beside(flat, 2)) & (beside(flat, 1) | beside(flat, 3))


def along_canopies(order: SlotOrder) -> np.ndarray:
    """A mask of the posts that a deep, flat porch can do without: all but those at its corners."""
    cells, posts = order.cells, order.roles == Slot.POST
    x, y, _ = ((order.points[posts] + cells.window.slot_origin) // 2).T
    deep = deep_porches(cells)
    posts[posts.copy()] = sum(deep[x + dx, y + dy].astype(int) for dx in (0, 1) for dy in (0, 1)) == 2
    return posts


def compose_colonnades(order: SlotOrder, states: np.ndarray, arched: bool, canopies: bool, rng: Random) -> None:
    roles, turns, points, cells = order.roles, order.turns, order.points, order.cells
    storey, everywhere = points[:, 2] // 2, np.arange(len(roles))
    porch, passage = roles == Slot.PORCH_SIDE, roles == Slot.ARCADE
    in_courtyard = np.zeros_like(porch)
    in_courtyard[porch] = regions(cells.indoor == 0)[order.cells_beside(everywhere[porch], 1)[:2]] > 0
    states[roles == Slot.LINTEL], states[roles == Slot.POST] = Slot.BEAM, Slot.COLUMN
    states[porch | passage] = Slot.EMPTY
    states[porch & ((storey > 0) | (rng.random() < 0.4) & (turns % 2 != FRONT) & ~in_courtyard)] = Slot.RAILING
    # A tall porch is a portico, and keeps its columns.
    low = np.zeros_like(porch)
    low[porch] = cells.porch[order.cells_beside(everywhere[porch], -1)[:2]] == 1
    arch(order, states, np.flatnonzero(passage | (low & arched)))
    if canopies:
        states[along_canopies(order)] = Slot.EMPTY
    for gate in (way for way in order.massing.access if way.kind == "gate" and way.turn == FRONT):
        before_gate = (points[:, 0] == 2 * gate.x - 1) & (points[:, 1] > 2 * gate.y)
        states[(roles == Slot.POST) & before_gate & (turns == FRONT)] = Slot.EMPTY
