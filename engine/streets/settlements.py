"""The kinds of settlement: what stands in each, and how it lines its road."""

from dataclasses import dataclass, field, replace

from ..building_types.declaration import listed

Mix = dict[str, float]


def _mix(text: str) -> Mix:
    """Each entry is a part, or a type that may follow a size; and then its weight."""
    return {name: float(weight) for name, _, weight in (each.rpartition(" ") for each in listed(text))}


@dataclass(frozen=True, kw_only=True)
class Settlement:
    name: str
    phrases: tuple[str, ...]
    style: str  # unless the prompt names one
    heart: Mix  # what stands near its centre
    outskirts: Mix
    landmarks: tuple[str, ...] = ()  # that come unasked, the first first, as far as the street is long enough
    parts: Mix = field(default_factory=dict)  # the chance that a home has each
    tallest: int = 3  # storeys of a home, a shop or an office, unless the prompt gives them

    # Metres.
    gaps: tuple[float, float]  # between neighbours, at the centre
    thinning: float = 1.0  # how many times wider the gaps are on the outskirts
    setback: float  # from the road's edge to the fronts
    stagger: float = 0.0  # how much further back a front may stand
    skew: float = 0.0  # degrees by which a building may be out of line
    yard: float = 2.0  # beside and behind a building, that its dressing may take up

    terraces: float = 0.0  # the share of what stands at its centre that is in terraces
    terraced: Mix = field(default_factory=lambda: _mix("townhouse 1"))
    terrace_storeys: tuple[int, ...] = (2, 2, 3)

    road: str = "asphalt"
    road_width: float = 7.0
    pavement: float = 0.0
    square: float = 0.0  # how much the road widens on each side at the centre


