"""The walls that a building stands on where the land falls away, and the terraces between them."""

import numpy as np

from ....engine.catalogue.groundworks import PROUD
from ..frames import rim
from ..masonry import Hole, course, post
from ..mesh import MeshBuilder, corners_of
from ..piers import profiled
from ..railings import RAIL_HEIGHT, balustrade, newel
from ..spec import Spec

_BATTER = 0.085  # how far a battered wall spreads in a metre
_COPING = 0.16


def drops_of(spec: Spec) -> tuple[float, ...]:
    """Metres down to its foot, which is under the land, and to where it is all in the open."""
    return spec.bend.drop or (1.5, 0.7)


def masonry_of(spec: Spec) -> str:
    """Boards will do for a plinth that is a hand high, and not for a retaining wall."""
    return "base" if spec.style.material("plinth").family == "planks" else "plinth"


def coping(mesh: MeshBuilder, spec: Spec) -> float:
    """Returns half the thickness of the wall beneath."""
    half, (depth, _) = spec.face + PROUD, drops_of(spec)
    if spec.style.detailed:
        course(mesh, (-_COPING, -0.004), "paving", half + 0.05)
    mesh.collide(corners_of((-half, half), (-spec.half[1] - half, spec.half[1] + half), (-depth, 0)))
    return half


def top_of(spec: Spec) -> float:
    return -_COPING if spec.style.detailed else -0.004


def plain(mesh: MeshBuilder, spec: Spec) -> None:
    course(mesh, (-drops_of(spec)[0], top_of(spec)), masonry_of(spec), coping(mesh, spec))


def arcaded(mesh: MeshBuilder, spec: Spec) -> None:
    """A blind arch between piers, where the wall is high enough for one."""
    (depth, clear), half, width = drops_of(spec), coping(mesh, spec), spec.half[1] - spec.face - 0.3
    if not spec.style.detailed or width < 0.4 or clear < 0.6 + width:
        course(mesh, (-depth, top_of(spec)), masonry_of(spec), half)
        return
    pointed = spec.style.window.pointed
    hole = Hole(width, -depth - 0.01, -0.6, width * (1.3 if pointed else 1), pointed)
    course(mesh, (-depth, top_of(spec)), masonry_of(spec), half, hole)
    mesh.box((-half - 0.2, 0.02 - half), (-width - 0.05, width + 0.05), (-depth, -0.5), masonry_of(spec))
    rim(mesh, hole, (-0.02, 0.16), (0, half + 0.035), "trim")


def battered(mesh: MeshBuilder, spec: Spec) -> None:
    depth, half, top, material = drops_of(spec)[0], coping(mesh, spec), top_of(spec), masonry_of(spec)
    foot, length = half + _BATTER * (top + depth), spec.half[1]
    profiled(mesh, [(-half, top), (half, top), (foot, -depth), (-half, -depth)], (-length, length), material)
    for y in (-length, length):
        post(mesh, y, foot - 0.004, (-depth, top), material, half - 0.004)


def under_buttress(mesh: MeshBuilder, spec: Spec) -> None:
    scale, depth = spec.size.rise / 4, drops_of(spec)[0]
    half, deep = 0.24 * scale + 0.14, spec.face + 0.95 * scale + 0.1
    outline = [(0, -0.002), (deep, -0.002), (deep + _BATTER * depth, -depth), (0, -depth)]
    profiled(mesh, outline, (-half, half), masonry_of(spec))
    mesh.collide(corners_of((0, deep), (-half, half), (-depth, 0)))


def under_bay(mesh: MeshBuilder, spec: Spec) -> None:
    width = max(min(spec.half[1] - spec.face - 0.12, 1.4), 0.1) + 0.06
    side = [(0, width), (spec.face, width), (spec.face + 0.62 * width + 0.02, 0.55 * width)]
    plan, depth = np.vstack([side, np.multiply(side[::-1], [1, -1])]), drops_of(spec)[0]
    mesh.prism(plan, (-depth, -0.002), masonry_of(spec))
    mesh.collide(np.vstack([np.column_stack([plan, np.full(6, z)]) for z in (-depth, 0)]))


def paving(mesh: MeshBuilder, spec: Spec) -> None:
    x, y, _ = spec.half
    mesh.box((-x, x), (-y, y), (-_COPING + 0.01, 0), "paving")
    mesh.collide(corners_of((-x, x), (-y, y), (-_COPING, 0)))


def rail(mesh: MeshBuilder, spec: Spec) -> None:
    """Along an edge with a drop. Its posts stand within its length, so that no two meet."""
    x, end = spec.face / 2, max(spec.half[1] - 0.06, 0.05)
    balustrade(mesh, (x, -end, 0), (x, end, 0))
    for y in (-end, end):
        newel(mesh, x, y, -0.15, 0)
    mesh.hulls.clear()
    mesh.collide(corners_of((0, 2 * x), (-spec.half[1], spec.half[1]), (0, RAIL_HEIGHT)))
