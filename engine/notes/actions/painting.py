"""Orders that change the look: colours, materials, styles and lettering."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...brief.document import with_values
from ...brief.vocabulary import KITS, SHADES
from ...building.file import Building
from ...catalogue import CLASS_NAMES, IS_DRESSING, IS_ROOF, IS_SLAB, Tag, class_mask, tagged
from ...catalogue.dressing import ENTRIES
from ...dressing.lettering import folded
from ...errors import MansardError
from ...looks.choosing import roles_of_part
from ...looks.materials import MATERIALS, Material
from ...looks.paints import names_of
from ...looks.palettes import ROOF_FAMILIES, USUAL_PALETTE, WALL_FAMILIES
from ...restyling import Restyling, paint
from ...restyling.paint import ROLES, SHOWS, Where
from ..things import ANOTHER, BLOCKS, SURFACES, WHOLE, Thing
from .kinds import classes_of, listed, named
from .locating import is_roof, located
from .work import Needless, Work

_ROLES = {"walls": ("wall",), "trim": ("trim", "timber", "column"), "timber": ("timber",), "porch": ("column", "wood")}
_ROLES |= dict.fromkeys(("roof", "dome", "spire", "dormer"), ROLES["roof"])
_BRIEF_KEYS = {"wall": "walls", "roof": "roof"}
_SHADE_STEP, _OTHER_COLOURS = 0.3, ("green", "blue", "brown", "grey", "red")
_OTHER_FAMILIES = (("brick", "stone", "plaster", "planks"), ("tiles", "slate", "shingles", "metal"))  # walls, roofs
_IS_LETTERED = class_mask(*(name for name, entry in ENTRIES.items() if entry.lettered))


def _kind_selected(work: Work, mask: np.ndarray) -> str:
    """What "it" is, when that is to be painted."""
    classes = work.items.classes[mask]
    if not len(classes):
        raise MansardError("The note leaves nothing of that to paint")
    for kind in ("door", "chimney", "columns"):
        if (classes_of(kind) | tagged(Tag.LEAF))[classes].all():
            return kind
    if IS_DRESSING[classes].all() and CLASS_NAMES[classes[0]] in ENTRIES:
        return ENTRIES[CLASS_NAMES[classes[0]]].kind
    is_on_top = (IS_ROOF | IS_SLAB)[classes].any() and not SHOWS["wall"][classes].any()
    return "roof" if is_on_top else "walls"


def place_of(work: Work, where: Where) -> str:
    if "blocks" in where:
        known = {block.name for block in work.blocks.blocks}
        labels = [work.blocks.label(name) for name in where["blocks"] if name in known]
        return f" of the {listed(labels)}" + place_of(work, {key: where[key] for key in where.keys() - {"blocks"}})
    if "places" in where:
        return f" in {len(where['places'])} place{'s' * (len(where['places']) > 1)}"
    sides = f" at the {' and '.join(where['sides'])}" if "sides" in where else ""
    storeys = [str(each) for each in where.get("storeys", ()) if each]
    return sides + f" on storey {', '.join(storeys)}" * bool(storeys)


def _shaded(material: Material, steps: float) -> str:
    toward, share = 255 * (steps > 0), abs(steps) * _SHADE_STEP
    return "#" + bytes(round(each + (toward - each) * share) for each in bytes.fromhex(material.colour)).hex()


def _described(materials: Counter[Material], wishes: dict[str, Any], with_family: bool) -> str:
    """Going by what is worn."""
    material = materials.most_common(1)[0][0]
    shade, names = SHADES.get(f"#{material.colour}"), names_of(material.colour)
    colour = shade.phrases[1] if shade else wishes["colour"] if wishes.get("colour") in names else min(names)
    colour = f"{'a lighter' if wishes['shade'] > 0 else 'a darker'} {colour}" if "shade" in wishes else colour
    words = [colour] * (not with_family or bool(wishes.keys() & {"colour", "shade"})) + [material.family] * with_family
    return " ".join(words)


def _noted(building: Building, role: str, family: str | None, colour: str | None) -> Building:
    """A whole building's brief follows, or a check would miss what it had asked for."""
    key, families = _BRIEF_KEYS[role], WALL_FAMILIES if role == "wall" else ROOF_FAMILIES
    values = {f"{key}.colour": colour} | ({f"{key}.material": family} if family in families else {})
    values |= {"walls.base": None} if family and role == "wall" else {}
    return replace(building, brief=with_values(building.brief, values)) if building.brief is not None else building


