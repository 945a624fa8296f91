"""Where the grammar puts entrances and stairs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..catalogue.stairs import STAIRS
from ..massing import FRONT, Access, Massing
from ..massing.blocks import ENTRANCES
from ..massing.circulation import TOWER_STAIR, Circulation, shaft
from ..massing.window import beside

_MOST_STOREYS_OF_A_LONG_STAIR = 5
_BLOCKING = 9  # cells of walking that it is worth to keep a stair out of the entrance


def plan_access(massing: Massing, grand: bool, official: bool = False, near: Sequence[Access] = ()) -> Circulation:
    """The entrance goes in a gateway, or else at the front, in its middle or under a porch. Stairs start near it.

    Each goes as `near` one of its like as it can. Grand buildings get wider ones.
    """
    cells = massing.cells
    main, tall = massing.blocks[0], cells.indoor.max() > _MOST_STOREYS_OF_A_LONG_STAIR
    middle = main.x0 + main.x1 if main.x1 - main.x0 < 7 else 0  # in half cells
    slim = cells.indoor.max() > 2 * max(main.x1 - main.x0, main.y1 - main.y0)
    # In a narrow range, a long stair would leave a tower no room for its own.
    roomy = min(main.x1 - main.x0, main.y1 - main.y0) > 2
    rooms = cells.inside[..., 0]
    passage = (cells.indoor > 0) & ~rooms & ~beside(rooms, FRONT) & ~beside(rooms, FRONT + 2)

    def place_of_entrance(way: Access) -> tuple[float, ...]:
        off_centre = abs(2 * way.x + (way.kind == "door") - middle) / 2
        outside = cells.window.cell(way.x, way.y, way.turn, 1)
        misfit = off_centre + 0.75 * ((way.kind == "gate") != grand) - 1.5 * (cells.porch[outside] > 0)
        return not passage[outside], way.turn != FRONT, misfit, -way.y

    # Stairs are placed first, so this is where the entrance would be if none stood in its way.
    ground_floor = Massing(massing.blocks, replace(cells, use=cells.use * (np.arange(cells.window.height) == 0)))
    entrance = min(Circulation(ground_floor).options(), key=place_of_entrance, default=None)

    def walk_from_entrance(way: Access) -> float:
        if not entrance or way.kind not in STAIRS:
            return 0
        door, (steps, _) = cells.window.cell(entrance.x, entrance.y), shaft(way)
        flights = [cells.window.cell(way.x, way.y, way.turn, step) for step in steps]
        foot = cells.window.cell(way.x, way.y, way.turn, -1)
        in_the_way = any(y == door[1] and 0 <= door[0] - x <= (entrance.kind == "gate") for x, y in flights)
        behind_the_front = not all(beside(rooms, FRONT)[cell] for cell in flights)
        return abs(foot[0] - door[0]) + abs(foot[1] - door[1]) + 1.5 * behind_the_front + _BLOCKING * in_the_way

    def awkwardness(way: Access) -> tuple[float, ...]:
        is_entrance = way.kind in ENTRANCES
        alike = (other for other in near if (other.kind in ENTRANCES) == is_entrance)
        distance = min((abs(way.x - o.x) + abs(way.y - o.y) + (way[:4] != o[:4]) / 2 for o in alike), default=0)
        if is_entrance:
            return distance, *place_of_entrance(way)
        long = way.kind in STAIRS and len(STAIRS[way.kind].flights) > 1
        walk = walk_from_entrance(way) + (long != (grand and roomy and not tall))
        return distance, (way.kind == TOWER_STAIR) != slim, walk, way.y, way.x, -way.turn

    circulation = Circulation(massing, official=official)
    while options := circulation.options():
        circulation.add(min(options, key=awkwardness))
    return circulation
