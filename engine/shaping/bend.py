"""How one piece's mesh departs from the square lattice, and where that takes its points."""

from math import cos, sin
from typing import NamedTuple

import numpy as np

Rows = tuple[tuple[float, ...], ...]

_PRESSED, _PRESSING = 0.02, 0.03  # metres: the depth of the layer at a cut, and how far beyond it half of that is used


class Bend(NamedTuple):
    """In metres, about the middle of the piece's box and along its own axes. The steps apply in this order."""

    # The cell that the mesh is built for, where that is not the one that it stands in.
    cell: tuple[float, ...] = ()
    # Of a wall whose top slopes: the height of its foot, and the share of its height that it keeps at each end.
    rake: tuple[float, ...] = ()
    # The (x, y) that the corners of its box go to: (-, -), (+, -), (-, +), (+, +).
    quad: Rows = ()
    curl: float = 0.0  # how far the corner of a hip turns up, a metre out from the walls
    yaw: float = 0.0  # radians
    shift: tuple[float, ...] = ()
    # Each rounded corner of the plan: the x and y of its centre, and its radii, whose signs point to the corner.
    corners: Rows = ()
    # A corner's outline, with a radius of 1: the share of the way round the square corner, and the x and y it goes to.
    rim: Rows = ()
    trimmed: bool = False  # it keeps its shape, and loses what lies beyond the outline
    # For each height, the height that it goes to, and the scale in x and y about `axis`.
    levels: Rows = ()
    axis: tuple[float, ...] = (0.0, 0.0)
    curve: str = ""  # the name of the roof's outline that `levels` are of
    overhang: float = 0.0  # of a wall, beyond the one beneath
    # Where a round wall stands on a square one: places along it, each with the height of the roof beside it.
    shoulder: Rows = ()
    slope: tuple[float, ...] = ()  # of the land that it lies on: the rise in a metre along x and y
    # Upright planes that it may not pass, at a neighbour: each a unit normal in plan, and its distance. They come last.
    cuts: Rows = ()
    # For a groundwork, the metres down to its foot, and those down to the land before it.
    drop: tuple[float, ...] = ()
    sway: Rows = ()  # for each height, how far it slides in x and y
    # The axis that a ridge runs along, with the heights of eaves and ridge; then places on it, each with its drop.
    sag: Rows = ()

    @property
    def is_curved(self) -> bool:
        """Round in plan. An octagon's rim has points off the circle, or only three."""
        return len(self.rim) > 3 and self.rim[1][1] < 1

    def placed(self, points: np.ndarray, half: np.ndarray) -> np.ndarray:
        """(n, 3) points of a mesh whose box has these `half` sizes in plan, 0 along a thin axis."""
        points = points.astype(float)
        if self.rake:
            foot, *shares = self.rake
            points[:, 2] = foot + (points[:, 2] - foot) * np.interp(points[:, 1], (-half[1], half[1]), shares)
        if self.curl:
            beyond = (points[:, :2] - half).max(axis=1).clip(0, 1.2)
            points[:, 2] += self.curl * beyond * (points[:, :2] / (half + 1.2)).min(axis=1).clip(0, 1) ** 2
        if self.quad:
            # What lies beyond the box keeps its size.
            within = points[:, :2].clip(-half, half)
            u, v = (np.divide(within, half, np.zeros((len(points), 2)), where=half > 0) / 2 + 0.5).T
            # Linear on each side of the diagonal along which hips and valleys fold.
            both = np.minimum(u, v)
            weights = np.column_stack([1 - u - v + both, u - both, v - both, both])
            points[:, :2] = weights @ self.quad + points[:, :2] - within
        if self.slope:
            points[:, 2] += points[:, :2] @ self.slope
        if self.yaw:
            points[:, :2] = points[:, :2] @ [[cos(self.yaw), sin(self.yaw)], [-sin(self.yaw), cos(self.yaw)]]
        return points + (self.shift or 0)

    def rounded(self, points: np.ndarray) -> np.ndarray:
        """Squares about a corner's centre become outlines. It is linear between the rays of `rim`."""
        moved = points.copy()
        for corner in self.corners:
            own = (points[:, :2] - corner[:2]) / corner[2:]
            within = (own >= 0).all(axis=1) & own.any(axis=1)
            (u, v), (shares, *outline) = own[within].T, np.transpose(self.rim)
            radius = np.maximum(u, v)
            share = np.where(u >= v, v / radius / 2, 1 - u / radius / 2)
            unit = np.column_stack([np.interp(share, shares, each) for each in outline])
            goal = unit * radius[:, None]
            if self.trimmed:
                limit = np.interp(np.arctan2(v, u), np.arctan2(*outline[::-1]), np.hypot(*outline))
                goal = own[within] * np.minimum(1, limit / np.hypot(u, v))[:, None]
            moved[within, :2] = corner[:2] + goal * corner[2:]
        return moved

    def curved(self, points: np.ndarray) -> np.ndarray:
        return self._cut(self._slumped(self._levelled(points)))

    def _slumped(self, points: np.ndarray) -> np.ndarray:
        if self.sag:
            (axis, *heights), (places, drops) = self.sag[0], np.transpose(self.sag[1:])
            drop = np.interp(points[:, int(axis)], places, drops) * np.interp(points[:, 2], heights, (0, 1))
            points = points - np.outer(drop, (0, 0, 1))
        if self.sway:
            heights, *slides = np.transpose(self.sway)
            points = points + np.column_stack(
                [*(np.interp(points[:, 2], heights, each) for each in slides), 0 * points[:, 2]]
            )
        return points

    def _cut(self, points: np.ndarray) -> np.ndarray:
        """What lies beyond a cut is pressed into a thin layer before it, in order, so that no faces coincide."""
        for x, y, distance in self.cuts:
            beyond = (points[:, :2] @ (x, y) - distance + _PRESSED).clip(min=0)
            points = points - np.outer(beyond - _PRESSED * beyond / (beyond + _PRESSING), (x, y, 0))
        return points

    def _levelled(self, points: np.ndarray) -> np.ndarray:
        """Beyond its first and last level, heights only shift."""
        if not self.levels:
            return points
        heights, goals, *scales = np.transpose(self.levels)
        z, scale = points[:, 2], np.column_stack([np.interp(points[:, 2], heights, each) for each in scales])
        plan = self.axis + (points[:, :2] - self.axis) * scale
        return np.column_stack([plan, z + np.interp(z, heights, goals - heights)])

    def creases(self) -> list[tuple[float, float, float, float]]:
        """The planes that a placed mesh has to be cut along: each a unit normal, and its distance from the origin."""
        planes = [(0.0, 0.0, 1.0, level[0]) for level in self.levels or self.sway]
        planes += [(x, y, 0.0, distance - _PRESSED) for x, y, distance in self.cuts]
        for x, y, across, deep in () if self.trimmed else self.corners:
            for share, _, _ in self.rim:
                ray = min(1, 2 - 2 * share) * across + min(1, 2 * share) * deep * 1j
                normal = ray * 1j / abs(ray)
                planes.append((normal.real, normal.imag, 0.0, normal.real * x + normal.imag * y))
        return planes


NO_BEND = Bend()
