"""A round turret, corbelled out from a corner at the eaves. The corner points toward +x and +y."""

import numpy as np

from .mesh import MeshBuilder, corners_of
from .spec import Spec


def corbelled(mesh: MeshBuilder, spec: Spec) -> None:
    detailed, radius = spec.style.detailed, float(np.clip(0.28 * spec.size.rise, 0.3, 1.15))
    middle, low, high, sides = 0.35 * radius, -0.6 * radius, 2.1 * radius, 14 if detailed else 6

    def turned(profile: list[tuple[float, float]], material: str) -> None:
        mesh.lathe(middle, middle, [(share * radius, z) for share, z in profile], sides, material)

    levels = np.linspace(low - 1.3 * radius, low, 5)
    steps = [(0.25 + 0.2 * (n + 1), z) for n in range(4) for z in (levels[n] + 0.08 * radius, levels[n + 1])]
    turned([(0.2, levels[0]), *(steps if detailed else steps[-1:])], "trim")
    turned([(1, low), (1, high)], "wall")
    turned([(1.22, high - 0.05), (0.62, high + 1.1 * radius), (0.02, high + 2.9 * radius)], "roof")
    reach = (middle - 0.8 * radius, middle + 0.8 * radius)
    mesh.collide(corners_of(reach, reach, (low, high)))
    if not detailed:
        return
    turned([(1.03, high - 0.25), (1.12, high - 0.06)], "trim")
    turned([(0.07, high + 2.65 * radius), (0.01, high + 3.5 * radius)], "metal")
    for angle in np.radians((-45, 45, 135)):
        way, centre = np.array([np.cos(angle), np.sin(angle), 0]), np.array([middle, middle, 1.05 * radius])
        mesh.bar(centre + 0.8 * radius * way, centre + 1.01 * radius * way, 0.1, 0.42 * radius, "dark_glass")
