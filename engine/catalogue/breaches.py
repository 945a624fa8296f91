"""Walls and slopes with a ragged hole that was asked for. Each fills its slot, so the hole is no fault."""

from .facades import IN_A_ROW
from .outlines import STOREY, WALL, panel, slopes_with
from .piece_class import Fill, PieceClass, Tag

BREACHES = (
    PieceClass(
        "breached_wall", 38001000, Tag.WALL, "side", WALL, panel(200, 200),
        fills=(Fill("wall"),), builder="breaches.wall", variants=STOREY + IN_A_ROW, stand_ins=("wall",),
    ),
    *slopes_with("breached_roof", (38002000, 38003000), "breaches.roof"),
)  # fmt: skip
