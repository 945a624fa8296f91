"""What covers a facet of a roof."""

import math
from itertools import pairwise

import numpy as np

from ...engine.catalogue import turned
from ..textures import unit_of
from .mesh import Outline
from .roof_edges import eaves
from .slopes import Slope, is_domed, is_soft, is_solid
from .unseen import Unseen

_LIP = 0.035
_STEP = 0.8  # of a roof of masonry
_ROLL = [(-0.1, -0.02), (-0.062, 0.055), (0, 0.08), (0.062, 0.055), (0.1, -0.02)]
_PLAIN_ROLL = [(-0.11, -0.02), (0, 0.09), (0.11, -0.02)]
_SEAM = [(-0.016, -0.01), (0, 0.05), (0.016, -0.01)]
_GLAZING_BAR = [(-0.025, -0.08), (-0.025, 0.025), (0.025, 0.025), (0.025, -0.08)]


def _sheet(facet: Slope, low: float, high: float, lip: float = 0, is_laid: bool = True) -> None:
    """Laid on the boards, or else the roof's whole thickness."""
    bottom = [(x, facet.bed(x) if is_laid else facet.under(x)) for x in facet.stations(low, high)]
    top = [(x, facet.top(x) + lip * (high - x) / (high - low)) for x in facet.top_stations(low, high)]
    # The next course covers its upper edge, and the boards its underside, but for a lip over the eaves.
    unseen = Unseen.FRONT if high < facet.run else Unseen.NONE
    with facet.mesh.hiding(unseen | Unseen.UNDERSIDE if is_laid and low >= facet.edge else unseen):
        facet.strip(bottom + top[::-1], "roof")


def _ribs(facet: Slope, lines: np.ndarray, section: Outline, material: str) -> None:
    for y in lines:
        low, high = facet.extent(y)
        if high - low > 0.1:
            xs = facet.top_stations(low + (-0.045 if facet.has_eave and low == facet.edge else 0.001), high - 0.001)
            rings = [
                [(x, y + aside, facet.top(x) + up * min(math.hypot(1, facet.slope), 3)) for aside, up in section]
                for x in xs
            ]
            with facet.mesh.hiding(Unseen.UNDERSIDE | Unseen.FRONT if material == "roof" else Unseen.FRONT):
                facet.mesh.loft(np.array(rings), material, facet.uvs if material == "roof" else None)


def _meridians(facet: Slope, material: str) -> None:
    """Ribs toward the apex of a cone or dome."""
    apex_x, apex_y, _ = turned(np.array([*facet.spec.bend.corners[0][:2], 0]), -facet.mesh.turn % 4).tolist()
    if apex_x < facet.run - 0.1:  # it is a quarter of a one-cell cap
        apex_x, apex_y = facet.run, facet.side(facet.run, 0)
    xs = np.linspace(facet.edge, facet.run, 200)
    low, high = (np.interp(xs, xs[[0, -1]], [facet.side(x, which) for x in xs[[0, -1]]]) for which in (0, 1))
    for lean in (-0.75, -0.25, 0.25, 0.75):
        ys = apex_y + lean * (apex_x - xs)
        if len(inside := np.flatnonzero((ys > low) & (ys < high))) > 4:
            steep = min(math.hypot(1, facet.slope), 3)
            section = [(-0.06, -0.06 * steep), (0, 0.05 * steep), (0.06, -0.06 * steep)]
            ends = facet.top_stations(xs[inside[0]], xs[inside[-1]])
            rings = [[(x, apex_y + lean * (apex_x - x) + y, facet.top(x) + z) for y, z in section] for x in ends]
            facet.mesh.loft(np.array(rings), material)


def _glazing(facet: Slope) -> None:
    run, xs = facet.run, facet.top_stations(facet.edge, facet.run)
    facet.strip([*((x, facet.top(x) - 0.02) for x in xs), *((x, facet.top(x)) for x in xs[::-1])], "roof")
    # A kerb closes the gap over the wall, and a purlin crosses the middle.
    for middle, deep in ((-run, facet.lift + 0.03), (0, 0.1))[: 1 + facet.spec.style.detailed]:
        ends = (middle - 0.04, middle + 0.04)
        under = [(x, facet.top(x) - deep) for x in ends]
        facet.strip([*under, *((x, facet.top(x) + 0.02) for x in ends[::-1])], "trim")
    if facet.spec.is_curved:
        _meridians(facet, "trim")
    else:
        _ribs(facet, facet.lines(0.75 if facet.spec.style.detailed else 3), _GLAZING_BAR, "trim")


