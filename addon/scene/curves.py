"""The lines that an artist's curve, or a mesh of bare edges, stands for."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.errors import MansardError
from ...engine.streets.lines import chains
from .evaluated import transformed
from .mesh_import import objects_in, values_of

_BEZIER = ("co", "handle_left", "handle_right")
_STEPS = 24  # between two control points


def is_line(candidate: Any) -> bool:
    if candidate and candidate.type == "MESH":
        return bool(candidate.data.edges) and not candidate.data.polygons
    return bool(candidate) and candidate.type == "CURVE"


def _centre_lines(curve: Any) -> tuple[np.ndarray, np.ndarray]:
    """Of a bare copy: the artist may have given it a bevel, or a modifier that makes a road of it."""
    data = curve.copy()
    bare = bpy.data.objects.new("bare", data)
    try:
        data.dimensions, data.bevel_object, data.taper_object = "3D", None, None
        data.bevel_depth = data.extrude = data.offset = 0
        data.resolution_u = _STEPS
        mesh = bare.to_mesh()
        if mesh is None:
            return np.zeros((0, 3)), np.zeros((0, 2), int)
        return values_of(mesh.vertices, "co", 3), values_of(mesh.edges, "vertices", 2, np.int32)
    finally:
        bpy.data.batch_remove([bare, data])


def lines_of(holder: Any, metres: float) -> list[np.ndarray]:
    """(n, 2) points of each, in the world. `metres` are those in a unit of its scene."""
    if holder.type == "CURVE":
        vertices, edges = _centre_lines(holder.data)
    else:
        vertices, edges = (
            values_of(holder.data.vertices, "co", 3),
            values_of(holder.data.edges, "vertices", 2, np.int32),
        )
    points = transformed(vertices.astype(float), np.array(holder.matrix_world))[:, :2] * metres
    return [points[chain] for chain in chains(map(tuple, edges.tolist()))]


def controls_of(holder: Any) -> list[Any]:
    """All that decides its lines. Unlike those, reading it makes no data, which would have the view drawn again."""
    data = holder.data
    if holder.type == "MESH":
        return [values_of(data.vertices, "co", 3).round(3).tolist(), len(data.edges)]
    return [
        [
            (each.type, each.use_cyclic_u, each.use_endpoint_u, each.use_bezier_u, each.order_u),
            values_of(each.points, "co", 4).round(3).tolist(),
            *(values_of(each.bezier_points, name, 3).round(3).tolist() for name in _BEZIER),
        ]
        for each in data.splines
    ]


def lines_in(path: Path) -> list[np.ndarray]:
    """In metres: of a file's curves that are shown or, if it has none, of its bare edges."""
    with objects_in(path) as (objects, metres):
        shown = [each for each in objects if is_line(each) and each.visible_get()]
        chosen = [each for each in shown if each.type == "CURVE"] or shown
        lines = [line for each in sorted(chosen, key=lambda each: each.name) for line in lines_of(each, metres)]
    if not lines:
        raise MansardError(f"{path} shows no curve, and no mesh of edges alone")
    return lines
