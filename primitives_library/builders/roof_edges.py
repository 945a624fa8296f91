"""What edges a facet of a roof: its eaves and verges."""

import math

import numpy as np

from ...engine.looks.variants import Variant
from .brackets import brackets
from .frames import rectangle
from .mesh import Span
from .slopes import Slope, is_soft
from .unseen import Unseen


def eaves(facet: Slope) -> None:
    spec, edge, low = facet.spec, facet.edge, facet.under(facet.edge)
    style, wall = spec.style, -facet.run - spec.face
    if facet.roofing.relief == "turf":
        # A board keeps the sods from sliding off.
        facet.strip(rectangle((edge - 0.15, edge - 0.102), (low - 0.02, low + 0.16)), "timber")
    if style.eaves == "gutter" and not is_soft(spec):
        gutter = [(0, 0), (-0.08, 0), (-0.12, 0.05), (-0.12, 0.11), (0, 0.1)]
        facet.strip([(edge + x, low + z) for x, z in gutter], "timber")
    for y in (
        facet.lines(1.3 if style.spare else 0.85)
        if style.eaves == "rafters" and facet.roofing.relief != "thatch"
        else ()
    ):
        outer, inner = facet.extent(y)
        outer, inner = max(outer, edge + 0.04), min(inner, -facet.run)
        if inner - outer > 0.1:
            xs = facet.stations(outer, inner)
            section = [(x, facet.under(x) + 0.01) for x in xs] + [(x, facet.under(x) - 0.11) for x in xs[::-1]]
            with facet.mesh.hiding(Unseen.FRONT | Unseen.UPSIDE):
                facet.strip(section, "timber", (y - 0.04, y + 0.04))
    if style.cornice in ("dentils", "brackets", "bracket sets") and wall - facet.start > 0.12:

        def soffit(out: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return wall - out, np.array([facet.under(wall - each) for each in out])

        brackets(facet.mesh, facet.length, wall - facet.start, soffit, "trim")


def _purlin_ends(facet: Slope, y: Span) -> None:
    """They carry the verge out from the gable."""
    steep, is_ridge = min(math.hypot(1, facet.slope), 2.5), Variant.RIDGE in facet.spec.variant
    for x in (0.0, *[facet.run - 0.07] * is_ridge, *[0.1 - facet.run] * facet.has_eave)[facet.run < 0.9 :]:
        section = [(at, facet.under(at)) for at in (x - 0.07, x + 0.07)]
        section += [(at, facet.under(x) - 0.14 * steep - 0.04) for at in (x + 0.07, x - 0.07)]
        with facet.mesh.hiding(Unseen.UPSIDE):
            facet.strip(section, "timber", y)


def bargeboard(facet: Slope, which: int) -> None:
    """Under the verge on one side. Those of the two slopes of a gable lie at different depths, and so can cross."""
    spec, run, edge, out = facet.spec, facet.run, facet.edge, 2 * which - 1
    kind, y, soft = spec.style.verge, facet.side(0, which), is_soft(spec)
    if facet.roofing.relief == "thatch":
        return
    deep, xs = (
        0.1 * min(math.hypot(1, facet.slope), 2.5),
        facet.stations(edge - 0.07 * facet.has_eave, run),
    )
    top = [(x, facet.top(x) + (0.055 if not soft else -0.12)) for x in xs[::-1]]
    lower = [(x, facet.under(x) - deep) for x in xs]
    if kind == "carved":
        teeth = np.linspace(facet.start, run, 3 * max(2, round(math.hypot(run, facet.rise) / 0.32)) + 1)
        lower = [lower[0], *((x, facet.under(x) - deep * (0.6 + 1.3 * (n % 3 > 0))) for n, x in enumerate(teeth))]
        lower = lower[facet.start == edge :]
    span = (y - (0.03 + 0.004 * out) * out, y + (0.05 + 0.11 * soft + 0.004 * out) * out)
    facet.strip([*lower, *top], "timber", span)
    if spec.style.eaves == "rafters" or kind == "carved":
        _purlin_ends(facet, (out * facet.length, y - 0.02 * out))
    if kind == "raking":
        line = [*top[:-1], (top[-1][0] - 0.02, top[-1][1])]
        crown = [(x, z - 0.12) for x, z in line[::-1]] + [(x, z + 0.01) for x, z in line]
        facet.strip(crown, "timber", (span[1], y + (0.13 + 0.004 * out) * out))
    if kind == "crossed" and Variant.RIDGE in spec.variant:
        way = np.array([1, facet.slope]) / math.hypot(1, facet.slope)
        horn = [(0, 0), (0.6, 0), (0.85, -0.1), (1.0, -0.36), (0.78, -0.27), (0.55, -0.2), (0, -0.22)]
        points = top[0] + np.array(horn) @ [way, way[::-1] * [-1, 1]]
        facet.strip(points.tolist(), "timber", (span[0] + 0.01 * out, span[1] + 0.012 * out))
