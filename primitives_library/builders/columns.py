"""A column of each kind, between its base and the beams that it carries."""

import numpy as np

from ...engine.looks.variants import Variant
from .mesh import MeshBuilder
from .spec import Spec

# For each turned kind: its sides, and (radius, metres) pairs up from its foot and down from its head.
_PROFILES = {
    "classical": (
        16,
        [(1.6, 0), (1.65, 0.05), (1.35, 0.08), (1.45, 0.12), (1.25, 0.17)],
        [(1.0, 0.34), (1.2, 0.3), (1.05, 0.26), (1.2, 0.14), (1.6, 0.02), (1.6, 0)],
    ),
    "round": (12, [(1.3, 0), (1.3, 0.07), (1.0, 0.11)], [(0.92, 0.14), (1.25, 0.06), (1.25, 0)]),
    "turned": (
        10,
        [(0.7, 0), (0.7, 0.75), (0.42, 0.82), (0.72, 0.98), (0.5, 1.25)],
        [(0.42, 0.55), (0.68, 0.48), (0.42, 0.42), (0.7, 0.34), (0.7, 0)],
    ),
    "clustered": (8, [(1.5, 0), (1.5, 0.12), (0.95, 0.22)], [(0.95, 0.28), (1.55, 0.08), (1.55, 0)]),
    "strut": (4, [(2.0, 0), (2.0, 0.1), (1.0, 0.6)], [(1.0, 0.7), (1.9, 0.1), (1.9, 0)]),
}
_HALF_WIDTHS = {"steel": 0.5, "post": 0.72}


def _braces(mesh: MeshBuilder, radius: float, head: float, reach: float) -> None:
    """Four short ones, since a column cannot tell which way its beams run."""
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        way = np.array([x, y, 0])
        start, end = way * radius / 2 + (0, 0, head - reach), way * reach + (0, 0, head + 0.04)
        mesh.bar(start, end, 0.04, 0.06, "column")


def shaft(mesh: MeshBuilder, spec: Spec, radius: float, base: float, head: float) -> None:
    kind = spec.style.column
    unit = min(spec.growth, (head - base) / 2.2)

    def block(half: float, low: float, high: float, material: str = "column") -> None:
        mesh.box((-half, half), (-half, half), (low, high), material)

    # One of a stack has a base only at the bottom, and a capital only at the top.
    has_base, has_capital = (flag not in spec.variant for flag in (Variant.JOINS_DOWN, Variant.JOINS_UP))
    neck = head - 0.1 * unit * has_capital
    if kind in _PROFILES:
        (sides, foot, capital), mesh.smooth = _PROFILES[kind], True
        whole = [(foot[-1][0], 0.0)]
        foot, capital = foot if has_base else whole, capital if has_capital else whole
        profile = [(r * radius, base + z * unit) for r, z in foot] + [(r * radius, neck - z * unit) for r, z in capital]
        mesh.lathe(0, 0, profile, sides, "column")
        half = 1.04 * radius * capital[-1][0]
    else:
        half = radius * _HALF_WIDTHS.get(kind, 1.5 if spec.style.bays == "fins" else 0.83)
        block(half, base, neck)
        half += 0.04
    if has_capital:
        block(half, neck, head)
    if kind == "clustered":
        for x, y in radius * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]):
            mesh.lathe(x, y, [(0.42 * radius, base + 0.05), (0.42 * radius, neck - 0.02)], 6, "column")
    elif kind == "strut":
        block(0.76 * radius, base + 0.9 * unit, base + 1.0 * unit, "glow")
    elif kind in ("post", "turned") and has_capital:
        _braces(mesh, radius, head, 0.36 * unit)
