"""The volume that a building is to fill, whether a plot or a mesh gave it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .polygons import Segments, edges_of, simplified, to_either_side, traced, turning

_LEAST_STEP = 1.0  # metres of height, for a wall between two parts


class Heights(NamedTuple):
    """In metres over the base, for some points in plan. Outside, the eaves are 0."""

    eaves: np.ndarray
    underside: np.ndarray
    top: np.ndarray


class Round(NamedTuple):
    middle: complex
    radii: complex  # along its own axes
    turn: complex  # of those; 0 for a circle, which has none
    shape: str

    def box(self, turn: complex) -> np.ndarray:
        """The ring round it, for a grid that lies at `turn`."""
        x, y = self.radii.real, self.radii.imag
        return self.middle + np.array([x + y * 1j, -x + y * 1j, -x - y * 1j, x - y * 1j]) * (self.turn or turn)

    def ring(self) -> np.ndarray:
        angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
        return self.middle + (self.radii.real * np.cos(angles) + 1j * self.radii.imag * np.sin(angles)) * (
            self.turn or 1
        )


class Envelope(NamedTuple):
    edges: Segments  # in plan: all along which its outline or its height may change, but for round parts
    heights: Callable[[np.ndarray], Heights]
    rounds: tuple[Round, ...] = ()
    shows_height: bool = True  # or it is flat, and its eaves are nominal
    shows_roofs: bool = False  # some of its top slopes, and so the rest is meant to be flat

    @staticmethod
    def flat(edges: Segments, inside: Callable[[np.ndarray], np.ndarray], eaves: float | None = None) -> "Envelope":
        def heights(points: np.ndarray) -> Heights:
            top = inside(points) * (eaves or 1.0)
            return Heights(top, 0 * top, top)

        rings = traced(edges, inside)
        if len(rings) == 1 and (found := round_of(simplified(rings[0], 0.01))):
            return Envelope(Segments.of([]), heights, (found,), bool(eaves))
        return Envelope(edges, heights, (), bool(eaves))

    def points(self) -> np.ndarray:
        """In plan, enough to bound it."""
        return np.concatenate([*self.edges, *(each.ring() for each in self.rounds)])

    def steps(self) -> Segments:
        """The edges within its outline at which its eaves or its underside jump."""
        parts, probes = to_either_side(self.edges)
        eaves, underside, _ = (each.reshape(2, -1) for each in self.heights(probes.ravel()))
        jumps = np.maximum(np.ptp(eaves, axis=0), np.ptp(underside, axis=0)) > _LEAST_STEP
        return parts.only(jumps & (eaves > 0).all(axis=0))


def round_of(ring: np.ndarray) -> Round | None:
    """If a ring is a circle, an ellipse or a regular octagon."""
    if len(ring) < 7 or (turning(ring) < -0.05).any():
        return None
    middle = np.average(ring + edges_of(ring) / 2, weights=np.abs(edges_of(ring)))
    spread = np.sum((ring + edges_of(ring) / 2 - middle) ** 2 * np.abs(edges_of(ring))) / np.abs(edges_of(ring)).sum()
    is_circle = abs(spread) < 0.03 * np.mean(np.abs(ring - middle) ** 2)
    turn = 1 if is_circle else np.exp(0.5j * np.angle(spread))
    own = (ring - middle) / turn
    x, y = [np.abs(own).max()] * 2 if is_circle else (np.ptp(own.real) / 2, np.ptp(own.imag) / 2)
    unit = own.real / x + 1j * own.imag / y
    if np.abs(np.abs(unit) - 1).max() > 0.06 or np.abs(edges_of(unit)).max() > (1.1 if is_circle else 0.7):
        return None
    if len(ring) == 8 and is_circle:
        side = edges_of(ring)[0]
        return Round(middle, x * np.cos(np.pi / 8) * (1 + 1j), side / abs(side), "octagon")
    return Round(middle, complex(x, y), 0 if is_circle else turn, "round")
