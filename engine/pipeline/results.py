"""What a generation or an edit yields on its way, and what it ends with."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..brief.document import Brief
from ..brief.facts import Miss, miss_notes, reading_notes
from ..brief.parts import PARTS
from ..brief.sizes import footprint
from ..brief.traits import Traits, describe, misses
from ..brief.wishes import wishes_of
from ..building.file import Building
from ..building.grid import OFFICIAL_GRID, Grid
from ..building.pieces import NO_PIECES, Pieces
from ..massing import Massing
from ..soundness import Report
from ..steps import Value


@dataclass(frozen=True)
class Progress:
    so_far: Callable[[], Pieces] = lambda: NO_PIECES  # worked out only if they are shown; a repair takes some back
    fraction: float = 0.0
    kit: str = ""
    massing: Massing | None = None
    grid: Grid = OFFICIAL_GRID
    brief: Brief | None = None


class Verdict:
    building: Building
    report: Report
    repairs: int
    # A model of the paper's layout is reported on, but not held to soundness.
    excused: bool

    def summary(self) -> list[str]:
        raise NotImplementedError

    @property
    def passes(self) -> bool:
        return self.report.sound or self.excused

    @property
    def verdict(self) -> str:
        repairs = f" after {self.repairs} repair{'s' * (self.repairs > 1)}" if self.repairs else ""
        return ("sound" if self.report.sound else "UNSOUND") + repairs


@dataclass(frozen=True)
class Result(Verdict):
    building: Building
    report: Report
    traits: Traits  # measured from what was built
    repairs: int  # a restart counts as one
    redraws: int  # massings and façades set aside for contradicting the brief
    excused: bool = False

    @property
    def brief(self) -> Brief:
        return self.building.brief or {}

    @property
    def missed(self) -> dict[str, str]:
        """The traits that the brief asked for and the building lacks. `not_built` covers the whole brief."""
        wishes = wishes_of(self.brief)
        return {name: wishes[name] for name in misses(wishes, self.traits)}

    @cached_property
    def not_built(self) -> list[Miss]:
        """Each fact of the brief that the pieces, the grid and the look do not show."""
        # Here, so that a caller who only wants the building does not wait for the editor to load.
        from ..brief.checking import not_built

        return not_built(self.building, self.traits.get("type"))

    def with_building(self, building: Building, **fields: Any) -> "Result":
        """For one that differs in nothing that a brief can ask for, so that it need not be checked again."""
        result = replace(self, building=building, **fields)
        vars(result).update({name: value for name, value in vars(self).items() if name == "not_built"})
        return result

    def summary(self) -> list[str]:
        """What was built, for people to read."""
        shown = {name: value for name, value in self.traits.items() if name not in PARTS or value == "yes"}
        rooms = f"{self.report.rooms} room{'s' * (self.report.rooms != 1)}"
        massing = self.building.massing
        area = f", {footprint(massing, self.building.grid):.0f} sq m" if massing else ""
        lines = [f"{self.verdict}, {len(self.building.pieces)} pieces, {rooms}{area}", ", ".join(describe(shown))]
        if self.excused:
            return [lines[0], *(fault.message for fault in self.report.faults)]
        return lines + miss_notes(self.not_built) + reading_notes(self.brief, self.traits.get("type"))


@dataclass(frozen=True)
class Edit(Verdict):
    building: Building  # the kept pieces in their old order, then the new ones
    report: Report
    repairs: int
    kept: np.ndarray  # indices into the old pieces
    removed: int
    missed: dict[str, str] = field(default_factory=dict)
    excused: bool = False
    beyond: tuple[str, ...] = ()  # what the edit's prompt asked for that no edit builds

    @property
    def added(self) -> Pieces:
        return self.building.pieces[len(self.kept) :]

    def summary(self) -> list[str]:
        counts = f"{len(self.added)} pieces added, {self.removed} removed, {len(self.building.pieces)} in all"
        missed = ["asked for but not built there: " + ", ".join(describe(self.missed))] * bool(self.missed)
        beyond = ["an edit cannot build: " + ", ".join(self.beyond)] * bool(self.beyond)
        return [f"{self.verdict}, {counts}", *missed, *beyond]


Steps = Generator[Progress, None, Value]
EditSteps = Generator[float, None, Edit]
