"""The outside of a building: window rhythm, doors, balconies, parapets and colonnades."""

from random import Random

import numpy as np

from ..graph import regions
from ..massing import FRONT
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, Slot
from .design import Design

# The share of a façade that is glazed, well within the bounds that captions use.
_GLAZING = {"no": (0, 0), "minimal": (0.1, 0.22), "few": (0.37, 0.53), "lots of": (0.74, 1)}
_SMALL = 24  # cells


def _window_rhythms(left: np.ndarray, right: np.ndarray, storey: np.ndarray) -> list[np.ndarray]:
    """Each is symmetric within a stretch of wall. Short stretches, as on towers, vary by storey instead."""
    from_end, length = np.minimum(left, right), left + right + 1
    short, upstairs = length <= 2, storey > 0
    middle = (np.abs(left - right) <= 1) & (from_end < 7)
    sparse = [from_end % 4 == 1, from_end % 4 == 2, from_end % 6 == 1, middle & ~short, middle & (length > 4)]
    spaced = [from_end % 2 == 1, from_end % 3 == 1, from_end % 2 == 0]
    return [
        length < 0,
        *(rhythm & (storey % 2 == 1) for rhythm in [*sparse, from_end % 2 == 1]),
        *sparse,
        *(rhythm | short & (storey % 3 == 2) for rhythm in sparse),
        *(rhythm & ~short | short & shown for rhythm in spaced for shown in (upstairs, storey % 2 == 1, length == 2)),
        length > 0,
        length > 1,
        (from_end > 0) | (length < 6),
    ]


def _house_rhythms(left: np.ndarray, right: np.ndarray, storey: np.ndarray, turns: np.ndarray) -> list[np.ndarray]:
    """A small building has too few bays for a rhythm. It has its windows at the front first, then at the back."""
    front, faces = turns == FRONT, turns % 2 == FRONT
    one_of_each = (left == right) | (left == right + 1)
    return [
        left < 0,
        front & one_of_each,
        front & (storey == 0),
        front,
        front | (faces & one_of_each),
        front | (~faces & one_of_each),
        front | one_of_each,
        faces,
        faces | one_of_each,
        faces | (storey == 0),
        left >= 0,
    ]


def _pick_windows(
    rhythms: list[np.ndarray], facade: np.ndarray, glazed: np.ndarray, amount: str, rng: Random
) -> np.ndarray:
    low, high = _GLAZING[amount]
    shares = np.array([((rhythm | glazed) & facade).sum() for rhythm in rhythms]) / max(facade.sum(), 1)
    off_target = np.maximum(np.maximum(low - shares, shares - high), 0)
    return rhythms[rng.choice(np.flatnonzero(off_target == off_target.min()))]


