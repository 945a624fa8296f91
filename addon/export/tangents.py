"""Normal maps need tangents, and Blender works those out only for triangles and quads."""

from typing import Any

import bmesh
import numpy as np

from ..scene.mesh_import import values_of


def without_ngons(scene: Any) -> None:
    """In a scratch scene, on copies of its meshes. Cutting faces would disturb custom normals, so those stay."""
    copies: dict[Any, Any] = {}
    for holder in (each for each in scene.objects if each.type == "MESH"):
        if (mesh := holder.data) not in copies:
            copies[mesh] = mesh
            if values_of(mesh.polygons, "loop_total", 1, np.int32).max(initial=0) > 4 and not mesh.has_custom_normals:
                builder: Any = bmesh.new()
                builder.from_mesh(mesh)
                bmesh.ops.triangulate(builder, faces=[face for face in builder.faces if len(face.verts) > 4])
                copies[mesh] = mesh.copy()
                builder.to_mesh(copies[mesh])
                builder.free()
        if copies[mesh] != mesh:
            holder.data = copies[mesh]
