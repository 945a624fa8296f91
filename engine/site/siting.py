"""The last step of dressing a building that has a site: groundworks, and setting things down on the land."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, NET_EXTENTS, class_mask
from ..catalogue.dressing import DRESSING, RAISING
from ..dressing.space import IS_RULED, boxes_of_items, items_of
from ..shaping.on_site import FOLLOWS_THE_SLOPE, IS_GROUNDWORK, STANDS_ON_LAND
from ..shaping.roofs import roofs_of
from ..shaping.rounds import leans_of
from .bounds import allowed
from .footprint import within_cells
from .groundworks import Groundworks
from .land import Land, site_of, with_site
from .platform import Platform
from .polygons import as_complex

# Metres that the land may rise above a building's zero: less than its floor does.
_MOST_OVER_ZERO = 0.06

# It was made for level land, and groundworks take its place.
_IS_PODIUM = class_mask(*(entry.name for entry in DRESSING if entry.kind in RAISING))
_CORNERS = np.indices((2, 2)).reshape(2, -1).T


def points_under(platform: Platform) -> np.ndarray:
    """Closely spaced, over all of its platform and out to the faces of its walls."""
    building, columns = platform.building, platform.deck | platform.floored
    shares = np.linspace(0, 1, 9)
    points = within_cells(platform.vertices, np.stack(np.meshgrid(shares, shares), -1).reshape(-1, 2))[columns].ravel()
    walls, face = platform.outline(columns), building.grid.wall / 2 + 0.02
    along = walls.along(np.linspace(0, 1, 13)) + walls.vectors[:, None] / np.abs(walls.vectors)[:, None] * np.linspace(
        -face, face, 13
    )
    points = np.append(points, along + face * walls.outward[:, None])
    if not building.massing or all(block.profile in ("plumb", "jettied") for block in building.massing.blocks):
        return points
    # A wall that leans spreads at its foot.
    roofs = roofs_of(building.massing, building.grid)
    for lean in leans_of(layout := roofs.layout, roofs)[0]:
        x, y, across, deep = layout.box_of(lean.block)
        own = points - complex(x, y)
        own = own[(np.abs(own.real) < across + 2 * face) & (np.abs(own.imag) < deep + 2 * face)]
        points = np.append(points, complex(x, y) + own.real * lean.levels[0][2] + 1j * own.imag * lean.levels[0][3])
    return points


def _boxes(items: Pieces, building: Building) -> np.ndarray:
    """(n, 2, 3) in metres."""
    grid, half, ruled = building.grid, items.half_extents(), IS_RULED[items.classes]
    boxes = grid.to_metres(np.stack([items.positions - half, items.positions + half], axis=1))
    if ruled.any():
        boxes[ruled] = boxes_of_items(items_of(items[ruled], grid), grid.wall / 2)
    return boxes


def on_the_land(items: Pieces, platform: Platform) -> np.ndarray:
    """A mask of those that stand on neither the platform nor a floor."""
    x, y = platform.columns_at(items.positions).clip(0, np.array(platform.deck.shape) - 1).T
    is_aloft = platform.floored[x, y] & (items.positions[:, 2] > platform.floor - CELL / 8)
    return STANDS_ON_LAND[items.classes] & ~platform.deck[x, y] & ~is_aloft


def set_down(items: Pieces, building: Building, land: Land) -> Pieces:
    """What is low follows the slope from its middle. What is tall stands plumb, and sinks in to its lowest corner."""
    grid, boxes = building.grid, _boxes(items, building)
    pushes = as_complex(grid.pushes_at(items.positions))
    corners = boxes[:, _CORNERS[:, 0], 0] + 1j * boxes[:, _CORNERS[:, 1], 1] + pushes[:, None]
    feet = grid.to_metres(items.positions)
    middles = as_complex(feet) + pushes
    # Where the land is no plane, it too sinks until no corner is in the air.
    slopes = land.slopes(middles, 1.0) * FOLLOWS_THE_SLOPE[items.classes]
    tilts = (slopes.conj()[:, None] * (corners - middles[:, None])).real
    feet[:, 2] = np.minimum((land.heights(corners) - tilts).min(axis=1), land.heights(middles))
    # As each kind was placed: only a trace's scale counts toward the height of its box.
    halves = NET_EXTENTS[items.classes, 2] * np.where(IS_RULED[items.classes], 1, items.scales[:, 2])
    heights = np.rint(grid.to_units(feet)[:, 2] + halves) + 0.0
    positions = np.column_stack([items.positions[:, :2], heights])
    return replace(items, positions=positions, floors=(heights // CELL).astype(int))


def _raised(building: Building, metres: float) -> Building:
    """With its land where it was."""
    (x, y, z), site = building.location, site_of(building)
    site = replace(site, land=site.land and site.land.lowered(metres))
    return with_site(replace(building, location=(x, y, round(z + metres, 4))), site)


def sited(building: Building) -> Building:
    """With new groundworks. A building that has grown into the hill is raised clear of it."""
    if not (site := site_of(building)) or not len(building.pieces):
        return building
    dressing, works = building.dressing[~IS_GROUNDWORK[building.dressing.classes]], None
    platform = Platform(building, site)
    if site.land:
        dressing = dressing[~_IS_PODIUM[dressing.classes]]
        if (over := site.land.heights(points_under(platform)).max() - platform.height) > _MOST_OVER_ZERO:
            site = site_of(building := _raised(building, round(float(over), 2)))
        assert site.land
        works = Groundworks(building, site, site.land)
    outdoors = on_the_land(dressing, platform)
    free = np.ones(len(dressing), bool)
    if outdoors.any():
        boxes = _boxes(dressing[outdoors], building)
        boxes[:, 0, 2] = platform.height
        free[outdoors] = allowed(platform, works.plans if works else [], boxes)
    if not works:
        return replace(building, dressing=dressing[free])
    grounded = set_down(dressing[outdoors & free], building, works.land) if (outdoors & free).any() else NO_PIECES
    return replace(building, dressing=dressing[~outdoors] + grounded + works.items())
