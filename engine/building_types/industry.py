"""Halls for making, storing and moving things."""

from itertools import pairwise
from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _warehouse(plan: "Plan") -> None:
    """Wide halls side by side, with an office at one end."""
    halls, depth = plan.sized((1,), (1, 2), (2, 3)), plan.sized((4, 5, 6), (6, 7, 8), (7, 8, 9, 10))
    if plan.design.roof in ("gabled", "barrel") and halls > 1 and plan.design.shape == "square":
        plan.frame(4 * halls, depth, 4)
        for x in pairwise(range(plan.x0, plan.x1 + 1, 4)):
            plan.add("hall", x, (plan.y0 - plan.pick(0, 0, 1), plan.y1), plan.storeys, ridge="y")
    else:
        plan.core(2 + 2 * halls + 2 * (plan.design.scale > 0), depth, ridge="y")
    plan.extras(1)


def _storehouse(plan: "Plan") -> None:
    """Tall gables side by side, each with lofts behind it."""
    gables, depth = plan.sized((1,), (1, 2), (2, 3)), plan.pick(4, 5, 6)
    plan.frame(3 * gables, depth, 3)
    for x in pairwise(range(plan.x0, plan.x1 + 1, 3)):
        plan.add("body", x, (plan.y0, plan.y1), plan.storeys, plan.lesser_form, "y")


_STOREHOUSE = {
    "plan": _storehouse,
    "bays": (3.0, 3.2),
    "storey_heights": (3.0,),
    "storeys": (2, 3, 3),
    "roofs": {"gabled": 1},
    "facade": "rustic",
    "brings": {"hayloft door": 1, "barn door": 1, "barrels": 1, "loading dock": 0},
}


WAREHOUSE = BuildingType(
    name="warehouse",
    phrases=listed(
        "warehouse, depot, storehouse, storage building, distribution centre, distribution center, storage facility, "
        "storage depot, industrial hall, industrial unit"
    ),
    near=listed("gym, gymnasium, sports hall"),
    osm_tags=listed("warehouse, garages"),
    family="work",
    bays=(3.6, 4.0),
    storey_heights=(3.4, 3.6),
    medium=(530, 1030),
    plan=_warehouse,
    storeys=(2,),
    roofs={"flat": 1, "gabled": 7},
    pitch=(14, 16, 18),
    windows={"few": 1},
    parts={"columns": 0.1},
    kind="hall",
    arched=0,
    styles=("industrial",),
    facade="industrial",
    brings={"containers": 0.3, "loading dock": 1, "crates": 1, "roof vents": 0.9, "pipes": 0},
    walls=("metal", "metal", "brick"),
    roofings=("metal",),
    by_style={
        "industrial": {"roofs": {"flat": 1, "gabled": 7}},
        **dict.fromkeys(("medieval", "fantasy", "nordic"), _STOREHOUSE),
    },
)


def _factory(plan: "Plan") -> None:
    """A north-lit hall, and a taller block of offices beside it."""
    plan.core(plan.sized((4, 6), (6, 8), (8, 10)), plan.sized((4, 6), (6, 8), (8, 10)), ridge=plan.pick("x", "y"))
    if plan.maybe(1.2):
        y = plan.y1 - plan.pick(2, 3, 4), plan.y1 + plan.pick(0, 1)
        plan.add("body", (plan.x1, plan.x1 + plan.pick(2, 3)), y, plan.storeys + plan.pick(1, 1, 2), place="left")
    if plan.maybe(1.3):
        plan.rear()


FACTORY = BuildingType(
    name="factory",
    phrases=listed(
        "factory, plant, foundry, industrial building, steelworks, ironworks, steel mill, textile mill, cotton mill, "
        "manufacturing plant, cannery"
    ),
    like="warehouse",
    osm_tags=listed("industrial, manufacture"),
    family="work",
    bays=(3.4, 3.6),
    storey_heights=(3.4, 3.6),
    medium=(580, 920),
    plan=_factory,
    storeys=(2,),
    roofs={"sawtooth": 1},
    windows={"lots of": 1},
    kind="hall",
    arched=0,
    styles=("industrial",),
    facade="industrial",
    brings={"smokestack": 1, "pipes": 1, "loading dock": 0.7, "water tank": 0.4, "crates": 0.5},
    walls=("brick",),
    firm=("roofs",),
)


