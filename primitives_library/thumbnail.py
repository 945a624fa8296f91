"""A small picture of some meshes, drawn without Blender so that a menu need not wait for a render."""

from collections.abc import Sequence

import numpy as np

from . import Kit
from .builders.mesh import Mesh

_TURN, _TILT, _MARGIN = np.radians(28), np.radians(16), 0.94
_LIGHT = np.array([0.72, 0.38, 0.58])
_AMBIENT, _SAMPLES = 0.55, 2


def _view(turn: float) -> np.ndarray:
    """Rows: to the right, up, and toward the eye, which looks at +x faces."""
    eye = np.array([np.cos(turn) * np.cos(_TILT), np.sin(turn) * np.cos(_TILT), np.sin(_TILT)])
    right = np.array([-np.sin(turn), np.cos(turn), 0])
    return np.array([right, np.cross(eye, right), eye])


def _draw(points: np.ndarray, normal: np.ndarray, colour: np.ndarray, picture: np.ndarray, depths: np.ndarray) -> None:
    """A flat polygon, which may be concave. Its points are in pixels."""
    (x0, y0), (x1, y1) = np.ceil([points[:, :2].min(axis=0), points[:, :2].max(axis=0)]).astype(int).tolist()
    if x0 == x1 or y0 == y1:
        return
    x, y, ends = np.arange(x0, x1), np.arange(y0, y1)[:, None], np.roll(points, 1, axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = points[:, 0] + (y - points[:, 1]) * (ends[:, 0] - points[:, 0]) / (ends[:, 1] - points[:, 1])
    crossings = np.where((points[:, 1] > y) != (ends[:, 1] > y), crossings, np.inf)
    depth = points[0, 2] - (normal[0] * (x - points[0, 0]) + normal[1] * (y - points[0, 1])) / normal[2]
    nearer = ((crossings[:, None] <= x[:, None]).sum(axis=2) % 2 == 1) & (depth > depths[y0:y1, x0:x1])
    depths[y0:y1, x0:x1][nearer], picture[y0:y1, x0:x1][nearer] = depth[nearer], colour


def thumbnail(kit: Kit, meshes: Sequence[tuple[Mesh, np.ndarray]], size: int, from_behind: bool = False) -> np.ndarray:
    """(size, size, 4) from the bottom row up, in sRGB from 0 to 1. Each mesh has its offset."""
    view, side = _view(_TURN + np.pi * from_behind), size * _SAMPLES
    placed = [(mesh.vertices + offset) @ view.T for mesh, offset in meshes]
    low, high = np.vstack(placed).min(axis=0), np.vstack(placed).max(axis=0)
    scale = _MARGIN * side / (high - low)[:2].max()
    picture, depths = np.zeros((side, side, 4)), np.full((side, side), -np.inf)
    for (mesh, _), vertices in zip(meshes, placed, strict=True):
        points = ((vertices - (low + high) / 2) * scale + side / 2)[mesh.corners]
        starts, following = np.cumsum(mesh.face_sizes) - mesh.face_sizes, np.arange(1, len(points) + 1)
        following[starts + mesh.face_sizes - 1] = starts
        normals = np.add.reduceat(np.cross(points, points[following]), starts)
        areas = np.linalg.norm(normals, axis=1, keepdims=True)
        shades = _AMBIENT + (1 - _AMBIENT) * (normals / areas.clip(min=1e-9) @ _view(_TURN) @ _LIGHT).clip(min=0)
        colours = np.array([list(bytes.fromhex(kit.material(role).colour)) for role in mesh.materials]) / 255
        for face in np.flatnonzero(normals[:, 2] > 1).tolist():
            colour = np.append(colours[mesh.face_materials[face]] * shades[face], 1)
            _draw(points[starts[face] : starts[face] + mesh.face_sizes[face]], normals[face], colour, picture, depths)
    picture = picture.reshape(size, _SAMPLES, size, _SAMPLES, 4).mean(axis=(1, 3))
    picture[..., :3] /= picture[..., 3:].clip(min=1e-9)
    return picture
