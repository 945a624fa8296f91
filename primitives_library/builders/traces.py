"""What conditions leave about a building. Each differs with its damage's seed."""

import numpy as np

from .foliage import GREENS, leaf_of, spikes, strew
from .mesh import MeshBuilder, Point, corners_of
from .spec import Spec
from .unseen import Unseen

_BOX = corners_of((-1, 1), (-1, 1), (-1, 1))[[0, 1, 3, 2, 4, 5, 7, 6]].reshape(2, 4, 3)
# What walls of some families break up into.
_STONES = {"glass": ("spall",), "plaster": ("wall", "bared_brick"), "timber": ("wall", "plinth")}
# A drift's section: how far out it is, as a share of its width, and how high, as a share of its height.
_DRIFT = np.array([(0, 1), (0.12, 0.95), (0.3, 0.55), (0.55, 0.25), (0.85, 0.14), (1, -0.02)])


def _luck(spec: Spec) -> np.random.Generator:
    return np.random.default_rng([spec.entry.building_id, spec.damage.seed])


def _many(spec: Spec, count: int) -> int:
    return round(count / (1, 1.3, 1.6, 2.4)[spec.style.coarse]) if spec.style.detailed else max(count // 14, 1)


def _disc(rng: np.random.Generator, count: int, half: Point) -> tuple[np.ndarray, np.ndarray]:
    """(n, 2) points in the ellipse within a box, and how far out each is, from 0 to 1."""
    out, angles = rng.random(count) ** 0.6, rng.uniform(0, 2 * np.pi, count)
    return np.column_stack([np.cos(angles), np.sin(angles)]) * half[:2] * out[:, None], out


def _heap(mesh: MeshBuilder, rng: np.random.Generator, profile: list[tuple[float, float]], material: str) -> None:
    """From (radius, z) pairs, with radii as shares of the box."""
    sides, profile = (9, profile) if mesh.spec.style.detailed else (4, profile[:: len(profile) - 1])
    sides = min(sides, 6) if mesh.spec.style.spare else sides
    angles = np.arange(sides) * 2 * np.pi / sides
    plan = np.column_stack([np.cos(angles), np.sin(angles)]) * mesh.spec.half[:2] * rng.uniform(0.8, 1, (sides, 1))
    with mesh.hiding(Unseen.BOTTOM):
        mesh.loft([np.column_stack([plan * radius, np.full(sides, z)]) for radius, z in profile], material)


def _block(
    mesh: MeshBuilder, rng: np.random.Generator, at: np.ndarray, half: np.ndarray, tilt: float, material: str
) -> None:
    """A box that has come to rest anyhow."""
    angle = rng.uniform(0, np.pi)
    along = np.array([np.cos(angle), np.sin(angle), rng.uniform(-tilt, tilt)])
    across = np.cross(np.array([0, 0, 1]) + rng.uniform(-tilt, tilt, 3) * [1, 1, 0], along)
    axes = np.array([along, across, np.cross(along, across)])
    mesh.loft(at + _BOX * half @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)), material)


def rubble_heap(mesh: MeshBuilder, spec: Spec) -> None:
    rng, foot, family = _luck(spec), -spec.half[2], spec.style.material("wall").family
    height = min(1.4 * spec.half[2], 0.5 * spec.half[0])
    _heap(mesh, rng, [(1.1, foot - 0.02), (0.55, foot + 0.6 * height), (0.15, foot + height)], "rubble_dust")
    mesh.collide(mesh.solids[-1].points)
    if not spec.style.detailed:
        return
    is_wooden, size = family in ("planks", "logs"), (spec.half[0] / 1.3) ** 0.6 * (1 + spec.style.spare / 4)
    stones = _STONES.get(family, ("wall",))
    plan, out = _disc(rng, _many(spec, 12 if spec.style.spare else 20), np.multiply(spec.half, 1.25))
    places = np.column_stack([plan, foot + np.interp(out, (0.1, 0.4, 0.75), (height, 0.55 * height, 0))])
    for number, place in enumerate(places):
        if number % (2 if is_wooden else 15) == 1:
            half = np.array([rng.uniform(0.45, 0.9), 0.08, 0.03 if is_wooden else 0.06])
            _block(mesh, rng, place, half * size, 0.35, "wall" if is_wooden and number % 4 == 1 else "old_timber")
        else:
            half = rng.uniform((0.15, 0.1, 0.08), (0.3, 0.19, 0.14)) * size * (1.25 - 0.6 * out[number])
            _block(mesh, rng, place, half, 0.35, "plinth" if is_wooden else stones[number % len(stones)])


def _tufts(mesh: MeshBuilder, spec: Spec, count: int, height: float, materials: tuple[str, ...]) -> np.ndarray:
    """Returns the tips of the blades."""
    rng, tips = _luck(spec), []
    for material in materials if spec.style.detailed else materials[:1]:
        plan, out = _disc(rng, _many(spec, count), spec.half)
        roots = np.column_stack([0.75 * plan, 0 * out - spec.half[2] - 0.02])
        lengths = height * rng.uniform(0.5, 1.1, len(out)) * (1 - 0.35 * out)
        tips.append(roots + np.column_stack([0.3 * plan + rng.normal(0, 0.1, plan.shape), lengths]))
        spikes(mesh, roots, tips[-1], 0.034 * spec.growth, material)
    return np.vstack(tips)


