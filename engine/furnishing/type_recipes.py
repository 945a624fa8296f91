"""The rooms that a type of building furnishes in a way of its own."""

from ..building_types import TYPES
from .recipes import (
    BEDS,
    BEDSIT,
    BLINDS,
    CLUTTER,
    CURTAINS,
    HANGINGS,
    HEARTH,
    PICTURES,
    PLANTS,
    RECIPES,
    SINGLE_BEDROOM,
)
from .steps import NEW, OLD, Recipe, add, fill, need

_GREAT = 40  # square metres, from which a hall is a great one

_GRAND_BEDROOM = (need(f"four_poster | {BEDS}", sets=OLD), need(BEDS, sets=NEW), *RECIPES["bedroom"][1:])
_DORMITORY = (need("bunk_bed | side bed", 7, 12), add("wardrobe", 12, 6), add("coat_hooks"))
_WARD = (need("hospital_bed", 8, 12), add("basin"), add("chair", 12, 4), BLINDS)
_WASHROOM = (
    need("cubicle", 6, 6)._replace(area=15), need("toilet | cubicle"), need("basin", 6, 6), add("towel_rail", 12, 3),
    add("bucket"), BLINDS,
)  # fmt: skip
_PUBLIC_WAY = (need("waiting bench", 20, 12), PLANTS, fill("low shelves", 70, 2), add("picture", 12, 8), BLINDS)
_ROUGH_WAY = (
    need("stores | barrel", 22, 12), fill("waiting bench", 40, 6)._replace(sets=NEW), fill("crates", 36, 8),
    fill("hung bench", 36, 8)._replace(sets=OLD), add("sconce", 18, 16),
)  # fmt: skip
_MESS = (need("refectory | dinners | wall dinner", 8), HEARTH, add("dresser | sideboard", 40, 3), PICTURES)
_GREAT_HALL = (
    need("throne | console_table"), HEARTH, fill("feasts", 30, 12), add("plain_bench", 24), fill("bust", 40, 8),
    fill("brazier", 40, 6), HANGINGS,
)  # fmt: skip
_MEAD_HALL = (
    need("fire_pit", 50, 2), need("wall dinner", 40, 4), add("plain_bench", 12), add("chest", 30), HANGINGS,
    add("barrel", 30),
)  # fmt: skip
_LOBBY = (
    need("reception | reception_desk"), fill("lounge", 50, 3), fill("island lounge", 60, 6), add("plain_bench", 30),
    add("coat_stand"), fill("potted_plant", 18, 10), PICTURES, add("runner"),
)  # fmt: skip
_WAITING_ROOM = (
    need("reception | reception_desk"), fill("waiting", 30), add("plain_bench", 16), add("notice_board", 30),
    add("tall_clock"), add("chest", 40), PLANTS,
)  # fmt: skip
_RESTAURANT = (
    need("suppers | wall supper", 5, 30), HEARTH, add("wall supper", 7, 8), add("sideboard", 40, 2), PLANTS, CURTAINS,
    PICTURES,
)  # fmt: skip
_GALLERY = (need("display_cases | display_case", 14), need("bust", 20, 10), need("picture", 6, 24), add("plain_bench"))
_AUDITORIUM = (need("great_stage | stage | lectern"), need("stalls", 2, 120), HANGINGS)
_MARKET = (need("till | shop_counter", 60, 4), need("produce_stands | produce_stand", 9), add("shop_shelves", 14))
_SMITHY = (
    need("smiths_forge", 60, 2),
    need("smiths_anvil"),
    need("workbench", 30, 3),
    add("grindstone"),
    add("tool_board", 10, 4),
)
_MILL = (need("millstones"), need("workbench"), need("sacks", 8, 8), add("barrel", 14))
_NURSERY = (need("potting_bench", 6, 16), fill("potting_benches", 9), add("potted_plant", 6), add("sacks"))
_STARGAZING = (need("spyglass"), need("desk"), add("globe"), add("bookcase", 14, 3), add("notice_board"))
_MOSQUE = (need("mihrab"), need("prayer_carpets", 2, 150), add("low_bookcase", 50, 4), add("candle_stand", 50, 6))
_TEMPLE = (need("idol | brazier"), need("cushions", 3, 40), add("brazier", 40, 6), HANGINGS)
_CRYPT = (need("sarcophagus", 40, 4), add("brazier", 10, 6), add("bust", 20, 4), add("chest", 25, 3))

# A subtype that is not listed has its parent's.
_DECLARED: dict[str, dict[str, Recipe]] = {
    "mansion, villa": {"bedroom": _GRAND_BEDROOM},
    "palace, castle": {"bedroom": _GRAND_BEDROOM, "great hall": _GREAT_HALL},
    "longhouse": {"hall": _MEAD_HALL},
    "hospital": {"bedroom": _WARD, "hall": _LOBBY, "dining room": _MESS},
    "barracks, bunker, outpost, gatehouse": {"bedroom": _DORMITORY, "dining room": _MESS},
    "school, prison": {"dining room": _MESS},
    "monastery": {"dining room": _MESS, "bedroom": (need("side bed", 12, 8), add("chest"), add("lectern"))},
    "hotel, office, skyscraper, town hall, library": {"hall": _LOBBY},
    "restaurant, hotel, tavern": {"dining room": _RESTAURANT},
    "office, skyscraper, town hall, library, museum, school, station, theatre, restaurant, gas station, factory, "
    "warehouse, hangar": {"bathroom": _WASHROOM},
    "office, skyscraper, town hall, school, hospital, station": {"corridor": _PUBLIC_WAY},
    "castle, gatehouse, prison, bunker, outpost, barracks, barn, factory, warehouse, hangar": {"corridor": _ROUGH_WAY},
    "station": {"hall": _WAITING_ROOM},
    "museum": {"great hall": _GALLERY},
    "theatre": {"nave": _AUDITORIUM},
    "market": {"shop floor": (*_MARKET, *CLUTTER)},
    "warehouse, hangar": {"store room": (fill("pallet_racks", 12), *RECIPES["store room"])},
    "forge": {"workshop": (*_SMITHY, add("trough"), *CLUTTER)},
    "windmill, watermill": {"workshop": _MILL},
    "sawmill": {"workshop": RECIPES["workshop"]},
    "factory, hangar": {"workshop": (fill("machines", 24), *RECIPES["workshop"])},
    "greenhouse": {"workshop": _NURSERY},
    "observatory": {"workshop": _STARGAZING, "study": _STARGAZING},
    "mosque": {"nave": _MOSQUE},
    "temple, shrine, pagoda": {"nave": _TEMPLE},
    "tomb, pyramid": {"nave": _CRYPT},
}
OF_TYPE = {
    (name, kind): recipe
    for names, own in _DECLARED.items()
    for name in names.split(", ")
    for kind, recipe in own.items()
}


def recipe_of(kind: str, built_type: str | None, area: float, number: int = 1, is_only_room: bool = False) -> Recipe:
    """Every third bedroom of a home is a child's."""
    types = (built_type, TYPES[built_type].main_type) if built_type and built_type in TYPES else ()
    kinds = ("great hall", kind) if kind == "hall" and area >= _GREAT else (kind,)
    if found := next((OF_TYPE[name, each] for each in kinds for name in types if (name, each) in OF_TYPE), None):
        return found
    if kind == "living room" and is_only_room:
        return BEDSIT
    return SINGLE_BEDROOM if kind == "bedroom" and number % 3 == 0 else RECIPES.get(kind, ())
