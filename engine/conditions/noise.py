"""Randomness that belongs to a place, so that it runs on from piece to piece and survives an edit elsewhere."""

from itertools import product
from zlib import crc32

import numpy as np

_PRIMES = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


def chance(points: np.ndarray, *salt: object) -> np.ndarray:
    """A number from 0 to 1 for each of (n, 1 to 3) points, by its nearest whole coordinates."""
    whole = np.rint(points).astype(np.int64).astype(np.uint64)
    mixed = whole @ _PRIMES[: whole.shape[-1]] + np.uint64(crc32(repr(salt).encode()))
    for prime in _PRIMES[:2]:
        mixed = (mixed ^ mixed >> np.uint64(31)) * prime
    return (mixed >> np.uint64(40)) / 2.0**24


def noise(points: np.ndarray, wavelength: float, *salt: object) -> np.ndarray:
    """From -1 to 1, and smooth."""
    low, along = np.divmod(points / wavelength + 0.37, 1)
    eased = (along * along * (3 - 2 * along))[:, None]
    corners = np.array(list(product((0, 1), repeat=points.shape[1])))
    weights = np.where(corners, eased, 1 - eased).prod(axis=2)
    return 2 * (weights * chance(low[:, None] + corners, *salt)).sum(axis=1) - 1


def ranks(values: np.ndarray, among: np.ndarray | None = None) -> np.ndarray:
    """The share of `among` that lies below each value, so that a threshold takes a known share."""
    among = np.sort(values if among is None else among)
    return (np.searchsorted(among, values) + np.searchsorted(among, values, "right")) / max(2 * len(among), 1)
