"""A room as its furniture sees it: in metres about its own first corner, with heights from its floor."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, class_mask
from ..catalogue.furniture import WALL_GAP
from ..looks.ceilings import ceiled_columns
from ..looks.style import Style
from ..rooms import Room, rooms_of
from .boxes import boxes, joined
from .obstacles import fixed_obstacles, near
from .sides import STEPS, Cell, Fabric, Side, is_broken

DADO = 1.08  # metres: the top of panelling
HEADROOM = 2.05
TALL = 1.25  # what is higher may not stand before a window
_BELOW, _ABOVE = -1.0, 99.0
_BEFORE_A_DOOR, _BEFORE_A_STAIR, _BEFORE_A_WINDOW = 0.8, 0.9, 0.5
_IS_CHIMNEY = class_mask("chimney", "great_chimney")


@dataclass(frozen=True, eq=False)
class Plan:
    area: float
    height: float
    outline: np.ndarray  # (n, 2) segments, with the room to their left
    runs: np.ndarray  # (n, 2) the straight ones that furniture may back on to
    solids: np.ndarray  # boxes: walls, columns, rubble, and what the artist has put there
    bearing: np.ndarray  # boxes: the walls that things may hang on
    clear: np.ndarray  # boxes: before doors and stairs
    daylight: np.ndarray  # boxes: before windows
    ways: np.ndarray  # boxes: where a person who has just come in stands, facing the room
    drapes: np.ndarray  # boxes: where curtains would hang
    ceiling: np.ndarray  # the middles of the cells that have one
    chimneys: np.ndarray

    @cached_property
    def key(self) -> bytes:
        """Equal for rooms that are alike."""
        return b"|".join(np.asarray(getattr(self, each.name)).tobytes() for each in fields(self))

    @cached_property
    def bounds(self) -> tuple[complex, complex]:
        x, y = self.outline.real, self.outline.imag
        return complex(x.min(), y.min()), complex(x.max(), y.max())


@dataclass(frozen=True)
class Located:
    room: Room
    plan: Plan
    origin: complex  # in the grid's metres
    floor: float


def _tidy(point: complex) -> complex:
    return complex(round(point.real, 3) + 0.0, round(point.imag, 3) + 0.0)


def _unit(way: complex) -> complex:
    return way / abs(way)


def _merged(segments: list[tuple[complex, complex]]) -> list[tuple[complex, complex]]:
    """Those that follow each other in a straight line become one."""
    following: dict[complex, list[complex]] = defaultdict(list)
    for start, end in segments:
        following[start].append(end)
    done, found = set(), []
    for start, end in sorted(segments, key=lambda pair: (pair[0] / _unit(pair[1] - pair[0])).real):
        if (start, end) in done:
            continue
        while onward := [each for each in following[end] if abs(_unit(each - end) - _unit(end - start)) < 0.004]:
            done.add((end, onward[0]))
            end = onward[0]
        found.append((start, end))
    return found


def _behind(segments: list[tuple[complex, complex]], face: float, proud: float, high: float) -> np.ndarray:
    """Walls that run on past their ends, as far as the post at a corner does."""
    starts, ends = np.array(segments, complex).reshape(-1, 2).T
    inward, half = 1j * (ends - starts) / abs(ends - starts), max(face, 0.02)
    return boxes(
        (starts + ends) / 2 + inward * (proud - half), inward, half, abs(ends - starts) / 2 + face + proud, _BELOW, high
    )


class _Survey:
    """Gathers one room's sides."""

    def __init__(self) -> None:
        self.segments: dict[tuple[float, str], list[tuple[complex, complex]]] = defaultdict(list)
        self.boxes: dict[str, list[np.ndarray]] = defaultdict(list)

    def _before(
        self, name: str, at: complex, inward: complex, depths: tuple[float, float], half: float, z: tuple[float, float]
    ) -> None:
        self.boxes[name].append(boxes(at + inward * sum(depths) / 2, inward, (depths[1] - depths[0]) / 2, half, *z))

    def add(self, side: Side, turn: int, points: list[complex], leans: bool) -> None:
        is_walled = side.kind in ("wall", "window", "door")
        grade = "bearing" if is_walled and not (leans or side.broken) else "wall" if is_walled else "edge"
        self.segments[side.face, grade] += [pair for pair in pairwise(points) if pair[0] != pair[1]]
        chord, middle = points[-1] - points[0], (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
        if abs(chord) < 0.05:
            return
        inward, half = 1j * _unit(chord), abs(chord) / 2
        # A curved wall's opening is as far in as its chord.
        bow = max(((points[0] - middle) / inward).real, 0) * min(1, (side.half_width / half) ** 2 or 1)
        shift = side.offset * chord / 2 * (1 if turn in (0, 3) else -1)
        if side.kind == "window":
            self._before(
                "daylight", middle + shift, inward, (0, _BEFORE_A_WINDOW + bow), side.half_width, (TALL, _ABOVE)
            )
            if side.framed:
                self._before("solids", middle + shift, inward, (0, 0.11 + bow), side.half_width, (0.4, _ABOVE))
            if side.drape and grade == "bearing" and len(points) == 2:
                self._before("drapes", middle, inward, (WALL_GAP, WALL_GAP + 0.09), side.drape[0], side.drape[1:])
        elif side.kind == "door":
            opens_in = list(side.swing[:2]) == STEPS[turn - 2]
            depth = max(_BEFORE_A_DOOR, (side.swing[2] - side.face + 0.05) * opens_in)
            self._before("clear", middle + shift, inward, (0, depth + bow), side.half_width + 0.1, (0.01, side.head))
            self._before("ways", middle + shift * 0.6, inward, (0.38 + bow, 0.5 + bow), 0.15, (0, 1))
        elif side.kind in ("open", "stair"):
            is_stair = side.kind == "stair"
            self._before(
                "clear", middle, inward, (0, _BEFORE_A_STAIR + bow), half if is_stair else 0.6, (0.01, HEADROOM)
            )
            for along in (-0.2, 0.2) if is_stair else (0,):
                self._before("ways", middle + along * chord, inward, (0.38 + bow, 0.55 + bow), 0.15, (0, 1))

    def parts(self) -> dict[str, np.ndarray]:
        outline, backed = [], []
        for (face, grade), segments in self.segments.items():
            outline += (runs := _merged(segments))
            self.boxes["solids"].append(walls := _behind(runs, face, 0, _ABOVE))
            self.boxes["solids"].append(_behind(runs, face, WALL_GAP, DADO))
            self.boxes["bearing"] += [walls] * (grade == "bearing")
            backed += runs * (grade != "edge")
        found = {
            name: joined(self.boxes[name]) for name in ("solids", "bearing", "clear", "daylight", "ways", "drapes")
        }
        return found | {
            "outline": np.array(outline, complex).reshape(-1, 2),
            "runs": np.array(backed, complex).reshape(-1, 2),
        }


def _bounds(fabric: Fabric, cells: set[Cell]) -> list[tuple[Cell, int, Side]]:
    found = []
    for x, y, storey in sorted(cells):
        for turn, (dx, dy) in enumerate(STEPS):
            side, beyond = fabric.sides.get((2 * x + dx, 2 * y + dy, storey)), (x + dx, y + dy, storey)
            if side or beyond not in cells:
                found.append(((x, y, storey), turn, side or Side("open" if fabric.is_floored(beyond) else "drop")))
    return found


def _ceiled_under_roofs(building: Building) -> set[Cell]:
    if not building.massing or is_broken(building):
        return set()
    cells = building.massing.cells
    columns = np.argwhere(ceiled := ceiled_columns(building))
    return set(map(tuple, np.column_stack([columns + cells.window[:2], cells.indoor[ceiled] - 1]).tolist()))


def plans_of(building: Building, style: Style, numbers: set[int] | None = None) -> list[Located]:
    """Of the rooms that have a floor left, or of some of them."""
    rooms = [room for room in rooms_of(building) if numbers is None or room.number in numbers]
    if not rooms or not len(building.pieces):
        return []
    fabric, grid = Fabric(building, style), building.grid
    floors = [{cell for x, y in room.cells if fabric.is_floored(cell := (x, y, room.storey))} for room in rooms]
    bounds = [_bounds(fabric, cells) for cells in floors]
    if not any(bounds):
        return []
    faces, fixed, found = iter(fabric.faces([each for own in bounds for each in own])), fixed_obstacles(building), []
    chimneys = grid.centres(building.pieces[_IS_CHIMNEY[building.pieces.classes]]) @ [1, 1j, 0]
    attics = _ceiled_under_roofs(building)
    for room, cells, own in zip(rooms, floors, bounds, strict=True):
        if not cells:
            continue
        ordered = sorted(cells)
        lows, highs = grid.to_metres(
            (np.array(ordered) + np.array([[[-0.5, -0.5, 0]], [[0.5, 0.5, 1]]])) * CELL + fabric.origin
        )
        origin, floor, survey = complex(*lows[0, :2]), float(lows[0, 2]) + grid.slab / 2, _Survey()
        for (x, y, storey), turn, side in own:
            points, leans = next(faces)
            survey.add(side, turn, points := [_tidy(point - origin) for point in points], leans)
            # An outer wall that ends here is thicker than this one.
            (dx, dy), (ex, ey) = STEPS[turn], STEPS[turn - 3]
            for end, point in ((-1, points[0]), (1, points[-1])):
                if side.face < grid.wall / 2 and (2 * x + dx + end * ex, 2 * y + dy + end * ey, storey) in fabric.posts:
                    half = grid.wall / 2 + WALL_GAP
                    survey.boxes["solids"].append(
                        boxes(point + side.face * complex(dx, dy), 1 + 0j, half, half, _BELOW, _ABOVE)
                    )
        parts, middles = survey.parts(), ((lows + highs) / 2 @ [1, 1j, 0] - origin).round(3) + 0.0
        outline, height = parts["outline"], round(float(highs[0, 2] - lows[0, 2]) - grid.slab, 3)
        parts["solids"] = joined([parts["solids"], near(fixed, outline, origin, floor, height)])
        stacks, reach = (chimneys - origin).round(3) + 0.0, (highs - lows)[:, :2].max() / 2 + 0.3
        offsets = stacks[:, None] - middles
        plan = Plan(
            area=round(float(np.prod((highs - lows)[:, :2], axis=1).sum()), 1),
            height=height,
            ceiling=middles[
                np.array([(x, y, storey + 1) in fabric.slabs or (x, y, storey) in attics for x, y, storey in ordered])
            ],
            chimneys=stacks[(np.maximum(abs(offsets.real), abs(offsets.imag)) < reach).any(axis=1)],
            **parts,
        )
        found.append(Located(room, plan, origin, floor))
    return found
