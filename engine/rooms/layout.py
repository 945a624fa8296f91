"""The rooms of one floor: the best of several tries, with corridors of several lengths."""

from collections import Counter
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple

from ..massing.purposes import PUBLIC
from .areas import Area
from .board import moved, union
from .placing import KINDS, Placed, Placing, Setting
from .programme import Floor, Kinds
from .programmes import FLAT
from .ways import Reach, Ways

# From the shortest corridors to the longest. With None, rooms open off one another.
_REACHES = (None, Reach(3, 1), Reach(2, 1), Reach(2, 0), Reach(1, 1), Reach(1, 0))
_FLAT_REACHES = (Reach(4, 2), Reach(4, 1), Reach(3, 1))
_EFFORT, _FEWEST_TRIES, _MOST_TRIES = 200, 4, 12  # the first in cells, over all tries
_MORE_TRIES = 18  # while a room that was asked for has no place
_NOT_ASKED, _NOT_NEEDED, _NOT_WANTED, _CORRIDOR = 200.0, 14.0, 2.0, 1.3  # costs: of a room left out, and of a cell
_POOR_FIT = 4.0  # a cost, beyond which another kind of room is tried for the place
_SNUG = 0.85  # of their usual areas, at which rooms count as fitting
_LARGE_FLOOR = 36  # cells, beyond which a floor's entrance hall grows no more
_INWARD, _ROOMY = -1, 10  # the step from the street into a floor; and the cells of one that can spare a vestibule
_STUB = 2  # cells of corridor, which are better left open to the hall


class Wants(NamedTuple):
    """What one floor is to hold."""

    floor: Floor
    hall: str  # the kind of the room behind the entrance
    tall: str
    spare: Kinds
    asked: Kinds = ()
    vestibule: int = 0  # its cells


class Layout(NamedTuple):
    cost: float
    rooms: list[Placed]
    unplaced: Kinds  # of those asked for
    lacking: Kinds  # of those needed


