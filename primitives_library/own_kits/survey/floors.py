"""Stairs and floors, by the heights of what is seen from above."""

import numpy as np

from ..specimen import Specimen, tidy
from .found import Found, found
from .module import Module


def as_stair(specimen: Specimen, module: Module, turn: int | None = None) -> Found | None:
    """A straight flight, at least half a storey high."""
    if not 0.5 < specimen.size[2] / module.storey < 1.6 or max(specimen.size[:2]) > 3.2 * module.cell:
        return None
    top = specimen.top()
    if min(specimen.size[:2]) < 0.2 * module.cell or top.filled.mean() < 0.7:
        return None
    for own in range(4) if turn is None else [turn]:
        treads = np.rot90(top.depths, own)[:, 10:22]
        if np.isfinite(treads).mean() < 0.85 or (specimen.flatness(top) > 0.95).mean() < 0.5:
            continue
        line = np.fmax.accumulate(np.where(np.isfinite(treads[:, 6]), treads[:, 6], np.nan))
        stair, steps = specimen.posed(own), np.diff(line[np.isfinite(line)])
        foot, count = module.foot_of(specimen), (steps > 0.01 * module.storey).sum()
        rise = line[-1] - foot
        whole = treads[np.isfinite(treads).all(axis=1)]
        is_straight = len(whole) and np.abs(whole[:, 0] - whole[:, -1]).mean() < 0.02 * rise
        if (
            count >= 4
            and steps.max() < 0.25 * rise
            and is_straight
            and 0.5 * module.storey <= rise < 1.3 * stair.size[0]
        ):
            first, last = np.isfinite(line).argmax(), (line >= line[-1] - 0.01 * rise).argmax()
            start, end = stair.bounds[0, 0] + stair.size[0] / 32 * np.array(
                [first, first + (last - first) * (1 + 1 / count)]
            )
            origin, run = (start, stair.centre[1], foot), tidy(0, min(end, stair.bounds[1, 0]) - start, 0, rise)
            return found("sloped_ladder", specimen, own, origin, specimen.shares(top), opening=run, rise=run[3])
    return None


def as_floor(specimen: Specimen, module: Module) -> Found | None:
    """In a kit of blocks, the top of one will do."""
    size, top = specimen.size, specimen.top()
    is_slab = size[2] < 0.16 * module.storey
    if (
        np.abs(size[:2] / module.cell - 1).max() > 0.02
        or top.filled.mean() < 0.88
        or not top.filled[12:20, 12:20].any()
    ):
        return None
    level = float(np.median(top.depths[top.filled]))
    if not (is_slab or module.solid) or (np.abs(top.depths - level) < 0.01 * module.cell).mean() < 0.75:
        return None
    if is_slab and specimen.bounds[0, 2] > 0.2 * module.storey:  # it was modelled in place, on a roof
        return None
    # Kerbs and spikes stand up from it.
    misfit = (specimen.bounds[1, 2] - level) / module.cell * 5 + 1 - next(iter(specimen.shares(top).values()))
    return found(
        "floor", specimen, 0, (*specimen.centre[:2], level), specimen.shares(top), misfit + size[2] / module.storey / 10
    )


def as_odd_floor(specimen: Specimen, module: Module) -> Found | None:
    """One of a floor's size, whatever stands on it or is missing from it."""
    size, top = specimen.size, specimen.top()
    if np.abs(size[:2] / module.cell - 1).max() > 0.02 or size[2] > 0.6 * module.storey or not top.filled.any():
        return None
    level = np.percentile(top.depths[top.filled], 30)
    return found("floor", specimen, 0, (*specimen.centre[:2], level), specimen.shares(top))
