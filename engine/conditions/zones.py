"""Paint may give part of a building other conditions than the rest has."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..building.pieces import Pieces
from ..looks.strokes import reach_of
from .strengths import check_conditions

if TYPE_CHECKING:
    from ..building.file import Building

COLLAPSING = ("ruined", "roofless")


def zones_of(building: "Building", items: Pieces) -> list[tuple["Building", np.ndarray]]:
    """A building that has each zone's conditions throughout, with a mask of the items in that zone.

    A zone that is ruined by itself is that building alone, so that nothing that stands has lost its support.
    """
    strokes = [stroke for stroke in building.look.get("paint", ()) if "conditions" in stroke]
    if not strokes:
        return [(building, np.ones(len(items), bool))]
    everything, usual = building.pieces + items, building.look.get("conditions", {})
    reach = np.column_stack([reach_of(stroke, building, everything) for stroke in strokes])
    kinds, which = np.unique(reach, axis=0, return_inverse=True)
    strengths = []
    for kind in kinds:
        layers = [strokes[number]["conditions"] for number in np.flatnonzero(kind)]
        strengths.append(check_conditions({name: each for layer in (usual, *layers) for name, each in layer.items()}))
    collapses = [[each.get(name) for name in COLLAPSING] for each in strengths]
    (of_pieces, of_items), zones = np.split(which.ravel(), [len(building.pieces)]), []
    for number, (own, collapse) in enumerate(zip(strengths, collapses, strict=True)):
        alike = np.isin(of_pieces, [n for n, other in enumerate(collapses) if other == collapse])
        is_apart = any(collapse) and collapse != [usual.get(name) for name in COLLAPSING] and alike.any()
        pieces = building.pieces[alike] if is_apart else building.pieces
        zones.append((replace(building, pieces=pieces, look={"conditions": own}), of_items == number))
    return zones
