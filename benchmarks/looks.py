"""Triangles in houses, with their dressing and doors but no furniture; and the processor time that a new look takes.

python benchmarks/looks.py triangles [ROUNDS]: each style, plain and in each condition, on the house types by turns
python benchmarks/looks.py seconds
"""

import sys
import time
from itertools import product

import numpy as np

import mansard
from mansard.engine.brief.vocabulary import STYLES
from mansard.engine.catalogue import CLASS_INDEX, Tag, tagged
from mansard.engine.looks.appearance import appearances_of
from mansard.primitives_library import Kit, bonds, textures

HOUSES = ("house", "cottage", "bungalow", "farmhouse", "cabin", "villa", "hut", "longhouse")
CONDITIONS = ("", "old", "abandoned", "ruined", "overgrown", "snowy", "lit")
BUDGETS = 40_000, 5_000


def triangles(building, low_detail):
    appearances, which = appearances_of(building, building.kit)
    counts, is_furniture = np.zeros(len(appearances), int), tagged(Tag.FURNITURE)
    for number, each in enumerate(appearances):
        if not is_furniture[CLASS_INDEX[each.class_name]]:
            mesh = Kit(building.kit, low_detail, each.finish).mesh(*each[:3], each.bend, each.damage)
            counts[number] = (mesh.face_sizes - 2).sum()
    return int(counts[which].sum())


def count_triangles(rounds):
    rows = []
    for seed, (turn, (number, style), (step, condition)) in enumerate(
        product(range(rounds), enumerate(STYLES), enumerate(CONDITIONS))
    ):
        house = HOUSES[(turn + number + step + number // len(HOUSES)) % len(HOUSES)]
        brief = {"type": house, "style": style} | ({"condition": [condition]} if condition else {})
        building = mansard.generate(brief=brief, seed=seed).building
        rows.append(((house, style, condition or "none"), [triangles(building, low) for low in (False, True)]))
        if np.greater_equal(rows[-1][1], BUDGETS).any():
            print("over:", *rows[-1], f"seed {seed}, {len(building.pieces)} pieces")
    print("| | Houses | Triangles, median | Most | Low detail, median | Most | Within both |\n" + "|---" * 7 + "|")
    for name in (*HOUSES, "none", *CONDITIONS[1:], "all"):
        own = np.array([counts for names, counts in rows if name in (*names, "all")])
        figures = " | ".join(f"{figure(each):,.0f}" for each in own.T for figure in (np.median, max))
        print(f"| {name} | {len(own)} | {figures} | {(own < BUDGETS).all(axis=1).sum()} |")


def seconds_to_place(building):
    """With no texture remembered, in a file that has none of its meshes or materials."""
    from mansard.addon.export.writers import scratch_scene

    for remembered in (textures._indexed, bonds._noise, bonds._streaks):
        remembered.cache_clear()
    start = time.process_time()
    with scratch_scene(building):
        return time.process_time() - start


def time_new_looks():
    import bpy  # noqa: F401

    for style in STYLES:
        house = mansard.generate(brief={"type": "house", "style": style}, seed=0).building
        print(f"| {style} | {seconds_to_place(house):.2f} |")


if __name__ == "__main__":
    time_new_looks() if sys.argv[1:] == ["seconds"] else count_triangles(int(sys.argv[2]) if sys.argv[2:] else 1)
