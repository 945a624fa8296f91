"""The parts that a prompt can ask for, or ask to do without."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import methodcaller
from typing import Any

import numpy as np

from ..building_types.declaration import listed
from ..graph import regions
from ..massing import Cells, Massing
from ..massing.blocks import MAIN_KINDS, unmirrored
from ..massing.cells import ROOM


@dataclass(frozen=True, kw_only=True)
class Part:
    """It is either of the massing, which `stands` tests, or made of the pieces of one slot `state`."""

    name: str
    phrases: tuple[str, ...]  # nouns
    having: tuple[str, ...] = ()  # adjectives
    lacking: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()  # other ways to ask for it, which stand alone
    frill: bool = False  # a simple design leaves it out
    upstairs: bool = False  # it needs an upper floor

    stands: Callable[[Massing], bool] | None = None
    add: Callable[[Any], None] | None = None  # to a `Plan` that lacks it

    state: str = ""
    has_place: Callable[[Cells], bool] = lambda _: True


def tower_columns(massing: Massing) -> np.ndarray:
    """Those where a tower block shows: it stands alone, or rises over the rest."""
    cells = massing.cells
    rest = np.zeros_like(cells.indoor)
    for block in unmirrored(each for each in massing.blocks if each.kind in MAIN_KINDS):
        rest[cells.window.area(block)] = rest[cells.window.area(block)].clip(min=block.storeys)
    return cells.window.covered_by(block for block in massing.blocks if block.kind == "tower") & (cells.indoor > rest)


_DECLARED = (
    Part(
        name="towers",
        phrases=listed(
            "tower, turret, watchtower, watch tower, bell tower, belltower, guard tower, belfry, campanile, clocktower"
        ),
        having=listed("turreted, towered"),
        lacking=listed("towerless, tower free"),
        asides=listed("flanked by two towers, crowned with a spire, topped with turrets, guarded by four towers"),
        stands=lambda massing: bool(tower_columns(massing).any()),
        add=methodcaller("towers"),
    ),
    Part(
        name="courtyard",
        phrases=listed(
            "courtyard, court, yard, enclosed yard, inner yard, interior garden, inner garden, internal patio, "
            "inner patio, central garden, atrium, bailey, quad, quadrangle, open space, open garden, inner ward, "
            "hollow"
        ),
        asides=listed(
            "built around a courtyard, arranged around a central yard, wrapped round an inner court, "
            "set around an open garden, around a courtyard, enclosing a yard, surrounding a courtyard, "
            "hollow in the middle"
        ),
        lacking=listed("solid block, solid footprint"),
        stands=lambda massing: bool((regions(massing.cells.indoor == 0) > 0).any()),
    ),
    Part(
        name="columns",
        phrases=listed("columns, column, pillar, colonnade, peristyle, posts"),
        having=listed("columned, colonnaded, pillared"),
        lacking=listed("column free, columnless"),
        asides=listed(
            "ringed by columns, fronted by a portico, surrounded by a colonnade, supported by pillars, "
            "lined with columns, columned entrance, pillared front, columned facade"
        ),
        frill=True,
        stands=lambda massing: bool(massing.cells.porch.any()),
        add=methodcaller("porch"),
    ),
    Part(
        name="balconies",
        phrases=listed("balcony, juliet balcony, balconet"),
        having=("balconied",),
        lacking=("balcony free",),
        asides=listed(
            "lined with balconies, covered in balconies, dotted with balconies, every floor has a balcony, "
            "every flat has a balcony, every room has a balcony"
        ),
        frill=True,
        state="balcony",
        upstairs=True,
        has_place=lambda cells: bool((cells.use[..., 1:] == ROOM).any()),
    ),
    Part(
        name="battlements",
        phrases=listed("battlements, battlement, crenellation, crenelation, rampart, merlon, parapet, machicolation"),
        having=listed("crenellated, battlemented, castellated, crenelated"),
        lacking=("unfortified",),
        state="battlement",
        has_place=lambda cells: bool(cells.terrace.any()),
    ),
)
PARTS = {part.name: part for part in _DECLARED}


def needs_upper_floor(wishes: Mapping[str, str]) -> bool:
    """Then a hut has two storeys, and a church is no single hall. A wish for one storey wins."""
    low = wishes.get("storeys") == "1" or wishes.get("height") == "single-story"
    return not low and any(part.upstairs and wishes.get(name) == "yes" for name, part in PARTS.items())
