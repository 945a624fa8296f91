"""What conditions leave on the faces of what still stands: wear, boards, ivy, moss, snow and light."""

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, HALF_EXTENTS, IS_DOOR, IS_ROOF, class_mask, turned
from .damage import MOST_WEAR, PANES, Damage
from .footprint import Footprint, Lookup, half_heights
from .kinds import (
    IS_BLANK,
    IS_DORMER,
    IS_FALSE_FRONT,
    IS_INNER,
    IS_MAIN_DOOR,
    IS_OUTER_WALL,
    IS_PANEL,
    IS_SHEET,
    IS_TRACE,
    IS_WINDOW,
)
from .noise import chance, noise, ranks
from .strengths import Strengths

_IS_BARRED = class_mask("barred_window")
_SEEDS = 4
_IVY_STEP = CELL // 4
_ALONG = np.array([(0, -1, 0), (0, 0, 0), (0, 1, 0)])
_CORNERS = np.array([(-1, -1, 0), (-1, 1, 0), (1, -1, 0), (1, 1, 0)])


def wear_of(strengths: Strengths) -> float:
    """Other conditions imply some age."""
    shares = {"old": 1.0, "ruined": 0.6, "abandoned": 0.3}
    return max(strengths.get(name, 0) * share for name, share in shares.items())


def _is_outdoors(items: Pieces, footprint: Footprint, cover: Lookup) -> np.ndarray:
    """Whether snow can reach each, or the ledges of a wall's outer face."""
    walls = IS_OUTER_WALL[items.classes]
    cells = footprint.cells(items.positions[:, :2] + walls[:, None] * DIRECTIONS[items.turns] * CELL / 2)
    clear = cover(cells) <= items.positions[:, 2] + half_heights(items) * ~walls
    return (clear | IS_ROOF[items.classes]) & ~IS_INNER[items.classes]


def _panes(items: Pieces, footprint: Footprint, strengths: Strengths, seed: int) -> np.ndarray:
    """Indices into PANES. Each share is exact, so that a hut with two windows shows it too."""
    abandoned, ruined, lit = (strengths.get(name, 0) for name in ("abandoned", "ruined", "lit"))
    doors = IS_DOOR[items.classes] & IS_OUTER_WALL[items.classes]
    windows = (IS_WINDOW | IS_DORMER)[items.classes] & ~doors
    luck, panes = chance(items.positions, seed, "panes"), np.zeros(len(items), int)
    for turn in range(4):
        own = windows & (items.turns == turn)
        luck[own] = np.searchsorted(np.sort(luck[own]), luck[own]) / max(own.sum(), 1)
    # Nobody boards up all of a tall building.
    storeys = (items.positions[:, 2] - footprint.land) / CELL
    boarded = np.maximum(strengths.get("boarded", 0) * 0.9, abandoned * np.interp(storeys, (4, 10), (1.05, 0.45)))
    for name, where in (
        ("lit", (windows | doors) & (luck < 0.3 + 0.7 * lit) & bool(lit)),
        ("broken", windows & (luck < 1.6 * max(abandoned, ruined)) & ((luck >= lit) | (not lit))),
        ("gone", (windows | doors) & (luck < 1.2 * ruined) & ((luck >= lit / 2) | (not lit))),
        ("boarded", windows & ~_IS_BARRED[items.classes] & (luck < boarded) & ((luck >= lit / 2) | (not lit))),
        ("broken", windows & (luck < strengths.get("smashed", 0) * (0.4 if "boarded" in strengths else 0.9))),
    ):
        panes[where] = PANES.index(name)
    # Where there are few windows, holes in the walls are boarded over.
    if footprint.has_few_windows:
        panes[IS_BLANK[items.classes] & (luck < 0.4 * abandoned)] = PANES.index("boarded")
    ways_in = footprint.pieces[footprint.is_entrance]
    if abandoned and len(ways_in):
        main = ways_in.positions[np.lexsort((ways_in.positions[:, 1], IS_MAIN_DOOR[ways_in.classes]))[-1]]
        panes[doors & (luck < abandoned) & (items.positions != main).any(axis=1)] = PANES.index("boarded")
    return panes


