"""The geometry of one facet of a roof, which rises toward +x."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...engine.looks.materials import Material
from ...engine.looks.variants import Variant
from ...engine.shaping.roofs import skin_of
from ..textures import unit_of, units_in_texture
from .masonry import CORNICE_PROUD
from .mesh import MeshBuilder, Outline, Span
from .spec import Spec
from .unseen import Unseen
from .uvs import along

# Well below the tiles, or a distant viewport's depth buffer would let the boards show through.
_BOARDS = 0.03
_FASCIA = 0.17
_LOWEST_EAVE = 0.42  # below the wall's top, so as to clear the door of a low storey
_THICKNESS = {"thatch": 0.22, "turf": 0.08}  # beyond that of tiles
_FLARE = 0.55  # of the roof's slope


def is_solid(spec: Spec) -> bool:
    """Whether the roof is of masonry, which has no eaves, verges or hips."""
    return spec.style.material("roof").family in ("stone", "marble", "brick", "adobe", "plaster", "concrete")


def is_domed(spec: Spec) -> bool:
    return any(scale != 1 for _, _, scale, _ in spec.bend.levels)


def _is_glazed(spec: Spec) -> bool:
    return spec.style.material("roof").relief == "curtain"


def _has_eaves(spec: Spec) -> bool:
    return not (is_solid(spec) or is_domed(spec) or _is_glazed(spec))


def is_soft(spec: Spec) -> bool:
    return spec.style.material("roof").relief in _THICKNESS


def is_coped(spec: Spec) -> bool:
    """Whether gables rise above the roof. If not, the roof runs out over them."""
    verge = spec.style.verge
    return (
        verge in ("stepped", "curved") or (verge == "coped" and not is_soft(spec)) or is_solid(spec) or _is_glazed(spec)
    )


def lift_of(spec: Spec, slope: float) -> float:
    """How far the tiles lie above the piece's ideal surface."""
    clear = skin_of(spec.size, slope)
    return clear + _THICKNESS.get(spec.style.material("roof").relief, 0) * math.hypot(1, min(slope, 2))


def eave_slope(spec: Spec, slope: float) -> float:
    return slope * (_FLARE if spec.style.flared and _has_eaves(spec) else 1)


def overhang_of(spec: Spec, slope: float) -> float:
    """From the grid line, to where the underside stops falling."""
    wanted = min(spec.face + spec.style.overhang * _has_eaves(spec), _LOWEST_EAVE / eave_slope(spec, slope))
    return max(wanted, (spec.face + CORNICE_PROUD + 0.02) * min(1, 2.5 / slope))


def reach_of(spec: Spec, slope: float) -> float:
    """To the very edge. The top runs on over a level soffit until the roof is no thicker than its fascia."""
    edge = _FASCIA + 1.2 * _THICKNESS.get(spec.style.material("roof").relief, 0)
    return overhang_of(spec, slope) + min(0.25, max(lift_of(spec, slope) - edge, 0.01) / eave_slope(spec, slope))


