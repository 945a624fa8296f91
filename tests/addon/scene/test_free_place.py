import numpy as np

import mansard


def test_a_building_that_would_clip_a_row_of_others_takes_the_nearest_free_place(bpy, cottage, capfd):
    scene = bpy.context.scene
    bounds = []
    for x in range(-60, 61, 15):
        scene.cursor.location.x = x
        root = mansard.place(cottage, scene, "blockout", low_detail=True)
        bounds.append(np.reshape(root["mansard_bounds"], (2, 3)) + root.location)
    scene.cursor.location.x, scene.mansard.prompt = 3, "tiny cottage"
    for _ in range(3):
        bpy.ops.mansard.generate()
        root = bpy.context.active_object
        low, high = own = np.reshape(root["mansard_bounds"], (2, 3)) + root.location
        assert not any((low < other[1]).all() and (other[0] < high).all() for other in bounds)
        distance = (root.location - scene.cursor.location).length
        assert distance < 45 and f"placed {distance:.0f} m from the 3D cursor" in capfd.readouterr().out
        bounds.append(own)


def test_a_building_with_room_stands_at_the_cursor_unannounced(bpy, cottage, capfd):
    mansard.place(cottage, bpy.context.scene)
    bpy.context.scene.cursor.location = (0, 100, 0)
    bpy.ops.mansard.generate()
    assert bpy.context.active_object.location[:] == (0, 100, 0) and "cursor" not in capfd.readouterr().out
