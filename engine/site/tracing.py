"""An envelope's outline, on the grid that most of its walls keep to."""

from typing import NamedTuple

import numpy as np

from ..errors import MansardError
from .envelope import Envelope, Round
from .lines import check_size
from .polygons import Segments, as_pairs, edges_of, simplified, traced
from .squaring import grid_angle

THINNEST = 1.7  # metres

_STRAIGHT = 0.08  # metres that a wall may wander, and count as one
_LEAST_HOLE = 5.0  # square metres


class Tracing(NamedTuple):
    yaw: float  # degrees
    rings: list[np.ndarray]  # along the grid's axes, with each round part as its box
    rounds: list[Round]  # in the envelope's frame

    @property
    def turn(self) -> complex:
        """From the grid's frame to the envelope's."""
        return complex(np.exp(1j * np.radians(self.yaw)))

    @property
    def boxes(self) -> list[np.ndarray]:
        return [each.box(self.turn) / self.turn for each in self.rounds]


def _distinct(rounds: tuple[Round, ...]) -> list[Round]:
    """A cone or a dome on a cylinder is its roof, however far it overhangs."""
    kept: list[Round] = []
    for each in sorted(rounds, key=lambda each: abs(each.radii)):
        is_large = min(each.radii.real, each.radii.imag) >= THINNEST / 2
        if is_large and not any(abs(each.middle - o.middle) < 0.3 and abs(each.radii / o.radii) < 1.3 for o in kept):
            kept.append(each)
    return kept


def _yaw(envelope: Envelope, rounds: list[Round], facing: float) -> float:
    rings = traced(envelope.edges, lambda points: envelope.heights(points).eaves > 0)
    walls = [edges_of(simplified(ring, _STRAIGHT)) for ring in rings] + [[each.turn] for each in rounds if each.turn]
    yaw = np.degrees(grid_angle(np.concatenate(walls))) if walls else facing
    return round(float(yaw + 90 * np.rint((facing - yaw) / 90)), 3) + 0.0


def _outline(envelope: Envelope, boxes: list[np.ndarray]) -> list[np.ndarray]:
    def inside(points: np.ndarray) -> np.ndarray:
        in_a_box = [Segments.of([box]).contains(points) for box in boxes]
        return np.any([envelope.heights(points).eaves > 0, *in_a_box], axis=0)

    def counts(ring: np.ndarray) -> bool:
        area = Segments.of([ring]).area
        # For a long shape, that ratio is half of its width.
        return len(ring) > 2 and (area < -_LEAST_HOLE or area > 0.9 * THINNEST / 4 * np.abs(edges_of(ring)).sum())

    rings = (simplified(ring, _STRAIGHT) for ring in traced(envelope.edges.plus(Segments.of(boxes)), inside))
    return list(filter(counts, rings))


def tracing_of(envelope: Envelope, facing: float) -> Tracing:
    """Its yaw is the nearest to `facing` that fits. An outline that is too thin or too large is refused."""
    rounds = _distinct(envelope.rounds)
    turn = (tracing := Tracing(_yaw(envelope, rounds, facing), [], rounds)).turn
    rings = [ring / turn for ring in _outline(envelope, [each.box(turn) for each in rounds])]
    size = np.ptp(as_pairs(np.concatenate(rings)), axis=0) if Segments.of(rings).area > 0 else np.zeros(2)
    if size.min() < THINNEST:
        raise MansardError(f"The blockout is too thin: a building is at least {THINNEST} m wide")
    check_size(size)
    return tracing._replace(rings=rings)
