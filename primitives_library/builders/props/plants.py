"""Trees, hedges and what else grows."""

import numpy as np

from ..dressing.sketch import Sketch, arc, sketched, spread
from .solids import around, detail, drum, limb, lump, wobble


def _crown(s: Sketch, radius: float, materials: tuple[str, str]) -> None:
    lump(s, (0, 0, 0.35 * radius), np.multiply((0.72, 0.72, 0.6), radius), materials[0], sides=9)
    for n, bough in enumerate(around(s, 7 if s.fine else 3, 0.62 * radius, 15)):
        size = radius * (0.42 + 0.06 * wobble(n))
        lump(bough, (0, 0, radius * (0.16 * wobble(n, 2) - 0.05)), (size, size, 0.8 * size), materials[n % 2])


def _broadleaf(s: Sketch, trunk: float, fork: float, radius: float, materials: tuple[str, str]) -> None:
    s.turned([(1.6 * trunk, -0.1), (1.1 * trunk, 0.2 * fork), (0.9 * trunk, fork)], "bark", 8, solid=True)
    for n, bough in enumerate(around(s, 4, 0, 25)):
        reach = radius * (0.6 + 0.1 * wobble(n))
        line = [(0, 0, 0.85 * fork), (0.5 * reach, 0.1, fork + 0.25 * radius), (reach, 0, fork + 0.6 * radius)]
        limb(bough, line, (0.65 * trunk, 0.25 * trunk), "bark")
    _crown(s.at(z=fork + 0.7 * radius), radius, materials)


@sketched
def tree(s: Sketch) -> None:
    _broadleaf(s, 0.24, 2.2, 2.1, (s.paint, "young_ivy"))


@sketched
def blossom_tree(s: Sketch) -> None:
    _broadleaf(s, 0.2, 1.6, 2.0, (s.paint, "pale_blossom"))


@sketched
def great_crown(s: Sketch) -> None:
    """What shows of a tree over the roof that it grows through."""
    _broadleaf(s.at(z=-1.2), 0.75, 3.0, 4.2, (s.paint, "young_ivy"))


@sketched
def great_trunk(s: Sketch) -> None:
    """Under a floor that is 3 m up."""
    s.turned([(1.35, -0.1), (1.0, 0.7), (0.9, 1.8), (1.2, 2.85)], "bark", 10, solid=True)
    for n, root in enumerate(around(s, 6, 0, 10)):
        limb(root, [(0.6, 0, 0.9), (1.4, 0.1, 0.25), (2.3, 0.3 * wobble(n), 0)], (0.4, 0.1), "bark")
        limb(root, [(0.5, 0, 1.5), (1.4, 0, 2.3), (2.3, 0, 2.7)], (0.38, 0.16), "bark")


@sketched
def bare_tree(s: Sketch) -> None:
    limb(s, [(0, 0, -0.05), (0.1, 0.15, 1.6), (-0.1, -0.1, 3.0), (0.2, 0.2, 4.6), (0, 0.5, 6.2)], (0.38, 0.04), s.paint)
    s.block(0.25, 0.25, (0, 2))
    for n in range(6):
        bough, reach = s.at(z=1.8 + 0.55 * n, yaw=70 + 137 * n), 2.2 - 0.22 * n
        elbow = (0.55 * reach, 0.2, 0.3 * reach)
        limb(
            bough,
            [(0, 0, 0), elbow, (0.8 * reach, -0.1, 0.7 * reach), (reach, 0, 0.9 * reach)],
            (0.16, 0.03),
            s.paint,
            5,
        )
        if s.fine:
            limb(bough, [elbow, (0.85 * reach, 0.5, 0.3 * reach), (reach, 0.6, 0.5 * reach)], (0.08, 0.02), s.paint, 4)


@sketched
def pine_tree(s: Sketch) -> None:
    drum(s, 0.2, (0, 1.6), "bark", 6, solid=True)
    for n in range(5):
        radius, z = 1.7 - 0.29 * n, 1.1 + 1.15 * n
        s.at(yaw=23 * n).turned([(0.5 * radius, z + 0.15), (radius, z), (0.02, z + 2.1 - 0.1 * n)], s.paint, 9)


@sketched
def cypress(s: Sketch) -> None:
    drum(s, 0.14, (0, 0.8), "bark", 6, solid=True)
    if not s.fine:
        s.turned([(0.35, 0.45), (0.7, 2.4), (0.02, 8.0)], s.paint, 8)
    for n, radius in enumerate((0.68, 0.66, 0.52, 0.3) if s.fine else ()):
        lump(s, (0, 0, 2.0 + 1.5 * n), (radius, radius, 1.6), s.paint, 0.08)


