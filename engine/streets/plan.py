"""What is remembered of a street from one update to the next, and what an update gives."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..brief.document import tidied
from ..brief.facts import counted
from ..building.file import Building
from ..site.polygons import as_pairs
from ..validation import validate
from .making import Built
from .plane import Box
from .roster import Order
from .surface import Surface

_POINTS = [[float]]
_ORDER = {"words": str, "brief": dict, "seed": int, "role": str}
_LOT = {"key": str, "terms": int, "order": _ORDER, "count": int, "points": _POINTS}
_SCHEMA = {"lots": [_LOT], "roads": [_POINTS], "width": float, "heart": _POINTS, "drawn": int, "filling": int}
_NOTES_SHOWN = 5


def _to_json(points: Any) -> Any:
    return as_pairs(np.array(points, complex)).round(4).tolist()


def _points(pairs: list[list[float]]) -> np.ndarray:
    return np.reshape(pairs, (-1, 2)) @ [1, 1j]


class Lot(NamedTuple):
    """The land of one building, or of one terrace."""

    key: str
    terms: int  # a digest of the settings and the ground that it was built for
    order: Order
    count: int = 1  # type: ignore[assignment]
    box: Box = Box(0j, 0j)
    anchor: complex = 0j  # the point of the road's centre line that it faces
    outward: complex = 1j  # from there
    paths: tuple[tuple[complex, complex], ...] = ()  # from its doors to the road

    def to_json(self) -> dict[str, Any]:
        points = _to_json([*self.box, self.anchor, self.outward, *(end for path in self.paths for end in path)])
        order = self.order._asdict()
        return {"key": self.key, "terms": self.terms, "order": order, "count": self.count, "points": points}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Lot":
        centre, half, along, anchor, outward, *ends = _points(data["points"]).tolist()
        order = Order(**{key: data["order"][key] for key in _ORDER})._replace(brief=tidied(data["order"]["brief"]))
        paths = tuple(zip(ends[::2], ends[1::2], strict=True))
        return Lot(data["key"], data["terms"], order, data["count"], Box(centre, half, along), anchor, outward, paths)


@dataclass(frozen=True)
class Plan:
    lots: list[Lot] = field(default_factory=list)
    roads: list[np.ndarray] = field(default_factory=list)
    width: float = 0.0
    heart: complex | None = None
    drawn: int = 0  # how many fillers have been drawn
    filling: int = 0  # a digest of all else that decided which gaps were filled

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "lots": [each.to_json() for each in self.lots],
            "roads": list(map(_to_json, self.roads)),
            "heart": _to_json([] if self.heart is None else [self.heart]),
        }

    @staticmethod
    def from_json(data: Any) -> "Plan":
        """Raises ValueError."""
        validate(data, _SCHEMA)
        lots, roads = list(map(Lot.from_json, data["lots"])), list(map(_points, data["roads"]))
        heart = next(iter(_points(data["heart"]).tolist()), None)
        return Plan(lots, roads, data["width"], heart, data["drawn"], data["filling"])


@dataclass(frozen=True)
class Street:
    built: list[Built]  # not those of the lots that an earlier plan had already
    plan: Plan
    surface: Surface | None = None
    missing: list[str] = field(default_factory=list)  # what was asked for or mapped, and is not there
    notes: list[str] = field(default_factory=list)

    @property
    def buildings(self) -> list[Building]:
        return [each.building for each in self.built]

    @property
    def unsound(self) -> int:
        return sum(not each.sound for each in self.built)

    def summary(self, whole: bool = False) -> list[str]:
        """Unless `whole`, a long list of what is missing is cut short."""
        total = sum(lot.count for lot in self.plan.lots)
        counts = [counted(total, "building"), *[f"{len(self.built) or 'none'} new"] * (len(self.built) != total)]
        shown = self.missing if whole else self.missing[:_NOTES_SHOWN]
        more = [f"and {len(self.missing) - len(shown)} more"] * (len(shown) < len(self.missing))
        return [", ".join(counts + [f"{self.unsound} UNSOUND"] * bool(self.unsound)), *shown, *more, *self.notes]
