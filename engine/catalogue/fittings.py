"""The classes that `engine/fittings` places by rule. The networks never choose them.

Some take a plainer piece's place, and fill its slot with its state: to an edit, a dormer is a slope. The rest take no
slot. Their boxes mark only where they are fixed, on a grid line, and their meshes stand out from there.
"""

from .facades import IN_A_ROW, STACKED
from .outlines import DOORWAY, LOW_WALL, STOREY, panel, slopes_with
from .piece_class import Fill, PieceClass, Place, Point, Polygon, Tag

# From a grid line: clear of a wall's core, and still touching the wall.
STAND_OFF = 25

# The doors by which people come in. The likeliest to be the main entrance is first.
ENTRANCE_DOORS = (
    "main_door", "shop_door", "wide_door", "wide_barn_door", "barn_door", "glazed_door", "door", "hangar_door",
)  # fmt: skip

# Metres that the leaves of a tall barn door reach beyond a single bay.
BARN_OVERHANG = 0.3

# What carries each chimney on down, through a roof that is lower than it was built for.
FLUES = {"chimney": "flue", "great_chimney": "great_flue"}

_POST = (20, 20, 200)
_UNDER_ANOTHER = (*STOREY, "joins_up")


def _in_a_wall(
    name: str, building_id: int, tags: Tag, builder: str, span: int = 1, variants: tuple[str, ...] = STOREY
) -> PieceClass:
    state, stand_in = ("window", "window_wall") if Tag.WINDOW in tags else ("wall", "wall")
    if Tag.DOOR in tags:
        state, stand_in = ("gate", "wide_door") if span > 1 else ("door", "door")
    return PieceClass(
        name, building_id, tags, "side", (20, 200 * span, 200), panel(200 * span, 200),
        fills=(Fill(state, offset=(0, 200 * (span - 1), 0)),), builder=builder, variants=variants,
        stand_ins=(stand_in,), span=span, least=DOORWAY if Tag.DOOR in tags else (0, 0, 0),
    )  # fmt: skip


def _fixed_on(
    name: str, building_id: int, place: Place, box: Point, builder: str, stand_in: str, variants: tuple[str, ...] = ()
) -> PieceClass:
    return PieceClass(
        name, building_id, Tag(0), place, box, (), fills=(), builder=builder, variants=variants,
        stand_ins=(stand_in,), rigid=True,
    )  # fmt: skip


def _outside_stair(name: str, building_id: int, box: Point, builder: str, path: Polygon) -> PieceClass:
    """It faces out, as a wall does, and lands on the wall behind it."""
    return PieceClass(
        name, building_id, Tag.STAIR, "cell", box, (), fills=(), builder=builder, stand_ins=("low_sloped_ladder",),
        path=path, least=(2.3, 2.3, 2.3), rigid=True,
    )  # fmt: skip


def _along_a_wall(side: int) -> Polygon:
    return tuple(
        (x, side * y, z) for x, y, z in ((-100, -600, -200), (-100, -100, 0), (-100, 300, 150), (-200, 400, 200))
    )


FITTINGS = (
    _in_a_wall("main_door", 31101000, Tag.DOOR, "entrances.main_door", variants=(*STOREY, "sheltered")),
    _in_a_wall("shop_door", 31012000, Tag.DOOR, "shopfronts.door"),
    _in_a_wall("garage_door", 31102000, Tag.DOOR, "big_doors.garage"),
    _in_a_wall("barn_door", 31103000, Tag.DOOR, "big_doors.barn", variants=_UNDER_ANOTHER),
    _in_a_wall("wide_barn_door", 31104000, Tag.DOOR, "big_doors.barn", 2, _UNDER_ANOTHER),
    _in_a_wall("upper_barn_door", 31114000, Tag.WALL, "big_doors.barn", variants=_UNDER_ANOTHER),
    _in_a_wall("upper_wide_barn_door", 31115000, Tag.WALL, "big_doors.barn", 2, _UNDER_ANOTHER),
    _in_a_wall("hangar_door", 31105000, Tag.DOOR, "big_doors.hangar", variants=("ground", "joins_up", *IN_A_ROW)),
    _in_a_wall("upper_hangar_door", 31106000, Tag.WALL, "big_doors.hangar", variants=("joins_up", *IN_A_ROW)),
    _in_a_wall("loading_dock", 31107000, Tag.WALL, "big_doors.loading_dock", variants=(*STOREY, "joins_right")),
    _in_a_wall("rose_window", 31108000, Tag.WALL | Tag.WINDOW, "round_windows.rose"),
    _in_a_wall("wide_rose_window", 31109000, Tag.WALL | Tag.WINDOW, "round_windows.rose", span=2),
    _in_a_wall("lancet_window", 31112000, Tag.WALL | Tag.WINDOW, "windows.lancet", variants=STOREY + STACKED),
    _in_a_wall("glazed_door", 31113000, Tag.DOOR, "glazing.door", variants=("ground",)),
    *slopes_with("dormer", (31110000, 31111000), "dormers.dormer"),
    _fixed_on("chimney", 31201000, "corner", (20, 20, 100), "chimneys.chimney", "rectangular_column"),
    _fixed_on("great_chimney", 31202000, "corner", (20, 20, 100), "chimneys.great_chimney", "rectangular_column"),
    _fixed_on("flue", 31212000, "corner", (20, 20, 50), "chimneys.flue", "rectangular_column"),
    _fixed_on("great_flue", 31213000, "corner", (20, 20, 50), "chimneys.great_flue", "rectangular_column"),
    _fixed_on("buttress", 31203000, "corner", _POST, "piers.buttress", "rectangular_column", ("ground", *STACKED)),
    _fixed_on("corbelled_turret", 31204000, "corner", _POST, "turrets.corbelled", "rectangular_column"),
    _fixed_on("stilt", 31205000, "corner", _POST, "piers.stilt", "rectangular_column"),
    _fixed_on("hayloft_door", 31206000, "side", (20, 100, 100), "big_doors.hayloft", "low_wall"),
    PieceClass(
        "false_front", 31207000, Tag.WALL, "side", LOW_WALL, panel(200, 100),
        fills=(), builder="false_fronts.false_front", variants=STACKED + IN_A_ROW, stand_ins=("low_wall",), screen=True,
    ),
    PieceClass(
        "ring_balcony", 31211000, Tag.BALCONY, "side", LOW_WALL, (),
        fills=(), builder="ring_balconies.ring_balcony", variants=IN_A_ROW, stand_ins=("balcony",),
    ),
    _outside_stair(
        "outside_stair", 31208000, (400, 200, 200), "outside_stairs.straight",
        ((400, 0, -200), (100, 0, 0), (-200, 0, 150), (-400, 0, 200)),
    ),
    _outside_stair("left_outside_stair", 31209000, (200, 600, 200), "outside_stairs.sideways", _along_a_wall(1)),
    _outside_stair("right_outside_stair", 31210000, (200, 600, 200), "outside_stairs.sideways", _along_a_wall(-1)),
)  # fmt: skip
