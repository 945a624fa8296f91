"""All that touches `bpy`."""
