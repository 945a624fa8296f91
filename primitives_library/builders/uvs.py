"""UVs at true scale, eased so that a piece holds a whole number of bricks, tiles or boards."""

import numpy as np

from ...engine.looks.materials import Material
from ...engine.retopology.shapes import cross
from ..bonds import unit_of, units_along, units_in_texture


def along(material: Material, axis: int, metres: np.ndarray, length: np.ndarray | float) -> np.ndarray:
    """u (axis 0) or v (axis 1), from the middle of a piece of this length."""
    unit = unit_of(material)[axis]
    count = units_along(material, axis, length)
    units = np.where(count > 0, metres * count / np.maximum(length, 1e-9) + count % 2 / 2, metres / unit)
    return units / units_in_texture(material)[axis]


def shift_of(material: Material) -> float:
    """In u, by whole bricks or stones, so that the joints still meet those of the next piece."""
    columns = units_in_texture(material)[0]
    return columns // 3 / columns if material.has_bond else 0.0


def projected(material: Material, points: np.ndarray, normals: np.ndarray, box: np.ndarray) -> np.ndarray:
    """Each corner's face laid flat, with u level. `box` is the piece's size, and 0 along its thin axes."""
    across = cross(np.where(np.abs(normals[:, 2:]) > 0.99, [1.0, 0, 0], [0, 0, 1.0]), normals)
    across /= np.linalg.norm(across, axis=1, keepdims=True).clip(min=1e-12)
    return np.column_stack(
        [
            along(material, axis, (way * points).sum(axis=1), (np.abs(way) > 0.999) @ box)
            for axis, way in enumerate((across, cross(normals, across)))
        ]
    )
