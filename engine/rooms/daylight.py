"""The outer walls, made to suit the rooms behind them."""

from typing import TYPE_CHECKING

import numpy as np

from ..brief.document import Brief, wants
from ..building_types import TYPES
from ..catalogue import PIECE_CLASSES, Tag
from ..graph import regions
from ..massing import FRONT
from ..massing.purposes import PUBLIC, PURPOSES
from ..slots.order import SlotOrder
from ..slots.states import Slot

if TYPE_CHECKING:
    from ..fittings.shell import Shell

# Windows that suit only one place in a wall.
_SPECIAL = ("bay_window", "shop_window", "rose_window", "wide_rose_window", "round_window")


def stray_doorways(order: SlotOrder, building_type: str | None) -> np.ndarray:
    """The slots that should have no door. No bedroom opens on the street, and a front door only into a public room.

    A row of doors, as a motel or a stable has, is meant for the rooms.
    """
    cells, kind, stray = order.cells, TYPES.get(building_type or ""), []
    in_a_row = bool(kind and kind.doors_in_a_row and kind.family != "home")
    slots = np.flatnonzero((order.roles == Slot.DOORWAY) & (order.points[:, 2] == 1))
    numbers = cells.room[order.cells_beside(slots, -1)]
    in_a_cloister = ((regions(cells.indoor == 0) > 0) & (cells.storeys > 0))[order.cells_beside(slots, 1)[:2]]
    for slot, number, sheltered in zip(slots.tolist(), numbers.tolist(), in_a_cloister.tolist(), strict=True):
        if purpose := PURPOSES.get(cells.room_kinds.get(number, "")):
            at_the_front = not (in_a_row or sheltered) and order.turns[slot] == FRONT and purpose.passage != PUBLIC
            if at_the_front or (purpose.is_private and not (purpose.daylight and (in_a_row or sheltered))):
                stray.append(slot)
    return np.array(stray, int)


def shut_stray_doors(order: SlotOrder, states: np.ndarray, building_type: str | None) -> None:
    """In place."""
    slots = stray_doorways(order, building_type)
    states[slots[states[slots] == Slot.DOOR]] = Slot.WINDOW if (states == Slot.WINDOW).any() else Slot.WALL


def _usual_window(shell: "Shell", bay: int, plain: np.ndarray) -> str:
    """The commonest in its row, or on its storey, or anywhere."""
    for near in (shell.row == shell.row[bay], shell.storey == shell.storey[bay], True):
        if (some := plain & near).any():
            return PIECE_CLASSES[int(np.bincount(shell.classes[some]).argmax())].name
    return "window_wall"


def let_in_daylight(shell: "Shell", brief: Brief) -> None:
    """A window for each room that needs one and has none.

    A brief that counts its windows is obeyed: one is then taken from a room that can spare it.
    """
    cells, asked = (
        shell.cells,
        [part for part in brief.get("parts", ()) if part["kind"] == "window" and "count" in part],
    )
    rooms = np.where(shell.parapet, 0, cells.room[*shell.column(-1), shell.storey])
    needy = [number for number, kind in cells.room_kinds.items() if PURPOSES[kind].daylight]
    dark = sorted(set(needy) - set(rooms[shell.has(Tag.WINDOW)].tolist()))
    if not dark or brief.get("windows") == "no":
        return
    plain = shell.has(Tag.WINDOW) & ~shell.holds(*_SPECIAL)
    sites = shell.open & ~shell.covered & shell.holds("wall", "buttressed_wall")
    # Failing a wall, a door to a terrace or balcony gives way, unless such a thing was asked for.
    if not wants(brief, "terrace", "balcony"):
        sites |= ~shell.settled & ~shell.entrance & (shell.storey > 0) & shell.has(Tag.DOOR | Tag.BALCONY)
    counted = [shell.asked(part) for part in asked]
    # Over or under another window, where there is one.
    in_line = np.append(plain, False)[shell.above] | np.isin(np.arange(len(plain)), shell.above[plain])
    for number in dark:
        own = np.flatnonzero(sites & (rooms == number))
        keys = (
            shell.off_centre[own],
            ~in_line[own],
            ~shell.holds("wall")[own],
            shell.storey[own],
            ~shell.has(Tag.WALL)[own],
        )
        for bay in own[np.lexsort(keys)].tolist():
            if shell.has(Tag.BALCONY)[bay] and shell.has(Tag.BALCONY).sum() == 1:
                continue
            name = _usual_window(shell, bay, plain)
            if any(each[bay] for each in counted):
                glazed = shell.has(Tag.WINDOW)
                spare = ~np.isin(rooms, needy) | (np.bincount(rooms, glazed)[rooms] > 1)
                alike = np.all([each == each[bay] for each in counted], axis=0)
                if not len(donors := np.flatnonzero(plain & glazed & spare & alike & shell.open)):
                    continue
                name = PIECE_CLASSES[shell.classes[donors[-1]]].name
                shell.put(donors[-1:], "wall", settle=False)
            shell.put([bay], name)
            break
