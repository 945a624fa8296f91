"""A massing: the blocks that a building fills, with their roofs, entrances and stairwells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..validation import Malformed, validate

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
_MOST_ITEMS = 3000
_STOREYS = range(MAX_STOREYS + 1)
_STORED_VALUES = FIELD_VALUES | dict.fromkeys(("bottom", "top", "indoor", "porch", "undercroft"), _STOREYS)
_STORED_VALUES |= {"ridge": (-1, 0, 1), "corners": range(2 * MAX_STOREYS + 7)}
_SCHEMA = {
    "blocks": [{"kind": str, "mirror": str, "roof": str} | dict.fromkeys(("storeys", "x0", "x1", "y0", "y1"), int)],
    "access": [{"kind": str} | dict.fromkeys(("x", "y", "turn", "bottom?", "top?"), int)],
    "columns?": [{"corners": [int]} | dict.fromkeys(("x", "y", "indoor", "porch", "undercroft", "ridge"), int)],
    "origin?": [float],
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
    # The storeys that a stair or ladder joins. With no top, it goes as far as it is needed.
    bottom: int = 0
    top: int = 0


class Column(NamedTuple):
    """A cell whose storeys or roof, after edits, are not what the blocks make them. `Volume` explains the fields."""

    x: int
    y: int
    indoor: int
    porch: int
    undercroft: int
    ridge: int
    corners: tuple[int, ...]


@dataclass(frozen=True)
class Massing:
    blocks: tuple[Block, ...]
    access: tuple[Access, ...] = ()
    columns: tuple[Column, ...] = ()
    origin: tuple[float, ...] = (0, 0, 0)  # where cell (0, 0) has its floor, in the building file's frame

    def to_json(self) -> dict[str, Any]:
        def rows(items: Iterable[Any]) -> list[dict[str, object]]:
            return [
                {field: value for field, value in item._asdict().items() if item._field_defaults.get(field) != value}
                for item in items
            ]

        edited = {"columns": rows(self.columns), "origin": self.origin} if self.columns or any(self.origin) else {}
        return {"blocks": rows(self.blocks), "access": rows(self.access), **edited}

    @staticmethod
    def from_json(data: Any) -> "Massing":
        """Raises Malformed on anything but what `to_json` writes."""
        validate(data, _SCHEMA, "the massing")

        def items_of(kind: Any, rows: Any) -> tuple[Any, ...]:
            return tuple(kind(**{key: row[key] for key in kind._fields if key in row}) for row in rows)

        blocks, access = items_of(Block, data["blocks"]), items_of(Access, data["access"])
        columns = tuple(
            each._replace(corners=tuple(each.corners)) for each in items_of(Column, data.get("columns", ()))
        )
        if len(items := list[Any]([*blocks, *access, *columns])) > _MOST_ITEMS:
            raise Malformed(f"it has over {_MOST_ITEMS:,} parts")
        for item in items:
            allowed = _STORED_VALUES | {"kind": BLOCK_KINDS if isinstance(item, Block) else ACCESS_KINDS}
            for field, value in item._asdict().items():
                parts = value if field == "corners" and len(value) == 4 else [value]
                if any(part not in allowed[field] or isinstance(part, bool) for part in parts):
                    raise Malformed(f"{field} cannot be {value!r:.40}")
        if any(block.x0 >= block.x1 or block.y0 >= block.y1 for block in blocks):
            raise Malformed("a block has no size")
        if any(REACH in (item.x, item.y) for item in items[len(blocks) :]):
            raise Malformed(f"x and y must be below {REACH}")
        origin = tuple(float(value) for value in data.get("origin", (0, 0, 0)))
        if len(origin) != 3 or not all(abs(value) < 1e8 for value in origin):
            raise Malformed("origin is not a point")
        return Massing(blocks, access, columns, origin)
