"""The five rules of a sound building, judged from the pieces' geometry alone."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from ..building.contact import touching_pairs
from ..building.grid import OFFICIAL_GRID, Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, PIECE_CLASSES
from ..catalogue.stairs import TURNS, highest_storey
from ..errors import MansardError
from ..graph import components
from ..steps import finish
from .air import Air
from .clearance import in_one_place
from .roofs import ragged_roofs
from .surfaces import Surfaces
from .tiles import Tiles
from .walking import cramped_stairs, reachable_tiles

RULES = ("connected", "clean", "closed", "roofed", "walkable")
MAX_SPAN_CELLS = 64

_NOWHERE = np.zeros((0, 3))
_LEAST_CELLS = np.array([entry.least for entry in PIECE_CLASSES])


@dataclass(frozen=True)
class Fault:
    rule: str
    message: str
    pieces: tuple[int, ...]


@dataclass(frozen=True)
class Report:
    faults: tuple[Fault, ...]
    rooms: int = 0

    @property
    def sound(self) -> bool:
        return not self.faults

    @property
    def faulty_pieces(self) -> list[int]:
        return sorted({piece for fault in self.faults for piece in fault.pieces})


def _faults(rule: str, message: str, pieces: np.ndarray) -> Iterator[Fault]:
    if len(pieces):
        yield Fault(rule, message, tuple(np.unique(pieces).tolist()))


def _contact_faults(pieces: Pieces) -> Iterator[Fault]:
    centres, halves = pieces.positions, pieces.half_extents()
    first, second = touching_pairs(centres, halves)
    parts = components(len(pieces), first, second)
    bottoms = centres[:, 2] - halves[:, 2]
    grounded = np.isin(parts, parts[bottoms < bottoms.min() + 25])
    yield from _faults("connected", "pieces float", np.flatnonzero(~grounded))

    clash = in_one_place(pieces, first, second)
    yield from _faults("clean", "pieces are in each other's place", np.concatenate([first[clash], second[clash]]))


def _around(surfaces: Surfaces, points: np.ndarray) -> np.ndarray:
    """The pieces near a few of the points."""
    few = points[:: len(points) // 64 + 1]
    distances = np.linalg.norm(surfaces.positions - few[:, None], axis=2)
    return np.nonzero(distances <= distances.min(axis=1, keepdims=True) + CELL / 4)[1]


def _room_faults(surfaces: Surfaces, air: Air, tiles: Tiles, off_the_land: np.ndarray) -> Iterator[Fault]:
    rooms, piece_of_tile = tiles.is_room, surfaces.indices[tiles.members]
    yield from _faults("closed", "rooms have no roof", piece_of_tile[rooms & ~tiles.covered])
    if (draughty := rooms & tiles.covered & tiles.aired).any():
        beside_leaks = _around(surfaces, air.leaks(tiles.centres[draughty]))
        yield from _faults("closed", "outside air gets into rooms", surfaces.indices[beside_leaks])

    yield from _faults("walkable", "stairs have no headroom", surfaces.indices[cramped_stairs(surfaces, air)])
    if not rooms.any():
        yield Fault("walkable", "there is no room", ())
        return
    cut_off = rooms & ~reachable_tiles(surfaces, air, tiles, off_the_land)
    if (cut_off == rooms).all():
        lowest = rooms & (tiles.centres[:, 2] == tiles.centres[rooms, 2].min())
        yield from _faults("walkable", "there is no entrance", piece_of_tile[lowest])
    else:
        yield from _faults("walkable", "rooms cannot be reached from an entrance", piece_of_tile[cut_off])


def too_small(pieces: Pieces, grid: Grid) -> np.ndarray:
    """A mask of the doors and stairs whose cells are too small for a person."""
    cells = grid.cell_sizes(pieces)
    too_steep = TURNS[pieces.classes] & (cells[:, 2] > highest_storey(cells[:, 0], grid.wall))
    return ((cells < _LEAST_CELLS[pieces.classes]).any(axis=1) | too_steep) & pieces.is_square


def checking_steps(
    pieces: Pieces, grid: Grid = OFFICIAL_GRID, off_the_land: np.ndarray = _NOWHERE
) -> Generator[None, None, Report]:
    """Tilted and shrunken pieces need only be connected: they seal nothing and bar no way.

    The land is level with the lowest pieces, but for the middles of some cells' sides, which are `off_the_land`.
    """
    if not pieces.is_square.any():
        return Report((Fault("walkable", "there is no room", ()),))
    span = np.ptp(pieces.positions, axis=0).max() / CELL
    if span > MAX_SPAN_CELLS:
        raise MansardError(f"The building spans {span:.0f} cells; at most {MAX_SPAN_CELLS} can be checked")
    surfaces = Surfaces(pieces)
    faults = list(_faults("roofed", "roof edges meet nothing", surfaces.indices[ragged_roofs(surfaces)]))
    faults += _faults("walkable", "doors or stairs are too small for a person", np.flatnonzero(too_small(pieces, grid)))
    yield
    faults += _contact_faults(pieces)
    yield
    air = Air(surfaces)
    yield
    tiles = Tiles(surfaces, air)
    faults += _room_faults(surfaces, air, tiles, off_the_land)
    faults.sort(key=lambda fault: RULES.index(fault.rule))
    return Report(tuple(faults), len(np.unique(tiles.space[tiles.is_room])))


def check(pieces: Pieces, grid: Grid = OFFICIAL_GRID) -> Report:
    return finish(checking_steps(pieces, grid))
