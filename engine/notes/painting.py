"""Orders that change the look: colours, materials, styles, conditions and lettering."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.document import with_values
from ..brief.vocabulary import KITS, SHADES
from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CLASS_NAMES, IS_DRESSING, IS_ROOF, IS_SLAB, Tag, class_mask, tagged
from ..catalogue.dressing import ENTRIES
from ..conditions import damages_of
from ..conditions.zones import COLLAPSING, zones_of
from ..dressing.lettering import folded
from ..errors import MansardError
from ..looks.choosing import roles_of_part
from ..looks.materials import MATERIALS, Material
from ..looks.paints import names_of
from ..looks.palettes import ROOF_FAMILIES, USUAL_PALETTE, WALL_FAMILIES
from ..restyling import Restyling, paint
from ..restyling.paint import ROLES, SHOWS, Where
from .locating import blocks_meant, classes_of, is_roof, listed, located, named
from .things import BLOCKS, SURFACES, WHOLE, Thing
from .work import Needless, Work

_ROLES = {"walls": ("wall",), "trim": ("trim", "timber", "column"), "timber": ("timber",), "porch": ("column", "wood")}
_ROLES |= dict.fromkeys(("roof", "dome", "spire", "dormer"), ROLES["roof"])
_BRIEF_KEYS = {"wall": "walls", "roof": "roof"}
_DECAY = ("old", "abandoned", "ruined", "roofless", "boarded")
_SHADE_STEP = 0.3
_IS_LETTERED = class_mask(*(name for name, entry in ENTRIES.items() if entry.lettered))


def _kind_selected(work: Work, mask: np.ndarray) -> str:
    """What "it" is, when that is to be painted."""
    classes = work.items.classes[mask]
    for kind in ("door", "chimney", "columns"):
        if (own := classes_of(kind)) is not None and (own | tagged(Tag.LEAF))[classes].all():
            return kind
    if IS_DRESSING[classes].all() and CLASS_NAMES[classes[0]] in ENTRIES:
        return ENTRIES[CLASS_NAMES[classes[0]]].kind
    is_on_top = (IS_ROOF | IS_SLAB)[classes].any() and not SHOWS["wall"][classes].any()
    return "roof" if is_on_top else "walls"


def _place(work: Work, thing: Thing, where: Where) -> str:
    if "blocks" in where:
        known = {block.name for block in work.blocks.blocks}
        labels = [work.blocks.label(name) for name in where["blocks"] if name in known]
        return f" of the {listed(labels)}" + _place(work, thing, {key: where[key] for key in where.keys() - {"blocks"}})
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


def _coated(work: Work, thing: Thing, wishes: dict[str, Any]) -> tuple[Work, str]:
    building, mask = work.building, located(work, thing)
    kind = thing.kind if thing.kind not in (*WHOLE, *BLOCKS, "piece", "storey", "room") else _kind_selected(work, mask)
    kind = "porch" if thing.kind == "porch" else kind
    if (
        kind in ("walls", "porch")
        and thing.kind != "walls"
        and wishes.keys() & {"wall_material", "roof_material"} == {"roof_material"}
    ):
        return _coated(work, Thing("roof", host=thing) if thing.kind else Thing("roof"), wishes)
    roles = [role for role in _ROLES.get(kind) or roles_of_part(kind) if role in USUAL_PALETTE or role in MATERIALS]
    if not roles or thing.kind == "room":
        raise MansardError(f"The {named(thing)} cannot be painted apart")
    role = roles[0]
    among = SHOWS.get(role, classes_of(kind) if kind not in _ROLES else SHOWS["wall"])
    counted = is_roof(work) if role == "roof" else among[work.items.classes]
    where = paint.where_of(building, mask, counted)
    among = IS_SLAB if role == "roof" and not among[work.items.classes[mask]].any() else among
    shown = "deck" if role == "roof" and not SHOWS["roof"][work.items.classes[mask]].any() else role
    before, colour = paint.worn(building, where, shown, among), wishes.get("colour")
    family = (
        wishes.get("roof_material" if role == "roof" else "wall_material")
        or wishes.get("wall_material")
        or wishes.get("roof_material")
    )
    if family and role in ROLES:
        if family not in (WALL_FAMILIES if role == "wall" else (*ROOF_FAMILIES, *WALL_FAMILIES)):
            raise MansardError(f"Walls cannot be of {family}")
        # Those that are of it already keep their colour.
        if any(material.family != family for material in before):
            building = paint.of_material(building, where, role, family)
    elif family:
        part = {"kind": "columns" if kind in _ROLES else kind, "material": family}
        building = paint.of_coats(building, where, roles, part)
    if colour:
        building = paint.coloured(building, where, roles, colour)
    if "shade" in wishes:
        colour = _shaded(paint.worn(building, where, shown, among).most_common(1)[0][0], wishes["shade"])
        building = paint.coloured(building, where, roles, colour)
    if "second_colour" in wishes:
        building = paint.coloured(building, where, _ROLES["trim"], wishes["second_colour"])
    after, subject = paint.worn(building, where, shown, among), f"the {kind}{_place(work, thing, where)}"
    if family and after.most_common(1)[0][0].family != family:
        raise MansardError(f"{subject.capitalize()} cannot be of {family}" + ", being flat" * (shown == "deck"))
    if after == before and "second_colour" not in wishes:
        raise Needless(f"{subject.capitalize()}: {_described(after, wishes, bool(family))} already")
    if role in ROLES and not where:
        building = _noted(building, role, family, colour)
    trim = f", with {wishes['second_colour']} trim" if "second_colour" in wishes else ""
    return work.with_look(building), f"{subject}: {_described(after, wishes, bool(family))}{trim}"


def _styled(work: Work, thing: Thing, style: str) -> tuple[Work, str]:
    if thing.kind not in (*WHOLE, *BLOCKS, *SURFACES, "piece", "storey", "window", "door"):
        raise MansardError(f"A {named(thing)} has the style of the block that it is on")
    mask = located(work, thing)
    where = paint.where_of(work.building, mask)
    if where and style not in KITS:
        return work.with_look(paint.in_style(work.building, where, style)), f"{style} style{_place(work, thing, where)}"
    if where:
        raise MansardError(f"Only a whole building can be {style}")
    building = replace(work.building, kit=style) if style in KITS else Restyling(style=style).on(work.building)
    if (building.kit, building.look) == (work.building.kit, work.building.look):
        raise Needless(f"It is {style} already")
    return work.with_look(building), f"the style is {building.kit}"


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
    return work.with_look(building), f"{second} stripes{_place(work, thing, where)}"


def painted(work: Work, thing: Thing, wishes: dict[str, Any]) -> tuple[Work, str]:
    said = []
    if "of" in wishes:
        raise MansardError(f"What is {wishes['of']} has its own colours")
    if "pattern" in wishes:
        return _striped(work, thing, wishes)
    if "style" in wishes:
        work, line = _styled(work, thing, wishes["style"])
        said.append(line)
    if wishes.keys() - {"style"}:
        work, line = _coated(work, thing, wishes)
        said.append(line)
    return work, "; ".join(said)


def _strength(building: Building, items: Pieces, name: str) -> float:
    zones = zones_of(building, items)
    return max((zone.look.get("conditions", {}).get(name, 0) for zone, within in zones if within.any()), default=0)


def _marks(building: Building) -> tuple[list[Any], int]:
    damages, which = damages_of(building, building.pieces)
    return [damages[number] for number in which.tolist()], len(building.dressing)


def with_strengths(work: Work, thing: Thing, strengths: dict[str, float]) -> tuple[Work, str]:
    """Weather falls on all of a block, so its walls or its roof stand for it."""
    if thing.kind in SURFACES and not (thing.sides or thing.storey or (thing.pointed and work.selection.any())):
        thing = thing.host or Thing("block" if blocks_meant(work, thing) else "building", plural=True)
    elif thing.kind == "room" and not thing.name:
        thing = Thing("building")
    is_small = thing.kind not in (*WHOLE, *BLOCKS, *SURFACES, "piece", "storey", "dome", "spire")
    if is_small and any(strengths.get(name) for name in COLLAPSING):
        raise MansardError("Only whole blocks fall into ruin. Try a hole, or abandoned")
    mask = located(work, thing)
    own = classes_of(thing.kind) if strengths.keys() <= {"lit", "boarded"} else None
    where = paint.where_of(work.building, mask, None if own is None else own[work.items.classes])
    building = (
        paint.in_condition(work.building, where, strengths)
        if where
        else Restyling(conditions=strengths).on(work.building)
    )
    now = {name: _strength(building, work.items[mask], name) for name in strengths}
    was = {name: _strength(work.building, work.items[mask], name) for name in strengths}
    said = [f"{name} ({now[name]:g})" if now[name] else f"no longer {name}" for name in now if now[name] != was[name]]
    if not said and building.look == work.building.look:
        raise Needless(
            f"It is {'as' if any(now.values()) else 'not'} {' or '.join(now)}" + " as it can be" * any(now.values())
        )
    if _marks(building) == _marks(work.building):
        raise MansardError("That would not show there")
    return (
        work.with_look(building),
        f"{'it is' if not where else 'it is now'} {', '.join(said or now)}{_place(work, thing, where).replace(' of the', ' at the')}",
    )


def conditioned(work: Work, thing: Thing, value: tuple[str, str, float]) -> tuple[Work, str]:
    name, how, amount = value
    now = _strength(work.building, work.items if thing.kind == "room" else work.items[located(work, thing)], name)
    if how == "by":
        amount = now + amount if now else 0.7 * (amount > 0)
    elif (amount == 0.7 and name in ("roofless", "boarded")) or (amount == 0.7 and now >= amount):
        amount = 1.0
    return with_strengths(work, thing, {name: round(min(max(amount, 0), 1), 2)})


def mended(work: Work, thing: Thing, _: None = None) -> tuple[Work, str]:
    return with_strengths(work, thing, dict.fromkeys(_DECAY, 0.0))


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
