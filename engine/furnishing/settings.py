"""The keys of a building's look that belong to furniture."""

from dataclasses import replace
from typing import Any

from ..building.file import Building
from ..errors import MansardError
from ..validation import Malformed, validate

MAX_FURNITURE = 2.0
ROOMS = "furnished_rooms"

# A room may have a density and a take of its own, and things of the artist's that its furniture was placed around.
_ROOM = {"density?": float, "take?": int, "around?": [{"class": str, "box": [float]}]}
_SCHEMA = {"furniture?": float, "lights?": bool, "furniture_share?": float, f"{ROOMS}?": {str: _ROOM}}
BOX_NUMBERS = 7  # x, y, yaw, half its depth and width, its foot and its top


def check_furniture_look(look: dict[str, Any]) -> None:
    """Raises Malformed."""
    rooms = validate(look, _SCHEMA, "it").get(ROOMS, {}).values()
    if not all(
        0 <= each <= MAX_FURNITURE for each in (look.get("furniture", 0), *(room.get("density", 0) for room in rooms))
    ):
        raise Malformed(f"the density of furniture must be from 0 to {MAX_FURNITURE:g}")
    if not 0 < look.get("furniture_share", 1) <= 1:
        raise Malformed('"furniture_share" must be over 0, and at most 1')
    if any(
        room.get("take", 0) < 0 or any(len(each["box"]) != BOX_NUMBERS for each in room.get("around", ()))
        for room in rooms
    ):
        raise Malformed(f'a room\'s "take" cannot be negative, and a "box" has {BOX_NUMBERS} numbers')


def checked_furniture(density: float) -> float:
    if not 0 <= density <= MAX_FURNITURE:
        raise MansardError(f"The density of furniture must be from 0 to {MAX_FURNITURE:g}")
    return float(density)


def with_settings(building: Building, furniture: float | None = None, lights: bool | None = None) -> Building:
    """Only its look changes. What is None stays as it is."""
    look = dict(building.look)
    if furniture is not None:
        look["furniture"] = checked_furniture(furniture)
    if lights is not None:
        look["lights"] = bool(lights)
    return replace(building, look=look)


def room_settings(building: Building, number: int) -> dict[str, Any]:
    return dict(building.look.get(ROOMS, {}).get(str(number), {}))


def with_room_settings(building: Building, number: int, **settings: Any) -> Building:
    """None takes one off."""
    own = {key: value for key, value in (room_settings(building, number) | settings).items() if value is not None}
    rooms = {key: value for key, value in (building.look.get(ROOMS, {}) | {str(number): own}).items() if value}
    look = {key: value for key, value in building.look.items() if key != ROOMS}
    return replace(building, look=look | ({ROOMS: rooms} if rooms else {}))
