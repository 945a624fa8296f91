"""Making a street's buildings so that they are in keeping with one another, and share their meshes."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

from ..brief.document import Brief
from ..brief.wishes import type_to_build
from ..building.file import Building
from ..building.grid import Grid
from ..building_types import styled
from ..errors import MansardError
from ..pipeline.generation import generation_steps
from ..pipeline.results import Result, Steps
from ..site.building import building_on
from ..site.ground import Ground
from ..site.plot import Neighbour, Plot
from ..site.polygons import as_pairs
from ..steps import Value, finish, relay
from ..workers import shared_out
from .plane import Box

Work = Generator[float, None, Value]
PlotJob = tuple[str, Brief, int, Plot]  # with its words and its seed

_BAY, _STOREY = 3.0, 2.95
_OWN_ROLES = ("wall", "roof")
_TRIES = 3


class Built(NamedTuple):
    lot: str  # the houses of a terrace have the same
    building: Building
    sound: bool
    summary: list[str]


def usual_grid(brief: Brief) -> Grid:
    """Of its type's grids, the one that most other types have too."""
    kind = styled(type_to_build(brief), brief.get("style"))
    bay = min(kind.bays, key=lambda each: abs(each - _BAY))
    return Grid.even(bay, min(kind.storey_heights, key=lambda each: abs(each - _STOREY)), kind.wall)


def kept_clear(road: Box) -> Neighbour:
    return Neighbour(as_pairs(road.corners), 0)


class Maker:
    """`options` are those of `generation_steps`. Its steps yield `share`, which the caller keeps up to date."""

    def __init__(self, ground: Ground | None, options: dict[str, Any]) -> None:
        self.ground, self.share = ground, 0.0
        self.options: dict[str, Any] = {"furniture": 0.0} | options
        self._coats: dict[tuple[str | None, str, str], tuple[str, str]] = {}

    def _in_keeping(self, result: Result) -> Result:
        """Each mesh is made for all of a finish's materials. So houses with the same walls get the same trim."""
        building = result.building
        parts = (building.brief or {}).get("parts", ())
        if "finishes" not in building.look or any("material" in part or "colour" in part for part in parts):
            return result
        rules = []
        for rule in building.look["finishes"]["rules"]:
            materials, colours = dict(rule.get("materials", {})), dict(rule.get("colours", {}))
            for role in materials.keys() & colours.keys() - set(_OWN_ROLES) if "wall" in materials else ():
                usual = self._coats.setdefault(
                    (building.kit, materials["wall"], role), (materials[role], colours[role])
                )
                if usual[0] != materials[role]:
                    materials[role], colours[role] = usual
            rules.append(rule | {"materials": materials, "colours": colours})
        look = building.look | {"finishes": building.look["finishes"] | {"rules": rules}}
        return replace(result, building=replace(building, look=look))

    def _run(self, steps: Steps[Result]) -> Work[Result]:
        return self._in_keeping((yield from relay(steps, lambda _: self.share)))

    def free_standing(self, words: str, brief: Brief, seed: int) -> Work[Result]:
        """Where so many are made, one that is unsound is simply drawn again."""
        grid = None if brief.keys() & {"width", "depth", "height"} else usual_grid(brief)
        for attempt in range(_TRIES):
            result = yield from self._run(
                generation_steps(words, seed ^ attempt, brief=brief, grid=grid, **self.options)
            )
            if result.report.sound:
                break
        return result

    def _on_plot(self, words: str, brief: Brief, seed: int, plot: Plot) -> Steps[Result]:
        return building_on(words, plot, seed, brief=brief, ground=self.ground, usual=usual_grid(brief), **self.options)

    def on_plot(self, words: str, brief: Brief, seed: int, plot: Plot) -> Work[Result]:
        return self._run(self._on_plot(words, brief, seed, plot))

    def _attempt(self, job: PlotJob) -> Result | str:
        try:
            return finish(self._on_plot(*job))
        except MansardError as error:
            return str(error)

    def on_plots(self, jobs: list[PlotJob], processes: int) -> Work[list[Result | str]]:
        """Each one's result, or why it has none. In one process, it yields within each building too."""
        made: list[Result | str] = []
        with closing(shared_out(self._attempt, jobs, processes)) as shared:
            for job in jobs:
                self.share = len(made) / len(jobs)
                yield self.share
                if processes > 1:
                    made.append(each if isinstance(each := next(shared), str) else self._in_keeping(each))
                    continue
                try:
                    made.append((yield from self.on_plot(*job)))
                except MansardError as error:
                    made.append(str(error))
        return made
