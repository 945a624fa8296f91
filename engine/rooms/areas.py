"""The floors that a massing has to be divided into rooms, and what is fixed on each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..building.grid import Grid
from ..catalogue import CELL
from ..catalogue.outlines import DOORWAY
from ..catalogue.stairs import STAIRS
from ..graph import regions
from ..massing import FRONT, Access
from ..massing.blocks import ENTRANCES
from ..massing.cells import HALL, ROOM
from ..massing.circulation import landings, shaft
from ..massing.window import Window, above, beside
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE
from .board import Board, bits_of

_LEAST_TALL = 4  # cells; fewer are the foot of a turret


class Area(NamedTuple):
    """A joined floor, as sets of a board's cells. Typical floors are equal, and so are planned once."""

    cells: int  # that can be stood in
    flights: tuple[int, ...] = ()  # each stair's own cells and landings, which one room has to hold
    entrances: int = 0
    hosts: int = 0  # rooms next to it that are already there, and that others may open off
    tall: int = 0
    lofty: int = 0  # of a tall hall that may be divided after all
    lit: int = 0  # by an outer wall that may have a window
    inward: int = 0  # by a courtyard, or at the back
    towers: int = 0
    narrow: int = 0  # too narrow for a door
    garage: int = 0
    exits: int = 0  # behind a lesser outer door

    def part(self, cells: int) -> "Area":
        masks = {name: value & cells for name, value in self._asdict().items() if isinstance(value, int)}
        return Area(**masks)  # type: ignore[arg-type]


class Doors(NamedTuple):
    """The outer doors that a building will have, as ways whose `bottom` is their storey."""

    entrances: Sequence[Access]
    garages: Sequence[Access] = ()
    others: Sequence[Access] = ()


def cell_sizes(window: Window, grid: Grid, origin: Sequence[float]) -> tuple[np.ndarray, np.ndarray]:
    """The metres of each column and row."""
    lines = (np.arange(max(window.plan) + 1)[:, None] + [window.x - 0.5, window.y - 0.5, 0]) * CELL + origin
    columns, rows, _ = np.diff(grid.to_metres(lines), axis=0).T
    return columns[: window.width], rows[: window.depth]


def behind(way: Access, window: Window) -> list[tuple[int, int]]:
    """The cells that a door opens into."""
    return [window.cell(way.x, way.y, way.turn + 1, step) for step in range(1 + (way.kind == "gate"))]


def flight_of(way: Access, storey: int, window: Window) -> list[tuple[int, int]]:
    """The cells that a stair or ladder takes on one of its storeys, with the landings that are used there."""
    steps = landings(way)
    if way.kind in STAIRS:
        steps = steps[storey == way.top : 1 + (storey > way.bottom)]
    return [window.cell(way.x, way.y, way.turn, step) for step in (*shaft(way)[0], *steps)]


def _tall(order: SlotOrder) -> np.ndarray:
    cells, blocks = order.cells, order.massing.blocks
    open_above = above(cells.use == HALL)[..., 0] & ~cells.window.covered_by(b for b in blocks if b.kind == "tower")
    halls = cells.window.covered_by(block for block in blocks if block.kind == "hall")
    tall = order.walkable[..., 0] & (open_above | halls & (cells.use[..., 1] != ROOM))
    labels = regions(tall)
    whole = halls | (np.bincount(labels.ravel() + 1)[labels + 1] >= _LEAST_TALL)
    return tall & whole


def areas_of(
    order: SlotOrder,
    sizes: tuple[np.ndarray, np.ndarray],
    doors: Doors,
    free: np.ndarray,
    hosts: np.ndarray | None = None,
    walls: np.ndarray | None = None,
) -> Iterator[tuple[int, Area]]:
    """With their storeys, from the ground up. `free` are the cells to plan, and `walls` part a floor in two."""
    cells, window = order.cells, order.cells.window
    board = Board(*window.plan)

    def at(places: Sequence[tuple[int, int]]) -> int:
        return sum(board.cell(*place) for place in set(places))

    def opened_by(ways: Sequence[Access], storey: int) -> int:
        return at([place for way in ways if way.bottom == storey for place in behind(way, window)])

    garage = at([window.cell(way.x, way.y, way.turn, step) for way in doors.garages for step in (0, -1)])
    lit = np.zeros(window.shape, bool)
    lit[order.cells_beside(np.flatnonzero(IS_FACADE[order.roles]), -1)] = True
    yard = regions(cells.indoor == 0) > 0
    inward = np.any([beside(yard, turn) for turn in range(4)], axis=0)
    plan = {
        "inward": bits_of(inward if inward.any() else beside(cells.indoor == 0, FRONT + 2)),
        "towers": bits_of(window.covered_by(block for block in order.massing.blocks if block.kind == "tower")),
        "narrow": bits_of(np.minimum.outer(*sizes) < DOORWAY[1]),
    }
    stairs = [way for way in order.massing.access if way.kind not in ENTRANCES]
    labels = regions(free & order.walkable, walls)
    for storey in np.flatnonzero((labels >= 0).any(axis=(0, 1))).tolist():
        whole = Area(
            -1,
            entrances=opened_by(doors.entrances, storey),
            tall=0 if storey else bits_of(_tall(order)),
            lit=bits_of(lit[..., storey]),
            garage=0 if storey else garage,
            exits=opened_by(doors.others, storey),
            **plan,  # type: ignore[arg-type]
        )
        flights = [at(flight_of(way, storey, window)) for way in stairs if storey in way.storeys]
        shafts, own = bits_of(~order.walkable[..., storey]), labels[..., storey]
        standing = 0 if hosts is None else bits_of(hosts[..., storey])
        for label in np.unique(own[own >= 0]).tolist():
            floor = bits_of(own == label)
            held = tuple(each & (floor | shafts) for each in flights if each & floor)
            yield storey, whole.part(floor)._replace(flights=held, hosts=standing & board.around(floor))
