"""What carries a building down to sloping land. Each hangs from the level of its box, with +x outdoors.

How far down it reaches is in its bend, and follows from the land where it stands.
"""

from dataclasses import dataclass
from itertools import product
from typing import Any

from .dressing import POINT, RUN
from .piece_class import CELL, PieceClass, Place, Point, Tag

# Metres.
RISER, LANDING = 0.175, 1.25
PROUD = 0.08  # a plinth, of the wall above
CELLAR, CELLAR_DOOR, CELLAR_WINDOW = 2.4, 1.1, 0.84  # its height, and the widths of its openings

_FIRST_ID = 37_000_000
_WAYS = {"": 0, "left_": 1, "right_": -1}


@dataclass(frozen=True)
class Steps(PieceClass):
    """A landing before a door, and the flight from there to the land."""

    way: int = 0  # it falls straight ahead, or along the wall toward +y (1) or -y (-1)
    tread: float = 0.28  # metres, for each riser
    timber: bool = False  # on posts, and open beneath
    reach: float = 0.0  # metres that its landing runs out as a causeway, to clear a recess
    most: int = 64  # risers

    def half_width(self, bay: float) -> float:
        """Of its landing. A ramp fills its bays, so that a row of them makes one."""
        whole = bay * self.half_extents[1] / CELL
        return whole if self.is_ramp else min(whole - 0.1, 0.45 * whole + 0.7)

    @property
    def is_ramp(self) -> bool:
        return self.tread > 0.5


def steps_named(wide: bool, way: int, timber: bool) -> str:
    return f"{'wide_' * wide}{next(name for name in _WAYS if _WAYS[name] == way)}{'timber_' * timber}steps"


def _work(name: str, number: int, place: Place, box: Point, builder: str, kind: Any = PieceClass, **rest: Any) -> Any:
    return kind(name, _FIRST_ID + 1000 * number, Tag.DRESSING, place, box, (), (), f"groundworks.{builder}", **rest)


_WIDE = (20, CELL, 20)
STEPS: tuple[Steps, ...] = (
    *(
        _work(steps_named(wide, way, timber), 101 + n, "side", _WIDE if wide else RUN, "steps.steps", Steps,
              rigid=True, way=way, timber=timber)
        for n, (wide, way, timber) in enumerate(product((False, True), _WAYS.values(), (False, True)))
    ),
    *(
        _work(f"{side}causeway", 123 + n, "side", RUN, "steps.steps", Steps, rigid=True, way=way, reach=4.2, most=120)
        for n, (side, way) in enumerate(list(_WAYS.items())[1:])
    ),
    _work("ramp", 121, "side", RUN, "steps.ramp", Steps, rigid=True, tread=0.8),
    _work("wide_ramp", 122, "side", _WIDE, "steps.ramp", Steps, rigid=True, tread=0.8),
)  # fmt: skip
STEPS_NAMED = {entry.name: entry for entry in STEPS}
GROUNDWORKS: tuple[PieceClass, ...] = (
    _work("plinth_wall", 1, "side", RUN, "plinths.plain"),
    _work("cellar_wall", 2, "side", RUN, "cellars.closed"),
    _work("arcaded_wall", 3, "side", RUN, "plinths.arcaded"),
    _work("battered_wall", 4, "side", RUN, "plinths.battered"),
    _work("buttress_footing", 5, "corner", POINT, "plinths.under_buttress", rigid=True),
    _work("bay_footing", 6, "side", RUN, "plinths.under_bay"),
    _work("terrace_paving", 7, "cell", (200, 200, 20), "plinths.paving"),
    _work("terrace_rail", 8, "side", RUN, "plinths.rail"),
    _work("land_post", 9, "corner", POINT, "posts.post", rigid=True),
    _work("post_bracing", 10, "side", RUN, "posts.bracing"),
    _work("cellar_floor", 11, "cell", (200, 200, 20), "plinths.paving"),
    _work("cellar_window", 12, "side", RUN, "cellars.window"),
    _work("cellar_door", 13, "side", RUN, "cellars.door"),
    *STEPS,
)
