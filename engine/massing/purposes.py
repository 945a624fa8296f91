"""What a room can be for, and what each purpose needs of a plan."""

from typing import NamedTuple

PUBLIC, PRIVATE = 0.0, 100.0
_WAY, _DAY, _KITCHEN, _NIGHT = "#f8f5ee", "#f8e6c8", "#f6d9c6", "#e4e0f0"
_WET, _DESK, _ROUGH = "#d5e9f0", "#dfebd6", "#e7e2d9"


class Purpose(NamedTuple):
    name: str
    areas: tuple[float, float, float]  # least, usual and most, in square metres, in a house of usual size
    passage: float  # how bad it is to walk through it to another room, from PUBLIC to PRIVATE
    colour: str = ""  # of its floor in a drawing
    daylight: bool = False  # it needs a window
    hearth: bool = False  # a chimney should stand over it
    beside: str = ""  # the room that it should open into
    side: int = 0  # 1 for the street, -1 for the back
    upstairs: bool = False  # where it goes if the type has no habit for it

    @property
    def is_private(self) -> bool:
        return self.passage == PRIVATE


PURPOSES = {
    each.name: each
    for each in (
        Purpose("hall", (6, 18, 42), PUBLIC, _WAY, side=1),
        Purpose("living room", (10, 25, 42), 1, _DAY, daylight=True, hearth=True, side=1),
        Purpose("kitchen", (5, 16, 26), 3.5, _KITCHEN, daylight=True, hearth=True, beside="dining room", side=-1),
        Purpose("dining room", (10, 19, 38), 1.2, _DAY, daylight=True, hearth=True, beside="kitchen"),
        Purpose("bedroom", (5, 18, 36), PRIVATE, _NIGHT, daylight=True, upstairs=True),
        Purpose("bathroom", (3, 8, 12), PRIVATE, _WET, side=-1, upstairs=True),
        Purpose("study", (5, 14, 26), 5, _DESK, daylight=True),
        Purpose("library", (10, 24, 45), 1.5, _DESK, daylight=True),
        Purpose("store room", (2, 10, 26), 4, _ROUGH, side=-1),
        Purpose("shop floor", (10, 40, 90), PUBLIC, _DAY, daylight=True, side=1),
        Purpose("bar", (10, 40, 90), PUBLIC, _DAY, daylight=True, hearth=True, side=1),
        Purpose("office", (5, 18, 42), 2, _DESK, daylight=True, upstairs=True),
        Purpose("workshop", (7, 26, 60), 1.5, _ROUGH, daylight=True, hearth=True),
        Purpose("classroom", (24, 44, 80), PRIVATE, _DESK, daylight=True),
        Purpose("nave", (15, 50, 120), PUBLIC, _DAY),
        Purpose("cell", (4, 9, 13), PRIVATE, _NIGHT),
        Purpose("stable", (5, 18, 40), 2, _ROUGH),
        Purpose("corridor", (3, 9, 90), PUBLIC, _WAY),
        Purpose("stair", (3, 18, 40), PUBLIC, _WAY),
        Purpose("garage", (7, 30, 60), 6, _ROUGH),
    )
}
