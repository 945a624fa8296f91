"""Age on a wall or roof: stains, cracks, fallen render, rust, and lost or slipped boards and tiles."""

import numpy as np

from ...engine.conditions.kinds import IS_PANEL
from ...engine.looks.materials import Material
from ...engine.looks.variants import Variant
from ..builders.mesh import MeshBuilder, Solid
from .breaking import CORE, RENDERED
from .probing import OUTWARD, UPWARD, Faces, is_glass, is_of

# What shows where a wall of each family has lost its face. Other walls lose whole stones, bricks or boards.
_PATCHES = dict.fromkeys(("", *RENDERED), CORE) | {"concrete": "spall", "metal": "rust", "glass": "rust_stain"}
_HALF_TURN = np.array([-1, -1, 1])


def blob(rng: np.random.Generator, half: np.ndarray, count: int = 14) -> np.ndarray:
    """An irregular outline about the origin, anticlockwise."""
    angles = (np.arange(count) + rng.uniform(-0.3, 0.3, count)) * 2 * np.pi / count
    radii = rng.uniform(0.72, 1, count) * (0.85 + 0.2 * np.sin(rng.integers(2, 4) * angles + rng.uniform(0, 6)))
    return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)]) * half * radii[:, None])


def _rectangle(width: float, height: float) -> np.ndarray:
    return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * [width / 2, height / 2]


