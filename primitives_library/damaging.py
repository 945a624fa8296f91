"""Doing to a piece's solids what its damage says."""

import numpy as np

from ..engine.conditions.damage import NO_DAMAGE
from ..engine.conditions.kinds import IS_SHEET, IS_TRACE
from .builders.mesh import MeshBuilder
from .marks import breaking, growth, snow, wear, windows
from .marks.probing import is_of


def damaged(mesh: MeshBuilder) -> MeshBuilder:
    """What would break with the piece goes on before the cut, and what settles on the remains after it."""
    spec, damage = mesh.spec, mesh.spec.damage
    if damage.gone:
        mesh.solids, mesh.hulls = [], []
    if damage == NO_DAMAGE or not mesh.solids:
        return mesh
    rng, is_sheet = np.random.default_rng([spec.entry.building_id, damage.seed]), is_of(spec, IS_SHEET)
    breaking.strip_plaster(mesh)
    if damage.panes:
        windows.mark_openings(mesh, rng)
    is_worn = damage.wear and spec.style.detailed
    steps = (
        (damage.snow and is_sheet, snow.blanket),
        (damage.tops, breaking.break_down),
        (damage.timbers, breaking.bare_timbers),
        (is_worn and not is_sheet, wear.age_wall),
        (is_worn and is_sheet and not damage.snow, wear.age_roof),
        (is_worn, wear.cloud_glass),
        (damage.moss and not damage.snow, growth.moss),
        (damage.snow and not (is_of(spec, IS_TRACE) and not spec.entry.rigid), snow.caps),
        (damage.ivy, growth.climb),
    )
    for wanted, step in steps:
        if wanted and (mesh.solids or step is breaking.bare_timbers):
            step(mesh, rng)
    return mesh
