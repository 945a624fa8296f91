"""Point clouds from .xyz and .ply files, in double precision, which survey coordinates need."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from ..errors import MansardError
from ..files import read_text
from ..validation import Malformed
from .shapes import Cloud, length

MAX_BYTES = 1 << 30  # four million lines of nine long numbers

_NUMBER = re.compile(r"[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|(nan|inf)\b)", re.IGNORECASE)
_SEPARATORS = (";", "\t", None, ",")
_NORMAL_NAMES = (("nx", "ny", "nz"), ("normalx", "normaly", "normalz"))
_COLOUR_NAMES = (("red", "green", "blue"), "rgb", ("diffusered", "diffusegreen", "diffuseblue"))
_PLY_TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4"}
_PLY_TYPES |= {"float": "f4", "double": "f8"}
_PLY_TYPES |= {np.dtype(code).name: code for code in _PLY_TYPES.values()}
_PLY_ORDERS = {"ascii": "=", "binary_little_endian": "<", "binary_big_endian": ">"}


class Scan(NamedTuple):
    cloud: Cloud
    colours: np.ndarray | None  # sRGB, from 0 to 1


def _scan(points: np.ndarray, normals: np.ndarray | None, colours: np.ndarray | None) -> Scan:
    """Scanners write NaN where they have no point or no normal."""
    cloud = Cloud(points) if normals is None else Cloud(points, normals)
    known = ~np.isnan(points if normals is None else points + normals).any(axis=1)
    if colours is not None:
        colours = np.nan_to_num(colours[known]).clip(0, 65535)
        colours = colours / next(top for top in (1, 255, 65535) if colours.max(initial=0) <= top)
    return Scan(cloud.only(known), colours)


def _by_names(rows: np.ndarray, names: Sequence[str]) -> Scan | None:
    names = [name.lower().replace("_", "") for name in names]

    def columns(*spellings: Sequence[str]) -> np.ndarray | None:
        found = next((each for each in spellings if set(each) <= set(names)), None)
        return None if found is None else rows[:, [names.index(name) for name in found]]

    points = columns("xyz")
    return None if points is None else _scan(points, columns(*_NORMAL_NAMES), columns(*_COLOUR_NAMES))


def _by_values(rows: np.ndarray) -> Scan:
    """Normals are the three columns of unit length. Unlike colours, they are not all zeros and ones."""

    def are_normals(columns: np.ndarray) -> bool:
        lengths = length(columns)
        is_unit = np.abs(lengths[lengths > 0] - 1) < 0.02
        return is_unit.sum() > 0.9 * len(is_unit) and not np.isin(columns, (0, 1)).all()

    starts = [start for start in range(3, rows.shape[1] - 2) if are_normals(rows[:, start : start + 3])]
    if len(starts) > 1:
        raise Malformed("several columns could be its normals; name them in a first line, such as x y z r g b nx ny nz")
    # Normals of any length will do where they cannot be colours.
    if not starts and rows.shape[1] == 6 and (rows[:, 3:] < 0).any(axis=0).sum() > 1:
        starts = [3]
    normals = [column for start in starts for column in range(start, start + 3)]
    # An intensity comes before the colours, if there is one.
    rest = np.delete(rows, [0, 1, 2, *normals], axis=1)
    colours = rest[:, -3:] if rest.shape[1] in (3, 4) and not (rest[:, -3:] < 0).any() else None
    return _scan(rows[:, :3], rows[:, normals] if normals else None, colours)


def _fields(line: str, separator: str | None) -> list[str]:
    """Spaces part the fields only if nothing else does, and commas are decimal unless they are the `separator`."""
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).replace("\u2212", "-")
    line = line.partition("#")[0].partition("//")[0]
    if separator is None:
        return line.replace(",", ".").split()
    cells = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        if '"' in line
        else line.split(separator)
    )
    return [field for cell in cells if (field := cell.replace(" ", "").replace(",", ".").strip())]


def _table(lines: Sequence[str], first: int, separator: str | None) -> tuple[np.ndarray, list[int]]:
    """From line `first` on, and which columns it has: labels, blank lines and comments are passed over."""
    filled = ((number, fields) for number in range(first, len(lines)) if (fields := _fields(lines[number], separator)))
    head = list(islice(filled, 20))
    width = len(head[0][1]) if head else 0
    columns = [n for n in range(width) if any(n < len(row) and _NUMBER.match(row[n]) for _, row in head)]
    rows, count = np.empty((len(lines) - first, len(columns))), 0
    for number, fields in chain(head, filled):
        try:
            if len(fields) != width:
                raise ValueError
            rows[count] = fields if len(columns) == width else [fields[column] for column in columns]
        except ValueError:
            fault = "a value that is no number" if len(fields) == width else f"other columns than line {first + 1}"
            raise Malformed(f"line {number + 1} has {fault}: {lines[number]!r:.80}") from None
        count += 1
    return rows[:count], columns


def _names_in(header: str, separator: str | None) -> list[str]:
    """Without comment marks and units."""
    return _fields(re.sub(r"^[#/\s]+|[(\[].*?[)\]]", "", header), separator)


def _read_xyz(path: Path) -> Scan:
    lines, header = read_text(path, MAX_BYTES).splitlines(), ""
    for first, line in enumerate(lines):
        for separator in _SEPARATORS:
            fields = _fields(line, separator)
            numbers = sum(bool(_NUMBER.fullmatch(field)) for field in fields)
            if numbers >= max(3, len(fields) / 2) and (separator or not re.search(r",(\s|$)|\"", line)):
                rows, columns = _table(lines, first, separator)
                names = _names_in(header, separator)
                if scan := len(names) == len(fields) and _by_names(rows, [names[column] for column in columns]):
                    return scan
                is_numbered = rows.shape[1] > 6 and (np.diff(rows[:, 0]) == 1).all()
                return _by_values(rows[:, int(is_numbered) :])
        header = line if re.search(r"(?i)\bx\b", line) else header
    raise Malformed("no line of it has numbers, such as x y z nx ny nz")


def _ply_header(file: BinaryIO) -> tuple[str, dict[str, tuple[int, list[list[str]]]]]:
    """The encoding, and each element's count and properties."""
    encoding, properties = "", list[list[str]]()
    elements: dict[str, tuple[int, list[list[str]]]] = {}
    for line in file:
        match line.decode("latin-1").split():
            case ["format", encoding, *_]:
                pass
            case ["element", name, count] if count.isdecimal():
                elements[name] = int(count), (properties := [])
            case ["property", *kind_and_name]:
                properties.append(kind_and_name)
            case ["end_header"] if encoding in _PLY_ORDERS:
                return encoding, elements
    raise Malformed("it has no PLY header")


