"""The outside of a building: its windows, doors, balconies and parapets, by its type's composition."""

from random import Random

import numpy as np

from ..catalogue import mask_of
from ..graph import regions
from ..massing import FRONT
from ..massing.blocks import ENTRANCES
from ..massing.cells import HALL, ROOM
from ..massing.purposes import PURPOSES
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, STATE, Slot
from .colonnades import compose_colonnades, deep_porches
from .compositions import COMPOSITIONS, Composition
from .design import Design
from .rhythms import banded_rhythms, house_rhythms, picked, spaced_rhythms, tower_rhythms

_SMALL = 24  # cells
_WIDEST_TOWER = 4  # bays
_SERVICE_ROOMS = ("bathroom", "store room", "garage")
_BANDS = ("ribbon_window", "curtain_wall")


class _Bays:
    """The slots of the outer walls: where each lies in its stretch of wall, and what is behind and before it."""

    def __init__(self, order: SlotOrder) -> None:
        self.slots = slots = np.flatnonzero(IS_FACADE[order.roles])
        cells, points = order.cells, order.points[slots]
        self.roles, self.turns, self.x = order.roles[slots], order.turns[slots], points[:, 0] // 2
        self.left, self.right = order.runs(slots)[:, :2].T
        self.from_end, self.middle = np.minimum(self.left, self.right), np.abs(self.left - self.right) <= 1
        self.storey, self.front = points[:, 2] // 2, self.turns == FRONT
        behind, ahead = (order.cells_beside(slots, step) for step in (-1, 1))
        self.storeys = cells.indoor[behind[:2]]
        self.attic, self.top = self.storey >= self.storeys, self.storey == self.storeys - 1
        self.tower = cells.window.covered_by(b for b in order.massing.blocks if b.kind == "tower")[behind[:2]]
        self.hall = (cells.use[*behind[:2], 1] == HALL) & ~self.tower & ~self.attic
        self.low = self.storeys < self.storeys[~self.tower].max(initial=0)
        self.on_a_porch = cells.porch[ahead[:2]] > 0
        self.north_light = self.attic & (cells.indoor[ahead[:2]] == self.storeys)  # a sawtooth roof's upright
        self.stair = (cells.use[behind] == ROOM) & ~order.walkable[behind]
        self.room = cells.room[behind]
        purposes = [cells.room_kinds.get(number, "") for number in self.room.tolist()]
        self.service = np.isin(purposes, _SERVICE_ROOMS)
        self.needs_light = np.isin(purposes, [name for name, each in PURPOSES.items() if each.daylight])
        self.in_courtyard = regions(cells.indoor == 0)[ahead[:2]] > 0
        self.in_the_open = cells.storeys[ahead[:2]] == 0
        # Those with a door or gate beneath them, which is no bay of its own.
        beneath = order.lattice[order.indices[slots] - 2 * self.storey * order.strides[2]]
        self.over_entrance = np.isin(beneath, (Slot.DOOR, Slot.GATE, Slot.PASSAGE))


def _balconies(bays: _Bays, amount: str, small: bool, rng: Random) -> np.ndarray:
    anywhere, storey = (bays.roles == Slot.BALCONY_SITE) & ~bays.service, bays.storey
    sites = anywhere & ((bays.turns % 2 if amount == "lots of" else bays.turns) == FRONT)
    sites = sites if sites.any() else anywhere
    if small:
        one = bays.middle & (bays.left >= bays.right) & (storey == storey[sites].min(initial=99))
        rhythms = [rhythm for side in (FRONT, 3) if (sites & (rhythm := one & (bays.turns == side))).any()][:1]
    else:
        from_end, long = bays.from_end, bays.left + bays.right > 0
        rhythms = [from_end % 3 == 1, from_end == 1, bays.middle & long, (storey == 1) & (from_end % 2 == 1)]
        if storey[sites].max(initial=0) >= 3:  # flats, each with its own
            rhythms = [from_end % 2 == 0, from_end % 2 == 1]
    return rng.choice([sites & rhythm for rhythm in rhythms if (sites & rhythm).any()] or [sites])


