"""A blockout: an artist's mesh, flat face or closed line, measured into blocks on a grid of its own."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..brief.document import Brief
from ..brief.reading import brief_for
from ..brief.traits import storeys_wished
from ..brief.wishes import wishes_of
from ..building.file import MAX_LOCATION
from ..building.grid import OUTER_WALL, Grid
from ..building_types import TYPES
from ..catalogue import CELL
from ..errors import MansardError
from ..massing import MAX_STOREYS, Block, Cells
from ..massing.cells import HALL, PORCH, ROOM
from ..massing.outline import OPEN_ROOF, PITCHED_ROOF, blocks_for
from ..massing.window import Window
from .blockout_grid import NARROWEST_CELL, cell_widths, storey_height
from .generation import generate
from .results import Result

MAX_TRIANGLES = 2_000_000

_SAMPLES = 3  # to a cell's side
# Off centre, so that no sample lies on a diagonal or an edge.
_SAMPLE_OFFSET = np.array([0.5013, 0.4979])
_THINNEST, _FLAT = 1.7, 0.4  # metres
_PITCHED = (0.35, 0.97)  # the upward part of a roof's normal
_USUAL_STOREYS, _USUAL_GRID = 2, Grid.even(3.0, 3.0)


@dataclass(frozen=True)
class Blockout:
    blocks: tuple[Block, ...]
    grid: Grid
    # Along the file's axes: cell (0, 0) has its floor at `location`, in metres, and is turned by `yaw` degrees.
    location: tuple[float, ...]
    yaw: float


def _walls(vertices: np.ndarray, triangles: np.ndarray, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of each upright face, or each side of a flat shape's rim, as complex numbers: a point, and a weighted normal."""
    corners = vertices[triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    if (upright := np.abs(normals[:, 2]) < 0.2 * np.linalg.norm(normals, axis=1)).any():
        return corners[upright, 0, :2] @ [1, 1j], normals[upright, :2] @ [1, 1j]
    sides = np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2) if len(triangles) else edges, axis=1)
    sides, uses = np.unique(sides, axis=0, return_counts=True)
    start, end = (vertices[sides[uses == 1], :2] @ [1, 1j]).T
    return start, (end - start) * 1j


def _grid_angle(normals: np.ndarray) -> float:
    """The direction, within a quarter turn, that most of the walls have."""
    if not normals.any():
        return 0.0
    turns, lengths = np.exp(4j * np.angle(normals)), np.abs(normals)
    degrees = np.rint(np.degrees(np.angle(turns)) / 4).astype(int) % 90
    near = np.abs((degrees - np.bincount(degrees, lengths).argmax() + 45) % 90 - 45) <= 2
    return float(np.angle(turns[near] @ lengths[near]) / 4)


