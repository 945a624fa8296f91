"""What stands round a door or on the way to it, and leaves it open."""

import numpy as np

from .sketch import Sketch, sketched, spread


def _portal(half: float, height: float) -> np.ndarray:
    """Up one side, over, and down the other."""
    cut = 0.42 * half
    side = np.array([(half - 0.4 * cut, 0), (half, 0.4 * cut), (half, height - cut), (half - cut, height)])
    return np.vstack([side, side[::-1] * [-1, 1]])


def _collar(
    s: Sketch, inner: tuple[float, float], outer: tuple[float, float], x: tuple[float, float], material: str
) -> None:
    s.plate(np.vstack([_portal(*inner), _portal(*outer)[::-1]]), x, material)


def _hazard(s: Sketch, half: float, x: float) -> None:
    for z in spread(0.5, 2.1, 0.4) if s.fine else ():
        for y in (-half, half):
            s.plate(
                [(y - 0.1, z - 0.14), (y + 0.1, z - 0.04), (y + 0.1, z + 0.14), (y - 0.1, z + 0.04)],
                (x - 0.01, x + 0.012),
                "soot",
            )


@sketched
def airlock(s: Sketch) -> None:
    _collar(s, (0.98, 2.45), (1.18, 2.65), (s.back, 1.8), "airlock")
    for x in (0.35, 0.95) if s.fine else ():
        _collar(s, (1.1, 2.55), (1.26, 2.74), (x, x + 0.18), "steel")
    _collar(s, (0.9, 2.35), (1.33, 2.82), (1.65, 1.95), "signal_yellow")
    _hazard(s, 1.11, 1.95)
    s.block((1.9, 1.99), 0.45, (2.52, 2.64), "light_strip")
    s.block((s.back, 1.93), 0.9, (0, 0.1), "steel")
    for y in ((-1.3, -0.92), (0.92, 1.3)):
        s.block((0, 1.95), y, (0, 2.8))


@sketched
def hatch(s: Sketch) -> None:
    s.plate(_portal(1.0, 2.45), (s.back, 0.55), "airlock")
    _collar(s, (0.78, 2.2), (1.14, 2.58), (0.4, 0.68), "signal_yellow")
    _hazard(s, 0.96, 0.68)
    s.at(z=1.7).disc(0.26, (0.5, 0.58), "dark_pane", 12)
    s.at(z=1.0).ring((0.2, 0.27), (0.54, 0.66), "steel", 10)


def _grate(s: Sketch, half: float, drop: float) -> None:
    """It hangs from the frame's origin."""
    for y in spread(-half, half, 0.36 if s.fine else 0.7):
        spike = [(y - 0.055, 0), (y - 0.055, 0.25 - drop), (y, -drop), (y + 0.055, 0.25 - drop), (y + 0.055, 0)]
        s.plate(spike, (-0.05, 0.03), "portcullis")
    for z in spread(0.2 - drop, 0, 0.36):
        s.block((-0.02, 0.06), half, (z - 0.045, z + 0.045), "portcullis")


@sketched
def portcullis(s: Sketch) -> None:
    """Raised, so that a rider passes."""
    _grate(s.at(-0.37), s.spec.half[1], float(np.clip(s.spec.size.rise - 2.6, 0.4, 2.0)))


@sketched
def tall_portcullis(s: Sketch) -> None:
    _grate(s.at(-0.37), s.spec.half[1], s.spec.size.rise)


@sketched
def door_portcullis(s: Sketch) -> None:
    """Raised clear of leaves that open outward."""
    _grate(s.at(0.2, z=1.1), 1.0, 1.1)
    s.block((s.back, 0.29), 1.1, (1.05, 1.2), "plinth")


@sketched
def steps(s: Sketch) -> None:
    """As many as there is room for below the floor, between plinths that carry urns."""
    floor = s.spec.size.slab / 2
    for number in range(3):
        s.block(
            (0.001 * number, 1.1 + 0.55 * number),
            1.9 + 0.01 * number,
            (-0.01 * number, floor * (1 - number / 3) - 0.005),
            "steps",
        )
    for y in (-2.17, 2.17) if s.manner == "ornate" else ():
        s.block((0, 2.25), (y - 0.3, y + 0.3), (0, 0.55), "steps", solid=True)
        s.at(1.9, y, 0.55).turned([(0.2, 0), (0.07, 0.18), (0.28, 0.45), (0.22, 0.7), (0.32, 0.82)], "steps", 10)


@sketched
def torii(s: Sketch) -> None:
    for side in (-1, 1):
        s.rod((0, 1.6 * side, 0), (0, 1.45 * side, 3.7), 0.21, "torii", 10, tip=0.17)
        s.at(0, 1.6 * side).turned([(0.28, 0), (0.26, 0.5)], "soot", 10, solid=True)
    s.block(0.08, 2.1, (2.75, 3.03), "torii")
    s.block(0.06, 0.16, (3.0, 3.7), "torii")
    along = np.linspace(-1, 1, s.sides(10) + 1)
    for half, low, high, depth, material in ((2.3, 3.55, 3.8, 0.15, "torii"), (2.58, 3.79, 3.98, 0.26, "soot")):
        edge = np.column_stack([half * along, 0.3 * np.abs(half * along / 2.58) ** 2.5])
        s.plate(np.vstack([edge * [0.96, 1] + [0, low], edge[::-1] + np.array([0, high])]), (-depth, depth), material)
