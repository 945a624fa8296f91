"""The shapes that a mesh file shows, in metres, and exact even in map coordinates."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .evaluated import Shape, shapes_of
from .mesh_import import objects_in

_FAR = 10_000  # metres, beyond which Blender's single precision loses millimetres
_NUMBER = rb"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)"
_VERTEX = re.compile(rb"^v[ \t]+" + rb"[ \t]+".join([_NUMBER] * 3), re.MULTILINE)
_HEAD = 1 << 20  # bytes, within which an OBJ file's first vertex is looked for


def _shown(path: Path, offset: np.ndarray) -> dict[str, Shape]:
    with objects_in(path) as (objects, metres):
        shapes = sorted(shapes_of(objects).items(), key=lambda item: item[0].name)
        return {each.name: shape._replace(vertices=shape.vertices * metres + offset) for each, shape in shapes}


def _far_origin(path: Path) -> np.ndarray | None:
    if path.suffix.lower() != ".obj" or not path.is_file():
        return None
    with path.open("rb") as file:
        first = _VERTEX.search(file.read(_HEAD))
    origin = np.array(first.groups(), float).round() if first else np.zeros(3)
    return origin if np.abs(origin).max() > _FAR else None


def shapes_in(path: Path) -> dict[str, Shape]:
    """By their objects' names. For commands alone, since a .blend file is opened."""
    if (origin := _far_origin(path)) is None:
        return _shown(path, np.zeros(3))
    with TemporaryDirectory() as folder:
        moved = _VERTEX.sub(
            lambda found: b"v %f %f %f" % (*np.array(found.groups(), float) - origin,), path.read_bytes()
        )
        (nearer := Path(folder, path.name)).write_bytes(moved)
        # An OBJ file has y up.
        return _shown(nearer, origin[[0, 2, 1]] * [1, -1, 1])
