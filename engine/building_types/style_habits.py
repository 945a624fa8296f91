"""How each style changes a type's habits: its roofs, towers and parts. Its materials belong to `looks`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .declaration import BuildingType, Chances, Weights, listed

_MATERIALS = ("walls", "roofings", "wall_colours", "roof_colours")
_OPENNESS = 0.04  # a type's leaning to a roof form that it never has, so that a style can bring its own
_LIVED_IN = ("home", "trade")


@dataclass(frozen=True, kw_only=True)
class StyleHabits:
    roofs: Weights
    pitch: tuple[int, ...]
    towers: Weights
    hip: str = "hipped"  # the roof that it builds for a hipped one
    shapes: Weights = field(default_factory=dict)
    jetty: float = 0  # the chance that a home or a shop has one
    symmetric: bool = False  # and its porch is a portico
    boardwalk: bool = False  # its porch runs along the whole front
    terraced: float = 0.2  # the chance that a tall block under a flat roof steps back
    arched: float | None = None
    # Chances, for the families that each key lists. "all" is every family.
    parts: Mapping[str, Chances] = field(default_factory=dict)
    brings: Mapping[str, Chances] = field(default_factory=dict)
    lacks: tuple[str, ...] = ()  # what a type would bring that is out of place


_RECENT = listed(
    "air conditioner, antenna, solar panel, neon, fire escape, garage, mailbox, billboard, marquee, roof vents, "
    "playground, barbed wire, watchlight, sandbags, loading dock, airlock"
)
_QUAINT = listed(
    "chimney, dormer, shutters, flower box, bay window, buttress, corbelled turret, weathervane, cupola, woodpile, "
    "hanging sign, dragon heads, portcullis, lantern, statues"
)

STYLE_HABITS = {
    "medieval": StyleHabits(
        roofs={"gabled": 8, "hipped": 2},
        pitch=(48, 50, 52),
        towers={"round conical": 3, "square hipped": 2},
        jetty=0.7,
        brings={"home, trade": {"chimney": 0.9, "lantern": 0.5, "barrels": 0.3}, "trade": {"hanging sign": 0.9}},
        lacks=(*_RECENT, "columns", "balconies"),
    ),
    "fantasy": StyleHabits(
        roofs={"gabled": 9, "hipped": 1},
        pitch=(55, 58, 60),
        towers={"round conical jettied": 1},
        jetty=0.9,
        parts={"home, trade": {"towers": 0.55}, "civic": {"towers": 1}},
        brings={
            "all": {"lantern": 0.9},
            "home, trade": {"chimney": 1, "dormer": 0.7, "flower box": 0.5},
            "trade": {"hanging sign": 1},
            "civic, defence": {"banner": 0.9, "corbelled turret": 0.7},
        },
        lacks=(*_RECENT, "columns"),
    ),
    "gothic": StyleHabits(
        roofs={"gabled": 9, "hipped": 1},
        pitch=(54, 56, 58),
        towers={"square spire": 3, "octagon spire": 2},
        arched=1,
        parts={"home, civic": {"towers": 0.8}},
        brings={"home, civic, sacred": {"buttress": 0.9}, "civic, sacred": {"rose window": 0.6}},
        lacks=(*_RECENT, "columns"),
    ),
    "classical": StyleHabits(
        roofs={"hipped": 6, "gabled": 2, "flat": 2, "mansard": 1},
        pitch=(20, 22, 24),
        towers={"round dome": 3, "octagon dome": 1},
        symmetric=True,
        arched=0,
        parts={"home, trade, civic, sacred": {"columns": 0.95}},
        brings={"civic, sacred": {"steps": 1, "statues": 0.5}},
        lacks=(*_RECENT, "buttress", "bay window", "corbelled turret", "rose window"),
    ),
    "victorian": StyleHabits(
        roofs={"gabled": 5, "mansard": 4, "hipped": 2},
        pitch=(46, 50),
        towers={"round conical": 2, "octagon spire": 2, "square spire": 1},
        parts={"home": {"towers": 0.6, "columns": 0.8}},
        brings={"home": {"bay window": 0.9, "fence": 0.4}, "home, trade, civic": {"chimney": 0.9, "dormer": 0.7}},
        lacks=_RECENT,
    ),
    "mediterranean": StyleHabits(
        roofs={"hipped": 6, "gabled": 2, "flat": 1.5},
        pitch=(20, 22),
        towers={"square hipped": 1},
        terraced=0.6,
        arched=0.9,
        brings={"home, trade": {"shutters": 0.9, "flower box": 0.6}, "trade": {"awning": 0.7}},
        lacks=("dormer", "bay window", "corbelled turret", "garage", "mailbox"),
    ),
    "east asian": StyleHabits(
        roofs={"hipped": 8, "tiered": 12},
        pitch=(32, 35),
        towers={"square tiered": 1},
        hip="swept",
        arched=0,
        parts={"home, trade, civic, sacred": {"columns": 0.6}},
        brings={"all": {"lantern": 0.9}, "trade": {"banner": 0.7}},
        lacks=(*_RECENT, *(kind for kind in _QUAINT if kind != "lantern"), "rose window"),
    ),
    "middle eastern": StyleHabits(
        roofs={"flat": 1},
        pitch=(22,),
        towers={"round dome": 2, "octagon dome": 1, "round onion": 1},
        terraced=0.7,
        arched=1,
        parts={"home, trade": {"towers": 0.35}, "civic, sacred": {"towers": 1, "columns": 0.8}},
        brings={"home, trade": {"awning": 0.7, "lantern": 0.5}},
        lacks=(*_RECENT, *(kind for kind in _QUAINT if kind != "lantern"), "rose window"),
    ),
    "nordic": StyleHabits(
        roofs={"gabled": 1},
        pitch=(50, 54),
        towers={"square spire": 1},
        arched=0,
        brings={"all": {"dragon heads": 0.9}, "home, trade": {"woodpile": 0.6, "barrels": 0.3}},
        lacks=(*_RECENT, "bay window", "buttress", "rose window", "corbelled turret", "dormer", "statues"),
    ),
    "western": StyleHabits(
        roofs={"gabled": 1},
        pitch=(26, 30),
        towers={"square hipped": 1},
        arched=0,
        boardwalk=True,
        parts={"home, trade, civic": {"columns": 1}},
        brings={"trade": {"false front": 1, "sign": 1, "barrels": 0.8}, "home": {"barrels": 0.4, "fence": 0.4}},
        lacks=(*_RECENT, "dormer", "bay window", "buttress", "flower box", "awning", "hanging sign", "statues"),
    ),
    "suburban": StyleHabits(
        roofs={"gabled": 6, "hipped": 4},
        pitch=(28, 32),
        towers={"octagon conical": 1},
        arched=0,
        parts={"home": {"columns": 0.85}},
        brings={"home": {"shutters": 0.6, "mailbox": 0.9, "fence": 0.5}},
    ),
    "industrial": StyleHabits(
        roofs={"flat": 4, "gabled": 3, "sawtooth": 8},
        pitch=(20, 24),
        towers={"square flat": 1},
        arched=0,
        brings={"all": {"pipes": 0.7, "roof vents": 0.7}, "home, trade": {"fire escape": 0.8, "water tank": 0.7}},
        lacks=("flower box", "shutters", "bay window", "dormer", "statues", "cupola", "columns"),
    ),
    "modern": StyleHabits(
        roofs={"flat": 8, "shed": 2},
        pitch=(14, 16),
        towers={"square flat": 1},
        terraced=0.5,
        arched=0,
        brings={"home": {"solar panel": 0.3}},
        lacks=(*_QUAINT, "rose window"),
    ),
    "brutalist": StyleHabits(
        roofs={"flat": 1},
        pitch=(14,),
        towers={"square flat": 1},
        jetty=0.5,
        terraced=0.9,
        arched=0,
        parts={"all": {"towers": 0.6}},
        lacks=(*_QUAINT, "rose window", "awning", "columns"),
    ),
    "sci-fi": StyleHabits(
        roofs={"flat": 4, "dome": 10},
        pitch=(16,),
        towers={"round dome": 2, "octagon flat": 1},
        shapes={"chamfered": 3, "octagon": 2, "round": 1},
        terraced=0.7,
        arched=0,
        brings={"all": {"antenna": 0.9, "airlock": 0.7, "solar panel": 0.5, "pipes": 0.4}},
        lacks=(*_QUAINT, "rose window", "awning", "mailbox", "barrels", "hay bales", "fence", "sandbags", "columns"),
    ),
    "cyberpunk": StyleHabits(
        roofs={"flat": 1},
        pitch=(14,),
        towers={"square flat": 1},
        jetty=0.3,
        terraced=0.7,
        arched=0,
        brings={"all": {"neon": 1, "air conditioner": 1, "pipes": 0.8, "antenna": 0.8, "billboard": 0.6}},
        lacks=(*_QUAINT, "rose window", "mailbox", "fence", "columns"),
    ),
}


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
