"""The patterns of rooms: wallpaper, panelling, patterned tiles, parquet and matting."""

from collections.abc import Callable

import numpy as np

from ..engine.looks.materials import Material
from .bonds import JOINT, USUAL, Pattern, laid, metres_of, noise, pixels_of, streaks, unit_of, units_of


def _in_unit(material: Material) -> tuple[np.ndarray, np.ndarray]:
    """Across and up, in units from the texture's corner."""
    ramp = (np.arange(size := pixels_of(material), dtype=np.float32) + 0.5) / size
    columns, rows = (metres_of(material) / unit_of(material)).tolist()
    return (ramp * columns)[None], (ramp * rows)[:, None]


def _printed(material: Material, inked: np.ndarray, shades: np.ndarray | float = 1.0) -> Pattern:
    field = noise(material)
    tones = np.where(np.broadcast_to(inked, field.shape), JOINT, USUAL).astype(np.uint8)
    return Pattern(tones, shades * (1 + material.spread * field), 0.0001 * field)


def _striped(material: Material) -> Pattern:
    """Broad stripes of two shades, with a pinstripe between them."""
    across = np.abs(_in_unit(material)[0] % 1 - 0.5)
    return _printed(material, np.abs(across - 0.27) < 0.022, 1 + 0.05 * np.sign(across - 0.27))


def _sprigged(material: Material) -> Pattern:
    """Small flowers in a faint trellis."""
    u, v = _in_unit(material)
    x, y = (u + np.floor(v) / 2) % 1 - 0.5, (v % 1 - 0.5) / 2
    flower = np.hypot(x, y) < 0.055 + 0.035 * np.cos(4 * np.arctan2(y, x))
    trellis = np.abs(np.abs(u % 1 - 0.5) + np.abs((v / 2 + 0.25) % 1 - 0.5) - 0.5) < 0.018
    return _printed(material, flower, 1 + 0.05 * trellis)


def _fielded(material: Material) -> Pattern:
    """A raised panel between stiles, over a deep bottom rail."""
    (u, v), (width, height) = _in_unit(material), unit_of(material)
    across, up = (0.5 - np.abs(u % 1 - 0.5)) * width, v % 1 * height
    inside = np.minimum(across - 0.055, np.minimum(up - 0.23, height - 0.09 - up))
    heights = np.interp(inside, (0, 0.012, 0.02, 0.055, 0.058), (0.012, 0, 0, 0.008, 0.01))
    # Light from a window would not pick out the mouldings on the wall that it is in.
    shades = np.interp(inside, (-0.002, 0.006, 0.016, 0.026, 0.052, 0.058), (1, 0.72, 0.74, 0.95, 0.92, 1.02))
    grain = 1 + material.spread * streaks(material)
    return Pattern(np.full(grain.shape, USUAL, np.uint8), (shades * grain).astype(np.float32), heights)


def _starred(material: Material) -> Pattern:
    """A star of eight points in each tile, and a lozenge at each corner."""
    x, y = (np.abs(each % 1 - 0.5) for each in _in_unit(material))
    star = np.minimum(np.maximum(x, y), (x + y) / np.sqrt(2))
    tones, shades, heights = laid(material, units_of(material), 0.3 * noise(material), 0, 0.004)
    is_glazed = ((star > 0.27) | (star < 0.14)) & (x + y < 0.87)
    return Pattern(tones * is_glazed, shades, heights)


def _chequered(material: Material) -> Pattern:
    tones, shades, heights = laid(material, units_of(material), 0.5 * noise(material), 0, 0.004)
    u, v = _in_unit(material)
    squares = np.where(tones == JOINT, 1, np.where((np.floor(u) + np.floor(v)) % 2, 0.45, 1.47))
    return Pattern(tones, shades * squares.astype(np.float32), heights)


def _parquet(material: Material) -> Pattern:
    """Squares of five blocks, each laid across the next."""
    (u, v), grain, side = _in_unit(material), streaks(material), unit_of(material)[0]
    square = np.floor(u) + 7 * np.floor(v)
    is_turned = square % 2 == 1
    across, along = np.where(is_turned, v, u) * 5, np.where(is_turned, u, v)
    edge = np.minimum((0.5 - np.abs(across % 1 - 0.5)) / 5, 0.5 - np.abs(along % 1 - 0.5)) * side
    luck = np.random.default_rng(0).normal(size=61).astype(np.float32).clip(-1.5, 1.5)
    face = luck[(5 * square + np.floor(across)).astype(int) % 61] + 0.6 * np.where(is_turned, grain.T, grain)
    is_block = edge > material.joint_width / 2
    return Pattern((USUAL * is_block).astype(np.uint8), 1 + material.spread * face, 0.0005 * is_block)


def _woven(material: Material) -> Pattern:
    """Mats of rush, bound along their long sides."""
    u, v = _in_unit(material)
    ribs = np.cos(v * (2 * np.pi * 16))
    seams = 1 - 0.3 * (np.abs(u % 1 - 0.5) > 0.495)
    shades = seams * (1 + material.spread * (ribs + streaks(material)))
    binding = np.abs(v / 2 % 1 - 0.5) * 2 * unit_of(material)[1] > unit_of(material)[1] - material.joint_width / 2
    return _printed(material, binding, shades)


ORNAMENTS: dict[str, Callable[[Material], Pattern]] = {
    "striped": _striped,
    "sprigged": _sprigged,
    "fielded": _fielded,
    "starred": _starred,
    "chequered": _chequered,
    "parquet": _parquet,
    "woven": _woven,
}
