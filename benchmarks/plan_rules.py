"""The rules of planning, judged from a building's pieces. Of the planner it takes only each cell's purpose."""

from collections import Counter, deque
from collections.abc import Iterable

import numpy as np

from mansard import Building
from mansard.engine.catalogue import CELL, DIRECTIONS, IS_SLAB, PIECE_CLASSES, Tag
from mansard.engine.catalogue.fittings import ENTRANCE_DOORS
from mansard.engine.rooms import rooms_of

Cell = tuple[int, int, int]

ENTERED = ("hall", "shop floor", "bar")
PRIVATE = ("bedroom", "bathroom")
LIVED_IN = ("living room", "kitchen", "dining room", "bedroom", "study", "library", "office", "classroom")
NO_HALL_UNDER = 6  # cells, in a home
NEAR = 12.0  # metres of walking
HEARTHS = ("fireplace", "stove")

_TALLEST = 4  # storeys
_TAGS = {entry.name: entry.tags for entry in PIECE_CLASSES}


class Plan:
    """Rooms are what the walls enclose. Sides are in half cells."""

    def __init__(self, building: Building) -> None:
        assert building.massing
        self.building, self.origin = building, np.array(building.massing.origin)
        self.kinds = {(*cell, room.storey): room.kind for room in rooms_of(building) for cell in room.cells}
        self.sides: dict[Cell, str] = {}
        self.stairs: list[tuple[Cell, int]] = []
        pieces = building.pieces.moved(-self.origin)
        for number, position, turn in zip(pieces.classes, pieces.positions, pieces.turns, strict=True):
            entry, storey = PIECE_CLASSES[number], int(position[2] // CELL)
            if entry.fills and entry.tags & (Tag.WALL | Tag.DOOR) and not entry.tags & (Tag.RAIL | Tag.GABLE):
                for off in ((0,), (-1, 1))[entry.span - 1]:
                    x, y = np.rint(position[:2] * 2 / CELL + off * DIRECTIONS[turn - 3]).astype(int).tolist()
                    self.sides[x, y, storey] = entry.name
            elif entry.fills and entry.tags & Tag.STAIR:
                self.stairs.append(((round(position[0] / CELL), round(position[1] / CELL), storey), int(turn)))
        self.room: dict[Cell, Cell] = {}
        for cell in self.kinds:
            if cell not in self.room:
                self.room |= dict.fromkeys(self.walk([cell], doors=False), cell)
        self.cells = Counter(self.room.values())
        slabs = np.rint(pieces.positions[IS_SLAB[pieces.classes]] / CELL).astype(int)
        self.floored = {*map(tuple, slabs.tolist()), *self.kinds}

    def around(self, cell: Cell) -> Iterable[tuple[Cell, Tag | None]]:
        """Each neighbour, with the tags of what stands between."""
        x, y, z = cell
        for dx, dy in DIRECTIONS.tolist():
            name = self.sides.get((2 * x + dx, 2 * y + dy, z))
            yield (x + dx, y + dy, z), _TAGS[name] if name else None

    def walk(self, starts: list[Cell], doors: bool = True, shut: tuple[str, ...] = ()) -> dict[Cell, int]:
        """Steps to each cell that can be reached. Rooms of the `shut` kinds can be entered, and not left."""
        steps, waiting = dict.fromkeys(starts, 0), deque(starts)
        flights = {cell for cell, _ in self.stairs} if doors else set()
        while waiting:
            x, y, z = cell = waiting.popleft()
            leaves = doors and self.kinds[cell] not in shut
            onward = [each for each, tags in self.around(cell) if tags is None or (leaves and Tag.DOOR in tags)]
            onward += [(x, y, z + 1)] * (leaves and cell in flights) + [(x, y, z - 1)] * (
                leaves and (x, y, z - 1) in flights
            )
            for each in onward:
                if each in self.kinds and each not in steps:
                    steps[each] = steps[cell] + 1
                    waiting.append(each)
        return steps

    def counts(self) -> Counter[str]:
        return Counter(self.kinds[room] for room in self.cells)

    def is_as_listed(self) -> bool:
        """Each listed room is one that the walls make, and the other way about."""
        listed = [{self.room[*cell, room.storey] for cell in room.cells} for room in rooms_of(self.building)]
        return all(len(each) == 1 for each in listed) and len(listed) == len(self.cells)

    def outer_doors(self) -> dict[str, list[Cell]]:
        """By class: the ground cells behind them."""
        found: dict[str, list[Cell]] = {}
        for cell in (cell for cell in self.kinds if not cell[2]):
            for other, tags in self.around(cell):
                if tags and Tag.DOOR in tags and other not in self.kinds:
                    found.setdefault(self.sides[cell[0] + other[0], cell[1] + other[1], 0], []).append(cell)
        return found

    def entrances(self) -> list[Cell]:
        """Behind the doors of the grandest class, on the largest floor that has one."""
        doors = self.outer_doors()
        cells = [cell for name in ENTRANCE_DOORS for cell in doors.get(name, ())]
        sizes = {cell: sum(not each[2] for each in self.walk([cell])) for cell in cells}
        main = [cell for cell in cells if sizes[cell] == max(sizes.values())]
        return next(
            ([c for c in doors[name] if c in main] for name in ENTRANCE_DOORS if set(doors.get(name, ())) & {*main}), []
        )

    def opens_on_a_hall(self) -> bool:
        return all(self.kinds[cell] in ENTERED for cell in self.entrances())

    def opens_on_its_main_space(self, is_home: bool) -> bool:
        """As a barn or a chapel does. A home may only if it is too small for a hall."""
        ground = {room: size for room, size in self.cells.items() if not room[2]}
        if is_home and sum(ground.values()) >= NO_HALL_UNDER:
            return False
        rooms = {self.room[cell] for cell in self.entrances() if self.kinds[cell] not in ENTERED}
        return all(ground[room] == max(ground.values()) and self.kinds[room] not in PRIVATE for room in rooms)

    def kitchen_is_by_the_dining_room(self) -> bool:
        counts = self.counts()
        pairs = {
            (self.room[cell], self.room[other])
            for cell, kind in self.kinds.items()
            for other, tags in self.around(cell)
            if kind == "kitchen" and self.kinds.get(other) == "dining room" and tags and Tag.DOOR in tags
        }
        paired = max(len({pair[side] for pair in pairs}) for side in (0, 1))
        return paired >= min(counts["kitchen"], counts["dining room"])

    def has_no_way_through(self) -> bool:
        starts = [cell for cells in self.outer_doors().values() for cell in cells if self.kinds[cell] not in PRIVATE]
        return self.walk(starts, shut=PRIVATE).keys() == self.kinds.keys()

    def has_windows(self) -> bool:
        """A tall room's may be high up."""
        lit = set()
        for (x, y, floor), room in self.room.items():
            for z in range(floor, floor + _TALLEST):
                if z > floor and (x, y, z) in self.floored:
                    break
                lit |= {room for _, tags in self.around((x, y, z)) if tags and Tag.WINDOW in tags}
        return all(room in lit for room in self.cells if self.kinds[room] in LIVED_IN)

    def stair_is_near(self) -> bool:
        """A stair that leads only to a turret or a loft, of under a quarter of the ground floor, is not the stair."""
        steps = self.walk(self.entrances())
        ground, upper = (sum(cell[2] == storey for cell in steps) for storey in (0, 1))
        feet = [steps[cell] for cell, _ in self.stairs if not cell[2] and cell in steps]
        return 4 * upper < ground or not feet or (min(feet) - 1) * self.building.grid.bay <= NEAR

    def hearths_are_under_chimneys(self) -> bool:
        """To within a cell each way, as a flue may lean."""
        pieces, dressing = self.building.pieces, self.building.dressing
        chimneys = pieces.positions[["chimney" in PIECE_CLASSES[number].name for number in pieces.classes]]
        fires = dressing.positions[[PIECE_CLASSES[number].name in HEARTHS for number in dressing.classes]]
        return all((np.abs(chimneys - fire)[:, :2].max(axis=1) <= CELL).any() for fire in fires)


def broken_rules(plan: Plan, is_home: bool) -> list[str]:
    kept = {
        "rooms as listed": plan.is_as_listed(),
        "entrance": plan.opens_on_a_hall() or plan.opens_on_its_main_space(is_home),
        "kitchen by dining room": plan.kitchen_is_by_the_dining_room(),
        "no way through": plan.has_no_way_through(),
        "windows": plan.has_windows(),
        "stair near entrance": plan.stair_is_near(),
        "hearth under chimney": plan.hearths_are_under_chimneys(),
    }
    return [rule for rule, holds in kept.items() if not holds]
