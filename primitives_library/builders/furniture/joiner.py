"""The builder that furniture is drawn with, and the parts that its sets differ in."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import wraps
from itertools import pairwise, product
from random import Random
from typing import TypeVar

import numpy as np

from ....engine.catalogue.furniture import ENTRIES, RUG
from ....engine.furnishing.sets import SETS, cloths_of, is_powered, palette_of, set_of
from ....engine.looks.materials.furniture import furniture_role
from ....engine.looks.variants import Variant
from ..dressing.sketch import Sketch
from ..mesh import MeshBuilder, Outline, Solid, Span, corners_of
from ..spec import Spec
from .trimming import bulk_of, trimmed

Choice = TypeVar("Choice")
Extent = Span | float  # one number is a half width

# Of a box whose corners are in the order of `corners_of`. A capital is the face toward +x, +y or +z.
_FACES = {
    "x": (0, 1, 3, 2),
    "X": (4, 6, 7, 5),
    "y": (0, 4, 5, 1),
    "Y": (2, 3, 7, 6),
    "z": (0, 2, 6, 4),
    "Z": (1, 5, 7, 3),
}


def span(extent: Extent) -> Span:
    return (min(extent), max(extent)) if isinstance(extent, tuple) else (-extent, extent)


def parts(extent: Extent, count: int, gap: float = 0.0) -> list[Span]:
    """Equal ones, each drawn in by `gap` at both ends."""
    return [(low + gap, high - gap) for low, high in pairwise(np.linspace(*span(extent), count + 1).tolist())]


def middles(extent: Extent, count: int) -> list[float]:
    return [(low + high) / 2 for low, high in parts(extent, count)]


def pile(share: float) -> float:
    """The height of a layer of a rug. The lowest is clear of any floor's boards."""
    return RUG * (0.45 + 0.55 * share)


