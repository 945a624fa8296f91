"""Balustrades, and the railings and balconies that are made of them."""

from itertools import pairwise

import numpy as np

from ...engine.catalogue import Tag
from .frames import spaced
from .masonry import course, post
from .mesh import MeshBuilder, Point, corners_of
from .spec import Spec
from .unseen import Unseen

RAIL_HEIGHT = 1.0

_BALUSTER = [(0.05, 0), (0.032, 0.12), (0.062, 0.32), (0.028, 0.75), (0.05, 1)]
_WOODEN = ("pickets", "crossed", "fret")
# Half the thickness of each kind's handrail.
_STOUTNESS = {"balusters": 0.07, "parapet": 0.06, **dict.fromkeys(_WOODEN, 0.035)}
# What stairs have in place of the heavier kinds.
_LIGHTER = {"balusters": "bars", "merlons": "bars", "parapet": "pipes", "fret": "pickets", "crossed": "pickets"}


def _is_indoors(spec: Spec) -> bool:
    return Tag.STAIR in spec.entry.tags and bool(spec.entry.fills)


def rail_material(spec: Spec) -> str:
    if _is_indoors(spec):
        return "woodwork"
    return "timber" if spec.style.railing in _WOODEN else "metal"


def balustrade(mesh: MeshBuilder, start: Point, end: Point, kind: str = "", height: float = RAIL_HEIGHT) -> None:
    """Between two points at its foot, with its ends left open. `kind` is as a style's, or "handrail" for that alone."""
    style = mesh.spec.style
    kind = kind or _LIGHTER.get(style.railing, style.railing)
    material = "column" if kind == "balusters" else "trim" if kind == "parapet" else rail_material(mesh.spec)
    stout = _STOUTNESS.get(kind, 0.022)
    foot, up = np.array([start, end], float), np.array([0, 0, height - 0.03])
    if style.detailed or kind == "glass":
        mesh.bar(foot[0] + up, foot[1] + up, stout, 0.03, material)
    across = np.cross(foot[1] - foot[0], (0, 0, 1))
    length = float(np.linalg.norm(across))
    mesh.collide(
        np.vstack([foot + side * stout / length * across + (0, 0, z) for side in (-1, 1) for z in (0, height)])
    )

    def uprights(points: np.ndarray, profile: list[tuple[float, float]], sides: int = 4) -> None:
        for x, y, z in points:
            with mesh.hiding(Unseen.CAPS):
                mesh.lathe(x, y, [(radius, z + share * up[2]) for radius, share in profile], sides, material)

    def every(pitch: float) -> np.ndarray:
        return foot[0] + np.outer(spaced(length / 2, pitch) / length + 0.5, foot[1] - foot[0])

    if kind == "handrail":
        return
    if kind in ("glass", "parapet") or not style.detailed:
        half, panel = (0.05, "wall") if kind == "parapet" else (0.008, "glass" if kind == "glass" else material)
        middle = up / 2 + (0, 0, -0.015 if style.detailed or kind == "glass" else 0.015)
        mesh.bar(foot[0] + middle, foot[1] + middle, half, middle[2], panel)
    elif kind == "balusters":
        pitch, profile, sides = (0.3, _BALUSTER[::2], 4) if style.spare else (0.26, _BALUSTER, 6)
        uprights(every(pitch), profile, sides)
    elif kind == "crossed":
        posts = np.linspace(foot[0], foot[1], len(every(1.0)) + 1)
        uprights(posts[1:-1], [(0.04, 0), (0.04, 1)])
        for near, far in pairwise(posts):
            mesh.bar(near + 0.06 * up, far + 0.94 * up, 0.02, 0.04, material)
            mesh.bar(near + 0.94 * up, far + 0.06 * up, 0.016, 0.04, material)
    elif kind in ("pipes", "fret"):
        uprights(every(1.0 if kind == "pipes" else 0.5), [(0.028, 0), (0.028, 1)])
        for share in (0.33, 0.66) if kind == "pipes" else (0.14, 0.55, 0.74):
            mesh.bar(foot[0] + share * up, foot[1] + share * up, 0.015, 0.02, material)
    else:
        uprights(every((0.06 + 3.4 * stout) * (1.4 if style.spare else 1)), [(0.75 * stout, 0), (0.75 * stout, 1)])


