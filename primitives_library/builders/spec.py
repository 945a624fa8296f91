"""What a builder is asked for. Lengths are in metres, about the centre of the class's box, along the file's axes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...engine.building.grid import OFFICIAL_GRID, SLAB, Size
from ...engine.catalogue import CELL, CLASS_INDEX, IS_THIN
from ...engine.catalogue.piece_class import PieceClass
from ...engine.conditions.damage import NO_DAMAGE, Damage
from ...engine.looks.style import Style, growth_of
from ...engine.looks.variants import Variant
from ...engine.shaping.bend import NO_BEND, Bend


def footing(slab: float) -> float:
    """How far below a grid's zero a building meets the land.

    Ours stand on zero, half a slab under their floor. Official ones stand on their slab's underside.
    """
    return float(np.interp(slab, (SLAB, OFFICIAL_GRID.slab), (0, OFFICIAL_GRID.slab / 2)))


@dataclass(frozen=True)
class Spec:
    entry: PieceClass
    style: Style
    variant: Variant
    size: Size
    bend: Bend = NO_BEND
    damage: Damage = NO_DAMAGE

    @property
    def is_curved(self) -> bool:
        """Whether it is bent round a corner of a round plan, which then has no quoins, posts or hips."""
        return self.bend.is_curved

    @property
    def lean(self) -> float:
        """Of a tapered block's wall: the metres that its middle moves in plan, in each metre up."""
        if len(levels := self.bend.levels) < 2:
            return 0.0
        rates = np.subtract(levels[0][2:], levels[1][2:]) / (levels[1][0] - levels[0][0])
        return float(np.hypot(*rates * self.bend.axis))

    @property
    def is_thin(self) -> np.ndarray:
        return IS_THIN[CLASS_INDEX[self.entry.name]]

    @cached_property
    def half(self) -> tuple[float, float, float]:
        """Half the class's real box."""
        in_cell = np.multiply(self.entry.half_extents, self.size[:3]) / CELL
        x, y, z = np.where(self.is_thin, (self.face, self.face, self.size.slab / 2), in_cell).tolist()
        return x, y, z

    @property
    def face(self) -> float:
        """From a grid line to the face of an outer wall."""
        return self.size.wall / 2

    @property
    def floor(self) -> float:
        """The level of the floor, for a piece that stands on a grid line."""
        return self.size.slab / 2 - self.half[2]

    @property
    def ceiling(self) -> float:
        return self.half[2] - self.size.slab / 2

    @property
    def foot(self) -> float:
        """Where an upright piece starts: on the land, or on the piece below."""
        return -self.half[2] - footing(self.size.slab) * (Variant.GROUND in self.variant)

    @property
    def growth(self) -> float:
        """How much larger than in a house the parts are drawn."""
        return growth_of(self.size.rise)
