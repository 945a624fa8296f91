"""From a building's shapes to each piece's bend, in that piece's own frame."""

from cmath import phase
from collections.abc import Iterator
from math import atan2

import numpy as np

from ..building.grid import bilinear
from ..building.pieces import Pieces
from ..catalogue import CLASS_INDEX, IS_DRESSING, IS_SLOTLESS, PLACES, Tag, tagged
from ..massing.surface import roof_height_in
from ..site.land import Site
from .bend import NO_BEND, Bend, Rows
from .item import BOX, REACH, Item, items_among, tidy
from .jetties import JETTY, jetty_pushes
from .on_site import cut, cuts_of
from .roofs import Roof, Roofs
from .rounding import rounded
from .rounds import Lean, leans_of, rounds_of

_ON_A_FLOOR, _IS_FURNITURE = (PLACES == "floor") & IS_DRESSING, tagged(Tag.FURNITURE)
_KEEPS_WITHIN = _ON_A_FLOOR | tagged(Tag.SLAB | Tag.LEAF) | (tagged(Tag.STAIR) & ~IS_SLOTLESS)
_CURL = 0.6
_STUB = 0.02  # metres of a raked wall's low end, so that its faces keep an area
_NARROWEST = 0.25  # of its cell, that pushes may leave a piece


def _with_levels(item: Item, bend: Bend, levels: Rows, axis: tuple[float, ...]) -> Bend:
    """Those within its reach, and the next beyond at each end."""
    middle, reach = bend.shift[2] if bend.shift else 0, item.extents[2] * (bend.cell or item.cell)[2] + REACH
    heights = [item.up(row[0]) - middle for row in levels]
    first, last = max(sum(z < -reach for z in heights) - 1, 0), sum(z < reach for z in heights) + 1
    own = tuple(
        tidy((item.up(z), item.up(goal), *(scale[::-1] if item.turn % 2 else scale)))
        for z, goal, *scale in levels[first:last]
    )
    return bend._replace(levels=own, axis=tidy(item.at(*axis)) if any(row[2:] != (1, 1) for row in own) else bend.axis)


def _within_column(item: Item, pushes: np.ndarray) -> np.ndarray:
    """(4, 2) at the corners of its box, from the (2, 2, 2) pushes at its column's vertices."""
    if not pushes.any():
        return np.zeros((4, 2))
    return bilinear(
        pushes, np.array([item.cells_off(*corner) for corner in BOX * item.extents[:2]]) - item.column + 0.5
    )


def _pushed(item: Item, bend: Bend, pushes: np.ndarray) -> Bend:
    """By the (4, 2) pushes at its corners. It is built for its new box, so that nothing is stretched."""
    if not pushes.any():
        return bend
    quad = [
        tidy(corner * item.cell[:2] + item.along(*push))
        for corner, push in zip(BOX * item.extents[:2], pushes, strict=True)
    ]
    for axis in (axis for axis in (0, 1) if item.extents[axis]):
        start, end = (complex(*quad[corner]) for corner in (0, axis + 1))
        # A wall or a beam turns to its new line, and keeps its thickness.
        if not item.extents[1 - axis] and (yaw := round(phase((end - start) / 1j**axis), 4)):
            middle, lift = (start + end) / 2, bend.shift[2] if bend.shift else 0
            bend = item.built_for(bend, axis, abs(end - start) / 2 / item.extents[axis])
            return bend._replace(yaw=yaw, shift=tidy((middle.real, middle.imag, lift)))
        shortest = np.diff(np.reshape(quad, (2, 2, 2))[..., axis], axis=1 - axis).min()
        bend = item.built_for(bend, axis, max(shortest / 2 / item.extents[axis], _NARROWEST * item.cell[axis]))
    return bend._replace(quad=tuple(quad))


