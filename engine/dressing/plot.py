"""A building that is being dressed, and what a placement rule is given and gives back."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..building.file import Building
from ..catalogue import CLASS_INDEX
from ..catalogue.dressing import ENTRIES
from ..conditions import strengths_of
from ..looks.styles import STYLES
from ..looks.variants import scatter
from ..massing import Massing
from ..massing.blocks import SIDES
from ..massing.cells import PORCH
from ..shaping.jetties import JETTY
from .exterior import Exterior
from .faces import ALONG, OUT, UP, Faces
from .obstacles import LINTEL, taken_space
from .space import NOTHING, ROOM, Item, Taken, boxes_of_items

# What shows best from the street comes first.
FRONT_FIRST = ("front", "right", "left", "back")
RIGHT_FIRST = ("right", "front", "left", "back")
TOWARD_VIEWER = np.array([0.54, 0.84, 0.3])
ACROSS_VIEW = np.cross(TOWARD_VIEWER, UP)


class Plot(Exterior):
    def __init__(self, building: Building, massing: Massing) -> None:
        super().__init__(building, massing)
        self.style = STYLES.get(building.kit or "", next(iter(STYLES.values())))
        self.space = taken_space(self, self.style)
        self.is_ruin = bool(strengths_of(building).keys() & {"ruined", "roofless"})
        self.jettied = self.cells.window.covered_by(block for block in self.blocks if block.profile == "jettied")
        self.items: list[Item] = []

    def is_screened(self, points: np.ndarray) -> np.ndarray:
        """Whether the building hides each point from someone who looks at it from the front right."""
        sight = np.outer(np.arange(1, 16) * 0.4 * self.grid.bay, TOWARD_VIEWER)
        sheltered = self.cells.use[self.cell_at(self.indices(points))] == PORCH
        return self.is_solid(points + sight[:, None]).any(axis=0) | sheltered

    def is_backed(self, name: str, points: np.ndarray, turns: np.ndarray, scale: float) -> np.ndarray:
        """Whether there is wall behind each corner of an item. One on a gable keeps above the storey below."""
        _, sides, (low, high) = ROOM[CLASS_INDEX[name]] * scale
        inside = points - 0.05 * OUT[turns]
        corners = [self.raised(inside + ALONG[turns] * y, z) for y in sides for z in (low, high + 0.15)]
        hangs_low = self.is_room(self.raised(inside, low + LINTEL)) & ~self.is_room(inside)
        return self.is_solid(np.array(corners)).all(axis=0) & ~hangs_low

    def put(self, items: list[Item], despite: Taken, hiding: bool = True) -> bool:
        """Adds them, if there is room for all."""
        boxes, (name, point, turn, *_) = boxes_of_items(items, self.face), items[0]
        place, rigid = ENTRIES[name].place, ENTRIES[name].rigid
        x, y, _ = self.cell_at(self.indices(point - 0.05 * OUT[turn]))
        if place == "side" and self.jettied[x, y]:
            overhangs = boxes[:, 1, 2] > self.bounds[0, 2] + self.grid.storeys[0]
            boxes[overhangs, int(turn < 2)] += JETTY * OUT[turn]
        # The corners of a round block are drawn in, which brings things on its roof and walls closer together.
        if place == "cell" and self.unsquare[x, y]:
            boxes[..., :2] += 0.35 * (boxes - boxes.mean(axis=1, keepdims=True))[..., :2]
        if not self.space.is_free(boxes, despite, hiding).all():
            return False
        if place == "side" and rigid and self.unsquare[x, y]:
            boxes[..., :2] += [[-0.6], [0.6]]
        self.space.take(boxes, Taken.SHELTER if items[0].slight else Taken.DRESSING)
        self.items += items
        return True


class Request(NamedTuple):
    """What a rule is to find a place for."""

    name: str  # of the class
    scales: tuple[float, ...]  # to try in turn
    seed: int
    side: str | None = None

    @property
    def turns(self) -> list[int]:
        """Toward each side, the best first."""
        return [SIDES.index(side) for side in sorted(FRONT_FIRST, key=lambda side: side != self.side)]

    def noise(self, points: np.ndarray) -> np.ndarray:
        """From 0 to 1. It belongs to each place, so that a change elsewhere leaves it as it is."""
        return scatter(37 * points.round(2) + self.seed % 9973)

    def ranks(self, faces: Faces, order: tuple[str, ...] = FRONT_FIRST) -> np.ndarray:
        """0 for the faces on the best side, and more for worse ones."""
        ranks = np.array([-4 if side == self.side else order.index(side) for side in SIDES])
        return ranks[faces.turn] + 0.6 * faces.hidden


class Spot(NamedTuple):
    """Items that are placed together or not at all. The first is the one that is counted."""

    items: list[Item]
    despite: Taken = NOTHING
    group: object = None  # of the spots that share one, at most one is taken


# Yields the best spots first.
Rule = Callable[[Plot, Request], Iterator[Spot]]


def best_first(costs: np.ndarray) -> list[int]:
    """Those that cost infinity are left out."""
    order = np.argsort(costs, kind="stable")
    return order[np.isfinite(costs[order])].tolist()
