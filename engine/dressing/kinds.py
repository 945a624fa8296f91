"""Where each kind of dressing goes. The earlier a kind is listed, the sooner it has its pick of the room."""

from dataclasses import dataclass

from ..catalogue.dressing import ENTRIES
from .on_land import AlongSide, Beside, OnApproach, RoundPlot, in_courtyard, under_canopy
from .on_roofs import OnDeck, OnRidge, OnTowers, on_eaves, on_slopes
from .on_walls import (
    HEAD,
    AtDoors,
    OnSlots,
    OnWall,
    RoundTower,
    UpWall,
    at_millrace,
    in_gateway,
    on_cap,
    on_false_front,
    on_fascia,
)
from .plot import SHOWY, Rule
from .space import Taken


@dataclass(frozen=True)
class Option:
    """One way to put up a kind. The next is tried when this one finds no room, or too little for a count."""

    name: str  # of the class
    rule: Rule
    scales: tuple[float, ...] = (1.0,)
    count: int = 1  # unless one is asked for
    per_bay: float = 0.0  # more of them, for each bay of outer wall
    spacing: float = 0.0  # metres between them
    also: bool = False  # even if an earlier option found room
    only: tuple[str, ...] = ()  # for these types or styles
    towering: float = 0.0  # it is this many times as high as the building's eaves, within reason
    grows: bool = False  # with the storey
    kind: str = ""  # a wider one than its class's, that it stands in for


ALL = 2000
_BY_DOOR = OnWall((HEAD, (1, 0.2)), "entrance", within=5)
_HIGH = OnWall(((1, 1.1), (1, 0.1), (0.55, 0), (1, 2.2)), "high")
_NEAR_DOOR = Beside(sides=SHOWY, prefer="entrance")
_IN_FRONT = Beside((1.2, 3.6, 6.5), SHOWY, "entrance")
_AT_STREET = Beside((2.5, 1.0, 5.0), SHOWY, "front", to_street=True)
_IN_YARD = Beside((1.5, 4.0, 7.0), to_street=True)
_SHOPS, _SHRINKING = ("shop_window", "shop_door"), (1.0, 0.8, 0.62)
_UNDER_LINTEL = (0.8, 0.11)
_SHADED = ("window_wall", "small_window", "ribbon_window", "industrial_window", "curtain_wall", "door", "glazed_door")
_FLANK = OnWall(((1, 1.5), (1, 0.6), (1, -0.2)), "flank", (0.4, -0.4, 0.5))
_OVER_DOOR = Taken.OPENING | Taken.EAVES
_OPEN_DOOR = Taken.OPENING | Taken.WAY | Taken.EAVES | Taken.PATH
_BLADES = ("sails", "three_sails", "five_sails", "six_sails", "eight_sails")