def _read_ply(path: Path) -> Scan | None:
    with path.open("rb") as file:
        encoding, elements = _ply_header(file)
        present = [name for name, (count, _) in elements.items() if count]
        if {"face", "tristrips"} & set(present):
            return None
        if present[:1] != ["vertex"]:
            raise Malformed("it does not start with vertices")
        count, properties = elements["vertex"]
        if not properties or any(len(each) != 2 or each[0] not in _PLY_TYPES for each in properties):
            raise Malformed("its vertices have properties that are not plain numbers")
        if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise Malformed(f"it is larger than {MAX_BYTES >> 20:,} MB")
    if encoding == "ascii":
        lines = [line for line in data.decode("latin-1").splitlines() if line.strip()][:count]
        rows = _table(lines, 0, None)[0]
    else:
        layout = np.dtype([("", _PLY_ORDERS[encoding] + _PLY_TYPES[kind]) for kind, _ in properties])
        records = np.frombuffer(data, layout, min(count, len(data) // layout.itemsize))
        rows = np.column_stack([records[name].astype(float) for name in layout.names or ()])
    if rows.shape != (count, len(properties)):
        raise Malformed(f"it does not hold the {count:,} vertices that its header describes")
    if not (scan := _by_names(rows, [name for _, name in properties])):
        raise Malformed("its vertices have no x, y and z")
    return scan


def read_scan(path: Path) -> Scan | None:
    """None if the file is a mesh's."""
    try:
        reader = {".xyz": _read_xyz, ".ply": _read_ply}.get(path.suffix.lower())
        return reader(path) if reader else None
    except OSError as error:
        raise MansardError(f"Cannot read {path}: {error.strerror or error}") from error
    except Malformed as error:
        raise MansardError(f"Cannot read {path} as a point cloud: {error}") from error
