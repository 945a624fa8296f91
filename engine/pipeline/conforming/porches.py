"""Porches, and the places for columns and arcades."""

from collections.abc import Iterator
from itertools import combinations, product

from ...brief.document import Brief, wants
from ...brief.ground import Ground, around, bounds_of, ground_in, ground_of, size_in_cells
from ...brief.roles import BODY, CLOSED
from ...massing import Block
from ...massing.blocks import SIDES
from .counting import Rule
from .draft import Draft
from .scaling import cells_across, resize
from .wings import at_a_side

_SIDES = ("front", "right", "left", "back")
_WIDEST_PORTICO, _WIDEST_PEDIMENT = 4, 6


def _porch(draft: Draft, x0: int, x1: int, y: int, depth: int = 1, grand: bool = False) -> Block:
    """Against the wall at `y`. Beside one storey its roof joins the main one, and a higher wall keeps its windows."""
    behind = draft.storeys_at(ground_in((x0, x1, y - 1, y)))
    is_tall = grand and (x1 - x0 > 2 or draft.main.kind == "hall")
    storeys = min(behind, 3 if draft.main.kind == "hall" else 2) if is_tall else 1
    if draft.form == "flat" or draft.is_curved or (behind > storeys and not grand and depth == 1):
        return draft.new("porch", (x0, x1, y, y + depth), storeys)
    ridge = "y" if grand or depth > 1 or x1 - x0 <= 2 else "x"
    roof = "swept" if draft.form == "swept" else f"low_gabled_{ridge}"
    sunk = ground_in((x0, x1, y - 1, y)) <= draft.ground(*CLOSED)
    return draft.new("porch", (x0, x1, y - sunk, y + depth), storeys, roof)


