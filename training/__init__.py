"""Data sets and training. Not part of the Blender extension."""
