"""Wide, open floors under parallel roofs."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    bays, span = plan.sized((1, 2), (2, 3, 4), (4, 5)), rng.choice([2, 4, 4])
    w, d = max(bays * span // 2, 2), plan.sized((2, 3), (3, 4, 5), (5, 6, 7))
    if design.roof in ("flat", "mansard"):
        plan.centred_body(w, d, max(1, design.storeys - 1))
        if design.storeys > 1:
            half = rng.randint(1, w - 1)
            plan.add("body", (-half, half), (-d, d + rng.choice([-1, 0, 1])), design.storeys, plan.roof("y"))
            plan.front = max(d, plan.blocks[-1].y1)
    else:
        plan.centre(w, d)
        plan.low_pitch = span > 2
        roof = "low_gabled_y" if design.roof == "gabled" and span > 2 and rng.random() < 0.7 else plan.roof("y")
        for left in range(-w, w, span):
            plan.add("body", (left, left + span), (-d - rng.choice([0, 0, 1, 2]), d), design.storeys, roof)
    plan.mirror = ""
    plan.extras()
    if design.has("towers"):
        plan.corner_towers(2, "")
    if design.has("columns"):
        plan.veranda()


TYPE = BuildingType(
    name="warehouse",
    phrases=listed(
        "warehouse, depot, storehouse, storage building, distribution centre, distribution center, storage "
        "facility, storage depot, industrial hall, industrial unit"
    ),
    osm_tags=listed("warehouse, industrial, barn, stable, supermarket, retail, hangar, garages"),
    styles=("brick",),
    bays=(3.6, 4.0),
    storey_heights=(3.6, 3.8),
    medium=(1010, 2170),
    plan=_plan,
    storeys=(2, 2, 3, 3, 4),
    roofs={"flat": 1, "gabled": 7},
    windows={"minimal": 0.5, "few": 4, "lots of": 4},
    parts={"towers": 0.15, "columns": 0.35},
    arched=0.0,
    room_lengths=(24,),
)