def _add_porch(draft: Draft, ask: Brief, lacking: int, grand: bool = False, whole: bool = False) -> None:
    def add(side: str) -> bool:
        # A home's garage wing is kept clear for its doors.
        own = draft.frontages("main") if draft.kind.family == "home" and wants(draft.brief, "garage") else []
        if not (runs := own or draft.frontages(*BODY) or draft.frontages(*CLOSED)):
            return False
        x0, x1, _, y = runs[0]
        if whole and "side" not in ask and x1 - x0 < min(3, *size_in_cells(draft.main)):
            return False  # too short for an arcade
        if "bays" in ask:
            x0 += max(x1 - x0 - ask["bays"], 0) // 2
            x1 = min(x0 + ask["bays"], x1)
        elif lacking > 1 and "side" in ask:
            x1 = x0 + max((x1 - x0 + 1) // lacking - 1, 1)
        elif ask.get("extent") == "full" or ask.get("proportion") == "tall":
            inset = max((x1 - x0 - _WIDEST_PEDIMENT + 1) // 2, 0) * ("extent" not in ask)
            is_tall = "proportion" in ask or (grand and x1 - x0 <= _WIDEST_PEDIMENT)
            return draft.add(_porch(draft, x0 + inset, x1 - inset, y, 1, is_tall))
        elif not whole and (grand or draft.kind.grand or draft.is_curved or ask.get("size") == "small"):
            most = 2 if ask.get("size") == "small" or (x1 - x0 < 6 and not grand) else _WIDEST_PORTICO
            x0 += ask.get("size") == "small" and x1 - x0 == 2
            inset = max((x1 - x0 - most) // 2, 0)
            x0, x1 = x0 + inset, x1 - inset
        # At the side of a small building it is a shelter to work under.
        shelter = side in ("left", "right") and not draft.kind.grand and not whole
        return draft.add(_porch(draft, x0, x1, y, 1 + shelter, grand and not whole))

    at_a_side(draft, "porch", ask, _SIDES, add)


def _add_columns(draft: Draft, ask: Brief, _lacking: int) -> None:
    _add_porch(draft, ask, 1, grand=True)


def _posts(porch: Ground, closed: Ground) -> int:
    """One at each end of each open side, unless a wall is there."""

    def corners(ground: Ground) -> set[tuple[int, int]]:
        return {(x + dx, y + dy) for x, y in ground for dx in (0, 1) for dy in (0, 1)}

    return len(corners(porch) & corners(around(porch) - closed) - corners(closed))


def _porticos(draft: Draft) -> Iterator[tuple[int, int, int, int, int]]:
    """Each as its ends, the wall behind it and its depth, after the posts that it has. The best come first."""
    closed, (left, right, _, _) = draft.ground(*CLOSED), draft.bounds(*CLOSED)
    fronts = {x: y + 1 for x, y in sorted(closed)}
    spans = sorted(combinations(range(left - 1, right + 2), 2), key=lambda span: abs(sum(span) - left - right))
    for depth, (x0, x1) in sorted(
        product((1, 2, 3), spans), key=lambda each: each[0] + abs(sum(each[1]) - left - right) / 3
    ):
        if walls := [fronts[x] for x in range(x0, x1) if x in fronts]:
            y, reach = min(walls), max(walls) - min(walls) + depth
            yield _posts(ground_in((x0, x1, y, y + reach)) - closed, closed), x0, x1, y, reach


def count_columns(draft: Draft) -> None:
    """The size of a portico follows from their number."""
    for ask in (each for each in draft.asks("columns") if each.get("count", 0) > 1):
        places = [each for each in draft.parts("columns") if ask.get("side") in (None, *each.sides)]
        if sum(_posts(each.ground, draft.ground(*CLOSED) - each.ground) for each in places) == ask["count"]:
            continue
        if canopy := draft.having("canopy"):
            # A temple is known by the columns of its front. It keeps those along its sides, whatever their number.
            (width, depth), (across, along) = cells_across(draft), size_in_cells(canopy[0])
            is_front = ask.get("side") == "front" or ("side" not in ask and along > across and ask["count"] <= 10)
            if is_front and ask["count"] > 3 and "width" not in draft.brief:
                resize(
                    draft,
                    width + ask["count"] - 1 - across,
                    depth + max(ask["count"] + 1 - along, 0) * ("depth" not in draft.brief),
                )
            continue
        with draft.facing(ask["side"] if ask.get("side") in SIDES else "front"):
            portico = next((each for each in _porticos(draft) if each[0] == ask["count"]), None)
        if portico:
            draft.remove(old := [block for place in places for block in place.blocks])
            with draft.facing(ask["side"] if ask.get("side") in SIDES else "front"):
                new = _porch(draft, *portico[1:], grand=True)
                own = min(max((each.storeys for each in old if each.kind == "porch"), default=1), draft.storeys)
                draft.add(new._replace(storeys=max(new.storeys, own)))


def _add_arcade(draft: Draft, ask: Brief, lacking: int) -> None:
    """Round a courtyard if there is one, or else along a front."""
    courts = [each for each in draft.parts("courtyard") if not each.ground & draft.ground("porch")]
    if "side" in ask or not courts:
        if not wants(draft.brief, "porch", "columns"):  # a stoop would break the run
            stoops = [each for each in draft.parts("porch") if ask.get("side", "front") in each.sides]
            draft.remove(block for each in stoops for block in each.blocks)
        _add_porch(draft, ask, lacking, whole=True)
        return
    x0, x1, y0, y1 = bounds_of(courts[0].ground)
    walks = [(x0, x1, y0, y0 + 1)] + [(x0, x0 + 1, y0, y1), (x1 - 1, x1, y0, y1)] * (x1 - x0 > 3 and y1 - y0 > 2)
    draft.add(*(draft.new("porch", each, 1) for each in walks))


def line_the_courtyard(draft: Draft) -> None:
    """An arcade that is asked for with a courtyard belongs in it, and has a second stretch that the street sees."""
    asks = [ask for ask in draft.asks("arcade") if ask.get("count") != 0 and "side" not in ask]
    courts = draft.parts("courtyard")
    if asks and courts and not any(each.ground & ground_of(*draft.having("porch")) for each in courts):
        _add_arcade(draft, asks[0], 1)
    if (
        asks
        and courts
        and "place" not in asks[0]
        and all("front" not in each.sides or each.ground & courts[0].ground for each in draft.parts("arcade"))
    ):
        _add_arcade(draft, asks[0] | {"side": "front"}, 1)


def flatten_under_balconies(draft: Draft) -> None:
    """A pitched porch would bury the wall above it, and a flat one is the balcony's floor."""
    if wants(draft.brief, "balcony"):
        for block in draft.having("porch"):
            if block.storeys < draft.storeys:
                draft.swap(block, block._replace(roof="flat"))


PORCHES = {
    "porch": Rule(_add_porch),
    "columns": Rule(_add_columns, counted=False),
    # Without its arches it is a colonnade, and may stay.
    "arcade": Rule(
        _add_arcade, lambda draft, part: draft.remove(b for b in part.blocks if b.kind == "arch"), counted=False
    ),
}
