"""What all of one building's recipes share."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from ....engine.building.file import Building
from ....engine.catalogue import CELL
from ....engine.own_kits.stock import Stock
from .choices import Choices
from .items import Item
from .parts import Parts, Recipe, finished
from .surroundings import Surroundings

Value = TypeVar("Value")


class Workshop:
    def __init__(self, kit: Stock, building: Building) -> None:
        self.building, self.choices, self.around = building, Choices(kit, building), Surroundings(building)
        self._made: dict[Hashable, Any] = {}

    def once(self, build: Callable[..., Value], *given: Hashable) -> Value:
        """`build` takes the choices first."""
        if (key := (build, *given)) not in self._made:
            self._made[key] = build(self.choices, *given)
        return self._made[key]

    def recipe(self, item: Item, build: Callable[..., Parts], *given: Hashable, storey: bool = False) -> Recipe | None:
        """From parts that stand on z = 0 in the kit's own cell. If they are a `storey` high, that becomes its own."""
        if (key := (build, given, item.frame)) not in self._made:
            parts, matrix = build(self.choices, *given), item.matrix(self.choices, storey)
            self._made[key] = None if parts is None else Recipe(finished(each.then(matrix) for each in parts))
        return self._made[key]

    def level(self, storey: int) -> float:
        """The metres of its floor's line."""
        origin = self.building.massing.origin if self.building.massing else (0, 0, 0)
        return float(self.building.grid.to_metres(np.add(origin, (0, 0, storey * CELL)))[2])
