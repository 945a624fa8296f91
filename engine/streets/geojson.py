"""The features of a GeoJSON file, as people have them, and their coordinates in metres."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import MansardError
from ..files import parse_json, read_text
from ..validation import Malformed, validate
from .tags import Tags, read_tags

MAX_BYTES = 512 << 20

_EQUATOR, _ECCENTRICITY = 6_378_137.0, 0.00669438  # WGS84's radius, and the square of its eccentricity
_WEB_MERCATOR = re.compile(r"\b(3857|900913|3785|102100)\b")
_WIDEST_IN_DEGREES = 0.5  # of one outline or line; nothing that is in metres is so small
_LINE_DEPTHS = {"LineString": 1, "MultiLineString": 2, "Polygon": 2, "MultiPolygon": 3}


class Feature(NamedTuple):
    name: str  # for messages
    polygons: list[list[np.ndarray]]  # the (n, 2) rings of each, the outer one first
    lines: list[np.ndarray]
    tags: Tags
    region: str
    crs: str


class Flaw(NamedTuple):
    name: str
    cause: str

    def __str__(self) -> str:
        return f"{self.name}: {self.cause:.200}"


def _points(coordinates: Any, least: int) -> np.ndarray:
    if len(coordinates) < least or any(len(point) < 2 for point in coordinates):
        raise Malformed(f"its outline is no {'line' if least < 3 else 'polygon'}: it has too few points")
    return np.array([point[:2] for point in coordinates], float)


def _shapes(geometry: Any) -> tuple[list[list[np.ndarray]], list[np.ndarray]]:
    kind = validate(geometry, {"type": str}, '"geometry"')["type"]
    if kind == "GeometryCollection":
        members = [_shapes(each) for each in validate(geometry, {"geometries": list})["geometries"]]
        return [each for member in members for each in member[0]], [each for member in members for each in member[1]]
    if kind not in _LINE_DEPTHS:
        return [], []
    schema: Any = [float]
    for _ in range(_LINE_DEPTHS[kind]):
        schema = [schema]
    coordinates = validate(geometry, {"coordinates": schema})["coordinates"]
    members = list(filter(None, coordinates if kind.startswith("Multi") else [coordinates]))
    if kind.endswith("Polygon"):
        return [[_points(ring, 3) for ring in rings] for rings in members], []
    return [], [_points(line, 2) for line in members]


def _feature(row: Any, name: str, crs: str) -> Feature | Flaw:
    try:
        row = validate(parse_json(row) if isinstance(row, str) else row, dict, "it")
        properties = validate(row.get("properties") or {}, dict, '"properties"')
        if known_as := row.get("id") or properties.get("@id") or properties.get("id") or properties.get("osm_id"):
            name += f" ({known_as!s:.40})"
        geometry = row if row.keys() & {"coordinates", "geometries"} else row.get("geometry")
        polygons, lines = ([], []) if geometry is None else _shapes(geometry)
    except (Malformed, RecursionError) as error:
        return Flaw(name, str(error))
    # A table keeps no members beside its properties.
    region = row.get("region") or properties.get("region") or ""
    return Feature(name, polygons, lines, read_tags(properties), str(region), crs)


def _rows(text: str) -> tuple[list[Any], str]:
    """Features, or the text of each; and the coordinate system that the file names."""
    # Not `splitlines`, which also breaks at characters that a name may hold.
    lines = [stripped for line in re.split("[\r\n\x1e]", text) if (stripped := line.strip())]
    whole = (line.startswith("{") and line.rstrip(",").endswith("}") for line in lines[:1])
    if len(lines) > 1 and all(whole):
        return [line.rstrip(",") for line in lines], ""
    if isinstance(document := parse_json(text.strip("\x1e")), list):
        return document, ""
    crs = str(validate(document, dict).get("crs", ""))
    if document.keys() & {"geometry", "coordinates", "geometries"}:
        return [document], crs
    if "elements" in document and "osm3s" in document:
        raise Malformed("it is Overpass's own JSON. Export the query's result as GeoJSON")
    return validate(document, {"features": list})["features"], crs


def features(path: Path | str) -> Iterator[Feature | Flaw]:
    """Of a FeatureCollection, a lone feature or geometry, or one feature a line."""
    try:
        rows, crs = _rows(read_text(path, MAX_BYTES))
    except Malformed as error:
        raise MansardError(f"Cannot read {path} as GeoJSON: {error!s:.200}") from error
    return (_feature(row, f"feature {number}", crs) for number, row in enumerate(rows, 1))


class Projection(NamedTuple):
    to_metres: Callable[[np.ndarray], np.ndarray]  # (n, 2) coordinates to east + north * 1j, about their middle
    origin: complex  # where that middle is on a projected map; 0 for longitude and latitude


def projection_for(shapes: list[np.ndarray], crs: str) -> Projection:
    """Degrees are told from metres by their size. It goes by medians, so that a stray shape changes nothing."""
    middle = np.median([shape[0] for shape in shapes], axis=0)
    size = np.median([np.ptp(shape, axis=0).max() for shape in shapes])
    if size < _WIDEST_IN_DEGREES and (np.abs(middle) <= [360, 90]).all():
        bulge = 1 - _ECCENTRICITY * np.sin(latitude := np.radians(middle[1])) ** 2
        east, north = np.radians(_EQUATOR) * np.array([np.cos(latitude), (1 - _ECCENTRICITY) / bulge]) / bulge**0.5
        return Projection(lambda points: ((points - middle + 180) % 360 - 180) @ [east, north * 1j], 0j)
    if _WEB_MERCATOR.search(crs):  # whose metres are true only on the equator
        scale = 1 / np.cosh(middle[1] / _EQUATOR)
        return Projection(lambda points: (points - middle) @ [scale, scale * 1j], 0j)
    middle = middle.round()
    return Projection(lambda points: (points - middle) @ [1, 1j], complex(*middle))
