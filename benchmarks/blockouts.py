"""How well filled blockouts match in plan and height, on shapes that the networks were not trained on."""

import argparse
import sys
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

import numpy as np
import shapely
from solids import Solid, solids_of

import mansard
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building.contact import touching_pairs
from mansard.engine.catalogue import CLASS_INDEX, IS_ROOF, IS_SLOTLESS, Tag, tagged
from mansard.engine.looks.appearance import items_of
from mansard.engine.site.polygons import as_pairs
from mansard.engine.streets.geojson import Feature, features, projection_for

Rng = np.random.Generator
# Rows of x, y, width, depth and height, in steps of 4 m.
Boxes = np.ndarray

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
_AS_PLAIN = {"foundation": "foundation's mesh"} | dict.fromkeys(
    ("bay_window", "buttressed_wall", "loading_dock"), "wall"
)
_LEFT_OUT = ["kempen", "liechtenstein-latest", "moscow", "rome-piazza-vittorio-emanuele"]  # of training
_LIMITS = 1.7, 98  # metres across
_BENT = 5  # degrees
_TRIANGLES = _QUADS[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def overlapping(rng: Rng) -> Boxes:
    return rng.integers([0, 0, 2, 2, 1], [8, 8, 8, 8, 7], (rng.integers(3, 8), 5))


def thin_wings(rng: Rng) -> Boxes:
    wings = rng.integers([4, 4, 3, 1, 1], [8, 8, 10, 2, 5], (rng.integers(2, 6), 5))
    wings[::2] = wings[::2][:, [1, 0, 3, 2, 4]]
    return np.vstack([[4, 4, 4, 4, rng.integers(1, 5)], wings])


def separate_parts(rng: Rng) -> Boxes:
    plots = rng.permutation(9)[: rng.integers(2, 6)]
    return np.column_stack([plots // 3 * 7, plots % 3 * 7, rng.integers([1, 1, 1], [7, 7, 5], (len(plots), 3))])


def winding(rng: Rng) -> Boxes:
    path = np.cumsum(np.array([(2, 0), (0, 2), (-2, 0), (0, -2)])[rng.integers(4, size=9)], axis=0)
    return np.column_stack([path - path.min(axis=0), np.tile([3, 3], (9, 1)), 1 + np.arange(9) // rng.integers(2, 5)])


def any_box(rng: Rng) -> Boxes:
    return np.array([[0, 0, *np.exp(rng.uniform(np.log(2), np.log(30), 2)), rng.uniform(2, 15)]]) / 4


def any_l_or_u(rng: Rng) -> Boxes:
    """Each arm, and a U's gap, is from 2 m wide. Small ones are as likely as large."""
    depth, left, gap, right, *lengths = np.exp(rng.uniform(np.log(2), np.log(12), 6))
    width, height = left + gap + right * (is_a_u := rng.random() < 0.5), rng.uniform(2, 15)
    wings = [[0, 0, left, depth + lengths[0], height], [width - right, 0, right, depth + lengths[1], height]]
    return np.array([[0, 0, width, depth, height], *wings[: 1 + is_a_u]]) / 4


SHAPES: dict[str, Callable[[Rng], Boxes]] = {
    "Boxes of any size from 2 m": any_box,
    "Ls and Us of any size from 2 m": any_l_or_u,
    "Overlapping cubes": overlapping,
    "Wings 4 m wide": thin_wings,
    "Separate parts": separate_parts,
    "A winding ramp of cubes": winding,
}


def mesh_of(boxes: Boxes) -> tuple[np.ndarray, np.ndarray]:
    vertices = np.pad(boxes[:, None, :2], ((0, 0), (0, 0), (0, 1))) + _CORNERS * boxes[:, None, 2:]
    return 4.0 * vertices.reshape(-1, 3), (_TRIANGLES + 8 * np.arange(len(boxes))[:, None, None]).reshape(-1, 3)


def _bends(building: mansard.Building) -> float:
    """The greatest change of pitch, in degrees, between two pieces of one slope."""
    pieces = building.pieces
    slopes = pieces[
        IS_ROOF[pieces.classes] & np.char.endswith(np.array(list(CLASS_INDEX))[pieces.classes], "sloped_roof")
    ]
    first, second = touching_pairs(slopes.positions, slopes.half_extents())
    alike = (slopes.classes[first] == slopes.classes[second]) & (slopes.turns[first] == slopes.turns[second])
    halves = slopes.in_own_frame(slopes.upright_half_extents()) * building.grid.cell_sizes(slopes)
    pitch = np.degrees(np.arctan2(halves[:, 2], halves[:, 0]))
    return float(np.abs(pitch[first] - pitch[second])[alike].max(initial=0))


def _in_plan(building: mansard.Building) -> tuple[shapely.Geometry, list[Solid]]:
    """What its lowest walls and floors cover, bays and buttresses apart; and what covers it from above."""
    items = items_of(building)
    is_low = items.positions[:, 2] - building.pieces.positions[:, 2].min() < 400
    walls = tagged(Tag.WALL | Tag.DOOR | Tag.FOUNDATION)[items.classes] & ~IS_SLOTLESS[items.classes] & is_low
    solids = solids_of(building, walls | tagged(Tag.ROOF | Tag.SLAB)[items.classes], _AS_PLAIN)
    covered = shapely.union_all([each.plan().buffer(0.01) for each in solids if walls[each.item]]).buffer(-0.01)
    return covered, [each for each in solids if each.tags & (Tag.ROOF | Tag.SLAB)]


def _eaves(covers: list[Solid], outline: shapely.Geometry) -> float:
    """The lowest that the middle of the uppermost roof or deck is, over the walls of an outline."""
    points = shapely.get_coordinates(outline.buffer(-0.17, join_style="mitre").segmentize(1.0))
    lows, highs = np.array([each.spans(points) for each in covers]).transpose(1, 0, 2)
    lows, highs = (np.take_along_axis(each, highs.argmax(axis=0)[None], 0)[0] for each in (lows, highs))
    covered = np.isfinite(highs)
    return float((lows[covered] + highs[covered]).min(initial=np.inf) / 2)


def _overlap(built: shapely.Geometry, wanted: shapely.Geometry) -> float:
    return float((built & wanted).area / (built | wanted).area)


def matching(boxes: Boxes, seed: int) -> tuple[float, float, bool, bool]:
    """The footprints' overlap, the miss at the highest eaves, whether a roof bends, and soundness.

    The blockout is turned and moved at random.
    """
    rng = np.random.default_rng(seed)
    turn, shift = np.exp(2j * np.pi * rng.random()), rng.uniform(-50, 50, 2) @ [1, 1j]
    vertices, triangles = mesh_of(boxes)
    plan = vertices[:, :2] @ [1, 1j] * turn + shift
    points = np.column_stack([plan.real, plan.imag, vertices[:, 2]])
    result = mansard.fill_blockout(rng.choice(TRAITS["type"]), points, triangles, seed, furniture=0)
    built, covers = _in_plan(result.building)
    plans, top = shapely.convex_hull(shapely.multipoints(points[:, :2].reshape(-1, 8, 2))), boxes[:, 4].max()
    eaves = abs(_eaves(covers, shapely.union_all(plans[boxes[:, 4] == top])) - 4 * top)
    return _overlap(built, shapely.union_all(plans)), eaves, _bends(result.building) > _BENT, result.report.sound


def shapes(count: int, first: int, kinds: list[str]) -> None:
    print(
        "| Shapes | Median overlap | Worst | Highest eaves within 0.3 m | A roof bends | Sound |\n" + "|---" * 6 + "|"
    )
    for name in kinds:
        seeds = range(first, first + count)
        overlap, eaves, bent, sound = np.array([matching(SHAPES[name](np.random.default_rng(n)), n) for n in seeds]).T
        shares = (f"{np.mean(each):.0%}" for each in (eaves <= 0.3, bent, sound))
        print("|", " | ".join([name, f"{np.median(overlap):.3f}", f"{overlap.min():.3f}", *shares]), "|", flush=True)


def mapped(path: Path, regions: list[str], count: int, seed: int) -> Iterator[tuple[Feature, list[np.ndarray]]]:
    """Buildings at random, with their rings in metres."""
    found = [
        f for f in features(path) if isinstance(f, Feature) and f.region in regions and f.tags.building and f.polygons
    ]
    for index in np.random.default_rng(seed).permutation(len(found))[:count]:
        rings = (feature := found[index]).polygons[0]
        project = projection_for(rings[:1], feature.crs).to_metres
        yield feature, [as_pairs(project(ring)) for ring in rings]


def real_outlines(path: Path, regions: list[str], count: int, seed: int) -> None:
    rows, beyond, refused = [], 0, 0
    for number, (feature, (outer, *holes)) in enumerate(mapped(path, regions, count, seed)):
        wanted, tags = shapely.Polygon(outer, holes).buffer(0), feature.tags
        plot = mansard.Plot(outer, holes, storeys=tags.storeys and min(tags.storeys, 40), roof=tags.roof_form)
        try:
            result = mansard.build_on(tags.type or "house", plot, number, furniture=0)
        except mansard.MansardError as error:
            corners = shapely.get_coordinates(wanted.oriented_envelope)
            short, long = sorted(np.linalg.norm(np.diff(corners[:3], axis=0), axis=1))
            is_within = short >= _LIMITS[0] and long <= _LIMITS[1]
            beyond, refused = beyond + (not is_within), refused + is_within
            print(f"{feature.name}, {short:.1f} x {long:.1f} m: {error}", file=sys.stderr)
            continue
        rows.append((_overlap(_in_plan(result.building)[0], wanted), result.report.sound))
        if not result.report.sound or rows[-1][0] < 0.85:
            print(f"{feature.name}, seed {number}: {rows[-1][0]:.2f}, {result.verdict}", file=sys.stderr)
    overlap, sound = np.array(rows).T
    print("| Built | Beyond the limits | Refused within them | Median overlap | 1 in 20 under | Worst | Sound |")
    figures = (f"{each:.3f}" for each in np.quantile(overlap, (0.5, 0.05, 0)))
    print("|---" * 7 + "|\n|", " | ".join(map(str, [len(rows), beyond, refused, *figures, f"{sound.mean():.1%}"])), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", type=int, default=100, help="of each kind, or real outlines")
    parser.add_argument("--kinds", type=int, nargs="+", default=range(len(SHAPES)), help="by their rows, from 0")
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--osm", type=Path, metavar="GEOJSON", help="build on its outlines instead")
    parser.add_argument("--regions", nargs="+", default=_LEFT_OUT)
    options = parser.parse_args()
    if options.osm:
        real_outlines(options.osm, options.regions, options.shapes, options.seed)
    else:
        shapes(options.shapes, options.seed, [list(SHAPES)[number] for number in options.kinds])


if __name__ == "__main__":
    main()
