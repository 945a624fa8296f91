"""What is painted on a wall, or nailed to it."""

import numpy as np

from ..dressing.sketch import Sketch, arc, circle, sketched, spread
from .solids import SIDES, blot, detail, limb, lump, spike, stripes, wobble

_COAT = 0.05  # paint stands this far out, to clear the relief of a wall


@sketched
def graffiti(s: Sketch) -> None:
    blot(s, (0.72, 0.5), (s.back, _COAT), "soot", 3)
    scrawls = (
        [(0.62, -0.3), (0.5, 0.32), (0.3, -0.1), (0.16, 0.36), (0.08, -0.3)],
        [(-0.42, 0.3), (-0.1, 0.2), (-0.36, -0.02), (-0.08, -0.3), (-0.68, -0.26), (-0.6, 0.2)],
    )
    for n, (line, material) in enumerate(zip(scrawls, (s.paint, "spray_green"), strict=True)):
        s.stroke(line, 0.15, (0, _COAT + 0.008 * (n + 1)), material)
    s.stroke([(0.7, -0.5), (0, -0.44), (-0.75, -0.52)], 0.07, (0, _COAT + 0.024), "signal_yellow")


@sketched
def mural(s: Sketch) -> None:
    s.block((s.back, 0.16), 1.4, (-1.2, 1.2), s.paint)
    sun = s.at(y=0.4, z=0.25)
    for n in detail(s, range(10)):
        sun.at(roll=36 * n).plate([(0, 0), (0.13, 0.9), (-0.13, 0.9)], (0.15, 0.168), "cargo_case")
    sun.disc(0.48, (0.15, 0.175), "signal_yellow")
    s.plate(
        [(1.4, -1.2), (1.4, -0.5), (0.5, -0.7), (-0.6, 0.4), (-1.4, -0.4), (-1.4, -1.2)], (0.15, 0.182), "signal_blue"
    )
    s.plate([(1.39, -1.19), (1.39, -0.9), (0, -0.6), (-1.39, -0.95), (-1.39, -1.19)], (0.15, 0.19), "spray_green")


@sketched
def posters(s: Sketch) -> None:
    for n, (y, z) in enumerate(((0.3, 0.05), (-0.3, -0.08))):
        sheet = s.at(0.006 * n, y, z, roll=6 * wobble(n))
        sheet.block((s.back, _COAT), 0.3, (-0.42, 0.42), (s.paint, "letters")[n])
        sheet.at(z=0.1).disc(0.18, (0, _COAT + 0.004), "soot", 8)
        sheet.block((0, _COAT + 0.004), 0.22, (-0.3, -0.2), "soot")


@sketched
def scrap_patches(s: Sketch) -> None:
    for n, (y, z, material) in enumerate(((0.15, 0.2, s.paint), (-0.2, -0.3, "faded_blue"))):
        sheet = s.at(0.03 * n, y, z, roll=(7, -10)[n])
        sheet.block((s.back, 0.09), 0.42, (-0.55 + 0.15 * n, 0.55 - 0.15 * n), material)
        for rib in detail(s, (-0.3, -0.1, 0.1, 0.3)):
            sheet.at(y=rib).block((0.08, 0.11), 0.035, (-0.53 + 0.15 * n, 0.53 - 0.15 * n), material)


@sketched
def roof_patch(s: Sketch) -> None:
    slope, run, half = s.on_slope()
    for n, material in enumerate((s.paint, "corrugated_roofing")):
        sheet = slope.at(0.25 * run * SIDES[n], 0.3 * half * SIDES[n], 0.02 * n, yaw=9 * SIDES[n])
        sheet.block(0.5 * run, 0.45 * half, (0, 0.17), material)


@sketched
def camouflage(s: Sketch) -> None:
    for n, (y, z, material) in enumerate(((0.2, 0.35, s.paint), (-0.2, -0.25, "soil"), (0.3, -0.5, "sandbags"))):
        blot(
            s.at(0, y, z, roll=30 * n - 25), (0.5 - 0.08 * n, 0.36 - 0.05 * n), (s.back, _COAT + 0.005 * n), material, n
        )


@sketched
def bloodstains(s: Sketch) -> None:
    blot(s.at(z=0.25), (0.45, 0.36), (s.back, _COAT), s.paint, 5, 16)
    for n, y in enumerate((-0.28, -0.08, 0.1, 0.3)):
        s.at(y=y).block((s.back, _COAT - 0.004), 0.04, (-0.5 + 0.25 * wobble(n), 0.2), s.paint)


@sketched
def cobwebs(s: Sketch) -> None:
    ends = circle(7) * 0.72
    for y, z in ends:
        s.rod((0.14, 0, 0), (s.back / 2, y, z), 0.02, s.paint, 3)
    for share in (0.35, 0.6, 0.85):
        s.rods([(0.14 * (1 - share), share * y, share * z) for y, z in (*ends, ends[0])], 0.018, s.paint, 3)


_GLYPHS = (
    [(0.1, -0.2), (0.1, 0.2), (-0.14, 0.02)],
    [(0, -0.2), (0.16, 0), (0, 0.2), (-0.16, 0), (0, -0.2)],
    [(-0.14, 0.2), (0.14, 0.06), (-0.14, -0.06), (0.14, -0.2)],
)


@sketched
def runes(s: Sketch) -> None:
    s.block((s.back, 0.08), 0.32, (-0.9, 0.9), "trim")
    for n, z in enumerate((0.56, 0, -0.56)):
        s.at(z=z).stroke(_GLYPHS[n], 0.075, (0.07, 0.095), s.paint)


