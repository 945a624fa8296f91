"""The partitions and railings that have to open, for every room to be reached."""

from itertools import pairwise

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import DIRECTIONS
from ..graph import components, regions
from ..massing.blocks import ENTRANCES
from ..massing.circulation import LADDER, landings
from ..slots.occupancy import Occupancy, marked
from ..slots.order import SlotOrder
from ..slots.states import ARCHES, DOORS, IS_FACADE, Slot


def in_the_way(order: SlotOrder, pieces: Pieces, free: np.ndarray) -> np.ndarray:
    """A mask of as few of the `free` pieces as will do. An empty slot in an outer wall counts as closed."""
    cells, window = order.cells, order.cells.window
    occupancy = Occupancy(pieces, window)
    roles = occupancy.roles_in(order)[0]
    closed = (occupancy.states != Slot.EMPTY) | IS_FACADE[roles] | np.isin(roles, (Slot.WALL, Slot.PARTY_WALL))
    closed &= ~(DOORS | ARCHES)[occupancy.states] & (occupancy.states != Slot.LADDER)
    floor = order.walkable.copy()
    floor[..., 0] |= ~cells.inside[..., 0]
    labels = regions(floor, np.stack([occupancy.grid(1, turn=turn, of=closed) for turn in (0, 1)]))
    links = [(labels[0, 0, 0],) * 2]
    for way in (each for each in order.massing.access if each.kind not in ENTRANCES):
        foot, head = (window.cell(way.x, way.y, way.turn, step) for step in landings(way))
        stops = [labels[*head, storey] for storey in way.storeys[1:]] + [labels[*foot, way.bottom]]
        links += pairwise(stops)
        if way.kind != LADDER:
            links += [(labels[*foot, storey], labels[*head, storey + 1]) for storey in way.storeys[:-1]]
    pairs = np.array(links)
    joined = np.append(components(labels.size, *pairs[(pairs >= 0).all(axis=1)].T), -1)[labels]

    slots = occupancy.piece_slots
    may_open = np.isin(roles[*slots.T], (Slot.PARTITION, Slot.PORCH_SIDE, Slot.ARCADE)) & closed[*slots.T]
    may_open &= (occupancy.piece_states > 0) & ~marked(window, slots[~free & (occupancy.piece_states > 0)])[*slots.T]
    some = np.flatnonzero(may_open)
    across = np.pad(DIRECTIONS[occupancy.piece_turns[some]], ((0, 0), (0, 1)))
    sides = np.stack([joined[*((slots[some] + step * across) // 2).T] for step in (-1, 1)], axis=1)
    opened, rooms, reached = np.zeros(len(pieces), bool), joined[order.walkable], [joined[0, 0, 0]]
    while not np.isin(rooms, reached).all():
        ends = np.isin(sides, reached)
        if not len(onward := np.flatnonzero((ends[:, 0] != ends[:, 1]) & (sides >= 0).all(axis=1))):
            break
        # Into a room if that can be, and by the middle of the walls that lead there.
        beyond = sides[onward, ends[onward, 0].astype(int)]
        goal = beyond[np.isin(beyond, rooms).argmax()]
        opened[some[onward[beyond == goal][(beyond == goal).sum() // 2]]] = True
        reached.append(goal)
    return opened