def newel(mesh: MeshBuilder, x: float, y: float, foot: float, floor: float) -> None:
    """A post from `foot` to a little above a rail that stands on `floor`."""
    if not mesh.spec.style.detailed:
        return
    half = 0.047 if mesh.spec.style.railing in _WOODEN else 0.033
    mesh.box((x - half, x + half), (y - half, y + half), (foot, floor + RAIL_HEIGHT + 0.05), rail_material(mesh.spec))


def coped_wall(mesh: MeshBuilder, spec: Spec) -> None:
    (face, length, height), top = spec.half, spec.floor + RAIL_HEIGHT
    is_stepped = spec.style.railing == "merlons" and spec.style.detailed
    course(mesh, (-height, top - 0.08 * spec.style.detailed), "wall", face)
    if spec.style.detailed:
        course(mesh, (top - 0.08, top), "trim", face + 0.03)
    steps = [(0.21, 0), (0.21, 0.13), (0.11, 0.13), (0.11, 0.26), (0, 0.38)]
    steps = [*steps[:2], steps[-1]] if spec.style.spare else steps
    steps += [(-y, z) for y, z in steps[-2::-1]]
    if not is_stepped:
        return
    # One stands on each grid line, so that a corner has one too.
    for y in np.linspace(-length, length, max(1, round(length / (0.5 if spec.style.spare else 0.375))) + 1)[1:-1]:
        with mesh.hiding(Unseen.BOTTOM):
            mesh.plate([(y + aside, top - 0.01 + z) for aside, z in steps], (face - 0.18, face - 0.01), "wall")
    for y in (-length, length):
        with mesh.hiding(Unseen.CAPS):
            post(mesh, y, face - 0.005, (top - 0.01, top + 0.2), "wall")
            post(mesh, y, face - 0.005, (top + 0.2, top + 0.42), "wall", tip=0.005)


def railing(mesh: MeshBuilder, spec: Spec) -> None:
    (_, length, height), kind, kerb = spec.half, spec.style.railing, spec.floor + 0.05
    stout = {"balusters": 0.09, "glass": 0.03, "parapet": spec.face, "merlons": spec.face}.get(kind, 0.048)
    if kind in ("parapet", "merlons"):
        coped_wall(mesh, spec)
    elif not spec.style.detailed:
        balustrade(mesh, (0, -length, -height), (0, length, -height), kind, kerb + height + RAIL_HEIGHT - 0.05)
    else:
        course(mesh, (-height, kerb), "trim", 0.105)
        balustrade(mesh, (0, stout - length, kerb - 0.01), (0, length - stout, kerb - 0.01), kind, RAIL_HEIGHT - 0.04)
        for y in (-length, length):
            post(mesh, y, stout, (kerb, kerb + RAIL_HEIGHT), "column" if kind == "balusters" else rail_material(spec))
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
    kind = "" if spec.style.railing in ("balusters", "merlons") else spec.style.railing
    balustrade(mesh, (front, 0.03 - side, level), (front, side - 0.03, level), kind)
    for y in (-side, side):
        balustrade(mesh, (back - 0.02, y, level), (front - 0.03, y, level), kind)
        newel(mesh, front, y, level, level)
        if spec.style.detailed and spec.style.railing != "glass":
            reach = front - back
            bracket = [(-0.05, 0), (0.85 * reach, 0), (0.85 * reach, -0.08), (0.25 * reach, -0.22), (-0.05, -0.55)]
            mesh.loft(
                [np.array([(back + x, y * 0.92 + half, under + z) for x, z in bracket]) for half in (-0.06, 0.06)],
                "trim",
            )
