"""A kit's mesh as it is moved and cut into place. Lengths are in metres, in Blender's frame."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from ....engine.catalogue import turned
from ....engine.own_kits.entries import Entry, Measures
from ...builders.mesh import Hinge

Rows = tuple[tuple[float, ...], ...]
X, Y, Z = np.eye(3)

_GRAZING = 0.002


def measures_of(entry: Entry) -> Measures:
    assert entry.measures
    return entry.measures


class Placed(NamedTuple):
    """A part that is finished, as plain values."""

    pack: str
    mesh: str
    member: tuple[int, ...]  # empty for all its objects; or one's number, and whether that is kept alone or left out
    matrix: Rows  # three rows, from the source's units
    cuts: Rows  # each a unit normal and a distance, beyond which nothing is left
    capped: bool


class Recipe(NamedTuple):
    """The mesh of one piece. With no parts, nothing of it shows."""

    parts: tuple[Placed, ...]
    hinge: Hinge | None = None
    bent: bool = True  # it takes its piece's bend


NOTHING = Recipe(())


class Part(NamedTuple):
    entry: Entry
    matrix: np.ndarray
    cuts: np.ndarray = np.zeros((0, 4))  # what is kept has a product of at most 0 with each
    member: tuple[int, ...] = ()
    capped: bool = False

    @property
    def measures(self) -> Measures:
        return measures_of(self.entry)

    def then(self, matrix: np.ndarray) -> "Part":
        return self._replace(matrix=matrix @ self.matrix, cuts=self.cuts @ np.linalg.inv(matrix))

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Part":
        matrix = np.eye(4)
        matrix[:3, 3] = x, y, z
        return self.then(matrix)

    def turned(self, turn: int) -> "Part":
        matrix = np.eye(4)
        matrix[:3, :3] = turned(np.eye(3), turn % 4).T
        return self.then(matrix)

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> "Part":
        return self.then(np.diag([x, y, z, 1.0]))

    def cut(self, normal: np.ndarray, distance: float) -> "Part":
        """Less what has a product with the normal of more than this."""
        return self._replace(cuts=np.vstack([self.cuts, [*normal, -distance]]))

    def between(self, axis: np.ndarray, low: float, high: float) -> "Part":
        return self.cut(-axis, -low).cut(axis, high)

    def with_caps(self) -> "Part":
        return self._replace(capped=True)


# None where a kit has nothing to make a piece of.
Parts = list[Part] | None


def part_of(entry: Entry, scale: float) -> Part:
    """In the frame of its measures."""
    measures = measures_of(entry)
    x, y, z = measures.origin
    return Part(entry, np.eye(4)).turned(measures.turn).moved(-x, -y, -z).scaled(scale, scale, scale)


def _rows(values: np.ndarray) -> Rows:
    return tuple(map(tuple, (values.round(4) + 0.0).tolist()))


def _placed(part: Part) -> Placed | None:
    """Without the cuts that miss it, so that more pieces share a mesh. None if they leave nothing."""
    measures, entry = part.measures, part.entry
    box = np.array(list(product(*np.reshape(measures.box, (2, 3)).T))) + measures.origin
    corners = np.column_stack([turned(box, -measures.turn % 4), np.ones(8)]) @ part.matrix.T
    cuts = part.cuts / np.linalg.norm(part.cuts[:, :3], axis=1, keepdims=True)
    beyond = corners @ cuts.T
    if (beyond > -_GRAZING).all(axis=0).any():
        return None
    cuts = cuts[(beyond > _GRAZING).any(axis=0)] * [1, 1, 1, -1]
    return Placed(
        entry.pack, entry.mesh, part.member, _rows(part.matrix[:3]), _rows(cuts), part.capped and len(cuts) > 0
    )


def finished(parts: Iterable[Part]) -> tuple[Placed, ...]:
    return tuple(filter(None, map(_placed, parts)))
