"""The meshes of dressing."""
