"""How many cells of a filled blockout match it, on shapes that neither the grammar nor real footprints have."""

import argparse
from collections.abc import Callable
from itertools import product

import numpy as np

import mansard
from mansard.engine.brief.traits import TRAITS
from mansard.engine.catalogue import CELL, IS_ROOF, IS_SLAB
from mansard.engine.soundness.air import Air
from mansard.engine.soundness.surfaces import Surfaces

Rng = np.random.Generator
# Rows of x, y, width, depth and storeys, in cells.
Boxes = np.ndarray

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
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


SHAPES: dict[str, Callable[[Rng], Boxes]] = {
    "Overlapping cubes": overlapping,
    "Wings one cell wide": thin_wings,
    "Separate parts": separate_parts,
    "A winding ramp of cubes": winding,
}


def mesh_of(boxes: Boxes) -> tuple[np.ndarray, np.ndarray]:
    vertices = np.pad(boxes[:, None, :2], ((0, 0), (0, 0), (0, 1))) + _CORNERS * boxes[:, None, 2:]
    return 4.0 * vertices.reshape(-1, 3), (_TRIANGLES + 8 * np.arange(len(boxes))[:, None, None]).reshape(-1, 3)


def matching(boxes: Boxes, seed: int) -> tuple[int, int, bool]:
    """Cells in both, cells in either, and soundness. The blockout is turned and moved at random.

    A built cell is one whose centre outside air cannot reach. Attics, the floorless space under a pitched roof,
    rise above the blockout by design, and count neither way.
    """
    rng = np.random.default_rng(seed)
    turn, shift = np.exp(2j * np.pi * rng.random()), rng.uniform(-50, 50, 2) @ [1, 1j]

    def placed(points: np.ndarray) -> np.ndarray:
        plan = points[:, :2] @ [1, 1j] * turn + shift
        return np.column_stack([plan.real, plan.imag, points[:, 2]])

    vertices, triangles = mesh_of(boxes)
    result = mansard.fill_blockout(rng.choice(TRAITS["type"]), placed(vertices), triangles, seed)
    pieces = result.building.pieces
    cells = np.indices((28, 28, 10)).reshape(3, -1).T - [2, 2, 0]
    low, high = np.pad(boxes[:, :2], ((0, 0), (0, 1))), np.pad(boxes[:, :2], ((0, 0), (0, 1))) + boxes[:, 2:]
    wanted = ((cells[:, None] >= low) & (cells[:, None] < high)).all(axis=2).any(axis=1)

    centres = placed(4 * (cells + 0.5)) * [100, -100, 100]
    plan = centres[:, :2] @ [1, 1j] * np.exp(-1j * np.radians(result.building.yaw))
    centres[:, :2] = np.column_stack([plan.real, plan.imag])
    surfaces = Surfaces(pieces)
    within = ((centres > pieces.positions.min(axis=0) - CELL) & (centres < pieces.positions.max(axis=0) + CELL)).all(1)
    built, points = np.zeros(len(cells), bool), np.rint(centres[within] - surfaces.origin).astype(int)
    built[within] = ~Air(surfaces).is_outside(points)
    floored = np.zeros(len(cells), bool)
    floored[within] = surfaces.has(IS_SLAB, np.rint(points / 100).astype(int) * 100 - [0, 0, CELL // 2])
    tops = wanted.reshape(28, 28, 10).any(axis=2, keepdims=True).repeat(10, axis=2).ravel()
    attic = tops & ~wanted & ~floored & IS_ROOF[pieces.classes].any()
    built &= ~attic
    return int((built & wanted).sum()), int((built | wanted).sum()), result.report.sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=7000)
    options = parser.parse_args()
    print("| Shapes | Cells matching | Worst shape | Sound |\n|---|---|---|---|")
    for name, make in SHAPES.items():
        seeds = range(options.seed, options.seed + options.shapes)
        both, either, sound = np.array([matching(make(np.random.default_rng(seed)), seed) for seed in seeds]).T
        print(
            f"| {name} | {both.sum() / either.sum():.1%} | {(both / either).min():.1%} | {sound.mean():.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
