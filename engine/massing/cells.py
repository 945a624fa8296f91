"""Cells: what each part of a building's volume is for, and the roof surface over them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from .blocks import BLOCK_KINDS, CLOSED_KINDS, SHAPES, Block, unmirrored
from .purposes import PURPOSES
from .roofs import one_piece_fits, ridge_runs_on, roof_of
from .window import Window, beside, heights_of

# A hall's cells are the floorless ones over a room. A porch is any sheltered place in the open air.
# A neighbour's cells belong to the building next door.
USES = ("outside", "room", "hall", "porch", "roof", "neighbour")
OUTSIDE, ROOM, HALL, PORCH, ROOF, NEIGHBOUR = range(len(USES))
ROOM_KINDS = tuple(PURPOSES)

# Each array's type, its value where there is nothing, and its axes after x and y; None is the storey.
_ARRAYS: dict[str, tuple[type, int, tuple[int | None, ...]]] = {
    "use": (np.uint8, OUTSIDE, (None,)),
    "shape": (np.uint8, 0, (None,)),
    "room": (np.int32, 0, (None,)),
    "ground": (int, 0, ()),
    "corners": (int, 0, (4,)),
    "ridge": (int, -1, ()),
}


def _blank(window: Window) -> dict[str, Any]:
    return {
        name: np.full((*window.plan, *(axis or window.height for axis in axes)), nothing, kind)
        for name, (kind, nothing, axes) in _ARRAYS.items()
    }


@dataclass(frozen=True, eq=False)
class Cells:
    """Never changed in place. Two are equal if they hold the same, whatever their windows."""

    window: Window
    use: np.ndarray  # (x, y, storey) indices into USES; the roof space is worked out from `corners`
    shape: np.ndarray  # (x, y, storey) indices into SHAPES
    room: np.ndarray  # (x, y, storey) the room's number, or 0
    ground: np.ndarray  # (x, y) the land's height above the lowest floor, in file units
    # (x, y, 4) the roof's heights in half storeys, at (+, +), (-, +), (-, -) and (+, -): a turn shifts them by one.
    corners: np.ndarray
    ridge: np.ndarray  # (x, y) what tops the roof of an odd span, as `roofs` numbers it, or -1
    room_kinds: Mapping[int, str] = field(default_factory=dict)  # for the rooms that have a purpose

    def __post_init__(self) -> None:
        storey = np.arange(self.window.height)
        under_roof = (storey >= self.storeys[..., None]) & (2 * storey < self.peak[..., None])
        use = np.where(under_roof, ROOF, self.use * (self.use != ROOF))
        object.__setattr__(self, "use", use.astype(np.uint8))

    @staticmethod
    def empty(window: Window) -> "Cells":
        return Cells(window, **_blank(window))

    @staticmethod
    def of(blocks: Iterable[Block], window: Window | None = None) -> "Cells":
        blocks = unmirrored(blocks)
        return Cells.empty(window or Window.of(blocks)).with_blocks(blocks)

    @cached_property
    def inside(self) -> np.ndarray:
        return (self.use == ROOM) | (self.use == HALL)

    @cached_property
    def indoor(self) -> np.ndarray:
        """For each column, the storeys up to the top of its rooms."""
        return heights_of(self.inside)

    @cached_property
    def storeys(self) -> np.ndarray:
        """For each column, the storeys up to its eaves."""
        return heights_of(self.inside | (self.use == PORCH))

    @cached_property
    def porch(self) -> np.ndarray:
        """For each column, the storeys of a porch that has a roof of its own."""
        return self.storeys * (self.indoor == 0)

    @cached_property
    def peak(self) -> np.ndarray:
        return self.corners.max(axis=-1) + 2 * (self.ridge >= 0)

    @cached_property
    def terrace(self) -> np.ndarray:
        return (self.peak == 2 * self.storeys) & (self.storeys > 0)

    @cached_property
    def occupied(self) -> np.ndarray:
        """The columns of which there is anything to say."""
        return self.use.any(axis=2) | (self.ground != 0)

    def edges(self, turn: int) -> tuple[np.ndarray, np.ndarray]:
        """The roof's heights at the left and right ends of each cell's side: its own, and its neighbour's."""
        return self.corners[..., [turn, turn - 1]], beside(self.corners, turn)[..., [turn - 3, turn - 2]]

    def ridge_ends(self, turn: int) -> np.ndarray:
        return ridge_runs_on(self.ridge, turn)

    def arrays(self) -> dict[str, Any]:
        """Copies, to change and pass to `replace`."""
        return {name: getattr(self, name).copy() for name in _ARRAYS}

    def within(self, window: Window) -> "Cells":
        if window == (own := self.window):
            return self
        x0, x1 = max(own.x, window.x), min(own.x + own.width, window.x + window.width)
        y0, y1 = max(own.y, window.y), min(own.y + own.depth, window.y + window.depth)
        shared, arrays = Block("", "", 0, x0, max(x0, x1), y0, max(y0, y1), ""), _blank(window)
        for name, (_, _, axes) in _ARRAYS.items():
            storeys = [slice(min(own.height, window.height))] * (None in axes)
            arrays[name][*window.area(shared), *storeys] = getattr(self, name)[*own.area(shared), *storeys]
        return replace(self, window=window, **arrays)

    @cached_property
    def least_window(self) -> Window:
        if not len(columns := np.argwhere(self.occupied) + self.window[:2]):
            return Window.of(())
        (x0, y0), (x1, y1) = columns.min(axis=0).tolist(), (columns.max(axis=0) + 1).tolist()
        return Window.around(x0, x1, y0, y1, 0)._replace(height=int(heights_of(self.use > 0).max()) + 1)

    def moved(self, dx: int, dy: int) -> "Cells":
        return replace(self, window=self.window._replace(x=self.window.x + dx, y=self.window.y + dy))

    @cached_property
    def _key(self) -> tuple[object, ...]:
        least = self.within(self.least_window)
        contents = (getattr(least, name).astype(kind).tobytes() for name, (kind, _, _) in _ARRAYS.items())
        return least.window, *contents, frozenset(self.room_kinds.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cells) and (self is other or self._key == other._key)

    def __hash__(self) -> int:
        return hash(self._key)

    def differs_from(self, other: "Cells") -> np.ndarray:
        """The columns, of one window, that are built otherwise."""
        roofs = (self.corners != other.corners).any(axis=2) | (self.ridge != other.ridge)
        return (self.use != other.use).any(axis=2) | roofs

    def with_columns(self, columns: np.ndarray, other: "Cells", *names: str) -> "Cells":
        """With these arrays taken from `other`, in some columns of their one window."""
        arrays = self.arrays()
        for name in names:
            arrays[name][columns] = getattr(other, name)[columns]
        return replace(self, **arrays)

    def with_storey(self, level: int) -> "Cells":
        """Every column that reaches this level gains a storey like the one beneath it."""
        arrays, raised = self.arrays(), self.storeys >= level
        for name in ("use", "shape", "room"):
            arrays[name][raised, level:] = arrays[name][raised, level - 1 : -1]
        arrays["room"][..., level] *= ~raised | (self.use[..., level - 1] == HALL)
        arrays["corners"][raised] += 2
        return replace(self, **arrays)

    def with_blocks(self, blocks: Iterable[Block]) -> "Cells":
        arrays, blocks = self.arrays(), unmirrored(blocks)
        halls = self.window.covered_by(block for block in blocks if block.kind == "hall")
        for block in sorted(blocks, key=lambda block: list(BLOCK_KINDS).index(block.kind)):
            area = self.window.area(block)
            _paint(block, *(arrays[name][area] for name in ("use", "corners", "ridge")))
            if block.kind == "tower" and not block.base and halls[area].all():
                # A lantern or a dome is open to the hall beneath it.
                arrays["use"][*area, 1 : block.storeys] = HALL
            if block.shape != "square" or block.kind == "tower":
                arrays["shape"][*self.window.area(block), block.base : block.storeys] = SHAPES.index(block.shape)
        return replace(self, **arrays)


