"""Renders the panel's pictures of the types and styles: `thumbnails.py [type] [style]`."""

import sys

from gallery import picture
from PIL import Image, ImageDraw, ImageFont

import mansard
from mansard.addon.ui.thumbnails import FOLDER, path_of
from mansard.engine.brief.vocabulary import STYLES
from mansard.engine.building_types import MAIN_TYPES

_SIZE = 128


def _any(field: str) -> Image.Image:
    tile = Image.new("RGB", (_SIZE, _SIZE), "#3d3d3d")
    font = ImageFont.load_default(_SIZE // 4)
    ImageDraw.Draw(tile).text((_SIZE / 2, _SIZE / 2), f"Any\n{field}", "#b4b4b4", font, "mm", align="center")
    return tile


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    briefs = {
        "type": {name: {"type": name} for name in MAIN_TYPES},
        "style": {name: {"type": "house", "style": name, "size": "small", "storeys": 2} for name in STYLES},
    }
    for field in sys.argv[1:] or briefs:
        _any(field).save(path_of(field, "any"), quality=85)
        for name, brief in briefs[field].items():
            building = mansard.generate("", 0, brief=brief, furniture=0).building
            tile = picture(building, (_SIZE * 3 // 2,) * 2).resize((_SIZE, _SIZE), Image.Resampling.LANCZOS)
            tile.save(path_of(field, name), quality=85, optimize=True)


if __name__ == "__main__":
    main()
