"""Bending a mesh to its place in a round plan, a curved roof, a taper or a jetty."""

from dataclasses import replace

import numpy as np

from ..engine.shaping.bend import NO_BEND, Bend
from .builders.mesh import MIRROR, Hinge, Mesh, MeshBuilder
from .builders.shoulders import shoulder
from .parting import parted
from .slicing import Plane, sliced, sliced_hulls


def _half(builder: MeshBuilder) -> np.ndarray:
    return builder.box_size[:2] / 2


def _curl_creases(bend: Bend, half: np.ndarray) -> list[Plane]:
    shares = (0, 0.6) if bend.curl else ()
    return [(1 - axis, -axis, 0, share * (half[axis] + 0.5)) for axis in (0, 1) for share in shares]


def _with_points(mesh: Mesh, points: np.ndarray) -> Mesh:
    return replace(mesh, vertices=points)


def _joined(first: Mesh, second: Mesh) -> Mesh:
    materials = tuple(dict.fromkeys(first.materials + second.materials))
    numbers = np.array([materials.index(name) for name in second.materials], int)
    return replace(
        first,
        vertices=np.vstack([first.vertices, second.vertices]),
        corners=np.append(first.corners, second.corners + len(first.vertices)),
        face_sizes=np.append(first.face_sizes, second.face_sizes),
        uvs=np.vstack([first.uvs, second.uvs]),
        face_materials=np.append(first.face_materials, numbers[second.face_materials]),
        materials=materials,
    )


def bent(mesh: Mesh, bend: Bend, half: np.ndarray) -> Mesh:
    """`half` has the half sizes in plan of the box that the mesh was made for, and 0 along a thin axis."""
    if bend == NO_BEND or not len(mesh.corners):
        return mesh
    mesh = sliced(mesh, _curl_creases(bend, half))
    mesh = sliced(_with_points(mesh, bend.placed(mesh.vertices * MIRROR, half)), bend.creases())
    smooth = mesh.smooth or bend.is_curved or len(bend.levels) > 3
    return replace(mesh, vertices=bend.curved(bend.rounded(mesh.vertices)) * MIRROR, smooth=smooth)


def _about_its_hinge(mesh: Mesh, builder: MeshBuilder, hinge: Hinge) -> Mesh:
    bend, line = builder.spec.bend, builder.finished_points(hinge.foot + np.outer([0, 2], hinge.up))
    foot, head = bend.curved(bend.rounded(bend.placed(line * MIRROR, _half(builder)))) * MIRROR
    up = (head - foot) / np.linalg.norm(head - foot)
    # The mirror reverses a swing and a slide.
    hinge = Hinge(tuple(foot), hinge.motion, hinge.amount * (1 if hinge.motion == "roll" else -1), tuple(up))
    return replace(mesh, vertices=(mesh.vertices - foot) @ hinge.matrix[:3, :3], hinge=hinge)


def finished(builder: MeshBuilder) -> Mesh:
    bend = builder.spec.bend
    mesh = bent(parted(builder.finish(closed=bool(builder.spec.damage.tops)), builder), bend, _half(builder))
    if builder.hinge:
        return _about_its_hinge(mesh, builder, builder.hinge)
    return _joined(mesh, shoulder(builder).finish()) if bend.shoulder and len(mesh.corners) else mesh


def bent_hulls(builder: MeshBuilder) -> list[np.ndarray]:
    hulls = builder.finished_hulls()
    if (bend := builder.spec.bend) == NO_BEND or not hulls:
        return hulls
    hulls = sliced_hulls([bend.placed(hull * MIRROR, _half(builder)) for hull in hulls], bend.creases())
    return [bend.curved(bend.rounded(hull)) * MIRROR for hull in hulls] + (
        shoulder(builder).finished_hulls() if bend.shoulder else []
    )
