"""Rules that hang dressing on walls."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from ..catalogue import CLASS_INDEX, IS_DOOR, class_mask
from ..catalogue.dressing import ENTRIES
from ..massing.blocks import SIDES
from ..massing.cells import OUTSIDE, PORCH
from ..massing.window import above
from .obstacles import HEADROOM, LINTEL
from .plot import ASIDE, SHOWY, Plot, Spot, Wish, best_first
from .shell import ALONG, OUT, UP, Faces
from .space import NOTHING, ROOM, Item, Taken, boxes_of_items

# A height on a wall: a share of the storey, and metres more.
Level = tuple[float, float]
HEAD: Level = (1, -LINTEL)
_INDOORS = Taken.SHELTER | Taken.PATH


def _in_slot(name: str, faces: Faces, n: int, point: np.ndarray | None = None) -> Item:
    cell = (0, faces.width[n], faces.rise[n])
    return Item(name, faces.foot[n] if point is None else point, faces.turn[n], cell=cell)


def _is_backed(plot: Plot, name: str, points: np.ndarray, turns: np.ndarray, scale: float) -> np.ndarray:
    """Whether there is wall behind each corner of an item. One on a gable keeps clear of the verge, and of the storey below."""
    _, (left, right), (low, high) = ROOM[CLASS_INDEX[name]] * scale
    inside = points - 0.05 * OUT[turns]
    on_gable, above_rooms = (
        ~plot.cells.inside[plot.cell_at(plot.indices(each))] for each in (inside, plot.raised(inside, low + LINTEL))
    )
    tops = [plot.raised(inside + ALONG[turns] * y, high + 0.15) for y in (left, right)]
    feet = [plot.raised(inside + ALONG[turns] * y, low) for y in (left, right)]
    return plot.is_solid(np.array(tops + feet)).all(axis=0) & (above_rooms | ~on_gable)


@dataclass(frozen=True)
class OnWall:
    """Flat against a wall or gable: in the middle of a bay, or on the pier between two."""

    levels: tuple[Level, ...]
    prefer: Literal["entrance", "high", "row", "flank", "anywhere"] = "anywhere"
    along: tuple[float, ...] = (0, 0.5)  # of a bay, from its middle
    lowest: int = 0  # storey
    within: float = np.inf  # metres from the entrance, in plan
    despite: Taken = NOTHING

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        walls = plot.walls[plot.walls.cell[:, 2] >= self.lowest]
        choices = np.array([(along, *level) for level in self.levels for along in self.along])
        faces, (along, share, more) = (
            walls[np.arange(len(walls)).repeat(len(choices))],
            np.tile(choices, (len(walls), 1)).T,
        )
        points = (
            faces.foot + ALONG[faces.turn] * (along * faces.width)[:, None] + np.outer(share * faces.rise + more, UP)
        )
        offsets, ranks = points - plot.entrance, wish.ranks(faces)
        distances = np.hypot(offsets[:, 0], offsets[:, 1])
        if self.prefer == "entrance":
            costs = 3 * ranks + distances + 0.6 * offsets[:, 2] + 0.8 * wish.luck(points)
        elif self.prefer == "high":
            off_centre = np.abs(((points - plot.box_of(plot.towers[0]).mean(axis=0)) * ALONG[faces.turn]).sum(axis=1))
            costs = 1.5 * ranks - points[:, 2] + 0.8 * off_centre.clip(max=4)
        elif self.prefer == "row":
            # In pairs about the middle, on one storey.
            off_centre = np.abs(((points - plot.middle) * ALONG[faces.turn]).sum(axis=1))
            costs = 12 * ranks + 0.5 * off_centre + 3 * offsets[:, 2] + 40 * (off_centre < 1)
        elif self.prefer == "flank":
            # What stands out from a side wall, at its front end, is seen full on from the street.
            costs = (
                5 * (faces.turn % 2) - points[:, 1] + 0.3 * offsets[:, 2] + 1.5 * (faces.turn == 0) + 9 * faces.hidden
            )
        else:
            costs = ranks.clip(min=0.9 if not wish.side else -9) + 1.6 * wish.luck(points)
        costs[(distances > self.within) & (not wish.side)] = np.inf
        backed = np.array([_is_backed(plot, wish.name, points, faces.turn, scale) for scale in wish.scales])
        for n in best_first(np.where(backed.any(axis=0), costs, np.inf)):
            for scale in np.compress(backed[:, n], wish.scales):
                yield Spot([Item(wish.name, points[n], faces.turn[n], scale)], self.despite | _INDOORS)


@dataclass(frozen=True)
class OnSlots:
    """One to a bay of wall, where its piece is of one of some classes."""

    hosts: tuple[str, ...] = ()  # none for the class's own host, or any
    level: Level = (0, 0)
    storeys: tuple[int, int] = (0, 99)
    sides: tuple[str, ...] = SHOWY
    scatter: float = 0.0
    despite: Taken = Taken.OPENING

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        walls = plot.walls
        wanted = np.isin(walls.cell[:, 2], range(*self.storeys))
        wanted &= np.isin(walls.turn, [SIDES.index(side) for side in (*self.sides, wish.side) if side in SIDES])
        if hosts := self.hosts or tuple(filter(None, [ENTRIES[wish.name].host])):
            wanted &= class_mask(*hosts)[walls.classes]
        faces = walls[wanted]
        distances = np.linalg.norm(faces.foot - plot.entrance, axis=1)
        costs = wish.ranks(faces) + 0.02 * distances + self.scatter * wish.luck(faces.foot)
        for n in best_first(costs):
            point = faces.foot[n] + UP * (self.level[0] * faces.rise[n] + self.level[1])
            yield Spot([_in_slot(wish.name, faces, n, point)], self.despite | _INDOORS)


@dataclass(frozen=True)
class AtDoors:
    """Over or round a door, or on either side of it."""

    level: Level
    beside: bool = False
    flat: bool = False  # it needs wall behind all of it
    only_main: bool = True
    topped_by: str = ""  # a class that stands on it, where there is wall enough
    despite: Taken = NOTHING

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        doors = plot.doors[: 1 if self.only_main and not wish.side else None]
        for n, (turn, width) in enumerate(zip(doors.turn, doors.width, strict=True)):
            point = doors.foot[n] + UP * (self.level[0] * doors.rise[n] + self.level[1] * plot.growth**0.5)
            offsets = (plot.growth, 1.38 * plot.growth, width / 2 - 0.1) if self.beside else (0,)
            for way, offset, scale in product((-1, 1)[: 1 + self.beside], offsets, wish.scales):
                item = Item(wish.name, point + way * offset * ALONG[turn], turn, scale)
                over = Item(self.topped_by, point + UP * ROOM[CLASS_INDEX[wish.name], 2, 1] * scale, turn, scale)
                if self.topped_by and _is_backed(plot, over.name, over.point[None], turn[None], 0.6 * scale)[0]:
                    yield Spot([item, over], self.despite | _INDOORS, (n, way))
                if (
                    not (self.beside or self.flat)
                    or _is_backed(plot, item.name, item.point[None], turn[None], scale)[0]
                ):
                    yield Spot([item], self.despite | _INDOORS, (n, way))


def on_false_front(plot: Plot, wish: Wish) -> Iterator[Spot]:
    """As large as it has room for, and as high."""
    fronts = plot.pieces[plot.pieces.classes == CLASS_INDEX["false_front"]]
    for turn in np.unique(fronts.turns).tolist():
        own = fronts[fronts.turns == turn]
        middles, (_, bay, storey) = plot.grid.centres(own), plot.grid.cell_sizes(own)[0]
        along = middles @ ALONG[turn]
        # A row of shops has a front each.
        if not np.isclose(along.max() - along.min(), bay * (len(np.unique(along.round(2))) - 1), atol=0.1):
            middles = middles[along - along.min() < 1.5 * bay]
        width, top = np.ptp(middles @ ALONG[turn]) + bay, middles[:, 2].max() + storey / 4
        scale = min(2.0, 0.27 * width, np.ptp(middles[:, 2]) + storey / 2)
        point = (middles.min(axis=0) + middles.max(axis=0)) / 2 * [1, 1, 0] + UP * (top - 0.1 - 0.8 * scale)
        yield Spot([Item(wish.name, point, turn, scale)], ~Taken.DRESSING)


def on_fascia(plot: Plot, wish: Wish) -> Iterator[Spot]:
    """On the edge of a flat roof or canopy."""
    cells = plot.cells
    top = (cells.terrace & ~plot.unsquare)[..., None] & (np.arange(cells.window.height) == cells.storeys[..., None] - 1)
    faces = plot.sides(top, cells.use == OUTSIDE)
    costs = 4 * wish.ranks(faces) + 0.3 * np.linalg.norm(faces.foot - plot.entrance, axis=1)
    for n in best_first(np.where(wish.ranks(faces) < 1, costs, np.inf)):
        point = faces.foot[n] + UP * (faces.rise[n] - LINTEL)
        scale = min(wish.scales[0], faces.width[n] / 2.9)
        yield Spot([Item(wish.name, point, faces.turn[n], scale)], Taken.PARAPET | _INDOORS)


@dataclass(frozen=True)
class UpWall:
    """From the lowest storey up, an item to a storey."""

    then: str  # the class of all but the lowest
    head: str = ""  # that of the highest; the lowest then has `then` as well
    along: float = 0.0
    landings: bool = False  # each ends at the floor above, and it goes on past a setback
    despite: Taken = NOTHING

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        walls = plot.walls[~plot.unsquare[*plot.walls.cell.T[:2]] | (not self.landings)]
        lines = np.column_stack([walls.turn, walls.cell[np.arange(len(walls)), 1 - walls.turn % 2]])
        stacks = {}
        for n in np.flatnonzero(walls.cell[:, 2] == 0).tolist():
            in_line = (lines == lines[n]).all(axis=1) & (~walls.hidden if self.landings else True)
            stack = walls[
                in_line & (self.landings | (walls.cell[:, :2] == walls.cell[n, :2]).all(axis=1))
                | (np.arange(len(walls)) == n)
            ]
            stack = stack[np.argsort(stack.cell[:, 2], kind="stable")]
            if np.array_equal(stack.cell[:, 2], np.arange(len(stack))) and (
                self.along or not IS_DOOR[stack.classes].any()
            ):
                stacks[n] = stack
        feet = walls[np.array(list(stacks), int)]
        heights, away = np.array(list(map(len, stacks.values()))), np.linalg.norm(feet.foot - plot.entrance, axis=1)
        costs = wish.ranks(feet, ASIDE) - 0.5 * heights - 0.1 * away.clip(max=5) + 0.9 * wish.luck(feet.foot)
        for stack in map(list(stacks.values()).__getitem__, best_first(costs)):
            points = stack.foot + ALONG[stack.turn] * self.along * stack.width[:, None]
            is_whole = len(stack) == plot.cells.indoor[*stack.cell[-1, :2]]
            if is_whole and plot.is_solid(points + 0.3 * ALONG[stack.turn] - 0.05 * OUT[stack.turn] + UP).all():
                count = max(1, len(stack) - self.landings)
                names = [*[self.then] * (count - 1), self.head or self.then]
                items = [_in_slot(name, stack, s, points[s]) for s, name in enumerate(names)]
                foot = items[0]._replace(name=wish.name)
                yield Spot([foot, *items[not self.head :]], self.despite | Taken.SHELTER * bool(self.along))


@dataclass(frozen=True)
class RoundTower:
    """A ring at the highest floor that has room for one."""

    then: str
    corner: str

    def __call__(self, plot: Plot, wish: Wish) -> Iterator[Spot]:
        cells = plot.cells
        for tower in plot.towers:
            own = cells.window.covered_by([tower])
            for storey in range(tower.storeys - 1 - (tower.roof != "flat"), -1, -1):
                layer = own[..., None] & (np.arange(cells.window.height) == storey)
                ring = plot.sides(layer & cells.inside, cells.use == OUTSIDE)
                points = ring.foot + np.outer(ring.rise, UP)
                items = [_in_slot(self.then if n else wish.name, ring, n, points[n]) for n in range(len(ring))]
                for n in range(len(ring) if tower.shape == "square" else 0):
                    if ((ring.cell == ring.cell[n]).all(axis=1) & (ring.turn == (ring.turn[n] + 1) % 4)).any():
                        items.append(
                            Item(self.corner, points[n] + ALONG[ring.turn[n]] * ring.width[n] / 2, ring.turn[n])
                        )
                if len(ring) > tower.x1 - tower.x0 + tower.y1 - tower.y0:
                    yield Spot(items, Taken.OPENING | Taken.PARAPET, tower)


def on_cap(plot: Plot, wish: Wish) -> Iterator[Spot]:
    """A hub under the eaves of the highest block, with all that turns on it clear of the land."""
    low, high = plot.box_of(plot.towers[0])
    hub, reach = np.array([*(low + high)[:2] / 2, high[2] - 0.35]), ROOM[CLASS_INDEX[wish.name], 2, 1]
    largest = (hub[2] - plot.on_land(hub)[2] - HEADROOM - 0.1) / reach
    for side in sorted(SHOWY, key=lambda side: side != wish.side):
        turn = SIDES.index(side)
        for scale in min(largest, 1.9 * wish.scales[0]) * np.array([1, 0.8, 0.62]) if largest > 0.6 else (0.6,):
            point = hub + OUT[turn] * (high - low) / 2
            point[2] = max(point[2], min(scale * reach + HEADROOM + 0.1, high[2] + 0.6))
            despite = Taken.EAVES | Taken.OPENING | Taken.PARAPET | Taken.PATH
            yield Spot([Item(wish.name, point, turn, scale)], despite)


def at_millrace(plot: Plot, wish: Wish) -> Iterator[Spot]:
    """An axle through a pier, or a blank wall, of the lowest storey."""
    faces = plot.outline[plot.outline.piece >= 0]
    faces = faces[np.arange(len(faces)).repeat(2)]
    points = plot.on_land(faces.foot + ALONG[faces.turn] * (np.resize([0.5, 0], len(faces)) * faces.width)[:, None])
    off_centre = np.abs(((points - plot.middle) * ALONG[faces.turn]).sum(axis=1))
    for n in best_first(4 * wish.ranks(faces, ASIDE) + 0.3 * off_centre + np.resize([0, 0.8], len(faces))):
        for scale in wish.scales:
            axle = Item(wish.name, points[n] - UP * ROOM[CLASS_INDEX[wish.name], 2, 0] * scale, faces.turn[n], scale)
            hub = boxes_of_items([axle._replace(name="lantern", scale=0.8)], plot.face)
            if (
                plot.is_solid(axle.point - 0.05 * OUT[axle.turn] + 0.3 * ALONG[axle.turn])
                and plot.space.is_free(hub, Taken.EAVES)[0]
            ):
                yield Spot([axle], Taken.EAVES | Taken.OPENING | Taken.PATH)


def in_gateway(plot: Plot, wish: Wish) -> Iterator[Spot]:
    """Under the head of each bay of the archway that shows best."""
    cells = plot.cells
    mouths = plot.sides((cells.use == PORCH) & above(cells.inside), cells.use == OUTSIDE)
    for side in sorted(SHOWY, key=lambda side: side != wish.side):
        if len(mouth := mouths[mouths.turn == SIDES.index(side)]):
            heads = mouth.foot + np.outer(mouth.rise, UP)
            names = [wish.name, *[f"{wish.name}_length"] * (len(mouth) - 1)]
            yield Spot([_in_slot(name, mouth, n, heads[n]) for n, name in enumerate(names)], ~Taken.DRESSING)
