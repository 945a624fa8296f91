"""The moves that draw a plan's rooms: a core, and the wings, bays and annexes round it."""

from .design import CENTRAL_SHAPES
from .sketch import Sketch, Span, centred

_WIDEST_ROUND = 7  # cells
_SETBACKS = ((), (0.7,), (0.55, 0.85))  # shares of the height, by their number


class Ranges(Sketch):
    def core(self, width: int, depth: int, storeys: int = 0, form: str = "", ridge: str = "") -> None:
        """The main block, about the origin. A round one takes about the same area."""
        design = self.design
        if design.shape in CENTRAL_SHAPES:
            width = depth = min(max(round((width * depth) ** 0.5), 2), _WIDEST_ROUND)
        elif design.roof == "mansard":
            width, depth = max(width, 3), max(depth, 3)
        if self.habits.symmetric and width > depth and width % 2:  # a portico is two cells wide, or four
            width += 1 if width < 5 else -1
        self.storeys, ridge = storeys or design.storeys, ridge or ("x" if width >= depth else "y")
        if self.storeys > 1 and width * depth < 4:  # no room for a stair
            width, depth = max(width, 2), max(depth, 2)
        self.frame(width, depth, depth if ridge == "x" else width)
        x, y, form = centred(width), centred(depth), form or design.roof
        self.add(design.type.kind, x, y, self.storeys, form, ridge, shape=design.shape, profile=design.profile)

    def wing(self, x: Span, reach: int, storeys: int = 0, form: str = "", place: str = "right", back: int = 0) -> None:
        """Forward from the core, with a roof that runs back into the core's."""
        storeys = storeys or self.storeys
        inner = self.y1 - max((self.range_depth or self.depth) // 2, 1)
        profile = "jettied" if self.design.profile == "jettied" and storeys > 1 else "plumb"
        y = self.y0 - back if back else inner, self.y1 + reach
        self.add("body", x, y, storeys, form, "y", place, profile=profile)

    def wings(self, width: int, reach: int, place: str = "x", storeys: int = 0, form: str = "") -> None:
        """From the ends of the core: an L, a U or an H."""
        self.wing((self.x1 - width, self.x1), reach, storeys, form, place, back=self.pick(0, 0, 1, 2))

    def bay(self, width: int, reach: int = 1, storeys: int = 0, form: str = "") -> None:
        """A projection from the middle of the front."""
        self.wing(self.middle(width), reach, storeys, form)
        self.front = self.y1 + reach

    def annex(self, length: int, depth: int, storeys: int, place: str, form: str = "", ahead: int = -1) -> None:
        """At the side, with its front `ahead` of the core's."""
        depth = min(depth, self.depth + max(ahead, 0))
        front = max(self.y1 + ahead, self.y0 + depth)
        inner = self.x1 - (self.design.shape == "square" and ahead <= 0 and self.width > 1)
        self.add("body", (inner, self.x1 + length), (front - depth, front), storeys, form, "x", place)

    def rear(self, storeys: int = 0) -> None:
        """A range at the back, anywhere along it."""
        width = min(self.pick(2, 2, 4) if self.width > 7 else 2, self.width)
        left = self.rng.randint(self.x0, self.x1 - width) if self.design.shape == "square" else self.middle(width)[0]
        storeys = storeys or (self.storeys - self.pick(0, 1, 1, 2) if self.storeys < 7 else self.rng.randint(1, 4))
        inner = self.y0 + (self.design.shape == "square")
        self.add("body", (left, left + width), (self.y0 - self.rng.randint(1, 3), inner), storeys, ridge="y")

    def extras(self, storeys: int = 0) -> None:
        """Service ranges, at the back and the side."""
        if self.maybe(1.4):
            self.rear(storeys)
        if self.maybe(0.8):
            storeys = storeys or min(self.storeys - 1, self.pick(1, 2))
            self.annex(self.pick(1, 2, 3), 2, storeys, self.sides, ahead=-self.pick(1, 2))

    def additions(self, most: int) -> None:
        """A cross wing, and a lower range at the side or the back, until a small building covers `most` cells."""
        spare, low = most - self.width * self.depth, max(1, self.storeys - 1)
        if self.design.ornament < 0.2:
            return
        if self.habits.symmetric:
            if spare >= 4:
                self.annex(1, 2, low, "x")
            return
        if self.width > 3 and spare >= 2 and self.design.shape == "square" and self.rng.random() < 0.75:
            reach = self.pick(1, 2) if spare >= 4 and self.width > 4 else 1
            # Under a flat roof, a lower wing gives the floor above a terrace.
            storeys = low if self.design.roof == "flat" else self.storeys
            self.wing((self.x1 - 2, self.x1), reach, storeys, place=self.side)
            spare -= 2 * reach
        if spare >= 2 and self.rng.random() < 0.7:
            self.annex(self.pick(1, 2) if spare >= 4 else 1, 2, low, self.other_side, ahead=self.pick(0, -1))
        elif spare >= 6:
            self.rear(low)

    def ring(self, width: int, depth: int, ranges: int = 2, storeys: int = 0, front: int = 0, form: str = "") -> None:
        """Four ranges, this many cells deep, round a courtyard. The one at the `front` may be lower."""
        self.frame(max(width, 2 * ranges + 2), max(depth, 2 * ranges + 2), ranges)
        self.range_depth, self.storeys = ranges, storeys or self.storeys
        x, y, front = (self.x0, self.x1), (self.y0, self.y1), front or self.storeys
        self.add("body", x, (y[0], y[0] + ranges), self.storeys, form, "x", "y" if front == self.storeys else "right")
        self.add("body", (x[1] - ranges, x[1]), y, self.storeys, form, "y", "x")
        if front != self.storeys:
            self.add("body", (x[0] + 1, x[1] - 1), (y[1] - ranges, y[1]), front, form, "x")

    def row(self, units: int, uneven: bool = False) -> None:
        """Houses side by side, a block each: from the middle outward, in mirrored pairs."""
        design, depth = self.design, self.pick(3, 4, 4, 5)
        ridge = "x" if self.habits.pitch[0] < 30 and depth == 4 else "y"
        self.frame(2 * units, depth, depth if ridge == "x" else 2)
        y, form = (self.y0, self.y1), self.lesser_form if design.roof != "shed" else "shed"
        for left in range(-(units % 2), self.x1, 2):
            place = "x" if left >= 0 else "right"
            self.add("body", (left, left + 2), y, self.storeys, form, ridge, place, profile=design.profile)
            if uneven and ridge == "y":
                y = self.y0 + self.pick(-2, -1, 0, 0, 1) * (depth > 3) - (depth == 3), self.y1 + self.pick(0, 0, 1)

    def setbacks(self, width: int, depth: int, steps: int, form: str = "flat") -> None:
        """Tiers that step in as they rise. The top one takes the design's roof, and the others this `form`."""
        storeys = self.design.storeys
        steps = min(steps, storeys - 1, (min(width, depth) - 2) // 2)
        tops = {max(round(share * storeys), 1) for share in _SETBACKS[steps]}
        self.tiers(width, depth, sorted({*tops, storeys}), form)

    def tiers(self, width: int, depth: int, tops: list[int], form: str, last: str = "") -> None:
        """Each a cell inside the one below, and up to its storey in `tops`. The `last` roof is the design's."""
        design = self.design
        self.core(width, depth, tops[0], form if tops[1:] else "")
        for inset, top in enumerate(tops[1:], 1):
            x, y = (self.x0 + inset, self.x1 - inset), (self.y0 + inset, self.y1 - inset)
            roof = form if top < tops[-1] else last or design.roof
            self.add(design.type.kind, x, y, top, roof, shape=design.shape, profile=design.profile)

    def slab(self, width: int, depth: int) -> None:
        """A tall core which, under a flat roof, steps back as its style likes to."""
        if self.design.roof == "flat" and self.rng.random() < self.habits.terraced:
            storeys, steps = self.design.storeys, 2 if self.habits.terraced > 0.8 else 1
            tops = sorted({max(storeys - step * self.pick(1, 2), 1) for step in range(steps + 1)})
            self.tiers(width, max(depth, 6), tops[-(width // 2 - 1 or 1) :], "flat")
        else:
            self.core(width, depth)

    def aisles(self, storeys: int, short: int = 0, place: str = "x") -> None:
        """Lean-tos along a hall whose gable is to the front."""
        roof = "flat" if self.design.roof == "flat" else "shed_right"
        self.add("hall", (self.x1, self.x1 + 1), (self.y0, self.y1 - short), storeys, roof, place=place)

    def transept(self, reach: int, depth: int, behind: int) -> None:
        """Across a nave, with this many cells of it `behind`."""
        back = self.y0 + behind
        self.add("hall", (self.x0 - reach, self.x1 + reach), (back, back + depth), self.storeys, ridge="x")

    def apse(self, width: int, storeys: int) -> None:
        """Half sunk in the back wall."""
        x = self.middle(width)
        radius, roof = (x[1] - x[0] + 1) // 2, "dome" if self.lesser_form == "flat" else "conical"
        self.add("hall", x, (self.y0 - radius, self.y0 - radius + x[1] - x[0]), storeys, roof, shape="round")
