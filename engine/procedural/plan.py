"""What a type's plan is drawn with: wings, courtyards, towers, setbacks and porches."""

from random import Random

from ..massing import MAX_STOREYS, REACH, Block
from ..massing.blocks import MAX_BLOCKS
from .design import Design


class Plan:
    """Blocks around a core that is centred on the origin, `half_width` by `half_depth` cells to each side."""

    def __init__(self, design: Design, rng: Random) -> None:
        self.design, self.rng = design, rng
        self.blocks: list[Block] = []
        self.half_width = self.half_depth = 0
        self.range_depth = 0  # of the ranges around a courtyard
        self.front = 0  # where the middle of the façade stands
        self.low_pitch = False
        # Most plans are symmetric; the rest put their optional parts on one side.
        self.mirror = "x" if rng.random() < 0.75 else ""

    def maybe(self, chance: float = 1.0) -> bool:
        """Whether to add an optional part."""
        return self.rng.random() < chance * self.design.ornament

    def sized(self, *by_scale: tuple[int, ...]) -> int:
        return self.rng.choice(by_scale[self.design.scale])

    def roof(self, ridge: str, form: str | None = None) -> str:
        form = form or self.design.roof
        return {"gabled": f"gabled_{ridge}", "hipped": "low_hipped" if self.low_pitch else "hipped"}.get(form, form)

    def add(self, kind: str, x: tuple[int, int], y: tuple[int, int], storeys: int, roof: str, mirror: str = "") -> None:
        x0, x1, y0, y1 = (max(-REACH, min(REACH, edge)) for edge in (*x, *y))
        kind = self.design.type.kind if kind == "body" else kind
        if x0 < x1 and y0 < y1 and len(self.blocks) < MAX_BLOCKS:
            self.blocks.append(Block(kind, mirror, max(1, min(storeys, MAX_STOREYS)), x0, x1, y0, y1, roof))

    def centre(self, half_width: int, half_depth: int) -> None:
        self.half_width, self.half_depth, self.front = half_width, half_depth, half_depth

    def centred_body(
        self, half_width: int, half_depth: int, storeys: int | None = None, roof: str | None = None
    ) -> None:
        self.centre(half_width, half_depth)
        span = min(half_width, half_depth)
        self.low_pitch |= span > 2 or (span == 2 and self.rng.random() < 0.45)
        roof = roof or self.roof("x" if half_width >= half_depth else "y")
        self.add("body", (-half_width, half_width), (-half_depth, half_depth), storeys or self.design.storeys, roof)

    def core(self, width: int, depth: int) -> None:
        """A small building's main block, of any size. Its ridge halves a span that is even, where there is one."""
        self.centre(width // 2, depth // 2)
        self.mirror = ""
        ridge = "x" if (depth % 2, depth) <= (width % 2, width) or depth == 1 else "y"
        ridge = "y" if width == 1 else ridge
        self.low_pitch = (depth if ridge == "x" else width) > 2 or self.rng.random() < 0.15
        roof = self.roof(ridge)
        roof = f"low_{roof}" if "gabled" in roof and min(width, depth) > 2 else roof
        self.add("body", (width // 2 - width, width // 2), (depth // 2 - depth, depth // 2), self.design.storeys, roof)

    def additions(self, most: int) -> None:
        """A cross wing, and lower ranges at the side or the back, until a small building covers `most` cells."""
        rng, core, storeys = self.rng, self.blocks[0], self.design.storeys
        spare, low = most - core.area, max(1, storeys - 1)
        pitch = "low_" if core.roof.startswith("low_gabled") else ""
        ends = [(core.x0, core.x0 + 2), (core.x1 - 2, core.x1)]
        rng.shuffle(ends)
        long, simple = core.x1 - core.x0 > 2, self.design.ornament < 0.2
        if long and spare >= 2 and not simple and rng.random() < 0.75:
            reach = rng.choice([1, 1, 2]) if spare >= 4 else 1
            spare -= 2 * reach
            across = (core.y1 - 1, core.y1 + reach) if rng.random() < 0.75 else (core.y0 - reach, core.y0 + 1)
            self.add("body", ends[0], across, storeys, pitch + self.roof("y"))
        elif core.x1 - core.x0 == 4 and core.roof == "gabled_x" and self.maybe(0.6):
            self.add("dormer", (-1, 1), (core.y1 - 1, core.y1), storeys, "gabled_y")
        for at_the_side in rng.sample([True, False], 2):
            if spare < 2 or simple:
                return
            reach = rng.choice([1, 2, 2]) if spare >= 4 else 1
            spare -= 2 * reach
            if at_the_side:
                along = (core.x0 - reach, core.x0 + 1) if ends[1][0] == core.x0 else (core.x1 - 1, core.x1 + reach)
                back = rng.choice([core.y0, core.y1 - 2])
                self.add("body", along, (back, back + 2), low, pitch + self.roof("x"))
            else:
                self.add("body", ends[1], (core.y0 - reach, core.y0 + 1), low, pitch + self.roof("y"))

    def extras(self) -> None:
        if self.maybe(0.7):
            self.outbuilding()
        if self.maybe(0.5):
            self.side_bays()

    def ring(self, half_width: int, half_depth: int, depth: int) -> None:
        """Four ranges around a courtyard."""
        w, d = max(half_width, depth + 2), max(half_depth, depth + 2)
        self.centre(w, d)
        self.range_depth = depth
        self.low_pitch = self.rng.random() < (0.7 if depth > 2 else 0.35)
        self.add("body", (-w, w), (d - depth, d), self.design.storeys, self.roof("x"), "y")
        # Gabled side ranges stop at the others' ridges, to show only one pair of gables.
        short = depth // 2 if self.design.roof == "gabled" and self.rng.random() < 0.5 else 0
        self.add("body", (w - depth, w), (short - d, d - short), self.design.storeys, self.roof("y"), "x")

    def wings(self, width: int, length: int, mirror: str = "x") -> None:
        """Wings forward from the ends of the core: an L, a U or an H."""
        w, d = self.half_width, self.half_depth
        back = -d - (length if self.rng.random() < 0.3 else 0)
        self.add("body", (w - width, w), (back, d + length), self.design.storeys, self.roof("y"), mirror)

    def bay(self, half_width: int, length: int, storeys: int, form: str | None = None) -> None:
        """A projection from the middle of the front, whose roof runs back into the core's."""
        back = self.half_depth - self.range_depth // 2 if self.range_depth else 0
        self.front = self.half_depth + length
        self.add("body", (-half_width, half_width), (back, self.front), storeys, self.roof("y", form))

    def outbuilding(self) -> None:
        """A range at the back, anywhere along it."""
        rng, w, d = self.rng, self.half_width, self.half_depth
        width = 4 if w > 5 and rng.random() < 0.4 else 2
        left = rng.randrange(-w, w - width + 1, 2)
        storeys = self.design.storeys - rng.choice([0, 1, 1, 2]) if self.design.storeys < 7 else rng.randint(1, 4)
        inner = 1 - d if self.range_depth else min(0, 2 - d)
        self.add(
            "body",
            (left, left + width),
            (-d - rng.randint(1, 3), inner),
            storeys,
            self.roof("y"),
            self.mirror if left > 0 else "",
        )

    def side_bays(self) -> None:
        rng, w, d = self.rng, self.half_width, self.half_depth
        near = rng.randint(-d, d - 2) if d < 2 else rng.randint(1 - d, d - 3)
        storeys = self.design.storeys - rng.choice([0, 0, 1]) if self.design.storeys < 7 else rng.randint(1, 4)
        self.add("body", (w - 1, w + rng.choice([1, 1, 2])), (near, near + 2), storeys, self.roof("x"), self.mirror)

    def dormers(self, limit: int) -> None:
        """Windows that break the eaves within `limit` cells of the middle: boxes on a mansard, else cross gables."""
        d, storeys = self.half_depth, self.design.storeys
        if self.design.roof == "mansard" and self.range_depth != 2:
            for left in range(self.rng.choice([1, 2]), limit, self.rng.choice([2, 3]))[:2]:
                self.add("dormer", (left, left + 1), (d - 1, d), storeys + 1, "flat", "xy")
        elif self.design.roof != "flat" and limit > 2:
            # Ridges an odd number of cells apart could merge into a flat.
            left = self.rng.randrange(2 - self.half_width % 2, limit - 1, 2) if limit > 3 else limit - 2
            if self.low_pitch or self.range_depth == 2 or d < 2 or self.rng.random() < 0.5:
                self.add("dormer", (left, left + 2), (d - 2, d), storeys, "gabled_y", "xy")
            else:
                self.add("dormer", (left, left + 1), (d - 1, d), storeys + 1, "gabled_y", "xy")

    def gateway(self) -> None:
        """A way through the front range into the courtyard."""
        if self.design.storeys > 1:
            self.add("arch", (-1, 1), (self.half_depth - self.range_depth, self.front), 1, "flat")

    def arcade(self, half_width: int) -> None:
        """The front of the ground floor, set back behind arches."""
        if self.design.storeys > 1:
            self.add("arch", (-half_width, half_width), (self.half_depth - 1, self.half_depth), 1, "flat")

    def bridged_pavilion(self) -> None:
        """A block that stands apart at the side, reached by a covered bridge."""
        w, storeys = self.half_width, min(self.design.storeys, self.rng.choice([2, 3, 4]))
        if storeys > 1 and w <= REACH - 6:
            self.add("body", (w + 2, w + 6), (-2, self.rng.choice([2, 3])), storeys, self.roof("y"), self.mirror)
            self.add("body", (w - 1, w + 3), (-1, 1), 2, self.roof("x"), self.mirror)
            self.add("arch", (w, w + 2), (-1, 1), 1, "flat", self.mirror)

    def annexes(self, length: int) -> None:
        """Lower ranges that carry on from the ends of the core."""
        w, d = self.half_width, max(1, min(self.half_depth - 1, 2))
        self.add(
            "body",
            (w - d, w + length),
            (-d, d),
            self.design.storeys - self.rng.choice([1, 1, 2]),
            self.roof("x"),
            self.mirror,
        )

    def tower(self, x: tuple[int, int], y: tuple[int, int], rise: int, mirror: str = "") -> None:
        roofs = {block.roof for block in self.blocks if block.kind == "tower"}
        spire = self.rng.random() < (0.12 if self.design.roof == "flat" else 0.85)
        roof = roofs.pop() if roofs else "hipped" if spire else "flat"
        wide = min(x[1] - x[0], y[1] - y[0]) > 4
        self.add("tower", x, y, self.design.storeys + rise, "mansard" if wide and roof != "flat" else roof, mirror)

    def corner_towers(self, size: int, mirror: str) -> None:
        w, d = self.half_width + 1, self.half_depth + 1
        self.tower(
            (w - size, w), (d - size, d), self.rng.choice([1, 2] if self.design.roof == "flat" else [1, 2, 2]), mirror
        )

    def entrance_tower(self, rise: int) -> None:
        self.front += 1
        self.tower((-1, 1), (self.front - 2, self.front), rise)

    def towers(self) -> None:
        if not self.mirror and self.half_width <= 3:
            self.corner_towers(2, "")
        elif self.half_width > 2 and self.rng.random() < 0.65:
            self.corner_towers(2, self.rng.choice(["x", "xy", "xy", ""] if self.half_depth > 1 else ["x", ""]))
        else:
            self.entrance_tower(self.rng.choice([1, 2]))

    def setbacks(self, half_width: int, half_depth: int, steps: int) -> None:
        """Tiers that step in as they rise. Only the top one takes the design's roof, or all if they are skirts."""
        storeys = self.design.storeys
        steps = min(steps, storeys - 1, min(half_width, half_depth) - 1)
        tops = sorted(self.rng.sample(range(1, storeys), steps))
        if steps and self.rng.random() < 0.6:
            tops[0] = min(tops[0], self.rng.choice([2, 3]))
        for inset, top in enumerate([*tops, storeys]):
            w, d = half_width - inset, half_depth - inset
            roof = (
                self.roof("x" if w >= d else "y")
                if top == storeys
                else "flat"
                if self.design.roof == "flat"
                else "low_hipped"
            )
            self.add("body", (-w, w), (-d, d), top, roof)
        self.centre(half_width, half_depth)

    def _porch_roof(self, ridge: str) -> str:
        if self.design.roof == "flat" or self.rng.random() < 0.3:
            return "flat"
        return f"low_gabled_{ridge}" if self.design.roof == "gabled" or self.rng.random() < 0.4 else "low_hipped"

    def porch(self) -> None:
        if self.range_depth:
            self.cloister()
            if self.maybe(0.4):
                self.portico()
        elif self.half_width <= 3 and not self.design.type.grand:
            self.lean_to()
        elif self.front == self.half_depth and self.rng.random() < 0.45:
            self.veranda()
        else:
            self.portico(2 if self.half_width > 4 and self.front == self.half_depth else 1)

    def lean_to(self) -> None:
        """Along a small building's front, as far as that is free. A pitched one would hide the windows upstairs."""
        core = self.blocks[0]
        pitched = core.roof if core.roof.endswith("gabled_y") else "low_gabled_x"
        roof = "flat" if self.design.roof == "flat" or core.storeys > 1 else pitched
        self.add("porch", (core.x0, core.x1), (core.y1 - 1, core.y1 + 1), 1, roof)

    def portico(self, half_width: int = 1) -> None:
        storeys = 2 if self.design.storeys > 2 and self.rng.random() < 0.3 else 1
        roof = self._porch_roof("y") if half_width == 1 else self._porch_roof("x")
        self.add("porch", (-half_width, half_width), (self.front - 1, self.front + 1), storeys, roof)

    def veranda(self) -> None:
        roof = self._porch_roof("x")
        storeys = 2 if self.design.storeys > 1 and roof == "flat" and self.rng.random() < 0.4 else 1
        self.add(
            "porch", (-self.half_width, self.half_width), (self.half_depth - 1, self.half_depth + 1), storeys, roof
        )

    def peristyle(self) -> None:
        w, d = self.half_width + 1, self.half_depth + 1
        hall = self.blocks[0]
        # Under a hall of one storey the porch's roof carries on over it.
        pitched = "low_hipped" if hall.storeys > 1 else hall.roof
        self.add("porch", (-w, w), (-d, d), 1, "flat" if hall.roof == "flat" else pitched)

    def cloister(self) -> None:
        """Arcades along a courtyard's sides."""
        w, d = self.half_width - self.range_depth, self.half_depth - self.range_depth
        lean_to = self.design.roof != "flat" and self.design.storeys > 1
        self.add("porch", (-w, w), (d - 1, d + 1), 1, "low_gabled_x" if lean_to else "flat", "y")
        if min(w, d) > 2:
            self.add("porch", (w - 1, w + 1), (-d, d), 1, "low_gabled_y" if lean_to else "flat", "x")