class Shaper:
    def __init__(self, roofs: Roofs, site: Site) -> None:
        layout = roofs.layout
        self._layout, self._roofs, self._jetties = layout, roofs, jetty_pushes(layout)
        self._rounds, self._round_numbers = rounds_of(layout)
        self._leans, self._lean_numbers = leans_of(layout, self._roofs)
        self._site = site

    def _items(self, items: Pieces, is_cut: np.ndarray) -> Iterator[tuple[int, Item]]:
        """Those that may be bent. `is_cut` has the columns that are."""
        layout, moved = self._layout, self._jetties.any(axis=2)
        places, columns = layout.places_of(items), layout.columns_of(items)
        column = tuple(columns.T)
        jettied = (moved[1:, 1:] | moved[:-1, 1:] | moved[1:, :-1] | moved[:-1, :-1])[column] & (places[:, 2] >= 1)
        roofed = (self._roofs.numbers[column] >= 0) & (places[:, 2] > layout.cells.storeys[column])
        shaped = (self._round_numbers[column] >= 0) | (self._lean_numbers[column] >= 0) | is_cut[column]
        bent = (jettied | roofed | shaped) & ~_ON_A_FLOOR[items.classes]
        chosen = (bent | (bool(layout.grid.pushes) & ~_IS_FURNITURE[items.classes])) & items.is_square
        return items_among(items, chosen, layout.grid, places, columns)

    def bends(self, items: Pieces) -> Iterator[tuple[int, Bend]]:
        """For the items that may have one."""
        cuts, is_cut = cuts_of(self._layout, self._site), np.zeros(self._layout.window.plan, bool)
        is_cut[*np.array(list(cuts), int).reshape(-1, 2).T] = True
        for index, item in self._items(items, is_cut):
            scale = items.scales[index]
            bend = self._moved(item, scale) if item.entry.rigid else self._bent(item)
            is_outside = item.column in cuts and not _KEEPS_WITHIN[items.classes[index]]
            yield index, cut(item, bend, cuts[item.column], scale) if is_outside else bend

    def moves(self, items: Pieces) -> Iterator[tuple[int, Item, Bend]]:
        """As if all were rigid, and of their own size."""
        for index, item in self._items(items, np.zeros(self._layout.window.plan, bool)):
            yield index, item, self._moved(item, np.ones(3))

    def _slant(self, item: Item, offsets: np.ndarray) -> np.ndarray:
        """The grid's pushes, at some offsets in cells along its own axes."""
        if not self._layout.grid.pushes:
            return np.zeros((len(offsets), 2))
        places = np.array([(*item.cells_off(*offset), 0) for offset in offsets.tolist()])
        return self._layout.grid.pushes_at(self._layout.positions_of(places))

    def _roof_over(self, item: Item) -> Roof | None:
        number, above = self._roofs.numbers[item.column], item.place[2] > self._layout.cells.storeys[item.column]
        if number < 0 or not above:
            return None
        roof = self._roofs.roofs[number]
        return roof._replace(levels=(), curve="", pushes=0 * roof.pushes) if item.entry.screen else roof

    def _lean_at(self, item: Item) -> Lean | None:
        number = self._lean_numbers[item.column]
        return self._leans[number] if number >= 0 and max(item.place[2], 0) >= self._leans[number].first else None

    def _gable_beyond(self, item: Item) -> list[float]:
        """Along a wall's own y."""
        faces_out = tuple(map(round, item.cells_off(-0.5, 0))) == item.column
        ends = self._roofs.gable_beyond(*item.column, (item.turn + 2 * (not faces_out)) % 4)
        return ends if faces_out else ends[::-1]

    def _pitched(self, item: Item, roof: Roof) -> Bend:
        """Built for its real rise, and lifted to its real height."""
        height, half = item.place[2], item.extents[2]
        low, high = (self._roofs.straight(*item.column, height + side * half) for side in (-1, 1))
        if item.entry.screen:
            low, high = (
                roof.eaves + roof.screen_rise * (height + side * half - roof.block.storeys) for side in (-1, 1)
            )
        rake: tuple[float, ...] = ()
        if ends := item.is_wall and self._gable_beyond(item):
            # A ridge is lower than on the lattice, so the wall that closes it becomes part of the gable.
            tops = np.add(ends, max(high - float(np.mean(ends)), 0) + _STUB) - low
            high, rake = low + tops.max(), tidy((-tops.max() / 2 / item.stretch[2], *tops / tops.max()))
        at_a_corner = Tag.HIP in item.entry.tags and self._layout.cells.ridge[item.column] < 0
        curls = (
            at_a_corner
            and height - half == roof.block.storeys
            and (roof.curve, roof.block.shape) == ("swept", "square")
        )
        shift = tidy((0, 0, item.up((low + high) / 2)))
        bend = Bend(rake=rake, shift=shift if any(shift) else (), curve=roof.curve, curl=_CURL * curls)
        return item.built_for(bend, 2, (high - low) / (2 * half) / item.stretch[2]) if half else bend

    def _bent(self, item: Item) -> Bend:
        slant = self._slant(item, BOX * item.extents[:2])
        if _ON_A_FLOOR[CLASS_INDEX[item.entry.name]]:
            return _pushed(item, NO_BEND, slant)
        (x, y), height, roof, lean = item.column, item.place[2], self._roof_over(item), self._lean_at(item)
        vertices, storeys = np.s_[x : x + 2, y : y + 2], self._layout.cells.storeys
        jetty = self._jetties[vertices] * (height >= 1 and storeys[x, y] > 1)
        bend = self._pitched(item, roof) if roof else NO_BEND
        pushes = _within_column(item, jetty + self._roofs.pushes_in(x, y, roof) if roof else jetty)
        bend = _pushed(item, bend, pushes + slant)
        if item.is_wall and storeys[*map(round, item.cells_off(0.5, 0))] < height < storeys[x, y]:
            # It faces the open air, and may be the lowest wall of an overhang.
            pushed_out = round(abs(item.along(*pushes[0])[0]), 3) if int(height) == 1 else 0
            bend = bend._replace(overhang=JETTY if lean and 0 < lean.first == int(height) else pushed_out)
        if (number := self._round_numbers[x, y]) >= 0:
            bend = rounded(item, bend, self._rounds[number], self._roofs)
        levels = roof.levels if roof else ()
        if lean:
            _, _, across, deep = lean.levels[-1]
            levels = tuple((z, goal, u * across, v * deep) for z, goal, u, v in levels) or lean.levels
        shaped = lean or roof
        return _with_levels(item, bend, levels, self._layout.box_of(shaped.block)[:2]) if shaped and levels else bend

    def _moved(self, item: Item, scale: np.ndarray) -> Bend:
        """A rigid thing goes where the place that it stands on does, and turns with the wall that it hangs on."""
        (x, y), roofs, above = item.column, self._roofs, 0.0
        if roofs.numbers[x, y] >= 0:
            above = max(
                item.place[2] - float(roof_height_in(self._layout.cells, np.array(item.column), np.array(item.place))),
                0,
            )
        drop = above * item.cell[2]
        anchor = item._replace(
            place=[*item.place[:2], item.place[2] - above],
            centre=[*item.centre[:2], item.centre[2] - drop * item.stretch[2]],
            extents=[0, 0, 0],
        )
        bend = self._bent(anchor)
        probes = np.outer([0.05, 0, -0.05], [0, 1, 0])
        slants = np.array([item.along(*each) for each in self._slant(item, probes[:, :2] / item.cell[1])])
        probes[:, :2] += slants - slants[1]
        left, middle, right = bend.curved(bend.rounded(bend.placed(probes, np.zeros(2))))
        is_beside = max(abs(item.place[0] - x), abs(item.place[1] - y)) >= 0.5
        hangs = (is_beside and item.place[2] < self._layout.cells.storeys[x, y]) or item.entry.place == "side"
        (yaw,), shift = tidy([atan2(right[0] - left[0], left[1] - right[1]) * hangs]), tidy(middle / scale)
        return Bend(yaw=yaw, shift=shift if any(shift) else ())
