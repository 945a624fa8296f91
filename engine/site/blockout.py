"""An envelope, measured into the blocks and the grid of the building that fills it."""

from dataclasses import dataclass, replace

import numpy as np

from ..brief.ground import placed
from ..building.grid import Grid
from ..errors import MansardError
from ..massing import Block, Cells
from ..massing.cells import HALL, PORCH, ROOM
from ..massing.outline import OPEN_ROOF, PITCHED_ROOF, blocks_for, cover
from ..massing.window import Window
from ..pipeline.conforming.draft import roofed
from .envelope import Envelope, Heights, Round
from .footprint import Footprint, footprint_for, within_cells
from .land import Adjacent, Site
from .lines import NARROWEST_CELL, check_size, floor_lines
from .neighbours import heights_next_door, kept_clear
from .polygons import Segments, edges_of, inset, simplified, traced
from .roofs import of_one_form, roof_shown
from .squaring import grid_angle

THINNEST = 1.7  # metres

_STRAIGHT = 0.08  # metres that a wall may wander, and count as one
_LEAST_HOLE = 5.0  # square metres
_HEADROOM = 1.8  # under an overhang; a lower one is filled in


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
            main = max(blocks, key=lambda block: (not block.roof, block.area))
            blocks = tuple(main._replace(roof=roofed(main, form, ridge).roof) if b == main else b for b in blocks)
            blocks = of_one_form(blocks, [not block.roof for block in self.blocks], ridge, hips_stay=True)
        return replace(self, blocks=blocks, rises=(rise,) * len(blocks), flat_top=False, ridge=ridge)


def _distinct(rounds: tuple[Round, ...]) -> list[Round]:
    """A cone or a dome on a cylinder is its roof, however far it overhangs."""
    kept: list[Round] = []
    for each in sorted(rounds, key=lambda each: abs(each.radii)):
        is_large = min(each.radii.real, each.radii.imag) >= THINNEST / 2
        if is_large and not any(abs(each.middle - o.middle) < 0.3 and abs(each.radii / o.radii) < 1.3 for o in kept):
            kept.append(each)
    return kept


def _yaw(envelope: Envelope, rounds: list[Round], facing: float) -> float:
    rings = traced(envelope.edges, lambda points: envelope.heights(points).eaves > 0)
    walls = [edges_of(simplified(ring, _STRAIGHT)) for ring in rings] + [[each.turn] for each in rounds if each.turn]
    yaw = np.degrees(grid_angle(np.concatenate(walls))) if walls else facing
    return round(float(yaw + 90 * np.rint((facing - yaw) / 90)), 3) + 0.0


def _outline(envelope: Envelope, boxes: list[np.ndarray]) -> list[np.ndarray]:
    def inside(points: np.ndarray) -> np.ndarray:
        in_a_box = [Segments.of([box]).contains(points) for box in boxes]
        return np.any([envelope.heights(points).eaves > 0, *in_a_box], axis=0)

    def counts(ring: np.ndarray) -> bool:
        area = Segments.of([ring]).area
        # For a long shape, that ratio is half of its width.
        return len(ring) > 2 and (area < -_LEAST_HOLE or area > 0.9 * THINNEST / 4 * np.abs(edges_of(ring)).sum())

    rings = (simplified(ring, _STRAIGHT) for ring in traced(envelope.edges.plus(Segments.of(boxes)), inside))
    return list(filter(counts, rings))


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


def _with_pitched_parts(blocks: list[Block], window: Window, sloping: np.ndarray) -> list[Block]:
    """A roof that covers only a part of a flat top gets a block of its own."""
    parts = []
    for block in (each for each in blocks if each.kind != "arch" and each.shape == "square"):
        own = window.covered_by([block])
        shown = own & ~window.covered_by(b for b in blocks if b != block and b.storeys >= block.storeys)
        if (shown & sloping).any() and (shown & ~sloping).sum() * 4 > shown.sum():
            parts += [placed(block, edges).moved(window.x, window.y) for edges in cover(own & sloping, shown & sloping)]
    return blocks + parts


