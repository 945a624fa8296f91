"""The height in metres: by the number of storeys where that is left open, then by their height, towers and pitch."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...brief.document import wants
from ...brief.ground import edges_of, ground_of, placed, size_in_cells
from ...brief.roles import ALOFT, BODY, CLOSED, CROWNS, DOMES
from ...brief.sizes import is_near
from ...brief.wishes import needs_a_slope
from ...catalogue.dressing import RAISING
from ...massing import MAX_STOREYS, Massing
from ...massing.roofs import form_of
from ...shaping import height_of
from .draft import Draft, roofed
from .roofs import cover
from .storeys import least_storeys, set_storeys
from .towers import over_the_roof

_LOWEST_STOREY, _HIGHEST_STOREY, _HIGHEST_HALL = 2.4, 5.0, 9.0  # metres
_UTMOST_STOREY, _UTMOST_HALL = 6.0, 12.0  # where nothing else gives the height
_ON_TOWERS = ("tower", "spire", "terrace", "gateway")
_LOWEST_PITCH, _STEEP, _STEEPEST = 12, 55, 65  # degrees


def _height(draft: Draft) -> float:
    stilts = wants(draft.brief, "stilts")
    is_on_stilts = draft.kind.brings.get("stilts") == 1 if stilts is None else stilts
    lift = 1 if is_on_stilts else 0.5 * bool(wants(draft.brief, *RAISING))  # storeys
    return height_of(Massing.of(draft.pitched(draft.blocks)), draft.grid) + lift * draft.grid.storeys[0]


def _solve(draft: Draft, change: Callable[[float], None], low: float, high: float) -> bool:
    """Sets what makes the height grow, by false position and then by halves. Returns whether that gave the height."""
    wanted, ends = draft.brief["height"], []
    for value in (low, high):
        change(value)
        ends.append((_height(draft), value))
    for attempt in range(7):
        (under, low), (over, high) = ends
        change(value := (low + high) / 2 if attempt > 1 else float(np.interp(wanted, (under, over), (low, high))))
        if abs((height := _height(draft)) - wanted) < 0.005 * wanted or not under < wanted < over:
            break
        ends[height > wanted] = height, value
    # Thatch or a ridge may stand a little over what is reckoned here.
    return is_near(height, wanted + (2 if height > wanted else 0.3) * (wanted - height))


def _is_free(draft: Draft) -> bool:
    return "height" in draft.brief and not draft.brief.keys() & {"storeys", "rise"}


def choose_storeys(draft: Draft) -> None:
    """As many of the type's as fit under the roof. Towers take their share."""
    if _is_free(draft):
        more = round((draft.brief["height"] - _height(draft)) / draft.grid.storeys[0])
        share = draft.storeys / max(block.storeys for block in draft.having(*CLOSED))
        fewest = min(draft.kind.storeys) if draft.having("tower", "drum") else 1
        set_storeys(
            draft, max(draft.storeys + round(more * share), least_storeys(draft.brief), min(fewest, draft.storeys))
        )


def _raise_towers(draft: Draft, more: int) -> None:
    """They still rise over the body."""
    for block in draft.having("tower", "tower tier", "drum"):
        lowest = over_the_roof(draft, edges_of(block)) if ground_of(block) <= draft.ground(*BODY) else draft.storeys + 1
        lowest = max(lowest, over_the_roof(draft, edges_of(draft.main)) * (draft.main.kind == "hall"))  # a nave's ridge
        storeys = min(max(block.storeys + more, min(block.storeys, lowest)), MAX_STOREYS)
        draft.swap(block, block._replace(storeys=storeys))


def _may_be_flat(draft: Draft) -> bool:
    is_open = draft.said("roof.form") in (None, *DOMES) and not needs_a_slope(draft.brief)
    return is_open and all(each.roof not in DOMES for each in draft.having(*BODY)) and draft.main.roof != "flat"


def _lowered(draft: Draft) -> bool:
    """Gives up something that the brief leaves open, if there is anything."""
    is_open = not draft.said("roof.form")
    is_crowned = draft.said("roof.form") in CROWNS or wants(draft.brief, "dome")
    spare = [] if is_crowned else draft.having(*(("drum",) if wants(draft.brief, *_ON_TOWERS) else ALOFT))
    if _is_free(draft) and draft.storeys > least_storeys(draft.brief):
        set_storeys(draft, draft.storeys - 1)
    elif spare:
        for each in spare:  # one that counts toward the metres stays, as a part of the body
            if draft.brief.keys() & {"width", "depth"} and not ground_of(each) <= draft.ground(*BODY):
                low = each._replace(kind="body", storeys=draft.main.storeys, shape="square", profile="plumb", pitch=0)
                draft.swap(each, roofed(low, "flat" if draft.form == "flat" else "hipped"))
        draft.remove(spare)
    elif is_open and any(form_of(each.roof).curve for each in draft.having(*BODY)):
        cover(draft, "hipped" if draft.is_curved else "gabled")  # a curved roof has one height for its span
    elif draft.having("drum") and _may_be_flat(draft):
        cover(draft, "flat")  # so that a drum has no ridge to clear
    elif drums := [each for each in draft.having("drum") if min(size_in_cells(each)) > 1]:
        for each in drums:  # a dome is as high as it is wide
            inset = min(size_in_cells(each)) > 3
            draft.swap(each, placed(each, (each.x0 + inset, each.x1 - 1, each.y0 + inset, each.y1 - 1)))
    elif _may_be_flat(draft):
        cover(draft, "flat")
    else:
        return False
    return True


def conform_height(draft: Draft) -> None:
    if "height" not in draft.brief:
        return
    usual, before = draft.grid.storeys[0], draft.blocks
    _raise_towers(draft, round((draft.brief["height"] - _height(draft)) / usual))
    pitched = draft.pitched(draft.blocks)

    def storey(metres: float) -> None:
        draft.grid = replace(draft.grid, storeys=(round(metres, 3),))

    def pitch(degrees: float) -> None:
        limited = min if too_high else max
        draft.blocks = tuple(
            each._replace(pitch=each.pitch and limited(each.pitch, round(degrees))) for each in pitched
        )

    too_high = _height(draft) > draft.brief["height"]
    highest = (
        _HIGHEST_HALL if draft.storeys == 1 and len(draft.ground(*BODY)) > 6 else max(_HIGHEST_STOREY, 1.3 * usual)
    )
    utmost = max(min(_UTMOST_HALL if draft.storeys == 1 else _UTMOST_STOREY, draft.highest_storey), usual)
    highest = min(highest, utmost)
    lowest, steepest = min(_LOWEST_STOREY, usual), max(each.pitch for each in pitched)
    # The least harmful first: a little off each storey, then off the spires, then all that can be.
    lower = [(storey, max(0.85 * usual, lowest), usual), (pitch, min(steepest, _STEEP), steepest)]
    lower += [(storey, lowest, usual), (pitch, _LOWEST_PITCH, steepest)]
    higher = [(storey, usual, highest), (pitch, _LOWEST_PITCH, _STEEPEST)]
    higher += [(storey, highest, utmost)]
    steps = lower if too_high else higher
    if any(_solve(draft, *step) for step in steps) or not too_high:
        return
    if draft.having("drum") and is_near(_height(draft), draft.brief["height"]):  # rather than shrink its dome
        return
    nearest, draft.blocks = draft.blocks, before
    if _lowered(draft):
        storey(usual)
        conform_height(draft)
    else:
        draft.blocks = nearest
