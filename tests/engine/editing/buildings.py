"""Small buildings laid by fixed rules, so that they depend neither on the weights nor on the grammar's chances."""

from dataclasses import replace
from functools import cache

import numpy as np

from mansard import Building, check
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, TWINS, Tag, tagged
from mansard.engine.massing import Block, Cells, Massing
from mansard.engine.massing.blocks import BLOCK_KINDS, ENTRANCES, FRONT, named
from mansard.engine.massing.cells import ROOF, USES
from mansard.engine.massing.circulation import Circulation
from mansard.engine.massing.window import Window
from mansard.engine.slots.legality import Legality
from mansard.engine.slots.order import SlotOrder
from mansard.engine.slots.rooms import with_rooms
from mansard.engine.slots.states import IS_FACADE, Slot

WALLS, SLABS, ROOFS = Tag.WALL | Tag.DOOR | Tag.RAIL, Tag.SLAB, Tag.ROOF
POSTS, STAIRS, ALL = Tag.COLUMN | Tag.BEAM, Tag.STAIR | Tag.LADDER, ~Tag(0)


def block(kind, storeys, x, y, roof="flat", base=0):
    return Block(kind, "", storeys, *x, *y, roof, base)


HUT = (block("body", 1, (0, 2), (0, 1), "gabled_x"),)
BOX = (block("body", 2, (0, 4), (0, 3)),)
HOUSE = (block("body", 2, (0, 5), (0, 4), "hipped"),)
BARN = (block("body", 1, (0, 4), (0, 4), "gabled_x"),)
WINGED = (*HOUSE, block("body", 1, (-3, 1), (1, 3), "gabled_x"), block("body", 1, (4, 8), (1, 3), "gabled_x"))
STEPPED = (block("body", 1, (0, 6), (0, 4)), block("body", 2, (0, 3), (0, 3), "gabled_x"))
PORCHED = (block("body", 2, (0, 4), (0, 3), "gabled_x"), block("porch", 1, (0, 4), (2, 5), "low_gabled_y"))
VERANDA = (block("body", 1, (1, 5), (1, 4), "low_hipped"), block("porch", 1, (0, 6), (0, 5), "low_hipped"))
ARCADED = (block("body", 2, (0, 5), (0, 4)), block("arch", 1, (0, 5), (3, 4)), block("tower", 3, (1, 3), (3, 5)))
CHURCH = (block("hall", 3, (0, 3), (0, 6), "gabled_y"), block("hall", 2, (-1, 4), (1, 5), "low_gabled_y"))
STEEPLED = (block("hall", 2, (0, 4), (0, 5), "gabled_y"), block("tower", 4, (1, 3), (3, 5), "hipped"))
TURRETED = (block("body", 1, (0, 4), (0, 4)), block("tower", 3, (0, 2), (0, 2)))
JETTIED = (block("body", 2, (0, 4), (0, 3), "gabled_y"), block("body", 2, (0, 4), (2, 4), "gabled_y", base=1))
TWIN = (
    *(block("body", 2, (x, x + 2), (0, 4), "gabled_y") for x in (0, 4)),
    block("body", 1, (0, 6), (0, 4), "gabled_x"),
)
YARD = tuple(
    block("body", 2, x, y) for x, y in (((0, 6), (0, 2)), ((0, 6), (4, 6)), ((0, 2), (0, 6)), ((4, 6), (0, 6)))
)
WELL = (*YARD, block("body", 1, (0, 6), (0, 6)))
SHAPES = {
    "hut": HUT,
    "box": BOX,
    "house": HOUSE,
    "barn": BARN,
    "winged": WINGED,
    "stepped": STEPPED,
    "porched": PORCHED,
    "veranda": VERANDA,
    "arcaded": ARCADED,
    "church": CHURCH,
    "steepled": STEEPLED,
    "turreted": TURRETED,
    "jettied": JETTIED,
    "twin": TWIN,
    "yard": YARD,
    "well": WELL,
}

_PLAINEST = {Slot.GUARD: Slot.RAILING, Slot.PARAPET: Slot.RAILING, Slot.POST: Slot.COLUMN, Slot.LINTEL: Slot.BEAM}


