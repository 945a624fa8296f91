"""Public buildings that put on a show."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed
from .shops import village_block

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _village_hall(plan: "Plan") -> None:
    plan.core(3, plan.pick(3, 4), ridge="y")
    plan.entrance_tower()


def _town_hall(plan: "Plan") -> None:
    """Symmetric, under a clock tower."""
    plan.core(plan.sized((6,), (8,), (10, 12)), 4)
    if plan.width > 6 and plan.maybe(1.2):
        plan.wings(2, 1)
    plan.entrance_tower(1)
    if not plan.design.has("columns") and not plan.design.has("towers"):
        plan.arcade(plan.width - 4)
    plan.extras()


TOWN_HALL = BuildingType(
    name="town hall",
    phrases=listed("town hall, city hall, townhall, guildhall, guild hall, village hall, rathaus"),
    near=listed("customs house, community centre, community center"),
    like="mansion",
    osm_tags=listed("civic, public, government, townhall"),
    family="civic",
    bays=(3.4, 3.6),
    storey_heights=(3.4,),
    medium=(250, 700),
    plan=_town_hall,
    storeys=(2, 2, 3),
    roofs={"hipped": 6, "mansard": 3, "gabled": 1},
    towers={"square dome": 2, "square spire": 1, "square hipped": 1},
    windows={"lots of": 1},
    parts={"towers": 1, "columns": 0.4, "balconies": 0.3},
    styles=("classical", "victorian"),
    facade="formal",
    brings={"clock": 1, "flag": 1, "steps": 0.6, "banner": 0.5, "lantern": 0.5},
    walls=("stone", "brick"),
    roofings=("slate",),
    small_town={"plan": _village_hall, "storeys": (2,), "parts": {"towers": 1, "columns": 0}},
)


def _library(plan: "Plan") -> None:
    """One reading room with tall windows, with wings for the stacks, and often an apse or a dome."""
    plan.core(plan.sized((4,), (4, 6, 6), (6, 8, 10)), plan.pick(4, 4, 6))
    plan.crown(plan.pick(2, 4) if min(plan.width, plan.depth) > 5 else 2)
    plan.portico(plan.pick(2, 4), min(plan.storeys, 2))
    if plan.width > 6 and plan.maybe():
        plan.wings(2, plan.pick(1, 2))
    elif plan.design.scale == 2 or plan.maybe(1.2):
        plan.annex(plan.sized((1,), (1, 2, 3), (2, 3)), plan.pick(2, 3), plan.storeys - plan.pick(0, 1, 1), "x")
    if plan.maybe(0.6):
        plan.apse(plan.pick(2, 4), plan.storeys)
    elif plan.maybe():
        plan.rear()


LIBRARY = BuildingType(
    name="library",
    phrases=listed("library"),
    near=listed("archive"),
    like="mansion",
    osm_tags=listed("library"),
    family="civic",
    bays=(3.4, 3.6),
    storey_heights=(3.4,),
    medium=(270, 570),
    plan=_library,
    storeys=(2,),
    roofs={"hipped": 1},
    windows={"lots of": 1},
    parts={"towers": 0.45, "columns": 1},
    kind="hall",
    styles=("classical",),
    facade="formal",
    brings={"steps": 1, "statues": 0.4, "lantern": 1, "sign": 1},
    walls=("brick",),
    roofings=("metal", "slate"),
    small_town={"plan": village_block, "storeys": (1,)},
)


def _museum(plan: "Plan") -> None:
    """Long galleries to either side of a great portico."""
    plan.core(plan.sized((8, 10), (10, 12), (14, 16)), plan.pick(4, 4, 6))
    if plan.width > 10:
        plan.wings(2, plan.pick(1, 2))
    plan.portico(6 if plan.width > 8 else 4, min(plan.storeys, 2), plan.pick(1, 2))
    plan.crown(4)
    plan.extras()


MUSEUM = BuildingType(
    name="museum",
    phrases=listed("museum, art gallery, gallery"),
    near=listed("aquarium, exhibition hall"),
    like="mansion",
    osm_tags=listed("museum"),
    family="civic",
    bays=(3.0, 3.2),
    storey_heights=(4.0,),
    medium=(530, 800),
    plan=_museum,
    storeys=(2,),
    roofs={"flat": 8, "hipped": 1},
    windows={"few": 1},
    parts={"towers": 0.3, "columns": 1},
    styles=("classical",),
    facade="colonnaded",
    brings={"grand stair": 0.7, "steps": 1, "banner": 1, "statues": 1, "fountain": 0.3},
    walls=("marble", "stone"),
)


def _picture_house(plan: "Plan") -> None:
    plan.core(3, plan.pick(4, 5), ridge="y")


def _theatre(plan: "Plan") -> None:
    """A foyer with a raised frontispiece, the auditorium behind it, and the fly tower over the stage."""
    plan.core(plan.sized((4,), (4, 6), (6, 8)), 3)
    stage, pitched = plan.y0 - plan.sized((2, 3), (3, 4), (4, 5)), plan.pick("barrel", "gabled")
    plan.add("hall", (plan.x0, plan.x1), (stage, plan.y0), plan.storeys, pitched, "y")
    plan.add("hall", plan.middle(4), (stage - plan.pick(2, 3), stage), plan.storeys + 2, ridge="x")
    if plan.design.has("columns"):
        plan.portico(4, plan.storeys)
    elif plan.design.shape == "square":
        plan.add("body", plan.middle(plan.width - plan.pick(2, 4) or 2), (plan.y0, plan.y1), plan.storeys + 1)
    if plan.maybe(1.3):
        y = stage - plan.pick(0, 1, 2), plan.y0 - plan.pick(0, 1)
        plan.add("body", (plan.x1, plan.x1 + plan.pick(1, 2)), y, plan.pick(1, 2), "flat", place=plan.sides)


THEATRE = BuildingType(
    name="theatre",
    phrases=listed(
        "theatre, theater, cinema, opera house, opera, playhouse, concert hall, movie theater, movie theatre, music "
        "hall"
    ),
    near=listed("auditorium"),
    like="mansion",
    osm_tags=listed("theatre, cinema"),
    family="civic",
    bays=(3.0, 3.2),
    storey_heights=(3.6,),
    medium=(220, 630),
    plan=_theatre,
    storeys=(2, 2, 3),
    roofs={"flat": 1},
    windows={"few": 1},
    parts={"towers": 0},
    styles=("victorian",),
    facade="formal",
    brings={"marquee": 1, "banner": 1, "sign": 1, "lantern": 0.8, "chimney": 0, "dormer": 0},
    walls=("brick", "plaster"),
    wall_colours=("/gold",),
    firm=("marquee",),
    by_style={"victorian": {"roofs": {"flat": 1}}, "western": {"brings": {"false front": 1}}},
    small_town={"plan": _picture_house, "storeys": (2,), "parts": {"columns": 0}},
    pitch=(18, 20),
)


def _palace(plan: "Plan") -> None:
    """Long wings round a court of honour, with a dome in the middle."""
    plan.core(plan.sized((12,), (14, 16), (18, 20)), 4)
    reach = plan.pick(2, 3, 4)
    plan.wings(4 if plan.width > 12 else 2, reach)
    plan.crown(4)
    if plan.maybe(0.9):
        plan.tower((plan.x1 - 1, plan.x1 + 1), (plan.y1 + reach - 1, plan.y1 + reach + 1), 1, "x")
    plan.portico(4, min(plan.storeys, 2))
    if plan.maybe(1.2):
        plan.rear()


def _throne_hall(plan: "Plan") -> None:
    """One wide hall under a double roof, with lesser halls to either side of the court before it."""
    plan.core(plan.sized((6, 8), (8, 10), (10, 12)), 4, form="tiered")
    plan.shelter((plan.x0, plan.x1), (plan.y1, plan.y1 + 1), "shed_front")
    gap = plan.pick(1, 2, 3)
    plan.annex(gap, 2, 1, "x")
    plan.add("body", (plan.x1 + gap, plan.x1 + gap + 2), (plan.y1 - 3, plan.y1 + plan.pick(2, 3, 4, 5)), 1, place="x")


PALACE = BuildingType(
    name="palace",
    phrases=listed("palace, palazzo, palais"),
    like="mansion",
    osm_tags=listed("palace"),
    family="civic",
    bays=(3.6, 3.8),
    storey_heights=(3.6,),
    medium=(1080, 1470),
    plan=_palace,
    storeys=(2, 3, 3),
    roofs={"mansard": 8, "flat": 2, "hipped": 1},
    windows={"lots of": 1},
    parts={"towers": 0.9, "columns": 1, "balconies": 0.5},
    styles=("classical",),
    facade="formal",
    brings={"flag": 1, "fountain": 1, "statues": 1, "steps": 1, "dormer": 0.8},
    walls=("plaster",),
    wall_colours=("#ecd9a0/gold", "#f0e6d2/white", "#a9cfd0/gold"),
    by_style={
        "east asian": {
            "plan": _throne_hall,
            "storeys": (2,),
            "parts": {"towers": 0, "balconies": 0},
            "walls": ("lacquer",),
            "roof_colours": ("#d9a430",),
        }
    },
)
