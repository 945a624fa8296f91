"""Roof pieces, made of facets that rise toward +x."""

from collections.abc import Callable

import numpy as np

from ...engine.looks.variants import Variant
from ...engine.shaping.bend import NO_BEND
from .ceilings import close_off, truss, underside
from .frames import spaced
from .mesh import MeshBuilder, Span
from .roof_edges import bargeboard
from .roofings import cover
from .slopes import Slope, is_coped, is_soft, is_solid, lift_of, overhang_of, reach_of
from .spec import Spec
from .unseen import Unseen

__all__ = ["concave", "convex", "facet", "lift_of", "overhang_of", "sloped"]

# Radii and heights, of the finials of a spire.
_SPIKE = (0.22, -0.1), (0.06, 0.35), (0.14, 0.5), (0.01, 1.1)
_TOPKNOT = (0.42, -0.3), (0.15, 0.14), (0.24, 0.4), (0.01, 0.47)
# The outlines of what ends a ridge, as (outward, up).
_RIDGE_ENDS = {
    "curled": [(-0.7, 0), (0.05, -0.1), (0.3, 0.15), (0.36, 0.5), (0.2, 0.8), (0.22, 0.5), (0.1, 0.26), (-0.2, 0.12)],
    "horned": [(-0.8, 0.1), (0.08, -0.12), (0.2, 0.3), (0.16, 0.62), (-0.08, 0.8), (-0.02, 0.52), (-0.25, 0.3)],
}


def facet(mesh: MeshBuilder, spec: Spec, rise: float, sides: Callable[[float], Span], turn: int = 0) -> Slope:
    """`sides` gives its two edges at each x, with both in halves of the piece."""
    mesh.turn = turn
    cover(slope := Slope(mesh, spec, spec.half[turn % 2], spec.half[1 - turn % 2], rise, sides))
    underside(slope)
    return slope


def _capping(spec: Spec) -> tuple[float, float, str]:
    """The half width and height of what covers a ridge or hip, and its material."""
    relief = spec.style.material("roof").relief
    if relief == "curtain":
        return 0.05, 0.05, "trim"
    if is_soft(spec):
        return 0.3, 0.09, "roof"
    return (0.14, 0.24 if spec.style.ridge == "horned" else 0.14, "roof") if relief == "rolls" else (0.12, 0.09, "roof")


def _chimney(mesh: MeshBuilder, spec: Spec, ridge: float) -> None:
    run, _, rise = spec.half
    near, far, top = run - 0.8, run - 0.25, ridge + 0.7
    plan = np.array([(near, -0.42), (far, -0.42), (far, 0.42), (near, 0.42)])
    mesh.prism(plan, (plan[:, 0] * rise / run + 0.04, top), "chimney")
    mesh.box((near - 0.06, far + 0.06), (-0.48, 0.48), (top, top + 0.12), "plinth")
    for y in (-0.2, 0.2):
        mesh.lathe((near + far) / 2, y, [(0.12, top + 0.12), (0.09, top + 0.48)], 8, "roof")


def _ridge(slope: Slope) -> None:
    """Each of a ridge's two slopes has half of it."""
    mesh, spec, run = slope.mesh, slope.spec, slope.run
    (wide, high, material), top, kind = _capping(spec), slope.top(run), spec.style.ridge
    drop = wide * min(slope.slope, 3)
    section = [
        (0.003, -0.1),
        (0.003, high),
        (-0.5 * wide, high - 0.2 * drop),
        (-wide, high - 0.03 - drop),
        (-wide, -drop - 0.05),
    ]
    ends = (slope.side(0, 0) + 0.002, slope.side(0, 1) - 0.0035)
    slope.strip([(run + x, top + z) for x, z in section], material, ends)
    if spec.style.material("roof").family == "tiles" and spec.style.coarse < 2 and not spec.bend.corners:
        # The collars where its tiles lap.
        for y in spaced(slope.length, 0.6):
            collar = [(run + 1.18 * x, top + z + 0.025) for x, z in section[1:]]
            with mesh.hiding(Unseen.UNDERSIDE):
                slope.strip(collar, material, (y - 0.044, y + 0.046))
    top += high
    if kind == "cresting" and not is_soft(spec):
        # A mansard's slope is pushed steep, and has none opposite.
        is_alone = spec.entry.half_extents[0] == spec.entry.half_extents[1] and run < 0.55 * slope.length
        start = -slope.length * is_alone
        mesh.box((run - 0.012, run + 0.012), (start, slope.length), (top + 0.14, top + 0.17), "metal")
        for y in spaced((slope.length - start) / 2, 0.36) + (slope.length + start) / 2:
            spike = [(0.012, -0.02), (0.06, 0.28), (0, 0.44), (-0.06, 0.28), (-0.012, -0.02)]
            mesh.plate([(y + aside, top + z) for aside, z in spike], (run - 0.008, run + 0.008), "metal")
    if Variant.LEFT_VERGE not in spec.variant:
        return
    if kind in _RIDGE_ENDS:
        outline = [(ends[0] - out, top + up) for out, up in _RIDGE_ENDS[kind]]
        mesh.plate(outline, (run - 0.07, run + 0.07), "roof" if kind == "horned" else "timber")
    elif spec.style.verge in ("carved", "coped") and kind == "cresting":
        finial = [(0.02, -1.1), (0.08, -0.95), (0.08, 0.25), (0.14, 0.4), (0.05, 0.52), (0.01, 1.0)]
        mesh.lathe(run, ends[0], [(radius, top + z) for radius, z in finial], 4, "trim")


