"""What `notes.py` measures, from a building's pieces and what they wear. It knows nothing of how notes are read."""

import re
from collections import Counter
from colorsys import rgb_to_hls
from functools import cached_property
from typing import Any

import numpy as np

from mansard.engine.brief.block_parts import BLOCK_PARTS, parts_among
from mansard.engine.brief.ground import ground_of, size_in_cells
from mansard.engine.brief.survey import Survey
from mansard.engine.building.file import Building
from mansard.engine.catalogue import CELL, CLASS_NAMES, IS_DRESSING, IS_ROOF, IS_SLAB, Tag, class_mask, tagged
from mansard.engine.catalogue.dressing import ENTRIES, NARROWER
from mansard.engine.conditions.kinds import IS_INNER, IS_OUTER_WALL
from mansard.engine.dressing import dressing_found
from mansard.engine.editing.selection import Places
from mansard.engine.fittings.finding import CLASSES, find
from mansard.engine.looks.appearance import items_of
from mansard.engine.looks.choosing import roles_of_part
from mansard.engine.looks.painting import finishes_of
from mansard.engine.looks.paints import names_of
from mansard.engine.looks.styles import STYLES
from mansard.engine.massing import Block
from mansard.engine.massing.blocks import SIDES
from mansard.engine.massing.roofs import form_of
from mansard.engine.reshaping import Blocks
from mansard.engine.rooms import PURPOSES, rooms_of

_REGION = re.compile(
    rf"(?P<one>one )?(?:(?P<side>{'|'.join(SIDES)}) )?(?:(?P<block>main|tower|wing|porch|{'|'.join(PURPOSES)}) )?"
    r"(?:storey (?P<storey>\d+) )?(?P<sort>.*?) ?"
)
_ROLES = {"walls": "wall", "roof": "roof", "trim": "trim"}
_MOSTLY = 0.6
_LENGTHS = ("width", "depth", "height", "area")
METRES = (*_LENGTHS, "x", "y")


class Missing(Exception):
    """The building has no such region."""


def _classes(sort: str) -> np.ndarray:
    if sort in ("wall", "walls", "trim"):
        return IS_OUTER_WALL
    if sort in ("window", "door", "columns"):
        return tagged(Tag[sort.upper().removesuffix("S")]) & ~IS_DRESSING & ~IS_INNER & ~class_mask("garage_door")
    if sort == "hole":
        return np.array(["breached" in name for name in CLASS_NAMES])
    kinds = (sort, *NARROWER.get(sort, ()))
    return class_mask(*CLASSES.get(sort) or [name for name, entry in ENTRIES.items() if entry.kind in kinds])


