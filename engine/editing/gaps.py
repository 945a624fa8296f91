"""Which empty slots an edit is to fill, and which new pieces have room."""

import numpy as np

from ..building.contact import clashes, point_keys, touching_pairs
from ..building.pieces import Pieces
from ..catalogue import CELL
from ..slots.order import Walk
from ..slots.states import FACADE_ROLES, FIRST_ROLE, INNER_ROLES, LEGAL, PIECES_OF, Slot
from .site import sites_of
from .standing import ROOFING, SHAPE, SLABS, Standing

_BREACH_REACH = 7  # half cells


def marked(sites: tuple[np.ndarray, ...] | np.ndarray) -> np.ndarray:
    lattice = np.zeros(SHAPE, bool)
    lattice[sites if isinstance(sites, tuple) else tuple(sites.T)] = True
    return lattice


def widened(lattice: np.ndarray, axes: tuple[int, ...] = (0, 1, 2)) -> np.ndarray:
    for axis in axes:
        lattice = lattice | np.roll(lattice, 1, axis) | np.roll(lattice, -1, axis)
    return lattice


def gaps(
    walk: Walk, standing: Standing, emptied: np.ndarray, region: np.ndarray | None, ours: bool, draughty: np.ndarray
) -> np.ndarray:
    """A mask of the slots to fill, within a region of the lattice or anywhere.

    A slot that may stay empty could be so on purpose. It counts if it was `emptied`, or lies by other damage
    or where the last attempt was `draughty`.
    Parapets and colonnades count if most of a row stands, or if the building is `ours`, which always has them.
    """
    sites, roles = sites_of(walk), walk.roles
    states = standing.states[sites]
    inside = np.ones(len(roles), bool) if region is None else region[sites]
    optional = LEGAL[roles, Slot.EMPTY]
    missing = inside & ~optional & (states == Slot.EMPTY)
    new_floors = marked(tuple(axis[missing & SLABS[roles]] for axis in sites))
    inner = (emptied | np.roll(widened(new_floors, (0, 1)), 1, axis=2))[sites]
    outer = widened(emptied | draughty | marked(tuple(axis[missing] for axis in sites)), (0, 1, 2, 2))[sites]
    if region is None:
        # Where the roof or floor above has gone along with the outer walls, so have the partitions.
        over = marked(tuple(axis[missing & (SLABS | ROOFING)[roles]] for axis in sites))
        open_above = widened(np.logical_or.accumulate(over[..., ::-1], axis=2)[..., ::-1], (0, 1))
        breach = widened(
            marked(tuple(axis[missing & np.isin(roles, FACADE_ROLES)] for axis in sites)), (0, 1) * _BREACH_REACH
        )
        inner |= (open_above & breach)[sites]
    for role in (Slot.PARAPET, Slot.POST, Slot.LINTEL) if region is None else ():
        for height in np.unique(sites[2][roles == role]):
            row = (roles == role) & (sites[2] == height)
            outer |= row & (ours or np.mean(states[row] > 0) >= 0.5)
    wanted = inside & optional & (states == Slot.EMPTY) & np.where(np.isin(roles, INNER_ROLES), inner, outer)
    return missing | wanted


def half_built(walk: Walk, fillings: np.ndarray, region: np.ndarray | None) -> np.ndarray:
    """A mask of the slots whose filling has two pieces, of which only one may stand. A door needs its balcony."""
    fillings[(walk.roles == Slot.BALCONY_SITE) & (fillings == Slot.DOOR)] = Slot.BALCONY
    paired = (PIECES_OF[fillings, 1, 0] >= 0) & (fillings < FIRST_ROLE)
    return paired if region is None else paired & region[sites_of(walk)]


def with_room(new: Pieces, kept: Pieces) -> np.ndarray:
    """A mask of the new pieces that are in no kept piece's place."""
    cells, own = (np.rint(pieces.positions / (2 * CELL)) for pieces in (kept, new))
    around = np.unique(own, axis=0)[:, None] + np.indices((3, 3, 3)).reshape(3, -1).T - 1
    both = new + kept[np.isin(point_keys(cells), point_keys(around))]
    first, second = touching_pairs(both.positions, both.half_extents())
    blocked = first[(first < len(new)) & (second >= len(new)) & clashes(both, first, second)]
    return ~np.isin(np.arange(len(new)), blocked)
