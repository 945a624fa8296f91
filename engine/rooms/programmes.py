"""The rooms of each type of building. A subtype that is not listed has its parent's."""

from ..building_types import TYPES
from .programme import Floor, Programme, floor, kinds

FLAT = "flat"  # planned first as one room, and then as a home of its own

_BEDROOMS = floor("bedroom, bathroom; bedroom, bedroom, study, bedroom, bathroom; bedroom, store room, bedroom")
_LODGING = floor("bedroom; living room, bathroom, kitchen; bedroom, store room")
_OFFICES = floor("office; office, bathroom; office, office, office, store room")
_LOFT = floor(hub="store room", open=1)
_HOME_SPARE = kinds("study, store room, library, living room, workshop")

HOME = Programme(
    floor("living room, kitchen; dining room, bathroom, study, store room, library; bedroom, store room"),
    _BEDROOMS,
    floor("living room, kitchen, bedroom, bathroom; bedroom, dining room, bedroom, study; store room, bedroom"),
    floor("bedroom, kitchen", "living room", 0.5),
    turret=kinds("study, bedroom, library"),
    spare=_HOME_SPARE,
)
IN_A_FLAT = HOME._replace(tiny=floor("bedroom, bathroom, kitchen", "living room", 0.3), tiny_cells=7)
_ONE_ROOM = floor(hub="living room", open=1)
_HUT = HOME._replace(tiny=_ONE_ROOM, tall="living room")
_MANOR = HOME._replace(
    ground=floor("living room, dining room, kitchen; library, study, bathroom, store room, living room;"
                 "living room, study, store room, bedroom, library"),
    upper=floor("bedroom, bathroom; bedroom, living room, bedroom, study; bedroom, bedroom, bathroom, bedroom"),
    single=floor("living room, dining room, kitchen, bedroom, bathroom; bedroom, study, library, store room;"
                 "bedroom, living room, bedroom, bathroom, store room"),
    scale=1.6,
)  # fmt: skip
_CASTLE = _MANOR._replace(
    ground=floor("dining room, kitchen; stable, workshop, store room, cell, cell; store room, bedroom, workshop"),
    upper=floor("bedroom; living room, library, nave; bedroom, store room, bedroom, study"),
    single=floor("dining room, kitchen, bedroom; stable, workshop, cell; store room, bedroom"),
    turret=kinds("store room, bedroom, study"),
)
_TOWER = Programme(
    floor("; store room, kitchen", "hall", 0.6),
    _LODGING,
    turret=kinds("kitchen, living room, bedroom, library, study, store room"),
    spare=_HOME_SPARE,
)
_SANCTUARY = Programme(
    floor("; store room; store room, study", "nave", 0.85), floor(hub="nave", open=1), tall="nave", scale=2
)
_SHOP = Programme(floor("store room; office, bathroom", "shop floor", 0.66), _LODGING, tall="shop floor")
_TAVERN = Programme(
    floor("kitchen; store room, bathroom, dining room", "bar", 0.55),
    floor("bedroom, bedroom; bathroom; bedroom, bedroom, bedroom, bedroom, store room"),
    tall="bar",
)
_STORE = Programme(
    floor("; office, bathroom; store room, office", "store room", 0.85), _LOFT, tall="store room", scale=1.5
)
_WORKS = Programme(
    floor("; store room, office, bathroom; store room, office", "workshop", 0.75), _OFFICES, tall="workshop", scale=1.5
)
_MILL = Programme(floor("; store room", "workshop", 0.7), _LOFT, tall="workshop", turret=kinds("store room, workshop"))
_CIVIC = Programme(
    floor("office; hall, bathroom, library; office, office, store room"), _OFFICES, scale=1.6, lobby=0.18
)
_OFFICE = Programme(
    floor("bathroom; office, dining room, kitchen, store room; office", "hall", 0.4),
    floor("bathroom; office, store room, kitchen; office", "office", 0.7),
    floor("bathroom; office, store room; office"),
    turret=("office",),
    scale=1.3,
)
_GUESTS = floor("bedroom; bathroom; bedroom, bedroom, bedroom, bedroom, bedroom, bathroom")
_GARRISON = Programme(
    floor("bedroom; office, store room, kitchen, bathroom, dining room; store room, bedroom"),
    floor("bedroom; office; store room, bedroom"),
    tiny=floor("; store room", "office", 0.6),
    turret=kinds("store room, office"),
)

