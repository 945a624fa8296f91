"""One building on an own kit's grid."""

from dataclasses import replace
from random import Random
from typing import Any

from ..brief.document import Brief
from ..building.grid import Grid
from ..dressing import dressed
from ..massing import Massing
from ..pipeline.conforming.access import massing_of
from ..pipeline.job import Job
from ..pipeline.results import Result, Steps
from ..restyling.dressing import type_of
from .keeping import kept_to, narrowed
from .stock import Stock
from .supplies import in_stock, noted


class KitJob(Job):
    def __init__(self, stock: Stock, prompt: str, brief: Brief, seed: int, *rest: Any) -> None:
        super().__init__(prompt, narrowed(brief, stock), seed, *rest)
        self._stock, self._given_brief, self._roof_family = stock, brief, stock.roof_family(brief, seed)

    def _conformed(self, drawn: Any, rng: Random) -> tuple[Massing, Grid, bool]:
        massing, grid, changed = super()._conformed(drawn, rng)
        if self.given_blocks or self.given_grid or not (own := self._stock.grid):
            return massing, grid, changed
        blocks = kept_to(self._stock, massing.blocks, grid, self.brief, self.kind, self._roof_family)
        return massing_of(blocks), own, True

    def _result(self, *given: Any) -> Steps[Result]:
        """With the brief as it was given, and dressed anew from what the kit has."""
        result = yield from super()._result(*given)
        building = noted(replace(result.building, kit=self._stock.name, brief=self._given_brief), self._stock)
        return replace(result, building=in_stock(dressed(building, type_of(building), self.density)))
