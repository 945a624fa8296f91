"""Rules for what goes on one part of a building: a false front, a fascia, a gateway, a tower, a mill's wall."""

from collections.abc import Iterator

import numpy as np

from ..brief.roles import DOMES
from ..catalogue import CLASS_INDEX
from ..catalogue.dressing import ENTRIES, length_of
from ..catalogue.fittings import STAND_OFF
from ..massing.cells import OUTSIDE, PORCH
from ..massing.window import above
from .faces import ALONG, OUT, UP, Faces
from .obstacles import HEADROOM, LINTEL
from .on_walls import OFF_THE_LAND, in_bay
from .plot import RIGHT_FIRST, Plot, Request, Spot, best_first
from .space import Item, Taken, boxes_of_items

_SMALLEST_SAILS, _LARGEST_SAILS = 0.37, 1.9
_LARGEST_BOARD, _UNDER_CORNICE = 2.0, 0.35


def _along_heads(name: str, faces: Faces) -> list[Item]:
    heads = faces.foot + np.outer(faces.rise, UP)
    return [in_bay(length_of(name) if n else name, faces, n, heads[n]) for n in range(len(faces))]


def on_false_front(plot: Plot, request: Request) -> Iterator[Spot]:
    """As large as it has room for, and as high."""
    fronts = plot.pieces[plot.pieces.classes == CLASS_INDEX["false_front"]]
    _, (left, right), (_, height) = ENTRIES[request.name].room
    for turn in np.unique(fronts.turns).tolist():
        own = fronts[fronts.turns == turn].moved(STAND_OFF * OUT[turn])
        middles, (_, bay, storey) = plot.grid.centres(own), plot.grid.cell_sizes(own)[0]
        spots = []
        for level in np.unique(middles[:, 2])[::-1]:
            row = middles[middles[:, 2] == level]
            # Of several fronts, the first.
            along = np.sort(row @ ALONG[turn])
            along = along[: 1 + np.append(np.diff(along) > 1.5 * bay, True).argmax()]
            room = level - middles[:, 2].min() + storey / 2
            scale = min(_LARGEST_BOARD, 0.8 * (np.ptp(along) + bay) / (right - left), room - _UNDER_CORNICE)
            point = row[row @ ALONG[turn] <= along[-1]].mean(axis=0) + UP * (
                storey / 4 - _UNDER_CORNICE - height * scale
            )
            spots.append(Spot([Item(request.name, point, turn, scale)], ~Taken.DRESSING))
        yield max(spots, key=lambda spot: round(spot.items[0].scale, 1))


def on_fascia(plot: Plot, request: Request) -> Iterator[Spot]:
    """On the front edge of a flat roof or canopy."""
    faces = plot.edges(plot.cells.terrace & ~plot.unsquare)
    costs = 4 * request.ranks(faces) + 0.3 * np.linalg.norm(faces.foot - plot.entrance, axis=1)
    for n in best_first(np.where(request.ranks(faces) < 1, costs, np.inf)):
        point = faces.foot[n] + UP * (faces.rise[n] - LINTEL)
        scale = min(request.scales[0], faces.width[n] / np.ptp(ENTRIES[request.name].room[1]))
        yield Spot([Item(request.name, point, faces.turn[n], scale)], Taken.PARAPET | OFF_THE_LAND)


def along_copings(plot: Plot, request: Request) -> Iterator[Spot]:
    """Along the outer edges of the lowest flat roofs that the street sees."""
    faces = plot.edges(plot.cells.terrace & ~plot.unsquare)
    faces, despite = faces[~faces.hidden & (faces.cell[:, 2] < 2)], Taken.PARAPET | Taken.BODY | Taken.OPENING
    if len(faces):
        free = plot.space.is_free(boxes_of_items(_along_heads(request.name, faces), plot.face), despite)
        if free.sum() > 4:
            yield Spot(_along_heads(request.name, faces[free]), despite)


