"""Triangles in a house of each style, dressing included, and the processor time that a look new to the file takes.

python benchmarks/looks.py [SEEDS]
"""

import sys
import time

import numpy as np

import mansard
from mansard.engine.brief.vocabulary import STYLES
from mansard.engine.looks.appearance import appearances_of
from mansard.primitives_library import Kit, bonds, textures


def triangles(building, low_detail):
    appearances, which = appearances_of(building, building.kit)
    kits = (Kit(building.kit, low_detail, each.finish) for each in appearances)
    meshes = (kit.mesh(*each[:3], each.bend, each.damage) for kit, each in zip(kits, appearances, strict=True))
    return int(np.array([(mesh.face_sizes - 2).sum() for mesh in meshes])[which].sum())


def seconds_to_place(building):
    """With no texture remembered, in a file that has none of its meshes or materials."""
    from mansard.addon.export.writers import scratch_scene

    for remembered in (textures._indexed, bonds._noise, bonds._streaks):
        remembered.cache_clear()
    start = time.process_time()
    with scratch_scene(building):
        return time.process_time() - start


def main(seeds):
    print("| Style | Triangles, median | Most | Low detail, median | Most | Seconds |\n|---|---|---|---|---|---|")
    for style in STYLES:
        brief = {"type": "house", "style": style}
        houses = [mansard.generate(brief=brief, seed=seed, source="grammar").building for seed in range(seeds)]
        full, low = ([triangles(house, low_detail) for house in houses] for low_detail in (False, True))
        counts = " | ".join(f"{figure(each):,.0f}" for each in (full, low) for figure in (np.median, max))
        print(f"| {style} | {counts} | {seconds_to_place(houses[0]):.2f} |")


if __name__ == "__main__":
    import bpy  # noqa: F401

    main(int(sys.argv[1]) if sys.argv[1:] else 8)
