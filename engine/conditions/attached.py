"""What becomes of the things that a ruin's walls and roofs carried: stairs, chimneys, balconies and dressing."""

import numpy as np

from ..building.contact import touching_pairs
from ..building.pieces import Pieces
from ..catalogue import CELL, HALF_EXTENTS, IS_DRESSING, IS_STAIR, IS_THIN
from .damage import GONE, NO_DAMAGE, Damage
from .fabric import STEP
from .footprint import Lookup, half_heights
from .kinds import IS_SHEET, PLACES
from .ruin import Ruin

_SLACK = 30  # from an item's box to what it may be fixed to
# The box of some dressing only marks a point, so its fixings are taken to lie within this of it.
_SPREAD = {"side": (0, CELL / 4, CELL / 5), "cell": (CELL / 5, CELL / 5, 0)}
_REACH = np.maximum(
    HALF_EXTENTS * ~(IS_THIN & [False, False, True]),
    np.array([_SPREAD.get(place, (0, 0, 0)) for place in PLACES]) * IS_DRESSING[:, None],
)


def _lowest_breaks(ruin: Ruin, items: Pieces, on_land: np.ndarray) -> np.ndarray:
    """For each item, the lowest height at which anything that it may be fixed to is lost."""
    fabric, places = ruin.fabric, PLACES[items.classes]
    sheets, breaks = IS_SHEET[fabric.classes], np.maximum(ruin.tops, fabric.low)
    # Negated, to look up the least.
    of_walls, of_sheets = (
        Lookup(fabric.plan[own & ~ruin.whole], -breaks[own & ~ruin.whole]) for own in (~sheets, sheets)
    )
    wall_tops, tops = Lookup(fabric.plan[~sheets], fabric.high[~sheets]), items.positions[:, 2] + half_heights(items)
    reach = items.in_own_frame(_REACH[items.classes] * items.scales)[:, :2] + _SLACK
    middles = items.positions[:, :2] - ruin.footprint.origin
    lows, highs = np.ceil((middles - reach) / STEP), np.floor((middles + reach) / STEP)
    lowest = np.full(len(items), np.inf)
    for number in np.flatnonzero(~on_land | (places != "floor")):
        plan = np.indices((highs[number] - lows[number] + 1).astype(int).clip(0, 200)).reshape(2, -1).T + lows[number]
        highest = wall_tops(plan).max(initial=-np.inf)
        on_wall = highest > {"side": -np.inf, "corner": tops[number] - _SLACK}.get(places[number], np.inf)
        lookups = (of_walls,) if on_wall else (of_walls, of_sheets)
        lowest[number] = -max(lookup(plan).max(initial=-np.inf) for lookup in lookups)
    return lowest


def fates_of(items: Pieces, ruin: Ruin) -> list[Damage]:
    """A stair, or a piece that stands on the land, breaks off. Anything else falls whole."""
    middles, heights = items.positions[:, 2], half_heights(items)
    bottoms, tops = middles - heights, middles + heights
    on_land = bottoms <= ruin.footprint.land + _SLACK
    cuts = _lowest_breaks(ruin, items, on_land)
    broken = cuts < middles + _REACH[items.classes, 2] * items.scales[:, 2] + _SLACK * ~on_land
    stumps = broken & ~IS_DRESSING[items.classes] & (on_land | IS_STAIR[items.classes]) & items.is_square
    stumps &= cuts > bottoms + CELL / 4
    gone = broken & ~stumps
    # What rests on a broken item falls with it, and so does dressing that is fixed to a broken piece.
    is_dressing = IS_DRESSING[items.classes]
    pairs = np.array(touching_pairs(items.positions, items.half_extents() + is_dressing[:, None] * _SLACK / 2))
    lower, upper = np.concatenate([pairs, pairs[::-1]], axis=1)
    rests = (bottoms[upper] >= tops[lower] - _SLACK) & (middles[upper] > middles[lower])
    rests = (rests | (is_dressing[upper] & ~is_dressing[lower] & gone[lower])) & ~on_land[upper]
    while not gone[falling := upper[rests & (gone | stumps)[lower]]].all():
        gone[falling] = True
    return [
        GONE if lost else Damage(tops=((int(top),),)) if stump else NO_DAMAGE
        for lost, stump, top in zip(gone, stumps, cuts - middles, strict=True)
    ]
