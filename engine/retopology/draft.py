"""The light mesh while it is worked on, with the samples of the source that each of its faces answers for."""

import numpy as np

from .borders import Borders
from .distance import Locator
from .scaffold import seams_of
from .shapes import Cloud, Mesh, Surface, area_vectors, dot, length, unit

_SAMPLES_A_FACE, _FEWEST_SAMPLES = 16, 4000
# The share of the samples that go by area. The rest are dealt evenly to the cells, so that small faces have some.
_BY_AREA = 0.3
_SMALLEST_ERROR = 1e-5
_TRIES, _INSPECTED = 12, 60_000
_STANDS_OUT = 6  # usual errors
_CHEAP_SEARCH = 50_000  # pairs of a sample and a face


class Draft:
    def __init__(self, surface: Surface, scaffold: Surface, cells: np.ndarray, axes: tuple[int, ...] = ()) -> None:
        """`cells` gives each of the source's vertices one of the scaffold's that is near it."""
        source = surface.mesh
        self.axes, self.source, self.borders = axes, Locator(source, np.inf), Borders(surface)
        vectors, cell = area_vectors(source.corners), cells[source.triangles[:, 0]]
        areas, order = length(vectors), np.argsort(cell, kind="stable")
        even = areas / (np.bincount(cell, areas)[cell] + 1e-30)
        shares = _BY_AREA * areas / areas.sum() + (1 - _BY_AREA) * even / even.sum()
        count = max(_FEWEST_SAMPLES, _SAMPLES_A_FACE * len(scaffold.materials))
        points, faces = Mesh(source.vertices, source.triangles[order]).scatter(count, shares[order])
        self.source_faces = faces = order[faces]
        self.samples = Cloud(points.astype(np.float32), unit(vectors[faces]).astype(np.float32))
        self.areas = (areas[faces] / shares[faces] / count).astype(np.float32)

        # For each face of the source, a sample in its cell or in one nearby in the order.
        self._sample_near = np.searchsorted(cell[faces], cell).clip(max=count - 1)
        self.usual_area = float(self.areas.mean())
        self._spread = count  # samples that are spread evenly; `inspect` adds more
        self.error = 0.0  # the usual distance from a sample to the mesh, by which errors are scaled
        self._take(scaffold, cells[source.triangles[faces, 0]])
        self.locate(thoroughly=True)

    def _take(self, scaffold: Surface, nearby: np.ndarray) -> None:
        self.mesh, self.materials = Mesh(*map(np.copy, scaffold.mesh)), scaffold.materials
        self.seams = seams_of(self.mesh.vertices, self.axes)
        self.woven = np.zeros(len(self.materials), bool)
        self.owners = Locator(self.mesh).face_at(nearby)
        self.locate()

    def replace(self, scaffold: Surface, cells: np.ndarray) -> None:
        """`cells` gives each vertex so far one of the new scaffold's."""
        self._take(scaffold, cells[self.locator.nearest_corners(self.samples.points, self.owners)])

    @property
    def surface(self) -> Surface:
        return Surface(self.mesh, self.materials)

    def locate(self, thoroughly: bool = False, rewoven: np.ndarray | None = None) -> None:
        """After any change to the mesh. Each row of `rewoven` is faces that have traded their samples."""
        self.locator = Locator(self.mesh, self.error, shuns=True)
        if rewoven is not None:
            patch = np.full(len(self.materials), -1)
            patch[rewoven] = np.arange(len(rewoven))[:, None]
            moved = np.flatnonzero(patch[self.owners] >= 0)
            self.owners[moved] = self.locator.best_of(self.samples.only(moved), rewoven[patch[self.owners[moved]]])
        batch = max(len(self.owners) // (30 if thoroughly else 200), _CHEAP_SEARCH // len(self.materials))
        self.owners, self.distances = self.locator.settle(self.samples, self.owners, batch, 3 if thoroughly else 1)
        self.error = max(float(self.distances[: self._spread].mean()), _SMALLEST_ERROR)

    def inspect(self, rng: np.random.Generator) -> float:
        """Look between the samples, at the source's corners. The furthest of them become samples, of no area."""
        source = self.source.mesh
        corners = np.zeros(len(source.vertices), int)
        corners[source.triangles.ravel()] = np.arange(source.triangles.size)
        chosen = rng.permutation(len(corners))[:_INSPECTED]
        faces = corners[chosen] // 3
        cloud = Cloud(source.vertices[chosen].astype(np.float32), self.source.flat.normals[faces])
        locator, count = Locator(self.mesh, self.error), len(self.materials) // 4 + 1
        owners, distances = locator.settle(cloud, self.owners[self._sample_near[faces]], count, 3)
        worst = np.argsort(-distances)[:count]
        worst = worst[distances[worst] > _STANDS_OUT * self.error]
        self.samples = Cloud(*map(np.concatenate, zip(self.samples, cloud.only(worst), strict=True)))
        self.areas = np.append(self.areas, np.full(len(worst), self.usual_area / 1000, np.float32))
        self.source_faces = np.append(self.source_faces, faces[worst])
        self.owners, self.distances = np.append(self.owners, owners[worst]), np.append(self.distances, distances[worst])
        return float(distances.max())

    def guesses(self, faces: np.ndarray, points: np.ndarray) -> np.ndarray:
        """For points on these faces, a face of the source nearby: that of a sample of theirs, or of a face beside."""
        by_vertex = np.zeros(len(self.mesh.vertices), int)
        by_vertex[self.mesh.triangles[self.owners]] = np.arange(len(self.owners))[:, None]
        order, counts = np.argsort(self.owners, kind="stable"), np.bincount(self.owners, minlength=len(self.materials))
        firsts, counts, tries = (np.cumsum(counts) - counts)[faces, None], counts[faces, None], np.arange(_TRIES)
        own = order[(firsts + counts * tries // _TRIES).clip(max=len(order) - 1)]
        offered = np.where(counts > 0, own, by_vertex[self.mesh.triangles[faces]][:, tries % 3])
        offsets = self.samples.points.take(offered, axis=0) - points[:, None].astype(np.float32)
        return self.source_faces[offered[np.arange(len(faces)), dot(offsets, offsets).argmin(axis=1)]]
