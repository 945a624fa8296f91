"""Sides of cells, in metres."""

from dataclasses import dataclass

import numpy as np

from ..catalogue import DIRECTIONS

# By quarter turn: the way out of a wall, and the way along it.
OUT = np.pad(DIRECTIONS, ((0, 0), (0, 1))).astype(float)
ALONG = np.roll(OUT, -1, axis=0)
UP = np.array([0, 0, 1.0])


@dataclass(frozen=True)
class Faces:
    """As parallel arrays."""

    cell: np.ndarray  # (n, 3) indices into the cells
    turn: np.ndarray
    foot: np.ndarray  # (n, 3) the middle of its lower edge
    width: np.ndarray
    rise: np.ndarray
    hidden: np.ndarray  # another part of the building stands before it
    piece: np.ndarray  # that fills it, or -1
    classes: np.ndarray

    def __len__(self) -> int:
        return len(self.turn)

    def __getitem__(self, which: np.ndarray | slice) -> "Faces":
        return Faces(*(column[which] for column in vars(self).values()))

    def marked(self, shares: tuple[float, ...]) -> tuple["Faces", np.ndarray]:
        """Each face once for each share of its width from its middle, with the points of their feet that lie there."""
        faces = self[np.arange(len(self)).repeat(len(shares))]
        return faces, faces.foot + ALONG[faces.turn] * (np.resize(shares, len(faces)) * faces.width)[:, None]

    def off(self, points: np.ndarray, centre: np.ndarray) -> np.ndarray:
        """How far a point on each lies from a centre, along the face."""
        return np.abs(((points - centre) * ALONG[self.turn]).sum(axis=1))
