"""Where a building stands: the outline or blockout that it fills, its neighbours, and the ground under it.

What callers pass is in metres and Blender's frame. Within, points in plan are complex numbers along the file's axes.
"""