def _with_access(massing, official):
    """The door is in the middle of the front, or under a porch, and short stairs are at the back."""
    cells, main = massing.cells, massing.blocks[0]
    middle = main.x0 + main.x1

    def awkwardness(way):
        if way.kind in ENTRANCES:
            sheltered = cells.porch[cells.window.cell(way.x, way.y, way.turn, 1)] > 0
            off_centre = abs(2 * way.x + (way.kind == "door") - middle) / 2
            return way.turn != FRONT, off_centre + 0.75 * (way.kind == "gate") - 1.5 * sheltered, -way.y
        return way.kind == "long_stair", way.kind == "spiral", way.y, -abs(2 * way.x + 1 - middle), way.x, -way.turn

    circulation = Circulation(massing, official=official)
    while options := circulation.options():
        circulation.add(min(options, key=awkwardness))
    return circulation.massing()


def furnish(massing, official=False, **details):
    """Windows in every other bay, railings, whole colonnades, and a partition with one door at x = 1.5."""
    massing = massing if massing.access else _with_access(massing, official)
    order = SlotOrder(replace(massing, blocks=named(massing.blocks)))
    states = order.roles.copy()
    legality = Legality(order, states)
    for slot in order.open.tolist():
        role, (x, y, _) = order.roles[slot], order.points[slot]
        if IS_FACADE[role]:
            states[slot] = Slot.WINDOW if (x + y) % 4 == 1 else Slot.WALL
        elif role == Slot.PARTITION and x == 3:
            states[slot] = Slot.WALL if legality.mask(slot)[Slot.WALL] else Slot.DOOR
        else:
            states[slot] = _PLAINEST.get(role, Slot.EMPTY)
        legality.record(slot, states[slot])
    pieces = order.pieces(states)[0]
    pieces = replace(pieces, classes=TWINS[pieces.classes]) if official else pieces
    assert check(pieces).sound
    return Building(pieces, massing=with_rooms(order.massing, pieces), **details)


@cache
def lay(blocks, official=False):
    """An `official` one is as release 0.1 built: straight stairs, ladders, hollow turrets and thick partitions."""
    cells = Cells.empty(Window.of(blocks))
    # One by one, so that a tower in a hall has floors, and is no lantern.
    for each in sorted(blocks, key=lambda each: list(BLOCK_KINDS).index(each.kind)):
        cells = cells.with_blocks([each])
    return furnish(Massing(blocks, cells), official)


def bare(building):
    return Building(building.pieces, grid=building.grid)


def without(building, gone):
    return replace(building, pieces=building.pieces[~gone])


def plus(building, *pieces):
    return replace(building, pieces=sum(pieces, building.pieces))


def piece(name, x, y, z, turn=0):
    """Its centre is in cells."""
    return Pieces.upright(np.array([CLASS_INDEX[name]]), np.array([[x, y, z]]) * CELL, np.array([turn]))


def within(building, tags=ALL, x=(-99, 99), y=(-99, 99), z=(-99, 99)):
    """The pieces whose centres lie in these ranges of cells, or at these numbers. Walls are at the halves."""
    low, high = np.transpose([np.broadcast_to(each, 2) for each in (x, y, z)]) * CELL
    pieces = building.pieces
    return ((low <= pieces.positions) & (pieces.positions <= high)).all(axis=1) & tagged(tags)[pieces.classes]


def count(pieces, *names):
    return int(np.isin(pieces.classes, [CLASS_INDEX[name] for name in names]).sum())


def box(x, y, storeys):
    """In file units, round the cells of a block."""
    return [(x[0] - 0.5) * CELL, (y[0] - 0.5) * CELL, 0, (x[1] - 0.5) * CELL, (y[1] - 0.5) * CELL, storeys * CELL]


def uses(cells, origin=(0, 0, 0)):
    """By each cell's place in the file, its use, but for open air and roof space."""
    places = np.argwhere((cells.use > 0) & (cells.use != ROOF))
    offset = np.array([*cells.window[:2], 0]) + np.rint(np.divide(origin, CELL)).astype(int)
    return {tuple((place + offset).tolist()): USES[cells.use[*place]] for place in places}


def uses_of(building):
    return uses(building.massing.cells, building.massing.origin)


def assert_sound_and_kept(before, edit, removed=None):
    staying = before.pieces if removed is None else before.pieces[~removed]
    assert edit.building.pieces[: len(staying)] == staying
    assert check(edit.building.pieces, edit.building.grid).sound and edit.report.sound