def _paint(block: Block, use: np.ndarray, corners: np.ndarray, ridge: np.ndarray) -> None:
    """Into views of its own area."""
    own = use[..., block.base : block.storeys]
    if block.kind in CLOSED_KINDS:
        use[..., block.base :][use[..., block.base :] == PORCH] = OUTSIDE
        # A hall leaves the floors of what rises through it, or no stair could reach the rooms above.
        hollow = (block.kind == "hall") & ~(use[..., block.storeys :] == ROOM).any(axis=-1)
        own[:] = ROOM
        own[hollow, 1:] = HALL
        roofed = np.ones(ridge.shape, bool)
    else:
        indoor = heights_of((use == ROOM) | (use == HALL))
        if block.kind == "arch":
            own[indoor > block.storeys] = PORCH
            use[indoor > block.storeys, block.storeys] = ROOM
            return
        roofed = indoor > 0
        if block.kind == "porch":
            own[indoor == 0] = PORCH
            roofed = (indoor == 0) | (indoor == block.storeys)

    rise, new_ridge = roof_of(block.roof, *ridge.shape)
    new = 2 * block.storeys + rise
    higher = 2 * new.sum(axis=-1) + (new_ridge >= 0) > 2 * corners.sum(axis=-1) + (ridge >= 0)
    # Roofs cross in valleys where one piece can take the shape; elsewhere the higher roof wins.
    merged = np.maximum(corners, new)
    merged = np.where(one_piece_fits(merged)[..., None], merged, np.where(higher[..., None], new, corners))
    corners[roofed] = merged[roofed]
    ridge[roofed & higher] = new_ridge[roofed & higher]
    ridge[np.ptp(corners, axis=-1) > 0] = -1
