"""For retopology.py: replace the mesh in an .npz by QuadriFlow's, of about so many triangles, or exit 1."""

import sys

import bpy
import numpy as np

from mansard.engine.retopology.shapes import Mesh
from mansard.training.retopology.modelling import as_object, evaluated, modified

path, triangles = sys.argv[1], int(sys.argv[2])
with np.load(path) as arrays:
    dense = Mesh(*arrays.values())
# It takes an edge under 0.0001 units for a fault, so it gets a large copy, and if need be a barely smoothed one.
scale = 1000 / np.ptp(dense.vertices, axis=0).max()
for factor in (0, 0.02):
    with as_object(*modified(Mesh(dense.vertices * scale, dense.triangles), SMOOTH={"factor": factor})) as holder:
        bpy.context.view_layer.objects.active = holder
        holder.select_set(True)
        outcome = bpy.ops.object.quadriflow_remesh(
            target_faces=max(1, triangles // 2), use_mesh_symmetry=False, use_preserve_sharp=True
        )
        result = evaluated(holder)
    if "FINISHED" in outcome:
        break
np.savez(path, result.vertices / scale, result.triangles)
sys.exit(len(result.triangles) in (0, len(dense.triangles)) or not np.isfinite(result.vertices).all())
