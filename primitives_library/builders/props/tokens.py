"""Marks on walls and doors, remains, and what creeps or burns."""

import numpy as np

from ..dressing.font import write, write_down
from ..dressing.signs import legs as sign_legs
from ..dressing.sketch import Sketch, arc, circle, sketched, spread
from .plant import tyre_stack
from .solids import SIDES, around, blot, detail, drum, flame, limb, lump, solid, spike, wobble


def _points(radius: float, inner: float = 0, count: int = 5) -> np.ndarray:
    """Of a star, from its top."""
    rim = arc(radius, 90, 450, 2 * count + 1)[:-1]
    return rim * np.resize([1, inner], 2 * count)[:, None] if inner else rim[::2]


@sketched
def pentagram(s: Sketch) -> None:
    s.ring((1.05, 1.2), (s.back, 0.3), s.paint, 20)
    tips = _points(1.1)
    for n in range(5):
        s.stroke([tips[n], tips[(n + 2) % 5]], 0.11, (0.2, 0.305 + 0.003 * n), s.paint)


@sketched
def star(s: Sketch) -> None:
    s.plate(_points(0.8, 0.42), (s.back, 0.3), s.paint)


@sketched
def cross_mark(s: Sketch) -> None:
    for n, side in enumerate(SIDES):
        s.stroke([(-0.45 * side, 0.6), (0.45 * side, 1.9)], 0.18, (-0.1, 0.12 + 0.005 * n), s.paint)


@sketched
def great_eye(s: Sketch) -> None:
    lid = np.array([(y, 0.6 * (1 - (y / 1.2) ** 2)) for y in np.linspace(-1.2, 1.2, 9)])
    outline = np.vstack([lid, -lid[1:-1]])
    s.plate(1.15 * outline, (s.back, 0.25), "soot")
    s.plate(outline, (0.24, 0.3), s.paint)
    s.plate(circle(8) * (0.14, 0.52), (0.29, 0.33), "soot")


@sketched
def sun_disc(s: Sketch) -> None:
    s.plate(_points(0.95, 0.55, 12), (s.back, 0.22), s.paint)
    s.disc(0.48, (0.2, 0.32), s.paint)


@sketched
def carved_face(s: Sketch) -> None:
    s.plate(
        [(-0.5, -1.2), (0.5, -1.2), (0.95, -0.3), (0.95, 0.8), (0.5, 1.2), (-0.5, 1.2), (-0.95, 0.8), (-0.95, -0.3)],
        (s.back, 0.5),
        s.paint,
    )
    s.block((0.5, 0.66), 0.85, (0.48, 0.66), s.paint)
    s.profile([(0.5, 0.45), (0.85, -0.3), (0.5, -0.3)], 0.15, s.paint)
    s.block((0.5, 0.52), 0.45, (-0.85, -0.55), "soot")
    for side in SIDES:
        s.at(y=0.45 * side, z=0.22).disc(0.22, (0.49, 0.52), "soot", 8)


@sketched
def painted_words(s: Sketch) -> None:
    s.block((s.back, 0.2), 1.9, (-0.8, 0.8), "chalk")
    write(s.at(0.2), 3.5, 1.4, s.paint)


@sketched
def vertical_sign(s: Sketch) -> None:
    s.block((0.25, 1.55), 0.14, (-1.2, 3.4), s.paint)
    for z in (-0.8, 0.2):
        s.block((s.back, 0.25), 0.06, (z, z + 0.15), "iron")
    for yaw in (90, -90):
        write_down(s.at(0.9, z=1.1, yaw=yaw).at(0.14), 1.1, 4.2, "lamplight")


@sketched
def broken_sign(s: Sketch) -> None:
    """Half of it is left, and hangs askew on its frame."""
    sign_legs(s, 1.5, 1.8, 0.85, -0.4)
    for z in (0.7, 1.6):
        s.block((-0.12, -0.04), 1.75, (z, z + 0.08), "iron")
    board = s.at(y=0.75, z=1.15, roll=9)
    board.plate([(1, -0.5), (1, 0.5), (-0.9, 0.5), (-0.6, 0.15), (-1, -0.1), (-0.7, -0.5)], (-0.03, 0.05), s.paint)
    write(board.at(0.05, 0.2), 1.4, 0.8, "letters")


@sketched
def swing_doors(s: Sketch) -> None:
    s.block((-0.05, 0.06), 0.6, (0.1, 2.15), "soot")
    for side in SIDES:
        s.plate(
            np.array([(0.03, 0.6), (0.6, 0.5), (0.6, 1.6), (0.3, 1.8), (0.03, 1.85)]) * (side, 1), (0.06, 0.12), s.paint
        )


