"""Subtypes of works, and of bases."""

from typing import TYPE_CHECKING

from .farm import SHED
from .industry import FACTORY, HANGAR, STATION
from .outposts import OUTPOST

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _workshop(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 2), (2, 3)), ((3, 3), (3, 2), (3, 4)), ((4, 3), (4, 4))), ridge="y")
    if plan.design.scale and plan.maybe(1.2):
        plan.annex(plan.pick(1, 2), 2, 1, plan.side)


WORKSHOP = SHED.subtype(
    "workshop",
    "workshop, work shop, carpenter s shop, atelier",
    "tannery, slaughterhouse",
    bays=(2.8, 3.0),
    storey_heights=(3.2,),
    covers=(30, 220),
    medium=(72, 120),
    plan=_workshop,
    roofs={"gabled": 1},
    pitch=(32, 38),
    styles=("medieval", "industrial"),
    brings={"barn door": 0.7, "chimney": 0.8, "crates": 1, "barrels": 0.8, "woodpile": 0.5},
    walls=("planks", "brick"),
    wall_colours=(),
    roofings=(),
    firm=("roofs",),
)


def _brewery(plan: "Plan") -> None:
    """A tall brewhouse, with stores that step down from it."""
    plan.core(plan.sized((3,), (3, 4), (4, 5)), plan.pick(3, 4), ridge="y")
    plan.annex(plan.sized((2,), (2, 3, 4), (4, 5)), plan.pick(2, 3), plan.storeys - plan.pick(1, 2), "left")
    plan.tower((plan.x1, plan.x1 + 2), (plan.y0, plan.y0 + 2), 1)
    if plan.maybe():
        plan.rear(1)


BREWERY = FACTORY.subtype(
    "brewery",
    "brewery, distillery, brewhouse",
    "winery",
    bays=(3.0, 3.2),
    storey_heights=(3.2,),
    medium=(220, 280),
    plan=_brewery,
    storeys=(2, 3),
    roofs={"gabled": 1},
    towers={"square hipped": 1},
    pitch=(34, 38),
    windows={"few": 1},
    parts={"towers": 0.4},
    kind="body",
    brings={"vat": 1, "smokestack": 1, "barrels": 1, "sign": 0.9, "hayloft door": 0.7, "cupola": 0.5, "fire escape": 0},
)


def _terminal(plan: "Plan") -> None:
    """One glazed hall under a vault, with low piers to the sides."""
    plan.core(plan.sized((6,), (8, 10), (10, 12)), plan.pick(3, 4, 5), ridge="x")
    plan.annex(plan.pick(2, 3, 4, 5), 2, 1, plan.sides, "flat", ahead=-plan.pick(1, 2))
    plan.canopy(plan.pick(2, 4, 6))
    plan.tower((plan.x1, plan.x1 + 2), (plan.y0 - 2, plan.y0), plan.pick(3, 4), plan.side)


TERMINAL = STATION.subtype(
    "terminal",
    "terminal, airport, airport terminal, bus station, bus terminal, ferry terminal",
    "spaceport",
    bays=(3.6, 3.8),
    medium=(630, 770),
    plan=_terminal,
    roofs={"barrel": 2, "flat": 1},
    towers={"octagon flat jettied": 1},
    kind="hall",
    styles=("modern",),
    facade="office",
    brings={"windsock": 0.5, "sign": 1, "antenna": 0.8, "clock": 0.4, "flag": 0.5},
    walls=("glass", "concrete"),
    firm=("roofs",),
)


def _cabin_block(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 2),), ((3, 2), (3, 3)), ((4, 3), (5, 3))))
    if plan.design.scale and plan.maybe():
        plan.annex(plan.pick(1, 2), 2, 1, plan.side)


RADIO_STATION = OUTPOST.subtype(
    "radio station",
    "radio station, radar station, weather station, relay station, listening post, comms tower, comms station",
    "pumping station, substation, radio tower",
    medium=(58, 105),
    plan=_cabin_block,
    roofs={"flat": 1},
    parts={"towers": 0},
    styles=("brutalist",),
    profiles={"plumb": 1},
    brings={"satellite dish": 1, "generator": 0.6, "antenna": 1, "roof vents": 0.7, "barbed wire": 0.6, "barrels": 0.6},
    details={"antenna": {"count": 2, "size": "large"}},
    walls=("concrete", "plaster"),
)


