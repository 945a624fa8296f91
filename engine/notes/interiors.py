"""Orders for rooms and their furniture."""

from ..catalogue import Tag, tagged
from ..errors import MansardError
from .things import Thing
from .work import Work

_IS_FURNITURE = tagged(Tag.FURNITURE)


def is_indoors(work: Work, thing: Thing) -> bool:
    return thing.kind in ("room", "furniture")


def added(work: Work, thing: Thing, how: str) -> tuple[Work, str]:
    raise MansardError("A note cannot do that yet")


def thinned(work: Work, thing: Thing, count: float | None) -> tuple[Work, str]:
    raise MansardError("A note cannot do that yet")


def removed(work: Work, thing: Thing) -> tuple[Work, str]:
    raise MansardError("A note cannot do that yet")


def redone(work: Work, thing: Thing) -> tuple[Work, str]:
    raise MansardError("A note cannot do that yet")


def repurposed(work: Work, thing: Thing, purpose: str) -> tuple[Work, str]:
    raise MansardError("A note cannot do that yet")
