"""Rules that stand dressing on the land."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..catalogue import CLASS_INDEX
from ..massing import FRONT
from ..massing.blocks import SIDES
from ..massing.cells import PORCH
from .plot import ASIDE, SHOWY, Plot, Spot, Wish, best_first
from .shell import ALONG, OUT, UP
from .space import NOTHING, ROOM, Item, Taken, boxes_of_items


def _back(wish: Wish, scale: float) -> float:
    return -ROOM[CLASS_INDEX[wish.name], 0, 0] * scale


@dataclass(frozen=True)
class Beside:
    """With its back to a side of the building."""

    gaps: tuple[float, ...] = (0.45, 2.0, 4.5)  # metres from the wall, the best first
    sides: tuple[str, ...] = ASIDE
    prefer: Literal["entrance", "canopy", "back", "front", "anywhere"] = "anywhere"
    to_street: bool = False  # it faces the street, whichever side it is on

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        faces = plot.outline[np.arange(len(plot.outline)).repeat(3)]
        edges = faces.foot + ALONG[faces.turn] * (np.resize([0, 0.5, -0.5], len(faces)) * faces.width)[:, None]
        shares = (edges - plot.bounds[0]) / np.ptp(plot.bounds, axis=0)
        costs = (
            2 * wish.ranks(faces, self.sides)
            + {
                "entrance": 0.3 * np.linalg.norm(edges - plot.entrance, axis=1) + 2.4 * wish.luck(edges),
                "canopy": -3.0 * (plot.cells.porch[*faces.cell.T[:2]] > 0)
                + 0.1 * np.linalg.norm(edges - plot.entrance, axis=1),
                "back": 1.5 * np.abs(shares[:, 1] - 0.22) - 0.3 * shares[:, 0],
                "front": -shares[:, 1] - 0.8 * shares[:, 0],
                "anywhere": 2.2 * wish.luck(edges),
            }[self.prefer]
        )
        for choice in best_first((costs + 1.2 * np.arange(len(self.gaps))[:, None]).ravel()):
            ring, n = divmod(choice, len(faces))
            for scale in wish.scales:
                turn = FRONT if self.to_street else faces.turn[n]
                sideways = (turn - faces.turn[n]) % 2
                back = np.abs(ROOM[CLASS_INDEX[wish.name], 1]).max() * scale if sideways else _back(wish, scale)
                point = edges[n] + OUT[faces.turn[n]] * (plot.face + self.gaps[ring] + back)
                yield Spot([Item(wish.name, plot.on_land(point), turn, scale)])


@dataclass(frozen=True)
class OnApproach:
    """On the way to the main door, or in pairs that flank it."""

    distances: tuple[float, ...]  # from the front of all that shelters the door
    aside: tuple[float, ...] = (0,)
    despite: Taken = NOTHING

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        turn = plot.doors.turn[0] if len(plot.doors) else FRONT
        start = plot.entrance + 0.01 * OUT[turn]
        while plot.cells.use[plot.cell_at(plot.indices(start + UP))] == PORCH:
            start = start + OUT[turn] * plot.grid.bay
        wide = max(0.0, plot.doors.width[0] / 2 - 1.5) if len(plot.doors) else 0.0
        for distance in self.distances:
            for aside in self.aside:
                for way in (-1, 1) if aside else (0,):
                    for scale in wish.scales:
                        point = start + OUT[turn] * (distance + _back(wish, scale)) + way * (aside + wide) * ALONG[turn]
                        yield Spot([Item(wish.name, plot.on_land(point), turn, scale)], self.despite)


def under_canopy(plot: Plot, wish: Wish) -> Iterator[Spot]:
    columns = np.argwhere((plot.cells.use[..., 0] == PORCH) & ~plot.unsquare)
    points = plot.metres(np.pad(columns + 0.5, ((0, 0), (0, 1)))) + UP * plot.grid.slab / 2
    for n in best_first(-points[:, 1] + 0.1 * np.abs(points[:, 0] - plot.middle[0])):
        for scale in wish.scales:
            for turn in (FRONT, 0):
                yield Spot([Item(wish.name, points[n], turn, scale)], Taken.SHELTER | Taken.PATH)


def in_courtyard(plot: Plot, wish: Wish) -> Iterator[Spot]:
    """In one that is closed, or open to one side."""
    covered = plot.cells.storeys > 0
    walled = sum(
        np.flip(np.maximum.accumulate(np.flip(covered, flip), axis=axis), flip).astype(int)
        for axis in (0, 1)
        for flip in ((), (axis,))
    )
    if len(columns := np.argwhere(~covered & (walled >= 3))):
        middle = plot.on_land(plot.metres(np.append(columns.mean(axis=0) + 0.5, 0)))
        for scale in wish.scales:
            yield Spot([Item(wish.name, middle, FRONT, scale)], Taken.PATH | Taken.WAY * (len(columns) > 4))


def _edge(plot: Plot, name: str, low: np.ndarray, high: np.ndarray, turn: int) -> list[Item]:
    """A bay-long item for each cell along one side of a rectangle of cells."""
    axis, items = 1 - turn % 2, []
    for step in low[axis] + np.arange(round(high[axis] - low[axis])):
        ends = np.zeros((2, 3))
        ends[:, axis], ends[:, 1 - axis] = (step, step + 1), (high if turn < 2 else low)[1 - axis]
        ends = plot.metres(ends)
        items.append(Item(name, plot.on_land(ends.mean(axis=0)), turn, cell=(0, np.ptp(ends[:, axis]), 0)))
    return items


@dataclass(frozen=True)
class RoundPlot:
    """Round the building and all that stands beside it, with a gap wherever a path comes through."""

    then: str

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        boxes = np.concatenate(
            [
                [plot.bounds + np.array([[-0.6], [0.6]])],
                *([boxes_of_items(plot.items, plot.face)] if plot.items else []),
            ]
        )
        low, high = plot.indices(boxes[:, 0].min(axis=0) - 0.6), plot.indices(boxes[:, 1].max(axis=0) + 0.6)
        # Its sides are whole bays, and most of what that leaves over goes to the front.
        bays = np.ceil(high - low)
        low = (low - (bays - high + low) * [0.5, 0.1, 0]).round(2)
        high = low + bays
        sides = [wish.side] if wish.side in SIDES else SHOWY
        lengths = [item for side in sides for item in _edge(plot, self.then, low, high, SIDES.index(side))]
        free = plot.space.is_free(boxes_of_items(lengths, plot.face))
        if lengths := [item for item, is_free in zip(lengths, free, strict=True) if is_free]:
            middle = len(_edge(plot, self.then, low, high, SIDES.index(sides[0]))) // 2 % len(lengths)
            yield Spot([lengths.pop(middle)._replace(name=wish.name), *lengths])


@dataclass(frozen=True)
class AlongSide:
    """A straight run past one side of the building, with something that stands at its far end."""

    then: str
    beyond: str
    offset: float  # of that, from the run

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        low, high = plot.indices(plot.bounds).round()
        for side in sorted(SHOWY, key=lambda side: side != wish.side):
            turn = SIDES.index(side)
            longer = np.abs(ALONG[turn])
            for gap in (0.2, 1.8):
                shift = OUT[turn] * (plot.face + gap + _back(wish, 1))
                run = [
                    item._replace(point=item.point + shift)
                    for item in _edge(plot, self.then, low - longer, high + longer, turn)
                ]
                last = Item(self.beyond, run[0].point + OUT[turn] * self.offset + longer * 3.4, turn)
                yield Spot(
                    [run.pop()._replace(name=wish.name), *run, last],
                    Taken.WAY | Taken.PATH | Taken.EAVES | Taken.SHELTER,
                )