def _checkpoint(plan: "Plan") -> None:
    """A guard room, and a roof over the road beside it."""
    plan.core(*plan.sized(((1, 1), (1, 2)), ((2, 2), (1, 2)), ((2, 2), (2, 3))))
    plan.shelter((plan.x1, plan.x1 + plan.pick(2, 3)), (plan.y0, plan.y1), "flat")


CHECKPOINT = OUTPOST.subtype(
    "checkpoint",
    "checkpoint, border post, border crossing, guard hut, guard booth, toll booth",
    storey_heights=(3.4,),
    medium=(18, 29),
    plan=_checkpoint,
    roofs={"flat": 1},
    windows={"lots of": 1},
    parts={"towers": 0, "columns": 1},
    styles=("modern",),
    facade="shop",
    brings={
        "boom barrier": 1,
        "concrete barrier": 0.9,
        "sandbags": 1,
        "watchlight": 0.9,
        "flag": 0.8,
        "barrels": 0.5,
        "pots": 0,
    },
    walls=("concrete", "metal"),
    firm=("roofs",),
)

HABITAT = OUTPOST.subtype(
    "habitat",
    "habitat, moon base, moonbase, mars base, lunar base, colony module, habitat module, colony habitat",
    "space station, module, pod, prefab, colony",
    **OUTPOST.by_style["sci-fi"],
    shapes={"octagon": 2, "round": 1},
    styles=("sci-fi",),
    medium=(175, 260),
)


def _mine(plan: "Plan") -> None:
    """A winding house and its sheds."""
    plan.core(plan.sized((2, 3), (3, 4), (4, 5)), plan.pick(2, 3), ridge="x")
    if plan.maybe(1.3):
        plan.annex(plan.pick(1, 2), 2, 1, "right", ahead=plan.pick(0, 1))


MINE = FACTORY.subtype(
    "mine",
    "mine, coal mine, gold mine, colliery, pithead, mine shaft, mine entrance, mining station",
    "quarry",
    bays=(3.0, 3.2),
    storey_heights=(3.0,),
    medium=(95, 120),
    plan=_mine,
    storeys=(1, 2),
    roofs={"gabled": 1},
    windows={"few": 1},
    parts={"towers": 0},
    grand=False,
    styles=("western", "industrial"),
    facade="rustic",
    brings={"headframe": 1, "mine cart": 1, "crates": 1, "barrels": 1, "smokestack": 0.5, "lantern": 0.8},
    walls=("planks", "metal"),
    roofings=("metal",),
)


def _power_plant(plan: "Plan") -> None:
    """A tall boiler house behind the turbine hall."""
    plan.core(plan.sized((5, 6), (7, 8), (9, 10, 12)), plan.pick(3, 4))
    y = plan.y0 - plan.pick(2, 3, 4), plan.y0
    plan.add("hall", plan.middle(plan.width - plan.pick(0, 2)), y, plan.storeys + plan.pick(1, 2, 3), "flat")
    if plan.maybe(1.3):
        plan.annex(plan.pick(2, 3), plan.pick(2, 3), plan.pick(1, 2), "left", ahead=plan.pick(0, 1))


POWER_PLANT = FACTORY.subtype(
    "power plant",
    "power plant, power station, generating station",
    "refinery, reactor, chemical plant, shield generator",
    storey_heights=(3.8, 4.0),
    medium=(550, 740),
    plan=_power_plant,
    storeys=(2, 3),
    roofs={"flat": 1},
    windows={"few": 1},
    brings={"cooling tower": 0.7, "transformer": 1, "smokestack": 1, "pipes": 1, "roof vents": 1, "barbed wire": 0.4},
    details={"smokestack": {"count": 3}},
    walls=("brick", "concrete"),
)

QUONSET_HUT = HANGAR.subtype(
    "quonset hut",
    "quonset hut, nissen hut",
    bays=(3.0, 3.2),
    storey_heights=(2.6,),
    medium=(82, 160),
    plan=lambda plan: plan.core(plan.sized((2,), (2,), (3,)), plan.sized((3, 4), (4, 5, 6), (6, 7)), ridge="y"),
    storeys=(1,),
    windows={"few": 1},
    grand=False,
    facade="farm",
    brings={"crates": 0.9, "barrels": 0.7, "roof vents": 0.6, "pipes": 0},
    wall_colours=("#66704f", "#9aa0a3"),
)
