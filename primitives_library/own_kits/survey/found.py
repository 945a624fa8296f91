"""What the survey makes of one mesh."""

from typing import Any, NamedTuple

import numpy as np

from ....engine.own_kits.entries import Measures
from ..specimen import Specimen, tidy


class Found(NamedTuple):
    measures: Measures
    swatches: dict[str, float]  # the shares of what shows of it, the largest first
    misfit: float = 0.0  # among those of its class and family, only the best are on


def found(
    role: str,
    specimen: Specimen,
    turn: int,
    origin: tuple[float, ...] | np.ndarray,
    swatches: dict[str, float] | None = None,
    misfit: float = 0.0,
    **more: Any,
) -> Found:
    """`specimen` is as it was modelled."""
    box = tidy(*specimen.posed(turn, origin).bounds.ravel())
    measures = Measures(role, int(turn) % 4, tidy(*origin), box, detail=len(specimen.corners), **more)
    return Found(measures, swatches or {}, float(misfit))


def extent_of(pixels: np.ndarray, window: np.ndarray) -> tuple[float, ...]:
    """Of those that are set: from y to y and from z to z."""
    where = np.argwhere(pixels)
    low, high = window[0] + np.array([where.min(axis=0), where.max(axis=0) + 1]) / len(pixels) * np.ptp(window, axis=0)
    return tidy(low[0], high[0], low[1], high[1])


def is_arched(pixels: np.ndarray) -> bool:
    """Whether the outline of those that are set lacks its top corners."""
    (left, foot), (right, head) = np.argwhere(pixels).min(axis=0), np.argwhere(pixels).max(axis=0)
    rows = pixels[left : right + 1, foot : head + 1]
    widths = len(rows) - rows.argmax(axis=0) - rows[::-1].argmax(axis=0)
    return bool(widths[-1] < 0.75 * len(rows))
