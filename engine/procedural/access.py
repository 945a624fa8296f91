"""Where the grammar puts entrances and stairs."""

from collections.abc import Sequence

from ..catalogue.stairs import STAIRS
from ..massing import FRONT, Access, Massing
from ..massing.blocks import ENTRANCES
from ..massing.circulation import TOWER_STAIR, Circulation
from ..massing.window import beside

_MOST_STOREYS_OF_A_LONG_STAIR = 5


def plan_access(massing: Massing, grand: bool, official: bool = False, near: Sequence[Access] = ()) -> Circulation:
    """The entrance goes in a gateway, or else at the front, in its middle or under a porch. Stairs go at the back.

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

    def awkwardness(way: Access) -> tuple[float, ...]:
        is_entrance = way.kind in ENTRANCES
        alike = (other for other in near if (other.kind in ENTRANCES) == is_entrance)
        distance = min((abs(way.x - o.x) + abs(way.y - o.y) + (way[:4] != o[:4]) / 2 for o in alike), default=0)
        if is_entrance:
            off_centre = abs(2 * way.x + (way.kind == "door") - middle) / 2
            outside = cells.window.cell(way.x, way.y, way.turn, 1)
            misfit = off_centre + 0.75 * ((way.kind == "gate") != grand) - 1.5 * (cells.porch[outside] > 0)
            return distance, not passage[outside], way.turn != FRONT, misfit, -way.y
        long = way.kind in STAIRS and len(STAIRS[way.kind].flights) > 1
        unusual = long != (grand and roomy and not tall), (way.kind == TOWER_STAIR) != slim
        # A small house has no room to spare in its middle.
        return distance, *unusual, way.y, abs(2 * way.x + 1 - middle) * (1 if grand else -1), way.x, -way.turn

    circulation = Circulation(massing, official=official)
    while options := circulation.options():
        circulation.add(min(options, key=awkwardness))
    return circulation
