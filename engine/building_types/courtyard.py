"""Four ranges round a yard."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    depth = 4 if design.scale and rng.random() < 0.2 * design.scale else 2
    plan.ring(plan.sized((4, 5, 6), (6, 7, 8), (8, 9, 10)), plan.sized((4, 5), (5, 6, 7), (6, 7, 8)), depth)
    w, d = plan.half_width, plan.half_depth
    if plan.maybe(1.2):
        plan.bay(rng.choice([1, 1, 2]), 1, design.storeys, "gabled" if design.roof == "hipped" else None)
    if depth == 2 and plan.maybe(0.8):
        inset = rng.randint(2, w - 2)
        plan.add("body", (inset - w, w - inset), (-d - 2, 2 - d), design.storeys, plan.roof("x"))
    elif plan.maybe(0.8):
        plan.outbuilding()
    if w > 7 and depth == 2 and plan.maybe(0.3):
        plan.add("body", (-1, 1), (1 - d, d - 1), design.storeys, plan.roof("y"))
    elif plan.maybe() and not design.has("columns"):
        plan.gateway()
    if w > 5 and plan.maybe(0.5):
        plan.dormers(w - depth)
    if plan.maybe(0.5):
        plan.side_bays()


TYPE = BuildingType(
    name="courtyard",
    phrases=listed(
        "courtyard, courtyard house, riad, siheyuan, quadrangle, domus, courtyard building, courtyard home, "
        "courtyard compound, courtyard residence, courtyard complex"
    ),
    bays=(2.8, 3.0),
    storey_heights=(3.0, 3.2),
    medium=(760, 1350),
    plan=_plan,
    storeys=(1, 2, 2, 2, 3),
    roofs={"flat": 0.7, "hipped": 4, "gabled": 3},
    windows={"few": 3, "lots of": 6},
    parts={"towers": 0.2, "courtyard": 1, "columns": 0.7, "balconies": 0.25},
    plans_for=("courtyard",),
    arched=0.6,
)
