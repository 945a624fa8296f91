"""Shapes made by rule: extrusions, lathes, rocks, unions of them, and the pieces of our own kits."""

import numpy as np
from manifold3d import CrossSection, Manifold

from ...engine.catalogue import CLASS_NAMES
from ...engine.retopology.shapes import Mesh, unit
from ...primitives_library import KIT_NAMES, Kit
from .modelling import boundary, solid, triangulated, united


def _extrusion(rng: np.random.Generator) -> Manifold:
    if rng.random() < 0.5:
        count = rng.integers(3, 12)
        angles = (np.arange(count) + rng.uniform(-0.3, 0.3, count)) * 2 * np.pi / count
        outline = CrossSection([np.stack([np.cos(angles), np.sin(angles)], 1) * rng.uniform(0.4, 1, (count, 1))])
    else:
        outline = CrossSection.square((1.6, 1.2), True)
        for _ in range(rng.integers(4)):
            outline -= CrossSection.square(rng.uniform(0.2, 0.7, 2), True).translate(rng.uniform(-0.7, 0.7, 2))
    height, taper = rng.uniform(0.08, 1.5), rng.choice([1, 1, rng.uniform(0.5, 1)])
    return outline.extrude(height, scale_top=(taper, taper)).translate((0, 0, -height / 2))


def _lathe(rng: np.random.Generator, sides: int | None = None) -> Manifold:
    count = rng.integers(2, 7)
    heights = np.cumsum(rng.uniform(0.1, 0.5, count) * (rng.random(count) < 0.8)) + np.arange(count) * 1e-4
    heights[-1] += 0.1
    profile = np.stack([rng.uniform(0.2, 0.9, count), heights - heights.mean()], 1)
    outline = CrossSection([np.vstack([(0, profile[0, 1]), profile, (0, profile[-1, 1])])])
    return outline.revolve(sides or int(rng.choice([4, 5, 6, 8, 8, 10, 12, 16])))


def _rock(rng: np.random.Generator) -> Manifold:
    return Manifold.hull_points(unit(rng.normal(size=(rng.integers(8, 50), 3))) * rng.uniform(0.4, 1, 3))


def _box(rng: np.random.Generator) -> Manifold:
    return Manifold.cube(np.exp(rng.uniform(-2, 0.7, 3)), True)


def synthetic_shape(rng: np.random.Generator) -> Mesh:
    makers = (_extrusion, _lathe, _rock, _box, _box)
    shape = makers[rng.integers(3)](rng)
    for _ in range(rng.integers(5)):
        angles = rng.integers(4, size=3) * 90.0 if rng.random() < 0.75 else rng.uniform(0, 360, 3)
        part = makers[rng.integers(len(makers))](rng).scale(np.full(3, rng.uniform(0.4, 1)))
        part = part.rotate(angles).translate(rng.uniform(-0.6, 0.6, 3))
        shape = shape + part if rng.random() < 0.8 or (shape - part).is_empty() else shape - part
    return boundary(shape)


def round_lathe(rng: np.random.Generator) -> tuple[Mesh, Mesh]:
    """A truly round shape, and the same in a few sides."""
    seed, sides = rng.integers(1 << 30), int(rng.choice([16, 20]))
    dense, light = (boundary(_lathe(np.random.default_rng(seed), count)) for count in (6 * sides, sides))
    return dense, light


def kit_pieces() -> list[Mesh]:
    """Each as the union of its solids."""
    pieces = []
    for kit in KIT_NAMES:
        for name in CLASS_NAMES:
            piece = Kit(kit, low_detail=True).mesh(name)
            mesh = triangulated(piece.vertices, np.split(piece.corners, np.cumsum(piece.face_sizes)[:-1]))
            pieces.append(united([solid(part) for part in mesh.components()]))
    return pieces
