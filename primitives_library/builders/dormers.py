"""A slope with a gabled dormer on it. The slope rises toward +x."""

from typing import NamedTuple

import numpy as np

from ..marks.splitting import split
from ..slicing import Plane
from . import roofs
from .dressing.sketch import Sketch
from .frames import rim
from .glazing_bars import glaze
from .linings import form_of
from .masonry import Hole
from .mesh import MeshBuilder, Outline
from .slopes import is_soft, lift_of
from .spec import Spec

_CHEEK, _LINING = 0.08, 0.02


class _Dormer(NamedTuple):
    mesh: MeshBuilder
    slope: float
    lift: float  # of the tiles over the roof's underside
    front: float
    width: float  # half of it
    eave: float
    ridge: float

    def reach(self, outline: Outline, start: float, material: str, depth: float) -> None:
        """A (y, z) outline, level from `start` until it is this far above the roof's underside."""
        y, z = np.transpose(outline)
        end = ((z - depth) / self.slope).clip(start + 0.02, max(self.mesh.spec.half[0], start + 0.04))
        self.mesh.loft([np.column_stack([x, y, z]) for x in (np.full(len(y), start), end)], material)

    def side(self, inset: float, foot: float) -> list[tuple[float, float]]:
        """Half of its section, from its foot to its ridge."""
        return [(self.width - inset, foot), (self.width - inset, self.eave - inset / 2), (0, self.ridge - 1.25 * inset)]


def _cut_the_roof(dormer: _Dormer) -> None:
    """Within the dormer's walls, as far back as its ceiling lies above the roof's underside."""
    mesh, ((width, _), (_, eave), (_, ridge)) = dormer.mesh, dormer.side(_CHEEK / 2, 0)
    fall = (ridge - eave) / width
    planes: list[Plane] = [(-1, 0, 0, -dormer.front - _CHEEK / 2), (0, 1, 0, width), (0, -1, 0, width)]
    planes += [(0, side * fall, 1, ridge) for side in (-1, 1)]
    planes += [(1, 0, 0, mesh.spec.half[0] - 0.03)]
    kept = []
    for solid in mesh.solids:
        rest, parts, is_met = solid, [], True
        for *normal, distance in np.array(planes) / np.linalg.norm(np.array(planes)[:, :3], axis=1, keepdims=True):
            within, beyond = split(rest, (normal[0], normal[1], normal[2], distance))
            parts += [beyond] if beyond else []
            if not within:
                is_met = False
                break
            rest = within
        kept += parts if is_met else [solid]
    mesh.solids = kept


def _hollow(dormer: _Dormer, hole: Hole) -> None:
    """Its cheeks and front, each with a lining."""
    mesh, front, under = dormer.mesh, dormer.front, dormer.front * dormer.slope
    layers = (
        (0.0, _CHEEK - _LINING, "wall", dormer.lift / 2, 0.0),
        (_CHEEK - _LINING, _CHEEK, "ceiling", -0.03, 0.002),
    )
    for near, far, material, depth, gap in layers:
        outer, inner = (dormer.side(inset, under + depth + dormer.slope * (far + 0.02)) for inset in (near, far))
        frame = [
            (0, hole.top - gap),
            (hole.half_width - gap, hole.top - gap),
            (hole.half_width - gap, hole.bottom + gap),
        ]
        face = [*dormer.side(near, under + depth), *frame, (0, hole.bottom + gap), (0, under + depth)]
        for side in ([1, 1], [-1, 1]):
            mesh.plate(np.multiply(face, side), (front + near, front + far), material)
            for part in (slice(0, 2), slice(1, 3)):
                dormer.reach(
                    np.multiply([*outer[part], *inner[part][::-1]], side).tolist(), front + far, material, depth
                )
    back = mesh.spec.half[0]
    if (low := back * dormer.slope - 0.03) < dormer.ridge:
        half = [(y, max(z, low + 0.01)) for y, z in dormer.side(0.01, low)[1:]]
        outline = [(half[0][0], low), *half, (-half[0][0], half[0][1]), (-half[0][0], low)]
        if dormer.eave < low:
            reach = dormer.width * (dormer.ridge - low) / (dormer.ridge - dormer.eave)
            outline = [(reach, low), (0, dormer.ridge), (-reach, low)]
        mesh.plate(outline, (back - 0.05, back - 0.035), "ceiling")
        mesh.plate(outline, (back - 0.035, back - 0.002), "wall")


def _window(mesh: Sketch, hole: Hole, is_open: bool) -> None:
    """With no room or loft behind it, it has curtains, and the dark of a room between them."""
    style, (half, low, high) = mesh.spec.style, hole[:3]
    mesh.box(
        (0.004, 0.02) if is_open else (-0.01, 0.01), (-half, half), (low, high), "glass" if is_open else "dark_glass"
    )
    if not style.detailed:
        return
    for side in () if is_open else (-1, 1):
        drape = [(1, low), (0.62, low), (0.72, 0.65 * low + 0.35 * high), (0.1, high), (1, high)]
        mesh.plate([(side * share * half, z) for share, z in drape], (-0.016, 0.005), "blind")
    # The style's bars stand proud toward +x.
    outward = mesh.at(0.012 if is_open else -0.02, yaw=180)
    glaze(outward, hole._replace(panes=(2, 2)), style.glazing)
    rim(outward, hole, (-0.02, 0.09), (-0.03, 0.06 + 0.032 * is_open), "trim")
    outward.box((-0.04, 0.11 + 0.032 * is_open), (-half - 0.13, half + 0.13), (low - 0.07, low + 0.01), "trim")


def dormer(mesh: MeshBuilder, spec: Spec) -> None:
    roofs.sloped(mesh, spec)
    mesh.turn, mesh.rise = 0, 0.0
    (run, length, rise), detailed = spec.half, spec.style.detailed
    # An odd offset, so that its front is never flush with the edge of a course.
    slope, front = rise / run, 0.013 - run + min(0.25 * run, 0.25 * run**2 / rise)
    lift = lift_of(spec, slope)
    sill = front * slope + lift
    height = float(np.clip(rise + lift - sill - 0.25, 1.15, 1.65 * spec.growth))
    width = min(0.43 * height, 0.62 * length)
    eave, ridge = sill + height - 0.75 * width, sill + height
    own, hole = (
        _Dormer(mesh, slope, lift, front, width, eave, ridge),
        Hole(max(width - 0.2, 0.05), sill + 0.18, eave + 0.02),
    )
    if is_open := bool(form_of(spec)) and width > 0.3:
        _cut_the_roof(own)
        _hollow(own, hole)
    else:
        half = own.side(0, sill - lift / 2)
        own.reach([*half, *((-y, z) for y, z in half[1::-1])], front, "wall", lift / 2)
    for material, low, high, past in (
        ("trim", -0.01, 0.08, 0.16),
        ("roof", 0.08, 0.38 if is_soft(spec) else 0.17, 0.2),
    )[not detailed :]:
        edge = np.array([(0, ridge), (width + past, eave - 0.75 * past)])
        for side in (-1, 1):
            section = np.vstack([edge + np.array([0, low * detailed]), edge[::-1] + np.array([0, high])])
            own.reach((section * [side, 1]).tolist(), front - past, material, lift / 2)
    _window(Sketch(mesh, np.eye(3), np.array([front, 0, 0])), hole, is_open)
