"""A list of blocks in the making, and the choices that every move of a plan shares."""

from random import Random
from typing import TypeVar

from ..building_types.style_habits import STYLE_HABITS
from ..massing import MAX_STOREYS, REACH, Block
from ..massing.blocks import MAX_BLOCKS
from .design import Design
from .roofs import LESSER_FORMS, roof_named

Span = tuple[int, int]
Choice = TypeVar("Choice")

_LOW_PITCH = 34  # degrees, below which a roof is laid at half a storey to the cell


def centred(length: int) -> Span:
    return length // 2 - length, length // 2


class Sketch:
    """Moves work from the frame: the cells x0 <= x < x1 and y0 <= y < y1 that the core covers.

    A move describes a block on the right. Its `place` may be "left", or a mirror: "x", "y" or "xy".
    """

    def __init__(self, design: Design, rng: Random) -> None:
        self.design, self.rng, self.habits = design, rng, STYLE_HABITS[design.style]
        self.blocks: list[Block] = []
        self.x0 = self.x1 = self.y0 = self.y1 = 0
        self.front = 0  # where the middle of the façade stands
        self.range_depth = 0  # of the ranges around a courtyard
        self.storeys = design.storeys  # of the core
        self.low_pitch = False
        self.lesser_form = LESSER_FORMS.get(design.roof, design.roof)
        self.side, self.other_side = rng.choice([("right", "left"), ("left", "right")])
        # Most large plans are symmetric; the rest put their optional parts on one side.
        self.sides = "x" if rng.random() < 0.75 or self.habits.symmetric else self.side

    @property
    def width(self) -> int:
        return self.x1 - self.x0

    @property
    def depth(self) -> int:
        return self.y1 - self.y0

    def maybe(self, chance: float = 1.0) -> bool:
        """Whether to add an optional part."""
        return self.rng.random() < chance * self.design.ornament

    def pick(self, *options: Choice) -> Choice:
        return self.rng.choice(options)

    def sized(self, *by_scale: tuple[Choice, ...]) -> Choice:
        """One of the options for a small, a medium or a large building."""
        return self.rng.choice(by_scale[self.design.scale])

    def middle(self, width: int) -> Span:
        """Across the middle of the frame: this wide, or a cell wider if that is what centres it."""
        inset = max(self.width - width, 0) // 2
        return self.x0 + inset, self.x1 - inset

    def frame(self, width: int, depth: int, span: int) -> None:
        """`span` is that of the main roof, whose slope the roofs that join it will share."""
        (self.x0, self.x1), (self.y0, self.y1) = centred(width), centred(depth)
        self.front = self.y1
        self.low_pitch = span % 2 == 0 and (span > 4 or max(self.design.type.pitch) < _LOW_PITCH)

    def add(
        self,
        kind: str,
        x: Span,
        y: Span,
        storeys: int,
        form: str = "",
        ridge: str = "",
        place: str = "right",
        shape: str = "square",
        profile: str = "plumb",
    ) -> None:
        """The roof is by default of the lesser form, with its ridge along the block."""
        across, along = x[1] - x[0], y[1] - y[0]
        ridge = ridge or ("x" if across >= along else "y")
        span, form = along if ridge == "x" else across, form or self.lesser_form
        form = "gabled" if form == "mansard" and span < 3 else form
        # A low roof is kept for what stands against a higher wall, so as to stay under that wall's eaves.
        low = span % 2 == 0 and (self.low_pitch or (storeys < self.storeys and span > 2))
        roof = roof_named(self.habits.hip if form == "hipped" else form, ridge, low)
        block = Block(kind, "", max(1, min(storeys, MAX_STOREYS)), *x, *y, roof, shape=shape, profile=profile)
        for each in self._placed(block, place):
            x0, x1, y0, y1 = (max(-REACH, min(REACH, edge)) for edge in (each.x0, each.x1, each.y0, each.y1))
            if x0 < x1 and y0 < y1 and len(self.blocks) < MAX_BLOCKS:
                self.blocks.append(each._replace(x0=x0, x1=x1, y0=y0, y1=y1))

    def _placed(self, block: Block, place: str) -> list[Block]:
        """A mirror is about the origin, so a frame that is off centre needs its copies written out."""
        if place == "right":
            return [block]
        dx, dy = self.x0 + self.x1, self.y0 + self.y1
        if place != "left" and not (dx and "x" in place) and not (dy and "y" in place):
            return [block._replace(mirror=place)]
        images = block._replace(mirror="x" if place == "left" else place).copies()
        moved = [
            each.moved(dx * (each.x0 != block.x0 or place == "left"), dy * (each.y0 != block.y0)) for each in images
        ]
        return moved[-1:] if place == "left" else list(dict.fromkeys(moved))