class Measured:
    def __init__(self, building: Building, selected: Any = None) -> None:
        self.building, self.items, self.selected = building, items_of(building), selected
        self.standing, self.extra = Blocks(building), len(building.dressing)

    @cached_property
    def places(self) -> Places:
        return Places(self.building)

    @cached_property
    def carriers(self) -> np.ndarray:
        """For each item, itself or the piece nearest to it."""
        pieces = self.building.pieces
        gaps = np.abs(self.building.dressing.positions[:, None] - pieces.positions).sum(axis=2)
        return np.append(np.arange(len(pieces)), (gaps + 1e6 * ~IS_OUTER_WALL[pieces.classes]).argmin(axis=1))

    @cached_property
    def styles(self) -> list[Any]:
        finishes, which = finishes_of(self.building, self.items, self.building.kit or "")
        styles = [finish.on(STYLES[self.building.kit or ""]) for finish in finishes]
        return [styles[number] for number in which]

    def blocks(self, region: str) -> list[Block]:
        words, blocks = _REGION.fullmatch(f"{region} "), self.standing.blocks
        if region == "selection":
            return [self.standing.of(self.mask(region)[: len(self.building.pieces)])]
        if not words or words["block"] in (None, "main"):
            return list(blocks[:1] if words and words["block"] else blocks)
        if words["block"] in PURPOSES:
            raise Missing(region)
        parts = [part for part in parts_among(blocks, words["block"]) if words["side"] in (None, *part.sides)]
        if not parts and not (words["block"] == "tower" and blocks[0].kind == "tower"):
            raise Missing(region)
        return [block for part in parts for block in part.blocks] or list(blocks[:1])

    def _in_rooms(self, kind: str) -> np.ndarray:
        cells = np.floor((self.items.positions - self.standing.building.massing.origin) / CELL + (0.5, 0.5, 0.01))
        own = {(*cell, room.storey) for room in rooms_of(self.building) if room.kind == kind for cell in room.cells}
        return np.array([tuple(cell) in own for cell in cells.tolist()])

    def _sort(self, sort: str) -> np.ndarray:
        if sort != "roof":
            return _classes(sort)[self.items.classes]
        return np.append(self.places.roof, np.zeros(self.extra, bool)) & (IS_ROOF | IS_SLAB)[self.items.classes]

    def mask(self, region: str) -> np.ndarray:
        if region in ("selection", "rest"):
            gaps = np.abs(self.items.positions[:, None] - self.selected.positions).max(axis=2).min(axis=1)
            return (gaps < CELL / 3) == (region == "selection")
        words = _REGION.fullmatch(f"{region} " if region else "")
        assert words
        mask = np.ones(len(self.items), bool)
        if words["block"] in PURPOSES:
            mask &= self._in_rooms(words["block"])
        elif words["block"]:
            mask &= np.any([self.standing.pieces(block.name) for block in self.blocks(region)], axis=0)[self.carriers]
        elif words["side"]:
            facing = self.places.side[self.carriers] == SIDES.index(words["side"])
            plan = self.items.positions[:, :2] - self.building.pieces.positions[:, :2].mean(axis=0)
            lying = plan @ np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])[SIDES.index(words["side"])] > 0
            slopes = IS_ROOF[self.items.classes]
            facing = np.where(slopes, (self.items.turns + 2) % 4 == SIDES.index(words["side"]), facing)
            mask &= np.where(_classes("chimney")[self.items.classes], lying, facing)
        if words["storey"]:
            mask &= self.places.storey[self.carriers] == int(words["storey"])
        return mask & self._sort(words["sort"]) if words["sort"] else mask

    def clicked(self, region: str) -> np.ndarray:
        """What an artist would select."""
        mask, classes = self.mask(region), self.items.classes
        words = _REGION.fullmatch(f"{region} ")
        assert words
        if words["block"] in PURPOSES and not words["sort"]:
            mask &= IS_SLAB[classes] & (np.cumsum(mask & IS_SLAB[classes]) == 1)
        elif not words["sort"] or words["sort"] == "roof":
            mask &= ~IS_DRESSING[classes]
        if words["one"]:
            for rather in (IS_OUTER_WALL, class_mask("wall")) if words["sort"] in ("", "wall") else ():
                mask = mask & rather[classes] if (mask & rather[classes]).any() else mask
            rows = np.flatnonzero(mask)
            mask = np.isin(np.arange(len(mask)), rows[len(rows) // 2 :][:1])
        if not mask.any():
            raise Missing(region)
        return mask

    def _worn(self, subject: str, mask: np.ndarray) -> list[Any]:
        rows = np.flatnonzero(mask & self._sort(subject))
        if not len(rows):
            raise Missing(subject)
        role, slopes = _ROLES.get(subject) or roles_of_part(subject)[0], rows[IS_ROOF[self.items.classes[rows]]]
        rows, role = (rows, role) if subject != "roof" else (slopes, role) if len(slopes) else (rows, "deck")
        return [self.styles[row].material(role) for row in rows]

    def _count(self, kind: str, region: str) -> int:
        if kind in BLOCK_PARTS and kind != "columns":
            words = _REGION.fullmatch(f"{region} " if region else "")
            parts = parts_among(Survey(self.building).blocks, kind)
            if words and words["block"] and words["block"] != kind:
                return sum(bool(part.ground & ground_of(*self.blocks(region))) for part in parts)
            return sum(not words or words["side"] in (None, *part.sides) for part in parts)
        mask, first = self.mask(region), len(self.building.pieces)
        if (hung := dressing_found(self.building, kind)) is not None:
            return sum(bool(mask[first + each.item]) or region in each.sides for each in hung)
        found = None if kind == "door" else find(self.building.pieces, kind)
        return int(mask[found.indices].sum() if found else (mask & self._sort(kind)).sum())

    def _metres(self, what: str, region: str) -> float:
        grid, cells = self.building.grid, np.array(sorted(ground_of(*self.blocks(region))))
        if what in ("x", "y"):
            return float(
                grid.to_metres(np.append(cells.mean(axis=0) * CELL, 0) + self.standing.origin)["xy".index(what)]
            )
        if not region:
            survey = Survey(self.building)
            return dict(zip(_LENGTHS, (*survey.extent, survey.height, survey.area), strict=True))[what]
        height = grid.centres(self.items[self.mask(region) & ~IS_DRESSING[self.items.classes]])[:, 2].max()
        top = max(self.blocks(region), key=lambda block: block.storeys)
        width, depth = np.array(size_in_cells(top)) * grid.bay + grid.wall
        return float(dict(zip(_LENGTHS, (width, depth, height, len(cells) * grid.bay**2), strict=True))[what])

    def _form(self, what: str, region: str) -> Any:
        """Of the tallest block there, or of the main one."""
        blocks, survey = self.blocks(region), Survey(self.building)
        top = max(blocks, key=lambda block: block.storeys) if region else blocks[0]
        if what == "storeys":
            return min(top.storeys, int(survey.cells.storeys[survey.cells.window.area(top)].max()))
        if what == "roof.form":
            return "conical" if top.shape != "square" and form_of(top.roof).said == "hipped" else form_of(top.roof).said
        return {"shape": survey.shape_of(top), "roof.pitch": self.standing.pitch(top.name)}[what]

    def value(self, what: str, region: str = "") -> Any:
        """A colour is the set of names that most of the pieces could be given. Raises Missing."""
        subject, _, field = what.partition(".")
        if subject == "count":
            return self._count(field, region)
        if subject == "rooms":
            return sum(room.kind == field for room in rooms_of(self.building))
        if what == "sign.text":
            return (
                self.building.look.get("lettering", "").lower()
                if self._count("sign", "") + self._count("neon", "")
                else ""
            )
        if what == "area" and region in PURPOSES:
            return sum(len(room.cells) for room in rooms_of(self.building) if room.kind == region)
        mask = self.mask(region)
        if subject in ("furniture", "dressing"):
            own = tagged(Tag.FURNITURE) if subject == "furniture" else class_mask(*ENTRIES)
            return int((mask & (own & [name.endswith(field) for name in CLASS_NAMES])[self.items.classes]).sum())
        outer = [self.styles[row] for row in np.flatnonzero(mask & (IS_OUTER_WALL | IS_ROOF)[self.items.classes])]
        if subject == "condition":
            return round(float(np.mean([dict(style.conditions).get(field, 0) for style in outer] or 0)), 3)
        if field == "lightness":
            return round(
                float(np.mean([rgb_to_hls(*bytes.fromhex(each.colour))[1] for each in self._worn(subject, mask)]))
                / 255,
                3,
            )
        if what == "style" or field in ("colour", "material"):
            each = (
                [{style.name} for style in outer]
                if what == "style"
                else [names_of(m.colour) if field == "colour" else {m.family} for m in self._worn(subject, mask)]
            )
            return frozenset(
                name
                for name, count in Counter(name for names in each for name in names).items()
                if count >= _MOSTLY * len(each)
            )
        return self._metres(what, region) if what in METRES else self._form(what, region)