class _Surface(NamedTuple):
    """What paint on a thing goes on."""

    kind: str
    roles: list[str]
    where: Where
    shown: str  # the role that shows it, which for a flat roof is the deck
    among: np.ndarray  # the classes that do

    def worn(self, building: Building) -> Counter[Material]:
        return paint.worn(building, self.where, self.shown, self.among)

    def commonest(self, building: Building) -> Material:
        return self.worn(building).most_common(1)[0][0]


def _surface_of(work: Work, thing: Thing) -> _Surface:
    mask, classes = located(work, thing), work.items.classes
    is_a_whole = thing.kind in (*WHOLE, *BLOCKS, "piece", "storey") and thing.kind != "porch"
    kind = _kind_selected(work, mask) if is_a_whole else thing.kind
    roles = [role for role in _ROLES.get(kind) or roles_of_part(kind) if role in USUAL_PALETTE or role in MATERIALS]
    if not roles:
        raise MansardError(f"The {named(thing)} cannot be painted apart")
    if roles[0] == "roof":
        is_flat = not SHOWS["roof"][classes[mask]].any()
        where = paint.where_of(work.building, mask, is_roof(work))
        return _Surface(kind, roles, where, *(("deck", IS_SLAB) if is_flat else ("roof", SHOWS["roof"])))
    among = classes_of("columns" if kind == "porch" else "walls" if kind in _ROLES else kind)
    among = SHOWS["wall"] if kind == "walls" or not among.any() else among
    return _Surface(kind, roles, paint.where_of(work.building, mask, among[classes]), roles[0], among)


def coat_of(work: Work, model: Thing, thing: Thing) -> dict[str, Any]:
    """The wishes that make a thing like a model."""
    own, other = _surface_of(work, model), _surface_of(work, thing)
    material, role = own.commonest(work.building), own.roles[0]
    is_alike = role == other.roles[0] and role in ROLES and material.family
    return {"colour": f"#{material.colour}"} | ({f"{role}_material": material.family} if is_alike else {})


def _of_family(building: Building, surface: _Surface, family: str) -> Building:
    role = surface.roles[0]
    if role not in ROLES:
        part = {"kind": "columns" if surface.kind in _ROLES else surface.kind, "material": family}
        return paint.of_coats(building, surface.where, surface.roles, part)
    if family not in (*WALL_FAMILIES, *ROOF_FAMILIES * (role == "roof")):
        raise MansardError(f"Walls cannot be of {family}")
    is_so_already = all(material.family == family for material in surface.worn(building))
    return building if is_so_already else paint.of_material(building, surface.where, role, family)


def _coated(work: Work, thing: Thing, wishes: dict[str, Any]) -> tuple[Work, str]:
    building, surface = work.building, _surface_of(work, thing)
    (kind, roles, where, *_), colour = surface, wishes.get("colour")
    families = [wishes[key] for key in ("wall_material", "roof_material") if key in wishes]
    if kind in ("walls", "porch") and thing.kind != "walls" and families and "wall_material" not in wishes:
        return _coated(work, Thing("roof", host=thing if thing.kind else None), wishes)  # "thatch it"
    if colour == ANOTHER:
        others = [each for each in _OTHER_COLOURS if each not in names_of(surface.commonest(building).colour)]
        wishes = wishes | {"colour": (colour := others[work.seed % len(others)])}
        work.remarks.append(f"chose {colour} as the other colour")
    family = families[-(roles[0] == "roof")] if families else None
    if family == ANOTHER:
        others = [each for each in _OTHER_FAMILIES[roles[0] == "roof"] if each != surface.commonest(building).family]
        family = others[work.seed % len(others)]
    building = _of_family(building, surface, family) if family else building
    building = paint.coloured(building, where, roles, colour) if colour else building
    if "shade" in wishes:
        building = paint.coloured(
            building, where, roles, colour := _shaded(surface.commonest(building), wishes["shade"])
        )
    subject, after = f"the {kind}{place_of(work, where)}", surface.worn(building)
    said = _described(after, wishes, bool(family))
    if family and surface.commonest(building).family != family:
        raise MansardError(f"T{subject[1:]} cannot be of {family}" + ", being flat" * (surface.shown == "deck"))
    if "second_colour" in wishes:
        building = paint.coloured(building, where, _ROLES["trim"], wishes["second_colour"])
        said += f", with {wishes['second_colour']} trim"
    elif after == surface.worn(work.building):
        raise Needless(f"T{subject[1:]}: {said} already")
    building = _noted(building, roles[0], family, colour) if roles[0] in ROLES and not where else building
    return work.with_look(building), f"{subject}: {said}"


