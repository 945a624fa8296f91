"""Inner walls: thin, plastered, and alike on both sides."""

from dataclasses import replace

import numpy as np

from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import linings, openings
from .masonry import JAMB, Hole, course, fitted, wall_hulls
from .mesh import MeshBuilder
from .spec import Spec
from .unseen import Unseen


def face_of(spec: Spec) -> float:
    return min(0.06, 0.6 * spec.face)


def _storey(mesh: MeshBuilder, spec: Spec, opening: Opening | None = None) -> Hole | None:
    hole, height = fitted(spec, opening) if opening else None, spec.half[2]
    # With no threshold, the floor runs on through a doorway.
    cut = hole and hole._replace(bottom=-height)
    lined = Unseen(Unseen.BACK * bool(linings.form_of(spec)) | Unseen.FRONT * bool(linings.form_of(spec, 1)))
    if not spec.style.detailed and spec.style.behind and spec.style.ahead:
        mesh.backs = {"far_lining": "lining"}
    course(mesh, (-height, height), "far_lining" if mesh.backs else "partition", face_of(spec), cut, lined=lined)
    for side in (-1, 1):
        linings.line(mesh, spec, cut, face_of(spec), side)
    mesh.collide(*wall_hulls(spec, hole, face_of(spec)))
    return hole


def partition(mesh: MeshBuilder, spec: Spec) -> None:
    _storey(mesh, spec)


def _opening(spec: Spec) -> Opening:
    """A door is as wide in any storey, and at the spreading foot of a tapered block."""
    usual, is_cased = spec.style.inner_door, Variant.CASED in spec.variant
    if is_cased:
        return Opening(1.5, 2.3, arch=0.4 * (spec.style.door.arch > 0.4))
    levels = np.reshape(spec.bend.levels or (0, 0, 1, 1), (-1, 4))
    spread = max(1, float(np.interp(spec.floor + usual.height, levels[:, 0], levels[:, 3])))
    return replace(usual, width=usual.width / spec.growth**0.8 / spread, height=usual.height / spec.growth**0.6)


def doorway(spec: Spec) -> Hole | None:
    return fitted(spec, _opening(spec))


def door(mesh: MeshBuilder, spec: Spec) -> None:
    if not (hole := _storey(mesh, spec, _opening(spec))):
        return
    hole, depth = hole._replace(bottom=spec.floor - 0.01), face_of(spec) + (0.033 if spec.style.behind else 0.015)
    if spec.style.detailed:
        with mesh.hiding(Unseen.BOTTOM):
            openings.rim(mesh, hole, (-JAMB, 0.075), (-depth, depth), "woodwork")
    if Variant.OPEN not in spec.variant:
        openings.leaves(mesh, hole, spec.style.interior.leaf, "inner_door")