VILLAGE = Settlement(
    name="village", phrases=listed("village, hamlet, settlement, thorp, country lane, lane"), style="medieval",
    heart=_mix("cottage 3, small house 5, medium house 0.7, small shop 1.5"),
    outskirts=_mix("cottage 6, small house 2.5, small farmhouse 1, hut 0.7, small barn 0.8"),
    landmarks=("small tavern", "chapel", "forge", "windmill"),
    parts=_mix("tree 0.75, fence 0.1, woodpile 0.3, flower box 0.3, bushes 0.4, cart 0.1, well 0.1, flower bed 0.1"),
    gaps=(0.6, 2.4), thinning=2.2, setback=2.4, stagger=2.2, skew=8, yard=3,
    terraced=_mix("cottage 2, house 2, shop 0.5"), terrace_storeys=(1, 2, 2), road="dirt", road_width=4.6, square=3.5,
)  # fmt: skip
TOWN = Settlement(
    name="town", phrases=listed("town, market town, old town, township, borough, old quarter, alley"), style="medieval",
    heart=_mix("shop 3, small townhouse 2, medium house 2, small tavern 0.6"),
    outskirts=_mix("small house 4, medium house 2, cottage 1.5, small shop 1"),
    landmarks=("tavern", "small church", "small town hall", "market"),
    gaps=(0.3, 1.2), thinning=1.8, setback=1.8, stagger=0.5, skew=2, yard=1,
    terraces=0.75, terraced=_mix("townhouse 3, shop 2"), terrace_storeys=(2, 3, 3), road="cobbles", road_width=6,
    pavement=2.4, square=5, parts=_mix("tree 0.35"),
)  # fmt: skip
HIGH_STREET = replace(
    TOWN, name="high street", phrases=listed("high street, main street, shopping street, market street, parade"),
    style="victorian", heart=_mix("shop 5, restaurant 1, small tavern 1, small hotel 0.6"),
    outskirts=_mix("shop 3, small townhouse 2, restaurant 0.6"),
    landmarks=("tavern", "small town hall", "small theatre"), tallest=4,
    thinning=1, setback=2.8, stagger=0, skew=0, terraces=0.9, terraced=_mix("shop 5, townhouse 1"),
    terrace_storeys=(2, 3, 3, 4), road="asphalt", road_width=7.5, pavement=2.9, square=0, parts={},
)  # fmt: skip
SUBURB = Settlement(
    name="suburb", style="suburban",
    phrases=listed("suburb, suburbia, neighbourhood, neighborhood, housing estate, subdivision, cul de sac"),
    heart=_mix("house 5, bungalow 2"), outskirts=_mix("house 3, bungalow 3"),
    parts=_mix("tree 0.8, fence 0.15, hedge 0.1, mailbox 0.6, bushes 0.6, car 0.4"),
    gaps=(2.5, 4.5), setback=7.5, stagger=1, yard=3, pavement=1.5,
)  # fmt: skip
WESTERN_TOWN = Settlement(
    name="western town", phrases=listed("frontier town, boomtown, boom town, ghost town, mining town, cow town"),
    style="western", heart=_mix("shop 6, small hotel 0.8, small tavern 0.8, small office 0.5"),
    outskirts=_mix("small shop 3, cabin 2, small house 1, small barn 0.8"),
    landmarks=("tavern", "small prison", "chapel", "forge"), gaps=(0.2, 1.4), thinning=2, setback=1.2, stagger=0.5,
    skew=1.5, yard=1, terraced=_mix("shop 1"), terrace_storeys=(1, 2, 2), road="dirt", road_width=11,
)  # fmt: skip
HARBOUR = replace(
    VILLAGE, name="harbour", style="nordic",
    phrases=listed("harbour, harbor, port, quay, waterfront, wharf, docks, dockside, fishing village, seafront"),
    heart=_mix("small house 4, small shop 1.5, small warehouse 0.7"), outskirts=_mix("cottage 3, cabin 2, shed 1"),
    landmarks=("small tavern", "lighthouse", "small market"),
    parts=_mix("barrels 0.4, crates 0.35, tree 0.3"), thinning=1.6,
    stagger=1, skew=3, yard=1.5, terraces=0.5, terraced=_mix("townhouse 3, shop 1"), terrace_storeys=(2, 2, 3),
    road="cobbles", road_width=6.5, square=2,
)  # fmt: skip
FARMSTEAD = replace(
    VILLAGE, name="farmstead", phrases=listed("farmstead, farm, farmyard, ranch, homestead"), style="western",
    heart=_mix("barn 3, shed 2, small cottage 0.7"), outskirts=_mix("shed 2, small barn 2, cabin 1, greenhouse 0.5"),
    landmarks=("farmhouse", "large barn", "windmill"),
    parts=_mix("fence 0.4, tree 0.8, cart 0.5, vegetable patch 0.5"),
    gaps=(4, 9), setback=4, stagger=6, skew=14,
    road_width=3.8, square=5,
)  # fmt: skip
INDUSTRIAL_ESTATE = Settlement(
    name="industrial estate", style="industrial",
    phrases=listed("industrial estate, industrial park, industrial zone, industrial area, industrial district, "
                   "trading estate, business park, docklands"),
    heart=_mix("factory 3, warehouse 3, small office 1"), outskirts=_mix("warehouse 4, small factory 2, hangar 0.7"),
    landmarks=("large factory", "gas station"), gaps=(4, 8), setback=7, stagger=3, yard=4,
    terraced=_mix("warehouse 1"), terrace_storeys=(2,), road_width=9, pavement=1.2,
)  # fmt: skip
CITY_BLOCK = replace(
    HIGH_STREET, name="city block", style="modern",
    phrases=listed("city block, city, city street, downtown, city centre, city center, avenue, boulevard, metropolis"),
    heart=_mix("office 3, apartment 3, hotel 1, small skyscraper 1"), outskirts=_mix("apartment 4, office 1.5, shop 1"),
    tallest=99, landmarks=("small skyscraper", "hotel"), gaps=(1.5, 4), setback=4, terraces=0.55,
    terraced=_mix("apartment 3, shop 2, office 1"), terrace_storeys=(4, 5, 5, 6), road_width=11, pavement=3.8,
)  # fmt: skip
COLONY = Settlement(
    name="colony", phrases=listed("colony, base, moon base, mars base, moonbase, camp, research base"), style="sci-fi",
    heart=_mix("outpost 3, small house 2, greenhouse 1.5, small hangar 0.7"),
    outskirts=_mix("outpost 2, bunker 2, greenhouse 1.5, hut 1"), landmarks=("observatory", "small hangar", "tower"),
    gaps=(3, 7), thinning=1.5, setback=4, stagger=3, skew=5, yard=3, terraced=_mix("outpost 1"), terrace_storeys=(1, 2),
    road="paving", road_width=6, square=4,
)  # fmt: skip
TERRACE = replace(
    HIGH_STREET, name="terrace", phrases=listed("terraced street, terraces, row, mews, crescent"), landmarks=(),
    heart=_mix("small townhouse 1"), outskirts=_mix("small townhouse 1"), terraces=1.0,
    terraced=_mix("townhouse 12, shop 1"), terrace_storeys=(2, 3, 3),
)  # fmt: skip

