"""What patterns are made of: noise, and bonds of bricks, tiles or boards. They are squares of pixels, bottom row first.

A piece has u = 0 at its middle, and a whole number of bricks to each side. Whatever can lie across its two ends is the
same at u and at -u, so the pattern runs on into the next piece at any width of cell.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..engine.looks.materials import Material

PIXELS_PER_METRE = 256
JOINT, COOL, USUAL, WARM = range(4)

_MOST_STRETCH = 1.16  # of a unit, to fit its piece
_FINE = 8  # waves to a metre, above which the eye cannot follow noise across a seam


class Units(NamedTuple):
    """For each pixel, the brick, tile or board that it is in."""

    across: np.ndarray  # metres from its nearer side
    up: np.ndarray  # (pixels, 1) from 0 at its foot to 1 at its head
    edge: np.ndarray  # metres inside its joint
    luck: np.ndarray  # a normal deviate
    tones: np.ndarray


def unit_of(material: Material) -> tuple[float, float]:
    """A pattern with no units counts as one."""
    return material.unit or (material.span, material.span)


def units_in_texture(material: Material) -> tuple[int, int]:
    """Columns and rows."""
    step = 2 if material.unit and material.bonded else 1
    columns, rows = (step * max(1, round(material.span / length / step)) for length in unit_of(material))
    return columns, rows


def units_along(material: Material, axis: int, length: np.ndarray | float) -> np.ndarray:
    """How many a piece holds, across (axis 0) or up. With 0, the pattern keeps its true scale."""
    step = 2 if material.bonded and axis == 0 else 1
    steps = length / unit_of(material)[axis] / step
    return step * np.maximum(np.rint(steps), np.ceil(steps / _MOST_STRETCH)) * ((steps > 0.5) & bool(material.unit))


def metres_of(material: Material) -> np.ndarray:
    """What its texture covers, across and up."""
    return np.multiply(unit_of(material), units_in_texture(material))


def pixels_of(material: Material) -> int:
    """Along each side. Game engines compress in blocks, and a transform is quick at such sizes."""
    metres = metres_of(material).max() * (_MOST_STRETCH if material.unit else 1)
    return 128 * int(np.ceil(metres * PIXELS_PER_METRE / 128))


@cache
def _noise(size: int, falloff: float) -> np.ndarray:
    """Unit noise whose spectrum falls off as a power. Being made of whole waves, it tiles."""
    waves = np.hypot(np.fft.fftfreq(size, 1 / size)[:, None], np.fft.rfftfreq(size, 1 / size)).astype(np.float32)
    real, imaginary = np.random.default_rng(size).random((2, *waves.shape), np.float32) - 0.5
    spectrum = (real + 1j * imaginary) * ((waves > 2.5) * waves.clip(min=1) ** -falloff)
    spectrum = np.where(waves < _FINE * size / PIXELS_PER_METRE, real * np.abs(spectrum) * 4.9, spectrum)
    half = size // 2
    # Real amplitudes that are the same for opposite waves make a field that is its own mirror image.
    coarse = waves[1:half] < _FINE * size / PIXELS_PER_METRE
    spectrum[:half:-1] = np.where(coarse, spectrum[1:half], spectrum[:half:-1])
    field = np.fft.irfft2(spectrum).astype(np.float32)
    return field / field.std()


def noise(material: Material, falloff: float = 1.0) -> np.ndarray:
    return _noise(pixels_of(material), falloff)


@cache
def _streaks(size: int, length: int) -> np.ndarray:
    """Unit noise that is `length` times longer up than across: a few rows of it, blended."""
    rows = np.random.default_rng(length).standard_normal((size // length, size), np.float32)
    rows = rows + np.roll(rows, 1, axis=1) + 0.7 * np.repeat(rows[::-1, ::8], 8, axis=1)
    blend = np.linspace(0, 1, length, endpoint=False, dtype=np.float32)[:, None]
    field = (rows[:, None] * (1 - blend) + np.roll(rows, -1, axis=0)[:, None] * blend).reshape(size, size)
    return field / field.std()


def streaks(material: Material, length: int = 64) -> np.ndarray:
    return _streaks(pixels_of(material), length)


def units_of(material: Material) -> Units:
    (columns, rows), (length, height), size = units_in_texture(material), unit_of(material), pixels_of(material)
    rng, ramp = np.random.default_rng(rows * 100 + columns), (np.arange(size, dtype=np.float32) + 0.5) / size
    # Only the shifted rows are ragged: the others need a joint wherever a piece may end.
    shifted = (np.arange(rows) % 2 * material.bonded)[:, None]
    joints = np.arange(columns) + shifted * (0.5 + rng.uniform(-1, 1, (rows, columns)) * min(material.ragged, 0.33))
    offsets = (ramp * columns)[:, None] - joints[:, None]  # (rows, pixels, columns)
    column = (offsets >= 0).sum(axis=-1) % columns
    column = np.where(shifted, np.minimum(column, columns - column), column)
    across = np.abs((offsets + columns / 2) % columns - columns / 2).min(axis=-1).astype(np.float32) * length
    beds = np.arange(rows + 1.0)
    beds[1:-1] += rng.uniform(-0.6, 0.6, rows - 1) * min(material.ragged, 0.3) * (material.pattern == "coursed")
    row, up = np.divmod(np.interp(ramp * rows, beds, np.arange(rows + 1)).astype(np.float32), 1)
    row = row.astype(int)
    to_bed = (np.minimum(up, 1 - up) * height * np.diff(beds)[row]).astype(np.float32)[:, None]
    # A plain unit with no joint across its length, such as a board, has none there.
    across = across if length < material.span or material.pattern not in ("boarded", "planked") else across + length
    to_bed = to_bed if height < material.span else to_bed + height
    # The corners of rough stones are rounded off.
    radius = 0.16 * material.ragged * (material.pattern == "coursed") + 0.001
    inside = np.minimum(across[row], to_bed) - (radius - np.abs(across[row] - to_bed)).clip(min=0) ** 2 / (4 * radius)
    luck, hue = rng.normal(size=(2, rows, columns)).astype(np.float32).clip(-1.6, 1.6)
    tones = (USUAL + np.rint(0.8 * hue).clip(-1, 1)).astype(np.uint8)
    each = np.arange(rows)[:, None], column
    return Units(across[row], up[:, None], inside - material.joint_width / 2, luck[each][row], tones[each][row])


class Pattern(NamedTuple):
    tones: np.ndarray  # JOINT, or the hue of the unit
    shades: np.ndarray  # about 1
    heights: np.ndarray  # metres


def laid(material: Material, units: Units, face: np.ndarray, heights: np.ndarray | float, bevel: float) -> Pattern:
    """Units with this variation across their faces, whose edges fall away into the joints."""
    proud = (units.edge / bevel).clip(0, 1)
    proud *= 2 - proud
    shades = (1 + material.spread * (units.luck * (units.edge > 0) + face)) * (0.88 + 0.12 * proud)
    return Pattern(units.tones * (units.edge > 0), shades, heights + 0.5 * bevel * proud)
