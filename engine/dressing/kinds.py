"""Where each kind of dressing goes. The earlier a kind is listed, the sooner it has its pick of the room."""

from functools import partial

from ..catalogue.dressing import DRESSING, RAISING
from ..catalogue.props import PROPS
from .on_land import AlongSide, Beside, OnApproach, in_courtyard, round_plot, under_canopy
from .on_parts import (
    along_copings,
    along_floors,
    at_millrace,
    in_gateway,
    on_cap,
    on_false_front,
    on_fascia,
    round_towers,
)
from .on_roofs import OnDeck, OnRidge, OnTowers, on_eaves, on_slopes
from .on_walls import HEAD, AtDoor, OnBays, OnWall, atop_tower, beside_doors, by_entrance, in_pairs
from .options import (
    ALL,
    AT_STREET,
    AT_WINDOWS,
    BY_DOOR,
    FLANK,
    HIGH,
    IN_FRONT,
    IN_YARD,
    NEAR_DOOR,
    OFF_TO_A_SIDE,
    OVER_OPENING,
    SHRINKING,
    WALKED,
    Option,
    shading,
)  # fmt: skip
from .plot import FRONT_FIRST
from .space import Taken
from .stations import options_of
from .up_walls import up_bay, up_one_wall, up_pier

_SAILS = [entry.name for entry in DRESSING if entry.kind == "sails" and entry.place == "side"]
_SHADED = ("window_wall", "small_window", "ribbon_window", "industrial_window", "curtain_wall", "door", "glazed_door")
_BELLCOTED = ("chapel", "monastery", "mission church")
_OUTPOSTS = ("sci-fi", "cyberpunk", "outpost")
_GREAT_DIAL = OnWall(((0, 0),), atop_tower, one_a_side=True, despite=OVER_OPENING)
_RIDGE, _DECK, _CORNERS = OnRidge("middle"), OnDeck("middle"), OnDeck("corners")

