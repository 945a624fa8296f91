"""Door leaves. Each has its door's box and pose in any kit; its mesh says where the hinge is."""

from dataclasses import dataclass

from . import entries
from .piece_class import PieceClass, Tag

_FIRST_ID = 36_000_000
_NEVER = 1000.0


@dataclass(frozen=True)
class Leaf(PieceClass):
    host: str = ""  # the class of its door
    is_second: bool = False  # of a pair
    paired_from: float = _NEVER  # the height of the lowest storey in which its door has two, in metres
    half_width: float = 0.0  # of the widest doorway that any style gives it in a house; 0 if it sweeps no room


# Each door, with the builder of its leaves, their variants, `paired_from` and `half_width`.
_HOSTS = (
    ("door", "plain", ("outside",), 3.7, 0.65),
    ("main_door", "main", (), 3.7, 0.73),
    ("wide_door", "gate", (), 0.0, 1.72),
    ("shop_door", "shop", (), 0.0, 0.82),
    ("glazed_door", "glazed", (), 0.0, 0.77),
    ("inner_door", "inner", (), _NEVER, 0.52),
    ("barn_door", "barn", ("joins_up",), 0.0, 0.0),
    ("wide_barn_door", "barn", ("joins_up",), 0.0, 0.0),
    ("garage_door", "garage", (), _NEVER, 0.0),
    ("hangar_door", "hangar", ("ground", "joins_up", "joins_left", "joins_right"), _NEVER, 0.0),
    ("hayloft_door", "hayloft", (), 0.0, 0.0),
    ("loading_dock", "dock", (), _NEVER, 0.0),
)
_DOORS = {entry.name: entry for entry in entries.PIECE_CLASSES}

LEAVES = tuple(
    Leaf(
        f"{host}_{'second_' * is_second}leaf", _FIRST_ID + 1000 * number + 500 * is_second, Tag.DRESSING | Tag.LEAF,
        "side", _DOORS[host].half_extents, (), (), f"hanging.{builder}", variants, least=_DOORS[host].least,
        rigid=_DOORS[host].rigid, host=host, is_second=is_second, paired_from=paired_from, half_width=half_width,
    )
    for number, (host, builder, variants, paired_from, half_width) in enumerate(_HOSTS, 1)
    for is_second in (False, True)[: 1 + (paired_from < _NEVER)]
)  # fmt: skip
# The classes that carry a door on up through the storeys over it.
UPPER_DOORS = ("upper_barn_door", "upper_wide_barn_door", "upper_hangar_door")
