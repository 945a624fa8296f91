"""Wireframes, drawn with a depth buffer. Back faces are red, so holes and flipped faces show."""

import numpy as np
from PIL import Image

from ...engine.retopology.quads import Polygons
from ...engine.retopology.shapes import Mesh, area_vectors, length, runs, sides, unit

# Rows: right, down and toward the viewer.
VIEW = np.array([(0.8, 0.6, 0), (0.282, -0.376, -0.883), (0.53, -0.706, 0.47)])
FILL = 0.88  # of the picture
_LIGHT = unit(np.array([-0.35, -0.6, 0.7]))
_OVERSAMPLING = 2


def wireframe(shape: Mesh | Polygons, size: int) -> Image.Image:
    side, mesh = size * _OVERSAMPLING, shape if isinstance(shape, Mesh) else shape.mesh
    seen = mesh.vertices @ VIEW.T
    scale = FILL * side / np.ptp(seen[:, :2], axis=0).max()
    placed = ((seen - (seen.min(axis=0) + seen.max(axis=0)) / 2) * scale + side / 2)[mesh.triangles]
    vectors, edges = area_vectors(placed), sides(placed)[..., :2]
    edges = edges / (length(edges)[..., None] + 1e-9) * np.sign(vectors[:, 2, None, None])
    low, high = placed[..., :2].min(axis=1).astype(int), placed[..., :2].max(axis=1).astype(int) + 2
    face, place = runs((high - low).prod(axis=1) * (np.abs(vectors[:, 2]) > 1e-6))
    y, x = np.divmod(place, (high - low)[face, 0]) + low[face].T[::-1]
    across, down = x - placed[face, :, 0].T, y - placed[face, :, 1].T
    insets = edges[face, :, 0].T * down - edges[face, :, 1].T * across
    inside = np.flatnonzero(insets.min(axis=0) >= -1e-6)
    face, insets, normals = face[inside], insets[:, inside], vectors[face[inside]]
    front = normals[:, 2] < 0  # the view's axes are left-handed
    depths = placed[face, 0, 2] - (across[0, inside] * normals[:, 0] + down[0, inside] * normals[:, 1]) / normals[:, 2]
    if isinstance(shape, Polygons):  # no line across a quad
        halves = np.flatnonzero(face < 2 * len(shape.quads))
        insets[2 - 2 * (face[halves] % 2), halves] = np.inf
    shades = (0.55 + 0.45 * np.abs(unit(normals) @ _LIGHT)) * np.where(insets.min(axis=0) < 0.7, 0.15, 1)
    pixels, order = np.full((side, side, 3), 255, np.uint8), np.argsort(depths + 0.01 * front)
    colours = np.where(front[:, None], (225, 228, 235), (235, 70, 60)) * shades[:, None]
    pixels[y[inside][order], x[inside][order]] = colours[order]
    return Image.fromarray(pixels).reduce(_OVERSAMPLING)
