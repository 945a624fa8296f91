"""Courses of wall that join their neighbours in a line, a corner or a T with no gap and no shared face."""

from typing import NamedTuple

import numpy as np

from ...engine.catalogue import Tag
from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from .mesh import MeshBuilder, Span, corners_of
from .spec import Spec
from .unseen import Unseen

JAMB = 0.015  # how far a door's frame stands into its hole
PLINTH_PROUD, CORNICE_PROUD = 0.046, 0.075

_HAIR = 0.001
_THRESHOLD = 0.01
_HEADROOM = 2.05
_SMALLEST_WINDOW = 0.25


class Hole(NamedTuple):
    """An opening as it is cut in one piece, symmetric about y = 0."""

    half_width: float
    bottom: float
    top: float
    arch: float = 0.0
    pointed: bool = False
    panes: tuple[int, int] = (1, 1)
    swell: float = 0.0  # how far a horseshoe arch reaches beyond the jambs
    spare: bool = False  # its arch has fewer sides

    def widest_above(self, z: float) -> float:
        if z <= self.top - self.arch:
            return self.half_width + self.swell
        widths, heights = self.outline()[1:].T
        return float(max(np.interp(z, heights, widths), widths[heights > z].max(initial=0)))

    def top_at(self, y: float) -> float:
        widths, heights = self.outline()[:0:-1].T
        return float(np.interp(abs(y), np.maximum.accumulate(widths), heights))

    def outline(self, grow: float = 0.0, detailed: bool = True) -> np.ndarray:
        """(y, z) points up its +y side, from its foot to its crown."""
        width, top = self.half_width + grow, self.top + grow
        if not self.arch:
            return np.array([(width, self.bottom), (width, top), (0, top)])
        sweep = np.pi / 3 if self.pointed else np.pi / 2
        angles = np.linspace(0, sweep, _steps(self) if detailed else 3)
        spring = self.top - self.arch
        across = (np.cos(angles) - np.cos(sweep)) / (1 - np.cos(sweep))
        widest = spring + 0.22 * self.arch * (self.swell > 0)
        head = np.column_stack(
            [(width + self.swell) * across, widest + (top - widest) * np.sin(angles) / np.sin(sweep)]
        )
        neck = [(width, spring)] if self.swell else []
        return np.vstack([(width, self.bottom), *neck, head])


def _steps(hole: Hole) -> int:
    """Points on half an arch."""
    size = 3 if hole.arch < 0.2 else 4 if hole.pointed else 5
    size += (hole.half_width > 0.52) + 3 * (hole.half_width > 0.9)
    return min(size, 4 - (hole.pointed or hole.arch < 0.2) + 2 * (hole.half_width > 0.9)) if hole.spare else size


def band_of(spec: Spec) -> float:
    """Where the string course starts, just under the ceiling."""
    return spec.ceiling - 0.04


def fitted(spec: Spec, opening: Opening) -> Hole | None:
    """Grown with the storey, and cut down to the wall. A window that would be too small is left out."""
    is_door, growth, surround = Tag.DOOR in spec.entry.tags, spec.growth, spec.style.surround
    room, between_posts = band_of(spec) - spec.floor - 0.02, spec.half[1] - spec.face - PLINTH_PROUD - 0.002
    half_width, height, arch = opening.width / 2 * growth**0.8, opening.height * growth, opening.arch * growth
    if is_door:
        # A person's room comes before the trim's.
        height = min(height + JAMB + _THRESHOLD, max(room - surround, min(room, _HEADROOM + 0.05)))
        half_width = min(half_width + JAMB, max(between_posts - surround, min(between_posts, 0.5 + JAMB)))
        sill, arch = _THRESHOLD, min(arch, (2 + opening.horseshoe) * (height - _HEADROOM - 0.05))
    else:
        sill = min(opening.sill * growth**0.5, 0.4 * room)
        height *= growth**0.5  # a hall's windows are slender
        height, fitting = min(height, room - surround - sill), min(half_width, between_posts - surround - 0.06)
        half_width, arch = fitting, min(arch * fitting / half_width, height / 2)
        if min(2 * half_width, height) < _SMALLEST_WINDOW:
            return None
    bottom = spec.floor + sill
    top = spec.floor + height if is_door else bottom + height
    arch = arch if arch > 0.05 else 0.0
    swell = min(0.22 * half_width, 0.2 * arch, between_posts - surround - half_width) * opening.horseshoe
    swell = swell if swell > 0.02 else 0.0
    return Hole(half_width, bottom, top, arch, opening.pointed, opening.panes, swell, spec.style.spare)


def wall_hulls(spec: Spec, hole: Hole | None, face: float) -> list[np.ndarray]:
    """Collision for a storey of wall, which is open only at a door."""
    (_, length, height), x = spec.half, (-face, face)
    if hole is None or Tag.DOOR not in spec.entry.tags:
        return [corners_of(x, (-length, length), (-height, height))]
    width = hole.half_width
    jambs = [corners_of(x, y, (-height, height)) for y in ((-length, -width), (width, length))]
    return [*jambs, corners_of(x, (-width, width), (hole.top, height))]


