"""What a building remembers of its site, in its own frame: the land round it, and its neighbours' outlines."""

import binascii
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..building.grid import bilinear
from ..validation import Malformed, validate
from .polygons import Segments, as_complex, as_pairs

if TYPE_CHECKING:
    from ..building.file import Building

NEAR = 16.0  # metres, beyond which a neighbour is of no account

_KEY = "site"
_SCHEMA = {
    "land?": {"corner": [float], "step": float, "rows": int, "level": float, "centimetres": str},
    "neighbours?": [{"outline": [[float]], "height?": float}],
}
_MOST_VERTICES, _FARTHEST = 5000, 10_000


@dataclass(frozen=True, eq=False)
class Land:
    """Heights on an even grid, in metres over the building's zero. Beyond the grid, its edge carries on."""

    corner: complex
    step: float
    samples: np.ndarray  # (x, y)

    def heights(self, points: np.ndarray) -> np.ndarray:
        return bilinear(self.samples, as_pairs((points - self.corner) / self.step))

    def slopes(self, points: np.ndarray, reach: float = 0.5) -> np.ndarray:
        """Each points uphill, and is as long as the rise in a metre."""
        return np.sum([way * self.heights(points + reach * way) for way in (1, 1j, -1, -1j)], axis=0) / (2 * reach)

    def lowered(self, metres: float) -> "Land":
        return replace(self, samples=self.samples - metres)

    def to_json(self) -> dict[str, Any]:
        level = round(float(np.median(self.samples)), 2)
        packed = np.rint(100 * (self.samples - level)).clip(-32_767, 32_767).astype("<i2").tobytes()
        place = {"corner": [self.corner.real, self.corner.imag], "step": self.step, "rows": self.samples.shape[1]}
        return place | {"level": level, "centimetres": b64encode(packed).decode()}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Land":
        try:
            samples = np.frombuffer(b64decode(data["centimetres"], validate=True), "<i2").reshape(-1, data["rows"])
        except (binascii.Error, ValueError) as error:
            raise Malformed("the land's heights do not fill its rows") from error
        numbers = np.abs([*data["corner"], data["level"], data["step"]])
        if len(data["corner"]) != 2 or min(samples.shape) < 2 or data["step"] < 0.01 or numbers.max() > _FARTHEST:
            raise Malformed("the land has no place or no size")
        return Land(complex(*data["corner"]), data["step"], samples / 100 + data["level"])


class Adjacent(NamedTuple):
    """A neighbour, or with no height a place to keep clear."""

    ring: np.ndarray
    height: float  # over the building's zero


@dataclass(frozen=True, eq=False)
class Site:
    land: Land | None = None
    neighbours: tuple[Adjacent, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.land or self.neighbours)

    @cached_property
    def outlines(self) -> list[Segments]:
        return [Segments.of([each.ring]) for each in self.neighbours]

    def clearances(self, points: np.ndarray, buildings_only: bool = False) -> np.ndarray:
        """From each point to the nearest neighbour, and negative within one."""
        some = (o for o, each in zip(self.outlines, self.neighbours, strict=True) if each.height or not buildings_only)
        return np.min([np.full(points.shape, np.inf), *(outline.distances(points) for outline in some)], axis=0)

    def to_json(self) -> dict[str, Any]:
        neighbours = [
            {"outline": as_pairs(ring).round(3).tolist()} | ({"height": round(height, 2)} if height < np.inf else {})
            for ring, height in self.neighbours
        ]
        return ({"land": self.land.to_json()} if self.land else {}) | ({"neighbours": neighbours} if neighbours else {})

    @staticmethod
    def from_json(data: Any) -> "Site":
        """Raises Malformed."""
        rows = validate(data, _SCHEMA, f'"{_KEY}"').get("neighbours", [])
        outlines = [row["outline"] for row in rows]
        if sum(map(len, outlines)) > _MOST_VERTICES or any(len(o) < 3 or {*map(len, o)} != {2} for o in outlines):
            raise Malformed("a neighbour's outline is no polygon, or they have too many vertices")
        neighbours = (Adjacent(as_complex(np.array(row["outline"])), row.get("height", np.inf)) for row in rows)
        return Site(Land.from_json(data["land"]) if "land" in data else None, tuple(neighbours))


def check_site_look(look: dict[str, Any]) -> None:
    Site.from_json(look.get(_KEY, {}))


def site_of(building: "Building") -> Site:
    return Site.from_json(building.look.get(_KEY, {}))


def with_site(building: "Building", site: Site) -> "Building":
    look = {key: value for key, value in building.look.items() if key != _KEY}
    return replace(building, look=look | ({_KEY: site.to_json()} if site else {}))
