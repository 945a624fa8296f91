"""Low detail: a piece loses the faces that nobody sees, and a round one half of its sides. And spare relief."""

from dataclasses import replace

import numpy as np

from ..engine.catalogue import Tag
from ..engine.looks.variants import Variant
from ..engine.retopology.shapes import cross
from .builders.mesh import MeshBuilder, Solid
from .builders.spec import Spec
from .builders.unseen import Unseen

_EDGE, _SHEET = 0.065, 0.25  # the widest edge that is not missed, of the narrowest pane, leaf or board
_FLUSH, _RELIEF = 0.005, 0.04
_VERGES = Variant.LEFT_VERGE | Variant.RIGHT_VERGE


def _is_covered(spec: Spec, points: np.ndarray, normal: np.ndarray) -> bool:
    """Whether a face lies against the land, or against the next piece."""
    tags, (run, length, height), is_round = spec.entry.tags, spec.half, bool(spec.bend.corners)
    if tags & Tag.ROOF:
        is_joint = (
            abs(normal[2]) < 0.01 and (np.abs(points[:, :2].mean(axis=0)) < (run + _FLUSH, length + _FLUSH)).all()
        )
        return bool(is_joint and (is_round or spec.bend.levels) and not spec.variant & _VERGES)
    if spec.entry.name == "foundation":
        # Indoors it has no sides, and a flat mesh could not tell what transform has been applied to it.
        return bool(normal[2] < -0.99 and not spec.style.ahead)
    if not tags & (Tag.WALL | Tag.DOOR) or tags & (Tag.ARCH | Tag.GABLE) or not spec.entry.fills:
        return False
    if normal[2] < -0.99:
        return bool(points[:, 2].max() < _FLUSH - height)
    if abs(normal[1]) > 0.99 and not (tags & Tag.RAIL or spec.damage.tops):
        # At a corner, the face of the other wall covers its end.
        return bool(np.abs(points[:, 1]).min() > length)
    # A square storey may bear a round one, and then shows its top.
    is_borne_on = is_round and "top" in spec.entry.variants and Variant.TOP not in spec.variant
    return bool(normal[2] > 0.99 and is_borne_on and points[:, 2].min() > height - _FLUSH)


def _seen(spec: Spec, solid: Solid) -> Solid:
    rings = [solid.points[list(face)] for face in solid.faces]
    ends = [np.roll(ring, -1, axis=0) for ring in rings]
    normals = np.array([cross(ring, end).sum(axis=0) for ring, end in zip(rings, ends, strict=True)]) / 2
    areas = np.linalg.norm(normals, axis=1).clip(min=1e-12)
    lengths = np.array([np.linalg.norm(end - ring, axis=1).max() for ring, end in zip(rings, ends, strict=True)])
    widths = areas / lengths.clip(min=1e-12)
    # A loop's two caps meet inside it.
    is_loop = solid.ring and np.allclose(solid.points[: solid.ring], solid.points[-solid.ring :])
    is_edge = (widths < _EDGE) & (widths.max() > _SHEET) & (solid.ring == len(solid.points) // 2)
    is_edge[:2] = is_loop or bool(solid.unseen & Unseen.CAPS and not spec.damage.tops)
    is_edge[2:] |= bool(solid.unseen & Unseen.EDGES)
    kept = [
        face
        for face, ring, normal, edge in zip(solid.faces, rings, normals / areas[:, None], is_edge, strict=True)
        if not (edge or _is_covered(spec, ring, normal))
    ]
    return solid._replace(faces=kept, unseen=solid.unseen & ~(Unseen.CAPS | Unseen.EDGES))


def flattened(mesh: MeshBuilder) -> MeshBuilder:
    """What stands barely proud of a wall keeps only its front and back."""
    spec = mesh.spec
    if spec.entry.tags & (Tag.WALL | Tag.DOOR) and spec.style.material("wall").relief not in ("curtain", "logs"):
        for number, solid in enumerate(mesh.solids):
            depths = solid.points[:, 0]
            is_plate = solid.ring == len(depths) // 2 and not np.ptp(depths[: solid.ring])
            # A plate that lies on top of the wall, or under it, is a course.
            is_plate &= bool(np.abs(solid.points[:, 2]).max() < spec.half[2] - 0.001)
            if is_plate and solid.material != "wall" and spec.face + _FLUSH < depths.max() < spec.face + _RELIEF:
                mesh.solids[number] = solid._replace(unseen=solid.unseen | Unseen.EDGES)
    return mesh


def lightened(mesh: MeshBuilder) -> MeshBuilder:
    spec = mesh.spec
    mesh.solids = [seen for solid in mesh.solids if (seen := _seen(spec, solid)).faces]
    if spec.bend.curl:
        mesh.spec = spec = replace(spec, bend=spec.bend._replace(curl=0.0))
    if spec.is_curved:
        # The diagonal stays, since hips fold along it.
        half = spec.bend.rim[: len(spec.bend.rim) // 2 + 1]
        half = (*half[: -2 : 2 + (len(half) == 4)], half[-1])
        rim = (*half, *((1 - share, y, x) for share, x, y in half[-2::-1]))
        mesh.spec = replace(spec, bend=spec.bend._replace(rim=rim))
    return mesh
