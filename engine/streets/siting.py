"""Where things fit beside the roads. A station is a point of a road, on one of its sides."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..site.ground import Ground
from ..site.polygons import as_pairs
from .plane import Box, stacked
from .roads import STEP, Roads

_PUSHES = (0.0, 0.5, 1.2, 2.2)  # metres further back, to clear the inside of a bend
_BEND = 2.2  # metres by which the road may curve away from a straight front
_CLEAR, _BEFORE = 0.3, 8.0
_STEEPEST = 0.8  # rise over run
_SAME_PLACE, _SAME_HEADING = 0.4, 0.08
_SIDES = {"both": (1, -1), "left": (1,), "right": (-1,)}
_SHARES = np.array([0, 0.5, 1])


class Stance(NamedTuple):
    """How something is to stand at a road."""

    walls: Box  # in its own frame
    box: Box
    setback: float
    gap: float = 0.0  # to its neighbours
    skew: float = 0.0  # radians


class Spot(NamedTuple):
    station: int
    offset: complex
    turn: complex
    road: Box  # the stretch before it


class Siting:
    def __init__(self, roads: Roads, sides: str, ground: Ground | None, other_roads: Sequence[Roads]) -> None:
        self.roads, self.ground, self._all_roads = roads, ground, [roads, *other_roads]
        count = len(roads.points)
        self.rows, self.sides = np.tile(np.arange(count), len(_SIDES[sides])), np.repeat(_SIDES[sides], count)
        self.points = roads.points[self.rows]
        self.outward = roads.headings(self.rows, 4) * 1j * self.sides
        self.is_open = np.ones(len(self.rows), bool)
        self._taken = stacked([])

    def take(self, box: Box) -> None:
        self._taken = Box._make(map(np.append, self._taken, box))

    def along(self, station: int, metres: np.ndarray) -> np.ndarray:
        """The stations so far from one, on its side."""
        return station - self.rows[station] + self.roads.ahead(self.rows[station], metres)

    def around(self, station: int, metres: float) -> np.ndarray:
        """The nearest first."""
        steps = np.arange(1, 2 * metres / STEP + 2)
        return self.along(station, steps // 2 * STEP * (-1) ** steps)

    def station_at(self, point: complex, outward: complex) -> int | None:
        near = (np.abs(self.points - point) < _SAME_PLACE) & (np.abs(self.outward - outward) < _SAME_HEADING)
        return int(near.argmax()) if near.any() else None

    def heights(self, box: Box) -> np.ndarray:
        return self.ground.heights(as_pairs(box.grid(_SHARES))) if self.ground else np.zeros(1)

    def _is_on_a_road(self, box: Box) -> bool:
        return any(roads.clearance(box) < 0 for roads in self._all_roads)

    def _is_taken(self, box: Box, gap: float = 0.0) -> bool:
        return bool(box.grown(complex(max(gap, _CLEAR), _CLEAR)).meets(self._taken).any())

    def is_clear(self, box: Box) -> bool:
        return not (self._is_on_a_road(box) or self._is_taken(box))

    def _can_be_built_on(self, box: Box) -> bool:
        """Not off the ground's edge, nor on a cliff."""
        return bool(np.ptp(self.heights(box)) <= _STEEPEST * 2 * abs(box.half))

    def spot(self, station: int, stance: Stance) -> Spot | None:
        """With its front along the chord of the road, and its middle at the station."""
        roads, row, (walls, box, setback, gap, skew) = self.roads, self.rows[station], stance
        if roads.to_end[row] < walls.half.real - 2:
            return None
        passed = roads.ahead(row, np.linspace(-1, 1, 7) * walls.half.real)
        along = complex(roads.headings(row, 2 * walls.half.real) * self.sides[station])
        nearness = ((roads.points[passed] - roads.points[row]) / along).imag
        if np.ptp(nearness) > _BEND + (walls.half.real < 7):
            return None
        face = walls.centre - 1j * walls.half.imag
        ahead = face.imag - (box.centre - 1j * box.half.imag).imag
        distance = (edge := (nearness + roads.radii[passed]).max()) + max(setback, ahead + 0.1)
        turn = along * np.exp(1j * skew)
        for push in _PUSHES:
            offset = complex(roads.points[row] + 1j * along * (distance + push) - face * turn)
            if self._is_taken(placed := box.moved(offset, turn), gap):
                break
            if not self._is_on_a_road(placed):
                kerb = roads.points[row] + 1j * along * edge
                road = Box(complex(kerb - 2j * along), walls.half.real + _BEFORE + 2j, along)
                return Spot(station, offset, turn, road) if self._can_be_built_on(walls.moved(offset, turn)) else None
        return None

    def spots(self, stations: Iterable[int], stance: Stance) -> Iterator[Spot]:
        return filter(None, (self.spot(station, stance) for station in stations))

    def costs(self, place: str, heart: complex, reach: float) -> np.ndarray:
        """How ill each station suits a kind of place. `reach` is how far from the heart there will be buildings."""
        distance = np.abs(self.points - heart)
        beyond, central = (distance - reach).clip(min=0), distance / max(reach, 1)
        heights = np.zeros(len(distance))
        if self.ground:
            heights = self.ground.heights(as_pairs(self.points + self.outward * (self.roads.radii[self.rows] + 8)))
            heights = np.nan_to_num(heights - np.nanmin([*heights, np.inf]), nan=0, posinf=0)
        high = heights / max(heights.max(), 4)
        if place == "vista":  # on the outside of a bend it closes the view along the road
            rows, points = self.rows, self.roads.points
            middle = (points[self.roads.ahead(rows, 20)] + points[self.roads.ahead(rows, -20)]) / 2
            bulge = (((self.points - middle) / self.outward).real * (self.roads.to_end[rows] > 20)).clip(0, 8) / 8
            return beyond + np.abs(central - 0.3) - 0.6 * bulge - 0.5 * high
        wanted = {"heart": central, "edge": -central, "height": -high - 0.4 * central, "hollow": high - 0.2 * central}
        return beyond + wanted.get(place, central)
