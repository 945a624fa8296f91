"""What can be set down beside a road: a building that stands alone, or a terrace. Each faces south until it is."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from ..brief.document import Brief
from ..brief.wishes import type_to_build
from ..building.file import Building
from ..building_types import TYPES
from ..dressing.habits import wanted_dressing
from ..looks.styles import STYLES
from ..pipeline.results import Result
from ..restyling.dressing import type_of
from ..site.fitting import fitting_to_ground
from ..site.plot import Neighbour, Plot
from ..site.polygons import as_pairs
from ..steps import showing
from .extent import pose_of, posed, trimmed, walls_box, whole_box
from .making import Maker, Work, kept_clear, usual_grid
from .plane import Box
from .roster import Order, Roster, label_of
from .settlements import GABLE_FRONTS
from .siting import Spot

_LONGEST_TERRACE = 6
_BACK_YARD = 2.0  # times that at the sides


class Yard(NamedTuple):
    """Metres beyond the walls that dressing may take up."""

    front: float
    side: float

    def around(self, walls: Box) -> Box:
        back = _BACK_YARD * self.side + 1
        return Box(walls.centre + 0.5j * (back - self.front), walls.half + self.side + 0.5j * (back + self.front))


class Detached:
    def __init__(self, order: Order, result: Result, yard: Yard, maker: Maker, is_cramped: bool = False) -> None:
        """What its brief asks for, and what makes its type, may stand beyond its yard unless it `is_cramped`."""
        self.order, self._yard, self._maker, building = order, yard, maker, result.building
        wanted = [] if is_cramped else wanted_dressing(building, type_of(building), 0)
        self.walls = walls_box(building)
        building = trimmed(building, yard.around(self.walls), [part["kind"] for part in wanted])
        self._result, self.box = replace(result, building=building), whole_box(building)

    def smaller(self) -> "Detached | None":
        """Without its garden."""
        if self.order.role != "filler":
            return None
        bare = Detached(self.order, self._result, self._yard._replace(side=0.5), self._maker, is_cramped=True)
        return bare if abs(bare.box.half) < abs(self.box.half) - 0.1 else None

    def standing(self, spot: Spot) -> Work[list[Result]]:
        result = replace(self._result, building=posed(self._result.building, spot.offset, spot.turn))
        if ground := self._maker.ground:
            fitting = fitting_to_ground(result.building, ground, [kept_clear(spot.road)])
            fitted = yield from showing(self._maker.share, fitting)
            result = replace(result, building=fitted.building, report=fitted.report)
        return [result]


class House(NamedTuple):
    brief: Brief
    seed: int
    width: float
    depth: float
    storeys: int
    is_gable_fronted: bool


def houses_of(order: Order, roster: Roster) -> list[House]:
    """They are whole bays wide and deep, so that they share meshes."""
    kind, rng, houses = roster.street.settlement, Random(order.seed), []
    for _ in range(rng.randint(3, _LONGEST_TERRACE)):
        if brief := roster.draw(kind.terraced, rng):
            grid, usual = usual_grid(brief), TYPES[type_to_build(brief)]
            storeys = int(roster.street.shared.get("storeys", rng.choice(kind.terrace_storeys)))
            least = 2 + (storeys > 3) + (usual.family == "work") * 2
            width, depth = (grid.wall + grid.bay * (least + more) for more in (rng.random() < 0.4, 1))
            own = {key: value for key, value in brief.items() if key not in ("size", "width", "depth", "storeys")}
            gabled = "form" not in own.get("roof", ()) and rng.random() < GABLE_FRONTS.get(own["style"], 0)
            houses.append(House(own, rng.getrandbits(31), width, depth, storeys, gabled))
            roster.note(Order("", own, 0))
    return houses


class Terrace:
    """A straight run of houses with party walls. It is only built once it has a place."""

    def __init__(self, order: Order, houses: list[House], yard: Yard, maker: Maker) -> None:
        self.order, self._houses, self._yard, self._maker = order, houses, yard, maker
        ends = np.cumsum([each.width for each in houses])
        self._plots = [
            Box(end - each.width / 2 + 0.5j * each.depth, complex(each.width, each.depth) / 2)
            for each, end in zip(houses, ends, strict=True)
        ]
        self.walls = Box.around(np.array([plot.corners for plot in self._plots]))
        self.box = self.walls.grown((max(STYLES[each.brief["style"]].overhang for each in houses) + 1) * (1 + 1j))

    def smaller(self) -> "Terrace | None":
        return Terrace(self.order, self._houses[:-1], self._yard, self._maker) if len(self._houses) > 2 else None

    def _within_yard(self, building: Building, offset: complex, turn: complex) -> Building:
        origin, own_turn = pose_of(building)
        yard = self._yard._replace(side=1).around(self.walls).moved((offset - origin) / own_turn, turn / own_turn)
        return trimmed(building, yard)

    def standing(self, spot: Spot) -> Work[list[Result]]:
        _, offset, turn, road = spot
        outlines, results = [as_pairs(plot.moved(offset, turn).corners) for plot in self._plots], []
        heights = [each.storeys * usual_grid(each.brief).storeys[0] for each in self._houses]
        for number, house in enumerate(self._houses):
            others = [Neighbour(outlines[n], heights[n]) for n in range(len(outlines)) if n != number]
            others.append(kept_clear(road))
            front = as_pairs(-1j * turn)
            plot = Plot(outlines[number], eaves=heights[number], storeys=house.storeys, front=front, neighbours=others)
            plot = replace(plot, roof="gabled", ridge_along=front) if house.is_gable_fronted else plot
            result = yield from self._maker.on_plot(label_of(house.brief), house.brief, house.seed, plot)
            results.append(replace(result, building=self._within_yard(result.building, offset, turn)))
        return results


Frontage = Detached | Terrace
