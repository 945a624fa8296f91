"""Remeshing one component: propose its vertices, then sample, refine and snap it, as many times as it takes."""

from collections.abc import Generator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..steps import relay, showing
from .mesh_sampler import MeshSampler
from .metrics import self_intersections
from .model import RetopologyModel
from .objective import Objective
from .parts import Part
from .refinement import Refiner
from .settings import WeaveSettings
from .shapes import Mesh
from .snapping import snapped
from .surface import Surface
from .vertex_proposer import Proposals, picking_proposals, proposing, with_curves_filled
from .voxel_features import describing

_SMALLEST_BUDGET = 40
_AREA_PER_STRAY = 5  # square voxels


class Sample(NamedTuple):
    mesh: Mesh
    strays: np.ndarray  # distances to the input, from points spread over the mesh
    missed: float  # the largest distance the other way
    holes: int  # in edges
    pierced: int  # faces
    cost: float


def within(done: float, share: float, fraction: float) -> float:
    """The progress of the whole, from that of one stage."""
    return done + share * fraction


def _sample(
    sampler: MeshSampler, surface: Surface, proposals: Proposals, effort: int, rng: np.random.Generator
) -> Generator[float, None, Sample | None]:
    objective = Objective(sampler, surface, proposals, rng)
    refiner = Refiner(sampler, objective, proposals, rng)
    for _ in refiner.begin():
        yield 0.25 * min(1, sampler.sampled / len(proposals.points))
    begun, budget = sampler.steps, effort * (len(sampler.mesh.faces) + _SMALLEST_BUDGET)
    for _ in refiner.refine(budget):
        yield 0.25 + 0.75 * min(1, (sampler.steps - begun) / (budget + 1))
    sampler.mesh.unpinch()
    if not sampler.mesh.faces:
        return None
    mesh = snapped(Mesh(sampler.mesh.points, np.array(list(sampler.mesh.faces))).only(), surface)
    yield 1.0
    strays = surface.distances(mesh.sample(int(mesh.area / _AREA_PER_STRAY) + 50).points)
    return Sample(
        mesh, strays, objective.distances.max(), len(objective.holes()), self_intersections(mesh).sum(), objective.cost
    )


def sample_part(
    part: Part, model: RetopologyModel, settings: WeaveSettings, tolerance: float, rng: np.random.Generator
) -> Generator[float, None, tuple[Sample | None, int]]:
    """The best sample, and how many vertices all of them took. It and `tolerance` are in the world's units."""
    surface, scale = (yield from showing(0.0, part.sampling())), part.frame.scale
    yield 0.02
    yield from showing(0.02, surface.indexing())
    voxels = yield from showing(0.03, describing(surface))
    yield 0.06
    proposed = yield from showing(0.06, proposing(voxels, model.proposer))
    proposals = yield from showing(0.08, picking_proposals(proposed, surface))
    yield 0.09
    proposals = with_curves_filled(proposals, proposed)
    yield 0.1

    def rank(sample: Sample) -> tuple[bool, bool, float]:
        return (
            max(sample.strays.max(), sample.missed) > tolerance * scale,
            sample.holes + sample.pierced > 0,
            sample.cost,
        )

    samples, sampled, done = [], 0, 0.1
    for _ in range(settings.samples):
        # One sample is usually enough, so each takes most of the progress that is left.
        sampler, share = MeshSampler(model.weaver, surface, voxels, proposals, rng), 0.8 * (1 - done)
        sample = yield from relay(
            _sample(sampler, surface, proposals, settings.effort, rng), partial(within, done, share)
        )
        sampled, done = sampled + sampler.sampled, done + share
        if sample:
            samples.append(sample)
            if not any(rank(sample)[:2]):
                break
    if not samples:
        return None, sampled
    best = min(samples, key=rank)
    mesh = Mesh(part.frame.to_world(best.mesh.vertices), best.mesh.triangles)
    return best._replace(mesh=mesh, strays=best.strays / scale, missed=best.missed / scale), sampled
