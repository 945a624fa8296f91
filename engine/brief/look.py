"""A brief's look: the kit that it wears, and that kit's finish."""

from ..building_types import TYPES
from ..looks.finish import NO_FINISH, SWITCHES, Finish
from ..looks.materials import MATERIALS, PAINTS, ROOFINGS, WALLINGS
from ..looks.style import Style
from ..looks.styles import STYLES
from . import vocabulary
from .document import Brief, value_at, wants
from .wishes import type_to_build

# Walls that only their own kit has the shapes for.
KIT_BOUND = ("timber", "glass", "lacquer")
# A second kit for a style, which is taken if the walls or the type call for it.
_ALSO_WORN_AS = {"medieval": "stone", "fantasy": "stone"}
# Red brick is not painted red.
_NATURAL = {("brick", "red"): "red_brick", ("tiles", "red"): "clay_tiles"}


def kits_of_style(style: str) -> tuple[str, ...]:
    first = vocabulary.STYLES[style].built_as
    return first, _ALSO_WORN_AS.get(style, first)


def paint_of(colour: str | None) -> str:
    """As sRGB hex, or nothing."""
    return PAINTS.get(colour or "", colour or "").removeprefix("#")


def colour_at(brief: Brief, key: str) -> str:
    colour, material = value_at(brief, key), value_at(brief, key.replace(".colour", ".material"))
    return MATERIALS[_NATURAL[material, colour]].colour if (material, colour) in _NATURAL else paint_of(colour)


def _walling(brief: Brief) -> str:
    usual = vocabulary.TYPES[brief["type"]].walling if "type" in brief and not brief.keys() & {"style", "kit"} else ""
    return value_at(brief, "walls.material") or usual


def kit_of(brief: Brief, seed: int = 0) -> str:
    """The seed chooses among the type's kits, if the brief leaves the look open."""
    if "kit" in brief:
        return vocabulary.KITS[brief["kit"]].built_as
    walling = _walling(brief)
    usual = (vocabulary.WALL_MATERIALS[walling].built_as,) if walling else TYPES[type_to_build(brief)].styles
    if "style" not in brief or walling in KIT_BOUND:
        return usual[seed % len(usual)]
    suited = kits_of_style(brief["style"])
    return next((kit for kit in usual if kit in suited), suited[0])


def finish_of(brief: Brief | None, kit: str) -> Finish:
    """A kit that was chosen in place of the brief's keeps its own walls, and an untextured one takes no finish."""
    style = STYLES[kit]
    if not brief or not style.detailed:
        return NO_FINISH

    def material(role: str, family: tuple[str, ...]) -> str:
        return family[0] if family and style.material_name(role) not in family else ""

    walling = _walling(brief) if kit == kit_of(brief) else ""
    wall = material("wall", WALLINGS.get("planks" if walling == "logs" else walling, ()))
    colour = colour_at(brief, "walls.colour")
    switches = {
        "framed": False if wall else None,
        # Or a building of one storey would show none of its walls.
        "rusticated": False if colour or (walling and walling not in KIT_BOUND) else None,
        "chimneys": wants(brief, "chimney"),
        "shutters": wants(brief, "flower box") or wants(brief, "shutters"),
    }
    changed = {
        name: "yes" if switches[name] else "no"
        for name in SWITCHES
        if switches[name] not in (None, getattr(style, name))
    }
    return Finish(
        wall,
        colour,
        colour_at(brief, "walls.second_colour"),
        material("roof", ROOFINGS.get(value_at(brief, "roof.material"), ())),
        colour_at(brief, "roof.colour"),
        **changed,
    )


def style_of(brief: Brief | None, kit: str | None) -> Style | None:
    """What a building's meshes are made from; None for an artist's own kit."""
    return finish_of(brief, kit).on(STYLES[kit]) if kit and kit in STYLES else None