@sketched
def palm_tree(s: Sketch) -> None:
    limb(s, [(0, 0.035 * z**2 * 0.6, z) for z in np.linspace(0, 6, 6)], (0.26, 0.15), "palm_bark", 7)
    s.block(0.2, 0.2, (0, 2))
    for n, frond in enumerate(around(s.at(0, 0.76, 6.05), 11 if s.fine else 6)):
        rib = zip((0, 0.6, 1.3, 1.9, 2.3), (0, 0.4, 0.42, 0.05, -0.55), (0.05, 0.3, 0.38, 0.26, 0.02), strict=True)
        rings = [
            [(x, -half, z - 0.4 * half), (x, 0, z + 0.02), (x, half, z - 0.4 * half), (x, 0, z - 0.03)]
            for x, z, half in rib
        ]
        frond.at(pitch=(24, -8)[n % 2]).loft(np.array(rings), s.paint)
    for nut in detail(s, around(s.at(0, 0.76, 5.8), 3, 0.24)):
        nut.ball((0, 0, 0), 0.15, "bark")


@sketched
def bamboo(s: Sketch) -> None:
    for n in range(9 if s.fine else 4):
        cane, height = s.at(0.4 * wobble(n), 0.9 * wobble(n, 1), roll=5 * wobble(n, 2)), 4.2 + 0.8 * wobble(n, 3)
        drum(cane, 0.06, (0, height), s.paint, 5)
        for step in range(3):
            lump(cane.at(yaw=97 * (n + step)), (0.22, 0, height - 0.7 * step), (0.45, 0.2, 0.16), "young_ivy", sides=4)
    s.block(0.4, 0.9, (0, 2))


@sketched
def cactus(s: Sketch) -> None:
    s.turned([(0.26, 0), (0.3, 1.5), (0.26, 3.2), (0.1, 3.45)], s.paint, 8, solid=True)
    for side, z in ((1, 1.3), (-1, 1.8)):
        limb(
            s,
            [(0, 0, z), (0, 0.6 * side, z + 0.05), (0, 0.8 * side, z + 0.4), (0, 0.8 * side, z + 1.2)],
            (0.2, 0.17),
            s.paint,
        )


def _cap(s: Sketch, material: str, sides: int) -> None:
    """With a radius of 1 and a height of 0.7, over its rim."""
    s.turned([(0.98, 0), *(arc(1, 5, 86, 7) * (1, 0.7)).tolist()], material, sides)
    s.turned([(0.6, -0.06), (0.96, 0.005)], "gills", sides)
    for count, angle, size in detail(s, ((9, 20, 0.11), (6, 43, 0.14), (3, 68, 0.12))):
        across, up = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        for n, frame in enumerate(around(s, count, 0.975 * across, 3 * angle)):
            spot = frame.at(z=0.975 * 0.7 * up, pitch=-np.degrees(np.arctan2(0.7 * across, up)))
            wide = size * (1 + 0.2 * wobble(n, angle))
            spot.turned([(wide, -0.01), (0.9 * wide, 0.025), (0.4 * wide, 0.04)], "chalk", sides // 2 - 1)


@sketched
def mushroom_cap(s: Sketch) -> None:
    _cap(s.at(z=0.3, scale=5), s.paint, 24)


@sketched
def toadstools(s: Sketch) -> None:
    for x, y, size in ((0, 0.3, 1.0), (0.45, -0.75, 0.6)):
        one = s.at(x, y, roll=-8 * y, scale=size)
        one.turned([(0.36, 0), (0.24, 0.7), (0.22, 1.6)], "gills", 8, solid=True)
        _cap(one.at(z=1.6), s.paint, 12)


@sketched
def hedge(s: Sketch) -> None:
    half = s.spec.half[1]
    s.block(0.32, half, (0, 1.0), s.paint, solid=True)
    for y in detail(s, spread(-half, half, 0.75)):
        lump(s, (0, y, 0.75), (0.4, 0.38, 0.5), s.paint, 0.1, 6)


def shrubs(s: Sketch, half: float, material: str) -> None:
    for n, y in enumerate(spread(-half, half, 0.9)):
        size = 0.52 + 0.12 * wobble(n, half)
        lump(s, (0.12 * wobble(n), y, 0.85 * size), (size, size, size), (material, "young_ivy")[n % 2])


@sketched
def bushes(s: Sketch) -> None:
    shrubs(s, 1.35, s.paint)
