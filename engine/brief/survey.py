"""What stands: a building's shape and size, from its pieces, their bends and its grid.

A stored massing only says where to look. It counts where its walls, floors and roofs are all there; otherwise the cells
are inferred from the bare pieces.
"""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_ROOF, IS_WALL
from ..editing.context import EditContext
from ..editing.measuring import standing_facades
from ..errors import MansardError
from ..massing import Block, Massing
from ..massing.blocks import CLOSED_KINDS, unmirrored
from ..massing.cells import PORCH, ROOF
from ..massing.outline import describing
from ..massing.roofs import form_of, slope_axis
from ..massing.window import beside
from ..shaping import height_of
from ..shaping.shown import shapes_shown
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, ROOFING, SLABS
from .extent import extent_of
from .ground import Ground, ground_of, size_in_cells
from .measuring import roof_forms
from .outlines import plan_of
from .roles import ALOFT, ATTIC, BODY, CLOSED, CROWNS, with_role
from .sizes import footprint

_MOST_OF_IT, _ALL_BUT_A_DOOR = 0.75, 0.9


def _is_whole(context: EditContext) -> bool:
    """Whether every stored block has the pieces that close it."""
    if not (order := context.stored):
        return False
    closing = (ROOFING | SLABS | IS_FACADE)[order.roles]
    stands, (x, y, _) = context.occupancy.states[order.within(context.window)] > 0, order.points.T
    for block in unmirrored(order.massing.blocks):
        own = closing & (abs(x + 1 - block.x0 - block.x1) <= block.x1 - block.x0)
        own &= abs(y + 1 - block.y0 - block.y1) <= block.y1 - block.y0
        if stands[own].sum() < _ALL_BUT_A_DOOR * own.sum():
            return False
    return True


