"""A block of flats."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    w = plan.sized((3, 4, 5), (5, 6, 7), (8, 9, 10))
    if design.roof == "flat" and design.storeys > 3 and rng.random() < 0.35:
        plan.setbacks(w, rng.choice([3, 4]), rng.choice([1, 2]))
    else:
        plan.centred_body(w, 3 if design.roof != "gabled" and rng.random() < 0.25 else 2)
        wing = 0 if w < 4 or design.has("towers") or rng.random() < 0.3 else 4 if w > 5 else 2
        if wing:
            plan.wings(wing, rng.randint(1, 5), plan.mirror)
        elif plan.maybe(1.5):
            left = rng.randint(min(2, w - 2), w - 2)
            form = "gabled" if design.roof == "hipped" else None
            plan.add("body", (left, left + 2), (0, plan.half_depth + 1), design.storeys, plan.roof("y", form), "x")
        if w - wing > 2 and plan.maybe(0.6):
            plan.bay(1, 1, design.storeys)
        elif wing and plan.maybe(0.7) and not design.has("columns"):
            plan.arcade(w - wing)
        if wing and plan.maybe(0.8):
            plan.dormers(w - wing)
    if plan.maybe(0.12):
        plan.bridged_pavilion()
    else:
        plan.extras()


TYPE = BuildingType(
    name="apartment",
    phrases=listed(
        "apartment, apartment building, block of flats, flats, tenement, condo, condominium, residential block, "
        "housing block, tenement block, residential building, block of apartments, apartment block, apartment "
        "complex, apartment house"
    ),
    styles=("brick", "plaster"),
    bays=(3.0, 3.2),
    storey_heights=(2.8, 3.0),
    medium=(540, 960),
    plan=_plan,
    storeys=(4, 4, 5, 5, 5, 6, 7, 8),
    roofs={"flat": 4, "hipped": 3, "gabled": 2, "mansard": 3},
    windows={"few": 1, "lots of": 9},
    parts={"towers": 0.08, "courtyard": 0.08, "columns": 0.2, "balconies": 0.8},
)
