"""A hall in a ring of columns, or a pagoda."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    tiers = min((design.storeys + 1) // 2, 4)
    d = max(plan.sized((1, 2), (2, 3), (3, 4)), tiers) + (tiers > 2 and design.scale > 0 and rng.random() < 0.5)
    w = d + rng.choice([0, 1, 2, 3] if tiers < 3 else [0, 0, 1])
    plan.low_pitch = True
    skirt = "flat" if design.roof == "flat" else "low_hipped"
    roof = skirt if tiers > 1 else "low_gabled_x" if design.roof == "gabled" else None
    plan.centred_body(w, d, design.storeys - 2 * (tiers - 1), roof)
    for tier in range(1, tiers):
        plan.low_pitch = d - tier > 2
        roof = skirt if tier < tiers - 1 else plan.roof("x")
        plan.add("body", (tier - w, w - tier), (tier - d, d - tier), design.storeys - 2 * (tiers - 1 - tier), roof)
    if plan.maybe(0.9):
        reach, half = w + rng.randint(3, 6), rng.choice([1, 1, 2]) if d > 1 else 1
        plan.add("body", (w - 1, reach), (-half, half), 1, skirt, "x")
        if plan.maybe(0.7):
            plan.add("body", (reach - 2, reach), (-rng.randint(half, d + 1), d + rng.randint(0, 3)), 1, skirt, "x")
    if plan.maybe(0.7):
        back = -d - rng.randint(2, 5)
        plan.add("body", (-1, 1), (back, 1 - d), 1, skirt)
        if plan.maybe(0.7):
            half = rng.randint(2, 5)
            plan.add("body", (-half, half), (back - 2, back), min(design.storeys, rng.choice([1, 2])), plan.roof("x"))
    if design.has("towers"):
        plan.corner_towers(2, "x")
    if design.has("columns"):
        plan.peristyle()
        if plan.maybe(0.8):
            plan.add(
                "porch", (-1, 1), (d, d + rng.randint(2, 4)), 1, "flat" if design.roof == "flat" else "low_gabled_y"
            )


TYPE = BuildingType(
    name="temple",
    phrases=listed("temple, sanctuary, pantheon, parthenon, temple hall, temple complex"),
    osm_tags=listed("temple, shrine"),
    styles=("lacquer",),
    bays=(3.0, 3.2),
    storey_heights=(3.2, 3.4),
    medium=(580, 1350),
    plan=_plan,
    storeys=(2, 3, 3, 5, 5, 5, 7),
    roofs={"hipped": 8, "gabled": 1.5},
    windows={"few": 3, "lots of": 6},
    parts={"columns": 0.95},
    arched=0.0,
    room_lengths=(24,),
)
