"""Buildings that are there to be looked at."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _tomb(plan: "Plan") -> None:
    """A blind chamber behind a portico."""
    plan.core(*plan.sized(((1, 1), (1, 2)), ((2, 2),), ((2, 3), (3, 3))), ridge="y")
    plan.portico(plan.width if plan.design.shape == "square" else 1, plan.storeys)


TOMB = BuildingType(
    name="tomb",
    phrases=listed("tomb, mausoleum, crypt, sepulchre, burial chamber"),
    near=listed("catacomb, necropolis"),
    like="hut",
    osm_tags=listed("mausoleum, tomb"),
    family="sacred",
    bays=(2.4, 2.6),
    storey_heights=(3.6,),
    wall=0.4,
    medium=(22, 38),
    plan=_tomb,
    storeys=(1,),
    roofs={"gabled": 1},
    windows={"no": 1},
    parts={"towers": 0, "columns": 0.9},
    grand=False,
    arched=0,
    styles=("classical",),
    facade="blind",
    brings={"urn": 0.4, "gravestones": 1, "steps": 0.5, "statues": 0.4, "cross": 0.5},
    walls=("stone", "marble"),
    roofings=("slate",),
    by_style={
        "classical": {"roofs": {"gabled": 4, "dome": 1}},
        "middle eastern": {"roofs": {"dome": 1}, "brings": {"cross": 0}},
    },
)


def _precinct(plan: "Plan") -> None:
    """A passage out through the foot of a pyramid to a temple before it."""
    if plan.design.shape != "square" or not plan.maybe(1.2):
        return
    passage, width = plan.y1 + plan.pick(1, 2, 3), plan.pick(2, 4, 4, 6)
    plan.add("body", plan.middle(1), (plan.y1, passage), 1, "flat")
    if plan.maybe(1.6):
        x = plan.middle(min(width, plan.width - 2))
        plan.add("body", x, (passage, passage + plan.pick(1, 2, 3)), 1, "flat")


def _pyramid(plan: "Plan") -> None:
    """Smooth, or in steps of a storey each with a shrine on top."""
    storeys = plan.design.storeys
    if storeys == 1 and plan.design.roof not in ("flat", "tiered"):
        side = plan.sized((5, 6, 7), (7, 8, 10), (10, 12))
        plan.core(side, side)
        _precinct(plan)
        return
    storeys = storeys if storeys > 1 else plan.sized((4,), (5,), (6,))
    steps = min(storeys - 1, 5)
    side, tops = 2 * steps + 2, [(storeys - 1) * step // steps for step in range(1, steps + 1)]
    longer = plan.pick(0, 0, 1, 2)
    plan.core(side + 2 * longer, side, tops[0], "flat")
    for half, top in zip(range(steps, 1, -1), tops[1:], strict=True):
        x = -half - longer, half + longer
        plan.add("hall", x, (-half, half), top, "flat", shape=plan.design.shape, profile="sloped")
    plan.add("hall", (-1 - longer, 1 + longer), (-1, 1), storeys, "low_hipped")
    _precinct(plan)


PYRAMID = BuildingType(
    name="pyramid",
    phrases=listed("pyramid, ziggurat, step pyramid, stepped pyramid, mayan pyramid, aztec pyramid, mayan temple"),
    like="temple",
    osm_tags=listed("pyramid"),
    family="sacred",
    bays=(3.0, 3.2),
    storey_heights=(3.4,),
    wall=0.4,
    medium=(540, 1140),
    plan=_pyramid,
    storeys=(1, 1, 1, 1, 1, 1, 4, 5, 5, 6),
    roofs={"hipped": 1},
    shapes={"square": 1},
    profiles={"sloped": 1},
    pitch=(46, 50, 52, 55),
    windows={"no": 1},
    parts={"towers": 0, "columns": 0},
    kind="hall",
    grand=False,
    arched=0,
    styles=("middle eastern",),
    facade="blind",
    brings={"obelisk": 0.4, "statues": 0.5},
    walls=("stone",),
    roofings=("masonry",),
    wall_colours=("#d6b77c",),
    firm=("roofs", "roofings", "pitch"),
)


def _pavilion(plan: "Plan") -> None:
    """A roof on columns, open all round but for a store at the back."""
    side = 5 if plan.design.scale == 2 and plan.design.roof != "dome" else 3
    plan.frame(side, side, side)
    plan.add("body", plan.middle(1), (plan.y0, plan.y0 + 1), 1, "flat")
    plan.add("porch", (plan.x0, plan.x1), (plan.y0, plan.y1), 1, plan.design.roof, shape=plan.design.shape)


PAVILION = BuildingType(
    name="pavilion",
    phrases=listed("pavilion, gazebo, bandstand, summerhouse"),
    near=listed("pergola, folly"),
    like="hut",
    osm_tags=listed("pavilion"),
    family="civic",
    bays=(2.4, 2.6),
    storey_heights=(3.4,),
    medium=(60, 100),
    plan=_pavilion,
    storeys=(1,),
    roofs={"hipped": 3, "dome": 1},
    shapes={"octagon": 3, "round": 1},
    pitch=(30, 34),
    windows={"no": 1},
    parts={"towers": 0, "columns": 1},
    grand=False,
    arched=0,
    styles=("victorian", "classical", "east asian"),
    facade="colonnaded",
    brings={"steps": 0.4, "lantern": 0.6, "chimney": 0, "dormer": 0},
    by_style={
        "victorian": {"roofs": {"hipped": 1}, "walls": ("planks",), "wall_colours": ("white",)},
        "classical": {"roofs": {"dome": 1}},
        "east asian": {"roofs": {"hipped": 1}},
    },
)
