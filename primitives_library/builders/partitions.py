"""Inner walls: thin, plastered, and alike on both sides."""

from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import openings
from .masonry import JAMB, Hole, course, fitted, wall_hulls
from .mesh import MeshBuilder
from .spec import Spec


def _face(spec: Spec) -> float:
    return min(0.06, 0.6 * spec.face)


def _storey(mesh: MeshBuilder, spec: Spec, opening: Opening | None = None) -> Hole | None:
    hole, height = fitted(spec, opening) if opening else None, spec.half[2]
    # With no threshold, the floor runs on through a doorway.
    course(mesh, (-height, height), "partition", _face(spec), hole and hole._replace(bottom=-height))
    mesh.collide(*wall_hulls(spec, hole, _face(spec)))
    return hole


def partition(mesh: MeshBuilder, spec: Spec) -> None:
    _storey(mesh, spec)


def door(mesh: MeshBuilder, spec: Spec) -> None:
    if not (hole := _storey(mesh, spec, spec.style.inner_door)):
        return
    hole, depth = hole._replace(bottom=spec.floor - 0.01), _face(spec) + 0.015
    if spec.style.detailed:
        openings.rim(mesh, hole, (-JAMB, 0.06), (-depth, depth), "inner_door")
    if Variant.OPEN not in spec.variant:
        openings.leaves(mesh, hole, "panelled", "inner_door")