def _window_kinds(bays: _Bays, composition: Composition, usual: str, rng: Random) -> np.ndarray:
    """The window that each bay has, if it has one. A later rule has its way."""
    kinds, tower = np.full(len(bays.slots), STATE[usual]), bays.tower & (bays.storeys > 2)
    rules = (
        (composition.lesser, ~bays.front & ~bays.in_courtyard & ((bays.storey > 0) | (bays.storeys == 1))),
        (composition.lower, ~bays.top),
        (composition.low, bays.low),
        (composition.top, bays.top & np.isin(bays.storeys, (3, 4)) & ~tower),
        (composition.tower, tower),
        (composition.belfry, tower & bays.top),
        (composition.stair, bays.stair & ~bays.front & ~tower),
        (composition.stair[:1], bays.service & ~(bays.front & composition.regular) & ~tower),
        (composition.hall or (usual,), bays.hall),
        (composition.attic, bays.attic),
        (("ribbon_window",), bays.north_light),
    )
    for choices, where in rules:
        if choices:
            kinds[where] = STATE[rng.choice(choices)]
    kinds[bays.hall & bays.over_entrance & (kinds == STATE["tall_window"]) & (bays.storeys == 2)] = STATE[
        "round_window"
    ]
    return kinds


def _for_dark_rooms(bays: _Bays, blank: np.ndarray, glazed: np.ndarray) -> np.ndarray:
    """One blank bay of each room that needs daylight and has none: at the front if it can be, and near a middle."""
    dark = np.flatnonzero(blank & bays.needs_light & ~np.isin(bays.room, bays.room[glazed]))
    dark = dark[np.lexsort((-bays.from_end[dark], ~bays.front[dark]))]
    return mask_of(dark[np.unique(bays.room[dark], return_index=True)[1]], len(blank))


def _windows(
    bays: _Bays, composition: Composition, design: Design, small: bool, balconies: np.ndarray, rng: Random
) -> np.ndarray:
    """A state for each bay: a wall or a window."""
    usual, ground = rng.choice(composition.usual), bays.storey == 0
    belfry = bays.tower & bays.top & (bays.storeys > 2) & bool(composition.belfry) & (not composition.blind)
    kinds, settled = _window_kinds(bays, composition, usual, rng), (bays.attic | belfry) & (design.windows != "no")
    if composition.crown and design.windows != "no":
        crown = bays.top & ~bays.low
        kinds[crown], settled = STATE[rng.choice(composition.crown)], settled | crown
    if composition.street and design.windows != "no":
        street = ground & bays.front & ~bays.service & ~bays.stair & ~bays.in_courtyard & ~bays.tower
        kinds[street], settled = STATE[rng.choice(composition.street)], settled | street

    free = ~settled & ~balconies
    if design.windows != "lots of":
        free &= ~(ground & (bays.storeys > 1) & composition.blind & ~bays.in_courtyard)
        free &= ~bays.hall | {"whole": True, "high": bays.top, "low": ground}[composition.hall_light]
    # A tall window starts above a man's head in a hall of three storeys, and is the same all the way up.
    free &= ~(bays.hall & ground & (bays.storeys > 2) & (kinds == STATE["tall_window"]))
    level = np.where(bays.hall, 1, bays.storey)
    favoured = {
        "": np.zeros_like(free),
        "front": bays.front & (not small),
        "top": bays.top & ~bays.low,
        "hall": ~bays.tower,
        "tall": ~bays.low,
    }[composition.favoured]
    if usual in _BANDS:
        rhythms = banded_rhythms(bays.left, bays.right, level, bays.turns)
    elif (
        bays.storeys.max(initial=0) > 3
        and not design.type.doors_in_a_row
        and (bays.left + bays.right).max() < _WIDEST_TOWER
    ):
        rhythms, favoured = tower_rhythms(bays.left, bays.right, bays.storey, bays.turns), np.zeros_like(free)
    elif small and not bays.hall.any():
        rhythms = house_rhythms(bays.left, bays.right, level, bays.turns)
    else:
        rhythms = spaced_rhythms(bays.left, bays.right, level)
    glazed = int((settled | balconies).sum())
    windows = settled | picked(rhythms, free, favoured, glazed, len(free), design.windows, rng)

    if design.windows != "no":
        windows |= _for_dark_rooms(bays, free & ~windows, windows | balconies)

    if rng.random() < design.type.brings.get("bay window", 0):
        ends = (
            bays.front
            & bays.in_the_open
            & (bays.from_end == 0)
            & (bays.left + bays.right > 1)
            & ~bays.tower
            & ~bays.service
        )
        kinds[ends & (bays.storey < rng.choice([1, 2])) & (kinds == Slot.WINDOW)] = STATE["bay_window"]
    walls = np.full(len(kinds), Slot.WALL)
    if rng.random() < composition.buttressed:
        piers = bays.in_the_open & ~bays.tower & ~bays.in_courtyard & ~bays.over_entrance & ~bays.attic
        piers &= bays.hall | (ground & (bays.from_end % 2 == 1) & composition.blind)
        # A buttress rises from the ground, so it needs a blank bay all the way.
        _, columns = np.unique(np.column_stack([bays.turns, bays.left, bays.right]), axis=0, return_inverse=True)
        pierced = np.isin(columns.ravel(), columns.ravel()[windows & bays.hall])
        walls[piers & ~(bays.hall & (pierced | bays.front))] = STATE["buttressed_wall"]
    return np.where(windows, kinds, walls)


