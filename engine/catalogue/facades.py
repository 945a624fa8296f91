"""The classes, beyond the official ones, that the piece network composes façades from."""

from .outlines import OUTER_WALLS, RAIL, STOREY, WALL, panel, upright
from .piece_class import Fill, PieceClass, Tag

STACKED, IN_A_ROW = ("joins_up", "joins_down"), ("joins_left", "joins_right")


def _window(name: str, building_id: int, builder: str, variants: tuple[str, ...] = STOREY) -> PieceClass:
    return PieceClass(
        name, building_id, Tag.WALL | Tag.WINDOW, "side", WALL, panel(200, 200),
        fills=(Fill(name, OUTER_WALLS),), builder=builder, variants=variants, stand_ins=("window_wall",),
    )  # fmt: skip


FACADES = (
    _window("small_window", 31001000, "windows.small"),
    _window("slit_window", 31002000, "windows.slit"),
    _window("embrasure", 31003000, "windows.embrasure"),
    _window("barred_window", 31004000, "windows.barred"),
    _window("tall_window", 31005000, "windows.tall", STOREY + STACKED),
    _window("round_window", 31006000, "round_windows.oculus"),
    _window("ribbon_window", 31007000, "glazing.ribbon"),
    _window("curtain_wall", 31008000, "glazing.curtain_wall", ("ground", "other")),
    _window("industrial_window", 31009000, "glazing.industrial"),
    _window("shop_window", 31010000, "shopfronts.window"),
    _window("bay_window", 31011000, "bays.bay_window", STOREY + STACKED),
    PieceClass(
        "buttressed_wall", 31013000, Tag.WALL, "side", WALL, panel(200, 200),
        fills=(Fill("buttressed_wall", OUTER_WALLS),), builder="piers.buttressed_wall", variants=STOREY + STACKED,
        stand_ins=("wall",),
    ),
    PieceClass(
        "solid_parapet", 31014000, Tag.RAIL, "side", RAIL, panel(200, 50),
        fills=(Fill("solid_parapet", ("parapet",), (0, 0, -150)),), builder="piers.parapet", stand_ins=("railing",),
    ),
    PieceClass(
        "arch", 31015000, Tag.WALL | Tag.ARCH, "side", WALL, upright((-200, 100), (200, 100), (200, 200), (-200, 200)),
        fills=(Fill("arch", ("porch_side", "arcade")),), builder="piers.arch", variants=("ground",),
        stand_ins=("inverted_right_angle_wall",),
    ),
)  # fmt: skip
