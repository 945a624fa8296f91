"""The real pitch and curve of each stretch of roof."""

from functools import lru_cache
from math import radians, tan
from typing import NamedTuple

import numpy as np

from ..building.grid import Grid, Size
from ..graph import components
from ..massing import Block, Cells, Massing
from ..massing.blocks import unmirrored
from ..massing.roofs import form_of, slope_axis, step_of
from ..massing.window import beside
from .bend import Rows
from .layout import Layout

_CORNICE = 0.08  # how far the trim at the top of a wall may stand out from its face
_ARC = np.linspace(0, np.pi / 2, 8)
_VAULT = np.exp(1j * np.radians(np.linspace(58, 0, 7)))
# From the eaves to the top: the share of the straight roof's height, that of the curved one's, and of its width.
_CURVES = {
    "gambrel": ((0, 0.34, 1), (0, 0.66, 1), None),
    "barrel": (1 - _VAULT.imag / _VAULT.imag[0], (_VAULT.real - _VAULT.real[0]) / (1 - _VAULT.real[0]), None),
    "swept": ((0, 0.25, 0.5, 0.75, 1), (0, 0.16, 0.37, 0.65, 1), None),
    "dome": (_ARC / _ARC[-1], np.sin(_ARC), np.cos(_ARC)),
    "onion": (
        np.linspace(0, 1, 10),
        (0, 0.07, 0.18, 0.31, 0.44, 0.55, 0.64, 0.74, 0.86, 1),
        (1, 1.1, 1.17, 1.15, 1.0, 0.74, 0.46, 0.22, 0.08, 0),
    ),
}  # fmt: skip
_MANSARD_RUN = 0.42  # of a cell


def skin_of(size: Size, slope: float) -> float:
    """How far the tiles lie above a roof's ideal surface: enough to clear the top of a wall, and its cornice."""
    face = size.wall / 2
    return max(size.slab / 2 + (face - 0.01) * slope, (face + _CORNICE) * slope)


class Roof(NamedTuple):
    """In metres."""

    block: Block  # the largest under it
    eaves: float
    rise: float  # for each storey of the lattice
    ridge_rise: float  # of a ridge piece, which on the lattice is twice as steep as the rest
    screen_rise: float  # for each storey of a level wall that is to hide it
    top: float  # of its tiles
    levels: Rows  # as a `Bend` has them, about the block's middle
    curve: str
    pushes: np.ndarray  # (x, y, 2): how far each vertex of the lattice moves


def _edges(cells: Cells, turn: int) -> tuple[np.ndarray, np.ndarray]:
    """The roof's heights at the ends and the middle of each cell's side: its own, and its neighbour's."""
    own, other = cells.edges(turn)
    ridges = cells.ridge_ends(turn), beside(cells.ridge_ends(turn + 2), turn)
    first, second = (
        np.dstack([ends[..., 0], ends.mean(axis=2) + 2 * ridge, ends[..., 1]])
        for ends, ridge in zip((own, other), ridges, strict=True)
    )
    return first, second


def _stretches(cells: Cells, pitched: np.ndarray) -> np.ndarray:
    """A label for each column. Roofs that lean on each other have one."""
    numbers, links = np.arange(pitched.size).reshape(pitched.shape), []
    for turn in (0, 1):
        (own, other), storeys = _edges(cells, turn), (cells.storeys, beside(cells.storeys, turn))
        raised = np.maximum(own, other).max(axis=2) > 2 * np.maximum(*storeys)
        # No wall stands where two roof spaces meet, so neither could move without opening the other.
        meet = (np.minimum(own, other).max(axis=2) > 2 * np.maximum(*storeys)) | (own == other).all(axis=2)
        joined = pitched & beside(pitched, turn) & raised & (np.equal(*storeys) | meet)
        links.append(np.stack([numbers[joined], beside(numbers, turn)[joined]]))
    return components(pitched.size, *np.hstack(links)).reshape(pitched.shape)


