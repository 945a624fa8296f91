"""What a cut through each storey shows, drawn from the pieces and bent as their meshes are."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import (
    CELL,
    CLASS_INDEX,
    IS_SLAB,
    IS_SLOTLESS,
    IS_STAIR,
    IS_WALL,
    NET_EXTENTS,
    PIECE_CLASSES,
    Tag,
    tagged,
)
from ..catalogue.furniture import Furniture
from ..conditions.kinds import IS_INNER
from ..doors.hosts import hung_doors
from ..doors.swings import reach_of, swings_of
from ..rooms import PURPOSES, Room
from ..rooms.finding import standing_rooms
from ..rooms.selecting import rooms_beside
from ..shaping import bends_of
from . import symbols
from .symbols import Mark

_PARTITION, _DOORWAY, _CURVE_STEP = 0.12, 0.5, 0.25  # metres
_LAYERS = (
    "deck",
    "floor",
    "rug",
    "furniture",
    "stair",
    "line",
    "rail",
    "swing",
    "column",
    "wall",
    "window",
    "glass",
    "leaf",
)
_NO_PURPOSE = "#faf9f6"


class Label(NamedTuple):
    place: tuple[float, float]
    kind: str
    area: float  # square metres, to the middles of its walls
    width: float  # that there is for its name


class Storey(NamedTuple):
    level: int
    shapes: list[str]  # SVG elements, in centimetres
    labels: list[Label]
    low: tuple[float, float]  # the corners of all that is drawn, and of the walls, in metres
    high: tuple[float, float]
    walls: tuple[tuple[float, float], tuple[float, float]]


class _Things:
    """Pieces or dressing, and where the points of each one's own frame lie in the building."""

    def __init__(self, building: Building, items: Pieces) -> None:
        self.items, self._centres = items, building.grid.centres(items)[:, :2]
        (cells, self._stretch), (bends, which) = building.grid.fit(items), bends_of(building, items)
        self._bends, self._is_bent = [bends[number] for number in which.tolist()], which > 0
        built_for = np.array([bend.cell or cell for bend, cell in zip(self._bends, cells, strict=True)]).reshape(-1, 3)
        self.halves = (NET_EXTENTS[items.classes] / CELL * built_for)[:, :2]
        self._axes = (items.matrices() * items.scales[:, None])[:, :2, :2]

    def placed(self, index: int, mark: Mark) -> Mark:
        points, bend = mark.points, self._bends[index]
        if self._is_bent[index]:
            ends = np.vstack([points, points[:1]]) if mark.closed else points
            counts = np.ceil(np.linalg.norm(np.diff(ends, axis=0), axis=1) / _CURVE_STEP) if bend.corners else 1
            marks = np.append(0, np.cumsum(np.broadcast_to(counts, len(ends) - 1)))
            dense = np.column_stack([np.interp(np.arange(marks[-1] + 1), marks, each) for each in ends.T])
            points = bend.curved(bend.rounded(bend.placed(np.pad(dense, ((0, 0), (0, 1))), self.halves[index])))[:, :2]
        stretch = 1 if PIECE_CLASSES[self.items.classes[index]].rigid else self._stretch[index, :2]
        return mark._replace(points=self._centres[index] + (points * stretch) @ self._axes[index].T)


def _structure(building: Building, base: float) -> Iterator[tuple[int, Mark]]:
    pieces, grid = building.pieces, building.grid
    things, hung = _Things(building, pieces), hung_doors(building)
    swings = dict(
        zip(hung.tolist(), zip(*swings_of(building, hung), *reach_of(pieces[hung], grid), strict=True), strict=True)
    )
    heights = (pieces.positions[:, 2] - base) / CELL
    for index in np.flatnonzero(
        ~IS_SLOTLESS[pieces.classes] & ~tagged(Tag.ROOF | Tag.BEAM | Tag.GABLE)[pieces.classes]
    ):
        entry, (run, half), level = (
            PIECE_CLASSES[pieces.classes[index]],
            things.halves[index],
            int(heights[index] + 0.05),
        )
        thickness, marks = _PARTITION if IS_INNER[pieces.classes[index]] else grid.wall, list[Mark]()
        if entry.tags & Tag.SLAB and abs(heights[index] - level) < 0.1:
            marks = [symbols.box("deck", -run, run, -half, half)]
        elif entry.tags & (Tag.BALCONY | Tag.LADDER):
            marks = [symbols.box("rail", -max(run, 0.08), max(run, 0.08), -0.9 * half, 0.9 * half)]
        elif entry.tags & Tag.STAIR:
            marks = symbols.stair(entry, run, half)
        elif entry.tags & Tag.COLUMN:
            marks = [symbols.box("column", -0.15, 0.15, -0.15, 0.15)]
        elif entry.tags & Tag.RAIL:
            marks = [symbols.box("rail", -0.05, 0.05, -half, half)]
        elif entry.tags & Tag.DOOR:
            outward, left, opening, face, radius = swings.get(index, (0, 0, _DOORWAY, 0, 0))
            marks = symbols.wall(thickness, half, min(opening or half, half - thickness / 2))
            if radius:
                jambs = (-1, 1) if radius < 1.5 * opening else (1 if left else -1,)
                marks += symbols.leaves(opening, min(face, thickness / 2), outward, jambs)
            elif not opening:  # it slides or rolls up
                marks.append(symbols.box("rail", -0.03, 0.03, -half, half))
        elif entry.tags & Tag.WINDOW:
            marks = symbols.window(entry, thickness, half)
        elif entry.tags & Tag.WALL and not entry.tags & Tag.ARCH:
            marks = symbols.wall(thickness, half)
        marks = [things.placed(index, mark) for mark in marks]
        # A stair also shows from the storey that it ends at.
        tops_out = IS_STAIR[pieces.classes[index]] and not (
            (pieces.positions[IS_STAIR[pieces.classes]] == pieces.positions[index] + [0, 0, CELL]).all(axis=1).any()
        )
        yield from ((each, mark) for each in range(level, level + 1 + tops_out) for mark in marks)


