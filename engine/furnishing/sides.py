"""What bounds each cell of a room, and where its face really lies."""

from typing import Literal, NamedTuple

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import (
    CELL,
    CLASS_INDEX,
    CLASS_NAMES,
    DIRECTIONS,
    IS_DOOR,
    IS_SLAB,
    IS_STAIR,
    IS_THIN,
    NET_EXTENTS,
    PIECE_CLASSES,
    PLACES,
    Tag,
    tagged,
    turned,
)
from ..conditions import damages_of, strengths_of
from ..conditions.kinds import IS_INNER
from ..doors.hosts import hung_doors
from ..doors.swings import reach_of, swings_of
from ..looks.painting import finishes_of
from ..looks.style import Style, growth_of
from ..shaping import bends_of
from ..shaping.bend import NO_BEND

Cell = tuple[int, int, int]  # x, y and storey
Edge = tuple[int, int, int]  # a side of a cell, in half cells and storeys
STEPS: list[list[int]] = DIRECTIONS.tolist()

PARTITION_FACE = 0.06
_IS_UPRIGHT = (
    tagged(Tag.WALL | Tag.DOOR | Tag.RAIL | Tag.LADDER) & IS_THIN[:, 0] & (PLACES == "side") & ~tagged(Tag.GABLE)
)
# Half the width of a window and its trim, in metres and as a share of its bay. Any other fills the bay.
_WINDOWS = {
    "small_window": (0.55, 0), "slit_window": (0.4, 0), "embrasure": (1.05, 0), "barred_window": (0.7, 0),
    "round_window": (0.2, 0.25), "tall_window": (0.25, 0.2), "lancet_window": (0.25, 0.2),
}  # fmt: skip
_DEEPLY_FRAMED = ("tall_window", "lancet_window", "round_window", "rose_window", "wide_rose_window")
_REACHED = 2.3  # metres above the floor, up to which a leaning wall matters


class Side(NamedTuple):
    """An open one leads to a stair or another room; a drop, to nothing that can be stood on."""

    kind: Literal["wall", "window", "door", "rail", "open", "stair", "drop"]
    face: float = 0.0  # metres from the grid line
    half_width: float = 0.0  # of its opening
    offset: int = 0  # half cells from its middle to its opening's, along +x or +y
    swing: tuple[int, int, float] = (0, 0, 0)  # the way that its door opens, and how far that reaches
    head: float = 0.0  # the height of its door
    framed: bool = False  # its window's frame stands well into the room
    drape: tuple[float, float, float] | None = None  # half the width, the foot and the head of its curtains
    broken: bool = False


def _window(name: str, style: Style, bay: float, rise: float, on_ground: bool, face: float) -> Side:
    growth = growth_of(rise)
    if name == "window_wall":
        usual = ((on_ground and style.ground_window) or style.window).formed(style.window_form)
        half, sill = usual.width / 2 * growth**0.8, usual.sill * growth**0.5
        drape = (half + 0.3, sill - 0.1, sill + usual.height * growth**1.5 + 0.15)
        return Side("window", face, half + 0.15, drape=drape if usual.width < 1.7 else None)
    metres, share = _WINDOWS.get(name, (0, 0.5))
    drape_of = {"small_window": (0.65, 1.1, 1.3 + 0.9 * growth)}.get(name)
    return Side("window", face, metres * growth**0.8 + share * bay, framed=name in _DEEPLY_FRAMED, drape=drape_of)


def _swings(building: Building) -> dict[int, tuple[float, tuple[int, int, float]]]:
    """By piece: half the width of its doorway, and its swing."""
    chosen = hung_doors(building)
    doors, (outward, _) = building.pieces[chosen], swings_of(building, chosen)
    half_widths, hinges, radii = reach_of(doors, building.grid)
    ways = (DIRECTIONS[doors.turns] * np.where(outward, 1, -1)[:, None]).tolist()
    rows = zip(chosen.tolist(), half_widths.tolist(), ways, (hinges + radii).tolist(), strict=True)
    return {piece: (half, (x, y, reach)) for piece, half, (x, y), reach in rows if half > 0}


def is_broken(building: Building) -> bool:
    return bool(strengths_of(building).keys() & {"ruined", "roofless"})