PROGRAMMES: dict[str, Programme] = {
    **dict.fromkeys(("house", "cottage", "cabin", "bungalow", "townhouse"), HOME),
    "farmhouse": HOME._replace(
        ground=floor("living room, kitchen; dining room, store room, bathroom, workshop, study; store room, bedroom")
    ),
    "hut": _HUT,
    **dict.fromkeys(("igloo", "yurt"), _HUT._replace(single=_ONE_ROOM)),
    **dict.fromkeys(("kiosk", "stall"), _SHOP._replace(ground=floor(hub="shop floor", open=1))),
    "longhouse": HOME._replace(single=floor("; store room, bedroom; stable", "hall", 0.7), tiny=None),
    "villa": HOME._replace(scale=1.2),
    "courtyard": _MANOR._replace(scale=1.3),
    "mansion": _MANOR,
    "palace": _MANOR._replace(
        ground=floor("hall, dining room, kitchen; living room, library, study, bathroom, store room;"
                     "living room, hall, study, store room"),
        scale=2.4,
        lobby=0.15,
    ),
    "apartment": Programme(floor(f";; {FLAT}"), floor(f";; {FLAT}"), tiny=IN_A_FLAT.tiny, spare=_HOME_SPARE),
    "barracks": _GARRISON._replace(upper=_GUESTS, scale=1.8),
    "shop": _SHOP,
    "market": _SHOP._replace(ground=floor("; store room", "shop floor", 0.8), upper=_LOFT),
    "gas station": _SHOP._replace(ground=floor("bathroom; store room, office", "shop floor", 0.6), upper=_OFFICES),
    "supermarket": _SHOP._replace(upper=_OFFICES, scale=2),
    "tavern": _TAVERN,
    "nightclub": _TAVERN._replace(ground=floor("bathroom; store room, office", "bar", 0.75), upper=_OFFICES),
    "restaurant": Programme(
        floor("kitchen; bathroom, store room, office", "dining room", 0.6),
        _LODGING,
        tall="dining room",
        scale=1.4,
        vestibule=True,
    ),
    "hotel": Programme(
        floor("dining room, kitchen; bar, office, bathroom, living room, store room; bedroom, bedroom, bathroom"),
        _GUESTS,
        turret=("bedroom",),
        scale=1.25,
        lobby=0.16,
        spare=kinds("living room, store room, study, library, office"),
    ),
    "motel": Programme(_GUESTS._replace(needs=("office", "bedroom")), _GUESTS),
    **dict.fromkeys(("office", "skyscraper"), _OFFICE),
    "police station": _CIVIC._replace(ground=floor("office, cell; cell, bathroom; office, cell, store room"), scale=1),
    "laboratory": _CIVIC._replace(
        ground=floor("workshop; office, bathroom; workshop, office, store room"),
        upper=floor("workshop; bathroom; workshop, office"),
    ),
    "forge": _WORKS._replace(ground=floor("; store room, bedroom", "workshop", 0.7), upper=_LODGING),
    **dict.fromkeys(("factory", "hangar"), _WORKS),
    "workshop": _WORKS._replace(ground=floor("; store room", "workshop", 0.8), upper=_LOFT),
    "warehouse": _STORE,
    "bathhouse": Programme(floor("bathroom; bathroom, store room; bathroom", "hall", 0.5), _LOFT, scale=4),
    "bank": _CIVIC._replace(ground=floor("office, store room; bathroom, office", "hall", 0.55)),
    "courthouse": _CIVIC._replace(ground=floor("hall, office; cell, bathroom, library; office, office, store room")),
    "habitat": HOME._replace(
        single=floor("living room, kitchen, bedroom, bathroom; workshop, store room; bedroom, workshop")
    ),
    "barn": Programme(
        floor("; store room; stable, store room, workshop", "stable", 0.7), _LOFT, tall="stable", scale=1.8
    ),
    **dict.fromkeys(("shed", "granary"), Programme(_LOFT, _LOFT, tall="store room")),
    "outhouse": Programme(floor(hub="bathroom", open=1), _LOFT),
    **dict.fromkeys(
        ("garage", "parking garage"),
        Programme(floor(hub="garage", open=1), floor(hub="garage", open=1), tall="garage"),
    ),
    "fire station": Programme(floor("; office, store room", "garage", 0.7), _LODGING, tall="garage"),
    "greenhouse": Programme(floor("; store room", "workshop", 0.9), _LOFT, tall="workshop"),
    **dict.fromkeys(("windmill", "watermill"), _MILL),
    "town hall": _CIVIC,
    "library": Programme(
        floor("; office, bathroom; study, store room", "library", 0.7),
        floor("; study", "library", 0.8),
        tall="library",
        turret=("library",),
        vestibule=True,
        scale=1.6,
    ),
    "museum": Programme(
        floor("hall; shop floor, bathroom, office, store room; hall"), floor("hall;; hall"), scale=3.5
    ),
    "school": Programme(
        floor("classroom; classroom, office, bathroom, dining room, kitchen, library; classroom"),
        floor("classroom; classroom, bathroom; classroom, classroom, library"),
        spare=kinds("office, store room, study, library, workshop"),
    ),
    "hospital": Programme(
        floor("office, bathroom; dining room, kitchen, store room; bedroom, office"),
        floor("bedroom; bathroom, office; bedroom, bedroom, bedroom, store room"),
        scale=1.8,
    ),
    "station": Programme(floor("office; bathroom, shop floor, store room", "hall", 0.55), _OFFICES),
    "theatre": Programme(
        floor("nave; bar, bathroom, office; store room, workshop"),
        floor("; bar, office, bathroom; office, store room"),
        tall="nave",
        scale=2.2,
        lobby=0.35,
    ),
    "prison": Programme(
        floor("cell, office; dining room, kitchen, bathroom, workshop; cell, cell, cell, cell, cell, cell, store room"),
        floor("cell; bathroom; cell"),
        turret=("office",),
        scale=1.2,
    ),
    "observatory": Programme(
        floor("study; library, bathroom; office, store room"), floor(hub="workshop", open=1), tall="workshop"
    ),
    "pavilion": Programme(floor(hub="hall", open=1), floor(hub="hall", open=1)),
    **dict.fromkeys(("chapel", "church", "cathedral", "temple", "mosque"), _SANCTUARY),
    **dict.fromkeys(
        ("pagoda", "shrine", "tomb", "pyramid"),
        _SANCTUARY._replace(ground=floor(hub="nave", open=1), turret=kinds("nave, library")),
    ),
    "monastery": Programme(
        floor("dining room, kitchen; library, study, workshop, store room; bedroom, bedroom, bedroom, store room"),
        floor("bedroom; library; bedroom"),
        tall="nave",
    ),
    "castle": _CASTLE,
    "gatehouse": _GARRISON._replace(
        ground=floor("; store room, cell; store room"), upper=floor("bedroom; workshop; store room, bedroom"), tiny=None
    ),
    "tower": _TOWER,
    "lighthouse": _TOWER._replace(turret=kinds("store room, kitchen, living room, bedroom, study, workshop")),
    **dict.fromkeys(
        ("watchtower", "clock tower", "water tower"), _TOWER._replace(turret=kinds("store room, workshop"))
    ),
    "control tower": _TOWER._replace(upper=_OFFICES, turret=kinds("store room, office")),
    **dict.fromkeys(("bunker", "outpost"), _GARRISON),
}  # fmt: skip

