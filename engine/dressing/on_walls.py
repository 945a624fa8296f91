"""Rules that hang dressing on walls."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..catalogue import CLASS_INDEX, class_mask
from ..catalogue.dressing import ENTRIES
from ..massing.blocks import SIDES
from .faces import ALONG, OUT, UP, Faces
from .obstacles import HEADROOM, LINTEL
from .plot import FRONT_FIRST, Plot, Request, Spot, best_first
from .space import NOTHING, ROOM, Item, Taken

# A height on a wall: a share of the storey, and metres more.
Level = tuple[float, float]
HEAD: Level = (1, -LINTEL)
# They keep only the land clear.
OFF_THE_LAND = Taken.SHELTER | Taken.PATH
# What each of some points on some faces costs.
Preference = Callable[[Plot, Request, Faces, np.ndarray], np.ndarray]


def in_bay(name: str, faces: Faces, n: int, point: np.ndarray) -> Item:
    return Item(name, point, faces.turn[n], cell=(0, faces.width[n], faces.rise[n]))


def anywhere(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """The front and the right are as good as each other."""
    return request.ranks(faces).clip(min=-np.inf if request.side else 0.9) + 1.6 * request.noise(points)


def by_entrance(plot: Plot, request: Request, faces: Faces, points: np.ndarray, within: float = np.inf) -> np.ndarray:
    x, y, z = (points - plot.entrance).T
    costs = 3 * request.ranks(faces) + np.hypot(x, y) + 0.6 * z + 0.8 * request.noise(points)
    return np.where((np.hypot(x, y) < within) | bool(request.side), costs, np.inf)


def high_up(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    off_centre = faces.off(points, plot.box_of(plot.towers[0]).mean(axis=0))
    costs = 2.5 * request.ranks(faces) - points[:, 2] + 0.8 * off_centre.clip(max=4)
    return np.where((points[:, 2] > 0.6 * plot.bounds[1, 2]) | bool(request.side), costs, np.inf)


def atop_tower(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    tower = plot.towers[0]
    on_it = plot.on(faces, tower.__eq__) & (faces.cell[:, 2] >= tower.storeys - 1)
    is_centred = faces.off(points, plot.box_of(tower).mean(axis=0)) < 0.5
    return np.where(on_it & is_centred & (tower.kind == "tower"), request.ranks(faces), np.inf)


def in_pairs(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """About the middle of a side, and on one storey."""
    off_centre = faces.off(points, plot.middle)
    return 12 * request.ranks(faces) + 0.5 * off_centre + 3 * points[:, 2] + 40 * (off_centre < 1)


def on_show(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """On a blank wall if there is one, above people's heads, and where nothing hides it."""
    height = np.abs(points[:, 2] - 0.6 * plot.bounds[1, 2])
    costs = 2 * request.ranks(faces).clip(min=-np.inf if request.side else 0.9) + 0.3 * height + request.noise(points)
    return costs + 2 * ~class_mask("wall")[faces.classes] + 9 * plot.is_screened(points + OUT[faces.turn])


