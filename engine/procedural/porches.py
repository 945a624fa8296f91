"""The moves that draw what is sheltered but open: porches, colonnades, canopies and archways."""

from ..massing.roofs import MAX_RISE, step_of
from .design import CENTRAL_SHAPES
from .roofs import span_of
from .sketch import Sketch, Span

_SMALL_FRONT = 4  # cells


class Porches(Sketch):
    def shelter(
        self, x: Span, y: Span, form: str = "", ridge: str = "", storeys: int = 1, place: str = "right"
    ) -> None:
        """A porch block, if the design has columns."""
        if self.design.has("columns"):
            self.add("porch", x, y, storeys, form, ridge, place)

    def _lean_to(self, side: str) -> str:
        """A roof of its own that falls to this side, which needs a wall above it."""
        flat = self.lesser_form == "flat" or self.storeys == 1 or self.design.has("balconies")
        return "flat" if flat else f"shed_{side}"

    def porch(self) -> None:
        """The one that suits a plan that has none of its own."""
        if self.range_depth > 1:
            self.cloister()
        elif self.design.shape in CENTRAL_SHAPES or self.front != self.y1:
            self.portico(2)
        elif self.habits.symmetric:
            self.portico(4 if self.width > 7 else 2, min(self.storeys, 2))
        elif self.design.type.grand and not self.habits.boardwalk:
            self.portico(2)
        elif self.habits.boardwalk:
            self.veranda()
        elif self.storeys > 1 or self.lesser_form == "flat":
            # Right across a small front, it would hide the ground storey.
            is_small = self.width <= _SMALL_FRONT and all(block.y1 <= self.y1 for block in self.blocks)
            self.veranda(1 if is_small else 0)
        else:
            self.stoop()

    def stoop(self) -> None:
        """Under a gable of its own, where no wing stands. A narrow front has it one cell wide."""
        taken = {x for block in self.blocks if block.y1 > self.y1 for x in range(block.x0, block.x1)}
        free = [x for x in range(self.x0, self.x1) if x not in taken]
        width = 2 if self.width > 3 and self.blocks[0].roof[-1] != "y" else 1
        if places := [x for x in free if x + width - 1 in free and len(free) > 1]:
            x = min(places, key=lambda x: abs(2 * x + width - self.x0 - self.x1))
            form = "flat" if self.lesser_form == "flat" else "gabled"
            self.shelter((x, x + width), (self.y1 - width + 1, self.y1 + 1), form, "y")

    def veranda(self, width: int = 0) -> None:
        """Along the whole front, or this much of its middle."""
        self.shelter(self.middle(width or self.width), (self.y1, self.y1 + 1), self._lean_to("front"))

    def portico(self, width: int, storeys: int = 1, reach: int = 1) -> None:
        """Under a pediment, before the middle of the front. One as high as the core joins its roof."""
        flat = self.lesser_form == "flat" and not self.habits.symmetric
        form = "flat" if flat else "hipped" if self.habits.hip != "hipped" else "gabled"
        if self.design.roof == "dome" and self.design.shape in CENTRAL_SHAPES and storeys >= self.storeys:
            # A pediment that ran into a dome would turn it into a vault.
            storeys, form = max(self.storeys - 1, 1), form if self.storeys > 1 else "flat"
        joins = storeys == self.storeys and self.design.shape == "square" and self.lesser_form != "flat"
        back = self.y1 - (self.range_depth or self.depth) // 2 if joins else self.front
        if storeys < self.storeys and not self.low_pitch and form == "gabled":
            form = "low_gabled_y" if self.width % 2 == 0 else form
        self.shelter(self.middle(width), (back, self.front + reach), form, "y", storeys)

    def canopy(self, width: int, reach: int = 1) -> None:
        """Flat, over the entrance."""
        self.shelter(self.middle(width), (self.front, self.front + reach), "flat")

    def peristyle(self, storeys: int = 0, form: str = "", ahead: int = 1, behind: int = 1) -> None:
        """Columns all round the core. As high as that, they carry its roof."""
        main = self.blocks[0]
        y = (self.y0 - behind, self.y1 + ahead) if main.shape == "square" else (self.y0 - 1, self.y1 + 1)
        # A steep roof closes over only so wide a span, so a wider core keeps its own, above a low colonnade.
        if not form and step_of(main.roof, self.width, self.depth) > 1 and span_of(main) + 2 > MAX_RISE + 1:
            storeys, form = 1, "flat"
        if self.design.has("columns"):
            x = self.x0 - 1, self.x1 + 1
            self.add("porch", x, y, storeys or self.storeys, form or main.roof, shape=main.shape)

    def cloister(self) -> None:
        """Walks along a courtyard's back and sides."""
        x0, x1 = self.x0 + self.range_depth, self.x1 - self.range_depth
        y0, y1 = self.y0 + self.range_depth, self.y1 - self.range_depth
        self.shelter((x0, x1), (y0, y0 + 1), self._lean_to("front"))
        if x1 - x0 > 3:
            self.shelter((x1 - 1, x1), (y0, y1), self._lean_to("left"), place="x")

    def gateway(self, storeys: int = 1) -> None:
        """An arch through the front range, or right through the core."""
        back = self.y1 - self.range_depth if self.range_depth else self.y0
        self.add("arch", self.middle(2), (back, self.front), storeys, "flat")

    def arcade(self, width: int) -> None:
        """The front of the ground floor, set back behind arches."""
        if self.storeys > 1 and self.depth > 2 and self.design.shape == "square":
            self.add("arch", self.middle(width), (self.y1 - 1, self.y1), 1, "flat")