def _blanket(facet: Slope) -> None:
    """Thatch or turf: one thick coat, rounded at the eaves and verges."""
    run, edge, facet.mesh.smooth = facet.run, facet.edge, True
    low = facet.bed(edge)
    thick = facet.top(edge) - low
    section = [(x, facet.bed(x)) for x in facet.stations(edge, run)] + [(run, facet.top(run))]
    if facet.has_eave:
        nose = [(0.3, facet.top(edge + 0.3) - low), (0.08, facet.top(edge + 0.08) - low - 0.01)]
        nose += [(-0.05, 0.82 * thick), (-0.1, 0.5 * thick), (-0.075, 0.18 * thick)]
        section += [(-run, facet.top(-run))] * (-run > edge + 0.32) + [(edge + x, low + z) for x, z in nose]
    else:
        section.append((edge, facet.top(edge)))

    def ring(which: int, out: float, kept: float) -> list[tuple[float, float, float]]:
        floors = [facet.bed(x) for x, _ in section]
        return [
            (x, facet.side(x, which) + out * (2 * which - 1), floor + (z - floor) * kept)
            for (x, z), floor in zip(section, floors, strict=True)
        ]

    rounding = [(-0.12, 1.0), (0.02, 0.9), (0.11, 0.66), (0.14, 0.3)]
    left, right = (rounding if abs(side) > 1 else [(0.0, 1.0)] for side in facet.sides(0))
    rings = [*(ring(0, *step) for step in left[::-1]), *(ring(1, *step) for step in right)]

    def uvs(points: np.ndarray) -> np.ndarray:
        # A verge is unrolled sideways, so that it is not smeared.
        sunk = np.array([facet.top(x) - z for x, _, z in points]).clip(min=0) * (points[:, 0] > edge + 0.1)
        return facet.uvs(points + np.column_stack([0 * sunk, sunk * np.sign(points[:, 1]), sunk]))

    facet.mesh.loft(np.array(rings), "roof", uvs)


def cover(facet: Slope) -> None:
    run, edge, relief, coarse = facet.run, facet.edge, facet.roofing.relief, facet.spec.style.coarse
    if relief == "curtain":
        _glazing(facet)
        return
    if facet.roofing.relief == "masonry" and facet.spec.style.detailed and not is_domed(facet.spec):
        steps = np.linspace(-run, run, max(1, round(2 * facet.rise / _STEP)) + 1).tolist()
        for low, high in pairwise([edge, *steps[1:]]):
            _sheet(facet, low, high, 0.3 * (high - low) * facet.slope, is_laid=False)
        return
    if not facet.spec.style.detailed or is_solid(facet.spec):
        _sheet(facet, edge, run, is_laid=False)
        return
    xs = facet.stations(edge, run)
    with facet.mesh.hiding(Unseen.NONE if is_soft(facet.spec) else Unseen.UPSIDE):
        facet.strip([*((x, facet.under(x)) for x in xs), *((x, facet.bed(x)) for x in xs[::-1])], "timber")
    if facet.has_eave and not is_domed(facet.spec):
        eaves(facet)
    if is_soft(facet.spec):
        _blanket(facet)
    elif relief == "lapped" and not is_domed(facet.spec):
        pitch = 2 * run / facet.courses
        edges = np.arange(-math.ceil((-run - edge) / pitch - 0.2), facet.courses + 1) * pitch - run
        # Bending cuts every course into many faces.
        edges = edges[:: -4 if facet.spec.is_curved else -3 if facet.spec.bend.levels else -max(coarse, 1)][::-1]
        edges = edges if len(edges) > 1 else np.array([edge, run])
        edges[0] = edge - 0.04 * facet.has_eave
        for low, high in pairwise(edges.tolist()):
            _sheet(facet, low, high, _LIP * min(math.hypot(1, facet.slope), 2) / 1.4)
    else:
        _sheet(facet, edge - 0.04 * facet.has_eave, run)
        if facet.spec.is_curved and (relief == "seams" or (relief == "lapped" and is_domed(facet.spec))):
            _meridians(facet, "roof")
        elif relief in ("rolls", "seams") and not facet.spec.is_curved:
            facet.mesh.smooth |= relief == "rolls"
            lines = facet.lines(unit_of(facet.roofing)[0])
            roll = _PLAIN_ROLL if facet.spec.bend.levels or coarse > 1 else _ROLL
            _ribs(facet, lines, roll if relief == "rolls" else _SEAM, "roof")
