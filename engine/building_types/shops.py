"""Places that sell and serve."""

from itertools import pairwise
from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def street_front(plan: "Plan") -> None:
    """Narrow and deep, with its gable to the street."""
    plan.core(*plan.sized(((2, 3), (3, 2)), ((3, 3), (3, 4)), ((4, 3), (4, 4))), ridge="y")
    if plan.habits.boardwalk:
        plan.veranda()
    if plan.storeys > 1 and plan.maybe(0.6):
        plan.rear(1)


def village_block(plan: "Plan") -> None:
    """The small form of a big type: one plain block, which on a boardwalk is a street front."""
    if plan.habits.boardwalk:
        plan.core(3, plan.pick(3, 4) if plan.storeys > 1 else plan.pick(2, 3), ridge="y")
    else:
        plan.core(4, plan.pick(2, 3) if plan.storeys < 3 else 3)


SHOP = BuildingType(
    name="shop",
    phrases=listed(
        "barber, barber shop, "
        "shop, store, general store, bakery, boutique, bookshop, bookstore, grocery, grocer, pharmacy, apothecary, "
        "butcher, convenience store, corner shop, barbershop, florist, patisserie, bodega, emporium, drugstore, deli,"
        " laundromat, pawnshop, shophouse, storefront, trading post"
    ),
    near=listed("bowling alley, video arcade, salon, post office"),
    like="house",
    osm_tags=listed("retail"),
    family="trade",
    bays=(2.8, 3.0),
    storey_heights=(3.2,),
    medium=(85, 150),
    plan=street_front,
    storeys=(1, 2, 2, 2),
    roofs={"flat": 5, "gabled": 3, "mansard": 1},
    windows={"lots of": 1},
    parts={"towers": 0},
    grand=False,
    arched=0,
    styles=("victorian", "victorian", "western"),
    facade="shop",
    brings={"shopfront": 1, "awning": 1, "sign": 1, "crates": 0.3},
    by_style={"victorian": {"roofs": {"flat": 7, "gabled": 1, "mansard": 2}}, "western": {"storeys": (1, 1, 2)}},
    pitch=(30, 35),
)


def _tavern(plan: "Plan") -> None:
    """A cross gable to the street, and a low taproom or stable beside it."""
    plan.core(*plan.sized(((4, 2),), ((4, 3), (5, 2)), ((5, 3), (6, 3))))
    plan.wing((plan.x1 - 2, plan.x1), 1, place=plan.side)
    if plan.maybe():
        plan.annex(plan.pick(1, 2), 2, 1, plan.other_side, ahead=plan.pick(0, -1))
    if plan.design.scale and plan.maybe(0.5):
        plan.rear()


TAVERN = BuildingType(
    name="tavern",
    phrases=listed("tavern, inn, pub, saloon, alehouse, public house, bar, taverna, cantina, beer hall, taphouse"),
    near=listed("speakeasy"),
    like="house",
    family="trade",
    bays=(2.8, 3.0),
    storey_heights=(2.8, 3.0),
    medium=(115, 170),
    plan=_tavern,
    storeys=(2, 2, 2, 3),
    roofs={"gabled": 1},
    windows={"lots of": 1},
    parts={"columns": 0.15, "balconies": 0.1},
    grand=False,
    arched=0,
    styles=("medieval", "medieval", "fantasy"),
    brings={"hanging sign": 1, "barrels": 1, "tables": 1, "lantern": 1, "chimney": 1, "dormer": 0.6},
    walls=("timber",),
    by_style={
        "western": {
            "plan": street_front,
            "storeys": (2,),
            "facade": "shop",
            "parts": {"balconies": 0.7},
            "brings": {"tables": 0},
        }
    },
)


def _restaurant(plan: "Plan") -> None:
    """One glazed dining room, with the kitchen behind."""
    plan.core(*plan.sized(((3, 2), (4, 2)), ((4, 3), (5, 3)), ((6, 3), (5, 4))))
    if plan.maybe(1.2):
        plan.rear(1)


RESTAURANT = BuildingType(
    name="restaurant",
    phrases=listed(
        "restaurant, cafe, bistro, coffee shop, coffeehouse, coffee house, pizzeria, noodle bar, noodle shop, ramen "
        "shop, sushi bar, eatery, canteen, brasserie, izakaya, cafeteria"
    ),
    like="house",
    family="trade",
    bays=(2.8, 3.0),
    storey_heights=(3.6,),
    medium=(115, 180),
    plan=_restaurant,
    storeys=(1,),
    roofs={"flat": 5, "hipped": 4},
    shapes={"square": 2, "chamfered": 1},
    windows={"lots of": 1},
    parts={"columns": 0.1},
    grand=False,
    arched=0,
    styles=("modern", "mediterranean"),
    facade="shop",
    brings={"shopfront": 1, "awning": 1, "tables": 1, "sign": 1, "lantern": 0.5, "roof vents": 0.7, "shutters": 0},
    by_style={"modern": {"roofs": {"flat": 1}, "walls": ("brick", "plaster"), "brings": {"neon": 0.7}}},
)


