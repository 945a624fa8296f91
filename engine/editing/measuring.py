"""The traits of any building, measured from its pieces."""

from dataclasses import replace

import numpy as np

from ..brief.traits import measure_facades, measure_massing
from ..building.file import Building
from ..massing import Massing
from ..massing.outline import massing_of_volume
from ..massing.volume import Volume
from ..slots.order import Walk
from ..slots.states import FACADE_ROLES
from .site import Site, fillings_standing, sites_of
from .standing import Standing


def standing_facades(walk: Walk, standing: Standing) -> tuple[dict[str, str], float]:
    """Their traits, and the share of them that stands."""
    stands = standing.states[sites_of(walk)] > 0
    traits = measure_facades(walk.roles[stands], fillings_standing(walk, standing)[stands])
    return traits, float(stands[np.isin(walk.roles, FACADE_ROLES)].mean())


def measure_building(building: Building, building_type: str | None = None) -> tuple[dict[str, str], Volume]:
    """A stored massing is ignored, so that all sources are measured alike. A missing roof counts as flat."""
    site = Site(replace(building, massing=None))
    volume, known, _ = site.survey()
    volume.corners[~known] = 2 * volume.storeys[~known, None]
    massing: Massing = massing_of_volume(volume)
    traits = measure_massing(massing.blocks, Volume.of(massing), building_type)
    if not massing.blocks:
        return traits | {"windows": "no"}, volume
    return traits | standing_facades(Walk(massing), site.standing)[0], volume
