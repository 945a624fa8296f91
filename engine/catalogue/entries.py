"""Every piece class. The order means nothing, but that of two flights of one stair."""

from .breaches import BREACHES
from .facades import FACADES, STACKED
from .fittings import FITTINGS
from .outlines import (
    CUBE,
    DOORWAY,
    LOW_CUBE,
    LOW_WALL,
    LOWER,
    OUTER_WALLS,
    RAIL,
    SLAB,
    STAIRWELL,
    STOREY,
    UPPER,
    VERGES,
    WALL,
    folded,
    halves,
    incline,
    panel,
    upright,
)  # fmt: skip
from .piece_class import Fill, PieceClass, Pose, Tag

# Up along -y, across a landing, and back along +y.
_THERE_AND_BACK = (
    ((-200, -200, -200), (100, -200, 0), (100, 0, 0), (-200, 0, -200)),
    ((100, -200, 0), (200, -200, 0), (200, 200, 0), (100, 200, 0)),
    ((100, 0, 0), (100, 200, 0), (-200, 200, 200), (-200, 0, 200)),
)
_ROUND_TRIP = ((-200, 0, -200), (-100, -100, -150), (100, -100, -50), (100, 100, 50), (-100, 100, 150), (-200, 0, 200))

PIECE_CLASSES = (
    PieceClass(
        "foundation", 21902000, Tag.SLAB | Tag.FOUNDATION, "floor", SLAB, incline(200, 0, 0),
        fills=(Fill("foundation"),), builder="fixtures.foundation",
    ),
    PieceClass(
        "wall", 22001000, Tag.WALL, "side", WALL, panel(200, 200),
        fills=(Fill("wall", OUTER_WALLS), Fill("party_wall")), builder="walls.wall",
        variants=(*STOREY, "other", "shifted"),
    ),
    PieceClass(
        "floor", 22301000, Tag.SLAB, "floor", SLAB, incline(200, 0, 0),
        fills=(Fill("floor"),), builder="fixtures.floor", variants=("top",),
    ),
    PieceClass(
        "railing", 22604000, Tag.RAIL, "side", RAIL, panel(200, 50),
        fills=(Fill("railing", ("guard", "parapet", "porch_side"), (0, 0, -150)),), builder="railings.railing",
    ),
    PieceClass(
        "window_wall", 22601000, Tag.WALL | Tag.WINDOW, "side", WALL, panel(200, 200),
        fills=(Fill("window", OUTER_WALLS),), builder="walls.window_wall",
        variants=(*STOREY, "first", "other"),
    ),
    PieceClass(
        "door", 22501000, Tag.DOOR, "side", WALL, panel(200, 200),
        fills=(Fill("door", ("doorway",)),), builder="walls.door", variants=(*STOREY, "outside"),
        least=DOORWAY,
    ),
    PieceClass(
        "low_sloped_ladder", 22402000, Tag.STAIR, "cell", LOW_CUBE, incline(200, -100, 100),
        fills=(
            Fill("lower_flight", offset=LOWER, stair="long_stair"),
            Fill("upper_flight", offset=UPPER, stair="long_stair"),
        ),
        builder="stairs.straight", least=(1.8, 1.4, 2.3),
        path=((-200, 0, -100), (-150, 0, -75), (-50, 0, -25), (50, 0, 25), (150, 0, 75), (200, 0, 100)),
    ),
    PieceClass(
        "low_wall", 22011000, Tag.WALL | Tag.RAIL, "side", LOW_WALL, panel(200, 100),
        fills=(Fill("battlement", ("parapet",), LOWER), Fill("knee_wall", offset=LOWER)), builder="walls.low_wall",
        variants=("bearing", "abuts_left", "abuts_right"),
    ),
    PieceClass(
        "low_sloped_roof", 22310000, Tag.ROOF, "cell", LOW_CUBE, incline(200, -100, 100),
        fills=halves("slope"), builder="roofs.sloped", variants=("eave", "ridge", *VERGES),
    ),
    PieceClass(
        "low_convex_roof", 22312000, Tag.ROOF | Tag.HIP, "cell", LOW_CUBE, folded(100, -100),
        fills=halves("hip"), builder="roofs.convex", variants=("eave",),
    ),
    PieceClass(
        "convex_roof", 22311000, Tag.ROOF | Tag.HIP, "cell", CUBE, folded(200, -200),
        fills=(Fill("hip"),), builder="roofs.convex", variants=("eave", "spire"),
    ),
    PieceClass(
        "sloped_roof", 22302000, Tag.ROOF, "cell", CUBE, incline(200, -200, 200),
        fills=(Fill("slope"),), builder="roofs.sloped", variants=("eave", "ridge", "chimney", *VERGES),
    ),
    PieceClass(
        "concave_roof", 22313000, Tag.ROOF, "cell", CUBE, folded(200, 200),
        fills=(Fill("valley"),), builder="roofs.concave",
    ),
    PieceClass(
        "straight_ladder", 22405000, Tag.LADDER, "side", WALL, panel(50, 200),
        fills=(Fill("ladder"),), builder="stairs.ladder",
    ),
    PieceClass(
        "right_angle_wall", 22002000, Tag.WALL | Tag.GABLE, "side", WALL,
        upright((-200, -200), (200, -200), (200, 200)),
        fills=(Fill("gable"),), builder="gables.right_angle_wall",
        variants=("roofed_over", "room_ahead", "room_behind"),
    ),
    PieceClass(
        "low_right_angle_wall", 22022000, Tag.WALL | Tag.GABLE, "side", LOW_WALL,
        upright((-200, -100), (200, -100), (200, 100)),
        fills=(
            Fill("low_gable", offset=LOWER),
            Fill("upper_gable", offset=UPPER, comes_with=(Pose("low_wall", LOWER),)),
        ),
        builder="gables.right_angle_wall", variants=("roofed_over", "room_ahead", "room_behind"),
    ),
    PieceClass(
        "beam", 22201000, Tag.BEAM, "edge", (200, 20, 20),
        (((-200, 0, -20), (200, 0, -20), (200, 0, 20), (-200, 0, 20)),),
        fills=(Fill("beam", ("lintel",), turn=1),), builder="fixtures.beam",
    ),
    PieceClass(
        "rectangular_column", 22101000, Tag.COLUMN, "corner", (20, 20, 200), panel(20, 200),
        fills=(Fill("column", ("post",)),), builder="fixtures.rectangular_column",
        variants=("ground", *STACKED),
    ),
    PieceClass(
        "balcony", 22603000, Tag.BALCONY, "side", (100, 200, 100), incline(100, -100, -100),
        fills=(Fill("balcony", ("balcony_site",), (100, 0, -100), comes_with=(Pose("door"),)),),
        builder="railings.balcony",
    ),
    PieceClass(
        "low_concave_roof", 22314000, Tag.ROOF, "cell", LOW_CUBE, folded(100, 100),
        fills=halves("valley"), builder="roofs.concave",
    ),
    PieceClass(
        "high_sloped_roof", 22303000, Tag.ROOF, "cell", (100, 200, 200), incline(100, -200, 200),
        fills=(Fill("ridge", offset=(100, 0, 0), turn=2, comes_with=(Pose("high_sloped_roof", (-100, 0, 0)),)),),
        builder="roofs.sloped", variants=("eave", "ridge", *VERGES),
    ),
    PieceClass(
        "triangular_wall", 22003000, Tag.WALL | Tag.GABLE, "side", WALL, upright((-200, -200), (200, -200), (0, 200)),
        fills=(Fill("peak"),), builder="gables.triangular_wall", variants=("room_ahead", "room_behind"),
    ),
    PieceClass(
        "sloped_ladder", 22401000, Tag.STAIR, "cell", CUBE, incline(200, -200, 200),
        fills=(Fill("stair", stair="stair"),), builder="stairs.straight",
        path=((-200, 0, -200), (-150, 0, -150), (-50, 0, -50), (50, 0, 50), (150, 0, 150), (200, 0, 200)),
        least=(2.3, 1.4, 2.3),
    ),
    PieceClass(
        "wide_door", 22505000, Tag.DOOR, "side", (20, 400, 200), panel(400, 200),
        fills=(Fill("gate", offset=(0, 200, 0)),), builder="walls.wide_door", variants=STOREY,
        span=2, least=DOORWAY,
    ),
    PieceClass(
        "inverted_right_angle_wall", 22009000, Tag.WALL | Tag.ARCH, "side", WALL,
        upright((-200, -200), (200, 200), (-200, 200)),
        fills=(Fill("right_arch", ("porch_side", "arcade")), Fill("left_arch", ("porch_side", "arcade"), turn=2)),
        builder="walls.inverted_right_angle_wall",
    ),
    PieceClass(
        "partition", 30001000, Tag.WALL, "side", WALL, panel(200, 200),
        fills=(Fill("wall", ("partition", "stair_side", "guard")),), builder="partitions.partition",
        stand_ins=("wall",),
    ),
    PieceClass(
        "inner_door", 30002000, Tag.DOOR, "side", WALL, panel(200, 200),
        fills=(Fill("door", ("partition",)),), builder="partitions.door", stand_ins=("door",), least=DOORWAY,
    ),
    PieceClass(
        "switchback_stair", 30003000, Tag.STAIR, "cell", CUBE, _THERE_AND_BACK,
        fills=(Fill("switchback", stair="switchback"),), builder="stairs.switchback", variants=("top",),
        stand_ins=("sloped_ladder", "straight_ladder"), path=_ROUND_TRIP, least=STAIRWELL,
    ),
    PieceClass(
        "spiral_stair", 30004000, Tag.STAIR, "cell", CUBE, _THERE_AND_BACK,
        fills=(Fill("spiral", stair="spiral"),), builder="stairs.spiral", variants=("top",),
        stand_ins=("straight_ladder", "sloped_ladder"), path=_ROUND_TRIP, least=STAIRWELL,
    ),
    *FACADES,
    *FITTINGS,
    *BREACHES,
)  # fmt: skip
