"""Lit, broken and boarded windows, and boarded doors."""

from collections.abc import Iterator

import numpy as np

from ...engine.catalogue import Tag
from ...engine.conditions.kinds import IS_BLANK
from ...engine.looks.variants import Variant
from ..builders.mesh import MeshBuilder, Solid
from .breaking import supported
from .probing import OUTWARD, Faces, is_glass, is_of
from .splitting import split
from .wear import blob

_BOARD = 0.2
_PLANKS = ("new_planks", "grey_planks", "new_planks", "brown_planks")


def _frame_of(pane: Solid) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Its middle, its axes (out, along and up), and its half sizes along those."""
    plan = pane.points[:, :2] - pane.points[:, :2].mean(axis=0)
    out = np.append(np.linalg.eigh(plan.T @ plan)[1][:, 0], 0)
    middle = pane.points.mean(axis=0)
    out *= np.sign(out @ middle if abs(out @ middle) > 0.2 else out[0]) or 1
    axes = np.array([out, (-out[1], out[0], 0), (0, 0, 1)])
    own = pane.points @ axes.T
    return (own.min(axis=0) + own.max(axis=0)) / 2 @ axes, axes, np.ptp(own, axis=0) / 2


def _shards(pane: Solid, rng: np.random.Generator) -> Iterator[Solid]:
    """What the frame still holds: glass beyond some random lines round the middle."""
    middle, axes, half = _frame_of(pane)
    rest: Solid | None = pane._replace(material="dusty_glass")
    for angle in (np.arange(4) + rng.uniform(0.2, 0.8, 4)) * np.pi / 2:
        normal = np.array([np.cos(angle) / half[1], np.sin(angle) / half[2]]) @ axes[1:]
        if rest:
            rest, shard = split(rest, (*normal, normal @ middle + rng.uniform(0.45, 0.95)))
            yield from [shard] if shard else ()


def _board_up(
    mesh: MeshBuilder, faces: Faces, middle: np.ndarray, axes: np.ndarray, half: np.ndarray, rng: np.random.Generator
) -> None:
    """Planks across an opening, askew and with gaps, and one or two nailed over the rest."""
    width, height = max(half[1] + 0.14, 0.4), half[2]
    ends = middle[1:] + [(side * (width - 0.06), up * height) for side in (-1, 1) for up in (-0.6, 0, 0.6)]
    depths = faces.cast(ends, OUTWARD).depths - middle[0]
    depth = float(np.clip(np.median(depths), half[0], 0.3)) if axes[0, 0] > 0.99 else half[0] + 0.02
    count = max(1, round(2 * height / (1.45 * _BOARD * mesh.spec.growth**0.5)))
    levels = np.linspace(-height, height, 2 * count + 1)[1::2]
    boards = [(level + rng.uniform(-0.07, 0.07), level + rng.uniform(-0.07, 0.07), 0) for level in levels]
    rise = min(0.75 * height, 1.3 * width) * rng.choice((-1, 1))
    boards += [(-rise, rise, 1), (rise, -rise, 2)][: rng.integers(1, 3) * (height > 0.3)]
    for number, (left, right, layer) in enumerate(boards if mesh.spec.style.detailed else boards[::2]):
        start, end = np.array([(-width - rng.uniform(0, 0.1), left), (width + rng.uniform(0, 0.1), right)])
        across = (end - start)[::-1] * [-1, 1] / np.linalg.norm(end - start) * min(_BOARD / 2, height / count)
        outline = np.array([start - across, end - across, end + across, start + across])
        near = depth + 0.024 * layer - 0.005
        rings = [middle + np.insert(outline, 0, x, axis=1) @ axes for x in (near, near + 0.028 + 0.002 * (number % 2))]
        material = _PLANKS[0 if layer else rng.integers(len(_PLANKS))]
        mesh.loft(rings, material)
        if not mesh.spec.style.detailed:
            mesh.solids[-1] = mesh.solids[-1]._replace(faces=mesh.solids[-1].faces[1:2], ring=0)


def _openings(panes: list[Solid]) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Panes that lie side by side in the wall's plane count as one."""
    frames = [_frame_of(pane) for pane in panes]
    flat = [pane.points for pane, frame in zip(panes, frames, strict=True) if frame[1][0, 0] > 0.99]
    others = [frame for frame in frames if frame[1][0, 0] <= 0.99 and frame[2][0] < 0.05]
    return others + [_frame_of(panes[0]._replace(points=np.vstack(each))) for each in [flat] if flat]


def _patch(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    """A hole in a blank wall, boarded over."""
    faces, room = Faces(mesh.solids), np.array(mesh.spec.half[1:])
    half = np.minimum(rng.uniform((0.55, 0.5), (0.8, 0.75)) * mesh.spec.growth**0.7, 0.55 * room)
    middle = rng.uniform(-0.2, 0.2, 2) * room
    outline = blob(rng, 1.1 * half) + middle
    if np.isfinite(depth := np.median(faces.cast(outline, OUTWARD).depths)):
        mesh.plate(outline, (depth - 0.02, depth + 0.012), "hollow")
        _board_up(mesh, faces, np.append(depth, middle), np.eye(3), np.append(0.012, half), rng)


def mark_openings(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    spec, state = mesh.spec, mesh.spec.damage.panes
    is_pane = [is_glass(spec, solid.material) for solid in mesh.solids]
    panes = [solid for solid, glass in zip(mesh.solids, is_pane, strict=True) if glass]
    rest = [solid for solid, glass in zip(mesh.solids, is_pane, strict=True) if not glass]
    if state == "lit":
        mesh.solids = rest + [pane._replace(material=("lit_pane", "dim_pane")[spec.damage.seed == 1]) for pane in panes]
    elif state in ("broken", "gone"):
        for pane in panes:
            # A wall of glass keeps some, or it would look unbuilt.
            is_large = _frame_of(pane)[2][1:].prod() > 1 and Tag.DOOR not in spec.entry.tags
            if is_large and spec.damage.seed == 0:
                rest.append(pane._replace(material="dusty_glass"))
            elif is_large or state == "broken":
                rest += _shards(pane, rng)
        if state == "gone" and spec.damage.seed and len(rest) + len(panes) == len(mesh.solids):
            rest = [s for s in rest if s.material != "joinery" or np.abs(s.points[:, 0]).max() > 0.6 * spec.face]
        mesh.solids = supported(rest, spec)
    elif is_of(spec, IS_BLANK):
        _patch(mesh, rng)
    elif Tag.LEAF in spec.entry.tags:
        centre, _, size = _frame_of(mesh.solids[0])
        centre[2], size = spec.floor + 1.1, np.array([0.065, size[1] - 0.25, 0.8])
        _board_up(mesh, Faces(mesh.solids[:1]), centre, np.eye(3), size, rng)
    elif Tag.DOOR not in spec.entry.tags:
        faces = Faces(mesh.solids)
        mesh.solids = rest + [pane._replace(material="boarded_pane") for pane in panes]
        for frame in _openings(panes):
            _board_up(mesh, faces, *frame, rng)
    elif Variant.OPEN not in spec.variant:
        faces, ys = Faces(mesh.solids), np.linspace(-1, 1, 41) * (spec.half[1] - 0.02)
        sunk = faces.cast(np.column_stack([ys, 0 * ys + spec.floor + 1.2]), OUTWARD).depths < 0.7 * spec.face
        if sunk.any():
            middle, half = (0, ys[sunk].mean(), spec.floor + 1.1), (0, np.ptp(ys[sunk]) / 2 + 0.05, 0.8)
            _board_up(mesh, faces, np.array(middle), np.eye(3), np.array(half), rng)
