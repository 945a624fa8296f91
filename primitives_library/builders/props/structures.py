"""Cabs, shacks, ramps and frames."""

import numpy as np

from ..dressing.sketch import Sketch, arc, sketched, spread
from ..dressing.walkways import rail
from .solids import SIDES, around, detail, drum, hoop, lattice, legs, limb, lump, solid, sphere, wobble


def _cab(s: Sketch) -> None:
    """A ring under the top of a shaft of radius 3."""
    for low, high, material in (
        ((3.0, -4.6), (4.9, -3.0), s.paint),
        ((4.9, -3.0), (5.6, -0.5), "screen_glass"),
        ((5.9, -0.5), (5.7, 0.05), s.paint),
    ):
        for side in around(s, 12):
            rings = [[(2.9, -0.777, z), (r, -0.268 * r, z), (r, 0.268 * r, z), (2.9, 0.777, z)] for r, z in (low, high)]
            side.loft(np.array(rings), material)
    for side in detail(s, around(s, 12, 0, 15)):
        side.rod((5.08, 0, -3.0), (5.8, 0, -0.5), 0.09, "iron")


@sketched
def cab(s: Sketch) -> None:
    _cab(s)


@solid
def deck_cab(s: Sketch) -> None:
    drum(s, 1.55, (0, 4.0), "grey_concrete")
    _cab(s.at(z=3.9, scale=0.5))


def _platform(s: Sketch) -> None:
    hoop(s, (2.9, 6.2), (-0.25, 0), s.paint, 12)
    for side in around(s, 12):
        side.rod((2.9, 0, -3.0), (5.6, 0, -0.2), 0.13, s.paint)
        rail(side, (5.85, -1.56, 0), (5.85, 1.56, 0), "signal_yellow", 1.0)


@sketched
def top_platform(s: Sketch) -> None:
    _platform(s)


@sketched
def roof_platform(s: Sketch) -> None:
    drum(s, 1.5, (-1.2, 1.6), s.paint)
    _platform(s.at(z=1.6, scale=0.5))


