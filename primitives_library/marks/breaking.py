"""Cutting a piece's solids and collision down to what still stands, in steps that follow its masonry."""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from random import Random

import numpy as np

from ...engine.conditions.damage import LOST, WHOLE
from ...engine.conditions.kinds import IS_SHEET
from ...engine.graph import components
from ..builders.mesh import MeshBuilder, Solid
from ..builders.spec import Spec
from ..slicing import Plane, sliced_hulls
from .probing import OUTWARD, Faces, in_metres, is_of
from .splitting import separated, split

CORE = "bared_brick"
RENDERED = ("plaster", "adobe", "timber", "lacquer")
_FILLINGS, _FITTED = ("glass", "pane", "door", "planks"), np.array([0.08, 0.02, 0.02])
_BARE = ("stone", "planks", "logs", "metal")
_TOUCH = 0.012
_BOUNDS = np.minimum, np.maximum
_AXES = np.vstack([np.eye(3), np.array([(1, 1, 0), (1, -1, 0), (1, 0, 1), (1, 0, -1), (0, 1, 1), (0, 1, -1)]) / 2**0.5])


def _grid(spec: Spec) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """In metres: the lines that part the damage's points along x and along y, and the height of each point."""
    units = np.array(spec.damage.tops)
    for axis in () if spec.style.detailed else (0, 1):
        units = units.take(np.arange(units.shape[axis]) // 2 * 2, axis)  # in steps twice as wide
    xs, ys = (np.linspace(-half, half, 2 * n - 1)[1::2] for half, n in zip(spec.half, units.shape, strict=False))
    tops = units * spec.half[2] / spec.entry.half_extents[2]
    wall = spec.style.material("wall")
    if wall.unit and wall.unit[1] < 0.6 and not is_of(spec, IS_SHEET):
        sides = 2 * np.array(spec.half[1:])
        length, height = sides / np.rint(sides / wall.unit).clip(min=1)
        tops = np.minimum(np.rint((tops + spec.half[2]) / height).clip(min=1) * height, 2 * spec.half[2] - height / 2)
        tops -= spec.half[2]
        if len(ys) > 2 and length / 2 < ys[1] - ys[0]:
            ys[1:-1] = np.rint(ys[1:-1] / (length / 2)) * length / 2
    return xs, ys, np.select([units == LOST, units == WHOLE], [-np.inf, np.inf], tops)


def _slices(solid: Solid, axis: int, lines: Sequence[float], values: Sequence[object]) -> Iterator[tuple[Solid, int]]:
    """Its parts between the lines at which `values` changes, each with the first of its places in them."""
    rest: Solid | None = solid
    for _, run in groupby(range(len(values)), values.__getitem__):
        places = list(run)
        if rest:
            last = places[-1] == len(lines)
            part, rest = (rest, None) if last else split(rest, (1 - axis, axis, 0, lines[places[-1]]))
            if part:
                yield part, places[0]


def _standing(solid: Solid, spec: Spec, grid: tuple[np.ndarray, ...], luck: Random) -> Iterator[Solid]:
    low, high = solid.points.min(axis=0), solid.points.max(axis=0)
    # No two solids are cut in one plane, or their cut faces would flicker. Rows of tiles and planks end raggedly.
    is_row = solid.material in ("roof", "wall", "timber") and min(high[[0, 2]] - low[[0, 2]]) < 0.5 > high[2] - low[2]
    slip = luck.uniform(-0.12, 0.12) if is_row and is_of(spec, IS_SHEET) else luck.uniform(-0.015, 0.015)
    lines = [grid[0] + luck.uniform(-0.015, 0.015), grid[1] + slip]
    (x0, x1), (y0, y1) = (np.searchsorted(lines[axis], (low[axis], high[axis])).tolist() for axis in (0, 1))
    whole = grid[2][x0 : x1 + 1, y0 : y1 + 1] + luck.uniform(-0.02, 0.02)
    tops = np.where(whole > high[2], np.inf, np.where(whole < low[2] + 0.03, -np.inf, whole)).T.tolist()
    if min(map(min, tops)) == np.inf:
        yield solid
        return
    if max(map(max, tops)) == -np.inf:
        return
    material = spec.style.material(solid.material)
    lean = 0.02 if material.unit and material.unit[1] < 0.6 else 0.25
    has_core = solid.material == "partition" or (solid.material == "wall" and material.family in RENDERED)
    has_core &= spec.style.detailed
    for strip, row in _slices(solid, 1, lines[1][y0:y1].tolist(), tops):
        if max(tops[row]) == -np.inf:
            continue
        for part, place in _slices(strip, 0, lines[0][x0:x1].tolist(), tops[row]):
            if (top := tops[row][place]) == np.inf:
                yield part
            elif top > -np.inf:
                x, y, _ = part.points.mean(axis=0).tolist()
                across, along = luck.uniform(-0.02, 0.02), luck.uniform(-lean, lean) * (len(tops) > 1)
                if stump := split(part, (across, along, 1, top + across * x + along * y))[0]:
                    beside = min(each[0] for each in tops[max(row - 1, 0) : row + 2])
                    yield from _bared(stump, max(beside, top - 0.9) - luck.uniform(0.1, 0.4)) if has_core else [stump]


def _bared(stump: Solid, height: float) -> Iterator[Solid]:
    """Render falls away from a broken edge, and shows the bricks."""
    rendered, bare = split(stump, (0, 0, 1, height))
    if rendered:
        yield rendered
    if bare:
        yield bare._replace(points=bare.points * [0.9, 1, 1], material=CORE)


def _touches_outline(solid: Solid, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Which boxes reach a solid that may have an opening in it, and do not merely lie within that."""
    faces = Faces([solid])
    edges = (faces.sizes <= 5) | (np.abs(faces.normals[:, 0]) < 0.9)
    own_low, own_high = (reduce.reduceat(faces.points, faces.starts)[edges] for reduce in _BOUNDS)
    at_edge = ((own_low <= high[:, None] + _TOUCH) & (low[:, None] <= own_high + _TOUCH)).all(axis=2).any(axis=1)
    return np.asarray(at_edge | np.isfinite(faces.cast((low + high)[:, 1:] / 2, OUTWARD).depths))


def supported(solids: list[Solid], spec: Spec) -> list[Solid]:
    """Those that still reach the piece's foot, or its rafters, by way of each other."""
    if not solids:
        return solids
    points = np.concatenate([solid.points for solid in solids])
    starts, axes = np.cumsum([0, *(len(solid.points) for solid in solids[:-1])]), _AXES
    if is_of(spec, IS_SHEET):
        facets = [in_metres(spec, np.array(polygon)) for polygon in spec.entry.surface]
        normals = np.array([np.cross(facet[1] - facet[0], facet[2] - facet[0]) for facet in facets])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) * np.sign(normals[:, 2:])
        heights = points @ normals.T - (normals * [facet[0] for facet in facets]).sum(axis=1)
        roots, axes = np.abs(heights).min(axis=1) < spec.size.slab / 2 + 0.01, np.vstack([axes, normals])
    else:
        roots = points[:, 2] < max(points[:, 2].min(), -spec.half[2]) + 0.02
    low, high = (reduce.reduceat(points @ axes.T, starts) for reduce in _BOUNDS)
    near = (low[:, None] <= high + _TOUCH).all(axis=2)
    near &= near.T
    for number, solid in enumerate(solids):
        if max(map(len, solid.faces)) > 5 and not is_of(spec, IS_SHEET):
            near[number] = near[:, number] = near[number] & _touches_outline(solid, low[:, :3], high[:, :3])
    labels = components(len(solids), *np.nonzero(near))
    kept = np.isin(labels, labels[np.logical_or.reduceat(roots, starts)])
    return [solid for solid, stays in zip(solids, kept, strict=True) if stays]


def _hulls(hull: np.ndarray, grid: tuple[np.ndarray, ...]) -> Iterator[np.ndarray]:
    """A convex part for each patch of points that stand equally high."""
    xs, ys = (np.array([-1e3, *lines, 1e3]) for lines in grid[:2])
    tops = grid[2].T.tolist()
    for row, rows in groupby(range(len(tops)), tops.__getitem__):
        along = list(rows)
        for top, places in groupby(range(len(row)), row.__getitem__):
            across, part = list(places), hull
            planes: list[Plane] = [
                *((-1, 0, 0, -xs[across[0]]), (1, 0, 0, xs[across[-1] + 1])),
                *((0, -1, 0, -ys[along[0]]), (0, 1, 0, ys[along[-1] + 1])),
                (0, 0, 1, top),
            ]
            for plane in planes if top > -np.inf else ():
                if (part @ plane[:3]).min() > plane[3] - 0.051:
                    break
                if (part @ plane[:3]).max() > plane[3]:
                    part = sliced_hulls([part], [plane])[-1]
            else:
                yield from [part] * (top > -np.inf)


def strip_plaster(mesh: MeshBuilder) -> None:
    """A ruin of stone, wood or metal has long lost the plaster from its rooms."""
    style = mesh.spec.style
    if dict(style.conditions).get("ruined", 0) >= 0.5 and style.material("wall").family in _BARE:
        mesh.backs = {}
        mesh.solids = [each._replace(material="wall") if each.material == "partition" else each for each in mesh.solids]


def break_down(mesh: MeshBuilder, _: np.random.Generator) -> None:
    spec, grid, luck = mesh.spec, _grid(mesh.spec), Random(str(mesh.spec.damage.tops))
    remains = [list(_standing(solid, spec, grid, luck)) for solid in mesh.solids]
    # A pane or a door goes whole, and takes its bars, straps and handles with it.
    boxes = np.array([(solid.points.min(axis=0), solid.points.max(axis=0)) for solid in mesh.solids])
    lost = np.zeros(len(boxes), bool)
    for solid, parts, (low, high) in zip(mesh.solids, remains, boxes, strict=True):
        if solid.material.endswith(_FILLINGS) and not (parts and parts[0] is solid):
            lost |= ((boxes[:, 0] > low - _FITTED) & (boxes[:, 1] < high + _FITTED)).all(axis=1)
    kept: list[Solid] = []
    for solid, parts in compress(zip(mesh.solids, remains, strict=True), ~lost):
        may_part = max(map(len, solid.faces)) > 4
        kept += [each for part in parts for each in (separated(part) if may_part and part is not solid else [part])]
    mesh.solids = supported(kept, spec)
    mesh.hulls = [part for hull in mesh.hulls for part in _hulls(hull, grid)]


def bare_timbers(mesh: MeshBuilder, _: np.random.Generator) -> None:
    """Rafters and joists. They lie within the thickness of what they bore, so they only show where that is gone."""
    spec = mesh.spec
    material = "iron" if spec.style.material("wall").family in ("concrete", "metal", "glass") else "old_timber"
    for number, ends in enumerate(
        in_metres(spec, np.reshape(spec.damage.timbers, (-1, 2, 3)))[:: 1 if spec.style.detailed else 3]
    ):
        way = (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
        half_height = 0.07 / np.hypot(*way[:2]) + 0.002 * (number % 3)
        mesh.bar(ends[0] - 0.03 * way, ends[1] + 0.03 * way, 0.05 + 0.001 * (number % 4), half_height, material)
