"""Pictures for the formats that cannot hold them, in a folder that belongs to the one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from .merging import nodes_of
from .plain_meshes import materials_in

_TILE = "<UDIM>"


def _stored_files(image: Any) -> dict[int, bytes]:
    """By tile. There are none if what Blender shows is in no file."""
    if image.is_dirty or image.source not in ("FILE", "TILED"):
        return {}
    if image.packed_files:
        return {each.tile_number: each.packed_file.data for each in image.packed_files}
    pattern = bpy.path.abspath(image.filepath, library=image.library)
    paths = {tile.number: Path(pattern.replace(_TILE, str(tile.number))) for tile in image.tiles}
    return {number: path.read_bytes() for number, path in paths.items() if path.is_file()}


def _written(image: Any, stem: Path, scene: Any) -> Any:
    """A new image, of a new file."""
    if files := _stored_files(image):
        suffix = Path(image.filepath).suffix or f".{image.file_format.lower()}"
        pattern = f"{stem.name}{f'.{_TILE}' * (image.source == 'TILED')}{suffix}"
        for number, data in files.items():
            (path := stem.with_name(pattern.replace(_TILE, str(number)))).write_bytes(data)
    else:
        # Not `save`, which would mark an artist's unsaved painting as saved.
        image.save_render(str(path := stem.with_name(pattern := f"{stem.name}.png")), scene=scene)
    copy: Any = bpy.data.images.load(str(path))
    if _TILE in pattern:
        copy.source, copy.filepath = "TILED", str(stem.with_name(pattern))
    copy.colorspace_settings.name, copy.alpha_mode = image.colorspace_settings.name, image.alpha_mode
    return copy


@contextmanager
def textures_beside(path: Path, scene: Any) -> Iterator[None]:
    """Meanwhile, the scratch scene's materials show the written files."""
    trees = (material.node_tree for material in materials_in(scene))
    nodes = (node for tree in trees for node in nodes_of(tree) if node.type == "TEX_IMAGE")
    shown = {node: node.image for node in nodes if node.image and (node.image.packed_file or node.image.size[0])}
    folder = path.with_name(f"{path.stem}_{path.suffix[1:].lower()}_textures")
    scene.view_settings.view_transform, scene.render.dither_intensity = "Standard", 0
    copies: dict[Any, Any] = {}
    taken: set[str] = set()
    for image in sorted(set(shown.values()), key=lambda image: image.name_full):
        name = bpy.path.clean_name(image.name.removesuffix(Path(image.filepath).suffix))
        while name.lower() in taken:
            name += f"_{len(taken)}"
        taken.add(name.lower())
        folder.mkdir(exist_ok=True)
        copies[image] = _written(image, folder / name, scene)
    try:
        for node, image in shown.items():
            node.image = copies[image]
        yield
    finally:
        for node, image in shown.items():
            node.image = image
