"""What a note speaks of, and what it orders."""

from typing import Any, NamedTuple

from ..massing.blocks import SIDES

TOP, UPPER = -1, -2  # in place of a storey's number
ANOTHER = "another"  # in place of a colour, a material or a roof's form
WHOLE = ("", "building")
BLOCKS = ("main", "block", "tower", "wing", "porch")
SURFACES = ("roof", "walls", "trim", "timber")
# The measure that changes as each side moves.
ACROSS = {"front": "depth", "back": "depth", "left": "width", "right": "width", "top": "height"}


def opposite(sides: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(SIDES[SIDES.index(side) - 2] for side in sides if side in SIDES)


class Thing(NamedTuple):
    """With no kind it is the selection, or else the whole building."""

    kind: str = ""  # a part's kind, or one of the wording's things, or "condition"
    name: str = ""  # of a room's purpose, a kind of furniture or a condition
    sides: tuple[str, ...] = ()
    storey: int = 0
    host: "Thing | None" = None  # what it is on or in
    pointed: bool = False  # "this tower"
    every: bool = False  # whatever is selected
    plural: bool = False
    count: int | None = None  # type: ignore[assignment]
    marks: tuple[tuple[str, str], ...] = ()  # what tells it from others, by sense: "the round tower"
    new: bool = False  # the note itself has added it

    @property
    def is_a_place(self) -> bool:
        """Such as "the left side" or "the ground floor"."""
        return self.kind in ("", "side", "storey", "walls") and bool(self.sides or self.storey) and not self.pointed

    def at(self, place: "Thing") -> "Thing":
        if place.is_a_place and (self.kind not in WHOLE or place.kind != "walls"):
            # "Each side of the door" is no side of the building, and "each corner" is four.
            sides = () if place.host and place.host.kind in ("door", "window") else place.sides
            count = 4 if place.every and sides == ("corner",) and self.count in (None, 1) else self.count
            inner = self._replace(sides=self.sides + sides, storey=self.storey or place.storey, count=count)
            return inner.at(place.host) if place.host else inner
        if self.kind in WHOLE and not self.pointed:
            return place._replace(sides=place.sides + self.sides, storey=place.storey or self.storey)
        return self._replace(host=self.host.at(place) if self.host else place)


class Order(NamedTuple):
    action: str
    thing: Thing
    value: Any = None


class Wish(NamedTuple):
    """For a part that is wanted."""

    how: str = "some"  # or "more", "twice", "exactly" its count, or to "have" one, which one that stands will do for
    further: tuple[Order, ...] = ()  # for those that are new, or else those that stand


class Resize(NamedTuple):
    dimension: str  # height, width, depth, length, size or pitch
    how: str  # "to", "by" or "times"
    amount: float  # with its sign
    unit: str = ""  # storeys, metres, bays or degrees; none for so many usual steps


class Amount(NamedTuple):
    unit: str
    values: tuple[float, ...]
    preposition: str = ""
