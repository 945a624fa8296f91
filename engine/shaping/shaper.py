"""From a building's shapes to each piece's bend, in that piece's own frame."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import atan2, dist
from typing import NamedTuple

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, HALF_EXTENTS, IS_DRESSING, IS_THIN, PIECE_CLASSES, Tag
from ..catalogue.piece_class import PieceClass
from .bend import NO_BEND, Bend, Rows
from .jetties import JETTY, jetty_pushes
from .layout import Layout
from .roofs import Roofs
from .rounds import STAIR_IN_A_QUARTER, Round, leans_of, rounds_of

_ON_THE_LAND = np.array([entry.place == "floor" for entry in PIECE_CLASSES]) & IS_DRESSING
_MARGIN = 1.5  # metres that a mesh may reach beyond its box
_CURL = 0.6
_WALLS = Tag.WALL | Tag.DOOR
_QUAD = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_TURNS = [tuple(each) for each in DIRECTIONS.tolist()]


def _tidy(values: Sequence[float]) -> tuple[float, ...]:
    """To the millimetre, so that pieces in like places share a mesh."""
    return tuple(round(float(value), 3) + 0.0 for value in values)


@cache
def _shortening(rim: Rows, start: float, end: float) -> float:
    """The length of a stretch of a corner's outline, over that of the square corner."""
    shares, *outline = np.transpose(rim)
    points = np.column_stack([np.interp(np.linspace(start, end, 7), shares, each) for each in outline]).tolist()
    return sum(map(dist, points, points[1:])) / (2 * abs(end - start))


class _Item(NamedTuple):
    entry: PieceClass
    place: list[float]  # in cells
    column: tuple[int, int]
    turn: int
    centre: list[float]  # metres
    cell: list[float]  # that its mesh would be built for
    stretch: list[float]
    extents: list[float]  # half its box in cells, along its own axes; 0 along a thin one

    def along(self, x: float, y: float) -> tuple[float, float]:
        """A vector of the building's, in the frame of the mesh."""
        cos, sin = _TURNS[self.turn]
        return (x * cos + y * sin) / self.stretch[0], (y * cos - x * sin) / self.stretch[1]

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.along(x - self.centre[0], y - self.centre[1])

    def up(self, z: float) -> float:
        return (z - self.centre[2]) / self.stretch[2]

    @property
    def half(self) -> list[float]:
        return [extent * size for extent, size in zip(self.extents, self.cell, strict=True)]