class FloorPlanner:
    def __init__(self, setting: Setting, area: Area, rng: Random, is_open: bool) -> None:
        self.setting, self.board, self.area, self.rng, self.is_open = setting, setting.board, area, rng, is_open
        self._corridors: dict[tuple[Reach | None, int], int] = {}
        self._layouts: dict[Wants, Layout] = {}

    @cached_property
    def ways(self) -> Ways:
        size = self.area.cells.bit_count() - self.area.tall.bit_count()
        _, _, scale, lobby = self.setting
        return Ways(self.board, self.area, 1 if self.is_open else max(lobby * min(size, _LARGE_FLOOR * scale), 1))

    def vestibule(self) -> int:
        """The cells behind an open floor's street door, if the rest of it can do without them."""
        own, floor = self.area.entrances, self.ways.floor
        rest, inside = floor & ~own, moved(own, _INWARD)
        if floor.bit_count() < _ROOMY or inside & ~rest or own & union(self.area.flights):
            return 0
        return own * (len([*self.board.parts(own), *self.board.parts(rest)]) == 2)

    def _fixed(self, wants: Wants, ways: int) -> list[Placed]:
        """The tall halls, garage, entrance hall and corridors, each with the stairs that land in it."""
        board, area, own = self.board, self.area, self.ways
        rooms = [Placed(wants.tall, part) for part in board.parts(own.tall)]
        rooms += [Placed("garage", part) for part in board.parts(own.garage)]
        if self.is_open:
            return rooms + [Placed("hall", wants.vestibule)] * bool(wants.vestibule)
        stairs, hall = union(each for each in area.flights if each & ways), own.hall
        hall |= union(each for each in area.flights if each & hall)
        for part in board.parts((ways | stairs) & ~hall):
            # No wall can stand between two stairs that touch.
            if (part & area.cells).bit_count() <= _STUB or board.around(part & ~area.cells) & hall & ~area.cells:
                hall |= part * bool(board.around(part) & hall)
        for part in board.parts((ways | stairs) & ~hall):
            rooms.append(Placed("corridor" if part & ~stairs else "stair", part))
        return rooms + [Placed(wants.hall, hall)] * bool(hall)

    def _queue(self, wants: Wants, space: float, asked_first: bool) -> list[tuple[str, float]]:
        """The rooms to place, each with the cost of leaving it out."""
        areas, floor = self.setting.areas, wants.floor
        queue = [(kind, _NOT_ASKED) for kind in wants.asked] + [(kind, _NOT_NEEDED) for kind in floor.needs]
        space -= _SNUG * sum(max(areas(kind)[1], 1) for kind, _ in queue)
        is_full = False  # once one is left out, no smaller room comes twice
        for kind in floor.extras:
            if space < (size := _SNUG * max(areas(kind)[1], 1)):
                is_full = True
            elif not is_full or all(kind != other for other, _ in queue):
                queue.append((kind, _NOT_WANTED))
                space -= size
        # Others may open off a shared room, so those come first, and a pair's halves in a row.
        return sorted(
            queue,
            key=lambda each: (
                asked_first and each[1] != _NOT_ASKED,
                not KINDS[each[0]].hearth,
                bool(KINDS[each[0]].beside),
                not KINDS[each[0]].daylight,
                -each[1],
            ),
        )

    def _fill(self, placing: Placing, wants: Wants, keep: int) -> None:
        """From one end of the floor to the other, and until only `keep` cells are left."""
        areas, repeats, turn, skipped = self.setting.areas, wants.floor.repeats, 0, 0
        # Flats and galleries take any shape, and any odd corner beside them.
        is_pliant = bool(repeats) and (repeats[0] == FLAT or KINDS[repeats[0]].passage == PUBLIC)
        spare, limits = wants.spare * (not self.is_open and not is_pliant), (_POOR_FIT, inf)[is_pliant:]
        while (left := placing.free & ~skipped) and (space := placing.free.bit_count() - keep) > 0:
            pivot, choices = 0 if self.is_open else left & -left, dict.fromkeys(repeats[turn:] + repeats[:turn] + spare)
            tries = ((kind, worst) for worst in limits for kind in choices)
            placed = (k for k, worst in tries if placing.place(k, areas(k)[1], False, pivot, space, worst))
            if (kind := next(placed, None)) is None:
                skipped |= pivot or left
            elif repeats and kind == repeats[turn]:
                turn = (turn + 1) % len(repeats)
                placing.cost -= 1
            else:
                placing.cost += 1

    def _try(self, wants: Wants, ways: int, jitter: float, squeeze: float) -> Layout:
        """Rooms take `squeeze` of the space that would be their share."""
        area, areas, keep = self.area, self.setting.areas, 0
        placing = Placing(self.setting, area, self._fixed(wants, ways), self.rng, jitter)
        if self.is_open:
            kept = ways | union(area.flights) | moved(wants.vestibule, _INWARD)
            placing.add(Placed(wants.hall, kept & ~wants.vestibule), is_hub=True)
            keep = max(round(wants.floor.open * area.cells.bit_count()) - ways.bit_count(), 0)
        else:
            placing.cost += _CORRIDOR * (1 + bool(area.tall)) * ways.bit_count()
        queue, missed = self._queue(wants, placing.free.bit_count() - keep, squeeze < 1), []
        demand = sum(areas(kind)[1] for kind, _ in queue)
        for kind, worth in queue:
            space, usual, firm = placing.free.bit_count() - keep, areas(kind)[1], worth == _NOT_ASKED
            stretch = min(space / demand, 1.25 if wants.floor.repeats or self.is_open else 2)
            demand = max(demand - usual, 0.1)
            if not placing.place(kind, usual * stretch * squeeze, firm, at_most=space + keep * firm):
                missed.append((kind, worth))
        if squeeze == 1 or not any(worth == _NOT_ASKED for _, worth in missed):
            self._fill(placing, wants, keep)
        rooms = placing.finish()
        left_out = Counter(wants.floor.extras) - Counter(kind for kind, _ in queue)
        cost = placing.cost + sum(worth for _, worth in missed) + _NOT_WANTED * left_out.total()
        unplaced, lacking = (tuple(kind for kind, own in missed if own == worth) for worth in (_NOT_ASKED, _NOT_NEEDED))
        return Layout(cost, rooms, unplaced, lacking)

    def _corridor(self, reach: Reach | None, round_: int) -> int:
        if reach is None or self.is_open:
            return self.ways.least
        if (reach, round_) not in self._corridors:
            self._corridors[reach, round_] = self.ways.reaching(reach, self.rng)
        return self._corridors[reach, round_]

    def _reaches(self, wants: Wants) -> tuple[Reach | None, ...]:
        """The likeliest first, since a large floor gets few tries."""
        floor = wants.floor
        if FLAT in floor.repeats:
            return _FLAT_REACHES
        kinds = [*wants.asked, *floor.needs, *floor.repeats * 3] or ["store room"]
        usual = sum(self.setting.areas(kind)[1] for kind in kinds) / len(kinds)
        best = 1 + sum(usual <= cells for cells in (4, 2.5, 1.4))  # the smaller the rooms, the longer the corridors
        return tuple(sorted(_REACHES, key=lambda reach: abs(_REACHES.index(reach) - best - 0.1)))

    def layout(self, wants: Wants) -> Layout:
        if wants in self._layouts:
            return self._layouts[wants]
        size, reaches = self.ways.floor.bit_count(), self._reaches(wants)
        simple = size <= 2 or (self.is_open and not (wants.asked or any(wants.floor[:3])))
        tries = 1 if simple else min(max(_EFFORT // size, _FEWEST_TRIES), _MOST_TRIES, size) // (1 + self.is_open)
        best: Layout | None = None
        for number in range(tries + _MORE_TRIES):
            if best and number >= tries and (simple or not self._is_worth_more(best, number - tries)):
                break
            round_, which = divmod(number, len(reaches))
            is_tight = number >= tries and best and (best.unplaced or best.lacking)
            squeeze = (0.3, 0.7)[(number + round_) % 2] if is_tight else 1
            layout = self._try(wants, self._corridor(reaches[which], round_), 0.3 + 0.9 * min(number, 2), squeeze)
            best = layout if not best or layout.cost < best.cost else best
        assert best
        return self._layouts.setdefault(wants, best)

    def settle(self, wants: Wants, layout: Layout) -> Wants:
        """Keep a layout for wants that have been cut down to what it holds."""
        self._layouts[wants] = layout._replace(unplaced=())
        return wants

    def _is_worth_more(self, layout: Layout, extra_tries: int) -> bool:
        """Whether a room is missing, dark or far from its partner, and has not had its further tries."""
        around, rooms, lit = self.board.around, layout.rooms, self.area.lit

        def is_poor(room: Placed) -> bool:
            purpose = KINDS[room.kind]
            partners = union(other.cells for other in rooms if other.kind == purpose.beside)
            return bool(
                (purpose.daylight and lit and not room.cells & lit) or (partners and not around(room.cells) & partners)
            )

        if extra_tries >= len(_REACHES):
            return bool(layout.unplaced)
        return bool(layout.unplaced or layout.lacking) or any(map(is_poor, rooms))
