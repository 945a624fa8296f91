"""Contact sheets of wireframes, drawn with a depth buffer. Back faces are red, so holes and flipped faces show."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from ...engine.files import replacing
from ...engine.retopology.shapes import Mesh, area_vectors, length, sides, unit

# Rows: right, down and toward the viewer.
_VIEW = np.array([(0.8, 0.6, 0), (0.282, -0.376, -0.883), (0.53, -0.706, 0.47)])
_LIGHT = unit(np.array([-0.35, -0.6, 0.7]))
_OVERSAMPLING = 2


def _drawing(mesh: Mesh, framed: Mesh, size: int) -> Image.Image:
    side = size * _OVERSAMPLING
    seen = framed.vertices @ _VIEW.T
    scale = 0.88 * side / np.ptp(seen[:, :2], axis=0).max()
    placed = (mesh.corners @ _VIEW.T - (seen.min(axis=0) + seen.max(axis=0)) / 2) * scale + side / 2
    depths, pixels = np.full((side, side), -np.inf), np.full((side, side, 3), 255.0)
    wired = len(placed) < 5000
    for corners, vector in zip(placed, area_vectors(placed), strict=True):
        if abs(vector[2]) < 1e-6:
            continue
        (left, top), (right, bottom) = corners[:, :2].min(axis=0), corners[:, :2].max(axis=0) + 2
        left, top, right, bottom = np.clip([left, top, right, bottom], 0, side).astype(int)
        x, y = np.arange(left, right) - corners[:, :1, None], np.arange(top, bottom)[:, None] - corners[:, 1:2, None]
        edges = sides(corners)[:, :2]
        edges = (edges / length(edges)[:, None] * np.sign(vector[2]))[..., None, None]
        inset = (edges[:, 0] * y - edges[:, 1] * x).min(axis=0)
        depth = corners[0, 2] - (x[0] * vector[0] + y[0] * vector[1]) / vector[2]
        front = vector[2] < 0  # the view's axes are left-handed
        shown = (inset >= -1e-6) & (depth + 0.01 * front > depths[top:bottom, left:right])
        colour = np.multiply((225, 228, 235) if front else (235, 70, 60), 0.55 + 0.45 * abs(unit(vector) @ _LIGHT))
        depths[top:bottom, left:right][shown] = depth[shown] + 0.01 * front
        pixels[top:bottom, left:right][shown] = colour * np.where(wired & (inset[shown] < 0.8), 0.15, 1)[:, None]
    return Image.fromarray(pixels.astype(np.uint8)).reduce(_OVERSAMPLING)


def write_wireframes(
    path: Path, groups: Sequence[Sequence[tuple[str, Mesh | None]]], across: int, size: int = 220
) -> None:
    """Each group stands in a row, framed by its first mesh; `across` groups share a row."""
    width = len(groups[0])
    sheet = Image.new("RGB", (across * width * size, -(-len(groups) // across) * size), "white")
    for number, group in enumerate(groups):
        framed = group[0][1]
        assert framed
        for column, (title, mesh) in enumerate(group):
            corner = ((number % across * width + column) * size, number // across * size)
            if mesh and len(mesh.triangles):
                sheet.paste(_drawing(mesh, framed, size), corner)
            ImageDraw.Draw(sheet).text((corner[0] + 4, corner[1] + 1), title, "black")
    with replacing(path) as scratch:
        sheet.save(scratch, quality=88)
