"""A row of narrow houses."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    houses, d = plan.sized((1, 2, 3), (4, 5, 6), (6, 7, 8)), rng.choice([2, 2, 3])
    plan.centre(houses, d)
    tallest = rng.randrange(houses)
    for house in range(houses):
        left = 2 * house - houses
        storeys = design.storeys - (house != tallest and design.storeys > 2 and rng.random() < 0.55)
        set_back = abs(left + 1) > 1 and plan.maybe(0.5)
        plan.add("body", (left, left + 2), (-d - rng.choice([0, 0, 1]), d - set_back), storeys, plan.roof("y"))
    if plan.maybe(0.5):
        plan.outbuilding()
    if design.has("towers"):
        plan.corner_towers(2, "")


TYPE = BuildingType(
    name="townhouse",
    phrases=listed(
        "townhouse, town house, row house, rowhouse, terraced house, brownstone, canal house, merchant house, "
        "townhome, city house, row home, terraced housing"
    ),
    osm_tags=listed("terrace"),
    styles=("brick", "brick", "timber"),
    bays=(2.8, 3.0),
    storey_heights=(3.0, 3.2),
    medium=(270, 540),
    plan=_plan,
    storeys=(3, 3, 4, 4, 4, 5),
    roofs={"flat": 1.5, "hipped": 0.5, "gabled": 8},
    windows={"lots of": 1},
    parts={"towers": 0.05, "columns": 0.15, "balconies": 0.35},
    grand=False,
    doors_in_a_row=True,
)
