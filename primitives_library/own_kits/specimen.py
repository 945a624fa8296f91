"""One of a kit's meshes as arrays, in the source's units and Blender's frame, about its pivot."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from ...engine.catalogue import turned
from ...engine.own_kits.words import words_in
from .rasters import Raster, raster

CLEAR = "clear "  # before the name of a swatch that can be seen through

_PIXELS = 32


@dataclass(frozen=True, eq=False)
class Specimen:
    name: str
    corners: np.ndarray  # (triangles, 3, 3)
    swatches: np.ndarray  # for each triangle, the name of its material; on an atlas, with that of its colour
    colours: np.ndarray  # (triangles, 3), linear
    members: np.ndarray  # for each triangle, the number of the object that it is from

    @cached_property
    def words(self) -> list[str]:
        name = PurePosixPath(self.name)
        return words_in(name.stem if name.suffix[1:].isalpha() else name.name)

    def says(self, words: str) -> bool:
        return not set(words.split()).isdisjoint(self.words)

    @cached_property
    def bounds(self) -> np.ndarray:
        return np.array([self.corners.min(axis=(0, 1)), self.corners.max(axis=(0, 1))], float)

    @property
    def size(self) -> np.ndarray:
        return np.asarray(self.bounds[1] - self.bounds[0])

    @property
    def centre(self) -> np.ndarray:
        return np.asarray(self.bounds.mean(axis=0))

    @cached_property
    def normals(self) -> np.ndarray:
        """As long as their triangles are large."""
        return np.cross(self.corners[:, 1] - self.corners[:, 0], self.corners[:, 2] - self.corners[:, 0]) / 2

    @cached_property
    def areas(self) -> np.ndarray:
        return np.asarray(np.linalg.norm(self.normals, axis=1))

    def posed(self, turn: int, origin: tuple[float, ...] | np.ndarray = (0, 0, 0)) -> "Specimen":
        return replace(self, corners=turned(self.corners, turn % 4) - np.asarray(origin))

    def only(self, triangles: np.ndarray) -> "Specimen":
        arrays = (self.corners, self.swatches, self.colours, self.members)
        return Specimen(self.name, *(each[triangles] for each in arrays))

    def front(self, window: np.ndarray | None = None, farthest: float = -np.inf, pixels: int = _PIXELS) -> Raster:
        """From +x, by y and z. The window is its own bounds unless it is given."""
        low, high = self.bounds[:, 1:] if window is None else window
        return raster(self.corners[..., [1, 2, 0]], low, high, pixels, farthest)

    def top(self, window: np.ndarray | None = None) -> Raster:
        """By x and y."""
        low, high = self.bounds[:, :2] if window is None else window
        return raster(self.corners, low, high, _PIXELS)

    def shares(self, seen: Raster) -> dict[str, float]:
        """Of what shows, by swatch, the largest first."""
        names, counts = np.unique(self.swatches[seen.triangles[seen.filled]], return_counts=True)
        return {str(names[each]): counts[each] / counts.sum() for each in (-counts).argsort(kind="stable").tolist()}

    def main_swatch(self, seen: Raster) -> str:
        return next(iter(self.shares(seen)), "")

    def flatness(self, seen: Raster) -> np.ndarray:
        """For each pixel that shows anything: 1 where that is level, and 0 where it is upright."""
        shown = seen.triangles[seen.filled]
        return np.abs(self.normals[shown, 2]) / self.areas[shown].clip(min=1e-12)


def tidy(*values: float) -> tuple[float, ...]:
    return tuple(round(float(value), 4) + 0.0 for value in values)