def _vigour(points: np.ndarray, footprint: Footprint, strength: float, seed: int) -> np.ndarray:
    """At (..., 2) points in plan: from 0 where nothing grows to 1. Plants favour the front, where they will be seen."""
    edge, wavelength = footprint.edge[0], 1.2 * CELL + 0.15 * footprint.height
    if not len(edge):
        return np.zeros(points.shape[:-1])
    plan = np.vstack([edge, points.reshape(-1, 2)])
    field = noise(plan, wavelength, seed, "ivy") + 0.35 * noise(plan, 0.6 * CELL, seed, "shoots")
    share, bare = ranks(field[len(edge) :], field[: len(edge)][footprint.edge[1] < 2]), 0.85 - 0.9 * strength
    return ((share - bare) / (1 - bare)).reshape(points.shape[:-1])


def _plan_of(items: Pieces, shares: np.ndarray) -> np.ndarray:
    """(items, points, 2), from (points, 3) shares of their half boxes."""
    own = shares * HALF_EXTENTS[items.classes, None]
    return (items.positions[:, None] + turned(own, items.turns[:, None]))[..., :2]


def _ivy(items: Pieces, footprint: Footprint, strength: float, seed: int) -> np.ndarray:
    """(n, points) heights about each item's centre. They are read from one field in plan, so ivy never starts aloft."""
    halves, vigour = HALF_EXTENTS[items.classes], _vigour(_plan_of(items, _ALONG), footprint, strength, seed)
    tallest = min(footprint.height, 0.6 * footprint.height + 1.2 * CELL) * (0.25 + 0.8 * strength)
    heights = (
        footprint.land
        + np.where(vigour > 0, tallest * np.abs(vigour) ** 0.6, 3 * CELL * vigour)
        - items.positions[:, 2:]
    )
    reach = halves[:, 2:] + 3 * _IVY_STEP
    heights = (np.rint(heights / _IVY_STEP) * _IVY_STEP).clip(-reach, reach)
    # Walls that are wholly covered are all alike.
    return np.where((heights > halves[:, 2:]).all(axis=1, keepdims=True), reach, heights).astype(int)


def marks_of(
    items: Pieces, footprint: Footprint, cover: Lookup, strengths: Strengths, seed: int
) -> tuple[list[Damage], np.ndarray]:
    """The distinct ones, and which each item has. `cover` gives the height of what still roofs each cell."""
    classes, positions, growth = items.classes, items.positions, strengths.get("overgrown", 0)
    outdoors, walls = _is_outdoors(items, footprint, cover), IS_OUTER_WALL[classes]
    roofs = IS_SHEET[classes] & outdoors
    panes = _panes(items, footprint, strengths, seed)
    exposure = MOST_WEAR + 0.5 + 1.6 * noise(positions, 1.5 * CELL, seed, "wear")
    weathered = walls | roofs | IS_FALSE_FRONT[classes] | (IS_INNER[classes] & ("ruined" in strengths))
    wear = weathered * np.ceil(wear_of(strengths) * exposure).clip(max=MOST_WEAR)
    ivy, moss = np.zeros((len(items), len(_ALONG)), int), np.zeros((len(items), len(_CORNERS)), int)
    if growth:
        ivy = _ivy(items, footprint, growth, seed)
        vigour = _vigour(_plan_of(items, _CORNERS), footprint, growth, seed)
        moss = np.rint(growth * (1 + 4 * vigour)).clip(0, 4) * roofs[:, None]
    climbed = (IS_PANEL & ~IS_INNER)[classes] & (ivy.max(axis=1) > -HALF_EXTENTS[classes, 2]) & bool(growth)
    snow = outdoors * np.ceil(strengths.get("snowy", 0) * 8) * 4
    varies = (wear > 0) | climbed | (panes > 0) | IS_TRACE[classes]
    # Ivy's shoots run on from storey to storey, so a climbed wall has the seed of its place in plan.
    places = np.where(climbed[:, None], positions * [1, 1, 0], positions)
    # The squares of a chessboard draw from different seeds, so that no two neighbours are marked alike.
    luck = (chance(places, seed) + (places // CELL).sum(axis=1) % 2) / 2
    rows = np.column_stack([panes, wear, snow, varies * luck * _SEEDS, climbed, moss, ivy * climbed[:, None]])
    distinct, which = np.unique(rows.astype(int), axis=0, return_inverse=True)
    damages = []
    for pane, worn, deep, own, has_ivy, *plants in distinct.tolist():
        mossy, heights = tuple(plants[: len(_CORNERS)]), tuple(plants[len(_CORNERS) :])
        damages.append(
            Damage(panes=PANES[pane], wear=worn, ivy=heights * has_ivy, moss=mossy * any(mossy), snow=deep, seed=own)
        )
    return damages, which.ravel()
