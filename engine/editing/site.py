"""A building on the editor's grid: where the grid lies, what stands on it, and what the pieces add up to."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX, IS_SLAB
from ..errors import MansardError
from ..graph import regions
from ..massing import MAX_STOREYS, REACH, Massing
from ..massing.volume import beside
from ..slots.constraints import ORIGIN
from ..slots.order import Walk
from ..slots.states import CHOICES, FACADE_ROLES, FIRST_ROLE, Slot
from ..soundness.surfaces import lattice_origin
from .standing import ARCHES, FLIGHTS, PARAPETS, ROOFING, SHAPE, SLABS, WALLS, Standing
from .survey import Survey, survey

_TRUSTED_SHARE = 0.6
# What a slot of each role is taken to have held, for the sake of the survey.
_GHOSTS = np.where(np.arange(len(Slot)) < Slot.ROOM_AIR, np.arange(len(Slot)), Slot.EMPTY).astype(np.uint8)
_GHOSTS[[*FACADE_ROLES, Slot.POST, Slot.LINTEL, Slot.KNEE_WALL]] = [
    *[Slot.WALL] * 3,
    Slot.COLUMN,
    Slot.BEAM,
    Slot.EMPTY,
]


def sites_of(walk: Walk) -> tuple[np.ndarray, ...]:
    """The index of each of a walk's slots in a `Standing`'s lattices."""
    return tuple((walk.points + ORIGIN).T)


def fillings_standing(walk: Walk, standing: Standing) -> np.ndarray:
    """Each slot's filling as the piece network is to see it. An open slot where nothing stands is EMPTY."""
    states, turns = standing.states[sites_of(walk)], standing.turns[sites_of(walk)]
    states = np.where(ARCHES[states] & (turns != walk.turns), Slot.LEFT_ARCH, states)
    states = np.where(states < CHOICES, states, np.where(WALLS[states], Slot.DOOR, Slot.WALL))
    bars_the_way = (walk.roles == Slot.PARTITION) & ~np.isin(states, (Slot.EMPTY, Slot.DOOR))
    return np.where(walk.roles < FIRST_ROLE, walk.roles, np.where(bars_the_way, Slot.WALL, states)).astype(np.uint8)


def fence_lattices(walk: Walk) -> np.ndarray:
    """A walk's roles and turns, laid out as a `Standing`'s."""
    lattices = np.zeros((2, *SHAPE), np.uint8)
    lattices[:, *sites_of(walk)] = walk.roles, walk.turns
    return lattices


def expected(walk: Walk, standing: Standing) -> np.ndarray:
    """Which pieces a massing has a place for."""
    (role, turn), state = fence_lattices(walk)[:, *standing.sites.T], standing.piece_states
    facing = (turn == standing.piece_turns) | ((state == Slot.RIDGE) & (turn % 2 == standing.piece_turns % 2))
    in_cell = (role == state) & facing | SLABS[role] & SLABS[state]
    raises_a_parapet = (role == Slot.PARAPET) & ~PARAPETS[state]
    return (state > 0) & np.where(
        (ROOFING | FLIGHTS | SLABS)[state] | (state == Slot.LADDER), in_cell, (role > 0) & ~raises_a_parapet
    )