@dataclass(frozen=True)
class Slope:
    mesh: MeshBuilder
    spec: Spec
    run: float
    length: float
    rise: float
    sides: Callable[[float], Span]  # its two edges at each x, with both in halves of the piece

    @cached_property
    def roofing(self) -> Material:
        return self.spec.style.material("roof")

    @property
    def slope(self) -> float:
        return self.rise / self.run

    @cached_property
    def has_eave(self) -> bool:
        return Variant.EAVE in self.spec.variant

    @cached_property
    def lift(self) -> float:
        return lift_of(self.spec, self.slope)

    @cached_property
    def start(self) -> float:
        return -self.run - overhang_of(self.spec, self.slope) * self.has_eave

    @cached_property
    def edge(self) -> float:
        return -self.run - reach_of(self.spec, self.slope) * self.has_eave

    @cached_property
    def courses(self) -> int:
        return 2 * math.ceil(math.hypot(self.run, self.rise) / unit_of(self.roofing)[1])

    @cached_property
    def _kink(self) -> float:
        return self.slope - eave_slope(self.spec, self.slope)

    @cached_property
    def _widest(self) -> float:
        past = (reach_of(self.spec, self.rise / self.length) + 0.06) * self.has_eave
        return max(self.length + past, max(map(abs, self.sides(0))) * self.length)

    @cached_property
    def joints(self) -> Unseen:
        """In a large building, what crosses the facet has no ends where the next piece carries it on."""
        has_verge = self.spec.variant & (Variant.LEFT_VERGE | Variant.RIGHT_VERGE)
        return Unseen.CAPS if self.spec.style.coarse > 1 and self.spec.style.detailed and not has_verge else Unseen.NONE

    def ideal(self, x: float) -> float:
        return x * self.slope + self._kink * max(-self.run - x, 0)

    def top(self, x: float) -> float:
        return self.ideal(x) + self.lift

    def under(self, x: float) -> float:
        return self.ideal(max(x, self.start))

    def bed(self, x: float) -> float:
        """What the covering lies on. Over the soffit the boards thicken into a fascia."""
        if x >= self.start or is_soft(self.spec):
            return self.under(x) + _BOARDS
        if x <= self.edge:
            return self.top(x) - 0.045
        return float(np.interp(x, (self.edge, self.start), (self.bed(self.edge), self.bed(self.start))))

    def stations(self, low: float, high: float) -> list[float]:
        """From one x to another, with those between at which a surface turns."""
        turns = sorted({self.edge, self.start, -self.run if self._kink else self.start})
        return [low, *(x for x in turns if low + 1e-4 < x < high - 1e-4), high]

    def top_stations(self, low: float, high: float) -> list[float]:
        return [low, -self.run, high] if self._kink and low + 1e-4 < -self.run < high - 1e-4 else [low, high]

    def side(self, x: float, which: int) -> float:
        return min(max(self.sides(x / self.run)[which] * self.length, -self._widest), self._widest)

    def extent(self, y: float) -> Span:
        """The x's between which the facet covers a line up its slope."""
        low, high = self.edge, self.run
        for sign, at_0, at_1 in zip((1, -1), self.sides(0), self.sides(1), strict=True):
            # Inside where room >= x * gain.
            room, gain = sign * (y - at_0 * self.length), sign * (at_1 - at_0) * self.length / self.run
            if gain:
                low, high = (low, min(high, room / gain)) if gain > 0 else (max(low, room / gain), high)
            elif room < 0:
                return low, low
        return low, high

    def lines(self, pitch: float) -> np.ndarray:
        """The y's of lines up the slope, about this far apart. They carry on into any overhang."""
        count = max(1, round(2 * self.length / pitch))
        step = 2 * self.length / count
        extra = math.ceil((self._widest - self.length) / step)
        return (np.arange(-extra, count + extra) + 0.5) * step - self.length

    def uvs(self, points: np.ndarray) -> np.ndarray:
        # What lies under the surface counts as further down it, or the ends of tiles would have no area.
        x, top = (
            points[:, 0],
            self.slope * points[:, 0] + self._kink * (-self.run - points[:, 0]).clip(min=0) + self.lift,
        )
        x = x + (points[:, 2] - top).clip(max=0) / math.hypot(1, self.slope)
        up = x / self.run * self.courses / 2 / units_in_texture(self.roofing)[1]
        up = up if self.roofing.unit else x * math.hypot(1, self.slope) / self.roofing.span
        return np.column_stack([along(self.roofing, 0, points[:, 1], 2 * self.length), up])

    def strip(self, section: Outline, material: str, y: Span | None = None) -> None:
        """An (x, z) section, across the facet or between two y's."""
        # Two soffits cross in an inner corner.
        hair = 0.001 * (material != "roof" and not y)
        rings = [
            [(x, y[which] if y else self.side(x, which), z + hair * which) for x, z in section] for which in (0, 1)
        ]
        # The grain runs along a board: level, or up the slope.
        grain = np.array([(-self.slope, math.hypot(1, self.slope)), (1, 0), (1, 0)] if y else [(1, 0), (0, 1), (1, 0)])
        with self.mesh.hiding(Unseen.NONE if y else self.joints):
            self.mesh.loft(np.array(rings), material, self.uvs if material == "roof" else lambda points: points @ grain)