# What a style has in place of a room, unless that is asked for. "" is nothing.
_BEFORE_PLUMBING = {"bathroom": "", "office": "study"}
IN_A_STYLE = dict.fromkeys(("medieval", "fantasy", "gothic"), _BEFORE_PLUMBING)


def _in_style(rooms: Floor, instead: dict[str, str]) -> Floor:
    needs, extras, repeats = (tuple(filter(None, (instead.get(kind, kind) for kind in each))) for each in rooms[:3])
    return Floor(needs, extras, repeats, instead.get(rooms.hub) or rooms.hub, rooms.open)


def styled(programme: Programme, style: str | None) -> Programme:
    if not (instead := IN_A_STYLE.get(style or "")):
        return programme
    floors = {name: _in_style(each, instead) for name, each in programme._asdict().items() if isinstance(each, Floor)}
    return programme._replace(**floors, turret=tuple(instead.get(kind) or kind for kind in programme.turret))  # type: ignore[arg-type]


def programme_of(building_type: str | None) -> Programme:
    """A type with none of its own has that of the type that it is most like, or else a house's."""
    kind = TYPES.get(building_type or "")
    names = (kind.name, kind.main_type, kind.like) if kind else ()
    return next((PROGRAMMES[name] for name in names if name in PROGRAMMES), HOME)
