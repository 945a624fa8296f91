"""Statues, stones and fires."""

from ..dressing.sketch import Sketch, sketched, spread
from .solids import SIDES, around, detail, flame, limb, lump, solid, spike, wobble


def _pedestal(s: Sketch, x: float, y: float, height: float) -> Sketch:
    """Returns the frame on top of it."""
    s.block(x + 0.12, y + 0.12, (-0.1, 0.2), "gravestones")
    s.block(x, y, (0.2, height - 0.12), "gravestones", solid=True)
    s.block(x + 0.08, y + 0.08, (height - 0.12, height), "gravestones")
    return s.at(z=height)


def _wings(s: Sketch, outline: list[tuple[float, float]], material: str, sweep: float = 25) -> None:
    for side in SIDES:
        s.at(yaw=side * sweep).plate([(side * y, z) for y, z in outline], (-0.035, 0.035), material)


_FEATHERED = [(0, 0), (0.45, 0.75), (0.8, 0.95), (1.0, 0.5), (0.85, -0.1), (0.55, -0.75), (0.3, -0.45)]
_WEBBED = [
    (0, 0),
    (0.5, 0.85),
    (1.45, 0.95),
    (1.15, 0.5),
    (1.25, 0.1),
    (0.85, 0.12),
    (0.75, -0.25),
    (0.4, -0.1),
    (0, -0.35),
]


def _angel(s: Sketch) -> None:
    top = _pedestal(s, 0.45, 0.45, 1.0)
    top.turned([(0.4, 0), (0.3, 0.5), (0.19, 1.1), (0.27, 1.45), (0.08, 1.62)], s.paint, 8)
    top.ball((0.06, 0, 1.75), 0.16, s.paint, 8)
    for side in SIDES:
        top.rods([(0, 0.25 * side, 1.45), (0.15, 0.3 * side, 1.15), (0.32, 0, 1.45)], 0.075, s.paint, 5)
    _wings(top.at(-0.18, z=1.3), _FEATHERED, s.paint)


@sketched
def angel(s: Sketch) -> None:
    _angel(s)


@sketched
def roof_angel(s: Sketch) -> None:
    _angel(s.at(z=-0.5))


def _couchant(s: Sketch, material: str) -> None:
    lump(s, (-0.25, 0, 0.38), (0.95, 0.4, 0.42), material, 0.03, 8)
    for side in SIDES:
        s.rod((0.3, 0.26 * side, 0.14), (1.15, 0.26 * side, 0.11), 0.14, material, 6)
        lump(s, (-0.7, 0.3 * side, 0.28), (0.42, 0.2, 0.3), material, 0.03)


@sketched
def lion(s: Sketch) -> None:
    top = _pedestal(s, 1.2, 0.5, 0.9)
    _couchant(top, s.paint)
    lump(top, (0.48, 0, 0.85), (0.42, 0.46, 0.55), s.paint, 0.1, 9)
    top.ball((0.78, 0, 1.0), 0.26, s.paint, 8)
    top.block((0.9, 1.13), 0.12, (0.82, 1.02), s.paint)


@sketched
def sphinx(s: Sketch) -> None:
    top = _pedestal(s, 1.2, 0.5, 0.6)
    _couchant(top, s.paint)
    top.plate(
        [(-0.25, 0.45), (0.25, 0.45), (0.52, 0.85), (0.3, 1.45), (-0.3, 1.45), (-0.52, 0.85)], (0.3, 0.62), s.paint
    )
    top.ball((0.66, 0, 1.1), 0.25, s.paint, 8)
    for z in detail(s, (0.85, 1.05, 1.25)):
        top.block((0.29, 0.63), 0.82 - 0.37 * z, (z, z + 0.07), "signal_blue")


def _winged_beast(s: Sketch, material: str) -> None:
    """Crouching, with its neck out along +x."""
    limb(s, [(-1.1, 0.4, 0.15), (-0.7, 0, 0.15), (-0.2, 0, 0.4)], (0.04, 0.26), material)
    limb(s, [(-0.3, 0, 0.35), (0.25, 0, 0.65), (0.55, 0, 1.05), (0.85, 0, 1.15)], (0.36, 0.16), material)
    s.profile([(0.7, 1.0), (1.3, 0.92), (1.0, 1.1), (1.38, 1.17), (0.8, 1.36)], 0.14, material)
    for side in SIDES:
        spike(s, (0.85, 0.1 * side, 1.28), (0.55, 0.22 * side, 1.7), 0.07, material)
        s.rods([(0.25, 0.22 * side, 0.6), (0.4, 0.3 * side, 0.25), (0.55, 0.28 * side, 0)], 0.09, material, 5)
        lump(s, (-0.25, 0.28 * side, 0.24), (0.32, 0.16, 0.27), material, 0.03, 5)
    _wings(s.at(z=0.8), _WEBBED, material, 35)


@sketched
def dragon_statue(s: Sketch) -> None:
    _winged_beast(_pedestal(s, 0.9, 0.6, 0.7).at(yaw=20, scale=1.5), s.paint)


@sketched
def roof_dragon(s: Sketch) -> None:
    _winged_beast(_pedestal(s.at(z=-0.6), 0.7, 0.45, 1.0).at(yaw=20, scale=1.5), s.paint)


@sketched
def gargoyle(s: Sketch) -> None:
    s.profile([(s.back, -0.75), (0.1, -0.75), (1.15, -0.15), (1.15, 0), (s.back, 0)], 0.28, "gravestones")
    _winged_beast(s.at(0.8, pitch=-8, scale=0.72), s.paint)


