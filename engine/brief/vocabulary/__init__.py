"""Every value that a brief can hold, with the phrases that name it. Each table maps a value to its `Term`.

Beside type, style, size, storeys, width, depth, height, plan, roof, walls, parts, rooms, condition, approximated and
ignored, a brief can have these keys:

- `windows`: minimal, few, lots of. "No windows" is the part `window` with a count of 0.
- `detail`: simple, elaborate.
- `rise`: multi-story, high-rise. "Single-story" is `storeys`: 1.
- `outline`: real.
- `kit`: a kit whose name is no style or wall material, such as blockout.
- `units`: how many stand in a row, as a whole number.
"""

from .colours import COLOURS, SHADES
from .implied import IMPLIED
from .looks import CONDITIONS, KITS, ROOF_FORMS, ROOF_MATERIALS, STYLES, WALL_MATERIALS
from .parts import PART_KINDS, ROOMS, SHAPES, SIDES
from .shapes import DETAILS, OUTLINES, PLANS, RISES, SIZES, WINDOWS
from .term import Term
from .types import TYPES

__all__ = [
    "COLOURS", "CONDITIONS", "DETAILS", "IMPLIED", "KITS", "OUTLINES", "PART_KINDS", "PLANS", "RISES", "ROOF_FORMS",
    "ROOF_MATERIALS", "ROOMS", "SHADES", "SHAPES", "SIDES", "SIZES", "STYLES", "TYPES", "WALL_MATERIALS", "WINDOWS",
    "Term",
]  # fmt: skip
