"""What stands on the land against a building: buttresses, outside stairs and stilts."""

from typing import NamedTuple

import numpy as np

from ..brief.document import Brief
from ..catalogue import CELL, Tag, mask_of, tagged, turned
from ..massing.cells import PORCH
from ..slots.occupancy import stair_heads
from ..slots.states import Slot
from .bays import PROMINENCE
from .shell import Shell

_MOST_STOREYS_BUTTRESSED = 2  # but for a hall's


def buttresses(shell: Shell, part: Brief) -> None:
    """Between the bays, and at the ends of the side walls. Each is placed by the bay on its right, or the last."""
    storeys, wall = shell.cells.storeys, ~shell.parapet & ~shell.attic & (~shell.shaped | shell.shaped.all())
    plain = wall & ~shell.has(Tag.DOOR) & ~shell.holds("loading_dock", "upper_hangar_door")
    ground = plain & (shell.storey == 0) & shell.in_the_open & shell.facing(part)
    between = ground & (shell.left >= 0) & ground[shell.left]
    outer = [(storeys[shell.column(1, end)] == 0) & (storeys[shell.column(-1, end)] == 0) for end in (2, -2)]
    ends = [ground & each & (shell.turns % 2 == 0) & ~shell.shaped for each in outer]
    if "count" in part:
        between = mask_of(shell.best(between, part["count"], shell.turns % 2), len(between))
        for number, each in enumerate(ends):
            lacking = part["count"] - sum(int(taken.sum()) for taken in (between, *ends[:number]))
            ends[number] = mask_of(shell.best(each, lacking), len(each))
    for sites, side in ((between | ends[0], 1), (ends[1], -1)):
        bays = np.flatnonzero(sites)
        while len(bays):
            positions = (shell.points[bays] + turned(np.array([0, side, 0]), shell.turns[bays])) * CELL // 2
            clear = shell.clear("buttress", positions, shell.turns[bays])
            shell.add("buttress", positions[clear], shell.turns[bays[clear]])
            upper = shell.above[bays[clear]]
            rises = shell.hall[upper] | (shell.storey[upper] < _MOST_STOREYS_BUTTRESSED)
            on_a_wide_piece = (shell.left[upper] >= 0) & shell.covered[shell.left[upper]]
            bays = upper[(upper >= 0) & plain[upper] & rises & ~on_a_wide_piece]


def _stair_to(shell: Shell, bay: int, name: str, offset: tuple[int, int, int]) -> bool:
    """Adds it, at an offset from the bay in half cells, unless something is in its place."""
    turn = shell.turns[bay]
    position = (shell.points[bay] + turned(np.array(offset), turn)) * CELL // 2
    if clear := bool(shell.clear(name, position, turn).all()):
        shell.add(name, position, turn)
    return clear


class _Flight(NamedTuple):
    cost: float
    bay: int  # at its head
    name: str
    way: int  # it rises toward the bay's left (1), its right (-1) or straight at it (0)


def _flights(shell: Shell, heads: np.ndarray) -> list[_Flight]:
    """Those that have open land, and block no door. The best come first."""
    cells, doors = shell.cells, np.append(shell.has(Tag.DOOR) | shell.holds("bay_window", "loading_dock"), False)

    def is_free(ahead: int, left: int) -> np.ndarray:
        # A door may lie at the back of a porch.
        beneath = [shell.at(shell.points + turned(np.array([x, left, -2]), shell.turns)) for x in (0, -2, -4)]
        in_the_way = doors[beneath[0]] | (doors[np.array(beneath[1:])].any(axis=0) & (shell.storeys == 0))
        return (cells.storeys[shell.column(ahead, left)] == 0) & ~(in_the_way & (ahead == 1))

    flights = []
    for name, way in (("left_outside_stair", 1), ("right_outside_stair", -1)):
        fits = np.all([is_free(1, -way * step) for step in (0, 2, 4, 6)], axis=0) & ~shell.shaped
        sticks_out = cells.indoor[shell.column(-1, -4 * way)] == 0
        # Its steps show where its foot is toward the front, or on the front toward the right.
        hidden = turned(np.array([0, -way, 0]), shell.turns)[:, :2].sum(axis=1) < 0
        flights += [_Flight(sticks_out[n] + 1.5 * hidden[n], n, name, way) for n in np.flatnonzero(heads & fits)]
    fits = is_free(1, 0) & is_free(3, 0) & is_free(5, 0)
    flights += [_Flight(3 + shell.off_centre[n], n, "outside_stair", 0) for n in np.flatnonzero(heads & fits)]

    def rank(flight: _Flight) -> tuple[float, ...]:
        prominence = PROMINENCE[shell.turns[flight.bay]]
        return (
            prominence // 2,
            shell.tower[flight.bay],
            flight.cost // 1.5,
            not shell.parapet[flight.bay],
            flight.cost,
            prominence,
        )

    return sorted(flights, key=rank)


