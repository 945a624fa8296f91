"""Pieces as parallel arrays, in the building file's frame and units."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..catalogue import CELL, HALF_EXTENTS, IS_THIN

_YAW_OF_TURN = np.array([0.0, 90.0, 180.0, -90.0])
_ANGLE_TOLERANCE = 0.5
_SAME_PLACE, _SAME_POSE = 1.0, 0.02
_LEAST_SCALE = 0.97  # what is lost above this hides within the thickness of the pieces around


@dataclass(frozen=True, eq=False)
class Pieces:
    classes: np.ndarray  # (n,) index into PIECE_CLASSES
    positions: np.ndarray  # (n, 3) box centres
    rotations: np.ndarray  # (n, 3) roll, pitch and yaw in degrees
    floors: np.ndarray  # (n,) the file's storey label; no geometry depends on it
    # (n, 3) along the piece's own axes: what the artist has made of its size. By default, nothing.
    scales: np.ndarray = field(default_factory=lambda: np.ones((0, 3)))
    # (n,) the file's element that each was read from, or None.
    elements: np.ndarray = field(default_factory=lambda: np.full(0, None))

    def __post_init__(self) -> None:
        if not len(self.scales):
            object.__setattr__(self, "scales", np.ones((len(self.classes), 3)))
        if not len(self.elements):
            object.__setattr__(self, "elements", np.full(len(self.classes), None))

    @staticmethod
    def upright(classes: np.ndarray, positions: np.ndarray, turns: np.ndarray) -> "Pieces":
        rotations = np.zeros((len(classes), 3))
        rotations[:, 2] = _YAW_OF_TURN[turns % 4]
        return Pieces(classes.astype(int), positions.astype(float), rotations, (positions[:, 2] // CELL).astype(int))

    def __len__(self) -> int:
        return len(self.classes)

    def __getitem__(self, which: np.ndarray | slice) -> "Pieces":
        return Pieces(*(column[which] for column in vars(self).values()))

    def __add__(self, other: "Pieces") -> "Pieces":
        return Pieces(*(np.concatenate([mine, vars(other)[name]]) for name, mine in vars(self).items()))

    def moved(self, offset: np.ndarray | tuple[float, ...]) -> "Pieces":
        return replace(self, positions=self.positions + offset)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pieces) and all(
            np.array_equal(mine, vars(other)[name]) for name, mine in vars(self).items() if name != "elements"
        )

    def keys(self) -> list[tuple[float, ...]]:
        """One for each piece, equal where class and pose are."""
        pose = np.rint(self.positions), np.rint(self.rotations) % 360, self.scales.round(2)
        return list(map(tuple, np.column_stack([self.classes, *pose]).tolist()))

    def same_set_as(self, other: "Pieces") -> bool:
        return len(self) == len(other) and set(self.keys()) == set(other.keys())

    def found_in(self, others: "Pieces") -> np.ndarray:
        """For each, the index of one of the others that has its class and pose but for rounding, or -1."""
        found = np.full(len(self), -1)
        if not len(self) or not len(others):
            return found
        poses = [each.matrices() * each.scales[:, None] for each in (self, others)]
        for kind in np.intersect1d(self.classes, others.classes).tolist():
            mine, theirs = (np.flatnonzero(each.classes == kind) for each in (self, others))
            near = np.ones((len(mine), len(theirs)), bool)
            for axis in range(3):
                near &= np.abs(self.positions[mine, axis, None] - others.positions[theirs, axis]) < _SAME_PLACE
            rows, columns = np.nonzero(near)
            rows, columns, taken = mine[rows], theirs[columns], set()
            alike = np.abs(poses[0][rows] - poses[1][columns]).max(axis=(1, 2), initial=0) < _SAME_POSE
            for row, column in zip(rows[alike].tolist(), columns[alike].tolist(), strict=True):
                if found[row] < 0 and column not in taken:
                    found[row] = column
                    taken.add(column)
        return found

    @property
    def turns(self) -> np.ndarray:
        """Yaw as the nearest number of quarter turns, 0 to 3."""
        return np.rint(self.rotations[:, 2] / 90).astype(int) % 4

    @property
    def is_square(self) -> np.ndarray:
        """Whether each piece is untilted, turned by whole quarters, and large enough to fill its class's place."""
        periods = np.array([360, 360, 90])
        aligned = np.abs((self.rotations + periods / 2) % periods - periods / 2) < _ANGLE_TOLERANCE
        return (aligned & ((self.scales >= _LEAST_SCALE) | IS_THIN[self.classes])).all(axis=1)

    def in_own_frame(self, sizes: np.ndarray) -> np.ndarray:
        """(n, 3) sizes along the building's axes, as along each piece's by its nearest quarter turn; or the reverse."""
        return np.where((self.turns % 2 == 1)[:, None], sizes[:, [1, 0, 2]], sizes)

    def matrices(self) -> np.ndarray:
        """(n, 3, 3) rotations, by Unreal's convention: positive pitch lifts +x, positive roll lowers +y."""
        total = np.eye(3)
        for angles, (a, b) in zip(np.radians(self.rotations.T), ((2, 1), (0, 2), (0, 1)), strict=True):
            step = np.tile(np.eye(3), (len(self), 1, 1))
            step[:, a, a] = step[:, b, b] = np.cos(angles)
            step[:, b, a], step[:, a, b] = np.sin(angles), -np.sin(angles)
            total = step @ total
        return total

    def upright_half_extents(self) -> np.ndarray:
        """(n, 3) half sizes of their classes' boxes, at the nearest quarter turn."""
        return self.in_own_frame(HALF_EXTENTS[self.classes])

    def half_extents(self) -> np.ndarray:
        """(n, 3) half sizes of the axis-aligned boxes."""
        own = HALF_EXTENTS[self.classes] * self.scales
        if not (self.rotations % [360, 360, 90]).any():
            return self.in_own_frame(own)
        return np.einsum("nij,nj->ni", np.abs(self.matrices()), own).round(3)


NO_PIECES = Pieces.upright(np.zeros(0, int), np.zeros((0, 3)), np.zeros(0, int))
