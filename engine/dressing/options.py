"""One way to place a kind of dressing, and the ways that several kinds share."""

from dataclasses import dataclass
from functools import partial

from .on_land import Beside
from .on_walls import HEAD, OnBays, OnWall, by_entrance, high_up, on_flank
from .plot import FRONT_FIRST, Rule
from .space import Taken

ALL = 2000  # as a count


@dataclass(frozen=True)
class Option:
    """The next is tried when this one finds no room, or too little for a count."""

    name: str  # of the class
    rule: Rule
    scales: tuple[float, ...] = (1.0,)  # to try in turn
    count: int = 1  # unless one is asked for
    per_bay: float = 0.0  # more of them, for each bay of outer wall
    spacing: float = 0.0  # metres between them
    also: bool = False  # even if an earlier option found room
    only: tuple[str, ...] = ()  # for these types or styles
    towering: float = 0.0  # it is this many times as high as the building's eaves, within reason
    grows: bool = False  # with the storey
    swells: float = 1.0  # it is up to so many times as large on a large building
    fitted: bool = False  # to a door or a roof, which gives it its size and place


SHRINKING = (1.0, 0.8, 0.62)
# What is meant to stand over an opening, and what a person walks through.
OVER_OPENING = Taken.OPENING | Taken.EAVES
WALKED = OVER_OPENING | Taken.WAY | Taken.PATH

BY_DOOR = OnWall((HEAD, (1, 0.2)), partial(by_entrance, within=5))
HIGH = OnWall(((1, 1.1), (1, 0.1), (0.55, 0), (1, 2.2)), high_up)
FLANK = OnWall(((1, 1.5), (1, 0.6), (1, -0.2)), on_flank, (0.4, -0.4, 0.5))
AT_WINDOWS = OnBays(despite=OVER_OPENING | Taken.WAY | Taken.BODY)
NEAR_DOOR = Beside(sides=FRONT_FIRST, prefer="entrance")
IN_FRONT = Beside((1.2, 3.6, 6.5), FRONT_FIRST, "entrance")
AT_STREET = Beside((2.5, 1.0, 5.0), FRONT_FIRST, "front", to_street=True)
IN_YARD = Beside((1.5, 4.0, 7.0), to_street=True)
OFF_TO_A_SIDE = Beside((1.0, 3.5, 7.0), prefer="clear", to_street=True)
shading = partial(OnBays, level=(0.8, 0.11), despite=OVER_OPENING)