KINDS: dict[str, list[Option]] = {
    **{kind: [] for kind in RAISING},  # `podium.py` places these
    "sails": [*(Option(name, on_cap) for name in _SAILS), Option("post_sails", OFF_TO_A_SIDE)],
    "lantern room": [Option("lantern_room", OnTowers(0.72))],
    "telescope": [Option("telescope", OnTowers(0.5, domes=True)), Option("telescope_dome", OnTowers(0.85))],
    "water wheel": [
        Option("water_wheel", at_millrace, (1.35, 1.15, 0.95, 0.75)),
        Option("standing_water_wheel", Beside((0.3, 2.0, 4.5)), (1.0, 0.75)),
    ],
    "platform": [Option("platform", AlongSide("railcar", 3.9))],
    "silo": [Option("silo", Beside((0.9, 2.5, 6.0), prefer="clear"), towering=2.5, spacing=3)],
    "smokestack": [Option("smokestack", Beside((0.7, 2.5, 6.0), prefer="back"), towering=2.6, spacing=3.6)],
    "pumps": [Option("pumps", under_canopy, (1.0, 0.85), count=6, spacing=3.5), Option("pump_canopy", IN_FRONT)],
    "gallery": [
        Option("gallery", partial(round_towers, corner="gallery_corner"), count=6), Option("gallery", along_floors),
    ],
    "fire escape": [Option("fire_escape", up_bay), Option("fire_escape", up_one_wall)],
    "portcullis": [
        Option("tall_portcullis", partial(in_gateway, storeys=range(1, 9))), Option("portcullis", in_gateway),
        Option("door_portcullis", AtDoor(2.45, flat=True, despite=OVER_OPENING), grows=True, fitted=True),
    ],
    "airlock": [
        Option("airlock", AtDoor(despite=WALKED), grows=True, fitted=True),
        Option("hatch", OnWall(((0, 0.1),), by_entrance), (1.0, 0.85)),
        Option("hatch", OnWall(((0, 0.1),), by_entrance, (0,), despite=OVER_OPENING)),
    ],
    "marquee": [
        Option("marquee", AtDoor(2.55, topped_by="marquee_blade", despite=Taken.OPENING), (1.35, 1.0, 0.75)),
        Option("marquee", on_fascia, (1.3,)),
    ],
    "torii": [Option("torii", OnApproach((3.0, 5.0, 8.0), despite=Taken.PATH), spacing=1.5)],
    "ambulance bay": [Option("ambulance_bay", Beside((0.5, 2.0, 5.0), FRONT_FIRST, "front"))],
    "steps": [
        Option("doorsteps", OnApproach((0.16, 0.31, 0.6, 1.1), despite=WALKED | Taken.SHELTER), grows=True),
    ],
    "cross": [
        Option("cross", OnRidge("apex"), (0.95,), count=2, swells=2),
        Option("cross", OnRidge("end"), (0.75,), also=True, swells=2),
        Option("cross", OnTowers(), grows=True),
    ],
    "crescent": [Option("crescent", OnRidge("apex"), (1.2,), count=5), Option("crescent", OnTowers())],
    "bell": [
        Option("bellcote", OnRidge("gable", outward=True), (1.2,), only=_BELLCOTED),
        Option("bell_turret", _RIDGE, (1.25,)), Option("bell_turret", _DECK, SHRINKING),
    ],
    "medical cross": [
        Option("medical_cross", HIGH, (1.7, 1.3), spacing=9, count=2),
        Option("roof_cross", on_eaves, (1.3, 1.0), also=True),
    ],
    "clock": [
        Option("clock", _GREAT_DIAL, (2.9, 2.4), count=4, only=("clock tower",)),
        Option("clock", OnWall(((0.55, 0),), atop_tower, one_a_side=True), (1.8, 1.4, 1.1), count=4, grows=True),
        Option("clock", HIGH, (1.4, 1.15, 0.9), spacing=2.0, grows=True),
        Option("clock_turret", _RIDGE), Option("clock_turret", _DECK, SHRINKING),
    ],
    "cupola": [Option("cupola", _RIDGE, spacing=3), Option("cupola", _DECK, SHRINKING, spacing=3)],
    "dragon heads": [
        Option("dragon_head", OnRidge("end", outward=True), count=6),
        Option("dragon_head", on_eaves, count=2, spacing=3),
    ],
    "sign": [
        Option("pylon_sign", AT_STREET, only=("gas station", "motel", "supermarket")),
        Option("sign_board", on_false_front),
        Option("roof_sign", on_eaves, (3.0, 2.2, 1.6), spacing=9, only=("hotel",)),
        Option("hanging_sign", FLANK, (1.8, 1.4), spacing=4, only=("tavern", "forge")),
        Option("sign_board", BY_DOOR, (1.7, 1.35, 1.0, 0.8), spacing=3.2, swells=1.3),
        Option("hanging_sign", FLANK, (1.3, 1.0), spacing=4, only=("medieval", "fantasy", "timber")),
        Option("sign_board", on_fascia, (1.2,), spacing=3.2),
        Option("roof_sign", on_eaves, SHRINKING, spacing=4, swells=2.6),
        Option("post_sign", AT_STREET),
    ],
    "hanging sign": [
        Option("hanging_sign", FLANK, (1.8, 1.4), spacing=4),
        Option("gallows_sign", Beside((0.9, 2.5), FRONT_FIRST, "entrance", to_street=True), (1.15,)),
    ],
    "billboard": [
        Option("billboard", on_eaves, SHRINKING, spacing=6, swells=1.8), Option("standing_billboard", IN_YARD),
    ],
    "neon": [
        Option("roof_neon", on_eaves, (1.4, 1.0), spacing=6, only=("restaurant", "motel", "gas station", "nightclub")),
        Option("neon_blade", OnWall(((0, 0.2),), lowest=1), (1.5, 1.0), per_bay=0.025, spacing=5, swells=1.5),
        Option("neon_board", OnWall((HEAD,)), (1.3, 1.0), per_bay=0.02, spacing=5, also=True),
        Option("roof_neon", on_eaves, SHRINKING, spacing=4),
        Option("neon_strip", OnBays((), (1, -0.2), 1, FRONT_FIRST[:2]), count=16, also=True),
    ],
    "awning": [
        Option("awning", shading(("shop_window", "shop_door")), count=12),
        Option("awning", shading(_SHADED, storeys=1, sides=FRONT_FIRST[:1]), count=3),
        Option("awning", shading(_SHADED, despite=Taken.OPENING), count=2), Option("awning", shading(), count=2),
    ],
    "water tank": [
        Option("water_tank", OnDeck(), SHRINKING, spacing=3, swells=1.3),
        Option("water_tower", IN_YARD, swells=1.4),
    ],
    "antenna": [
        Option("antenna", _DECK, (3.0, 2.0), only=("skyscraper",)),
        Option("antenna", _CORNERS, (1.2,), spacing=2.5, swells=1.6),
        Option("radio_mast", OFF_TO_A_SIDE, (2.0,), spacing=5, only=(*_OUTPOSTS, "bunker")),
        Option("dish", OnDeck(), (1.25, 0.9), also=True, only=(*_OUTPOSTS, "observatory")),
        Option("antenna", OnRidge("any"), (0.7,), spacing=2), Option("standing_dish", IN_YARD, (1.4,)),
    ],
    "solar panel": [
        Option("solar_panel", on_slopes, count=3), Option("low_solar_panel", on_slopes, count=3, also=True),
        Option("solar_array", OnDeck(), count=3, per_bay=0.05),
        Option("standing_solar_array", OFF_TO_A_SIDE, (1.4,), 3, also=True, only=_OUTPOSTS),
        Option("standing_solar_array", OFF_TO_A_SIDE, (1.4,), 3),
    ],
    "watchlight": [
        Option("watchlight", OnTowers(), (1.7,), count=4), Option("watchlight", _CORNERS, (1.5,), count=3, spacing=7),
        Option("wall_watchlight", OnWall(((1, -0.9), (0.4, 0)), HIGH.prefer, lowest=1), (1.5,), count=3, spacing=9),
        Option("light_mast", IN_YARD, count=2, spacing=8),
    ],
    "flag": [
        Option("flag", OnTowers(), count=4, swells=1.6, only=("castle", "gatehouse", "tower", "palace")),
        Option("flagpole", AT_STREET, spacing=2.5, only=("school", "house", "bungalow", "farmhouse", "western")),
        *(Option("flag", rule, spacing=2.5, grows=True) for rule in (_RIDGE, _DECK)), Option("flagpole", AT_STREET),
    ],
    "weathervane": [Option("weathervane", _RIDGE), Option("weathervane", _CORNERS)],
    "banner": [
        Option("banner", OnWall(((1, -0.55),), in_pairs, lowest=1), (1.25, 1.0), 2, 0.008, spacing=3.4, swells=1.7),
        Option("banner", OnWall(((1, -0.55),), in_pairs), (0.9, 0.7), count=2, spacing=2.4),
        Option("flagpole", AT_STREET, spacing=2.5),
    ],
    "pipes": [
        Option("pipes", partial(up_pier, length="pipe_length", head="pipe_head"), count=2, per_bay=0.03, spacing=2.9),
        Option("pipe_rack", Beside()),
    ],
    "air conditioner": [
        Option("air_conditioner", OnWall(((0, 0.15),), along=(0.12, -0.15), lowest=1), (1.2, 1.0), 2, 0.14, 2.2),
        Option("chiller", OnDeck(), per_bay=0.01, also=True),
        Option("air_conditioner", OnWall(((0.5, 0), (0, 0.45))), count=2, spacing=2.2),
    ],
    "roof vents": [
        Option("roof_vent", rule, count=3, spacing=2.9, swells=1.8) for rule in (OnRidge("along"), OnDeck())
    ],
    "lantern": [
        Option("lamp_post", OnApproach((1.6, 4.0, 6.4), (1.9, 3.2)), count=2, only=("shrine", "temple", "pagoda")),
        Option("lantern", beside_doors, count=2, also=True),
        Option("lantern", OnWall(((0, 1.85),), by_entrance, highest=0), count=2, spacing=2),
        Option("lamp_post", IN_FRONT, count=2),
    ],
    "shutters": [Option(name, AT_WINDOWS, count=ALL, also=True) for name in ("shutters", "small_shutters")],
    "flower box": [
        Option("flower_box", OnBays(scatter=1.5), count=4, per_bay=0.2),
        Option("small_flower_box", OnBays(scatter=1.5), count=4), Option("planter", NEAR_DOOR, count=2),
    ],
    "fountain": [
        Option("fountain", in_courtyard, SHRINKING), Option("fountain", OnApproach((4.0, 6.5), despite=Taken.PATH)),
    ],
    "stalls": [
        Option("stall", under_canopy, (1.0, 0.85), count=10),
        Option("stall", IN_FRONT, count=4, spacing=2.9, also=True, only=("market",)),
        Option("stall", IN_FRONT, count=2),
    ],
    "anvil": [
        Option("anvil", Beside((0.6, 2.0), FRONT_FIRST, "canopy", to_street=True), (1.45,)),
        Option("hearth", under_canopy, (1.15, 1.0), also=True),
    ],
    "deck": [Option("deck", Beside((0, 0.4, 2.0), despite=OVER_OPENING), SHRINKING)],
    "playground": [Option("playground", Beside((1.5, 4.0), FRONT_FIRST, "front"))],
    "statues": [
        Option("statue", OnApproach((0.8, 3.5, 6.0), (2.3, 3.4, 5.0)), count=2, grows=True),
        Option("statue", IN_FRONT, count=2),
    ],
    "tables": [Option("table", IN_FRONT, count=3, spacing=2.6)],
    "sandbags": [Option("sandbags", Beside((1.2, 0.5, 3.0), FRONT_FIRST, "entrance"), count=4)],
    "gravestones": [Option("gravestones", Beside((1.2, 3.6)), count=4)],
    "hay bales": [Option("hay_bales", Beside(sides=FRONT_FIRST), count=2, spacing=3)],
    "crates": [Option("crates", Beside(), count=2, spacing=3, swells=1.15)],
    "barrels": [Option("barrels", NEAR_DOOR, count=2, spacing=2, swells=1.15)],
    "woodpile": [Option("woodpile", Beside((0.1, 0.6, 2.0)), swells=1.15)],
    "pots": [Option("pots", OnApproach((0.5,), (1.6, 2.4)), count=2), Option("pots", NEAR_DOOR, count=2, spacing=2)],
    "bench": [Option("bench", NEAR_DOOR, spacing=2)],
    "mailbox": [Option("mailbox", OnApproach((2.0, 3.5), (1.6, 2.6))), Option("mailbox", AT_STREET)],
    "barbed wire": [
        Option("coping_wire", along_copings, only=("prison",)), Option("wire_coil", round_plot, only=("bunker",)),
        Option("wire_fence", round_plot, also=True, only=("prison",)), Option("wire_fence", round_plot),
    ],
    "fence": [Option("fence", round_plot)],
}  # fmt: skip
KINDS |= {kind: options_of(prop) for kind, prop in PROPS.items()}


def _stationed(station: str) -> tuple[str, ...]:
    return tuple(kind for kind, prop in PROPS.items() if prop.bodies[0].stations == station)


# They go round all the rest, in this order, and the last stand in their gaps.
ENCLOSURES = ("barbed wire", "fence", *_stationed("plot"), *_stationed("gap"))
# They are placed by what came before.
FOLLOWERS = ("boat", "smoke", "helicopter", "shuttle")
