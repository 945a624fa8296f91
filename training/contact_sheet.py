"""Quick drawings of buildings from their idealised surfaces, with no need of Blender."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from ..engine.building.pieces import Pieces
from ..engine.catalogue import PIECE_CLASSES, Tag
from ..engine.files import replacing

_COLUMNS = 6
# Rows: right, up and toward the viewer, who stands before the front.
_VIEW = np.array([(0.85, -0.53, 0), (-0.26, -0.42, 0.87), (0.46, 0.74, 0.5)])
_LIGHT = np.array([0.25, 0.6, 0.76])
# A class takes the first whose tags it has.
_COLOURS = {
    **{Tag.ROOF: "#d4603f", Tag.SLAB: "#c4c4c0", Tag.DOOR: "#7a4a22", Tag.STAIR: "#4fa35a", Tag.WINDOW: "#8fb4d9"},
    **{Tag.WALL | Tag.RAIL: "#b9a37c", Tag.BALCONY: "#5b5b66", Tag.RAIL: "#ffffff", Tag(0): "#f3e2bf"},
}


def _colour(piece_class: int) -> tuple[float, float, float]:
    return to_rgb(next(colour for tags, colour in _COLOURS.items() if tags in PIECE_CLASSES[piece_class].tags))


def _drawing(pieces: Pieces) -> PolyCollection:
    faces = []
    for piece_class, position, matrix in zip(pieces.classes, pieces.positions, pieces.matrices(), strict=True):
        for polygon in PIECE_CLASSES[piece_class].surface:
            corners = np.array(polygon) @ matrix.T + position
            normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
            shade = 0.6 + 0.4 * abs(normal @ _LIGHT) / np.linalg.norm(normal)
            faces.append((corners @ _VIEW.T, np.multiply(_colour(piece_class), shade)))
    faces.sort(key=lambda face: face[0][:, 2].mean())
    outlines, colours = [corners[:, :2] for corners, _ in faces], [colour for _, colour in faces]
    return PolyCollection(outlines, facecolors=colours, edgecolors="#00000040", linewidths=0.3)


def write_contact_sheet(path: Path, buildings: Sequence[tuple[str, Pieces]]) -> None:
    rows = -(-len(buildings) // _COLUMNS)
    figure = Figure(figsize=(3 * _COLUMNS, 2.6 * rows), layout="constrained")
    for place, (title, pieces) in enumerate(buildings, 1):
        axes = figure.add_subplot(rows, _COLUMNS, place, aspect="equal")
        axes.add_collection(_drawing(pieces))
        axes.autoscale()
        axes.set_axis_off()
        axes.set_title(title, fontsize=8, parse_math=False)
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=100)
