"""Pieces as parallel arrays, in the building file's frame and units."""

from dataclasses import dataclass, replace

import numpy as np

from ..catalogue import CELL, HALF_EXTENTS

_YAW_OF_TURN = np.array([0.0, 90.0, 180.0, -90.0])
_ANGLE_TOLERANCE = 0.5


@dataclass(frozen=True, eq=False)
class Pieces:
    classes: np.ndarray  # (n,) index into PIECE_CLASSES
    positions: np.ndarray  # (n, 3) box centres
    rotations: np.ndarray  # (n, 3) roll, pitch and yaw in degrees
    floors: np.ndarray  # (n,) the file's storey label; no geometry depends on it
    sources: np.ndarray | None = None  # (n,) the file's element that each was read from, or None

    @staticmethod
    def upright(classes: np.ndarray, positions: np.ndarray, turns: np.ndarray) -> "Pieces":
        rotations = np.zeros((len(classes), 3))
        rotations[:, 2] = _YAW_OF_TURN[turns % 4]
        return Pieces(classes.astype(int), positions.astype(float), rotations, (positions[:, 2] // CELL).astype(int))

    def __len__(self) -> int:
        return len(self.classes)

    def __getitem__(self, which: np.ndarray | slice) -> "Pieces":
        return Pieces(*(column[which] for column in vars(self).values() if column is not None))

    @property
    def elements(self) -> np.ndarray:
        return np.full(len(self), None) if self.sources is None else self.sources

    def _columns(self) -> tuple[np.ndarray, ...]:
        return self.classes, self.positions, self.rotations, self.floors

    def __add__(self, other: "Pieces") -> "Pieces":
        pairs = zip((*self._columns(), self.elements), (*other._columns(), other.elements), strict=True)
        return Pieces(*(np.concatenate(pair) for pair in pairs))

    def moved(self, offset: np.ndarray | tuple[float, ...]) -> "Pieces":
        return replace(self, positions=self.positions + offset)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pieces) and all(map(np.array_equal, self._columns(), other._columns()))

    def keys(self) -> list[tuple[float, ...]]:
        """One for each piece, equal where class and pose are."""
        rows = np.column_stack([self.classes, np.rint(self.positions), np.rint(self.rotations) % 360])
        return list(map(tuple, rows.tolist()))

    def same_set_as(self, other: "Pieces") -> bool:
        return len(self) == len(other) and set(self.keys()) == set(other.keys())

    @property
    def turns(self) -> np.ndarray:
        """Yaw as the nearest number of quarter turns, 0 to 3."""
        return np.rint(self.rotations[:, 2] / 90).astype(int) % 4

    @property
    def is_square(self) -> np.ndarray:
        """Whether each piece is untilted and turned by whole quarters."""
        periods = np.array([360, 360, 90])
        return (np.abs((self.rotations + periods / 2) % periods - periods / 2) < _ANGLE_TOLERANCE).all(axis=1)

    def matrices(self) -> np.ndarray:
        """(n, 3, 3) rotations, by Unreal's convention: positive pitch lifts +x, positive roll lowers +y."""
        total = np.eye(3)
        for angles, (a, b) in zip(np.radians(self.rotations.T), ((2, 1), (0, 2), (0, 1)), strict=True):
            step = np.tile(np.eye(3), (len(self), 1, 1))
            step[:, a, a] = step[:, b, b] = np.cos(angles)
            step[:, b, a], step[:, a, b] = np.sin(angles), -np.sin(angles)
            total = step @ total
        return total

    def half_extents(self) -> np.ndarray:
        """(n, 3) half sizes of the axis-aligned boxes."""
        if not (self.rotations % [360, 360, 90]).any():
            return HALF_EXTENTS[self.classes[:, None], np.array([(0, 1, 2), (1, 0, 2)])[self.turns % 2]].astype(float)
        return np.einsum("nij,nj->ni", np.abs(self.matrices()), HALF_EXTENTS[self.classes]).round(3)


NO_PIECES = Pieces.upright(np.zeros(0, int), np.zeros((0, 3)), np.zeros(0, int))
