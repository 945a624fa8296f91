"""What a room sees overhead: joists, the ceiling under a roof, or the roof's own rafters and trusses."""

import numpy as np

from ...engine.catalogue import CLASS_INDEX, turned
from ...engine.conditions.kinds import IS_DORMER
from ...engine.looks.interiors import SIDES
from ...engine.looks.variants import Variant
from .linings import SKIN, form_of
from .mesh import MeshBuilder
from .partitions import face_of
from .slopes import Slope, is_domed, is_solid
from .spec import Spec
from .unseen import Unseen

_SARKING = 0.012
_HAIR = 0.001


def joists(mesh: MeshBuilder, spec: Spec, x: tuple[float, float], z: float) -> None:
    """Under a ceiling at this height. They keep clear of the cell's middle and sides, where lamps hang."""
    if spec.bend.corners:  # they would be bent too
        return
    is_heavy, length = spec.style.interior.ceiling == "ribs" or spec.size.rise > 3.5, spec.half[1]
    half, deep = (0.09, 0.12) if is_heavy else (0.05, 0.11)
    for y in np.array((-2, 2) if is_heavy or length < 1 or spec.style.coarse > 1 else (-3, -1, 1, 3)) * length / 4:
        section = np.array([(y - half, z - deep), (y + half, z - deep), (y + half, z), (y - half, z)])
        rings = [np.column_stack([np.full(4, end), section]) for end in x]
        with mesh.hiding(Unseen.TOP | Unseen.CAPS if spec.style.spare else Unseen.TOP):
            mesh.loft(rings, "beam", lambda points: points @ [(0, 1), (1, 0), (1, 0)])


def _eaves(spec: Spec) -> float:
    """The height that the piece's bend takes to the top of the walls."""
    z, bend = -spec.style.eaves_drop, spec.bend
    if bend.levels:
        heights, goals = np.transpose(bend.levels)[:2]
        z -= float(np.interp(z, goals, goals - heights))
    return z - (bend.shift[2] if bend.shift else 0)


def _screen(mesh: MeshBuilder, spec: Spec, turn: int, foot: float) -> None:
    """Half of a partition, carried on up to the roof along one side of the cell."""
    entry, mesh.turn = spec.entry, turn
    corners = turned(np.concatenate(entry.surface) * np.divide(spec.half, entry.half_extents), -turn % 4)
    reach = spec.half[turn % 2]
    if turn == 0 and entry.half_extents[0] < entry.half_extents[1]:  # that is a ridge, in the middle of its cell
        return
    if len(top := np.unique(corners[corners[:, 0] > reach - _HAIR, 1:].round(4), axis=0)) < 2:
        return
    outline = [(top[0, 0], foot), *((y, max(z, foot) + 0.02) for y, z in top), (top[-1, 0], foot)]
    mesh.plate(outline, (reach - face_of(spec) - SKIN - turn * _HAIR / 4, reach), "lining")


def close_off(mesh: MeshBuilder, spec: Spec) -> None:
    """The room under a roof piece, from the rest of the roof space: by a ceiling at the eaves, or by screens."""
    if not spec.style.eaves_drop:
        return
    form, (run, length, _), lifted = form_of(spec), spec.half, mesh.rise
    mesh.turn, mesh.rise, eaves = 0, 0.0, _eaves(spec)
    if "ceiled" in spec.style.behind and not spec.damage.tops:
        z = eaves - spec.size.slab / 2
        with mesh.hiding(Unseen.SIDES if spec.style.detailed else Unseen.SIDES | Unseen.TOP):
            mesh.box((-run, run), (-length, length), (z, z + 0.03), "ceiling")
        # A mansard would push them out of line.
        if "beamed" in form and not spec.bend.quad:
            joists(mesh, spec, (-run, run), z)
    for turn in (turn for turn, side in enumerate(SIDES) if side in form):
        _screen(mesh, spec, turn, eaves - 0.004)
    mesh.turn, mesh.rise = 0, lifted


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
    with facet.mesh.hiding(Unseen.UPSIDE | (facet.joints if y is None else Unseen.FRONT | Unseen.BACK)):
        facet.mesh.loft(rings, role, lambda points: points @ np.array(grain))


def underside(facet: Slope) -> None:
    """Of a facet that a room is open to."""
    spec, run = facet.spec, facet.run
    if not form_of(spec) or "ceiled" in form_of(spec) or facet.roofing.relief == "curtain":
        return
    _under(facet, (_HAIR - run, run), (0, _SARKING), "ceiling")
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
    if "beamed" not in form_of(spec) or "ceiled" in form_of(spec) or facet.roofing.relief == "curtain":
        return
    if spec.bend.corners or is_domed(spec) or is_solid(spec) or IS_DORMER[CLASS_INDEX[spec.entry.name]]:
        return
    _under(facet, (0.03 - run, run), (0.003, 0.25), "beam", 0, 0.08)
    if Variant.RIDGE not in spec.variant or spec.bend.levels or rise < 0.45:
        return
    _under(facet, (run - 0.05, run), (0.004, 0.22), "beam")
    low = -rise - 0.1
    mesh.bar((0.03 - run, 0, low), (run, 0, low), 0.073, 0.09, "beam")
    mesh.box((run - 0.07, run), (-0.066, 0.066), (low - 0.14, rise - 0.1), "beam")
    mesh.bar((run - 0.03, 0, low + 0.15), (0, 0, -0.12), 0.05, 0.06, "beam")