class Survey:
    """Cells are numbered as in its own window."""

    def __init__(self, building: Building) -> None:
        self.building, self.pieces, self.grid = building, building.pieces, building.grid
        context = EditContext(building)
        self._context = context = context if _is_whole(context) else EditContext(replace(building, massing=None))
        self.cells, self.origin = context.infer().cells, context.origin
        if not self.cells.indoor.any():
            raise MansardError("These pieces mark out no room")
        self.places = self.places_of(self.pieces)
        self.enclosed = self.ground_where(self.cells.indoor > 0)

    def places_of(self, items: Pieces) -> np.ndarray:
        """In cells."""
        return (items.positions - self.origin) / CELL

    def ground_where(self, columns: np.ndarray) -> Ground:
        return frozenset(map(tuple, (np.argwhere(columns) + self.cells.window[:2]).tolist()))

    def _stands(self, block: Block) -> bool:
        cells, window = self.cells, self.cells.window
        if min(block.x0 - window.x, block.y0 - window.y) < 0:
            return False
        area = window.area(block)
        if block.kind == "arch":
            return bool((cells.use[area][..., 0] == PORCH).any())
        heights = cells.indoor if block.kind in CLOSED_KINDS else cells.storeys
        return block.kind != "dormer" and (heights[area] >= block.storeys).sum() >= _MOST_OF_IT * block.area

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        if (massing := self.building.massing) and massing.blocks:
            dx, dy, _ = np.rint((massing.origin - self.origin) / CELL).astype(int).tolist()
            stored = [block.moved(dx, dy) for block in unmirrored(massing.blocks)]
            if self._stands(stored[0]):
                return tuple(filter(self._stands, stored))
        return describing(self.cells)

    @property
    def massing(self) -> Massing:
        return Massing(self.blocks, self.cells, origin=tuple(self.origin.tolist()))

    @property
    def windows(self) -> str:
        order = self._context.stored or SlotOrder(self.massing)
        return standing_facades(order, self._context.occupancy)[0]["windows"]

    def over(self, ground: Ground) -> np.ndarray:
        """The pieces in these cells, or on their sides and corners."""
        points = {(2 * x + dx, 2 * y + dy) for x, y in ground for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        return np.array([(x, y) in points for x, y in np.rint(2 * self.places[:, :2]).astype(int).tolist()], bool)

    @cached_property
    def _shapes(self) -> list[frozenset[str]]:
        return shapes_shown(self.building)

    def shapes(self, block: Block, kinds: np.ndarray, lowest: float) -> set[str]:
        """That the bends give its pieces of some classes, from a storey up."""
        chosen = self.over(ground_of(block)) & kinds[self.pieces.classes] & (self.places[:, 2] >= lowest)
        return {shape for index in np.flatnonzero(chosen) for shape in self._shapes[index]}

    def shape_of(self, block: Block) -> str:
        """A quarter stays square where a neighbour touches it, and half of them must be free."""
        walls = self.over(ground_of(block)) & IS_WALL[self.pieces.classes]
        own = np.flatnonzero(walls & (self.places[:, 2] // 1 == block.storeys - 1))
        bent = self.places[[index for index in own if block.shape in self._shapes[index]], :2]
        sides = np.sign(2 * bent + 1 - (block.x0 + block.x1, block.y0 + block.y1))
        free = sum(bool((sides * quarter >= 0).all(axis=1).any()) for quarter in product((1, -1), repeat=2))
        return block.shape if free >= 2 else "square"

    def has_its_roof(self, block: Block) -> bool:
        """Where its outline is in the bends."""
        shapes, curve = self.shapes(block, IS_ROOF, block.storeys), form_of(block.roof).curve
        if curve or block.roof == "conical":
            return curve in shapes if curve else bool(shapes & {"round", "octagon"})
        plan = size_in_cells(block)
        if form_of(block.roof).said == "sawtooth" and plan[slope_axis(block.roof, *plan)] < 3:  # one tooth
            return False
        return bool((self.cells.peak[self.cells.window.area(block)] > 2 * block.storeys).any())

    @cached_property
    def extent(self) -> tuple[float, float]:
        return extent_of(self.massing, self.grid, self.enclosed | ground_of(*with_role(self.blocks, "canopy")))

    @cached_property
    def height(self) -> float:
        return height_of(self.massing, self.grid)

    @property
    def area(self) -> float:
        return footprint(self.massing, self.grid)

    @cached_property
    def storeys(self) -> float:
        """Towers apart. A top storey that looks out into the roof is a half."""
        cells = self.cells
        body = (cells.indoor > 0) & ~cells.window.covered_by(with_role(self.blocks, *ALOFT))
        top = int(cells.indoor[body].max()) if body.any() else self.blocks[0].storeys
        rooms = body & (cells.indoor == top)
        in_roof = (cells.use[..., top - 1] == ROOF) & (cells.peak >= 2 * top)
        faces = [rooms & ~beside(cells.indoor >= top, turn) for turn in range(4)]
        hidden = sum((face & beside(in_roof, turn)).sum() for turn, face in enumerate(faces))
        has_walls = any(block.storeys >= top and block.name != ATTIC for block in with_role(self.blocks, *BODY))
        return top - 0.5 if hidden > 0.4 * np.sum(faces) and not has_walls else top

    def plans(self, without: Ground = frozenset()) -> list[str | None]:
        """Towers and apses that stand out from the walls do not change a plan."""
        main, body = self.blocks[0], ground_of(*with_role(self.blocks, *BODY))
        if (shape := self.shape_of(main)) in ("round", "octagon"):
            return [shape]
        own = self.enclosed - (ground_of(*with_role(self.blocks, *CLOSED)) - body)
        return [plan_of(ground) for ground in (own, self.enclosed, own - without) if ground]

    def roof_forms(self) -> list[str]:
        """The form that covers the most, the main block's, and any that crowns a tower or a drum."""
        cells = self.cells
        body = cells.window.covered_by(with_role(self.blocks, *BODY))
        pitched = body & ~cells.terrace
        main = roof_forms(self.massing, pitched).most_common(1) if 2 * pitched.sum() > body.sum() else [("flat", 0)]
        crowns = [b for b in with_role(self.blocks, *CLOSED) if b.roof in CROWNS and self.has_its_roof(b)]
        # The cells that show each form, less those of its blocks that are too small to.
        shown = Counter[str]()
        for block in with_role(self.blocks, *BODY):
            shown[form_of(block.roof).said] += block.area * (1 if self.has_its_roof(block) else -1)
        formed = {form for form, cells in shown.items() if cells > 0}
        most = [form for form, _ in main if form in ("flat", *formed)] or ["pitched"]
        own = [self.blocks[0]] * (most != ["flat"] and self.has_its_roof(self.blocks[0]))
        return [*most, *["pitched"] * (most != ["flat"]), *(form_of(block.roof).said for block in own + crowns)]
