"""A sampled massing while rules make it agree with a brief."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any

from ...brief.block_parts import BlockPart, parts_among
from ...brief.conflicts import ON_STRAIGHT_WALLS
from ...brief.document import Brief, value_at, wants
from ...brief.ground import Ground, Rectangle, bounds_of, ground_of, placed, shifted, size_in_cells
from ...brief.roles import BODY, CLOSED, DOMES, OPEN, roles_of, with_role
from ...building.grid import Grid
from ...building_types.declaration import BuildingType
from ...catalogue.stairs import highest_storey
from ...massing import MAX_STOREYS, REACH, Block
from ...massing.blocks import FRONT, SIDES
from ...massing.roofs import form_of
from ...procedural.roofs import LESSER_FORMS, roof_named
from ...shaping.rounds import STAIR_IN_A_QUARTER
from .tidying import tidied_blocks

_STEEP_SPAN = 7  # cells, beyond which a roof takes the low pitch


def turned(block: Block, turns: int = 1) -> Block:
    """About the origin, by quarter turns."""
    for _ in range(turns % 4):
        form, _, end = block.roof.rpartition("_")
        after = {"x": "y", "y": "x", **dict(zip(SIDES, (*SIDES[1:], SIDES[0]), strict=True))}
        roof = f"{form}_{after[end]}" if end in after else block.roof
        block = placed(block, (-block.y1, -block.y0, block.x0, block.x1))._replace(roof=roof)
    return block


def roofed(block: Block, form: str, ridge: str = "", low: bool = False) -> Block:
    """With a roof of a brief's form. Its ridge runs along the block, unless an axis is given."""
    width, depth = size_in_cells(block)
    ridge = ridge or ("x" if (width >= depth) != (form == "sawtooth") else "y")
    span = min(width, depth) if form == "hipped" else depth if ridge == "x" else width
    form = "hipped" if form == "mansard" and min(width, depth) < 3 else form
    return block._replace(roof=roof_named(form, ridge, span > _STEEP_SPAN or (low and span % 2 == 0)))


def ridge_of(block: Block) -> str:
    return block.roof[-1] if block.roof.endswith(("_x", "_y")) else ""


