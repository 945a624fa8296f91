"""Renders the gallery: seeds 0 to 5 of each type word, each kit, a cut-away, and views at eye height.

python benchmarks/gallery.py docs/images [NAME...]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import eye_height
import numpy as np
from PIL import Image

import mansard
from mansard.addon.export.writers import scratch_scene
from mansard.addon.render.picture import render
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building.file import Building
from mansard.engine.catalogue import CELL
from mansard.primitives_library import KIT_NAMES


def picture(building: Building, size: tuple[int, int], without_storey: int | None = None) -> Image.Image:
    with TemporaryDirectory() as folder, scratch_scene(building) as scene:
        if without_storey:
            cut_at = building.grid.to_metres(np.array([0, 0, without_storey * CELL]))[2] - 0.01
            bpy.data.batch_remove([each for each in scene.objects if each.location.z >= cut_at])
        render(scene, Path(folder, "tile.png"), size, 12, 52 if without_storey else None)
        return Image.open(Path(folder, "tile.png")).convert("RGB")


def sheet(tiles: list[Image.Image], columns: int) -> Image.Image:
    width, height = tiles[0].size
    whole = Image.new("RGB", (columns * width, -(-len(tiles) // columns) * height), "white")
    for place, tile in enumerate(tiles):
        whole.paste(tile, (place % columns * width, place // columns * height))
    return whole


def kit_pictures() -> Iterator[Image.Image]:
    building = mansard.generate("small mansion, three storeys, gabled roof, with balconies").building
    for kit in KIT_NAMES:
        yield picture(replace(building, kit=kit), (440, 330))


def draw(name: str) -> Image.Image:
    if name == "kits":
        return sheet(list(kit_pictures()), 4)
    if name == "outside":
        return sheet([eye_height.outside(mansard.generate(prompt).building) for prompt in eye_height.OUTSIDE], 3)
    if name == "inside":
        return sheet([eye_height.inside(mansard.generate(prompt).building, at) for prompt, at in eye_height.INSIDE], 3)
    if name == "cut-away":
        return picture(mansard.generate("mansion, three storeys").building, (1200, 800), without_storey=2)
    return sheet([picture(mansard.generate(name, seed).building, (480, 360)) for seed in range(6)], 3)


if __name__ == "__main__":
    for wanted in sys.argv[2:] or (*TRAITS["type"], "kits", "cut-away", "outside", "inside"):
        draw(wanted).save(Path(sys.argv[1], f"{wanted}.jpg"), quality=82)
