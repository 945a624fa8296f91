"""Raising a footprint to its envelope's heights: its floors, its blocks, and the roofs that the envelope shows."""

from dataclasses import replace

import numpy as np

from ..brief.ground import placed
from ..building.grid import Grid
from ..massing import Block, Cells
from ..massing.cells import HALL, PORCH, ROOM
from ..massing.outline import OPEN_ROOF, blocks_for, cover
from ..massing.window import Window
from .envelope import Envelope, Heights
from .footprint import Footprint, within_cells
from .lines import NARROWEST_CELL, floor_lines
from .polygons import Segments
from .roofs import roof_shown
from .tracing import Tracing

_HEADROOM = 1.8  # metres under an overhang; a lower one is filled in


def _cell_heights(samples: Heights, covered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The eaves and the underside of the middle one of each cell's samples that are inside."""
    inside = samples.eaves > 0
    middle = np.argsort(-samples.eaves, axis=-1, kind="stable")
    middle = np.take_along_axis(middle, inside.sum(axis=-1, keepdims=True) // 2, -1)
    eaves = np.take_along_axis(samples.eaves, middle, -1)[..., 0]
    is_open = (inside & (samples.underside > _HEADROOM)).sum(axis=-1) * 2 > inside.sum(axis=-1)
    eaves = np.where(eaves > 0, eaves, np.median(samples.eaves[inside]))
    return eaves * covered, samples.underside.max(axis=-1) * is_open * covered


def _square_blocks(window: Window, eaves: np.ndarray, underside: np.ndarray, narrow: bool) -> list[Block]:
    """From storeys for each column. A building that is too `narrow` for a stair has no upper floors."""
    storey = np.arange(window.height)
    use = np.where(storey < underside[..., None], PORCH, np.where(narrow & (storey > 0), HALL, ROOM))
    cells = replace(
        Cells.empty(window), use=use * (storey < eaves[..., None]), corners=2 * eaves[..., None].repeat(4, 2)
    )
    return blocks_for(cells, np.zeros(window.plan, bool))


def _with_round(blocks: list[Block], tower: Block) -> list[Block]:
    """It takes the place of the square blocks that stood for it."""

    def is_within(b: Block) -> bool:
        return tower.x0 <= b.x0 and b.x1 <= tower.x1 and tower.y0 <= b.y0 and b.y1 <= tower.y1

    others = [b for b in blocks if not (is_within(b) and b.storeys == tower.storeys and b.kind != "arch")]
    is_main = not any(b.area > tower.area for b in others)
    return [tower._replace(kind="body"), *others] if is_main else [*others, tower]


def _with_pitched_parts(blocks: list[Block], window: Window, sloping: np.ndarray) -> list[Block]:
    """A roof that covers only a part of a flat top gets a block of its own."""
    parts = []
    for block in (each for each in blocks if each.kind != "arch" and each.shape == "square"):
        own = window.covered_by([block])
        shown = own & ~window.covered_by(b for b in blocks if b != block and b.storeys >= block.storeys)
        if (shown & sloping).any() and (shown & ~sloping).sum() * 4 > shown.sum():
            parts += [placed(block, edges).moved(window.x, window.y) for edges in cover(own & sloping, shown & sloping)]
    return blocks + parts


class Stack:
    def __init__(
        self, envelope: Envelope, tracing: Tracing, footprint: Footprint, usual: Grid, storeys: int | None
    ) -> None:
        """A flat envelope rises by `storeys`."""
        self._envelope, self._rounds, self._footprint, self._face = envelope, tracing.rounds, footprint, usual.wall / 2
        self._points = points = within_cells(footprint.vertices)
        self._samples = Heights(
            *(each.reshape(points.shape) for each in envelope.heights(points.ravel() * tracing.turn))
        )
        eaves, underside = _cell_heights(self._samples, footprint.covered)
        self._areas = [Segments.of([box]).contains(points.mean(axis=-1)) & footprint.covered for box in tracing.boxes]
        # Near its rim, a round part shows its own eaves wherever nothing higher stands over it.
        rims = (envelope.heights(each.middle + 0.88 * (each.ring() - each.middle)).eaves for each in tracing.rounds)
        tops = np.array([rim[rim > 0].min(initial=eaves.max()) for rim in rims])
        for area, top in zip(self._areas, tops, strict=True):
            eaves[area] = np.maximum(eaves[area], top)
        if not envelope.shows_height:
            eaves, tops = ((each > 0) * (storeys or 1) * usual.storeys[0] for each in (eaves, tops))
        bay = min(np.diff(lines[1:-1]).max() for lines in (footprint.xs, footprint.ys))
        self.floors = floor_lines(np.append(eaves[eaves > 0], underside[underside > 0]), usual, bay, storeys)
        self._eaves, self._underside, self._tops = map(self._in_storeys, (eaves, underside, tops))
        width, depth = (each - 2 for each in eaves.shape)
        self.window = Window.around(
            -(width // 2), width - width // 2, -(depth // 2), depth - depth // 2, len(self.floors) - 1
        )

    def _in_storeys(self, metres: np.ndarray) -> np.ndarray:
        return np.maximum(np.abs(metres[..., None] - self.floors).argmin(axis=-1), metres > 0)

    def _blocks(self) -> list[Block]:
        window, footprint = self.window, self._footprint
        narrow = min(np.diff(footprint.xs).max(), np.diff(footprint.ys).max()) < NARROWEST_CELL - 1e-3
        blocks = _square_blocks(window, self._eaves, np.minimum(self._underside, self._eaves - 1), narrow)
        for each, area, top in zip(self._rounds, self._areas, self._tops.tolist(), strict=True):
            if len(cells := np.argwhere(area) + window[:2]):
                (x0, y0), (x1, y1) = cells.min(axis=0).tolist(), (cells.max(axis=0) + 1).tolist()
                blocks = _with_round(blocks, Block("tower", "", top, x0, x1, y0, y1, OPEN_ROOF, shape=each.shape))
        return blocks

    def _roofed(self, block: Block, others: list[Block]) -> tuple[Block, float]:
        """By the samples where its roof alone shows, if there are any."""
        window, (eaves, _, top), xs, ys = self.window, self._samples, self._footprint.xs, self._footprint.ys
        own = window.covered_by([block]) & ~window.covered_by(b for b in others if b.storeys > block.storeys)
        alone = own & ~window.covered_by(b for b in others if b.storeys == block.storeys)
        if block.kind == "arch" or not (seen := (alone if alone.any() else own)[..., None] & (eaves > 0)).any():
            return block._replace(roof="flat"), 0
        across, deep = window.area(block)
        low, high = complex(xs[across.start], ys[deep.start]), complex(xs[across.stop], ys[deep.stop])
        half = (high - low) / 2 + self._face * (1 + 1j)
        block, rise = roof_shown(block, self._points[seen] - (low + high) / 2, (top - eaves)[seen], half)
        # Its ridge stays where it was drawn, although its eaves may have moved to a floor.
        return block, rise and max(rise + float(np.median(eaves[seen]) - self.floors[block.storeys]), rise / 2)

    def blocks(self) -> list[tuple[Block, float]]:
        """Each with the metres that its roof rises, or 0 where that is not known."""
        blocks, (eaves, _, top) = self._blocks(), self._samples
        if not self._envelope.shows_roofs:
            return [(block, 0) for block in blocks]
        sloping = ((top - eaves > 0.05) & (eaves > 0)).sum(axis=-1) * 2 > (eaves > 0).sum(axis=-1)
        blocks = _with_pitched_parts(blocks, self.window, sloping)
        return [self._roofed(block, [b for b in blocks if b != block and b.kind != "arch"]) for block in blocks]
