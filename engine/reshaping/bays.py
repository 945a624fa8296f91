"""The pieces that an offer puts in the place of some others."""

from dataclasses import replace

import numpy as np

from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, IS_DOOR, IS_ROOF, IS_SLAB, PIECE_CLASSES, TWINS, turned
from ..fittings.roofs import chimney_sites as chimney_sites
from ..massing.cells import OUTSIDE
from ..slots.states import DOORS, STATE, Slot
from ..soundness.clearance import with_room
from .offers import CHIMNEY, OUTER_WALL, ROLES_AT, Offer
from .standing import NOWHERE, Standing


def _less_crossing_balconies(pieces: Pieces) -> Pieces:
    """Two would meet in an inner corner. The second door then opens on the first balcony."""
    along_x = pieces.turns % 2 == 0
    return pieces[IS_DOOR[pieces.classes] | ~along_x | with_room(pieces, pieces[~along_x])]


class Selection:
    """Some pieces, as the slots that they fill."""

    def __init__(self, standing: Standing, chosen: np.ndarray) -> None:
        self.standing, self.order, slots = standing, standing.slots.order, standing.slots
        some = np.flatnonzero(chosen & standing.ours & ~standing.locked & (standing.slot_of != NOWHERE))
        some = some[~np.isin(standing.slot_of[some], standing.slot_of[standing.locked])]
        wide = some[standing.is_wide[some]]
        beside = slots.at(standing.points[wide] + turned(np.array([0, 2, 0]), standing.turns[wide]))
        self.pieces, self.slots = some, np.unique(np.append(standing.slot_of[some], beside[beside != NOWHERE]))
        cells, own = self.order.cells, self.slots
        behind, ahead = (self.order.cells_beside(own, step) for step in (-1, 1))
        self._storey, roof_ahead = behind[2], cells.peak[ahead[:2]]
        # Of the walls that leave no choice, only those show which a roof does not bury.
        self._is_outer = (slots.roles[own] != Slot.WALL) | (cells.inside[behind] & (roof_ahead <= 2 * self._storey + 1))
        on_stilts = standing.blocks.context.is_raised
        underfoot = np.where(roof_ahead > 0, roof_ahead * CELL / 2, cells.ground[ahead[:2]] - CELL * on_stilts)
        self._in_the_air = (cells.use[ahead] == OUTSIDE) & (underfoot <= (self._storey - 0.5) * CELL)
        self._in_the_air &= (self._storey > 0) | on_stilts

    def slots_at(self, place: str) -> np.ndarray:
        """A mask of its slots."""
        roles = self.order.roles[self.slots]
        there = ROLES_AT[place][roles] & (self._is_outer | ~OUTER_WALL[roles])
        return there & {"ground": (self._storey == 0) & ~self._in_the_air, "upstairs": self._in_the_air}.get(
            place, True
        )

    def pieces_at(self, place: str) -> np.ndarray:
        """Indices of its roofing."""
        pieces, cells = self.standing.pieces[self.pieces], self.order.cells
        if place != "roof":
            return self.pieces[TWINS[pieces.classes] == CLASS_INDEX[place]]
        column = tuple(((self.standing.points[self.pieces] + cells.window.slot_origin)[:, :2] // 2).T)
        on_top = (pieces.positions[:, 2] >= cells.storeys[column] * CELL) & (cells.indoor[column] > 0)
        return self.pieces[(IS_ROOF | IS_SLAB)[pieces.classes] & on_top]

    def class_for(self, offer: Offer) -> str | None:
        """That for the first of an offer's places which it has."""
        places = (
            at for at in offer.classes if (self.slots_at(at).any() if at in ROLES_AT else len(self.pieces_at(at)))
        )
        return next((offer.classes[at] for at in places), None)

    def _in_slots(self, slots: np.ndarray, class_name: str) -> Pieces:
        if not class_name or not len(slots):
            return NO_PIECES
        index = CLASS_INDEX[class_name]
        fill = PIECE_CLASSES[index].fills[0]
        pieces = self.order.pieces(np.full(len(self.order.roles), STATE[fill.state]), slots)[0]
        return pieces if fill.comes_with else replace(pieces, classes=np.full(len(pieces), index))

    def _classes(self, offer: Offer) -> np.ndarray:
        """For each of its slots, or None where the offer does not fit."""
        classes = np.full(len(self.slots), None)
        for place, class_name in reversed(offer.classes.items()):
            if place in ROLES_AT:
                classes[self.slots_at(place)] = class_name
        if offer.name == "door":
            classes[self.slots_at("upstairs")] = "balcony"
        if offer.name == "shopfront" and len(self.slots) > 1:
            classes[self.slots_at("ground") & DOORS[self.standing.slot_states[self.slots]]] = "shop_door"
        return classes

    def _chimney(self, roofing: np.ndarray) -> Pieces:
        """One, on the ridge if that is near."""
        sites, pieces = chimney_sites(self.order.cells), self.standing.pieces
        chimneys = Pieces.upright(np.full(len(sites), CLASS_INDEX[CHIMNEY]), sites[:, 2:5], sites[:, 5].astype(int))
        cost = (
            np.linalg.norm(sites[:, 2:4] - pieces.positions[roofing, :2].mean(axis=0), axis=1) + sites[:, 6] * CELL / 4
        )
        near = chimneys[np.argsort(cost, kind="stable")[:16]]
        return near[with_room(near, pieces)][:1]

    def replaced(self, offer: Offer) -> tuple[np.ndarray, Pieces, np.ndarray]:
        """A mask of the pieces that go, the new ones, and the slots that those are in."""
        standing, classes, new = self.standing, self._classes(offer), NO_PIECES
        slots = self.slots[np.array([each is not None for each in classes], bool)]
        gone = np.isin(standing.slot_of, slots)
        for class_name in dict.fromkeys(each for each in classes if each):
            pieces = self._in_slots(self.slots[classes == class_name], class_name)
            new += _less_crossing_balconies(pieces) if class_name == "balcony" else pieces
        for place, class_name in offer.classes.items():
            if place not in ROLES_AT and len(roofing := self.pieces_at(place)):
                if class_name == CHIMNEY:
                    new += self._chimney(roofing)
                    continue
                gone[roofing] = True
                new += Pieces.upright(
                    np.full(len(roofing), CLASS_INDEX[class_name]),
                    standing.pieces.positions[roofing],
                    standing.pieces.turns[roofing],
                )
        return gone, new, slots
