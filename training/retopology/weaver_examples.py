"""The weaver's examples: patches, replayed gate by gate with the right answers.

On an artist's own mesh the answer is what the artist did. On vertices that were placed for a dense copy of it, the
answer leads to the cheapest of all the ways to fill the patch.
"""

from functools import cache
from itertools import combinations

import numpy as np

from ...engine.retopology.candidate_triangles import GATE_FEATURES, TRIANGLE_FEATURES, Fronts
from ...engine.retopology.cleaning import cleaned
from ...engine.retopology.draft import Draft
from ...engine.retopology.fitting import fit
from ...engine.retopology.mesh_sampler import proposals_of, shape_points
from ...engine.retopology.objective import sample_costs, sample_errors, shape_costs
from ...engine.retopology.patches import CORNERS, FACES, Patches, patches_over
from ...engine.retopology.scaffold import Scaffold
from ...engine.retopology.shapes import Mesh, Surface, bounds, size_of
from ...engine.retopology.voxel_features import describe
from ...engine.steps import finish
from .pairs import KINDS, densified

Example = dict[str, np.ndarray]

# The answer at a step with nothing to choose, or nothing right on offer.
UNOFFERED = -1

_BY_ARTIST = 0.2
_PATCHES = 600
# A regret is the logarithm of a patch's cost over the least that it could be. A step counts in full if its second
# best choice has a grave one.
_GRAVE, _WORST_REGRET, _LEAST_WEIGHT = 0.3, 3.0, 0.1
_TRIANGLES = np.array(list(combinations(range(CORNERS), 3)))
_NUMBERS = np.zeros(1 << CORNERS, int)
_NUMBERS[(1 << _TRIANGLES).sum(axis=1)] = np.arange(len(_TRIANGLES))


def _number(triangles: np.ndarray) -> np.ndarray:
    return _NUMBERS[(1 << triangles).sum(axis=-1)]


@cache
def _fillings(low: int, high: int) -> list[list[int]]:
    """Every triangulation of the polygon between two corners."""
    return [
        [int(_number(np.array([low, tip, high]))), *left, *right]
        for tip in range(low + 1, high)
        for left in _fillings(low, tip)
        for right in _fillings(tip, high)
    ] or [[]]


def _costs(patches: Patches, fillings: np.ndarray, draft: Draft) -> np.ndarray:
    """(patches, fillings), as `patch_costs` has them, for patches of one size."""
    every = np.broadcast_to(_TRIANGLES, (len(patches.sizes), *_TRIANGLES.shape))
    errors = sample_errors(patches, every, draft.error)[:, fillings].min(axis=2)
    barred = patches.barred[:, _TRIANGLES, np.roll(_TRIANGLES, 1, axis=1)].any(axis=2)
    shapes = np.where(barred, np.inf, shape_costs(patches.corners(every)))[:, fillings].sum(axis=2)
    return sample_costs(patches, errors, draft) + shapes


def _replay(patches: Patches, draft: Draft, features: np.ndarray, by_artist: bool) -> Example:
    """For patches of one size."""
    fillings, fronts = np.array(_fillings(0, int(patches.sizes[0]) - 1)), Fronts(patches, draft.error)
    count, steps = len(patches.sizes), fillings.shape[1]
    holds = (fillings[..., None] == np.arange(len(_TRIANGLES))).any(axis=1).T  # (triangle, filling)
    costs = 2.0 - holds[_number(patches.old)].all(axis=1) if by_artist else _costs(patches, fillings, draft)
    example: dict[str, np.ndarray] = {
        "gates": np.zeros((count, FACES, 2), np.int8),
        "gate_features": np.zeros((count, FACES, GATE_FEATURES), np.float16),
        "tips": np.full((count, FACES, FACES), -1, np.int8),
        "features": np.zeros((count, FACES, FACES, TRIANGLE_FEATURES), np.float16),
        "answers": np.full((count, FACES), UNOFFERED, np.int8),
        "regrets": np.zeros((count, FACES, FACES), np.float16),
        "weights": np.zeros((count, FACES), np.float16),
    }
    for step in range(steps):
        candidates = fronts.candidates()
        legal = candidates.tips >= 0
        numbers = _NUMBERS[(1 << candidates.gates).sum(axis=1)[:, None] | 1 << candidates.tips.clip(0)]
        best = np.where(holds[numbers] & legal[..., None], costs[:, None], np.inf).min(axis=2)
        slots, least = best.argmin(axis=1), best.min(axis=1).clip(1e-30, 1e30)
        regrets = np.log(np.maximum(best / least[:, None], 1)).clip(max=_WORST_REGRET)
        taught = (legal.sum(axis=1) > 1) & np.isfinite(best.min(axis=1))
        urgency = 0 if by_artist else np.sort(regrets, axis=1)[:, 1] / _GRAVE
        for name, column in candidates._asdict().items():
            example[name][:, step] = column
        example["answers"][:, step] = np.where(taught, slots, UNOFFERED)
        example["regrets"][:, step] = regrets * (not by_artist)
        example["weights"][:, step] = taught * np.clip(urgency, _LEAST_WEIGHT, 1)
        costs = np.where(holds[numbers[np.arange(count), slots]], costs, np.inf)
        fronts.advance(candidates, slots)
    proposals = proposals_of(fronts, features)._asdict()
    return example | {
        f"voxel_{name}": each.reshape(count, CORNERS, -1).astype(np.float16) for name, each in proposals.items()
    }


def _draft(mesh: Mesh, by_artist: bool, rng: np.random.Generator) -> Draft:
    source = mesh if by_artist else densified(mesh, rng.choice(KINDS), rng, fewest=15_000).given
    vertices = (source.vertices - np.mean(bounds(source.vertices), axis=0)) / size_of(source.vertices)
    surface = Surface(
        Mesh(vertices[:, np.roll(range(3), rng.integers(3))], source.triangles), 0 * source.triangles[:, 0]
    )
    surface = finish(cleaned(surface, len(mesh.triangles)))[0]
    if by_artist:
        shaken = surface.mesh.vertices + rng.normal(0, rng.uniform(2e-5, 2e-4), surface.mesh.vertices.shape)
        light = surface._replace(mesh=Mesh(shaken, surface.mesh.triangles))
        return Draft(surface, light, np.arange(len(shaken)))
    scaffold = Scaffold(surface, (), rng)
    finish(
        scaffold.contract(int(min(len(surface.materials) / 4, max(200, len(mesh.triangles) * rng.uniform(0.3, 1.5)))))
    )
    draft = Draft(surface, scaffold.surface, scaffold.cells())
    for _ in range(rng.integers(1, 3)):
        fit(draft, rng)
    return draft


def weaver_example(mesh: Mesh, rng: np.random.Generator) -> Example | None:
    """Patches of one mesh, along the first axis, and the points that its prefix is made from."""
    by_artist = rng.random() < _BY_ARTIST
    draft = _draft(mesh, by_artist, rng)
    features, patches = describe(draft), patches_over(draft, ~draft.woven, rng)
    patches = patches.only(rng.permutation(np.flatnonzero(patches.sizes > 4))[:_PATCHES])
    replays = [
        _replay(patches.only(patches.sizes == size), draft, features, by_artist) for size in np.unique(patches.sizes)
    ]
    if not any(replay["weights"].any() for replay in replays):
        return None
    cloud = shape_points(draft, rng)
    example = {name: np.concatenate([replay[name] for replay in replays]) for name in replays[0]}
    return example | {"cloud_points": cloud.points, "cloud_normals": cloud.normals}
