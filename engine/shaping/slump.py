"""A building that leans, is crooked or sags. Each level slides sideways, so floors stay level and joints closed."""

from itertools import cycle, islice

import numpy as np

from ..building.pieces import Pieces
from .bend import NO_BEND, Bend
from .item import REACH, Item, items_among, tidy
from .layout import Layout

# How far it slides to the right and to the front for each metre that it rises, storey by storey.
_SLIDES = {"leaning": ((0.15, -0.03),), "crooked": ((-0.06, 0.0), (0.16, -0.04), (-0.1, 0.05), (0.13, 0.0))}
_ROOF_SLIDES = ((-0.14, 0.04), (0.26, -0.08), (-0.12, 0.04), (0.34, -0.1), (-0.2, 0.06))
_LOWEST_KINK = 1.4  # metres between those of a roof
_SAG, _DEEPEST_SAG = 0.1, 0.3  # of the ridge's length, and of the roof's height


class Slump:
    def __init__(self, layout: Layout, top: float, whole: str, roof: str) -> None:
        """`top` is the height of the highest roof. The others are a brief's words."""
        main, self._layout = layout.blocks[0], layout
        levels = layout.zs[: main.storeys + 1]
        slides = list(islice(cycle(_SLIDES.get(whole, ((0, 0),))), main.storeys))
        eaves, step = levels[-1], max((top - levels[-1]) / 3, _LOWEST_KINK)
        aloft = _ROOF_SLIDES if "crooked" in (whole, roof) else _SLIDES.get(roof or whole, ((0, 0),))
        slides += islice(cycle(aloft), len(_ROOF_SLIDES))
        self._heights = np.append(levels, eaves + step * np.arange(1, len(_ROOF_SLIDES) + 1))
        self._offsets = np.vstack([(0, 0), np.cumsum(np.diff(self._heights)[:, None] * slides, axis=0)])
        self._axis = int(
            main.roof.endswith("_y") or (not main.roof.endswith("_x") and main.y1 - main.y0 > main.x1 - main.x0)
        )
        self._lines = np.array((layout.xs, layout.ys)[self._axis][layout.window.area(main)[self._axis].start :])
        self._lines = self._lines[: 1 + (main.x1 - main.x0, main.y1 - main.y0)[self._axis]]
        depth = min(_SAG * np.ptp(self._lines), _DEEPEST_SAG * (top - eaves)) * ("sagging" in (whole, roof))
        self._drops, self._roof = depth * np.sin(np.linspace(0, np.pi, len(self._lines))), (eaves, top)

    def _sway(self, item: Item, bend: Bend) -> Bend:
        """With the levels within its reach."""
        middle = item.centre[2] + (bend.shift[2] if bend.shift else 0)
        reach = np.inf if bend.levels else item.extents[2] * (bend.cell or item.cell)[2] + 3 * REACH
        first, last = np.searchsorted(self._heights, (middle - reach, middle + reach))
        own = slice(max(first - 1, 0), last + 1)
        rows = zip(self._heights[own], self._offsets[own], strict=True)
        sway = tuple(tidy((item.up(z), *item.along(*offset))) for z, offset in rows)
        bend = bend._replace(sway=sway) if self._offsets[own].any() else bend
        if not self._drops.any() or middle + item.half[2] <= self._roof[0]:
            return bend
        axis, places = (self._axis + item.turn) % 2, np.outer(self._lines, np.eye(2)[self._axis])
        lines = sorted(tidy((item.at(*place)[axis], drop)) for place, drop in zip(places, self._drops, strict=True))
        return bend._replace(sag=(tidy((axis, *map(item.up, self._roof))), *lines))

    def _carried(self, item: Item, bend: Bend, scale: np.ndarray) -> Bend:
        shift = np.array(bend.shift or (0, 0, 0)) * scale
        height = item.centre[2] + shift[2]
        across = item.along(*(float(np.interp(height, self._heights, each)) for each in self._offsets.T))
        drop = np.interp(item.centre[self._axis], self._lines, self._drops) * np.interp(height, self._roof, (0, 1))
        moved = tidy((shift + np.append(across, -drop)) / scale)
        return bend._replace(shift=moved if any(moved) else ())

    def applied(self, items: Pieces, bends: dict[int, Bend]) -> dict[int, Bend]:
        """Their bends, with its own part added."""
        layout, moved = self._layout, {}
        for index, item in items_among(
            items, items.is_square, layout.grid, layout.places_of(items), layout.columns_of(items)
        ):
            bend = bends.get(index, NO_BEND)
            moved[index] = (
                self._carried(item, bend, items.scales[index]) if item.entry.rigid else self._sway(item, bend)
            )
        return moved
