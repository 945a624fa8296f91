import numpy as np

from mansard.primitives_library import Kit
from mansard.primitives_library.thumbnail import thumbnail


def test_a_hole_shows_through_and_a_wall_does_not():
    kit = Kit("brick")
    wall, hole = (thumbnail(kit, [(kit.mesh(name), np.zeros(3))], 32) for name in ("wall", "breached_wall"))
    assert (wall[16, 16, 3], hole[16, 16, 3], hole[26, 16, 3]) == (1, 0, 1) and wall[16, 16, 0] > wall[16, 16, 2]
