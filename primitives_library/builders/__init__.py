"""The meshes of our own kits, made from solids."""
