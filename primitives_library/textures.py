"""Tileable textures. Each is a square of sRGB values from 0 to 1, bottom row first.

A piece has u = 0 at its middle, and a whole number of bricks to each side. Whatever can lie across its two ends is the
same at u and at -u, so the pattern runs on into the next piece at any width of cell.
"""

from functools import cache

import numpy as np

from ..engine.looks.materials import Material

SIZE = 512

_METRES = 3.0  # about how much a texture covers
_FINE = 24  # waves to a texture, above which the eye cannot follow noise across a seam
_RAMP = (np.arange(SIZE, dtype=np.float32) + 0.5) / SIZE


def rgb(colour: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(colour), np.uint8).astype(np.float32) / 255


def unit_of(material: Material) -> tuple[float, float]:
    """A pattern with no units counts as one."""
    return material.unit or (_METRES, _METRES)


def units_in_texture(material: Material) -> tuple[int, int]:
    """Columns and rows."""
    step = 2 if material.unit and material.bonded else 1
    columns, rows = (step * max(1, round(_METRES / length / step)) for length in unit_of(material))
    return columns, rows


@cache
def _noise(roughness: float, stretch: float = 1) -> np.ndarray:
    """Unit noise whose spectrum falls off as a power. Being made of whole waves, it tiles."""
    waves = np.hypot(np.fft.fftfreq(SIZE, 1 / SIZE)[:, None] * stretch, np.fft.rfftfreq(SIZE, 1 / SIZE))
    phases = np.random.default_rng(0).random(waves.shape) * 2j * np.pi
    spectrum = (waves > 1.5) * np.exp(phases) / waves.clip(min=1) ** roughness
    coarse, fine = (np.fft.irfft2(spectrum * band) for band in (waves < _FINE, waves >= _FINE))
    field = fine + (coarse + coarse[::-1] + coarse[:, ::-1] + coarse[::-1, ::-1]) / 2
    return (field / field.std()).astype(np.float32)[..., None]


def _mottled(material: Material) -> np.ndarray:
    return rgb(material.colour) * (1 + material.spread * _noise(1.0))


def _grained(material: Material) -> np.ndarray:
    return rgb(material.colour) * (1 + material.spread * _noise(0.9, 12))


def _coursed(material: Material) -> np.ndarray:
    """Stones, bricks, tiles or boards in rows."""
    (columns, rows), (length, height) = units_in_texture(material), unit_of(material)
    rng = np.random.default_rng(rows * 100 + columns)
    row, up = np.divmod(_RAMP * rows, 1)
    row, along = row.astype(int), _RAMP * columns
    # (rows, 1). Only the shifted rows are ragged: the others need a joint wherever a piece may end.
    shifted = (np.arange(rows) % 2 * material.bonded)[:, None]
    joints = np.arange(columns) + shifted * (0.5 + rng.uniform(-material.ragged, material.ragged, (rows, columns)))
    offsets = along[:, None] - joints[:, None]  # (rows, pixels, columns)
    column = (offsets >= 0).sum(axis=-1) % columns
    column = np.where(shifted, np.minimum(column, columns - column), column)
    to_side = np.abs((offsets + columns / 2) % columns - columns / 2).min(axis=-1).astype(np.float32) * length
    to_joint = np.minimum(to_side[row], (np.minimum(up, 1 - up) * height)[:, None])[..., None]

    shades, hues = rng.normal(size=(2, rows, columns, 1))
    tints = (rgb(material.colour) * (1 + material.spread * (shades + 0.18 * hues * [1, 0, -1.2]))).astype(np.float32)
    # A little light from above gives each unit some relief.
    units = tints[np.arange(rows)[:, None], column][row] * (0.96 + 0.08 * up)[:, None, None]
    pixels_inside = (to_joint - material.joint_width / 2) * SIZE / _METRES
    solid = (pixels_inside + 0.5 + material.ragged * _noise(1.0)).clip(0, 1)
    return (units * solid + rgb(material.joint) * (1 - solid)) * (1 + 0.45 * material.spread * _noise(1.0))


_PAINTERS = {"mottled": _mottled, "grained": _grained, "coursed": _coursed}


def texture_of(material: Material) -> np.ndarray | None:
    return _PAINTERS[material.pattern](material).clip(0, 1) if material.pattern else None
