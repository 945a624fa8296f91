"""Rules that stand dressing on roofs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..brief.roles import DOMES
from ..catalogue import CLASS_INDEX, HALF_EXTENTS
from ..catalogue.dressing import ENTRIES
from ..massing import FRONT
from ..massing.window import beside
from .faces import ALONG, OUT, UP
from .plot import Plot, Request, Spot, best_first
from .space import ROOM, Item, Taken

_ALOFT = Taken.ROOF | Taken.EAVES | Taken.SHELTER


def _summits(plot: Plot) -> tuple[np.ndarray, np.ndarray]:
    """Points half a cell apart on ridges and apexes, and for each whether the ridge goes on toward each side."""
    width, depth = plot.cells.window.plan
    indices = np.pad(np.moveaxis(np.indices((2 * width, 2 * depth)), 0, -1) / 2, ((0, 0), (0, 0), (0, 1)))
    nudges = 1e-4 * (OUT + ALONG)[:, None, None]
    nearby = plot.roof_height(indices + nudges).round(2)
    heights = nearby.max(axis=0)
    around = np.stack([beside(heights, turn) for turn in range(4)], axis=-1)
    falls = around < heights[..., None]
    is_summit = (falls[..., :2] & falls[..., 2:]).any(axis=-1)
    goes_on = around == heights[..., None]
    # A hip falls away to three sides as well, but rises to the fourth.
    is_summit &= falls.all(axis=-1) | goes_on.any(axis=-1)
    # Between two cells, a ridge that seems to go on may break off at a gable.
    is_summit &= (nearby.min(axis=0) == heights) | (goes_on.sum(axis=-1) < 2)
    indices[..., 2] = heights
    return plot.metres(indices[is_summit]), goes_on[is_summit]


@dataclass(frozen=True)
class OnRidge:
    """On a ridge or an apex, facing the street; or, at the ends, facing out."""

    where: Literal["apex", "gable", "end", "middle", "along", "ridge", "any"]
    outward: bool = False
    along: bool = False  # it is turned with the ridge

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        points, goes_on = _summits(plot)
        if not len(points):
            return
        ways, onward = goes_on.sum(axis=1), goes_on.argmax(axis=1)
        sheer = ~plot.is_solid(points - 0.3 * OUT[onward] - 0.9 * UP)
        allowed = {
            "apex": ways == 0,
            "gable": (ways == 1) & sheer,
            "end": ways == 1,
            "middle": ways != 1,
            "along": ways == 2,
            "ridge": (ways == 1) | (ways == 2),
            "any": ways < 3,
        }
        inset = 0.1 - ROOM[CLASS_INDEX[request.name], 0, 0] * request.scales[0]
        points = points + OUT[onward] * inset * (ways == 1)[:, None]
        offsets = points - plot.middle
        if self.where in ("middle", "along"):
            costs = np.hypot(offsets[:, 0], offsets[:, 1]) - offsets[:, 2]
        else:
            costs = 0.5 * ways - offsets[:, 2] - 0.1 * offsets[:, 1] - 0.02 * offsets[:, 0]
        costs += 3 * request.noise(points) * (self.where == "any")
        turns = np.where((ways == 1) & self.outward, (onward + 2) % 4, FRONT)
        turns = onward if self.along else turns
        for n in best_first(np.where(allowed[self.where], costs, np.inf)):
            for scale in request.scales:
                yield Spot([Item(request.name, points[n], turns[n], scale)], _ALOFT)


def _on_deck(name: str, point: np.ndarray, scale: float, turn: int = FRONT) -> Item:
    """With none of it sunk into the room below."""
    return Item(name, point - UP * ROOM[CLASS_INDEX[name], 2, 0] * scale, turn, scale)


def _decks(plot: Plot) -> np.ndarray:
    """The columns with a level top."""
    return (np.ptp(plot.cells.corners, axis=-1) == 0) & (plot.cells.ridge < 0) & (plot.cells.storeys > 0)


@dataclass(frozen=True)
class OnDeck:
    """On a flat roof, the highest first."""

    where: Literal["middle", "corners", "anywhere"] = "anywhere"

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        decks = _decks(plot)
        if not decks.any():
            return
        levels = np.where(decks, plot.cells.peak / 2, -1)
        columns = np.column_stack([np.argwhere(decks), levels[decks]])
        within = {"middle": [(0.5, 0.5), (1, 1), (1, 0.5), (0.5, 1)], "anywhere": [(0.5, 0.5), (1, 1)]}
        shifts = np.pad(within.get(self.where, [(x, y) for x in (0.3, 0.7) for y in (0.3, 0.7)]), ((0, 0), (0, 1)))
        indices = (columns[:, None] + shifts).reshape(-1, 3)
        points = plot.metres(indices) + UP * (plot.grid.slab / 2 - 0.02)
        highest = columns[columns[:, 2] == columns[:, 2].max()] + np.array([0.5, 0.5, 0])
        x, y, z = (points - plot.metres(highest).mean(axis=0)).T
        costs = {
            "middle": np.hypot(x, y),
            "corners": 1.5 * request.noise(points) - np.abs(x) - np.abs(y) - 0.05 * (x + y),
            "anywhere": 4 * request.noise(points) - 0.3 * y - 0.15 * x,
        }[self.where] - 2 * z
        # (scales, corners, points, 3)
        reach = np.multiply.outer(request.scales, OUT + ALONG) * np.abs(ROOM[CLASS_INDEX[request.name], :2]).max()
        fits = (levels[plot.cell_at(plot.indices(points + reach[:, :, None]))[:2]] == indices[:, 2]).all(axis=1)
        for n in best_first(np.where(fits.any(axis=0), costs, np.inf)):
            for scale in np.compress(fits[:, n], request.scales):
                yield Spot([_on_deck(request.name, points[n], scale)], _ALOFT)


@dataclass(frozen=True)
class OnTowers:
    """In the middle of the top of each tower, whatever its roof. With a `share`, it is so much of the tower's width."""

    share: float = 0.0
    domes: bool = False  # on the domes, in place of the towers

    def __call__(self, plot: Plot, request: Request) -> Iterator[Spot]:
        domed = sorted((block for block in plot.blocks if block.roof in DOMES), key=lambda block: -block.area)
        for block in domed if self.domes else plot.towers:
            box = plot.box_of(block)
            middle = plot.indices(box.mean(axis=0))
            middle[2] = plot.roof_height(middle)
            scale = self.share * np.ptp(box, axis=0)[:2].min() / np.ptp(ROOM[CLASS_INDEX[request.name], 0])
            scale = scale if self.domes else min(scale, 1.6)
            despite = _ALOFT | Taken.PARAPET | Taken.BODY * self.domes
            point, scale = plot.metres(middle), scale or request.scales[0]
            is_flat = _decks(plot)[plot.cell_at(middle)[:2]]
            yield Spot(
                [_on_deck(request.name, point, scale) if is_flat else Item(request.name, point, FRONT, scale)], despite
            )


