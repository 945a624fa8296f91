"""Writing buildings in Blender's formats."""
