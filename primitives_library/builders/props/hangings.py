"""Cloth and lights that are strung along a wall."""

from collections.abc import Iterator

from ..dressing.sketch import Sketch, sketched, spread
from .solids import BRIGHT, SIDES, drum, sagging, wobble


def _line(s: Sketch, out: float, sag: float, step: float) -> Iterator[tuple[int, Sketch]]:
    """A cord along the bay on two brackets. Yields a frame at each step along it."""
    half = s.spec.half[1] - 0.05
    s.rods(sagging((out, -half, 0), (out, half, 0), sag, 4), 0.018, "soot", 3)
    for side in SIDES:
        s.at(y=side * half).block((s.back, out + 0.03), 0.03, (-0.03, 0.03), "iron")
    for n, y in enumerate(spread(-half, half, step)):
        yield n, s.at(out, y, -sag * (1 - (y / half) ** 2))


@sketched
def bunting(s: Sketch) -> None:
    for n, peg in _line(s, 0.6, 0.35, 0.45):
        peg.plate([(-0.19, 0.02), (0.19, 0.02), (0, -0.45)], (-0.008, 0.008), (s.paint, *BRIGHT[1:])[n % 5])


@sketched
def festoon(s: Sketch) -> None:
    for _, peg in _line(s, 0.6, 0.35, 0.5):
        peg.ball((0, 0, -0.09), 0.1, s.paint, 5)


@sketched
def paper_lanterns(s: Sketch) -> None:
    for _, peg in _line(s, 0.75, 0.1, 1.3):
        peg.turned([(0.12, -0.72), (0.28, -0.58), (0.3, -0.38), (0.26, -0.2), (0.12, -0.1)], s.paint, 8)
        drum(peg, 0.1, (-0.78, 0.02), "soot", 6)


_SHIRT = [
    (-0.2, -0.7),
    (0.2, -0.7),
    (0.2, -0.25),
    (0.36, -0.3),
    (0.36, 0.02),
    (-0.36, 0.02),
    (-0.36, -0.3),
    (-0.2, -0.25),
]
_TROUSERS = [(-0.24, -0.9), (-0.05, -0.9), (0, -0.3), (0.05, -0.9), (0.24, -0.9), (0.2, 0.02), (-0.2, 0.02)]
_SHEET = [(-0.33, -0.8), (0.33, -0.75), (0.33, 0.02), (-0.33, 0.02)]


def _garment(s: Sketch, number: int) -> None:
    s.plate(
        (_SHIRT, _TROUSERS, _SHEET)[number % 3],
        (-0.012, 0.012),
        (s.paint, "signal_blue", "signal_red", "signal_yellow")[number % 4],
    )


@sketched
def laundry(s: Sketch) -> None:
    for n, peg in _line(s, 0.8, 0.12, 0.75):
        _garment(peg, n)


@sketched
def washing_line(s: Sketch) -> None:
    for side in SIDES:
        s.at(y=2.1 * side).block(0.05, 0.05, (0, 2.15), "wood", solid=True)
    s.rod((0, -2.1, 2.0), (0, 2.1, 2.0), 0.018, "soot", 3)
    for n, y in enumerate(spread(-1.95, 1.95, 0.78)):
        _garment(s.at(0, y, 2.0), n)


@sketched
def herbs(s: Sketch) -> None:
    for n, peg in _line(s, 0.5, 0.05, 0.5):
        bunch = [(0.06, -0.75 + 0.1 * wobble(n)), (0.19, -0.52), (0.04, -0.15), (0.02, 0.02)]
        peg.turned(bunch, (s.paint, "straw", s.paint, "lavender")[n % 4], 5)


@sketched
def carpets(s: Sketch) -> None:
    for side in SIDES:
        s.at(y=1.5 * side).rods([(0.5, 0, 0), (0, 0, 2.4), (-0.5, 0, 0)], 0.05, "wood")
    s.rod((0, -1.6, 2.35), (0, 1.6, 2.35), 0.05, "wood")
    for y, ground in ((-0.72, s.paint), (0.72, "signal_blue")):
        rug = s.at(0.06, y, 1.4)
        for n, material in enumerate((ground, "letters", ground)):
            rug.block(0.02 + 0.006 * n, 0.64 - 0.08 * n, (-0.98 + 0.08 * n, 0.98 - 0.08 * n), material)
        rug.plate([(-0.36, 0), (0, -0.6), (0.36, 0), (0, 0.6)], (-0.04, 0.04), "signal_yellow")
    s.block(0.1, 1.5, (0, 2.3))


@sketched
def noren(s: Sketch) -> None:
    s.rod((0.45, -1.15, 0), (0.45, 1.15, 0), 0.035, "wood")
    for side in SIDES:
        s.at(y=1.1 * side).block((s.back, 0.5), 0.03, (-0.03, 0.03), "wood")
    for y in (-0.7, 0, 0.7):
        s.at(0.45, y).block(0.012, 0.33, (-0.55, 0.04), s.paint)
        s.at(0.45, y, -0.27).ring((0.08, 0.17), (0, 0.02), "chalk", 10)
