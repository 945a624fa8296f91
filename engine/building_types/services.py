"""Subtypes that keep a town running."""

from typing import TYPE_CHECKING

from .civic import TOWN_HALL
from .industry import STATION
from .institutions import HOSPITAL
from .temples import TEMPLE
from .town import APARTMENT, OFFICE

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _fire_station(plan: "Plan") -> None:
    """Engine bays under the crew's rooms, and a tower to dry hoses in."""
    plan.core(plan.sized((3,), (4, 5), (5, 6)), plan.pick(3, 4))
    back = plan.y1 - plan.pick(1, 2, 3)
    plan.tower((plan.x1, plan.x1 + 1), (back, back + 1), plan.pick(2, 3), plan.side)
    if plan.maybe():
        plan.rear(1)


FIRE_STATION = STATION.subtype(
    "fire station",
    "fire station, firehouse, fire house, fire hall",
    osm_tags=("fire_station",),
    bays=(3.6, 3.8),
    storey_heights=(3.8,),
    medium=(250, 300),
    plan=_fire_station,
    roofs={"flat": 3, "hipped": 1},
    parts={"towers": 1, "columns": 0},
    grand=False,
    brings={"fire engine": 1, "garage": 1, "sign": 1, "flag": 0.9, "lantern": 0.6, "dormer": 0, "chimney": 0},
    details={"garage": {"count": 2, "colour": "red"}, "sign": {"text": "FIRE STATION"}},
    firm=("roofs", "garage"),
)


def _precinct(plan: "Plan") -> None:
    plan.core(plan.sized((4, 5), (5, 6, 7), (7, 8)), plan.pick(3, 4))
    plan.portico(2)
    if plan.maybe(1.3):
        plan.annex(plan.pick(2, 3), plan.pick(2, 3), 1, plan.side, ahead=plan.pick(0, -1))
    if plan.maybe():
        plan.rear()


POLICE_STATION = OFFICE.subtype(
    "police station",
    "police station, precinct, police precinct, police headquarters",
    family="civic",
    bays=(3.2,),
    medium=(280, 330),
    plan=_precinct,
    storeys=(2, 2, 3),
    parts={"towers": 0, "columns": 0.6},
    styles=("industrial", "victorian"),
    facade="formal",
    brings={"police car": 1, "sign": 1, "flag": 1, "lantern": 1, "antenna": 0.9, "steps": 0.6, "pipes": 0, "dormer": 0},
    details={"sign": {"text": "POLICE", "colour": "blue"}},
    walls=("brick",),
    firm=("roofs",),
)


def _temple_front(plan: "Plan") -> None:
    """A plain block behind columns as high as itself."""
    plan.core(plan.sized((4,), (4, 6), (6, 8)), plan.sized((3, 4), (4, 5), (4, 5, 6)))
    plan.portico(4, min(plan.storeys, 3))
    if plan.design.scale:
        plan.extras()


BANK = OFFICE.subtype(
    "bank",
    "bank, savings bank, counting house",
    "treasury, stock exchange",
    bays=(2.8, 3.0),
    storey_heights=(3.6, 3.8),
    medium=(170, 330),
    plan=_temple_front,
    storeys=(2,),
    parts={"towers": 0, "columns": 1},
    styles=("classical",),
    facade="formal",
    brings={"sign": 1, "steps": 1, "lantern": 0.8, "clock": 0.4},
    details={"sign": {"text": "BANK"}},
    walls=("stone", "marble"),
    small_town=OFFICE.small_town,
    by_style={"classical": {"roofs": {"flat": 1}}, "western": {"facade": "barred", "walls": ("brick", "planks")}},
)

COURTHOUSE = TOWN_HALL.subtype(
    "courthouse",
    "courthouse, court house, law court",
    medium=(265, 430),
    plan=_temple_front,
    roofs={"hipped": 1},
    parts={"towers": 0, "columns": 1},
    styles=("classical",),
    brings={"grand stair": 1, "flag": 1, "statues": 0.7, "cupola": 0.6},
    walls=("marble", "brick", "stone"),
)


def _capitol(plan: "Plan") -> None:
    """A chamber at each end, and a dome on a tall drum."""
    plan.core(plan.sized((10, 12), (14, 16), (18, 20)), plan.pick(4, 6))
    plan.wings(plan.pick(2, 3, 4), plan.pick(1, 2))
    plan.crown(4, plan.pick(1, 2))
    plan.portico(4, min(plan.storeys, 3), plan.pick(1, 2))
    if plan.maybe(1.2):
        plan.rear()


