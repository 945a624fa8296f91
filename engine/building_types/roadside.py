"""Subtypes of trade, most of which stand by a road."""

from typing import TYPE_CHECKING

from .cottages import HUT
from .farm import SHED
from .industry import WAREHOUSE
from .shops import MARKET, RESTAURANT, SHOP, TAVERN
from .town import HOTEL

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _motel(plan: "Plan") -> None:
    """A low row of rooms that open on a gallery, with a wing or an office at one end."""
    plan.core(plan.sized((5, 6), (7, 8), (9, 10, 12)), 2)
    reach = plan.pick(2, 3, 4) if plan.maybe(1.4) else 0
    if reach:
        plan.wing((plan.x1 - 2, plan.x1), reach, plan.pick(1, plan.storeys), place="left")
    plan.shelter((plan.x0 + 2 * bool(reach), plan.x1), (plan.y1, plan.y1 + 1), "flat", storeys=min(plan.storeys, 3))


MOTEL = HOTEL.subtype(
    "motel",
    "motel, motor lodge, motor inn",
    medium=(195, 220),
    storey_heights=(2.8,),
    plan=_motel,
    storeys=(1, 2, 2),
    roofs={"flat": 3, "gabled": 1},
    pitch=(18, 20),
    parts={"towers": 0, "columns": 1, "balconies": 0},
    grand=False,
    doors_in_a_row=True,
    styles=("suburban",),
    facade="domestic",
    brings={
        "parking lot": 0.7,
        "vending machines": 0.6,
        "sign": 1,
        "neon": 0.6,
        "air conditioner": 0.8,
        "shutters": 0,
        "flower box": 0,
    },
    details={"sign": {"text": "MOTEL"}},
    walls=("plaster",),
    wall_colours=("#f0e2c4/#2f9c9a", "#f2c9bd/white", "#d5e6df/#c8553d"),
    firm=("roofs",),
)


def _diner(plan: "Plan") -> None:
    """As long and narrow as a railway car, with rounded ends."""
    length = plan.sized((4,), (5, 6), (6, 7))
    plan.frame(length, 2, 2)
    plan.add("body", (plan.x0, plan.x1), (plan.y0, plan.y1), plan.storeys, plan.design.roof, shape=plan.design.shape)
    if plan.maybe():
        plan.add("body", plan.middle(2), (plan.y0 - plan.pick(1, 2), plan.y0), 1, "flat")


DINER = RESTAURANT.subtype(
    "diner",
    "diner, burger joint, ice cream parlour, ice cream parlor",
    "drive in",
    medium=(105, 130),
    storey_heights=(3.2,),
    plan=_diner,
    roofs={"flat": 1},
    shapes={"round": 1},
    parts={"towers": 0, "columns": 0},
    styles=("modern",),
    facade="office",
    brings={"car": 0.5, "sign": 1, "neon": 1, "roof vents": 0.7, "pots": 0},
    details={"sign": {"text": "DINER"}},
    walls=("metal",),
    wall_colours=("#d9dde0/red", "#d9dde0/#2f9c9a"),
    firm=("roofs",),
)


def _supermarket(plan: "Plan") -> None:
    """One wide floor behind a glazed front."""
    plan.core(plan.sized((6, 7), (8, 9, 10), (11, 12, 14)), plan.sized((4, 5), (5, 6, 7), (7, 8, 9)))
    width = plan.pick(2, 3, 4)
    if plan.maybe():
        plan.bay(width, form="flat")
    else:
        plan.canopy(width)
    if plan.maybe(1.2):
        plan.rear(1)


SUPERMARKET = SHOP.subtype(
    "supermarket",
    "supermarket, superstore, grocery store, hypermarket",
    "mall, shopping mall, department store",
    osm_tags=("supermarket",),
    bays=(3.4, 3.6),
    storey_heights=(4.0,),
    medium=(610, 1080),
    plan=_supermarket,
    storeys=(1,),
    roofs={"flat": 1},
    windows={"minimal": 1},
    parts={"towers": 0, "columns": 0.5},
    grand=True,
    styles=("modern",),
    brings={
        "parking lot": 0.9,
        "trolleys": 0.9,
        "shopfront": 1,
        "sign": 1,
        "billboard": 0.6,
        "roof vents": 1,
        "crates": 0.4,
    },
    walls=("metal", "plaster", "brick"),
    wall_colours=("white/red", "#e4dfd2/green", "white/blue"),
    firm=("roofs",),
)


