"""A low house, one room deep, often with a cross wing."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    most = plan.sized((4, 6, 6), (8, 8, 9), (10, 12, 13))
    if plan.design.roof == "mansard":
        plan.core(min(max(most // 3, 3), 4), 3)
    elif plan.rng.random() < 0.25:
        plan.core(2, plan.rng.randint(max(2, most // 2 - 2), min(most // 2, 4)))
    else:
        plan.core(plan.rng.randint(max(2, most // 2 - 2), min(most // 2, 5)), 2)
    plan.additions(most)


TYPE = BuildingType(
    name="cottage",
    phrases=listed("cottage, village house, croft"),
    osm_tags=listed("bungalow, allotment_house, cabin"),
    styles=("timber",),
    bays=(2.8, 3.0, 3.2),
    storey_heights=(2.8,),
    covers=(40, 120),
    medium=(62, 92),
    plan=_plan,
    storeys=(1, 1, 1, 2, 2),
    roofs={"hipped": 2, "gabled": 8},
    windows={"few": 5, "lots of": 5},
    parts={"towers": 0.02, "columns": 0.35, "balconies": 0.1},
    grand=False,
    arched=0,
    room_lengths=(2,),
)
