"""Wings, courtyards, gateways and terraces: closed blocks that are added to the body."""

from collections.abc import Callable
from math import ceil

from ...brief.block_parts import BlockPart
from ...brief.document import Brief, wants
from ...brief.ground import Rectangle, around, bounds_of, ground_in, ground_of, placed, size_in_cells
from ...brief.roles import BODY, CLOSED, CORE
from ...massing import Block
from ...massing.blocks import SIDES
from .counting import Rule
from .draft import Draft, roofed
from .plans import make_plan

_HIGHEST_WING = 4
_WING_SIDES = ("right", "left", "back", "front")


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


def _wing_at_the_front(draft: Draft, side: str, lacking: int, storeys: int, form: str) -> Block | None:
    """A gable end carries the ridge on, and a long wall gets a cross wing at one end."""
    if not (runs := draft.frontages(*CORE) or draft.frontages(*CLOSED, past_porches=True)):
        return None
    x0, x1, _, y = runs[0]
    span = min(4 if x1 - x0 >= 9 else 2, x1 - x0)
    span = 1 if lacking > 1 and 3 <= x1 - x0 <= 4 else span
    reach = min(max(ceil(max(size_in_cells(draft.main)) / 3), 2), 4) - (
        draft.main.area <= 4 and draft.main.kind != "tower"
    )
    # From the street, a side wing is set back. Turned to the front, the right side has its back to the right.
    x = {"right": x1 - span, "left": x0}.get(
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
        if draft.main.kind != "body" or ask.get("size") == "small"
        else draft.main.storeys - (ask.get("size") != "large")
    )
    return min(max(lower, 1), _HIGHEST_WING)


def _add_wing(draft: Draft, ask: Brief, lacking: int) -> None:
    def add(side: str) -> bool:
        storeys = _wing_storeys(draft, ask)
        wing = _wing_at_the_front(draft, side, lacking if "side" in ask else 1, storeys, draft.form)
        return bool(wing and draft.add(wing))

    at_a_side(draft, "wing", ask, _WING_SIDES, add)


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
    wing = draft.new("body", (x, x + cars, front - 2, front), 1)
    draft.add(roofed(wing, draft.form, "y" if cars == 2 else "x", draft.is_low))
    if on_the_left:
        draft.flip()


