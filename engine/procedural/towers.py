"""The moves that draw towers, turrets and domes. Each does nothing in a design that has no towers."""

from ..massing.roofs import roof_of
from .sketch import Sketch, Span


class Towers(Sketch):
    @property
    def ridge_rise(self) -> int:
        """The whole storeys by which the core's roof rises."""
        main = self.blocks[0]
        corners, ridge = roof_of(main.roof, main.x1 - main.x0, main.y1 - main.y0)
        return (int((corners.max(axis=-1) + 2 * (ridge >= 0)).max()) + 1) // 2

    def tower(self, x: Span, y: Span, rise: int, place: str = "right", shape: str = "", roof: str = "") -> None:
        """`rise` storeys higher than the core."""
        design = self.design
        if design.has("towers"):
            shape, roof = shape or design.tower_shape, roof or design.tower_roof
            self.add(
                "tower", x, y, self.storeys + rise, self.habits.hip if roof == "hipped" else roof, "", place, shape
            )

    def corner_towers(self, place: str, rise: int = 1) -> None:
        self.tower((self.x1 - 1, self.x1 + 1), (self.y1 - 1, self.y1 + 1), rise, place)

    def turret(self, place: str, rise: int = 1) -> None:
        """One cell across, against the side wall at the front."""
        self.tower((self.x1, self.x1 + 1), (self.y1 - 1, self.y1), rise, place)

    def entrance_tower(self, rise: int) -> None:
        """In the middle of the front, rising this far above the ridge."""
        x = self.middle(1)
        if self.design.has("towers"):
            self.front += 1
            self.tower(x, (self.front - (x[1] - x[0]), self.front), self.ridge_rise + rise)

    def crown(self, width: int, rise: int = 0, shape: str = "", roof: str = "", behind: int = 0) -> None:
        """Over the middle of the core, rising this far above its ridge: a drum, a belvedere or a plant room."""
        x = self.middle(width)
        back = self.y0 + (self.depth - (x[1] - x[0])) // 2 - behind
        self.tower(x, (back, back + x[1] - x[0]), max(self.ridge_rise + rise, 1), shape=shape, roof=roof)

    def towers(self) -> None:
        """Where they suit a plan that has none of its own."""
        if self.design.tower_roof in ("dome", "onion") and not self.range_depth:
            self.crown(2 if min(self.width, self.depth) > 2 else 1)
        elif self.width < 6:
            self.turret(self.other_side)
        elif self.rng.random() < 0.7:
            self.corner_towers(self.sides, self.pick(1, 1, 2))
        else:
            self.entrance_tower(1)
