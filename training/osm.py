"""Real buildings from OpenStreetMap GeoJSON, as blocks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import shapely
from shapely import affinity

from ..engine.brief.sizes import is_in_scale
from ..engine.building_types import TYPES
from ..engine.errors import MansardError
from ..engine.graph import regions
from ..engine.massing import MAX_STOREYS, REACH, Block, Cells
from ..engine.massing.outline import cover
from ..engine.procedural.design import make_design
from ..engine.streets.geojson import Flaw, features
from ..engine.streets.tags import Tags

METRES_PER_CELL = 3.0
# One block is a plain box; very many are the stair steps of a slanted or curved wall.
_BLOCK_COUNTS = range(2, 10)
_MOST_FROM_REGION = 4000
_WITH_WALLS = 1.06
_METRES_PER_DEGREE = 111_320

# The form that stands in for each of those that real outlines do not teach.
_PLAIN_ROOFS = {"shed": "gabled", "barrel": "gabled", "sawtooth": "gabled", "gambrel": "mansard"}
_PLAIN_ROOFS |= dict.fromkeys(("dome", "conical", "onion"), "hipped")


@dataclass(frozen=True)
class Outline:
    region: str
    type: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class _Feature:
    geometry: shapely.Geometry
    tags: Tags
    region: str


def _features(path: Path) -> Iterator[_Feature]:
    """A data set is refused whole for one bad feature, where a district would skip it."""
    for each in features(path):
        if not isinstance(each, Flaw) and any((np.abs(rings[0]) > [180, 90]).any() for rings in each.polygons):
            each = Flaw(each.name, "its coordinates are not longitude and latitude in degrees (WGS84)")
        if isinstance(each, Flaw):
            raise MansardError(f"Cannot read {path} as GeoJSON, at {each}")
        if each.polygons:
            geometry = shapely.MultiPolygon([(rings[0], rings[1:]) for rings in each.polygons])
            yield _Feature(geometry.buffer(0), each.tags, each.region or path.name)


def _rasterise(footprint: shapely.Geometry, parts: list[shapely.Geometry]) -> list[np.ndarray] | None:
    """Masks of cells for the footprint and each part, on a grid squared to the footprint."""
    centre = footprint.centroid
    scale = np.array([np.cos(np.radians(centre.y)), 1]) * _METRES_PER_DEGREE / METRES_PER_CELL
    shapes = shapely.transform([footprint, *parts], lambda points: (points - [centre.x, centre.y]) * scale)
    edges = np.diff(shapely.get_coordinates(shapes[0].convex_hull), axis=0) @ [1, 1j]
    # Walls a quarter turn apart agree in their fourth power.
    angle = np.angle((edges**4).sum()) / 4
    shapes = [affinity.rotate(each, -angle, origin=(0, 0), use_radians=True) for each in shapes]
    low, high = np.reshape(shapes[0].bounds, (2, 2))
    counts = np.rint(high - low).astype(int)
    if not (counts.min() >= 2 and counts.max() <= 2 * REACH):
        return None
    centres = low + (np.moveaxis(np.indices(counts), 0, -1) + 0.5) * (high - low) / counts
    return [shapely.contains_xy(each, centres[..., 0], centres[..., 1]) for each in shapes]


def _guess_type(tags: Tags, footprint: np.ndarray, storeys: int | None) -> str:
    if (storeys or 0) > 8:
        return "skyscraper"
    if (regions(np.pad(~footprint, 1, constant_values=True)) > 0).any():
        return "courtyard"
    # The tag's type if it is in scale, or else the first home that is.
    area, homes = footprint.sum() * METRES_PER_CELL**2 * _WITH_WALLS, ("house", "cottage") * ((storeys or 1) < 4)
    names = [tags.type or "", *homes, "apartment"]
    return next(name for name in names if name and is_in_scale(area, TYPES[name]))


def _open_storeys(whole: Tags, parts: list[_Feature], masks: list[np.ndarray], heights: np.ndarray) -> np.ndarray:
    """Beneath the lowest part over each cell, as in a passage. A part above the whole's own top stands on that."""
    lowest = np.full(heights.shape, np.inf)
    for part, mask in zip(parts, masks[1:], strict=True):
        if whole.storeys is None or part.tags.skipped_storeys < whole.storeys:
            lowest[mask] = np.minimum(lowest[mask], part.tags.skipped_storeys)
    lowest[np.isinf(lowest)] = whole.skipped_storeys
    return np.where(masks[0] & (lowest < heights), lowest, 0).astype(int)


