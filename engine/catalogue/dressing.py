"""What hangs on a building, or stands beside it. `engine.dressing.kinds` says where each goes."""

from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Any

from .outlines import CUBE, LOW_CUBE, WALL
from .piece_class import PieceClass, Place, Point, Tag
from .props import PROPS
from .props.declaration import Body, Prop, Span

# Boxes. A point is as large on any grid, and never bends. A run is a bay long, and a riser a storey high.
POINT, RUN, RISER = (20, 20, 20), (20, 200, 20), (20, 20, 200)
_FIRST_ID = 32_000_000


@dataclass(frozen=True)
class Dressing(PieceClass):
    """Its place is "side" on a wall, with +x outdoors; "cell" on a roof; or "floor" on the land."""

    kind: str = ""  # as a brief names it
    # The metres that it takes up. On a wall x starts at the face, and z always starts at the foot of its box.
    # Infinity is the end of the bay or storey. On a roof, what is below zero sinks into a ridge.
    room: tuple[Span, Span, Span] = ((0, 0), (0, 0), (0, 0))
    counts: int = 1  # how many of its kind a person sees in it; 0 if it only carries on another item
    lettered: bool = False
    host: str = ""  # the class of the piece that it is fitted to


def _item(
    place: Place, number: int, builder: str, x: Span | float, y: Span | float, z: Span | float, box: Point = POINT,
    name: str = "", kind: str = "", folder: str = "dressing", **rest: Any,
) -> Dressing:  # fmt: skip
    """One number for x or y is a half width, and for z a height. Its name and kind are its builder's, unless given."""
    function = builder.partition(".")[2]
    across, along = (each if isinstance(each, tuple) else (-each, each) for each in (x, y))
    return Dressing(
        name or function, _FIRST_ID + 1000 * number, Tag.DRESSING, place, box, (), (), f"{folder}.{builder}",
        rigid=box == POINT, kind=kind or function.replace("_", " "),
        room=(across, along, z if isinstance(z, tuple) else (0, z)), **rest,
    )  # fmt: skip


def length_of(name: str) -> str:
    """The class of the rest of a run, of which only the first item is counted."""
    return f"{name}_length"


def _run(first: Dressing) -> tuple[Dressing, Dressing]:
    return first, replace(first, name=length_of(first.name), building_id=first.building_id + 500, counts=0)


_wall, _roof, _land = (partial(_item, place) for place in ("side", "cell", "floor"))
_SIGN: dict[str, Any] = {"kind": "sign", "lettered": True}
_NEON: dict[str, Any] = {"kind": "neon", "lettered": True}
_USUAL_WINDOW: dict[str, Any] = {"box": WALL, "host": "window_wall", "variants": ("ground",)}
_SMALL_WINDOW: dict[str, Any] = {"box": WALL, "host": "small_window"}


def classes_of(prop: Prop, body: Body) -> tuple[Dressing, ...]:
    """The first is the one that is placed. On a slope, the second is for a low one."""
    _, number, builder, _, x, y, z = body
    own: dict[str, Any] = {"kind": prop.kind, "lettered": prop.lettered, "folder": "props"}
    match body.form:
        case "fence":
            return _run(_land(number, builder, x, inf, z, RUN, **own))
        case "band":
            return (_wall(number, builder, x, inf, z, RUN, **own),)
        case "storey":
            return _run(_wall(number, builder, x, inf, inf, WALL, **own))
        case "slope":
            steep = _roof(number, builder, inf, inf, inf, CUBE, host="sloped_roof", **own)
            low = {"half_extents": LOW_CUBE, "host": "low_sloped_roof", "building_id": steep.building_id + 500}
            return steep, replace(steep, name=f"low_{steep.name}", **low)  # type: ignore[arg-type]
    return ({"land": _land, "roof": _roof, "wall": _wall}[body.form](number, builder, x, y, z, **own),)


