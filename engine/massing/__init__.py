"""A massing: a building's blocks, the cells that they have come to be, and its entrances and stairs."""

from dataclasses import dataclass

from ..catalogue import CELL
from .blocks import FRONT, MAX_STOREYS, REACH, ROOFS, Access, Block, unmirrored
from .cells import Cells

__all__ = ["FRONT", "MAX_STOREYS", "REACH", "ROOFS", "Access", "Block", "Cells", "Massing"]


@dataclass(frozen=True)
class Massing:
    """The pieces follow the cells. Edits change those directly, and the blocks then only describe them."""

    blocks: tuple[Block, ...]
    cells: Cells
    access: tuple[Access, ...] = ()
    origin: tuple[float, ...] = (0, 0, 0)  # where cell (0, 0) has its floor, in the building file's frame

    @staticmethod
    def of(blocks: tuple[Block, ...]) -> "Massing":
        return Massing(blocks, Cells.of(blocks))

    def renumbered(self, dx: int, dy: int) -> "Massing":
        """In the same place, with these added to the number of every cell."""
        x, y, z = self.origin
        return Massing(
            tuple(block.moved(dx, dy) for block in unmirrored(self.blocks)),
            self.cells.moved(dx, dy),
            tuple(way._replace(x=way.x + dx, y=way.y + dy) for way in self.access),
            (x - dx * CELL, y - dy * CELL, z),
        )
