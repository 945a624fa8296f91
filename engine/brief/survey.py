"""What stands: a building's shape, size and parts, from its pieces and its grid. A stored massing is not trusted."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, CLASS_INDEX, IS_ROOF, IS_SLAB, Tag, tagged
from ..editing.context import EditContext
from ..editing.measuring import measure_standing
from ..errors import MansardError
from ..graph import regions
from ..looks.style import Style
from ..looks.variants import Variant, variants_of
from ..massing import Massing
from ..massing.blocks import SIDES
from .measuring import sides_of, towers_of
from .outlines import plan_of
from .parts import PARTS
from .sizes import FLAT_SKIN, PITCHED_SKIN, footprint


class Standing(NamedTuple):
    """One of a part."""

    sides: frozenset[str]
    storey: int = 0  # of a piece in a wall


class Survey:
    def __init__(self, building: Building, style: Style | None) -> None:
        """An own kit has no `style`."""
        self.pieces, self.grid, self.style = building.pieces, building.grid, style
        context = EditContext(replace(building, massing=None))
        (self.traits, self.cells), self._origin = measure_standing(context), context.origin
        self.covered, self.towers = self.cells.indoor > 0, towers_of(self.cells)
        if not len(columns := np.argwhere(self.covered)):
            raise MansardError("These pieces mark out no room")
        self._low, self._high = columns.min(axis=0), columns.max(axis=0) + 1

    @cached_property
    def variants(self) -> np.ndarray:
        return variants_of(self.pieces)

    @cached_property
    def extent(self) -> tuple[float, float]:
        """Width and depth in metres, to the outer faces of the walls."""
        edges = np.pad(np.array([self._low, self._high]) + self.cells.window[:2] - 0.5, ((0, 0), (0, 1)))
        width, depth, _ = np.ptp(self.grid.to_metres(edges * CELL + self._origin), axis=0) + self.grid.wall
        return float(width), float(depth)

    @cached_property
    def height(self) -> float:
        """From the ground floor to the top of the highest roof, in metres."""
        pieces, pitched = self.pieces, IS_ROOF[self.pieces.classes]
        rise = pieces.upright_half_extents()[:, 2] * pitched
        tops = pieces.positions + np.outer(rise, [0, 0, 1])
        stretch = np.where(self.variants & Variant.SPIRE, self.style.spire if self.style else 1, 1)
        tops[:, 2] += 2 * rise * (stretch - 1)
        # The steeper the tiles, the higher they lie to clear the wall and its cornice.
        run, _, climb = (pieces.in_own_frame(pieces.upright_half_extents()) * self.grid.cell_sizes(pieces)).T
        skin = PITCHED_SKIN + (self.grid.wall / 2 + 0.07) * (stretch * climb / run - 1).clip(min=0)
        metres = self.grid.to_metres(tops)[:, 2] + np.where(pitched, skin, FLAT_SKIN)
        return float(metres[pitched | IS_SLAB[pieces.classes]].max() - self.grid.to_metres(self._origin)[2])

    @property
    def plan(self) -> str | None:
        """Towers that stand out from the walls do not change it."""
        return plan_of(self.covered) or plan_of(self.covered & ~np.any([*self.towers, ~self.covered], axis=0))

    @property
    def area(self) -> float:
        return footprint(Massing((), self.cells, origin=tuple(self._origin)), self.grid)

    @property
    def roof_form(self) -> str:
        """Flat, or the form that covers the most, towers apart."""
        corners = self.cells.corners[~np.any([*self.towers, ~self.covered], axis=0)]
        hips = (corners > corners.min(axis=-1, keepdims=True)).sum(axis=-1) == 1
        # Gables that cross fit no one block, and could be taken for hips.
        if self.traits["roof"] == "pitched" and not hips.any() and tagged(Tag.GABLE)[self.pieces.classes].any():
            return "gabled"
        return self.traits.get("roof form", self.traits["roof"])

    def _at(self, index: np.ndarray) -> Standing:
        return Standing(sides_of(self.cells, index))

    def _standing(self, columns: np.ndarray) -> Standing:
        return self._at(np.argwhere(columns).mean(axis=0))

    def _placed(self, which: np.ndarray) -> list[Standing]:
        indices = (self.pieces.positions[which] - self._origin)[:, :2] / CELL - self.cells.window[:2]
        return list(map(self._at, indices))

    def _areas(self, columns: np.ndarray, outdoors: bool = False) -> list[Standing]:
        labels = regions(columns)
        return [self._standing(labels == label) for label in np.unique(labels[labels >= outdoors])]

    def _facing(self, which: np.ndarray) -> list[Standing]:
        """Pieces in a wall, by the way that they face."""
        top = int(self.cells.indoor.max())
        storeys = ((self.pieces.positions[which, 2] - self._origin[2]) // CELL).astype(int) + 1
        return [
            Standing(frozenset([SIDES[turn], *["top"] * (storey >= top)]), storey)
            for turn, storey in zip(self.pieces.turns[which].tolist(), storeys.tolist(), strict=True)
        ]

    def _of(self, *class_names: str) -> np.ndarray:
        return np.isin(self.pieces.classes, [CLASS_INDEX[name] for name in class_names])

    def parts(self, kind: str) -> list[Standing] | None:
        """Each that stands, or None where the pieces cannot tell. Most kinds have no piece yet."""
        pieces, cells, style = self.pieces, self.cells, self.style
        ground = pieces.positions[:, 2] < self._origin[2] + CELL
        windows = tagged(Tag.WINDOW)[pieces.classes]
        match kind:
            case "tower":
                return list(map(self._standing, self.towers))
            case "spire":
                return [self._standing(each) for each in self.towers if not cells.terrace[each].any()]
            case "porch":
                return self._areas(cells.porch > 0)
            case "courtyard":
                return self._areas(~self.covered, outdoors=True)
            case "terrace" if cells.terrace.any():
                return None  # a flat roof may or may not serve as one
            case "columns":
                return self._placed(tagged(Tag.COLUMN)[pieces.classes] & ground)
            case "arcade":
                return self._placed(tagged(Tag.ARCH)[pieces.classes])
            case "battlements":
                return self._facing(self._of("low_wall") & ~(self.variants & Variant.BEARING > 0))
            case "balcony":
                return self._facing(tagged(Tag.BALCONY)[pieces.classes])
            case "window":
                return self._facing(windows)
            case "door":
                return self._facing(self._of("door", "wide_door") & ground)
            case "gateway":
                return self._facing(self._of("wide_door"))
            case "chimney" if style:
                return self._placed((self.variants & Variant.CHIMNEY > 0) & style.chimneys)
            case "flower box" if style:
                return self._facing(windows & (self.variants & Variant.OTHER > 0) & style.shutters)
            case "shutters" if style and style.shutters and windows.any() and not style.window.arch:
                return None  # a window has them where its mesh finds room
            case "chimney" | "flower box" | "shutters" if not style:
                return None
            case "wing" if plan_of(self.covered) == "rectangle" and len(np.unique(cells.indoor)) == 2:
                return []
            case "wing" | "dormer":
                return None
        return [Standing(frozenset())] * (kind in PARTS and self.traits.get(kind) == "yes")
