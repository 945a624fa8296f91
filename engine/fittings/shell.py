"""A building while it is being fitted: the class in each of its bays, and the rest as pieces."""

import numpy as np

from ..building.contact import point_keys
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS, PIECE_CLASSES, SPANS, TAG_BITS, Tag, class_mask, turned
from ..catalogue.piece_class import Pose
from ..massing import Access
from ..massing.blocks import ENTRANCES
from ..slots.occupancy import slots_of
from ..slots.order import SlotOrder
from ..soundness.clearance import with_room
from .bays import NOTHING, Bays

# With a last entry for NOTHING.
_SPANS = np.append(SPANS, 1)
_TAGS = np.append(TAG_BITS, 0)


class Shell(Bays):
    """Pieces are about the massing's origin, and only the `free` ones may change."""

    def __init__(self, pieces: Pieces, order: SlotOrder, free: np.ndarray) -> None:
        super().__init__(order)
        self.pieces, self.free, self.gone, self.added = pieces, free, np.zeros(len(pieces), bool), NO_PIECES
        self.lift = 0  # file units, on stilts
        self._read_bays()

    def _read_bays(self) -> None:
        window = self.cells.window
        slots, states, _ = slots_of(self.pieces, window)
        self._bay_of = np.where(states > 0, self.at(slots - window.slot_origin), NOTHING)
        # Last, so that a balcony stands for its door.
        some = np.flatnonzero(self._bay_of >= 0)
        some = some[np.argsort(class_mask("balcony")[self.pieces.classes[some]], kind="stable")]
        self.classes = np.full(len(self.turns), NOTHING)
        self.settled = np.zeros(len(self.turns), bool)  # kept by an edit, or taken by an earlier fitting
        self.classes[self._bay_of[some]] = self.pieces.classes[some]
        self.settled[self._bay_of[some[~self.free[some]]]] = True
        # A wide piece belongs to its right bay, and covers the left one.
        self.covered = np.zeros_like(self.settled)
        wide = (_SPANS[self.classes] > 1) & (self.left >= 0)
        self.covered[self.left[wide]], self.classes[self.left[wide]] = True, self.classes[wide]
        self.settled[self.left[wide]] = self.settled[wide]
        self._changed = np.zeros_like(self.settled)

    def holds(self, *class_names: str) -> np.ndarray:
        return np.append(class_mask(*class_names), False)[self.classes]

    def has(self, tags: Tag) -> np.ndarray:
        return _TAGS[self.classes] & tags.value != 0

    @property
    def open(self) -> np.ndarray:
        """The bays of wall that a fitting may take."""
        return ~self.settled & ~self.parapet & ~self.has(Tag.DOOR | Tag.BALCONY)

    def put(self, bays: np.ndarray | list[int], class_name: str, settle: bool = True) -> None:
        """`bays` are indices or a mask; a wide piece takes each one's left neighbour too. No name empties them."""
        index = CLASS_INDEX[class_name] if class_name else NOTHING
        for bay in np.arange(len(self.classes))[bays].tolist():
            taken = [bay, self.left[bay]][: _SPANS[index]]
            for each in taken:
                if _SPANS[self.classes[each]] > 1:
                    both = [each, self.right[each] if self.covered[each] else self.left[each]]
                    self.classes[both], self.covered[both], self._changed[both] = CLASS_INDEX["wall"], False, True
            self._changed[taken] |= self.classes[taken] != index
            self.classes[taken], self.covered[taken[1:]] = index, True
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
        pieces, drawn = self.pieces[self.kept], self._changed & ~self.covered & (self.classes >= 0)
        for index in np.unique(self.classes[drawn]).tolist():
            bays, entry = drawn & (self.classes == index), PIECE_CLASSES[index]
            fill, turns = entry.fills[0], self.turns[bays]
            for name, offset, turn in (*fill.comes_with, Pose(entry.name, fill.offset, fill.turn)):
                pieces += _pieces(name, self.points[bays] * CELL // 2 + turned(np.array(offset), turns), turns + turn)
        return pieces + self.added

    def access(self) -> tuple[Access, ...]:
        """The massing's stairs, and a way for each door that stands in an entrance's place, or has taken over."""
        doors = self.has(Tag.DOOR) & ~self.covered & (self.storey == 0)
        wide = _SPANS[self.classes] > 1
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