class Shaper:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._roofs, self._jetties = layout, Roofs(layout), jetty_pushes(layout)
        self._rounds, self._round_numbers = rounds_of(layout)
        self._leans, self._lean_numbers = leans_of(layout, self._roofs)

    def bends(self, items: Pieces) -> Iterator[tuple[int, Bend]]:
        """For the items that may have one."""
        layout, moved = self._layout, self._jetties.any(axis=2)
        places, columns = layout.places_of(items), layout.columns_of(items)
        column = tuple(columns.T)
        jettied = (moved[1:, 1:] | moved[:-1, 1:] | moved[1:, :-1] | moved[:-1, :-1])[column] & (places[:, 2] >= 1)
        roofed = (self._roofs.numbers[column] >= 0) & (places[:, 2] > layout.cells.storeys[column])
        shaped = (self._round_numbers[column] >= 0) | (self._lean_numbers[column] >= 0)
        chosen = np.flatnonzero((jettied | roofed | shaped) & items.is_square & ~_ON_THE_LAND[items.classes])
        some = items[chosen]
        extents = HALF_EXTENTS[some.classes] / CELL * ~IS_THIN[some.classes]
        rows = (places[chosen], columns[chosen], some.turns, layout.grid.centres(some), *layout.grid.fit(some), extents)
        for index, number, place, (x, y), *rest in zip(
            chosen.tolist(), some.classes.tolist(), *(row.tolist() for row in rows), strict=True
        ):
            item = _Item(PIECE_CLASSES[number], place, (x, y), *rest)
            yield index, self._moved(item, items.scales[index]) if item.entry.rigid else self._bent(item)

    def _bent(self, item: _Item) -> Bend:
        cell, shift, curl, levels, axis = list(item.cell), 0.0, 0.0, NO_BEND.levels, NO_BEND.axis
        (x, y), height, roofs = item.column, item.place[2], self._roofs
        storeys, pushes, curve, corbelled = self._layout.cells.storeys[x, y], [], "", False
        if height >= 1 and storeys > 1:
            pushes.append(self._jetties)
        if roofs.numbers[x, y] >= 0 and height > storeys and not item.entry.screen:
            roof, half = roofs.roofs[roofs.numbers[x, y]], item.extents[2]
            low, high = (roofs.straight(x, y, height + side * half) for side in (-1, 1))
            cell[2], shift = (high - low) / (2 * half) / item.stretch[2] if half else cell[2], item.up((low + high) / 2)
            levels, curve, axis = roof.levels, roof.curve, self._layout.box_of(roof.block)[:2]
            at_the_eaves = (
                Tag.HIP in item.entry.tags and height - half == storeys and item.entry.name.endswith("convex_roof")
            )
            curl = _CURL * (at_the_eaves and roof.block.roof in ("swept", "tiered") and roof.block.shape == "square")
            pushes.append(roofs.pushes)
        if (number := self._lean_numbers[x, y]) >= 0 and max(height, 0) >= (lean := self._leans[number]).first:
            _, _, across, deep = lean.levels[-1]
            levels = tuple((z, goal, u * across, v * deep) for z, goal, u, v in levels) or lean.levels
            axis, corbelled = self._layout.box_of(lean.block)[:2], 0 < lean.first == int(height)
        quad = self._quad(item, pushes, cell)
        bend = NO_BEND
        if (number := self._round_numbers[x, y]) >= 0:
            bend = self._rounded(item, self._rounds[number], cell)
            if Tag.STAIR in item.entry.tags and (trimmed := self._trimmed(item, bend, cell)):
                bend, quad = trimmed, trimmed.quad
        overhang = abs(quad[0][0]) * (1 < height < 2) if quad else 0
        if corbelled:
            overhang = JETTY
        if cell[:2] != item.cell[:2] and not quad:
            quad = tuple(_tidy((u * item.half[0], v * item.half[1])) for u, v in _QUAD)
        levels = self._own_levels(item, levels, shift, item.extents[2] * cell[2])
        return bend._replace(
            cell=_tidy(cell) if cell != item.cell else (),
            quad=quad,
            curl=curl,
            curve=curve,
            overhang=overhang * bool(item.entry.tags & _WALLS and not item.extents[0] and self._is_outer(item)),
            shift=_tidy((0, 0, shift)) if abs(shift) > 5e-4 else (),
            levels=levels,
            axis=_tidy(item.at(*axis)) if any(row[2:] != (1, 1) for row in levels) else NO_BEND.axis,
        )

    def _is_outer(self, item: _Item) -> bool:
        """Whether a piece on a cell's side has the open air ahead of it."""
        x, y = (round(place + way / 2) for place, way in zip(item.place, _TURNS[item.turn], strict=False))
        return self._layout.cells.storeys[x, y] < item.place[2] < self._layout.cells.storeys[item.column]

    @staticmethod
    def _own_levels(item: _Item, levels: Rows, middle: float, half: float) -> Rows:
        """Those within its reach, and the next beyond at each end."""
        heights = [item.up(row[0]) for row in levels]
        first = max(sum(z < middle - half - _MARGIN for z in heights) - 1, 0)
        last = sum(z < middle + half + _MARGIN for z in heights) + 1
        return tuple(
            _tidy((item.up(z), item.up(goal), *(scale[::-1] if item.turn % 2 else scale)))
            for z, goal, *scale in levels[first:last]
        )

    @staticmethod
    def _quad(item: _Item, fields: list[np.ndarray], cell: list[float]) -> Rows:
        """Where pushed vertices take its box. It is then built for its new `cell`, so that nothing is stretched."""
        (x, y), (cos, sin) = item.column, _TURNS[item.turn]
        pushes = sum((field[x : x + 2, y : y + 2] for field in fields), np.zeros((2, 2, 2)))
        if not pushes.any():
            return ()
        corners = []
        for u, v in _QUAD:
            ahead, left = u * item.extents[0], v * item.extents[1]
            across = min(max(item.place[0] - x + 0.5 + ahead * cos - left * sin, 0), 1)
            deep = min(max(item.place[1] - y + 0.5 + ahead * sin + left * cos, 0), 1)
            push = item.along(*([1 - deep, deep] @ (pushes[0] * (1 - across) + pushes[1] * across)))
            corners.append(_tidy((u * item.half[0] + push[0], v * item.half[1] + push[1])))
        for axis in (0, 1):
            if item.extents[axis]:
                edges = ((0, 1), (2, 3)) if axis == 0 else ((0, 2), (1, 3))
                cell[axis] = (
                    min(corners[far][axis] - corners[near][axis] for near, far in edges) / 2 / item.extents[axis]
                )
        return tuple(corners)

    def _rounded(self, item: _Item, plan: Round, cell: list[float]) -> Bend:
        """A wall of the rim is then built for a `cell` of its real length."""
        # A slab goes with the storey beneath, so that it closes a square one.
        storey, half = max(int(np.ceil(item.place[2])) - 1, 0), item.half
        corners, ends, faces_out = [], list[float](), True
        for (x, y, across, deep), square_below in plan.corners:
            corner = (*item.at(x, y), *item.along(across, deep))
            # How far the box reaches into the corner, in radii.
            reach = [
                (half[axis] - np.copysign(1, corner[2 + axis]) * corner[axis]) / abs(corner[2 + axis])
                for axis in (0, 1)
            ]
            if storey < square_below or min(reach[0] * abs(corner[2]), reach[1] * abs(corner[3])) < -_MARGIN / 2:
                continue
            corners.append(_tidy(corner))
            if not item.extents[0] and item.extents[1] and abs(reach[0] - 1) < 0.1 and reach[1] > 0.01:
                start = max(reach[1] - 2 * half[1] / abs(corner[3]), 0)
                cell[1] = item.cell[1] * _shortening(plan.rim, round(start / 2, 3), round(min(reach[1], 1) / 2, 3))
                if 0 < square_below == storey and item.entry.tags & _WALLS:
                    ends += [corner[1], corner[1] + corner[3]]
                    faces_out = corner[2] > 0
        shoulder = self._shoulder(item, np.clip(ends, -half[1], half[1]), faces_out, plan) if ends else ()
        return Bend(corners=tuple(sorted(corners)), rim=plan.rim, shoulder=shoulder) if corners else NO_BEND

    @staticmethod
    def _trimmed(item: _Item, bend: Bend, cell: list[float]) -> Bend | None:
        """A stair about a corner's centre is not bent. It draws in toward the centre, and is cut to its cell."""
        half = np.array(item.half[:2])
        corners = [corner for corner in np.array(bend.corners) if (np.abs(corner[:2]) < half + 0.01).all()]
        own = [
            (*c[:2], *(np.sign(c[2:]) * half - c[:2])) for c in corners if (np.sign(c[2:]) * c[:2] < half - 0.01).all()
        ]
        if not own:
            return None
        centre = np.array(own[0][:2])
        scale = STAIR_IN_A_QUARTER if np.abs(centre).min() > 0.01 else 1
        cell[:2] = [size * scale for size in cell[:2]]
        quad = tuple(map(_tidy, centre + (half * _QUAD - centre) * scale))
        return bend._replace(corners=tuple(map(_tidy, own)), quad=quad, trimmed=True)

    def _shoulder(self, item: _Item, ends: np.ndarray, faces_out: bool, plan: Round) -> Rows:
        roof = self._roofs.beside(*item.column, (item.turn + 2 * (not faces_out)) % 4)[:: 1 if faces_out else -1]
        (_, length, height), eaves = item.half, item.up(self._layout.zs[plan.block.storeys])
        places = np.unique(np.clip([-length, 0, length], ends.min(), ends.max()))
        heights = np.interp(places, [-length, 0, length], list(map(item.up, roof))).clip(-height, eaves)
        return tuple(map(_tidy, zip(places, heights, strict=True)))

    def _moved(self, item: _Item, scale: np.ndarray) -> Bend:
        """A rigid thing goes where the place that it stands on does, and turns with the wall that it hangs on."""
        (x, y), roofs, above = item.column, self._roofs, 0.0
        if roofs.numbers[x, y] >= 0:
            above = max(item.place[2] - roofs.surface(x, y, np.array(item.place)), 0)
        drop = above * item.cell[2]
        anchor = item._replace(
            place=[*item.place[:2], item.place[2] - above],
            centre=[*item.centre[:2], item.centre[2] - drop * item.stretch[2]],
            extents=[0, 0, 0],
        )
        bend = self._bent(anchor)
        left, middle, right = bend.curved(bend.rounded(bend.placed(np.outer([0.05, 0, -0.05], [0, 1, 0]), np.zeros(2))))
        hangs = (
            max(abs(item.place[0] - x), abs(item.place[1] - y)) >= 0.5
            and item.place[2] < self._layout.cells.storeys[x, y]
        )
        (yaw,), shift = _tidy([atan2(right[0] - left[0], left[1] - right[1]) * hangs]), _tidy(middle / scale)
        return Bend(yaw=yaw, shift=shift if any(shift) else ())