def post(mesh: MeshBuilder, y: float, half: float, z: Span, material: str, tip: float | None = None) -> None:
    """The block at a wall's end, where up to four walls each put one. `tip` is `half` at its top, if that differs.

    Every side lies at its own depth and the ends tilt, by a hair, so that no two turned copies share a plane.
    The sides that carry on the wall's faces lie outermost and all but flush, so that they cast no shadow on it.
    """
    signs = np.array([(-1, -1), (1, -1), (1, 0), (1, 1), (-1, 1), (-1, 0)])
    hairs = np.array([(3, 2), (4, 2), (4, 0), (4, 1), (3, 1), (3, 0)]) - 3.7
    # Bricks need those sides split at the grid line, where the next piece's texture takes over.
    kept = signs.all(axis=1) | bool(mesh.spec.style.detailed and mesh.spec.style.material(material).unit)
    # On a slanting side, a full tilt could undo the difference in depth.
    rings, tilt = [], np.sign(y) * _HAIR / (1 if tip in (None, half) else 5)
    for reach, height in zip((half, tip or half), z, strict=True):
        plan = (signs * (reach + _HAIR * hairs) * np.sign(y))[kept]
        rings.append(np.column_stack([plan + np.array([0, y]), height + tilt * plan[:, 1] / reach]))
    mesh.loft(rings, material)


def _plain_window(mesh: MeshBuilder, hole: Hole, end: float, z: Span, half: float, material: str) -> None:
    """A wall as one loop round its hole, whose arch is only a peak or two cut corners."""
    hole = hole if hole.arch > 0.2 and not mesh.spec.style.spare else hole._replace(arch=0.0)
    width, spring = hole.half_width, hole.top - hole.arch
    # Each station has a (y, z) point on the hole's edge, and one on the wall's.
    side = [(width, hole.bottom, end, z[0]), (width, spring, end, z[1])]
    side += [(0.42 * width, hole.top, 0.42 * width, z[1])] * (hole.arch > 0 and not hole.pointed)
    peak = [(0.0, hole.top, 0.0, z[1])] * (hole.arch > 0 and hole.pointed)
    loop = [*side, *peak, *((-a, low, -b, high) for a, low, b, high in side[::-1]), side[0]]
    rings = np.array([[(-half, a, low), (half, a, low), (half, b, high), (-half, b, high)] for a, low, b, high in loop])
    mesh.loft(rings + rings[..., 1:2] * _HAIR / end * [1, 0, 1], material)


def _level_grain(points: np.ndarray) -> np.ndarray:
    return points @ np.array([(1, 0), (0, 1), (1, 0)])


def _of_a_post(spec: Spec, side: int, lined: Unseen) -> Unseen:
    """The faces that lie in its own wall, behind a lining, or on the floor."""
    is_standing = lined & Unseen.FRONT or (lined and Variant.GROUND in spec.variant)
    return lined | (Unseen.RIGHT if side > 0 else Unseen.LEFT) | (Unseen.UNDERSIDE if is_standing else Unseen.NONE)


def course(
    mesh: MeshBuilder,
    z: Span,
    material: str,
    half: float,
    hole: Hole | None = None,
    posts: tuple[float, str] | None = None,
    lined: Unseen = Unseen.NONE,
) -> None:
    """A band along the piece, `half` to each side. `posts` gives its ends a further projection, and a material.

    `lined` has the faces that something else covers.
    """
    length = mesh.spec.half[1 - mesh.turn % 2]
    is_plain = not mesh.spec.style.detailed and not posts
    # In low detail it has no posts, and runs on into its neighbours, askew by a hair so as to share no plane.
    end = length + half - 4 * _HAIR if is_plain else length - half + 4 * _HAIR
    for side in () if is_plain else (-1, 1):
        with mesh.hiding(Unseen.NONE if posts or end < _HAIR else _of_a_post(mesh.spec, side, lined)):
            post(mesh, side * length, half + (posts[0] if posts else 0), z, posts[1] if posts else material)
    if end < _HAIR:
        return
    if is_plain and hole and Tag.WINDOW in mesh.spec.entry.tags and z[0] < hole.bottom and hole.top < z[1]:
        _plain_window(mesh, hole, end, z, half, material)
        return
    outlines = [np.array([(-end, z[0]), (end, z[0]), (end, z[1]), (-end, z[1])])]
    if hole and hole.bottom < z[1] and hole.top > z[0]:
        width, bottom = hole.half_width, hole.bottom
        lower = [(0, z[0]), (0, bottom), (width, bottom)] if bottom > z[0] else [(width, z[0])]
        head = hole.outline(detailed=mesh.spec.style.detailed)[1:]
        upper = [*head, (0, z[1])] if hole.top < z[1] else [(width, z[1])]
        outlines = [np.array([*lower, *upper, (end, z[1]), (end, z[0])]) * [side, 1] for side in (-1, 1)]
        if is_plain and bottom <= z[0] and hole.top < z[1]:
            # One outline goes over a door. An arch keeps its crown.
            jamb = np.array([(end, z[1]), (end, z[0]), (width, z[0]), *head[:-1]])
            outlines = [np.vstack([jamb, *(head[-1:] if hole.arch else ()), jamb[::-1] * [-1, 1]])]
    for outline in outlines:
        skew = is_plain * _HAIR * outline[:, 0] / end
        # The tops of two parapets show, where they overlap in a corner.
        tilt = _HAIR / 2 * outline[:, 0] / end if Tag.RAIL in mesh.spec.entry.tags else skew
        rings = [np.column_stack([x + skew, outline[:, 0], outline[:, 1] + tilt]) for x in (-half, half)]
        # Its ends lie in its posts. A jamb that is as high as the band lies on its box, and must stay.
        is_whole = not is_plain and not (hole and hole.bottom <= z[0] and hole.top >= z[1])
        with mesh.hiding(lined | (Unseen.ENDS if is_whole and not mesh.turn else Unseen.NONE)):
            mesh.loft(
                rings, material, _level_grain if mesh.spec.style.material(material).pattern == "grained" else None
            )
