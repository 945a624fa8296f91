"""Houses that stand in their own grounds."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _house(plan: "Plan") -> None:
    most = plan.sized((8, 9, 10), (12, 14, 15), (16, 18, 20))
    cores = ((3, 2), (4, 2), (5, 2), (3, 3), (4, 3), (5, 3), (4, 4))
    plan.core(*plan.pick(*(core for core in cores if most / 1.7 <= core[0] * core[1] <= most)))
    plan.additions(most)


def _house_with_garage(plan: "Plan") -> None:
    plan.core(*plan.sized(((3, 2),), ((4, 2), (3, 3)), ((4, 3),)))
    plan.annex(2, 2, 1, plan.side, ahead=0 if plan.design.has("columns") else plan.pick(0, 1))
    if plan.width > 3 and plan.maybe(0.9):
        plan.wing((plan.x1 - 2, plan.x1), 1, form="gabled" if plan.lesser_form != "flat" else "", place=plan.other_side)


def stacked_house(plan: "Plan") -> None:
    """Boxes of unequal height, whose lower roofs are terraces."""
    plan.core(*plan.sized(((2, 2), (2, 3)), ((3, 2), (3, 3)), ((4, 3), (3, 3))))
    plan.annex(plan.sized((1, 2), (2,), (2,)), plan.pick(2, 3), plan.storeys - 1, plan.side, ahead=plan.pick(0, 1, 1))
    if plan.design.scale and plan.maybe(0.6):
        plan.annex(1, 2, 1, plan.other_side)


_STACKED = {"plan": stacked_house, "parts": {"columns": 0.25}}


HOUSE = BuildingType(
    name="house",
    phrases=listed("house, home, family home, family house, detached house, dwelling, residence"),
    near=listed("guesthouse, dollhouse, houseboat, vicarage, rectory, parsonage, clubhouse, duplex"),
    like="cottage",
    osm_tags=listed("house, detached, semidetached_house"),
    family="home",
    bays=(2.8, 3.0, 3.2),
    storey_heights=(2.8, 3.0),
    covers=(60, 200),
    medium=(100, 150),
    plan=_house,
    storeys=(2,),
    roofs={"flat": 0.5, "hipped": 3, "gabled": 7, "mansard": 0.5},
    windows={"few": 1, "lots of": 9},
    parts={"columns": 0.5, "balconies": 0.1},
    grand=False,
    arched=0,
    styles=("suburban",),
    brings={"chimney": 0.7},
    by_style={
        "suburban": {"plan": _house_with_garage, "brings": {"garage": 1}},
        **dict.fromkeys(("modern", "brutalist", "middle eastern", "cyberpunk"), _STACKED),
    },
)


def _farmhouse(plan: "Plan") -> None:
    """A plain house behind a veranda, with a kitchen wing or a byre."""
    plan.core(*plan.sized(((3, 2), (4, 2)), ((4, 2), (4, 3)), ((5, 2), (5, 3))))
    if plan.width > 3 and plan.maybe(0.8):
        plan.wings(2, 1, plan.side)
    plan.annex(plan.sized((1, 2), (2, 3), (3,)), 2, 1, plan.other_side, ahead=plan.pick(0, -1))
    if plan.maybe(0.4):
        plan.rear(1)


FARMHOUSE = BuildingType(
    name="farmhouse",
    phrases=listed("farmhouse, farm house, homestead, farmstead, ranch"),
    near=listed("farm"),
    like="house",
    osm_tags=listed("farm"),
    family="home",
    bays=(2.8, 3.0),
    storey_heights=(2.8,),
    covers=(70, 280),
    medium=(135, 180),
    plan=_farmhouse,
    storeys=(2,),
    roofs={"gabled": 1},
    pitch=(40, 44),
    windows={"lots of": 1},
    parts={"columns": 0.9},
    grand=False,
    arched=0,
    styles=("western",),
    brings={
        "well": 0.25,
        "chimney": 1,
        "fence": 1,
        "hay bales": 0.9,
        "weathervane": 0.6,
        "shutters": 0.6,
        "silo": 0.08,
        "woodpile": 0.2,
    },
    walls=("planks",),
    wall_colours=("white",),
    roofings=("metal", "shingles"),
)


def _villa(plan: "Plan") -> None:
    """Low ranges of unequal height round a loggia, under a belvedere."""
    plan.core(plan.sized((3, 4), (4, 5), (5, 6)), plan.sized((2, 3), (3,), (3, 4)))
    if plan.width > 4 or plan.maybe():
        plan.wings(2, plan.pick(1, 2), plan.side, plan.storeys - plan.pick(0, 1))
    plan.tower((plan.x1 - 1, plan.x1 + 1), (plan.y1 - 2, plan.y1), 1, plan.other_side)
    plan.annex(plan.pick(1, 2, 3), 2, 1, plan.side, ahead=plan.pick(0, -1))
    if plan.maybe(0.9):
        plan.rear()


VILLA = BuildingType(
    name="villa",
    phrases=listed("villa, hacienda, finca"),
    like="mansion",
    osm_tags=listed("villa"),
    family="home",
    bays=(3.0,),
    storey_heights=(3.0, 3.2),
    covers=(90, 420),
    medium=(195, 280),
    plan=_villa,
    storeys=(2,),
    roofs={"hipped": 9, "flat": 0.5},
    windows={"lots of": 1},
    parts={"towers": 0.5, "columns": 0.9, "balconies": 0.5},
    grand=False,
    arched=0.8,
    styles=("mediterranean",),
    brings={"cypress": 0.5, "fountain": 0.5, "chimney": 0.4},
)


def _mansion(plan: "Plan") -> None:
    """Wide and symmetric, with wings."""
    plan.core(plan.sized((6,), (8,), (10, 12)), 4)
    if plan.design.has("towers"):
        plan.corner_towers(plan.sides)
    elif plan.width > 6 or plan.maybe():
        plan.wings(4 if plan.width > 10 else 2, plan.pick(1, 1, 2))
    if plan.maybe(1.2) and not plan.habits.symmetric:
        plan.bay(2, form="gabled" if plan.lesser_form == "hipped" else "")
    plan.extras()


MANSION = BuildingType(
    name="mansion",
    phrases=listed("mansion, manor, manor house, estate, chateau, stately home, country house, plantation house"),
    near=listed("embassy"),
    osm_tags=listed("embassy"),
    family="home",
    bays=(3.2, 3.4),
    storey_heights=(3.2,),
    medium=(490, 630),
    plan=_mansion,
    storeys=(2, 2, 3, 3),
    roofs={"flat": 0.5, "hipped": 4, "gabled": 2, "mansard": 4},
    profiles={"plumb": 1},
    windows={"lots of": 1},
    parts={"towers": 0.05, "columns": 0.7, "balconies": 0.4},
    styles=("classical", "victorian"),
    facade="formal",
    brings={"chimney": 1, "dormer": 0.8, "fountain": 0.4, "steps": 0.3, "fence": 0.15},
    walls=("brick", "brick", "stone"),
    roofings=("slate",),
)


def _courtyard(plan: "Plan") -> None:
    """Four ranges round a yard. The front one may be low, so that the yard is sunny."""
    front = plan.storeys if plan.storeys > 2 else plan.pick(1, 1, plan.storeys)
    if plan.design.scale < 2:  # a house, one room deep but for the back
        plan.ring(plan.sized((4, 6), (6, 6, 8)), plan.sized((5, 6), (5, 6, 7, 8)), 1, front=front)
        if plan.storeys > 1 or plan.maybe():  # with room for a stair
            y = plan.y0 - plan.pick(1, 1, 2), plan.y0 + 1
            plan.add("body", plan.middle(plan.width - plan.pick(0, 0, 2)), y, plan.storeys, ridge="x")
        plan.shelter((plan.x0 + 1, plan.x1 - 1), (plan.y0 + 1, plan.y0 + 2), "flat")
        if plan.maybe():
            plan.bay(2, 1, front)
        if plan.design.scale and plan.maybe():
            plan.annex(plan.pick(1, 2), plan.pick(2, 3), 1, plan.side, ahead=-plan.pick(1, 2, 3))
        return
    plan.ring(plan.pick(8, 10), plan.pick(8, 9, 10), front=front)
    if plan.maybe(0.7):
        plan.bay(2, 1, front)
    if front > 1:
        plan.gateway()
    plan.cloister()
    plan.extras(1)


COURTYARD = BuildingType(
    name="courtyard",
    phrases=listed(
        "courtyard, courtyard house, riad, siheyuan, quadrangle, domus, courtyard building, courtyard home, courtyard"
        " compound, courtyard residence, courtyard complex"
    ),
    near=listed("caravanserai, madrasa, compound"),
    family="home",
    bays=(2.8, 3.0),
    storey_heights=(3.0, 3.2),
    medium=(260, 440),
    plan=_courtyard,
    storeys=(1, 1, 1, 2, 2),
    roofs={"flat": 1, "hipped": 4, "gabled": 3},
    windows={"few": 5, "lots of": 4},
    parts={"courtyard": 1, "towers": 0, "columns": 0.8, "balconies": 0.1},
    arched=0.6,
    styles=("mediterranean", "mediterranean", "east asian", "middle eastern"),
    brings={"fountain": 0.5},
)