def _outline(building: _Feature, parts: list[_Feature], rng: Random) -> Outline | None:
    masks = _rasterise(building.geometry, [part.geometry for part in parts])
    if masks is None or regions(masks[0]).max() != masks[0].argmax() or (masks[0].all() and not parts):
        return None
    footprint, storeys = masks[0], building.tags.storeys
    # What the tags leave out comes from the type's habits.
    design = make_design({"type": _guess_type(building.tags, footprint, storeys)}, rng)
    usual_roof = design.roof if design.roof in ("flat", "gabled", "mansard") else "hipped"
    heights, forms = np.zeros(footprint.shape, int), {}
    layers = [
        (min(MAX_STOREYS, each.tags.storeys or storeys or design.storeys), each, mask)
        for each, mask in zip([building, *parts], masks, strict=True)
    ]
    for height, feature, mask in [layers[0], *sorted(layers[1:], key=lambda layer: layer[0])]:
        heights[mask & footprint] = height
        form = feature.tags.roof_form or building.tags.roof_form or usual_roof
        forms[height] = _PLAIN_ROOFS.get(form, form)
    if (open_storeys := _open_storeys(building.tags, parts, masks, heights))[footprint].all():
        return None

    blocks = []
    left, back = (side // 2 for side in footprint.shape)
    for height in np.unique(heights[footprint]).tolist():
        rectangles = list(cover(heights >= height, heights == height))
        low = "low_" if max(min(x1 - x0, y1 - y0) for x0, x1, y0, y1 in rectangles) > 4 else ""
        for x0, x1, y0, y1 in rectangles:
            pitched = {"gabled": f"{low}gabled_{'x' if x1 - x0 >= y1 - y0 else 'y'}", "hipped": f"{low}hipped"}
            # A gable one cell wide is steep, and would poke through its neighbours.
            pitched |= {"gabled": "flat"} if min(x1 - x0, y1 - y0) == 1 else {}
            blocks.append(
                Block("body", "", height, x0, x1, y0, y1, pitched.get(forms[height], forms[height])).moved(-left, -back)
            )
    for height in np.unique(open_storeys[open_storeys > 0]).tolist():
        for x0, x1, y0, y1 in cover(open_storeys == height, open_storeys == height):
            blocks.append(Block("arch", "", height, x0, x1, y0, y1, "flat").moved(-left, -back))
    return Outline(building.region, design.type.name, tuple(blocks)) if len(blocks) in _BLOCK_COUNTS else None


def shape_key(grid: np.ndarray) -> bytes:
    """The same for any shift, turn or mirror image of a grid's non-zero part."""
    cells = np.argwhere(grid)
    (x0, y0), (x1, y1) = cells.min(axis=0), cells.max(axis=0) + 1
    views = [np.rot90(side, turn) for side in (grid[x0:x1, y0:y1], grid[x0:x1, y0:y1].T) for turn in range(4)]
    return min(bytes([len(view)]) + view.astype(np.uint8).tobytes() for view in views)


def read_outlines(path: Path) -> list[Outline]:
    """Buildings that are neither trivial nor a repeat of an earlier footprint, with no region over-represented."""
    features = [feature for feature in _features(path) if not feature.geometry.is_empty]
    parts = [feature for feature in features if feature.tags.is_part]
    part_centres = shapely.STRtree([part.geometry.representative_point() for part in parts])
    buildings = [feature for feature in features if feature.tags.building]
    rng = Random(0)
    rng.shuffle(buildings)

    seen: set[bytes] = set()
    by_region: dict[str, list[Outline]] = defaultdict(list)
    for building in buildings:
        if len(by_region[building.region]) < _MOST_FROM_REGION:
            own_parts = [parts[index] for index in part_centres.query(building.geometry, "contains")]
            if (outline := _outline(building, own_parts, rng)) and (
                key := shape_key(Cells.of(outline.blocks).indoor > 0)
            ) not in seen:
                seen.add(key)
                by_region[building.region].append(outline)
    return [outline for outlines in by_region.values() for outline in outlines]
