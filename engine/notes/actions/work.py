"""A building while a note is carried out on it."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...building.contact import point_keys
from ...building.file import Building
from ...building.pieces import NO_PIECES, Pieces
from ...errors import MansardError
from ...looks.appearance import items_of
from ...looks.strokes import places_of
from ...pipeline.results import Edit, EditSteps
from ...reshaping import Blocks, Change, reshaping
from ...restyling.dressing import redressed
from ...soundness import checking_steps
from ...steps import showing
from ..things import Thing
from .kinds import classes_of


class Needless(MansardError):
    """What is asked for holds already."""


@dataclass(frozen=True, eq=False)
class Work:
    """Masks of pieces are of the building as it now is. A step gives a new one, so one that fails leaves nothing."""

    building: Building
    sources: np.ndarray  # for each piece, the one that it was at the start, or -1
    chosen: np.ndarray
    locked: np.ndarray
    chosen_dressing: Pieces = field(default_factory=lambda: NO_PIECES)
    spared: tuple[Thing, ...] = ()
    seed: int = 0
    options: dict[str, Any] = field(default_factory=dict)  # of the model
    before: "Work | None" = None  # as it was before it last gained a part
    shortfalls: tuple[str, ...] = ()  # of the clause in hand
    remarks: list[str] = field(default_factory=list)  # of its choices in that clause; every step has the same list

    @cached_property
    def items(self) -> Pieces:
        return items_of(self.building)

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self.building)

    @cached_property
    def selection(self) -> np.ndarray:
        """A mask of its pieces and dressing."""
        return np.append(self.chosen, self.building.dressing.found_in(self.chosen_dressing) >= 0)

    def are(self, kind: str) -> np.ndarray:
        """A mask of its pieces and dressing."""
        return classes_of(kind)[self.items.classes]

    def of_pieces(self, items: np.ndarray) -> np.ndarray:
        return items[: len(self.building.pieces)]

    def of_dressing(self, items: np.ndarray) -> np.ndarray:
        return items[len(self.building.pieces) :]

    def unselected(self) -> "Work":
        """And with nothing spared."""
        return replace(self, chosen=np.zeros_like(self.chosen), chosen_dressing=NO_PIECES, spared=())

    def falling_short(self, how: str) -> "Work":
        return replace(self, shortfalls=(*self.shortfalls, how))

    def with_look(self, building: Building) -> "Work":
        """For one that has the same pieces."""
        return replace(self, building=building)

    def gaining(self, building: Building) -> "Work":
        """For one that has the same pieces, and something that is new."""
        return replace(self, building=building, before=self)

    def with_pieces(self, building: Building, kept: np.ndarray) -> "Work":
        """`kept` are the indices of its first pieces. One in the place of a chosen piece is chosen."""
        old, new = self.building.pieces, building.pieces[len(kept) :]
        heirs = np.isin(point_keys(places_of(new)), point_keys(places_of(old[self.chosen])))
        return replace(
            self,
            building=building,
            sources=np.append(self.sources[kept], np.full(len(new), -1)),
            chosen=np.append(self.chosen[kept], heirs),
            locked=np.append(self.locked[kept], np.zeros(len(new), bool)),
        )

    def edited(self, steps: EditSteps) -> Generator[float, None, "Work"]:
        edit: Edit = yield from steps
        return self.with_pieces(edit.building, edit.kept)

    def reshaped(self, *changes: Change) -> Generator[float, None, "Work"]:
        return self.edited(reshaping(self.building, *changes, locked=self.locked, seed=self.seed, **self.options))

    def refitted(self, building: Building, kept: np.ndarray) -> Generator[float, None, "Work"]:
        """For pieces that rules have changed: they may bring no new fault."""
        report = yield from showing(0.5, checking_steps(building.pieces, building.grid))
        if not report.sound:
            old = yield from showing(0.5, checking_steps(self.building.pieces, self.building.grid))
            if new := {fault.message for fault in report.faults} - {fault.message for fault in old.faults}:
                raise MansardError(f"Then {min(new)}")
        return self.with_pieces(redressed(building), kept)


# Ends with the building as it then is, and what was done, as measured from that.
Doing = Generator[float, None, tuple[Work, str]]