_OPTIONS = (
    *(Option(name, on_cap) for name in _BLADES), Option("post_sails", Beside((1.0, 3.5, 7.0), prefer="front", to_street=True)),
    Option("lantern_room", OnTowers(0.72)), Option("lantern_room", OnRidge("any"), (0.7,)), Option("lantern_room", OnDeck("middle"), _SHRINKING),
    Option("telescope", OnTowers(0.5, domes=True)), Option("telescope_dome", OnTowers(0.85)), Option("telescope_dome", OnDeck(), _SHRINKING),
    Option("water_wheel", at_millrace, (1.15, 0.95, 0.75)),
    Option("platform", AlongSide("platform_length", "railcar", 3.9)),
    Option("silo", Beside((0.9, 2.5, 6.0), prefer="front"), towering=2.1),
    Option("smokestack", Beside((0.7, 2.5, 6.0), prefer="back"), towering=2.6, spacing=7.5),
    Option("pumps", under_canopy, (1.0, 0.85), count=3, spacing=3.5), Option("pump_canopy", _IN_FRONT),
    Option("gallery", RoundTower("gallery_length", "gallery_corner"), count=6),
    Option("fire_escape", UpWall("fire_escape_flight", landings=True, despite=Taken.OPENING | Taken.PATH | Taken.PARAPET)),
    Option("portcullis", in_gateway), Option("door_portcullis", AtDoors((0, 2.45), flat=True, despite=_OVER_DOOR), grows=True),
    Option("airlock", AtDoors((0, 0), despite=_OPEN_DOOR), grows=True), Option("hatch", OnWall(((0, 0.1),), "entrance"), (1.0, 0.85)),
    Option("hatch", OnWall(((0, 0.1),), "entrance", (0,), despite=_OVER_DOOR)),
    Option("marquee", AtDoors((0, 2.55), topped_by="marquee_blade", despite=_OVER_DOOR), (1.6, 1.3, 1.0, 0.75)),
    Option("marquee", on_fascia, (1.3,)),
    Option("torii", OnApproach((3.0, 5.0, 8.0), despite=Taken.PATH), spacing=1.5),
    Option("ambulance_bay", Beside((0.5, 2.0, 5.0), SHOWY, "front")),
    Option("steps", OnApproach((0.32, 0.6), despite=_OPEN_DOOR | Taken.SHELTER), grows=True),
    Option("cross", OnRidge("apex"), count=2, grows=True), Option("cross", OnRidge("end"), also=True, grows=True),
    Option("cross", OnTowers(), grows=True), Option("cross", OnDeck("corners")),
    Option("crescent", OnRidge("apex"), (1.2,), count=5), Option("crescent", OnTowers()), Option("crescent", OnDeck("middle")),
    Option("bellcote", OnRidge("gable", outward=True), (1.2,), only=("chapel", "monastery")),
    Option("bell_turret", OnRidge("middle"), (1.25,)), Option("bell_turret", OnDeck("middle"), _SHRINKING), Option("bell_turret", OnRidge("any")),
    Option("medical_cross", _HIGH, (1.7, 1.3), spacing=9, count=2), Option("roof_cross", on_eaves, (1.3, 1.0), also=True),
    Option("medical_cross", _HIGH),
    Option("clock", _HIGH, (1.4, 1.15, 0.9), spacing=2.0, grows=True),
    Option("clock_turret", OnRidge("middle")), Option("clock_turret", OnDeck("middle"), _SHRINKING), Option("clock", _HIGH, (0.65,)),
    Option("cupola", OnRidge("middle"), spacing=3), Option("cupola", OnDeck("middle"), _SHRINKING, spacing=3),
    Option("dragon_head", OnRidge("end", outward=True), count=6), Option("dragon_head", on_eaves, count=2, spacing=3),
    Option("dragon_head", OnDeck("corners"), (0.6,), count=2, spacing=3),
    Option("pylon_sign", _AT_STREET, only=("gas station",)),
    Option("sign_board", on_false_front),
    Option("roof_sign", on_eaves, (2.2, 1.6), spacing=9, only=("hotel",)),
    Option("hanging_sign", _FLANK, (1.6, 1.3), spacing=4, only=("tavern", "forge"), kind="sign"),
    Option("sign_board", _BY_DOOR, (1.7, 1.35, 1.0, 0.8), spacing=3.2),
    Option("hanging_sign", _FLANK, (1.3, 1.0), spacing=4, only=("medieval", "fantasy", "timber"), kind="sign"),
    Option("sign_board", on_fascia, (1.2,), spacing=3.2), Option("roof_sign", on_eaves, _SHRINKING, spacing=4),
    Option("post_sign", _AT_STREET), Option("sign_board", OnWall((HEAD,)), (1.0, 0.8)),
    Option("hanging_sign", _FLANK, (1.6, 1.3), spacing=4),
    Option("gallows_sign", Beside((0.9, 2.5), SHOWY, "entrance", to_street=True), (1.15,)),
    Option("billboard", on_eaves, _SHRINKING, spacing=6), Option("standing_billboard", _IN_YARD),
    Option("neon_blade", OnWall(((0, 0.2),), along=(0.5, 0), lowest=1), (1.5, 1.0), per_bay=0.025, spacing=5),
    Option("neon_board", OnWall((HEAD,), despite=Taken.PARAPET), (1.3, 1.0), per_bay=0.02, spacing=5, also=True),
    Option("roof_neon", on_eaves, _SHRINKING, spacing=4),
    Option("neon_strip", OnSlots(level=(1, -0.2), storeys=(0, 1), sides=SHOWY[:2], despite=Taken.EAVES), count=16, also=True),
    Option("awning", OnSlots(_SHOPS, _UNDER_LINTEL, despite=_OVER_DOOR | Taken.WAY), count=12),
    Option("awning", OnSlots(_SHADED, _UNDER_LINTEL, (0, 1), SHOWY[:1], despite=_OVER_DOOR | Taken.WAY), count=3),
    Option("awning", OnSlots(_SHADED, _UNDER_LINTEL, despite=_OVER_DOOR | Taken.WAY), count=2),
    Option("awning", OnSlots((), _UNDER_LINTEL, despite=_OVER_DOOR | Taken.WAY), count=2),
    Option("water_tank", OnDeck(), _SHRINKING, spacing=3), Option("water_tower", _IN_YARD),
    Option("antenna", OnDeck("middle"), (3.0, 2.0), only=("skyscraper",)), Option("antenna", OnDeck("corners"), (1.2,), spacing=2.5), Option("dish", OnDeck(), (1.25, 0.9), also=True, only=("outpost", "sci-fi", "cyberpunk", "observatory")),
    Option("radio_mast", Beside((1.0, 3.0), prefer="front"), (2.0,), spacing=5, only=("sci-fi", "cyberpunk", "outpost", "bunker")),
    Option("antenna", OnRidge("any"), (0.7,), spacing=2), Option("standing_dish", _IN_YARD, (1.4,)),
    Option("solar_panel", on_slopes, count=3), Option("low_solar_panel", on_slopes, count=3),
    Option("solar_array", OnDeck(), count=3, per_bay=0.05),
    Option("standing_solar_array", Beside((1.2, 4.2), prefer="front", to_street=True), (1.4,), count=3),
    Option("wall_watchlight", OnWall(((1, -0.9), (0.4, 0)), "high", lowest=1), (1.5,), count=3, spacing=9),
    Option("watchlight", OnDeck("corners"), (1.5,), count=3, spacing=7, also=True), Option("light_mast", _IN_YARD, count=2, spacing=8),
    Option("flag", OnTowers(), count=4, only=("castle", "gatehouse", "tower", "palace")),
    Option("flagpole", _AT_STREET, spacing=2.5, only=("school", "house", "bungalow", "farmhouse", "western")),
    Option("flag", OnRidge("middle"), spacing=2.5, grows=True), Option("flag", OnDeck("middle"), spacing=2.5, grows=True), Option("flagpole", _AT_STREET),
    Option("weathervane", OnRidge("middle")), Option("weathervane", OnDeck("corners")),
    Option("banner", OnWall(((1, -0.55),), "row", lowest=1), (1.25, 1.0), count=2, per_bay=0.008, spacing=3.4, grows=True),
    Option("banner", OnWall(((1, -0.55),), "row"), (0.9, 0.7), count=2, spacing=2.4),
    Option("flagpole", _AT_STREET, spacing=2.5, kind="banner"),
    Option("pipes", UpWall("pipe_length", "pipe_head", 0.5, despite=Taken.EAVES), per_bay=0.03, count=2, spacing=2.9), Option("pipe_rack", Beside()),
    Option("air_conditioner", OnWall(((0, 0.15),), along=(0.12, -0.15), lowest=1), (1.2, 1.0), count=2, per_bay=0.14, spacing=2.2),
    Option("chiller", OnDeck(), per_bay=0.01, also=True), Option("air_conditioner", OnWall(((0.5, 0), (0, 0.45))), count=2, spacing=2.2),
    Option("roof_vent", OnRidge("along"), count=3, spacing=2.9), Option("roof_vent", OnDeck(), count=3, spacing=2.9),
    Option("roof_vent", OnRidge("any")),
    Option("lamp_post", OnApproach((1.6, 4.0, 6.4), (1.9, 3.2)), count=2, only=("east asian", "lacquer")),
    Option("lantern", AtDoors((0, 1.85), beside=True, only_main=False), count=2),
    Option("lantern", OnWall(((0, 1.85),), "entrance"), count=2, spacing=2), Option("lamp_post", _IN_FRONT, count=2),
    *(Option(name, OnSlots(despite=_OVER_DOOR | Taken.WAY), count=ALL, also=True) for name in ("shutters", "small_shutters")),
    Option("flower_box", OnSlots(scatter=1.5), count=4, per_bay=0.2), Option("small_flower_box", OnSlots(scatter=1.5), count=4),
    Option("planter", _NEAR_DOOR, count=2),
    Option("fountain", in_courtyard, _SHRINKING), Option("fountain", OnApproach((4.0, 6.5), despite=Taken.PATH)), Option("fountain", _IN_YARD),
    Option("stall", under_canopy, (1.0, 0.85), count=10), Option("stall", _IN_FRONT, count=4, spacing=2.9, also=True, only=("market",)),
    Option("stall", _IN_FRONT, count=2),
    Option("anvil", Beside((0.6, 2.0), SHOWY, "canopy", to_street=True), (1.45,)), Option("hearth", under_canopy, (1.15, 1.0), also=True),
    Option("deck", Beside((0.31, 0.6, 2.0)), _SHRINKING),
    Option("playground", Beside((1.5, 4.0), SHOWY, "front")),
    Option("statue", OnApproach((0.8, 3.5, 6.0), (2.3, 3.4, 5.0)), count=2, grows=True), Option("statue", _IN_FRONT, count=2),
    Option("table", _IN_FRONT, count=3, spacing=2.6),
    Option("sandbags", Beside((1.2, 0.5, 3.0), SHOWY, "entrance"), count=4),
    Option("gravestones", Beside((1.2, 3.6)), count=4),
    Option("hay_bales", Beside(sides=SHOWY), count=2, spacing=3),
    Option("crates", Beside(sides=SHOWY), count=2, spacing=3),
    Option("barrels", _NEAR_DOOR, count=2, spacing=3),
    Option("woodpile", Beside((0.1, 0.6, 2.0))),
    Option("pots", OnApproach((0.5,), (1.6, 2.4)), count=2), Option("pots", _NEAR_DOOR, count=2, spacing=2),
    Option("bench", _NEAR_DOOR, spacing=2),
    Option("mailbox", OnApproach((2.0, 3.5), (1.6, 2.6))), Option("mailbox", _AT_STREET),
    Option("wire_coil", RoundPlot("wire_coil_length"), only=("bunker",)), Option("wire_fence", RoundPlot("wire_fence_length")),
    Option("fence", RoundPlot("fence_length")),
)  # fmt: skip

KINDS: dict[str, list[Option]] = {}
for _option in _OPTIONS:
    KINDS.setdefault(_option.kind or ENTRIES[_option.name].kind, []).append(_option)
_SMALLER = (0.8, 0.6, 0.4)
# For a kind that was asked for and has found no room: wherever one of its classes will go, by that class's place.
_ANYWHERE: dict[str, tuple[Rule, ...]] = {
    "cell": (OnDeck(), OnRidge("any")),
    "side": (OnWall((HEAD, (0.55, 0), (0, 0.1), (1, 0.6))),),
    "floor": (Beside((2.0, 5.0, 8.0, 12.0), SHOWY),),
}
LAST_RESORTS = {
    kind: [
        Option(name, rule, (1.0,) if ENTRIES[name].place == "floor" else _SMALLER)
        for name in dict.fromkeys(option.name for option in options)
        if ENTRIES[name].rigid and ENTRIES[name].counts == 1 and name not in ("telescope", "airlock")
        for rule in _ANYWHERE[ENTRIES[name].place]
    ]
    for kind, options in KINDS.items()
}
# They go round all the rest.
ENCLOSURES = ("barbed wire", "fence")
