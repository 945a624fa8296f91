"""Public buildings that are there to do a job."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed
from .shops import village_block

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _schoolhouse(plan: "Plan") -> None:
    plan.core(3, plan.pick(3, 4), ridge="y")
    plan.stoop()


def _school(plan: "Plan") -> None:
    """A range of classrooms with a wing at each end."""
    plan.core(plan.sized((8,), (8, 10), (10, 12, 14)), plan.sized((2,), (2, 3), (3, 4)))
    plan.wings(plan.pick(2, 3), plan.pick(1, 2), plan.sides)
    plan.bay(2, form="gabled" if plan.lesser_form == "hipped" else "")
    plan.extras(1)


SCHOOL = BuildingType(
    name="school",
    phrases=listed("school, schoolhouse, school house, academy, high school, primary school, elementary school"),
    near=listed("university, college, kindergarten"),
    like="mansion",
    osm_tags=listed("school, university, college, kindergarten"),
    family="civic",
    bays=(3.0, 3.2),
    storey_heights=(3.4,),
    medium=(170, 450),
    plan=_school,
    storeys=(1, 2, 2),
    roofs={"gabled": 4, "hipped": 4, "flat": 2},
    pitch=(30, 33),
    windows={"lots of": 1},
    parts={"columns": 0.4},
    styles=("suburban",),
    facade="formal",
    brings={"playground": 1, "flag": 1, "clock": 1, "bell": 0.9, "sign": 0.7},
    walls=("brick",),
    wall_colours=("/white",),
    small_town={"plan": _schoolhouse, "storeys": (1,)},
)


def _hospital(plan: "Plan") -> None:
    """A slab of wards, over low clinics and a covered entrance."""
    plan.core(plan.sized((6,), (8,), (10, 12)), 4)
    if plan.width > 6 and plan.maybe():
        plan.wings(2, plan.pick(1, 2), plan.sides, plan.storeys - plan.pick(0, 1))
    plan.annex(plan.pick(2, 3), plan.pick(3, 4), min(plan.storeys - 1, 2), plan.sides, ahead=plan.pick(0, 1))
    plan.crown(2)
    plan.canopy(2, 2)
    if plan.maybe(1.2):
        plan.rear()


HOSPITAL = BuildingType(
    name="hospital",
    phrases=listed("hospital, clinic, infirmary, medical centre, medical center"),
    near=listed("hospice"),
    like="apartment",
    osm_tags=listed("hospital, clinic"),
    family="civic",
    bays=(3.2, 3.4),
    storey_heights=(3.4,),
    medium=(250, 760),
    plan=_hospital,
    storeys=(3, 4, 4, 5, 6),
    roofs={"flat": 1},
    windows={"lots of": 1},
    parts={"towers": 0.6, "columns": 1},
    arched=0,
    styles=("modern",),
    facade="office",
    brings={"medical cross": 1, "ambulance bay": 1, "roof vents": 0.9, "sign": 0.6},
    walls=("plaster",),
    wall_colours=("white",),
    by_style={"modern": {"roofs": {"flat": 1}}},
    small_town={"plan": village_block, "storeys": (1, 2)},
)


def _prison(plan: "Plan") -> None:
    """A cell block at the back of a walled yard, with a watchtower at each corner."""
    if not plan.design.has("courtyard"):
        plan.core(plan.sized((3, 4), (6, 8), (10, 12)), plan.sized((2, 3), (3,), (4,)))
        return
    plan.ring(plan.sized((10, 12), (12, 14), (14, 16)), plan.sized((8, 9), (9, 10, 11), (11, 12)), 1, 1, form="flat")
    y = plan.y0, plan.y0 + plan.pick(3, 4)
    plan.add("body", plan.middle(plan.width - plan.pick(4, 4, 6)), y, plan.design.storeys, ridge="x")
    if plan.maybe():
        plan.add("body", plan.middle(2), (y[1] - 1, y[1] + plan.pick(1, 2)), plan.design.storeys, ridge="y")
    plan.tower((plan.x1 - 1, plan.x1), (plan.y1 - 1, plan.y1), 2, "xy")
    if plan.maybe():
        plan.bay(plan.pick(2, 4), 1, 1, "flat")
    if plan.maybe():
        plan.rear(1)


PRISON = BuildingType(
    name="prison",
    phrases=listed(
        "prison, jail, town jail, gaol, penitentiary, jailhouse, cell block, sheriff s office, sheriffs office, "
        "sheriff office, marshal s office, lockup"
    ),
    near=listed("dungeon"),
    like="apartment",
    osm_tags=listed("prison"),
    family="defence",
    bays=(3.0, 3.2),
    storey_heights=(3.6, 3.8),
    wall=0.4,
    medium=(150, 800),
    plan=_prison,
    storeys=(2, 3, 3),
    roofs={"flat": 6, "gabled": 2},
    towers={"square hipped": 1},
    pitch=(18,),
    windows={"few": 1},
    parts={"towers": 1, "courtyard": 1},
    styles=("brutalist",),
    facade="barred",
    brings={"barbed wire": 1, "watchlight": 1},
    walls=("concrete",),
    by_style={"western": {"roofs": {"gabled": 1}, "brings": {"false front": 1, "sign": 1}}},
    small_town={"plan": village_block, "storeys": (1,), "parts": {"courtyard": 0, "columns": 1}},
)


def _observatory(plan: "Plan") -> None:
    """A drum under a dome, with low workrooms that may end in a lesser dome."""
    plan.core(*plan.sized(((2, 2), (3, 3)), ((3, 3), (4, 4)), ((4, 4), (5, 5))))
    for side in ("left", "right"):
        if plan.maybe(0.5 + 0.6 * plan.design.scale):
            length = plan.sized((1, 2), (1, 2, 3, 4), (2, 3, 4, 5))
            plan.annex(length, plan.pick(2, 2, 3), 1, side, ahead=-plan.pick(1, 1, 2))
            if length > 2 and plan.maybe(0.8):
                end, front = plan.x1 + length, plan.blocks[-1].y1
                plan.add("body", (end, end + 2), (front - 2, front), 2, "dome", place=side, shape="round")
    if plan.design.scale and plan.maybe():
        plan.rear(1)


OBSERVATORY = BuildingType(
    name="observatory",
    phrases=listed("observatory"),
    near=listed("planetarium"),
    like="tower",
    osm_tags=listed("observatory"),
    family="civic",
    bays=(3.0, 3.2),
    storey_heights=(3.0,),
    medium=(150, 340),
    plan=_observatory,
    storeys=(2,),
    roofs={"dome": 1},
    shapes={"round": 4, "octagon": 1},
    windows={"minimal": 1},
    parts={"towers": 0, "columns": 0},
    grand=False,
    styles=("modern",),
    brings={"telescope": 1, "steps": 0.2, "antenna": 0.3},
    walls=("plaster", "concrete"),
    wall_colours=("white",),
    roofings=("metal",),
    roof_colours=("white", "#c9ced4"),
    firm=("roofs",),
)
