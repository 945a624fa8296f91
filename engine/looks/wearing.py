"""What a building's pieces wear, against what its brief asks of its look."""

from collections import Counter

import numpy as np

from ..building.file import Building, is_kit_file
from ..catalogue import CELL, Tag, tagged
from ..massing.blocks import MAIN_KINDS, unmirrored
from .choosing import BLOCK_PARTS, RAILINGS, TONES, roles_of_part
from .finish import WIDE_EAVES
from .materials import MATERIALS, Material
from .painting import blocks_at, finishes_of
from .paints import names_of
from .palettes import USUAL_PALETTE
from .schemes import blocks_of_part
from .style import Style
from .styles import STYLES

_IS_CLAD = tagged(Tag.WALL | Tag.DOOR) & ~tagged(Tag.GABLE | Tag.DRESSING)
_IS_ROOF = tagged(Tag.ROOF)
_MOSTLY = 0.3  # of the pieces: stripes, a base or a tower may take the rest


def _styles(building: Building, where: np.ndarray) -> list[Style]:
    """As each of these pieces wears it."""
    kit = building.kit or ""
    finishes, which = finishes_of(building, building.pieces, kit)
    styles = [finish.on(STYLES[kit]) for finish in finishes]
    return [styles[number] for number in which[where]]


def _worn(building: Building, where: np.ndarray, role: str) -> list[Material]:
    return [style.material(role) for style in _styles(building, where)]


def _is_of(material: Material, asked: str, field: str) -> bool:
    if field == "material":
        return material.family == asked
    return asked in (*names_of(material.colour), f"#{material.colour}")


def _mostly(worn: list[Material], asked: str, field: str) -> tuple[bool, str]:
    if not worn:
        return False, ""
    commonest = Counter(worn).most_common(1)[0][0]
    instead = commonest.family if field == "material" else min(names_of(commonest.colour))
    share = sum(_is_of(material, asked, field) for material in worn) / len(worn)
    return share >= _MOSTLY, f"{instead} instead" if instead else ""


def _is_textured(building: Building) -> bool:
    return building.kit in STYLES and STYLES[building.kit].detailed


def look_finding(building: Building, key: str, asked: str) -> tuple[bool, str]:
    """Whether a fact of its style, kit, walls or roofing holds, and what stands in its place."""
    kit, pieces = building.kit or "", building.pieces
    if key in ("style", "kit") or not _is_textured(building):
        holds = key in ("style", "kit") and kit == asked
        return holds, "your own kit instead" if is_kit_file(kit) else f"the {kit} kit instead"
    subject, field = key.split(".")
    if field in ("gable", "eaves"):
        styles = _styles(building, (tagged(Tag.GABLE) if field == "gable" else _IS_ROOF)[pieces.classes])
        return any(style.verge == asked if field == "gable" else style.overhang >= WIDE_EAVES for style in styles), ""
    if subject == "roof":
        roofs = _worn(building, _IS_ROOF[pieces.classes], "roof")
        holds, instead = _mostly(roofs or _worn(building, tagged(Tag.SLAB)[pieces.classes], "deck"), asked, field)
        return holds, instead if roofs or field == "colour" else "a flat deck instead"
    walls = _IS_CLAD[pieces.classes]
    on_ground = pieces.positions[:, 2] - pieces.positions[:, 2].min(initial=0) < CELL
    if field == "base":
        return _mostly(_worn(building, walls & on_ground, "wall"), asked, "material")
    if field == "base_colour":
        return _mostly(_worn(building, walls & on_ground, "wall"), asked, "colour")
    if field in ("material", "colour"):
        upper = walls & ~on_ground
        return _mostly(_worn(building, upper if upper.any() else walls, "wall"), asked, field)
    styles = _styles(building, walls)
    colours = {style.material("wall").colour for style in styles}
    if field == "tone":
        strongest = [max(bytes.fromhex(colour)) for colour in colours]
        return min(strongest, default=255) <= TONES[asked] if asked == "dark" else max(strongest, default=0) >= TONES[
            asked
        ], ""
    if field == "pattern":
        return len(colours) > 1 or any(style.striped for style in styles), ""
    if field == "palette":
        houses = sum(block.kind in MAIN_KINDS for block in (building.massing.blocks if building.massing else ()))
        is_pale = all(max(bytes.fromhex(colour)) > 180 for colour in colours)
        return len(colours) >= min(houses, 3) and (asked != "pastel" or is_pale), ""
    seconds = [style.material(role) for style in styles for role in ("wall", "trim", *["accent"] * style.striped)]
    return any(_is_of(material, asked, "colour") for material in set(seconds)), ""


def _has_form(style: Style, kind: str, asked: str) -> bool:
    if asked == "stained":
        return style.material_name("glass") == "stained_panes"
    opening = style.door.formed(style.door_form) if kind == "door" else style.window.formed(style.window_form)
    return opening.arch > 0 and (asked == "arched" or (asked == "pointed" and opening.pointed))


def part_wears(building: Building, kind: str, field: str, asked: str) -> bool:
    """Whether the parts of a kind, if there are any, are of a "colour", "material" or "form"."""
    if not _is_textured(building):
        return False
    classes = building.pieces.classes
    if field == "form":
        return any(_has_form(style, kind, asked) for style in _styles(building, _IS_CLAD[classes]))
    if (kind, field) == ("balcony", "material"):
        return any(style.railing == RAILINGS.get(asked) for style in _styles(building, _IS_CLAD[classes]))
    if kind not in BLOCK_PARTS:
        roles = [role for role in roles_of_part(kind) if role in USUAL_PALETTE or role in MATERIALS]
        return any(_mostly(_worn(building, _IS_CLAD[classes], role), asked, field)[0] for role in roles)
    blocks = blocks_of_part(kind, unmirrored(building.massing.blocks) if building.massing else [])
    inside = np.isin(blocks_at(building, building.pieces), [block.name for block in blocks])
    roles = ["roof"] if BLOCK_PARTS[kind] == "roof" else ["wall", *["roof"] * (field == "material")]
    covering = {"wall": _IS_CLAD, "roof": _IS_ROOF}
    return any(_mostly(_worn(building, inside & covering[role][classes], role), asked, field)[0] for role in roles)
