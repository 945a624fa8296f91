"""The recipes of what is above the eaves: roof pieces with their ceilings, gables and chimneys."""

from ....engine.catalogue import Tag, class_mask
from ....engine.looks.variants import Variant
from . import floors, props, roofs
from .items import Item
from .parts import NOTHING, Part, Recipe, finished
from .whole_roofs import WholeRoof, whole_roofs
from .workshop import Workshop

_IS_RIDGE, _IS_SLOPE = class_mask(*roofs.RIDGES[:2]), class_mask("sloped_roof", "dormer")
_AROUND = (0, 1, -1, 1j, -1j, 1 + 1j, -1 - 1j, 1 - 1j, 1j - 1)
_UNDER_THE_ROOF = 0.01  # metres, so that a ceiling is not in the plane of a closed roof's underside


class Roofing:
    def __init__(self, shop: Workshop) -> None:
        self._shop, self._choices, self._around = shop, shop.choices, shop.around
        self._whole = whole_roofs(shop.choices, shop.building, shop.around)
        self._unworn = set(range(len(self._whole)))

    def _whole_over(self, place: complex, storey: int) -> WholeRoof | None:
        return next((each for each in self._whole if each.covers(place, storey)), None)

    def _ceiling(self, item: Item, lift: float) -> list[Part]:
        """From the foot of the piece's box, which is `lift` above its place. One half of a ridge has it for both."""
        choices, around, spot = self._choices, self._around, item.spot
        storeys, is_half = around.storeys(spot.place), item.entry.name == roofs.RIDGES[0]
        is_wanted = around.is_indoors(spot.place, storeys - 1) and not (is_half and spot.facing in (-1, -1j))
        if not (choices.floor and is_wanted and item.is_straight):
            return []
        level = self._shop.level(storeys) - (item.centre[2] + lift - item.height / 2) - _UNDER_THE_ROOF
        part = self._shop.once(floors.floor, choices.floor, around.outer_sides(spot, storeys))
        return [part.moved(choices.bay / 4 * is_half, z=level)]

    def _under_a_whole_roof(self, item: Item, roof: WholeRoof) -> Recipe:
        choices, spot, parts = self._choices, item.spot, self._ceiling(item, 0)
        if "dormer" in item.entry.name:
            surface = self._shop.level(roof.range.storeys) + roof.surface(spot.place - spot.facing)
            parts += roofs.lone_dormer(choices, surface - item.centre[2] + item.height / 2, roof.gradient / choices.bay)
        parts = [each.then(item.matrix(choices, False)) for each in parts]
        for number in sorted(self._unworn):
            if self._whole[number].covers(spot.place, spot.storey):
                self._unworn.remove(number)
                parts += [each.then(item.from_the_building) for each in self._whole[number].parts]
        return Recipe(finished(parts), bent=False)

    def _joints(self, item: Item) -> tuple[roofs.Joint, ...]:
        """What a ridge meets at its -y end, and at its +y end."""

        def at(way: complex) -> roofs.Joint:
            index, facing = self._around.roof_at(item.spot.place + 2 * way, item.spot.storey) or (None, 0)
            if index is None:
                return "nothing"
            return "ridge" if _IS_RIDGE[index] else "slope" if _IS_SLOPE[index] and facing == way else "nothing"

        return tuple(at(1j * end * item.spot.facing) for end in (-1, 1)) if _IS_RIDGE[item.index] else ()

    def roof(self, item: Item) -> Recipe | None:
        if roof := self._whole_over(item.spot.place, item.spot.storey):
            return self._under_a_whole_roof(item, roof)
        given = item.entry.name, item.variant, item.height, bool(item.look.bend.cell), self._joints(item)
        if (recipe := self._shop.recipe(item, roofs.roof, *given)) is None:
            return None
        ceiling = (each.then(item.matrix(self._choices, False)) for each in self._ceiling(item, item.lift))
        return Recipe(recipe.parts + finished(ceiling))

    def is_closed_already(self, item: Item) -> bool:
        """Of a gable, or of any wall above the eaves: whether the kit's roof has one of its own there."""
        sides = {item.spot.place + way * item.spot.facing for way in (-1, 1)}
        covered = {side for side in sides if self._whole_over(side, item.spot.storey)}
        highest = max(map(self._around.storeys, sides))
        if covered and all(self._around.storeys(side) < highest for side in sides - covered):
            return True
        return Tag.GABLE in item.entry.tags and self._shop.once(roofs.is_closed, item.entry.name == "triangular_wall")

    def wall(self, item: Item) -> Recipe | None:
        if self.is_closed_already(item):
            return NOTHING
        return self._shop.recipe(item, roofs.gable, item.entry.name, item.height, Variant.ROOM_AHEAD in item.variant)

    def chimney(self, item: Item) -> Recipe | None:
        """The kit's roof may stand higher than ours, on which its place was found."""
        choices, spot, height = self._choices, item.spot, item.centre[2] + item.lift
        columns = [place for step in _AROUND if not ((place := spot.place + step).real % 2 or place.imag % 2)]
        beneath = (self._around.roof_at(each, spot.storey + step) for each in columns for step in (-1, 0))
        surface = height
        if whole := [roof for each in columns if (roof := self._whole_over(each, spot.storey + 1))]:
            surface = max(self._shop.level(roof.range.storeys) + roof.surface(spot.place) for roof in whole)
        elif (slope := roofs.slope_of(choices)) and any(each and _IS_RIDGE[each[0]] for each in beneath):
            surface += roofs.ridge_height(choices, roofs.RIDGES[0], slope.rise / 2, True) - slope.rise / 2
        ceiling = self._shop.level(max(map(self._around.storeys, columns)))
        parts = props.chimney(choices, surface - height, ceiling - height)
        return None if parts is None else Recipe(finished(each.scaled(*1 / item.stretch) for each in parts))
