"""Upright boxes at any yaw, as rows of an array. Points and directions in plan are complex numbers, in metres."""

from typing import Any

import numpy as np

# The columns: its centre, half the size of the square box round it, half its own depth and width, and its direction.
X, Y, Z, REACH_X, REACH_Y, HALF_HEIGHT, HALF_DEPTH, HALF_WIDTH, COS, SIN = range(10)
NO_BOXES = np.zeros((0, 10))

_HAIR = 0.002  # boxes may touch
# Two square boxes overlap if one's low corner and negated high corner are all below the other's high and negated low.
_LOWS = np.hstack([np.kron([[1, -1], [-1, -1]], np.eye(3)), np.zeros((6, 4))])
_HIGHS = np.hstack([np.kron([[1, 1], [-1, 1]], np.eye(3)), np.zeros((6, 4))])
_HAIRS = _HAIR * np.array([[1], [1], [0.25]] * 2)
_MANY_PAIRS = 1500


def boxes(centre: Any, way: Any, half_depth: Any, half_width: Any, low: Any, high: Any) -> np.ndarray:
    """(n, 10), from numbers or arrays. Depth runs along `way`."""
    cos, sin = abs(way.real), abs(way.imag)
    columns = (
        *(centre.real, centre.imag, (low + high) / 2),
        *(cos * half_depth + sin * half_width, sin * half_depth + cos * half_width, (high - low) / 2),
        *(half_depth, half_width, way.real, way.imag),
    )
    if not isinstance(centre, np.ndarray):
        return np.array([columns])
    rows = np.empty((len(columns), len(centre)))
    for number, column in enumerate(columns):
        rows[number] = column
    return rows.T


def joined(some: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([NO_BOXES, *some])


def centres_of(rows: np.ndarray) -> np.ndarray:
    return rows[:, X] + 1j * rows[:, Y]


def _ways(rows: np.ndarray) -> np.ndarray:
    return rows[:, COS] + 1j * rows[:, SIN]


def _parted_along_own_axes(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    back = _ways(own).conj()
    offset, turn = (centres_of(other) - centres_of(own)) * back, _ways(other) * back
    cos, sin, depth, width = abs(turn.real), abs(turn.imag), other[:, HALF_DEPTH], other[:, HALF_WIDTH]
    ahead = abs(offset.real) + _HAIR > own[:, HALF_DEPTH] + cos * depth + sin * width
    return ahead | (abs(offset.imag) + _HAIR > own[:, HALF_WIDTH] + sin * depth + cos * width)


def hits(some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Whether each of some boxes overlaps any of the others."""
    if not (len(some) and len(others)):
        return np.zeros(len(some), bool)
    lows, highs = _LOWS @ some.T, _HIGHS @ others.T - _HAIRS
    if len(some) * len(others) > _MANY_PAIRS:
        within = np.logical_and.reduce(lows.min(axis=1, keepdims=True) < highs)
        highs, others = highs[:, within], others[within]
    near = np.logical_and.reduce(lows[:, None] < highs[:, :, None])
    hit = np.asarray(np.logical_or.reduce(near))
    if not np.count_nonzero(hit):
        return hit
    own_slant, other_slant = some[:, COS] * some[:, SIN], others[:, COS] * others[:, SIN]
    if np.count_nonzero(own_slant) or np.count_nonzero(other_slant):
        # Two square boxes need no closer look, and settle the matter.
        hit = np.logical_or.reduce(near[other_slant == 0]) & (own_slant == 0)
        columns, rows = np.divmod(np.flatnonzero(near & ~hit), len(some))
        if len(rows):
            own, other = some[rows], others[columns]
            hit[rows[~(_parted_along_own_axes(own, other) | _parted_along_own_axes(other, own))]] = True
    return hit


def encloses(outline: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Whether (n, 2) segments wind round each point. They need not quite meet."""
    turns = (outline[:, 1:] - points) * (outline[:, :1] - points).conj()
    return np.asarray(np.add.reduce(np.arctan2(turns.imag, turns.real)) > np.pi)
