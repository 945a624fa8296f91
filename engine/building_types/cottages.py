"""Small homes."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _hut(plan: "Plan") -> None:
    """One room, or two."""
    cramped = plan.design.roof in ("hipped", "conical")
    plan.core(*((2, 2) if cramped else plan.sized(((1, 2), (2, 1)), ((2, 1), (2, 2)), ((2, 2),))))


HUT = BuildingType(
    name="hut",
    phrases=listed("hut, hovel"),
    near=listed("teepee, tipi, wigwam, roundhouse, hideout, shelter, doghouse, dog house, kennel, rondavel"),
    like="cottage",
    osm_tags=listed("hut"),
    family="home",
    bays=(2.4, 2.6, 2.8, 3.2),
    wall=0.2,
    storey_heights=(2.6,),
    covers=(10, 30),
    medium=(17, 25),
    plan=_hut,
    storeys=(1,),
    roofs={"conical": 6, "hipped": 1, "gabled": 2},
    profiles={"plumb": 1},
    pitch=(42, 46),
    windows={"few": 8, "minimal": 2},
    parts={"towers": 0, "columns": 0},
    grand=False,
    arched=0,
    styles=("medieval",),
    facade="rustic",
    brings={"woodpile": 0.4, "chimney": 0, "lantern": 0},
    walls=("adobe", "adobe", "planks"),
    roofings=("thatch",),
    by_style={"medieval": {"roofs": {"conical": 4, "hipped": 3, "gabled": 3}}},
)


def _cabin(plan: "Plan") -> None:
    """Its roof runs on over the porch: from a gable at the front, or down from eaves there."""
    if plan.rng.random() < 0.55:
        plan.core(*plan.sized(((2, 2),), ((2, 3), (3, 2)), ((3, 3), (2, 4))), ridge="y")
    else:
        plan.core(*plan.sized(((3, 1), (2, 2)), ((3, 2),), ((4, 2), (3, 3))), ridge="x")
    if plan.design.shape == "square":
        plan.shelter((plan.x0, plan.x1), (plan.y0, plan.y1 + 1), plan.blocks[0].roof if plan.storeys == 1 else "flat")
    if plan.design.scale and plan.maybe(0.7):
        plan.annex(1, 2, 1, plan.side)


CABIN = BuildingType(
    name="cabin",
    phrases=listed("cabin, lodge, hunting lodge, dacha, izba"),
    near=listed("bothy, sauna, ranger station"),
    like="cottage",
    osm_tags=listed("cabin"),
    family="home",
    bays=(2.6, 2.8),
    storey_heights=(2.8,),
    covers=(25, 100),
    medium=(45, 70),
    plan=_cabin,
    storeys=(1,),
    roofs={"gabled": 1},
    pitch=(36, 40),
    windows={"few": 7, "lots of": 2},
    parts={"columns": 0.85},
    grand=False,
    arched=0,
    styles=("western",),
    facade="rustic",
    brings={"chimney": 1, "woodpile": 0.9, "lantern": 0.5},
    walls=("logs",),
    roofings=("shingles",),
)


def _cottage(plan: "Plan") -> None:
    """Low and one room deep: plain, with a cross wing or a gabled porch, or with its gable to the lane."""
    most, roll = plan.sized((6, 6), (8, 8, 9), (10, 12)), plan.rng.random()
    if roll < 0.2 and plan.design.shape == "square" and not plan.habits.symmetric:
        plan.core(2, 3, ridge="y")
        if most > 6:
            plan.annex(min(most // 2 - 3, 2), 2, 1, plan.side)
        return
    plan.core(plan.sized((3,), (3, 3, 4), (3, 4, 4)), 2)
    spare = most - plan.width * plan.depth
    if plan.width == 3 and spare and plan.design.shape == "square" and roll < 0.6:
        plan.wing((plan.x1 - 2, plan.x1), 1 + (spare > 3), form="gabled", place=plan.side)
    elif plan.width == 3 and spare and plan.design.shape == "square" and roll < 0.8:
        plan.bay(1, form="gabled")
    else:
        plan.additions(most)


COTTAGE = BuildingType(
    name="cottage",
    phrases=listed("cottage, village house, croft"),
    near=listed("gingerbread house"),
    osm_tags=listed("allotment_house"),
    family="home",
    bays=(2.6, 2.8, 3.0, 3.2),
    storey_heights=(2.8,),
    covers=(40, 120),
    medium=(62, 92),
    plan=_cottage,
    storeys=(1,),
    roofs={"hipped": 5, "gabled": 6},
    profiles={"plumb": 1},
    windows={"few": 3, "lots of": 7},
    by_style={"medieval": {"roofs": {"hipped": 1, "gabled": 1}}},
    grand=False,
    arched=0,
    styles=("medieval",),
    brings={"chimney": 1, "flower box": 0.8, "shutters": 0.6, "fence": 0.35, "dormer": 0.5},
    walls=("plaster", "stone", "timber"),
    roofings=("thatch", "thatch", "thatch", "slate"),
)


def _bungalow(plan: "Plan") -> None:
    """Wide and low, with a gable or a garage to one side of the porch."""
    plan.core(*plan.sized(((4, 2),), ((4, 3), (5, 2)), ((4, 4), (5, 3))))
    if plan.maybe(1.4):
        plan.wings(2, 1, plan.side, form="gabled" if plan.lesser_form == "hipped" and plan.maybe(0.6) else "")
    if plan.design.scale and plan.maybe(0.5):
        plan.annex(2, 2, 1, plan.other_side, ahead=0)


BUNGALOW = BuildingType(
    name="bungalow",
    phrases=listed("bungalow, ranch house, ranch home, rambler"),
    like="cottage",
    osm_tags=listed("bungalow"),
    family="home",
    bays=(2.8, 3.0),
    storey_heights=(2.8,),
    covers=(65, 230),
    medium=(115, 160),
    plan=_bungalow,
    storeys=(1,),
    roofs={"hipped": 7, "gabled": 2},
    pitch=(22, 25),
    windows={"lots of": 1},
    parts={"columns": 0.85},
    grand=False,
    arched=0,
    styles=("suburban",),
    brings={"chimney": 0.6, "bay window": 0.3},
)


def _longhouse(plan: "Plan") -> None:
    """One long hall, with its door in the side."""
    plan.core(plan.sized((5, 6), (7, 8, 9), (9, 10, 11)), plan.sized((2,), (2,), (2, 3)))
    if plan.maybe(0.6):
        plan.bay(1, form="gabled")
    if plan.design.scale == 2 and plan.maybe(0.5):
        plan.rear()


LONGHOUSE = BuildingType(
    name="longhouse",
    phrases=listed("longhouse, long house, mead hall, meadhall, feasting hall, feast hall, viking hall"),
    near=listed("great hall, hall"),
    like="house",
    family="home",
    bays=(2.8, 3.0),
    storey_heights=(2.6,),
    medium=(135, 210),
    plan=_longhouse,
    storeys=(1,),
    roofs={"gabled": 1},
    profiles={"plumb": 1},
    windows={"minimal": 1},
    parts={"columns": 0.1},
    kind="hall",
    grand=False,
    arched=0,
    styles=("nordic",),
    facade="rustic",
    brings={"dragon heads": 1, "banner": 0.4, "chimney": 0},
    walls=("planks", "logs"),
    roofings=("turf", "thatch"),
    pitch=(42, 46),
)