def loses_its_form(massing: Massing) -> bool:
    """Whether a roof with an outline of its own, such as a dome, runs into one from other eaves."""
    cells, formed = massing.cells, [block for block in unmirrored(massing.blocks) if form_of(block.roof).pitch]
    if not formed:
        return False
    pitched = cells.peak > 2 * cells.storeys
    labels = _stretches(cells, pitched)
    for block in formed:
        own = cells.window.covered_by([block]) & pitched & (cells.storeys == block.storeys)
        if (cells.storeys[np.isin(labels, labels[own])] != block.storeys).any():
            return True
    return False


def _headroom(cells: Cells, columns: np.ndarray) -> float:
    """How many times its height on the lattice a roof may have, and bury no window of a wall that it leans on."""
    most = np.inf
    for turn in range(4):
        rise, wall = cells.peak - 2 * cells.storeys, 2 * (beside(cells.storeys, turn) - cells.storeys)
        leans = columns & (wall > 0)
        most = (np.maximum(np.minimum(rise + rise % 2, wall), rise)[leans] / rise[leans]).min(initial=most)
    return float(most)


def _levels(curve: str, eaves: float, height: float) -> Rows:
    straight, curved, widths = _CURVES[curve]
    scales = np.ones(len(straight))
    if widths is not None:
        scales[:-1] = np.divide(widths[:-1], np.subtract(1, straight[:-1]))
        scales[-1] = scales[-2]
    heights = eaves + height * np.array([straight, curved])
    return tuple(map(tuple, np.column_stack([*heights, scales, scales]).tolist()))


def _mansard_pushes(cells: Cells, columns: np.ndarray) -> np.ndarray:
    """A mansard's flat top widens, which leaves its slopes steep."""
    corners = cells.corners
    falls = corners @ np.array([(-1, 1, 1, -1), (-1, -1, 1, 1)]).T
    pushed = np.zeros(
        (2, len(corners) + 1, corners.shape[1] + 1, 2)
    )  # forward and backward: along a ridge, they cancel
    for x, y, axis in np.argwhere(falls * columns[..., None]).tolist():
        high = int(falls[x, y, axis] < 0)
        pushed[high, *(np.s_[x : x + 2, y + high] if axis else np.s_[x + high, y : y + 2]), axis] = 1
    # The foot of a valley is on the eaves of two slopes, and can slide along neither.
    lowest = corners == corners.min(axis=2, keepdims=True)
    for x, y, corner in np.argwhere(lowest & (columns & (lowest.sum(axis=2) == 1))[..., None]).tolist():
        pushed[:, x + (corner in (0, 3)), y + (corner < 2)] = 0
    return pushed[0] - pushed[1]


