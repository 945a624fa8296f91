"""Walls and fences, a bay at a time, and gates."""

from ..dressing.sketch import Sketch, arc, sketched, spread
from .plant import tyre_stack
from .solids import SIDES, drum, gabled, limb, solid, spike, stripes, wobble


def _wall(s: Sketch, height: float) -> None:
    half = s.spec.half[1]
    s.block(0.2, half - 0.01, (0, height), s.paint, solid=True)
    if s.manner == "eastern":
        gabled(s, 0.42, half, height - 0.05, 0.22, "glazed_tiles")
    else:
        s.block(0.26, half - 0.02, (height, height + 0.1), "limestone")
    for side in SIDES:
        s.at(y=side * (half - 0.14)).block(0.3, 0.14, (0, height + 0.28), s.paint)


@sketched
def perimeter_wall(s: Sketch) -> None:
    _wall(s, 2.0)


@sketched
def garden_wall(s: Sketch) -> None:
    _wall(s, 0.8)


@sketched
def palisade(s: Sketch) -> None:
    half = s.spec.half[1]
    for y in spread(-half, half, 0.32 if s.fine else 0.6):
        top, radius = 2.2 + 0.18 * wobble(y), 0.17 if s.fine else 0.3
        s.at(y=y).turned([(radius, 0), (radius, top - 0.45), (0.02, top)], s.paint, 5)
    s.block((0.12, 0.22), half, (1.2, 1.34), "dark_oak")
    s.block(0.17, half, (0, 2.2))


@sketched
def chain_fence(s: Sketch) -> None:
    half, top = s.spec.half[1], 2.2
    for side in SIDES:
        s.at(y=side * (half - 0.05)).block(0.05, 0.05, (0, top + 0.15), s.paint)
        for y in spread(-half - top, half, 0.42 if s.fine else 1.6):
            low, high = max(y, -half), min(y + top, half)
            s.rod((0.01 * side, side * low, low - y), (0.01 * side, side * high, high - y), 0.017, s.paint, 3)
    s.block(0.035, half, (top - 0.035, top + 0.035), s.paint)
    s.block(0.05, half, (0, top))


@sketched
def scrap_wall(s: Sketch) -> None:
    half = s.spec.half[1]
    for n, y in enumerate(spread(-half, half, 0.95)):
        sheet = s.at(0.07 * (n % 2), y, roll=4 * wobble(n, half))
        material = (s.paint, "corrugated_iron", "faded_blue")[n % 3]
        sheet.block(0.03, 0.52, (0.03, 2.0 + 0.35 * wobble(n, 3)), material)
        spike(sheet, (-0.08, 0, 0), (-0.08, 0, 2.9), 0.09, "iron", 4)
    s.at(0.13, z=1.1, roll=9).block(0.03, 0.8 * half, (0, 0.22), "grey_planks")
    tyre_stack(s.at(0.55, 0.3 * half, scale=0.85), 3, "soot")
    s.block(0.1, half, (0, 2.1))


@sketched
def gate(s: Sketch) -> None:
    """Its leaves stand open, toward the street."""
    for side in SIDES:
        pier = s.at(y=1.55 * side)
        pier.block(0.3, 0.3, (0, 2.5), "ashlar", solid=True)
        pier.block(0.37, 0.37, (2.5, 2.65), "limestone")
        pier.ball((0, 0, 2.88), 0.25, "limestone", 8)
        leaf = s.at(0, 1.22 * side, yaw=-side * 35)
        for x in spread(0, 1.2, 0.2 if s.fine else 0.6):
            leaf.at(x).turned(
                [(0.035, 0.1), (0.035, 2.1 + 0.35 * x), (0.07, 2.15 + 0.35 * x), (0.01, 2.35 + 0.35 * x)], s.paint, 4
            )
        for z in (0.25, 1.0, 1.9):
            leaf.block((0, 1.2), 0.025, (z, z + 0.07), s.paint)
    s.stroke(arc(1.5, 15, 165, 9) * (1, 0.6) + (0, 2.6), 0.09, (-0.03, 0.03), s.paint)