DRESSING: tuple[Dressing, ...] = (
    # Signs
    _wall(1, "signs.sign_board", (0, 0.36), 1.45, 0.8, **_SIGN),
    _roof(2, "signs.roof_sign", (-0.9, 0.15), 1.75, (-0.4, 1.75), **_SIGN),
    _land(3, "signs.post_sign", 0.15, 1.15, 2.3, **_SIGN),
    _land(4, "signs.pylon_sign", 0.35, 1.3, 6.6, **_SIGN),
    _wall(5, "signs.hanging_sign", (0, 1.6), 0.12, (-1.25, 0.5), lettered=True),
    _land(6, "signs.gallows_sign", 0.2, (-0.3, 1.7), 4.0, kind="hanging sign", lettered=True),
    _roof(7, "signs.billboard", (-1.3, 0.55), 2.7, 4.1, lettered=True),
    _land(8, "signs.billboard", (-1.3, 0.55), 2.7, 4.1, name="standing_billboard", lettered=True),
    # Lights
    _wall(10, "lights.marquee", (0, 2.4), 3.0, 1.15, lettered=True),
    _wall(11, "lights.marquee_blade", (0, 1.5), 0.2, 3.6, kind="marquee", lettered=True, counts=0),
    _wall(12, "lights.neon_blade", (0, 1.37), 0.16, 3.0, **_NEON),
    _wall(13, "lights.neon_board", (0, 0.36), 1.35, 0.85, **_NEON),
    _roof(14, "lights.roof_neon", (-0.9, 0.15), 1.75, (-0.4, 1.75), **_NEON),
    _wall(15, "lights.neon_strip", (0, 0.18), inf, (-0.07, 0.07), RUN, kind="neon"),
    _wall(16, "lights.lantern", (0, 0.55), 0.2, (-0.4, 0.35)),
    _land(17, "lights.lamp_post", 0.45, 0.45, 3.1, kind="lantern"),
    _roof(18, "lights.watchlight", 0.55, 0.55, 2.6),
    _wall(19, "lights.wall_watchlight", (0, 1.2), 0.45, (-0.5, 0.5), kind="watchlight"),
    _land(20, "lights.light_mast", 0.5, 0.9, 7.5, kind="watchlight"),
    # At windows
    _wall(21, "windows.awning", (0, 1.3), inf, (-0.46, 0.04), RUN),
    _wall(22, "windows.shutters", (0, 0.1), inf, (1.2, 2.3), **_USUAL_WINDOW),
    _wall(23, "windows.shutters", (0, 0.1), 0.95, (1.2, 2.3), name="small_shutters", **_SMALL_WINDOW),
    _wall(24, "windows.flower_box", (0, 0.38), 0.65, (0.2, 1.15), **_USUAL_WINDOW),
    _wall(25, "windows.flower_box", (0, 0.38), 0.5, (0.7, 1.15), name="small_flower_box", **_SMALL_WINDOW),
    # Emblems
    _wall(30, "emblems.banner", (0, 0.26), 0.52, (-2.3, 0.1)),
    _roof(31, "emblems.flag", 0.2, (-2.1, 0.2), 4.2),
    _land(32, "emblems.flagpole", 0.3, (-2.3, 0.3), 7.6, kind="flag"),
    _wall(33, "emblems.clock", (0, 0.24), 0.8, (-0.8, 0.8)),
    _wall(34, "emblems.medical_cross", (0, 0.3), 0.8, (-0.8, 0.8)),
    _roof(35, "emblems.roof_cross", (-0.9, 0.25), 1.4, 3.7, kind="medical cross"),
    _roof(36, "emblems.cross", 0.25, 0.65, (-0.6, 2.6)),
    _roof(37, "emblems.crescent", 0.25, 0.55, (-0.6, 2.6)),
    _roof(38, "emblems.weathervane", 0.5, 0.7, 2.3),
    _roof(39, "emblems.dragon_head", (-0.4, 1.7), 0.15, 2.2, kind="dragon heads"),
    # Turrets
    _roof(40, "turrets.clock_turret", 1.1, 1.1, (-0.9, 4.4), kind="clock"),
    _roof(41, "turrets.bellcote", 0.5, 0.9, (-0.9, 3.1), kind="bell"),
    _roof(42, "turrets.bell_turret", 1.0, 1.0, (-0.9, 3.8), kind="bell"),
    _roof(43, "turrets.cupola", 1.0, 1.0, (-0.9, 3.6)),
    _roof(44, "turrets.lantern_room", 1.85, 1.85, (-1.1, 5.5)),
    _roof(45, "telescopes.telescope", 2.0, 1.0, (-2.0, 1.5)),
    _roof(46, "telescopes.telescope_dome", (-2.3, 2.7), 2.3, 4.6, kind="telescope"),
    # Services
    _wall(50, "services.air_conditioner", (0, 0.55), 0.48, (-0.4, 0.32)),
    _roof(51, "services.chiller", 0.6, 1.0, 1.3, kind="air conditioner"),
    _wall(52, "services.pipes", (0, 0.44), 0.33, 0.6, RISER),
    _wall(53, "services.pipe_length", (0, 0.42), 0.32, inf, RISER, kind="pipes", counts=0),
    _wall(54, "services.pipe_head", (0, 0.42), 0.32, inf, RISER, kind="pipes", counts=0),
    _land(55, "services.pipe_rack", 0.4, 1.5, 1.5, kind="pipes"),
    _roof(56, "rooftops.antenna", 0.7, 0.7, 5.2),
    _land(57, "rooftops.radio_mast", 0.7, 0.7, 5.25, kind="antenna"),
    _roof(58, "rooftops.dish", 1.1, 1.15, 2.9, kind="antenna"),
    _land(59, "rooftops.dish", 1.1, 1.15, 2.9, name="standing_dish", kind="antenna"),
    _roof(60, "rooftops.solar_panel", inf, inf, inf, CUBE, host="sloped_roof"),
    _roof(61, "rooftops.solar_panel", inf, inf, inf, LOW_CUBE, name="low_solar_panel", host="low_sloped_roof"),
    _roof(62, "rooftops.solar_array", 0.9, 1.1, 1.6, kind="solar panel"),
    _land(63, "rooftops.solar_array", 0.9, 1.1, 1.6, name="standing_solar_array", kind="solar panel"),
    _roof(64, "rooftops.roof_vent", 0.5, 0.5, (-0.4, 1.5), kind="roof vents"),
    # Industry and mills
    _roof(70, "industry.water_tank", 1.2, 1.2, 4.5),
    _land(71, "industry.water_tower", 1.7, 1.7, 7.9, kind="water tank"),
    _land(72, "industry.smokestack", 1.25, 1.25, 18.0),
    _land(73, "industry.silo", (-2.15, 2.4), 2.15, 12.0),
    _wall(74, "mills.water_wheel", (0, 2.5), 3.2, (-2.3, 2.9)),
    _wall(75, "mills.sails", (0, 2.2), 5.2, (-5.2, 5.2), counts=4),
    *(
        _wall(73 + count, "mills.sails", (0, 2.2), 6.1, (-6.1, 6.1), name=f"{word}_sails", counts=count)
        for word, count in (("three", 3), ("five", 5), ("six", 6), ("eight", 8))
    ),
    _land(82, "mills.post_sails", (-1.4, 2.1), 3.7, 9.7, kind="sails", counts=4),
    _land(83, "mills.standing_water_wheel", 1.15, 3.2, 5.2, kind="water wheel"),
    # Walkways and entrances
    *_run(_wall(90, "walkways.fire_escape", (0, 1.45), inf, inf, WALL)),
    *_run(_wall(91, "walkways.gallery", (0, 1.0), inf, (-0.4, 1.1), RUN)),
    _wall(92, "walkways.gallery_corner", (0, 1.0), (0, 1.1), (-0.4, 1.1), kind="gallery", counts=0),
    _wall(93, "entrances.airlock", (0, 2.0), 1.35, 2.85),
    _wall(94, "entrances.hatch", (0, 0.75), 1.15, 2.6, kind="airlock"),
    *_run(_wall(95, "entrances.portcullis", (-0.45, -0.3), inf, (-1.0, 0), RUN)),
    *_run(_wall(96, "entrances.tall_portcullis", (-0.45, -0.3), inf, (-3.0, 0), RUN, kind="portcullis")),
    _wall(97, "entrances.door_portcullis", (0, 0.3), 1.1, (-0.3, 1.2), kind="portcullis"),
    _land(98, "entrances.steps", (0, 2.3), 2.5, 1.5, name="doorsteps"),
    _land(99, "entrances.torii", 0.4, 2.6, 4.3),
    # Transport
    _land(100, "transport.ambulance_bay", 2.1, 3.3, 4.1),
    _land(101, "transport.pumps", 0.5, 1.3, 2.4, counts=2),
    _land(102, "transport.pump_canopy", 2.3, 3.4, 4.6, kind="pumps", counts=2),
    _land(103, "transport.platform", (-1.5, 5.4), inf, 3.6, RUN),
    _land(104, "transport.platform_length", (-1.5, 5.4), inf, 1.0, RUN, kind="platform", counts=0),
    _land(105, "transport.railcar", 1.4, 4.6, 4.0, kind="platform", counts=0),
    # Enclosures
    *_run(_land(110, "enclosures.fence", 0.14, inf, 1.6, RUN)),
    *_run(_land(111, "enclosures.wire_fence", 0.4, inf, 3.3, RUN, kind="barbed wire")),
    *_run(_land(112, "enclosures.wire_coil", 0.55, inf, 1.15, RUN, kind="barbed wire")),
    *_run(_wall(114, "enclosures.coping_wire", (-0.5, 0.6), inf, 2.2, RUN, kind="barbed wire")),
    _land(113, "enclosures.sandbags", 0.58, 1.42, 0.95),
    # In the street, the yard and the garden
    _land(120, "wares.stall", 0.95, 1.2, 2.5, kind="stalls"),
    _land(121, "wares.table", 1.05, 1.05, 2.45, kind="tables"),
    _land(122, "wares.barrels", 0.45, 0.8, 1.45),
    _land(123, "wares.crates", 0.55, 1.05, 1.7),
    _land(124, "yard.hay_bales", 0.65, 1.25, 1.45),
    _land(125, "yard.anvil", 0.35, 0.65, 1.0),
    _land(126, "yard.hearth", 0.6, 0.65, 2.4, kind="anvil", counts=0),
    _land(127, "yard.woodpile", 0.36, 1.1, 1.3),
    _land(128, "yard.mailbox", 0.35, 0.2, 1.5),
    _land(129, "yard.playground", 1.9, 3.3, 3.2),
    _land(130, "garden.planter", 0.3, 0.6, 0.75, kind="flower box"),
    _land(131, "garden.statue", 0.55, 0.55, 3.4, kind="statues"),
    _land(132, "garden.gravestones", 0.9, 1.3, 1.5),
    _land(133, "garden.fountain", 1.7, 1.7, 2.5),
    _land(134, "garden.pots", 0.35, 0.55, 1.6),
    _land(135, "garden.bench", 0.32, 0.85, 0.9),
    _land(136, "garden.deck", 1.6, 2.2, 2.6),
    # Under a raised building
    *_run(_land(140, "podiums.podium", (0, 1.32), inf, inf, (20, 200, 100))),
    _land(141, "podiums.podium_corner", (0, 1.32), (0, 1.32), inf, (20, 20, 100), kind="podium", counts=0),
    *_run(_land(142, "podiums.high_plinth", (0, 0.32), inf, inf, (20, 200, 100), kind="podium")),
    _land(143, "podiums.high_plinth_corner", (0, 0.32), (0, 0.32), inf, (20, 20, 100), kind="podium", counts=0),
    _land(144, "podiums.grand_stair", (0, 5.0), inf, inf, (20, 400, 100)),
    _land(145, "podiums.podium_stair", (0, 5.0), inf, inf, (20, 200, 100), kind="grand stair"),
    # Props
    _land(137, "plants.great_trunk", 2.4, 2.4, 2.9, kind="great tree", counts=0, folder="props"),
    *(entry for prop in PROPS.values() for body in prop.bodies for entry in classes_of(prop, body)),
)
ENTRIES = {entry.name: entry for entry in DRESSING}
# A building with either of these stands half a storey over the land.
RAISING, PODIUM = ("podium", "grand stair"), 200
# The kinds that a person would also call by a wider name.
NARROWER: dict[str, tuple[str, ...]] = {
    "sign": ("hanging sign", "billboard", "marquee", "neon"),
    "banner": ("flag",),
    "fence": ("barbed wire",),
}
for _prop in (each for each in PROPS.values() if each.wider):
    NARROWER[_prop.wider] = (*NARROWER.get(_prop.wider, ()), _prop.kind)
