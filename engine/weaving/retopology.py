"""Retopology from end to end: weave each component, measure the result against the input, and deliver or refuse it."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import MansardError
from ..steps import finish, relay
from .distance import nearest_triangles
from .loom import Loom
from .mending import Mender
from .metrics import is_manifold, self_intersections
from .model import WeavingModel, load_weaving_model
from .parts import Part, Source, checked, extent_of, size_of, split
from .quads import merge_triangles
from .settings import WeaveSettings
from .shapes import Mesh, joined
from .sites import pick_sites, survey, with_curves_filled
from .snapping import snapped
from .voxel_features import describe

_SAMPLES = 8000
_SMALLEST_BUDGET = 40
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
    sampled: int  # vertices that the network chose, counting those unpicked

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


class _Woven(NamedTuple):
    mesh: Mesh
    strays: np.ndarray  # distances from points on it to the input
    holes: int
    sampled: int


def _weave_part(
    part: Part, share: float, model: WeavingModel, effort: int, rng: np.random.Generator
) -> Generator[float, None, _Woven | None]:
    surface = part.surface()
    yield 0.03
    voxels = describe(surface)
    yield 0.06
    surveyed = survey(voxels, model.scout)
    sites = with_curves_filled(pick_sites(surveyed, surface), surveyed)
    yield 0.08
    loom = Loom(model.weaver, surface, voxels, sites, rng)
    mender = Mender(loom, surface, sites, rng)
    for _ in mender.begin():
        yield 0.1 + 0.2 * min(1, loom.sampled / len(sites.points))
    if not mender.fabric.faces:
        return None
    begun, budget = loom.steps, effort * (len(mender.fabric.faces) + _SMALLEST_BUDGET)
    for _ in mender.mend(budget):
        yield 0.3 + 0.65 * min(1, (loom.steps - begun) / (budget + 1))
    mender.fabric.unpinch()
    mesh = snapped(mender.mesh.only(), surface)
    strays = surface.distances(mesh.sample(int(_SAMPLES * share) + 50).points) / part.frame.scale
    return _Woven(Mesh(part.frame.to_world(mesh.vertices), mesh.triangles), strays, len(mender.holes()), loom.sampled)


def _probes(source: Source, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Points spread by area, and some of the input's own, with its extremes."""
    points = source[0]
    own = points[np.r_[0 : len(points) : len(points) // count + 1, points.argmin(axis=0), points.argmax(axis=0)]]
    return source.sample(count).points if isinstance(source, Mesh) else own, own


def _measured(parts: list[Part], shares: np.ndarray, woven: list[_Woven], specks: int) -> Retopology:
    mesh = joined([each.mesh for each in woven])
    # Distances are taken in single precision, so near the origin.
    low, percent = mesh.vertices.min(axis=0), 100 / size_of(np.concatenate([part.source[0] for part in parts]))
    corners = (mesh.corners - low) * percent
    probes = [_probes(part.source, int(_SAMPLES * share) + 1) for part, share in zip(parts, shares, strict=True)]
    spread, own = (
        nearest_triangles((np.concatenate(points) - low) * percent, corners)[0] for points in zip(*probes, strict=True)
    )
    strays = np.concatenate([each.strays for each in woven]) * percent
    counts = {
        "edges around holes": sum(each.holes for each in woven),
        "self-intersecting faces": sum(self_intersections(each.mesh).sum() for each in woven),
        "components that are not manifold": sum(not is_manifold(each.mesh) for each in woven),
    }
    return Retopology(
        mesh,
        float(spread.mean() + strays.mean()) / 2,
        float(max(spread.max(), own.max(), strays.max())),
        tuple(f"{flaw}: {count}" for flaw, count in counts.items() if count),
        specks,
        sum(each.sampled for each in woven),
    )


def _overall(done: float, share: float, fraction: float) -> float:
    return done + share * fraction


def retopology_steps(
    source: Source, settings: WeaveSettings, model: WeavingModel
) -> Generator[float, None, Retopology]:
    """Yields the share done."""
    source = checked(source)
    yield 0.0
    parts, specks = split(source, settings.detail)
    shares = np.array([extent_of(part.source) for part in parts])
    shares = shares / shares.sum()
    rng, woven = np.random.default_rng(settings.seed), []
    for part, share, done in zip(parts, shares, np.cumsum(shares) - shares, strict=True):
        steps = _weave_part(part, share, model, settings.effort, rng)
        if result := (yield from relay(steps, partial(_overall, done, share))):
            woven.append(result)
    if not woven:
        raise BeyondTolerance("no face could be woven on this surface; check that its normals point outward")
    attempt = _measured(parts, shares, woven, specks)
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
