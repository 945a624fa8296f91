"""A street's lines from a file of points: an OBJ polyline, GeoJSON, or a list."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np

from ..errors import MansardError
from ..files import parse_json, read_text
from ..site.polygons import as_pairs
from ..validation import Malformed
from .geojson import Flaw, features, projection_for
from .roads import as_lines

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_DEGREES = (("lon", "lat"), ("longitude", "latitude"), ("lng", "lat"))
_AXES = (("x", "y"), ("easting", "northing"), *_DEGREES)


def chains(edges: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The vertices of each run of edges between ends or forks, and of each loop, in the direction of its first edge."""
    links: dict[int, list[int]] = defaultdict(list)
    for a, b in (directed := dict.fromkeys((a, b) for a, b in edges if a != b)):
        if b not in links[a]:
            links[a].append(b)
            links[b].append(a)
    stops, found = {vertex for vertex, others in links.items() if len(others) != 2}, []
    for start in [*sorted(stops), *links]:
        while links[start]:
            chain = [start]
            while links[chain[-1]] and (len(chain) == 1 or chain[-1] not in stops):
                chain.append(links[chain[-1]].pop(0))
                links[chain[-1]].remove(chain[-2])
            found.append(chain if tuple(chain[:2]) in directed else chain[::-1])
    return found


def _from_obj(text: str) -> list[np.ndarray]:
    """The format has y up, but a map's or a CAD program's has z: the flatter of the two is taken."""
    vertices, edges = list[list[float]](), list[tuple[int, int]]()
    for number, row in enumerate(text.replace("\\\n", " ").splitlines(), 1):
        kind, *values = row.partition("#")[0].split() or [""]
        try:
            if kind == "v":
                x, y, z = map(float, values[:3])
                vertices.append([x, y, z])
            elif kind in ("l", "curv"):
                indices = [int(each.partition("/")[0]) for each in values[2 * (kind == "curv") :]]
                edges += pairwise(each - 1 if each > 0 else len(vertices) + each for each in indices)
        except ValueError as error:
            raise Malformed(f"line {number} is damaged") from error
    if not edges or not all(0 <= each < len(vertices) for edge in edges for each in edge):
        raise Malformed("it has no lines, or they name vertices that it lacks. Export a curve, or edges with no faces")
    points = np.array(vertices)
    _, deep, high = np.ptp(points[np.ravel(edges)], axis=0)
    plan = points[:, :2] if deep > high else points[:, [0, 2]] * [1, -1]
    return [plan[chain] for chain in chains(edges)]


def _require_one_place(points: dict[int, list[float]]) -> None:
    """Of longitudes and latitudes, by their rows. A stray one would have all the rest taken for metres."""
    degrees = np.array(list(points.values()))
    stray = (np.abs(degrees - np.median(degrees, axis=0)) > 0.5) | (np.abs(degrees) > [360, 90])
    if stray.any():
        raise Malformed(
            f"line {list(points)[stray.any(axis=1).argmax()]} is not a longitude and latitude near the rest"
        )


def _from_table(text: str) -> list[np.ndarray]:
    """A point to a row, and an empty row between two lines. A header may say which columns are x and y."""
    rows = [re.sub(r"^[(\[](.*)[)\]],?$", r"\1", row.strip(" ")) for row in text.splitlines()]
    data = [row for row in rows if _NUMBER.match(row.lstrip("\"',;\t"))] or list(filter(str.strip, rows))
    # Where commas do not part the columns, they are decimal marks.
    delimiter = next((each for each in ";\t," if data and each in data[-1]), " ")
    lines, columns = list[list[list[float]]]([[]]), list[int]()
    points, in_degrees = dict[int, list[float]](), False
    for number, row in enumerate(rows, 1):
        cells = [
            each.strip().lower() for each in next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
        ]
        names = [re.sub(r"\W.*", "", each) for each in cells]
        chosen = [cells[n] if n < len(cells) else "" for n in columns] or list(filter(None, cells))[:2]
        values = [each.replace("\u2212", "-").replace(",", "," if delimiter == "," else ".") for each in chosen]
        numbers = [float(each) for each in values if _NUMBER.fullmatch(each)]
        if axes := next((pair for pair in _AXES if set(pair) <= set(names)), None):
            columns, in_degrees = list(map(names.index, axes)), axes in _DEGREES
        elif len(numbers) == 2:
            lines[-1].append(numbers)
            points[number] = numbers
        elif not any(cells):
            lines += [[]] * (len(lines[-1]) > 1)
        elif (numbers or any(lines)) and not row.startswith("# "):  # a title may come first
            raise Malformed(f"line {number} is not a point: {row!r:.40}")
    if in_degrees and points:
        _require_one_place(points)
    return [np.array(line) for line in lines if line]


def _from_geojson(path: Path) -> tuple[list[np.ndarray], str]:
    """Its roads, if it tags any; or else all its lines, and the rims of its polygons."""
    found = list(features(path))
    good = [each for each in found if not isinstance(each, Flaw)]
    if len(good) < len(found):
        raise Malformed(next(each for each in found if isinstance(each, Flaw)))
    chosen = [each for each in good if each.tags.is_road] or [each for each in good if not each.tags.is_tagged]
    lines = [line for each in chosen for line in (*each.lines, *(rings[0] for rings in each.polygons))]
    return lines, chosen[0].crs if chosen else ""


def read_lines(path: Path) -> tuple[list[np.ndarray], complex]:
    """(n, 2) metres; and the origin that they count from, if the file is a projected map."""
    text, crs = read_text(path), None
    try:
        if path.suffix.lower() == ".obj":
            lines = _from_obj(text)
        elif '"coordinates"' in text:
            lines, crs = _from_geojson(path)
        elif text.lstrip().startswith("[") and text.rstrip().endswith("]") and path.suffix.lower() == ".json":
            points = parse_json(text)
            points = [[each.get("x"), each.get("y")] if isinstance(each, dict) else each for each in points]
            lines = list(map(as_pairs, as_lines(points)))
        else:
            lines = _from_table(text)
        if not (lines := [line for line in lines if len(line) > 1]):
            raise Malformed("it holds no line of two points or more")
    except (Malformed, csv.Error) as error:
        raise MansardError(f"Cannot read {path} as a street's line: {error}") from error
    if crs is None and (path.suffix.lower() == ".obj" or np.ptp(np.vstack(lines), axis=0).max() > 1):
        return lines, 0j
    project, origin = projection_for(lines, crs or "")
    return [as_pairs(project(line)) for line in lines], origin
