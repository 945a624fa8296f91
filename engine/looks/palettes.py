"""Palettes: for each role that a builder can give a face, the materials and colours that the seed chooses among.

A palette's value lists materials, with commas between. Colours may follow each, and "-" is its own. The first is the
plain kit's. A role may have another list "on" walls of some family.
"""

from functools import cache
from typing import NamedTuple

from .materials import MATERIALS, PALETTE

_DARK_TIMBER = "dark_oak - 3f2e22 66472c"

USUAL_PALETTE = {
    "wall": "white_plaster",
    "base": "rubble",  # the ground storey's walls, where they differ
    "spare": "marble_ashlar",  # for a material that is asked for, and that the style would not choose
    "lining": "inner_plaster",
    "trim": "limestone",
    "trim on stone": "limestone b5ab95 a9a191",
    "trim on marble": "white_concrete ece8df",
    "trim on timber": _DARK_TIMBER,
    "trim on planks": "painted_wood",
    "trim on logs": "oak 5c3f28",
    "trim on lacquer": "red_lacquer",
    "trim on concrete": "grey_concrete",
    "trim on metal": "steel",
    "trim on glass": "steel c4c8cc",
    "timber": _DARK_TIMBER,
    "column": "limestone",
    "log_ends": "oak",
    "plinth": "rubble",
    "chimney": "red_brick",
    "chimney on stone": "rubble",
    "chimney on logs": "rubble",
    "roof": "grey_slates",
    "dome": "lead_sheets 679180 -",
    "spire": "shingles",  # where a style names none, only in place of thatch or turf
    "deck": "roofing_felt",
    "glass": "glass",
    "metal": "iron",
    "accent": "gilt",
    "glow": "lamplight",
    "wood": "oak",
    "door": "oak",
    "joinery": "white_paint",
    "shutter": "louvres",
    "boards": "floorboards",
    "tread": "pine",
    "paving": "flagstones",
    "ceiling": "inner_plaster",
    "partition": "inner_plaster",
    "inner_door": "white_paint",
    # A room's own finish takes the place of these, which say how its faces are mapped.
    **dict.fromkeys(("far_lining", "dado", "far_dado"), "inner_plaster"),
    "flooring": "floor_tiles",
    "moulding": "white_paint f2eee4",
    "leaves": "leaves",
    "flowers": "red_flowers - d977a0 e6c347 f0ece2",
} | {name: " ".join([name, *colours]) for name, colours in PALETTE.items()}
# One of each family, for a style that has none of it.
_SPARE = {
    "wall": "white_plaster - dbcba8 d6b9a3, coursed_stone - 96938b b0a288, daub, red_brick - 864634, "
    "weatherboards - 7a5f47, logs - 6a4a30, adobe - bf8c5f, concrete_panels, tinted_glazing - 3f6f9f 6f9ac4 46647c, "
    "corrugated_iron, marble_ashlar, lacquered_frame",
    "roof": "clay_tiles - a5573a, grey_slates, shingles, thatch - a38a58, standing_seam, roof_glazing, turf",
}
WALL_FAMILIES, ROOF_FAMILIES = (
    tuple(MATERIALS[each.split()[0]].family for each in _SPARE[role].split(",")) for role in ("wall", "roof")
)


class Coat(NamedTuple):
    material: str  # a key of `MATERIALS`
    colour: str


@cache
def coats_in(listed: str) -> tuple[Coat, ...]:
    entries = (each.split() for each in listed.split(","))
    return tuple(
        Coat(name, MATERIALS[name].colour if colour == "-" else colour)
        for name, *colours in entries
        for colour in colours or ["-"]
    )


def of_family(family: str, *preferred: tuple[Coat, ...], role: str = "wall") -> tuple[Coat, ...]:
    """From the first list that has any."""
    lists = (*preferred, coats_in(_SPARE[role]), *map(coats_in, _SPARE.values()))
    found = (tuple(coat for coat in coats if MATERIALS[coat.material].family == family) for coats in lists)
    return next(filter(None, found), ())
