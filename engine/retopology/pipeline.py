"""Retopology from end to end: remesh each component, measure the result against the input, and deliver or refuse it."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from ..errors import MansardError
from ..steps import finish, relay
from .component import Sample, sample_part, within
from .distance import nearest_triangles
from .grid import Frame
from .metrics import is_manifold
from .model import RetopologyModel, load_retopology_model
from .parts import Part, Source, checked, extent_of, size_of, split
from .quads import merge_triangles
from .settings import WeaveSettings
from .shapes import Mesh, joined

_PROBES = 8000
# In degrees. A quad that bends more would change the shape, depending on how it is later cut.
_QUAD_BEND = 5.0


@dataclass(frozen=True)
class Retopology:
    mesh: Mesh
    # Both ways between the input and the result, as percentages of the input's longest side.
    mean_deviation: float
    largest_deviation: float
    flaws: tuple[str, ...]
    specks: int
    sampled: int  # vertices added, counting those removed

    def polygons(self, quads: bool) -> list[list[int]]:
        groups = merge_triangles(self.mesh, _QUAD_BEND) if quads else [self.mesh.triangles]
        return [face for group in groups for face in group.tolist()]

    def summary(self) -> list[str]:
        return [
            f"{len(self.mesh.triangles):,} triangles",
            f"mean deviation {self.mean_deviation:.2f}%",
            f"largest deviation {self.largest_deviation:.1f}%",
            *[f"specks left out: {self.specks}"] * bool(self.specks),
            *self.flaws,
        ]


class BeyondTolerance(MansardError):
    """`attempt` is there to be measured, not delivered."""

    def __init__(self, reason: str, attempt: Retopology | None = None) -> None:
        super().__init__(f"Refused: {reason}")
        self.attempt = attempt


def _probes(source: Source, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Points spread by area, and some of the input's own, with its extremes."""
    points = source[0]
    own = points[np.r_[0 : len(points) : len(points) // count + 1, points.argmin(axis=0), points.argmax(axis=0)]]
    return source.sample(count).points if isinstance(source, Mesh) else own, own


def _deviations(parts: list[Part], shares: np.ndarray, samples: list[Sample]) -> np.ndarray:
    """The mean and the largest. A part that got no mesh counts too."""
    corners = np.concatenate([each.mesh.corners for each in samples])
    # Distances are taken in single precision, so on a grid.
    frame = Frame.around(corners.reshape(-1, 3))
    probes = [_probes(part.source, int(_PROBES * share) + 1) for part, share in zip(parts, shares, strict=True)]
    spread, own = (
        nearest_triangles(frame.to_grid(np.concatenate(points)), frame.to_grid(corners))[0] / frame.scale
        for points in zip(*probes, strict=True)
    )
    strays = np.concatenate([each.strays for each in samples])
    return np.array([(spread.mean() + strays.mean()) / 2, max(spread.max(), own.max(), strays.max())])


def _flaws(samples: list[Sample]) -> tuple[str, ...]:
    counts = {
        "edges around holes": sum(each.holes for each in samples),
        "self-intersecting faces": sum(each.pierced for each in samples),
        "components that are not manifold": sum(not is_manifold(each.mesh) for each in samples),
    }
    return tuple(f"{flaw}: {count}" for flaw, count in counts.items() if count)


def retopology_steps(
    source: Source, settings: WeaveSettings, model: RetopologyModel
) -> Generator[float, None, Retopology]:
    """Yields the share done."""
    source = checked(source)
    yield 0.0
    parts, specks = split(source, settings.detail)
    yield 0.0
    percent = size_of(np.concatenate([part.source[0] for part in parts])) / 100
    shares = np.array([extent_of(part.source) for part in parts])
    shares = shares / shares.sum()
    yield 0.0
    rng, samples, sampled = np.random.default_rng(settings.seed), [], 0
    for part, share, done in zip(parts, shares, np.cumsum(shares) - shares, strict=True):
        steps = sample_part(part, model, settings, settings.tolerance * percent, rng)
        best, vertices = yield from relay(steps, partial(within, done, share))
        sampled += vertices
        if best:
            samples.append(best)
    if not samples:
        raise BeyondTolerance("no face could be placed on this surface; check that its normals point outward")
    yield 1.0
    mean, largest = (_deviations(parts, shares, samples) / percent).tolist()
    attempt = Retopology(joined([each.mesh for each in samples]), mean, largest, _flaws(samples), specks, sampled)
    if attempt.largest_deviation > settings.tolerance:
        raise BeyondTolerance(
            f"the result strays from the input by {attempt.largest_deviation:.1f}% of its longest side, and the "
            f"tolerance is {settings.tolerance:g}%. Check its normals, or try another seed or more effort",
            attempt,
        )
    return attempt


def retopologise(source: Source, settings: WeaveSettings | None = None, model: Path | str | None = None) -> Retopology:
    """A light mesh for a dense `Mesh`, or for a `Cloud` with normals. Raises BeyondTolerance if it strays too far."""
    return finish(retopology_steps(source, settings or WeaveSettings(), load_retopology_model(model)))
