"""Where a building's rooms and entrances are, for a game's scripts."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ....engine.building.file import Building
from ....engine.catalogue import CELL, DIRECTIONS
from ....engine.massing.blocks import ENTRANCES
from ....engine.rooms import rooms_of
from ....engine.site.cellar_rooms import cellar_level, cellar_rooms
from ...scene.piece_objects import MIRROR

_BEFORE_THE_DOOR = 1.0  # metres


class Marker(NamedTuple):
    name: str
    matrix: np.ndarray  # in the building's frame. It faces its -y, as a building does.
    properties: dict[str, Any]


def _pose(point: np.ndarray, facing: np.ndarray) -> np.ndarray:
    matrix, back = np.eye(4), -facing * MIRROR[:2]
    matrix[:2, :2], matrix[:3, 3] = np.array([(back[1], -back[0]), back]).T, point * MIRROR
    return matrix


def markers_of(building: Building) -> Iterator[Marker]:
    """A room's is on its floor, in the cell nearest its middle. An entrance's is outside, and faces away."""
    if not (massing := building.massing):
        return
    counts = Counter[str]()

    def metres(x: float, y: float, storey: int) -> np.ndarray:
        return building.grid.to_metres(np.array([[x, y, storey]]) * CELL + massing.origin)[0]

    def numbered(name: str) -> str:
        counts[name] += 1
        return f"{name.replace(' ', '_')}_{counts[name]}"

    for room in (*cellar_rooms(building), *rooms_of(building)):
        cells, kind = np.array(room.cells), room.kind or "room"
        x, y = cells[np.square(cells - cells.mean(axis=0)).sum(axis=1).argmin()]
        properties = {"mansard_room": kind, "mansard_storey": room.storey + 1}
        point = metres(x, y, room.storey)
        point[2] = cellar_level(building) if room.storey < 0 else point[2]
        yield Marker(numbered(f"room {kind}"), _pose(point, DIRECTIONS[1]), properties)
    for way in (each for each in massing.access if each.kind in ENTRANCES):
        ahead, left = DIRECTIONS[way.turn], DIRECTIONS[(way.turn + 1) % 4] * (way.kind == "gate")
        x, y = (way.x, way.y) + (ahead + left) / 2
        point = metres(x, y, way.bottom) + np.append(ahead, 0) * _BEFORE_THE_DOOR
        yield Marker(numbered("entrance"), _pose(point, ahead), {"mansard_entrance": way.kind})
