"""Blocks while they are being changed: what hangs on one goes along with it."""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

from ..brief.ground import areas_of, around, bounds_of, edges_of, ground_of, placed
from ..catalogue import CELL, DIRECTIONS
from ..errors import MansardError
from ..massing import MAX_STOREYS, REACH, Block
from ..massing.blocks import CLOSED_KINDS, MAIN_KINDS, SIDES
from .blocks import Blocks
from .grids import with_slant_moved, with_slant_pushed


class Carry(NamedTuple):
    """The pieces in a box that have lost their places may take those that lie some cells and storeys on."""

    box: Block
    shift: tuple[int, int, int]
    whole: bool = False  # the block's own pieces go too, from the box's base up, although they could stay


def turn_of(side: str) -> int:
    if side not in SIDES:
        raise MansardError(f"A side is one of {', '.join(SIDES)}, not {side!r:.40}")
    return SIDES.index(side)


def reach_of(block: Block, turn: int) -> int:
    """How far one of its faces lies, the way that it looks."""
    return (block.x1, block.y1, -block.x0, -block.y0)[turn % 4]


def pushed(block: Block, turn: int, cells: int) -> Block:
    edges = list(edges_of(block))
    edges[(1, 3, 0, 2)[turn % 4]] += cells if turn % 4 < 2 else -cells
    return placed(block, (edges[0], edges[1], edges[2], edges[3]))


@lru_cache(maxsize=8)  # each step of a drag starts from the same blocks
def _parents(blocks: tuple[Block, ...]) -> list[int]:
    """For each block, the one that it hangs on, or -1: the nearest to the main block of those that it touches."""
    grounds, parents, reached = [ground_of(block) for block in blocks], [-1] * len(blocks), [0]
    for parent in reached:
        near = grounds[parent] | around(grounds[parent])
        for number, own in enumerate(grounds):
            if number not in reached and own & near and blocks[parent].kind in CLOSED_KINDS:
                parents[number] = parent
                reached.append(number)
    # A tier, a dormer or an arch is of the smallest block that holds all of it.
    for number, own in enumerate(grounds[1:], 1):
        holders = [n for n, each in enumerate(grounds[:number]) if own <= each and blocks[n].kind in CLOSED_KINDS]
        if holders and parents[holder := min(holders, key=lambda n: len(grounds[n]))] != number:
            parents[number] = holder
    return parents


