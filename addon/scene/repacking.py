"""Changing a packed building with no unpacking. One that equals a fresh one simply gets the changed one's instances."""

from collections.abc import Generator
from typing import Any

import numpy as np

from ...engine.building.file import Building
from ...engine.looks.appearance import items_of
from ...engine.steps import pause
from ..kits.looks import AnyKit, Found, looks_of, making_meshes
from ..kits.worn import Worn
from .building import SceneBuilding
from .instancer import instances_of, regroup, set_instances
from .lights import relight
from .piece_objects import instance_matrices, worn_columns
from .record import record
from .untouched import References, untouched_instancer, untouched_worn

_ROUNDING = 2e-3  # metres, that reading a pose back may move it


def checking_freshness(standing: SceneBuilding, references: References, found: Found) -> Generator[None, None, bool]:
    """Whether it is packed whole, and just as placing it again would make it."""
    if standing.objects or len(standing.instancers) != 1:
        return False
    yield from standing.during(pause())
    looks, which = looks_of(standing.kit, building := standing.building)
    wanted = yield from standing.during(making_meshes(looks, found))
    (instancer,), which = standing.instancers, which[standing.rows]
    prototypes, columns = instances_of(instancer)
    pairs = set(zip(columns["prototype"].tolist(), which.tolist(), strict=True))
    poses = instance_matrices(worn_columns(standing.items, building.grid, wanted, which))
    return (
        not columns["locked"].any()
        and np.allclose(poses, standing.matrices, rtol=0, atol=_ROUNDING)
        and np.allclose(np.array(standing.placed(instancer)), np.eye(4))
        and all(prototypes.get(number) == wanted[look] for number, look in pairs)
        and all(untouched_worn(worn, found.inspector) for worn in wanted)
        and untouched_instancer(instancer, standing.root, references)
    )


def repack(
    standing: SceneBuilding, building: Building, kit: AnyKit, worn: list[Worn], which: np.ndarray, like: Any
) -> None:
    """`like` is as for `new_instancer`."""
    (instancer,) = standing.instancers
    regroup(instancer, worn, like)
    set_instances(instancer, worn, which, worn_columns(items_of(building), building.grid, worn, which))
    record(standing.root, building, kit)
    relight(standing.root, building)