def sloped(mesh: MeshBuilder, spec: Spec) -> None:
    run, length, rise = spec.half
    verge = (
        (spec.face + float(np.clip(0.85 * spec.style.overhang, 0.22, 0.55 + 0.5 * (spec.style.overhang > 1.1))))
        / length
        * (not is_coped(spec))
    )
    left, right = (verge * (flag in spec.variant) for flag in (Variant.LEFT_VERGE, Variant.RIGHT_VERGE))
    slope = facet(mesh, spec, rise, lambda x: (-1 - left, 1 + right))
    truss(slope)
    close_off(mesh, spec)
    if not spec.style.detailed or is_solid(spec):
        return
    for which in np.flatnonzero([left, right]).tolist():
        bargeboard(slope, which)
    if Variant.RIDGE in spec.variant:
        _ridge(slope)
        if Variant.CHIMNEY in spec.variant and spec.style.chimneys and min(run, length) > 0.6:
            _chimney(mesh, spec, slope.top(run))


def _hip(mesh: MeshBuilder, spec: Spec, slope: Slope) -> None:
    """Down the diagonal toward (+x, +y)."""
    (run, length, _), (wide, high, material) = spec.half, _capping(spec)
    steepest = slope.rise / min(run, length)
    past = min((reach_of(spec, slope.rise / half) + 0.03) / half for half in (run, length)) * slope.has_eave
    rises = min(np.hypot(1, steepest), 2.5) / 1.4
    section = [(-wide, -wide * steepest - 0.03), (-0.75 * wide, 0.3 * high), (0, high * rises)]
    section += [(-aside, z) for aside, z in section[1::-1]]
    across = np.array([length, -run]) / np.hypot(run, length)
    stations = [(-1.0, 0.0), (1.0, 0.0), *[(1 + past, 0.0)] * slope.has_eave]
    if slope.has_eave and spec.style.ridge in _RIDGE_ENDS:
        stations += [(1 + past + 0.15 / run, 0.08), (1 + past + 0.24 / run, 0.34 - 0.14 * bool(spec.bend.curl))]
    rings = []
    for number, (share, raised) in enumerate(stations):
        level = slope.ideal(-share * run) + lift_of(spec, steepest) + raised
        scale = 0.6 ** max(number - 2, 0)
        rings.append([(*(share * np.array([run, length]) + scale * y * across), level + scale * z) for y, z in section])
    mesh.loft(np.array(rings), material)


def convex(mesh: MeshBuilder, spec: Spec) -> None:
    run, length, rise = spec.half
    spire = Variant.SPIRE in spec.variant
    if spire and spec.bend == NO_BEND:
        mesh.rise, rise = rise * (spec.style.spire - 1), rise * spec.style.spire
    slope = facet(mesh, spec, rise, lambda x: (x, 1), turn=2)
    facet(mesh, spec, rise, lambda x: (-1, -x), turn=3)
    mesh.turn = 0
    close_off(mesh, spec)
    if not spec.style.detailed or is_solid(spec):
        return
    # Thatch is swept round a hip.
    if not spec.is_curved and slope.roofing.relief != "thatch":
        _hip(mesh, spec, slope)
    if spire and (slope.slope > 0.9 or spec.style.ridge != "plain" or spec.is_curved):
        # A quarter of the finial.
        quarter, apex = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)]), np.array([-run, -length, slope.top(run)])
        profile, material = (_TOPKNOT, "roof") if is_soft(spec) else (_SPIKE, "metal")
        mesh.loft([quarter * radius + apex + (0, 0, z) for radius, z in profile], material)


def concave(mesh: MeshBuilder, spec: Spec) -> None:
    facet(mesh, spec, spec.half[2], lambda x: (-1, x), turn=2)
    facet(mesh, spec, spec.half[2], lambda x: (-x, 1), turn=3)
    close_off(mesh, spec)
