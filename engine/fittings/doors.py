"""The main entrance, doors by count, and the large doors of garages, barns, hangars and warehouses."""

import numpy as np

from ..brief.document import Brief, least_of
from ..catalogue import Tag, turned
from ..massing import FRONT
from ..massing.cells import HALL
from ..slots.states import Slot
from .bays import PROMINENCE
from .shell import Shell
from .windows import middle_of


def _doorways(shell: Shell) -> np.ndarray:
    return (shell.roles == Slot.DOORWAY) & (shell.storey == 0) & ~shell.settled


def _take_over(shell: Shell, bays: list[int]) -> None:
    """A large door needs no lesser one in its wall, and no partition may end against it."""
    rest = (shell.row == shell.row[bays[0]]) & shell.has(Tag.DOOR) & ~shell.settled
    shell.put(rest, "wall", settle=False)
    inner = [bay for bay in bays if shell.left[bay] in bays]
    shell.remove(shell.points[inner] + turned(np.array([-1, 1, 0]), shell.turns[inner]), Tag.WALL | Tag.DOOR | Tag.RAIL)


def entrance(shell: Shell) -> None:
    """Plain doors to the street become entrances, in keeping with the bays beside them."""
    doors = shell.holds("door") & _doorways(shell) & (shell.entrance | (shell.turns == FRONT) & shell.in_the_open)
    corridors = [number for number, kind in shell.cells.room_kinds.items() if kind == "corridor"]
    doors &= shell.entrance | ~np.isin(shell.cells.room[*shell.column(-1), shell.storey], corridors)

    def beside(class_name: str) -> np.ndarray:
        holds = np.append(shell.holds(class_name), False)
        return holds[shell.left] | holds[shell.right]

    shell.put(doors, "main_door", settle=False)
    shell.put(doors & beside("shop_window"), "shop_door", settle=False)
    shell.put(shell.holds("door", "main_door") & ~shell.settled & beside("curtain_wall"), "glazed_door", settle=False)


def doors(shell: Shell, part: Brief) -> None:
    """On the ground. The entrance stays, whatever the count."""
    asked = shell.facing(part) & (shell.storey == 0)
    if part.get("size") == "large" and not shell.holds("hangar_door", "barn_door", "wide_barn_door").any():
        (hangar_door if (asked & shell.hall).any() else _gate)(shell, part)
    standing = asked & shell.has(Tag.DOOR) & ~shell.covered & ~shell.holds("garage_door")
    standing &= ~(shell.holds("hangar_door") & shell.holds("hangar_door")[shell.right] & (shell.right >= 0))
    lacking = part.get("count", max(1, int(standing.sum()))) - int(standing.sum())
    shell.put(shell.best(standing & ~shell.entrance & ~shell.settled, -lacking)[::-1], "wall")
    for _ in range(lacking):
        doors_there = np.bincount(shell.turns, shell.has(Tag.DOOR), 4)[shell.turns]
        shell.put(shell.best(asked & _doorways(shell) & shell.open, 1, doors_there), "door")


def _gate(shell: Shell, part: Brief, narrow: str = "main_door", wide: str = "wide_door") -> list[int]:
    """Returns the bays that it takes, from its right."""
    sites = _doorways(shell) & shell.facing(part)
    keys = shell.shaped, ~shell.in_the_open, PROMINENCE[shell.turns], -shell.storeys, -shell.length
    if not (found := middle_of(shell, sites, *keys)):
        return []
    bay, two = found
    bays = [bay, int(shell.left[bay])][: 1 + two]
    _take_over(shell, bays)
    shell.put([bay], wide if two else narrow)
    return bays


def barn_doors(shell: Shell, part: Brief) -> None:
    """In a hall, two storeys high."""
    for _ in range(part.get("count", 1)):
        bays = _gate(shell, part, "barn_door", "wide_barn_door")
        upper = shell.above[bays]
        sites = shell.hall & shell.open & shell.in_the_open & ~shell.shaped
        # Its leaves are wider than one bay.
        too_narrow = len(bays) < 2 and shell.at_an_end[[*bays, *upper]].any()
        if bays and (upper >= 0).all() and sites[upper].all() and not too_narrow:
            shell.put(upper[:1], "upper_wide_barn_door" if len(bays) > 1 else "upper_barn_door")


def hangar_door(shell: Shell, part: Brief) -> None:
    """Nearly as wide as its wall, and as high as the hall behind it."""
    for _ in range(part.get("count", 1)):
        # A long wall keeps a bay at each end.
        sites = _doorways(shell) & shell.facing(part) & ((shell.length < 5) | ~shell.at_an_end)
        sites &= ~np.isin(shell.row, shell.row[shell.holds("hangar_door")])
        keys = shell.shaped, ~shell.in_the_open, ~shell.hall, PROMINENCE[shell.turns], -shell.length, shell.off_centre
        if not (bays := shell.best(sites, 1, *keys).tolist()):
            return
        for onward in (shell.left, shell.right):
            bay = bays[0]
            while (bay := int(onward[bay])) >= 0 and sites[bay] and shell.storeys[bay] == shell.storeys[bays[0]]:
                bays.append(bay)
        _take_over(shell, bays)
        shell.put(bays, "hangar_door")
        hollow = (shell.cells.use[*shell.column(-1), shell.storey] == HALL) & ~shell.settled
        # Over a hall of three storeys or more, the top one stays a wall.
        hollow &= (shell.storey < shell.storeys - 1) | (shell.storeys < 4)
        while min(bays := shell.above[bays].tolist()) >= 0 and hollow[bays].all():
            shell.put(bays, "upper_hangar_door")


def garage(shell: Shell, part: Brief) -> None:
    """Its doors face the street from the side that is asked for, in a low wing if there is one."""
    side, x = part.get("side"), shell.points[:, 0]
    sites = _doorways(shell) & shell.open
    facing = shell.turns != (3 if side == "back" else FRONT)
    wing = shell.storeys < shell.storeys[~shell.tower].max(initial=0)
    outward = {"left": x, "right": -x}.get(side or "", -np.abs(x - x.mean()).round())
    wrong_half = (outward > outward.mean()) & (side in ("left", "right"))
    too_short = shell.length < least_of(part)
    for first in shell.best(
        sites, 1, wrong_half, ~shell.in_the_open, shell.shaped, facing, too_short, ~wing, outward
    ).tolist():
        own = sites & (shell.row == shell.row[first]) & (shell.storeys == shell.storeys[first])
        count = part.get("count", min(2, int(own.sum())) if wing[first] or part.get("size") == "large" else 1)
        count = (
            count
            if "count" in part or "amount" not in part
            else max(least_of(part), int(own.sum()) * (part["amount"] == "many"))
        )
        apart = np.abs(shell.points - shell.points[first]).sum(axis=1)
        shell.put(
            shell.best(sites, count, shell.turns != shell.turns[first], shell.row != shell.row[first], apart),
            "garage_door",
        )


def loading_docks(shell: Shell, part: Brief) -> None:
    sites = _doorways(shell) & shell.open & shell.in_the_open & shell.facing(part)
    chosen = shell.best(sites, part.get("count", 1), shell.shaped, PROMINENCE[shell.turns], -shell.points[:, 0])
    shell.put(chosen, "loading_dock")
    # Left to itself, a dock takes up to a third of its wall.
    for bay in chosen.tolist() if "count" not in part else ():
        row = sites & (shell.row == shell.row[bay])
        apart = np.abs(shell.along - shell.along[bay])
        shell.put(shell.best(row, min((int(shell.length[bay]) + 1) // 3, 4), apart), "loading_dock")
