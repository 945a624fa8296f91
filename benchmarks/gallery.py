"""Renders the gallery's sheets from consecutive seeds.

python benchmarks/gallery.py docs/images [NAME...]
"""

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import wrap

import bpy
import eye_height
import numpy as np
from PIL import Image, ImageDraw

import mansard
from mansard.addon.export.writers import scratch_scene
from mansard.addon.render.picture import render
from mansard.engine.brief.traits import TRAITS
from mansard.engine.brief.vocabulary import CONDITIONS
from mansard.engine.building.file import Building
from mansard.engine.building.pieces import NO_PIECES
from mansard.engine.building_types import MAIN_TYPES, SUBTYPES
from mansard.engine.catalogue import CELL
from mansard.engine.furnishing.sights import as_seen_from_outside
from mansard.primitives_library import KIT_NAMES

STYLED = ("house", "shop", "tower")
PROMPTS = (
    "red barn with a silo on the right, 12 x 20 m",
    "castle with four round towers and blue conical roofs",
    'half-timbered inn called "The Otter", lit',
    "white mosque with a gold dome and two minarets",
    "snowy log cabin with a porch",
    "dutch windmill",
    "ruined gothic abbey, overgrown",
    "cyberpunk noodle bar with neon",
    "classical museum in marble",
    "east asian castle",
    "western hotel, two storeys",
    "brick railway station with a clock",
)


def picture(building: Building, size: tuple[int, int], without_storey: int | None = None) -> Image.Image:
    with TemporaryDirectory() as folder, scratch_scene(building) as scene:
        if without_storey:
            cut_at = building.grid.to_metres(np.array([0, 0, without_storey * CELL]))[2] - 0.01
            bpy.data.batch_remove([each for each in scene.objects if each.location.z >= cut_at])
        render(scene, Path(folder, "tile.png"), size, 4, 52 if without_storey else None)
        return Image.open(Path(folder, "tile.png")).convert("RGB")


def sheet(tiles: list[Image.Image], columns: int) -> Image.Image:
    width, height = tiles[0].size
    whole = Image.new("RGB", (columns * width, -(-len(tiles) // columns) * height), "white")
    for place, tile in enumerate(tiles):
        whole.paste(tile, (place % columns * width, place // columns * height))
    return whole


def labelled(prompts: Iterable[tuple[str, int]], columns: int, size: tuple[int, int] = (320, 240)) -> Image.Image:
    tiles = []
    for prompt, seed in prompts:
        tiles.append(tile := picture(as_seen_from_outside(mansard.generate(prompt, seed).building), size))
        words = "\n".join(wrap(prompt, size[0] // 7))
        ImageDraw.Draw(tile).text((5, 3), words, "black", font_size=13, stroke_width=2, stroke_fill="#dfe3e4")
    return sheet(tiles, columns)


def kits() -> Image.Image:
    building = mansard.generate("small mansion, three storeys, gabled roof, with balconies").building
    plain = [kit for kit in KIT_NAMES if kit not in TRAITS["style"]]
    return sheet([picture(replace(building, kit=kit, look={}, dressing=NO_PIECES), (400, 300)) for kit in plain], 3)


SHEETS: dict[str, Callable[[], Image.Image]] = {
    "prompts": partial(labelled, [(prompt, 0) for prompt in PROMPTS], 4, (420, 315)),
    **{
        f"types-{number + 1}": partial(labelled, product(list(MAIN_TYPES)[first : first + 14], range(2)), 4)
        for number, first in enumerate(range(0, len(MAIN_TYPES), 14))
    },
    "subtypes": partial(labelled, product(SUBTYPES, [0]), 7, (220, 165)),
    "styles": partial(
        labelled, [(f"{style} {kind}", 0) for style in TRAITS["style"] for kind in STYLED], 6, (280, 210)
    ),
    "cottages": partial(labelled, product(["cottage"], range(12)), 4),
    "conditions": partial(
        labelled, [(f"{state} {kind}", 0) for kind in ("cottage", "church") for state in CONDITIONS], 3, (420, 315)
    ),
    "kits": kits,
    "cut-away": lambda: picture(mansard.generate("mansion, three storeys").building, (900, 600), without_storey=2),
    "outside": lambda: sheet([eye_height.outside(mansard.generate(each).building) for each in eye_height.OUTSIDE], 3),
    "inside": lambda: sheet(
        [eye_height.inside(mansard.generate(each).building, at) for each, at in eye_height.INSIDE], 3
    ),
}

if __name__ == "__main__":
    for name in sys.argv[2:] or SHEETS:
        SHEETS[name]().save(Path(sys.argv[1], f"{name}.jpg"), quality=82)