class Fabric:
    """A building's floors, stairs and walls, by their places on the lattice."""

    def __init__(self, building: Building, style: Style) -> None:
        assert building.massing
        self._building, self.origin, pieces = building, np.array(building.massing.origin), building.pieces
        broken = np.zeros(len(pieces), bool)
        if is_broken(building):
            damages, which = damages_of(building, pieces)
            broken = np.array([each.gone or bool(each.tops) for each in damages])[which]
        classes, square, places = pieces.classes, pieces.is_square, (pieces.positions - self.origin) / CELL
        self.slabs: set[Cell] = set(
            map(tuple, np.rint(places[IS_SLAB[classes] & square & ~broken]).astype(int).tolist())
        )
        self.flights: set[Cell] = set()
        self.sides: dict[Edge, Side] = {}
        self.posts: set[Edge] = set()  # where outer walls end
        for index in np.flatnonzero(IS_STAIR[classes] & square).tolist():
            self._add_stair(np.array(PIECE_CLASSES[classes[index]].path), places[index], int(pieces.turns[index]))
        self._add_uprights(np.flatnonzero(_IS_UPRIGHT[classes] & square), places, broken, style)

    def _add_stair(self, path: np.ndarray, place: np.ndarray, turn: int) -> None:
        self.flights.add((round(place[0]), round(place[1]), int(place[2] // 1)))
        for x, y, z in (place + turned(path[[0, -1]], turn) / CELL).tolist():
            if abs(z - round(z)) < 0.1:
                self.sides[round(2 * x), round(2 * y), round(z)] = Side("stair")

    def _add_uprights(self, chosen: np.ndarray, places: np.ndarray, broken: np.ndarray, style: Style) -> None:
        building, some = self._building, self._building.pieces[chosen]
        finishes, finish = finishes_of(building, some, style.name)
        styles, swings = [each.on(style) for each in finishes], _swings(building)
        rows = (chosen, some.classes, some.turns % 2, places[chosen], building.grid.cell_sizes(some), finish)
        for index, number, turn, (x, y, z), (_, bay, rise), worn in zip(*(row.tolist() for row in rows), strict=True):
            entry, storey = PIECE_CLASSES[number], int(z // 1)
            face = PARTITION_FACE if IS_INNER[number] else building.grid.wall / 2
            if IS_DOOR[number]:
                half, swing = swings.get(index, (entry.span * bay / 2, (0, 0, 0)))
                side = Side(
                    "door", face, half, swing=swing, head=(2.12 if IS_INNER[number] else 2.75) * growth_of(rise)
                )
            elif entry.tags & (Tag.LADDER | Tag.ARCH):
                side = Side("open", 2 * face)
            elif Tag.RAIL in entry.tags:
                side = Side("rail", face)
            elif not IS_INNER[number] and styles[worn].material("wall").relief == "curtain":
                side = Side("window", face, bay / 2)
            elif Tag.WINDOW in entry.tags:
                side = _window(CLASS_NAMES[number], styles[worn], bay, rise, storey == 0, face)
            else:
                side = Side("wall", face)
            for offset in range(1 - entry.span, entry.span, 2):
                a, b = round(2 * x) + offset * turn, round(2 * y) + offset * (1 - turn)
                # A rail guards half of a stair's side, and leaves the rest to walk through.
                if side.kind != "rail" or (a, b, storey) not in self.sides:
                    self.sides[a, b, storey] = side._replace(offset=-offset, broken=bool(broken[index]))
                if Tag.RAIL not in entry.tags and not IS_INNER[number]:
                    self.posts |= {(a + end * turn, b + end * (1 - turn), storey) for end in (-1, 1)}

    def is_floored(self, cell: Cell) -> bool:
        return cell in self.slabs and cell not in self.flights

    def faces(self, bounds: list[tuple[Cell, int, Side]]) -> list[tuple[list[complex], bool]]:
        """For each cell, turn and side: points along its face, with the room to their left, and whether it leans."""
        building, grid = self._building, self._building.grid
        cells, turns = np.array([cell for cell, _, _ in bounds]), np.array([turn for _, turn, _ in bounds])
        positions = (cells + np.column_stack([DIRECTIONS[turns], np.ones(len(turns))]) / 2) * CELL + self.origin
        walls = Pieces.upright(np.full(len(turns), CLASS_INDEX["wall"]), positions, turns)
        (bends, which), (sizes, stretches) = bends_of(building, walls), grid.fit(walls)
        known: dict[tuple[float, ...], tuple[list[complex], bool]] = {}
        found = []
        rows = (turns, which, grid.centres(walls) @ [1, 1j, 0], sizes, stretches[:, 1])
        for (_, _, side), turn, number, centre, size, stretch in zip(
            bounds, *(row.tolist() for row in rows), strict=True
        ):
            if (key := (number, side.face, *size, stretch)) not in known:
                bend = bends[number]
                half = NET_EXTENTS[CLASS_INDEX["wall"]] / CELL * (bend.cell or size)
                along = np.linspace(-half[1], half[1], 7 if bend.corners else 2)
                low, high = (
                    np.column_stack(np.broadcast_arrays(-side.face, along, z - half[2])) for z in (0, _REACHED)
                )
                if bend != NO_BEND:
                    low, high = (bend.curved(bend.rounded(bend.placed(each, half[:2]))) for each in (low, high))
                lean = float((high - low)[:, 0].mean())
                known[key] = ((high if lean < 0 else low) @ [1, 1j * stretch, 0]).tolist(), abs(lean) > 0.02
            points, leans = known[key]
            found.append(([centre + point * complex(*STEPS[turn]) for point in points], leans))
        return found
