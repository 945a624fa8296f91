"""What covers a facet of a roof, and what edges it."""

import math
from itertools import pairwise

import numpy as np

from ...engine.looks.variants import Variant
from ..textures import unit_of
from .brackets import brackets
from .frames import rectangle
from .mesh import Outline
from .slopes import Slope, is_domed, is_soft, is_solid

_LIP = 0.035
_ROLL = [(-0.1, -0.02), (-0.062, 0.055), (0, 0.08), (0.062, 0.055), (0.1, -0.02)]
_SEAM = [(-0.016, -0.01), (0, 0.05), (0.016, -0.01)]
_GLAZING_BAR = [(-0.025, -0.08), (-0.025, 0.025), (0.025, 0.025), (0.025, -0.08)]


def _sheet(facet: Slope, low: float, high: float, lip: float = 0, is_laid: bool = True) -> None:
    """Laid on the boards, or else the roof's whole thickness."""
    bottom = [(x, facet.bed(x) if is_laid else facet.under(x)) for x in facet.stations(low, high)]
    top = [(x, facet.top(x) + lip * (high - x) / (high - low)) for x in facet.top_stations(low, high)]
    facet.strip(bottom + top[::-1], "roof")


def _ribs(facet: Slope, lines: np.ndarray, section: Outline, material: str) -> None:
    for y in lines:
        low, high = facet.extent(y)
        if high - low > 0.1:
            xs = facet.top_stations(low - 0.06 * (facet.has_eave and low == facet.edge), high)
            rings = [
                [(x, y + aside, facet.top(x) + up * min(math.hypot(1, facet.slope), 3)) for aside, up in section]
                for x in xs
            ]
            facet.mesh.loft(np.array(rings), material, facet.uvs if material == "roof" else None)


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
        # What lies below the top surface is unrolled, so that the cut ends are not smeared.
        sunk = np.array([facet.top(x) - z for x, _, z in points]).clip(min=0)
        at_eave = points[:, 0] < edge + 0.1
        return facet.uvs(points + np.column_stack([-sunk * at_eave, sunk * np.sign(points[:, 1]) * ~at_eave, 0 * sunk]))

    facet.mesh.loft(np.array(rings), "roof", uvs)


def _eaves(facet: Slope) -> None:
    spec, edge, low = facet.spec, facet.edge, facet.under(facet.edge)
    style, wall = spec.style, -facet.run - spec.face
    if facet.roofing.relief == "turf":
        # A board keeps the sods from sliding off.
        facet.strip(rectangle((edge - 0.13, edge - 0.002), (low - 0.02, low + 0.16)), "timber")
    if style.eaves == "gutter" and not is_soft(spec):
        gutter = [(0, 0), (-0.08, 0), (-0.12, 0.05), (-0.12, 0.11), (0, 0.1)]
        facet.strip([(edge + x, low + z) for x, z in gutter], "timber")
    for y in facet.lines(0.6) if style.eaves == "rafters" else ():
        outer, inner = facet.extent(y)
        outer, inner = max(outer, edge + 0.04), min(inner, -facet.run)
        if inner - outer > 0.1:
            xs = facet.stations(outer, inner)
            section = [(x, facet.under(x) + 0.01) for x in xs] + [(x, facet.under(x) - 0.11) for x in xs[::-1]]
            facet.strip(section, "timber", (y - 0.04, y + 0.04))
    if style.cornice in ("dentils", "brackets", "bracket sets") and wall - facet.start > 0.12:

        def soffit(out: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return wall - out, np.array([facet.under(wall - each) for each in out])

        brackets(facet.mesh, facet.length, wall - facet.start, soffit, "trim")


def cover(facet: Slope) -> None:
    run, edge, relief = facet.run, facet.edge, facet.roofing.relief
    if relief == "curtain":
        xs = facet.top_stations(edge, run)
        facet.strip([*((x, facet.top(x) - 0.02) for x in xs), *((x, facet.top(x)) for x in xs[::-1])], "roof")
        # A kerb closes the gap over the wall.
        kerb = (-run - 0.04, -run + 0.04)
        facet.strip(
            [*((x, facet.ideal(x) - 0.03) for x in kerb), *((x, facet.top(x) + 0.02) for x in kerb[::-1])], "trim"
        )
        _ribs(facet, facet.lines(0.75) if facet.spec.style.detailed else facet.lines(3), _GLAZING_BAR, "trim")
        return
    if not facet.spec.style.detailed or is_solid(facet.spec):
        _sheet(facet, edge, run, is_laid=False)
        return
    xs = facet.stations(edge, run)
    facet.strip([*((x, facet.under(x)) for x in xs), *((x, facet.bed(x)) for x in xs[::-1])], "timber")
    if facet.has_eave and not is_domed(facet.spec):
        _eaves(facet)
    if is_soft(facet.spec):
        _blanket(facet)
    elif relief == "lapped":
        pitch = 2 * run / facet.courses
        edges = np.arange(-math.ceil((-run - edge) / pitch - 0.2), facet.courses + 1) * pitch - run
        edges[0] = edge - 0.04 * facet.has_eave
        for low, high in pairwise(edges.tolist()):
            _sheet(facet, low, high, _LIP * min(math.hypot(1, facet.slope), 2) / 1.4)
    else:
        _sheet(facet, edge - 0.04 * facet.has_eave, run)
        if relief in ("rolls", "seams"):
            facet.mesh.smooth |= relief == "rolls"
            lines = facet.lines(unit_of(facet.roofing)[0])
            _ribs(facet, lines, _ROLL if relief == "rolls" else _SEAM, "roof")


def bargeboard(facet: Slope, which: int) -> None:
    """Under the verge on one side. Those of the two slopes of a gable lie at different depths, and so can cross."""
    spec, run, edge, out = facet.spec, facet.run, facet.edge, 2 * which - 1
    kind, y, soft = spec.style.verge, facet.side(0, which), is_soft(spec)
    if facet.roofing.relief == "thatch":
        return
    deep, xs = 0.1 * min(math.hypot(1, facet.slope), 2.5), facet.stations(edge - 0.07, run)
    top = [(x, facet.top(x) + (0.055 if not soft else -0.12)) for x in xs[::-1]]
    lower = [(x, facet.under(x) - deep) for x in xs]
    if kind == "carved":
        teeth = np.linspace(facet.start, run, 3 * max(2, round(math.hypot(run, facet.rise) / 0.25)) + 1)
        lower = [lower[0], *((x, facet.under(x) - deep * (0.6 + 1.3 * (n % 3 > 0))) for n, x in enumerate(teeth))]
        lower = lower[facet.start == edge :]
    span = (y - 0.03 * out, y + (0.05 + 0.11 * soft + 0.004 * out) * out)
    facet.strip([*lower, *top], "timber", span)
    if kind == "raking":
        line = [*top[:-1], (top[-1][0] - 0.02, top[-1][1])]
        crown = [(x, z - 0.12) for x, z in line[::-1]] + [(x, z + 0.01) for x, z in line]
        facet.strip(crown, "timber", (span[1], y + 0.13 * out))
    if kind == "crossed" and Variant.RIDGE in spec.variant:
        way = np.array([1, facet.slope]) / math.hypot(1, facet.slope)
        horn = [(0, 0), (0.6, 0), (0.85, -0.1), (1.0, -0.36), (0.78, -0.27), (0.55, -0.2), (0, -0.22)]
        points = top[0] + np.array(horn) @ [way, way[::-1] * [-1, 1]]
        facet.strip(points.tolist(), "timber", (span[0] + 0.01 * out, span[1] + 0.012 * out))
