"""A tower that stands alone."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    half = plan.sized((1,), (1, 2), (2,))
    plan.centred_body(half, half, roof="hipped" if design.roof == "hipped" else None)
    if design.has("towers"):
        if half > 1 and rng.random() < 0.35:
            plan.tower((-1, 1), (-1, 1), rng.choice([2, 3]))
        else:
            mirror = rng.choice(["", "", "x", "xy"]) if half > 1 else ""
            plan.tower((half - 1, half + 1), (-half - 1, 1 - half), rng.choice([1, 2]), mirror)
    if plan.maybe(1.3):
        storeys = rng.randint(1, max(1, design.storeys // 2))
        plan.add("body", (-half - rng.randint(1, 4), 0), (-1, 1), storeys, plan.roof("x"), rng.choice(["", "", "x"]))
    if plan.maybe(0.9):
        plan.add(
            "body", (-1, 1), (-half - rng.randint(1, 3), 0), rng.randint(1, max(1, design.storeys - 1)), plan.roof("y")
        )
    if plan.maybe(0.7):
        plan.bay(1, rng.choice([1, 2]), rng.choice([1, 2]))
    if design.has("columns"):
        plan.portico()


TYPE = BuildingType(
    name="tower",
    phrases=listed(
        "tower, watchtower, watch tower, guard tower, tower house, lookout, campanile, donjon, belfry, lookout "
        "tower, signal tower, bell tower, clocktower"
    ),
    styles=("stone",),
    bays=(2.8, 3.0, 3.2),
    storey_heights=(3.0, 3.2),
    wall=0.4,
    medium=(70, 190),
    plan=_plan,
    storeys=(4, 5, 5, 6, 7, 8),
    roofs={"flat": 5, "hipped": 5},
    windows={"minimal": 0.5, "few": 5, "lots of": 3},
    parts={"towers": 0.45, "columns": 0.15, "balconies": 0.25, "battlements": 1},
    grand=False,
)
