"""Roofs of several cells in one mesh. One piece of a block's roof wears it, and the others show only their ceilings."""

from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np

from ....engine.brief.ground import size_in_cells
from ....engine.building.file import Building
from ....engine.catalogue import CELL
from ....engine.furnishing.sides import is_broken
from ....engine.massing import Block
from ....engine.massing.blocks import unmirrored
from ....engine.massing.roofs import form_of, slope_axis
from ....engine.own_kits.entries import Entry
from .choices import Choices
from .parts import Part, X, Y, Z, measures_of
from .surroundings import Surroundings
from .walls import cropped


class Range(NamedTuple):
    """What one roof covers. Its places are in half cells, as a `Spot` has them."""

    middle: complex
    along: complex  # the way that its ridge runs
    span: int  # cells
    run: int
    storeys: int
    entry: Entry

    def place(self, along: float, across: float) -> complex:
        """From its middle, in cells."""
        return self.middle + 2 * self.along * complex(along, across)

    def offset(self, place: complex) -> complex:
        return (place - self.middle) / self.along / 2

    def holds(self, place: complex) -> bool:
        offset = self.offset(place)
        return abs(offset.real) < self.run / 2 and abs(offset.imag) < self.span / 2


class WholeRoof(NamedTuple):
    range: Range
    parts: list[Part]  # in the building's metres
    apex: float  # above its eaves
    gradient: float  # metres of rise to a cell

    def covers(self, place: complex, storey: int) -> bool:
        return self.range.holds(place) and storey >= self.range.storeys

    def surface(self, place: complex) -> float:
        return self.apex - self.gradient * abs(self.range.offset(place).imag)


def _entry_for(choices: Choices, block: Block, span: int, run: int) -> Entry | None:
    form = form_of(block.roof)
    if form.hipped:
        return choices.one(
            [each for each in choices.of_roofs("pyramid_roof") if measures_of(each).cells == (span, run) != (1, 1)]
        )
    roofs = [
        each for each in choices.of_roofs("gabled_roof") if measures_of(each).cells[0] == span and form.said == "gabled"
    ]
    if choices.of_roofs("sloped_roof"):
        roofs = [each for each in roofs if measures_of(each).cells == (span, run) != (1, 1)]
    return min(
        roofs, key=lambda each: (measures_of(each).cells[1] < run, abs(measures_of(each).cells[1] - run)), default=None
    )


def _range_of(choices: Choices, around: Surroundings, block: Block) -> Range | None:
    """Less the rows at its ends that a taller block stands on."""
    size = size_in_cells(block)
    across = slope_axis(block.roof, *size)
    middle, span, run = complex(block.x0 + block.x1 - 1, 1 - block.y0 - block.y1), size[across], size[1 - across]
    along = 1 if across else 1j
    rows = [
        row
        for row in np.arange(run) - (run - 1) / 2
        if any(
            around.storeys(middle + 2 * along * complex(row, each)) == block.storeys
            for each in np.arange(span) - (span - 1) / 2
        )
    ]
    if not rows or (block.shape, block.profile) != ("square", "plumb") or block.kind in ("dormer", "arch"):
        return None
    middle, run = middle + along * (rows[0] + rows[-1]), round(rows[-1] - rows[0]) + 1
    return (
        Range(middle, along, span, run, block.storeys, entry)
        if (entry := _entry_for(choices, block, span, run))
        else None
    )


def _end(own: Range, end: int, others: list[Range], around: Surroundings) -> tuple[float, bool, bool]:
    """Where it ends, in cells from its middle; whether it overhangs there; and whether it needs a gable."""
    last, beyond = (own.place(end * (own.run / 2 + step), 0.01) for step in (-0.5, 0.5))
    for other in others:
        if other != own and other.storeys == own.storeys and other.holds(beyond):
            if other.along == own.along:
                return end * own.run / 2, other.span < own.span, other.span < own.span
            # It runs on to the ridge that it meets.
            ridge = own.offset(other.middle).real
            return (
                (ridge if end * (ridge - own.offset(last).real) > 0 else end * own.run / 2),
                other.span < own.span,
                other.span < own.span,
            )
    ahead = (own.place(end * (own.run + 1) / 2, each) for each in np.arange(own.span) - (own.span - 1) / 2)
    is_free = any(around.storeys(place) <= own.storeys for place in ahead)
    return end * own.run / 2, is_free, is_free


