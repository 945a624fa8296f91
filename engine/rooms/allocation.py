"""Which rooms each floor is to hold: its type's, and its share of those that a brief counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from .board import union
from .layout import FloorPlanner, Layout, Wants
from .placing import KINDS, Placed
from .programme import Floor, Kinds

Asks = Mapping[str, int | None]  # by kind; None is one or more

_UNSUITED = 0.45  # of a floor's area: what it has to have spare to take a room that would rather be elsewhere
_FAIR_WAY = 2  # the most `passage` of a room that a bedroom may well open off
_CORRIDOR_EACH, _ROOMS_TO_A_CORRIDOR = 0.07, 4  # the share of the rooms' area that each of the first few adds
_TIGHT = 0.6  # of a room's usual area
_ALIKE = 2  # cells that each room counts for over again, against another of its kind
_MOST_ROUNDS, _MOST_ROOMS = 4, 25_000


@dataclass
class Share:
    """One floor's part in a building's rooms."""

    storey: int
    planner: FloorPlanner
    wants: Wants
    dwelling: int = 0  # the flat that it is, from 1; or 0
    common: list[Placed] | None = None  # of a floor of flats: all that it has of its own

    @property
    def layout(self) -> Layout:
        return self.planner.layout(self.wants)


class Shortage(NamedTuple):
    unplaced: Kinds = ()  # rooms that were asked for and have no place
    lacking: Kinds = ()  # on floors that hold some of those: rooms that the type needs, or that are badly off
    crowding: float = 0  # the usual area of both kinds, over the area that there is


def without(floor: Floor, kinds: Sequence[str], every: bool) -> Floor:
    """Less the first of each of some kinds, or `every` one."""
    left = Counter(kinds)

    def stays(kind: str) -> bool:
        left[kind] -= not every
        return left[kind] < (1 if every else 0)

    needs, extras = (tuple(filter(stays, each)) for each in floor[:2])
    return floor._replace(
        needs=needs, extras=extras, repeats=tuple(filter(stays, floor.repeats)) if every else floor.repeats
    )


def _settle_fixed(shares: Sequence[Share], counts: Counter[str], exact: set[str]) -> None:
    """Halls and open floors count too. One that is over the count gets another purpose."""

    def claimed(kind: str, number: int, others: Kinds) -> str:
        if kind in exact and counts[kind] < number:
            return next(each for each in (*others, "corridor") if each not in exact)
        counts[kind] -= min(number, counts[kind])
        return kind

    for share in shares:
        wants, planner = share.wants, share.planner
        if talls := len(list(planner.board.parts(planner.ways.tall))):
            wants = wants._replace(tall=claimed(wants.tall, talls, ("hall", *wants.spare)))
        if wants.vestibule and claimed("hall", 1, ()) != "hall":
            wants = wants._replace(vestibule=0)
        if planner.is_open or planner.ways.hall:
            others = wants.spare if share.storey else ("hall",)
            wants = wants._replace(hall=claimed(wants.hall, 1, others))
        share.wants = wants


def _load(share: Share) -> float:
    planner, wants = share.planner, share.wants
    demand = sum(max(planner.setting.areas(kind)[1], 1) for kind in (*wants.asked, *wants.floor.needs))
    demand *= 1 + _CORRIDOR_EACH * min(len(wants.asked), _ROOMS_TO_A_CORRIDOR) * (not planner.is_open)
    return demand + planner.ways.least.bit_count() + 0.6 * wants.floor.open * planner.ways.floor.bit_count()


def _hand_out(
    kinds: Sequence[str], shares: Sequence[Share], habits: Sequence[set[str]], full: set[tuple[int, str]]
) -> list[str]:
    """Each to the floor that suits it and is the least crowded. Returns those that no floor may take."""
    loads, refused = [_load(share) for share in shares], []
    sizes = [max(each.planner.ways.floor.bit_count(), 0.3 * each.planner.area.cells.bit_count()) for each in shares]
    usual, has_upstairs = set[str]().union(*habits), any(share.storey for share in shares)

    def cost(n: int, kind: str) -> float:
        share, purpose, floor = shares[n], KINDS[kind], shares[n].wants.floor
        suits = kind in habits[n] if kind in usual else purpose.upstairs == (share.storey > 0)
        suits &= not (purpose.upstairs and has_upstairs and not share.storey and kind not in floor.needs)
        own = (*share.wants.asked, *floor.needs, *floor.extras, share.wants.hall)
        paired, size = purpose.beside in own and kind not in own, max(share.planner.setting.areas(kind)[1], 1)
        return (loads[n] + size) / sizes[n] + _UNSUITED * (not suits) + _ALIKE * own.count(kind) / sizes[n] - paired

    for kind in kinds:
        if not (choices := [(cost(n, kind), n) for n in range(len(shares)) if (n, kind) not in full]):
            refused.append(kind)
            continue
        wants = shares[best := min(choices)[1]].wants
        shares[best].wants = wants._replace(asked=(*wants.asked, kind), floor=without(wants.floor, [kind], False))
        loads[best] = _load(shares[best])
    return refused


def _tucked_away(share: Share) -> Kinds:
    """The private rooms that can only be reached through a study, kitchen or store."""
    rooms, around = share.layout.rooms, share.planner.board.around
    ways = union(room.cells for room in rooms if KINDS[room.kind].passage <= _FAIR_WAY) | share.planner.area.hosts
    return tuple(room.kind for room in rooms if KINDS[room.kind].is_private and not around(room.cells) & ways)


def _squeezed(share: Share) -> Kinds:
    """The kinds that a floor has several of, if even the largest is well under its usual size."""
    rooms, areas = share.layout.rooms, share.planner.setting.areas
    several = [kind for kind, count in Counter(share.wants.asked).items() if count > 1]
    largest = {kind: max(room.cells.bit_count() for room in rooms if room.kind == kind) for kind in several}
    return tuple(kind for kind in several if largest[kind] < _TIGHT * areas(kind)[1])


def allocate(shares: Sequence[Share], asks: Asks) -> Shortage:
    """Changes the shares' wants."""
    shares = [share for share in shares if share.common is None]
    shortage = _meet(shares, asks) if asks and shares else Shortage()
    # What a building needs and its own floor has no place for may go on another, as a narrow house's kitchen does.
    own = [share for share in shares if not share.dwelling]
    lacking = {kind for share in own for kind in share.layout.lacking}
    there = {room.kind for share in own for room in share.layout.rooms}
    for kind in sorted(kind for kind in lacking - there if KINDS[kind].beside not in there):
        others = (share for share in own if kind not in share.layout.lacking and share.wants.floor.needs)
        if share := next(others, None):
            wants = share.wants._replace(asked=(*share.wants.asked, kind))
            share.wants = share.wants if share.planner.layout(wants).unplaced else wants
    return shortage


