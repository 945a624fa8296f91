"""The tileable patterns that a material can name."""

from collections.abc import Callable

import numpy as np

from ..engine.looks.materials import Material
from .bonds import USUAL, WARM, Pattern, Units, laid, noise, streaks, unit_of, units_in_texture, units_of
from .ornaments import ORNAMENTS


def _plain(material: Material, field: np.ndarray, depth: float) -> Pattern:
    return Pattern(np.full(field.shape, USUAL, np.uint8), 1 + material.spread * field, depth * field)


def _undulating(material: Material, units: Units) -> Units:
    """Rough stones do not lie level. The waves are at rest between units, where the next piece may take over."""
    size, (columns, rows) = len(units.edge), units_in_texture(material)
    ramp = (np.arange(size, dtype=np.float32) + 0.5) / size
    (column, within), phases = (
        np.divmod(ramp * columns, 1),
        np.random.default_rng(rows).random((2, columns), np.float32),
    )
    lift = np.zeros((size, size), np.float32)
    for waves, up, phase in zip((1, 2), (rows // 3 + 1, rows // 2 + 1), phases, strict=True):
        beds = np.cos(2 * np.pi * (up * ramp[:, None] + phase))
        lift += beds[:, column.astype(int)] * np.sin(np.pi * waves * within) / waves**1.3
    pixels = lift * np.float32(0.33 * material.ragged * size / rows)
    taken = (np.arange(size)[:, None] + np.rint(pixels).astype(int)) % size * size + np.arange(size)
    return Units(*(np.broadcast_to(each, (size, size)).take(taken) for each in units))


def _coursed(material: Material) -> Pattern:
    units, field, rough = units_of(material), noise(material), material.ragged
    units = _undulating(material, units) if rough >= 0.3 else units
    units = units._replace(edge=units.edge + (0.0004 + 0.006 * rough) * field)
    return laid(material, units, 0.6 * field + units.up - 0.5, (0.0005 + 0.003 * rough) * field, 0.008 + 0.06 * rough)


def _veined(material: Material) -> Pattern:
    units = units_of(material)
    veins = (1 - 7 * np.abs(noise(material, 1.8) + units.luck)).clip(min=0)
    return laid(material, units, 0.5 * noise(material) - 4 * veins, 0, 0.006)


def _boarded(material: Material) -> Pattern:
    """Each board laps over the one below, and shades it."""
    units, grain = units_of(material), streaks(material).T
    tones, shades, heights = laid(material, units, 0.7 * grain, 0.004 * material.spread * grain, 0.004)
    return Pattern(tones, shades * (1.03 - 0.2 * units.up**6), heights + 0.05 * unit_of(material)[1] * (1 - units.up))


def _upright(material: Material) -> Pattern:
    grain = streaks(material)
    return laid(material, units_of(material), 0.7 * grain, 0.004 * material.spread * grain, 0.01)


def _planked(material: Material) -> Pattern:
    return laid(material, units_of(material), 0.7 * streaks(material).T, 0, 0.004)


def _lapped(material: Material, units: Units | None = None) -> Pattern:
    units = units or units_of(material)
    face = 0.35 * noise(material) + (0.2 + 1.5 * material.ragged) * streaks(material)
    tones, shades, heights = laid(material, units, face, 0.0003 * face + 0.012 * units.luck * (1 - units.up) / 3, 0.008)
    return Pattern(tones, shades * (1.08 - 0.26 * units.up**2), heights)


def _scalloped(material: Material) -> Pattern:
    units, (length, height) = units_of(material), unit_of(material)
    radius = length / 2
    outside = np.hypot(radius - units.across, (radius - units.up * height).clip(min=0)) - radius
    tones, shades, heights = _lapped(material, units._replace(edge=-outside - 0.004))
    # Between two round ends, the course below shows in their shadow.
    is_below = outside > 0.008
    return Pattern(np.where(is_below, USUAL, tones).astype(np.uint8), shades * np.where(is_below, 0.72, 1), heights)


def _rolled(material: Material) -> Pattern:
    """Half-round tiles, with gutters between."""
    units, radius = units_of(material), unit_of(material)[0] / 2
    crown = np.sin(np.pi / 2 * units.across / radius)
    shades = (1 + material.spread * (units.luck + 0.5 * noise(material))) * (0.68 + 0.38 * crown)
    shades *= 1.05 - 0.4 * units.up**10
    return Pattern(units.tones, shades, 0.02 * crown + 0.02 * (1 - units.up))


def _ribbed(material: Material) -> Pattern:
    units = units_of(material)
    waves = np.cos(units.across * (2 * np.pi / 0.125))
    face = 0.5 * streaks(material, 128) + 0.3 * noise(material)
    tones, shades, heights = laid(material, units, face, 0.012 * waves, 0.004)
    return Pattern(tones, shades * (1 + 0.09 * waves), heights)


def _spots(units: Units, height: float, inset: float, radius: float) -> np.ndarray:
    """One near each corner of each unit."""
    return (np.abs(units.across - inset) < radius) & (
        np.abs(np.minimum(units.up, 1 - units.up) * height - inset) < radius
    )


def _panelled(material: Material) -> Pattern:
    units = units_of(material)
    rivets = _spots(units, unit_of(material)[1], 0.07, 0.012)
    tones, shades, heights = laid(material, units, 0.25 * noise(material), 0.003 * rivets, 0.015)
    return Pattern(tones * ~rivets, shades, heights)


def _cast(material: Material) -> Pattern:
    """Concrete, with the marks of its formwork and of rain."""
    units, field = units_of(material), noise(material)
    ties = _spots(units, unit_of(material)[1], 0.2, 0.014)
    face = 0.6 * field + 0.3 * streaks(material, 128) - 0.4 * units.luck
    tones, shades, heights = laid(material, units, face, 0.0004 * field - 0.004 * ties, 0.005)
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
    **ORNAMENTS,
}