def _hangar(plan: "Plan") -> None:
    """One vault, with low workshops along it."""
    plan.core(plan.sized((4,), (6,), (8,)), plan.sized((4, 5, 6), (6, 7, 8), (7, 8, 9, 10)), ridge="y")
    if plan.storeys > 1 and plan.maybe(1.2):
        y = plan.y0 + plan.pick(0, 1), plan.y1 - plan.pick(1, 2)
        plan.add("body", (plan.x1, plan.x1 + plan.pick(1, 2)), y, 1, "flat", place=plan.pick("x", "left", "right"))
    if plan.maybe(1.2):
        left = plan.rng.randint(plan.x0, plan.x1 - 2)
        plan.add("body", (left, left + 2), (plan.y0 - plan.pick(1, 2), plan.y0), 1, "flat")


HANGAR = BuildingType(
    name="hangar",
    phrases=listed("hangar, aircraft hangar, airship hangar"),
    like="warehouse",
    osm_tags=listed("hangar"),
    near=listed("repair bay, mech bay, drone depot"),
    family="work",
    bays=(3.8, 4.0),
    storey_heights=(3.4, 3.6),
    medium=(560, 1000),
    plan=_hangar,
    storeys=(2,),
    roofs={"barrel": 1},
    shapes={"square": 1},
    windows={"minimal": 1},
    parts={"towers": 0},
    kind="hall",
    arched=0,
    styles=("industrial",),
    facade="hangar",
    brings={"windsock": 0.4, "hangar door": 1, "barrels": 0.5, "pipes": 0, "airlock": 0},
    walls=("metal",),
    roofings=("metal",),
    firm=("roofs",),
)


def _station(plan: "Plan") -> None:
    """A booking hall along a covered platform. A terminus has a train shed at its side."""
    plan.core(plan.sized((3, 4), (5, 6), (6, 8)), plan.sized((2,), (2, 2, 3), (2, 3)))
    x = plan.x0 - plan.pick(2, 3, 4), plan.x1 + (plan.pick(1, 2, 3) if plan.design.scale < 2 else 1)
    plan.shelter(x, (plan.y1, plan.y1 + 1), "shed_front" if plan.storeys > 1 else "flat")
    plan.tower(plan.middle(1), (plan.y1 - 1 - (plan.width % 2 == 0), plan.y1), 2)
    if plan.design.scale == 2:
        plan.shelter(
            (plan.x1 + 1, plan.x1 + 5), (plan.y0 - plan.pick(2, 3, 4, 5), plan.y1 + 1), "barrel", "y", plan.storeys
        )
    elif plan.design.scale and plan.maybe(1.2):
        plan.annex(plan.pick(1, 2), 2, 1, plan.side)
    if plan.design.scale and plan.maybe(0.9):
        plan.rear(1)


STATION = BuildingType(
    name="station",
    phrases=listed(
        "railway depot, "
        "station, train station, railway station, railroad station, subway station, metro station, train depot, "
        "terminus"
    ),
    like="warehouse",
    osm_tags=listed("train_station, transportation"),
    family="civic",
    bays=(3.0, 3.2),
    storey_heights=(3.6,),
    medium=(100, 190),
    plan=_station,
    storeys=(2,),
    roofs={"gabled": 5, "hipped": 4},
    towers={"square hipped": 1},
    pitch=(30, 33),
    windows={"lots of": 1},
    parts={"towers": 0.4, "columns": 1},
    arched=0,
    styles=("victorian",),
    facade="formal",
    brings={"platform": 1, "clock": 1, "sign": 1, "lantern": 0.8, "dormer": 0, "steps": 0},
    walls=("brick",),
    by_style={"victorian": {"roofs": {"gabled": 5, "hipped": 4}}},
    small_town={"storeys": (1,)},
)
