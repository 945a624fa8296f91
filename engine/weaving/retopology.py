"""Retopology from end to end: weave each component, measure the result against the input, and deliver or refuse it."""

from collections.abc import Generator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import MansardError
from ..steps import finish
from .distance import nearest_triangles
from .loom import Loom
from .mending import Mender
from .metrics import is_manifold, self_intersections
from .model import WeavingModel, load_weaving_model
from .parts import Part, Source, checked, size_of, split
from .quads import merge_triangles
from .shapes import Mesh, joined, length
from .sites import pick_sites, survey
from .snapping import snapped
from .surface import FAR, Surface
from .voxel_features import describe

_SAMPLES = 8000
# In degrees. A quad that bends more would change the shape, depending on how it is later cut.
_QUAD_BEND = 5.0


@dataclass(frozen=True)
class WeaveSettings:
    """Each field's metadata gives the command line and the panel its help and its limits."""

    detail: float = field(
        default=1.0, metadata={"help": "Lower weaves on a coarser grid, for fewer faces", "min": 0.2, "max": 1.0}
    )
    tolerance: float = field(
        default=5.0,
        metadata={
            "help": "Refuse a result that anywhere strays further than this percentage of the longest side",
            "min": 0.1,
            "max": 100.0,
        },
    )
    effort: int = field(
        default=6,
        metadata={
            "help": "How much may be woven again where it fits badly, in multiples of the mesh",
            "min": 0,
            "max": 50,
        },
    )
    seed: int = field(default=0, metadata={"help": "Another seed gives another mesh", "min": 0, "max": 2**31 - 1})

    def __post_init__(self) -> None:
        for setting in fields(self):
            low, high = setting.metadata["min"], setting.metadata["max"]
            if not low <= getattr(self, setting.name) <= high:
                raise MansardError(f"The {setting.name} must be between {low} and {high}")

    @classmethod
    def from_attributes(cls, holder: object) -> "WeaveSettings":
        return cls(**{setting.name: getattr(holder, setting.name) for setting in fields(cls)})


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
            f"deviation {self.mean_deviation:.2f}% on average, {self.largest_deviation:.1f}% at most",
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


def _gaps(points: np.ndarray, surface: Surface) -> np.ndarray:
    gaps = surface.near(points).gaps
    facets = surface.facets.points[:: len(surface.facets.points) // 4000 + 1]
    for far in np.flatnonzero(gaps >= FAR):
        gaps[far] = length(facets - points[far]).min()
    return gaps


def _weave_part(
    part: Part, share: float, model: WeavingModel, effort: int, rng: np.random.Generator
) -> Generator[float, None, _Woven | None]:
    surface = part.surface()
    yield 0.03
    voxels = describe(surface)
    yield 0.06
    sites = pick_sites(survey(voxels, model.scout), surface)
    yield 0.08
    loom = Loom(model.weaver, surface, voxels, sites, rng)
    mender = Mender(loom, surface, sites, rng)
    for _ in mender.begin():
        yield 0.1 + 0.2 * min(1, loom.sampled / len(sites.points))
    if not mender.fabric.faces:
        return None
    begun, budget = loom.sampled, effort * (len(mender.fabric.faces) + 30)
    for _ in mender.mend(budget):
        yield 0.3 + 0.65 * min(1, (loom.sampled - begun) / budget)
    mender.unpinch()
    mesh = snapped(mender.mesh.only(), surface)
    strays = _gaps(mesh.sample(int(_SAMPLES * share) + 50).points, surface) / part.frame.scale
    return _Woven(Mesh(part.frame.to_world(mesh.vertices), mesh.triangles), strays, len(mender.holes()), loom.sampled)


def _probes(source: Source) -> tuple[np.ndarray, np.ndarray]:
    """Points spread by area, and some of the input's own, with its extremes."""
    points = source[0]
    own = points[np.r_[0 : len(points) : len(points) // _SAMPLES + 1, points.argmin(axis=0), points.argmax(axis=0)]]
    return source.sample(_SAMPLES).points if isinstance(source, Mesh) else own, own


def _measured(source: Source, woven: list[_Woven], specks: int) -> Retopology:
    mesh = joined([each.mesh for each in woven])
    # Distances are taken in single precision, so near the origin.
    low, percent = source[0].min(axis=0), 100 / size_of(source[0])
    corners = (mesh.corners - low) * percent
    spread, own = (nearest_triangles((points - low) * percent, corners)[0] for points in _probes(source))
    strays = np.concatenate([each.strays for each in woven]) * percent
    counts = {
        "open edges where the input has none": sum(each.holes for each in woven),
        "faces that cut their own component": sum(self_intersections(each.mesh).sum() for each in woven),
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


def retopology_steps(
    source: Source, settings: WeaveSettings, model: WeavingModel
) -> Generator[float, None, Retopology]:
    """Yields the share done."""
    source = checked(source)
    yield 0.0
    parts, specks = split(source, settings.detail)
    shares = np.array([part.source.area if isinstance(part.source, Mesh) else len(part.source[0]) for part in parts])
    shares = shares / shares.sum()
    rng, woven = np.random.default_rng(settings.seed), []
    for part, share, done in zip(parts, shares, np.cumsum(shares) - shares, strict=True):
        steps = _weave_part(part, share, model, settings.effort, rng)
        if result := (yield from scaled(steps, done, share)):
            woven.append(result)
    if not woven:
        raise BeyondTolerance("no face could be woven on this surface; check that its normals point outward")
    kept = source if not specks else _whole([part.source for part in parts])
    attempt = _measured(kept, woven, specks)
    if attempt.largest_deviation > settings.tolerance:
        raise BeyondTolerance(
            f"the result strays from the input by {attempt.largest_deviation:.1f}% of its longest side, and the "
            f"tolerance is {settings.tolerance:g}%. Try another seed or more effort, or raise the tolerance",
            attempt,
        )
    return attempt


def scaled(steps, done, share):
    while True:
        try:
            yield done + share * next(steps)
        except StopIteration as end:
            return end.value


def _whole(pieces):
    return (
        joined(pieces)
        if isinstance(pieces[0], Mesh)
        else type(pieces[0])(*map(np.concatenate, zip(*pieces, strict=True)))
    )


def retopologise(source: Source, settings: WeaveSettings | None = None, model: Path | str | None = None) -> Retopology:
    """A light mesh for a dense `Mesh`, or for a `Cloud` with normals. Raises BeyondTolerance if it strays too far."""
    return finish(retopology_steps(source, settings or WeaveSettings(), load_weaving_model(model)))
