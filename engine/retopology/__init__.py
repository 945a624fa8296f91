"""MeshWeaver: from a dense surface to a light mesh, one fan of triangles after another."""
