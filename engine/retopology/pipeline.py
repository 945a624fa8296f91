"""Retopology from end to end: clean the source, place vertices, weave, measure the result, and deliver or refuse it."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from ..errors import MansardError
from ..steps import finish, relay, showing
from .cleaning import cleaned
from .deviation import cloud_deviation, deviations
from .draft import Draft
from .fitting import fit
from .mesh_sampler import MeshSampler
from .metrics import is_manifold
from .model import load_retopology_model
from .network import Weaver
from .placing import placing, rebalance
from .quads import Polygons, merge_triangles
from .reconstruction import reconstructing
from .refinement import refine, weave_all
from .settings import WeaveSettings
from .shapes import Cloud, Mesh, Surface, bounds, size_of
from .sources import NO_AREA, Source, checked
from .symmetry import Mirrors, find_mirrors, is_symmetric
from .untangling import own_cuts, untangle

_QUAD_BEND = 30.0  # degrees
_FEWEST_FACES_A_PART = 4
# A result of so few faces may come out symmetric by itself, and then needs no vertices on its mirror planes.
_FEW_FACES = 300
_BUDGET_SLACK = 0.1
_FINER = 0.7  # the detail of one try, over that of the next


@dataclass(frozen=True)
class Retopology:
    faces: Polygons
    # Both ways between the input and the result, as percentages of the input's longest side.
    mean_deviation: float
    largest_deviation: float
    flaws: tuple[str, ...]
    mirrors: int  # planes
    sampled: int  # faces woven, counting those that were not kept
    unwoven: int  # faces of the scaffold that are left, as the weaver could fill no patch round them
    specks: int = 0
    inner_shells: int = 0
    dense: Mesh | None = None  # the surface that was made of a point cloud

    @property
    def mesh(self) -> Mesh:
        return self.faces.mesh

    def polygons(self, quads: bool) -> list[list[int]]:
        groups = (self.faces.quads, self.faces.triangles) if quads else [self.mesh.triangles]
        return [face for group in groups for face in group.tolist()]

    def materials(self, quads: bool) -> np.ndarray:
        """Of each of the `polygons`."""
        return np.concatenate([np.repeat(self.faces.quad_materials, 2 - quads), self.faces.triangle_materials])

    def summary(self) -> list[str]:
        counts = {
            "mirror planes": self.mirrors,
            "faces not woven": self.unwoven,
            "specks left out": self.specks,
            "inner shells left out": self.inner_shells,
        }
        return [
            f"{len(self.mesh.triangles):,} triangles",
            f"mean deviation {self.mean_deviation:.2f}%",
            f"largest deviation {self.largest_deviation:.1f}%",
            *(f"{what}: {count}" for what, count in counts.items() if count),
            *self.flaws,
        ]


class BeyondTolerance(MansardError):
    """`attempt` is there to be measured, not delivered."""

    def __init__(self, reason: str, attempt: Retopology) -> None:
        super().__init__(f"Refused: {reason}")
        self.attempt = attempt


def _first_draft(
    surface: Surface, mirrors: Mirrors, settings: WeaveSettings, detail: float, rng: np.random.Generator
) -> Generator[None, None, tuple[Draft, Mirrors]]:
    part = mirrors.part_of(surface)
    yield
    faces = settings.faces and max(1, round(settings.faces / 2 ** len(mirrors.axes)))
    draft = yield from placing(part, mirrors.axes, faces, detail, rng)
    count = len(draft.materials) << len(mirrors.axes)
    # Vertices on the mirror planes may spoil a budget, or make a light source heavier than it was.
    too_many = _misses(count, settings.faces) if settings.faces else count > len(surface.materials)
    if mirrors.axes and (count <= _FEW_FACES or too_many):
        unmirrored = mirrors._replace(axes=())
        whole = yield from placing(unmirrored.part_of(surface), (), settings.faces, detail, rng)
        if too_many or is_symmetric(whole.mesh.vertices, mirrors.axes):
            return whole, unmirrored
    return draft, mirrors


def _misses(count: int, budget: int) -> bool:
    return bool(budget) and abs(count - budget) > max(_BUDGET_SLACK * budget, 1)


def _attempt(
    surface: Surface, mirrors: Mirrors, settings: WeaveSettings, detail: float, weaver: Weaver, rng: np.random.Generator
) -> Generator[float, None, Retopology]:
    """For a clean surface whose longest side is 1."""
    draft, mirrors = yield from showing(0.0, _first_draft(surface, mirrors, settings, detail, rng))
    fit(draft, rng)
    rounds = settings.effort * (len(draft.materials) << len(mirrors.axes) > _FEW_FACES // 3)
    shares: Iterator[float] = iter(np.linspace(0.3, 1, rounds + settings.effort + 2).tolist())
    for number in range(rounds):
        if number % 2:
            draft.inspect(rng)
        yield from showing(next(shares), rebalance(draft, rng))
    sampler = MeshSampler(weaver, draft, rng)
    yield from showing(next(shares), weave_all(draft, sampler, rng))
    fit(draft, rng)
    for number in range(settings.effort):
        if number % 2:
            draft.inspect(rng)
        yield from showing(next(shares), refine(draft, sampler, rng))
    yield from showing(1.0, untangle(draft))
    faces = mirrors.whole(merge_triangles(draft.surface, _QUAD_BEND))
    if mirrors.axes and not is_manifold(faces.mesh):  # the surface grazes a mirror plane
        return (yield from relay(_attempt(surface, Mirrors(), settings, detail, weaver, rng), lambda _: 1.0))
    yield 1.0
    mean, largest = deviations(draft, rng)
    count, cuts = len(faces.mesh.triangles), len(np.unique(own_cuts(draft.mesh).pairs)) << len(mirrors.axes)
    flaws = [f"self-intersecting faces: {cuts}"] * bool(cuts)
    flaws += [f"{settings.faces:,} triangles are too few for its holes and parts"] * _misses(count, settings.faces)
    unwoven = int((~draft.woven).sum()) << len(mirrors.axes)
    return Retopology(faces, 100 * mean, 100 * largest, tuple(flaws), len(mirrors.axes), sampler.sampled, unwoven)


def _between(done: float, share: float, fraction: float) -> float:
    return done + share * fraction


def _best_attempt(surface: Surface, settings: WeaveSettings, weaver: Weaver) -> Generator[float, None, Retopology]:
    mirrors = find_mirrors(surface) if settings.symmetry == "keep" else Mirrors()
    rng, attempts, done = np.random.default_rng(settings.seed), list[Retopology](), 0.1
    while len(attempts) < settings.samples and all(each.largest_deviation > settings.tolerance for each in attempts):
        # One try is usually enough, so each takes most of the progress that is left.
        share, detail = 0.9 * (1 - done), settings.detail / _FINER ** len(attempts)
        steps = _attempt(surface, mirrors, settings, detail, weaver, rng)
        attempts.append((yield from relay(steps, partial(_between, done, share))))
        done += share
    best = min(attempts, key=lambda each: each.largest_deviation)
    return replace(best, sampled=sum(each.sampled for each in attempts))


def retopology_steps(
    source: Source, settings: WeaveSettings, weaver: Weaver, materials: np.ndarray | None = None
) -> Generator[float, None, Retopology]:
    """Yields the share done. `materials` numbers the material of each of a mesh's triangles."""
    source, points, strays = checked(source), None, 0
    if isinstance(source, Cloud):
        source, points, strays = yield from showing(0.0, reconstructing(source))
    if materials is None or points is not None:
        materials = np.zeros(len(source.triangles), int)
    if np.shape(materials) != (len(source.triangles),):
        raise MansardError("There must be one material for each triangle")
    most_parts = max(1, (settings.faces or 16_000) // _FEWEST_FACES_A_PART)
    surface, left_out = yield from showing(0.03, cleaned(Surface(source, np.asarray(materials)), most_parts))
    if not len(surface.materials) or surface.mesh.area <= 1e-12 * size_of(surface.mesh.vertices) ** 2:
        raise MansardError(NO_AREA)
    centre, size = np.mean(bounds(surface.mesh.vertices), axis=0), size_of(surface.mesh.vertices)
    placed = surface._replace(mesh=Mesh((surface.mesh.vertices - centre) / size, surface.mesh.triangles))
    yield 0.08
    result = yield from _best_attempt(placed, settings, weaver)
    missed = 0.0 if points is None else 100 * cloud_deviation((points - centre) / size, result.mesh)
    result = replace(
        result,
        faces=result.faces._replace(vertices=result.faces.vertices * size + centre),
        largest_deviation=max(result.largest_deviation, missed),
        flaws=result.flaws + (f"parts left out for want of triangles: {left_out.surplus}",) * bool(left_out.surplus),
        specks=left_out.specks + strays,
        inner_shells=left_out.inner_shells,
        dense=None if points is None else surface.mesh,
    )
    if result.largest_deviation > settings.tolerance:
        raise BeyondTolerance(
            f"the result strays from the input by {result.largest_deviation:.1f}% of its longest side, and the "
            f"tolerance is {settings.tolerance:g}%. Allow more faces, or a larger tolerance",
            result,
        )
    return result


def retopologise(
    source: Source,
    settings: WeaveSettings | None = None,
    model: Path | str | None = None,
    materials: np.ndarray | None = None,
) -> Retopology:
    """A light mesh for a dense `Mesh`, or for a `Cloud`. Raises BeyondTolerance if it strays too far."""
    return finish(retopology_steps(source, settings or WeaveSettings(), load_retopology_model(model), materials))
