"""The walls, posts, floors and roofs as a graph of small samples, which says what rests on what.

An upright is a row of strips, and a sheet a grid of patches. All lie on one grid in plan, so pieces share points.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..building.contact import point_keys
from ..catalogue import CELL, HALF_EXTENTS, IS_THIN, PIECE_CLASSES, turned
from .footprint import Footprint
from .kinds import IS_GABLE, IS_PANEL, IS_POST, IS_SHEET

STEP = CELL // 8


class Pattern(NamedTuple):
    """The samples of one class, in its own frame, by rows of x."""

    shape: tuple[int, int]
    points: np.ndarray  # (n, 3) at their feet
    heights: np.ndarray
    links: np.ndarray  # (m, 2) neighbours
    frame: np.ndarray  # (m, 3) neighbours along a rafter, purlin or joist, and which of those timbers it is


def _sheet(index: int, plan: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each point's height, and (n, 2) whether the surface there falls along x and along y."""
    heights, falls = np.zeros(len(plan)), np.zeros((len(plan), 2), bool)
    for polygon in map(np.array, PIECE_CLASSES[index].surface):
        sides, offsets = (np.roll(polygon, -1, axis=0) - polygon)[:, :2], plan[:, None] - polygon[:, :2]
        turns = sides[:, 0] * offsets[..., 1] - sides[:, 1] * offsets[..., 0]
        inside = (turns >= 0).all(axis=1) | (turns <= 0).all(axis=1)
        normal = np.cross(polygon[1] - polygon[0], polygon[2] - polygon[0])
        if normal[2]:
            heights[inside] = polygon[0, 2] - offsets[inside, 0] @ normal[:2] / normal[2]
            falls[inside, int(abs(normal[1]) > abs(normal[0]))] = True
    return heights, falls


def _frame(numbers: np.ndarray, falls: np.ndarray, is_level: bool) -> np.ndarray:
    """Rafters run down the slope on every other line, and purlins across them on every fourth."""
    lines: list[np.ndarray] = []
    for axis, rows in enumerate((numbers.T, numbers)):
        for place, row in enumerate(rows):
            down, across = (falls[row[:-1], way] & falls[row[1:], way] for way in (axis, 1 - axis))
            kept = down if place % 2 else across & (place % 4 == 0) & (not is_level)
            lines.append(np.column_stack([row[:-1], row[1:], np.full(len(kept), len(lines))])[kept])
    if falls.all(axis=1).any():
        hip = numbers.diagonal()
        lines.append(np.column_stack([hip[:-1], hip[1:], np.full(len(hip) - 1, len(lines))]))
    return np.concatenate(lines)


@cache
def pattern_of(index: int) -> Pattern:
    entry, (half_x, half_y, half_z) = PIECE_CLASSES[index], (HALF_EXTENTS[index] * ~IS_THIN[index]).tolist()
    # A panel that stands out from its wall, as a bay window does, still bears on the wall's line.
    xs = np.arange(-half_x, half_x + 1, STEP) if IS_SHEET[index] else np.array([-entry.fills[0].offset[0]])
    ys = np.arange(-half_y, half_y + 1, STEP)
    plan = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1).reshape(-1, 2)
    numbers = np.arange(len(plan)).reshape(len(xs), len(ys))
    links = np.concatenate([np.column_stack([a[:-1].ravel(), a[1:].ravel()]) for a in (numbers, numbers.T)])
    feet, heights, frame = np.full(len(plan), -half_z), np.full(len(plan), 2.0 * half_z), np.zeros((0, 3), int)
    if IS_SHEET[index]:
        feet, falls = _sheet(index, plan)
        heights, frame = 0 * heights, _frame(numbers, falls, not np.ptp(feet))
    elif IS_GABLE[index]:
        corners = np.concatenate(entry.surface)
        along = np.unique(corners[:, 1])
        heights = np.interp(ys, along, [corners[corners[:, 1] == y, 2].max() for y in along]) + half_z
    return Pattern((len(xs), len(ys)), np.column_stack([plan, feet]), heights, links, frame)


class Fabric:
    """Its arrays have a row for each sample. Those of one piece follow each other, in its pattern's order."""

    def __init__(self, footprint: Footprint) -> None:
        pieces = footprint.pieces
        self.bears = (IS_PANEL | IS_POST | IS_SHEET)[pieces.classes] & pieces.is_square
        self.starts = np.zeros(len(pieces), int)
        self.rows: dict[int, np.ndarray] = {}  # by class, (pieces, samples)
        owners, points, heights = [np.zeros(0, int)], [np.zeros((0, 3))], [np.zeros(0)]
        links, frame, count, turns = [np.zeros((0, 2), int)], [np.zeros((0, 3), int)], 0, pieces.turns
        for index in np.unique(pieces.classes[self.bears]).tolist():
            own, pattern = np.flatnonzero(self.bears & (pieces.classes == index)), pattern_of(index)
            rows = self.rows[index] = count + np.arange(len(own) * len(pattern.points)).reshape(len(own), -1)
            self.starts[own], count = rows[:, 0], count + rows.size
            owners.append(np.repeat(own, rows.shape[1]))
            points.append((pieces.positions[own, None] + turned(pattern.points, turns[own, None])).reshape(-1, 3))
            heights.append(np.tile(pattern.heights, len(own)))
            links.append((rows[:, :1, None] + pattern.links).reshape(-1, 2))
            frame.append((rows[:, :1, None] + pattern.frame).reshape(-1, 3))
        self.owners, self.links, self.frame = map(np.concatenate, (owners, links, frame))
        self.classes, self.points = pieces.classes[self.owners], np.concatenate(points)
        self.plan = np.rint((self.points[:, :2] - footprint.origin) / STEP)
        self.low = self.points[:, 2]
        self.high = self.low + np.concatenate(heights)
        self.joints = self._joints()

    def _joints(self) -> np.ndarray:
        """(n, 2) samples of two pieces that meet, the one that starts lower first."""
        keys = point_keys(np.column_stack([self.plan, 0 * self.low]))
        order = np.lexsort((self.low, keys))
        keys, low, high = keys[order], self.low[order], self.high[order]
        found, near = [np.zeros((0, 2), int)], np.arange(len(order))
        for gap in range(1, 24):
            near = near[near + gap < len(order)]
            near = near[(keys[near] == keys[near + gap]) & (low[near + gap] <= high[near] + 1)]
            found.append(np.column_stack([order[near], order[near + gap]]))
        return np.concatenate(found)
