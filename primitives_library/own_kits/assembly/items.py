"""One piece or item of dressing, as the assembly needs to know it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ....engine.building.file import Building
from ....engine.building.grid import Size
from ....engine.building.pieces import Pieces
from ....engine.catalogue import CELL, NET_EXTENTS, PIECE_CLASSES, Tag
from ....engine.catalogue.piece_class import PieceClass
from ....engine.conditions.damage import Damage
from ....engine.looks.variants import Variant, scatter
from ....engine.shaping.bend import NO_BEND, Bend
from ...builders.mesh import MIRROR
from .choices import Choices
from .surroundings import Spot, spots_of


class Look(Protocol):
    """How one of our kits would draw it."""

    @property
    def variant(self) -> int: ...
    @property
    def size(self) -> Size: ...
    @property
    def bend(self) -> Bend: ...
    @property
    def damage(self) -> Damage: ...


class Item(NamedTuple):
    index: int  # type: ignore[assignment]  # of its class
    look: Look
    spot: Spot
    position: np.ndarray  # in file units, from the massing's origin
    centre: np.ndarray  # in metres
    stretch: np.ndarray  # its object's scale
    chance: float

    @property
    def entry(self) -> PieceClass:
        return PIECE_CLASSES[self.index]

    @property
    def variant(self) -> Variant:
        return Variant(self.look.variant)

    @property
    def cell(self) -> np.ndarray:
        """The real metres of the one that its mesh is built for."""
        return np.asarray(np.multiply(self.look.bend.cell or self.look.size[:3], self.stretch))

    @property
    def height(self) -> float:
        """Of its box."""
        return round(float(self.cell[2] * 2 * NET_EXTENTS[self.index, 2] / CELL), 3)

    @property
    def lift(self) -> float:
        """By which its bend raises it."""
        return float(self.look.bend.shift[2] * self.stretch[2]) if self.look.bend.shift else 0.0

    @property
    def is_straight(self) -> bool:
        return self.look.bend._replace(cell=(), shift=()) == NO_BEND

    @property
    def is_shut(self) -> bool:
        """A door whose leaf is no object of its own."""
        return Tag.DOOR in self.entry.tags and Variant.OPEN not in self.variant

    @property
    def frame(self) -> tuple[object, ...]:
        """All that its `matrix` depends on."""
        return self.index, self.look.size, self.look.bend.cell, self.stretch.tobytes()

    def matrix(self, choices: Choices, stretched: bool) -> np.ndarray:
        """To its mesh's frame, from the kit's cell with z = 0 at its foot. A `stretched` storey becomes its own."""
        scale = self.cell / [choices.bay, choices.bay, choices.storey]
        scale = np.where([not self.entry.rigid, not self.entry.rigid, stretched], scale, 1)
        matrix = np.diag([*scale / self.stretch, 1])
        matrix[2, 3] = -self.height / 2 / self.stretch[2]
        return matrix

    @property
    def from_the_building(self) -> np.ndarray:
        """To its mesh's frame, from the building's metres."""
        cos, sin, pose = self.spot.facing.real, self.spot.facing.imag, np.eye(4)
        pose[:3, :3], pose[:3, 3] = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) * self.stretch, self.centre
        return np.linalg.inv(pose)


def items_in(building: Building, items: Pieces, looks: Sequence[Look]) -> Iterator[Item]:
    grid, positions = building.grid, items.positions - (building.massing.origin if building.massing else 0)
    places = spots_of(building, items), positions, grid.centres(items) * MIRROR, grid.fit(items)[1]
    # By place, so that a piece keeps its look through edits.
    return map(Item, items.classes.tolist(), looks, *places, scatter(items.positions).tolist())
