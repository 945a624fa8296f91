"""The shapes that a building's pieces show, told from the bends that they wear."""

from ..building.file import Building
from . import bends_of
from .bend import Bend


def _plan_shape(bend: Bend) -> str:
    if bend.is_curved:
        return "round"
    # A chamfer is one straight line, and an octagon of two cells a side has its corners on the circle.
    return "chamfered" if len(bend.rim) == 3 and bend.rim[1][1] == 0.5 else "octagon"


def shapes_of(bend: Bend) -> frozenset[str]:
    leans = not bend.curve and len({level[2] for level in bend.levels}) > 1
    names = [bend.corners and _plan_shape(bend), bend.curve, bend.overhang and "jettied", leans and "tapered"]
    names += [bend.sway and "swayed", bend.sag and "sagging"]
    return frozenset(name for name in names if isinstance(name, str) and name)


def shapes_shown(building: Building) -> list[frozenset[str]]:
    """For each piece: round, octagon, chamfered, jettied, tapered, swayed, sagging, and the name of a roof's curve."""
    bends, which = bends_of(building, building.pieces)
    shapes = list(map(shapes_of, bends))
    return [shapes[number] for number in which.tolist()]
