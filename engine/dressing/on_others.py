"""Rules for what goes by other dressing, or over the whole of a roof or a chimney."""

from collections.abc import Iterator

import numpy as np

from ..catalogue import CLASS_INDEX, class_mask
from ..catalogue.dressing import ENTRIES
from ..massing import FRONT
from .faces import ALONG, OUT, UP
from .plot import Plot, Request, Spot
from .space import ROOM, Item, Taken

_LEAST_GAP, _LOWEST_FENCE = 1.0, 0.5  # metres, for a gate: each way, and high, which a moat is not
_CAP_OVERHANG, _PAD = 1.35, 1.43  # the second is the height of its deck
_CHIMNEY_TOP = {"chimney": 1.3, "great_chimney": 2.3}  # metres over its box


def at_pier(plot: Plot, request: Request) -> Iterator[Spot]:
    """Afloat beside it, on the side toward the viewer."""
    for pier in (item for item in plot.items if item.name == "pier"):
        toward = np.sign(ALONG[pier.turn].sum()) * ALONG[pier.turn]
        point = pier.point + (4.4 * OUT[pier.turn] + 2.1 * toward + 0.05 * UP) * pier.scale
        yield Spot([Item(request.name, point, (pier.turn + 1) % 4)], Taken.DRESSING | Taken.PATH, id(pier))


def on_pad(plot: Plot, request: Request) -> Iterator[Spot]:
    for pad in (item for item in list(plot.items) if item.name in ("helipad", "landing_pad")):
        yield Spot(
            [Item(request.name, pad.point + UP * _PAD * pad.scale, pad.turn, 0.8 * pad.scale)], ~Taken(0), id(pad)
        )


def in_fence_gap(plot: Plot, request: Request) -> Iterator[Spot]:
    """Where the way to the main door passes through an enclosure."""
    turn = plot.doors.turn[0] if len(plot.doors) else FRONT
    runs = [item for item in plot.items if ENTRIES[item.name].place == "floor" and item.cell[1] and item.turn == turn]
    if not (runs := [each for each in runs if ENTRIES[each.name].room[2][1] > _LOWEST_FENCE]):
        return
    line = [each for each in runs if abs((each.point - runs[-1].point) @ OUT[turn]) < 0.01]
    along = np.sort([(each.point - plot.entrance) @ ALONG[turn] for each in line])
    middles, halves = (along[1:] + along[:-1]) / 2, (np.diff(along) - runs[-1].cell[1]) / 2
    before_the_door = plot.entrance + OUT[turn] * ((runs[-1].point - plot.entrance) @ OUT[turn])
    for n in sorted(np.flatnonzero(halves > _LEAST_GAP), key=lambda n: abs(middles[n])):
        point = before_the_door + ALONG[turn] * middles[n]
        scale = min(round(float(halves[n] - 0.1) / ROOM[CLASS_INDEX[request.name], 1, 1], 2), 1)
        yield Spot([Item(request.name, plot.on_land(point), turn, scale)], Taken.PATH | Taken.WAY | Taken.DRESSING)


def over_eaves(plot: Plot, request: Request) -> Iterator[Spot]:
    """A cap that holds the main block's whole roof."""
    block = plot.blocks[0]
    low, high = plot.box_of(block)
    halves = (high - low)[:2] / 2 + plot.face + plot.style.overhang
    radius = _CAP_OVERHANG * (halves.max() if block.shape != "square" else 0.9 * np.hypot(*halves))
    middle = plot.indices((low + high) / 2)
    column = plot.layout.window.cell(*(np.array(plot.cell_at(middle)[:2]) + plot.cells.window[:2]))
    rise = plot.roofs.real(*column, float(plot.roof_height(middle))) - high[2]
    (_, wide), _, (_, tall) = ROOM[CLASS_INDEX[request.name]]
    scale, point = radius / wide, np.append((low + high)[:2] / 2, high[2] - 0.2 - 0.3 * radius / wide)
    yield Spot([Item(request.name, point, FRONT, scale, taller=max((rise + 1.2) / (tall * scale), 1))], ~Taken(0))


def through_the_roof(plot: Plot, request: Request) -> Iterator[Spot]:
    """In the middle of the main block, whatever else is there."""
    middle = plot.indices(plot.box_of(plot.blocks[0]).mean(axis=0))
    middle[2] = plot.roof_height(middle)
    yield Spot([Item(request.name, plot.metres(middle), FRONT, request.scales[0])], ~Taken(0))


def on_chimneys(plot: Plot, request: Request) -> Iterator[Spot]:
    for name, over in _CHIMNEY_TOP.items():
        chimneys = plot.pieces[class_mask(name)[plot.pieces.classes]]
        for top in plot.grid.to_metres(chimneys.positions + chimneys.half_extents() * UP):
            yield Spot([Item(request.name, top + over * UP, FRONT)], ~Taken(0))
    for stack in (item for item in list(plot.items) if item.name == "smokestack"):
        top = stack.point + UP * ROOM[CLASS_INDEX[stack.name], 2, 1] * stack.scale
        yield Spot([Item(request.name, top, FRONT, 2.0)], ~Taken(0))


def trunk_under(plot: Plot, crown: Item) -> list[Item]:
    """That of a tree through a building on stilts."""
    foot = plot.on_land(crown.point)
    lift = plot.bounds[0, 2] - foot[2]
    return [Item("great_trunk", foot, FRONT, lift / 3)] if lift > 2 else []
