"""Filling a changed blockout again: the new building takes over what it can of the old one."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_NAMES, IS_DOOR, IS_SLOTLESS, SPANS, Tag, tagged
from ..fittings.shell import Shell
from ..pipeline.results import Edit
from ..restyling.dressing import redressed, ruled_dressing
from ..slots.order import SlotOrder
from .checking import check_building
from .land import site_of, with_site

_IS_A_BAY = tagged(Tag.WALL) & ~tagged(Tag.GABLE | Tag.RAIL | Tag.ARCH) & ~IS_DOOR & ~IS_SLOTLESS & (SPANS == 1)
_NEARBY = 0.45  # of a cell
_MOST_PAIRS = 2_000_000


def _partners(
    new: Pieces, centres: np.ndarray, old: Pieces, places: np.ndarray, reach: float, kinds: np.ndarray
) -> np.ndarray:
    """For each new piece, the nearest old one within reach that is of its kind and turn, or -1. None is taken twice."""
    found, gaps = np.full(len(new), -1), np.full(len(new), np.inf)
    own, other = kinds[new.classes] * 4 + new.turns, np.where(old.is_square, kinds[old.classes] * 4 + old.turns, -1)
    for kind in np.intersect1d(own, other).tolist():
        mine, theirs = np.flatnonzero(own == kind), np.flatnonzero(other == kind)
        for some in np.array_split(mine, len(mine) * len(theirs) // _MOST_PAIRS + 1):
            distances = np.abs(centres[some, None] - places[theirs]).max(axis=2)
            found[some], gaps[some] = theirs[distances.argmin(axis=1)], distances.min(axis=1)
    order = np.argsort(gaps, kind="stable")
    firsts = order[np.unique(found[order], return_index=True)[1]]
    return np.where(np.isin(np.arange(len(new)), firsts) & (gaps < reach), found, -1)


def _with_old_facades(new: Building, old: Building, places: np.ndarray) -> Building:
    """A bay of wall that is much where it was keeps its window, or its lack of one."""
    assert new.massing
    pieces, origin = new.pieces, np.array(new.massing.origin)
    kinds = np.where(_IS_A_BAY, len(_IS_A_BAY), np.arange(len(_IS_A_BAY)))
    partners = _partners(pieces, new.grid.centres(pieces), old.pieces, places, _NEARBY * new.grid.bay, kinds)
    shell = Shell(pieces.moved(-origin), SlotOrder(new.massing), np.ones(len(pieces), bool))
    differs = (partners >= 0) & (old.pieces.classes[partners] != pieces.classes)
    bays = shell.at(np.rint((pieces.positions[differs] - origin) * 2 / CELL).astype(int))
    for bay, index in zip(bays.tolist(), old.pieces.classes[partners[differs]].tolist(), strict=True):
        if bay >= 0 and shell.open[bay] and CLASS_NAMES[index] != "partition":
            shell.put([bay], CLASS_NAMES[index])
    return replace(new, pieces=shell.standing().moved(origin))


def carried_over(old: Building, new: Building, shift: np.ndarray, same_look: bool) -> Edit:
    """`shift` is the metres from the new building's origin to the old one's, in their frames, if they lie alike.

    A blockout that was moved as a whole takes its building along, so no shift is tried too. With the `same_look`, the
    façades and the paint stay.
    """
    classes, centres, reach = np.arange(len(CLASS_NAMES)), old.grid.centres(old.pieces), _NEARBY * new.grid.bay

    def partners_at(offset: np.ndarray) -> np.ndarray:
        return _partners(new.pieces, new.grid.centres(new.pieces), old.pieces, centres + offset, reach, classes)

    offsets = (0 * shift,) if new.grid == old.grid else (shift, 0 * shift)
    shift = max(offsets, key=lambda offset: (partners_at(offset) >= 0).sum())
    if same_look:
        new = with_site(replace(_with_old_facades(new, old, centres + shift), look=new.look | old.look), site_of(new))
    partners = partners_at(shift)
    order = np.argsort(np.where(partners < 0, len(old.pieces), partners), kind="stable")
    kept, pieces = np.sort(partners[partners >= 0]), new.pieces[order]
    pieces.scales[: len(kept)] = old.pieces.scales[kept]

    def moved(items: Pieces) -> Pieces:
        return replace(items, positions=new.grid.to_units(old.grid.to_metres(items.positions) + shift).round(1))

    new = redressed(
        replace(new, pieces=pieces, dressing=moved(old.dressing), ruled_dressing=moved(ruled_dressing(old)))
    )
    return Edit(new, check_building(new), 0, kept, len(old.pieces) - len(kept))
