"""A building's colour scheme, as rules: a finish for the whole, and others for some blocks and storeys."""

from collections.abc import Sequence
from typing import Any

from ..brief.document import Brief, part_of, value_at
from ..massing import MAX_STOREYS
from ..massing.blocks import MAIN_KINDS, Block
from .choosing import BLOCK_PARTS, MASONRY, Painter, family_of, in_colour
from .materials import MATERIALS
from .paints import PASTELS, mixed
from .palettes import ROOF_FAMILIES, WALL_FAMILIES, Coat, of_family
from .styles import STYLES

# A finish as JSON, with the keys that say where it goes: "blocks", "storey" or "bands". A later one lies on top.
Rule = dict[str, Any]

_ROOFS_OF_PART = {"dome": ("dome", "onion"), "spire": ("spire", "conical")}
_IN_LEVEL_COURSES = {"rolled": "plain_tiles", "upright": "lead_sheets", "ribbed": "lead_sheets"}  # by pattern
_SOFT_ROOFS = ("thatch", "turf")
_LIGHT_WALLS = ("timber", "planks", "plaster", "lacquer")  # that may stand on a base


def blocks_of_part(kind: str, blocks: Sequence[Block]) -> list[Block]:
    if kind in _ROOFS_OF_PART:
        return [block for block in blocks if block.roof in _ROOFS_OF_PART[kind]]
    if kind == "wing":
        return [block for block in blocks[1:] if block.kind in MAIN_KINDS]
    return [block for block in blocks if block.kind == kind]


def _names(blocks: Sequence[Block]) -> list[str]:
    return [block.name for block in blocks]


def _rule(coats: dict[str, Coat], **rest: Any) -> Rule:
    materials = {role: coat.material for role, coat in coats.items()}
    return {"materials": materials, "colours": {role: coat.colour for role, coat in coats.items()}} | rest


def _other_walls(painter: Painter, walls: Coat, **where: Any) -> Rule:
    """With the trim that suits them."""
    coats = painter.with_walls(walls)
    return _rule({role: coats[role] for role in ("wall", "trim", "glass", "log_ends")}, **where)


def _whole(painter: Painter) -> Rule:
    material, colour = (value_at(painter.brief, f"roof.{key}") for key in ("material", "colour"))
    coats = painter.with_walls(painter.walls())
    roof = painter.roofing()
    if colour and not material and family_of(roof) in _SOFT_ROOFS:
        roof = of_family("shingles", painter.style.coats("roof"), role="roof")[0]
    # A flat roof is a deck.
    deck = roof if material in ("turf", "metal") else coats["deck"]
    coats |= {"roof": in_colour(roof, colour or painter.usual_roof_colour()), "deck": in_colour(deck, colour)}
    return _rule(coats, forms=painter.forms())


def _is_behind(annexe: Block, house: Block) -> bool:
    return annexe.storeys < house.storeys and annexe.y1 < house.y1 and house.x0 <= annexe.x0 < annexe.x1 <= house.x1


def _row(painter: Painter, blocks: Sequence[Block]) -> list[Rule]:
    """Each house of a row has its own walls, door and shutters."""
    brief, houses = painter.brief, [block for block in blocks if block.kind in MAIN_KINDS]
    palette = value_at(brief, "walls.palette")
    in_a_row = brief.get("units", 1) > 1 or (painter.type and painter.type.main_type == "townhouse")
    if not palette and not (len(houses) > 1 and in_a_row):
        return []
    rules, start = [], painter.pick(range(len(PASTELS)), "pastel")
    behind = {each: next((house for house in houses if _is_behind(each, house)), None) for each in houses}
    fronts = sorted((each for each in houses if not behind[each]), key=lambda block: (block.x0, block.y0))
    for number, house in enumerate(fronts):
        walls = painter.walls(f" {number}")
        if palette or (family_of(walls) == "plaster" and not value_at(brief, "walls.colour")):
            walls = walls._replace(colour=PASTELS[(start + number) % len(PASTELS)])
        coats = painter.with_walls(walls, f" {number}")
        annexes = [each for each in houses if behind[each] == house]
        own = ("wall", "trim", "timber", "log_ends", "door", "shutter")
        rules.append(_rule({role: coats[role] for role in own}, blocks=_names([house, *annexes])))
    return rules