@sketched
def lychgate(s: Sketch) -> None:
    for side in SIDES:
        s.at(y=1.3 * side).block(0.8, 0.2, (0, 0.8), "plinth", solid=True)
        for x in (-0.6, 0.6):
            s.at(x, 1.3 * side).block(0.09, 0.09, (0.8, 2.5), s.paint)
    for x in (-0.6, 0.6):
        s.at(x).block(0.08, 1.6, (2.35, 2.52), s.paint)
    gabled(s.at(yaw=90), 1.85, 1.0, 2.25, 1.3, "glazed_tiles" if s.manner == "eastern" else "shingles")


@sketched
def boom_barrier(s: Sketch) -> None:
    """Half raised, so that a person passes."""
    s.at(y=2.2).block(0.28, 0.28, (0, 1.25), "signal_yellow", solid=True)
    s.at(y=-2.2).block(0.07, 0.07, (0, 1.0), "steel")
    arm = s.at(0.33, 2.2, 1.05, roll=-30)
    for n in range(8):
        arm.block(0.06, (-0.6 * n - 0.1, 0.5 - 0.6 * n), (-0.1, 0.1), (s.paint, "chalk")[n % 2])


@solid
def concrete_barrier(s: Sketch) -> None:
    s.profile(
        [(-0.4, 0), (0.4, 0), (0.4, 0.15), (0.16, 0.42), (0.12, 1.05), (-0.12, 1.05), (-0.16, 0.42), (-0.4, 0.15)],
        1.4,
        s.paint,
    )
    stripes(s, 1.3, (0.62, 0.95), (-0.16, 0.16), ("chalk", "signal_red"))


@solid
def barricade(s: Sketch) -> None:
    for side in SIDES:
        s.rod((-0.55, 1.2 * side, 0), (0.35, 1.2 * side, 1.7), 0.08, "dark_oak")
        s.rod((0.6, 1.1 * side, 0), (-0.3, 1.1 * side, 1.7), 0.08, "dark_oak")
    for n in range(4):
        plank = s.at(0.55 - 0.11 * n, 0, 0.3 + 0.33 * n, roll=9 * wobble(n, 4))
        plank.block(0.035, 1.6, (-0.13, 0.13), (s.paint, "grey_planks")[n % 2])
    s.at(0.72, -0.7, pitch=14, roll=5).block(0.025, 0.5, (0.05, 1.45), "rust")
    drum(s.at(0.6, 1.7), 0.33, (0, 0.95), "oil_drum", 10)
    tyre_stack(s.at(0.75, -1.75, scale=0.85), 2, "soot")


@solid
def tank_trap(s: Sketch) -> None:
    for yaw in (10, 130, 250):
        s.at(yaw=yaw).rod((0.8, 0.08, 0.04), (-0.8, 0.08, 1.35), 0.12, s.paint)


@solid
def stakes(s: Sketch) -> None:
    s.rod((0, -1.5, 0.6), (0, 1.5, 0.6), 0.13, "dark_oak", 6)
    for n, y in enumerate(spread(-1.5, 1.5, 0.42)):
        way = SIDES[n % 2]
        spike(s, (-0.55 * way, y, 0.03), (1.1 * way, y, 1.75), 0.13, s.paint)


@sketched
def roof_spikes(s: Sketch) -> None:
    for n, roll in enumerate((-38, 0, 38)):
        spike(s.at(roll=roll, yaw=30), (0, 0, -0.5), (0, 0, (1.5, 2.1)[n % 2]), 0.2, s.paint)


@sketched
def eave_spikes(s: Sketch) -> None:
    half = s.spec.half[1]
    s.block((s.back, 0.12), half, (-0.1, 0.1), s.paint)
    for y in spread(-half, half, 1.5):
        limb(s, [(0, y, 0), (0.95, y, 0.3), (1.35, y, 1.1), (1.4, y, 2.2)], (0.22, 0.01), s.paint, 5)