@dataclass
class Draft:
    blocks: tuple[Block, ...]  # with no mirror. The first is the main one.
    grid: Grid
    brief: Brief
    kind: BuildingType
    rng: Random
    pitched: Callable[[tuple[Block, ...]], tuple[Block, ...]]  # gives each roof that has none its usual pitch

    @property
    def main(self) -> Block:
        return self.blocks[0]

    @property
    def is_curved(self) -> bool:
        return self.main.shape in ("round", "octagon")

    @property
    def is_a_tower(self) -> bool:
        return self.main.kind == "tower" or self.kind.stacked

    @property
    def is_a_hub(self) -> bool:
        """Whether it is a low dome that others may stand round, as in a base on the moon."""
        return self.is_curved and self.main.roof in DOMES and self.main.storeys < 3 and self.kind.family != "sacred"

    @property
    def storeys(self) -> int:
        return max(block.storeys for block in self.having(*BODY))

    @property
    def form(self) -> str:
        """That of the main roof, as a lesser block would repeat it."""
        form = form_of(self.main.roof).said
        return "swept" if self.main.roof == "swept" else LESSER_FORMS.get(form, form)

    @property
    def is_low(self) -> bool:
        return self.main.roof.startswith("low_")

    @property
    def least_span(self) -> int:
        """Of the main block: an attic and a mansard need a cell between their slopes, and a sawtooth two teeth."""
        return 3 if self.brief.get("storeys", 0) % 1 or self.said("roof.form") in ("mansard", "sawtooth") else 1

    @property
    def needs_straight_walls(self) -> bool:
        return bool(wants(self.brief, *ON_STRAIGHT_WALLS, "dormer") or self.brief.get("storeys", 0) % 1)

    @property
    def highest_storey(self) -> float:
        """The metres that its stair can climb. In a round plan with no middle cell, that has a quarter of a circle."""
        if all(block.kind == "hall" or block.storeys < 2 for block in self.having(*BODY)):
            return inf
        in_a_quarter = self.is_curved and min(size_in_cells(self.main)) % 2 == 0
        cell = min(*self.grid.columns, *self.grid.rows) * (STAIR_IN_A_QUARTER if in_a_quarter else 1)
        return round(float(highest_storey(cell, self.grid.wall)) - 0.01, 2)

    @property
    def is_sided(self) -> bool:
        return any(part.get("side") in ("left", "right") for part in self.brief.get("parts", ()))

    @property
    def roles(self) -> tuple[str, ...]:
        return roles_of(self.blocks)

    def said(self, path: str) -> Any:
        return value_at(self.brief, path)

    def asks(self, kind: str) -> list[Brief]:
        return [part for part in self.brief.get("parts", ()) if part["kind"] == kind]

    def wanted(self, *kinds: str, **said: str | int) -> list[Brief]:
        """The parts of these kinds that are asked for, and of which this is said."""
        asks = (ask for kind in kinds for ask in self.asks(kind) if ask.get("count") != 0)
        return [ask for ask in asks if said.items() <= ask.items()]

    def having(self, *roles: str) -> list[Block]:
        return with_role(self.blocks, *roles)

    def ground(self, *roles: str) -> Ground:
        return ground_of(*self.having(*roles))

    def bounds(self, *roles: str) -> Rectangle:
        return bounds_of(self.ground(*roles))

    def parts(self, kind: str) -> list[BlockPart]:
        return parts_among(self.blocks, kind)

    def new(self, kind: str, edges: Rectangle, storeys: int, roof: str = "flat", shape: str = "square") -> Block:
        return Block(kind, "", min(storeys, MAX_STOREYS), *edges, roof, shape=shape)

    def add(self, *blocks: Block) -> bool:
        """Unless the building would then be beyond the limit."""
        x0, x1, y0, y1 = bounds_of(ground_of(*self.blocks, *blocks))
        if fits := max(x1 - x0, y1 - y0) <= 2 * REACH:
            self.blocks += blocks
        return fits

    def swap(self, old: Block, new: Block) -> None:
        self.blocks = tuple(new if block == old else block for block in self.blocks)

    def remove(self, blocks: Iterable[Block]) -> None:
        """The main block stays."""
        gone = set(blocks)
        self.blocks = (self.main, *(block for block in self.blocks[1:] if block not in gone))
        self.tidy()

    def tidy(self) -> None:
        self.blocks = tidied_blocks(self.blocks)

    def flip(self) -> None:
        """Left for right."""
        self.blocks = tuple(block.flipped(0) for block in self.blocks)

    @contextmanager
    def facing(self, side: str) -> Iterator[None]:
        """With that side turned to the front, so that a rule is written for one side only."""
        turns = FRONT - SIDES.index(side)
        self.blocks = tuple(turned(block, turns) for block in self.blocks)
        yield
        self.blocks = tuple(turned(block, -turns) for block in self.blocks)

    def frontages(self, *roles: str, past_porches: bool = False) -> list[Rectangle]:
        """The runs of front wall of these blocks that nothing stands before, as the rows of cells behind them."""
        built = self.ground(*CLOSED, *OPEN * (not past_porches))
        foremost = dict(sorted(built))
        passages = self.ground("gateway")
        walls = {cell for cell in self.ground(*roles) - shifted(built, 3) - passages if foremost[cell[0]] == cell[1]}
        runs: list[Rectangle] = []
        for x, y in sorted(walls):
            goes_on = runs and runs[-1][1:3] == (x, y)
            runs.append((runs.pop()[0] if goes_on else x, x + 1, y, y + 1))
        return sorted(runs, key=lambda run: (run[0] - run[1], -run[3]))

    def storeys_at(self, ground: Ground) -> int:
        """Of the highest closed block there."""
        return max((block.storeys for block in self.having(*CLOSED) if ground_of(block) & ground), default=0)
