"""Subtypes of the farmyard."""

from typing import TYPE_CHECKING

from .farm import BARN, GREENHOUSE, SHED, WATERMILL

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _stable(plan: "Plan") -> None:
    """A low row of stalls, each with its door, and a gable over the loft."""
    plan.core(plan.sized((4, 5), (6, 7), (8, 9)), 2)
    if plan.maybe():
        plan.wing((plan.x1 - 2, plan.x1), plan.pick(1, 2, 3), place="left")
    elif plan.width > 5:
        plan.bay(2)


STABLE = BARN.subtype(
    "stable",
    "stable, horse stable, livery, livery stable, mews",
    osm_tags=("stable",),
    storey_heights=(3.0,),
    medium=(145, 175),
    plan=_stable,
    storeys=(1,),
    roofs={"gabled": 1},
    pitch=(34, 38),
    grand=False,
    doors_in_a_row=True,
    styles=("western", "medieval"),
    brings={
        "trough": 1,
        "hitching post": 0.7,
        "hayloft door": 0.8,
        "hay bales": 1,
        "fence": 1,
        "cupola": 0.5,
        "weathervane": 0.5,
        "barrels": 0.4,
    },
    wall_colours=("#8a6b4a/white", "#6b4f38"),
    roofings=("shingles", "thatch"),
)


def _store(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 2),), ((2, 3), (2, 2)), ((2, 4), (3, 4))), ridge="y")


GRANARY = BARN.subtype(
    "granary",
    "granary, grain store, corn crib",
    "grain elevator",
    medium=(38, 76),
    plan=_store,
    storeys=(1,),
    roofs={"gabled": 2, "hipped": 1},
    profiles={"plumb": 1},
    grand=False,
    styles=("medieval",),
    brings={"sacks": 1, "stilts": 1, "hayloft door": 0.9, "hay bales": 0.7, "barrels": 0.6},
    walls=("planks", "timber"),
    wall_colours=(),
    roofings=("thatch", "shingles"),
)

BOATHOUSE = SHED.subtype(
    "boathouse",
    "boathouse, boat house, boat shed",
    osm_tags=("boathouse",),
    bays=(2.8, 3.0),
    storey_heights=(3.4,),
    covers=(25, 130),
    medium=(40, 60),
    plan=_store,
    roofs={"gabled": 1},
    pitch=(36, 40),
    facade="farm",
    brings={"pier": 1, "boat": 1, "barn door": 1, "barrels": 0.8, "crates": 0.6, "lantern": 0.8},
    wall_colours=("red/white", "#6f8797/white", "#8d8a82/#5c5a54"),
    roofings=("shingles", "metal"),
)

OUTHOUSE = SHED.subtype(
    "outhouse",
    "outhouse, privy, latrine",
    medium=(6.5, 8),
    plan=lambda plan: plan.core(1, 1, ridge="y"),
    windows={"no": 1},
    brings={},
)


def _sawmill(plan: "Plan") -> None:
    """A long open shed for the saw, to the left of the mill."""
    plan.core(*plan.sized(((2, 2), (2, 3)), ((2, 3), (3, 3)), ((3, 3), (3, 4))), ridge="y")
    plan.shelter((plan.x1, plan.x1 + plan.sized((2, 3), (3, 4), (4, 5))), (plan.y1 - 2, plan.y1), "", "x", place="left")


SAWMILL = WATERMILL.subtype(
    "sawmill",
    "sawmill, saw mill, lumber mill, timber mill",
    "lumber yard, lumberyard, logging camp",
    medium=(56, 85),
    plan=_sawmill,
    storeys=(1, 2),
    profiles={"plumb": 1},
    pitch=(34, 38),
    parts={"towers": 0, "columns": 1},
    styles=("western", "medieval"),
    brings={"saw bench": 1, "log pile": 1, "water wheel": 0.8, "hayloft door": 0.5, "crates": 0.4},
    walls=("planks", "logs"),
    roofings=("shingles",),
)


def _biodome(plan: "Plan") -> None:
    side = plan.sized((3, 4), (4, 5), (6, 7))
    plan.core(side, side)


BIODOME = GREENHOUSE.subtype(
    "biodome",
    "biodome, bio dome, geodesic dome, hydroponics dome",
    bays=(3.0, 3.2),
    medium=(155, 310),
    plan=_biodome,
    roofs={"dome": 1},
    shapes={"round": 1},
    styles=("sci-fi",),
    brings={"pots": 0.8, "antenna": 0},
)
