"""A storey of wall round a hole that is cut as given."""

from ...engine.looks.style import Opening
from . import walls
from .masonry import Hole, course, wall_hulls
from .mesh import MeshBuilder
from .spec import Spec


def storey(mesh: MeshBuilder, spec: Spec, opening: Opening | Hole | None = None) -> Hole | None:
    if not isinstance(opening, Hole):
        return walls.storey(mesh, spec, opening)
    mesh.collide(*wall_hulls(spec, opening, spec.face))
    course(mesh, (spec.foot, spec.half[2]), "wall", spec.face, opening)
    return opening
