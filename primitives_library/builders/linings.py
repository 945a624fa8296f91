"""The face that a wall turns to a room: its lining, dado, skirting and cornice, and the casings of its openings.

The style's `behind` and `ahead` give each face's form, in words. Meshes do not depend on what the roles then wear.
"""

from dataclasses import dataclass

import numpy as np

from ...engine.looks.materials import Material
from .frames import rim
from .masonry import Hole
from .mesh import MeshBuilder, Outline, Span
from .spec import Spec
from .unseen import Unseen
from .uvs import along

SKIN = 0.006
_DADO = 1.0
_GAP = 0.002
# Every lining's pattern repeats within this, and its texture covers a metre.
_MODULE = Material("000000", unit=(0.5, 0.5), bonded=False)
# For each kind of ceiling, the section of what runs under it, as (projection, depth), and its role.
_CORNICES = {
    "cornice": ([(0, 0.15), (0.035, 0.135), (0.05, 0.06), (0.13, -0.01), (0, -0.01)], "moulding"),
    "beams": ([(0, 0.13), (0.055, 0.13), (0.055, -0.01), (0, -0.01)], "beam"),
    "ribs": ([(0, 0.22), (0.16, 0.05), (0.16, -0.01), (0, -0.01)], "beam"),
}


def form_of(spec: Spec, side: int = -1) -> list[str]:
    """What is broken has lost its lining, and low detail only changes the material of a face."""
    is_lined = spec.style.detailed and not spec.damage.tops
    return (spec.style.behind if side < 0 else spec.style.ahead).split() * is_lined


def has_casings(spec: Spec) -> bool:
    """Whether an outer wall's openings have joinery of their own indoors."""
    return form_of(spec)[:1] not in ([], ["bare"])


@dataclass(frozen=True)
class _Face:
    mesh: MeshBuilder
    spec: Spec
    side: int
    half: float  # of the wall's thickness
    hole: Hole | None

    def _ends(self, depth: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Of points of one member, at these distances from the grid line."""
        form, length = form_of(self.spec, self.side), self.spec.half[1]
        for end, name in ((-1, "right"), (1, "left")):
            past = depth * (f"{name}_mitred" in form) + depth.max() * (f"{name}_returned" in form)
            y = y + end * past * (end * y >= length)
        return y

    def _uvs(self, points: np.ndarray) -> np.ndarray:
        # A reveal carries the pattern on from the face.
        sunk = self.half + SKIN - np.abs(points[:, 0])
        across = along(_MODULE, 0, points[:, 1] - sunk * np.sign(points[:, 1]), 2 * self.spec.half[1])
        return np.column_stack([-self.side * across, points[:, 2] - self.spec.floor - 0.5 * sunk])

    def _outlines(self, z: Span) -> list[np.ndarray]:
        length, hole = self.spec.half[1], self.hole
        if not hole or hole.bottom >= z[1] - _GAP or hole.top <= z[0]:
            return [np.array([(-length, z[0]), (length, z[0]), (length, z[1]), (-length, z[1])])]
        width, bottom = hole.half_width - _GAP, hole.bottom + _GAP
        lower = [(0, z[0]), (0, bottom), (width, bottom)] if hole.bottom > z[0] else [(width, z[0])]
        upper = [*hole.outline(-_GAP)[1:], (0, z[1])] if hole.top < z[1] else [(width, z[1])]
        return [np.array([*lower, *upper, (length, z[1]), (length, z[0])]) * [side, 1] for side in (-1, 1)]

    @property
    def _unseen(self) -> Unseen:
        form, back = form_of(self.spec, self.side), Unseen.BACK if self.side > 0 else Unseen.FRONT
        return (
            back | Unseen.BOTTOM | (Unseen.NONE if "left_returned" in form or "right_returned" in form else Unseen.ENDS)
        )

    def sheet(self, z: Span, depths: Span, role: str) -> None:
        """Between two distances from the grid line, round the hole."""
        for outline in self._outlines(z):
            y, up = outline.T
            x = np.outer(depths, np.ones(len(y)))
            rings = np.stack([self.side * x, self._ends(x, y + 0 * x), up + 0 * x], axis=-1)
            with self.mesh.hiding(self._unseen | Unseen.TOP):
                self.mesh.loft(rings, role, None if role == "bare" else self._uvs)

    def moulding(self, section: Outline, role: str, buried: Unseen = Unseen.NONE) -> None:
        """A (projection, z) section, which stops at the hole."""
        (out, z), length, hole = np.transpose(section), self.spec.half[1], self.hole
        spans, depth = [(-length, length)], self.half + out
        if hole and hole.bottom < z.max() and hole.top > z.min():
            width = hole.widest_above(z.min()) + _GAP
            spans = [(-length, -width), (width, length)]
        for span in spans:
            # Its ends differ in height by a hair, so that two that cross in a corner share no plane.
            rings = [
                np.column_stack([self.side * depth, self._ends(depth, 0 * z + y), z + 0.0007 * y / length])
                for y in span
            ]
            with self.mesh.hiding(self._unseen & ~Unseen.BOTTOM | buried):
                self.mesh.loft(rings, role, lambda points: points @ [(1, 0), (0, 1), (1, 0)])


def line(mesh: MeshBuilder, spec: Spec, hole: Hole | None, half: float, side: int = -1, frame: float = 0.0) -> None:
    """One face of a wall. Its lining is thick enough to line the reveal. A `frame` of timbers stands so far proud."""
    if not (form := form_of(spec, side)):
        return
    face, prefix, floor, height = _Face(mesh, spec, side, half, hole), "far_" * (side > 0), spec.floor, spec.half[2]
    body = (0.012, half + SKIN)
    face.sheet((-height, height), body, "bare" if "bare" in form else f"{prefix}lining")
    if spec.ceiling < floor + _DADO + 0.4:
        return
    if "panelled" in form:
        top = floor + _DADO
        face.sheet((floor + 0.05, top), (half + SKIN, half + frame + 0.012), f"{prefix}dado")
        rail = [(0, top - 0.05), (frame + 0.03, top + 0.02), (0, top + 0.04)]
        face.moulding(rail, "woodwork")
    if "skirted" in form:
        out = frame + 0.024
        face.moulding(
            [(0, floor - 0.02), (out, floor - 0.02), (out, floor + 0.115), (0, floor + 0.14)], "woodwork", Unseen.BOTTOM
        )
    if "coved" in form and not frame and (cornice := _CORNICES.get(spec.style.interior.ceiling)):
        face.moulding([(out, spec.ceiling - depth) for out, depth in cornice[0]], cornice[1], Unseen.TOP)


def casing(mesh: MeshBuilder, spec: Spec, hole: Hole, is_window: bool) -> None:
    """Indoors, round an opening in an outer wall."""
    if not has_casings(spec):
        return
    face, is_slight = spec.face, spec.style.interior.leaf == "flush"
    if not (is_window and (is_slight or spec.style.spare)):
        with mesh.hiding(Unseen.FRONT | Unseen.BOTTOM):
            rim(mesh, hole, (-0.006, 0.075), (-face - 0.033 - 0.018 * spec.style.framed, -0.06), "woodwork")
    if is_window and hole.bottom > spec.floor + 0.16:
        reach, z = hole.half_width + 0.11 - 0.08 * is_slight, (hole.bottom - 0.025, hole.bottom + 0.014)
        with mesh.hiding(Unseen.FRONT):
            mesh.box((-face - 0.055, -0.03), (-reach, reach), z, "woodwork")
