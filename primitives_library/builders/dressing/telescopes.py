"""An observatory's telescope, looking out of the slit in its dome."""

import numpy as np

from .sketch import Sketch, arc, sketched


def _slit_and_tube(s: Sketch) -> None:
    """About the middle of a dome of radius 1. The slit is a dark band, proud of the dome, between shutters."""
    s, points = s.at(yaw=-20), s.sides(12)
    for y, outer, material in (
        ((-0.17, 0.17), 1.06, "soot"),
        ((-0.27, -0.16), 1.11, "telescope"),
        ((0.16, 0.27), 1.11, "telescope"),
    ):
        ends = (10, 108) if material == "soot" else (6, 112)
        s.profile(np.vstack([arc(outer, *ends, points), arc(0.75, *ends[::-1], 3)]), y, material)
    tube = s.at(pitch=42)
    tube.disc(0.125, (0.7, 1.62), "telescope", 12)
    tube.disc(0.155, (1.45, 1.72), "steel", 12)
    tube.disc(0.125, (1.7, 1.73), "pool_water", 12)
    if s.fine:
        tube.at(z=0.17).disc(0.035, (1.0, 1.42), "gilt", 6)


@sketched
def telescope(s: Sketch) -> None:
    """It is scaled to a dome of radius 4, and stands on its crown."""
    _slit_and_tube(s.at(z=-4, scale=4))


@sketched
def telescope_dome(s: Sketch) -> None:
    s.turned([(2.2, -0.2), (2.2, 1.3), (2.28, 1.32), (2.28, 1.45)], "wall", 20, solid=True)
    s.turned((arc(2.15, 0, 86, 7) + np.array([0, 1.44])).tolist(), "telescope", 20)
    _slit_and_tube(s.at(z=1.45, scale=2.1))
