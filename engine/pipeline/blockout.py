"""A blockout: an artist's mesh, flat face or closed line, measured into blocks on a grid of its own."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..brief.traits import storeys_wished
from ..catalogue import CELL
from ..errors import MansardError
from ..massing import MAX_STOREYS, REACH, Block
from ..massing.outline import OPEN_ROOF, PITCHED_ROOF, blocks_for
from ..massing.volume import CENTRE, Volume, cells_of
from ..networks.model import compact_model
from .generation import generate
from .results import Result

MAX_TRIANGLES = 2_000_000

_SAMPLES = 3  # to a cell's side
# Off centre, so that no sample lies on a diagonal or an edge.
_SAMPLE_OFFSET = np.array([0.5013, 0.4979])
_THINNEST = 0.4  # cells
_FLAT = 0.1
_PITCHED = (0.35, 0.97)  # the upward part of a roof's normal
_USUAL_STOREYS = 2


@dataclass(frozen=True)
class Blockout:
    blocks: tuple[Block, ...]
    # In the file's frame: the grid is turned by `yaw` degrees, and cell (0, 0) has its floor at `origin` within it.
    origin: np.ndarray
    yaw: float


def _grid_angle(vertices: np.ndarray, triangles: np.ndarray, edges: np.ndarray) -> float:
    """Along the walls, or a flat shape's rim: the direction, within a quarter turn, that most of their length has."""
    corners = vertices[triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    upright = np.abs(normals[:, 2]) < 0.2 * np.linalg.norm(normals, axis=1)
    directions = normals[upright, :2] @ [1, 1j]
    if not upright.any():
        sides = np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2) if len(triangles) else edges, axis=1)
        sides, uses = np.unique(sides, axis=0, return_counts=True)
        directions = np.diff(vertices[sides[uses == 1], :2], axis=1)[:, 0] @ [1, 1j]
    if not directions.any():
        return 0.0
    turns, lengths = np.exp(4j * np.angle(directions)), np.abs(directions)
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


def _heights(corners: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """(3, x, y) samples, in cells: the eaves, the underside, and whether the top slopes. The eaves are 0 outside."""
    samples, which, heights = _pierced(corners, shape)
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
    if not np.isfinite(vertices).all():
        raise MansardError("The blockout has a vertex that is not a finite number")
    if len(triangles) > MAX_TRIANGLES:
        raise MansardError(f"The blockout has {len(triangles):,} triangles, and the limit is {MAX_TRIANGLES:,}")
    if not len(triangles) and (not len(edges) or (np.bincount(edges.ravel()) % 2).any()):
        raise MansardError("The blockout has no face, and is not a closed line")


def measure_blockout(
    vertices: np.ndarray, triangles: np.ndarray, edges: np.ndarray, storeys: int, facing: float = 0.0
) -> Blockout:
    """In the file's frame and units. A flat shape rises by `storeys`. The yaw is the nearest to `facing` that fits."""
    _checked(vertices, triangles, edges)
    if not 1 <= storeys <= MAX_STOREYS:
        raise MansardError(f"The storeys must be between 1 and {MAX_STOREYS}")
    yaw = np.degrees(_grid_angle(vertices, triangles, edges))
    yaw = round(float(yaw + 90 * np.rint((facing - yaw) / 90)), 3) + 0.0
    plan = vertices[:, :2] @ [1, 1j] * np.exp(-1j * np.radians(yaw))
    points = np.column_stack([plan.real, plan.imag, vertices[:, 2]]) / CELL
    used = points[(triangles if len(triangles) else edges).ravel()]
    low, size = used.min(axis=0), np.ptp(used, axis=0)
    if size[:2].max() >= 2 * REACH + 0.5 or size[2] >= MAX_STOREYS + 0.5:
        raise MansardError(
            f"The blockout is too large: {size[0]:.0f} x {size[1]:.0f} cells and {size[2]:.0f} storeys, where the "
            f"limit is {2 * REACH} x {2 * REACH} and {MAX_STOREYS}. Split it, or use a larger cell"
        )
    counts = np.floor(size[:2] + 0.5).astype(int).clip(min=1)
    low[:2] -= (counts - size[:2]) / 2
    points -= low

    shape, flat = counts * _SAMPLES, size[2] < _THINNEST or not len(triangles)
    found = _heights(points[triangles], shape)
    if flat:
        covered = found[0] > 0 if len(triangles) else _within_lines(points[edges], shape)
        found = np.multiply.outer([storeys, 0, 0], covered)
    by_cell = found.reshape(3, counts[0], _SAMPLES, counts[1], _SAMPLES)
    eaves, underside, sloping = np.median(by_cell, axis=(2, 4))
    if not eaves.any() or size[:2].min() < _THINNEST:
        raise MansardError("The blockout is too thin: it fills no cell. Widen it, or use a smaller cell")

    volume, first = Volume(), -(counts // 2)
    area = tuple(slice(start, start + count) for start, count in zip(first + CENTRE, counts, strict=True))
    volume.indoor[area] = np.maximum(np.floor(eaves + 0.5), eaves > 0)
    volume.undercroft[area] = np.minimum(np.floor(underside + 0.5), volume.indoor[area] - 1).clip(min=0)
    pitched = np.zeros_like(volume.indoor, bool)
    pitched[area] = sloping > 0
    blocks = tuple(
        block._replace(roof=PITCHED_ROOF)
        if block.roof == OPEN_ROOF and pitched[cells_of(block)].mean() > 0.5
        else block
        for block in blocks_for(volume, np.zeros_like(pitched))
    )
    return Blockout(blocks, ((low + np.append(0.5 - first, 0)) * CELL).round(1), yaw)


def storeys_for(prompt: str, storeys: int | None, model: Any = None) -> int:
    """Of a flat blockout: as given, or else as the prompt says."""
    return storeys or storeys_wished(compact_model(model).read(prompt).wishes) or _USUAL_STOREYS


def fill_blockout(
    prompt: str,
    vertices: Any,
    triangles: Any = (),
    seed: int = 0,
    *,
    edges: Any = (),
    storeys: int | None = None,
    **options: Any,
) -> Result:
    """A building of a mesh's shape, in its place. The mesh is in metres and Blender's frame, with 4 m cells."""
    try:
        points = np.reshape(vertices, (-1, 3)) * [100.0, -100.0, 100.0]
        faces, lines = np.array(triangles, int).reshape(-1, 3), np.array(edges, int).reshape(-1, 2)
        blockout = measure_blockout(points, faces, lines, storeys_for(prompt, storeys, options.get("model")))
    except (ValueError, IndexError) as error:
        raise MansardError(f"The blockout is not a mesh of vertices and triangles: {error}") from error
    result = generate(prompt, seed, blocks=blockout.blocks, **options)
    building = result.building
    assert building.massing
    massing = replace(building.massing, origin=tuple(blockout.origin.tolist()))
    placed = replace(building, pieces=building.pieces.moved(blockout.origin), massing=massing, yaw=blockout.yaw)
    return replace(result, building=placed)
