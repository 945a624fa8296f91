"""A keep, or ranges round a bailey, with towers."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _bailey(plan: "Plan") -> None:
    """Curtain walls round a yard, with a hall along the back."""
    design, rng = plan.design, plan.rng
    w, d = plan.sized((5, 6), (6, 7, 8), (9, 10)), plan.sized((4, 5), (5, 6, 7), (7, 8, 9))
    plan.centre(w, d)
    plan.range_depth = 1
    height = max(design.storeys - rng.choice([0, 1]), min(design.storeys, 2))
    covered = design.roof != "flat" and (design.roof == "gabled" or not design.has("battlements"))
    plan.add("body", (-w, w), (-d, 4 - d if d > 5 or not covered else 2 - d), design.storeys, plan.roof("x"))
    plan.add("body", (w - 1, w), (1 - d, d), height, "gabled_y" if covered else "flat", "x")
    plan.add("body", (-w, w), (d - 1, d), height, "gabled_x" if covered else "flat")


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    if not design.has("courtyard"):
        plan.centred_body(
            plan.sized((3, 4), (5, 6, 7), (7, 8, 9)),
            plan.sized((2, 3), (3, 4), (4, 5)) if design.roof == "flat" else rng.choice([2, 2, 3]),
        )
    elif design.has("towers") and design.ornament > 0.2 and rng.random() < 0.55:
        _bailey(plan)
    else:
        plan.ring(plan.sized((4, 5), (6, 7, 8), (9, 10)), plan.sized((4, 5), (5, 6, 7), (7, 8, 9)), 2)
    w, d = plan.half_width, plan.half_depth
    if design.has("towers"):
        plan.corner_towers(3 if w > 5 and d > 3 and design.roof == "flat" and rng.random() < 0.5 else 2, "xy")
        if w > 5 and plan.maybe(1.3):
            plan.tower((1, 3), (d - 1, d + 1), 1, "x")
        elif w > 3 and plan.maybe(2):
            plan.entrance_tower(1)
        if plan.maybe(1.6):
            half = 3 if w > 7 and d > 5 and rng.random() < 0.4 else 2 if w > 3 and d > 2 else 1
            back = -d - rng.choice([0, 1] if d > half + 2 else [2]) if design.has("courtyard") else -half
            rise = rng.choice([2, 3, 3, 4])
            plan.tower((-half, half), (back, back + 2 * half), rise)
            if half > 1 and plan.maybe(0.5):
                plan.tower((half - 1, half + 1), (back - 1, back + 1), rise + 1, plan.mirror)
        if d > 5 and plan.maybe(0.6):
            plan.tower((w - 1, w + 1), (-1, 1), 1, "x")
    else:
        if plan.maybe(1.5):
            plan.bay(1, 1, design.storeys)
        plan.extras()
    if design.has("courtyard") and plan.maybe(1.2):
        plan.gateway()
    if design.has("columns") and plan.range_depth == 1:
        plan.portico()


TYPE = BuildingType(
    name="castle",
    phrases=listed(
        "castle, fortress, fort, citadel, stronghold, keep, fortification, bastion, alcazar, kremlin, garrison, "
        "kasbah, castle keep, hill fort, burg, redoubt, fortified hall, fortified manor"
    ),
    osm_tags=listed("castle"),
    styles=("stone",),
    bays=(3.2, 3.4, 3.6),
    storey_heights=(3.4, 3.6),
    wall=0.4,
    medium=(1040, 1850),
    plan=_plan,
    storeys=(2, 2, 2, 3, 3, 3, 4),
    roofs={"flat": 5, "hipped": 3, "gabled": 2},
    windows={"minimal": 1, "few": 5, "lots of": 1.5},
    parts={"towers": 1, "courtyard": 0.7, "columns": 0.08, "balconies": 0.03, "battlements": 1},
    plans_for=("courtyard",),
    arched=1.0,
    room_lengths=(3, 4),
)
