"""Buildings of many storeys: houses in a row, flats, hotels and offices."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed
from .shops import village_block

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _townhouse(plan: "Plan") -> None:
    plan.row(plan.sized((1,), (2, 3, 3), (4, 5, 6)), uneven=plan.maybe(1.2))
    if plan.width == 2 and plan.maybe(1.4):
        plan.rear(plan.pick(1, 2))
    elif plan.width > 2 and plan.width % 4 and plan.maybe():  # a scullery behind the middle house
        plan.add("body", plan.middle(2), (plan.y0 - plan.pick(1, 2, 3), plan.y0), plan.pick(1, 2), ridge="y")


TOWNHOUSE = BuildingType(
    name="townhouse",
    phrases=listed(
        "townhouse, terrace house, machiya, town house, row house, rowhouse, terraced house, canal house,"
        " merchant house, townhome, city house, row home, terraced housing"
    ),
    near=listed("brownstone"),
    osm_tags=listed("terrace"),
    family="home",
    bays=(2.8, 3.0),
    storey_heights=(3.0,),
    medium=(170, 310),
    plan=_townhouse,
    storeys=(3, 3, 4, 4),
    roofs={"flat": 2, "hipped": 0.5, "gabled": 8},
    windows={"lots of": 1},
    parts={"towers": 0, "columns": 0, "balconies": 0.25},
    grand=False,
    doors_in_a_row=True,
    styles=("victorian",),
    brings={"chimney": 0.9, "flower box": 0.4},
    walls=("brick", "plaster"),
    by_style={"victorian": {"roofs": {"gabled": 8, "flat": 1}, "brings": {"bay window": 0.4, "dormer": 0}}},
)


def _apartment(plan: "Plan") -> None:
    """A long slab, or a shorter block with wings or terraces."""
    if plan.design.scale and plan.rng.random() < 0.5:
        plan.core(plan.sized((), (10, 12), (14, 16)), 4)
    else:
        plan.slab(plan.sized((4, 6), (8,), (10, 12)), 4)
        if plan.width > 6 and plan.maybe(1.2):
            plan.wings(4 if plan.width > 8 and plan.sides != "x" else 2, plan.pick(1, 2, 3), plan.sides)
        elif plan.maybe(0.8):
            plan.bay(2)
        plan.extras()
    plan.crown(2)


APARTMENT = BuildingType(
    name="apartment",
    phrases=listed(
        "apartment, apartment building, block of flats, flats, tenement, condo, condominium, residential block, "
        "housing block, tenement block, residential building, block of apartments, apartment block, apartment "
        "complex, apartment house, panel housing, panel block, slab block"
    ),
    near=listed("walk up, dormitory, penthouse, insula, favela, slum"),
    osm_tags=listed("apartments, residential, dormitory"),
    family="home",
    bays=(3.0, 3.2),
    storey_heights=(2.8, 3.0),
    medium=(310, 540),
    plan=_apartment,
    storeys=(4, 5, 5, 6, 6, 7, 8),
    roofs={"flat": 8, "hipped": 2, "gabled": 1, "mansard": 3},
    windows={"lots of": 1},
    parts={"towers": 0.2, "columns": 0.15, "balconies": 1},
    styles=("modern", "industrial"),
    brings={"air conditioner": 0.4, "antenna": 0.4},
    walls=("brick", "plaster"),
    by_style={"industrial": {"roofs": {"flat": 1}, "walls": ("brick",)}},
)


def _hotel(plan: "Plan") -> None:
    """Wings to either side of a covered entrance."""
    plan.core(plan.sized((6,), (8,), (10, 12)), 4)
    if plan.width > 6:
        plan.wings(3 if plan.width > 8 else 2, plan.pick(1, 1, 2))
    elif plan.maybe():
        plan.bay(2)
    plan.canopy(2, plan.pick(1, 2))
    plan.extras()


HOTEL = BuildingType(
    name="hotel",
    phrases=listed("hotel, hostel, ryokan, resort, boarding house"),
    like="apartment",
    osm_tags=listed("hotel"),
    family="trade",
    bays=(3.0, 3.2),
    storey_heights=(3.2,),
    medium=(230, 560),
    plan=_hotel,
    storeys=(4, 5, 5, 6, 7),
    roofs={"mansard": 8, "flat": 2, "hipped": 1},
    windows={"lots of": 1},
    parts={"towers": 0.1, "columns": 1, "balconies": 0.9},
    arched=0,
    styles=("victorian",),
    facade="formal",
    brings={"sign": 1, "flag": 1, "awning": 0.9, "dormer": 1, "lantern": 0.7},
    walls=("plaster", "stone"),
    wall_colours=("#e9dcc0", "white"),
    small_town={"plan": village_block, "storeys": (2, 2, 3)},
)


def _office(plan: "Plan") -> None:
    plan.slab(plan.sized((4, 6), (6, 8), (8, 10)), plan.pick(4, 4, 5))
    if plan.maybe(0.8):
        plan.annex(plan.pick(2, 3), 4, plan.storeys - plan.pick(1, 2, 3), plan.side, ahead=plan.pick(0, 1))
    plan.crown(2)
    plan.canopy(2)
    if plan.maybe(1.2):
        plan.rear()


OFFICE = BuildingType(
    name="office",
    phrases=listed("office, office building, office block, headquarters, corporate headquarters, hq"),
    like="apartment",
    osm_tags=listed("office, commercial"),
    near=listed("construction site"),
    family="trade",
    bays=(3.4, 3.6),
    storey_heights=(3.4, 3.6),
    medium=(230, 670),
    plan=_office,
    storeys=(4, 5, 5, 6, 7, 8),
    roofs={"flat": 1},
    windows={"lots of": 1},
    parts={"towers": 0.6, "columns": 0.6},
    arched=0,
    styles=("modern",),
    facade="office",
    brings={"roof vents": 0.9, "antenna": 0.3},
    walls=("glass", "glass", "concrete"),
    by_style={"modern": {"roofs": {"flat": 1}}, "western": {"facade": "shop"}},
    small_town={"plan": village_block, "storeys": (1, 2, 2)},
)


def _skyscraper(plan: "Plan") -> None:
    """It steps in as it rises, or is a plain shaft with a lower one beside it. Many stand on a podium."""
    width, depth = plan.sized(((6, 6), (6, 4)), ((8, 6), (6, 6), (8, 4)), ((8, 8), (10, 6)))
    storeys, square = plan.design.storeys, plan.design.shape == "square"
    if depth > 4 and plan.rng.random() < 0.6:
        plan.setbacks(width, depth, 2 if depth > 6 else 1 + plan.maybe())
    else:
        plan.core(width - 2, min(depth, 6))
        if square and storeys > 5:
            lower = round(storeys * plan.rng.uniform(0.45, 0.85))
            plan.annex(2, plan.pick(3, 4), lower, plan.sides, ahead=plan.pick(0, -1))
    plan.crown(2, plan.pick(0, 1))
    if square and storeys > 5 and plan.maybe():
        x, y = (plan.x0 - plan.pick(1, 2), plan.x1 + plan.pick(1, 2)), (plan.y0, plan.y1 + plan.pick(1, 2))
        plan.add("body", x, y, plan.pick(2, 3, 4), "flat")


SKYSCRAPER = BuildingType(
    name="skyscraper",
    phrases=listed(
        "skyscraper, office tower, tower block, corporate tower, sky scraper, megatower, downtown tower, residential "
        "tower, apartment tower, high rise, highrise"
    ),
    near=listed("arcology, megastructure"),
    family="trade",
    stacked=True,
    bays=(3.0, 3.2),
    storey_heights=(3.4, 3.6),
    medium=(510, 650),
    plan=_skyscraper,
    storeys=tuple(range(16, 29, 2)),
    roofs={"flat": 1},
    shapes={"square": 4, "chamfered": 1},
    profiles={"plumb": 1},
    windows={"lots of": 1},
    parts={"towers": 0.4, "columns": 0.15},
    arched=0,
    styles=("modern",),
    facade="office",
    brings={"antenna": 0.9, "roof vents": 0.5},
    walls=("glass",),
    firm=("roofs",),
)