def _doors(bays: _Bays, order: SlotOrder, composition: Composition, design: Design) -> np.ndarray:
    """One in each stretch of wall that gives on a courtyard, terrace or gallery, and those of a row of houses."""
    one = bays.middle & (bays.left >= bays.right) & (bays.left < 7)
    guarded = {"none": False, "solid": ~bays.on_a_porch}.get(composition.parapet, True)
    doors = one & np.where(bays.storey > 0, guarded, bays.in_courtyard)
    if design.type.doors_in_a_row:
        entrance = next((way.x for way in order.massing.access if way.kind in ENTRANCES), 0)
        doors |= ((bays.storey == 0) | bays.on_a_porch) & bays.front & ((bays.x - entrance) % 2 == 0)
    return doors & (bays.roles == Slot.DOORWAY)


def _parapets(order: SlotOrder, states: np.ndarray, composition: Composition, design: Design) -> None:
    parapets = order.roles == Slot.PARAPET
    overlooked = order.points[:, 2] // 2 < order.cells.indoor.max()
    railed = {"railing": True, "mixed": overlooked}.get(composition.parapet, False)
    states[parapets] = Slot.EMPTY if composition.parapet == "none" else STATE["solid_parapet"]
    states[parapets & railed] = Slot.RAILING
    # Nobody goes on the roof of a porch that no storey looks on. A deep canopy keeps its fascia.
    cells, slots = order.cells, np.flatnonzero(parapets & ~overlooked)
    bare = (cells.porch > 0) & ~(deep_porches(cells) & composition.canopies)
    states[slots[bare[order.cells_beside(slots, -1)[:2]]]] = Slot.EMPTY
    states[parapets & design.has("battlements")] = Slot.BATTLEMENT


def compose_facades(order: SlotOrder, states: np.ndarray, design: Design, rng: Random) -> None:
    """Fill every open slot but the inner ones."""
    bays, composition, indoor = _Bays(order), COMPOSITIONS[design.type.facade], order.cells.indoor
    small = bool((indoor > 0).sum() <= _SMALL and not design.type.grand and indoor.max() <= 3)
    balconies = _balconies(bays, design.windows, small, rng) & design.has("balconies")
    walls, doors = _windows(bays, composition, design, small, balconies, rng), _doors(bays, order, composition, design)
    walls[doors] = Slot.DOOR
    walls[balconies] = Slot.BALCONY
    states[bays.slots] = walls
    _parapets(order, states, composition, design)
    compose_colonnades(order, states, rng.random() < design.type.arched, composition.canopies, rng)
