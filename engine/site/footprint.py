"""Cells that cover an outline, with the vertices of the lattice pushed onto its slanted walls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..building.grid import Grid
from ..catalogue.outlines import DOORWAY
from ..massing.window import beside
from .lines import NARROWEST_CELL, plan_lines
from .polygons import Segments, cross, turning
from .squaring import Squared, along_run, squared, without_jogs

# Metres: how near two grid lines may be, for each try. A roof bends where it crosses a narrow cell.
_LEAST_GAPS = (NARROWEST_CELL, 1.4, 0.6)
_GOOD_ENOUGH = 0.982  # overlap, of the walls' middles
# What a try's overlap has to make up for: a flight of corners in place of a wall, and a mesh for each piece.
_STEPPED, _PUSHED = 0.04, 0.008
_BIASES = (0, 14, -14)  # degrees, so that both sides of a diagonal wing can go with one axis
_SHORTEST_WALL = DOORWAY[1] + 0.1
# Metres of push: what is left out, so that pieces share meshes, and what only the outermost cells take up.
_LEAST_PUSH, _SPREAD_FROM = 0.04, 0.35
_A_CORNER = np.radians(30)
# Off centre, so that no sample lies on a diagonal.
_SAMPLES = np.reshape((np.indices((3, 3)).T + np.array([0.5013, 0.4979])) / 3, (-1, 2))


def corners_of(vertices: np.ndarray) -> np.ndarray:
    """(x, y, 4) for each cell, in the order that `Cells.corners` has. Side n runs from corner n - 1 to corner n."""
    return np.stack([vertices[1:, 1:], vertices[:-1, 1:], vertices[:-1, :-1], vertices[1:, :-1]], axis=-1)


def within_cells(vertices: np.ndarray, shares: np.ndarray = _SAMPLES) -> np.ndarray:
    """(x, y, n) points in each cell, at (n, 2) shares of its width and depth."""
    u, v = shares.T
    return corners_of(vertices) @ np.array([u * v, (1 - u) * v, (1 - u) * (1 - v), u * (1 - v)])


def rim_of(columns: np.ndarray) -> np.ndarray:
    """(x, y, turn): the sides of some columns that face no other of them."""
    return np.stack([columns & ~beside(columns, turn) for turn in range(4)], axis=-1)


def sides_of(vertices: np.ndarray, which: np.ndarray) -> Segments:
    """For an (x, y, turn) mask, with their own cells on their left."""
    corners = corners_of(vertices)
    return Segments(np.roll(corners, 1, axis=-1)[which], corners[which])


def cells_at_vertices(columns: np.ndarray) -> np.ndarray:
    """How many of some columns meet at each vertex."""
    return corners_of(np.pad(columns, 1)).sum(axis=-1)


@dataclass(frozen=True)
class Footprint:
    """Its outermost cells are empty. Grid lines run through the middle of the walls."""

    xs: np.ndarray
    ys: np.ndarray
    covered: np.ndarray
    pushes: np.ndarray  # for each vertex

    @cached_property
    def vertices(self) -> np.ndarray:
        return self.xs[:, None] + 1j * self.ys + self.pushes

    @property
    def walls(self) -> Segments:
        return sides_of(self.vertices, rim_of(self.covered))

    def misshapen(self) -> np.ndarray:
        """The cells that the pushes fold over, or leave no wall for a door."""
        corners, square = corners_of(self.vertices), corners_of(self.vertices - self.pushes)
        sides, usual = (each - np.roll(each, 1, axis=-1) for each in (corners, square))
        short = np.abs(sides) < np.minimum(0.9 * np.abs(usual), _SHORTEST_WALL)
        folded = cross(sides, np.roll(sides, -1, axis=-1)) < -0.02 * np.abs(sides * np.roll(sides, -1, axis=-1))
        return self.covered & (short | folded).any(axis=-1)

    def pushed(self, pushes: np.ndarray, held: np.ndarray) -> "Footprint":
        """The `held` vertices go as far as leaves every cell in shape, and the others follow smoothly."""
        for _ in range(12):
            pushed = replace(self, pushes=_spread(pushes, held))
            if not (bad := pushed.misshapen()).any():
                return pushed
            pushes = pushes * np.where(cells_at_vertices(bad) > 0, 0.8, 1)
        return self


def _spread(pushes: np.ndarray, held: np.ndarray) -> np.ndarray:
    spread = pushes * held
    for _ in range(4 * max(held.shape) * bool(np.abs(spread).max() > _SPREAD_FROM)):
        around = np.pad(spread, 1, mode="edge")
        spread = np.where(
            held, pushes, (around[2:, 1:-1] + around[:-2, 1:-1] + around[1:-1, 2:] + around[1:-1, :-2]) / 4
        )
    return np.where(np.abs(spread) < _LEAST_PUSH, 0, spread.round(2))


def _reach(turns: np.ndarray) -> np.ndarray:
    """A sharp tip lies further beyond the last cell than a square corner does."""
    return np.tan(turns.clip(np.pi / 2, 2.7) / 2)


def _snapped(footprint: Footprint, shapes: Sequence[Squared], pinned: np.ndarray) -> Footprint:
    """Each corner of the outline takes the nearest vertex of the rim, and the rest go to the nearest wall."""
    meeting = cells_at_vertices(footprint.covered)
    on_rim, pushes = (meeting > 0) & (meeting < 4), np.zeros(meeting.shape, complex)
    points, edges = footprint.vertices[on_rim], Segments.of([shape.ring for shape in shapes])
    runs, turns = [run for shape in shapes for run in shape.runs], np.concatenate([turning(s.ring) for s in shapes])
    _, which, shares = edges.nearest(points)
    # A vertex where the lattice turns as the outline does is worth going further for.
    alike = np.sign(2 - meeting[on_rim]) == np.sign(turns)[:, None]
    distances = np.abs(edges.starts[:, None] - points) * np.where(alike, 0.5, 1) / _reach(turns)[:, None]
    for corner in np.argsort(-np.abs(turns))[: (np.abs(turns) > _A_CORNER).sum()].tolist():
        if distances[corner, vertex := distances[corner].argmin()] < 0.7 * NARROWEST_CELL:
            which[vertex], shares[vertex], distances[:, vertex] = corner, 0, np.inf
    goals = points.copy()
    for edge in np.unique(which).tolist():
        goals[which == edge] = along_run(runs[edge], shares[which == edge])
    pushes[on_rim] = goals - points
    return footprint.pushed(pushes * ~pinned, on_rim | pinned)


def _on_lines(shapes: Sequence[Squared], steps: Segments, rounds: Segments, least: float, usual: Grid) -> Footprint:
    outline = Segments.of([shape.ring for shape in shapes])
    weights = np.repeat([1, 0.5, 100], [len(each.starts) for each in (outline, steps, rounds)])
    lines = plan_lines(outline.plus(steps).plus(rounds), weights, least, usual)
    xs, ys = (np.pad(each, 1, mode="reflect", reflect_type="odd") for each in lines)
    vertices = xs[:, None] + 1j * ys
    shares = outline.contains(within_cells(vertices)).mean(axis=-1)[1:-1, 1:-1]
    return Footprint(xs, ys, np.pad(shares >= min(0.5, shares.max()), 1), 0 * vertices)


def _likenesses(rings: list[np.ndarray]) -> Iterator[tuple[list[Squared], bool]]:
    """The distinct ways to square some rings, and then none, each with whether a diagonal is left to become steps."""
    seen = set()
    for bias in (*_BIASES, None):
        found = [None if bias is None else squared(ring, bias) for ring in rings]
        shapes = [shape or Squared.as_it_is(ring) for shape, ring in zip(found, rings, strict=True)]
        if (key := np.concatenate([np.sort(shape.ring.round(3)) for shape in shapes]).tobytes()) not in seen:
            seen.add(key)
            yield shapes, not all(found)


def footprint_for(
    rings: Sequence[np.ndarray], steps: Segments, rounds: Segments, usual: Grid, leniency: float, is_attached: bool
) -> Footprint:
    """For the middles of the outer walls, the inner `steps` in height, and the boxes of round parts.

    `leniency` is how much overlap is given up to do without each narrower kind of cell, and half of that to do without
    pushes, unless they would close the gap to a neighbour that it `is_attached` to.
    """
    wanted, tries = Segments.of(rings), list[tuple[float, Footprint]]()
    pushing = _PUSHED + leniency / 2 * (not is_attached)
    for number, least in enumerate(_LEAST_GAPS):
        plain = [without_jogs(ring, least) for ring in rings]
        for shapes, is_stepped in _likenesses(plain):
            square = _on_lines(shapes, steps, rounds, least, usual)
            pinned = rounds.distances(square.vertices) < 0.01 if len(rounds.starts) else square.pushes != 0
            cost = number * leniency + _STEPPED * is_stepped
            for footprint in (square, _snapped(square, shapes, pinned)):
                is_pushed = bool(footprint.pushes.any())
                tries.append((footprint.walls.overlap(wanted) - cost - pushing * is_pushed, footprint))
            best = max(tries, key=lambda each: each[0])
            if best[0] > _GOOD_ENOUGH - pushing - number * leniency:
                return best[1]
    return best[1]
