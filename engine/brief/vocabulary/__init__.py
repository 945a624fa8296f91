"""Every value that a brief can hold, with the phrases that name it. Each table maps a value to its `Term`."""

from .colours import COLOURS, METALS, SHADES
from .hints import STYLE_HINTS, TYPE_HINTS, WEAR
from .implied import IMPLIED
from .looks import CONDITIONS, KITS, ROOF_FORMS, ROOF_MATERIALS, STYLES, WALL_MATERIALS
from .parts import PART_KINDS, QUALITIES, ROOMS, SHAPES, SIDES
from .qualities import (
    AMOUNTS,
    EAVES,
    EXTENTS,
    FORMS,
    GABLES,
    PALETTES,
    PANE_FORMS,
    PART_MATERIALS,
    PART_PROPORTIONS,
    PART_SIZES,
    PATTERNS,
    PITCHES,
    PLACES,
    PROFILES,
    PROPORTIONS,
    STANCES,
    TONES,
)  # fmt: skip
from .settings import SETTING_NAMES, SETTINGS
from .shapes import DETAILS, OUTLINES, PLANS, RISES, SIZES, WINDOWS
from .term import Term
from .themes import THEME_NAMES, THEMES
from .types import SUBTYPE_OF, SUBTYPES, TYPES

__all__ = [
    "AMOUNTS",
    "COLOURS",
    "CONDITIONS",
    "DETAILS",
    "EAVES",
    "EXTENTS",
    "FORMS",
    "GABLES",
    "IMPLIED",
    "KITS",
    "METALS",
    "OUTLINES",
    "PALETTES",
    "PANE_FORMS",
    "PART_KINDS",
    "PART_MATERIALS",
    "PART_PROPORTIONS",
    "PART_SIZES",
    "PATTERNS",
    "PITCHES",
    "PLACES",
    "PLANS",
    "PROFILES",
    "PROPORTIONS",
    "QUALITIES",
    "RISES",
    "ROOF_FORMS",
    "ROOF_MATERIALS",
    "ROOMS",
    "SETTINGS",
    "SETTING_NAMES",
    "SHADES",
    "SHAPES",
    "SIDES",
    "SIZES",
    "STANCES",
    "STYLES",
    "STYLE_HINTS",
    "SUBTYPES",
    "SUBTYPE_OF",
    "THEMES",
    "THEME_NAMES",
    "TONES",
    "TYPES",
    "TYPE_HINTS",
    "WALL_MATERIALS",
    "WEAR",
    "WINDOWS",
    "Term",
]  # fmt: skip