SETTLEMENTS = {each.name: each for each in list(vars().values()) if isinstance(each, Settlement)}
# These say only that there are many buildings, and leave the kind to the style.
PLAIN_PHRASES = listed("street, road, district, quarter, area, block, place")
OF_STYLE = {
    "victorian": HIGH_STREET, "classical": TOWN, "gothic": TOWN, "mediterranean": TOWN, "middle eastern": TOWN,
    "western": WESTERN_TOWN, "suburban": SUBURB, "industrial": INDUSTRIAL_ESTATE, "modern": CITY_BLOCK,
    "brutalist": CITY_BLOCK, "cyberpunk": CITY_BLOCK, "sci-fi": COLONY,
}  # fmt: skip
# What a kind is in a style.
IN_STYLE = {("town", "western"): WESTERN_TOWN, ("high street", "western"): WESTERN_TOWN}

OLD_STYLES = listed("medieval, fantasy, gothic, classical, east asian, middle eastern, nordic, western")
_OLD = {
    "gas station": "forge", "office": "shop", "skyscraper": "tower", "apartment": "townhouse", "factory": "forge",
    "hangar": "barn", "bungalow": "cottage", "restaurant": "tavern", "greenhouse": "shed", "theatre": "market",
}  # fmt: skip
_NEW = {"forge": "gas station", "windmill": "", "hut": "shed", "tavern": "restaurant", "cottage": "bungalow"}
# What takes the place of a type that nobody asked for, in a style. Nothing does, where the name is empty.
STAND_INS = dict.fromkeys(OLD_STYLES, _OLD) | dict.fromkeys(("suburban", "modern", "brutalist"), _NEW) | {
    "east asian": _OLD | {"chapel": "shrine", "church": "temple", "windmill": "pagoda", "town hall": "pagoda"},
    "middle eastern": _OLD | {"chapel": "mosque", "church": "mosque", "windmill": "tower", "barn": "courtyard"},
    "classical": _OLD | {"chapel": "temple", "church": "temple", "windmill": ""},
    "nordic": _OLD | {"windmill": "longhouse", "town hall": "longhouse", "warehouse": "barn"},
    "medieval": _OLD | {"warehouse": "barn", "hotel": "tavern"},
    **dict.fromkeys(("sci-fi", "cyberpunk"), _NEW | {"chapel": "", "church": "", "barn": "warehouse"}),
}  # fmt: skip

TREES = {"nordic": "pine tree", "mediterranean": "cypress", "middle eastern": "palm tree", "east asian": "blossom tree"}
# The styles that turn their gables to the street, with the share of terraced houses that do.
GABLE_FRONTS = {"medieval": 0.6, "fantasy": 0.7, "gothic": 0.8, "nordic": 0.9}

# Where a type is best placed, if it is named or a landmark. Any other goes by its family.
PLACES = {
    **dict.fromkeys(listed("castle, tower, windmill, observatory, monastery, pagoda, mansion, palace"), "height"),
    **dict.fromkeys(listed("forge, gas station, gatehouse, lighthouse, station, outpost, tomb"), "edge"),
    **dict.fromkeys(listed("farmhouse, longhouse, prison, skyscraper"), "heart"),
    "watermill": "hollow",
}
FAMILY_PLACES = {"trade": "heart", "civic": "heart", "sacred": "vista", "work": "edge", "defence": "edge", "home": ""}
# For the signs of shops that the prompt does not name.
TRADES = listed("Baker, Grocer, Butcher, Tailor, Books, Hardware, Barber, Cobbler, Druggist, Saddler, Hatter, Clocks")
