"""Fittings: parts that are placed by rule once the pieces are sampled, so that count, side and storey hold."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..brief.document import Brief, is_detailed, named_type, wants
from ..building.file import Building
from ..building_types import TYPES
from ..catalogue import class_mask
from ..catalogue.dressing import PODIUM, RAISING
from ..rooms.daylight import let_in_daylight
from ..slots.order import SlotOrder
from . import doors, grounds, roofs, windows
from .finding import CLASSES, form_of
from .shell import Shell
from .tidying import tidy


class Fitting(NamedTuple):
    place: Callable[[Shell, Brief], None]
    # For one that the piece network may choose too: what stands in its place where it is not wanted.
    instead: str = ""


# In the order that they take their places: the largest first.
FITTINGS = {
    "hangar door": Fitting(doors.hangar_door),
    "barn door": Fitting(doors.barn_doors),
    "garage": Fitting(doors.garage),
    "loading dock": Fitting(doors.loading_docks),
    "door": Fitting(doors.doors),
    "shopfront": Fitting(windows.shopfront, "window_wall"),
    "rose window": Fitting(windows.rose_windows),
    "false front": Fitting(roofs.false_front),
    "hayloft door": Fitting(roofs.hayloft_doors),
    "battlements": Fitting(windows.battlements, "solid_parapet"),
    "roof railing": Fitting(windows.roof_railings),
    "bay window": Fitting(windows.bay_windows, "window_wall"),
    "balcony": Fitting(windows.balconies, "window_wall"),
    "stilts": Fitting(grounds.stilts),
    "outside stair": Fitting(grounds.outside_stairs),
    "window": Fitting(windows.windows),
    "buttress": Fitting(grounds.buttresses, "wall"),
    "corbelled turret": Fitting(roofs.corbelled_turrets),
    "dormer": Fitting(roofs.dormers),
    "chimney": Fitting(roofs.chimneys),
}
# Where the network has placed some of these, and no more is said, they will do.
_ANY_WILL_DO = ("bay window", "balcony")
_USUALLY = 0.7  # a chance
_GLAZED = ("shopfront", "bay window", "rose window", "dormer")
_AT_WINDOWS = ("shutters", "flower box")
_DRIVEN_IN = ("garage", "loading dock", "barn door", "hangar door", "outside stair")
_AT_LAND_LEVEL = tuple(name for kind in _DRIVEN_IN for name in CLASSES[kind])
_ON_THE_LAND = ("buttress", "garage", "loading dock")


def fit(shell: Shell, wanted: Sequence[Brief]) -> None:
    for kind, (place, instead) in FITTINGS.items():
        for part in (each for each in wanted if each["kind"] == kind):
            count = part.get("count")
            if instead:
                sampled = shell.holds(*CLASSES[kind]) & ~shell.settled
                if (
                    kind in _ANY_WILL_DO
                    and sampled.any()
                    and not part.keys() & {"count", "amount", "side", "storey", "extent"}
                ):
                    continue
                shell.put(sampled & (shell.asked(part) if count == 0 else True), instead, settle=False)
            if count != 0 or kind in ("window", "door"):
                place(shell, part)
            elif kind == "balcony" and not wants({"parts": wanted}, "terrace", "outside stair"):
                windows.no_galleries(shell, part)
    tidy(shell)


def _is_round_door(part: Brief) -> bool:
    return part["kind"] == "round door" or (part["kind"], part.get("shape")) == ("door", "round")


def _large_window(part: Brief, brief: Brief) -> Brief:
    """With the class that the rest of its words call for."""
    if part["kind"] == "window" and part.get("extent") == "around":
        return part | {"class": "ribbon_window"}
    if part["kind"] == "window" and part.get("proportion") == "tall":
        return part | {"class": "tall_window"}
    is_a_wall = part["kind"] == "window" and brief.get("windows") == "lots of"
    return part | {"class": "curtain_wall"} if is_a_wall else part


def _in_full(wanted: Sequence[Brief], brief: Brief) -> list[Brief]:
    """With what the rest of the brief adds to the parts, and without those that stilts rule out."""
    parts, kinds = [dict(part) for part in wanted], {part["kind"] for part in wanted if part.get("count") != 0}
    if brief.get("storeys", 0) % 1 and all(part["kind"] != "dormer" for part in parts):
        parts.append({"kind": "dormer"})
    if any(part["kind"] == "window" and part.keys() == {"kind", "count"} and not part["count"] for part in parts):
        parts = [part for part in parts if not (part.get("usual") and part["kind"] in _GLAZED)]
    is_formed = any(part["kind"] == "window" and form_of(part) and not part.get("usual") for part in parts)
    kind = TYPES.get(named_type(brief) or "")
    is_plain = is_detailed(brief) and not (kind and kind.parts.get("balconies", 0) > _USUALLY)
    # Balconies that nobody asked for would take the place of what was.
    if (is_formed or is_plain) and all(part["kind"] not in ("balcony", "terrace") for part in parts):
        parts.append({"kind": "balcony", "count": 0})
    if is_detailed(brief) and kind and kind.family == "home":
        parts = [part for part in parts if not (part.get("usual") and part["kind"] == "garage")]
    for part in (each for each in parts if "count" not in each):
        if part["kind"] == "chimney" and brief.get("units", 1) > 1:
            part["count"] = brief["units"]
        elif part["kind"] == "balcony" and kind and kind.stacked and not part.keys() & {"amount", "extent"}:
            part["count"] = 1  # a ring, if there is room for one
    if "height" in brief:  # which was met without them
        parts = [part for part in parts if not (part.get("usual") and part["kind"] in RAISING)]
    if "smoke" in kinds and all(part["kind"] not in ("chimney", "smokestack") for part in parts):
        parts.append({"kind": "chimney"})
    if (kind and kind.facade == "slits") or brief.get("walls", {}).get("material") in ("concrete", "metal"):
        parts = [part | {"class": "embrasure"} if form_of(part) == "slit" else part for part in parts]
    parts = [_large_window(part, brief) if form_of(part) == "large" else part for part in parts]
    parts = [part | {"size": None} if _is_round_door(part) else part for part in parts]
    if any(part["kind"] in RAISING and not part.get("usual") and part.get("count") != 0 for part in parts):
        parts = [part for part in parts if not (part.get("usual") and part["kind"] in ("stilts", *_DRIVEN_IN))]
    if "stilts" in kinds:
        asked = {part["kind"] for part in parts if not part.get("usual") and part.get("count") != 0}
        unwanted = (
            ("stilts",) if asked & {*_ON_THE_LAND} and "stilts" not in asked else (*_ON_THE_LAND, "outside stair")
        )
        parts = [part for part in parts if part["kind"] not in unwanted]
        parts += [{"kind": "buttress", "count": 0}] * ("buttress" in unwanted)
    return parts


def _make_room_for_dressing(shell: Shell, wanted: Sequence[Brief]) -> None:
    present = [part for part in wanted if part.get("count") != 0]
    windows_stated = any(part["kind"] == "window" and (form_of(part) or "count" in part) for part in wanted)
    if not windows_stated and any(part["kind"] in _AT_WINDOWS and not part.get("usual") for part in present):
        windows.plain_windows(shell)
    if any(part["kind"] == "clock" for part in present):
        windows.clock_faces(shell, any(part["kind"] == "clock" and part.get("size") == "large" for part in present))


def fitted(
    building: Building, wanted: Sequence[Brief], order: SlotOrder | None = None, daylight: bool = True
) -> Building:
    """A new building with the parts that `wanted_parts` lists. `order` is that of its massing, if it is to hand."""
    if not (massing := building.massing):
        return building
    origin = np.array(massing.origin)
    shell = Shell(building.pieces.moved(-origin), order or SlotOrder(massing), np.ones(len(building.pieces), bool))
    fit(shell, parts := _in_full(wanted, building.brief or {}))
    _make_room_for_dressing(shell, wanted)
    if daylight:
        let_in_daylight(shell, building.brief or {})
    if not any(map(_is_round_door, parts)):
        doors.entrance(shell)
    is_raised = wants({"parts": parts}, *RAISING) and not shell.lift and not massing.cells.ground.any()
    if (
        is_raised
        and not shell.holds(*_AT_LAND_LEVEL).any()
        and not class_mask(*_AT_LAND_LEVEL)[shell.added.classes].any()
    ):
        building = replace(building, look=building.look | {"raised": PODIUM})
    origin[2] += shell.lift + building.look.get("raised", 0)
    pieces = shell.standing().moved(origin)
    pieces = replace(pieces, floors=pieces.floors + bool(shell.lift))
    return replace(
        building, pieces=pieces, massing=replace(massing, access=shell.access(), origin=tuple(origin.tolist()))
    )