def in_sight(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """Low down, where no porch or wing hides it."""
    return (
        anywhere(plot, request, faces, points) + points[:, 2] / 2 + 9 * plot.is_screened(points + 0.5 * OUT[faces.turn])
    )


def under_eaves(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """On a top storey, and toward the corners."""
    costs = request.ranks(faces).clip(min=0.9) - 0.1 * faces.off(points, plot.middle) - 0.05 * points[:, 2]
    return np.where(plot.is_top(faces), costs + 9 * plot.is_screened(points + OUT[faces.turn]), np.inf)


def over_the_entrance(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """On a top storey."""
    return np.where(plot.is_top(faces), 9 * request.ranks(faces) + faces.off(points, plot.entrance), np.inf)


def on_a_corner(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """At the front end of the right wall, where the street sees it full on; and on the second storey if it can."""
    return np.array([0, 9, 30, 40])[faces.turn] - points[:, 1] + 2 * np.abs(faces.cell[:, 2] - 1)


def on_flank(plot: Plot, request: Request, faces: Faces, points: np.ndarray) -> np.ndarray:
    """What stands out from a side wall, at its front end, is seen full on from the street. People pass under it."""
    heights = points[:, 2] - plot.entrance[2]
    costs = np.array([1.5, 5, 0, 9])[faces.turn] - points[:, 1] + 0.3 * heights
    costs += 12 * plot.is_screened(points + 0.6 * OUT[faces.turn] - UP)
    return np.where(heights + ROOM[CLASS_INDEX[request.name], 2, 0] * request.scales[0] < HEADROOM, np.inf, costs)


@dataclass(frozen=True)
class OnWall:
    """Against a wall or gable: in the middle of a bay, or on the pier between two."""

    levels: tuple[Level, ...]
    prefer: Preference = anywhere
    along: tuple[float, ...] = (0, 0.5)  # of a bay, from its middle
    lowest: int = 0  # storey
    one_a_side: bool = False
    despite: Taken = NOTHING
    partly: bool = False  # it may stand past the wall's edge
    highest: float = np.inf  # storey

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        storeys = plot.walls.cell[:, 2]
        walls = plot.walls[(self.lowest <= storeys) & (storeys <= self.highest)]
        faces, feet = walls.marked(self.along * len(self.levels))
        share, more = np.resize(np.repeat(self.levels, len(self.along), axis=0), (len(faces), 2)).T
        points = feet + np.outer(share * faces.rise + more, UP)
        backed = (
            np.array([plot.is_backed(request.name, points, faces.turn, scale) for scale in request.scales])
            | self.partly
        )
        for n in best_first(np.where(backed.any(axis=0), self.prefer(plot, request, faces, points), np.inf)):
            for scale in np.compress(backed[:, n], request.scales):
                item = Item(request.name, points[n], faces.turn[n], scale)
                yield Spot([item], self.despite | OFF_THE_LAND, item.turn if self.one_a_side else None)


@dataclass(frozen=True)
class OnBays:
    """One to a bay of wall, where its piece is of one of some classes."""

    hosts: tuple[str, ...] = ()  # none for the class's own host, or any
    level: Level = (0, 0)
    storeys: float = np.inf  # the lowest so many
    sides: tuple[str, ...] = FRONT_FIRST
    scatter: float = 0.0
    despite: Taken = Taken.OPENING
    lowest: int = 0  # storey
    top: bool = False  # only under the eaves

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        walls, turns = plot.walls, [turn for turn, side in enumerate(SIDES) if side in (*self.sides, request.side)]
        wanted = (walls.cell[:, 2] < self.storeys) & np.isin(walls.turn, turns)
        wanted &= (walls.cell[:, 2] >= self.lowest) & (plot.is_top(walls) | (not self.top))
        if hosts := self.hosts or tuple(filter(None, [ENTRIES[request.name].host])):
            wanted &= class_mask(*hosts)[walls.classes]
        faces = walls[wanted]
        distances = np.linalg.norm(faces.foot - plot.entrance, axis=1)
        order = tuple(dict.fromkeys(self.sides + FRONT_FIRST))
        for n in best_first(request.ranks(faces, order) + 0.02 * distances + self.scatter * request.noise(faces.foot)):
            point = faces.foot[n] + UP * (self.level[0] * faces.rise[n] + self.level[1])
            yield Spot([in_bay(request.name, faces, n, point)], self.despite | OFF_THE_LAND)


@dataclass(frozen=True)
class AtDoor:
    """Over or round the main door, or one on the side that is asked for."""

    height: float = 0.0  # in a house's metres
    flat: bool = False  # it needs wall behind all of it
    topped_by: str = ""  # a class that stands on it, where there is wall enough
    despite: Taken = NOTHING

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        doors, despite = plot.doors[: None if request.side else 1], self.despite | OFF_THE_LAND
        for n, scale in product(range(len(doors)), request.scales):
            item = Item(request.name, doors.foot[n] + UP * self.height * plot.growth**0.5, doors.turn[n], scale)
            over = item._replace(name=self.topped_by, point=item.point + UP * ENTRIES[request.name].room[2][1] * scale)
            if self.topped_by and plot.is_backed(over.name, over.point, doors.turn[n], 0.6 * scale):
                yield Spot([item, over], despite, n)
            if not self.flat or plot.is_backed(item.name, item.point, doors.turn[n], scale):
                yield Spot([item], despite, n)


def beside_doors(plot: Plot, request: Request) -> Iterator[Spot]:
    """At head height on either side, as near as the door's frame allows."""
    doors = plot.doors
    for n, way in product(range(len(doors)), (-1, 1)):
        for offset, scale in product((plot.growth, 1.38 * plot.growth, doors.width[n] / 2 - 0.1), request.scales):
            point = doors.foot[n] + way * offset * ALONG[doors.turn[n]] + UP * 1.85 * plot.growth**0.5
            if plot.is_backed(request.name, point, doors.turn[n], scale):
                yield Spot([Item(request.name, point, doors.turn[n], scale)], OFF_THE_LAND, (n, way))