def _furniture(building: Building, base: float) -> Iterator[tuple[int, Mark]]:
    things = _Things(building, building.dressing[tagged(Tag.FURNITURE)[building.dressing.classes]])
    for index, (number, z) in enumerate(zip(things.items.classes, things.items.positions[:, 2], strict=True)):
        entry = PIECE_CLASSES[number]
        if isinstance(entry, Furniture) and entry.mount == "floor" and not entry.level:
            depth, width, height = entry.size
            marks = symbols.furniture(entry, depth, width, height < 0.05)
            yield from ((int((z - base) / CELL + 0.05), things.placed(index, mark)) for mark in marks)


def _floor_of(building: Building, rooms: list[Room]) -> list[list[np.ndarray]]:
    """The outline of each cell of each room."""
    origin = building.massing.origin if building.massing else (0, 0, 0)
    places = np.array([(x, y, room.storey + 0.5) for room in rooms for x, y in room.cells]).reshape(-1, 3)
    slabs = Pieces.upright(
        np.full(len(places), CLASS_INDEX["floor"]), places * CELL + origin, np.zeros(len(places), int)
    )
    things = _Things(building, slabs)
    cells = (things.placed(n, symbols.box("", -x, x, -y, y)).points for n, (x, y) in enumerate(things.halves))
    return [[next(cells) for _ in room.cells] for room in rooms]


def _centroid(outline: np.ndarray) -> tuple[float, np.ndarray]:
    """With its area."""
    onward = np.roll(outline, -1, axis=0)
    cross = outline[:, 0] * onward[:, 1] - outline[:, 1] * onward[:, 0]
    return abs(cross.sum()) / 2, cross @ (outline + onward) / (3 * cross.sum())


def _label(room: Room, outlines: list[np.ndarray], stairs: np.ndarray) -> Label:
    """In the middle of the room, or where that is not within it or is on a stair, of the nearest cell."""
    areas, middles = map(np.array, zip(*map(_centroid, outlines), strict=True))
    area = float(areas.sum())
    clear = np.abs(middles[:, None] - stairs).max(axis=2).min(axis=1, initial=9) > 0.9
    cells, width = np.array(room.cells)[clear | ~clear.any()], float(np.ptp(outlines[0][:, 0]))
    middles, spans = middles[clear | ~clear.any()], np.ptp(cells, axis=0) + 1
    if len(cells) == spans.prod():
        return Label(tuple(middles.mean(axis=0)), room.kind, area, width * spans[0])
    return Label(tuple(middles[np.abs(middles - middles.mean(axis=0)).sum(axis=1).argmin()]), room.kind, area, width)


def _path(marks: list[Mark]) -> str:
    def steps(mark: Mark) -> str:
        return "M" + " ".join(map(str, np.rint(mark.points * 100).astype(int).ravel().tolist())) + "Z" * mark.closed

    return "".join(f'<path d="{steps(mark)}"/>' for mark in marks)


def storeys_of(building: Building) -> list[Storey]:
    """Those with a room; or of a building that knows of none, those with a floor and a wall."""
    pieces = building.pieces[building.pieces.is_square]
    if not IS_SLAB[pieces.classes].any():
        return []
    building = replace(building, pieces=pieces)
    if rooms := standing_rooms(building):
        # The gables of a lower roof stand beside no room.
        is_stray = (IS_WALL & ~tagged(Tag.RAIL))[pieces.classes] & ~rooms_beside(building, pieces).any(axis=1)
        building = replace(building, pieces=pieces[~is_stray | (pieces.positions[:, 2] < CELL)])
    base = building.massing.origin[2] if building.massing else pieces.positions[IS_SLAB[pieces.classes], 2].min()
    drawn: dict[int, dict[str, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for level, mark in (*_structure(building, base), *_furniture(building, base)):
        drawn[level][mark.style].append(mark)
    floors, storeys = _floor_of(building, rooms), []
    for level in sorted(
        {room.storey for room in rooms} or {n for n, own in drawn.items() if own["deck"] and own["wall"]}
    ):
        own, shapes, labels = drawn[level], [], []
        stairs = np.array([mark.points.mean(axis=0) for mark in own["stair"]]).reshape(-1, 2)
        for room, outlines in (each for each in zip(rooms, floors, strict=True) if each[0].storey == level):
            colour = PURPOSES[room.kind].colour if room.kind else _NO_PURPOSE
            own["floor"] += (marks := [Mark("floor", each) for each in outlines])
            shapes.append(f'<g class="floor" fill="{colour}" stroke="{colour}">{_path(marks)}</g>')
            labels.append(_label(room, outlines, stairs))
        layers = [f'<g class="{style}">{_path(own[style])}</g>' for style in _LAYERS if style != "floor"]
        every, walls = (
            np.vstack([m.points for style in some for m in own[style]]) for some in (_LAYERS, ("wall", "floor"))
        )
        low, high, *corners = (tuple(end(each, axis=0).tolist()) for each in (every, walls) for end in (np.min, np.max))
        storeys.append(Storey(level, [layers[0], *shapes, *layers[1:]], labels, low, high, (corners[0], corners[1])))
    return storeys
