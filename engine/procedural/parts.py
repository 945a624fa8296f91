"""Parts of a plan that any type of building can use: wings, courtyards, towers, setbacks and porches."""

from random import Random

from ..massing import MAX_BLOCKS, MAX_STOREYS, REACH, Block
from .brief import Brief


class Plan:
    """Blocks around a core that is centred on the origin, `half_width` by `half_depth` cells to each side."""

    def __init__(self, brief: Brief, rng: Random) -> None:
        self.brief, self.rng = brief, rng
        self.blocks: list[Block] = []
        self.half_width = self.half_depth = 0
        self.range_depth = 0  # of the ranges around a courtyard
        self.front = 0  # where the middle of the façade stands
        self.low_pitch = False
        # Most plans are symmetric; the rest put their optional parts on one side.
        self.mirror = "x" if rng.random() < 0.75 else ""

    def maybe(self, chance: float = 1.0) -> bool:
        """Whether to add an optional part."""
        return self.rng.random() < chance * self.brief.ornament

    def sized(self, *by_scale: tuple[int, ...]) -> int:
        return self.rng.choice(by_scale[self.brief.scale])

    def roof(self, ridge: str, form: str | None = None) -> str:
        form = form or self.brief.roof
        return {"gabled": f"gabled_{ridge}", "hipped": "low_hipped" if self.low_pitch else "hipped"}.get(form, form)

    def add(self, kind: str, x: tuple[int, int], y: tuple[int, int], storeys: int, roof: str, mirror: str = "") -> None:
        x0, x1, y0, y1 = (max(-REACH, min(REACH, edge)) for edge in (*x, *y))
        if x0 < x1 and y0 < y1 and len(self.blocks) < MAX_BLOCKS:
            self.blocks.append(Block(kind, mirror, max(1, min(storeys, MAX_STOREYS)), x0, x1, y0, y1, roof))

    def centre(self, half_width: int, half_depth: int) -> None:
        self.half_width, self.half_depth, self.front = half_width, half_depth, half_depth

    def hall(self, half_width: int, half_depth: int, storeys: int | None = None, roof: str | None = None) -> None:
        self.centre(half_width, half_depth)
        span = min(half_width, half_depth)
        self.low_pitch |= span > 2 or (span == 2 and self.rng.random() < 0.45)
        roof = roof or self.roof("x" if half_width >= half_depth else "y")
        self.add("body", (-half_width, half_width), (-half_depth, half_depth), storeys or self.brief.storeys, roof)

    def ring(self, half_width: int, half_depth: int, depth: int) -> None:
        """Four ranges around a courtyard."""
        w, d = max(half_width, depth + 2), max(half_depth, depth + 2)
        self.centre(w, d)
        self.range_depth = depth
        self.low_pitch = self.rng.random() < (0.7 if depth > 2 else 0.35)
        self.add("body", (-w, w), (d - depth, d), self.brief.storeys, self.roof("x"), "y")
        # Gabled side ranges stop at the others' ridges, to show only one pair of gables.
        short = depth // 2 if self.brief.roof == "gabled" and self.rng.random() < 0.5 else 0
        self.add("body", (w - depth, w), (short - d, d - short), self.brief.storeys, self.roof("y"), "x")

    def wings(self, width: int, length: int, mirror: str = "x") -> None:
        """Wings forward from the ends of the core: an L, a U or an H."""
        w, d = self.half_width, self.half_depth
        back = -d - (length if self.rng.random() < 0.3 else 0)
        self.add("body", (w - width, w), (back, d + length), self.brief.storeys, self.roof("y"), mirror)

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
        storeys = self.brief.storeys - rng.choice([0, 1, 1, 2]) if self.brief.storeys < 7 else rng.randint(1, 4)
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
        storeys = self.brief.storeys - rng.choice([0, 0, 1]) if self.brief.storeys < 7 else rng.randint(1, 4)
        self.add("body", (w - 1, w + rng.choice([1, 1, 2])), (near, near + 2), storeys, self.roof("x"), self.mirror)

    def dormers(self, limit: int) -> None:
        """Windows that break the eaves within `limit` cells of the middle: boxes on a mansard, else cross gables."""
        d, storeys = self.half_depth, self.brief.storeys
        if self.brief.roof == "mansard" and self.range_depth != 2:
            for left in range(self.rng.choice([1, 2]), limit, self.rng.choice([2, 3]))[:2]:
                self.add("dormer", (left, left + 1), (d - 1, d), storeys + 1, "flat", "xy")
        elif self.brief.roof != "flat" and limit > 2:
            # Ridges an odd number of cells apart could merge into a flat.
            left = self.rng.randrange(2 - self.half_width % 2, limit - 1, 2) if limit > 3 else limit - 2
            if self.low_pitch or self.range_depth == 2 or d < 2 or self.rng.random() < 0.5:
                self.add("dormer", (left, left + 2), (d - 2, d), storeys, "gabled_y", "xy")
            else:
                self.add("dormer", (left, left + 1), (d - 1, d), storeys + 1, "gabled_y", "xy")

    def gateway(self) -> None:
        """A way through the front range into the courtyard."""
        if self.brief.storeys > 1:
            self.add("arch", (-1, 1), (self.half_depth - self.range_depth, self.front), 1, "flat")

    def arcade(self, half_width: int) -> None:
        """The front of the ground floor, set back behind arches."""
        if self.brief.storeys > 1:
            self.add("arch", (-half_width, half_width), (self.half_depth - 1, self.half_depth), 1, "flat")

    def bridged_pavilion(self) -> None:
        """A block that stands apart at the side, reached by a covered bridge."""
        w, storeys = self.half_width, min(self.brief.storeys, self.rng.choice([2, 3, 4]))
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
            self.brief.storeys - self.rng.choice([1, 1, 2]),
            self.roof("x"),
            self.mirror,
        )

    def tower(self, x: tuple[int, int], y: tuple[int, int], rise: int, mirror: str = "") -> None:
        roofs = {block.roof for block in self.blocks if block.kind == "tower"}
        spire = self.rng.random() < (0.12 if self.brief.roof == "flat" else 0.85)
        roof = roofs.pop() if roofs else "hipped" if spire else "flat"
        wide = min(x[1] - x[0], y[1] - y[0]) > 4
        self.add("tower", x, y, self.brief.storeys + rise, "mansard" if wide and roof != "flat" else roof, mirror)

    def corner_towers(self, size: int, mirror: str) -> None:
        w, d = self.half_width + 1, self.half_depth + 1
        self.tower(
            (w - size, w), (d - size, d), self.rng.choice([1, 2] if self.brief.roof == "flat" else [1, 2, 2]), mirror
        )

    def entrance_tower(self, rise: int) -> None:
        self.front += 1
        self.tower((-1, 1), (self.front - 2, self.front), rise)

    def setbacks(self, half_width: int, half_depth: int, steps: int) -> None:
        """Tiers that step in as they rise. Only the top one takes the brief's roof, or all if they are skirts."""
        storeys = self.brief.storeys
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
                if self.brief.roof == "flat"
                else "low_hipped"
            )
            self.add("body", (-w, w), (-d, d), top, roof)
        self.centre(half_width, half_depth)

    def _porch_roof(self, ridge: str) -> str:
        if self.brief.roof == "flat" or self.rng.random() < 0.3:
            return "flat"
        return f"low_gabled_{ridge}" if self.brief.roof == "gabled" or self.rng.random() < 0.4 else "low_hipped"

    def portico(self, half_width: int = 1) -> None:
        storeys = 2 if self.brief.storeys > 2 and self.rng.random() < 0.3 else 1
        roof = self._porch_roof("y") if half_width == 1 else self._porch_roof("x")
        self.add("porch", (-half_width, half_width), (self.front - 1, self.front + 1), storeys, roof)

    def veranda(self) -> None:
        roof = self._porch_roof("x")
        storeys = 2 if self.brief.storeys > 1 and roof == "flat" and self.rng.random() < 0.4 else 1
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
        lean_to = self.brief.roof != "flat" and self.brief.storeys > 1
        self.add("porch", (-w, w), (d - 1, d + 1), 1, "low_gabled_x" if lean_to else "flat", "y")
        if min(w, d) > 2:
            self.add("porch", (w - 1, w + 1), (-d, d), 1, "low_gabled_y" if lean_to else "flat", "x")
