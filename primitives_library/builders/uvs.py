"""UVs at true scale, eased so that a piece holds a whole number of bricks, tiles or boards."""

from collections.abc import Sequence
from functools import lru_cache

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


@lru_cache(maxsize=4096)
def _scales(material: Material, box: tuple[float, ...]) -> np.ndarray:
    """(2, 4, 2): for u and v, along no axis of the box or along each, its value at 0 and its rate."""
    lengths = np.array([0, *box])[:, None]
    ends = np.array([along(material, axis, np.array([0.0, 1.0]), lengths) for axis in (0, 1)])
    return np.diff(ends, prepend=0)


def projected(
    materials: Sequence[Material], which: np.ndarray, points: np.ndarray, normals: np.ndarray, box: np.ndarray
) -> np.ndarray:
    """Each corner's face laid flat, with u level, in `materials[which]`.

    `box` is the piece's size, and 0 along its thin axes.
    """
    across = cross(np.where(np.abs(normals[:, 2:]) > 0.99, [1.0, 0, 0], [0, 0, 1.0]), normals)
    across /= np.sqrt(np.einsum("ni,ni->n", across, across)).clip(min=1e-12)[:, None]
    ways = np.array([across, cross(normals, across)])
    axes = ((np.abs(ways) > 0.999) @ np.arange(1.0, 4)).astype(int)
    scales = np.array([_scales(each, tuple(box.tolist())) for each in materials])[which, [[0], [1]], axes]
    return (scales[..., 0] + scales[..., 1] * np.einsum("ani,ni->an", ways, points)).T