class Joiner(Sketch):
    """Materials are the slots of a palette, with "cloth" and "accent" for the style's two dyes."""

    def __init__(self, mesh: MeshBuilder) -> None:
        super().__init__(mesh, np.eye(3), np.zeros(3))
        spec = mesh.spec
        self.set, self.other = set_of(spec.style.name), Variant.OTHER in spec.variant
        self.rustic, self.period, self.modern, self.future = (self.set == name for name in SETS)
        self.powered, self.luck = is_powered(self.set), Random(spec.entry.building_id + self.other)

    def at(self, *place: float, **named: float) -> "Joiner":
        frame, moved = copy(self), super().at(*place, **named)
        frame._axes, frame._origin = moved._axes, moved._origin
        return frame

    def by_set(self, *choices: Choice) -> Choice:
        """Rustic, period, modern, future."""
        return choices[SETS.index(self.set)]

    def _add(self, points: np.ndarray, faces: list[tuple[int, ...]], material: str) -> None:
        self._mesh.solids.append(Solid(points @ self._axes + self._origin, faces, material))

    def slab(self, x: Extent, y: Extent, z: Span, material: str = "wood", faces: str = "xXyYzZ") -> None:
        """A box, or some of its faces."""
        self._add(corners_of(span(x), span(y), span(z)), [_FACES[each] for each in faces], material)

    def patch(self, x: float, y: Extent, z: Span, material: str) -> None:
        """A rectangle that faces +x."""
        self.flat(x, [(a, b) for a, b in zip(np.repeat(span(y), 2), (*z[::-1], *z), strict=True)], material)

    def flat(self, x: float, outline: Outline | np.ndarray, material: str) -> None:
        """An outline in (y, z) that faces +x."""
        points = np.array([(x, y, z) for y, z in outline])
        order = tuple(range(len(points)))
        turning = points[:, 1] @ np.roll(points[:, 2], -1) - points[:, 2] @ np.roll(points[:, 1], -1)
        self._add(points, [order if turning > 0 else order[::-1]], material)

    def lying(self, z: float = 0) -> "Joiner":
        """A frame in which flat things face up. Its z runs toward the back."""
        return self.at(z=z, pitch=90)

    def sheet(self, x: Extent, y: Extent, z: float, material: str) -> None:
        """A rectangle that faces up."""
        self.lying(z).patch(0, y, (-span(x)[1], -span(x)[0]), material)

    def _rings(self, x: Extent, y: Extent, insets: Outline, material: str) -> None:
        (x0, x1), (y0, y1) = span(x), span(y)
        rings = [
            [(x0 + by, y0 + by, z), (x1 - by, y0 + by, z), (x1 - by, y1 - by, z), (x0 + by, y1 - by, z)]
            for by, z in insets
        ]
        self.loft(np.array(rings), material)

    def hood(self, back: float, levels: Sequence[tuple[float, float, float]], material: str) -> None:
        """Against a wall at x = `back`, through the front, half the width and the height of each level."""
        self.loft(np.array([[(back, -y, z), (x, -y, z), (x, y, z), (back, y, z)] for x, y, z in levels]), material)

    def tapered(self, x: Extent, y: Extent, z: Span, insets: Span, material: str = "wood") -> None:
        self._rings(x, y, list(zip(insets, z, strict=True)), material)

    def cushion(self, x: Extent, y: Extent, z: Span, material: str = "cloth", soft: float = 0.04) -> None:
        self._rings(
            x, y, [(0, z[0]), (0, z[1] - soft), (soft, z[1])] if self.fine else [(0, z[0]), (0, z[1])], material
        )

    def tub(self, outline: np.ndarray, profile: Outline, material: str) -> None:
        """An outline in plan, at (scale, z) pairs. They may turn back down, inside it."""
        points = np.array([[(x * by, y * by, z) for x, y in outline] for by, z in profile])
        size = len(outline)
        sides = [
            (ring + n, ring + (n + 1) % size, ring + size + (n + 1) % size, ring + size + n)
            for ring in range(0, size * (len(profile) - 1), size)
            for n in range(size)
        ]
        self._add(
            points.reshape(-1, 3), [*sides, tuple(range(size * (len(profile) - 1), size * len(profile)))], material
        )

    def legs(self, x: Extent, y: Extent, top: float, thick: float = 0.05, material: str = "") -> None:
        """Square posts, tapered ones, slim steel, or a pair of fins."""
        (x0, x1), (y0, y1), half = span(x), span(y), thick / 2 * self.by_set(1.25, 1.15, 0.65, 1)
        material = material or self.by_set("wood", "wood", "dark", "metal")
        if self.future or not self.fine:
            waist = 0.2 * (x1 - x0)
            for across in (y0 + half, y1 - half):
                outline = [
                    (x0, 0),
                    (x1, 0),
                    (x1 - waist, 0.7 * top),
                    (x1 - waist / 3, top),
                    (x0 + waist / 3, top),
                    (x0 + waist, 0.7 * top),
                ]
                if self.fine:
                    self.profile(outline, (across - half, across + half), material)
                else:
                    self.slab((x0, x1), (across - half, across + half), (0, top), material, "yY")
            return
        for a, b in product((x0 + half, x1 - half), (y0 + half, y1 - half)):
            self.tapered((a - half, a + half), (b - half, b + half), (0, top), (0.45 * half * self.period, 0), material)

    def table(self, x: Extent, y: Extent, top: float, material: str = "wood", thick: float = 0.06) -> "Joiner":
        """Returns the frame of its top."""
        (x0, x1), (y0, y1), under = span(x), span(y), top - self.by_set(0.06, 0.035, 0.03, 0.04)
        self.slab(x, y, (under, top), material)
        self.legs((x0 + 0.04, x1 - 0.04), (y0 + 0.05, y1 - 0.05), under, thick)
        if self.future:
            self.patch(x1 + 0.002, (y0 + 0.08, y1 - 0.08), (under + 0.012, under + 0.024), "glow")
        elif not self.modern:
            self.slab((x0 + 0.052, x1 - 0.052), (y0 + 0.062, y1 - 0.062), (under - 0.08, under), "wood", "xXyY")
        return self.at(z=top)

    def carcass(self, x: Extent, y: Extent, top: float, material: str = "wood", lid: str = "") -> "Joiner":
        """A closed case on a plinth, 3 cm short of its front to leave room for doors. Returns the frame of its top."""
        (x0, x1), (y0, y1), lip = span(x), span(y), 0 if self.powered else 0.015
        if self.fine:
            self.slab(
                (x0, x1 - 0.07 * self.powered - lip), (y0, y1), (0, 0.08), "dark" if self.powered else "wood", "xXyYZ"
            )
            self.slab((x0, x1 - 0.03), (y0 + lip, y1 - lip), (0.08, top - 0.035), material)
        self.slab(x, y, (top - 0.035 if self.fine else 0, top), (lid if self.fine else "") or material)
        return self.at(z=top)

    def fronts(self, x: float, y: Extent, z: Span, across: int = 1, up: int = 1, material: str = "wood") -> None:
        """Doors side by side, or drawers one above another, on a `carcass` whose front is at `x`."""
        back, gap = x - 0.03, 0.006 if self.powered else 0.025
        self.patch(back + 0.002, y, z, "dark" if self.powered else material)
        for (number, (y0, y1)), (z0, z1) in product(
            enumerate(parts(y, across, gap)), parts(z, up, gap if up == 1 else 0.01)
        ):
            if self.period:
                self.at(back, pitch=-90).tapered((-z1, -z0), (y0, y1), (0.003, 0.016), (0, 0.025), material)
            else:
                self.slab((back, back + 0.014), (y0, y1), (z0, z1), material, "X" if self.powered else "XyYZ")
            is_drawer = z1 - z0 < 0.38
            grip = (y0 + y1) / 2 if is_drawer else y0 + 0.05 if number % 2 else y1 - 0.05
            level = (z0 + z1) / 2 if is_drawer or z1 > 1.3 else z1 - 0.12
            wide, high = (self.by_set(0.035, 0.035, 0.09, 0.1), 0.012)[:: 1 if is_drawer else -1]
            handle = self.by_set("metal", "metal", "metal", "glow")
            self.patch(x - 0.008, (grip - wide, grip + wide), (level - high, level + high), handle)
            for strap in (z0 + 0.12, z1 - 0.16) * (self.rustic and not is_drawer):
                hinge, way = (y1, -1) if number % 2 else (y0, 1)
                self.patch(back + 0.016, (hinge, hinge + 0.55 * way * (y1 - y0)), (strap, strap + 0.035), "metal")

    def shelving(
        self, x: Span, w: float, z: Span, count: int, material: str = "wood", backed: bool = True
    ) -> list["Joiner"]:
        """Open at the front. Returns the frame of each shelf, from the lowest."""
        levels = np.linspace(z[0] + 0.04, z[1], count + 1).tolist()
        for side in (-1, 1):
            self.slab(x, (side * w, side * (w - 0.03)), z, material)
        if backed:
            self.slab((x[0], x[0] + 0.015), w - 0.03, z, "dark" if self.future else material, "xX")
        for level in levels:
            self.slab(
                (x[0] + 0.002, x[1] - 0.008),
                w - 0.03,
                (level - 0.035, level - 0.001),
                material,
                "XzZ" + "x" * (not backed),
            )
        if self.future:
            self.patch(x[1] - 0.005, w - 0.06, (z[1] - 0.026, z[1] - 0.012), "glow")
        return [self.at(z=level) for level in levels[:-1]]


def furniture(draw: Callable[[Joiner, float, float], None]) -> Callable[[MeshBuilder, Spec], None]:
    """Makes a builder of a function that is given half the item's depth and half its width."""

    @wraps(draw)
    def builder(mesh: MeshBuilder, spec: Spec) -> None:
        entry, style = ENTRIES[spec.entry.name], spec.style
        if entry.minor and not style.detailed:
            return
        draw(joiner := Joiner(mesh), entry.size[0] / 2, entry.size[1] / 2)
        if not entry.minor and not mesh.hulls:
            mesh.collide(bulk_of(mesh.solids))
        dyes = dict(zip(("cloth", "accent"), cloths_of(style.name)[:: -1 if joiner.other else 1], strict=True))
        mesh.solids = [
            solid._replace(material=furniture_role(palette_of(style.name), dyes.get(solid.material, solid.material)))
            for solid in trimmed(mesh.solids, entry.mount == "floor", style.detailed)
        ]

    return builder
