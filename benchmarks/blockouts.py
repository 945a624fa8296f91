"""How well filled blockouts match in plan and height, on shapes that the networks were not trained on."""

import argparse
from collections.abc import Callable
from itertools import product

import numpy as np
import shapely

import mansard
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building.contact import touching_pairs
from mansard.engine.catalogue import CLASS_INDEX, IS_ROOF, Tag, tagged

Rng = np.random.Generator
# Rows of x, y, width, depth and height, in steps of 4 m.
Boxes = np.ndarray

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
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
    return np.array([[0, 0, *rng.uniform(2, 30, 2), rng.uniform(2.6, 15)]]) / 4


def any_l_or_u(rng: Rng) -> Boxes:
    (width, depth), height = rng.uniform([12, 4], [30, 10]), rng.uniform(2.6, 15)
    left, right = rng.uniform(3, width / 2 - 1.5, 2)
    wings = [
        [0, 0, left, depth + rng.uniform(3, 12), height],
        [width - right, 0, right, depth + rng.uniform(3, 12), height],
    ]
    return np.array([[0, 0, width, depth, height], *wings[: rng.integers(1, 3)]]) / 4


SHAPES: dict[str, Callable[[Rng], Boxes]] = {
    "Boxes of any size from 2 m": any_box,
    "Ls and Us of any size": any_l_or_u,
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


def matching(boxes: Boxes, seed: int) -> tuple[float, float, bool, bool]:
    """The footprints' overlap, the miss at the highest eaves, whether a roof bends, and soundness.

    The blockout is turned and moved at random. The building is measured from its foundations and outer walls.
    """
    rng = np.random.default_rng(seed)
    turn, shift = np.exp(2j * np.pi * rng.random()), rng.uniform(-50, 50, 2) @ [1, 1j]
    vertices, triangles = mesh_of(boxes)
    plan = vertices[:, :2] @ [1, 1j] * turn + shift
    points = np.column_stack([plan.real, plan.imag, vertices[:, 2]])
    result = mansard.fill_blockout(rng.choice(TRAITS["type"]), points, triangles, seed)
    building, (x, y, _) = result.building, result.building.location
    grid, pieces = building.grid, building.pieces

    def outline(corners: np.ndarray) -> shapely.Geometry:
        return shapely.union_all(shapely.convex_hull(shapely.multipoints(np.stack([corners.real, corners.imag], -1))))

    ground = pieces[pieces.classes == CLASS_INDEX["foundation"]]
    halves = grid.cell_sizes(ground)[:, None, :2] / 2 + grid.wall / 2
    corners = (grid.centres(ground)[:, None, :2] + halves * (2 * _CORNERS[::2, :2] - 1)) @ [1, 1j]
    built = outline((corners * np.exp(1j * np.radians(building.yaw)) + complex(x, y)).conj())
    wanted = outline(plan.reshape(-1, 8))
    # The eaves are where a roof has its foot, or a deck lies.
    tops = pieces[tagged(Tag.ROOF | Tag.SLAB)[pieces.classes]]
    highest = boxes[boxes[:, 4].argmax()]
    feet = grid.to_metres(tops.positions - tops.half_extents() * IS_ROOF[tops.classes, None] * [0, 0, 1])[:, 2]
    eaves = np.abs(feet - 4 * highest[4]).min()
    return (built & wanted).area / (built | wanted).area, float(eaves), _bends(building) > _BENT, result.report.sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=7000)
    options = parser.parse_args()
    print(
        "| Shapes | Median overlap | Worst | Highest eaves within 0.3 m | A roof bends | Sound |\n" + "|---" * 6 + "|"
    )
    for name, make in SHAPES.items():
        seeds = range(options.seed, options.seed + options.shapes)
        overlap, eaves, bent, sound = np.array([matching(make(np.random.default_rng(seed)), seed) for seed in seeds]).T
        shares = (f"{np.mean(each):.0%}" for each in (eaves <= 0.3, bent, sound))
        print("|", " | ".join([name, f"{np.median(overlap):.3f}", f"{overlap.min():.3f}", *shares]), "|", flush=True)


if __name__ == "__main__":
    main()
