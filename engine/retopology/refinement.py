"""Weaving a whole draft, patch by patch, then weaving it again along other outlines and keeping what fits better.

The scaffold's triangles are never among the fillings that compete. Their cost only says which patches to draw again.
"""

from collections.abc import Generator

import numpy as np

from .draft import Draft
from .fitting import fit
from .mesh_sampler import MeshSampler
from .objective import patch_costs
from .patches import Patches, patches_over
from .scaffold import lines_of
from .shapes import least_of_runs

_FIRST_TEMPERATURE, _RETRY_TEMPERATURE, _REDRAW_TEMPERATURE = 0.2, 0.7, 2.5
_PATCHES_IN_A_STEP = 400
# A patch that must be replaced, and now costs this many times as much, is drawn so many times more.
_DOUBTFUL, _REDRAWS = 1.08, 6
_MOST_PASSES = 6


def _new_edges_clash(vertices: np.ndarray) -> np.ndarray:
    """For (patches, FACES, 3) triangles: which patches run an edge the same way as an earlier one does."""
    keys = (vertices << 32 | vertices[..., [1, 2, 0]]).reshape(len(vertices), -1)
    _, first, edge = np.unique(keys.ravel(), return_index=True, return_inverse=True)
    return (first[edge].reshape(keys.shape) // keys.shape[1] != np.arange(len(keys))[:, None]).any(axis=1)


def _drawn(
    draft: Draft, sampler: MeshSampler, patches: Patches, rows: np.ndarray, temperature: float
) -> Generator[None, None, tuple[np.ndarray, np.ndarray]]:
    """A filling for each of these rows, and its cost over the present one's: infinite where the weaver got stuck."""
    fillings, costs = patches.old[rows], np.full(len(rows), np.inf)
    for first in range(0, len(rows), _PATCHES_IN_A_STEP):
        step = slice(first, first + _PATCHES_IN_A_STEP)
        some = patches.only(rows[step])
        fronts = sampler.weave(some, draft.error, temperature)
        new, old = (np.sort((1 << each).sum(axis=2) * some.has_face) for each in (fronts.triangles, some.old))
        ratios = np.where(fronts.stuck, np.inf, 1.0)
        if len(differing := np.flatnonzero(~fronts.stuck & (new != old).any(axis=1))):
            changed = some.only(differing)
            after, before = (patch_costs(changed, each, draft) for each in (fronts.triangles[differing], changed.old))
            ratios[differing] = after / (before + 1e-30)
        fillings[step], costs[step] = fronts.triangles, ratios
        yield
    return fillings, costs


def _reweave(draft: Draft, sampler: MeshSampler, patches: Patches, temperature: float) -> Generator[None, None, None]:
    """A patch with a face of the scaffold takes the weaver's best filling, however bad. Another, only a better one."""
    patches = patches.only(np.argsort(-patches.sizes, kind="stable")[: (patches.sizes > 3).sum()])
    is_due = ~draft.woven[patches.faces].all(axis=1)
    fillings, costs = yield from _drawn(draft, sampler, patches, np.arange(len(is_due)), temperature)
    if len(rows := np.repeat(np.flatnonzero(is_due & (costs > _DOUBTFUL)), _REDRAWS)):
        more, more_costs = yield from _drawn(draft, sampler, patches, rows, _REDRAW_TEMPERATURE)
        best = least_of_runs(more_costs, rows)
        best = best[more_costs[best] < costs[rows[best]]]
        fillings[rows[best]], costs[rows[best]] = more[best], more_costs[best]
    if not (kept := costs < np.where(is_due, np.inf, 1)).any():
        return
    vertices = patches.vertices[np.arange(len(kept))[:, None, None], fillings]
    kept[kept] = ~_new_edges_clash(vertices[kept])
    slots = patches.has_face & kept[:, None]
    draft.mesh.triangles[patches.faces[slots]], draft.woven[patches.faces[slots]] = vertices[slots], True
    draft.locate(rewoven=patches.faces[kept])


def weave_all(draft: Draft, sampler: MeshSampler, rng: np.random.Generator) -> Generator[None, None, None]:
    """Until no face of the scaffold is left. One that rims and borders shut in has only one filling."""
    draft.woven |= lines_of(draft.surface, draft.mesh.opposites()).reshape(-1, 3).all(axis=1)
    for _ in range(_MOST_PASSES):
        if not draft.woven.all():
            yield from _reweave(draft, sampler, patches_over(draft, ~draft.woven, rng), _FIRST_TEMPERATURE)


def refine(draft: Draft, sampler: MeshSampler, rng: np.random.Generator) -> Generator[None, None, None]:
    """Edges that were on a patch's outline are now mostly within one."""
    yield from _reweave(draft, sampler, patches_over(draft, np.ones_like(draft.woven), rng), _RETRY_TEMPERATURE)
    yield
    fit(draft, rng)
