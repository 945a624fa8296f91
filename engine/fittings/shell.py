"""A building while it is being fitted: its outer walls and parapets as a table of bays, and the rest as pieces."""

import numpy as np

from ..brief.document import Brief
from ..building.contact import point_keys
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS, PIECE_CLASSES, SPANS, TAG_BITS, Tag, class_mask, turned
from ..catalogue.piece_class import Pose
from ..graph import components
from ..massing import Access
from ..massing.blocks import ENTRANCES, SIDES
from ..massing.cells import HALL
from ..slots.occupancy import slots_of
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, Slot
from ..soundness.clearance import with_room

NOTHING = -1
# By turn: the front shows best, then the right.
PROMINENCE = np.array([1, 0, 2, 3])

# With a last entry for NOTHING.
_SPANS = np.append(SPANS, 1)
_TAGS = np.append(TAG_BITS, 0)


def spread(sites: np.ndarray, count: int, *keys: np.ndarray) -> np.ndarray:
    """So many of some sites: those with the lowest keys, the first of which counts most. Ties are spaced evenly.

    The last key is the place along a row. `sites` is a mask, and the result is indices.
    """
    indices = np.flatnonzero(sites)
    table = np.column_stack(keys)[indices]
    order = np.lexsort(table.T[::-1])
    chosen = [indices[:0]]
    for row in np.split(indices[order], np.flatnonzero(np.diff(table[order, :-1], axis=0).any(axis=1)) + 1):
        taken = min(max(count, 0), len(row))
        places = (np.arange(taken) + 0.5) * len(row) / max(taken, 1) - 0.5
        # Rounded away from the middle, to keep them symmetric.
        chosen.append(row[np.rint(places + 1e-3 * np.sign(places - (len(row) - 1.001) / 2)).astype(int)])
        count -= taken
    return np.concatenate(chosen)


