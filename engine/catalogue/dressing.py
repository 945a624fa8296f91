"""What hangs on a building, or stands beside it. `engine.dressing.kinds` says where each goes."""

from dataclasses import dataclass
from math import inf
from typing import Any

from .piece_class import PieceClass, Place, Point, Tag

Span = tuple[float, float]

# Boxes. A point is as large on any grid, and never bends. A run is a bay long, and a riser a storey high.
POINT, RUN, RISER, SLOT = (20, 20, 20), (20, 200, 20), (20, 20, 200), (20, 200, 200)
_FIRST_ID = 32_000_000


@dataclass(frozen=True)
class Dressing(PieceClass):
    """Its place is "side" on a wall, with +x outdoors; "cell" on a roof; or "floor" on the land."""

    kind: str = ""  # as a brief names it
    # The metres that it takes up. On a wall x starts at the face, and z always starts at the foot of its box.
    # Infinity is the end of the bay or storey.
    room: tuple[Span, Span, Span] = ((0, 0), (0, 0), (0, 0))
    counts: int = 1  # how many of its kind a person sees in it; 0 if it only carries on another item
    lettered: bool = False
    host: str = ""  # the class of the piece that it is fitted to


def _item(
    number: int, name: str, kind: str, place: Place, module: str, x: Span | float, y: Span | float, z: Span | float,
    box: Point = POINT, function: str = "", **rest: Any,
) -> Dressing:  # fmt: skip
    """One number for x or y is a half width, and for z a height."""
    across, along = (each if isinstance(each, tuple) else (-each, each) for each in (x, y))
    return Dressing(
        name, _FIRST_ID + 1000 * number, Tag.DRESSING, place, box, (), (), f"dressing.{module}.{function or name}",
        rigid=box == POINT, kind=kind, room=(across, along, z if isinstance(z, tuple) else (0, z)), **rest,
    )  # fmt: skip


