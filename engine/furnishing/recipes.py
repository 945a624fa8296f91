"""What each kind of room is furnished with. What tells its purpose comes first, and has the pick of the places."""

from typing import NamedTuple

from ..building_types import TYPES

USUAL, LAVISH = 0.6, 1.3  # the densities from which a step is taken
MANY = 500


class Step(NamedTuple):
    groups: tuple[str, ...]  # each is tried when the one before finds no place
    least: int = 1
    most: int = 1
    per: float = 1.0  # square metres of floor to each, at a density of 1
    density: float = 0.0
    sets: tuple[str, ...] = ()  # only these have it


Recipe = tuple[Step, ...]


def _need(groups: str, per: float = 0, most: int = MANY, sets: tuple[str, ...] = ()) -> Step:
    return Step(tuple(groups.split(" | ")), 1, most if per else 1, per or 1, sets=sets)


def _add(groups: str, per: float = 0, most: int = 12, sets: tuple[str, ...] = (), density: float = USUAL) -> Step:
    return _need(groups, per, most, sets)._replace(density=density)


def _fill(groups: str, per: float, most: int = MANY) -> Step:
    """None in a room of under half this area."""
    return _need(groups, per, most)._replace(least=0)


def _lavish(groups: str, per: float = 0) -> Step:
    return _add(groups, per, density=LAVISH)


_OLD, _NEW, _HOMELY = ("rustic", "period"), ("modern", "future"), ("rustic", "period", "modern")
HEARTH = _need("fireplace | wall stove | stove")
LAMPS = _need("chandelier | pendant_lamp | ceiling_lamp | sconce | floor_lamp", 22, 16)
_CURTAINS, _BLINDS = _add("curtains | blind", 1, 24, _HOMELY), _add("blind", 1, 24, _HOMELY)
_PICTURES, _PLANTS = _add("picture", 12, 8), _add("potted_plant", 30, 6, ("period", *_NEW))
_HANGINGS = _add("tapestry | picture", 22, 10)
_HOME = (_CURTAINS, _PICTURES, _lavish("potted_plant"), _lavish("wall_shelf", 16), _lavish("chest | chair", 16))
_BEDS = "double_bed | single_bed | side bed"
_CLUTTER = (_add("barrel", 16), _add("crate_stack", 20), _add("sacks", 24, sets=_OLD))
_KITCHEN = (
    _need("sink", 40, 3), _need("cooker", 25, 3), _need("counter"), _need("fridge", 40, 2), _add("counter", 6, 10),
    _add("dresser", sets=_OLD), _add("pot_rack", 14, 3), _add("work_table", 22, 4), _fill("wall supper", 26, 1),
    _add("barrel", sets=("rustic",)), _add("sacks", sets=("rustic",)), _BLINDS, _lavish("wall_shelf"),
)  # fmt: skip
_WORKSHOP = (
    _need("workbench", 16, 8), _need("sawhorses", 45, 4), HEARTH, _add("machine | grindstone", 30, 6, _NEW),
    _add("grindstone", sets=_OLD), _add("tool_board", 18, 4), _add("storage_shelves", 24, 6), *_CLUTTER,
)  # fmt: skip
_LOBBY = (
    _need("reception | reception_desk"),
    _fill("lounge", 40, 3),
    _add("plain_bench", 30),
    _PLANTS,
    _PICTURES,
    _add("runner"),
)

