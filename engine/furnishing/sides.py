"""What bounds each cell of a room."""

from typing import Any, Literal, NamedTuple

import numpy as np

from ..building.file import Building
from ..catalogue import (
    CELL,
    DIRECTIONS,
    IS_DOOR,
    IS_SLAB,
    IS_STAIR,
    IS_THIN,
    PIECE_CLASSES,
    PLACES,
    Tag,
    class_mask,
    tagged,
    turned,
)
from ..catalogue.leaves import UPPER_DOORS
from ..conditions import damages_of, strengths_of
from ..conditions.kinds import IS_INNER
from ..doors.hosts import cased_openings
from ..doors.swings import reach_of
from ..looks.painting import finishes_of
from ..looks.style import Style, growth_of

Cell = tuple[int, int, int]  # x, y and storey
Edge = tuple[int, int, int]  # a side of a cell, in half cells and storeys
STEPS: list[list[int]] = DIRECTIONS.tolist()

PARTITION_FACE, FRAME_POST = 0.06, 0.04  # metres: the second is how far a timber frame's posts stand proud
_IS_UPRIGHT = tagged(Tag.WALL | Tag.DOOR | Tag.RAIL | Tag.LADDER) & IS_THIN[:, 0] & (PLACES == "side")
# Half the width of a window and its trim, in metres and as a share of its bay. Any other fills the bay.
_WINDOWS = {
    "small_window": (0.55, 0), "slit_window": (0.4, 0), "embrasure": (1.05, 0), "barred_window": (0.7, 0),
    "round_window": (0.2, 0.25), "tall_window": (0.25, 0.2), "lancet_window": (0.25, 0.2),
}  # fmt: skip
_CASED = (1.55, 2.4)  # the width and height of a doorway that has no door
_DEEPLY_FRAMED = ("tall_window", "lancet_window", "round_window", "rose_window", "wide_rose_window")
_IS_MOSTLY_DOOR = class_mask("glazed_door", "shop_door", "loading_dock", *UPPER_DOORS)
# Metres by which the end of an arch, or of a wall of glazing, is thicker than a wall.
_PIERS = [
    0.12 if Tag.ARCH in entry.tags else 0.06 * entry.builder.startswith(("glazing.", "shopfronts."))
    for entry in PIECE_CLASSES
]


class Side(NamedTuple):
    """An open one leads to a stair or another room; a drop, to nothing that can be stood on."""

    kind: Literal["wall", "window", "door", "rail", "open", "stair", "drop"]
    face: float = 0.0  # metres from the grid line
    half_width: float = 0.0  # of its opening
    offset: int = 0  # half cells from its middle to its opening's, along +x or +y
    swing: float = 0.0  # how far its door reaches
    head: float = 0.0  # the height of its door
    deep: bool = False  # its window's frame stands well into the room
    drape: tuple[float, float, float] | None = None  # half the width, the foot and the head of its curtains
    smooth: bool = False  # things can hang on it


Bound = tuple[Cell, int, Side]  # with the turn that the side lies toward


def _window(name: str, style: Style, bay: float, rise: float, on_ground: bool, face: float) -> Side:
    growth = growth_of(rise)
    if name == "window_wall":
        usual = ((on_ground and style.ground_window) or style.window).formed(style.window_form)
        half, sill = usual.width / 2 * growth**0.8, usual.sill * growth**0.5
        drape = (half + 0.3, sill - 0.1, sill + usual.height * growth**1.5 + 0.15)
        return Side("window", face, half + 0.24, drape=drape if usual.width < 1.7 else None)
    metres, share = _WINDOWS.get(name, (0.22, 0.5))
    drape_of = {"small_window": (0.5 * growth**0.8 + 0.25, 1.1, 1.3 + 0.9 * growth)}.get(name)
    return Side("window", face, metres * growth**0.8 + share * bay, deep=name in _DEEPLY_FRAMED, drape=drape_of)


def _side(number: int, style: Style, bay: float, rise: float, on_ground: bool, wall: float) -> Side:
    entry, face = PIECE_CLASSES[number], PARTITION_FACE if IS_INNER[number] else wall / 2
    relief = "" if IS_INNER[number] else "framed" if style.framed else style.material("wall").relief
    if entry.tags & (Tag.LADDER | Tag.ARCH):
        return Side("open", 2 * face)
    if Tag.RAIL in entry.tags:
        return Side("rail", face)
    if entry.name == "loading_dock":
        side = Side("door", face, bay / 2 - 0.3, head=rise)
    elif IS_DOOR[number]:
        side = Side("door", face, entry.span * bay / 2, head=(2.12 if IS_INNER[number] else 2.75) * growth_of(rise))
    elif relief == "curtain":
        side = Side("window", face, bay / 2)
    else:
        side = (
            _window(entry.name, style, entry.span * bay, rise, on_ground, face)
            if Tag.WINDOW in entry.tags
            else Side("wall", face)
        )
    return side._replace(smooth=relief not in ("curtain", "framed", "logs") and not _IS_MOSTLY_DOOR[number])


def _doorways(building: Building) -> dict[int, dict[str, Any]]:
    """By piece, the fields of its side that say how much room it needs."""
    pieces, grid = building.pieces, building.grid
    chosen = np.flatnonzero(IS_DOOR[pieces.classes])
    half_widths, hinges, radii = reach_of(pieces[chosen], grid)
    rows = zip(chosen.tolist(), half_widths.tolist(), (hinges + radii).tolist(), strict=True)
    found = {piece: {"half_width": half, "swing": reach} for piece, half, reach in rows if half > 0}
    cased = np.flatnonzero(cased_openings(building))
    for piece, growth in zip(
        cased.tolist(), map(growth_of, grid.cell_sizes(pieces[cased])[:, 2].tolist()), strict=True
    ):
        found[piece] = {"half_width": _CASED[0] / 2 * growth**0.8, "head": _CASED[1] * growth}
    return found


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
        self.posts: dict[Edge, float] = {}  # where outer walls end, with half their width there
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
        styles, doorways = [each.on(style) for each in finishes], _doorways(building)
        frames = [FRAME_POST * each.framed for each in styles]
        known: dict[tuple[object, ...], Side] = {}
        rows = (chosen, some.classes, some.turns % 2, places[chosen], building.grid.cell_sizes(some), finish)
        for index, number, turn, (x, y, z), (_, bay, rise), worn in zip(*(row.tolist() for row in rows), strict=True):
            entry, storey = PIECE_CLASSES[number], int(z // 1)
            if (key := (number, worn, bay, rise, storey == 0)) not in known:
                known[key] = _side(number, styles[worn], bay, rise, storey == 0, building.grid.wall)
            side = known[key]._replace(smooth=False) if broken[index] else known[key]
            side = side._replace(**doorways[index]) if index in doorways else side
            for offset in range(1 - entry.span, entry.span, 2):
                a, b = round(2 * x) + offset * turn, round(2 * y) + offset * (1 - turn)
                # A rail guards half of a stair's side, and leaves the rest to walk through.
                if not entry.tags & Tag.GABLE and (side.kind != "rail" or (a, b, storey) not in self.sides):
                    self.sides[a, b, storey] = side._replace(offset=-offset) if offset else side
                for end in (-1, 1) if not IS_INNER[number] else ():
                    post, proud = (a + end * turn, b + end * (1 - turn), storey), max(_PIERS[number], frames[worn])
                    self.posts[post] = max(self.posts.get(post, 0), building.grid.wall / 2 + proud)

    def is_floored(self, cell: Cell) -> bool:
        return cell in self.slabs and cell not in self.flights