def _market(plan: "Plan") -> None:
    """Open aisles for the stalls, before a range of stores."""
    plan.core(plan.sized((4,), (6,), (8,)), 2)
    reach = plan.pick(2, 3, 4)
    aisles = [(plan.x0, plan.x1)] if plan.width <= 4 and plan.maybe() else pairwise(range(plan.x0, plan.x1 + 1, 2))
    for x in aisles:
        plan.shelter(x, (plan.y1 - (plan.storeys == 1), plan.y1 + reach), ridge="y")
    if plan.maybe(0.7):
        plan.rear(1)


MARKET = BuildingType(
    name="market",
    phrases=listed("market, market hall, marketplace, bazaar, souk, covered market"),
    like="warehouse",
    family="trade",
    bays=(3.2, 3.4),
    storey_heights=(3.6,),
    medium=(130, 200),
    plan=_market,
    storeys=(1,),
    roofs={"gabled": 6, "hipped": 3},
    profiles={"plumb": 1},
    pitch=(32, 36),
    windows={"few": 1},
    parts={"towers": 0, "columns": 1},
    arched=0.5,
    styles=("medieval", "mediterranean"),
    facade="shop",
    brings={"stalls": 1, "crates": 1, "barrels": 0.8, "banner": 0.6, "chimney": 0, "hanging sign": 0, "false front": 0},
    by_style={"mediterranean": {"roofs": {"gabled": 1}}},
)


def _forge(plan: "Plan") -> None:
    """A stone house with an open workshop at its side."""
    plan.core(*plan.sized(((2, 2),), ((2, 3), (3, 2)), ((3, 3),)), ridge="y")
    plan.shelter((plan.x1, plan.x1 + 2), (plan.y1 - 2, plan.y1), ridge="x")
    if plan.design.scale and plan.maybe(0.5):
        plan.annex(1, 2, 1, "left")


FORGE = BuildingType(
    name="forge",
    phrases=listed("forge, smithy, blacksmith, blacksmith shop, blacksmith s shop, blacksmith workshop"),
    near=listed("armoury, armory"),
    like="cottage",
    family="trade",
    bays=(2.8, 3.0),
    storey_heights=(3.0,),
    medium=(50, 75),
    plan=_forge,
    storeys=(1,),
    roofs={"gabled": 1},
    pitch=(38, 42),
    windows={"few": 1},
    parts={"towers": 0, "columns": 1},
    grand=False,
    arched=0,
    styles=("medieval",),
    facade="rustic",
    brings={"chimney": 1, "anvil": 1, "woodpile": 0.6, "barrels": 0.3, "hanging sign": 0.8},
    walls=("stone",),
    roofings=("slate", "shingles"),
    firm=("chimney",),
)


def _gas_station(plan: "Plan") -> None:
    """A kiosk, behind and beside a wide canopy over the pumps."""
    plan.core(*plan.sized(((2, 2), (3, 2)), ((3, 2), (4, 2)), ((4, 3), (5, 2))))
    x = plan.x1 - 1, plan.x1 + plan.sized((2,), (2, 3), (3, 4))
    plan.shelter(x, (plan.y1, plan.y1 + 2), "flat", place="left")


GAS_STATION = BuildingType(
    name="gas station",
    phrases=listed("gas station, petrol station, filling station, service station, fuel station"),
    near=listed("truck stop, charging station"),
    like="cottage",
    family="trade",
    bays=(3.2, 3.4),
    storey_heights=(4.0,),
    medium=(65, 100),
    plan=_gas_station,
    storeys=(1,),
    roofs={"flat": 1},
    profiles={"plumb": 1},
    windows={"lots of": 1},
    parts={"towers": 0, "columns": 1},
    grand=False,
    arched=0,
    styles=("modern",),
    facade="shop",
    brings={"car": 0.4, "pumps": 1, "shopfront": 1, "sign": 1, "billboard": 0.7, "false front": 0},
    walls=("plaster",),
    wall_colours=("white/red", "white/red", "white/green", "white/blue"),
    firm=("roofs",),
)
