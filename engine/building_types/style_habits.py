"""Each style's habits: its roofs, towers and parts. Its materials belong to `looks`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .declaration import Chances, Weights, listed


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
    small_town: bool = False  # a big type takes its small form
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
    "hanging sign, dragon heads, portcullis, statues, rose window"
)
_FEUDAL = listed("battlements, banner")

STYLE_HABITS = {
    "medieval": StyleHabits(
        roofs={"gabled": 8, "hipped": 2},
        pitch=(48, 50, 52),
        towers={"round conical": 3, "square hipped": 2},
        jetty=0.7,
        brings={
            "all": {"lantern": 0.6},
            "home, trade": {"chimney": 0.9, "shutters": 0.5, "barrels": 0.15, "woodpile": 0.2, "flower box": 0.25},
            "trade": {"hanging sign": 0.9},
        },
        lacks=(*_RECENT, "columns", "balconies"),
    ),
    "fantasy": StyleHabits(
        roofs={"gabled": 9, "hipped": 1},
        pitch=(55, 58, 60),
        towers={"round conical jettied": 1},
        jetty=0.9,
        parts={"home, trade": {"towers": 0.4}, "civic": {"towers": 1}},
        brings={
            "all": {"lantern": 0.95},
            "home, trade": {
                "chimney": 1,
                "dormer": 0.7,
                "flower box": 0.6,
                "shutters": 0.45,
                "weathervane": 0.5,
                "barrels": 0.15,
            },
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
        brings={
            "all": {"lantern": 0.6},
            "home, civic, sacred": {"buttress": 0.9},
            "civic, sacred": {"rose window": 0.6, "statues": 0.2},
        },
        lacks=(*_RECENT, "columns"),
    ),
    "classical": StyleHabits(
        roofs={"hipped": 6, "gabled": 2, "flat": 2, "mansard": 1},
        pitch=(20, 22, 24),
        towers={"round dome": 3, "octagon dome": 1},
        symmetric=True,
        arched=0,
        parts={"home, trade, civic, sacred": {"columns": 0.95}},
        brings={
            "home, trade": {"pots": 0.3, "lantern": 0.4, "statues": 0.15},
            "civic, sacred": {"steps": 0.6, "statues": 0.3},
        },
        lacks=(*_RECENT, "buttress", "bay window", "corbelled turret", "rose window"),
    ),
    "victorian": StyleHabits(
        roofs={"gabled": 5, "mansard": 4, "hipped": 2},
        pitch=(46, 50),
        towers={"round conical": 2, "octagon spire": 2, "square spire": 1},
        parts={"home": {"towers": 0.6, "columns": 0.8}},
        brings={
            "home": {"bay window": 0.9, "weathervane": 0.4, "flower box": 0.3},
            "home, trade, civic": {"chimney": 0.9, "lantern": 0.8, "dormer": 0.7},
        },
        lacks=_RECENT,
    ),
    "mediterranean": StyleHabits(
        roofs={"hipped": 6, "gabled": 2, "flat": 1.5},
        pitch=(20, 22),
        towers={"square hipped": 1},
        terraced=0.6,
        arched=0.9,
        brings={
            "all": {"pots": 0.5, "lantern": 0.5},
            "home, trade": {"shutters": 0.95, "flower box": 0.6},
            "trade": {"awning": 0.7},
        },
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
        lacks=(*_RECENT, *_QUAINT),
    ),
    "middle eastern": StyleHabits(
        roofs={"flat": 1},
        pitch=(22,),
        towers={"round dome": 2, "octagon dome": 1, "round onion": 1},
        terraced=0.7,
        arched=1,
        parts={"home, trade": {"towers": 0.35}, "civic, sacred": {"towers": 1, "columns": 0.8}},
        brings={"home, trade, civic": {"lantern": 0.7, "pots": 0.4}, "home, trade": {"awning": 0.7}},
        lacks=(*_RECENT, *_QUAINT),
    ),
    "nordic": StyleHabits(
        roofs={"gabled": 1},
        pitch=(50, 54),
        towers={"square spire": 1},
        arched=0,
        brings={
            "sacred, civic, defence": {"dragon heads": 0.7},
            "home, trade": {"dragon heads": 0.25, "woodpile": 0.4, "barrels": 0.15},
        },
        lacks=(*_RECENT, "bay window", "buttress", "rose window", "corbelled turret", "dormer", "statues"),
    ),
    "western": StyleHabits(
        roofs={"gabled": 1},
        pitch=(26, 30),
        towers={"square hipped": 1},
        arched=0,
        boardwalk=True,
        small_town=True,
        parts={"home, trade, civic": {"columns": 1}},
        brings={
            "trade": {"false front": 1, "sign": 1, "barrels": 0.6, "crates": 0.2},
            "home": {"barrels": 0.2},
            "civic": {"sign": 1},
            "home, trade": {"lantern": 0.6, "bench": 0.3},
        },
        lacks=(*_RECENT, "dormer", "bay window", "buttress", "flower box", "awning", "hanging sign", "statues"),
    ),
    "suburban": StyleHabits(
        roofs={"gabled": 6, "hipped": 4},
        pitch=(28, 32),
        towers={"octagon conical": 1},
        arched=0,
        small_town=True,
        parts={"home": {"columns": 0.85}},
        brings={"home": {"shutters": 0.65, "mailbox": 0.9, "lantern": 0.6, "fence": 0.2, "flower box": 0.25}},
    ),
    "industrial": StyleHabits(
        roofs={"flat": 4, "gabled": 3, "sawtooth": 8},
        pitch=(20, 24),
        towers={"square flat": 1},
        arched=0,
        brings={
            "all": {"pipes": 0.85, "roof vents": 0.8},
            "work": {"crates": 0.3, "barrels": 0.25},
            "home, trade": {"fire escape": 0.8, "water tank": 0.4},
        },
        lacks=("flower box", "shutters", "bay window", "dormer", "statues", "cupola", "columns", *_FEUDAL),
    ),
    "modern": StyleHabits(
        roofs={"flat": 8, "shed": 2},
        pitch=(14, 16),
        towers={"square flat": 1},
        terraced=0.5,
        arched=0,
        brings={"home, trade, civic": {"pots": 0.3}, "home": {"solar panel": 0.2}},
        lacks=(*_QUAINT, *_FEUDAL),
    ),
    "brutalist": StyleHabits(
        roofs={"flat": 1},
        pitch=(14,),
        towers={"square flat": 1},
        jetty=0.5,
        terraced=0.9,
        arched=0,
        parts={"all": {"towers": 0.6}},
        brings={"all": {"roof vents": 0.4, "antenna": 0.25}},
        lacks=(*_QUAINT, *_FEUDAL, "awning", "columns"),
    ),
    "sci-fi": StyleHabits(
        roofs={"flat": 4, "dome": 10},
        pitch=(16,),
        towers={"round dome": 2, "octagon flat": 1},
        shapes={"chamfered": 3, "octagon": 2, "round": 1},
        terraced=0.7,
        arched=0,
        brings={
            "all": {"antenna": 0.9, "airlock": 0.7, "lantern": 0.7, "solar panel": 0.5, "pipes": 0.5, "crates": 0.2}
        },
        lacks=(*_QUAINT, *_FEUDAL, "awning", "mailbox", "barrels", "hay bales", "fence", "sandbags", "columns"),
    ),
    "cyberpunk": StyleHabits(
        roofs={"flat": 1},
        pitch=(14,),
        towers={"square flat": 1},
        jetty=0.3,
        terraced=0.7,
        arched=0,
        brings={"all": {"neon": 1, "air conditioner": 1, "pipes": 0.9, "antenna": 0.85, "billboard": 0.6}},
        lacks=(*_QUAINT, *_FEUDAL, "mailbox", "fence", "columns"),
    ),
}