RECIPES: dict[str, Recipe] = {
    "hall": (
        _need("console_table", 30, 4), _need("coat_stand"), _add("tall_clock", sets=_OLD), _add("plain_bench", 25, 6),
        _add("coat_hooks"), _add("runner | mat", 30, 1), _fill("bust", 60, 4), _PLANTS, *_HOME,
    ),
    "living room": (
        HEARTH, _need("lounge | armchair"), _need("television"), _fill("island lounge", 70, 6), _add("armchair", 25, 4),
        _add("bookcase | low_bookcase", 24, 4), _fill("sideboard", 36, 3), _PLANTS, _add("rug"), *_HOME,
    ),
    "kitchen": _KITCHEN,
    "dining room": (
        _need("feast | dinner | wall dinner | supper | wall supper"), HEARTH, _fill("dinners", 90), _add("dresser"),
        _add("sideboard", 30, 4), _PLANTS, *_HOME,
    ),
    "bedroom": (
        _need(_BEDS, 45, 3), _need("wardrobe", 22, 3), _add("drawers", 25, 2), _fill("armchair", 32, 2),
        _fill("desk", 44, 1), HEARTH._replace(density=USUAL), _add("mirror"), _add("mat"), *_HOME,
    ),
    "bathroom": (
        _need("bathtub | shower"), _need("toilet", 14, 6), _need("basin", 14, 6), _add("towel_rail", 12, 3),
        _add("shower", sets=_NEW), _add("bucket", sets=("rustic",)), _fill("drawers", 26, 1), _BLINDS, _lavish("stool"),
    ),
    "study": (
        _need("desk"), HEARTH, _need("bookcase | low_bookcase", 14, 2), _add("globe"), _add("armchair"), _add("rug"),
        _fill("drawers", 30, 2), *_HOME,
    ),
    "library": (
        _need("bookcase", 2.2, 60), _need("reading_table", 60, 8), _fill("book_stacks", 14), HEARTH,
        _add("armchair", 40, 3), _add("low_bookcase", 8, 16), _add("globe"), _add("rug"), _CURTAINS,
    ),
    "store room": (
        _need("storage_shelves", 6, 16), _need("crate_stack", 9, 12), _need("barrel", 7, 12), _add("sacks", 12),
        _fill("crate_stacks", 24), _add("wall_shelf"), _lavish("chest", 12),
    ),
    "shop floor": (
        _need("till | shop_counter"), _need("produce_stand", 30, 4), _need("shop_shelves", 5, 24),
        _fill("shop_islands", 9), _add("barrel", 24, 3, _OLD), _add("wall_shelf", 14, 4),
    ),
    "bar": (
        _need("bar | bar_counter"), _need("back_bar", 90, 2)._replace(least=0), HEARTH, _fill("drinkers", 6, 24),
        _add("drinking_table", 18, 4), _add("kegs | barrel"), _PICTURES, _add("wall_shelf", 20, 3),
    ),
    "office": (
        _need("office_desk", 6, 3), _fill("office_desks", 12), _need("filing_cabinet", 12, 6), _add("office_desk", 20, 6),
        _add("notice_board", 30, 3), _PLANTS, _fill("low_bookcase", 30, 3), _BLINDS,
    ),
    "workshop": _WORKSHOP,
    "classroom": (
        _need("blackboard | desk"), _need("school_desks", 1.5, 36), _add("globe"), _add("low_bookcase", 20, 3),
        _add("notice_board", 25, 2), _PICTURES,
    ),
    "nave": (_need("altar | lectern"), _need("pews", 2, 120), _add("floor_lamp", 60, 6), _fill("bust", 90, 4), _HANGINGS),
    "cell": (_need("cot", 10, 6), _need("cell_bars"), _need("toilet", sets=_NEW), _need("shackles", sets=_OLD), _add("bucket"), _add("loose_straw", sets=_OLD), _add("stool")),
    "stable": (
        _need("horse_stall", 8, 16), _need("hay_stack", 14, 12), _need("saddle_rack", 50, 3), _add("trough", 30, 4),
        _add("harness", 16, 4), _add("loose_straw", 6, 12), _add("bucket", 20, 3), _add("sacks", 40, 3),
    ),
    "corridor": (_add("picture", 14, 8), _fill("console_table", 40, 3), _fill("potted_plant", 50, 3), _add("runner", 30, 1)),
    "stair": (_add("picture", 20, 2), _lavish("potted_plant")),
    "garage": (_need("workbench"), _need("storage_shelves", 14, 4), _add("barrel", 30, 2), _add("crate_stack", 30, 2)),
}  # fmt: skip

# A home that is one room.
BEDSIT: Recipe = (
    HEARTH,
    _need("side bed | single_bed"),
    _need("wall supper | supper"),
    _add("cooker"),
    _add("chest"),
    _add("dresser | wall_shelf"),
    _add("rug | mat"),
    *_HOME,
)
_GRAND_BEDROOM = (_need(f"four_poster | {_BEDS}", sets=_OLD), _need(_BEDS, sets=_NEW), *RECIPES["bedroom"][1:])
_GREAT_HALL = (
    _need("throne | console_table"),
    HEARTH,
    _fill("feast", 70, 4),
    _add("plain_bench", 30),
    _fill("bust", 50, 6),
    _HANGINGS,
)
_TEMPLE = (_need("idol | brazier"), _need("cushions", 5, 40), _add("brazier", 40, 6), _HANGINGS)
_MESS = (_need("refectory | dinners | wall dinner", 10), HEARTH, _add("sideboard", 40, 3), _add("notice_board"))
_GALLERY = (
    _need("display_cases | display_case", 14),
    _need("bust", 20, 10),
    _need("picture", 6, 24),
    _add("plain_bench", 40),
)
_AUDITORIUM = (_need("stage | lectern"), _need("stalls", 2, 120), _HANGINGS)

