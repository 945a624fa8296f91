"""Buildings on random slopes, judged from their collision and the terrain's own triangles."""

import argparse
import sys
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import shapely
from scipy import ndimage
from solids import Solid, solids_of

import mansard
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue import CLASS_INDEX, IS_DOOR, IS_DRESSING, Tag
from mansard.engine.looks.appearance import items_of
from mansard.engine.shaping.on_site import IS_GROUNDWORK

_STEP = 0.1  # metres between the places where the player is tried
_CLIMB = 0.11  # from one of those to the next: 45 degrees and a centimetre, and less than a foundation's edge
_RADIUS, _HEIGHT = 0.3, 1.8
_AROUND = 3.0  # metres of open land, beyond all that is built, that the walk has to reach
_POSTS = ("land_post", "stilt")


class Hill:
    """A plane with rolls on it, on a 2 m grid. It is as steep as `degrees` at its steepest, or nearly."""

    def __init__(self, degrees: float, rng: np.random.Generator) -> None:
        self._axis = np.arange(-90, 91, 2.0)
        points = self._axis[:, None] + 1j * self._axis
        ways, slope = np.exp(2j * np.pi * rng.random(4)), np.tan(np.radians(degrees))
        rolls = [
            size * np.sin((points / way).real / size + rng.uniform(0, 7))
            for way, size in zip(ways[1:], (2, 5, 9), strict=True)
        ]
        self._z = slope * (0.8 * (points / ways[0]).real + 0.2 * np.mean(rolls, axis=0)) + rng.uniform(-50, 50)
        numbers = np.arange(points.size).reshape(points.shape)
        quads = np.stack([numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]], axis=-1)
        self.ground = mansard.Ground(np.stack([points.real, points.imag, self._z], -1), quads[..., [0, 1, 2, 0, 2, 3]])

    def heights(self, points: np.ndarray) -> np.ndarray:
        """Of the same triangles, worked out apart from `Ground`."""
        (x, y), (u, v) = (np.moveaxis(each, -1, 0) for each in np.divmod((points - self._axis[0]) / 2, 1))
        x, y, z, both = x.astype(int), y.astype(int), self._z, np.minimum(u, v)
        return (
            z[x, y] * (1 - u - v + both) + z[x + 1, y] * (u - both) + z[x, y + 1] * (v - both) + z[x + 1, y + 1] * both
        )


def _solids(building: mansard.Building) -> list[Solid]:
    """Those within a player's reach of the lowest floor, and the groundworks. Doors are shut."""
    items = items_of(building)
    floor = building.pieces.positions[building.pieces.classes == CLASS_INDEX["foundation"], 2].min()
    wanted = (~IS_DRESSING[items.classes] & (items.positions[:, 2] < floor + 400)) | IS_GROUNDWORK[items.classes]
    solids = solids_of(building, wanted, {})
    slabs = solids_of(building, items.classes == CLASS_INDEX["foundation"], {"foundation": "foundation's mesh"})
    return solids + [each._replace(name="slab") for each in slabs]


def _widest_gap(solids: list[Solid], hill: Hill) -> float:
    """Metres of air under the rim of the lowest floor. On posts: under each post, if no corner of a slab lacks one."""
    slabs, posts = ([each for each in solids if each.name in names] for names in (("slab",), _POSTS))
    if posts:
        points = np.array([each.points[:, :2].mean(axis=0) for each in posts])
        corners = np.vstack([shapely.get_coordinates(each.plan().simplify(0.6)) for each in slabs])
        in_the_air = corners[hill.heights(corners) < slabs[0].points[:, 2].min() - 0.05]
        if np.linalg.norm(in_the_air[:, None] - points, axis=2).min(axis=1).max(initial=0) > 2.0:
            return np.inf
    else:
        floor = shapely.union_all([each.plan().buffer(0.02) for each in slabs]).buffer(-0.02)
        # A terrace beside the floor is carried by walls of its own, whose line is tried instead.
        paving = [each.plan().buffer(0.02) for each in solids if each.name == "terrace_paving"]
        whole = shapely.union_all([floor.buffer(0.02), *paving]).buffer(-0.02)
        points = shapely.get_coordinates(shapely.segmentize(shapely.boundary(whole), 0.4))
    bearing = [each for each in solids if each.name in _POSTS or IS_GROUNDWORK[CLASS_INDEX.get(each.name, 0)]]
    reached = np.array([each.points[:, 2].max() for each in posts] or [slabs[0].points[:, 2].min()] * len(points))
    for solid in sorted(bearing, key=lambda each: -each.points[:, 2].max()):
        low, high = solid.spans(points)
        is_a_sill = solid.name == "cellar_door"  # the doorway above it is no gap
        reached = np.where(high > (-np.inf if is_a_sill else reached - 0.05), np.minimum(reached, low), reached)
    return float((reached - hill.heights(points)).max())


def _through_the_floor(solids: list[Solid], hill: Hill) -> float:
    """Metres by which the land rises over the top of a floor or a terrace."""
    over = []
    for slab in (each for each in solids if each.name in ("slab", "terrace_paving", "cellar_floor")):
        (x0, y0, _), (x1, y1, top) = slab.points.min(axis=0), slab.points.max(axis=0)
        points = np.mgrid[x0:x1:0.25, y0:y1:0.25].reshape(2, -1).T
        points = np.vstack([points[shapely.contains_xy(slab.plan(), *points.T)], slab.points[:, :2]])
        over.append(hill.heights(points).max() - top)
    return max(over)


