"""What a room can be for, and what each purpose needs of a plan."""

from typing import NamedTuple

PUBLIC, PRIVATE = 0.0, 100.0


class Purpose(NamedTuple):
    name: str
    areas: tuple[float, float, float]  # least, usual and most, in square metres, in a house of usual size
    passage: float  # how bad it is to walk through it to another room, from PUBLIC to PRIVATE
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
        Purpose("hall", (6, 18, 42), PUBLIC, side=1),
        Purpose("living room", (10, 25, 42), 1, daylight=True, hearth=True, side=1),
        Purpose("kitchen", (5, 16, 26), 3, daylight=True, hearth=True, beside="dining room", side=-1),
        Purpose("dining room", (10, 19, 38), 1.2, daylight=True, hearth=True, beside="kitchen"),
        Purpose("bedroom", (5, 18, 36), PRIVATE, daylight=True, upstairs=True),
        Purpose("bathroom", (3, 8, 12), PRIVATE, side=-1, upstairs=True),
        Purpose("study", (5, 14, 26), 3, daylight=True),
        Purpose("library", (10, 24, 45), 1.5, daylight=True),
        Purpose("store room", (2, 10, 26), 3.5, side=-1),
        Purpose("shop floor", (10, 40, 90), PUBLIC, daylight=True, side=1),
        Purpose("bar", (10, 40, 90), PUBLIC, daylight=True, hearth=True, side=1),
        Purpose("office", (5, 18, 42), 2, daylight=True, upstairs=True),
        Purpose("workshop", (7, 26, 60), 1.5, daylight=True, hearth=True),
        Purpose("classroom", (15, 42, 70), PRIVATE, daylight=True),
        Purpose("nave", (15, 50, 120), PUBLIC),
        Purpose("cell", (4, 9, 13), PRIVATE),
        Purpose("stable", (5, 18, 40), 2),
        Purpose("corridor", (3, 9, 90), PUBLIC),
        Purpose("stair", (3, 18, 40), PUBLIC),
        Purpose("garage", (7, 30, 60), 4),
    )
}
