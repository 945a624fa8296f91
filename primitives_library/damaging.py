"""Breaking a piece's solids as its damage says."""

from .builders.mesh import MeshBuilder


def damaged(mesh: MeshBuilder) -> MeshBuilder:
    return mesh