@solid
def control_room(s: Sketch) -> None:
    s.block(1.1, 1.5, (0, 1.6), "steel")
    s.block(1.7, 2.3, (1.6, 2.5), s.paint)
    s.loft(
        [
            [(x * a, y * b, z) for a, b in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
            for x, y, z in ((1.6, 2.2, 2.5), (1.9, 2.5, 3.8))
        ],
        "screen_glass",
    )
    s.block(2.1, 2.7, (3.8, 4.1), s.paint)
    for x in SIDES:
        for y in detail(s, (-1, -0.33, 0.33, 1)):
            s.rod((1.62 * x, 2.2 * y, 2.5), (1.92 * x, 2.5 * y, 3.8), 0.07, "iron")
    s.rod((0, 1.5, 4.1), (0, 1.5, 5.6), 0.05, "signal_red")


@solid
def roof_shack(s: Sketch) -> None:
    s.profile([(-1.1, 0), (1.1, 0), (1.1, 2.5), (-1.1, 2.0)], 1.3, s.paint)
    s.at(z=2.3, pitch=13).block(1.35, 1.5, (0, 0.08), "corrugated_roofing")
    s.block((1.1, 1.14), (-0.9, -0.1), (0, 1.9), "soot")
    s.block((1.1, 1.15), (0.15, 1.1), (0.5, 2.0), "faded_blue")
    s.block((-0.7, 0.3), (-1.35, 1.35), (0.9, 1.6), "signal_blue")


@sketched
def roof_shrine(s: Sketch) -> None:
    s.block(2.1, 2.1, (-1.0, 0.3), "podium")
    s.block((-1.7, 0.6), 1.6, (0.3, 2.7), s.paint)
    s.block((0.6, 0.63), 0.55, (0.3, 2.2), "soot")
    for y in (-1.5, -0.7, 0.7, 1.5):
        s.at(1.5, y).block(0.18, 0.18, (0.3, 2.7), "podium")
    for n, half in enumerate((2.1, 1.6, 0.9)):
        s.block(half, half, (2.7 + 0.5 * n, 3.2 + 0.5 * n), (s.paint, "podium")[n % 2 == 0])


@sketched
def pyramid_stair(s: Sketch) -> None:
    """From its foot at the origin, 4 m back and up. It is open beneath, for the door behind it."""
    count = 28 if s.fine else 6
    treads = [(-4 * (n + back) / count, 4 * (n + 1) / count + 0.06) for n in range(count) for back in (0, 1)]
    s.profile([(0, 0), *treads, (-4.1, 3.9), (-0.2, 0)], 0.75, s.paint)
    for side in SIDES:
        s.profile(
            [(0.2, 0), (0.2, 0.2), (-3.9, 4.3), (-4.1, 4.3), (-4.1, 3.9), (-0.2, 0)],
            (0.75 * side, 0.95 * side),
            "podium",
        )
    s.collide(np.array([(x, y, z) for x, z in ((0, 0), (-4, 4.06), (-4.1, 3.9), (-0.2, 0)) for y in (-0.95, 0.95)]))


@sketched
def flying_buttress(s: Sketch) -> None:
    """Its pier stands at the origin, and its arch meets a wall 4 m behind and 8 m up."""
    s.block((-0.4, 0.7), 0.3, (0, 3.5), s.paint, solid=True)
    s.block(0.4, 0.26, (3.5, 6.4), s.paint)
    s.turned([(0.5, 6.4), (0.02, 8.2)], s.paint, 4)
    soffit = [(-4 + 3.6 * x, 3.9 + 3.4 * z) for x, z in arc(1, 90, 0, s.sides(7))]
    s.profile([(-0.4, 5.9), (-4, 8.0), *soffit], 0.18, s.paint)


@sketched
def fins(s: Sketch) -> None:
    """They stand past the top of their wall."""
    for y, top in ((-0.9, 1.2), (0, 2.4), (0.9, 1.2)):
        s.at(y=y).profile(
            [(s.back, -2.6), (0.5, -2.6), (0.9, -2.0), (0.9, top - 0.5), (0.4, top), (s.back, top)], 0.2, s.paint
        )


@sketched
def steel_frame(s: Sketch) -> None:
    for n, post in enumerate(around(s, 4, 1.5, 45)):
        post.block(0.13, 0.13, (-3.0, (5.6, 3.2, 4.4, 3.0)[n]), s.paint)
    for n, side in enumerate(around(s, 4, 1.06)):
        side.at(z=2.8, roll=-14 * (n == 2)).block(0.1 + 0.002 * n, 1.2, (-0.14, 0.14), s.paint)
    for n, y in enumerate(detail(s, (-0.6, -0.2, 0.3, 0.7))):
        s.rods([(0.5, y, -1.0), (0.5, y, 0.9), (0.5 + 0.6 * wobble(n), 1.3 * y, 1.7)], 0.04, s.paint, 3)


@solid
def lattice_mast(s: Sketch) -> None:
    halves = np.linspace(1.3, 0.2, 6)
    for n in range(5):
        lattice(s.at(z=3.6 * n), (halves[n], halves[n + 1]), 3.6, 0.09, (s.paint, "chalk")[n % 2], 3)
    s.rod((0, 0, 18), (0, 0, 20), 0.06, "chalk")
    s.ball((0, 0, 20), 0.22, "embers")
    for n, z in enumerate((11.0, 14.5)):
        s.at(z=z, yaw=50 * n).disc(0.6, (0.6, 0.95), "chalk", 10)


def _ramp(s: Sketch, half: float, length: float, rise: float) -> None:
    """Along a wall, and rising toward -y."""
    way = s.at(half, yaw=90)
    way.profile([(length, 0), (-length, rise), (-length, rise - 0.25), (length - 1, 0)], half, s.paint)
    way.collide(np.array([(x, y, z) for x, z in ((length, 0), (-length, rise), (-length, 0)) for y in (-half, half)]))
    for y in (0.06 - half, half - 0.06):
        rail(way, (length, y, 0), (-length, y, rise), "signal_yellow" if half > 1 else s.paint, 1.0)
        for share in (0.35, 0.65, 0.97):
            way.at(length * (1 - 2 * share), y).block(0.1, 0.1, (0, share * rise - 0.1), s.paint)


@sketched
def vehicle_ramp(s: Sketch) -> None:
    _ramp(s, 1.7, 5.5, 3.1)


@sketched
def long_ramp(s: Sketch) -> None:
    _ramp(s.at(0.3), 0.7, 3.4, 3.0)


@sketched
def sky_bridge(s: Sketch) -> None:
    s.block((-0.4, 7.0), 1.0, (3.2, 5.5), s.paint)
    s.block((0.3, 6.4), 1.03, (4.2, 5.0), "dark_pane")
    s.block((7.0, 7.7), 1.2, (3.0, 5.7), "soot")
    for side in SIDES:
        s.at(5.8, 0.7 * side).block(0.16, 0.16, (0, 3.2), "steel", solid=True)


@sketched
def ship_hull(s: Sketch) -> None:
    """Keel up."""
    section = arc(1, 0, 180, s.sides(11))
    stations = ((-5.2, 0.08, 3.3), (-4.2, 0.7, 3.5), (-2, 1, 3.6), (2, 1, 3.6), (4.2, 0.8, 3.5), (5.0, 0.55, 3.3))
    s.loft(
        [[(3.7 * wide * x, y, high * z**0.8) for x, z in section.clip(min=(-1, 0))] for y, wide, high in stations],
        s.paint,
    )
    s.rods([(0, -5.4, 0.4), *((0, y, high + 0.05) for y, _, high in stations), (0, 5.2, 0.6)], 0.2, "dark_oak")


@sketched
def ship_mast(s: Sketch) -> None:
    s.rod((0, 0, -1.0), (0, 0, 7.0), 0.16, s.paint, 6, 0.08)
    s.rod((0.15, -2.0, 4.6), (0.15, 2.0, 4.6), 0.08, s.paint)
    s.plate([(-1.9, 4.5), (1.9, 4.5), (1.6, 2.0), (0.5, 2.5), (-0.2, 1.9), (-1.6, 2.2)], (0.22, 0.26), "sails")
    s.turned([(0.3, 5.0), (0.5, 5.6)], s.paint, 8)
    s.block(0.02, (-1.5, 0), (6.0, 6.9), "soot")
    s.at(y=-0.75, z=6.45).disc(0.22, (-0.03, 0.03), "chalk", 8)


@sketched
def serving_counter(s: Sketch) -> None:
    s.block((s.back, 0.2), 1.25, (1.0, 2.4), "soot")
    s.block((0.2, 0.21), 1.15, (1.1, 2.3), "lamplight")
    s.block((s.back, 0.6), 1.25, (0, 1.0), s.paint)
    s.block((s.back, 0.85), 1.3, (1.0, 1.08), "cut_wood")
    s.at(0.5, z=2.45, pitch=-12).block(0.6, 1.35, (0, 0.06), s.paint)
    for y in (-0.85, 0, 0.85):
        s.at(1.2, y).turned([(0.18, 0), (0.04, 0.06), (0.04, 0.66), (0.22, 0.68), (0.22, 0.78)], s.paint, 8)
        s.at(0.55, y).turned([(0.06, 1.08), (0.15, 1.2)], "chalk", 6)


@solid
def cellar_hatch(s: Sketch) -> None:
    s.profile([(-0.9, 0), (1.0, 0), (1.0, 0.15), (-0.9, 0.8)], 1.0, "plinth")
    lid = s.at(0.05, z=0.48, pitch=-19)
    for side in SIDES:
        lid.block(0.9, (0.03 * side, 0.88 * side), (0, 0.07), s.paint)
        for x in (-0.55, 0.55):
            lid.at(x).block(0.05, (0.2 * side, 0.9 * side), (0.05, 0.09), "iron")


@solid
def cinder_blocks(s: Sketch) -> None:
    for n in range(3):
        s.at(0.22, 0.04 * wobble(n)).block(0.22, 0.42, (0.22 * n, 0.22 * n + 0.2), s.paint)


@sketched
def earth_bank(s: Sketch) -> None:
    half = s.spec.half[1]
    s.profile([(s.back, 0), (2.7, 0), (1.9, 0.4), (0.9, 1.4), (s.back, 2.0)], half, s.paint)
    lump(s, (0.9, 0, 0.9), (1.3, 1.3 * half, 0.9), s.paint, 0.1)


@solid
def crag(s: Sketch) -> None:
    for x, y, across, high in ((0, 0, 2.6, 5.2), (0.5, 2.0, 1.9, 3.4), (0.7, -1.9, 1.8, 2.6)):
        lump(s, (x, y, 0.75 * high), (across, across, 0.7 * high), s.paint, 0.14, 6)
        s.at(x, y).turned([(1.15 * across, 0), (0.9 * across, 0.8 * high)], s.paint, 6)


@sketched
def pipe_runs(s: Sketch) -> None:
    half = s.spec.half[1]
    for x, z, radius, material in ((0.58, -0.05, 0.28, s.paint), (0.45, -0.62, 0.17, "signal_yellow")):
        s.rod((x, -half, z), (x, half, z), radius, material, 8)
        s.rod((x, -0.08, z), (x, 0.08, z), 1.25 * radius, "iron", 8)
    s.block((s.back, 0.3), 0.05, (-0.55, 0.1), "iron")


@sketched
def paper_screens(s: Sketch) -> None:
    half = s.spec.half[1] - 0.15
    s.block((s.back, 0.2), half, (0.3, 2.5), s.paint)
    for y in np.linspace(-half, half, 7 if s.fine else 3):
        s.at(y=y).block((0.19, 0.23), 0.025, (0.3, 2.5), "dark_oak")
    for z in detail(s, np.linspace(0.33, 2.47, 6)):
        s.block((0.19, 0.225), half, (z - 0.025, z + 0.025), "dark_oak")


@solid
def robot_arm(s: Sketch) -> None:
    s.turned([(0.8, 0), (0.7, 0.4), (0.45, 0.9)], "iron", 10)
    joints = [(0, 0, 0.9), (0, 0.8, 3.0), (0.2, -1.2, 3.9), (0.3, -2.0, 2.9)]
    limb(s, joints, (0.34, 0.16), s.paint)
    for joint in joints[1:]:
        s.ball(joint, 0.36, "iron", 8)
    for side in SIDES:
        s.rods([joints[-1], (0.3, -2.0 + 0.4 * side, 2.4), (0.3, -2.0 + 0.15 * side, 2.0)], 0.07, "steel")


@sketched
def light_beam(s: Sketch) -> None:
    s.turned([(1.2, -0.7), (1.0, 0.5), (0.6, 0.9)], "steel", 8)
    drum(s, 0.32, (0.9, 9.0), s.paint, 8)
    drum(s, 0.55, (0.9, 8.8), "light_beam", 8)


@sketched
def force_field(s: Sketch) -> None:
    sphere(s, 4.9, "light_beam", 0)
    hoop(s, (4.8, 4.95), (0, 0.12), s.paint, 24)


@sketched
def thruster(s: Sketch) -> None:
    nozzle = s.at(pitch=-90)
    nozzle.turned([(0.8, s.back), (0.85, 0.6), (0.55, 0.9), (1.0, 1.7)], s.paint, 12)
    nozzle.turned([(0.85, 1.7), (0.1, 2.4)], "light_strip", 8)


@solid
def condenser(s: Sketch) -> None:
    s.turned([(0.6, 0), (0.6, 1.4), (0.3, 1.7), (0.3, 3.4), (0.12, 3.7), (0.05, 6.0)], s.paint, 8)
    for z in spread(1.9, 3.3, 0.45):
        drum(s, 0.48, (z, z + 0.1), "steel", 8)
    legs(s, 0.3, 0.3, (3.4, 5.0), 0.03, "steel")


@sketched
def flue_pipe(s: Sketch) -> None:
    s.turned([(0.3, -0.9), (0.3, 0.1), (0.16, 0.3), (0.16, 1.7)], s.paint, 8)
    s.turned([(0.05, 1.65), (0.05, 1.8), (0.35, 1.8), (0.02, 2.1)], s.paint, 8)


@sketched
def cornice(s: Sketch) -> None:
    half = s.spec.half[1]
    outline = [(s.back, -0.1), (0.2, -0.1), (0.2, 0.15), (0.6, 0.2), (0.8, 0.45), (0.8, 0.55), (s.back, 0.55)]
    s.profile(outline, half, s.paint)
    for y in detail(s, spread(-half, half, 0.75)):
        s.at(y=y).profile([(s.back, -0.45), (0.22, -0.45), (0.56, 0.22), (s.back, 0.22)], 0.1, s.paint)


@sketched
def stepped_parapet(s: Sketch) -> None:
    """It stands on the top of its wall."""
    for step, half in enumerate((3.2, 2.1, 1.0)):
        top = 1.6 + 0.75 * step
        s.block((s.back, 0.25 + 0.05 * step), half, (0.01 * step, top), s.paint)
        s.block((s.back - 0.02, 0.35 + 0.05 * step), half + 0.1, (top - 0.08, top + 0.1), "trim")


@sketched
def entrance_canopy(s: Sketch) -> None:
    s.block((s.back, 3.2), 1.9, (0, 0.4), s.paint)
    s.block((s.back, 3.1), 1.8, (0.35, 0.6), "steel")