@sketched
def obelisk(s: Sketch) -> None:
    top = _pedestal(s, 0.62, 0.62, 0.8)
    top.turned([(0.72, 0), (0.46, 5.4)], s.paint, 4, solid=True)
    top.turned([(0.46, 5.4), (0.01, 6.1)], "gilt", 4)
    for n, z in enumerate(detail(s, spread(0.5, 5.0, 0.55))):
        top.block(0.525 - 0.034 * z, 0.1 + 0.06 * wobble(n), (z - 0.14, z + 0.14), "ballast")


@solid
def totem(s: Sketch) -> None:
    for n, colour in enumerate(("signal_red", "pool", "signal_yellow", "signal_red")):
        head = s.at(z=1.1 * n)
        head.turned([(0.36, 0), (0.45, 0.2), (0.45, 0.9), (0.36, 1.1)], s.paint, 8)
        head.block((0.3, 0.45), 0.24, (0.18, 0.34), colour)
        spike(head, (0.35, 0, 0.58), (0.8, 0, 0.45), 0.12, colour)
        for side in SIDES:
            head.at(0, 0.18 * side, 0.76).disc(0.12, (0.3, 0.45), "chalk", 6)
    _wings(s.at(z=3.7), [(0, -0.25), (0.9, -0.15), (1.35, 0.45), (0, 0.35)], "signal_red", 0)


@sketched
def standing_stones(s: Sketch) -> None:
    for y, height in ((-0.85, 2.7), (0.85, 2.7), (-2.3, 1.8), (2.3, 2.1)):
        stone = s.at(0.2 * abs(y), y, yaw=14 * y, roll=2 * y * (height < 2.5))
        stone.turned([(0.5, -0.1), (0.56, 0.4 * height), (0.4, height)], s.paint, 5, solid=True)
    s.at(0.17).plate([(-1.5, 2.68), (1.45, 2.68), (1.4, 3.2), (-1.35, 3.3)], (-0.42, 0.42), s.paint)


@sketched
def urn(s: Sketch) -> None:
    profile = [(0.25, 0), (0.09, 0.2), (0.4, 0.55), (0.42, 0.8), (0.2, 1.0), (0.32, 1.12), (0.05, 1.3)]
    _pedestal(s, 0.32, 0.32, 0.9).turned(profile, s.paint, 10)


@sketched
def fire_bowl(s: Sketch) -> None:
    s.turned([(0.5, 0), (0.42, 0.15), (0.16, 0.35), (0.14, 0.95), (0.65, 1.3), (0.7, 1.45)], s.paint, 8, solid=True)
    flame(s.at(z=1.4), 1.15)


@sketched
def torch(s: Sketch) -> None:
    s.block((s.back, 0.25), 0.05, (-0.1, 0), s.paint)
    stick = s.at(0.15, z=-0.35, pitch=-15)
    stick.turned([(0.04, 0), (0.06, 0.5), (0.15, 0.65)], s.paint, 6)
    flame(stick.at(z=0.62, pitch=15), 0.5)


@sketched
def finial(s: Sketch) -> None:
    tiers = [
        (r * swell, 0.9 + 0.3 * n + z)
        for n, r in enumerate((0.4, 0.35, 0.3, 0.24))
        for swell, z in ((0.3, 0), (1, 0.12))
    ]
    s.turned([(0.5, -0.6), (0.2, 0.2), (0.42, 0.55), *tiers, (0.07, 2.15), (0.2, 2.4), (0.01, 3.1)], s.paint, 8)


@sketched
def cresting(s: Sketch) -> None:
    """Along x, on a ridge."""
    s.block(0.75, 0.03, (0.3, 0.37), s.paint)
    for x in (-0.5, 0, 0.5):
        s.at(x).turned([(0.04, -0.2), (0.04, 0.8), (0.13, 0.92), (0.01, 1.2)], s.paint, 4)
        s.at(x + 0.25, z=0.55, yaw=90).ring((0.13, 0.2), (-0.02, 0.02), s.paint, 8)


@sketched
def widows_walk(s: Sketch) -> None:
    s.block(1.3, 1.3, (-1.3, 0.45), "wall")
    s.block(1.5, 1.5, (0.45, 0.6), s.paint, solid=True)
    for side in around(s.at(z=0.6), 4, 1.38):
        side.at(y=1.38).turned([(0.12, 0), (0.12, 1.1), (0.02, 1.35)], s.paint, 4)
        side.block(0.05, 1.38, (0.88, 0.97), s.paint)
        for y in spread(-1.3, 1.3, 0.3 if s.fine else 0.9):
            side.at(y=y).block(0.035, 0.035, (0, 0.9), s.paint)


@sketched
def crows(s: Sketch) -> None:
    """One perched, and two on the wing."""
    s.profile(
        [(-0.55, 0.2), (-0.1, 0.05), (0, -0.3), (0.1, 0.1), (0.3, 0.5), (0.55, 0.62), (0.2, 0.8), (0, 0.55)],
        0.12,
        s.paint,
    )
    for y, z, roll in ((-1.2, 1.7, 15), (1.0, 2.3, -12)):
        bird = s.at(0, y, z, roll=roll)
        _wings(bird, [(0, 0.08), (0.35, 0.32), (0.85, 0.12), (0.38, 0.12), (0, -0.1)], s.paint, 10)
        lump(bird, (0, 0, 0), (0.3, 0.11, 0.11), s.paint, 0.03, 5)


@sketched
def smoke(s: Sketch) -> None:
    for n in range(5):
        size = 0.3 + 0.13 * n
        lump(s, (0.1 * wobble(n), -0.06 * n**2, 0.15 + 0.5 * n + 0.04 * n**2), (size, size, size), s.paint, 0.12)
