"""Telling walls, windows, doors, arches and parapets apart, by what can be seen through them."""

from typing import Any

import numpy as np

from ..rasters import Raster
from ..specimen import CLEAR, Specimen, tidy
from .found import Found, extent_of, found, is_arched
from .module import THIN, Module, line_of, upright

_PIXELS = 48
_EDGE = 2  # pixels, within which a chamfer or a joint may leave a gap
_WIDEST_DOOR = 0.74  # of a cell


def _window_of(module: Module, height: float) -> np.ndarray:
    return np.array([(-module.cell / 2, 0), (module.cell / 2, height)])


def _is_fancier_behind(wall: Specimen) -> bool:
    """Braces, shutters and sills are on a wall's outside."""
    beyond = wall.corners[..., 0].mean(axis=1)
    return bool((beyond < -1e-4).sum() > 1.1 * (beyond > 1e-4).sum())


def _panel_pose(specimen: Specimen, module: Module, turn: int | None) -> tuple[int, tuple[float, ...]]:
    panel, own = upright(specimen)
    backward, line = line_of(panel, module)
    own, line = own + 2 * backward, -line if backward else line
    back, front = module.body
    # A wall that is centred on its line, or flush with it, is as much at home the other way round.
    is_reversible = min(abs(front), abs(front + back)) < 0.01 * module.cell
    middle = line + (back + front) / 2
    is_reversed = is_reversible and _is_fancier_behind(specimen.posed(own, (middle, 0, 0)))
    if is_reversed if turn is None else (turn - own) % 4 == 2:
        own, line = own + 2, -middle - (back + front) / 2
    return own, (line, specimen.posed(own).centre[1], module.foot_of(specimen))


def _block_poses(specimen: Specimen, module: Module) -> list[tuple[int, tuple[float, ...]]]:
    """One for each face that is as wide as a cell. Its line is where it stands out most, above any plinth."""
    poses: list[tuple[int, tuple[float, ...]]] = []
    for turn in range(4):
        block = specimen.posed(turn)
        foot, height = block.bounds[0, 2], min(block.size[2], module.storey)
        if 0.97 < block.size[1] / module.cell < 1.12 and block.size[0] > 0.4 * module.cell:
            depths = block.front(np.array([(block.bounds[0, 1], foot), (block.bounds[1, 1], foot + height)])).depths
            shaft = depths[:, -8:-2] if height > 0.7 * module.storey else depths[:, :1]
            if np.isfinite(shaft).any():
                poses.append((turn, (shaft.max(), block.centre[1], foot)))
    return poses


def _faces(wall: Specimen, seen: Raster, module: Module) -> tuple[float, ...]:
    outer = float(np.median(seen.depths[seen.filled]))
    if module.solid:
        return tidy(module.body[0] - outer, outer)
    behind = wall.posed(2).front(pixels=12)
    return tidy(-np.median(behind.depths[behind.filled]) if behind.filled.any() else outer, outer)


