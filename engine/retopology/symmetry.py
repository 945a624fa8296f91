"""Finding a surface's mirror planes, so that one part of it is woven and the rest is its mirror image."""

from typing import NamedTuple

import numpy as np

from .boxes import boxes_of, overlapping
from .cleaning import made_manifold
from .distance import Flat, squared_distances
from .quads import Polygons
from .shapes import Mesh, Surface, area_vectors, dot, length, sums, unit
from .splitting import cut

_PROBES = 6000
# Of the longest side: how far a smooth surface may be from its mirror image, on average and at most.
_MEAN_GAP, _LARGEST_GAP = 5e-5, 1.5e-3
# A rough one may be further, by these multiples of its roughness, which counts up to the last figure.
_ROUGH_MEAN, _ROUGH_LARGEST, _ROUGHEST = 1.2, 7.0, 1e-3
_LOPSIDED = 0.004
_VERTEX_GAP = 0.005  # between a light mesh's vertex and the image of its twin
_SNAP = 2e-6


class Mirrors(NamedTuple):
    """Planes through a centre, square to some of three axes."""

    centre: np.ndarray = np.zeros(3)
    turn: np.ndarray = np.eye(3)  # its columns are the axes
    axes: tuple[int, ...] = ()

    def part_of(self, surface: Surface) -> Surface:
        """In the mirrors' frame."""
        surface = surface._replace(mesh=Mesh((surface.mesh.vertices - self.centre) @ self.turn, surface.mesh.triangles))
        for axis in self.axes:
            surface = cut(surface, axis, _SNAP)
        return surface._replace(mesh=made_manifold(surface.mesh)) if self.axes else surface

    def whole(self, part: Polygons) -> Polygons:
        """Back in the surface's frame."""
        for axis in self.axes:
            mesh, count = part.mesh, len(part.vertices)
            ends, on_plane = np.array(mesh.half_edges()), part.vertices[:, axis] == 0
            twins = np.arange(count, 2 * count)
            shared = ends[:, (mesh.opposites() < 0) & on_plane[ends].all(axis=0)]
            twins[shared] = shared
            part = Polygons(
                np.vstack([part.vertices, part.vertices * (1 - 2 * np.eye(3)[axis])]),
                # A quad keeps its first and third corners, between which it is cut.
                np.vstack([part.quads, twins[part.quads[:, [0, 3, 2, 1]]]]),
                np.vstack([part.triangles, twins[part.triangles[:, ::-1]]]),
                np.tile(part.quad_materials, 2),
                np.tile(part.triangle_materials, 2),
            ).compacted()
        return part._replace(vertices=part.vertices @ self.turn.T + self.centre)


def _roughness(mesh: Mesh) -> float:
    """How far a vertex usually is from the plane of its neighbours."""
    (starts, ends), count = mesh.half_edges(), len(mesh.vertices)
    middles = sums(starts, mesh.vertices[ends], count) / np.bincount(starts)[:, None]
    normals = unit(sums(starts, np.repeat(area_vectors(mesh.corners), 3, axis=0), count))
    return min(float(np.median(np.abs(dot(middles - mesh.vertices, normals)))), _ROUGHEST)


def _gaps(surface: Surface, points: np.ndarray, materials: np.ndarray, reach: float) -> np.ndarray:
    """To the nearest face of a point's own material. Infinite where none is within reach."""
    corners, gaps = surface.mesh.corners, np.full(len(points), np.inf)
    flat = Flat.of(corners)
    for rows, faces in overlapping((points - reach, points + reach), boxes_of(corners)):
        near = flat.take(faces)
        found = np.sqrt(squared_distances(*near.place(points[rows]), *near[1:]), dtype=float)
        np.minimum.at(gaps, rows, np.where(surface.materials[faces] == materials[rows], found, np.inf))
    return gaps


def _has_sheet_in(heights: np.ndarray, mesh: Mesh, normal: np.ndarray) -> bool:
    """For a plane, by its normal and each vertex's height over it."""
    vectors = area_vectors(mesh.vertices[mesh.triangles[(np.abs(heights) < _MEAN_GAP)[mesh.triangles].all(axis=1)]])
    return bool(heights.max() < _LOPSIDED or np.abs(vectors @ normal).sum() > _LOPSIDED**2)


def find_mirrors(surface: Surface) -> Mirrors:
    """Along the surface's own axes, or along its principal ones if those give more. Its longest side is 1."""
    mesh, corners = surface.mesh, surface.mesh.corners
    areas, middles = length(area_vectors(corners)), corners.mean(axis=1)
    shares = areas / areas.sum()
    centre = shares @ middles
    offsets = (
        np.concatenate([corners - centre, 3 * (middles - centre)[:, None]], axis=1)
        * np.sqrt(shares / 12)[:, None, None]
    )
    spread = offsets.reshape(-1, 3).T @ offsets.reshape(-1, 3)
    principal = np.linalg.eigh(spread)[1]
    turns = [
        np.eye(3),
        *[principal * np.sign(np.linalg.det(principal))] * bool(np.abs(principal).max(axis=0).min() < 0.9999),
    ]
    planes = []
    for number, turn in enumerate(turns):
        places, turned = (mesh.vertices - centre) @ turn, turn.T @ spread @ turn
        for axis in range(3):
            low, high = places[:, axis].min(), places[:, axis].max()
            skew = np.abs(np.delete(turned[axis], axis)).max() / np.trace(spread)
            # A sheet that lies in the plane, such as a sail, is on neither side of it, and would be cut away.
            if max(abs(low + high), skew) < _LOPSIDED and not _has_sheet_in(places[:, axis], mesh, turn[:, axis]):
                planes.append((number, axis))
    if not planes:
        return Mirrors()

    # Vertices tell most: a mirrored model's are exact, however its faces were cut into triangles.
    own = np.arange(0, mesh.triangles.size, 3 * (len(areas) // _PROBES) + 1)
    scattered, faces = mesh.scatter(_PROBES // 4, areas)
    points = np.vstack([mesh.vertices[mesh.triangles.ravel()[own]], scattered])
    materials = surface.materials[np.concatenate([own // 3, faces])]
    normals = np.array([turns[number][:, axis] for number, axis in planes])
    images = points - 2 * (normals @ (points - centre).T)[..., None] * normals[:, None]
    roughness = _roughness(mesh)
    reach = _LARGEST_GAP + _ROUGH_LARGEST * roughness
    gaps = _gaps(surface, images.reshape(-1, 3), np.tile(materials, len(planes)), reach).reshape(len(planes), -1)
    holds = (gaps.max(axis=1) < reach) & (gaps[:, : len(own)].mean(axis=1) < _MEAN_GAP + _ROUGH_MEAN * roughness)
    found = [
        tuple(axis for (its, axis), good in zip(planes, holds, strict=True) if good and its == number)
        for number in range(len(turns))
    ]
    axes, turn = max(zip(found, turns, strict=True), key=lambda each: len(each[0]))
    return Mirrors(centre, turn, axes) if axes else Mirrors()


def is_symmetric(points: np.ndarray, axes: tuple[int, ...]) -> bool:
    """For a few points, in the mirrors' frame."""
    images = (points * (1 - 2 * np.eye(3)[axis]) for axis in axes)
    return all(length(image[:, None] - points).min(axis=1).max() < _VERTEX_GAP for image in images)
