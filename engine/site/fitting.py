"""Standing a building on the ground, where its `location` and `yaw` put it."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import IS_SLAB
from ..pipeline.results import Edit, EditSteps
from ..restyling.dressing import redressing, ruled_dressing, with_dressing
from ..soundness import Report, check
from ..steps import finish, showing
from .checking import checking_on_site
from .doors import Doors
from .ground import Ground, NoGround
from .groundworks import Groundworks
from .land import NEAR, Adjacent, Land, Site, site_of, with_site
from .platform import Platform
from .plot import Neighbour, ring_of
from .polygons import as_complex, as_pairs
from .siting import on_the_land, points_under, set_down, sited

_AROUND, _FINEST, _MOST_SAMPLES = 16.0, 0.5, 100  # metres, metres, and to a side
_LEVEL = 0.1  # metres
_MOST_NEW_DOORS = 8


class _Frame:
    """Between a building's own plan and Blender's."""

    def __init__(self, building: Building) -> None:
        self.origin, self.turn = complex(*building.location[:2]), np.exp(1j * np.radians(building.yaw))

    def to_world(self, points: np.ndarray) -> np.ndarray:
        return as_pairs((self.origin + self.turn * points).conj())

    def from_world(self, pairs: np.ndarray) -> np.ndarray:
        return (as_complex(pairs).conj() - self.origin) / self.turn


def _filled_out(samples: np.ndarray) -> np.ndarray:
    """Beyond the mesh, its edge carries on."""
    while (missing := np.isnan(samples)).any():
        around = np.pad(samples, 1, constant_values=np.nan)
        nearest = np.fmax.reduce([around[2:, 1:-1], around[:-2, 1:-1], around[1:-1, 2:], around[1:-1, :-2]])
        samples = np.where(missing, nearest, samples)
    return samples


def _survey(platform: Platform, ground: Ground) -> tuple[Land, float]:
    """The land over the world's zero, and the highest ground under the platform."""
    frame, under = _Frame(platform.building), points_under(platform)
    low, size = (complex(each(under.real), each(under.imag)) for each in (np.min, np.ptp))
    size += 2 * _AROUND * (1 + 1j)
    step = round(max(_FINEST, size.real / _MOST_SAMPLES, size.imag / _MOST_SAMPLES), 2)
    corner = complex(np.round(low - _AROUND * (1 + 1j), 2))
    nodes = corner + step * (np.arange(int(size.real / step) + 2)[:, None] + 1j * np.arange(int(size.imag / step) + 2))
    # A peak between the samples is one of the mesh's vertices.
    vertices = ground.near(frame.to_world(under)).vertices
    vertices = vertices[np.argsort(-vertices[:, 2])[:4000]]
    peaks = frame.from_world(vertices)
    peaks = peaks[platform.outline(platform.deck | platform.floored).contains(peaks)]
    heights = ground.heights(frame.to_world(np.concatenate([nodes.ravel(), under, peaks])))
    if np.isnan(beneath := heights[nodes.size :]).all() or np.isnan(heights[: nodes.size]).all():
        raise NoGround
    land = Land(corner, step, _filled_out(heights[: nodes.size].reshape(nodes.shape)))
    return land, float(max(np.nanmax(beneath), land.heights(under).max()))


def _adjacent(platform: Platform, neighbours: Sequence[Neighbour]) -> tuple[Adjacent, ...]:
    frame, own = _Frame(platform.building), platform.outline(platform.floored)
    rings = (Adjacent(ring_of(outline, frame.origin) / frame.turn, height) for outline, height in neighbours)
    return tuple(each for each in rings if Site(neighbours=(each,)).clearances(own.starts).min() < NEAR)


def _on_ground(building: Building, ground: Ground | None, neighbours: Sequence[Neighbour] | None) -> Building:
    """With its site, and at its floor level. What the artist stood on the old land stands on the new."""
    old = site_of(building)
    site = Site(None, old.neighbours if neighbours is None else _adjacent(Platform(building, old), neighbours))
    if ground is None:
        return with_site(building, replace(site, land=old.land))
    land, highest = _survey(platform := Platform(building, site), ground)
    x, y, _ = building.location
    # Its floor is clear of the land by half a slab, so the land may touch its zero.
    foot = building.grid.to_metres(platform.origin - np.array([0, 0, building.look.get("raised", 0)]))[2]
    level = round(highest - float(foot), 3)
    if foot < platform.height and np.ptp(land.samples) < _LEVEL:  # its own podium will do
        return with_site(replace(building, location=(x, y, level)), site)
    building = with_site(replace(building, location=(x, y, level)), replace(site, land=(land := land.lowered(level))))
    items = building.dressing
    if (by_hand := on_the_land(items, platform) & (items.found_in(ruled_dressing(building)) < 0)).any():
        flat = Land(0, 1, np.full((2, 2), platform.height))
        before = set_down(items[by_hand], building, old.land or flat)
        by_hand[by_hand] = np.abs(before.positions[:, 2] - items.positions[by_hand, 2]) < 50
        building = with_dressing(building, items[~by_hand] + set_down(items[by_hand], building, land))
    return building


def _with_ways_in(building: Building, free: np.ndarray) -> Generator[None, None, tuple[Building, np.ndarray]]:
    """With a mask of the pieces that stay. If no door can be reached after all, the old ones are left as they were."""
    site, pieces, everything = site_of(building), building.pieces, np.ones(len(free), bool)
    if not site.land or not building.massing:
        return building, everything
    stranded = Groundworks(building, site, site.land).ways[1]
    if not stranded and (yield from checking_on_site(sited(building))).sound:
        return building, everything
    doors, excused = Doors(building, free), _unreached(check(pieces, building.grid), pieces)
    doors.close(pieces.positions[stranded])
    for _ in range(_MOST_NEW_DOORS):
        changed = doors.building()
        unreached = _unreached((yield from checking_on_site(sited(changed))), changed.pieces)
        if len(unreached) <= len(excused):
            return changed, doors.shell.kept
        if not doors.open(Groundworks(changed, site, site.land), unreached):
            break
    return building, everything


def _unreached(report: Report, pieces: Pieces) -> np.ndarray:
    """The positions of those floor tiles."""
    faulty = pieces[
        np.array([each for fault in report.faults if fault.rule == "walkable" for each in fault.pieces], int)
    ]
    return faulty.positions[IS_SLAB[faulty.classes]]


def fitting_to_ground(
    building: Building, ground: Ground | None, neighbours: Sequence[Neighbour] | None = None, locked: Any = None
) -> EditSteps:
    """With no `ground` or no `neighbours`, those that it has stay. The `locked` pieces do not change."""
    count = len(building.pieces)
    free = np.ones(count, bool) if locked is None else ~np.asarray(locked, bool)
    building = _on_ground(building, ground, neighbours)
    yield 0.2
    building, kept = yield from showing(0.5, _with_ways_in(building, free))
    building = yield from showing(0.7, redressing(building))
    report = yield from showing(0.9, checking_on_site(building))
    return Edit(building, report, 0, np.flatnonzero(kept), count - int(kept.sum()))


def fit_to_ground(building: Building, ground: Ground | None, neighbours: Sequence[Neighbour] | None = None) -> Edit:
    """Run `fitting_to_ground` to its end."""
    return finish(fitting_to_ground(building, ground, neighbours))