@sketched
def frieze(s: Sketch) -> None:
    half = s.spec.half[1]
    s.block((s.back, 0.2), half, (-0.3, 0.3), s.paint)
    for y in detail(s, spread(-half, half, 0.6)):
        s.at(y=y).plate([(-0.24, 0), (0, -0.22), (0.24, 0), (0, 0.22)], (0.19, 0.215), "letters")
        s.at(y=y).disc(0.08, (0.2, 0.225), "signal_red", 6)


@sketched
def hazard_stripes(s: Sketch) -> None:
    stripes(s, s.spec.half[1], (-0.25, 0.25), (s.back, 0.14), (s.paint, "soot"))


@sketched
def warning_sign(s: Sketch) -> None:
    s.block(0.05, 0.05, (0, 1.7), "steel", solid=True)
    face = s.at(0.05, z=2.0)
    triangle = np.array([(-0.85, -0.5), (0.85, -0.5), (0, 0.95)])
    face.plate(triangle, (0, 0.03), "soot")
    face.plate(0.85 * triangle, (0.02, 0.04), s.paint)
    for n in range(3):
        face.at(roll=120 * n).plate(
            [(0.04, -0.08), (0.19, -0.33), (-0.19, -0.33), (-0.04, -0.08)], (0.03, 0.05), "soot"
        )


@sketched
def coat_of_arms(s: Sketch) -> None:
    outline = np.array([(-0.6, 0.65), (0.6, 0.65), (0.6, -0.1), (0.38, -0.52), (0, -0.8), (-0.38, -0.52), (-0.6, -0.1)])
    s.plate(outline, (s.back, 0.2), "gilt")
    s.plate(0.86 * outline, (0.19, 0.23), s.paint)
    s.stroke([(-0.4, -0.22), (0, 0.2), (0.4, -0.22)], 0.18, (0.22, 0.25), "gilt")


@sketched
def antlers(s: Sketch) -> None:
    s.plate(circle(6) * (0.3, 0.36), (s.back, 0.12), "dark_oak")
    s.plate([(-0.16, 0.15), (0.16, 0.15), (0.07, -0.35), (-0.07, -0.35)], (0.1, 0.32), s.paint)
    for side in SIDES:
        beam = [(0.25, 0.1 * side, 0.1), (0.45, 0.55 * side, 0.25), (0.55, 0.85 * side, 0.55), (0.5, 0.85 * side, 0.95)]
        limb(s, beam, (0.075, 0.03), s.paint, 5)
        for x, y, z in beam[1:3]:
            spike(s, (x, y, z), (x + 0.1, 0.6 * y, z + 0.45), 0.055, s.paint, 4)


@sketched
def roof_beams(s: Sketch) -> None:
    for y in spread(-s.spec.half[1], s.spec.half[1], 0.8):
        s.at(y=y).disc(0.13, (s.back, 0.75 + 0.08 * wobble(y)), s.paint, 6)


@sketched
def green_wall(s: Sketch) -> None:
    s.block((s.back, 0.35), 0.55, (0.5, 0.75), "wood")
    for n, y in enumerate((-0.36, 0, 0.36)):
        lump(s, (0.25, y, 0.85), (0.3, 0.28, 0.3), "young_ivy", sides=5)
        lump(s, (0.25, y, 0.1 + 0.2 * wobble(n)), (0.2, 0.22, 0.8), s.paint, sides=5)


@sketched
def round_door(s: Sketch) -> None:
    """A great round leaf, in which the doorway itself is a wicket."""
    middle, radius, half, head = 1.1, 1.42, 0.52, 2.12
    start = float(np.degrees(np.arcsin(-middle / radius)))
    rim = arc(radius, start, 180 - start, s.sides(20)) + np.array([0, middle])
    s.plate([*rim, (-half, 0), (-half, head), (half, head), (half, 0)], (s.back, 0.07), "door")
    wider = float(np.degrees(np.arcsin(-middle / (radius + 0.26))))
    outer = arc(radius + 0.26, wider, 180 - wider, s.sides(20)) + np.array([0, middle])
    s.plate([*outer, *rim[::-1]], (s.back, 0.26), "steel" if s.manner in ("plain", "future") else "trim")
    for y, z in detail(s, arc(radius - 0.2, -35, 215, 10)):
        s.ball((0.07, y, z + middle), 0.065, "gilt" if s.manner in ("rustic", "ornate") else "signal_yellow")


@sketched
def skylight(s: Sketch) -> None:
    slope, run, half = s.on_slope()
    slope.block(0.55 * run, 0.5 * half, (0, 0.24), "chalk")
    for side in SIDES:
        slope.at(y=0.235 * half * side).block(0.55 * run - 0.1, 0.2 * half, (0.2, 0.255), s.paint)


@sketched
def roof_light(s: Sketch) -> None:
    s.block(0.9, 1.25, (0, 0.3), "chalk", solid=True)
    s.profile([(-0.82, 0.3), (0.82, 0.3), (0, 0.95)], 1.17, s.paint)
    for y in np.linspace(-1.17, 1.17, 4):
        s.rods([(-0.84, y, 0.3), (0, y, 0.97), (0.84, y, 0.3)], 0.04, "chalk")
    s.rod((0, -1.2, 0.96), (0, 1.2, 0.96), 0.05, "chalk")
