"""What a building type's declaration says."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING

from ..building.grid import OUTER_WALL

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def listed(text: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in text.split(","))


@dataclass(frozen=True, kw_only=True)
class BuildingType:
    name: str
    phrases: tuple[str, ...]  # that name it in a prompt
    like: str = ""  # the type that a model builds in its place until it has been trained on this one
    osm_tags: tuple[str, ...] = ()  # values of OpenStreetMap's `building` tag
    styles: tuple[str, ...] = ("plaster",)  # the seed picks one

    # Real size, in metres. Areas run to the outer faces of the walls, porches apart.
    bays: tuple[float, ...]
    storey_heights: tuple[float, ...]
    wall: float = OUTER_WALL
    covers: tuple[float, float] = (0, inf)
    medium: tuple[float, float]  # the areas between small and large

    # Its habits, which the procedural generator keeps to and the networks learn from that.
    plan: Callable[["Plan"], None]
    storeys: tuple[int, ...]
    roofs: Mapping[str, float]  # weights
    windows: Mapping[str, float]  # weights
    parts: Mapping[str, float] = field(default_factory=dict)  # chances
    brings: Mapping[str, float] = field(default_factory=dict)  # chances, by kind of fitting or dressing
    facade: str = "domestic"  # how its walls are composed
    walls: tuple[str, ...] = ()  # its usual materials, as a brief names them; none leaves that to the style
    roofings: tuple[str, ...] = ()
    wall_colours: tuple[str, ...] = ()
    plans_for: tuple[str, ...] = ()  # parts that would otherwise bring a plan of their own
    kind: str = "body"  # of its main blocks
    grand: bool = True  # with a gate and long stairs
    doors_in_a_row: bool = False
    arched: float = 0.3  # the chance that a colonnade is an arcade
    room_lengths: tuple[int, ...] = (2, 3)  # cells
