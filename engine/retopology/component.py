"""Weaving one component: survey its surface, then weave, mend and snap it, as many times as it takes."""

from collections.abc import Generator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..steps import relay, showing
from .judging import Judge
from .mending import Mender
from .mesh_sampler import Loom
from .metrics import self_intersections
from .model import WeavingModel
from .parts import Part
from .settings import WeaveSettings
from .shapes import Mesh
from .sites import Sites, picking_sites, surveying, with_curves_filled
from .snapping import snapped
from .surface import Surface
from .voxel_features import describing

_SMALLEST_BUDGET = 40
_AREA_PER_STRAY = 5  # square voxels


class Woven(NamedTuple):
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
    loom: Loom, surface: Surface, sites: Sites, effort: int, rng: np.random.Generator
) -> Generator[float, None, Woven | None]:
    judge = Judge(loom, surface, sites, rng)
    mender = Mender(loom, judge, sites, rng)
    for _ in mender.begin():
        yield 0.25 * min(1, loom.sampled / len(sites.points))
    begun, budget = loom.steps, effort * (len(loom.fabric.faces) + _SMALLEST_BUDGET)
    for _ in mender.mend(budget):
        yield 0.25 + 0.75 * min(1, (loom.steps - begun) / (budget + 1))
    loom.fabric.unpinch()
    if not loom.fabric.faces:
        return None
    mesh = snapped(Mesh(loom.fabric.points, np.array(list(loom.fabric.faces))).only(), surface)
    yield 1.0
    strays = surface.distances(mesh.sample(int(mesh.area / _AREA_PER_STRAY) + 50).points)
    return Woven(mesh, strays, judge.distances.max(), len(judge.holes()), self_intersections(mesh).sum(), judge.cost)


def weave_part(
    part: Part, model: WeavingModel, settings: WeaveSettings, tolerance: float, rng: np.random.Generator
) -> Generator[float, None, tuple[Woven | None, int]]:
    """The best sample, and how many vertices all of them took. It and `tolerance` are in the world's units."""
    surface, scale = (yield from showing(0.0, part.sampling())), part.frame.scale
    yield 0.02
    yield from showing(0.02, surface.indexing())
    voxels = yield from showing(0.03, describing(surface))
    yield 0.06
    surveyed = yield from showing(0.06, surveying(voxels, model.scout))
    sites = yield from showing(0.08, picking_sites(surveyed, surface))
    yield 0.09
    sites = with_curves_filled(sites, surveyed)
    yield 0.1

    def rank(woven: Woven) -> tuple[bool, bool, float]:
        return max(woven.strays.max(), woven.missed) > tolerance * scale, woven.holes + woven.pierced > 0, woven.cost

    samples, sampled, done = [], 0, 0.1
    for _ in range(settings.samples):
        # One sample is usually enough, so each takes most of the progress that is left.
        loom, share = Loom(model.weaver, surface, voxels, sites, rng), 0.8 * (1 - done)
        woven = yield from relay(_sample(loom, surface, sites, settings.effort, rng), partial(within, done, share))
        sampled, done = sampled + loom.sampled, done + share
        if woven:
            samples.append(woven)
            if not any(rank(woven)[:2]):
                break
    if not samples:
        return None, sampled
    best = min(samples, key=rank)
    mesh = Mesh(part.frame.to_world(best.mesh.vertices), best.mesh.triangles)
    return best._replace(mesh=mesh, strays=best.strays / scale, missed=best.missed / scale), sampled
