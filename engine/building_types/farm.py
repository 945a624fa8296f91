"""Farm buildings and mills."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _barn(plan: "Plan") -> None:
    """One tall hall with its gable to the front, and lean-tos."""
    plan.core(
        *plan.sized(
            ((3, 3), (3, 4), (4, 3)), ((3, 5), (3, 6), (4, 4), (4, 5), (5, 4)), ((4, 6), (4, 7), (4, 8), (5, 6))
        ),
        ridge="y",
    )
    if plan.storeys > 1 and plan.maybe(0.7):
        plan.aisles(1, plan.rng.randrange(plan.depth // 2 + 1), plan.pick("x", "right", "right"))
    if plan.maybe(0.6 + 0.4 * plan.design.scale) and not plan.blocks[-1].mirror:
        plan.annex(plan.pick(1, 2, 3), 2, 1, "left", ahead=-plan.pick(1, 2, 3))
    if plan.maybe(1 + plan.design.scale):
        plan.rear(1)


BARN = BuildingType(
    name="barn",
    phrases=listed("barn, hay barn, cowshed, byre"),
    near=listed("hayloft"),
    like="house",
    osm_tags=listed("barn, cowshed, farm_auxiliary"),
    family="work",
    bays=(2.8, 3.0),
    storey_heights=(2.6,),
    medium=(190, 290),
    plan=_barn,
    storeys=(2,),
    roofs={"gambrel": 9, "gabled": 1},
    windows={"minimal": 1},
    kind="hall",
    arched=0,
    styles=("western",),
    facade="farm",
    brings={
        "barn door": 1,
        "hayloft door": 1,
        "hay bales": 0.9,
        "silo": 0.5,
        "fence": 0.5,
        "cupola": 0.5,
        "weathervane": 0.4,
    },
    walls=("planks",),
    wall_colours=("red/white",),
    roofings=("metal", "shingles"),
    by_style={"western": {"roofs": {"gambrel": 1}}, "suburban": {"roofs": {"gambrel": 1}}},
)


def _shed(plan: "Plan") -> None:
    plan.core(*plan.sized(((1, 1),), ((1, 2), (2, 1)), ((2, 1), (2, 2))))


SHED = BuildingType(
    name="shed",
    phrases=listed("shed, garden shed, tool shed, toolshed, woodshed"),
    near=listed("chicken coop, coop"),
    like="hut",
    osm_tags=listed("shed"),
    family="work",
    bays=(2.4,),
    storey_heights=(2.6,),
    covers=(6, 32),
    medium=(11, 20),
    plan=_shed,
    storeys=(1,),
    roofs={"shed": 5, "gabled": 5},
    pitch=(24, 28),
    windows={"few": 1},
    parts={"towers": 0},
    grand=False,
    arched=0,
    styles=("western",),
    facade="rustic",
    brings={"woodpile": 0.3, "crates": 0.1},
    walls=("planks",),
    wall_colours=("#8a6b4a/#5d4630", "#6f8468/#4a5a46", "#8d8a82/#5c5a54"),
    roofings=("metal",),
    by_style={style: {"roofs": {"shed": 1, "gabled": 1}} for style in ("western", "suburban")},
)


def _greenhouse(plan: "Plan") -> None:
    """A long glass hall. A large one has wings."""
    plan.core(*plan.sized(((2, 2), (2, 3)), ((2, 4), (2, 5)), ((3, 4), (3, 5))), ridge="y")
    if plan.design.scale == 2 and plan.maybe(1.4):
        plan.annex(plan.pick(2, 3), 2, 1, "x")


GREENHOUSE = BuildingType(
    name="greenhouse",
    phrases=listed("greenhouse, glasshouse, conservatory, orangery, hothouse, palm house"),
    like="cottage",
    osm_tags=listed("greenhouse"),
    family="work",
    bays=(2.4, 2.6),
    storey_heights=(2.6,),
    medium=(50, 75),
    plan=_greenhouse,
    storeys=(1,),
    roofs={"gabled": 7, "barrel": 2},
    pitch=(30, 34),
    windows={"lots of": 1},
    parts={"towers": 0},
    kind="hall",
    grand=False,
    arched=0,
    styles=("victorian",),
    facade="glazed",
    brings={"flower box": 0.6},
    walls=("glass",),
    roofings=("glass",),
    wall_colours=("/white",),
    firm=("roofs", "walls", "roofings"),
)


def _windmill(plan: "Plan") -> None:
    """A tapered tower under a cap."""
    plan.core(*plan.sized(((2, 2),), ((2, 2),), ((3, 3),)))


WINDMILL = BuildingType(
    name="windmill",
    phrases=listed("windmill, wind mill, tower mill, post mill, smock mill"),
    near=listed("wind turbine"),
    like="tower",
    osm_tags=listed("windmill"),
    family="work",
    stacked=True,
    bays=(3.6, 3.8),
    storey_heights=(2.8,),
    wall=0.4,
    medium=(56, 106),
    plan=_windmill,
    storeys=(3, 3, 4),
    roofs={"dome": 3, "conical": 5},
    shapes={"round": 1, "octagon": 1},
    profiles={"tapered": 1},
    pitch=(40,),
    windows={"minimal": 1, "few": 1},
    parts={"towers": 0},
    grand=False,
    styles=("medieval",),
    facade="rustic",
    brings={"sacks": 0.6, "sails": 1, "hay bales": 0.3},
    walls=("stone", "plaster", "brick"),
    roofings=("shingles", "thatch"),
    firm=("roofs", "pitch"),
)


def _watermill(plan: "Plan") -> None:
    """Its right side is kept for the wheel."""
    plan.core(*plan.sized(((2, 2), (2, 3)), ((2, 3), (3, 3)), ((3, 3), (3, 4))), ridge=plan.pick("x", "y"))
    if plan.maybe(1.3):
        plan.annex(plan.pick(1, 2), 2, plan.storeys - 1, "left", ahead=plan.pick(0, -1))


WATERMILL = BuildingType(
    name="watermill",
    phrases=listed("watermill, water mill, mill, gristmill, grist mill, mill house"),
    like="house",
    family="work",
    bays=(2.8, 3.0),
    storey_heights=(2.8,),
    medium=(75, 105),
    plan=_watermill,
    storeys=(2, 2, 3),
    roofs={"gabled": 1},
    windows={"few": 1},
    parts={"towers": 0},
    grand=False,
    arched=0,
    styles=("medieval",),
    facade="rustic",
    brings={"sacks": 0.6, "water wheel": 1, "chimney": 0.6, "barrels": 0.5, "hayloft door": 0.4},
    walls=("stone", "stone", "timber"),
)
