"""The part of each bend that a building's site decides: cuts at party walls, and how things meet the land."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_DRESSING, PIECE_CLASSES, PLACES, Tag, class_mask, tagged
from ..catalogue.dressing import Dressing
from ..catalogue.groundworks import GROUNDWORKS
from ..site.drops import Stance, drop_of
from ..site.footprint import cells_at_vertices, corners_of, rim_of
from ..site.ground import spans
from ..site.land import Land, Site
from ..site.polygons import Segments, as_complex
from .bend import Bend
from .item import Item, tidy
from .layout import Layout

_LOW = 2.3  # metres
_OVERHANG = 1.7  # metres that anything may reach beyond a wall
_NEXT_DOOR_EAVES = 0.9
_SAMPLING, _SAME_GAP = 0.1, 0.02  # metres, along and away from a neighbour's walls
_SLOPE_STEP = 0.04

IS_GROUNDWORK = class_mask(*(entry.name for entry in GROUNDWORKS))
STANDS_ON_LAND = (PLACES == "floor") & IS_DRESSING & ~tagged(Tag.FURNITURE | Tag.LEAF)
FOLLOWS_THE_SLOPE = STANDS_ON_LAND & np.array(
    [
        entry.room[2][1] < _LOW if isinstance(entry, Dressing) else entry.half_extents[2] <= 100
        for entry in PIECE_CLASSES
    ]
)
REACHES_DOWN = IS_GROUNDWORK & ~class_mask("terrace_paving", "terrace_rail", "cellar_floor")


class Cut(NamedTuple):
    point: complex
    outward: complex
    is_inner: bool  # along a side that has no outer wall


def _cuts(sides: Segments, walled: np.ndarray, face: float, points: np.ndarray) -> Iterator[Cut]:
    """Along some of a column's four sides, and halfway to the nearest of a neighbour's points that is in reach."""
    # A neighbour's eaves may pass before the next column, whose own must then give way.
    faces = np.where(walled, face, _NEXT_DOOR_EAVES)
    gaps = ((points[:, None] - sides.starts) / sides.outward).real - faces  # (points, sides)
    gaps = gaps[gaps.max(axis=1) < 2 * _OVERHANG]
    while len(gaps):
        nearest = gaps[gaps.max(axis=1).argmin()]
        # At a corner either side would do, so the one that leaves the most behind it.
        behind = (gaps > nearest - _SAME_GAP) & (nearest > nearest.max() - 3 * _SAMPLING)
        side = int(behind.sum(axis=0).argmax())
        gap = max(float(gaps[behind[:, side], side].min()), 0)
        yield Cut(
            sides.starts[side] + sides.outward[side] * (faces[side] + gap / 2), sides.outward[side], not walled[side]
        )
        gaps = gaps[~behind[:, side]]


def cuts_of(layout: Layout, site: Site) -> dict[tuple[int, int], list[Cut]]:
    """By column: the lines that nothing of it may pass."""
    covered, vertices, cuts = layout.cells.storeys > 0, layout.vertices, {}
    edges = Segments.of([each.ring for each in site.neighbours if each.height])
    if not len(edges.starts):
        return {}
    counts = (np.abs(edges.vectors) / _SAMPLING).astype(int) + 1
    owners, numbers = spans(0 * counts, counts)
    points, corners, rim = (
        edges.starts[owners] + edges.vectors[owners] * numbers / counts[owners],
        corners_of(vertices),
        rim_of(covered),
    )
    # Eaves turn the corner into a column that has no outer wall of its own.
    for x, y in np.argwhere(covered & (corners_of(cells_at_vertices(covered)) < 4).any(axis=-1)).tolist():
        sides, middle = Segments(np.roll(corners[x, y], 1), corners[x, y]), corners[x, y].mean()
        near = points[np.abs(points - middle) < np.abs(sides.starts - middle).max() + 3 * _OVERHANG]
        if np.abs(sides.vectors).min() > 0.01 and (found := list(_cuts(sides, rim[x, y], layout.grid.wall / 2, near))):
            cuts[x, y] = found
    return cuts


def cut(item: Item, bend: Bend, cuts: Sequence[Cut], scale: np.ndarray) -> Bend:
    """A piece that spans two columns passes the line between them."""
    middle, rows = complex(*(bend.shift or (0, 0))[:2]), []
    for point, outward, is_inner in cuts:
        normal = 1j * complex(*item.along((outward / 1j).real, (outward / 1j).imag))
        normal /= abs(normal)
        distance = (complex(*item.at(point.real, point.imag)) / normal).real
        box = as_complex(np.array(bend.quad or item.box)) * np.exp(1j * bend.yaw) + middle
        if distance - (box / normal).real.max() < _OVERHANG and not (is_inner and max(item.extents[:2]) > 0.5):
            rows.append(tidy((normal.real, normal.imag, distance / scale[0])))
    return bend._replace(cuts=tuple(sorted(rows)))


def meeting_the_land(items: Pieces, stances: Sequence[Stance], land: Land, grid: Grid) -> Iterator[dict[str, Any]]:
    """The fields of each one's bend."""
    points = np.array([stance.point for stance in stances])
    feet = np.array([stance.height for stance in stances]) - items.half_extents()[:, 2] / CELL * grid.storeys[0]
    # One that stands on a floor or a terrace stays level.
    slopes = land.slopes(points, 1.0) * (np.abs(land.heights(points) - feet) < 0.5)
    for index, stance, slope in zip(items.classes.tolist(), stances, slopes, strict=True):
        if REACHES_DOWN[index]:
            yield {"drop": drop_of(PIECE_CLASSES[index], stance, land, grid.wall / 2)}
        else:
            own = np.round(slope / stance.outward / _SLOPE_STEP) * _SLOPE_STEP
            yield {"slope": tidy((own.real, own.imag)) if own else ()}
