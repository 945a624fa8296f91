"""What a room sees overhead: joists, the ceiling under a roof, or the roof's own rafters and trusses."""

import numpy as np

from ...engine.looks.variants import Variant
from .linings import form_of
from .mesh import MeshBuilder
from .slopes import Slope, is_domed, is_solid
from .spec import Spec

_SARKING = 0.012
_HAIR = 0.001


def joists(mesh: MeshBuilder, spec: Spec, x: tuple[float, float], z: float) -> None:
    """Under a ceiling at this height. They keep clear of the cell's middle and sides, where lamps hang."""
    is_heavy, length = spec.style.interior.ceiling == "ribs" or spec.size.rise > 3.5, spec.half[1]
    half, deep = (0.09, 0.12) if is_heavy else (0.05, 0.11)
    for y in np.array((-2, 2) if is_heavy or length < 1 else (-3, -1, 1, 3)) * length / 4:
        section = np.array([(y - half, z - deep), (y + half, z - deep), (y + half, z + 0.01), (y - half, z + 0.01)])
        rings = [np.column_stack([np.full(4, end), section]) for end in x]
        mesh.loft(rings, "beam", lambda points: points @ [(0, 1), (1, 0), (1, 0)])


def ceiling(mesh: MeshBuilder, spec: Spec) -> None:
    """At the eaves, under a roof piece that may be well above them."""
    if (drop := spec.style.ceiling_drop) is None or spec.damage.tops or spec.bend.levels or not spec.style.detailed:
        return
    (run, length, _), mesh.turn, mesh.rise = spec.half, 0, 0.0
    z = -drop - (spec.bend.shift[2] if spec.bend.shift else 0) - spec.size.slab / 2
    mesh.box((-run, run), (-length, length), (z, z + 0.03), "ceiling")
    if "beamed" in form_of(spec):
        joists(mesh, spec, (-run, run), z)


def _under(
    facet: Slope,
    x: tuple[float, float],
    depths: tuple[float, float],
    role: str,
    y: float | None = None,
    half: float = 0.0,
) -> None:
    """A member under the facet, between two depths: across its own cell, or along a line up its slope."""
    steep = min(float(np.hypot(1, facet.slope)), 2.5)
    section = [
        (at, at * facet.slope - steep * depth) for at, depth in zip((*x, *x[::-1]), np.repeat(depths, 2), strict=True)
    ]
    rings = np.array(
        [
            [
                (
                    at,
                    np.clip(facet.side(at, end), -facet.length, facet.length)
                    if y is None
                    else y + half * (2 * end - 1),
                    z,
                )
                for at, z in section
            ]
            for end in (0, 1)
        ]
    )
    # Boards and purlins run level, and rafters up the slope.
    grain = [(steep, 0), (0, 1), (0, 0.3)] if y is None else [(-facet.slope, steep), (1, 0), (1, 0)]
    facet.mesh.loft(rings, role, lambda points: points @ np.array(grain))


def underside(facet: Slope) -> None:
    """Of a facet that a room is open to."""
    spec, run = facet.spec, facet.run
    if not form_of(spec) or spec.style.ceiling_drop is not None or facet.roofing.relief == "curtain":
        return
    _under(facet, (_HAIR - run, run), (-0.005, _SARKING), "ceiling")
    if spec.is_curved or is_domed(spec) or is_solid(spec):
        return
    is_framed = "beamed" in form_of(spec)
    # Bending cuts each into many faces.
    for y in facet.lines(0.75 if is_framed and not spec.bend.levels else 3):
        low, high = facet.extent(y)
        low, high = max(low, 0.02 - run), min(high, run)
        if abs(y) < facet.length and high - low > 0.2:
            _under(facet, (low, high), (0, 0.11), "beam", y, 0.04)
    if is_framed:
        _under(facet, (-0.07, 0.07), (0.005, 0.2), "beam")


def truss(facet: Slope) -> None:
    """Half of one: a principal rafter, and under a ridge a collar, a king post and a strut."""
    spec, run, rise, mesh = facet.spec, facet.run, facet.rise, facet.mesh
    if "beamed" not in form_of(spec) or spec.style.ceiling_drop is not None or facet.roofing.relief == "curtain":
        return
    if spec.bend.corners or is_domed(spec) or is_solid(spec):
        return
    _under(facet, (0.03 - run, run), (0.003, 0.25), "beam", 0, 0.08)
    if Variant.RIDGE not in spec.variant or spec.bend.levels or rise < 0.45:
        return
    _under(facet, (run - 0.05, run), (0.004, 0.22), "beam")
    low = -rise - 0.1
    mesh.bar((0.03 - run, 0, low), (run, 0, low), 0.073, 0.09, "beam")
    mesh.box((run - 0.07, run), (-0.066, 0.066), (low - 0.14, rise - 0.1), "beam")
    mesh.bar((run - 0.03, 0, low + 0.15), (0, 0, -0.12), 0.05, 0.06, "beam")
