"""What a game needs to know of a mesh that 0.1 made. Its kit builds other faces now, so the mesh itself must tell."""

from typing import Any

import numpy as np

from ...primitives_library.builders.mesh import corners_of
from ..kits.keys import OFFICIAL_SIZE, Origin
from ..kits.marks import ASSET_KEY
from ..scene.mesh_import import values_of

# Metres from the middle of the wall: the faces of a door's leaf, and the ends of its handles.
_LEAF, _HANDLES = 0.02, 0.12


def leaf_faces(mesh: Any) -> np.ndarray:
    """A mask. All else of a door reaches the faces of its wall."""
    depths = np.abs(values_of(mesh.vertices, "co", 3)[values_of(mesh.loops, "vertex_index", 1, np.int32)[:, 0], 0])
    return np.maximum.reduceat(depths, values_of(mesh.polygons, "loop_start", 1, np.int32)[:, 0]) < _HANDLES + 1e-3


def doorway_hulls(mesh: Any, span: int) -> list[np.ndarray]:
    """The jambs and the lintel around its leaf."""
    vertices = values_of(mesh.vertices, "co", 3).astype(float)
    _, width, top = vertices[np.isclose(np.abs(vertices[:, 0]), _LEAF)].max(axis=0)
    face, length, height = OFFICIAL_SIZE.wall / 2, span * OFFICIAL_SIZE.width / 2, OFFICIAL_SIZE.rise / 2
    sides = [(y, (-height, height)) for y in ((-length, -width), (width, length))]
    return [corners_of((-face, face), y, z) for y, z in (*sides, ((-width, width), (top, height)))]


def material_roles(mesh: Any, origin: Origin) -> list[str]:
    """For each slot, by the key of the material that it was made with."""
    return [each[ASSET_KEY].removeprefix(f"{origin.kit.name}_") for each in mesh.materials]