def _garage(plan: "Plan") -> None:
    plan.core(*plan.sized(((3, 2),), ((3, 3), (4, 2), (4, 3)), ((5, 3), (6, 3))))
    if plan.design.scale and plan.maybe():
        plan.annex(plan.pick(1, 2), 2, 1, plan.side)


GARAGE = SHED.subtype(
    "garage",
    "garage, auto repair shop, auto shop, repair shop, car workshop, body shop",
    "car wash",
    osm_tags=("garage",),
    bays=(3.2, 3.4),
    storey_heights=(3.6,),
    covers=(30, 260),
    medium=(92, 170),
    plan=_garage,
    roofs={"flat": 3, "gabled": 1},
    pitch=(18, 22),
    styles=("industrial",),
    facade="industrial",
    brings={"tyres": 1, "car": 0.6, "garage": 1, "sign": 0.9, "barrels": 1, "roof vents": 0.5, "pipes": 0},
    details={"garage": {"count": 2}},
    walls=("brick", "concrete", "plaster"),
    wall_colours=(),
    firm=("roofs", "garage"),
)


def _parking_garage(plan: "Plan") -> None:
    """Open decks beside a stair tower."""
    plan.frame(plan.sized((6, 7), (7, 8), (9, 10)), plan.sized((4,), (4, 5, 6), (6, 7)), 0)
    plan.add("body", (plan.x1 - 2, plan.x1), (plan.y1 - 2, plan.y1), plan.storeys + 1, "flat", place="left")
    plan.add("porch", (plan.x0, plan.x1), (plan.y0, plan.y1), plan.storeys, "flat")


PARKING_GARAGE = WAREHOUSE.subtype(
    "parking garage",
    "parking garage, car park, parking structure, parking deck",
    storey_heights=(2.8,),
    medium=(440, 770),
    plan=_parking_garage,
    storeys=(3, 4, 4, 5),
    roofs={"flat": 1},
    parts={"towers": 0, "columns": 1},
    kind="body",
    grand=False,
    styles=("brutalist",),
    facade="hangar",
    brings={"boom barrier": 1, "car": 0.9, "sign": 1, "lantern": 0.5},
    details={"sign": {"text": "PARKING"}},
    walls=("concrete",),
    profiles={"plumb": 1},
    firm=("roofs",),
)


def _booth(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 1),), ((2, 1),), ((2, 2),)))
    plan.shelter((plan.x0, plan.x1), (plan.y0, plan.y1 + 1), plan.design.roof, "x")


KIOSK = HUT.subtype(
    "kiosk",
    "kiosk, booth, newsstand, ticket booth",
    "food stall, subway entrance",
    osm_tags=("kiosk",),
    family="trade",
    shapes={"square": 1},
    storey_heights=(3.0,),
    plan=_booth,
    roofs={"hipped": 1, "flat": 1},
    pitch=(28,),
    windows={"few": 1},
    styles=("victorian", "modern"),
    facade="shop",
    brings={"shopfront": 1, "awning": 1, "sign": 1, "crates": 0.5, "chimney": 0, "dormer": 0},
    walls=("planks", "metal"),
    wall_colours=("green", "red", "blue"),
    roofings=("metal",),
)

STALL = MARKET.subtype(
    "stall",
    "market stall, stall, vendor stall, beach bar, tiki bar",
    bays=(2.4, 2.6),
    storey_heights=(2.8,),
    medium=(15, 21),
    plan=_booth,
    roofs={"gabled": 1},
    pitch=(20,),
    grand=False,
    arched=0,
    facade="rustic",
    walls=("planks",),
)


def _nightclub(plan: "Plan") -> None:
    plan.core(*plan.sized(((3, 3), (4, 3)), ((4, 4), (5, 4)), ((6, 4), (6, 5))))
    if plan.maybe(1.3):
        plan.annex(plan.pick(1, 2), 3, 1, plan.side, ahead=plan.pick(0, -1))


NIGHTCLUB = TAVERN.subtype(
    "nightclub",
    "nightclub, night club, disco, dance club",
    "casino",
    storey_heights=(3.4,),
    medium=(150, 235),
    plan=_nightclub,
    storeys=(2,),
    roofs={"flat": 1},
    windows={"minimal": 1},
    parts={"towers": 0},
    styles=("cyberpunk",),
    brings={"neon": 1, "marquee": 1, "roof vents": 0.8},
    walls=("concrete", "brick"),
)