# By types, the recipes that take the place of a kind's.
_OF_TYPES: dict[str, dict[str, Recipe]] = {
    "mansion, villa": {"bedroom": _GRAND_BEDROOM},
    "palace, castle": {"bedroom": _GRAND_BEDROOM, "great hall": _GREAT_HALL},
    "longhouse": dict.fromkeys(("hall", "living room"), (_need("fire_pit", 50, 2), _need("wall dinner", 30, 4), _add("plain_bench", 12), _add("chest", 30), _HANGINGS, _add("barrel", 30))),
    "hospital": {"bedroom": (_need("hospital_bed", 8, 12), _add("basin"), _add("chair", 12, 4), _BLINDS), "hall": _LOBBY, "dining room": _MESS},
    "barracks, bunker, outpost, gatehouse": {"bedroom": (_need("bunk_bed | side bed", 7, 12), _add("wardrobe", 12, 6), _add("coat_hooks")), "dining room": _MESS},
    "school, prison": {"dining room": _MESS},
    "monastery": {"dining room": _MESS, "cell": (_need("cot"), _add("lectern"), _add("stool"), _add("chest"), _add("wall_shelf"))},
    "hotel, office, skyscraper, town hall, library": {"hall": _LOBBY},
    "restaurant, hotel, tavern": {"dining room": (_need("suppers | wall supper", 5, 30), HEARTH, _add("wall supper", 14, 6), _add("sideboard", 40, 2), _PLANTS, _CURTAINS, _PICTURES)},
    "station": {"hall": (_need("reception | reception_desk"), _need("waiting | plain_bench", 14), _add("notice_board", 30), _add("tall_clock"), _add("chest", 40), _PLANTS)},
    "museum": {"great hall": _GALLERY, "nave": _GALLERY},
    "theatre": {"nave": _AUDITORIUM, "great hall": _AUDITORIUM},
    "market": {"shop floor": (_need("till | shop_counter", 60, 4), _need("produce_stands | produce_stand", 9), _add("shop_shelves", 14), *_CLUTTER)},
    "warehouse, hangar": {"store room": (_fill("pallet_racks", 12), *RECIPES["store room"])},
    "forge": {"workshop": (_need("smiths_forge", 60, 2), _need("workbench", 30, 3), _add("grindstone"), _add("tool_board", 14, 4), _add("trough"), *_CLUTTER)},
    "windmill, watermill": {"workshop": (_need("millstones"), _need("sacks", 8, 8), _need("workbench"), _add("barrel", 14))},
    "sawmill": {"workshop": _WORKSHOP},
    "factory": {"workshop": (_fill("machines", 12), *_WORKSHOP)},
    "greenhouse": dict.fromkeys(("workshop", "hall", "store room"), (_need("potting_bench", 6, 16), _fill("potting_benches", 9), _add("potted_plant", 6), _add("sacks"), _add("bucket"))),
    "observatory": dict.fromkeys(("workshop", "study"), (_need("spyglass"), _need("desk"), _add("globe"), _add("bookcase", 14, 3), _add("notice_board"))),
    "mosque": {"nave": (_need("mihrab"), _need("prayer_carpets", 2, 150), _add("low_bookcase", 50, 4), _add("floor_lamp", 50, 6))},
    "temple, shrine, pagoda": {"nave": _TEMPLE},
    "tomb, pyramid": dict.fromkeys(("nave", "hall"), (_need("sarcophagus", 40, 4), _add("brazier", 10, 6), _add("bust", 20, 4), _add("chest", 25, 3))),
}  # fmt: skip
_GREAT = 40  # square metres, from which a hall is a great one

OF_TYPE: dict[tuple[str, str], Recipe] = {
    (name, kind): recipe
    for names, own in _OF_TYPES.items()
    for name in names.split(", ")
    for kind, recipe in own.items()
}


def recipe_of(kind: str, built_type: str | None, area: float, is_only_room: bool = False) -> Recipe:
    if kind == "living room" and is_only_room:
        return BEDSIT
    types = (built_type or "", TYPES[built_type].main_type if built_type in TYPES else "")
    kinds = ("great hall", kind) if kind == "hall" and area >= _GREAT else (kind,)
    return next(
        (OF_TYPE[name, each] for each in kinds for name in types if (name, each) in OF_TYPE), RECIPES.get(kind, ())
    )
