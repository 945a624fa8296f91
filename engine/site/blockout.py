"""An envelope, measured into the blocks and the grid of the building that fills it."""

from dataclasses import dataclass, replace

import numpy as np

from ..building.grid import Grid
from ..massing import Block
from ..massing.outline import PITCHED_ROOF
from ..massing.window import Window
from .envelope import Envelope
from .footprint import Footprint, footprint_for, within_cells
from .land import Adjacent, Site
from .neighbours import heights_next_door, kept_clear
from .polygons import Segments, inset
from .roofs import of_one_form
from .stacking import Stack
from .tracing import Tracing, tracing_of

_ATTACHED = 0.3  # metres from a neighbour


@dataclass(frozen=True, eq=False)
class Blockout:
    blocks: tuple[Block, ...]  # the main one first
    rises: tuple[float, ...]  # of each one's roof, in metres; 0 where that is not known
    grid: Grid
    window: Window
    next_door: np.ndarray  # for each column, the storeys of a neighbour that stands against the building
    site: Site
    # Along the file's axes: cell (0, 0) has its floor at `location`, in metres, and is turned by `yaw` degrees.
    location: tuple[float, ...]
    yaw: float
    flat_top: bool  # it shows a height and no roof, which may be a flat roof or a plain box
    ridge: str = ""  # the axis that the main ridge is to run along

    def roofed(self, form: str | None, rise: float, ridge: str) -> "Blockout":
        """With a roof of a brief's form, or any that is pitched, or with none the building's usual one."""
        blocks = self.blocks
        if form == PITCHED_ROOF or (rise and not form):
            blocks = tuple(block._replace(roof=block.roof or PITCHED_ROOF) for block in blocks)
        elif form:
            left_open = [not block.roof for block in blocks]
            blocks = of_one_form(
                [block._replace(roof=block.roof or "flat") for block in blocks], left_open, form, ridge
            )
        return replace(self, blocks=blocks, rises=(rise,) * len(blocks), flat_top=False, ridge=ridge)


def _grid(footprint: Footprint, floors: np.ndarray, window: Window, wall: float) -> tuple[Grid, complex]:
    """With the middle of cell (0, 0)."""
    columns, rows, storeys = (
        tuple(np.diff(lines).round(4).tolist()) for lines in (footprint.xs[1:-1], footprint.ys[1:-1], floors)
    )
    listed = footprint.pushes != 0
    listed[0, 0] = listed[-1, -1] = listed.any()
    pushes = tuple(
        (x + window.x, y + window.y, float(push.real) + 0.0, float(push.imag) + 0.0)
        for x, y in np.argwhere(listed).tolist()
        for push in [footprint.pushes[x, y]]
    )
    storeys = storeys[:1] if np.ptp(storeys) < 1e-3 else storeys
    middle = complex(footprint.xs[-window.x :][:2].mean(), footprint.ys[-window.y :][:2].mean())
    return Grid(columns, rows, storeys, (window.x + 1, window.y + 1), wall, pushes=pushes), middle


def _footprint(
    envelope: Envelope, tracing: Tracing, site: Site, usual: Grid, leniency: float
) -> tuple[Footprint, Site]:
    """Without any neighbour that it stands within, as in a courtyard: only the outer walls of that are known."""
    face, steps = usual.wall / 2, Segments(*(ends / tracing.turn for ends in envelope.steps()))
    rings, boxes = ([inset(ring, face) for ring in each] for each in (tracing.rings, tracing.boxes))
    is_attached = site.clearances(np.concatenate(tracing.rings), buildings_only=True).min() < _ATTACHED
    footprint = footprint_for(rings, steps, Segments.of(boxes), usual, leniency, is_attached)
    inner = within_cells(footprint.vertices)[footprint.covered]
    beside = zip(site.neighbours, site.outlines, strict=True)
    site = Site(neighbours=tuple(each for each, outline in beside if outline.contains(inner).mean() < 0.5))
    return kept_clear(footprint, Segments.of(tracing.rings), site, face) if site else footprint, site


def measured(
    envelope: Envelope,
    anchor: np.ndarray,
    usual: Grid,
    storeys: int | None,
    facing: float,
    neighbours: list[Adjacent],
    leniency: float,
) -> Blockout:
    """The envelope and the neighbours are about `anchor`. The yaw is the nearest to `facing` that fits.

    Cells are as near to the `usual` ones as the walls allow. A flat envelope rises by `storeys`.
    """
    tracing = tracing_of(envelope, facing)
    site = Site(neighbours=tuple(Adjacent(ring / tracing.turn, height) for ring, height in neighbours))
    footprint, site = _footprint(envelope, tracing, site, usual, leniency)
    stack = Stack(envelope, tracing, footprint, usual, storeys)
    (blocks, rises), window = zip(*stack.blocks(), strict=True), stack.window
    grid, middle = _grid(footprint, stack.floors, window, usual.wall)
    next_door = np.searchsorted(stack.floors, heights_next_door(footprint, site, usual.wall / 2))
    origin = middle * tracing.turn
    return Blockout(
        blocks,
        rises,
        grid,
        window,
        np.where(next_door >= len(stack.floors), window.height - 1, next_door),
        Site(neighbours=tuple(each._replace(ring=each.ring - middle) for each in site.neighbours)),
        tuple(np.round(anchor + np.array([origin.real, origin.imag, 0]), 4).tolist()),
        tracing.yaw,
        flat_top=envelope.shows_height and not envelope.shows_roofs,
    )
