"""Polygons in plan, with complex numbers for points. A ring has the inside on its left, and so has a hole."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

_ON_A_LINE, _PROBE = 1e-3, 5e-3  # metres
_SCANLINES = 256


def as_complex(points: np.ndarray) -> np.ndarray:
    return points[..., 0] + 1j * points[..., 1]


def as_pairs(points: np.ndarray | complex) -> Any:
    return np.stack([np.real(points), np.imag(points)], axis=-1)


def cross(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (np.conj(first) * second).imag


def edges_of(ring: np.ndarray) -> np.ndarray:
    return np.roll(ring, -1) - ring


def turning(ring: np.ndarray) -> np.ndarray:
    """The radians by which it turns left at each vertex."""
    edges = edges_of(ring)
    return np.angle(edges * np.conj(np.roll(edges, 1)))


class Segments(NamedTuple):
    starts: np.ndarray
    ends: np.ndarray

    @staticmethod
    def of(rings: Sequence[np.ndarray]) -> "Segments":
        rings = [np.zeros(0, complex), *rings]
        return Segments(np.concatenate(rings), np.concatenate([np.roll(ring, -1) for ring in rings]))

    def plus(self, other: "Segments") -> "Segments":
        return Segments(*map(np.append, self, other))

    def only(self, which: np.ndarray) -> "Segments":
        return Segments(self.starts[which], self.ends[which])

    @property
    def vectors(self) -> np.ndarray:
        return self.ends - self.starts

    @property
    def outward(self) -> np.ndarray:
        return -1j * self.vectors / np.abs(self.vectors)

    @property
    def area(self) -> float:
        return float(cross(self.starts, self.ends).sum() / 2)

    def along(self, shares: Sequence[float] | np.ndarray) -> np.ndarray:
        """(segments, shares) points."""
        return self.starts[:, None] + self.vectors[:, None] * shares

    def _crossings(self, heights: np.ndarray) -> np.ndarray:
        """(..., segments): where level lines cross each, or infinity."""
        (starts, ends), y = self, heights[..., None]
        crosses = (starts.imag < y) != (ends.imag < y)
        shares = (y - starts.imag) / np.where(crosses, self.vectors.imag, 1)
        return np.where(crosses, starts.real + shares * self.vectors.real, np.inf)

    def contains(self, points: np.ndarray) -> np.ndarray:
        return (self._crossings(points.imag) < points.real[..., None]).sum(axis=-1) % 2 == 1

    def nearest(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each point: the nearest on any segment, that segment, and the share of the way along it."""
        offsets, vectors = points[..., None] - self.starts, self.vectors
        shares = ((offsets * vectors.conj()).real / (np.abs(vectors) ** 2).clip(min=1e-18)).clip(0, 1)
        which = np.abs(offsets - shares * vectors).argmin(axis=-1)
        share = np.take_along_axis(shares, which[..., None], -1)[..., 0]
        return self.starts[which] + share * vectors[which], which, share

    def distances(self, points: np.ndarray) -> np.ndarray:
        """Negative inside."""
        return np.abs(self.nearest(points)[0] - points) * np.where(self.contains(points), -1, 1)

    def ahead(self, points: np.ndarray, directions: np.ndarray) -> np.ndarray:
        """How far rays go before they meet a segment: infinity for none, and 0 from inside."""
        offsets, sines = self.starts - points[..., None], cross(directions[..., None], self.vectors)
        sines = np.where(np.abs(sines) < 1e-9, np.nan, sines)
        reach, shares = cross(offsets, self.vectors) / sines, cross(offsets, directions[..., None]) / sines
        met = np.where((reach >= 0) & (shares >= 0) & (shares <= 1), reach, np.inf).min(axis=-1, initial=np.inf)
        return np.where(self.contains(points), 0, met)

    def overlap(self, other: "Segments") -> float:
        """Intersection over union. The crossings of both outlines together bound what only one of them covers."""
        both = self.plus(other)
        low, step = both.starts.imag.min(), np.ptp(both.starts.imag) / _SCANLINES
        crossings = np.sort(both._crossings(low + step * (np.arange(_SCANLINES) + 0.5)), axis=1)
        apart = step * (np.nan_to_num(crossings, posinf=0) @ (-1.0) ** np.arange(1, len(both.starts) + 1)).sum()
        return float((both.area - apart) / (both.area + apart))


