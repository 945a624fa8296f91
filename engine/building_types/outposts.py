"""Buildings that stand watch."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _lighthouse(plan: "Plan") -> None:
    """A tapered tower, whose flat top carries the lantern room. A large one has a keeper's cottage."""
    plan.core(2, 2)
    if plan.design.scale == 2 or (plan.design.scale and plan.maybe(0.7)):
        plan.annex(plan.pick(2, 3), 2, 1, plan.side, "gabled")


LIGHTHOUSE = BuildingType(
    name="lighthouse",
    phrases=listed("lighthouse, light house"),
    near=listed("beacon"),
    like="tower",
    osm_tags=listed("lighthouse"),
    family="defence",
    stacked=True,
    bays=(3.6, 3.8),
    storey_heights=(2.8,),
    wall=0.4,
    medium=(63, 114),
    plan=_lighthouse,
    storeys=(6, 7, 7, 8),
    roofs={"flat": 1},
    shapes={"round": 5, "octagon": 1},
    profiles={"tapered": 1},
    pitch=(38,),
    windows={"minimal": 1},
    parts={"towers": 0},
    grand=False,
    styles=("victorian",),
    facade="rustic",
    brings={"lantern room": 1, "gallery": 1},
    walls=("plaster",),
    wall_colours=("white/red", "white/red", "white/red", "white/black"),
    roof_colours=("red",),
    firm=("roofs",),
)


def _bunker(plan: "Plan") -> None:
    """Low and battered, with its corners cut."""
    plan.core(*plan.sized(((2, 2),), ((3, 2), (3, 3)), ((4, 3), (5, 3))))
    if plan.design.scale and plan.maybe(0.5):
        plan.rear(1)


BUNKER = BuildingType(
    name="bunker",
    phrases=listed("bunker, pillbox, blockhouse, bomb shelter, fallout shelter, air raid shelter"),
    near=listed("gun emplacement, missile silo, vault"),
    like="hut",
    osm_tags=listed("bunker"),
    family="defence",
    bays=(2.8, 3.0),
    storey_heights=(2.6,),
    wall=0.6,
    medium=(45, 115),
    plan=_bunker,
    storeys=(1,),
    roofs={"flat": 1},
    shapes={"chamfered": 4, "octagon": 1, "round": 1},
    profiles={"tapered": 1},
    windows={"few": 1},
    parts={"towers": 0},
    grand=False,
    arched=0,
    styles=("brutalist",),
    facade="slits",
    brings={"sandbags": 1, "antenna": 0.3, "roof vents": 0.6},
    walls=("concrete",),
    firm=("roofs",),
)


def _outpost(plan: "Plan") -> None:
    """Low quarters beside a blockhouse, whose top storey overhangs."""
    plan.core(*plan.sized(((2, 2),), ((3, 2), (4, 2)), ((4, 3), (4, 4))))
    plan.tower((plan.x1, plan.x1 + 2), (plan.y1 - 1, plan.y1 + 1), 2, plan.side)
    if plan.design.scale and plan.maybe(0.5 * plan.design.scale):
        plan.annex(2, 2, 1, plan.other_side)


def _habitat(plan: "Plan") -> None:
    """A hub, with passages to round modules."""
    plan.core(*plan.sized(((3, 3),), ((3, 3), (4, 4)), ((4, 4),)))
    if plan.design.scale or plan.maybe():
        back, place = plan.y0 + 1, plan.sized((plan.side,), (plan.side,), ("x",))
        plan.add("body", (plan.x1, plan.x1 + 1), (back, back + 1), 1, "flat", place=place)
        y = back - 1, back + 2
        plan.add("body", (plan.x1 + 1, plan.x1 + 4), y, 1, plan.design.roof, place=place, shape=plan.design.shape)


OUTPOST = BuildingType(
    name="outpost",
    phrases=listed("outpost, guard post, guardhouse, guard house, research station, frontier post"),
    near=listed("base, military base, camp"),
    like="house",
    osm_tags=listed("guardhouse"),
    family="defence",
    bays=(2.8, 3.0),
    storey_heights=(3.0,),
    medium=(95, 180),
    plan=_outpost,
    storeys=(1,),
    roofs={"flat": 3, "gabled": 2},
    towers={"square hipped jettied": 1, "square flat jettied": 1},
    windows={"few": 1},
    parts={"towers": 1},
    grand=False,
    arched=0,
    styles=("western", "sci-fi"),
    facade="rustic",
    brings={"flag": 1, "fence": 0.9, "crates": 0.7, "sandbags": 0.7, "antenna": 0.8, "watchlight": 0.7},
    by_style={
        "western": {"walls": ("logs",), "roofs": {"flat": 1, "gabled": 1}, "parts": {"battlements": 1}},
        "sci-fi": {
            "plan": _habitat,
            "roofs": {"flat": 1, "dome": 1},
            "facade": "industrial",
            "parts": {"towers": 0},
            "brings": {"airlock": 1, "antenna": 1, "solar panel": 0.9, "flag": 0},
        },
    },
)
