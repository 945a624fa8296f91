"""Kits as Blender's meshes and materials."""
