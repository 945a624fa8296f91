"""What a generation yields on its way, and what it ends with."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from ..brief.traits import (
    FEATURES,
    Traits,
    describe,
    misses,
)
from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..massing import Massing
from ..networks.text import Reading
from ..soundness import Report
from ..steps import Value


@dataclass(frozen=True)
class Progress:
    so_far: Callable[[], Pieces] = lambda: NO_PIECES  # worked out only if they are shown; a repair takes some back
    fraction: float = 0.0
    kit: str = ""
    massing: Massing | None = None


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
    reading: Reading
    traits: Traits  # measured from what was built
    repairs: int  # a restart counts as one
    redraws: int  # massings and façades set aside for contradicting the prompt
    excused: bool = False

    @property
    def missed(self) -> dict[str, str]:
        """What the prompt asked for and the building lacks."""
        return {name: self.reading.wishes[name] for name in misses(self.reading.wishes, self.traits)}

    def summary(self) -> list[str]:
        """What was built, for people to read."""
        shown = {name: value for name, value in self.traits.items() if name not in FEATURES or value == "yes"}
        rooms = f"{self.report.rooms} room{'s' * (self.report.rooms != 1)}"
        lines = [f"{self.verdict}, {len(self.building.pieces)} pieces, {rooms}", ", ".join(describe(shown))]
        if self.excused:
            return [lines[0], *(fault.message for fault in self.report.faults)]
        if self.missed:
            lines.append("asked for but not built: " + ", ".join(describe(self.missed)))
        if not self.reading.wishes:
            lines.append("the prompt names nothing that Mansard builds, so this is any building")
        if self.reading.unknown_words:
            lines.append("unknown words: " + ", ".join(self.reading.unknown_words))
        return lines


Steps = Generator[Progress, None, Value]
