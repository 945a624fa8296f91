"""Putting a building together from an own kit: for each piece, which meshes go where, and how they are cut."""

from collections.abc import Sequence

from ....engine.building.file import Building
from ....engine.building.pieces import Pieces
from ....engine.catalogue import CELL, CLASS_INDEX, IS_CHIMNEY, IS_ROOF, Tag, class_mask
from ....engine.catalogue.leaves import Leaf
from ....engine.looks.variants import Variant
from ....engine.own_kits.entries import Entry
from ....engine.own_kits.stock import Stock
from ....engine.own_kits.supplies import IS_OPTIONAL
from . import floors, openings, props, sides, walls
from .choices import Choices
from .items import Item, Look, items_in
from .parts import NOTHING, Recipe, finished
from .roofing import Roofing
from .surroundings import IS_PARAPET
from .workshop import Workshop

_IS_SMALL = class_mask("small_window", "slit_window", "embrasure", "barred_window", "round_window")
_AS_HIGH = 0.12  # of a storey, by which a wall in a roof may differ and keep its window


def _wall(shop: Workshop, item: Item) -> Recipe | None:
    spot, tags, on_ground = item.spot, item.entry.tags, item.spot.storey <= 0
    if shop.around.is_inner(item.index, spot):
        ends = shop.around.ends_at_outer_walls(spot)
        return shop.recipe(item, sides.inner_wall, Tag.DOOR in tags, item.is_shut, ends, storey=True)
    if item.look.damage.tops and Tag.DOOR not in tags and (broken := shop.once(Choices.broken_walls, on_ground)):
        entry: Entry | None = shop.choices.by_chance(broken, item.chance)
    elif Tag.DOOR in tags:
        entry = shop.once(Choices.door, on_ground)
    elif Tag.WINDOW in tags and (shop.choices.kit.having("window_wall") or not shop.choices.kit.only):
        entry = shop.once(Choices.window, on_ground, bool(_IS_SMALL[item.index]))
    else:
        entry = shop.choices.by_chance(shop.once(Choices.blank_walls, on_ground), item.chance)
    given = entry, shop.around.corners(item.index, spot), on_ground, item.entry.span, item.is_shut
    return shop.recipe(item, sides.outer_wall, *given, storey=True) if entry else None


def _side(shop: Workshop, roofing: Roofing, item: Item) -> Recipe | None:
    entry, spot = item.entry, item.spot
    if Tag.GABLE in entry.tags or Variant.BEARING in item.variant:
        return roofing.wall(item)
    if IS_PARAPET[item.index]:
        is_inner, corners = shop.around.is_inner(item.index, spot), shop.around.corners(item.index, spot)
        return shop.recipe(item, sides.guard) if is_inner else shop.recipe(item, sides.parapet, entry.name, corners)
    if Tag.ARCH in entry.tags:
        return shop.recipe(item, sides.arch, entry.name, spot.storey <= 0, storey=True)
    has_room = Tag.WINDOW in entry.tags and abs(item.height / shop.choices.storey - 1) < _AS_HIGH
    if shop.around.is_in_a_roof(spot) and (not has_room or roofing.is_closed_already(item)):
        return roofing.wall(item)
    return _wall(shop, item)


def _piece(shop: Workshop, roofing: Roofing, item: Item) -> Recipe | None:
    entry, spot, choices = item.entry, item.spot, shop.choices
    if IS_ROOF[item.index]:
        return roofing.roof(item)
    if IS_CHIMNEY[item.index] and (chimney := roofing.chimney(item)):
        return chimney
    if Tag.SLAB in entry.tags and choices.floor:
        tile = choices.by_chance([choices.floor, *shop.once(Choices.oddities, "floor")], item.chance)
        return shop.recipe(item, floors.slab, tile, shop.around.outer_sides(spot, spot.storey))
    if Tag.STAIR in entry.tags and entry.fills:
        if entry.path[-1][0] < 0:
            return shop.recipe(item, floors.switchback, item.height, Variant.TOP in item.variant)
        return shop.recipe(item, floors.straight, item.height, bool(item.position[2] % CELL > CELL / 2))
    if Tag.COLUMN in entry.tags or entry.name == "stilt":
        return shop.recipe(item, sides.column, spot.storey <= 0, storey=True)
    if entry.name == "balcony":
        return shop.recipe(item, floors.balcony)
    if entry.tags & (Tag.WALL | Tag.DOOR | Tag.RAIL) and entry.fills:
        return _side(shop, roofing, item)
    # A chimney, a buttress or a beam can be done without, and a way up cannot.
    return NOTHING if choices.kit.only and not entry.tags & (Tag.STAIR | Tag.LADDER | Tag.SLAB) else None


def _leaf(shop: Workshop, item: Item, entry: Leaf) -> Recipe | None:
    is_inner = shop.around.is_inner(CLASS_INDEX[entry.host], item.spot)
    if not (door := shop.once(Choices.door, item.spot.storey <= 0 and not is_inner)):
        return None
    swing = (flag in item.variant for flag in (Variant.OUTWARD, Variant.LEFT_HUNG))
    if entry.is_second or not (hung := shop.once(openings.leaf, door, *swing)):
        return NOTHING
    (part, hinge), matrix = hung, item.matrix(shop.choices, True)
    matrix = matrix @ shop.once(walls.thinned) if is_inner else matrix
    foot = tuple((matrix @ (*hinge.foot, 1))[:3].round(4).tolist())
    return Recipe(finished([part.then(matrix)]), hinge._replace(foot=foot))


def _dressing(shop: Workshop, item: Item) -> Recipe | None:
    name = item.entry.name
    if isinstance(item.entry, Leaf):
        return _leaf(shop, item, item.entry)
    if name.endswith("shutters") and (wall := shop.once(Choices.window, item.spot.storey <= 0, name != "shutters")):
        # Ours were made for other windows.
        return shop.recipe(item, openings.shutters, wall, storey=True) or NOTHING
    if Tag.FURNITURE in item.entry.tags:
        recipe = shop.recipe(item, props.furniture, name)
    else:
        recipe = shop.recipe(item, props.dressing, name, round(item.chance, 1))
    return NOTHING if recipe is None and shop.choices.kit.only and IS_OPTIONAL[item.index] else recipe


def recipes_of(kit: Stock, building: Building, items: Pieces, looks: Sequence[Look]) -> list[Recipe | None]:
    """For some of its pieces and dressing, each with its look in a kit of ours. None where the kit has nothing."""
    roofing = Roofing(shop := Workshop(kit, building))
    return [
        _dressing(shop, item) if Tag.DRESSING in item.entry.tags else _piece(shop, roofing, item)
        for item in items_in(building, items, looks)
    ]
