"""Tileable patterns, as squares of pixels with the bottom row first.

A piece has u = 0 at its middle, and a whole number of bricks to each side. Whatever can lie across its two ends is the
same at u and at -u, so the pattern runs on into the next piece at any width of cell.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ..engine.looks.materials import Material

PIXELS_PER_METRE = 256
JOINT, COOL, USUAL, WARM = range(4)

_FINE = 8  # waves to a metre, above which the eye cannot follow noise across a seam


class Pattern(NamedTuple):
    tones: np.ndarray  # JOINT, or the hue of the unit
    shades: np.ndarray  # about 1
    heights: np.ndarray  # metres


class _Units(NamedTuple):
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


def metres_of(material: Material) -> np.ndarray:
    """What its texture covers, across and up."""
    return np.multiply(unit_of(material), units_in_texture(material))


def pixels_of(material: Material) -> int:
    """Along each side. Game engines compress in blocks, and a transform is quick at such sizes."""
    return 128 * int(np.ceil(metres_of(material).max() * PIXELS_PER_METRE / 128))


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


def _units(material: Material) -> _Units:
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
    return _Units(across[row], up[:, None], inside - material.joint_width / 2, luck[each][row], tones[each][row])


def _laid(material: Material, units: _Units, face: np.ndarray, heights: np.ndarray | float, bevel: float) -> Pattern:
    """Units with this variation across their faces, whose edges fall away into the joints."""
    proud = (units.edge / bevel).clip(0, 1)
    proud *= 2 - proud
    shades = (1 + material.spread * (units.luck * (units.edge > 0) + face)) * (0.88 + 0.12 * proud)
    return Pattern(units.tones * (units.edge > 0), shades, heights + 0.5 * bevel * proud)


def _plain(material: Material, field: np.ndarray, depth: float) -> Pattern:
    return Pattern(np.full(field.shape, USUAL, np.uint8), 1 + material.spread * field, depth * field)


def _coursed(material: Material) -> Pattern:
    units, field, rough = _units(material), noise(material), material.ragged
    units = units._replace(edge=units.edge + (0.0004 + 0.006 * rough) * field)
    return _laid(material, units, 0.6 * field + units.up - 0.5, (0.0005 + 0.003 * rough) * field, 0.008 + 0.06 * rough)


def _veined(material: Material) -> Pattern:
    units = _units(material)
    veins = (1 - 7 * np.abs(noise(material, 1.8) + units.luck)).clip(min=0)
    return _laid(material, units, 0.5 * noise(material) - 4 * veins, 0, 0.006)


def _boarded(material: Material) -> Pattern:
    """Each board laps over the one below, and shades it."""
    units, grain = _units(material), streaks(material).T
    tones, shades, heights = _laid(material, units, 0.7 * grain, 0.004 * material.spread * grain, 0.004)
    return Pattern(tones, shades * (1.03 - 0.2 * units.up**6), heights + 0.05 * unit_of(material)[1] * (1 - units.up))


def _upright(material: Material) -> Pattern:
    grain = streaks(material)
    return _laid(material, _units(material), 0.7 * grain, 0.004 * material.spread * grain, 0.01)


def _planked(material: Material) -> Pattern:
    return _laid(material, _units(material), 0.7 * streaks(material).T, 0, 0.004)


def _lapped(material: Material, units: _Units | None = None) -> Pattern:
    units = units or _units(material)
    face = 0.35 * noise(material) + (0.2 + 1.5 * material.ragged) * streaks(material)
    tones, shades, heights = _laid(
        material, units, face, 0.0003 * face + 0.012 * units.luck * (1 - units.up) / 3, 0.008
    )
    return Pattern(tones, shades * (1.08 - 0.26 * units.up**2), heights)


def _scalloped(material: Material) -> Pattern:
    units, (length, height) = _units(material), unit_of(material)
    radius = length / 2
    outside = np.hypot(radius - units.across, (radius - units.up * height).clip(min=0)) - radius
    tones, shades, heights = _lapped(material, units._replace(edge=-outside - 0.004))
    # Between two round ends, the course below shows in their shadow.
    is_below = outside > 0.008
    return Pattern(np.where(is_below, USUAL, tones).astype(np.uint8), shades * np.where(is_below, 0.72, 1), heights)


def _rolled(material: Material) -> Pattern:
    """Half-round tiles, with gutters between."""
    units, radius = _units(material), unit_of(material)[0] / 2
    crown = np.sin(np.pi / 2 * units.across / radius)
    shades = (1 + material.spread * (units.luck + 0.5 * noise(material))) * (0.68 + 0.38 * crown)
    shades *= 1.05 - 0.4 * units.up**10
    return Pattern(units.tones, shades, 0.02 * crown + 0.02 * (1 - units.up))


def _ribbed(material: Material) -> Pattern:
    units = _units(material)
    waves = np.cos(units.across * (2 * np.pi / 0.125))
    face = 0.5 * streaks(material, 128) + 0.3 * noise(material)
    tones, shades, heights = _laid(material, units, face, 0.012 * waves, 0.004)
    return Pattern(tones, shades * (1 + 0.09 * waves), heights)


def _spots(units: _Units, height: float, inset: float, radius: float) -> np.ndarray:
    """One near each corner of each unit."""
    return (np.abs(units.across - inset) < radius) & (
        np.abs(np.minimum(units.up, 1 - units.up) * height - inset) < radius
    )


def _panelled(material: Material) -> Pattern:
    units = _units(material)
    rivets = _spots(units, unit_of(material)[1], 0.07, 0.012)
    tones, shades, heights = _laid(material, units, 0.25 * noise(material), 0.003 * rivets, 0.015)
    return Pattern(tones * ~rivets, shades, heights)


def _cast(material: Material) -> Pattern:
    """Concrete, with the marks of its formwork and of rain."""
    units, field = _units(material), noise(material)
    ties = _spots(units, unit_of(material)[1], 0.2, 0.014)
    face = 0.6 * field + 0.3 * streaks(material, 128) - 0.4 * units.luck
    tones, shades, heights = _laid(material, units, face, 0.0004 * field - 0.004 * ties, 0.005)
    return Pattern(tones * ~ties, shades, heights)


def _thatched(material: Material) -> Pattern:
    straws, rows = streaks(material, 32), units_in_texture(material)[1]
    size = len(straws)
    up = (np.arange(size, dtype=np.float32)[:, None] * rows / size + 0.06 * straws[0]) % 1
    shades = (1 + material.spread * (straws + 0.4 * noise(material))) * (1.07 - 0.2 * up**2)
    return Pattern(np.where(straws > 0.8, WARM, USUAL).astype(np.uint8), shades, 0.002 * straws + 0.02 * (1 - up))


PAINTERS: dict[str, Callable[[Material], Pattern]] = {
    "mottled": lambda material: _plain(material, noise(material), 0.0005),
    "daubed": lambda material: _plain(material, noise(material), 0.0016),
    "grained": lambda material: _plain(material, streaks(material), 0.004 * material.spread),
    "coursed": _coursed,
    "veined": _veined,
    "boarded": _boarded,
    "upright": _upright,
    "planked": _planked,
    "lapped": _lapped,
    "scalloped": _scalloped,
    "rolled": _rolled,
    "ribbed": _ribbed,
    "panelled": _panelled,
    "cast": _cast,
    "thatched": _thatched,
}
