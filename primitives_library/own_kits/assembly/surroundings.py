"""Where each of a building's pieces stands among the others. Places in plan are complex, in Blender's frame."""

from typing import NamedTuple

import numpy as np

from ....engine.building.file import Building
from ....engine.building.pieces import Pieces
from ....engine.catalogue import CELL, IS_ROOF, PLACES, SPANS, Tag, class_mask, tagged
from ....engine.conditions.kinds import IS_INNER
from ....engine.massing import Cells

CONVEX, CONCAVE = 1, -1
IS_PARAPET = class_mask("low_wall", "railing", "solid_parapet")
_IS_STOREY_HIGH = tagged(Tag.WALL | Tag.DOOR) & (PLACES == "side") & ~tagged(Tag.GABLE | Tag.ARCH) & ~IS_PARAPET


class Spot(NamedTuple):
    place: complex  # in half cells from the middle of cell (0, 0)
    facing: complex
    storey: int


def spots_of(building: Building, items: Pieces) -> list[Spot]:
    x, y, z = (items.positions - (building.massing.origin if building.massing else 0)).T
    places = np.rint(x * 2 / CELL) - 1j * np.rint(y * 2 / CELL)
    # Each half of a ridge lies off the middle of its cell.
    places = np.where(IS_ROOF[items.classes], 2 * (np.rint(x / CELL) - 1j * np.rint(y / CELL)), places)
    facings = np.array([1, -1j, -1, 1j])[items.turns]
    return list(map(Spot, places.tolist(), facings.tolist(), ((z + 1) // CELL).astype(int).tolist()))


class Surroundings:
    def __init__(self, building: Building) -> None:
        pieces = building.pieces
        self._cells: Cells | None = building.massing.cells if building.massing else None
        self._outer: dict[tuple[complex, int, bool], complex] = {}
        self._roofs: dict[tuple[complex, int], tuple[int, complex]] = {}
        rows = zip(pieces.classes.tolist(), spots_of(building, pieces), pieces.is_square.tolist(), strict=True)
        for index, spot, is_square in rows:
            if IS_ROOF[index]:
                self._roofs[spot.place, spot.storey] = index, spot.facing
            if is_square and (IS_PARAPET[index] or (_IS_STOREY_HIGH[index] and not self.is_inner(index, spot))):
                for along in range(1 - SPANS[index], SPANS[index], 2):
                    self._outer[spot.place + 1j * spot.facing * along, spot.storey, IS_PARAPET[index]] = spot.facing

    def _column(self, place: complex) -> tuple[int, int] | None:
        if not self._cells:
            return None
        window = self._cells.window
        x, y = round(place.real / 2) - window.x, round(-place.imag / 2) - window.y
        return (x, y) if 0 <= x < window.width and 0 <= y < window.depth else None

    def storeys(self, place: complex) -> int:
        """Up to the eaves of the column whose middle this is."""
        return int(self._cells.storeys[column]) if self._cells and (column := self._column(place)) else 0

    def roof_at(self, place: complex, storey: int) -> tuple[int, complex] | None:
        """The class and facing of the roof piece in a cell."""
        return self._roofs.get((place, storey))

    def is_indoors(self, place: complex, storey: int) -> bool:
        if not (self._cells and (column := self._column(place)) and 0 <= storey < self._cells.window.height):
            return False
        return bool(self._cells.inside[*column, storey])

    def is_inner(self, index: int, spot: Spot) -> bool:
        return bool(IS_INNER[index]) or all(
            self.is_indoors(spot.place + way * spot.facing, spot.storey) for way in (-1, 1)
        )

    def is_in_a_roof(self, spot: Spot) -> bool:
        """Of a wall: whether it is above the eaves on both its sides."""
        highest = max(self.storeys(spot.place + way * spot.facing) for way in (-1, 1))
        return 0 < highest <= spot.storey

    def corners(self, index: int, spot: Spot) -> tuple[int, int]:
        """How an outer wall or a parapet turns at its -y end and at its +y end; 0 if it does not."""

        def at(end: int) -> int:
            along = 1j * spot.facing * end
            corner, kind = spot.place + along * SPANS[index], IS_PARAPET[index]
            if self._outer.get((corner - spot.facing, spot.storey, kind)) == along:
                return CONVEX
            return CONCAVE if self._outer.get((corner + spot.facing, spot.storey, kind)) == -along else 0

        return at(-1), at(1)

    def ends_at_outer_walls(self, spot: Spot) -> tuple[bool, bool]:
        """Of a partition, at its -y end and at its +y end."""

        def at(end: int) -> bool:
            along = 1j * spot.facing * end
            beside = (spot.place + along + way * spot.facing for way in (-1, 1))
            return any(self._outer.get((place, spot.storey, False)) == along for place in beside)

        return at(-1), at(1)

    def outer_sides(self, spot: Spot, storey: int) -> tuple[bool, ...]:
        """Of a floor at the foot of this storey, by quarter turns from its +x."""
        ways = (spot.facing * 1j**turn for turn in range(4))
        return tuple(
            any(self._outer.get((spot.place + way, each, False)) == way for each in (storey, storey - 1))
            for way in ways
        )