def _cloister(draft: Draft, side: str) -> bool:
    """Three low ranges against a wall."""
    if not (runs := draft.frontages(*BODY) or draft.frontages(*CLOSED)):
        return False
    x0, x1, _, y = runs[0]
    width = min(max(x1 - x0, 4), 7)
    x0, x1 = (x := (x0 + x1 - width) // 2), x + width
    closed, far = draft.ground(*CLOSED), y + max(width - 2, 3)
    ranges = [(x0, x0 + 1, y, far), (x1 - 1, x1, y, far), (x0, x1, far - 1, far)]
    if not ground_in(back := (x0, x1, y - 1, y)) <= closed:
        ranges.append(back)
    return draft.add(*(roofed(draft.new("body", each, 1), draft.form) for each in ranges))


def _add_courtyard(draft: Draft, ask: Brief, _lacking: int) -> None:
    """A dwelling is hollowed out. A hall or a tower keeps its shape, and gets a cloister."""
    hollow = draft.main.kind == "body" and not draft.is_curved and draft.main.profile in ("plumb", "jettied")
    hollow &= not draft.parts("courtyard") and not draft.brief.keys() & {"plan", "units"}
    if ask.get("side") == "centre" or (hollow and ask.get("side") not in SIDES):
        make_plan(draft, "ring")
    else:
        at_a_side(draft, "courtyard", ask, _WING_SIDES, lambda side: _cloister(draft, side))


def _remove_courtyard(draft: Draft, part: BlockPart) -> None:
    if not part.blocks:
        if draft.brief.get("plan") not in ("U", "H"):
            make_plan(draft, "rectangle")
        return
    if all(
        block.storeys < draft.main.storeys or draft.main.kind == "hall" for block in part.blocks if block != draft.main
    ):
        draft.remove(block for block in part.blocks if block.kind != "tower")
    else:
        make_plan(draft, "rectangle")


def _pierce(draft: Draft) -> bool:
    """Through the body, as near to the middle as leaves rooms to both sides."""
    closed, upper = draft.ground(*CLOSED), ground_of(*(each for each in draft.having(*CLOSED) if each.storeys > 1))
    barred = ground_of(
        *(
            each
            for each in draft.blocks
            if each.kind in ("hall", "arch") or each.shape != "square" or each.profile in ("sloped", "tapered")
        )
    )
    x0, x1, _, _ = draft.bounds(*BODY)
    sites = []
    for width in (2, 1):
        for x in range(x0 + 1, x1 - width):
            front = back = max((y + 1 for u, y in closed if u == x), default=0)
            while (x, back - 1) in closed:
                back -= 1
            passage, piers = ground_in((x, x + width, back, front)), (x - 1, x + width)
            ends = ground_in((x, x + width, back - 1, back)) | ground_in((x, x + width, front, front + 9))
            walled = all(sum((u, y) in closed for y in range(back, front)) >= min(2, front - back) for u in piers)
            if passage and passage <= upper and walled and not passage & barred and not ends & closed:
                sites.append(
                    (
                        abs(2 * x + width - x0 - x1) + (width == 2 and x1 - x0 < 6) + (width == 1) / 2,
                        (x, x + width, back, front),
                    )
                )
    if not sites:
        return False
    arch = draft.new("arch", min(sites)[1], 1)
    if not wants(draft.brief, "porch", "columns", "arcade"):  # one would hide it
        draft.remove(each for each in draft.having("porch") if ground_of(each) & around(ground_of(arch)))
    return draft.add(arch)


def _gatehouse(draft: Draft, side: str) -> bool:
    """A wing of two storeys with a passage across it."""
    if not (runs := draft.frontages(*CLOSED)):
        return False
    x0, x1, _, y = runs[0]
    x = x0 if side == "right" else x1 - 2
    # Towers add no storeys.
    wing = roofed(draft.new("body" if draft.storeys > 1 else "tower", (x, x + 2, y, y + 3), 2), draft.form, "y")
    return draft.add(wing, draft.new("arch", (x, x + 2, y + 1, y + 2), 1))


def _add_gateway(draft: Draft, ask: Brief, _lacking: int) -> None:
    if at_a_side(
        draft,
        "gateway",
        ask,
        ("front", "back", "right", "left") if draft.parts("courtyard") else ("front",),
        lambda _: _pierce(draft),
    ):
        return
    beside = ask | {"side": ask["side"] if ask.get("side") in ("left", "right") else None}
    at_a_side(draft, "gateway", beside, _WING_SIDES, lambda side: _gatehouse(draft, side))


def _roof_terrace(draft: Draft) -> bool:
    """The top storey is set back, or if that would leave too little of it, a stair comes up on the roof."""
    top = max(draft.having(*CORE), key=lambda each: each.storeys)
    (width, depth), (x0, x1, y0, y1) = size_in_cells(top), top[3:7]
    if top.roof != "flat" or top.kind == "hall" or top.area < 4 or top.shape != "square":
        return False
    upper: Rectangle = (x0, x1 - width // 2, y0, y1) if width > depth else (x0, x1, y0, y1 - depth // 2)
    if top.storeys > 1 or "storeys" not in draft.brief:
        draft.swap(top, top._replace(storeys=max(top.storeys - 1, 1)))
        return draft.add(placed(top, upper)._replace(kind="body", storeys=max(top.storeys, 2), name=""))
    return draft.add(draft.new("tower", (x0, x0 + 2, y0, y0 + 1), 2))


def _add_terrace(draft: Draft, ask: Brief, lacking: int) -> None:
    if ask.get("side") not in SIDES and not draft.parts("terrace") and _roof_terrace(draft) and draft.parts("terrace"):
        return

    def add(side: str) -> bool:
        """Over a porch, so that it adds nothing to the plan."""
        upstairs = ground_of(*(each for each in draft.having(*CLOSED) if each.storeys > 1 and each.kind != "hall"))
        runs = [run for run in draft.frontages(*CLOSED) if ground_in(run) & upstairs]
        x0, x1, _, y = bounds_of(ground_in(runs[0]) & upstairs) if runs else (0, 0, 0, 0)
        width = min(x1 - x0, 4 - (x1 - x0) % 2)
        x = (x0 + x1 - width) // 2
        return bool(runs) and draft.add(draft.new("porch", (x, x + width, y, y + 1 + (width == 1)), 1))

    for porch in draft.parts("porch"):
        if ask.get("side") in (None, "top", *porch.sides) and any(each.roof != "flat" for each in porch.blocks):
            for block in porch.blocks:
                draft.swap(block, block._replace(roof="flat", storeys=1))
            return
    at_a_side(draft, "terrace", ask, ("front", "right", "left", "back"), add)


WINGS = {"courtyard": Rule(_add_courtyard, _remove_courtyard), "wing": Rule(_add_wing)}
GATEWAY = Rule(_add_gateway)
# One too many keeps its flat roof, and only has no door onto it.
TERRACE = Rule(_add_terrace, lambda draft, part: None)
