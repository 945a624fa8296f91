"""The traits that a building has, from the cells and the states that its pieces are made from."""

from collections import Counter

import numpy as np

from ..building.grid import Grid
from ..building_types import TYPES
from ..graph import regions
from ..massing import Cells, Massing
from ..massing.blocks import MAIN_KINDS, unmirrored
from ..massing.roofs import roof_of
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, STATE, WINDOWS, Slot
from .parts import PARTS, tower_columns
from .sizes import footprint, size_of
from .traits import TRAITS, height_of

# The slot state of each part that is made of pieces.
PART_STATES = {name: STATE[part.state] for name, part in PARTS.items() if part.state}

STACKED_TYPES = ("tower", "temple", "skyscraper")
_WIDEST_TOWER = 6  # cells


def towers_of(cells: Cells) -> list[np.ndarray]:
    """The columns of each compact part that rises over a larger one, unless it is only that one's next tier."""
    indoor, covered, found = cells.indoor, cells.indoor > 0, list[np.ndarray]()
    rim = covered & ~np.all([np.roll(covered, way, axis) for way in (-1, 1) for axis in (0, 1)], axis=0)
    for level in np.unique(indoor[covered])[:-1]:
        labels, beneath = regions(indoor > level), regions(indoor >= level)
        for label in np.unique(labels[labels >= 0]):
            part = labels == label
            short, long = np.sort(np.ptp(np.argwhere(part), axis=0) + 1)
            share = part.sum() / (beneath == beneath[part][0]).sum()
            slender = long <= min(_WIDEST_TOWER, short + 1, indoor[part].max() - (share > 0.25))
            apart = share <= 0.5 if (part & rim).any() else share < 0.25
            if slender and apart and not any((part & other).any() for other in found):
                found.append(part)
    return found


def storeys_of(cells: Cells, towers: list[np.ndarray], building_type: str | None) -> int:
    """Towers apart. In a type that is a tower itself, the largest counts if the rest is no more than its annexe."""
    rest = int(cells.indoor[~np.any([*towers, cells.indoor == 0], axis=0)].max(initial=1))
    tallest = int(cells.indoor[max(towers, key=np.sum)].max()) if towers and building_type in STACKED_TYPES else 0
    return tallest if tallest > rest + 2 else rest


def sides_of(cells: Cells, index: np.ndarray) -> frozenset[str]:
    """Where in a building a place lies, given as an index into its columns."""
    columns = np.argwhere(cells.indoor > 0)
    x, y = (index + 0.5 - columns.min(axis=0)) / (np.ptp(columns, axis=0) + 1)
    tests = {"left": x < 0.4, "right": x > 0.6, "back": y < 0.4, "front": y > 0.6}
    sides = {side for side, holds in tests.items() if holds}
    return frozenset(sides | ({"centre", "top"}, set[str](), {"corner"})[len(sides)])


def _yes_no(condition: object) -> str:
    return "yes" if condition else "no"


def _roof_form(massing: Massing, pitched: np.ndarray) -> dict[str, str]:
    """Each block's form counts for the columns where the roof really has its shape."""
    cells, unclaimed, areas = massing.cells, pitched.copy(), Counter[str]()
    for block in unmirrored(massing.blocks):
        area = cells.window.area(block)
        rise, ridge = roof_of(block.roof, *unclaimed[area].shape)
        agrees = unclaimed[area] & (cells.corners[area] == 2 * block.storeys + rise).all(axis=-1)
        agrees &= cells.ridge[area] == ridge
        # With no room for its flat top, a mansard is a hipped roof.
        roof = "hipped" if block.roof == "mansard" and min(ridge.shape) <= 2 else block.roof
        areas.update({form: int(agrees.sum()) for form in TRAITS["roof form"] if form in roof})
        unclaimed[area] &= ~agrees
    return {"roof form": areas.most_common(1)[0][0]} if areas.total() else {}


def measure_shape(massing: Massing) -> dict[str, str]:
    """Towers add no storeys, and their roofs do not count."""
    cells = massing.cells
    main = (cells.indoor > 0) & ~tower_columns(massing)
    if not any(block.kind in MAIN_KINDS for block in massing.blocks) or not main.any():
        main = cells.indoor > 0
    storeys, pitched = int(cells.indoor[main].max(initial=1)), main & ~cells.terrace
    traits = {"height": height_of(storeys), "storeys": str(storeys), "roof": "flat"}
    if 2 * pitched.sum() > main.sum():
        traits |= {"roof": "pitched", **_roof_form(massing, pitched)}
    # A block and its mirror images count as one.
    distinct = {(b.kind, b.storeys, b.area, abs(b.x0 + b.x1), abs(b.y0 + b.y1)) for b in massing.blocks}
    if len(distinct) >= 5:
        traits["design"] = "elaborate"
    elif not cells.porch.any():
        traits["design"] = "simple"
    return traits | {name: _yes_no(part.stands(massing)) for name, part in PARTS.items() if part.stands}


def measure_massing(massing: Massing, grid: Grid, building_type: str | None) -> dict[str, str]:
    """The type is a name for the plan, not a measurement; it sets the scale for size."""
    if not building_type:
        return measure_shape(massing)
    size = size_of(footprint(massing, grid), TYPES[building_type])
    return measure_shape(massing) | {"type": building_type, "size": size}


def measure_facades(roles: np.ndarray, states: np.ndarray) -> dict[str, str]:
    facade = states[IS_FACADE[roles]]
    # Balcony doors add to the glazing, but are not windows by themselves.
    glazed = (WINDOWS[facade] | (facade == Slot.BALCONY)).mean() if WINDOWS[facade].any() else 0
    windows = TRAITS["windows"][np.searchsorted([0, 0.28, 0.62], glazed)]
    return {"windows": windows} | {name: _yes_no(state in states) for name, state in PART_STATES.items()}


def measure(order: SlotOrder, states: np.ndarray, grid: Grid, building_type: str | None) -> dict[str, str]:
    return measure_massing(order.massing, grid, building_type) | measure_facades(order.roles, states)
