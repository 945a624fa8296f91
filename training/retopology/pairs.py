"""Training pairs: a dense input, and the light mesh that it should become. Both are on the grid."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from ...engine.errors import MansardError
from ...engine.retopology.grid import SIDE, Frame
from ...engine.retopology.metrics import boundary_edge_ratio, is_manifold
from ...engine.retopology.shapes import Mesh
from ...engine.retopology.surface import Surface
from ...engine.steps import finish
from .library import LEFT_OUT, MAX_FACES, Artwork, signature
from .modelling import capped, modified, remeshed, solid, tidied, united
from .synthetic import kit_pieces, round_lathe, synthetic_shape


def _usable(mesh: Mesh) -> bool:
    return 4 <= len(mesh.triangles) <= MAX_FACES and mesh.area > 0 and is_manifold(mesh)


def _tidy_components(mesh: Mesh) -> list[Mesh]:
    parts = [tidied(part) for part in mesh.components() if _usable(part)] if len(mesh.triangles) else []
    return [part for part in parts if _usable(part)]


def targets(library: Sequence[Artwork]) -> dict[str, list[Mesh]]:
    """By split: each component, and each mesh as the union of its components. No shape is in two splits."""
    sources: dict[str, list[Mesh]] = {"test": [], "validation": [], "training": kit_pieces()}
    for _, split, mesh in library:
        sources[split] += [mesh, united([solid(capped(part)) for part in mesh.components()])]
    seen: dict[tuple[float, ...], tuple[str, Mesh]] = {}
    for split, meshes in sources.items():
        for mesh in meshes:
            for part in _tidy_components(mesh):
                seen.setdefault(signature(part), (split, part))
    found = {name: [mesh for split, mesh in seen.values() if split == name] for name in ("training", "validation")}
    if not found["validation"]:
        raise MansardError(f"The archive has none of the validation packs: {', '.join(LEFT_OUT['validation'])}")
    return found


def _posed(rng: np.random.Generator, *meshes: Mesh) -> list[Mesh]:
    turn = Rotation.random(random_state=rng) if rng.random() < 0.25 else Rotation.create_group("O")[rng.integers(24)]
    mirror = rng.choice([-1, 1])
    matrix = turn.as_matrix() * np.exp(rng.normal(0, 0.15, 3)) * mirror
    return [Mesh(mesh.vertices @ matrix.T, mesh.triangles[:, ::mirror]) for mesh in meshes]


def _synthetic_target(rng: np.random.Generator) -> Mesh:
    while not (parts := _tidy_components(synthetic_shape(rng))):
        pass
    return max(parts, key=lambda part: part.area)


def _sculpt(rng: np.random.Generator, shape: Mesh) -> tuple[Mesh, Mesh]:
    """No artist's mesh answers to a smooth blob, so a collapsed copy stands in."""
    blob = remeshed(shape, rng.uniform(30, 60), int(rng.integers(5, 30)))
    if not len(blob.triangles):
        return shape, shape
    blob = max(blob.components(), key=lambda part: part.area)
    light = modified(blob, DECIMATE={"ratio": rng.uniform(180, 360) / len(blob.triangles)})
    return modified(blob, SUBSURF={"levels": 1, "use_limit_surface": False}), light


def draw_pair(rng: np.random.Generator, meshes: Sequence[Mesh]) -> tuple[Surface, Mesh]:
    kind = rng.choice(["artist", "synthetic", "sculpt", "round"], p=[0.72, 0.15, 0.1, 0.03])
    if kind == "round":
        dense, light = _posed(rng, *round_lathe(rng))
        light = tidied(light)
    else:
        dense, light = (
            _posed(rng, meshes[rng.integers(len(meshes))] if kind == "artist" else _synthetic_target(rng)) * 2
        )
    if kind == "sculpt":
        dense, light = _sculpt(rng, light)
    elif not boundary_edge_ratio(light) and rng.random() < 0.65:
        rounded = remeshed(dense, rng.uniform(90, 170), int(rng.choice([0, 0, 0, 2, 5])))
        # A remesher loses what is thinner than its voxels.
        if len(rounded.triangles) and rounded.area > 0.85 * dense.area:
            dense = rounded
            if rng.random() < 0.2:
                roughness = np.ptp(dense.vertices, axis=0).max() * rng.uniform(0, 0.001)
                dense = Mesh(dense.vertices + rng.normal(0, roughness, dense.vertices.shape), dense.triangles)
    span = (SIDE - 1) * min(1, rng.uniform(0.5, 1.5))
    frame = Frame.around(np.vstack([dense.vertices, light.vertices]), span)
    return finish(Surface.sampling(dense, frame)), Mesh(frame.to_grid(light.vertices), light.triangles)
