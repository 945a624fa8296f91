"""What a prop's declaration says. Its classes, material, phrases and places all follow from it."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

Span = tuple[float, float]


class Body(NamedTuple):
    """One mesh that a prop may be built as."""

    form: str  # land, roof or wall for a rigid one; fence, band, storey or slope for one that fits a bay
    number: int  # of its class; none is ever reused
    builder: str  # in `primitives_library.builders.props`
    stations: str  # keys of `engine.dressing.stations.STATIONS`, to try in turn
    # The metres that it takes up. One number for x or y is a half width, and for z a height.
    x: Span | float = 0
    y: Span | float = 0
    z: Span | float = 0

    @property
    def name(self) -> str:
        return self.builder.partition(".")[2]


land, roof, wall, fence, band, storey, slope = (
    partial(Body, form) for form in ("land", "roof", "wall", "fence", "band", "storey", "slope")
)


@dataclass(frozen=True)
class Prop:
    kind: str  # as a brief names it
    phrases: str  # besides that, with commas between
    coat: str  # a finish of `engine.looks.materials.props`, and a colour
    bodies: tuple[Body, ...]  # the first that finds room is built
    near: str = ""  # phrases that it only approximates
    count: int = 1  # unless one is asked for
    swells: float = 1.0  # it is up to so many times as large on a large building
    wider: str = ""  # the kind that it is a case of
    scenic: bool = False  # a prompt may name it as part of the landscape, which is not built
    lettered: bool = False


def prop(kind: str, phrases: str, coat: str, *bodies: Body, **rest: Any) -> Prop:
    return Prop(kind, phrases, coat, bodies, **rest)
