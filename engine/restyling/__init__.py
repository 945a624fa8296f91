"""Changing the look of a finished building. Its pieces stay as they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..brief.document import value_at, with_values
from ..brief.look import kit_of
from ..building.file import Building
from ..conditions import CONDITIONS, with_conditions
from ..dressing.lettering import MAX_DENSITY
from ..errors import MansardError
from ..furnishing.settings import checked_furniture, with_settings
from ..looks.appearance import items_of
from ..looks.materials import MATERIALS
from ..looks.painting import painted
from ..looks.paints import mixed
from ..looks.strokes import Stroke, with_strokes, without
from ..pipeline.limits import checked_seed
from ..rooms.selecting import rooms_chosen
from ..validation import Malformed
from . import paint
from .dressing import redressed, type_of
from .furniture import refurnished
from .paint import ROLES, Chosen

# The brief's key for each.
BRIEF_KEYS = {
    "style": "style",
    "walls": "walls.material",
    "wall_colour": "walls.colour",
    "roofing": "roof.material",
    "roof_colour": "roof.colour",
}
ANY = "any"  # leaves one of those to the style and the seed again

# A flat roof is a deck.
_COLOURED_ROLES = {"walls.colour": ("wall",), "roof.colour": ("roof", "deck")}


def _recoloured(building: Building, colours: dict[str, str]) -> Building:
    """Only its colours change, so its meshes stay. A base and stripes keep theirs."""
    finishes = building.look["finishes"]
    rules, materials = [dict(rule) for rule in finishes["rules"]], dict[str, str]()
    for rule in (each for each in rules if not each.keys() & {"storey", "bands"}):
        materials |= rule.get("materials", {})
        for role, colour in ((role, colour) for key, colour in colours.items() for role in _COLOURED_ROLES[key]):
            if role in rule.get("materials", {}) | rule.get("colours", {}):
                family = MATERIALS[materials[role]].family if materials.get(role) in MATERIALS else ""
                rule["colours"] = rule.get("colours", {}) | {role: mixed(colour, family)}
    return replace(building, look=building.look | {"finishes": finishes | {"rules": rules}})


def _recoated(strokes: list[Stroke], roles: tuple[str, ...], colour: str) -> list[Stroke]:
    """One that gives a role its material has to give it its colour too."""
    return [
        stroke | {"colours": stroke.get("colours", {}) | own} if own else stroke
        for stroke in without(strokes, roles, ["colours"])
        for own in [
            {
                role: mixed(colour, MATERIALS[name].family)
                for role, name in stroke.get("materials", {}).items()
                if role in roles and name in MATERIALS and colour != ANY
            }
        ]
    ]


@dataclass(frozen=True)
class Restyling:
    """What is None stays as it is. The style, materials and colours are named as in a brief."""

    style: str | None = None
    walls: str | None = None
    wall_colour: str | None = None
    roofing: str | None = None
    roof_colour: str | None = None
    conditions: Mapping[str, float] = field(default_factory=dict)  # strengths up to 1; 0 takes one off
    density: float | None = None  # of dressing: 1 is usual, and 0 leaves what the brief asks for
    dressing_seed: int | None = None  # for another take on the dressing
    furniture: float | None = None  # its density: 1 is usual, and 0 is none
    lights: bool | None = None  # whether lamps have real lights

    def __post_init__(self) -> None:
        try:
            with_values({}, self._said)
        except Malformed as error:
            raise MansardError(f"Cannot restyle: {error}") from error
        for name, strength in self.conditions.items():
            if name not in CONDITIONS:
                raise MansardError(f"There is no condition called {name!r}; choose from {', '.join(CONDITIONS)}")
            if not 0 <= strength <= 1:
                raise MansardError("A condition's strength is from 0 to 1")
        if not 0 <= (self.density or 0) <= MAX_DENSITY:
            raise MansardError(f"The density of dressing is from 0 to {MAX_DENSITY:g}")
        checked_seed(self.dressing_seed or 0)
        checked_furniture(self.furniture or 0)

    @property
    def _said(self) -> dict[str, Any]:
        values = {key: getattr(self, name) for name, key in BRIEF_KEYS.items()}
        said = {key: None if value == ANY else value for key, value in values.items() if value is not None}
        return said | ({"kit": None} if "style" in said else {})

    def _painted(self, building: Building) -> Building:
        said = self._said
        brief = with_values(building.brief or {}, said)
        building = replace(building, brief=brief)
        if "style" in said:
            building = replace(building, kit=kit_of(brief, building.seed or 0))
        if not (said.keys() <= _COLOURED_ROLES.keys() and all(said.values())):
            return painted(building, type_of(building))
        # With no stored finishes for its kit, a building takes its colours from its brief.
        colours = {key: brief[key.partition(".")[0]]["colour"] for key in said}
        return _recoloured(building, colours) if "finishes" in building.look else building

    def _weathered(self, building: Building) -> Building:
        """Its brief follows, or a check would miss a condition that was taken off."""
        strengths = building.look.get("conditions", {}) | dict(self.conditions)
        look = with_conditions(building, {name: each for name, each in strengths.items() if each}).look
        brief = building.brief
        if brief and "condition" in brief:
            brief = with_values(brief, {"condition": [name for name in brief["condition"] if strengths.get(name, 1)]})
        return replace(building, look=look, brief=brief)

    def _unpainted(self, building: Building) -> Building:
        """Less the strokes that would hide it."""
        strokes = building.look.get("paint", [])
        if self.style:
            strokes = [stroke for stroke in strokes if "style" not in stroke]
        for surface, material, colour in (
            ("wall", self.walls, self.wall_colour),
            ("roof", self.roofing, self.roof_colour),
        ):
            if material:
                strokes = without(strokes, ROLES[surface], ("materials", "colours"))
            elif colour:
                strokes = _recoated(
                    strokes, _COLOURED_ROLES["walls.colour" if surface == "wall" else "roof.colour"], colour
                )
        strokes = without(strokes, self.conditions, ["conditions"])
        return replace(building, look=with_strokes(building.look, strokes))

    def _there(self, building: Building, chosen: np.ndarray) -> Building:
        """What is to be `ANY` again loses the paint that it was given there."""
        where = paint.where_of(building, chosen)
        if self.style:
            building = paint.in_style(
                building, where, (building.kit or "") if self.style == ANY else self._value("style")
            )
        for surface, material, colour in (("wall", "walls", "wall_colour"), ("roof", "roofing", "roof_colour")):
            if ANY in (getattr(self, material), getattr(self, colour)):
                building = paint.stripped(building, where, ROLES[surface])
            if family := self._value(material):
                building = paint.of_material(building, where, surface, family)
            if shade := self._value(colour):
                building = paint.coloured(building, where, _COLOURED_ROLES[BRIEF_KEYS[colour]], shade)
        building = paint.in_condition(building, where, self.conditions) if self.conditions else building
        if self.furniture is not None and (rooms := rooms_chosen(building, items_of(building)[chosen])):
            building = refurnished(building, [room.number for room in rooms], self.furniture)
        building = with_settings(building, lights=self.lights)
        return building if self.density is None else paint.with_density(building, where, self.density)

    def _value(self, name: str) -> Any:
        """As a brief spells it."""
        return value_at(with_values({}, self._said), BRIEF_KEYS[name])

    def on(self, building: Building, chosen: Chosen | None = None) -> Building:
        """`chosen` are some of its pieces and dressing. By default it is the whole building."""
        if chosen is not None:
            if not (mask := paint.mask_of(building, chosen)).any():
                raise MansardError("No piece is chosen, so there is nothing to paint")
            if paint.where_of(building, mask):
                return self._there(building, mask)
        building = self._unpainted(building)
        if self._said:
            building = self._painted(building)
        if self.conditions:
            building = self._weathered(building)
        settings = {name: value for name in ("density", "dressing_seed") if (value := getattr(self, name)) is not None}
        if settings:
            building = replace(building, look={"density": 1.0} | building.look | settings)
        building = with_settings(building, self.furniture, self.lights)
        if settings or self.conditions or self.style or self.furniture is not None:
            building = redressed(building, restore=self.dressing_seed is not None)
        return building
