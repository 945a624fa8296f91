"""Small pictures of an own kit's meshes, drawn without Blender so that a panel need not wait for a render."""

from collections.abc import Sequence

import numpy as np

from .rasters import raster

_TURN, _TILT, _MARGIN, _SAMPLES = np.radians(32), np.radians(20), 1.06, 2
_LIGHT, _AMBIENT = np.array([-0.35, 0.62, 0.7]), 0.42  # toward the right, up and the eye


def clipped(corners: np.ndarray, colours: np.ndarray, cuts: Sequence[Sequence[float]]) -> tuple[np.ndarray, np.ndarray]:
    """(n, 3, 3) triangles with their colours, less what lies beyond some planes."""
    for *normal, distance in cuts:
        beyond = corners @ normal - distance
        counts = (beyond > 0).sum(axis=1)
        crossing, lone = (counts % 3 > 0), ((beyond > 0) == (counts == 1)[:, None]).argmax(axis=1)
        # With the corner that is alone on its side first.
        order = (np.flatnonzero(crossing)[:, None], (lone[crossing, None] + np.arange(3)) % 3)
        (a, b, c), (at_a, at_b, at_c) = corners[order].swapaxes(0, 1), beyond[order].T[..., None]
        ab, ac, tip = a + (b - a) * at_a / (at_a - at_b), a + (c - a) * at_a / (at_a - at_c), counts[crossing] == 2
        pieces = [
            np.stack(each, axis=1)[kept] for each, kept in (((a, ab, ac), tip), ((ab, b, c), ~tip), ((ab, c, ac), ~tip))
        ]
        corners = np.concatenate([corners[counts == 0], *pieces])
        colours = np.concatenate([colours[counts == 0], *(colours[crossing][kept] for kept in (tip, ~tip, ~tip))])
    return corners, colours


def picture(corners: np.ndarray, colours: np.ndarray, size: int) -> np.ndarray:
    """From +x, a little to the left and above: (size, size, 4) from the bottom row up, in sRGB from 0 to 1."""
    eye = np.array([np.cos(_TURN) * np.cos(_TILT), np.sin(_TURN) * np.cos(_TILT), np.sin(_TILT)])
    right = np.array([-np.sin(_TURN), np.cos(_TURN), 0])
    points = corners @ np.array([right, np.cross(eye, right), eye]).T
    low, high = points[..., :2].min(axis=(0, 1)), points[..., :2].max(axis=(0, 1))
    half = _MARGIN * (high - low).max() / 2
    seen = raster(points, (low + high) / 2 - half, (low + high) / 2 + half, size * _SAMPLES)
    shown = seen.triangles[seen.filled]
    normals = np.cross(points[shown, 1] - points[shown, 0], points[shown, 2] - points[shown, 0])
    normals *= np.sign(normals[:, 2:]) / np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-12)
    pixels = np.zeros((*seen.filled.shape, 4))
    lit = colours[shown] * (_AMBIENT + (1 - _AMBIENT) * (normals @ _LIGHT).clip(min=0))[:, None]
    pixels[seen.filled] = np.column_stack([lit.clip(0, 1) ** (1 / 2.2), np.ones(len(shown))])
    pixels = pixels.reshape(size, _SAMPLES, size, _SAMPLES, 4).mean(axis=(1, 3)).swapaxes(0, 1)
    pixels[..., :3] /= pixels[..., 3:].clip(min=1e-9)
    return np.asarray(pixels)