def _panel_in(wall: Specimen, seen: Raster) -> np.ndarray:
    """The pixels of a window or leaf that is part of the mesh: a material that is nowhere near its sides or top."""
    swatches = np.where(seen.filled, wall.swatches[seen.triangles], "")
    border = np.concatenate([swatches[:5].ravel(), swatches[-5:].ravel(), swatches[:, -3:].ravel()])
    within = ~np.isin(swatches, border)
    return within if within.mean() > 0.04 and within[_PIXELS // 2 - 4 : _PIXELS // 2 + 4].any() else within & False


def _leaf_of(wall: Specimen, window: np.ndarray) -> tuple[int, np.ndarray] | None:
    """The object that leaves a doorway when it is taken away, and the pixels of that."""
    for member in np.unique(wall.members).tolist() if wall.members.any() else ():
        holes = ~wall.only(wall.members != member).front(window, pixels=_PIXELS).filled
        if holes[_PIXELS // 2, _EDGE : _PIXELS // 2].all() and not holes[[_EDGE, -_EDGE - 1]].any():
            return member, holes
    return None


def _storey_high(wall: Specimen, module: Module) -> tuple[str, dict[str, Any], Raster] | None:
    window = _window_of(module, module.storey)
    seen = wall.front(window, module.body[0] / 2 if module.solid else -np.inf, _PIXELS)
    clear = np.char.startswith(wall.swatches, CLEAR)[seen.triangles] & seen.filled
    holes = ~seen.filled | clear
    holes[:_EDGE], holes[-_EDGE:], holes[:, -1] = False, False, False
    holes[:, 0] = holes[:, 1]
    left, right = (not holes[side, _EDGE:].any() for side in (_EDGE, -_EDGE - 1))
    if holes[:, -_EDGE].mean() > 0.05 or not (left or right):
        return None
    if left != right:
        is_half_arch = holes[:, 1].mean() > 0.5 and holes.mean() > 0.3
        return ("inverted_right_angle_wall", {"side": 1 if right else -1}, seen) if is_half_arch else None
    more: dict[str, Any] = {}
    if holes.mean() < 0.3 and not holes[_PIXELS // 2, _EDGE] and (leaf := _leaf_of(wall, window)):
        more["leaf"], holes = leaf
    elif holes.mean() < 0.004:
        holes, more["closed"] = _panel_in(wall, seen), True
    if not holes.any():
        role = "window_wall" if wall.says("window") else "door" if wall.says("door gate") else "wall"
        return role, {"closed": role != "wall"}, seen
    left_y, right_y, foot, head = opening = extent_of(holes, window)
    share = holes.sum() / _PIXELS**2 * module.cell * module.storey / (right_y - left_y) / (head - foot)
    more |= {"opening": opening, "arched": is_arched(holes)}
    if foot > 0.05 * module.storey or head < 0.5 * module.storey:
        return "window_wall", {"closed": bool(clear.any() or share < 0.72)} | more, seen
    if share < 0.7:
        return None
    return "door" if right_y - left_y < _WIDEST_DOOR * module.cell else "arch", more, seen


def _low(wall: Specimen, module: Module, foot: float) -> tuple[str, dict[str, Any], Raster] | None:
    seen = wall.front(_window_of(module, wall.bounds[1, 2]), module.body[0] if module.solid else -np.inf)
    filled = seen.filled[_EDGE:-_EDGE]
    if filled.any(axis=1).mean() < 0.9 or (filled != filled[::-1]).mean() > 0.25:
        return None
    if wall.says("gate") or abs(foot) > 0.1 * module.storey:
        return None
    if wall.says("fence railing rail balustrade balcony") or filled[:, : len(filled) // 2].mean() < 0.85:
        return None if module.solid else ("railing", {}, seen)
    return "low_wall", {"closed": bool(filled[:, -3].mean() < 0.85)}, seen


def _plinth(seen: Raster, module: Module) -> float:
    proud = np.where(seen.filled, seen.depths, 0)[_EDGE + 1] > 0.003 * module.cell
    return float((~proud).argmax() / len(proud) * module.storey)


def _as_posed(specimen: Specimen, module: Module, turn: int, origin: tuple[float, ...]) -> Found | None:
    wall = specimen.posed(turn, origin)
    height = wall.bounds[1, 2] / module.storey
    tallest = 1.35 if module.solid else 1.12
    read = (
        _storey_high(wall, module)
        if 0.95 < height < tallest
        else _low(wall, module, origin[2])
        if 0.2 < height < 0.6
        else None
    )
    if not read or not read[2].filled.any():
        return None
    role, more, seen = read
    if module.solid:
        # A rampart is a storey with its parapet on. It lends its gates, where the blocks that stack have none.
        if height > 1.05 and role != "door":
            return None
        is_flat = np.ptp(seen.depths[seen.filled]) < 0.13 * module.cell and seen.filled[_EDGE:-_EDGE, 0].any()
        if not is_flat or specimen.top().filled.mean() < 0.75:
            return None
        more |= {"solid": True, "plinth": tidy(_plinth(seen, module) * (height > 0.95))[0]}
    # A great gate or a wall of lattice is no everyday door or window.
    left, right, *_ = more.get("opening", (0, 0))
    misfit = max((right - left) / module.cell - {"door": 0.45, "window_wall": 0.7}.get(role, 1), 0)
    return found(role, specimen, turn, origin, wall.shares(seen), misfit, faces=_faces(wall, seen, module), **more)


def _is_a_cell_wide(specimen: Specimen, module: Module) -> bool:
    thickness, width, _ = upright(specimen)[0].size
    return bool(thickness <= THIN * module.cell and abs(width / module.cell - 1) <= 0.045)


def as_wall(specimen: Specimen, module: Module, turn: int | None = None) -> Found | None:
    """Whatever fills the side of a cell."""
    if module.solid:
        poses = [pose for pose in _block_poses(specimen, module) if turn in (None, pose[0])]
        faces = [each for pose in poses if (each := _as_posed(specimen, module, *pose))]
        return min(faces, key=lambda each: each.measures.role == "wall", default=None)
    if not _is_a_cell_wide(specimen, module):
        return None
    return _as_posed(specimen, module, *_panel_pose(specimen, module, turn))


def as_odd_wall(specimen: Specimen, module: Module) -> Found | None:
    """One of a wall's size, however much of it is missing."""
    if module.solid or not _is_a_cell_wide(specimen, module) or not 0.6 < specimen.size[2] / module.storey < 1.12:
        return None
    turn, origin = _panel_pose(specimen, module, None)
    seen = (wall := specimen.posed(turn, origin)).front()
    return found("wall", specimen, turn, origin, wall.shares(seen), faces=_faces(wall, seen, module))


def as_corner_wall(specimen: Specimen, module: Module) -> Found | None:
    """Two plain walls along the +x and +y sides of a cell."""
    size = specimen.size / [module.cell, module.cell, module.storey]
    if module.solid or np.abs(size - 1).max() > 0.08:
        return None
    filled = specimen.top().filled
    turn = max(
        range(4), key=lambda each: np.rot90(filled, each)[-3:, -3:].sum() + np.rot90(filled, each)[16:, 16:].sum()
    )
    plan, corner = np.rot90(filled, turn), specimen.posed(turn)
    if plan[:24, :24].any() or not (plan[-6:].any(axis=0).all() and plan[:, -6:].any(axis=1).all()):
        return None
    line = corner.bounds[1, :2] - module.body[1]
    origin = (line[0], line[1] - module.cell / 2, module.foot_of(specimen))
    seen = specimen.posed(turn, origin).front(_window_of(module, module.storey))
    if not seen.filled[_EDGE:-_EDGE].all() or not plan[-2:, -2:].all():
        return None
    return found("corner_wall", specimen, turn, origin, corner.shares(seen))
