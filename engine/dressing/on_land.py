"""Rules that stand dressing on the land."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, product
from typing import Literal

import numpy as np

from ..catalogue import CLASS_INDEX
from ..catalogue.dressing import length_of
from ..massing import FRONT
from ..massing.blocks import SIDES
from ..massing.cells import PORCH
from .exterior import highest_ahead
from .faces import ALONG, OUT, UP
from .plot import ACROSS_VIEW, RIGHT_FIRST, Plot, Request, Spot, best_first
from .space import NOTHING, ROOM, Item, Taken, boxes_of_items

_MARGINS = np.array([[-0.6], [0.6]])
_FRONT_YARD = 1.4  # metres, so that a fence is not seen against the ground storey


def _back(request: Request, scale: float) -> float:
    return -ROOM[CLASS_INDEX[request.name], 0, 0] * scale


@dataclass(frozen=True)
class Beside:
    """With its back to a side of the building."""

    gaps: tuple[float, ...] = (0.45, 2.0, 4.5)  # metres from the wall, the best first
    sides: tuple[str, ...] = RIGHT_FIRST
    prefer: Literal["entrance", "canopy", "back", "front", "clear", "anywhere"] = "anywhere"
    to_street: bool = False  # it faces the street, whichever side it is on
    despite: Taken = NOTHING

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        faces, edges = plot.outline.marked((0, 0.5, -0.5))
        across, deep, _ = ((edges - plot.bounds[0]) / np.ptp(plot.bounds, axis=0)).T
        from_door, is_porch = np.linalg.norm(edges - plot.entrance, axis=1), plot.cells.porch[*faces.cell.T[:2]] > 0
        aside = np.abs((edges - plot.middle) @ ACROSS_VIEW)
        costs = {
            "entrance": 0.3 * from_door + 2.4 * request.noise(edges),
            "canopy": 0.1 * from_door - 3.0 * is_porch,
            "back": 1.5 * np.abs(deep - 0.22) - 0.3 * across,
            "front": -deep - 0.8 * across,
            # Seen from the front right, it then stands beside the building and not before it.
            "clear": -2 * aside / aside.max(),
            "anywhere": 2.2 * request.noise(edges),
        }[self.prefer]
        costs += 2 * request.ranks(faces, self.sides) + 2.5 * plot.is_screened(edges + OUT[faces.turn] + 0.5 * UP)
        for choice in best_first((costs + 1.2 * np.arange(len(self.gaps))[:, None]).ravel()):
            ring, n = divmod(choice, len(faces))
            for scale in request.scales:
                turn = FRONT if self.to_street else faces.turn[n]
                sideways = (turn - faces.turn[n]) % 2
                back = np.abs(ROOM[CLASS_INDEX[request.name], 1]).max() * scale if sideways else _back(request, scale)
                point = edges[n] + OUT[faces.turn[n]] * (plot.face + self.gaps[ring] + back)
                yield Spot([Item(request.name, plot.on_land(point), turn, scale)], self.despite)


@dataclass(frozen=True)
class OnApproach:
    """On the way to the main door, or in pairs that flank it."""

    distances: tuple[float, ...]  # from the front of all that shelters the door
    aside: tuple[float, ...] = ()
    despite: Taken = NOTHING

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        point, turn, width = plot.approach
        start = point + 0.01 * OUT[turn]
        while plot.cells.use[plot.cell_at(plot.indices(start + UP))] == PORCH:
            start = start + OUT[turn] * plot.grid.bay
        wide, half = max(0.0, width / 2 - 1.5), ROOM[CLASS_INDEX[request.name], 1, 1]
        asides = [way * (aside + wide) for aside in self.aside for way in (-1, 1)] or [0]
        for scale, distance, aside in product(request.scales, self.distances, asides):
            aside += np.sign(aside) * half * max(scale - 1, 0)
            point = start + OUT[turn] * (distance + _back(request, scale)) + aside * ALONG[turn]
            yield Spot([Item(request.name, plot.on_land(point), turn, scale)], self.despite)


def under_canopy(plot: Plot, request: Request) -> Iterator[Spot]:
    columns = np.argwhere((plot.cells.use[..., 0] == PORCH) & ~plot.unsquare)
    points = plot.metres(np.pad(columns + 0.5, ((0, 0), (0, 1)))) + UP * plot.grid.slab / 2
    for n in best_first(-points[:, 1] + 0.1 * np.abs(points[:, 0] - plot.middle[0])):
        for scale in request.scales:
            for turn in (FRONT, 0):
                yield Spot([Item(request.name, points[n], turn, scale)], Taken.SHELTER | Taken.PATH)


def in_courtyard(plot: Plot, request: Request) -> Iterator[Spot]:
    """In one that is closed, or open to one side."""
    covered = plot.cells.storeys > 0
    walled = highest_ahead(covered).sum(axis=0)
    if len(columns := np.argwhere(~covered & (walled >= 3))):
        middle = plot.on_land(plot.metres(np.append(columns.mean(axis=0) + 0.5, 0)))
        for scale in request.scales:
            yield Spot([Item(request.name, middle, FRONT, scale)], Taken.PATH | Taken.WAY * (len(columns) > 4))


def _edge(plot: Plot, name: str, low: np.ndarray, high: np.ndarray, turn: int) -> list[Item]:
    """A bay-long item for each cell along one side of a rectangle of cells."""
    axis, items = 1 - turn % 2, []
    for step in low[axis] + np.arange(round(high[axis] - low[axis])):
        ends = np.zeros((2, 3))
        ends[:, axis], ends[:, 1 - axis] = (step, step + 1), (high if turn < 2 else low)[1 - axis]
        ends = plot.metres(ends)
        items.append(Item(name, plot.on_land(ends.mean(axis=0)), turn, cell=(0, np.ptp(ends[:, axis]), 0)))
    return items


def round_plot(plot: Plot, request: Request) -> Iterator[Spot]:
    """Round the building and all that stands beside it, with a gap wherever a path comes through."""
    corners = np.vstack([plot.bounds + _MARGINS, *(boxes_of_items(plot.items, plot.face) if plot.items else ())])
    corners = np.vstack([corners, plot.bounds[1] + _FRONT_YARD * OUT[FRONT]])
    low, high = plot.indices(np.array([corners.min(axis=0), corners.max(axis=0)]) + _MARGINS)
    # Its lengths line up with the front's bays, so a gate is as wide as its door. Any depth to spare goes in front.
    low[0] = np.floor(low[0])
    low, bays = low.round(2), np.ceil(high - low)
    turns = request.turns[: 1 if request.side in SIDES else 4]
    lengths = [item for turn in turns for item in _edge(plot, length_of(request.name), low, low + bays, turn)]
    if lengths := list(compress(lengths, plot.space.is_free(boxes_of_items(lengths, plot.face)))):
        first = lengths.pop(sum(item.turn == turns[0] for item in lengths) // 2)
        yield Spot([first._replace(name=request.name), *lengths])


@dataclass(frozen=True)
class AlongSide:
    """A straight run past one side of the building, with something that stands at its far end."""

    beyond: str
    offset: float  # of that, from the run

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        low, high = plot.indices(plot.bounds).round()
        for turn, gap in product(request.turns, (0.2, 1.8)):
            along, shift = np.abs(ALONG[turn]), OUT[turn] * (plot.face + gap + _back(request, 1))
            run = _edge(plot, length_of(request.name), low - along, high + along, turn)
            *rest, first = (item._replace(point=item.point + shift) for item in run)
            inset = ROOM[CLASS_INDEX[self.beyond], 1, 1] - 1
            last = Item(self.beyond, rest[0].point + OUT[turn] * self.offset + along * inset, turn)
            despite = Taken.WAY | Taken.PATH | Taken.EAVES | Taken.SHELTER
            yield Spot([first._replace(name=request.name), *rest, last], despite)