class Roofs:
    def __init__(self, layout: Layout) -> None:
        self.layout, cells = layout, layout.cells
        self.roofs: list[Roof] = []
        self.numbers = np.full(cells.window.plan, -1)  # of each column's roof, or -1 where it keeps to the lattice
        pitched = cells.peak > 2 * cells.storeys
        shaped = [
            block for block in layout.blocks if block.roof != "flat" and (block.pitch or form_of(block.roof).pitch)
        ]
        labels = _stretches(cells, pitched) if shaped else self.numbers
        for block in sorted(shaped, key=lambda block: -block.area):
            own = cells.window.covered_by([block]) & pitched & (cells.storeys == block.storeys) & (self.numbers < 0)
            for label in np.unique(labels[own]).tolist():
                # Roofs that merge from eaves of different heights meet only at the lattice's own pitch.
                if (cells.storeys[columns := labels == label] == block.storeys).all():
                    self.numbers[columns] = len(self.roofs)
                    self.roofs.append(self._roof(block, columns))

    def _roof(self, block: Block, columns: np.ndarray) -> Roof:
        layout, cells, form = self.layout, self.layout.cells, form_of(block.roof)
        plan, halves = (block.x1 - block.x0, block.y1 - block.y0), layout.box_of(block)[2:]
        axis, step = slope_axis(block.roof, *plan), step_of(block.roof, *plan)
        eaves, storey = layout.zs[block.storeys], layout.zs[block.storeys + 1] - layout.zs[block.storeys]
        bay = 2 * halves[axis] / plan[axis]
        rise = tan(radians(form.pitch if form.curve or not block.pitch else block.pitch)) * bay * 2 / step
        pushes = np.zeros((cells.window.width + 1, cells.window.depth + 1, 2))
        if form.said == "mansard":
            rise, pushes, bay = storey, _mansard_pushes(cells, columns) * bay * (1 - _MANSARD_RUN), bay * _MANSARD_RUN
        rise = min(rise, storey * _headroom(cells, columns))
        ridge_rise = rise * step / 4
        tops = rise * (cells.corners.max(axis=2) / 2 - block.storeys) + ridge_rise * (cells.ridge >= 0)
        size = layout.grid.size(np.array([bay, bay, rise]))
        height = float(tops[columns].max()) + skin_of(size, rise * step / 2 / bay)
        screen_rise = max(height / (int(cells.peak[columns].max()) / 2 - block.storeys), storey / 2)
        lathed = plan[0] == plan[1] and not (columns & ~cells.window.covered_by([block])).any()
        # A dome that is not round about one axis can only be a vault.
        curve = "barrel" if form.curve and _CURVES[form.curve][2] is not None and not lathed else form.curve
        return Roof(
            block,
            eaves,
            rise,
            ridge_rise,
            screen_rise,
            eaves + height,
            _levels(curve, eaves, height) if curve else (),
            curve,
            pushes,
        )

    def pushes_in(self, x: int, y: int, roof: Roof) -> np.ndarray:
        """(2, 2, 2) at a column's vertices. One may slide along a taller wall, but not take this column through it."""
        pushes, storeys = roof.pushes[x : x + 2, y : y + 2].copy(), self.layout.cells.storeys
        for turn in range(4) if pushes.any() else ():
            if beside(storeys, turn)[x, y] > storeys[x, y]:
                np.moveaxis(pushes[..., turn % 2], turn % 2, 0)[int(turn < 2)] = 0
        return pushes

    def straight(self, x: int, y: int, height: float) -> float:
        """The metres that a height in storeys has in a column's roof space, before any curve."""
        cells, roof = self.layout.cells, self.roofs[self.numbers[x, y]]
        in_ridge = max(height - cells.corners[x, y, 0] / 2, 0) if cells.ridge[x, y] >= 0 else 0
        return float(roof.eaves + roof.rise * (height - in_ridge - roof.block.storeys) + roof.ridge_rise * in_ridge)

    def real(self, x: int, y: int, height: float) -> float:
        """In any column, and after any curve."""
        if (number := self.numbers[x, y]) < 0 or height <= self.roofs[number].block.storeys:
            return float(np.interp(height, range(len(self.layout.zs)), self.layout.zs))
        straight, levels = self.straight(x, y, height), self.roofs[number].levels
        return float(np.interp(straight, *np.transpose(levels)[:2])) if levels else straight

    def gable_beyond(self, x: int, y: int, turn: int) -> list[float]:
        """Where a ridge ends against a higher part of its roof: that part's straight metres, at the right and left."""
        cells, window = self.layout.cells, self.layout.window
        column, foot = window.cell(x + window.x, y + window.y, turn, 1), cells.corners[x, y, 0]
        if cells.ridge[x, y] < 0 or self.numbers[column] != self.numbers[x, y]:
            return []
        ends = cells.edges(turn)[1][x, y, ::-1].clip(foot, foot + 2)
        return [self.straight(*column, end / 2) for end in ends.tolist()] if ends.max() > foot else []

    def beside(self, x: int, y: int, turn: int) -> list[float]:
        """The metres of the roof beyond a column's side: at its right end, its middle and its left."""
        heights = _edges(self.layout.cells, turn)[1][x, y, ::-1] / 2
        column = self.layout.window.cell(x + self.layout.window.x, y + self.layout.window.y, turn, 1)
        # A mansard is steeper than its cell, and so is near its full height over most of that.
        if (number := self.numbers[column]) >= 0 and self.roofs[number].pushes.any():
            heights[1] = heights.max()
        return [self.real(*column, height) for height in heights.tolist()]


@lru_cache(maxsize=8)
def roofs_of(massing: Massing, grid: Grid) -> Roofs:
    """Remembered, since dressing, furniture, linings and bends all ask about one building."""
    return Roofs(Layout(massing, grid))
