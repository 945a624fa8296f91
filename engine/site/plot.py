"""A plot: an outline to build on, and what is known of the building and its neighbours. All in Blender's frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

import numpy as np

from ..building.file import MAX_LOCATION
from ..errors import MansardError
from .envelope import Envelope, Heights
from .polygons import Segments, as_complex, simplified

_MOST_VERTICES = 200


class Neighbour(NamedTuple):
    outline: Any  # (n, 2) metres
    height: float = inf  # of its eaves. With 0 it is only kept clear, as a road is.


class Part(NamedTuple):
    """Of a building, with a height of its own."""

    outline: Any
    eaves: float
    underside: float = 0.0


@dataclass(frozen=True)
class Plot:
    """Lengths are in metres, and what is None is left to the brief and to the type's habits."""

    outline: Any  # (n, 2), to the outer faces of the walls, and either way round
    holes: Sequence[Any] = ()
    eaves: float | None = None
    storeys: int | None = None
    roof: str | None = None  # a form, as a brief names it
    ridge: float | None = None  # over the eaves
    ridge_along: Sequence[float] | None = None  # a direction in plan
    front: Sequence[float] | None = None  # toward the street
    base: float = 0.0  # the height of its floor, where it has no ground
    parts: Sequence[Part] = ()
    neighbours: Sequence[Neighbour] = ()


def in_plan(points: Any) -> np.ndarray:
    """Points or directions in Blender's frame, as complex numbers along the file's axes."""
    try:
        pairs = np.array(points, float)[..., :2]
        found = as_complex(pairs).conj()
    except (ValueError, TypeError, IndexError) as error:
        raise MansardError(f"An outline or a direction is not made of pairs of numbers: {error}") from error
    if not (np.abs(pairs) < MAX_LOCATION).all():
        raise MansardError(f"An outline has a point that is not a finite number within {MAX_LOCATION:,} m")
    return found


def ring_of(outline: Any, anchor: complex = 0) -> np.ndarray:
    """About the anchor, with its inside on its left."""
    ring, tolerance = np.ravel(in_plan(outline)) - anchor, 0.005
    while len(ring) > 2 and len(ring := simplified(ring, tolerance)) > _MOST_VERTICES:
        tolerance *= 2
    if len(ring) < 3:
        raise MansardError("An outline has no area")
    return ring if Segments.of([ring]).area > 0 else ring[::-1]


def plot_envelope(plot: Plot, anchor: complex, usual_eaves: float) -> Envelope:
    """`usual_eaves` are for what its parts leave uncovered, if it states none."""
    lengths = [plot.eaves, plot.ridge, *(each for part in plot.parts for each in part[1:])]
    if not all(0 <= each < inf for each in lengths if each is not None) or not abs(plot.base) < MAX_LOCATION:
        raise MansardError("A plot's heights must be finite, and its eaves and ridge not negative")
    whole = Segments.of([ring_of(each, anchor) for each in (plot.outline, *plot.holes)])
    if not plot.parts:
        return Envelope.flat(whole, whole.contains, plot.eaves)
    parts = [(Segments.of([ring_of(outline, anchor)]), eaves, underside) for outline, eaves, underside in plot.parts]

    def heights(points: np.ndarray) -> Heights:
        eaves, lowest = np.zeros(len(points)), np.full(len(points), inf)
        for outline, top, underside in parts:
            within = outline.contains(points)
            eaves[within], lowest[within] = np.maximum(eaves[within], top), np.minimum(lowest[within], underside)
        own = plot.eaves or usual_eaves
        # A part that starts above the building's own eaves stands on it.
        eaves = np.where(eaves > 0, eaves, own) * whole.contains(points)
        return Heights(eaves, np.where(lowest < own - 1, lowest, 0), eaves)

    edges = whole
    for outline, _, _ in parts:
        edges = edges.plus(outline)
    return Envelope(edges, heights)
