"""Every value that a brief can hold, with the phrases that name it. Each table maps a value to its `Term`."""

from .colours import COLOURS, SHADES
from .hints import SETTINGS, WEAR
from .implied import IMPLIED
from .looks import CONDITIONS, KITS, ROOF_FORMS, ROOF_MATERIALS, STYLES, WALL_MATERIALS
from .parts import PART_KINDS, ROOMS, SHAPES, SIDES
from .qualities import FORMS, PALETTES, PART_MATERIALS, PART_SIZES, PATTERNS, PROPORTIONS
from .shapes import DETAILS, OUTLINES, PLANS, RISES, SIZES, WINDOWS
from .term import Term
from .types import SUBTYPE_OF, SUBTYPES, TYPES

__all__ = [
    "COLOURS", "CONDITIONS", "DETAILS", "FORMS", "IMPLIED", "KITS", "OUTLINES", "PALETTES", "PART_KINDS",
    "PART_MATERIALS", "PART_SIZES", "PATTERNS", "PLANS", "PROPORTIONS", "RISES", "ROOF_FORMS", "ROOF_MATERIALS",
    "ROOMS", "SETTINGS", "SHADES",
    "SHAPES", "SIDES", "SIZES", "STYLES", "SUBTYPES", "SUBTYPE_OF",
    "TYPES", "WALL_MATERIALS", "WEAR", "WINDOWS", "Term",
]  # fmt: skip
