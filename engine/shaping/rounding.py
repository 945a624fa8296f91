"""One item's part in a round plan."""

from functools import cache
from math import copysign, dist

import numpy as np

from ..catalogue import Tag
from .bend import Bend, Rows
from .item import BOX, REACH, Item, tidy
from .roofs import Roofs
from .rounds import STAIR_IN_A_QUARTER, Round

_DOORWAY, _HARDLY_SHORTER = 1.0, 0.97  # metres, and a share


@cache
def _shortening(rim: Rows, start: float, end: float) -> float:
    """The length of a stretch of a corner's outline, over that of the square corner."""
    shares, *outline = np.transpose(rim)
    points = np.column_stack([np.interp(np.linspace(start, end, 7), shares, each) for each in outline]).tolist()
    return sum(map(dist, points, points[1:])) / (2 * abs(end - start))


def _shoulder(item: Item, corners: Rows, roofs: Roofs, eaves: float) -> Rows:
    """Along the part of a wall that lies in these corners."""
    faces_out, (_, length, height) = corners[0][2] > 0, item.half
    roof = roofs.beside(*item.column, (item.turn + 2 * (not faces_out)) % 4)[:: 1 if faces_out else -1]
    ends = [end for _, y, _, radius in corners for end in (y, y + radius)]
    places = np.unique(np.clip([-length, 0, length], max(min(ends), -length), min(max(ends), length)))
    heights = np.interp(places, [-length, 0, length], list(map(item.up, roof))).clip(-height, item.up(eaves))
    return tuple(map(tidy, zip(places, heights, strict=True)))


def _trimmed(item: Item, bend: Bend) -> Bend:
    """A stair about a corner's centre is not bent. It draws in toward the centre, and is cut to its cell."""
    half, own = np.array(item.half[:2]), []
    for centre, radii in np.reshape(bend.corners, (-1, 2, 2)):
        if (np.abs(centre) < half + 0.01).all() and (np.sign(radii) * centre < half - 0.01).all():
            own.append((*centre, *(np.sign(radii) * half - centre)))
    if not own:
        return bend
    centre = np.array(own[0][:2])
    scale = STAIR_IN_A_QUARTER if np.abs(centre).min() > 0.01 else 1
    for axis in (0, 1):
        bend = item.built_for(bend, axis, item.cell[axis] * scale)
    quad = tuple(map(tidy, centre + (half * BOX - centre) * scale))
    return bend._replace(corners=tuple(map(tidy, own)), quad=quad, trimmed=True)


def _with_its_doorway_kept(item: Item, bend: Bend) -> Bend:
    """A partition that runs round the middle is shortened, and a door in it would be too narrow to pass."""
    jambs = bend.rounded(np.outer((-_DOORWAY / 2, _DOORWAY / 2), (0, 1, 0)))
    if (share := dist(*jambs) / _DOORWAY) > _HARDLY_SHORTER:
        return bend
    return item.built_for(bend, 1, item.cell[1] * share)._replace(quad=item.box)


def rounded(item: Item, bend: Bend, plan: Round, roofs: Roofs) -> Bend:
    """A wall of the rim is built for its real length."""
    # A slab goes with the storey beneath, so that it closes a square one.
    storey, half = max(int(np.ceil(item.place[2])) - 1, 0), item.half
    storey += Tag.STAIR in item.entry.tags  # a climber's head is in the storey above
    corners, on_a_square_storey = [], []
    for (x, y, across, deep), square_below in plan.corners:
        corner = (*item.at(x, y), *item.along(across, deep))
        # How far the box reaches past the corner's centre.
        ahead, along = (half[axis] - copysign(1, corner[2 + axis]) * corner[axis] for axis in (0, 1))
        if storey < square_below or min(ahead, along) < -REACH / 2:
            continue
        corners.append(tidy(corner))
        on_the_rim = not item.extents[0] and item.extents[1] and abs(ahead / abs(corner[2]) - 1) < 0.1
        if on_the_rim and along > 0.03:
            start, end = np.clip(np.array([along - 2 * half[1], along]) / abs(corner[3]), 0, 1) / 2
            bend = item.built_for(bend, 1, item.cell[1] * _shortening(plan.rim, *tidy((start, end))))
            bend = bend._replace(quad=bend.quad or item.box)
            on_a_square_storey += [corner] * (0 < square_below == storey and item.is_wall)
    if not corners:
        return bend
    shoulder = _shoulder(item, tuple(on_a_square_storey), roofs, plan.eaves) if on_a_square_storey else ()
    bend = bend._replace(corners=tuple(sorted(corners)), rim=plan.rim, shoulder=shoulder)
    if item.entry.tags & (Tag.DOOR | Tag.LEAF) and not (bend.quad or bend.yaw or item.extents[0]):
        return _with_its_doorway_kept(item, bend)
    return _trimmed(item, bend) if Tag.STAIR in item.entry.tags else bend
