"""Regenerating and completing a building's dressing and furniture, along with its pieces."""

from dataclasses import replace

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL
from ..pipeline.results import Edit
from ..restyling.dressing import redressed, with_other_take


def _near(items: Pieces, others: Pieces, cells: float, alike: bool = False) -> np.ndarray:
    near = np.zeros(len(items), bool)
    for n, position in enumerate(items.positions):
        some = others.positions[others.classes == items.classes[n]] if alike else others.positions
        near[n] = (np.abs(some - position).max(axis=1) <= cells * CELL).any()
    return near


def with_missing_dressing(edit: Edit) -> Edit:
    """What was deleted along with pieces comes back with them. If no piece was missing, all of it does.

    An item that the artist has moved is not missing.
    """
    building = edit.building
    if (ruled := building.ruled_dressing) is None:
        return edit
    missing = ruled.found_in(building.dressing) < 0
    by_hand = building.dressing[building.dressing.found_in(ruled) < 0]
    missing[missing] = ~_near(ruled[missing], by_hand, 3, alike=True)
    if len(edit.added):
        missing[missing] = _near(ruled[missing], edit.added, 1)
    return (
        replace(edit, building=redressed(replace(building, dressing=building.dressing + ruled[missing])))
        if missing.any()
        else edit
    )


def with_dressing_retaken(edit: Edit, items: Pieces, seed: int) -> Edit:
    """Another take on those of some items that the edit has left standing."""
    chosen = edit.building.dressing.found_in(items) >= 0
    return replace(edit, building=with_other_take(edit.building, chosen, seed)) if chosen.any() else edit
