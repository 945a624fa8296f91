"""What goes in or round a wall's opening: leaves, frames, windows and shutters."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....engine.own_kits.entries import Measures
from ..inserts import misfit_in
from ..specimen import CLEAR, Specimen, tidy
from .found import Found, extent_of, found, is_arched
from .module import Module, upright


def _pose(specimen: Specimen, module: Module, turn: int | None) -> tuple[int, tuple[float, ...], bool]:
    """And whether it was modelled in its place on a wall, with the wall's pivot."""
    own = upright(specimen)[1]
    own = turn if turn is not None else module.turn if (module.turn - own) % 2 == 0 else own
    x, y, _ = (posed := specimen.posed(own)).centre
    middle = sum(module.body) / 2
    is_centred = module.snapped(y) is not None and not module.solid
    if is_centred and abs(x - module.line - middle) < 0.25 * module.cell and posed.bounds[0, 2] > -0.02 * module.storey:
        return own, (module.line, module.snapped(y) or 0, 0), True
    return own, (x - middle, y, posed.bounds[0, 2] * (abs(posed.bounds[0, 2]) > 0.03 * module.storey)), False


def _fits(insert: Measures, walls: Sequence[Measures], role: str) -> bool:
    return any(misfit_in(insert, wall) is not None for wall in walls if wall.role == role)


def as_insert(
    specimen: Specimen, module: Module, walls: Sequence[Measures], turn: int | None = None, chosen: str = ""
) -> Found | None:
    """It has to fit an opening of one of the `walls`, unless its role was `chosen` by hand."""
    thickness, width, height = upright(specimen)[0].size
    is_shutter = specimen.says("shutter shutters") or chosen == "shutters"
    if thickness > 0.7 * max(width, 0.4 * height) or width > (1.3 if is_shutter else 0.93) * module.cell:
        return None
    if not 0.15 < height / module.storey < 0.96 or specimen.says("banner flag shield roof sign vine"):
        return None
    turn, origin, in_place = _pose(specimen, module, turn)
    insert = specimen.posed(turn, origin)
    seen, window = insert.front(), insert.bounds[:, 1:]
    filled, (back, front) = seen.filled, insert.bounds[:, 0]
    if not filled.any():
        return None
    is_glazed = np.char.startswith(insert.swatches, CLEAR).any() or not filled[8:-8, 8:-8].all()
    is_ring = not filled[12:-12, 3:16].any() and filled[16].any()
    more: dict[str, Any] = {"arched": is_arched(filled), "closed": in_place}
    if in_place and front > module.body[1] and back > 0 and window[0, 1] > 0.15 * module.storey:
        is_shutter = is_shutter or not filled[12:-12].any()
    if is_shutter:
        if filled[14:-14].any():  # shut ones would hide every window
            return None
        roles, more["opening"] = ["shutters"], extent_of(~filled.any(axis=1)[:, None] | filled & False, window)
    elif is_ring:
        roles, hole = ["door_frame"], np.zeros_like(filled)
        hole[2:-2, 3:] = np.logical_and.accumulate(~filled[2:-2, 3:], axis=1)
        hole[:, :3] = hole[:, 3:4]
        more |= {"opening": extent_of(hole, window), "arched": is_arched(hole)}
    elif specimen.says("window"):
        roles = ["window_insert"]
    elif specimen.says("door gate"):
        roles = ["door_insert"]
    else:
        has_a_sill = filled[4:-4, :3].any(axis=1).all() and not (in_place and back > 0)
        stands = window[0, 1] < 0.1 * module.storey and filled.mean() > 0.75
        roles = ["door_insert"] * int(stands) + ["window_insert"] * int(is_glazed and filled.mean() > 0.3)
        roles *= int(has_a_sill)
    for role in [chosen] if chosen else roles:
        one = found(role, specimen, turn, tidy(*origin), insert.shares(seen), **more)
        if chosen or _fits(one.measures, walls, "door" if role.startswith("door") else "window_wall"):
            return one
    return None