def in_gateway(plot: Plot, request: Request, storeys: range = range(1)) -> Iterator[Spot]:
    """Under the head of an archway, if that is on one of these storeys."""
    mouths = plot.sides((plot.cells.use == PORCH) & above(plot.cells.inside), plot.cells.use == OUTSIDE)
    for turn in request.turns:
        if len(mouth := mouths[(mouths.turn == turn) & np.isin(mouths.cell[:, 2], storeys)]):
            yield Spot(_along_heads(request.name, mouth), ~Taken.DRESSING)


def round_towers(plot: Plot, request: Request, corner: str) -> Iterator[Spot]:
    """A ring at the highest floor of each that has room for one."""
    cells = plot.cells
    drums = [tower for tower in plot.towers if tower.roof in DOMES and tower.area > 4 and len(plot.towers) > 1]
    for tower in (each for each in plot.towers if each not in drums):
        own = cells.window.covered_by([tower])[..., None] & cells.inside
        for storey in reversed(range(tower.storeys - (tower.roof != "flat"))):
            ring = plot.sides(own & (np.arange(cells.window.height) == storey), cells.use == OUTSIDE)
            if len(ring) <= tower.x1 - tower.x0 + tower.y1 - tower.y0:
                break
            items, (_, ends) = _along_heads(request.name, ring), ring.marked((0.5,))
            for n in range(len(ring) if tower.shape == "square" else 0):
                if ((ring.cell == ring.cell[n]).all(axis=1) & (ring.turn == (ring.turn[n] + 1) % 4)).any():
                    items.append(Item(corner, ends[n] + UP * ring.rise[n], ring.turn[n]))
            yield Spot(items, Taken.OPENING | Taken.PARAPET | OFF_THE_LAND, tower)


def along_floors(plot: Plot, request: Request) -> Iterator[Spot]:
    """Along one side at every upper floor, wherever there is room."""
    walls, despite = plot.walls[~plot.is_top(plot.walls)], Taken.OPENING | OFF_THE_LAND
    for turn in request.turns:
        if len(faces := walls[walls.turn == turn]):
            free = plot.space.is_free(boxes_of_items(_along_heads(request.name, faces), plot.face), despite)
            yield from [Spot(_along_heads(request.name, faces[free]), despite)] if free.sum() > 1 else ()


def on_cap(plot: Plot, request: Request) -> Iterator[Spot]:
    """A hub under the eaves of the highest block, with all that turns on it over people's heads."""
    low, high = plot.box_of(plot.towers[0])
    hub, reach = np.append((low + high)[:2] / 2, high[2] - 0.35), ENTRIES[request.name].room[2][1]
    largest = min((hub[2] - plot.on_land(hub)[2] - HEADROOM - 0.1) / reach, _LARGEST_SAILS * request.scales[0])
    for turn in request.turns:
        for scale in (largest * share for share in (1, 0.8, 0.62) if largest * share >= _SMALLEST_SAILS):
            item = Item(request.name, hub + OUT[turn] * (high - low) / 2, turn, scale)
            yield Spot([item], Taken.EAVES | Taken.OPENING | Taken.PARAPET | Taken.FIXTURE | OFF_THE_LAND)


def at_millrace(plot: Plot, request: Request) -> Iterator[Spot]:
    """An axle through a pier, or a blank wall, of the lowest storey."""
    faces, points = plot.outline[plot.outline.piece >= 0].marked((0.5, 0))
    points, drop = plot.on_land(points), -ENTRIES[request.name].room[2][0]
    costs = (
        4 * request.ranks(faces, RIGHT_FIRST) + 0.3 * faces.off(points, plot.middle) + np.resize([0, 0.8], len(faces))
    )
    for n in best_first(costs):
        for scale in request.scales:
            axle, turn = points[n] + UP * drop * scale, faces.turn[n]
            bearing = axle + 0.45 * OUT[turn] + np.array([[-0.2], [0.2]])
            is_walled = plot.is_solid(axle - 0.05 * OUT[turn] + 0.3 * ALONG[turn])
            if is_walled and plot.space.is_free(bearing[None], Taken.EAVES | OFF_THE_LAND)[0]:
                yield Spot([Item(request.name, axle, turn, scale)], Taken.EAVES | Taken.OPENING | Taken.PATH)