@sketched
def door_chains(s: Sketch) -> None:
    for side in SIDES:
        for n, (y, z) in enumerate(np.linspace((-0.75 * side, 0.6), (0.75 * side, 1.9), 9)):
            s.at(0.1 + 0.01 * (n % 2) + 0.02 * side, y, z).ring((0.07, 0.14), (-0.02, 0.02), s.paint, 6)
    s.block((-0.1, 0.22), 0.16, (0.95, 1.25), "gilt")


@sketched
def door_grille(s: Sketch) -> None:
    for y in np.linspace(-0.8, 0.8, 9):
        top = 2.6 - 0.6 * y * y
        s.rod((0.3, y, 0), (0.3, y, top), 0.035, s.paint)
        spike(s, (0.3, y, top), (0.3, y, top + 0.2), 0.07, s.paint, 4)
    for z in (0.3, 1.2, 2.0):
        s.block((0.27, 0.33), 0.9, (z, z + 0.08), s.paint)
    for side in SIDES:
        s.at(y=0.9 * side).block((s.back, 0.36), 0.06, (0, 2.3), s.paint)


@sketched
def triangular_doorway(s: Sketch) -> None:
    for side in SIDES:
        s.plate(np.array([(0.55, 0), (1.9, 0), (0, 3.6), (0, 2.15), (0.55, 2.15)]) * (side, 1), (s.back, 0.5), "soot")
    s.stroke([(-1.85, 0.15), (0, 3.55), (1.85, 0.15)], 0.2, (0.3, 0.6), s.paint)


@sketched
def tusks(s: Sketch) -> None:
    for side in SIDES:
        curve = [
            (0.4 + 0.15 * n, side * y, z)
            for n, (y, z) in enumerate(((1.7, 0.1), (2.1, 1.3), (1.9, 2.6), (1.2, 3.7), (0.4, 4.2)))
        ]
        limb(s, curve, (0.34, 0.04), s.paint, 7)
        s.at(0.4, 1.7 * side).turned([(0.5, 0), (0.42, 0.4)], "iron", 8, solid=True)


@solid
def stone_altar(s: Sketch) -> None:
    for half, z in ((1.0, (0, 0.2)), (0.45, (0.2, 0.95)), (0.65, (0.95, 1.2))):
        s.block(half, half + 0.55, z, s.paint)
    s.block(0.67, 0.3, (0.6, 1.22), "banner")
    for side in SIDES:
        flame(s.at(y=0.95 * side, z=1.2), 0.45)


@sketched
def candles(s: Sketch) -> None:
    for n, each in enumerate(around(s, 7, 0.45)):
        high = 0.55 + 0.25 * wobble(n)
        drum(each, 0.08, (0, high), s.paint, 6)
        each.turned([(0.05, high), (0.08, high + 0.08), (0.01, high + 0.28)], "flame", 5)
    s.block(0.5, 0.5, (0, 0.3))


@sketched
def flames(s: Sketch) -> None:
    s.turned([(0.3, -0.4), (0.7, 0.3)], "iron", 8)
    s.turned([(0.5, 0.3), (0.68, 0.7), (0.35, 1.4), (0.02, 2.4)], s.paint, 6)
    for tongue in around(s, 3, 0.4, 20):
        tongue.at(z=0.3, pitch=-14).turned([(0.25, 0), (0.3, 0.3), (0.02, 1.3)], s.paint, 4)


@sketched
def lava(s: Sketch) -> None:
    """It pours from a spout into a channel."""
    s.block((-0.4, 0.5), 0.5, (2.2, 2.6), "iron")
    s.profile([(0.3, 2.62), (0.6, 2.55), (0.95, 0.2), (0.6, 0.2)], 0.32, s.paint)
    s.block((0, 4.5), 0.5, (0, 0.22), s.paint)
    for side in SIDES:
        s.at(y=0.65 * side).block((0, 4.5), 0.15, (0, 0.35), "ballast", solid=True)


@sketched
def icicles(s: Sketch) -> None:
    half = s.spec.half[1]
    s.block((s.back, 0.7), half, (0.12, 0.26), s.paint)
    for y in spread(-half, half, 0.3 if s.fine else 1.0):
        spike(s, (0.58, y, 0.15), (0.58, y, -0.7 + 0.45 * wobble(y)), 0.11, s.paint, 4)


@solid
def tentacles(s: Sketch) -> None:
    for n, y in enumerate((-0.7, 0.1, 0.8)):
        high, way = 3.2 + 0.9 * wobble(n), SIDES[n % 2]
        line = [(0.35 * np.cos(5 * t), y + 0.45 * way * np.sin(7 * t), 0.1 + high * t) for t in np.linspace(0, 1, 8)]
        limb(s, line, (0.33, 0.04), s.paint)


@solid
def roots(s: Sketch) -> None:
    for n, y in enumerate((-1.0, 0, 1.0)):
        line = [
            (x, y * (0.3 + x / 2) + 0.25 * wobble(n, z), z)
            for x, z in ((0.15, 3.0), (0.25, 1.8), (0.6, 0.8), (1.2, 0.25), (2.0, 0.05))
        ]
        limb(s, line, (0.28, 0.07), s.paint)


