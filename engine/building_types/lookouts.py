"""Subtypes of the tower and the castle."""

from typing import TYPE_CHECKING

from .castles import CASTLE, TOWER

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _shaft(plan: "Plan") -> None:
    side = plan.sized((2,), (2,), (2, 3))
    plan.core(side, side)


WATCHTOWER = TOWER.subtype(
    "watchtower",
    "watchtower, watch tower, guard tower, lookout, lookout tower, fire lookout, sniper tower, signal tower",
    "lifeguard tower",
    bays=(3.2,),
    medium=(45, 70),
    plan=_shaft,
    storeys=(4, 4, 5),
    roofs={"hipped": 1},
    shapes={"square": 1},
    profiles={"tapered": 1},
    pitch=(28, 32),
    windows={"minimal": 1},
    parts={"towers": 0, "battlements": 0.99},
    facade="lookout",
    brings={"brazier": 0.3, "gallery": 1, "flag": 0.8, "lantern": 0.5},
    walls=("stone", "logs", "planks"),
    roofings=("shingles",),
    by_style={
        style: {"brings": {"watchlight": 1, "sandbags": 0.6}}
        for style in ("industrial", "modern", "brutalist", "sci-fi", "cyberpunk")
    },
    firm=("roofs",),
)


def _clock_tower(plan: "Plan") -> None:
    plan.core(2, 2, form="spire" if plan.design.roof == "hipped" and plan.maybe(1.2) else "")
    if plan.design.scale == 2:
        plan.annex(2, 2, plan.pick(1, 2), plan.sides, "gabled")


CLOCK_TOWER = TOWER.subtype(
    "clock tower",
    "clock tower, clocktower",
    family="civic",
    medium=(57, 88),
    plan=_clock_tower,
    storeys=(5, 6, 7),
    roofs={"hipped": 1},
    shapes={"square": 1},
    windows={"few": 1},
    parts={"towers": 0, "columns": 0},
    styles=("victorian", "gothic"),
    facade="formal",
    brings={"clock": 1, "weathervane": 0.7, "chimney": 0, "dormer": 0, "rose window": 0, "buttress": 0},
    details={"clock": {"size": "large"}},
    walls=("brick", "stone"),
    firm=("roofs",),
)

WATER_TOWER = TOWER.subtype(
    "water tower",
    "water tower",
    osm_tags=("water_tower",),
    family="work",
    bays=(2.4, 2.6),
    storey_heights=(4.0,),
    wall=0.2,
    medium=(26, 40),
    plan=_shaft,
    storeys=(1,),
    roofs={"conical": 1},
    shapes={"round": 1},
    pitch=(18,),
    windows={"no": 1},
    parts={"towers": 0, "columns": 0},
    styles=("western", "industrial"),
    facade="blind",
    brings={"stilts": 1, "pipes": 0.9, "roof vents": 0},
    walls=("planks", "metal"),
    roofings=("metal",),
    firm=("roofs", "pitch"),
)


def _control_tower(plan: "Plan") -> None:
    """A glazed cab on a shaft, beside low offices."""
    plan.core(2, 2)
    plan.annex(plan.sized((2,), (3, 4), (4, 5)), 2, plan.pick(1, 2), plan.side, "flat")


CONTROL_TOWER = TOWER.subtype(
    "control tower",
    "control tower, air traffic control tower, airport tower",
    medium=(125, 168),
    plan=_control_tower,
    storeys=(4, 5, 6),
    roofs={"flat": 1},
    shapes={"octagon": 1},
    profiles={"jettied": 1},
    windows={"minimal": 1},
    parts={"towers": 0},
    styles=("modern",),
    facade="cab",
    brings={"cab": 1, "windsock": 0.7, "antenna": 1, "watchlight": 0.6},
    walls=("concrete", "plaster"),
    wall_colours=("white",),
    firm=("roofs",),
)


def _stockade(plan: "Plan") -> None:
    """Log walls round a yard, with quarters along the back and blockhouses at the corners."""
    plan.ring(plan.sized((6, 8), (8, 10), (10, 12)), plan.sized((6, 7), (7, 8, 9), (9, 10)), 1, form="flat")
    y = plan.y0, plan.y0 + plan.pick(2, 3)
    plan.add("body", plan.middle(plan.pick(2, 4)), y, plan.storeys + plan.pick(0, 1), "gabled", "x")
    plan.corner_towers(plan.pick("xy", "xy", "x"), plan.pick(1, 2))


STOCKADE = CASTLE.subtype(
    "stockade",
    "stockade, frontier fort, palisade fort, wooden fort, cavalry fort, log fort",
    "bandit camp, war camp",
    bays=(2.8, 3.0),
    storey_heights=(3.2,),
    medium=(380, 450),
    plan=_stockade,
    storeys=(1,),
    towers={"square hipped jettied": 1},
    parts={"towers": 1, "courtyard": 1, "battlements": 1},
    styles=("western",),
    brings={"flag": 1, "barrels": 0.7, "crates": 0.6},
    walls=("logs",),
    roofings=("shingles",),
    firm=("roofs", "walls"),
)
