"""A material's colour, roughness and normal maps, as PNG files.

Each is an indexed picture. A pattern is painted and compressed once, and another colour of it is only another palette.
"""

import struct
import zlib
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..engine.looks.materials import Material, Stain
from .bonds import JOINT, metres_of, noise, streaks, unit_of, units_in_texture
from .patterns import PAINTERS

__all__ = ["bare", "colour_map", "flat_colour", "normal_map", "rgb", "roughness_map", "unit_of", "units_in_texture"]

_SHADES = 64  # to each of the four tones
_SLOPES = 7  # to each side of level, along each axis
_STEEPEST = 1.2
_COARSE = 8  # shades to a step of roughness


class _Indexed(NamedTuple):
    indices: np.ndarray  # tone * _SHADES + shade
    shades: np.ndarray  # what each of those stands for
    colour: bytes  # the compressed pixels of each map
    roughness: bytes
    normal: bytes


def rgb(colour: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(colour), np.uint8).astype(np.float32) / 255


def _compressed(pixels: np.ndarray) -> bytes:
    """Top row first, each after a byte that says it is not filtered."""
    rows = np.pad(pixels[::-1].reshape(len(pixels), -1), ((0, 0), (1, 0)))
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return packer.compress(rows.tobytes()) + packer.flush()


def _bytes(values: np.ndarray) -> np.ndarray:
    return (values.clip(0, 1) * 255 + 0.5).astype(np.uint8)


def _png(size: int, pixels: bytes, palette: np.ndarray | None = None) -> bytes:
    header = struct.pack(">2I5B", size, size, 8, 2 if palette is None else 3, 0, 0, 0)
    table = [] if palette is None else [b"PLTE" + _bytes(palette).tobytes()]
    chunks = (b"IHDR" + header, *table, b"IDAT" + pixels, b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def png_of(pixels: np.ndarray) -> bytes:
    """Of a square of sRGB colours from 0 to 1, from the bottom row up."""
    return _png(len(pixels), _compressed(_bytes(pixels)))


def bare(material: Material) -> Material:
    """With only what decides its pattern."""
    fields = ("pattern", "spread", "unit", "joint_width", "bonded", "ragged", "span")
    return replace(Material("000000"), **{field: getattr(material, field) for field in fields})


@lru_cache(maxsize=48)
def _indexed(material: Material) -> _Indexed:
    tones, shades, heights = PAINTERS[material.pattern](material)
    low, high = np.quantile(shades[::7, ::5], (0.001, 0.999)).tolist()
    steps = ((shades - low) * ((_SHADES - 1) / max(high - low, 1e-6)) + 0.5).clip(0, _SHADES - 1).astype(np.uint8)
    indices = tones * np.uint8(_SHADES) + steps
    normals = np.zeros(indices.shape, np.uint8)
    for axis, metres in zip((1, 0), metres_of(material).tolist(), strict=True):
        falls = (np.roll(heights, 1, axis) - np.roll(heights, -1, axis)) * (len(heights) / metres / 2 / _STEEPEST)
        # By the root, which spends most of the few steps on gentle slopes.
        roots = np.copysign(np.sqrt(np.abs(falls).clip(max=1)), falls)
        normals = normals * np.uint8(2 * _SLOPES + 1) + (roots * _SLOPES + (_SLOPES + 0.5)).astype(np.uint8)
    compressed = map(_compressed, (indices, indices // np.uint8(_COARSE), normals))
    return _Indexed(indices, np.linspace(low, high, _SHADES, dtype=np.float32), *compressed)


def _cover(material: Material, stain: Stain, indices: np.ndarray) -> np.ndarray:
    """How much of each pixel a stain hides."""
    if stain.where == "all":
        return np.full((1, 1), stain.amount, np.float32)
    if stain.where == "streaks":
        # Fine and even, since broad bands would show in every bay. Each piece has larger stains of its own.
        field = 0.55 * streaks(material, 128) + 0.3 * noise(material)[:1] + 0.35 * noise(material)
        return (0.5 + 0.4 * field).clip(0, 1) * stain.amount
    if stain.where == "joints":
        field = 2.5 * (indices < _SHADES) - (indices % _SHADES) / np.float32(_SHADES / 2) + 0.7 * noise(material) + 0.7
    else:
        field = noise(material, 1.3 if stain.where == "patches" else 0.4)
    edge = float(np.quantile(field[::7, ::5], 1 - 0.8 * np.clip(stain.amount, 0, 1)))
    return (1.5 * (field - edge)).clip(0, 0.9)


def flat_colour(material: Material) -> np.ndarray:
    """What it looks like from afar, stains and all."""
    colour = rgb(material.colour)
    for stain in material.stains:
        colour = colour + (rgb(stain.colour) - colour) * stain.amount * (1 if stain.where == "all" else 0.5)
    return colour


def colour_map(material: Material) -> bytes:
    painted = _indexed(bare(material))
    warmth = 0.3 * material.spread * np.array([[-1], [0], [1]]) * [1, 0, -1.2]
    tones = np.vstack([rgb(material.joint), rgb(material.colour) * (1 + warmth)]).astype(np.float32)
    palette = (tones[:, None] * painted.shades[:, None]).reshape(-1, 3)
    if not material.stains:
        return _png(len(painted.indices), painted.colour, palette)
    pixels = palette[painted.indices]
    for stain in material.stains:
        pixels += (rgb(stain.colour) - pixels) * _cover(material, stain, painted.indices)[..., None]
    return _png(len(pixels), _compressed(_bytes(pixels)))


def roughness_map(material: Material) -> bytes:
    """Joints are matt, and the paler parts of a unit are the more worn."""
    painted = _indexed(bare(material))
    table = np.tile(material.roughness + np.linspace(0.08, -0.08, _SHADES // _COARSE), (4, 1))
    table[JOINT] = 0.95
    return _png(len(painted.indices), painted.roughness, np.repeat(table.reshape(-1, 1), 3, axis=1))


def normal_map(material: Material) -> bytes:
    """In tangent space, with green up."""
    painted, roots = _indexed(bare(material)), np.linspace(-1, 1, 2 * _SLOPES + 1)
    slopes = roots * np.abs(roots) * _STEEPEST
    normals = np.stack(np.broadcast_arrays(slopes[:, None], slopes, 1), axis=-1).reshape(-1, 3)
    normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    return _png(len(painted.indices), painted.normal, normals / 2 + 0.5)
