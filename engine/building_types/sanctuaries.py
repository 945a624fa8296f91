"""Subtypes of places where people gather, to worship or to watch."""

from typing import TYPE_CHECKING

from .churches import CHURCH, stave_church
from .civic import THEATRE
from .shops import RESTAURANT
from .temples import TEMPLE

if TYPE_CHECKING:
    from ..procedural.plan import Plan

STAVE_CHURCH = CHURCH.subtype(
    "stave church",
    "stave church",
    bays=(2.4, 2.6),
    storey_heights=(2.8,),
    wall=0.2,
    medium=(140, 180),
    plan=stave_church,
    pitch=(52, 56),
    windows={"minimal": 1},
    grand=False,
    styles=("nordic",),
    facade="rustic",
    brings={"dragon heads": 1, "cross": 1, "gravestones": 0.6},
    walls=("planks",),
    wall_colours=("#4a382a",),
    roofings=("shingles",),
)


def _cross_in_square(plan: "Plan") -> None:
    """A tall cube under one great dome and four small ones."""
    side = plan.sized((4,), (4, 6), (6,))
    plan.core(side, side + plan.pick(0, 0, 2) * (side == 4))
    plan.crown(2, 1)
    plan.tower((plan.x1 - 1, plan.x1), (plan.y1 - 1, plan.y1), plan.pick(1, 2), "xy")
    plan.apse(2, plan.storeys - 1)
    if plan.maybe(1.3):
        plan.add("body", plan.middle(2), (plan.y1, plan.y1 + plan.pick(1, 2)), 1, "gabled", "y")


ORTHODOX_CHURCH = CHURCH.subtype(
    "orthodox church",
    "orthodox church, russian church, byzantine church, orthodox cathedral",
    medium=(200, 300),
    plan=_cross_in_square,
    storeys=(2, 3),
    roofs={"flat": 1},
    towers={"round onion": 1},
    styles=("classical",),
    parts={"towers": 1, "columns": 0},
    brings={"cross": 1, "steps": 0.5, "statues": 0},
    walls=("plaster",),
    wall_colours=("white",),
    roofings=("metal",),
    roof_colours=("gold", "gold", "blue", "green"),
    firm=("roofs", "towers"),
)


def _mission(plan: "Plan") -> None:
    """A plain nave with a bell tower beside its front, and a low arcaded range."""
    plan.core(3, plan.sized((4, 5), (5, 6), (7, 8)), ridge="y")
    plan.tower((plan.x1, plan.x1 + 1), (plan.y1 - 1, plan.y1), plan.pick(1, 2), plan.pick("x", "left"))
    if plan.design.scale and plan.maybe(1.3):
        x = plan.x1, plan.x1 + plan.pick(3, 4, 5)
        plan.add("body", x, (plan.y1 - 4, plan.y1 - 2), 1, ridge="x")
        plan.shelter((x[0] + 1, x[1]), (plan.y1 - 2, plan.y1 - 1), "flat")


MISSION = CHURCH.subtype(
    "mission church",
    "mission church, spanish mission, adobe mission",
    medium=(155, 215),
    plan=_mission,
    towers={"square dome": 1},
    pitch=(20, 22),
    windows={"minimal": 1},
    parts={"towers": 1, "columns": 1},
    grand=False,
    arched=1,
    styles=("mediterranean",),
    brings={"cross": 1, "bell": 1, "rose window": 0.6},
    walls=("adobe", "plaster"),
    wall_colours=("white", "#e3c9a0"),
    roofings=("tiles",),
    firm=("roofs",),
)


def _rotunda(plan: "Plan") -> None:
    """A domed drum, in a ring of columns or behind a portico."""
    side = plan.sized((2, 3), (4,), (6,))
    plan.core(side, side)
    if side < 4:
        plan.peristyle()
    else:
        plan.portico(side - 2, min(plan.storeys, 2), 2)


ROTUNDA = TEMPLE.subtype(
    "rotunda",
    "rotunda, pantheon, tholos",
    bays=(2.8, 3.0),
    medium=(110, 240),
    storey_heights=(3.2,),
    plan=_rotunda,
    storeys=(2, 3, 3),
    roofs={"dome": 1},
    shapes={"round": 1},
    styles=("classical",),
    roofings=("metal",),
    firm=("roofs",),
)


def _teahouse(plan: "Plan") -> None:
    """One room, with a veranda under the same roof."""
    plan.core(*plan.sized(((2, 2),), ((2, 2), (3, 2)), ((4, 2), (4, 3))))
    plan.shelter((plan.x0, plan.x1 + plan.pick(0, 1)), (plan.y0, plan.y1 + 1), "hipped")


TEAHOUSE = RESTAURANT.subtype(
    "teahouse",
    "teahouse, tea house, tea room",
    bays=(2.4, 2.6),
    storey_heights=(3.2,),
    pitch=(26,),
    medium=(28, 57),
    plan=_teahouse,
    roofs={"hipped": 1},
    shapes={"square": 1},
    parts={"towers": 0, "columns": 1},
    styles=("east asian",),
    facade="domestic",
    brings={"noren": 0.7, "bamboo grove": 0.5, "lantern": 1, "bench": 0.7, "pots": 0.7, "banner": 0},
    firm=("roofs",),
)


def _arena(plan: "Plan") -> None:
    """Stands that fall toward a field."""
    plan.frame(plan.sized((10, 12), (12, 14, 16), (16, 18)), plan.sized((9, 10), (10, 11, 12), (12, 14)), 3)
    plan.range_depth, x, y = 3, (plan.x0, plan.x1), (plan.y0, plan.y1)
    plan.add("body", x, (y[0], y[0] + 3), plan.storeys, "shed_front", place="y")
    plan.add("body", (x[1] - 3, x[1]), y, plan.storeys, "shed_left", place="x")
    if plan.storeys > 1:
        plan.gateway()


ARENA = THEATRE.subtype(
    "arena",
    "arena, gladiator arena, fighting pit",
    "amphitheatre, amphitheater, colosseum, coliseum, stadium",
    medium=(980, 1320),
    plan=_arena,
    storeys=(1, 2),
    pitch=(30,),
    windows={"lots of": 1},
    parts={"towers": 0, "columns": 0, "courtyard": 1},
    arched=1,
    styles=("classical",),
    facade="sacred",
    brings={"banner": 1, "flag": 1, "statues": 0.8},
    walls=("stone",),
    wall_colours=(),
    roofings=("masonry",),
    firm=("roofs", "pitch", "roofings"),
)
