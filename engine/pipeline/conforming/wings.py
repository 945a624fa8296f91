"""Wings, which stand against a wall and run their roofs into the main one."""

from collections.abc import Callable
from math import ceil

from ...brief.document import Brief, wants
from ...brief.ground import ground_of, size_in_cells
from ...brief.roles import BODY, CLOSED, CORE
from ...massing import Block
from ...massing.blocks import SIDES
from .counting import Rule
from .draft import Draft, roofed

_HIGHEST_WING, _LONG_WING = 4, 6  # storeys; cells
WING_SIDES = ("right", "left", "back", "front")


def at_a_side(draft: Draft, kind: str, ask: Brief, sides: tuple[str, ...], add: Callable[[str], bool]) -> bool:
    """At the side that is asked for, or at the first that has none of the kind yet and has room."""
    said = ask.get("side")
    taken = [side for part in draft.parts(kind) for side in part.sides]
    for side in (said,) if said in SIDES else sorted(sides, key=taken.count):
        with draft.facing(side):
            added = add(side)
        if added:
            return True
    return False


def _wing_at_the_front(draft: Draft, side: str, lacking: int, storeys: int, form: str, is_long: bool) -> Block | None:
    """A gable end carries the ridge on, and a long wall gets a cross wing at one end."""
    if not (runs := draft.frontages(*CORE) or draft.frontages(*CLOSED, past_porches=True)):
        return None
    x0, x1, _, y = runs[0]
    span = min(4 if x1 - x0 >= 9 else 2, x1 - x0)
    span = 1 if lacking > 1 and 3 <= x1 - x0 <= 4 else span
    reach = min(max(ceil(max(size_in_cells(draft.main)) / 3), 2), 4) - (draft.main.area <= 4 and not draft.is_a_tower)
    reach, span = (_LONG_WING, min(max(span, 2), x1 - x0)) if is_long else (reach, span)
    # A wing on the right is set back, but one on the left would then be hidden, and a long pair stands in line.
    # Turned to the front, the right side has its back to the right.
    x = {"right": x0 if is_long else x1 - span, "left": x1 - span}.get(
        side, x0 if (x1 - x0 - span) % 2 or lacking > 1 or side == "front" else (x0 + x1 - span) // 2
    )
    host = next(each for each in draft.having(*CLOSED) if (x, y - 1) in ground_of(each))
    sunk = (
        0 if host.shape != "square" or host.storeys > storeys + 1 else min(span // 2 or 1, size_in_cells(host)[1] - 1)
    )
    return roofed(
        draft.new("body", (x, x + span, y - sunk, y + reach), storeys),
        form,
        "y",
        draft.is_low or host.storeys > storeys,
    )


def _wing_storeys(draft: Draft, ask: Brief) -> int:
    lower = (
        1
        if draft.main.kind != "body" or draft.is_a_tower or ask.get("size") == "small"
        else draft.main.storeys - (ask.get("size") != "large")
    )
    return min(max(lower, 1), _HIGHEST_WING)


def _add_wing(draft: Draft, ask: Brief, lacking: int) -> None:
    def add(side: str) -> bool:
        storeys = _wing_storeys(draft, ask)
        form = "gabled" if draft.is_a_tower and draft.form == "flat" and not draft.said("roof.form") else draft.form
        wing = _wing_at_the_front(
            draft, side, lacking if "side" in ask else 1, storeys, form, ask.get("proportion") == "long"
        )
        return bool(wing and draft.add(wing))

    at_a_side(draft, "wing", ask, WING_SIDES, add)


def add_garage_wing(draft: Draft) -> None:
    """A home's garage has a low wing of its own, with a bay for each car toward the street."""
    ask = next((each for each in draft.asks("garage") if each.get("count") != 0), None)
    is_free = not draft.brief.keys() & {"plan", "units"} and not draft.asks("wing") and not wants(draft.brief, "stilts")
    if (
        not ask
        or not is_free
        or draft.kind.family != "home"
        or draft.is_curved
        or ask.get("side") in ("back", "centre")
    ):
        return
    cars, on_the_left = min(ask.get("count", 1), 4), ask.get("side") == "left"
    low = [each for each in draft.having("wing") if each.storeys == 1]
    # It is built on the right, in place of the sample's own low wing there.
    if not any(each.x1 > draft.main.x1 for each in low) and (low or on_the_left):
        draft.flip()
    draft.remove(each for each in draft.having("wing") if each.x1 > draft.main.x1)
    body = draft.ground(*BODY)
    x, front = max(body)[0] + 1, max(body)[1] + 1
    # It comes forward as far as a porch does, or would be lost behind it.
    ahead = int(any(each.y1 > front for each in draft.blocks) or bool(wants(draft.brief, "porch")))
    wing = draft.new("body", (x, x + cars, front - 2, front + ahead), 1)
    draft.add(roofed(wing, draft.form, "y" if cars == 2 or ahead else "x", draft.is_low))
    if on_the_left:
        draft.flip()


WING = Rule(_add_wing)