@sketched
def scorch_marks(s: Sketch) -> None:
    blot(s.at(z=-0.3), (0.6, 0.5), (s.back, 0.05), s.paint, 2)
    blot(s.at(y=0.1, z=0.3), (0.32, 0.6), (s.back, 0.055), s.paint, 7)


@sketched
def bullet_holes(s: Sketch) -> None:
    for n in range(6):
        hole = s.at(0.002 * n, 0.5 * wobble(n, 1), 0.22 * n - 0.55)
        blot(hole, (0.15, 0.15), (s.back, 0.04), "chalk", n, 6)
        hole.disc(0.08, (0, 0.055), s.paint, 6)


def _hide(s: Sketch, x: tuple[float, float]) -> None:
    half = np.array([(0.12, 0.75), (0.25, 0.5), (0.6, 0.62), (0.4, 0.15), (0.42, -0.25), (0.62, -0.7), (0.15, -0.55)])
    s.plate(np.vstack([half, (half * (-1, 1))[::-1]]), x, s.paint)


@sketched
def hides(s: Sketch) -> None:
    _hide(s, (s.back, 0.18))


@solid
def hide_frame(s: Sketch) -> None:
    _hide(s.at(z=1.3, scale=1.2), (-0.02, 0.02))
    for side in SIDES:
        s.rod((0, 0.8 * side, 0), (0, 0.8 * side, 2.4), 0.05, "wood")
        s.rod((0.05, -0.95, 1.3 + 0.85 * side), (0.05, 0.95, 1.3 + 0.85 * side), 0.04, "wood")


@sketched
def bone_chimes(s: Sketch) -> None:
    half = s.spec.half[1]
    s.rod((0.75, -half, 0), (0.75, half, 0), 0.02, "wood", 3)
    s.rod((s.back, 0, 0), (0.75, 0, 0), 0.03, "wood", 3)
    for y in spread(-half, half, 0.45):
        low = -0.8 + 0.25 * wobble(y)
        s.rod((0.75, y, 0), (0.75, y, low), 0.04, s.paint, 3)
        s.ball((0.75, y, low), 0.11, s.paint)


@solid
def chopping_block(s: Sketch) -> None:
    s.turned([(0.6, 0), (0.45, 0.2), (0.45, 0.6)], s.paint, 9)
    drum(s, 0.4, (0.6, 0.61), "cut_wood", 9)
    s.rod((0, 0.05, 0.8), (0, -0.85, 1.35), 0.04, "cut_wood")
    s.plate([(-0.15, 0.58), (0.2, 0.58), (0.18, 0.95), (0.02, 0.98)], (-0.04, 0.04), "zinc")


@sketched
def tyre_wall(s: Sketch) -> None:
    half = s.spec.half[1]
    for y in spread(-half, half, 0.95):
        tyre_stack(s.at(y=y), 4 if s.fine else 1, s.paint)
    s.block(0.45, half, (0, 1.2))


@sketched
def car_wall(s: Sketch) -> None:
    half = s.spec.half[1]
    for n, paint in enumerate((s.paint, "faded_blue", "signal_red")):
        car = s.at(0.06 * wobble(n), 0, 0.62 * n)
        car.block(0.66, half - 0.12, (0.04, 0.42), paint)
        car.block(0.56, 0.5 * half, (0.42, 0.62), "dark_pane")
        for side in detail(s, SIDES):
            car.at(y=0.6 * half * side, z=0.24).disc(0.24, (-0.7, 0.7), "soot", 8)
    s.block(0.7, half, (0, 1.85))


@solid
def hover_car(s: Sketch) -> None:
    s.at(yaw=90).profile([(-2, 0.7), (-1.5, 0.45), (1.7, 0.45), (1.9, 1.0), (-0.8, 1.0)], 0.85, s.paint)
    lump(s, (0, 0.1, 1.05), (0.6, 0.9, 0.4), "dark_pane", 0)
    drum(s, 0.55, (0, 0.45), "light_beam", 8)
    for side in SIDES:
        s.rod((0.95 * side, 0.9, 1.1), (0.95 * side, 2.1, 1.1), 0.28, "steel", 8)


@sketched
def drone(s: Sketch) -> None:
    s.turned([(0.4, -0.4), (0.35, 0.1)], "steel", 8)
    lump(s, (0, 0, 2.0), (0.4, 0.4, 0.25), s.paint, 0)
    s.ball((0.35, 0, 1.9), 0.13, "embers")
    for arm in around(s, 4, 0, 45):
        arm.rod((0, 0, 2.0), (0.85, 0, 2.1), 0.05, "iron")
        drum(arm.at(0.85), 0.4, (2.15, 2.19), "iron", 10)
