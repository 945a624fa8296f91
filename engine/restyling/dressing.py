"""Renewing a building's dressing, around what the artist has moved, added and deleted."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from ..brief.wishes import type_to_build
from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, IS_SLAB
from ..conditions import with_conditions
from ..dressing import cleared, dressed_on_the_level
from ..furnishing import IS_FURNITURE, furnishing
from ..furnishing.by_hand import keeping_clear, rearranged
from ..furnishing.settings import with_settings
from ..pipeline.limits import MAX_SEED
from ..site.siting import sited
from ..steps import finish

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
    """With no furniture. One that was never dressed, such as another program's, stays so until it has a density."""
    look, bare = building.look, replace(building, dressing=NO_PIECES, ruled_dressing=None)
    if "density" in look:
        take = replace(bare, seed=look.get("dressing_seed", building.seed) if seed is None else seed)
        # As for the style that it was painted in, so that a swap of kits changes no dressing at the next edit.
        take = dressed_on_the_level(
            replace(take, kit=look.get("finishes", {}).get("kit", building.kit)), type_of(building), look["density"]
        )
        # It keeps its name.
        bare = replace(take, kit=building.kit, seed=building.seed, look=take.look | look)
    return sited(cleared(with_conditions(bare, look.get("conditions", {}))))


def redressing(building: Building, restore: bool = False) -> Generator[None, None, Building]:
    """For its pieces and look as they are now. `restore` brings back what the artist deleted outdoors."""
    ruled, built_type = ruled_dressing(building), type_of(building)
    by_hand, deleted = _less(building.dressing, ruled), _less(ruled, building.dressing)
    if restore:
        deleted = deleted[IS_FURNITURE[deleted.classes]]
    yield
    outdoors = _by_rule(building)
    yield
    renewed = keeping_clear((yield from furnishing(outdoors, built_type)), built_type, by_hand, ruled)
    return with_dressing(renewed, by_hand + _less(renewed.dressing, by_hand + deleted))


def redressed(building: Building, restore: bool = False) -> Building:
    return finish(redressing(building, restore))


def with_furniture(building: Building, density: float = 1.0, lights: bool | None = None) -> Building:
    """Furnished at this density; 0 leaves only what the artist has placed."""
    return redressed(with_settings(building, density, lights))


def next_take(building: Building) -> int:
    """The next seed that dresses it differently. A plain building may have none, and then it is just the next."""
    first, ruled = building.look.get("dressing_seed", building.seed or 0) + 1, ruled_dressing(building)
    ruled = ruled[~IS_FURNITURE[ruled.classes]]
    seeds = [seed % MAX_SEED for seed in range(first, first + _MOST_TAKES)]
    takes = ((seed, _by_rule(building, seed).dressing) for seed in seeds)
    return next((seed for seed, take in takes if len(_less(take, ruled) + _less(ruled, take))), seeds[0])


def with_other_take(building: Building, chosen: np.ndarray, seed: int) -> Building:
    """Chosen furniture finds another place in its room, if there is one."""
    indoors = chosen & IS_FURNITURE[building.dressing.classes]
    furniture = building.dressing[indoors]
    if (outdoors := chosen & ~indoors).any():
        building = _with_other_places(building, outdoors, seed)
    if not len(furniture):
        return building
    return with_dressing(building, rearranged(building, building.dressing.found_in(furniture) >= 0, seed))


def _with_other_places(building: Building, chosen: np.ndarray, seed: int) -> Building:
    """Each chosen item gives way to the nearest free one of its class in another dressing, if that has one."""
    items, kept = building.dressing, ~chosen
    staying = items[kept & ~IS_FURNITURE[items.classes]]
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


def _floors_under(pieces: Pieces, items: Pieces) -> np.ndarray:
    slabs, found = np.flatnonzero(IS_SLAB[pieces.classes]), np.full(len(items), -1)
    for some in np.array_split(np.arange(len(items)), len(items) * len(slabs) // _MOST_PAIRS + 1) if len(slabs) else ():
        offsets = items.positions[some, None] - pieces.positions[slabs]
        drops = np.where(offsets[..., 2] < 0, np.inf, offsets[..., 2])
        found[some] = slabs[(np.abs(offsets[..., :2]).max(axis=2) + 4 * drops).argmin(axis=1)]
    return found


def carriers_of(building: Building) -> np.ndarray:
    """For each item of dressing, the piece nearest to it, or for furniture its floor; -1 if it is on the land."""
    pieces, items = building.pieces, building.dressing
    carriers = np.full(len(items), -1)
    if len(pieces):
        halves = pieces.half_extents()
        ground = np.minimum(pieces.positions[:, 2], 0 if building.massing is None else building.massing.origin[2]).min()
        is_furniture = IS_FURNITURE[items.classes]
        carriers[is_furniture] = _floors_under(pieces, items[is_furniture])
        hung = np.flatnonzero((items.positions[:, 2] - items.half_extents()[:, 2] > ground + CELL / 8) & ~is_furniture)
        for some in np.array_split(hung, len(hung) * len(pieces) // _MOST_PAIRS + 1):
            gaps = (np.abs(items.positions[some, None] - pieces.positions) - halves).clip(min=0)
            carriers[some] = np.square(gaps).sum(axis=2).argmin(axis=1)
    return carriers