def _pierced(corners: np.ndarray, shape: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where the upright line through each sample meets a triangle: the sample, the triangle and the height."""
    flat = corners[..., :2] * _SAMPLES - _SAMPLE_OFFSET
    low = np.ceil(flat.min(axis=1)).astype(int).clip(0, shape)
    spans = (np.floor(flat.max(axis=1)).astype(int) + 1).clip(0, shape) - low
    edges = flat[:, 1:] - flat[:, :1]
    counts = spans.clip(min=0).prod(axis=1) * (np.abs(np.linalg.det(edges)) > 1e-9)
    if counts.sum() > 10 * MAX_TRIANGLES:
        raise MansardError("The blockout has too many large faces on top of each other")
    which = np.repeat(np.arange(len(corners)), counts)
    number = np.arange(len(which)) - np.repeat(counts.cumsum() - counts, counts)
    samples = low[which] + np.column_stack(np.divmod(number, spans[which, 1]))
    weights = np.einsum("ni,nij->nj", samples - flat[which, 0], np.linalg.inv(edges[which]))
    hit = (weights >= 0).all(axis=1) & (weights.sum(axis=1) <= 1)
    which, heights = which[hit], corners[which[hit], :, 2]
    return (
        samples[hit] @ [shape[1], 1],
        which,
        heights[:, 0] + ((heights[:, 1:] - heights[:, :1]) * weights[hit]).sum(1),
    )


def _within_lines(ends: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """The samples that an odd number of lines lie beyond."""
    (x0, y0), (x1, y1) = np.moveaxis(ends[..., :2] * _SAMPLES - _SAMPLE_OFFSET, 0, -1)
    inside = np.zeros(shape, bool)
    for y in range(shape[1]):
        crosses = (y0 < y) != (y1 < y)
        crossings = np.sort((x0 + (y - y0) * (x1 - x0) / np.where(crosses, y1 - y0, 1))[crosses])
        inside[:, y] = crossings.searchsorted(np.arange(shape[0])) % 2
    return inside


def _heights(corners: np.ndarray, real_corners: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """(3, x, y) samples: the eaves and the underside in metres, and whether the top slopes. The eaves are 0 outside.

    `corners` are in cells across and metres up, and `real_corners` all in metres.
    """
    samples, which, heights = _pierced(corners, shape)
    corners = real_corners
    normals = np.cross(corners[which, 1] - corners[which, 0], corners[which, 2] - corners[which, 0])
    upward = np.abs(normals[:, 2]) / np.linalg.norm(normals, axis=1)
    sloping = (upward > _PITCHED[0]) & (upward < _PITCHED[1])
    found, rising = np.zeros((3, shape.prod())), np.argsort(heights)
    found[0, samples[rising]] = np.where(sloping, corners[which, :, 2].min(axis=1), heights).clip(min=_FLAT)[rising]
    found[2, samples[rising]] = sloping[rising]
    found[1, samples[rising[::-1]]] = heights[rising[::-1]]
    # A mesh with no underside stands on the ground.
    found[1] *= found[0] - found[1] > _THINNEST
    return found.reshape(3, *shape)


def _checked(vertices: np.ndarray, triangles: np.ndarray, edges: np.ndarray) -> None:
    if not (np.abs(vertices) < MAX_LOCATION).all():
        raise MansardError(
            f"The blockout has a vertex that is not a finite number within {MAX_LOCATION:,} m of the origin"
        )
    if len(triangles) > MAX_TRIANGLES:
        raise MansardError(f"The blockout has {len(triangles):,} triangles, and the limit is {MAX_TRIANGLES:,}")
    if not len(triangles) and (not len(edges) or (np.bincount(edges.ravel()) % 2).any()):
        raise MansardError("The blockout has no face, and is not a closed line")


def _blocks(eaves: np.ndarray, underside: np.ndarray, sloping: np.ndarray, narrow: bool) -> tuple[Block, ...]:
    """From storeys for each cell. One that is too `narrow` for a stair has no upper floors."""
    width, depth = eaves.shape
    window = Window.around(-(width // 2), width - width // 2, -(depth // 2), depth - depth // 2, int(eaves.max()))
    eaves, underside, sloping = (np.pad(grid, 1) for grid in (eaves, underside, sloping))
    storey = np.arange(window.height)
    use = np.where(storey < underside[..., None], PORCH, np.where(narrow & (storey > 0), HALL, ROOM))
    cells = replace(
        Cells.empty(window), use=use * (storey < eaves[..., None]), corners=2 * eaves[..., None].repeat(4, 2)
    )
    blocks = blocks_for(cells, np.zeros(window.plan, bool))
    return tuple(
        block._replace(roof=PITCHED_ROOF)
        if block.roof == OPEN_ROOF and sloping[window.area(block)].mean() > 0.5
        else block
        for block in blocks
    )


def measure_blockout(
    vertices: np.ndarray, triangles: np.ndarray, edges: np.ndarray, storeys: int, usual: Grid, facing: float = 0.0
) -> Blockout:
    """In metres along the file's axes. A flat shape rises by `storeys`. The yaw is the nearest to `facing` that fits.

    Grid lines follow its walls, with cells as near to the `usual` ones as that allows.
    """
    _checked(vertices, triangles, edges)
    if not 1 <= storeys <= MAX_STOREYS:
        raise MansardError(f"The storeys must be between 1 and {MAX_STOREYS}")
    used = np.unique(triangles if len(triangles) else edges)
    anchor = vertices[used[0]]
    places, normals = _walls(vertices - anchor, triangles, edges)
    yaw = np.degrees(_grid_angle(normals))
    yaw = round(float(yaw + 90 * np.rint((facing - yaw) / 90)), 3) + 0.0
    turn = np.exp(1j * np.radians(yaw))
    plan = (vertices - anchor)[:, :2] @ [1, 1j] / turn
    points = np.column_stack([plan.real, plan.imag, vertices[:, 2] - anchor[2]])
    low, size = points[used].min(axis=0), np.ptp(points[used], axis=0)
    if size[:2].min() < _THINNEST:
        raise MansardError(f"The blockout is too thin: a building is at least {_THINNEST} m wide")
    points -= low

    columns, rows = cell_widths(places / turn - complex(*low[:2]), normals / turn, size[:2], usual)
    counts = np.array([len(columns), len(rows)])
    grid = Grid(columns, rows, usual.storeys, (-(len(columns) // 2), -(len(rows) // 2)), usual.wall)
    corner = grid.to_metres(np.append(np.array(grid.first) - 0.5, 0) * CELL) - [usual.wall / 2, usual.wall / 2, 0]
    in_cells = np.column_stack([grid.to_units(points + corner)[:, :2] / CELL + 0.5 - grid.first, points[:, 2]])
    shape = counts * _SAMPLES
    found = _heights(in_cells[triangles], points[triangles], shape)
    if size[2] < _THINNEST or not len(triangles):
        covered = found[0] > 0 if len(triangles) else _within_lines(in_cells[edges], shape)
        found = np.multiply.outer([storeys * usual.storeys[0], 0, 0], covered)
    eaves, underside, sloping = np.median(found.reshape(3, counts[0], _SAMPLES, counts[1], _SAMPLES), axis=(2, 4))
    if not eaves.any():
        raise MansardError("The blockout is too thin: it fills no cell. Widen it")

    height = storey_height(eaves[eaves > 0], usual)
    eaves = np.maximum(np.floor(eaves / height + 0.5), eaves > 0).astype(int)
    underside = np.minimum(np.floor(underside / height + 0.5), eaves - 1).clip(min=0)
    blocks = _blocks(eaves, underside, sloping > 0, min(*columns, *rows) < NARROWEST_CELL)
    x, y, z = low - corner
    location = anchor + np.array([((x + 1j * y) * turn).real, ((x + 1j * y) * turn).imag, z])
    return Blockout(blocks, replace(grid, storeys=(height,)), tuple(location.round(4).tolist()), yaw)


def usual_size(brief: Brief, storeys: int | None) -> tuple[int, Grid]:
    """The storeys of a flat blockout, as given or else as the brief says; and the grid of the brief's type."""
    wishes = wishes_of(brief)
    kind = TYPES.get(wishes.get("type", ""))
    grid = Grid.even(float(np.median(kind.bays)), kind.storey_heights[-1], OUTER_WALL) if kind else _USUAL_GRID
    return storeys or storeys_wished(wishes) or _USUAL_STOREYS, grid


def fill_blockout(
    prompt: str,
    vertices: Any,
    triangles: Any = (),
    seed: int = 0,
    *,
    edges: Any = (),
    storeys: int | None = None,
    brief: Brief | None = None,
    **options: Any,
) -> Result:
    """A building of a mesh's shape, in its place. The mesh is in metres and Blender's frame."""
    try:
        points = np.reshape(vertices, (-1, 3)) * [1.0, -1.0, 1.0]
        faces, lines = np.array(triangles, int).reshape(-1, 3), np.array(edges, int).reshape(-1, 2)
        points[np.append(faces, lines)]
    except (ValueError, TypeError, IndexError) as error:
        raise MansardError(f"The blockout is not a mesh of vertices and triangles: {error}") from error
    brief = brief_for(prompt, brief)
    blockout = measure_blockout(points, faces, lines, *usual_size(brief, storeys))
    result = generate(prompt, seed, brief=brief, blocks=blockout.blocks, grid=blockout.grid, **options)
    return replace(result, building=replace(result.building, location=blockout.location, yaw=blockout.yaw))
