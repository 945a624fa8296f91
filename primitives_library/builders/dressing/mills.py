"""Sails and water wheels, about their axles."""

from ....engine.catalogue.dressing import ENTRIES
from .sketch import Sketch, sketched, spread


def _sails(s: Sketch) -> None:
    # The windshaft tilts up, as a real one does, so that the sails clear a tapering tower.
    shaft, count = s.at(pitch=10), ENTRIES[s.spec.entry.name].counts
    shaft.disc(0.2, (-0.9, 1.25), "dark_oak", 8)
    shaft.disc(0.36, (0.85, 1.2), "iron", 8)
    for number in range(count):
        arm = shaft.at(1.0 + 0.002 * number, roll=45 + 360 * number / count)
        arm.rod((0.05, 0, 0.1), (0.05, 0, 6.0), 0.15, "dark_oak", tip=0.08)
        arm.plate([(0.08, 1.15), (1.15, 1.15), (1.15, 5.85), (0.08, 5.85)], (-0.04, -0.02), "sails")
        if not s.fine:
            continue
        for z in spread(0.9, 6.1, 0.52):
            arm.block((-0.025, 0.03), (-0.3, 1.25), (z - 0.03, z + 0.03), "dark_oak")
        for y in (-0.3, 0.62, 1.22):
            arm.block((-0.015, 0.045), (y - 0.028, y + 0.028), (1.1, 5.9), "dark_oak")


@sketched
def sails(s: Sketch) -> None:
    _sails(s)


@sketched
def post_sails(s: Sketch) -> None:
    """On a trestle of their own."""
    for yaw in range(0, 360, 90):
        s.at(yaw=yaw).rod((1.25, 1.25, 0), (0.25, 0.25, 5.5), 0.14, "dark_oak")
        s.at(yaw=yaw).rod((0.85, 0.85, 2.2), (0.85, -0.85, 2.2), 0.09, "dark_oak")
    s.plate([(-0.55, 5.3), (0.55, 5.3), (0.55, 6.3), (0, 6.8), (-0.55, 6.3)], (-0.9, 0.5), "wood")
    s.block(0.8, 0.8, (0, 5.3))
    _sails(s.at(0.45, z=5.9, scale=0.7))


def _wheel(s: Sketch, back: float) -> None:
    """About its axle, which starts at `back`."""
    near, far, land = 0.85, 1.95, -2.3
    s.disc(0.17, (back, 2.4), "dark_oak", 8)
    for x in (near, far):
        s.ring((1.8, 2.15), (x - 0.06, x + 0.06), "water_wheel", 24)
        s.disc(0.38, (x - 0.1, x + 0.1), "iron", 8)
        for number in range(4 if s.fine else 2):
            depth = 0.04 + 0.003 * number
            s.at(x, roll=20 + number * (45 if s.fine else 90)).block(depth, 0.08, (-1.9, 1.9), "water_wheel")
    for roll in range(0, 360, 18 if s.fine else 45):
        s.at(roll=roll).block((near + 0.02, far - 0.02), 0.03, (1.7, 2.28), "water_wheel")
    s.block((2.15, 2.48), 0.35, (land, -0.15), "plinth")
    # The race, and the flume that feeds the wheel from above.
    s.block((0.5, 2.2), 3.15, (land, land + 0.16), "pool_water")
    for kerb in ((0.25, 0.55), (2.18, 2.45)):
        s.block(kerb, 3.2, (land, land + 0.34), "plinth")
    s.block((near + 0.1, far - 0.1), (-3.2, -0.3), (2.38, 2.46), "water_wheel")
    s.block((near + 0.16, far - 0.16), (-3.18, -0.28), (2.45, 2.6), "pool_water")
    s.block((near + 0.2, far - 0.2), (-0.3, -0.18), (1.9, 2.59), "pool_water")
    for x in (near + 0.12, far - 0.12):
        s.block((x - 0.04, x + 0.04), (-3.19, -0.31), (2.4, 2.72), "water_wheel")
        s.block((x - 0.08, x + 0.08), (-2.95, -2.79), (land, 2.39), "dark_oak")
    s.block((near - 0.1, 2.48), 2.3, (land, 2.3))


@sketched
def water_wheel(s: Sketch) -> None:
    _wheel(s, s.back)


@sketched
def standing_water_wheel(s: Sketch) -> None:
    """A second pier takes the wall's place."""
    axle = s.at(-1.35, z=2.3)
    _wheel(axle, 0.3)
    axle.block((0.22, 0.58), 0.35, (-2.3, -0.15), "plinth", solid=True)
