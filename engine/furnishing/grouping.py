"""How a group of furniture is declared: by its first member, and where the others are about that."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..catalogue.furniture import ENTRIES, WALL_GAP, Furniture
from .survey import DADO

Place = Literal["wall", "middle", "rows", "ceiling", "window", "lane"]


class Member(NamedTuple):
    """In metres about the group's first member, with +x away from the wall."""

    entry: Furniture
    at: complex
    way: complex
    needed: bool

    @property
    def reach(self) -> complex:
        """Half its size along the group's x and y."""
        depth, width, _ = self.entry.size
        return complex(width, depth) / 2 if abs(self.way.imag) > 0.9 else complex(depth, width) / 2


@dataclass(frozen=True)
class Group:
    members: tuple[Member, ...]
    back: float  # metres from its first member's middle to the wall's face
    place: Place = "wall"
    likes: tuple[str, ...] = ("view",)  # keys of `likings.LIKINGS`
    front: float = 0.55  # metres that stay clear before its first member; or in the middle of a room, all round
    gaps: tuple[float, float] = (1.0, 1.0)  # between rows, and between neighbours in a row
    aisle: float = 0.0  # rows face the room's first group, with this down their middle

    @property
    def first(self) -> Furniture:
        return self.members[0].entry


class With(NamedTuple):
    """With nothing said of its x, it has its back to the wall."""

    name: str
    ahead: float | None = None  # the gap from the first member's front; below zero, from its back
    x: float | None = None
    side: int = 0  # it adjoins this side of the first member
    y: float = 0.0
    turn: int = 0  # quarters
    needed: bool = False


def _member(first: Member, back: float, other: With) -> Member:
    member = Member(ENTRIES[other.name], 0j, (1, 1j, -1, -1j)[other.turn] + 0j, other.needed)
    both = first.reach + member.reach
    if other.ahead is not None:
        x = other.ahead + (both.real if other.ahead > 0 else -both.real)
    else:
        x = member.reach.real + _gap_of(member.entry) - back if other.x is None else other.x
    return member._replace(at=complex(x, other.side * (both.imag + 0.02) + other.y))


def _gap_of(entry: Furniture) -> float:
    return 0.003 if entry.level > DADO else WALL_GAP


def by_a_wall(name: str, *others: With, turn: int = 0, off: float = 0, **rest: Any) -> Group:
    """It stands `off` the wall by so many metres."""
    first = Member(ENTRIES[name], 0j, 1j**turn + 0j, True)
    needed = [first, *(_member(first, 0, other) for other in others if other.needed and (other.ahead or 0) < 0)]
    back = off + max(each.reach.real - each.at.real + _gap_of(each.entry) for each in needed)
    return Group((first, *(_member(first, back, other) for other in others)), back, **rest)


def seats(name: str, *places: float, needed: bool = False) -> list[With]:
    """Along both sides of a table, facing it."""
    return [With(name, 0.01 * side, y=y, turn=1 + side, needed=needed) for y in places for side in (1, -1)]


def at_ends(name: str) -> list[With]:
    return [With(name, x=0, side=side, turn=-side) for side in (1, -1)]


def flanked(name: str, gap: float = 0.0) -> list[With]:
    return [With(name, side=side, y=side * gap) for side in (1, -1)]


def in_the_middle(
    name: str, *others: With, front: float = 0.3, likes: tuple[str, ...] = ("centre",), **rest: Any
) -> Group:
    return by_a_wall(name, *others, place="middle", front=front, likes=likes, **rest)


def in_rows(name: str, *others: With, gaps: tuple[float, float], **rest: Any) -> Group:
    return by_a_wall(name, *others, place="rows", front=0, gaps=gaps, **rest)
