"""How the looks of doors and their leaves depend on each other."""

from typing import NamedTuple

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, class_mask
from ..catalogue.leaves import UPPER_DOORS
from ..looks.sides import among
from ..looks.variants import Variant
from .hosts import IS_LEAF, cased_openings, hosts_of, hung_doors
from .swings import swings_of

_IS_UPPER = class_mask(*UPPER_DOORS)


class Hanging(NamedTuple):
    flags: np.ndarray  # for each piece: OPEN where the leaf is not a part of it, and CASED
    hosts: np.ndarray  # for each item of dressing, the piece that it is a leaf of, or -1
    swings: np.ndarray  # for each piece, the flags for how its leaves open
    storeys: np.ndarray  # for each piece, through how many its leaves reach


def leaf_hosts(building: Building) -> np.ndarray:
    """For each item of dressing, the piece that it is a leaf of, or -1."""
    hosts, leaves = np.full(len(building.dressing), -1), IS_LEAF[building.dressing.classes]
    hosts[leaves] = hosts_of(building.dressing[leaves], building.pieces)
    return hosts


def hanging_of(building: Building) -> Hanging:
    """A door that was never given a leaf, as in another program's file, draws a shut one itself."""
    pieces, hosts, ruled = building.pieces, leaf_hosts(building), building.ruled_dressing
    deleted = () if ruled is None else hosts_of(ruled[IS_LEAF[ruled.classes]], pieces)
    is_open, cased = np.isin(np.arange(len(pieces)), np.append(hosts, deleted)), cased_openings(building)
    swings, storeys = np.zeros(len(pieces), int), np.ones(len(pieces), int)
    if is_open.any():
        outward, left = swings_of(building, doors := hung_doors(building))
        swings[doors] = outward * Variant.OUTWARD + left * Variant.LEFT_HUNG
    uppers, reaching = np.flatnonzero(_IS_UPPER[pieces.classes]), np.flatnonzero(is_open)
    while len(reaching) and len(uppers):
        above = pieces.positions[reaching] + np.outer(storeys[reaching], [0, 0, CELL])
        is_open[uppers] |= among(pieces.positions[uppers], above)
        reaching = reaching[among(above, pieces.positions[uppers])]
        storeys[reaching] += 1
    cased &= ~is_open
    return Hanging((is_open | cased) * Variant.OPEN + cased * Variant.CASED, hosts, swings, storeys)
