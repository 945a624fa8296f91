"""A map: the buildings' outlines of a GeoJSON file in metres, each with its parts, and any roads."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..errors import MansardError
from ..site.polygons import Segments
from .geojson import Feature, Flaw, features, projection_for
from .plane import area_of, points_within
from .tags import Tags

MAX_BUILDINGS = 5000
FARTHEST = 10_000  # metres from the middle

_SAME_POINT = 0.01  # metres
_MOST_CORNERS = 2000
_COVERED = 0.5  # of an outline, by a larger one, at which it is that building mapped twice


@dataclass(frozen=True, eq=False)
class Footprint:
    name: str
    rings: list[np.ndarray]  # east + north * 1j, not closed: the outer one anticlockwise, then holes clockwise
    tags: Tags
    parts: list["Footprint"] = field(default_factory=list)

    @property
    def area(self) -> float:
        return sum(map(area_of, self.rings))


@dataclass(frozen=True)
class Map:
    footprints: list[Footprint]
    roads: list[np.ndarray]
    flaws: list[Flaw]
    origin: complex  # of its points, if the file is in projected metres


class Nearby:
    """Finds the footprints whose bounds come near one."""

    def __init__(self, footprints: list[Footprint]) -> None:
        self.footprints = footprints
        self._bounds = np.reshape([self._bounds_of(each) for each in footprints], (-1, 4))

    @staticmethod
    def _bounds_of(footprint: Footprint) -> list[float]:
        ring = footprint.rings[0]
        return [ring.real.min(), ring.imag.min(), ring.real.max(), ring.imag.max()]

    def within(self, footprint: Footprint, metres: float) -> list[Footprint]:
        own = np.array(self._bounds_of(footprint))
        near = ((self._bounds[:, :2] <= own[2:] + metres) & (self._bounds[:, 2:] >= own[:2] - metres)).all(axis=1)
        return [each for index in np.flatnonzero(near) if (each := self.footprints[index]) is not footprint]


def _crosses_itself(ring: np.ndarray) -> bool:
    starts, runs = ring[:, None], (np.roll(ring, -1) - ring)[:, None]
    sides = [(np.conj(runs) * (ends - starts)).imag / np.abs(runs) for ends in (ring, np.roll(ring, -1))]
    straddles = (sides[0] * sides[1] < 0) & (np.minimum(*np.abs(sides)) > _SAME_POINT)
    return bool((straddles & straddles.T).any())


def _footprint(name: str, rings: list[np.ndarray], tags: Tags) -> Footprint | Flaw:
    if np.abs(rings[0]).max() > FARTHEST:
        return Flaw(name, f"it lies over {FARTHEST // 1000} km from the middle of the rest")
    outer, *holes = (ring[np.abs(ring - np.roll(ring, 1)) > _SAME_POINT] for ring in rings)
    if len(outer) > _MOST_CORNERS:
        return Flaw(name, f"its outline has over {_MOST_CORNERS:,} corners")
    if len(outer) > 3 and _crosses_itself(outer):
        return Flaw(name, "its outline crosses itself")
    if len(outer) < 3 or abs(area_of(outer)) < _SAME_POINT:
        return Flaw(name, "its outline has no area")
    holes = [ring[:: -1 if area_of(ring) > 0 else 1] for ring in holes if len(ring) > 2]
    return Footprint(name, [outer[:: 1 if area_of(outer) > 0 else -1], *holes], tags)


def _share_within(footprint: Footprint, other: Footprint) -> float:
    points = points_within(footprint.rings)
    return float(Segments.of(other.rings).contains(points).mean()) if len(points) else 0.0


def _grouped(wholes: list[Footprint], parts: list[Footprint], flaws: list[Flaw]) -> list[Footprint]:
    """A part joins the building that it lies in, or else stands as one. What lies in a larger building is its part."""
    ranked = [*sorted(wholes, key=lambda each: -each.area), *sorted(parts, key=lambda each: -each.area)]
    nearby, kept = Nearby(ranked), set[Footprint]()
    for each in ranked:
        hosts = (other for other in nearby.within(each, 0) if other in kept)
        if not (host := next((other for other in hosts if _share_within(each, other) > _COVERED), None)):
            kept.add(each)
        elif each.tags.is_part or each.tags.storeys:
            host.parts.append(each)
        elif not np.isclose(each.area, host.area):  # some exports have each outline as a line and as a polygon
            flaws.append(Flaw(each.name, f"it lies within {host.name}"))
    return [each for each in (*wholes, *parts) if each in kept]


def _outlines(feature: Feature) -> list[list[np.ndarray]]:
    closed = [[line] for line in feature.lines if len(line) > 3 and (line[0] == line[-1]).all()]
    return feature.polygons + closed * feature.tags.is_tagged


def read_map(path: Path | str, most: int = 0) -> Map:
    """With `most`, only that many buildings, those nearest to the middle."""
    found = list(features(path))
    flaws, good = [each for each in found if isinstance(each, Flaw)], [x for x in found if isinstance(x, Feature)]
    # In a file that tags no building, as the footprints of a land register, every polygon is one.
    is_bare = not any(each.tags.is_tagged for each in good)
    built = [each for each in good if _outlines(each) and (is_bare or each.tags.building or each.tags.is_part)]
    if not built:
        raise MansardError(f"{path} holds no building's outline" + "".join(f"; {flaw}" for flaw in flaws[:1]))
    project, origin = projection_for([_outlines(each)[0][0] for each in built], built[0].crs)
    if not most and len(built) > MAX_BUILDINGS:
        raise MansardError(
            f"{path} has {len(built):,} outlines, and the limit is {MAX_BUILDINGS:,}. "
            "Cut out a smaller area, or set the most buildings to make"
        )
    reach = np.array([abs(project(_outlines(each)[0][0][:1])[0]) for each in built])
    # Some more than are wanted, since parts and twins drop out.
    limit = np.sort(reach)[: 4 * min(most, MAX_BUILDINGS) + 100][-1] if most else np.inf
    wholes, parts = list[Footprint](), list[Footprint]()
    for feature in (each for each, distance in zip(built, reach, strict=True) if distance <= limit):
        for rings in _outlines(feature):
            made = _footprint(feature.name, list(map(project, rings)), feature.tags)
            if isinstance(made, Flaw):
                flaws.append(made)
            else:
                (parts if feature.tags.is_part else wholes).append(made)
    footprints = _grouped(wholes, parts, flaws)
    if most:
        footprints = sorted(footprints, key=lambda each: abs(each.rings[0].mean()))[:most]
    roads = [project(line) for each in good if each.tags.is_road for line in each.lines]
    return Map(footprints, [road for road in roads if np.abs(road).max() < FARTHEST], flaws, origin)
