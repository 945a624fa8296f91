"""Courses of wall that join their neighbours in a line, a corner or a T with no gap and no shared face."""

import numpy as np

from ..styles import Opening
from .mesh import MeshBuilder, Span

HALF_THICKNESS = 0.17

_HAIR = 0.001


def post(mesh: MeshBuilder, y: float, half: float, z: Span, material: str) -> None:
    """The block at a wall's end, where up to four walls each put one.

    Every side lies at its own depth and the ends tilt, by a hair, so that no two turned copies share a plane.
    The sides that carry on the wall's faces lie outermost, so that its texture runs on.
    """
    outward = np.sign(y)
    plan = (
        np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        * (half + _HAIR * np.array([(3, 2), (4, 2), (4, 1), (3, 1)]))
        * outward
    )
    tilt = _HAIR * np.array([-1, -1, 1, 1])
    mesh.loft([np.column_stack([plan[:, 0], plan[:, 1] + y, height + tilt]) for height in z], material)


def half_outline(opening: Opening, grow: float = 0.0, segments: int = 6) -> np.ndarray:
    """(y, z) points up the +y side of an opening, from its foot to its crown."""
    width, top = opening.half_width + grow, opening.top + grow
    if not opening.arch:
        return np.array([(width, opening.bottom), (width, top), (0, top)])
    sweep = np.pi / 3 if opening.pointed else np.pi / 2
    angles = np.linspace(0, sweep, segments + 1)
    spring = opening.top - opening.arch
    across = (np.cos(angles) - np.cos(sweep)) / (1 - np.cos(sweep))
    return np.vstack(
        [
            (width, opening.bottom),
            np.column_stack([width * across, spring + (top - spring) * np.sin(angles) / np.sin(sweep)]),
        ]
    )


def course(
    mesh: MeshBuilder,
    z: Span,
    material: str,
    proud: float = 0.0,
    *,
    half_length: float = 2.0,
    hole: np.ndarray | None = None,
    posts: tuple[float, str] | None = None,
) -> None:
    """A band along the wall. `hole` is a half outline; `posts` gives its ends another projection and material."""
    half = HALF_THICKNESS + proud
    end = half_length - half
    for side in (-1, 1):
        post(mesh, side * half_length, half + (posts[0] if posts else 0), z, posts[1] if posts else material)
    if hole is None or hole[0, 1] >= z[1] or hole[-1, 1] <= z[0]:
        mesh.box((-half, half), (-end, end), z, material)
        return
    width, bottom = hole[0]
    lower = [(0, z[0]), (0, bottom), (width, bottom)] if bottom > z[0] else [(width, z[0])]
    upper = [*hole[1:], (0, z[1])] if hole[-1, 1] < z[1] else [(width, z[1])]
    for side in (-1, 1):
        mesh.plate(np.array([*lower, *upper, (end, z[1]), (end, z[0])]) * [side, 1], (-half, half), material)
