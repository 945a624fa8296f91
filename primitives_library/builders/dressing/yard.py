"""What lies about a farm, a forge, a house or a school."""

import numpy as np

from .sketch import Sketch, arc, sketched, spread


@sketched
def hay_bales(s: Sketch) -> None:
    s.block(0.55, 1.15, (0, 0.9))
    bales = (
        (0.3, -0.6, 0, 3),
        (0.32, 0.58, 0, -5),
        (-0.3, -0.55, 0, 0),
        (-0.31, 0.6, 0, 2),
        (-0.27, -0.5, 1, -4),
        (-0.2, 0.62, 1, 7),
        (-0.25, 0, 2, 4),
    )
    for x, y, layer, yaw in bales:
        bale = s.at(x, y, 0.47 * layer, yaw=yaw)
        bale.block(0.27, 0.53, (0, 0.47), "hay_bales")
        for along in (-0.25, 0.25) if s.fine else ():
            bale.block(0.277, (along - 0.012, along + 0.012), (0.01, 0.477), "brown_paint")


@sketched
def anvil(s: Sketch) -> None:
    s.turned([(0.34, 0), (0.3, 0.45)], "wood", 8, solid=True)
    iron = [(-0.26, 0.45), (0.22, 0.45), (0.1, 0.58), (0.12, 0.7), (0.35, 0.76), (0.62, 0.92), (0.25, 0.93),
            (0.25, 0.96), (-0.42, 0.96), (-0.42, 0.82), (-0.16, 0.72), (-0.14, 0.58)]  # fmt: skip
    s.plate(iron, (-0.12, 0.12), "anvil")


@sketched
def hearth(s: Sketch) -> None:
    s.block(0.55, 0.6, (0, 0.8), "plinth", solid=True)
    s.block((-0.54, -0.3), 0.58, (0.8, 1.6), "plinth")
    s.at(0.08).turned([(0.42, 0.79), (0.3, 0.92), (0.05, 1.2)], "embers", 6)
    s.turned([(0.8, 1.55), (0.3, 2.05), (0.28, 2.38)], "anvil", 4)


@sketched
def woodpile(s: Sketch) -> None:
    s.block(0.3, 1.0, (0, 1.1), "" if s.fine else "woodpile", solid=True)
    for row in range(4 if s.fine else 0):
        for number, y in enumerate(spread(-1.05 + 0.15 * row, 1.05 - 0.15 * row, 0.3)):
            log, length = s.at(0, y, 0.14 + 0.255 * row, roll=40 * number), 0.29 + 0.025 * ((number + row) % 3)
            log.disc(0.155, (-length, length), "woodpile", 6)
            log.disc(0.125, (length - 0.01, length + 0.006), "cut_wood", 6)


@sketched
def mailbox(s: Sketch) -> None:
    s.block(0.05, 0.05, (0, 1.05), "chalk", solid=True)
    s.plate(
        [(-0.14, 1.05), (0.14, 1.05), *(arc(0.14, 0, 180, s.sides(6)) + np.array([0, 1.22]))], (-0.28, 0.32), "mailbox"
    )
    s.profile(
        [(0, 1.15), (0.03, 1.15), (0.03, 1.48), (-0.17, 1.48), (-0.17, 1.37), (0, 1.37)], (-0.16, -0.135), "signal_red"
    )


@sketched
def playground(s: Sketch) -> None:
    s.block(1.88, 3.28, (0, 0.03), "cut_wood")
    for y in (0.2, 3.0):
        s.rods([(-1.0, y, 0), (0, y, 2.4), (1.0, y, 0)], 0.07, "signal_blue", 6)
    s.rod((0, 0.1, 2.4), (0, 3.1, 2.4), 0.07, "signal_blue", 6)
    for y in (1.0, 2.2):
        s.block(0.12, (y - 0.28, y + 0.28), (0.5, 0.56), "playground")
        for side in (-0.24, 0.24) if s.fine else ():
            s.rod((0, y + side, 0.55), (0, y + side, 2.4), 0.018, "steel")
    tower = s.at(-1.1, -1.9)
    tower.block(0.6, 0.6, (1.25, 1.35), "signal_blue", solid=True)
    for yaw in range(0, 360, 90):
        tower.at(yaw=yaw).block((0.48, 0.58), (0.48, 0.58), (0, 2.45), "chalk")
    tower.turned([(1.02, 2.45), (0.03, 3.18)], "playground", 4)
    chute = [(0.55, 1.35), (2.3, 0.25), (2.85, 0.2), (2.85, 0.05), (2.25, 0.08), (0.55, 1.2)]
    tower.profile(chute, 0.32, "signal_yellow")
    for edge in ((-0.39, -0.31), (0.31, 0.39)) if s.fine else ():
        tower.at(0.005, z=0.1).profile(chute, edge, "playground")
