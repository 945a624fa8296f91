"""A massing: the blocks that a building fills, with their roofs, entrances and stairwells."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

# Cells run from -REACH to REACH - 1 in x and y. The front faces +y.
REACH = 12
FRONT = 1
MAX_STOREYS = 20
MAX_BLOCKS = 16

# A dormer only lifts the roof of what it stands on. An arch opens the lowest storeys: an arcade, a gateway or a bridge.
BLOCK_KINDS = ("body", "tower", "dormer", "porch", "arch")
CLOSED_KINDS = BLOCK_KINDS[:2]
ACCESS_KINDS = ("stair", "long_stair", "ladder", "door", "gate")
MIRRORS = ("", "x", "y", "xy")
# A gable's letter is the axis that its ridge runs along.
ROOFS = ("flat", "hipped", "low_hipped", "mansard", "gabled_x", "gabled_y", "low_gabled_x", "low_gabled_y")

_EDGES = range(-REACH, REACH + 1)
FIELD_VALUES: dict[str, Sequence[object]] = {
    "mirror": MIRRORS,
    "storeys": range(1, MAX_STOREYS + 1),
    **dict.fromkeys(("x0", "x1", "y0", "y1", "x", "y"), _EDGES),
    "roof": ROOFS,
    "turn": range(4),
}


class Block(NamedTuple):
    """A box on the ground over cells x0 <= x < x1 and y0 <= y < y1. Blocks overlap freely."""

    kind: str
    mirror: str  # the coordinates whose sign is flipped to make further copies
    storeys: int
    x0: int
    x1: int
    y0: int
    y1: int
    roof: str

    def copies(self) -> list["Block"]:
        blocks = [self]
        if "x" in self.mirror:
            blocks += [b._replace(x0=-b.x1, x1=-b.x0) for b in blocks]
        if "y" in self.mirror:
            blocks += [b._replace(y0=-b.y1, y1=-b.y0) for b in blocks]
        return blocks


class Access(NamedTuple):
    """A way in or up at a cell. `turn` is the side that an entrance is on, or that a climber steps off to."""

    kind: str
    x: int
    y: int
    turn: int


@dataclass(frozen=True)
class Massing:
    blocks: tuple[Block, ...]
    access: tuple[Access, ...] = ()

    def to_json(self) -> dict[str, list[dict[str, object]]]:
        return {
            "blocks": [block._asdict() for block in self.blocks],
            "access": [item._asdict() for item in self.access],
        }

    @staticmethod
    def from_json(data: Any) -> "Massing":
        """Raises KeyError, TypeError or ValueError on anything but what `to_json` writes."""
        massing = Massing(tuple(Block(**row) for row in data["blocks"]), tuple(Access(**row) for row in data["access"]))
        for rows, kinds in ((data["blocks"], BLOCK_KINDS), (data["access"], ACCESS_KINDS)):
            for field, value in (pair for row in rows for pair in row.items()):
                if value not in (kinds if field == "kind" else FIELD_VALUES[field]):
                    raise ValueError(f"{field} cannot be {value!r}")
        return massing