def _lengths(own: int, low: float, high: float, free: tuple[bool, ...]) -> list[tuple[float, float, float]]:
    """Copies of a roof that is `own` cells long: where each is cut at both ends, and where its middle is."""
    if own >= high - low and (own == high - low or not all(free)):
        return [(-np.inf, np.inf, high - own / 2 if free[1] else low + own / 2)]
    count = max(ceil((high - low - 1) / max(own - 1, 1)), 2) if own > 1 else ceil(high - low)
    middles = np.linspace(low + own / 2, high - own / 2, count)
    joints = [-np.inf, *(middles[1:] + middles[:-1]) / 2, np.inf]
    return list(zip(joints, joints[1:], middles.tolist(), strict=False))


def _gable(choices: Choices, own: Range, apex: float, gradient: float) -> list[Part]:
    """On x = 0, facing +x."""
    ends = [each for each in choices.kit.having("gable_end") if measures_of(each).cells[0] == own.span]
    if entry := choices.one(ends):
        return [choices.part(entry)]
    bay, top, slope = choices.bay, apex - 0.06 * choices.bay, gradient / choices.bay
    return [
        part.moved(y=bay * (cell - (own.span - 1) / 2), z=choices.storey * storey)
        .cut(Z + slope * Y, top)
        .cut(Z - slope * Y, top)
        for cell in range(own.span)
        for storey in range(ceil(top / choices.storey))
        for part in cropped(choices, choices.storey)
    ]


def _parts(choices: Choices, own: Range, others: list[Range], around: Surroundings) -> list[Part]:
    """About its middle, with its ridge along x."""
    measures, bay, scale = measures_of(own.entry), choices.bay, choices.kit.scale
    if measures.role == "pyramid_roof":
        return [choices.part(own.entry)]
    (low, high), free, gabled = zip(*(_end(own, end, others, around) for end in (-1, 1)), strict=True)

    def eaves(start: float) -> tuple[bool, ...]:
        beside = (own.place(start + 0.25, side * (own.span + 1) / 2) for side in (-1, 1))
        return tuple(around.storeys(place) < own.storeys for place in beside)

    parts = []
    for has_eaves, group in groupby(np.arange(low, high, 0.5).tolist(), eaves):
        start, *_, stop = (steps := list(group))[0], steps[-1] + 0.5
        start, stop = start - (start == low and free[0]) * own.run, stop + (stop == high and free[1]) * own.run
        for first, last, middle in _lengths(measures.cells[1], low, high, free):
            part = (
                choices.part(own.entry).moved(middle * bay).between(X, max(start, first) * bay, min(stop, last) * bay)
            )
            for side in (side for side, has in zip((-1, 1), has_eaves, strict=True) if not has):
                part = part.cut(side * Y, own.span * bay / 2)
            parts += [part] if max(start, first) < min(stop, last) else []
    for turn, place, is_needed in zip((2, 0), (low, high), gabled, strict=True):
        gable = (
            _gable(choices, own, measures.rise * scale, measures.gap[1] * scale)
            if is_needed and not measures.closed
            else []
        )
        parts += [each.turned(turn).moved(place * bay) for each in gable]
    return parts


def _in_metres(building: Building, own: Range, parts: list[Part], choices: Choices) -> list[Part]:
    assert building.massing
    corners = np.array([own.place(end * own.run / 2, end * own.span / 2) for end in (-1, 1)])
    units = np.column_stack([corners.real / 2, -corners.imag / 2, [own.storeys] * 2]) * CELL + building.massing.origin
    metres = building.grid.to_metres(units) * [1, -1, 1]
    turn = int(own.along != 1)
    x, y = np.ptp(metres[:, :2], axis=0) / choices.bay / (own.run, own.span)[:: 1 - 2 * turn]
    return [each.turned(turn).scaled(x, y).moved(*metres.mean(axis=0)) for each in parts]


def whole_roofs(choices: Choices, building: Building, around: Surroundings) -> list[WholeRoof]:
    """None on a ruin, whose roof falls a cell at a time."""
    if not building.massing or building.grid.pushes or is_broken(building):
        return []
    ranges = [own for block in unmirrored(building.massing.blocks) if (own := _range_of(choices, around, block))]
    roofs = []
    for own in dict.fromkeys(ranges):
        measures, parts = (
            measures_of(own.entry),
            _in_metres(building, own, _parts(choices, own, ranges, around), choices),
        )
        roofs.append(WholeRoof(own, parts, measures.rise * choices.kit.scale, measures.gap[1] * choices.kit.scale))
    return roofs
