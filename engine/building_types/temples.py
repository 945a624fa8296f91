"""Temples, mosques and shrines."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _temple(plan: "Plan") -> None:
    """A cella in a ring of columns, under one low pediment."""
    plan.core(*plan.sized(((2, 3), (2, 4)), ((4, 5), (4, 6), (4, 7)), ((4, 10), (6, 8), (6, 10), (6, 12))), ridge="y")
    plan.peristyle(ahead=plan.pick(1, 2))


def _tiered_hall(plan: "Plan") -> None:
    """A wide hall that rises through the roof of its veranda."""
    plan.core(plan.sized((4,), (4, 6), (6, 8)), plan.sized((2,), (2, 4), (4,)))
    plan.peristyle(1, "hipped")
    if plan.maybe(0.7):
        plan.annex(plan.pick(2, 3, 4), 2, 1, "x")
    if plan.maybe(0.7):
        plan.rear(1)


TEMPLE = BuildingType(
    name="temple",
    phrases=listed("temple, sanctuary, parthenon, temple hall, temple complex"),
    near=listed("dojo, acropolis"),
    osm_tags=listed("temple"),
    family="sacred",
    bays=(2.4, 2.6),
    storey_heights=(3.0, 3.2),
    medium=(100, 230),
    plan=_temple,
    storeys=(2,),
    roofs={"gabled": 1},
    pitch=(15, 17),
    windows={"no": 1},
    parts={"towers": 0, "columns": 1},
    kind="hall",
    arched=0,
    styles=("classical", "classical", "classical", "east asian"),
    facade="colonnaded",
    brings={"podium": 0.7, "steps": 1, "statues": 0.6},
    walls=("marble",),
    roofings=("tiles",),
    by_style={
        "classical": {"roofs": {"gabled": 1}},
        "east asian": {
            "plan": _tiered_hall,
            "roofs": {"hipped": 1},
            "pitch": (34,),
            "windows": {"few": 1},
            "walls": ("lacquer",),
            "roofings": (),
        },
    },
)


def _pagoda(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 2), (3, 3)), ((3, 3),), ((3, 3), (3, 3), (4, 4))))


PAGODA = BuildingType(
    name="pagoda",
    phrases=listed("pagoda"),
    near=listed("stupa"),
    like="temple",
    osm_tags=listed("pagoda"),
    family="sacred",
    stacked=True,
    bays=(3.0, 3.2),
    storey_heights=(3.2, 3.4),
    medium=(66, 125),
    plan=_pagoda,
    storeys=(3, 5, 5, 5, 7),
    roofs={"tiered": 1},
    shapes={"square": 4, "octagon": 1},
    profiles={"tapered": 1},
    windows={"few": 1},
    parts={"towers": 0, "columns": 0},
    grand=False,
    arched=0,
    styles=("east asian",),
    brings={"lantern": 1, "steps": 0.4},
    walls=("lacquer",),
    firm=("roofs",),
)


def _mosque(plan: "Plan") -> None:
    """A prayer hall under a dome on a drum, between minarets."""
    plan.core(*plan.sized(((5, 5),), ((6, 6),), ((8, 6), (8, 8))))
    plan.crown(plan.depth - 2)
    corner, place = ((plan.x1, plan.x1 + 1), (plan.y1 - 1, plan.y1)), plan.sized(("x", "left"), ("x", "xy"), ("xy",))
    plan.tower(*corner, plan.pick(4, 5), place, "round spire tapered")
    plan.shelter((plan.x0, plan.x1), (plan.y1, plan.y1 + 1), "flat")
    if plan.maybe(0.9):
        plan.apse(2, plan.storeys - plan.pick(0, 1))
    if plan.maybe(1.1):
        plan.annex(plan.pick(1, 2, 3), 2, 1, plan.sides, ahead=-plan.pick(2, 3))
    if plan.maybe(0.5):
        plan.rear(1)


MOSQUE = BuildingType(
    name="mosque",
    phrases=listed("mosque, masjid"),
    like="temple",
    osm_tags=listed("mosque"),
    family="sacred",
    bays=(2.8, 3.0),
    storey_heights=(3.4, 3.6),
    medium=(370, 520),
    plan=_mosque,
    storeys=(1, 2, 2),
    roofs={"flat": 1},
    towers={"round dome": 2, "round onion": 1},
    windows={"few": 1},
    parts={"towers": 1, "columns": 0.8},
    kind="hall",
    arched=1,
    styles=("middle eastern",),
    facade="sacred",
    brings={"crescent": 1, "gallery": 1, "fountain": 0.3},
    walls=("plaster", "marble"),
    wall_colours=("white", "#e8d9b8"),
    roofings=("metal",),
    roof_colours=("gold", "#2f9c9a", "green"),
    firm=("roofs", "towers"),
)


def _shrine(plan: "Plan") -> None:
    """A small sanctum, with a porch for prayer."""
    plan.core(*plan.sized(((1, 1),), ((2, 1), (2, 2)), ((2, 2), (3, 2))))
    plan.shelter((plan.x0, plan.x1), (plan.y0, plan.y1 + 1), plan.design.roof)


SHRINE = BuildingType(
    name="shrine",
    phrases=listed("shrine"),
    near=listed("altar, monument, memorial"),
    like="hut",
    osm_tags=listed("shrine"),
    family="sacred",
    bays=(2.4, 2.6),
    storey_heights=(2.8,),
    medium=(12, 28),
    plan=_shrine,
    storeys=(1,),
    roofs={"hipped": 1},
    windows={"no": 1},
    parts={"towers": 0, "columns": 1},
    grand=False,
    arched=0,
    styles=("east asian",),
    brings={"lantern": 1, "steps": 0.5, "statues": 0.4},
    walls=("lacquer",),
    by_style={"east asian": {"roofs": {"hipped": 1}, "brings": {"torii": 1}}},
)
