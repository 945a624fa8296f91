"""A type's habits, as a style changes them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .declaration import BuildingType, Chances, listed
from .style_habits import STYLE_HABITS

_MATERIALS = ("walls", "roofings", "wall_colours", "roof_colours")
_OPENNESS = 0.04  # a type's leaning to a roof form that it never has, so that a style can bring its own
_LIVED_IN = ("home", "trade")


def _for_family(table: Mapping[str, Chances], family: str) -> dict[str, float]:
    rows = (chances for families, chances in table.items() if {"all", family} & {*listed(families)})
    return {kind: chance for chances in rows for kind, chance in chances.items()}


def _likelier(own: Chances, added: Chances) -> dict[str, float]:
    """A chance of nought in the type's own is a refusal."""
    return {**added, **{kind: chance and max(chance, added.get(kind, 0)) for kind, chance in own.items()}}


def in_style(kind: BuildingType, style: str | None) -> BuildingType:
    """Where a style is unusual for the type, its towers and materials take over as well."""
    if style not in STYLE_HABITS:
        return kind
    habits, usual = STYLE_HABITS[style], style in kind.styles
    total = sum(kind.roofs.values())
    fitting = {name: chance for name, chance in kind.brings.items() if name not in habits.lacks or name in kind.firm}
    # A part that the type always has is of its plan.
    parts = {name: chance for name, chance in kind.parts.items() if name not in habits.lacks or chance in (0, 1)}
    changes: dict[str, Any] = {
        "roofs": {
            form: weight * (kind.roofs.get(form, 0) / total + _OPENNESS) for form, weight in habits.roofs.items()
        },
        "pitch": (usual and kind.pitch) or habits.pitch,
        "towers": (usual and kind.towers) or habits.towers,
        "shapes": kind.shapes or habits.shapes,
        "arched": kind.arched if habits.arched is None else habits.arched,
        "parts": _likelier(parts, _for_family(habits.parts, kind.family)),
        "brings": _likelier(fitting, _for_family(habits.brings, kind.family)),
        **({} if usual else dict.fromkeys(_MATERIALS, ())),
    }
    if habits.jetty and kind.family in _LIVED_IN and not kind.profiles:
        changes["profiles"] = {"jettied": habits.jetty, "plumb": 1 - habits.jetty}
    changes = {name: value for name, value in changes.items() if name not in kind.firm}
    own = kind.by_style.get(style, {})
    # A chance that the type gives for one style amends the rest.
    amended = {name: {**changes.get(name, getattr(kind, name)), **own.get(name, {})} for name in ("parts", "brings")}
    return replace(kind, **{**changes, **own, **amended})


def in_small_town(kind: BuildingType) -> BuildingType:
    """A jail for a prison, a clinic for a hospital."""
    own = {"grand": False, **kind.small_town}
    return replace(kind, **{**own, "parts": {**kind.parts, "towers": 0, **own.get("parts", {})}})
