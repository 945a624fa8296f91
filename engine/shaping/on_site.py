"""The part of each bend that a building's site decides: cuts at party walls, and how things meet the land."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_DRESSING, PIECE_CLASSES, PLACES, Tag, class_mask, tagged
from ..catalogue.dressing import Dressing
from ..catalogue.groundworks import GROUNDWORKS
from ..site.drops import Stance, drop_of
from ..site.footprint import rim_of, sides_of
from ..site.land import Land, Site
from ..site.neighbours import gaps_ahead
from .bend import Bend
from .item import Item, tidy
from .layout import Layout

_LOW = 2.3  # metres
_OVERHANG = 1.7  # metres that anything may reach beyond a wall
_SLOPE_STEP = 0.04

IS_GROUNDWORK = class_mask(*(entry.name for entry in GROUNDWORKS))
STANDS_ON_LAND = (PLACES == "floor") & IS_DRESSING & ~tagged(Tag.FURNITURE | Tag.LEAF)
FOLLOWS_THE_SLOPE = STANDS_ON_LAND & np.array(
    [
        entry.room[2][1] < _LOW if isinstance(entry, Dressing) else entry.half_extents[2] <= 100
        for entry in PIECE_CLASSES
    ]
)
REACHES_DOWN = IS_GROUNDWORK & ~class_mask("terrace_paving", "terrace_rail")


def cuts_of(layout: Layout, site: Site) -> dict[tuple[int, int], list[tuple[complex, complex]]]:
    """By column: a point and the outward normal of each line that it may not pass, halfway to a neighbour."""
    rim, face = rim_of(layout.cells.storeys > 0), layout.grid.wall / 2
    is_built = np.array([each.height > 0 for each in site.neighbours], bool)
    if not is_built.any() or not rim.any():
        return {}
    walls, sides = sides_of(layout.vertices, rim), np.argwhere(rim)
    # Eaves run on past a corner, and may meet a neighbour there, unless the wall round that corner is cut.
    gaps = gaps_ahead(site, walls, face, (-0.3, 0.03, 0.25, 0.5, 0.75, 0.97, 1.3))[is_built].min(axis=0)
    gap, is_cut = gaps[:, 1:-1].min(axis=1), np.zeros_like(rim)
    is_cut[rim] = gap < 2 * _OVERHANG
    x, y, turn = sides.T
    for end, way in ((0, -1), (-1, 1)):
        at_a_corner = (rim & ~is_cut)[x, y, (turn + way) % 4]
        gap = np.where(at_a_corner, np.minimum(gap, gaps[:, end]), gap)
    cuts: dict[tuple[int, int], list[tuple[complex, complex]]] = {}
    for n in np.flatnonzero(gap < 2 * _OVERHANG).tolist():
        outward = walls.outward[n]
        cuts.setdefault((x[n], y[n]), []).append((walls.starts[n] + outward * (face + gap[n] / 2), outward))
    return cuts


def cut(item: Item, bend: Bend, lines: Sequence[tuple[complex, complex]], scale: np.ndarray) -> Bend:
    rows = []
    for point, outward in lines:
        normal = 1j * complex(*item.along((outward / 1j).real, (outward / 1j).imag))
        normal /= abs(normal)
        distance = (complex(*item.at(point.real, point.imag)) / normal).real
        # From its box to the line, along the line's normal.
        if distance - abs(normal.real) * item.half[0] - abs(normal.imag) * item.half[1] < _OVERHANG:
            rows.append(tidy((normal.real, normal.imag, distance / scale[0])))
    return bend._replace(cuts=tuple(sorted(rows)))


def meeting_the_land(
    items: Pieces, stances: Sequence[Stance], land: Land, grid: Grid
) -> Iterator[dict[str, tuple[float, ...]]]:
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
