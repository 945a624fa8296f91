"""Renewing a building's dressing, around what the artist has moved, added and deleted."""

from dataclasses import replace

import numpy as np

from ..brief.wishes import type_to_build
from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL
from ..conditions import with_conditions
from ..dressing import cleared, dressed
from ..pipeline.limits import MAX_SEED

_MOST_PAIRS = 2_000_000
_MOST_TAKES = 8


def type_of(building: Building) -> str | None:
    """The type that it was built as."""
    stored = building.look.get("finishes", {}).get("type")
    return stored or (type_to_build(building.brief) if "type" in (building.brief or ()) else None)  # type: ignore[arg-type]


def ruled_dressing(building: Building) -> Pieces:
    return building.dressing if building.ruled_dressing is None else building.ruled_dressing


def _less(items: Pieces, others: Pieces) -> Pieces:
    return items[items.found_in(others) < 0]


def with_dressing(building: Building, dressing: Pieces) -> Building:
    """As changed by hand: it remembers what the rules placed, unless that is what it has."""
    ruled = ruled_dressing(building)
    if len(ruled) == len(dressing) and (ruled.found_in(dressing) >= 0).all():
        return replace(building, dressing=dressing, ruled_dressing=None)
    return replace(building, dressing=dressing, ruled_dressing=ruled)


def _by_rule(building: Building, seed: int | None = None) -> Building:
    """One that was never dressed, such as another program's, stays so until it is given a density."""
    look, bare = building.look, replace(building, dressing=NO_PIECES, ruled_dressing=None)
    if "density" in look:
        take = replace(bare, seed=look.get("dressing_seed", building.seed) if seed is None else seed)
        # As for the style that it was painted in, so that a swap of kits changes no dressing at the next edit.
        take = dressed(
            replace(take, kit=look.get("finishes", {}).get("kit", building.kit)), type_of(building), look["density"]
        )
        # It keeps its name.
        bare = replace(take, kit=building.kit, seed=building.seed, look=take.look | look)
    return cleared(with_conditions(bare, look.get("conditions", {})))


def redressed(building: Building, restore: bool = False) -> Building:
    """For its pieces and look as they are now. What the artist deleted comes back only with `restore`."""
    ruled, renewed = ruled_dressing(building), _by_rule(building)
    by_hand, deleted = _less(building.dressing, ruled), NO_PIECES if restore else _less(ruled, building.dressing)
    return with_dressing(renewed, by_hand + _less(renewed.dressing, by_hand + deleted))


def next_take(building: Building) -> int:
    """The next seed that dresses it differently. A plain building may have none, and then it is just the next."""
    first, ruled = building.look.get("dressing_seed", building.seed or 0) + 1, ruled_dressing(building)
    seeds = [seed % MAX_SEED for seed in range(first, first + _MOST_TAKES)]
    takes = ((seed, _by_rule(building, seed).dressing) for seed in seeds)
    return next((seed for seed, take in takes if len(_less(take, ruled) + _less(ruled, take))), seeds[0])


def with_other_take(building: Building, chosen: np.ndarray, seed: int) -> Building:
    """Each chosen item gives way to the nearest free one of its class in another dressing, if that has one."""
    items, staying, kept = building.dressing, building.dressing[~chosen], ~chosen
    takes = (_less(_by_rule(building, each).dressing, items) for each in range(seed, seed + _MOST_TAKES))
    offered = next((take for take in takes if np.isin(take.classes, items.classes[chosen]).any()), NO_PIECES)
    gaps = np.abs(offered.positions[:, None] - staying.positions) - staying.half_extents()
    is_free, taken = (gaps > offered.half_extents()[:, None] + CELL / 8).any(axis=2).all(axis=1), []
    for index in np.flatnonzero(chosen):
        suited = np.flatnonzero(is_free & (offered.classes == items.classes[index]))
        if len(suited):
            taken.append(suited[np.linalg.norm(offered.positions[suited] - items.positions[index], axis=1).argmin()])
            is_free[taken[-1]] = False
        kept[index] = not len(suited)
    return with_dressing(building, items[kept] + offered[np.array(taken, int)])


def carriers_of(building: Building) -> np.ndarray:
    """For each item of dressing, the piece nearest to its middle; -1 if it stands on the ground."""
    pieces, items = building.pieces, building.dressing
    carriers = np.full(len(items), -1)
    if len(pieces):
        halves = pieces.half_extents()
        ground = np.minimum(pieces.positions[:, 2], 0 if building.massing is None else building.massing.origin[2]).min()
        hung = np.flatnonzero(items.positions[:, 2] - items.half_extents()[:, 2] > ground + CELL / 8)
        for some in np.array_split(hung, len(hung) * len(pieces) // _MOST_PAIRS + 1):
            gaps = (np.abs(items.positions[some, None] - pieces.positions) - halves).clip(min=0)
            carriers[some] = np.square(gaps).sum(axis=2).argmin(axis=1)
    return carriers
