"""The soundness of a building where it stands. Its walk starts from the real land."""

from collections.abc import Generator

import numpy as np

from ..building.file import Building
from ..catalogue import CLASS_NAMES, HALF_EXTENTS, IS_SLAB
from ..catalogue.groundworks import STEPS_NAMED
from ..shaping import stances_of
from ..soundness import Fault, Report, checking_steps
from ..steps import finish
from .land import Land, site_of
from .platform import Platform, items_named
from .router import IS_STEPS, is_level, reaches_land
from .siting import points_under


def _cut_off(platform: Platform, land: Land) -> np.ndarray:
    """The ports on the platform's rim that are neither level with the land, nor at the head of steps that reach it."""
    building, turns = platform.building, platform.rim[:, 2]
    sides = items_named("steps", platform.ports, turns)
    served = np.array([is_level(platform, land, stance) for stance in stances_of(building, sides)], bool)
    steps = building.dressing[IS_STEPS[building.dressing.classes] & building.dressing.is_square]
    for index, position, turn, stance in zip(
        steps.classes, steps.positions, steps.turns, stances_of(building, steps), strict=True
    ):
        entry = STEPS_NAMED[CLASS_NAMES[index]]
        if reaches_land(entry, stance, land, building.grid.wall / 2):
            served |= (np.abs(platform.ports - position).sum(axis=1) < HALF_EXTENTS[index, 1] - 100) & (turns == turn)
    return platform.ports[~served]


def checking_on_site(building: Building) -> Generator[None, None, Report]:
    site, pieces = site_of(building), building.pieces
    if not site.land or not (IS_SLAB[pieces.classes] & pieces.is_square).any():
        return (yield from checking_steps(pieces, building.grid))
    platform = Platform(building, site)
    report = yield from checking_steps(pieces, building.grid, _cut_off(platform, site.land))
    if site.land.heights(points_under(platform)).max() < platform.height + building.grid.slab / 2:
        return report
    lowest = np.flatnonzero(IS_SLAB[pieces.classes] & (pieces.positions[:, 2] == platform.floor))
    return Report(
        (*report.faults, Fault("clean", "the ground comes through a floor", tuple(lowest.tolist()))), report.rooms
    )


def check_building(building: Building) -> Report:
    """As `check`, and on the land that the building was fitted to, if any."""
    return finish(checking_on_site(building))
