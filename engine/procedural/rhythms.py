"""Which bays of a façade have a window. Each rhythm is a mask of slots, given how many follow to each side."""

from random import Random

import numpy as np

from ..massing import FRONT

# The share of a façade that is glazed, well within the bounds that captions use.
_GLAZING = {"no": (0, 0), "minimal": (0.1, 0.24), "few": (0.35, 0.57), "lots of": (0.7, 1)}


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


def tower_rhythms(left: np.ndarray, right: np.ndarray, storey: np.ndarray, turns: np.ndarray) -> list[np.ndarray]:
    """For a tower that stands alone. The sparser ones wind from face to face, and so leave no storey blind."""
    length = left + right + 1
    one = np.where(length % 2, left == right, left == length // 2 - storey % 2)
    wide = (left % 2 == 1) & (right > 0) if length.min() > 3 else one
    winding = [one & ((turns + storey) % 4 == 0), one & ((turns + storey) % 2 == 0)]
    return [left < 0, *winding, one, wide, one | (turns == FRONT), left >= 0]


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
        faces | ((left + storey) % 2 == 0),
        left >= 0,
    ]


def picked(
    rhythms: list[np.ndarray], free: np.ndarray, favoured: np.ndarray, glazed: int, bays: int, amount: str, rng: Random
) -> np.ndarray:
    """Windows in the `free` slots, which with those already `glazed` come nearest to an amount of all the `bays`.

    The `favoured` slots may take a richer rhythm than the rest.
    """
    (low, high), table = _GLAZING[amount], np.array(rhythms)
    rich, rest = (table & free & favoured).sum(axis=1), (table & free & ~favoured).sum(axis=1)
    shares = (glazed + rich[:, None] + rest) / max(bays, 1)
    off_target = np.maximum(np.maximum(low - shares, shares - high), 0)
    # A pair is their rhythm and the rest's. Theirs has every window that the rest's would give them.
    richer = (
        ~(table & free & favoured & ~table[:, None]).any(axis=2) if favoured.any() else np.eye(len(table), dtype=bool)
    )
    off_target[~richer] = np.inf
    pairs = np.argwhere(off_target == off_target.min())
    # Of those on target, the richest, where the rest is not left blank.
    merit = rich[pairs[:, 0]] + bays * (rest[pairs[:, 1]] > 0)
    first, second = pairs[rng.choice(np.flatnonzero(merit >= np.quantile(merit, 0.7)).tolist())]
    return free & np.where(favoured, table[first], table[second])