def _roofed(
    blocks: list[Block], window: Window, footprint: Footprint, points: np.ndarray, rises: np.ndarray, face: float
) -> list[tuple[Block, float]]:
    """Each by the samples where its roof alone shows, if there are any. `rises` are NaN outside."""
    blocks = _with_pitched_parts(blocks, window, (rises > 0.05).sum(axis=-1) * 2 > np.isfinite(rises).sum(axis=-1))
    closed, found = [block for block in blocks if block.kind != "arch"], []
    for block in blocks:
        across, deep = window.area(block)
        own = window.covered_by([block]) & ~window.covered_by(b for b in closed if b.storeys > block.storeys)
        alone = own & ~window.covered_by(b for b in closed if b != block and b.storeys == block.storeys)
        seen = (alone if alone.any() else own)[..., None] & np.isfinite(rises)
        low, high = (
            complex(footprint.xs[getattr(across, e)], footprint.ys[getattr(deep, e)]) for e in ("start", "stop")
        )
        half = (high - low) / 2 + face * (1 + 1j)
        is_seen = block.kind != "arch" and seen.any()
        shown = roof_shown(block, points[seen] - (low + high) / 2, rises[seen], half) if is_seen else None
        found.append(shown or (block._replace(roof="flat"), 0.0))
    return found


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
    rounds, face = _distinct(envelope.rounds), usual.wall / 2
    yaw = _yaw(envelope, rounds, facing)
    turn = np.exp(1j * np.radians(yaw))
    boxes = [each.box(turn) for each in rounds]
    if not (rings := [ring / turn for ring in _outline(envelope, boxes)]) or Segments.of(rings).area <= 0:
        raise MansardError(f"The blockout is too thin: a building is at least {THINNEST} m wide")
    size = np.array([np.ptp(np.concatenate(rings).real), np.ptp(np.concatenate(rings).imag)])
    if size.min() < THINNEST:
        raise MansardError(f"The blockout is too thin: a building is at least {THINNEST} m wide")
    check_size(size)

    boxes, steps = [inset(box / turn, face) for box in boxes], Segments(*(ends / turn for ends in envelope.steps()))
    is_attached = Site(neighbours=tuple(neighbours)).clearances(np.concatenate(rings) * turn, True).min() < 0.3
    footprint = footprint_for(
        [inset(ring, face) for ring in rings], steps, Segments.of(boxes), usual, leniency, is_attached
    )
    # One that it stands within, as in a courtyard, is known only by its outer walls.
    inner = within_cells(footprint.vertices)[footprint.covered] * turn
    beside = (each for each in neighbours if Segments.of([each.ring]).contains(inner).mean() < 0.5)
    site = Site(neighbours=tuple(Adjacent(ring / turn, height) for ring, height in beside))
    footprint = kept_clear(footprint, Segments.of(rings), site, face) if site else footprint

    points = within_cells(footprint.vertices)
    samples = Heights(*(each.reshape(points.shape) for each in envelope.heights(points.ravel() * turn)))
    eaves, underside = _cell_heights(samples, footprint.covered)
    areas = [Segments.of([box]).contains(points.mean(axis=-1)) & footprint.covered for box in boxes]
    # Near its rim, a round part shows its own eaves wherever nothing higher stands over it.
    rims = [envelope.heights(each.middle + 0.62 * (each.box(turn) - each.middle)).eaves for each in rounds]
    tops = [float(rim[rim > 0].min(initial=eaves.max())) for rim in rims]
    for area, top in zip(areas, tops, strict=True):
        eaves[area] = np.maximum(eaves[area], top)
    if not envelope.shows_height:
        eaves, tops = (eaves > 0) * (height := (storeys or 1) * usual.storeys[0]), [height] * len(tops)
    floors = floor_lines(np.append(eaves[eaves > 0], underside[underside > 0]), usual, storeys)

    def in_storeys(metres: np.ndarray) -> np.ndarray:
        return np.maximum(np.abs(metres[..., None] - floors).argmin(axis=-1), metres > 0)

    width, depth = (each - 2 for each in footprint.covered.shape)
    window = Window.around(-(width // 2), width - width // 2, -(depth // 2), depth - depth // 2, len(floors) - 1)
    grid, middle = _grid(footprint, floors, window, usual.wall)
    narrow = min(max(grid.columns), max(grid.rows)) < NARROWEST_CELL
    blocks = _square_blocks(window, in_storeys(eaves), np.minimum(in_storeys(underside), in_storeys(eaves) - 1), narrow)
    for each, area, top in zip(rounds, areas, in_storeys(np.array(tops)).tolist(), strict=True):
        if len(cells := np.argwhere(area) + window[:2]):
            (x0, y0), (x1, y1) = cells.min(axis=0).tolist(), (cells.max(axis=0) + 1).tolist()
            blocks = _with_round(blocks, Block("tower", "", top, x0, x1, y0, y1, OPEN_ROOF, shape=each.shape))
    roofs = [(block, 0.0) for block in blocks]
    if envelope.shows_roofs:
        rises = np.where(samples.eaves > 0, samples.top - samples.eaves, np.nan)
        roofs = _roofed(blocks, window, footprint, points, rises, face)

    next_door = np.searchsorted(floors, heights_next_door(footprint, site, face)) if site else 0 * eaves.astype(int)
    origin = anchor + np.array([(middle * turn).real, (middle * turn).imag, 0])
    return Blockout(
        *zip(*roofs, strict=True),
        grid,
        window,
        np.where(next_door >= len(floors), window.height - 1, next_door),
        Site(neighbours=tuple(each._replace(ring=each.ring - middle) for each in site.neighbours)),
        tuple(origin.round(4).tolist()),
        yaw,
        flat_top=envelope.shows_height and not envelope.shows_roofs,
    )
