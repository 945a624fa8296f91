"""Which bays of a façade have a window. Each rhythm is a mask of slots, given how many follow to each side."""

from random import Random

import numpy as np

from ..massing import FRONT

# The share of a façade that is glazed, well within the bounds that captions use.
_GLAZING = {"no": (0, 0), "minimal": (0.1, 0.22), "few": (0.37, 0.53), "lots of": (0.74, 1)}


def spaced_rhythms(left: np.ndarray, right: np.ndarray, storey: np.ndarray) -> list[np.ndarray]:
    """Each is symmetric within a stretch of wall. Short stretches, as on towers, vary by storey instead."""
    from_end, length = np.minimum(left, right), left + right + 1
    short, upstairs = length <= 2, storey > 0
    middle = (np.abs(left - right) <= 1) & (from_end < 7)
    sparse = [from_end % 4 == 1, from_end % 4 == 2, from_end % 6 == 1, middle & ~short, middle & (length > 4)]
    spaced = [from_end % 2 == 1, from_end % 3 == 1, from_end % 2 == 0]
    # Round a tower, they wind.
    winding = short & ((left + storey) % 2 == 0)
    return [
        length < 0,
        *(rhythm & (storey % 2 == 1) for rhythm in [*sparse, from_end % 2 == 1]),
        *sparse,
        *(rhythm | short & (storey % 3 == 2) for rhythm in sparse),
        *(rhythm & ~short | short & shown for rhythm in spaced for shown in (upstairs, storey % 2 == 1, winding)),
        length > 0,
        length > 1,
        (from_end > 0) | (length < 6),
    ]


def banded_rhythms(left: np.ndarray, right: np.ndarray, storey: np.ndarray, turns: np.ndarray) -> list[np.ndarray]:
    """For glazing that runs on from bay to bay."""
    inner, front, faces = np.minimum(left, right) > 0, turns == FRONT, turns % 2 == FRONT
    return [left < 0, front & inner, front, faces & inner, faces, inner & (storey % 2 == 1), inner, left >= 0]


def house_rhythms(left: np.ndarray, right: np.ndarray, storey: np.ndarray, turns: np.ndarray) -> list[np.ndarray]:
    """A small building has too few bays for a rhythm. It has its windows at the front first, then at the back."""
    front, faces = turns == FRONT, turns % 2 == FRONT
    one_of_each = (left == right) | (left == right + 1)
    return [
        left < 0,
        front & one_of_each,
        front & (storey == 0),
        front,
        front | (faces & one_of_each),
        front | (~faces & one_of_each),
        front | one_of_each,
        faces | one_of_each,
        faces | (storey == 0),
        left >= 0,
    ]


def picked(
    rhythms: list[np.ndarray], free: np.ndarray, front: np.ndarray, glazed: int, bays: int, amount: str, rng: Random
) -> np.ndarray:
    """Windows in the `free` slots, which with those already `glazed` come nearest to an amount of all the `bays`.

    The `front` slots may take a richer rhythm than the rest.
    """
    (low, high), table = _GLAZING[amount], np.array(rhythms)
    in_front, behind = (table & free & front).sum(axis=1), (table & free & ~front).sum(axis=1)
    shares = (glazed + in_front[:, None] + behind) / max(bays, 1)
    off_target = np.maximum(np.maximum(low - shares, shares - high), 0)
    # A pair is a front's rhythm and the rest's. The front has all that the rest's would give it, on every storey.
    richer = ~(table & free & front & ~table[:, None]).any(axis=2) if front.any() else np.eye(len(table), dtype=bool)
    off_target[~richer] = np.inf
    pairs = np.argwhere(off_target == off_target.min())
    # Of those on target, the ones with the richest front, where the rest is not left blank.
    merit = in_front[pairs[:, 0]] + bays * (behind[pairs[:, 1]] > 0)
    first, second = pairs[rng.choice(np.flatnonzero(merit >= np.median(merit)).tolist())]
    return free & np.where(front, table[first], table[second])