def _styled(work: Work, thing: Thing, style: str) -> tuple[Work, str]:
    if thing.kind not in (*WHOLE, *BLOCKS, *SURFACES, "piece", "storey", "window", "door"):
        raise MansardError(f"A {named(thing)} has the style of the block that it is on")
    mask = located(work, thing)
    where = paint.where_of(work.building, mask)
    if where and style not in KITS:
        return work.with_look(paint.in_style(work.building, where, style)), f"{style} style{place_of(work, where)}"
    if where:
        raise MansardError(f"Only a whole building can be {style}")
    building = replace(work.building, kit=style) if style in KITS else Restyling(style=style).on(work.building)
    if (building.kit, building.look) == (work.building.kit, work.building.look):
        raise Needless(f"It is {style} already")
    after = work.with_look(building)
    for kept in (each for each in work.spared if each.kind in SURFACES):
        with suppress(MansardError):
            after = _coated(replace(after, spared=()), kept, coat_of(work.unselected(), kept, kept))[0]
    return replace(after, spared=work.spared), f"the style is {building.kit}"


def _striped(work: Work, thing: Thing, wishes: dict[str, Any]) -> tuple[Work, str]:
    building, where = (
        work.building,
        paint.where_of(work.building, located(work, thing), SHOWS["wall"][work.items.classes]),
    )
    first, second = (
        (wishes["colour"], wishes["second_colour"])
        if "second_colour" in wishes
        else (None, wishes.get("colour", "red"))
    )
    building = paint.coloured(building, where, ["wall"], first) if first else building
    building = paint.with_forms(paint.coloured(building, where, ["accent"], second), where, {"striped": True})
    return work.with_look(building), f"{second} stripes{place_of(work, where)}"


def painted(work: Work, thing: Thing, wishes: dict[str, Any]) -> tuple[Work, str]:
    said = []
    if "of" in wishes:
        raise MansardError(f"What is {wishes['of']} has its own colours")
    if thing.kind == "timber" and wishes.get("wall_material") not in (
        None,
        "timber",
        "planks",
    ):  # "brick for the timber"
        thing = thing._replace(kind="walls")
    if "pattern" in wishes:
        return _striped(work, thing, wishes)
    if "style" in wishes:
        work, line = _styled(work, thing, wishes["style"])
        said.append(line)
    if wishes.keys() - {"style"}:
        work, line = _coated(work, thing, wishes)
        said.append(line)
    return work, "; ".join(said)


def has_a_sign(work: Work) -> bool:
    return bool(_IS_LETTERED[work.building.dressing.classes].any())


def lettered(work: Work, text: str) -> tuple[Work, str]:
    building, brief = work.building, work.building.brief
    if not (letters := folded(text)):
        raise MansardError("The sign needs some letters")
    if brief and "parts" in brief:
        brief = brief | {"parts": [part | {"text": text} if "text" in part else part for part in brief["parts"]]}
    building = replace(building, brief=brief, look=building.look | {"lettering": letters})
    return work.with_look(building), f"the sign reads “{building.look['lettering']}”"
