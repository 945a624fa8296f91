"""Churches, from a chapel to a cathedral. Each has its west end to the street."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _chapel(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 2), (2, 3)), ((2, 3), (2, 4)), ((3, 4), (3, 5))), ridge="y")
    if plan.maybe():
        plan.apse(1, plan.storeys)
    plan.entrance_tower()


CHAPEL = BuildingType(
    name="chapel",
    phrases=listed("meeting house, chapel, oratory"),
    like="church",
    osm_tags=listed("chapel"),
    near=listed("funeral home"),
    family="sacred",
    bays=(2.8, 3.0),
    storey_heights=(4.0,),
    wall=0.4,
    medium=(70, 100),
    plan=_chapel,
    storeys=(1,),
    roofs={"gabled": 1},
    towers={"square spire": 1},
    windows={"lots of": 1},
    parts={"towers": 0.1, "columns": 0.15},
    kind="hall",
    grand=False,
    arched=0.8,
    styles=("medieval", "gothic"),
    facade="sacred",
    brings={"cross": 1, "bell": 1, "buttress": 0.5, "rose window": 0.6, "gravestones": 0.3},
    walls=("stone", "plaster"),
    roofings=("slate",),
)


def _church(plan: "Plan") -> None:
    """A tall nave with an apse, and a tower under a spire."""
    plan.core(plan.sized((3,), (3, 4), (4,)), plan.sized((5, 6), (6, 7), (8, 9)), ridge="y")
    if plan.storeys > 1 and plan.maybe(0.7):
        plan.aisles(plan.storeys - 1, plan.pick(0, 1))
    if plan.depth > 4 and plan.maybe(1.1):
        plan.transept(plan.pick(1, 2), plan.width if plan.depth > 6 else 2, plan.pick(0, 1))
    plan.apse(2, plan.storeys - plan.pick(0, 1))
    plan.entrance_tower(plan.pick(0, 1) + (plan.width == 4))
    if plan.maybe(0.7):
        back = plan.y0 + plan.pick(0, 1, 2)
        plan.add("body", (plan.x1, plan.x1 + plan.pick(1, 2)), (back, back + 2), 1, ridge="x", place=plan.side)


def stave_church(plan: "Plan") -> None:
    """Roof over roof: aisles, a narrow nave, and a turret astride the ridge."""
    plan.core(2, plan.sized((4,), (4, 6), (6,)), ridge="y")
    if plan.storeys > 1:
        plan.aisles(plan.storeys - 1)
        plan.add("body", (plan.x0, plan.x1), (plan.y1, plan.y1 + 1), plan.storeys - 1, "gabled", "y")
    if plan.maybe():
        plan.transept(plan.pick(1, 2), 2, plan.depth // 2 - 1)
    plan.crown(2)
    plan.apse(2, 1)


CHURCH = BuildingType(
    name="church",
    phrases=listed("church, parish church, kirk, house of worship, abbey church"),
    near=listed("synagogue"),
    osm_tags=listed("church"),
    family="sacred",
    bays=(2.6, 2.8),
    storey_heights=(3.0, 3.2),
    wall=0.4,
    medium=(250, 340),
    plan=_church,
    storeys=(2,),
    roofs={"gabled": 1},
    towers={"square spire": 1},
    pitch=(46, 50),
    windows={"few": 1},
    parts={"towers": 1},
    kind="hall",
    arched=0.8,
    styles=("medieval", "gothic"),
    facade="sacred",
    brings={"cross": 1, "buttress": 0.7, "bell": 0.8, "clock": 0.4, "gravestones": 0.5},
    walls=("stone",),
    roofings=("slate",),
    by_style={"nordic": {"plan": stave_church}},
)


def _cathedral(plan: "Plan") -> None:
    """A cross with aisles, two towers at the front and one over the crossing."""
    plan.core(4, plan.sized((12, 13), (14, 15, 16), (17, 18, 20)), ridge="y")
    behind, arm = plan.pick(1, 2, 3), plan.pick(2, 3, 4)
    if plan.storeys > 1:
        plan.aisles(plan.storeys // 2, 2)
    plan.transept(arm, 4, behind)
    plan.apse(4, plan.storeys - plan.pick(0, 1))
    form = "" if plan.maybe(1.2) else "square flat"
    plan.tower((plan.x1, plan.x1 + 2), (plan.y1 - 2, plan.y1), plan.pick(2, 3) + bool(form), "x", form)
    if plan.maybe(0.9):
        plan.tower(plan.middle(2), (plan.y0 + behind + 1, plan.y0 + behind + 3), plan.pick(2, 3))
    if plan.maybe(0.8):
        plan.add("body", (plan.x1, plan.x1 + plan.pick(2, 3)), (plan.y0 - 1, plan.y0 + behind), 1, place=plan.side)


CATHEDRAL = BuildingType(
    name="cathedral",
    phrases=listed("cathedral, basilica, minster, duomo"),
    like="church",
    osm_tags=listed("cathedral"),
    family="sacred",
    bays=(3.2, 3.4),
    storey_heights=(3.8, 4.0),
    wall=0.4,
    medium=(1250, 1480),
    plan=_cathedral,
    storeys=(3, 4, 4),
    roofs={"gabled": 1},
    towers={"square spire": 1},
    pitch=(50,),
    windows={"few": 1},
    parts={"towers": 1, "battlements": 0.7},
    kind="hall",
    arched=1,
    styles=("gothic",),
    facade="sacred",
    brings={"gargoyle": 0.7, "cross": 1, "buttress": 1, "rose window": 1, "steps": 1, "statues": 0.4},
    walls=("stone",),
    roofings=("slate",),
)


def _monastery(plan: "Plan") -> None:
    """Low ranges round a cloister, with the church along one side."""
    plan.ring(plan.sized((8,), (8, 10), (10, 12)), plan.sized((7, 8), (8, 9), (9, 10, 11)), front=1)
    nave, y = (plan.x1 - 2, plan.x1 + 1), (plan.y0 - plan.pick(0, 1, 2), plan.y1 + plan.pick(0, 1))
    plan.add("hall", nave, y, plan.storeys + 1, ridge="y", place="left")
    plan.tower((plan.x1 + 1, plan.x1 + 3), (y[1] - 2, y[1]), plan.pick(3, 4), "left")
    plan.cloister()
    if plan.maybe(1.3):
        plan.rear(1)


MONASTERY = BuildingType(
    name="monastery",
    phrases=listed("monastery, abbey, convent, priory, nunnery, friary, cloister"),
    near=listed("hermitage"),
    like="courtyard",
    osm_tags=listed("monastery"),
    family="sacred",
    bays=(3.0, 3.2),
    storey_heights=(3.2,),
    wall=0.4,
    medium=(660, 800),
    plan=_monastery,
    storeys=(1, 2, 2),
    roofs={"gabled": 1},
    towers={"square hipped": 1},
    pitch=(30, 33),
    windows={"few": 1},
    parts={"towers": 1, "courtyard": 1, "columns": 1},
    arched=1,
    styles=("medieval",),
    facade="sacred",
    brings={"cross": 1, "bell": 1, "fountain": 0.5, "buttress": 0.4},
    walls=("stone",),
    roofings=("tiles",),
)