CAPITOL = TOWN_HALL.subtype(
    "capitol",
    "capitol, parliament, senate, government building, state house",
    medium=(1010, 1250),
    plan=_capitol,
    roofs={"flat": 3, "hipped": 1},
    towers={"round dome": 1},
    parts={"towers": 1, "columns": 1},
    styles=("classical",),
    brings={"grand stair": 1, "flag": 1, "statues": 0.8, "fountain": 0.5},
    walls=("marble",),
    roofings=("metal",),
)


def _laboratory(plan: "Plan") -> None:
    """Low blocks of unequal height, with plant on the roof."""
    plan.core(plan.sized((4, 5), (5, 6, 7), (7, 8, 9)), plan.pick(3, 4))
    plan.annex(plan.pick(2, 3), plan.pick(2, 3), plan.storeys - 1, plan.side, ahead=plan.pick(1, 0, -1))
    plan.crown(2)
    plan.canopy(2)
    if plan.maybe(1.2):
        plan.rear()


LABORATORY = OFFICE.subtype(
    "laboratory",
    "laboratory, lab, research facility, research lab, research centre, research center",
    "data center, data centre",
    medium=(330, 390),
    plan=_laboratory,
    storeys=(2, 2, 3),
    windows={"few": 1},
    brings={
        "gas tank": 0.7,
        "satellite dish": 0.6,
        "roof vents": 1,
        "pipes": 1,
        "antenna": 0.9,
        "air conditioner": 0.6,
        "sign": 0.6,
    },
    walls=("metal", "concrete"),
    wall_colours=("white/blue", "white/orange", "white"),
    firm=("roofs",),
)


def _barracks(plan: "Plan") -> None:
    """A long plain hut, or an L or a U of them round a parade ground."""
    plan.core(plan.sized((5, 6), (7, 8, 9), (9, 10, 12)), 2)
    if plan.design.scale and plan.maybe(plan.design.scale):
        plan.wings(2, plan.pick(2, 3, 4), plan.pick("x", "left"))


BARRACKS = APARTMENT.subtype(
    "barracks",
    "barracks, barrack, bunkhouse",
    family="defence",
    medium=(145, 240),
    plan=_barracks,
    storeys=(1, 1, 2),
    roofs={"gabled": 1},
    pitch=(24, 28),
    parts={"towers": 0, "columns": 0, "balconies": 0},
    grand=False,
    styles=("industrial",),
    facade="rustic",
    brings={"army truck": 0.5, "flag": 1, "crates": 0.9, "sandbags": 0.5, "chimney": 0.5, "pipes": 0},
    walls=("planks", "brick"),
    wall_colours=("#66704f", "#7d7a62"),
    roofings=("metal",),
    firm=("roofs",),
)


def _asylum(plan: "Plan") -> None:
    """Long wards to either side of a tower."""
    plan.core(plan.sized((8,), (10, 12), (14, 16)), plan.pick(3, 4))
    plan.wings(2, plan.pick(1, 2, 3))
    plan.entrance_tower(plan.pick(0, 1))
    plan.extras()


ASYLUM = HOSPITAL.subtype(
    "asylum",
    "asylum, sanatorium, sanitarium, madhouse, mental hospital, psychiatric hospital",
    "orphanage, workhouse",
    medium=(570, 760),
    plan=_asylum,
    storeys=(2, 3, 3),
    roofs={"gabled": 2, "mansard": 1},
    towers={"square spire": 1, "square hipped": 1},
    parts={"towers": 1, "columns": 0},
    styles=("victorian", "gothic"),
    facade="formal",
    brings={"dead tree": 0.5, "chimney": 1, "fence": 0.8, "clock": 0.6, "dormer": 0.8},
    walls=("brick",),
    wall_colours=(),
    roofings=("slate",),
)


def _bathhouse(plan: "Plan") -> None:
    """A hot room in the middle, and lesser ones to each side."""
    plan.core(plan.sized((4,), (4, 6), (6,)), 4)
    plan.crown(2)
    plan.annex(2, 2, 1, plan.sides, "dome" if plan.design.roof == "flat" else "")
    plan.portico(2)


BATHHOUSE = TEMPLE.subtype(
    "bathhouse",
    "bathhouse, bath house, hammam, thermae, public bath, onsen",
    "spa",
    bays=(2.8, 3.0),
    storey_heights=(3.8,),
    medium=(225, 265),
    plan=_bathhouse,
    storeys=(1,),
    roofs={"flat": 1, "hipped": 1},
    pitch=(),
    windows={"few": 1},
    parts={"towers": 1, "columns": 0.8},
    arched=0.8,
    styles=("middle eastern", "classical"),
    facade="domestic",
    brings={"fountain": 0.8, "pots": 0.8, "lantern": 0.7},
    walls=("stone", "plaster"),
    by_style={"east asian": {"parts": {"towers": 0}}},
)