class Shell:
    """Arrays have an entry for each bay. Pieces are about the massing's origin, and only the `free` ones may change."""

    def __init__(self, pieces: Pieces, order: SlotOrder, free: np.ndarray) -> None:
        self.pieces, self.free, self.order, self.cells = pieces, free, order, order.cells
        self.gone, self.added, self.lift = np.zeros(len(pieces), bool), NO_PIECES, 0
        self._lay_out_bays()
        self._read_bays()

    def _lay_out_bays(self) -> None:
        order, cells, blocks = self.order, self.cells, self.order.massing.blocks
        slots = np.flatnonzero(IS_FACADE[order.roles] | np.isin(order.roles, (Slot.DOOR, Slot.GATE, Slot.PARAPET)))
        gates = slots[order.roles[slots] == Slot.GATE]
        roles, self.turns = (np.append(each[slots], each[gates]) for each in (order.roles, order.turns))
        self.points = np.vstack(
            [order.points[slots], order.points[gates] + turned(np.array([0, 2, 0]), order.turns[gates])]
        )
        self.entrance, self.parapet = np.isin(roles, (Slot.DOOR, Slot.GATE)), roles == Slot.PARAPET
        self.roles, self.storey = np.where(self.entrance, Slot.DOORWAY, roles), self.points[:, 2] // 2
        self._keys = point_keys(self.points)
        self._sorted = np.argsort(self._keys)
        self.left, self.right, self.above = (self._beside(step) for step in ((0, 2, 0), (0, -2, 0), (0, 0, 2)))
        linked = np.flatnonzero(self.left >= 0)
        self.row = components(len(roles), linked, self.left[linked])
        # Along a row, toward its left.
        self.along = (self.points * turned(np.array([0, 1, 0]), self.turns)).sum(axis=1)
        self.length = np.bincount(self.row, minlength=len(roles))[self.row]
        self.off_centre = np.abs(self.along - np.bincount(self.row, self.along, len(roles))[self.row] / self.length) / 2
        self.reach = (self.points[:, :2] * DIRECTIONS[self.turns]).sum(axis=1)

        self.shaped_columns = cells.window.covered_by(block for block in blocks if block.shape != "square")
        self.tower_columns = cells.window.covered_by(block for block in blocks if block.kind == "tower")
        behind = self.column(-1)
        self.storeys, self.shaped = cells.indoor[behind], self.shaped_columns[behind]
        self.hall, self.tower = cells.use[*behind, 1] == HALL, self.tower_columns[behind]
        self.attic = ~self.parapet & (self.storey >= self.storeys)
        self.in_the_open = cells.storeys[self.column(1)] == 0

    def _read_bays(self) -> None:
        window = self.cells.window
        slots, states, _ = slots_of(self.pieces, window)
        self._bay_of = np.where(states > 0, self.at(slots - window.slot_origin), NOTHING)
        # Last, so that a balcony stands for its door.
        some = np.flatnonzero(self._bay_of >= 0)
        some = some[np.argsort(class_mask("balcony")[self.pieces.classes[some]], kind="stable")]
        self.stands, self.settled = np.full(len(self.turns), NOTHING), np.zeros(len(self.turns), bool)
        self.stands[self._bay_of[some]] = self.pieces.classes[some]
        self.settled[self._bay_of[some[~self.free[some]]]] = True
        # A wide piece belongs to its right bay, and covers the left one.
        self.covered = np.zeros_like(self.settled)
        wide = (_SPANS[self.stands] > 1) & (self.left >= 0)
        self.covered[self.left[wide]], self.stands[self.left[wide]] = True, self.stands[wide]
        self.settled[self.left[wide]] = self.settled[wide]
        self._changed = np.zeros_like(self.settled)

    def at(self, points: np.ndarray) -> np.ndarray:
        """The bay at each of some points in half cells, or NOTHING."""
        keys = point_keys(points)
        found = self._sorted[np.searchsorted(self._keys[self._sorted], keys).clip(max=len(self._keys) - 1)]
        return np.where(self._keys[found] == keys, found, NOTHING)

    def _beside(self, step: tuple[int, int, int]) -> np.ndarray:
        found = self.at(self.points + turned(np.array(step), self.turns))
        return np.where((self.turns[found] == self.turns) & (self.parapet[found] == self.parapet), found, NOTHING)

    def column(self, ahead: int, left: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """The index of the column some half cells from each bay. One beyond the window reads as its empty rim."""
        window = self.cells.window
        points = self.points + turned(np.array([ahead, left, 0]), self.turns) + window.slot_origin
        x, y = (points[:, :2] // 2).clip(0, np.array(window.plan) - 1).T
        return x, y

    def holds(self, *class_names: str) -> np.ndarray:
        return np.append(class_mask(*class_names), False)[self.stands]

    def has(self, tags: Tag) -> np.ndarray:
        return _TAGS[self.stands] & tags.value != 0

    @property
    def open(self) -> np.ndarray:
        """The bays of wall that a fitting may take."""
        return ~self.settled & ~self.parapet & ~self.has(Tag.DOOR | Tag.BALCONY)

    def asked(self, part: Brief) -> np.ndarray:
        """The bays on a part's side and storey."""
        side, rooms = part.get("side"), ~self.parapet & ~self.attic
        places = {
            "top": self.parapet | (self.storey == self.storey[rooms].max(initial=0)),
            "corner": 2 * self.off_centre >= self.length - 1,
            "centre": self.off_centre < 1,
        } | {name: self.turns == turn for turn, name in enumerate(SIDES)}
        where = places.get(side or "", np.ones_like(rooms))
        return where & (self.storey == part["storey"] - 1) if "storey" in part else where

    def best(self, sites: np.ndarray, count: int, *keys: np.ndarray) -> np.ndarray:
        """By some keys, and then by how well they show."""
        return spread(sites, count, *keys, PROMINENCE[self.turns], self.storey, -self.reach, self.row, -self.along)

    def put(self, bays: np.ndarray | list[int], class_name: str, settle: bool = True) -> None:
        """`bays` are indices or a mask; a wide piece takes each one's left neighbour too. No name empties them."""
        index = CLASS_INDEX[class_name] if class_name else NOTHING
        for bay in np.arange(len(self.stands))[bays].tolist():
            taken = [bay, self.left[bay]][: _SPANS[index]]
            for each in taken:
                if _SPANS[self.stands[each]] > 1:
                    both = [each, self.right[each] if self.covered[each] else self.left[each]]
                    self.stands[both], self.covered[both], self._changed[both] = CLASS_INDEX["wall"], False, True
            self._changed[taken] |= self.stands[taken] != index
            self.stands[taken], self.covered[taken[1:]] = index, True
            self.settled[taken] |= settle

    def remove(self, points: np.ndarray, tags: Tag) -> None:
        """Any free piece with one of the tags that stands in the slot at one of some points, in half cells."""
        window = self.cells.window
        there = np.isin(point_keys(slots_of(self.pieces, window)[0] - window.slot_origin), point_keys(points))
        self.gone |= there & self.free & (TAG_BITS[self.pieces.classes] & tags.value != 0)

    def clear(self, class_name: str, positions: np.ndarray, turns: np.ndarray) -> np.ndarray:
        """Whether each of some pieces would be in no other's place."""
        return with_room(_pieces(class_name, positions, turns), self.standing())

    def add(self, class_name: str, positions: np.ndarray, turns: np.ndarray) -> None:
        self.added += _pieces(class_name, positions, turns)

    def swap(self, pieces: np.ndarray, class_name: str) -> None:
        self.gone[pieces] = True
        self.add(class_name, self.pieces.positions[pieces], self.pieces.turns[pieces])

    @property
    def kept(self) -> np.ndarray:
        """A mask of the pieces that it began with."""
        return ~self.gone & ~np.append(self._changed, False)[self._bay_of]

    def standing(self) -> Pieces:
        """The kept pieces, and then the new."""
        pieces, drawn = self.pieces[self.kept], self._changed & ~self.covered & (self.stands >= 0)
        for index in np.unique(self.stands[drawn]).tolist():
            bays, entry = drawn & (self.stands == index), PIECE_CLASSES[index]
            fill, turns = entry.fills[0], self.turns[bays]
            for name, offset, turn in (*fill.comes_with, Pose(entry.name, fill.offset, fill.turn)):
                pieces += _pieces(name, self.points[bays] * CELL // 2 + turned(np.array(offset), turns), turns + turn)
        return pieces + self.added

    def access(self) -> tuple[Access, ...]:
        """The massing's stairs, and a way for each door that stands in an entrance's place, or has taken over."""
        doors = self.has(Tag.DOOR) & ~self.covered & (self.storey == 0)
        wide = _SPANS[self.stands] > 1
        ways = doors & (self.entrance | (wide & self.entrance[self.left]))
        ways = ways if ways.any() else doors
        cells = (self.points[:, :2] - DIRECTIONS[self.turns]) // 2
        entrances = [
            Access(ENTRANCES[int(wide[n])], int(cells[n, 0]), int(cells[n, 1]), int(self.turns[n]))
            for n in np.flatnonzero(ways)
        ]
        old = self.order.massing.access
        if set(entrances) == {way for way in old if way.kind in ENTRANCES} or not self._changed[self.entrance].any():
            return old
        return (*(way for way in old if way.kind not in ENTRANCES), *entrances)


def _pieces(class_name: str, positions: np.ndarray, turns: np.ndarray) -> Pieces:
    positions = np.reshape(positions, (-1, 3))
    count = len(positions)
    return Pieces.upright(np.full(count, CLASS_INDEX[class_name]), positions, np.broadcast_to(turns, count))