def _second_colour(painter: Painter, blocks: Sequence[Block]) -> list[Rule]:
    """Stripes by storey on towers, a band on panels or where stripes were asked for, and otherwise the trim."""
    brief, walls = painter.brief, painter.walls()
    stripes = value_at(brief, "walls.pattern") == "stripes"
    colour = value_at(brief, "walls.second_colour") or painter.usual_colours(walls)[1]
    if not colour and not stripes:
        return []
    first = mixed(value_at(brief, "walls.colour") or walls.colour)
    second = mixed(colour or ("red" if min(bytes.fromhex(first)) > 160 else "white"))
    tallest = max(blocks, key=lambda block: block.storeys, default=None)
    is_tower = painter.type and painter.type.stacked
    if tallest and tallest.storeys > 2 and (is_tower or (stripes and tallest.kind == "tower")):
        towers = [block.name for block in blocks if block.kind == "tower" or block is tallest]
        # The darker colour makes the stripes, so that a house at the tower's foot is pale.
        dark, pale = sorted((first, second), key=lambda each: sum(bytes.fromhex(each)))
        bands = {"blocks": towers, "bands": 1 + tallest.storeys // 10}
        return [{"colours": {"wall": pale}}, {"colours": {"wall": dark}} | bands]
    if stripes or painter.style.striped:
        return [_rule({"accent": Coat("enamel", second)}, forms={"striped": True})]
    return [{"colours": dict.fromkeys(("trim", "timber", "column"), second)}]


def _base(painter: Painter, blocks: Sequence[Block]) -> list[Rule]:
    brief, own = painter.brief, painter.style.coats("base")
    asked, colour = value_at(brief, "walls.base"), value_at(brief, "walls.base_colour")
    if asked or colour:
        base = painter.pick(of_family(asked, own, painter.style.coats("wall")), "base") if asked else painter.walls()
        storeys = range(min(brief.get("base_storeys", 1), MAX_STOREYS))
        return [_other_walls(painter, in_colour(base, colour), storey=storey) for storey in storeys]
    is_open = brief.get("walls", {}) in ({}, {"material": "timber"})
    tall = [block.name for block in blocks if block.storeys > 1 and block.kind != "hall"]
    if (
        is_open
        and tall
        and family_of(painter.walls()) in _LIGHT_WALLS
        and painter.happens(painter.style.based, "based")
    ):
        return [_other_walls(painter, painter.pick(own, "base"), storey=0, blocks=tall)]
    return []


def _tower_roofs(painter: Painter, blocks: Sequence[Block]) -> list[Rule]:
    towers, said = [block for block in blocks[1:] if block.kind == "tower"], painter.brief.get("roof", {})
    if not towers or said.keys() & {"material", "colour"}:
        return []
    if "spire" not in painter.style.materials and family_of(painter.roofing()) not in _SOFT_ROOFS:
        return []
    return [_rule({"roof": painter.pick(painter.style.coats("spire"), "spire")}, blocks=_names(towers))]


def _domes(painter: Painter, blocks: Sequence[Block]) -> list[Rule]:
    """Left to itself, a dome is smooth: neither thatched nor tiled in rolls."""
    domes, usual = blocks_of_part("dome", blocks), painter.type.roofings if painter.type else ()
    is_firm = painter.type and "roofings" in painter.type.firm
    if not domes or value_at(painter.brief, "roof.material") or MASONRY & set(usual) or is_firm:
        return []
    colour = value_at(painter.brief, "roof.colour") or painter.usual_roof_colour()
    return [_rule({"roof": in_colour(painter.pick(painter.style.coats("dome"), "dome"), colour)}, blocks=_names(domes))]


def _block_parts(painter: Painter, blocks: Sequence[Block]) -> list[Rule]:
    """A tower, wing, dome or spire that the brief gives a material or a colour."""
    rules = []
    for kind, role in BLOCK_PARTS.items():
        part, names = part_of(painter.brief, kind) or {}, _names(blocks_of_part(kind, blocks))
        family, colour = part.get("material"), part.get("colour")
        if not names or not (family or colour):
            continue
        if role == "wall" and family in (None, *WALL_FAMILIES):
            walls = painter.covering("wall", family, ()) if family else painter.walls()
            rules.append(_other_walls(painter, in_colour(walls, colour), blocks=names))
        else:
            roof = painter.covering("roof", family if family in (*ROOF_FAMILIES, *WALL_FAMILIES) else "metal", ())
            rules.append(_rule({"roof": in_colour(roof, colour)}, blocks=names))
    return rules


def _round_roofs(rules: list[Rule], blocks: Sequence[Block]) -> list[Rule]:
    """What runs straight up a slope would run askew on a cone, which takes the same in level courses."""
    swapped = []
    for name in (block.name for block in blocks if block.shape == "round" and block.roof != "flat"):
        last = [rule for rule in rules if "roof" in rule.get("materials", ()) and name in rule.get("blocks", [name])][
            -1
        ]
        if level := _IN_LEVEL_COURSES.get(MATERIALS[last["materials"]["roof"]].pattern):
            swapped.append(_rule({"roof": Coat(level, last["colours"]["roof"])}, blocks=[name]))
    return swapped


def rules_for(
    brief: Brief, kit: str, built_type: str | None = None, seed: int | None = None, blocks: Sequence[Block] = ()
) -> list[Rule]:
    """The first is for the whole building. An untextured kit takes none."""
    if not STYLES[kit].detailed:
        return []
    painter, layers = (
        Painter(brief, kit, built_type, seed),
        (_row, _second_colour, _base, _tower_roofs, _domes, _block_parts),
    )
    rules = [_whole(painter), *(rule for layer in layers for rule in layer(painter, blocks))]
    return rules + _round_roofs(rules, blocks)
