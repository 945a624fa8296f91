"""Geometry on the plan. A point is east + north * 1j, in metres."""

from typing import NamedTuple

import numpy as np

from ..site.polygons import Segments, as_pairs, edges_of


def area_of(ring: np.ndarray) -> float:
    """Positive if it runs anticlockwise."""
    return Segments.of([ring - ring[0]]).area


def points_within(rings: list[np.ndarray], count: int = 12) -> np.ndarray:
    """Those of a count by count grid over it, along its longest side, that lie inside."""
    sides = edges_of(rings[0])
    along = np.exp(1j * np.angle(sides[np.abs(sides).argmax()]))
    points = Box.around(rings[0], along).grid((np.arange(count) + 0.5) / count)
    return points[Segments.of(rings).contains(points)]


def to_segments(points: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The step from each point to the nearest place on each segment; they broadcast."""
    runs = ends - starts
    shares = ((points - starts) * np.conj(runs)).real / np.maximum(np.abs(runs) ** 2, 1e-12)
    return starts + runs * shares.clip(0, 1) - points


class Box(NamedTuple):
    """A turned rectangle, or many, whose fields are then arrays."""

    centre: complex
    half: complex  # half its length along `along`, and half that across
    along: complex = 1 + 0j  # of length 1

    @staticmethod
    def around(points: np.ndarray, along: complex = 1 + 0j) -> "Box":
        own = as_pairs(np.ravel(points) / along)
        low, high = complex(*own.min(axis=0)), complex(*own.max(axis=0))
        return Box((low + high) / 2 * along, (high - low) / 2, along)

    def moved(self, offset: complex, turn: complex) -> "Box":
        """Turned about the origin, and then moved."""
        return Box(self.centre * turn + offset, self.half, self.along * turn)

    def grown(self, margin: complex) -> "Box":
        return self._replace(half=self.half + margin)

    def grid(self, shares: np.ndarray) -> np.ndarray:
        """The points at these shares of its length and of its breadth."""
        steps = 2 * np.asarray(shares) - 1
        return self.centre + self.along * np.add.outer(steps * self.half.real, steps * self.half.imag * 1j).ravel()

    @property
    def corners(self) -> np.ndarray:
        return self.grid(np.array([0, 1]))[[0, 2, 3, 1]]

    def distances(self, points: np.ndarray) -> np.ndarray:
        """0 within it."""
        own = (points - self.centre) / self.along
        beyond = np.abs(own.real) - self.half.real, np.abs(own.imag) - self.half.imag
        return np.hypot(np.maximum(beyond[0], 0), np.maximum(beyond[1], 0))

    def meets(self, others: "Box") -> np.ndarray:
        """By the separating axis test."""
        apart = np.zeros(np.broadcast(self.centre, others.centre).shape, bool)
        for one, other in ((self, others), (others, self)):
            offset, turn = (other.centre - one.centre) / one.along, other.along / one.along
            cos, sin = np.abs(np.real(turn)), np.abs(np.imag(turn))
            apart |= np.abs(np.real(offset)) >= one.half.real + cos * other.half.real + sin * other.half.imag
            apart |= np.abs(np.imag(offset)) >= one.half.imag + sin * other.half.real + cos * other.half.imag
        return ~apart


def stacked(boxes: list[Box]) -> Box:
    return Box(*np.array(boxes, complex).reshape(-1, 3).T)