def on_eaves(plot: Plot, request: Request) -> Iterator[Spot]:
    """Standing just behind a level edge of a roof, and facing out."""
    faces, edges = plot.edges(~plot.unsquare).marked((0, 0.5))
    indices = plot.indices(edges - OUT[faces.turn] * (plot.face + 0.2))
    indices[:, 2] = plot.roof_height(indices)
    points = plot.metres(indices)
    costs = 6 * request.ranks(faces) + faces.off(points, plot.entrance) - 0.7 * points[:, 2].clip(max=9)
    # On the side slope of a gabled roof, a board would face the neighbour.
    is_aside = (faces.turn != FRONT) & ~plot.cells.terrace[*faces.cell.T[:2]] & (not request.side)
    for n in best_first(np.where(is_aside, np.inf, costs)):
        for scale in request.scales:
            legs = (
                points[n] + np.outer([-0.7, 0.7], ALONG[faces.turn[n]]) * ROOM[CLASS_INDEX[request.name], 1, 1] * scale
            )
            if np.allclose(plot.roof_height(plot.indices(legs)), indices[n, 2], atol=0.02):
                yield Spot([_on_deck(request.name, points[n], scale, faces.turn[n])], _ALOFT | Taken.PARAPET)


def on_slopes(plot: Plot, request: Request, scatter: float = 0) -> Iterator[Spot]:
    """In the box of a roof piece."""
    host = CLASS_INDEX[ENTRIES[request.name].host]
    slopes = plot.pieces[plot.pieces.classes == host]
    if not len(slopes):
        return
    feet = plot.grid.to_metres(slopes.positions - UP * HALF_EXTENTS[host, 2])
    curved = plot.cells.window.covered_by(block for block in plot.blocks if block.roof in (*DOMES, "conical", "spire"))
    is_plane = ~(plot.unsquare | curved)[plot.cell_at(plot.indices(feet))[:2]]
    ranks = np.argsort(request.turns)[(slopes.turns + 2) % 4]
    # Side by side, from the right, and the lowest row first.
    costs, sizes = ranks + slopes.positions @ [-1e-7, -1e-9, 1e-5], plot.grid.cell_sizes(slopes)
    costs = np.maximum(costs, scatter) + scatter * request.noise(feet)
    for n in best_first(np.where(is_plane, costs, np.inf)):
        yield Spot([Item(request.name, feet[n], slopes.turns[n], cell=tuple(sizes[n]))], _ALOFT | Taken.BODY)
