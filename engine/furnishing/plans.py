"""A room as its furniture sees it: in metres about its own first corner, with heights from its floor."""

from collections.abc import Generator
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import islice

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, IS_CHIMNEY
from ..looks.ceilings import ceiled_columns, shifted_columns
from ..looks.style import Style
from ..rooms import Room, rooms_of
from ..steps import finish
from .boxes import joined
from .faces import Face, faces_of, middles_of
from .obstacles import fixed_obstacles, near
from .sides import FRAME_POST, STEPS, Bound, Cell, Fabric, Side, is_broken
from .survey import Survey

_BESIDE_A_CHIMNEY = 0.3  # metres beyond a room, within which one may still serve it
_CELL_BOX = np.array([[[-0.5, -0.5, 0]], [[0.5, 0.5, 1]]])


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
    bay: float = 3.0  # the width of its widest cell
    middles: np.ndarray = field(default_factory=lambda: np.zeros(0, complex))  # of all its cells

    @cached_property
    def key(self) -> bytes:
        """Equal for rooms that are alike."""
        return b"|".join(np.asarray(getattr(self, each.name)).tobytes() for each in fields(self))

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plan) and self.key == other.key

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


def _bounds(fabric: Fabric, cells: set[Cell]) -> list[Bound]:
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
    # In a mansard, a piece draws a part of the next cell's ceiling too.
    ceiled, is_pushed = ceiled_columns(building), shifted_columns(building)[1]
    gaps = is_pushed & ~ceiled
    gaps = np.any([np.roll(gaps, (dx, dy), (0, 1)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)], axis=0)
    columns = np.argwhere(ceiled := ceiled & ~(is_pushed & gaps))
    return set(map(tuple, np.column_stack([columns + cells.window[:2], cells.indoor[ceiled] - 1]).tolist()))


def _surveyed(fabric: Fabric, bounds: list[Bound], faces: list[Face], origin: complex) -> dict[str, np.ndarray]:
    survey = Survey()
    for ((x, y, storey), turn, side), face in zip(bounds, faces, strict=True):
        points = [_tidy(point - origin) for point in face.points]
        survey.add(side, turn, face._replace(points=points))
        (dx, dy), (ex, ey) = STEPS[turn], STEPS[turn - 3]
        for end in (-1, 1):
            half = fabric.posts.get((2 * x + dx + end * ex, 2 * y + dy + end * ey, storey), 0)
            # What stands on the floor keeps further from its wall than what hangs.
            if half > side.face + (0 if side.smooth else FRAME_POST + 0.001):
                survey.add_post(points[-(end > 0)] + side.face * complex(dx, dy), half)
    return survey.parts()


def planning(building: Building, style: Style, numbers: set[int] | None = None) -> Generator[None, None, list[Located]]:
    """The plans of the rooms that have a floor left, or of some of them."""
    rooms = [room for room in rooms_of(building) if numbers is None or room.number in numbers]
    if not rooms or not len(building.pieces):
        return []
    fabric, grid, found = Fabric(building, style), building.grid, []
    floors = {room: [cell for x, y in room.cells if fabric.is_floored(cell := (x, y, room.storey))] for room in rooms}
    if not (bounds := {room: _bounds(fabric, set(cells)) for room, cells in floors.items() if cells}):
        return []
    yield
    faces = iter(faces_of(building, [each for own in bounds.values() for each in own]))
    yield
    middles = iter(middles_of(building, [cell for cells in floors.values() for cell in cells]))
    chimneys = grid.centres(building.pieces[IS_CHIMNEY[building.pieces.classes]]) @ [1, 1j, 0]
    fixed, attics = fixed_obstacles(building), _ceiled_under_roofs(building)
    for room, own in bounds.items():
        yield
        cells = floors[room]
        lows, highs = grid.to_metres((np.array(cells) + _CELL_BOX) * CELL + fabric.origin)
        origin, floor, sizes = complex(*lows[0, :2]), float(lows[0, 2]) + grid.slab / 2, highs - lows
        parts, height = _surveyed(fabric, own, list(islice(faces, len(own))), origin), round(sizes[0, 2] - grid.slab, 3)
        parts["solids"] = joined([parts["solids"], near(fixed, parts["outline"], origin, floor, height)])
        centres = np.array([_tidy(point - origin) for point in islice(middles, len(cells))])
        stacks, bay = (chimneys - origin).round(3) + 0.0, sizes[:, :2].max()
        offsets = stacks[:, None] - centres
        is_over = np.maximum(abs(offsets.real), abs(offsets.imag)) < bay / 2 + _BESIDE_A_CHIMNEY
        is_ceiled = [(x, y, storey + 1) in fabric.slabs or (x, y, storey) in attics for x, y, storey in cells]
        area = round(float(sizes[:, 0] @ sizes[:, 1]), 1)
        parts |= {"middles": centres, "ceiling": centres[is_ceiled], "chimneys": stacks[is_over.any(axis=1)]}
        plan = Plan(area, float(height), bay=round(float(bay), 3), **parts)
        found.append(Located(room, plan, origin, floor))
    return found


def plans_of(building: Building, style: Style, numbers: set[int] | None = None) -> list[Located]:
    return finish(planning(building, style, numbers))
