"""Kits of an artist's own meshes."""
