"""An own kit's module and entries, the grid that they set, and the families that a building takes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import atan2, degrees
from pathlib import Path
from random import Random
from typing import Any

from ..brief.document import Brief, value_at
from ..building.grid import LONGEST_CELL, SHORTEST_CELL, THICKEST_WALL, Grid
from ..files import read_json
from ..output_guard import protect
from ..validation import Malformed, require_version
from .entries import Entry, Measures, entries_of, field_of
from .words import answers_to

MAPPING_VERSION = 2
SLOPES = ("sloped_roof", "gabled_roof")

_THINNEST, _THICKEST_SLAB = 0.1, 0.2


@dataclass(frozen=True, kw_only=True)
class Stock:
    cell: float  # a wall's width in the source's units
    entries: tuple[Entry, ...]
    storey: float = 0.0  # its height in them; with 0 the kit has no grid of its own, and is stretched to any
    scale: float = 1.0  # metres to a unit
    only: bool = False  # buildings keep to what it has
    file: Path | None = field(default=None, compare=False)  # that it was read from

    @property
    def name(self) -> str:
        """As a building records it."""
        return str(self.file or "unsaved.json")

    @cached_property
    def _by_class(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in self.entries:
            if entry.weight and entry.is_measured:
                found.setdefault(entry.piece_class, []).append(entry)
        return found

    def having(self, *classes: str, family: str | None = None) -> list[Entry]:
        """The measured entries that are on."""
        found = (entry for name in classes for entry in self._by_class.get(name, ()))
        return [entry for entry in found if family in (None, entry.family)]

    def measures(self, *classes: str, family: str | None = None) -> list[Measures]:
        return [entry.measures for entry in self.having(*classes, family=family) if entry.measures]

    @property
    def classes(self) -> set[str]:
        return {entry.piece_class for entry in self.entries if entry.weight}

    @property
    def grid(self) -> Grid | None:
        """Its walls are as thick as it takes to hold the kit's, which need not be centred on their line."""
        if not self.storey:
            return None
        reach = min((max(map(abs, each.faces)) for each in self.measures("wall")), default=0)
        slab = max((each.extent[2] for each in self.measures("floor")), default=0)
        return replace(
            Grid.even(round(self.cell * self.scale, 3), round(self.storey * self.scale, 3)),
            wall=round(min(max(2 * reach * self.scale, _THINNEST), THICKEST_WALL), 2),
            slab=round(min(max(slab * self.scale, _THINNEST), _THICKEST_SLAB), 2),
        )

    def family_for(self, key: str, entries: Iterable[Entry], brief: Brief, seed: int) -> str | None:
        """Of the "walls" or the "roof": the one that the brief names, or else the seed's."""
        wishes = [wish for name in ("colour", "material") if (wish := value_at(brief, f"{key}.{name}"))]
        merits = {entry.family: sum(answers_to(entry.family, wish) for wish in wishes) for entry in entries}
        best = sorted(family for family in merits if merits[family] == max(merits.values()))
        return Random(f"{seed} {key} {brief.get('type')}").choice(best) if best else None

    def roof_family(self, brief: Brief, seed: int) -> str | None:
        return self.family_for("roof", self.having(*SLOPES) or self.having("pyramid_roof"), brief, seed)

    def pitch(self, family: str | None, span: int) -> int:
        """Degrees, for a roof of so many cells from eaves to eaves; 0 if the family has none."""
        if slopes := self.measures("sloped_roof", family=family):
            return round(degrees(atan2(slopes[0].rise, self.cell)))
        roofs = self.measures("gabled_roof", family=family) or self.measures("pyramid_roof", family=family)
        nearest = min(roofs, key=lambda each: abs(each.cells[0] - span), default=None)
        return round(degrees(atan2(nearest.rise, nearest.cells[0] * self.cell / 2))) if nearest else 0


def stock_fields(document: Any) -> dict[str, Any]:
    """Those of a `Stock` in a mapping. Raises Malformed."""
    require_version(field_of(document, "format_version", int, 1), MAPPING_VERSION)
    if not (cell := field_of(document, "cell", float)):
        raise Malformed('"cell" cannot be 0')
    storey, scale = field_of(document, "storey", float, 0), field_of(document, "scale", float, 1)
    if storey and not all(SHORTEST_CELL <= each * scale <= LONGEST_CELL for each in (cell, storey)):
        raise Malformed(f'"cell" and "storey", times "scale", must be from {SHORTEST_CELL:g} to {LONGEST_CELL:g} m')
    only = field_of(document, "only", bool, False)
    return {"cell": cell, "entries": entries_of(document), "storey": storey, "scale": scale, "only": only}


def read_stock(path: Path | str) -> Stock:
    protect([path])
    return Stock(**read_json(path, "a kit", stock_fields), file=Path(path).resolve())
