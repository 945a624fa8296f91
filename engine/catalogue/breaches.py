"""Walls and slopes with a ragged hole that was asked for. Each fills its slot, so the hole is no fault."""

from .facades import IN_A_ROW
from .outlines import CUBE, LOW_CUBE, STOREY, VERGES, WALL, halves, incline, panel
from .piece_class import Fill, PieceClass, Tag

BREACHES = (
    PieceClass(
        "breached_wall", 38001000, Tag.WALL, "side", WALL, panel(200, 200),
        fills=(Fill("wall"),), builder="breaches.wall", variants=STOREY + IN_A_ROW, stand_ins=("wall",),
    ),
    PieceClass(
        "breached_roof", 38002000, Tag.ROOF, "cell", CUBE, incline(200, -200, 200),
        fills=(Fill("slope"),), builder="breaches.roof", variants=("eave", "ridge", *VERGES),
        stand_ins=("sloped_roof",),
    ),
    PieceClass(
        "low_breached_roof", 38003000, Tag.ROOF, "cell", LOW_CUBE, incline(200, -100, 100),
        fills=halves("slope"), builder="breaches.roof", variants=("eave", "ridge", *VERGES),
        stand_ins=("low_sloped_roof",),
    ),
)  # fmt: skip
