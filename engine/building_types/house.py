"""A family house."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    most = plan.sized((8, 9, 10), (12, 14, 15), (16, 18, 21))
    cores = [(3, 2), (4, 2), (5, 2), (6, 2), (2, 3), (2, 4), (4, 4), (5, 4)]
    cores += [(4, 3), (3, 4), (4, 3)] * (plan.design.roof != "hipped")
    if plan.design.roof == "mansard":
        cores, most = [(3, 3), (4, 3), (5, 3), (4, 4), (5, 4)], max(most, 9)
    plan.core(*plan.rng.choice([(width, depth) for width, depth in cores if most / 2.2 <= width * depth <= most]))
    plan.additions(most)


TYPE = BuildingType(
    name="house",
    phrases=listed("house, home, family home, family house, detached house, dwelling, residence"),
    like="cottage",
    osm_tags=listed("house, detached, semidetached_house, farm"),
    styles=("brick", "plaster", "timber"),
    bays=(2.8, 3.0, 3.2),
    storey_heights=(2.8, 3.0),
    covers=(60, 200),
    medium=(100, 150),
    plan=_plan,
    storeys=(1, 2, 2, 2, 2, 2, 2, 3),
    roofs={"flat": 0.3, "hipped": 3, "gabled": 7, "mansard": 0.3},
    windows={"few": 3, "lots of": 7},
    parts={"towers": 0.03, "columns": 0.5, "balconies": 0.25},
    grand=False,
    arched=0,
    room_lengths=(2,),
)
