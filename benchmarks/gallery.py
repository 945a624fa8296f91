"""Renders the gallery: seeds 0 to 5 of each type word, each kit, and a cut-away.

python benchmarks/gallery.py docs/images [NAME...]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy  # noqa: F401  (makes Blender's other modules importable)
import mansard
from mansard.addon.export import scratch_scene
from mansard.addon.rendering import render
from mansard.engine.building import Building
from mansard.engine.piece_classes import CELL
from mansard.engine.traits import TRAITS
from mansard.primitives_library import KIT_NAMES
from PIL import Image


def picture(building: Building, size: tuple[int, int], elevation: float = 22) -> Image.Image:
    with TemporaryDirectory() as folder, scratch_scene(building) as scene:
        render(scene, Path(folder, "tile.png"), size, 12, elevation)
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
    if name == "cut-away":
        building = mansard.generate("mansion, three storeys").building
        lower = building.pieces[building.pieces.positions[:, 2] < 2 * CELL]
        return picture(replace(building, pieces=lower), (1400, 800), elevation=50)
    return sheet([picture(mansard.generate(name, seed).building, (480, 360)) for seed in range(6)], 3)


if __name__ == "__main__":
    for wanted in sys.argv[2:] or (*TRAITS["type"], "kits", "cut-away"):
        draw(wanted).save(Path(sys.argv[1], f"{wanted}.jpg"), quality=82)
