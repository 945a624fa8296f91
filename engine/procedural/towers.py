"""The moves that draw towers, turrets and domes. Each does nothing in a design that has no towers."""

import numpy as np

from ..massing import Block, Cells
from ..massing.blocks import MAIN_KINDS, unmirrored
from ..massing.window import Window, beside
from .design import CENTRAL_SHAPES, TowerForm
from .sketch import Sketch, Span


class Towers(Sketch):
    def _clearing(self, x: Span, y: Span) -> int:
        """The storeys by which a tower here has to rise to stand clear of the roofs around it."""
        tower = Block("tower", "", 1, *x, *y, "flat")
        roofed = [block for block in self.blocks if block.kind in MAIN_KINDS]
        cells = Cells.of(roofed, Window.of([*unmirrored(roofed), tower]))
        footprint = cells.window.covered_by([tower])
        rim = footprint & ~np.all([beside(footprint, turn) for turn in range(4)], axis=0)
        heights = cells.corners.mean(axis=2) + (cells.ridge >= 0)
        return max(int(heights[rim].max(initial=0)) // 2 - self.storeys, 0) + 1

    def _cuts_a_round_core(self, x: Span, y: Span) -> bool:
        """No stair would fit in such a tower."""
        overlaps = x[0] < self.x1 and self.x0 < x[1] and y[0] < self.y1 and self.y0 < y[1]
        concentric = (sum(x), sum(y)) == (self.x0 + self.x1, self.y0 + self.y1)
        return self.blocks[0].shape in CENTRAL_SHAPES and overlaps and not concentric

    def tower(self, x: Span, y: Span, rise: int, place: str = "right", form: str = "") -> None:
        """`rise` storeys higher than the core. Its `form` is a shape, roof and profile, or else the design's."""
        if self.design.has("towers") and not self._cuts_a_round_core(x, y):
            shape, roof, profile = TowerForm(*form.split()) if form else self.design.tower
            self.add("tower", x, y, self.storeys + rise, roof, "", place, shape, profile)

    def corner_towers(self, place: str, rise: int = 1) -> None:
        self.tower((self.x1 - 1, self.x1 + 1), (self.y1 - 1, self.y1 + 1), rise, place)

    def turret(self, place: str, rise: int = 1) -> None:
        """One cell across, against the side wall at the front."""
        self.tower((self.x1, self.x1 + 1), (self.y1 - 1, self.y1), rise, place)

    def entrance_tower(self, rise: int = 0) -> None:
        """In the middle of the front, clear of the roof and `rise` storeys more."""
        x = self.middle(1)
        y = self.front + 1 - (x[1] - x[0]), self.front + 1
        if self.design.has("towers") and not self._cuts_a_round_core(x, y):
            self.front += 1
            self.tower(x, y, self._clearing(x, (y[0] - 1, y[1])) + rise)

    def crown(self, width: int, rise: int = 0) -> None:
        """Over the middle of the core, clear of its roof and `rise` storeys more: a drum, belvedere or plant room."""
        # A round core's stair has only its middle cell, which leaves none for a tower of odd width around it.
        lantern = self.blocks[0].shape in CENTRAL_SHAPES and self.width % 2 and self.blocks[0].kind != "hall"
        x = self.middle(1 if lantern else width)
        back = self.y0 + (self.depth - (x[1] - x[0])) // 2
        y = back, back + x[1] - x[0]
        self.tower(x, y, self._clearing(x, y) + rise)

    def towers(self) -> None:
        """Where they suit a plan that has none of its own."""
        if self.design.tower.roof in ("dome", "onion") and not self.range_depth:
            self.crown(2 if min(self.width, self.depth) > 2 else 1)
        elif self.design.shape in CENTRAL_SHAPES:
            self.tower((self.x1, self.x1 + 1), (-1, 0), 1, self.sides)
        elif self.width < 6:
            self.turret(self.other_side)
        elif self.rng.random() < 0.7:
            self.corner_towers(self.sides, self.pick(1, 1, 2))
        else:
            self.entrance_tower()
