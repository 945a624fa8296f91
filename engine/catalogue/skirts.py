"""The eaves round each lower tier of a tiered roof. They hang on the top edge of a wall."""

from .piece_class import PieceClass, Tag

SKIRTS = tuple(
    PieceClass(
        name, 34_010_000 + 1000 * number, Tag.DRESSING, "side", (20, 200, 20), (), fills=(), builder=f"skirts.{name}"
    )
    for number, name in enumerate(("skirt", "left_skirt", "right_skirt", "lone_skirt"))
)
