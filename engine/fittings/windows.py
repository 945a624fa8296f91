"""Windows by count and form, bay and rose windows, shopfronts, balconies and battlements."""

import numpy as np

from ..brief.document import Brief, least_of
from ..catalogue import CELL, Tag, mask_of, turned
from ..catalogue.fittings import STAND_OFF
from ..massing import FRONT
from ..slots.states import Slot
from .bays import PROMINENCE
from .finding import WINDOW_FORMS, form_of
from .shell import Shell

_RIGHT = 0
_FEW = 4
_WIDEST_RINGED = 3  # bays


def windows(shell: Shell, part: Brief) -> None:
    asked = shell.asked(part)
    glazed = asked & shell.open & shell.has(Tag.WINDOW)
    forms = WINDOW_FORMS.get(form_of(part), ())
    # Of a form's classes, the one that the type has already, or else the first.
    name = part.get("class") or next((each for each in forms if shell.holds(each).any()), (*forms, "window_wall")[0])
    if forms:
        shell.put(glazed, name, settle=False)
    if "count" in part:
        others = asked & shell.settled & shell.has(Tag.WINDOW) & ~shell.covered
        count = part["count"] - int((others & (shell.holds(*forms) if forms else True)).sum())
    elif glazed.any():
        # A form that is asked for is to be seen, and a porch may hide those that stand.
        shown = asked & shell.in_the_open & (PROMINENCE[shell.turns] < 2) & ~shell.attic & bool(forms)
        lacking = _FEW - int((shown & glazed).sum())
        shell.put(shell.best(shown & shell.open & ~glazed & ~shell.hall, lacking), name, settle=False)
        return
    else:
        count = _FEW
    shell.put(glazed, "wall", settle=False)
    if not count and "count" in part:
        shell.settled |= glazed
    # Those that had a window keep it, as far as the count goes. Tall ones may not stand on one another.
    sites = asked & shell.open & ~(shell.hall & (shell.storey % 2 > 0) & bool(forms) & ("storey" not in part))
    shell.put(shell.best(sites, count, shell.attic, PROMINENCE[shell.turns] // 2, ~glazed), name)


def plain_windows(shell: Shell) -> None:
    """Shutters and flower boxes fit only these, so where the front has none, they take the other kinds' place."""
    front = (shell.turns == FRONT) & ~shell.attic
    if not (front & shell.holds("window_wall", "small_window")).any():
        glazed = shell.open & shell.has(Tag.WINDOW) & ~shell.attic & ~shell.holds("shop_window", "bay_window")
        shell.put(glazed, "window_wall", settle=False)
        if not (glazed & front).any():
            shell.put(shell.best(shell.open & ~shell.attic, 2), "window_wall", settle=False)


def clock_faces(shell: Shell, is_large: bool) -> None:
    """Plain wall on the front and right of the tallest tower: in its top storey, or under its belfry."""
    tower = shell.tower & (shell.storeys == shell.storeys[shell.tower].max(initial=0)) & (shell.storeys > 2)
    top = tower & (shell.storey == shell.storeys - 1)
    level = shell.storeys - 1 - shell.holds("tall_window", "lancet_window")[top].any()
    behind = (shell.storey == level) | (is_large & (shell.storey >= shell.storeys - 2))
    shell.put(tower & behind & (PROMINENCE[shell.turns] < 2) & shell.open, "wall")


def bay_windows(shell: Shell, part: Brief) -> None:
    sites = shell.asked(part) & shell.open & shell.in_the_open & ~shell.attic
    inner_corner = np.any([shell.cells.storeys[shell.column(1, left)] > 0 for left in (-2, 2)], axis=0)
    beside_door = shell.has(Tag.DOOR)[shell.left] | shell.has(Tag.DOOR)[shell.right]
    order = shell.storey, shell.shaped | shell.tower, PROMINENCE[shell.turns], inner_corner, beside_door
    chosen = shell.best(sites & (shell.storey == shell.storey[sites].min(initial=99)), least_of(part), *order)
    shell.put(chosen, "bay_window")
    # On a tall house it rises through a second storey.
    upper = shell.above[chosen]
    shell.put(upper[(upper >= 0) & sites[upper] & (shell.storeys[chosen] > 2)], "bay_window")


def middle_of(shell: Shell, sites: np.ndarray, *keys: np.ndarray) -> tuple[int, bool] | None:
    """In the best row: its middle bay, or the right one of its middle two; and whether there are two."""
    two = (shell.off_centre == 0.5) & sites[shell.left] & (shell.left >= 0) & (shell.off_centre[shell.left] == 0.5)
    for bay in shell.best(sites, 1, ~((shell.off_centre == 0) | two), *keys, shell.off_centre).tolist():
        return bay, bool(two[bay])
    return None


def rose_windows(shell: Shell, part: Brief) -> None:
    for _ in range(part.get("count", 1)):
        sites = shell.asked(part) & shell.open & (shell.length < 9)
        # Over the door, and as high as the hall goes.
        aside = np.abs(shell.points[:, 0] - shell.points[:, 0].mean()) // 2 * (shell.turns % 2)
        keys = shell.shaped, PROMINENCE[shell.turns], shell.storey == 0, aside, shell.attic, -shell.forward
        if found := middle_of(shell, sites, *keys, np.where(shell.tower, shell.storey, -shell.storey)):
            shell.put([found[0]], "wide_rose_window" if found[1] else "rose_window")


def shopfront(shell: Shell, part: Brief) -> None:
    """All along a side of the ground storey; at a corner, along two."""
    sides = np.isin(shell.turns, (FRONT, _RIGHT) if part.get("side") == "corner" else (FRONT,))
    if part.get("side") in ("left", "right", "back"):
        sides = shell.facing(part)
    street = sides & (shell.storey == 0) & ~shell.settled & ~shell.parapet
    doors = street & shell.has(Tag.DOOR) & ~shell.covered
    shell.put(street, "shop_window")
    shell.put(doors, "shop_door")


def _ring(shell: Shell, usable: np.ndarray, part: Brief) -> bool:
    """Round the top of a tower that stands clear on all sides, with one door. Returns whether there was one."""
    storey = part["storey"] - 1 if "storey" in part else shell.storeys.max() - 1
    ring = (shell.storey == storey) & ~shell.parapet & ~shell.attic
    rows = np.unique(shell.row[ring])
    if part.get("count", 1) != 1 or len(rows) != 4 or shell.length[ring].max() > _WIDEST_RINGED:
        return False
    if not (usable & (shell.tower | shell.shaped) & (shell.cells.peak[shell.column(1)] < 2 * storey))[ring].all():
        return False
    turns = shell.turns[ring]
    shell.add("ring_balcony", shell.points[ring] * CELL // 2 + turned(np.array([STAND_OFF, 0, -100]), turns), turns)
    shell.put(shell.best(ring, 1, shell.roles == Slot.FACADE), "door")
    return True


def _run(shell: Shell, usable: np.ndarray, part: Brief) -> bool:
    """Along the best wall or all, on one storey or on each, with a door. Returns whether there was room."""
    clear = usable & (shell.cells.peak[shell.column(1)] < 2 * shell.storey)
    clear &= ~np.isin(shell.row, shell.row[~clear])
    if not len(first := shell.best(clear, 1, PROMINENCE[shell.turns], shell.length < 2, shell.roles == Slot.FACADE)):
        return False
    in_line = (shell.turns == shell.turns[first]) & (shell.forward == shell.forward[first])
    run = (
        clear & (in_line | (part["extent"] == "around")) & ((shell.storey == shell.storey[first]) | ("amount" in part))
    )
    positions = shell.points[run] * CELL // 2 + turned(np.array([STAND_OFF, 0, -100]), shell.turns[run])
    shell.add("ring_balcony", positions, shell.turns[run])
    for storey in np.unique(shell.storey[run]):
        own = run & (shell.storey == storey)
        shell.put(shell.best(own, 1, PROMINENCE[shell.turns], shell.roles == Slot.FACADE, shell.off_centre), "door")
    return True


def balconies(shell: Shell, part: Brief) -> None:
    """Over a flat porch, the porch's roof is the balcony. A hollow turret's is only for show."""
    cells, ahead = shell.cells, shell.column(1)
    usable = shell.asked(part) & ~shell.settled & ~shell.parapet & ~shell.attic & (shell.storey > 0)
    if ("extent" in part and _run(shell, usable, part)) or _ring(shell, usable, part):
        return
    over_porch = (shell.roles == Slot.DOORWAY) & (cells.porch[ahead] > 0)
    walls_around = sum(cells.storeys[shell.column(*step)] > 0 for step in ((1, -2), (1, 2), (3, 0)))
    for_show = shell.in_the_open & (walls_around == 0) & (~shell.hall | shell.tower | shell.shaped)
    sites = usable & ((shell.roles == Slot.BALCONY_SITE) | over_porch | for_show)
    # Several stand one above another, in every other bay.
    between = (shell.off_centre % 2 >= 1) & (part.get("amount") == "several")
    order = shell.roles == Slot.FACADE, PROMINENCE[shell.turns], between, ~(over_porch & shell.has(Tag.DOOR))
    shown = int((sites & (PROMINENCE[shell.turns] < 2)).sum())
    count = max(
        least_of(part),
        {"several": shown // 3, "many": shown}.get("many" if "extent" in part else part.get("amount", ""), 0),
    )
    # One door is enough for each porch.
    sites &= ~over_porch | mask_of(shell.best(sites & over_porch, 1, *order), len(sites))
    for bay in shell.best(sites, count, *order).tolist():
        shell.put([bay], "door" if over_porch[bay] else "balcony")
        if over_porch[bay]:
            edge = shell.parapet & (cells.porch[shell.column(-1)] > 0) & (shell.storey == shell.storey[bay])
            shell.put(edge & ~shell.settled, "railing")


def no_galleries(shell: Shell, part: Brief) -> None:
    """A door onto the roof of a porch would make a balcony of it."""
    over_porch = (shell.cells.porch[shell.column(1)] == shell.storey) & (shell.storey > 0) & ~shell.parapet
    shell.put(over_porch & shell.asked(part) & shell.has(Tag.DOOR) & ~shell.settled, "window_wall")


def battlements(shell: Shell, part: Brief) -> None:
    edges = shell.parapet & ~shell.settled & shell.facing(part)
    over_rooms = edges & (shell.storeys > 0)
    shell.put(over_rooms if over_rooms.any() else edges, "low_wall", settle=False)


def roof_railings(shell: Shell, part: Brief) -> None:
    shell.put(shell.parapet & ~shell.settled & shell.facing(part), "railing")
