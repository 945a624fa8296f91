"""What a building type's declaration says."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import TYPE_CHECKING, Any

from ..building.grid import OUTER_WALL

if TYPE_CHECKING:
    from ..procedural.plan import Plan

Weights = Mapping[str, float]
Chances = Mapping[str, float]


def listed(text: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in text.split(","))


@dataclass(frozen=True, kw_only=True)
class BuildingType:
    name: str
    phrases: tuple[str, ...]  # that name it in a prompt
    near: tuple[str, ...] = ()  # that it only approximates
    parent: str = ""  # of a subtype: the type that a brief gives beside it, as a motel's is a hotel
    like: str = ""  # the type that a model builds in its place until it has been trained on this one
    osm_tags: tuple[str, ...] = ()  # values of OpenStreetMap's `building` tag
    family: str  # home, trade, work, civic, sacred or defence: a style has habits for each
    stacked: bool = False  # it is itself a tower, whose storeys count as the building's

    # Real size, in metres. Areas run to the outer faces of the walls, porches apart.
    bays: tuple[float, ...]
    storey_heights: tuple[float, ...]
    wall: float = OUTER_WALL
    covers: tuple[float, float] = (0, inf)
    medium: tuple[float, float]  # the areas between small and large

    # Its massing, which the procedural generator keeps to and the networks learn from that.
    plan: Callable[["Plan"], None]
    storeys: tuple[int, ...]
    roofs: Weights  # by form
    shapes: Weights = field(default_factory=dict)  # of the main block; with none, it is square
    profiles: Weights = field(default_factory=dict)  # with none, it is plumb
    towers: Weights = field(default_factory=dict)  # by "shape roof" or "shape roof profile"; else the style's
    pitch: tuple[int, ...] = ()  # degrees; none leaves it to the style
    eaves: str = ""  # as a brief gives them
    windows: Weights
    parts: Chances = field(default_factory=dict)  # of those that are traits
    kind: str = "body"  # of its main blocks
    grand: bool = True  # with a gate and long stairs
    doors_in_a_row: bool = False
    arched: float = 0.3  # the chance that a colonnade is an arcade

    # Its look. Materials and colours are as a brief names them, and none leaves that to the style.
    styles: tuple[str, ...]  # the seed picks one
    facade: str = "domestic"  # how its walls are composed
    brings: Chances = field(default_factory=dict)  # by kind of fitting or dressing
    details: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # of what it brings, as a brief gives them
    walls: tuple[str, ...] = ()
    roofings: tuple[str, ...] = ()
    wall_colours: tuple[str, ...] = ()  # "white/red" has a second colour, for stripes or trim
    roof_colours: tuple[str, ...] = ()

    firm: tuple[str, ...] = ()  # the fields that make it what it is, and that no style's habits change
    by_style: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # fields that it has otherwise in a style
    small_town: Mapping[str, Any] = field(default_factory=dict)  # fields of its massing, when a big type is small

    @property
    def main_type(self) -> str:
        return self.parent or self.name

    def subtype(self, name: str, phrases: str, near: str = "", **own: Any) -> "BuildingType":
        """What it does not say is as this type has it, but for a style's own forms and the small one."""
        named: dict[str, Any] = {"phrases": listed(phrases), "near": listed(near) if near else ()}
        plain: dict[str, Any] = {"osm_tags": (), "by_style": {}, "small_town": {}}
        return replace(self, name=name, parent=self.name, like=self.name, **named | plain | own)