DRESSING: tuple[Dressing, ...] = (
    _item(1, "sign_board", "sign", "side", "signs", (0, 0.26), 1.45, 0.8, lettered=True),
    _item(2, "roof_sign", "sign", "cell", "signs", (-0.9, 0.15), 1.75, 1.95, lettered=True),
    _item(3, "post_sign", "sign", "floor", "signs", 0.15, 1.15, 2.3, lettered=True),
    _item(4, "pylon_sign", "sign", "floor", "signs", 0.35, 1.3, 6.6, lettered=True),
    _item(5, "hanging_sign", "hanging sign", "side", "signs", (0, 1.6), 0.12, (-1.25, 0.5), lettered=True),
    _item(6, "gallows_sign", "hanging sign", "floor", "signs", 0.2, (-0.3, 1.7), 4.0, lettered=True),
    _item(7, "billboard", "billboard", "cell", "signs", (-1.3, 0.55), 2.7, 4.1, lettered=True),
    _item(8, "standing_billboard", "billboard", "floor", "signs", (-1.3, 0.55), 2.7, 4.1, function="billboard", lettered=True),
    _item(9, "marquee", "marquee", "side", "lights", (0, 2.4), 3.0, 1.2, lettered=True),
    _item(10, "neon_blade", "neon", "side", "lights", (0, 1.35), 0.16, 3.0, lettered=True),
    _item(11, "neon_board", "neon", "side", "lights", (0, 0.26), 1.35, 0.85, lettered=True),
    _item(12, "neon_strip", "neon", "side", "lights", (0, 0.18), inf, (-0.07, 0.07), RUN),
    _item(13, "roof_neon", "neon", "cell", "lights", (-0.9, 0.15), 1.75, 1.95, lettered=True),
    _item(14, "lantern", "lantern", "side", "lights", (0, 0.55), 0.2, (-0.4, 0.35)),
    _item(15, "lamp_post", "lantern", "floor", "lights", 0.45, 0.45, 3.1),
    _item(16, "watchlight", "watchlight", "cell", "lights", 0.55, 0.55, 2.6),
    _item(17, "light_mast", "watchlight", "floor", "lights", 0.5, 0.9, 7.5),
    _item(18, "awning", "awning", "side", "windows", (0, 1.3), inf, (-0.46, 0.04), RUN),
    _item(19, "shutters", "shutters", "side", "windows", (0, 0.1), inf, (1.2, 2.3), SLOT, variants=("ground",), host="window_wall"),
    _item(20, "flower_box", "flower box", "side", "windows", (0, 0.38), 0.65, (0.6, 1.15), SLOT, variants=("ground",), host="window_wall"),
    _item(21, "planter", "flower box", "floor", "garden", 0.3, 0.6, 0.75),
    _item(22, "banner", "banner", "side", "emblems", (0, 0.26), 0.52, (-2.3, 0.1)),
    _item(23, "flag", "flag", "cell", "emblems", 0.2, (-2.1, 0.2), 4.2),
    _item(24, "flagpole", "flag", "floor", "emblems", 0.3, (-2.3, 0.3), 7.6),
    _item(25, "clock", "clock", "side", "emblems", (0, 0.24), 0.8, (-0.8, 0.8)),
    _item(26, "clock_turret", "clock", "cell", "turrets", 1.1, 1.1, 4.4),
    _item(27, "medical_cross", "medical cross", "side", "emblems", (0, 0.3), 0.8, (-0.8, 0.8)),
    _item(28, "roof_cross", "medical cross", "cell", "emblems", (-0.9, 0.25), 1.4, 3.7),
    _item(29, "cross", "cross", "cell", "emblems", 0.25, 0.65, 2.6),
    _item(30, "crescent", "crescent", "cell", "emblems", 0.25, 0.55, 2.6),
    _item(31, "weathervane", "weathervane", "cell", "emblems", 0.5, 0.7, 2.3),
    _item(32, "dragon_head", "dragon heads", "cell", "emblems", (-0.4, 1.7), 0.15, 2.2),
    _item(33, "bellcote", "bell", "cell", "turrets", 0.5, 0.9, 3.1),
    _item(34, "cupola", "cupola", "cell", "turrets", 1.0, 1.0, 3.6),
    _item(35, "lantern_room", "lantern room", "cell", "turrets", 1.85, 1.85, 6.3),
    _item(36, "telescope", "telescope", "cell", "telescopes", 2.0, 1.0, (-2.0, 1.5)),
    _item(37, "telescope_dome", "telescope", "cell", "telescopes", 2.3, 2.3, 4.6),
    _item(38, "air_conditioner", "air conditioner", "side", "services", (0, 0.55), 0.48, (-0.4, 0.32)),
    _item(39, "chiller", "air conditioner", "cell", "services", 0.6, 1.0, 1.3),
    _item(40, "pipes", "pipes", "side", "services", (0, 0.44), 0.33, 0.6, RISER),
    _item(41, "pipe_length", "pipes", "side", "services", (0, 0.42), 0.32, inf, RISER, counts=0),
    _item(42, "pipe_rack", "pipes", "floor", "services", 0.4, 1.5, 1.5),
    _item(43, "antenna", "antenna", "cell", "rooftops", 0.7, 0.7, 5.2),
    _item(44, "dish", "antenna", "cell", "rooftops", 1.1, 1.15, 2.9),
    _item(45, "standing_dish", "antenna", "floor", "rooftops", 1.1, 1.15, 2.9, function="dish"),
    _item(46, "solar_panel", "solar panel", "cell", "rooftops", inf, inf, inf, (200, 200, 200), host="sloped_roof"),
    _item(47, "low_solar_panel", "solar panel", "cell", "rooftops", inf, inf, inf, (200, 200, 100), "solar_panel", host="low_sloped_roof"),
    _item(48, "solar_array", "solar panel", "cell", "rooftops", 0.9, 1.1, 1.6),
    _item(49, "standing_solar_array", "solar panel", "floor", "rooftops", 0.9, 1.1, 1.6, function="solar_array"),
    _item(50, "roof_vent", "roof vents", "cell", "rooftops", 0.5, 0.5, 1.5),
    _item(51, "water_tank", "water tank", "cell", "industry", 1.2, 1.2, 4.5),
    _item(52, "water_tower", "water tank", "floor", "industry", 1.7, 1.7, 7.9),
    _item(53, "smokestack", "smokestack", "floor", "industry", 1.25, 1.25, 18.0),
    _item(54, "silo", "silo", "floor", "industry", (-2.15, 2.4), 2.15, 12.0),
    _item(55, "water_wheel", "water wheel", "side", "mills", (0, 2.5), 3.2, (-2.3, 2.9)),
    *(
        _item(56 + number, name, "sails", "side", "mills", (0, 2.2), reach, (-reach, reach), function="sails", counts=count)
        for number, (name, count, reach) in enumerate(
            (("sails", 4, 5.2), ("three_sails", 3, 6.1), ("five_sails", 5, 6.1), ("six_sails", 6, 6.1), ("eight_sails", 8, 6.1))
        )
    ),
    _item(61, "fire_escape", "fire escape", "side", "walkways", (0, 1.45), inf, inf, SLOT),
    _item(62, "fire_escape_flight", "fire escape", "side", "walkways", (0, 1.45), inf, inf, SLOT, "fire_escape", counts=0),
    _item(63, "gallery", "gallery", "side", "walkways", (0, 1.0), inf, (-0.4, 1.1), RUN),
    _item(64, "gallery_length", "gallery", "side", "walkways", (0, 1.0), inf, (-0.4, 1.1), RUN, "gallery", counts=0),
    _item(65, "gallery_corner", "gallery", "side", "walkways", (0, 1.0), (0, 1.1), (-0.4, 1.1), counts=0),
    _item(66, "airlock", "airlock", "side", "entrances", (0, 2.0), 1.35, 2.85),
    _item(67, "hatch", "airlock", "side", "entrances", (0, 0.75), 1.15, 2.6),
    _item(68, "portcullis", "portcullis", "side", "entrances", (-0.6, -0.3), inf, (-1.0, 0), RUN),
    _item(69, "steps", "steps", "floor", "entrances", (0, 2.3), 2.5, 1.5),
    _item(70, "torii", "torii", "floor", "entrances", 0.4, 2.6, 4.3),
    _item(71, "ambulance_bay", "ambulance bay", "floor", "transport", 2.1, 3.3, 4.1),
    _item(72, "pumps", "pumps", "floor", "transport", 0.5, 1.3, 2.4),
    _item(73, "pump_canopy", "pumps", "floor", "transport", 2.3, 3.4, 4.6),
    _item(74, "platform", "platform", "floor", "transport", (-1.5, 5.4), inf, 3.6, RUN),
    _item(75, "platform_length", "platform", "floor", "transport", (-1.5, 5.4), inf, 1.0, RUN, counts=0),
    _item(76, "railcar", "platform", "floor", "transport", 1.4, 4.6, 4.0, counts=0),
    _item(77, "fence", "fence", "floor", "enclosures", 0.14, inf, 1.6, RUN),
    _item(78, "fence_length", "fence", "floor", "enclosures", 0.14, inf, 1.6, RUN, "fence", counts=0),
    _item(79, "wire_fence", "barbed wire", "floor", "enclosures", 0.4, inf, 3.3, RUN),
    _item(80, "wire_fence_length", "barbed wire", "floor", "enclosures", 0.4, inf, 3.3, RUN, "wire_fence", counts=0),
    _item(81, "sandbags", "sandbags", "floor", "enclosures", 0.58, 1.42, 0.95),
    _item(82, "stall", "stalls", "floor", "wares", 0.95, 1.2, 2.5),
    _item(83, "table", "tables", "floor", "wares", 1.05, 1.05, 2.45),
    _item(84, "barrels", "barrels", "floor", "wares", 0.45, 0.8, 1.45),
    _item(85, "crates", "crates", "floor", "wares", 0.55, 1.05, 1.7),
    _item(86, "hay_bales", "hay bales", "floor", "yard", 0.65, 1.25, 1.45),
    _item(87, "anvil", "anvil", "floor", "yard", 0.35, 0.65, 1.0),
    _item(88, "woodpile", "woodpile", "floor", "yard", 0.36, 1.1, 1.3),
    _item(89, "mailbox", "mailbox", "floor", "yard", 0.35, 0.2, 1.5),
    _item(90, "playground", "playground", "floor", "yard", 1.9, 3.3, 3.2),
    _item(91, "statue", "statues", "floor", "garden", 0.55, 0.55, 3.4),
    _item(92, "gravestones", "gravestones", "floor", "garden", 0.9, 1.3, 1.5),
    _item(93, "fountain", "fountain", "floor", "garden", 1.7, 1.7, 2.5),
    _item(94, "pots", "pots", "floor", "garden", 0.35, 0.55, 1.6),
    _item(95, "bench", "bench", "floor", "garden", 0.32, 0.85, 0.9),
    _item(96, "deck", "deck", "floor", "garden", 1.6, 2.2, 2.6),
    _item(97, "small_shutters", "shutters", "side", "windows", (0, 0.1), 0.95, (1.2, 2.3), SLOT, "shutters", host="small_window"),
    _item(98, "small_flower_box", "flower box", "side", "windows", (0, 0.38), 0.5, (0.7, 1.15), SLOT, "flower_box", host="small_window"),
    _item(99, "bell_turret", "bell", "cell", "turrets", 1.0, 1.0, 3.8),
    _item(100, "radio_mast", "antenna", "floor", "rooftops", 0.7, 0.7, 5.2),
    _item(101, "wire_coil", "barbed wire", "floor", "enclosures", 0.55, inf, 1.15, RUN),
    _item(102, "wire_coil_length", "barbed wire", "floor", "enclosures", 0.55, inf, 1.15, RUN, "wire_coil", counts=0),
    _item(103, "hearth", "anvil", "floor", "yard", 0.6, 0.65, 2.4, counts=0),
    _item(104, "marquee_blade", "marquee", "side", "lights", (0, 1.5), 0.2, 3.6, counts=0, lettered=True),
    _item(106, "portcullis_length", "portcullis", "side", "entrances", (-0.6, -0.3), inf, (-1.0, 0), RUN, "portcullis", counts=0),
    _item(107, "door_portcullis", "portcullis", "side", "entrances", (0, 0.3), 1.1, (-0.3, 1.2)),
    _item(108, "pipe_head", "pipes", "side", "services", (0, 0.42), 0.32, inf, RISER, counts=0),
    _item(109, "post_sails", "sails", "floor", "mills", (-1.4, 2.0), 3.7, 9.7, counts=4),
    _item(105, "wall_watchlight", "watchlight", "side", "lights", (0, 1.2), 0.45, (-0.5, 0.5)),
)  # fmt: skip

ENTRIES = {entry.name: entry for entry in DRESSING}
# The kinds that a person would also call by a wider name.
NARROWER = {"sign": ("hanging sign", "billboard", "marquee"), "banner": ("flag",), "fence": ("barbed wire",)}
