"""Painted signs and billboards."""

import numpy as np

from .font import write
from .sketch import Sketch, arc, sketched

_FRAMES = {
    "rustic": "wood",
    "western": "wood",
    "ornate": "gilt",
    "eastern": "gilt",
    "plain": "chalk",
    "future": "steel",
}


def _outline(manner: str, half: float, high: float) -> np.ndarray:
    """About its middle."""
    cut = 0.3 * min(half, high)
    quarter = {
        "ornate": [(half, high - cut), (half - 0.7 * cut, high - 0.7 * cut), (half - cut, high)],
        "western": [(half, 0.75 * high), (0.55 * half, 0.75 * high), (0.4 * half, high)],
        "rustic": [(half - cut, 0.1 * high), (half, high)]
        if half > 2 * high
        else [(half, high - cut), (half - cut, high)],
        "future": [(half, high - cut), (half - 2 * cut, high)],
    }.get(manner, [(half, high)])
    upper = np.vstack([quarter, np.multiply(quarter, [-1, 1])[::-1]])
    return np.vstack([upper, -upper])


def board(s: Sketch, half: float, high: float, paint: str, both_sides: bool = False) -> None:
    """About its middle, and facing +x."""
    future = s.manner == "future"
    s.plate(_outline(s.manner, half, high), (-0.035, 0.035), _FRAMES[s.manner])
    s.plate(_outline(s.manner, half - 0.06, high - 0.06), (-0.05 if both_sides else 0, 0.05), paint)
    for side in (s, s.at(yaw=180))[: 1 + both_sides]:
        height = 2 * high - 0.24 - 0.25 * high * (s.manner == "western")
        write(
            side.at(0.05),
            2 * half - 0.2 - 0.5 * min(half, high) * (half > 2 * high),
            height,
            "second_neon" if future else "letters",
        )


def legs(s: Sketch, half: float, height: float, reach: float, foot: float = -0.15) -> None:
    """Posts behind a board, with stays. They go on below the frame's origin, to meet any roof."""
    material = "wood" if s.manner in ("rustic", "western", "eastern") else "iron"
    for y in (-half, half):
        s.block((-0.13, -0.035), (y - 0.05, y + 0.05), (foot, height), material)
        s.rod((-0.1, y, height - 0.2), (-reach, y, foot + 0.05), 0.04, material)


@sketched
def sign_board(s: Sketch) -> None:
    board(s.at(0.28, z=0.4), 1.45, 0.4, "sign")
    for y in (-0.9, 0, 0.9):
        s.block((s.back, 0.25), (y - 0.04, y + 0.04), (0.15, 0.65), "iron")


@sketched
def roof_sign(s: Sketch) -> None:
    board(s.at(z=1.2), 1.75, 0.55, "sign")
    legs(s, 1.2, 1.5, 0.85, -0.5)


@sketched
def post_sign(s: Sketch) -> None:
    board(s.at(z=1.7), 1.0, 0.5, "sign", both_sides=True)
    for y in (-1.06, 1.06):
        s.block(0.07, (y - 0.07, y + 0.07), (0, 2.3), _FRAMES[s.manner].replace("gilt", "iron"), solid=True)


@sketched
def pylon_sign(s: Sketch) -> None:
    s.block(0.33, 0.5, (0, 0.25), "grey_concrete")
    s.turned([(0.13, 0.2), (0.1, 4.3)], "chalk", 8, solid=True)
    head = s.at(z=5.3)
    head.disc(1.28, (-0.1, 0.1), "chalk", 24)
    head.disc(1.1, (-0.13, 0.13), "sign", 24)
    s.block(0.16, 0.8, (2.7, 3.7), "chalk")
    for yaw in (0, 180):
        write(head.at(yaw=yaw).at(0.13), 1.8, 1.4, "letters")
        for z in (2.85, 3.25) if s.fine else ():
            s.at(yaw=yaw).block((0.15, 0.175), 0.65, (z, z + 0.28), "soot")


def _bracket(s: Sketch, start: float, arm: str) -> None:
    """An arm along +x, with a board that swings beneath it."""
    stout = 0.03 if arm == "iron" else 0.06
    s.block((start, 1.55), stout, (-stout, stout), arm)
    s.rod((start, 0, 0.48), (1.0, 0, 0), 0.8 * stout, arm)
    if s.fine and arm == "iron":
        s.at(0.22, z=0.17, yaw=90).ring((0.1, 0.135), (-0.012, 0.012), arm, 10)
        s.ball((1.55, 0, 0), 0.055, arm)
    for x in (0.5, 1.25) if s.fine else ():
        s.block((x - 0.012, x + 0.012), 0.012, (-0.24, 0), "iron")
    board(s.at(0.87, z=-0.7, yaw=90), 0.62, 0.52, "hanging_sign", both_sides=True)


@sketched
def hanging_sign(s: Sketch) -> None:
    _bracket(s, s.back, "iron")
    s.block((s.back, 0.1), 0.06, (-0.15, 0.5), "iron")


@sketched
def gallows_sign(s: Sketch) -> None:
    s.block(0.09, 0.09, (0, 4.0), "wood", solid=True)
    s.block(0.18, 0.18, (0, 0.3), "plinth")
    _bracket(s.at(z=3.42, yaw=90), 0, "wood")


@sketched
def billboard(s: Sketch) -> None:
    face = s.at(z=2.75)
    face.block(0.05, 2.7, (-1.3, 1.3), "iron" if s.manner == "future" else "chalk")
    face.block((0, 0.07), 2.58, (-1.18, 1.18), "billboard")
    legs(s, 1.85, 3.8, 1.25)
    if not s.fine:
        return
    lit = s.manner == "future"
    face.at(y=1.65).plate(arc(0.75, 0, 340, 18), (0.06, 0.085), "neon" if lit else "signal_yellow")
    face.plate(
        [(2.58, -1.18), (2.58, -0.5), (0.9, -0.2), (-0.4, -0.85), (-2.58, -0.6), (-2.58, -1.18)],
        (0.06, 0.095),
        "soot" if lit else "signal_blue",
    )
    write(face.at(0.07, -0.85, 0.3), 3.0, 1.2, "second_neon" if lit else "chalk")
    s.block((-0.03, 0.52), 2.6, (1.36, 1.42), "iron")
