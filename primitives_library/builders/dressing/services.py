"""Air conditioners and pipes."""

from .sketch import Sketch, sketched


def _fan(s: Sketch, radius: float) -> None:
    s.disc(radius, (-0.01, 0.012), "soot", 12)
    for roll in (0, 60, 120) if s.fine else ():
        s.at(roll=roll).block((0, 0.02 + roll / 2e4), 0.06 * radius, (-radius, radius), "zinc")


@sketched
def air_conditioner(s: Sketch) -> None:
    s.block((0.1, 0.52), 0.46, (-0.28, 0.32), "air_conditioner")
    _fan(s.at(0.52, 0.15, 0.02), 0.275)
    s.block((s.back, 0.12), 0.36, (-0.33, 0.28), "iron")
    for z in (-0.16, 0.02, 0.2) if s.fine else ():
        s.block((0.16, 0.53), (-0.475, -0.19), (z - 0.06, z + 0.06), "soot")
        s.block((0.16, 0.45), (0.4, 0.475), (z - 0.06, z + 0.06), "soot")
    s.block((0.05, 0.55), 0.48, (-0.38, -0.27), "iron")


@sketched
def chiller(s: Sketch) -> None:
    s.block(0.5, 0.85, (-0.1, 0.2), "steel")
    s.block(0.56, 0.97, (0.2, 1.2), "air_conditioner", solid=True)
    for y in (-0.47, 0.47):
        _fan(s.at(0, y, 1.2, pitch=90), 0.4)
        for z in (0.4, 0.6, 0.8, 1.0) if s.fine else ():
            s.block(0.575, (y - 0.38, y + 0.38), (z - 0.04, z + 0.04), "steel")


_PIPES = ((0.27, 0.15, 0.13, "pipes"), (0.2, -0.17, 0.075, "steel"))


def _riser(s: Sketch, top: float, turns_in: bool = False) -> None:
    for x, y, radius, material in _PIPES[: 1 + s.fine]:
        s.at(x, y).turned([(radius, 0), (radius, top)], material, 8)
        if s.fine:
            s.at(x, y).turned([(radius + 0.03, 0.8), (radius + 0.03, 0.92)], "iron", 8)
        if turns_in:
            s.rods([(x, y, top - 0.05), (x - 0.12, y, top + 0.15), (s.back, y, top + 0.17)], radius, material, 8)
    s.block((s.back, 0.24), (-0.26, 0.28), (0.82, 0.9), "iron")


@sketched
def pipe_length(s: Sketch) -> None:
    _riser(s, 2 * s.spec.half[2])


@sketched
def pipe_head(s: Sketch) -> None:
    """They turn into the wall, well under the eaves."""
    _riser(s, max(2 * s.spec.half[2] - 1.2, 0.3), turns_in=True)


@sketched
def pipes(s: Sketch) -> None:
    """The valve box at their foot."""
    s.block((s.back, 0.42), 0.32, (-0.01, 0.6), "pipes")
    if s.fine:
        s.at(0.41, z=0.35).ring((0.11, 0.15), (0, 0.03), "signal_red", 8)
        s.at(0.41, z=0.35).block((-0.01, 0.025), 0.13, (-0.02, 0.02), "signal_red")


@sketched
def pipe_rack(s: Sketch) -> None:
    for x, half, high in ((-0.2, 1.3, 1.3), (0.2, 0.9, 0.8)):
        bends = [(-half, 0), (-half, high - 0.2), (0.2 - half, high), (half - 0.2, high), (half, high - 0.2), (half, 0)]
        s.rods([(x, y, z) for y, z in bends], 0.15, "pipes", 8)
    s.block(0.35, 1.45, (0, 1.45))
