"""Tileable textures. Each is a square of sRGB values from 0 to 1 that covers one cell, bottom row first."""

from functools import cache

import numpy as np

SIZE = 512

_RAMP = (np.arange(SIZE, dtype=np.float32) + 0.5) / SIZE


def rgb(colour: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(colour), np.uint8).astype(np.float32) / 255


@cache
def _noise(roughness: float, stretch: float = 1) -> np.ndarray:
    """Unit noise whose spectrum falls off as a power. Being made of whole waves, it tiles."""
    waves = np.hypot(np.fft.fftfreq(SIZE, 1 / SIZE)[:, None] * stretch, np.fft.rfftfreq(SIZE, 1 / SIZE))
    phases = np.random.default_rng(0).random(waves.shape) * 2j * np.pi
    field = np.fft.irfft2((waves > 1.5) * np.exp(phases) / waves.clip(min=1) ** roughness)
    return (field / field.std()).astype(np.float32)[..., None]


def mottled(colour: str, amount: float = 0.02) -> np.ndarray:
    return rgb(colour) * (1 + amount * _noise(1.0))


def grained(colour: str) -> np.ndarray:
    return rgb(colour) * (1 + 0.08 * _noise(0.9, 12))


def coursed(
    colour: str,
    joint: str,
    rows: int,
    columns: int,
    spread: float,
    ragged: float = 0,
    gap: float = 1.0,
    bond: float = 0.5,
) -> np.ndarray:
    """Stones, bricks, tiles or boards in rows. `ragged` varies their lengths, and `gap` is half a joint in pixels."""
    rng = np.random.default_rng(rows * 100 + columns)
    row, up = np.divmod(_RAMP * rows, 1)
    row = row.astype(int)
    edges = (
        np.arange(columns + 1) + np.pad(rng.uniform(-ragged, ragged, (rows, columns - 1)), ((0, 0), (1, 1)))
    ) / columns
    along = (_RAMP + ((np.arange(rows) * bond + rng.uniform(-ragged, ragged, rows)) / columns)[:, None]) % 1
    column = (along[..., None] >= edges[:, None, 1:-1]).sum(axis=-1)
    to_side = np.abs(along[..., None] - edges[:, None]).min(axis=-1) * SIZE
    to_joint = np.minimum(to_side.astype(np.float32)[row], (np.minimum(up, 1 - up) * SIZE / rows)[:, None])[..., None]

    tints = 1 + spread * (
        rng.normal(size=(rows, columns, 1)) + 0.18 * rng.normal(size=(rows, columns, 1)) * [1, 0, -1.2]
    )
    # A little light from above gives each unit some relief.
    units = (rgb(colour) * tints).astype(np.float32)[np.arange(rows)[:, None], column][row] * (0.96 + 0.08 * up)[
        :, None, None
    ]
    solid = (to_joint - gap + 0.5 + ragged * _noise(1.0)).clip(0, 1)
    return (units * solid + rgb(joint) * (1 - solid)) * (1 + 0.45 * spread * _noise(1.0))
