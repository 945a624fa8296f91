"""The names of a weight's rows. Model files store them, so that tables may grow or be reordered."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Vocabulary:
    names: tuple[str, ...]
    kin: Mapping[str, str] = field(default_factory=dict)  # for a name, the one whose row it starts from
    axis: int = 0

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def _nearest(self, name: str, known: Collection[str]) -> str | None:
        for _ in self.names:
            if name in known or name not in self.kin:
                break
            name = self.kin[name]
        return name if name in known else None

    def adapted(self, weight: np.ndarray, stored: Sequence[str]) -> np.ndarray:
        """A stored weight in this order. A new name takes its kin's row, or else zeros."""
        rows: dict[str | None, int] = {None: len(stored), **{name: row for row, name in enumerate(stored)}}
        padded = np.pad(weight, [(0, int(axis == self.axis)) for axis in range(weight.ndim)])
        known = set(stored)
        return padded.take([rows[self._nearest(name, known)] for name in self.names], self.axis)

    def preferring_known(self, legal: np.ndarray, unknown: Collection[str]) -> np.ndarray:
        """Of (..., names) masks. A choice that a model never learned stands in only for a kin that is not legal."""
        if not unknown:
            return legal
        kept, known = legal.copy(), set(self.names) - set(unknown)
        for name in unknown:
            kin = self._nearest(name, known)
            kept[..., self.rows[name]] &= ~legal[..., self.rows[kin]] if kin else False
        return np.where(kept.any(axis=-1, keepdims=True), kept, legal)