def _walk(solids: list[Solid], hill: Hill) -> tuple[np.ndarray, np.ndarray]:
    """The corner of a grid, and on it a mask of where a player gets to from the open land."""
    everything = np.vstack([each.points for each in solids])
    low, high = everything[:, :2].min(axis=0) - _AROUND, everything[:, :2].max(axis=0) + _AROUND
    points = np.moveaxis(np.mgrid[low[0] : high[0] : _STEP, low[1] : high[1] : _STEP], 0, -1)
    surface, floor = hill.heights(points), max(each.points[:, 2].max() for each in solids if each.name == "slab")
    areas, spans = [], []
    for solid in solids:
        (x0, y0), (x1, y1) = ((end(solid.points[:, :2], axis=0) - low) // _STEP for end in (np.min, np.max))
        areas.append(area := np.s_[int(x0) : int(x1) + 2, int(y0) : int(y1) + 2])
        spans.append(solid.spans(points[area]))
        if not solid.tags & (Tag.WALL | Tag.DOOR | Tag.RAIL):
            surface[area] = np.maximum(surface[area], np.where(spans[-1][1] < floor + 0.05, spans[-1][1], -np.inf))
    blocked = np.zeros(surface.shape, bool)
    for solid, area, (bottom, top) in zip(solids, areas, spans, strict=True):
        # A door counts from its lintel down.
        bottom = np.where(np.isfinite(top) & bool(solid.tags & Tag.DOOR), floor, bottom)
        blocked[area] |= (top > surface[area] + 0.05) & (bottom < surface[area] + _HEIGHT)
    blocked[1:] |= np.abs(np.diff(surface, axis=0)) > _CLIMB
    blocked[:, 1:] |= np.abs(np.diff(surface, axis=1)) > _CLIMB
    reach = round(_RADIUS / _STEP)
    disc = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) < reach
    labels, _ = ndimage.label(~ndimage.binary_dilation(blocked, disc))
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return low, np.isin(labels, rim[rim > 0])


def _entrances(building: mansard.Building, solids: list[Solid], hill: Hill) -> tuple[int, int]:
    """How many of its lowest floor's outer doors can be walked up to, and of how many, but for a closed court's."""
    pieces, (corner, reached) = building.pieces, _walk(solids, hill)
    walls = shapely.union_all(
        [
            each.plan().buffer(0.03)
            for each in solids
            if each.tags & (Tag.WALL | Tag.DOOR) and not each.tags & (Tag.ARCH | Tag.RAIL)
        ]
    )
    enclosed = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(walls))))
    outcomes = []
    for index in np.flatnonzero(IS_DOOR[pieces.classes] & (pieces.classes != CLASS_INDEX["inner_door"])).tolist():
        if own := [each.plan() for each in solids if each.item == index]:
            # Where a player stands to open it.
            before = shapely.get_coordinates(
                (shapely.union_all(own).centroid.buffer(0.8) - enclosed.buffer(_RADIUS)).segmentize(_STEP)
            )
            outcomes += [bool(reached[*np.rint((before - corner) / _STEP).astype(int).T].any())] if len(before) else []
    return sum(outcomes), len(outcomes)


def sample(seed: int, steepest: float) -> tuple[mansard.Building, Hill, bool, float]:
    """With whether it is sound, and the seconds that fitting it took."""
    rng = np.random.default_rng(seed)
    hill, name = Hill(rng.uniform(0, steepest), rng), list(TYPES)[seed % len(TYPES)]
    building = mansard.generate(name, seed, furniture=0).building
    building = replace(building, location=(*rng.uniform(-10, 10, 2).tolist(), 0), yaw=float(rng.uniform(-180, 180)))
    start = time.process_time()
    edit = mansard.fit_to_ground(building, hill.ground)
    return edit.building, hill, edit.report.sound, time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--buildings", type=int, default=500)
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--steepest", type=float, default=25, help="degrees")
    options = parser.parse_args()
    counts, seconds = Counter(), []
    for seed in range(options.seed, options.seed + options.buildings):
        building, hill, sound, taken = sample(seed, options.steepest)
        solids = _solids(building)
        gap, over, (walkable, doors) = (
            _widest_gap(solids, hill),
            _through_the_floor(solids, hill),
            _entrances(building, solids, hill),
        )
        passed = {"No gap beneath": gap < 0.05, "No ground through a floor": over < 0.01}
        passed |= {"Every entrance walkable": walkable == doors, "Sound": sound}
        counts.update({name: int(each) for name, each in passed.items()} | {"Entrances": doors})
        seconds.append(taken)
        if not all(passed.values()):
            print(
                f"{building.prompt}, seed {seed}: gap {gap:.2f}, over {over:.2f}, "
                f"{walkable} of {doors} doors, {sound=}",
                file=sys.stderr,
            )
    print("| Buildings |", " | ".join(counts), "| Median seconds to fit |\n" + "|---" * (len(counts) + 2) + "|")
    print(
        f"| {len(seconds)} |", " | ".join(str(int(each)) for each in counts.values()), f"| {np.median(seconds):.2f} |"
    )


if __name__ == "__main__":
    main()
