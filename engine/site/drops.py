"""How far each groundwork has to reach, to meet the land where it stands."""

from typing import NamedTuple

import numpy as np

from ..catalogue import CELL
from ..catalogue.groundworks import LANDING, RISER, Steps
from ..catalogue.piece_class import PieceClass
from .land import Land

_BURIED = 0.3  # metres under the land, for what its samples miss
_STEP = 0.4  # metres: depths are rounded to this, so that meshes are shared
_STRIDE = 0.35  # to each side of a walker's line


class Stance(NamedTuple):
    """Where a thing really stands, once its building's bends have moved it. In metres."""

    point: complex
    outward: complex
    height: float
    bay: float  # the width of its cell

    def at(self, own: np.ndarray | complex) -> np.ndarray:
        """From its own frame."""
        return self.point + self.outward * np.asarray(own)


class Flight(NamedTuple):
    """In the frame of its steps."""

    risers: int  # the most that its class may have, if it never meets the land
    foot: complex
    heading: complex
    low: complex  # the corners of its plan, with a pace of land beyond its foot
    high: complex
    bridge: complex  # the far corner of its causeway, beside which it leaves the ground free

    def samples(self, spacing: float = 0.4) -> np.ndarray:
        size = self.high - self.low
        x, y = (np.linspace(0, each, int(each / spacing) + 2) for each in (size.real, size.imag))
        points = (self.low + x[:, None] + 1j * y).ravel()
        return points[(points.real >= self.bridge.real) | (np.abs(points.imag) <= self.bridge.imag)]


def flight_of(entry: Steps, stance: Stance, land: Land, face: float) -> Flight:
    half, front = entry.half_width(stance.bay), face + entry.reach + LANDING
    start, heading = (
        (front - LANDING / 2 + 1j * entry.way * half, 1j * entry.way) if entry.way else (front + 0j, 1 + 0j)
    )
    nosings = start + heading * entry.tread * np.arange(entry.most + 1)
    under = land.heights(stance.at(nosings[:, None] + 1j * heading * np.array([-_STRIDE, 0, _STRIDE]))).min(axis=1)
    landed = np.append(stance.height - RISER * np.arange(entry.most) <= under[:-1] + 0.02, True)
    foot = complex(nosings[risers := int(landed.argmax())])
    beyond = foot + 0.8 * heading
    low = complex(face, min(-half, beyond.imag))
    high = complex(max(front, beyond.real), max(half, beyond.imag))
    return Flight(risers, foot, heading, low, high, complex(face + entry.reach, half))


def drop_of(entry: PieceClass, stance: Stance, land: Land, face: float) -> tuple[float, float]:
    """As a `Bend` has it."""
    if isinstance(entry, Steps):
        flight = flight_of(entry, stance, land, face)
        depth = max(stance.height - land.heights(stance.at(flight.samples())).min(), (flight.risers + 1) * RISER)
        return _rounded_up(depth + _BURIED), round(flight.risers * RISER, 3)
    along = 1j * np.linspace(-1, 1, 7) * (stance.bay * entry.half_extents[1] / CELL + 0.25)
    drops = stance.height - land.heights(stance.at(along + np.array([[-0.3], [0.3], [1.2]])))
    return _rounded_up(max(drops.max(), 0) + _BURIED), -_rounded_up(-max(drops[1, 2:5].min(), 0)) + 0.0


def _rounded_up(metres: float) -> float:
    return round(float(np.ceil(metres / _STEP) * _STEP), 3)