def outside_stairs(shell: Shell, part: Brief) -> None:
    """To a roof terrace, or else to a new door, one storey up."""
    heads = shell.facing(part) & (shell.storey == 1) & (shell.parapet | (shell.roles == Slot.BALCONY_SITE))
    lacking = part.get("count", 1)
    for _, bay, name, way in _flights(shell, heads & ~shell.has(Tag.BALCONY)):
        if lacking and not shell.settled[bay] and _stair_to(shell, bay, name, (1 if way else 2, -2 * way, -2)):
            shell.put([bay], "" if shell.parapet[bay] else "door")
            # The flight passes before these.
            steps = np.array([(0, -way * step, up) for step, up in ((0, -2), (2, -2), (4, -2), (2, 0))])
            passed = shell.at(shell.points[bay] + turned(steps, shell.turns[bay]))
            shell.put(passed[(passed >= 0) & shell.open[passed] & bool(way)], "wall")
            lacking -= 1


def _ways_down(shell: Shell) -> list[tuple[int, int] | None]:
    """For each entrance with no stair to the land: its bay and its porch's depth, or None if there is no room."""
    cells, heads, ways = shell.cells, stair_heads(shell.standing()).tolist(), list[tuple[int, int] | None]()
    doors = shell.has(Tag.DOOR) & (shell.storey == 0) & ~shell.covered
    for bay in np.flatnonzero(doors & shell.entrance if (doors & shell.entrance).any() else doors).tolist():
        depth = 0
        while cells.use[*shell.column(depth + 1), 0][bay] == PORCH:
            depth += 2
        if (edge := (shell.points[bay] + turned(np.array([depth, 0, 0]), shell.turns[bay])).tolist()) not in heads:
            blocked = any(cells.storeys[shell.column(depth + ahead)][bay] for ahead in (1, 3, 5))
            ways.append(None if blocked else (bay, depth))
            heads.append(edge)
    return ways


def steps_down(shell: Shell) -> None:
    """A stair to the land from each raised entrance, or from the edge of its porch."""
    for bay, depth in filter(None, _ways_down(shell)):
        if _stair_to(shell, bay, "outside_stair", (depth + 2, 0, -2)):
            shell.remove(shell.points[[bay]] + turned(np.array([depth, 0, 0]), shell.turns[bay]), Tag.RAIL)
            shell.entrance[bay] = True


def posts_under(shell: Shell) -> None:
    """One at each corner of a foundation that lacks one, turned to the foundation."""
    pieces = shell.standing()
    slabs = pieces.positions[tagged(Tag.FOUNDATION)[pieces.classes]]
    turns = np.repeat(np.arange(4), len(slabs))
    corners = np.tile(slabs, (4, 1)) + turned(np.array([-1, -1, -1]) * CELL // 2, turns)
    firsts = np.unique(corners, axis=0, return_index=True)[1]
    firsts = firsts[shell.clear("stilt", corners[firsts], turns[firsts])]
    shell.add("stilt", corners[firsts], turns[firsts])


def stilts(shell: Shell, _part: Brief) -> None:
    """The building is lifted a storey. A door that then leads nowhere becomes a window."""
    if all(_ways_down(shell)):
        # A stair is centred on one cell, and would miss the opening of a door that takes two.
        wide = shell.right[shell.covered & shell.has(Tag.DOOR)]
        shell.entrance[shell.left[wide]] = False
        shell.put(wide, "door", settle=False)
        steps_down(shell)
        shell.put(shell.has(Tag.DOOR) & (shell.storey == 0) & shell.in_the_open & ~shell.entrance, "window_wall")
        posts_under(shell)
        shell.lift = CELL
