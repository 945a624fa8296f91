"""What a catalogue entry says. Lengths are in file units, about the centre of the piece's box, at yaw 0."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

CELL = 400

Point = tuple[int, int, int]
Polygon = tuple[Point, ...]
# Within a cell: filling it, as its floor, on a side, at an upright corner, or along the top of a side.
Place = Literal["cell", "floor", "side", "corner", "edge"]


class Tag(Flag):
    """What a piece does. The checks, the edits and the variants go by these, never by a class's name."""

    WALL = auto()  # upright, and stops both air and people
    WINDOW = auto()
    DOOR = auto()  # stops air, and lets people through
    GABLE = auto()  # a wall whose top follows a roof
    ARCH = auto()  # a wall that hangs over an open side
    RAIL = auto()  # stops people, and not air
    SLAB = auto()
    FOUNDATION = auto()
    ROOF = auto()
    HIP = auto()
    STAIR = auto()
    LADDER = auto()
    COLUMN = auto()
    BEAM = auto()
    BALCONY = auto()
    DRESSING = auto()  # no piece of the structure: it takes no slot, and is not checked
    FURNITURE = auto()  # dressing that stands or hangs in a room
    LEAF = auto()  # dressing that is the moving part of a door, with its origin on the hinge


class Pose(NamedTuple):
    """A piece in a slot's own frame, where +x points out of the building, or up the slope."""

    piece_class: str
    offset: Point = (0, 0, 0)
    turn: int = 0


@dataclass(frozen=True)
class Fill:
    """One way in which a class fills a slot."""

    state: str  # the networks' name for it; classes with different `roles` may share one
    roles: tuple[str, ...] = ()  # the slots in which the piece network may choose it
    offset: Point = (0, 0, 0)
    turn: int = 0
    comes_with: tuple[Pose, ...] = ()
    stair: str = ""  # the kind of stair that it is a flight of; a kind's flights go up in the order of the catalogue


@dataclass(frozen=True)
class PieceClass:
    name: str
    building_id: int
    tags: Tag
    place: Place
    half_extents: Point
    surface: tuple[Polygon, ...]  # convex, through the middle of the piece's thickness
    fills: tuple[Fill, ...]  # of two that look alike, a piece is read as the first
    builder: str  # a function of `primitives_library.builders`, as "module.function"
    variants: tuple[str, ...] = ()  # those that change its mesh
    stand_ins: tuple[str, ...] = ()  # official classes that do its job; an official class has none
    span: int = 1  # slots that it takes, from its own toward +y
    path: Polygon = ()  # where a stair is walked, from its foot to its head
    rigid: bool = False  # on a round or leaning wall it moves with its middle, and keeps its shape
    screen: bool = False  # it hides a roof, and so follows its height but not its outline
    least: tuple[float, float, float] = (0, 0, 0)  # metres: the smallest cell in which a person can use it
