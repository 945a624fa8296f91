"""The outline with square corners that a real one is most like."""

from typing import NamedTuple

import numpy as np

from .polygons import Segments, edges_of, simplified, turning

_A_BEND, _PARALLEL, _A_CORNER = np.radians([8, 25, 50])
_SHORTEST_RUN = 0.5  # metres


def grid_angle(walls: np.ndarray) -> float:
    """The direction, within a quarter turn, that most of some vectors have."""
    turns, lengths = np.exp(4j * np.angle(walls)), np.abs(walls)
    degrees = np.rint(np.degrees(np.angle(turns)) / 4).astype(int) % 90
    apart = np.abs((degrees - degrees[:, None] + 45) % 90 - 45)
    near = apart[((3 - apart).clip(min=0) @ lengths).argmax()] <= 2
    return float(np.angle(turns[near] @ lengths[near]) / 4)


def without_jogs(ring: np.ndarray, least: float) -> np.ndarray:
    """Two walls with a shorter step than `least` between them become one, which encloses as much as they did."""
    while len(ring) > 5:
        lengths, turns = np.abs(edges_of(ring)), turning(ring)
        jogs = (lengths < least) & (np.abs(turns + np.roll(turns, -1)) < _PARALLEL) & (np.abs(turns) > _A_CORNER)
        if not jogs.any():
            break
        # With the jog from vertex 1 to vertex 2.
        ring = np.roll(ring, 1 - int(np.where(jogs, lengths, np.inf).argmin()))
        before, jog, after = edges_of(ring)[:3]
        share = abs(after) / (abs(before) + abs(after))
        ring = simplified(np.array([ring[0] + share * jog, ring[3] - (1 - share) * jog, *ring[4:]]), 0.02)
    return ring


class Squared(NamedTuple):
    """A ring along the axes, and for each of its edges the stretch of the real ring that it stands for."""

    ring: np.ndarray
    runs: list[np.ndarray]

    @staticmethod
    def as_it_is(ring: np.ndarray) -> "Squared":
        return Squared(ring, list(np.column_stack(Segments.of([ring]))))


def squared(ring: np.ndarray, bias: float) -> Squared | None:
    """Each run of edges that are nearest to one axis, once turned by `bias` degrees, becomes an edge along it.

    A sharp tip has no such likeness.
    """
    ways = np.rint((np.angle(edges_of(ring), deg=True) + bias) / 90).astype(int) % 4
    firsts = np.flatnonzero(ways != np.roll(ways, 1))
    if len(firsts) < 4 or ((ways - np.roll(ways, 1)) % 4 == 2).any():
        return None
    runs = [
        ring.take(range(a, b + 1), mode="wrap")
        for a, b in zip(firsts, [*firsts[1:], firsts[0] + len(ring)], strict=True)
    ]
    axes = 1j ** ways[firsts]
    # Each lies where it encloses as much as its run does.
    offsets = np.array(
        [
            1j * axis * np.average((own[1:] + own[:-1]).imag / 2, weights=np.diff(own.real))
            for run, axis in zip(runs, axes, strict=True)
            for own in [run / axis]
        ]
    )
    corners = offsets + np.roll(offsets, 1)
    return Squared(corners, runs) if ((edges_of(corners) / axes).real >= _SHORTEST_RUN).all() else None


def along_run(run: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Points at some shares of its length. The nearest one to each of its sharpest bends goes to that bend."""
    edges = np.diff(run)
    lengths, shares = np.append(0, np.abs(edges).cumsum()) / np.abs(edges).sum(), shares.copy()
    bends, free = np.abs(np.angle(edges[1:] / edges[:-1])), (shares > 0) & (shares < 1)
    for bend in np.argsort(-bends)[: (bends > _A_BEND).sum()].tolist():
        gaps = np.abs(shares - lengths[bend + 1])
        if len(gaps) and free[nearest := gaps.argmin()] and gaps[nearest] < 0.6 / len(shares):
            shares[nearest], free[nearest] = lengths[bend + 1], False
    return np.interp(shares, lengths, run)