def _origin(pieces: Pieces, extra: Sequence[np.ndarray]) -> np.ndarray:
    square = pieces[pieces.is_square]
    if not len(square):
        raise MansardError("The building has no upright piece to build on")
    origin = lattice_origin(square)
    slabs = square.positions[IS_SLAB[square.classes], 2]
    if len(slabs):
        # A stray piece may hang lower than the ground, and the whole ground storey may be gone.
        foundations = square.positions[square.classes == CLASS_INDEX["foundation"], 2]
        level = np.sort(foundations if len(foundations) else slabs)[len(foundations) // 2]
        origin[2] = level if len(foundations) else level - CELL * np.rint((level - origin[2]) / CELL)
        origin[2] *= len(foundations) > 0 or origin[2] % CELL > 0 or origin[2] < 0
    cells = (np.vstack([square.positions, *extra])[:, :2] - origin[:2]) / CELL
    low, high = np.floor(cells.min(axis=0) + 0.8), np.ceil(cells.max(axis=0) - 0.8)
    if (span := (high - low).max() + 1) > 2 * REACH:
        raise MansardError(f"The building would span {span:.0f} cells; at most {2 * REACH} can be edited")
    if square.positions[:, 2].max() - origin[2] > (MAX_STOREYS + 4) * CELL:
        raise MansardError(f"The building is taller than the limit of {MAX_STOREYS} storeys")
    return origin + np.append((low + high + 1) // 2 * CELL, 0)


class Site:
    """The pieces are the truth. A stored massing that still agrees with them only says what the missing ones were."""

    def __init__(self, building: Building, must_hold: Sequence[np.ndarray] = ()) -> None:
        """`must_hold` are further points, in the file's frame, that the grid has to reach."""
        if not len(building.pieces):
            raise MansardError("The building has no pieces left to build on")
        self.building = building
        self.stored = self._trusted(building, must_hold)
        if not self.stored:
            self._place(_origin(building.pieces, must_hold))

    def _place(self, origin: np.ndarray) -> None:
        self.origin, self.pieces = origin, self.building.pieces.moved(-origin)
        self.standing = Standing(self.pieces)

    def _trusted(self, building: Building, must_hold: Sequence[np.ndarray]) -> Walk | None:
        if not building.massing or not building.massing.blocks:
            return None
        self._place(np.array(building.massing.origin, float))
        if any((np.abs((point - self.origin)[:2] / CELL + 0.5) > REACH).any() for point in must_hold):
            return None
        try:
            walk = Walk(building.massing)
        except (IndexError, ValueError):  # a stair outside its blocks, say, in a file that was written by hand
            return None
        foreseen = expected(walk, self.standing)
        self.foreign = ~foreseen & (self.standing.piece_states > 0)
        return walk if foreseen.mean() >= _TRUSTED_SHARE else None

    def with_ghosts(self) -> Standing:
        """What stands, and in each gap what the stored massing had there."""
        if not self.stored:
            return self.standing
        walk, whole, sites = self.stored, Standing(self.pieces), sites_of(self.stored)
        missing = whole.states[sites] == Slot.EMPTY
        # Where the artist has built above the old eaves, the old roof is not wanted back.
        storeys, builds = walk.volume.storeys, self.foreign & (WALLS | SLABS)[self.standing.piece_states]
        x, y, z = self.standing.sites[builds].T
        built_on = np.zeros(storeys.shape, bool)
        for cell in ((x // 2, y // 2), ((x + 1) // 2, (y + 1) // 2)):
            built_on[tuple(np.compress(z >= 2 * storeys[cell], cell, axis=1))] = True
        bare = (storeys > 0) & ~ROOFING[self.standing.grid()].any(axis=2)
        labels = regions(bare)
        unwanted = bare & np.isin(labels, labels[built_on])
        unwanted |= beside(unwanted, 0) | beside(unwanted, 1)
        column = sites[0] // 2, sites[1] // 2
        missing &= ~(unwanted[column] & (sites[2] >= 2 * storeys[column]) & (sites[2] > 0))
        gaps = tuple(axis[missing] for axis in sites)
        whole.states[gaps], whole.turns[gaps] = _GHOSTS[walk.roles[missing]], walk.turns[missing]
        return whole

    def survey(self, daring: int = 0) -> Survey:
        if self.stored and not self.foreign.any():
            volume = self.stored.volume
            return Survey(volume, np.ones_like(volume.indoor, bool))
        return survey(self.with_ghosts(), daring)

    def building_of(self, pieces: Pieces, massing: Massing) -> Building:
        """From pieces in the file's frame, and a massing on this grid."""
        return replace(self.building, pieces=pieces, massing=replace(massing, origin=tuple(self.origin.tolist())))
