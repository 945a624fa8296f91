"""What a room can be for, and what each purpose needs of a plan."""

from typing import Literal, NamedTuple


class Purpose(NamedTuple):
    name: str
    areas: tuple[float, float, float]  # least, usual and most, in square metres, in a house of usual size
    # Who may pass through: all do through a public room, some may through a shared one, and none through the rest.
    access: Literal["public", "shared", "private"] = "shared"
    daylight: bool = False  # it needs a window
    hearth: bool = False  # a chimney should stand over it
    beside: str = ""  # the room that it should open into
    side: int = 0  # 1 for the street, -1 for the back
    upstairs: bool = False  # where it goes if the type has no habit for it


PURPOSES = {
    each.name: each
    for each in (
        Purpose("hall", (6, 18, 60), "public", side=1),
        Purpose("living room", (7, 25, 42), daylight=True, hearth=True, side=1),
        Purpose("kitchen", (5, 16, 28), daylight=True, hearth=True, beside="dining room", side=-1),
        Purpose("dining room", (7, 18, 38), daylight=True, hearth=True, beside="kitchen"),
        Purpose("bedroom", (5, 17, 30), "private", daylight=True, upstairs=True),
        Purpose("bathroom", (3, 8, 13), "private", side=-1, upstairs=True),
        Purpose("study", (5, 13, 24), daylight=True),
        Purpose("library", (7, 24, 45), daylight=True),
        Purpose("store room", (2, 9, 24), side=-1),
        Purpose("shop floor", (9, 40, 90), "public", daylight=True, side=1),
        Purpose("bar", (9, 40, 90), "public", daylight=True, hearth=True, side=1),
        Purpose("office", (5, 18, 42), daylight=True, upstairs=True),
        Purpose("workshop", (7, 26, 60), daylight=True, hearth=True),
        Purpose("classroom", (15, 42, 70), "private", daylight=True),
        Purpose("nave", (12, 50, 120), "public"),
        Purpose("cell", (4, 9, 13), "private"),
        Purpose("stable", (5, 18, 40)),
        Purpose("corridor", (3, 9, 90), "public"),
        Purpose("stair", (3, 18, 40), "public"),
        Purpose("garage", (7, 30, 60)),
    )
}