def dry_weeds(mesh: MeshBuilder, spec: Spec) -> None:
    _tufts(mesh, spec, 7, 0.95 * spec.growth**0.5, ("straw", "dead_stalks", "weeds"))


def long_grass(mesh: MeshBuilder, spec: Spec) -> None:
    _tufts(mesh, spec, 13, 0.75 * spec.growth**0.5, ("grass", "young_ivy"))


def wild_bush(mesh: MeshBuilder, spec: Spec) -> None:
    rng, half = _luck(spec), np.array(spec.half)
    _heap(mesh, rng, [(r, z * half[2]) for r, z in ((0.55, -1.02), (0.85, -0.4), (0.7, 0.25), (0.25, 0.7))], "dark_ivy")
    ways = rng.normal((0, 0, 0.15), 1, (_many(spec, 100), 3))
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    ways = ways[ways[:, 2] > -0.7]
    centres = ways * half * rng.uniform(0.72, 0.92, (len(ways), 1)) - (0, 0, 0.15 * half[2])
    normals = ways + rng.normal((0, 0, 0.4), 0.35, ways.shape)
    strew(mesh, leaf_of(spec), centres, normals, np.full(len(ways), 0.22 * half[0]), GREENS[1:], rng)


def dead_tree(mesh: MeshBuilder, spec: Spec) -> None:
    rng = _luck(spec)

    def grow(foot: np.ndarray, way: np.ndarray, radius: float, forks: int) -> None:
        tip = foot + way / np.linalg.norm(way) * spec.half[2] * rng.uniform(0.6, 0.85) * 0.75 ** (4 - forks)
        section = np.linalg.svd(way[None])[2][1:]
        ring = np.vstack([section, -section])
        mesh.loft([foot - 0.04 * way + ring * radius, tip + ring * 0.62 * radius], "dead_wood")
        for angle in (
            rng.uniform(0, 6) + np.arange(2 + forks // 3) * 2.4 if forks > 2 * (not spec.style.detailed) else ()
        ):
            aside = np.cos(angle) * section[0] + np.sin(angle) * section[1]
            branch = way + rng.uniform(0.4, 0.9) * aside + (0, 0, 0.15)
            grow(tip, branch / np.linalg.norm(branch), 0.62 * radius, forks - 1)

    grow(np.array([0, 0, -spec.half[2]]), np.array([0.1, 0.05, 1]), 0.085 * spec.half[2], 4)


def litter(mesh: MeshBuilder, spec: Spec) -> None:
    """Planks that nobody has picked up."""
    rng = _luck(spec)
    for number, place in enumerate(_disc(rng, _many(spec, 5), spec.half)[0]):
        at, half = np.append(0.5 * place, 0.025 * number - spec.half[2]), np.array([rng.uniform(0.4, 0.8), 0.09, 0.02])
        _block(mesh, rng, at, half, 0.04 * number, ("grey_planks", "brown_planks")[number % 2])


def _drift(mesh: MeshBuilder, spec: Spec, height: float, fans: bool = False) -> None:
    """Its two ends are always alike, so that drifts join. One that `fans` goes round a corner at (-x, -y)."""
    rng, (run, length, rise), count = _luck(spec), spec.half, 5 if spec.style.detailed else 2
    angles, mesh.smooth = np.linspace(0, np.pi, count)[:, None], True
    swells = 1 + np.sin(angles) ** 2 * np.sin(1.5 * angles + rng.uniform(0, 6, 2)) * (0.2, 0.4)
    rings = []
    for share, (wide, high) in zip(np.linspace(0, 1, count), swells, strict=True):
        out, z = np.vstack([(0.004, -0.02), _DRIFT[:: 1 if spec.style.detailed else 5] + np.array([0.004, 0])]).T
        out, angle = out * wide * 0.85 * min(2 * run, 1.2 * spec.size.rise), share * np.pi / 2
        x, y = (out * np.cos(angle), out * np.sin(angle)) if fans else (out, 0 * out + 2 * length * share)
        rings.append(np.column_stack([x - run, y - length, z * height * (1 if fans else high) - rise]))
    with mesh.hiding(Unseen.BOTTOM):
        mesh.loft(rings, "snow")


def _depth(spec: Spec) -> float:
    return 0.02 * max(spec.damage.snow, 8) + 0.05


def snow_drift(mesh: MeshBuilder, spec: Spec) -> None:
    _drift(mesh, spec, _depth(spec))


def corner_drift(mesh: MeshBuilder, spec: Spec) -> None:
    _drift(mesh, spec, _depth(spec), fans=True)


def trodden_snow(mesh: MeshBuilder, spec: Spec) -> None:
    _drift(mesh, spec, 0.1)
