"""A row of houses: a block for each, with its own stair and front door, and party walls between."""

import numpy as np

from ...brief.document import is_detailed
from ...brief.ground import size_in_cells
from ...brief.roles import BODY, UNIT
from ...massing import FRONT, MAX_STOREYS, REACH, Access, Massing
from ...massing.blocks import ENTRANCES
from ...massing.circulation import Circulation
from .draft import Draft, roofed


def conform_units(draft: Draft) -> None:
    """The first of them is in the middle, since the main block is where towers and porches go."""
    if "units" not in draft.brief:
        return
    brief, main, rng = draft.brief, draft.main, draft.rng
    count = min(brief["units"], 2 * REACH - 2)
    cells = round(brief["width"] / count / draft.grid.bay) if "width" in brief else 2
    width, depth = min(max(cells, 1), (2 * REACH - 2) // count), min(max(size_in_cells(main)[1], 3), 4)
    form, storeys = draft.form, draft.storeys
    if count == 1 and len(draft.having(*BODY)) == 1:
        return
    ridge = rng.choice("xy") if form in ("gabled", "gambrel") and width > 1 else "x"
    # Neighbours differ in height, unless the brief counts their storeys or lists what they share.
    is_free = not brief.keys() & {"storeys", "rise"} and storeys > 2 and not is_detailed(brief)
    phase = rng.randrange(2)
    houses = [
        main._replace(
            kind="body",
            x0=width * n,
            x1=width * (n + 1),
            y0=0,
            y1=depth,
            shape="square",
            name=f"{UNIT} {n + 1}",
            storeys=min(storeys - (is_free and (n + phase) % 2 and count > 1), MAX_STOREYS),
            profile="jettied" if main.profile == "jettied" else "plumb",
        )
        for n in range(count)
    ]
    houses.sort(key=lambda each: (-each.storeys, abs(each.x0 + each.x1 - width * count)))
    draft.blocks = tuple(roofed(each, form, ridge) for each in houses)


def party_walls(massing: Massing) -> np.ndarray:
    """(2, x, y, storey): whether one parts a cell from the next along each axis."""
    window, houses = massing.cells.window, [block for block in massing.blocks if block.name.startswith(UNIT)]
    number = np.zeros(window.plan, int)
    for n, block in enumerate(houses, 1):
        number[window.area(block)] = n
    number[window.covered_by(block for block in massing.blocks if block.kind == "tower")] = 0
    parted = [(number != (beside := np.roll(number, -1, axis))) & (number > 0) & (beside > 0) for axis in (0, 1)]
    return np.broadcast_to(np.array(parted)[..., None], (2, *window.shape))


def with_row_access(massing: Massing) -> Massing:
    """Stairs go at the back. A massing that is no row is left as it is."""
    if not (walls := party_walls(massing)).any():
        return massing

    def parted(way: Access) -> bool:
        """Whether a party wall would run between a stair and its landing."""
        x, y = massing.cells.window.cell(way.x, way.y)
        return way.turn % 2 == 0 and bool(walls[0, x - (way.turn == 0), y, 0])

    def awkwardness(way: Access) -> tuple[int, ...]:
        if way.kind in ENTRANCES:
            return way.turn != FRONT, way.kind != "door", way.x
        return way.kind not in ("switchback", "spiral"), parted(way), way.y, -way.x

    circulation = Circulation(massing, walls=walls)
    while options := circulation.options():
        circulation.add(min(options, key=awkwardness))
    return circulation.massing()