def simplified(ring: np.ndarray, tolerance: float) -> np.ndarray:
    """Douglas and Peucker's method, from two vertices that are far apart."""
    ring = np.roll(ring, -int(np.abs(ring - ring.mean()).argmax()))
    closed, far = np.append(ring, ring[0]), int(np.abs(ring - ring[0]).argmax())
    kept, waiting = {0, far}, [(0, far), (far, len(ring))]
    while waiting:
        first, last = waiting.pop()
        between = closed[first + 1 : last]
        off = np.abs(Segments(closed[[first]], closed[[last]]).nearest(between)[0] - between)
        if off.max(initial=0) > tolerance:
            kept.add(worst := first + 1 + int(off.argmax()))
            waiting += [(first, worst), (worst, last)]
    return ring[sorted(kept)]


def inset(ring: np.ndarray, distance: float) -> np.ndarray:
    """With each edge moved inward. A sharp corner's mitre is cut short."""
    after = 1j * edges_of(ring) / np.abs(edges_of(ring))
    before = np.roll(after, 1)
    return ring + distance * (before + after) / (1 + (before.conj() * after).real).clip(min=0.15)


def _split(segments: Segments) -> Segments:
    """Wherever one crosses or ends on another, and with no two alike."""
    starts, vectors = segments.starts, segments.vectors
    lengths, offsets = np.abs(vectors)[:, None], starts - starts[:, None]
    sines = cross(vectors[:, None], vectors)
    sines = np.where(np.abs(sines) < 1e-4 * lengths * lengths.T, np.nan, sines)
    others = cross(offsets, vectors[:, None]) / sines
    cuts = [np.where((others > 0) & (others < 1), cross(offsets, vectors) / sines, np.nan)]
    for tips in (offsets / vectors[:, None], (offsets + vectors) / vectors[:, None]):
        cuts.append(np.where(np.abs(tips.imag) * lengths < _ON_A_LINE, tips.real, np.nan))
    shares = np.sort(np.nan_to_num(np.hstack(cuts)).clip(0, 1), axis=1)
    rows, columns = np.nonzero(np.diff(shares, axis=1) * lengths > _ON_A_LINE)
    return Segments(*(starts[rows] + shares[rows, columns + end] * vectors[rows] for end in (0, 1)))


def to_either_side(segments: Segments) -> tuple[Segments, np.ndarray]:
    """Their parts between crossings, and (2, parts) points just left and right of each."""
    parts = _split(segments.only(np.abs(segments.vectors) > _ON_A_LINE))
    return parts, parts.along([0.5013])[:, 0] + np.outer([-_PROBE, _PROBE], parts.outward)


def traced(segments: Segments, inside: Callable[[np.ndarray], np.ndarray]) -> list[np.ndarray]:
    """The rings of an area whose edges are all among some segments, which may cross, repeat and face either way."""
    parts, probes = to_either_side(segments)
    left, right = inside(probes.ravel()).reshape(2, -1)
    starts, ends = (np.where(left, *pair)[left != right] for pair in (parts, parts[::-1]))
    rings, free = [], np.ones(len(starts), bool)
    while free.any():
        ring, number = [], int(free.argmax())
        while True:
            ring.append(starts[number])
            free &= np.abs(starts - starts[number]) + np.abs(ends - ends[number]) > 4 * _ON_A_LINE
            gaps = np.where(free, np.abs(starts - ends[number]), np.inf)
            if abs(ring[0] - ends[number]) <= gaps.min() + _ON_A_LINE:
                break
            number = int(gaps.argmin())
        rings.append(np.array(ring))
    return [ring for ring in rings if len(ring) > 2]
