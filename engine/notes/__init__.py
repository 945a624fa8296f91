"""Notes in words, such as "make the roof blue". See docs/notes.md."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..building.file import Building
from ..editing.selection import Chosen, as_mask
from ..errors import MansardError
from ..pipeline.limits import checked_seed
from ..pipeline.results import Edit
from ..restyling.paint import mask_of
from ..site.checking import checking_on_site
from ..steps import finish, showing
from .actions import carrying_out
from .actions.work import Needless, Work
from .reading import Request, reading

__all__ = ["NotUnderstood", "NotedEdit", "edit", "noting", "read_note"]


class NotUnderstood(MansardError):
    """No clause of a note was carried out, and nothing has changed."""


@dataclass(frozen=True)
class NotedEdit(Edit):
    done: tuple[str, ...] = ()  # as measured from the result
    not_done: tuple[str, ...] = ()  # each clause that changed nothing, with the reason
    remarks: tuple[str, ...] = ()  # words that were approximated or passed over
    heirs: tuple[int, ...] = ()  # those of the added pieces that stand where chosen ones did

    def summary(self) -> list[str]:
        return [*self.done, *self.not_done, *self.remarks, *[self.verdict] * (not self.report.sound)]


def read_note(note: str) -> list[Request]:
    return finish(reading(note))


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def _answering(work: Work, request: Request) -> Generator[float, None, tuple[Work, list[str]]]:
    """All of a clause, or none of it."""
    said, needless = list[str](), list[Needless]()
    for order in request.orders:
        try:
            work, line = yield from carrying_out(work, order)
            # Of a width and a depth, the second tells both.
            said = [each for each in said if not (" m wide" in each and " m wide" in line)] + [line]
        except Needless as error:
            needless.append(error)
    if not said:
        raise needless[0]
    return work, said


def noting(
    building: Building, note: str, chosen: Chosen | None = None, seed: int = 0, *, locked: Chosen = (), **options: Any
) -> Generator[float, None, NotedEdit]:
    """`chosen` is of its pieces, or of its pieces and then its dressing. `options` choose the model."""
    yield 0.0
    requests, count = (yield from reading(note)), len(building.pieces)
    selection = mask_of(building, () if chosen is None else chosen)
    work = Work(
        building,
        np.arange(count),
        selection[:count],
        as_mask(locked, building.pieces),
        building.dressing[selection[count:]],
        tuple(thing for request in requests for thing in request.spared),
        checked_seed(seed),
        options,
    )
    done, not_done, remarks = list[str](), list[str](), list[str]()
    for request in requests:
        if request.doubt:
            not_done.append(f"not understood: “{request.words}”. {request.doubt}")
        elif request.orders:
            work.remarks.clear()
            try:
                work, said = yield from _answering(work, request)
            except MansardError as error:
                not_done += [f"not done: “{request.words}”. {error}"] * (not request.spared)
                continue
            done, remarks = done + said, remarks + request.remarks + work.remarks
            not_done += [f"not all done: “{request.words}”: {_lower(each)}" for each in work.shortfalls]
            work = replace(work, shortfalls=())
    if not done:
        reasons = "; ".join(not_done) or "the note asks for no change"
        raise NotUnderstood(f"Nothing has changed; {reasons}")
    # An edit lists the kept pieces first, in their old order.
    order = np.argsort(np.where(work.sources < 0, count, work.sources), kind="stable")
    kept, after = (
        work.sources[order][: (work.sources >= 0).sum()],
        replace(work.building, pieces=work.building.pieces[order]),
    )
    report = yield from showing(1.0, checking_on_site(after))
    heirs = tuple(np.flatnonzero(work.chosen[order][len(kept) :]).tolist())
    edit = NotedEdit(after, report, 0, kept, count - len(kept), done=tuple(done), heirs=heirs)
    return replace(edit, not_done=tuple(not_done), remarks=tuple(dict.fromkeys(remarks)))


def edit(building: Building, note: str, chosen: Chosen | None = None, seed: int = 0, **options: Any) -> NotedEdit:
    """Run `noting` to its end. Raises NotUnderstood if nothing changes."""
    return finish(noting(building, note, chosen, seed, **options))