class _Wall:
    """Lays flat marks on the outer face, each a little further out than the last, and none across an opening."""

    def __init__(self, mesh: MeshBuilder, rng: np.random.Generator) -> None:
        self.mesh, self.rng, self.half = mesh, rng, np.array(mesh.spec.half[1:])
        self._count = np.ceil(2 * self.half / 0.1).clip(max=40).astype(int)
        self.points = ((np.indices(self._count).reshape(2, -1).T + 0.5) / self._count * 2 - 1) * self.half
        hits = Faces(mesh.solids).cast(self.points, OUTWARD)
        self.bare = np.isin(hits.materials, ("wall", "partition"))
        if self.bare.mean() < 0.1:
            self.bare |= hits.materials == "glass"
        self.depth = float(np.median(hits.depths[self.bare])) if self.bare.any() else np.inf
        self.solid = ((hits.depths > self.depth - 0.03) & (hits.depths < self.depth + 0.25)).reshape(self._count)
        self.depth += 0.002

    def lay(self, outline: np.ndarray, material: str) -> bool:
        probes = np.vstack([outline, (outline + outline.mean(axis=0)) / 2, (outline + np.roll(outline, 1, axis=0)) / 2])
        cells = ((probes / self.half + 1) / 2 * self._count).astype(int).clip(0, self._count - 1)
        if (np.abs(outline) > self.half + 1e-6).any() or not self.solid[*cells.T].all():
            return False
        self.depth += 0.0004
        self.mesh.solids.append(Solid(np.insert(outline, 0, self.depth, axis=1), [range(len(outline))], material))
        return True

    def scatter(self, outline: np.ndarray, material: str, step: np.ndarray | None = None) -> np.ndarray | None:
        """Returns where it found room, if it did. `step` keeps it to the wall's units."""
        places = self.rng.permutation(self.points[self.bare])[:8]
        places = places if step is None else (places // step + 0.5) * step
        return next((place for place in places if self.lay(outline + place, material)), None)

    def run(self, y: float, top: float, length: float, width: float, material: str) -> None:
        """A stain that runs down from a ledge, and thins out."""
        length = min(length, top + self.half[1])
        outline = np.array([(1, 0), (-1, 0), (-0.75, -0.45), (-0.1, -1), (0.7, -0.55)]) * [width / 2, length]
        self.lay(outline + np.array([y, top]), material)


def _crack(rng: np.random.Generator, length: float) -> np.ndarray:
    steps = np.column_stack([rng.uniform(-0.5, 1.1, 7) * rng.choice((-1, 1)), rng.uniform(0.4, 1.2, 7)]) * length / 6
    path, widths = steps.cumsum(axis=0), np.outer(np.sin(np.linspace(0.15, 3, 7)) * 0.022, [1, 0])
    return np.vstack([path + widths, (path - widths)[::-1]]) - path.mean(axis=0)


def cloud_glass(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    for number, solid in enumerate(mesh.solids):
        if is_glass(mesh.spec, solid.material) and rng.random() < 0.15 * mesh.spec.damage.wear:
            mesh.solids[number] = solid._replace(material="grimy_glass")


def age_wall(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    """In a ruin the weather reaches both faces, unless it is drawn sparely."""
    spec = mesh.spec
    is_plastered = any(solid.material == "partition" for solid in mesh.solids)
    front = "partition" if is_plastered else "wall"
    _age_face(mesh, spec.style.material(front), rng)
    if "ruined" in dict(spec.style.conditions) and is_of(spec, IS_PANEL) and not spec.style.spare:
        back = MeshBuilder(spec)
        back.solids = [solid._replace(points=solid.points * _HALF_TURN) for solid in mesh.solids]
        _age_face(back, spec.style.material(mesh.backs.get(front, front)), rng)
        mesh.solids += [solid._replace(points=solid.points * _HALF_TURN) for solid in back.solids[len(mesh.solids) :]]


def _age_face(mesh: MeshBuilder, material: Material, rng: np.random.Generator) -> None:
    spec, wear, wall = mesh.spec, mesh.spec.damage.wear, _Wall(mesh, rng)
    if material.family == "logs" or not wall.bare.any():
        return
    (length, height), size, sides = wall.half, spec.growth, 9 if spec.style.spare else 14
    stain = "rust_stain" if material.family in ("metal", "glass") else "stain"
    for _ in range(rng.integers(wear // 2, wear + 1) + (wear > 2)):
        if patch := _PATCHES.get(material.family):
            outline = blob(rng, rng.uniform((0.3, 0.22), (0.95, 0.65)) * size * (0.4 + 0.2 * wear), sides + 4)
            if (place := wall.scatter(outline, patch)) is not None:
                for y in rng.uniform(0.6 * outline[:, 0].min(), 0.6 * outline[:, 0].max(), 2) + place[0]:
                    wall.run(y, place[1], rng.uniform(0.7, 1.5), rng.uniform(0.1, 0.3), stain)
        elif material.unit and material.family == "planks":
            gap = np.minimum(material.unit, rng.uniform(0.5, 1.3))
            wall.scatter(_rectangle(*gap * 0.85), "hollow", np.minimum(material.unit, 0.25))
        elif material.unit:
            unit = np.multiply(material.unit, 1 + (material.unit[1] < 0.1))
            wall.scatter(blob(rng, unit * 0.6, 7), "chipped", unit)
            wall.scatter(blob(rng, rng.uniform(0.4, 1.0, 2) * size, sides), ("stain", "lichen")[rng.integers(2)])
    for _ in range(rng.integers(wear - 1, wear) * (material.family not in ("planks", "metal")) and rng.integers(1, 3)):
        wall.scatter(_crack(rng, rng.uniform(0.9, 2.0) * size), "hollow")
    # Rain runs from the top of the wall, and from the ends of sills.
    sills = np.argwhere(wall.solid[:, :-1] & ~wall.solid[:, 1:])
    under = (sills + 0.5) / wall.solid.shape * 2 * wall.half - wall.half
    for y, z in rng.permutation(under)[: 2 * wear]:
        wall.run(y, z, rng.uniform(0.4, 1.0), rng.uniform(0.1, 0.25), stain)
    for y in rng.uniform(
        0.25 - length, length - 0.25, (2 + 2 * (Variant.TOP in spec.variant)) * wear // (1 + spec.style.spare)
    ):
        wall.run(y, height, rng.uniform(0.15, 0.45) * height * (1 + wear), rng.uniform(0.12, 0.55) * size, stain)
    for reach in (0.3, 0.2)[: wear * (Variant.GROUND in spec.variant)]:
        # Rising damp, which meets the next piece's at one height.
        ys = np.linspace(-length, length, 13)
        tops = spec.floor + size * reach * (1.2 + wear * np.append(np.append(0.5, rng.uniform(0.2, 1, 11)), 0.5))
        for n in range(0, 12, 3):
            edge = np.column_stack([ys[n : n + 4], tops[n : n + 4].clip(max=height)])[::-1]
            wall.lay(np.vstack([edge, [(ys[n], -height), (ys[n + 3], -height)]]), "stain")


def draped(faces: Faces, outline: np.ndarray, on: tuple[str, ...]) -> np.ndarray | None:
    """An outline in plan, as (n, 3) points on a plane that just clears a roof. None if it leaves the roofing."""
    middle = outline.mean(axis=0)
    points = np.vstack([outline, (outline + middle) / 2, middle])
    hits = faces.cast(points, UPWARD)
    if not np.isin(hits.materials, on).all():
        return None
    terms = np.column_stack([points, np.ones(len(points))])
    plane = terms @ np.linalg.lstsq(terms, hits.depths, rcond=None)[0]
    misfit = (hits.depths - plane).max()
    return np.column_stack([points, plane + misfit + 0.01])[: len(outline)] if misfit < 0.12 else None


def age_roof(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    spec, faces = mesh.spec, Faces(mesh.solids)
    family, half = spec.style.material("deck" if spec.is_thin[2] else "roof").family, np.array(spec.half[:2])
    is_tiled = family in ("tiles", "slate", "shingles")
    size = spec.growth**0.8
    for number in range(spec.damage.wear - rng.integers(2)):
        place, lift = rng.uniform(-0.65, 0.65, 2) * half, np.array([0, 0, 0.004 * number])
        normal = faces.cast(place[None], UPWARD).normals[0]
        # From metres up and along the slope to the plan.
        up = -normal[:2] / np.hypot(*normal[:2]) if normal[:2].any() else np.array([1.0, 0])
        axes = np.array([up * normal[2], (-up[1], up[0])]) * size
        marks = [(blob(rng, rng.uniform(0.5, 1.2, 2)), "rust_stain" if family == "metal" else "stain", 0.0)]
        marks += [(marks[0][0] * rng.uniform(0.45, 0.8, (14, 1)), "rust" if family == "metal" else "stain", 0.01)]
        if family != "metal":
            aside = rng.uniform(-0.6, 0.6, 2)
            marks += [
                (blob(rng, rng.uniform(0.45, 0.9, 2)) * share + aside, "lichen", 0.015 / share) for share in (1, 0.6)
            ]
        for row in range(rng.integers(1, 4) if is_tiled else 0):
            length, middle = 0.3 * rng.integers(1, 4), np.array([0.28 * row, 0.15 * rng.integers(-1, 2)])
            marks += [(_rectangle(0.28, length) + middle, "hollow", 0.02)]
            marks += [(_rectangle(0.05, length) + middle, "brown_planks", 0.06)]
        for outline, material, above in marks:
            if (ring := draped(faces, place + outline @ axes, ("roof", "deck"))) is not None:
                mesh.solids.append(Solid(ring + lift + (0, 0, above), [range(len(ring))], material))
        cos, sin = np.cos(angle := rng.uniform(0.3, 1.2)), np.sin(angle)
        slipped = place + (_rectangle(0.28, 0.28) @ [[cos, sin], [-sin, cos]] - (0.45, 0)) @ axes
        if is_tiled and (tile := draped(faces, slipped, ("roof",))) is not None:
            mesh.loft([tile - (0, 0, 0.03), tile + lift + (0, 0, 0.05)], "roof")
