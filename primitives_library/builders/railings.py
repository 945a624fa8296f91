"""Balustrades, and the railings and balconies that are made of them."""

import numpy as np

from .masonry import course, post
from .mesh import MeshBuilder, Point, corners_of
from .spec import Spec

RAIL_HEIGHT = 1.0

_BALUSTER = [(0.05, 0), (0.032, 0.12), (0.062, 0.32), (0.028, 0.75), (0.05, 1)]


def rail_material(spec: Spec) -> str:
    return "trim" if spec.style.framed else "metal"


def balustrade(mesh: MeshBuilder, start: Point, end: Point, kind: str = "", height: float = RAIL_HEIGHT) -> None:
    """Between two points at its foot, with its ends left open. `kind` is as a style's, or "handrail" for that alone."""
    style = mesh.spec.style
    kind = kind or ("glass" if style.railing == "glass" else "bars")
    material = "trim" if kind == "balusters" else rail_material(mesh.spec)
    stout = 0.07 if kind == "balusters" else 0.035 if style.framed else 0.022
    foot, up = np.array([start, end], float), np.array([0, 0, height - 0.03])
    mesh.bar(foot[0] + up, foot[1] + up, stout, 0.03, material)
    across = np.cross(foot[1] - foot[0], (0, 0, 1))
    across *= stout / np.linalg.norm(across)
    mesh.collide(np.vstack([foot + side * across + (0, 0, z) for side in (-1, 1) for z in (0, height)]))
    if kind == "handrail":
        return
    if kind == "glass" or not style.detailed:
        mesh.bar(foot[0] + up / 2, foot[1] + up / 2, 0.008, up[2] / 2 - 0.005, "glass" if kind == "glass" else material)
        return
    count = max(1, round(float(np.hypot(*(foot[1] - foot[0])[:2])) / (0.06 + 0.05 * (stout > 0.03) + 2.2 * stout)))
    profile, sides = (_BALUSTER, 6) if kind == "balusters" else ([(0.6 * stout, 0), (0.6 * stout, 1)], 4)
    for x, y, z in np.linspace(foot[0], foot[1], 2 * count + 1)[1::2]:
        mesh.lathe(x, y, [(radius, z + share * up[2]) for radius, share in profile], sides, material)


def newel(mesh: MeshBuilder, x: float, y: float, foot: float, floor: float) -> None:
    """A post from `foot` to a little above a rail that stands on `floor`."""
    if not mesh.spec.style.detailed:
        return
    half = 0.047 if mesh.spec.style.framed else 0.033
    mesh.box((x - half, x + half), (y - half, y + half), (foot, floor + RAIL_HEIGHT + 0.05), rail_material(mesh.spec))


def railing(mesh: MeshBuilder, spec: Spec) -> None:
    (_, length, height), kind, kerb = spec.half, spec.style.railing, spec.floor + 0.05
    course(mesh, (-height, kerb), "trim", 0.105)
    stout = {"balusters": 0.09, "bars": 0.048, "glass": 0.03}.get(kind, 0.048)
    balustrade(mesh, (0, stout - length, kerb - 0.01), (0, length - stout, kerb - 0.01), kind, RAIL_HEIGHT - 0.04)
    for y in (-length, length):
        post(mesh, y, stout, (kerb, kerb + RAIL_HEIGHT), "trim" if kind == "balusters" else rail_material(spec))
    # One box in place of the balustrade's, so that a row of railings merges.
    mesh.hulls.clear()
    mesh.collide(corners_of((-stout, stout), (-length, length), (-height, spec.floor + RAIL_HEIGHT)))


def balcony(mesh: MeshBuilder, spec: Spec) -> None:
    run, length, height = spec.half
    back = spec.face - run
    front = back + float(np.clip(2 * run - spec.face - 0.25, 0.5, 1.4))
    side = min(max(length - 0.35, min(length - 0.1, 0.7)), 1.6)
    level, under = spec.floor - 0.02, -height - 0.02
    slab = (back - 0.05, front + 0.07), (-side - 0.07, side + 0.07), (under, level)
    mesh.box(*slab, "trim")
    mesh.collide(corners_of((-run, slab[0][1]), *slab[1:]))
    balustrade(mesh, (front, 0.03 - side, level), (front, side - 0.03, level))
    for y in (-side, side):
        balustrade(mesh, (back - 0.02, y, level), (front - 0.03, y, level))
        newel(mesh, front, y, level, level)
        if spec.style.detailed and spec.style.railing != "glass":
            reach = front - back
            bracket = [(-0.05, 0), (0.85 * reach, 0), (0.85 * reach, -0.08), (0.25 * reach, -0.22), (-0.05, -0.55)]
            mesh.loft(
                [np.array([(back + x, y * 0.92 + half, under + z) for x, z in bracket]) for half in (-0.06, 0.06)],
                "trim",
            )