def _meet(shares: Sequence[Share], asks: Asks) -> Shortage:
    exact = {kind for kind, count in asks.items() if count is not None}
    counts = Counter({kind: 1 if count is None else min(count, _MOST_ROOMS) for kind, count in asks.items()})
    habits = [{*share.wants.floor.needs, *share.wants.floor.extras, *share.wants.floor.repeats} for share in shares]
    _settle_fixed(shares, counts, exact)
    for share in shares:
        wants = share.wants
        spare = tuple(kind for kind in wants.spare if kind not in exact)
        # Or a hotel whose bedrooms are counted would fill up with bathrooms.
        instead = cycle(spare or ("",))
        repeats = tuple(filter(None, (next(instead) if kind in exact else kind for kind in wants.floor.repeats)))
        floor = without(wants.floor, list(exact), True)._replace(repeats=repeats)
        share.wants = wants._replace(floor=floor, spare=spare)

    space = sum((share.planner.area.cells & ~share.planner.area.garage).bit_count() for share in shares) or 1
    # Large rooms first, while there is a choice. No building has more rooms than cells.
    waiting = sorted(counts.elements(), key=lambda kind: -KINDS[kind].areas[1])
    excess = sum(max(shares[0].planner.setting.areas(kind)[1], 1) for kind in waiting[space:])
    waiting, refused, full = waiting[:space], waiting[space:], set[tuple[int, str]]()
    crowding = 0.0
    for _ in range(_MOST_ROUNDS):
        refused += _hand_out(waiting, shares, habits, full)
        crowding = crowding or (sum(map(_load, shares)) + excess) / space
        waiting = []
        for n, share in enumerate(shares):
            if unplaced := (layout := share.layout).unplaced:
                asked = tuple((Counter(share.wants.asked) - Counter(unplaced)).elements())
                share.wants = share.planner.settle(share.wants._replace(asked=asked), layout)
                full |= {(n, kind) for kind in unplaced}
                waiting += unplaced
        if not waiting:
            break
    lacking = tuple(
        kind
        for share in shares
        if share.wants.asked
        for kind in share.layout.lacking + _tucked_away(share) + _squeezed(share)
    )
    return Shortage((*refused, *waiting), lacking, crowding)
