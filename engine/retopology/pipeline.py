"""Retopology from end to end: weave each component, measure the result against the input, and deliver or refuse it."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from ..errors import MansardError
from ..steps import finish, relay
from .component import Woven, weave_part, within
from .distance import nearest_triangles
from .grid import Frame
from .metrics import is_manifold
from .model import WeavingModel, load_weaving_model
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
    sampled: int  # vertices woven in, counting those unpicked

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


def _deviations(parts: list[Part], shares: np.ndarray, woven: list[Woven]) -> np.ndarray:
    """The mean and the largest. A part that got no mesh counts too."""
    corners = np.concatenate([each.mesh.corners for each in woven])
    # Distances are taken in single precision, so on a grid.
    frame = Frame.around(corners.reshape(-1, 3))
    probes = [_probes(part.source, int(_PROBES * share) + 1) for part, share in zip(parts, shares, strict=True)]
    spread, own = (
        nearest_triangles(frame.to_grid(np.concatenate(points)), frame.to_grid(corners))[0] / frame.scale
        for points in zip(*probes, strict=True)
    )
    strays = np.concatenate([each.strays for each in woven])
    return np.array([(spread.mean() + strays.mean()) / 2, max(spread.max(), own.max(), strays.max())])


def _flaws(woven: list[Woven]) -> tuple[str, ...]:
    counts = {
        "edges around holes": sum(each.holes for each in woven),
        "self-intersecting faces": sum(each.pierced for each in woven),
        "components that are not manifold": sum(not is_manifold(each.mesh) for each in woven),
    }
    return tuple(f"{flaw}: {count}" for flaw, count in counts.items() if count)


def retopology_steps(
    source: Source, settings: WeaveSettings, model: WeavingModel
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
    rng, woven, sampled = np.random.default_rng(settings.seed), [], 0
    for part, share, done in zip(parts, shares, np.cumsum(shares) - shares, strict=True):
        steps = weave_part(part, model, settings, settings.tolerance * percent, rng)
        best, vertices = yield from relay(steps, partial(within, done, share))
        sampled += vertices
        if best:
            woven.append(best)
    if not woven:
        raise BeyondTolerance("no face could be woven on this surface; check that its normals point outward")
    yield 1.0
    mean, largest = (_deviations(parts, shares, woven) / percent).tolist()
    attempt = Retopology(joined([each.mesh for each in woven]), mean, largest, _flaws(woven), specks, sampled)
    if attempt.largest_deviation > settings.tolerance:
        raise BeyondTolerance(
            f"the result strays from the input by {attempt.largest_deviation:.1f}% of its longest side, and the "
            f"tolerance is {settings.tolerance:g}%. Check its normals, or try another seed or more effort",
            attempt,
        )
    return attempt


def retopologise(source: Source, settings: WeaveSettings | None = None, model: Path | str | None = None) -> Retopology:
    """A light mesh for a dense `Mesh`, or for a `Cloud` with normals. Raises BeyondTolerance if it strays too far."""
    return finish(retopology_steps(source, settings or WeaveSettings(), load_weaving_model(model)))