class Draft:
    def __init__(self, standing: Blocks) -> None:
        self.standing, self.grid = standing, standing.building.grid
        self.blocks = {block.name: block for block in standing.blocks}
        self.ways = standing.context.massing.access
        self.carries: list[Carry] = []
        self.new: list[str] = []  # the names of the blocks that were added

    def on(self, standing: Blocks) -> "Draft":
        """For another reading of the same building, which may number its cells otherwise."""
        (dx, dy, _), draft = ((self.standing.origin - standing.origin) / CELL).round().astype(int).tolist(), copy(self)
        draft.standing, draft.blocks = standing, {name: block.moved(dx, dy) for name, block in self.blocks.items()}
        draft.carries = [carry._replace(box=carry.box.moved(dx, dy)) for carry in self.carries]
        draft.ways = tuple(way._replace(x=way.x + dx, y=way.y + dy) for way in self.ways)
        return draft

    def find(self, name: str) -> Block:
        if (block := self.blocks.get(name) or self.blocks.get(self.standing.find(name).name)) is None:
            raise MansardError(f"The {self.standing.label(name)} has been deleted")
        return block

    def label(self, block: Block) -> str:
        return block.name if block.name in self.new else self.standing.label(block.name)

    @property
    def main(self) -> Block:
        return next(iter(self.blocks.values()))

    def children(self) -> dict[str, list[Block]]:
        blocks = list(self.blocks.values())
        pairs = list(zip(blocks, _parents(tuple(blocks)), strict=True))
        return {block.name: [each for each, parent in pairs if parent == n] for n, block in enumerate(blocks)}

    def move(self, block: Block, dx: int, dy: int, children: dict[str, list[Block]]) -> None:
        self.blocks[block.name] = block.moved(dx, dy)
        self.carries.append(Carry(block, (dx, dy, 0), whole=True))
        if self.grid.pushes:
            self.grid = with_slant_moved(self.grid, block.moved(*self.standing.first_cell), dx, dy)
        for child in children.pop(block.name, ()):
            self.move(child, dx, dy, children)

    def push(self, block: Block, turn: int, cells: int, children: dict[str, list[Block]]) -> None:
        """A child that spans the block stretches with it, and one that stands out from the face moves with that."""
        face, back, (dx, dy) = reach_of(block, turn), reach_of(block, turn + 2), (DIRECTIONS[turn] * cells).tolist()
        if face + back + cells < 1:
            raise MansardError(f"The {self.label(block)} cannot be less than one bay across")
        self.blocks[block.name] = pushed(block, turn, cells)
        self.carries.append(Carry(block, (dx, dy, 0)))
        if self.grid.pushes and cells:
            self.grid = with_slant_pushed(self.grid, block.moved(*self.standing.first_cell), turn, cells)
        for child in children.pop(block.name, ()):
            own_face, own_back = reach_of(child, turn), reach_of(child, turn + 2)
            within = ground_of(child) <= ground_of(block)
            spans = own_face >= face and own_back >= back
            # A wing beside the face keeps its own width.
            if spans and (within or child.kind not in CLOSED_KINDS or own_face > face or _lines(child, block, turn)):
                self.push(child, turn, cells, children)
            elif not spans and (own_face > face or (own_face == face and (within or child.kind == "tower"))):
                self.move(child, dx, dy, children)
            elif not spans and (over := own_face - face - cells) > 0:
                # Left standing past the new face, it is pushed in ahead of that.
                room = min(over, back - own_back) if within else over
                back_x, back_y = (-DIRECTIONS[turn] * room).tolist()
                self.move(child, back_x, back_y, children)
                if room < over:
                    self.blocks[child.name] = pushed(self.blocks[child.name], turn, room - over)

    def lift(self, block: Block, storeys: int, children: dict[str, list[Block]]) -> None:
        """What rose above it still does."""
        if block.storeys + storeys <= block.base:
            raise MansardError(f"The {self.label(block)} cannot have less than one storey")
        self.blocks[block.name] = block._replace(storeys=block.storeys + storeys)
        self.carries.append(Carry(block._replace(base=block.storeys), (0, 0, storeys), whole=True))
        self.carries.append(Carry(block, (0, 0, storeys)))
        for child in children.pop(block.name, ()):
            stands_on_it = ground_of(child) <= ground_of(block) and child.kind != "arch"
            above = child.storeys > block.storeys or (child.kind == "dormer" and child.storeys == block.storeys)
            if above and (stands_on_it or (child.kind == "tower" and child.storeys <= block.storeys + storeys)):
                self.lift(child, storeys, children)
            elif child.kind in ("arch", "porch") and child.storeys <= block.storeys:
                most = max(block.storeys + storeys - (child.kind == "arch"), 1)
                self.blocks[child.name] = child._replace(storeys=min(child.storeys, most))

    def finished(self) -> tuple[Block, ...]:
        """Raises MansardError unless they make one building, within the limits."""
        blocks = tuple(self.blocks.values())
        if not any(block.kind in CLOSED_KINDS for block in blocks):
            raise MansardError("That would leave the building no room")
        if max(block.storeys for block in blocks) > MAX_STOREYS:
            raise MansardError(f"That is taller than the limit of {MAX_STOREYS} storeys")
        x0, x1, y0, y1 = bounds_of(ground := _built_on(blocks))
        if max(x1 - x0, y1 - y0) > 2 * REACH:
            raise MansardError(f"That is longer than the limit of {2 * REACH} bays")
        if (count := len(areas_of(ground))) > 1 and count > len(areas_of(_built_on(self.standing.blocks))):
            raise MansardError("That would leave part of the building standing apart from the rest")
        first = min(blocks, key=lambda block: (block.kind not in MAIN_KINDS, block.kind not in CLOSED_KINDS))
        first = blocks[0] if blocks[0] is self.blocks.get(self.standing.blocks[0].name) else first
        return first, *(block for block in blocks if block is not first)


def _built_on(blocks: tuple[Block, ...]) -> frozenset[tuple[int, int]]:
    return ground_of(*(block for block in blocks if block.kind not in ("arch", "dormer")))


def _lines(child: Block, block: Block, turn: int) -> bool:
    """Whether it runs along the block as an aisle does, being longer this way than it stands out."""
    length = reach_of(child, turn) + reach_of(child, turn + 2)
    return length > 1 + max(reach_of(child, turn + side) - reach_of(block, turn + side) for side in (1, 3))
