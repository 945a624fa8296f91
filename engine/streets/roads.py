"""Roads: centre lines sampled at even steps, their widths, and the place where the settlement has its centre."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import MansardError
from ..site.polygons import as_pairs
from .plane import Box

STEP = 0.5  # metres
LONGEST = 20_000

_SHORTEST, _STRETCH = 1.0, 8.0
_SQUARE_REACH = 14.0
_FAR_ALONG = 30.0  # metres of road between two points of it that meet, for that to be a crossing
_JUNCTION_CELL = 3.0


def as_lines(lines: Any) -> list[np.ndarray]:
    """One list of points or several, in two or three dimensions, as points on the plan."""
    try:
        several = [lines] if np.ndim(lines[0][0]) == 0 else lines
        plans = [np.array(line, float)[:, [0, 1]] for line in several]
    except (TypeError, ValueError, LookupError) as error:
        raise MansardError("A street's line must be a list of (x, y) points in metres, or a list of such") from error
    if not all(np.isfinite(plan).all() for plan in plans):
        raise MansardError("A street's line has a point that is not a finite number")
    return [plan @ [1, 1j] for plan in plans]


def _resampled(line: np.ndarray) -> np.ndarray:
    along = np.append(0, np.abs(np.diff(line)).cumsum())
    return np.interp(np.linspace(0, along[-1], round(along[-1] / STEP) + 1), along, line)


class Roads:
    """Its arrays have a row for each point. A line that ends where it began is a loop."""

    def __init__(self, lines: Sequence[np.ndarray], width: float) -> None:
        lengths = [float(np.abs(np.diff(line)).sum()) for line in lines]
        if sum(lengths) > LONGEST:
            raise MansardError(f"The street is {sum(lengths) / 1000:,.0f} km long, and the limit is {LONGEST // 1000}")
        self.lines = [_resampled(line) for line, length in zip(lines, lengths, strict=True) if length >= _SHORTEST]
        if not self.lines:
            raise MansardError(f"The street is only {sum(lengths):.2g} m long, seen from above. Draw a longer one")
        self.points, counts = np.concatenate(self.lines), np.array(list(map(len, self.lines)))
        self.numbers = np.repeat(np.arange(len(counts)), counts)
        self._firsts, self._steps = (counts.cumsum() - counts)[self.numbers], counts[self.numbers] - 1
        self.is_loop = np.array([abs(line[0] - line[-1]) < STEP for line in self.lines])[self.numbers]
        self.radii = np.full(len(self.points), width / 2)

    def ahead(self, rows: Any, metres: Any) -> np.ndarray:
        """The rows so far along, or at the end of their line."""
        first, steps = self._firsts[rows], self._steps[rows]
        wanted = rows - first + np.rint(np.divide(metres, STEP)).astype(int)
        return first + np.where(self.is_loop[rows], wanted % steps, np.clip(wanted, 0, steps))

    def headings(self, rows: Any, span: float) -> np.ndarray:
        """Along the chord of so many metres about each."""
        chords = self.points[self.ahead(rows, span / 2)] - self.points[self.ahead(rows, -span / 2)]
        return np.exp(1j * np.angle(chords))

    @cached_property
    def to_end(self) -> np.ndarray:
        """Metres along its line to the nearer end."""
        done = np.arange(len(self.points)) - self._firsts
        return np.where(self.is_loop, np.inf, np.minimum(done, self._steps - done) * STEP)

    def junctions(self) -> np.ndarray:
        """The rows at which roads meet or cross."""
        cells = np.unique(np.rint(as_pairs(self.points) / _JUNCTION_CELL), axis=0, return_inverse=True)[1].ravel()
        rows, last = np.arange(len(cells)), np.zeros(cells.max() + 1, int)
        last[cells] = rows
        others = last[cells]
        apart = np.where(self.is_loop, np.minimum(others - rows, self._steps - others + rows), others - rows) * STEP
        return np.flatnonzero((self.numbers[others] != self.numbers) | (apart > _FAR_ALONG))

    def heart(self, former: complex | None = None) -> complex:
        """The `former` one while the road passes there; or the most central junction; or the longest road's middle."""
        if former is not None and np.abs(self.points - former).min() < 2 * STEP:
            return former
        if len(junctions := self.points[self.junctions()]):
            return complex(junctions[np.abs(junctions - self.points.mean()).argmin()])
        longest = max(self.lines, key=len)
        return complex(longest[len(longest) // 2])

    def widen(self, centre: complex, by: float) -> None:
        """To a square or a green."""
        near = (1 - np.abs(self.points - centre) / _SQUARE_REACH).clip(0, 0.7) / 0.7
        self.radii = self.radii + by * near**2 * (3 - 2 * near)

    def stretches(self) -> Box:
        """Boxes that cover it, nearly."""
        rows = np.arange(0, len(self.points), round(_STRETCH / STEP))
        starts, ends = self.points[self.ahead(rows, -_STRETCH / 2)], self.points[self.ahead(rows, _STRETCH / 2)]
        half = np.abs(ends - starts) / 2 + 1j * self.radii[rows]
        return Box((starts + ends) / 2, half, self.headings(rows, _STRETCH))  # type: ignore[arg-type]

    def clearance(self, box: Box) -> float:
        """Metres from the nearest road's edge, if that is near; negative if it stands on one."""
        near = np.abs(self.points - box.centre) < abs(box.half) + self.radii + STEP
        return float((box.distances(self.points[near]) - self.radii[near]).min(initial=STEP))