def _arch(order: SlotOrder, states: np.ndarray, roles: tuple[int, ...]) -> None:
    """Pair open sides into arches two cells wide, which need no column or beam."""
    sides = np.flatnonzero(np.isin(order.roles, roles) & ((order.points[:, 2] == 1) | (order.roles == Slot.ARCADE)))
    slot_at = {index: slot for slot, index in enumerate(order.indices.tolist())}
    leftward, up = order.look(np.array([(0, 1, 0), (0, 0, 1)])).T
    unpaired = set(order.indices[sides].tolist())
    for slot in sides:
        index, left = order.indices[slot], leftward[order.turns[slot]]
        if index - 2 * left in unpaired or index not in unpaired:
            continue
        row = [index]
        while row[-1] + 2 * left in unpaired:
            row.append(row[-1] + 2 * left)
        for right_half in row[::2] if len(row) % 2 == 0 else ():
            states[[slot_at[right_half], slot_at[right_half + 2 * left]]] = Slot.RIGHT_ARCH, Slot.LEFT_ARCH
            posts = [right_half + left - 2 * up[0] * below for below in range(order.points[slot, 2] // 2 + 1)]
            for spare in (*posts, right_half + up[0], right_half + 2 * left + up[0]):
                if order.lattice[spare] in (Slot.POST, Slot.LINTEL):
                    states[slot_at[spare]] = Slot.EMPTY


def compose_facades(order: SlotOrder, states: np.ndarray, design: Design, rng: Random) -> None:
    """Fill every open slot but the inner ones."""
    slots = order.open
    roles, turns, points = order.roles[slots], order.turns[slots], order.points[slots]
    left, right = order.runs(slots)[:, :2].T
    storey, from_end, middle = points[:, 2] // 2, np.minimum(left, right), np.abs(left - right) <= 1
    indoor = order.cells.indoor
    behind, outlook = (order.cells_beside(slots, step)[:2] for step in (-1, 1))

    def put(where: np.ndarray, state: int) -> None:
        states[slots[where]] = state

    facade = IS_FACADE[roles]
    small = (indoor > 0).sum() <= _SMALL and not design.type.grand and indoor.max() <= 3
    balconies = np.zeros_like(facade)
    if design.has("balconies"):
        sites = (roles == Slot.BALCONY_SITE) & ((turns % 2 if design.windows == "lots of" else turns) == FRONT)
        sites = sites if sites.any() else roles == Slot.BALCONY_SITE
        rhythms = [from_end % 3 == 1, from_end == 1, middle & (left + right > 0), (storey == 1) & (from_end % 2 == 1)]
        if small:
            rhythms = [
                middle & (left >= right) & (storey == storey[sites].min(initial=99)) & (turns == side)
                for side in (FRONT, 3)
            ]
            rhythms = [rhythm for rhythm in rhythms if (sites & rhythm).any()][:1]
        balconies = rng.choice([sites & rhythm for rhythm in rhythms if (sites & rhythm).any()] or [sites])
    # Dormers and gables, whose windows stand above the top floor.
    above_floors = storey >= indoor[behind]
    attic = above_floors & (design.windows != "no")
    rhythms = _house_rhythms(left, right, storey, turns) if small else _window_rhythms(left, right, storey)
    windows = attic | _pick_windows(rhythms, facade, balconies | attic, design.windows, rng)
    put(facade, Slot.WALL)
    put(facade & windows, Slot.WINDOW)
    put(balconies, Slot.BALCONY)

    # One door in each stretch of wall that gives on a courtyard, terrace or gallery.
    in_courtyard = regions(indoor == 0)[outlook] > 0
    doorways = roles == Slot.DOORWAY
    put(doorways & middle & (left >= right) & (left < 7) & ((storey > 0) | in_courtyard), Slot.DOOR)
    if design.type.doors_in_a_row:
        entrance = next((access.x for access in order.massing.access if access.kind == "door"), 0)
        put(doorways & (storey == 0) & (turns == FRONT) & ((points[:, 0] // 2 - entrance) % 2 == 0), Slot.DOOR)

    put(roles == Slot.PARAPET, Slot.BATTLEMENT if design.has("battlements") else Slot.RAILING)
    put(roles == Slot.LINTEL, Slot.BEAM)
    put(roles == Slot.POST, Slot.COLUMN)
    sides = roles == Slot.PORCH_SIDE
    put(sides | (roles == Slot.ARCADE), Slot.EMPTY)
    put(sides & ((storey > 0) | (rng.random() < 0.4) & (turns % 2 != FRONT) & ~in_courtyard), Slot.RAILING)
    _arch(
        order,
        states,
        (Slot.ARCADE, Slot.PORCH_SIDE) if rng.random() < design.type.arched else (Slot.ARCADE,),
    )
    for gate in (access for access in order.massing.access if access.kind == "gate" and access.turn == FRONT):
        before_gate = (points[:, 0] == 2 * gate.x - 1) & (points[:, 1] > 2 * gate.y) & (storey == 0)
        put((roles == Slot.POST) & before_gate & (turns == FRONT), Slot.EMPTY)
