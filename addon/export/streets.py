"""A whole street, with its road, as one file."""

from pathlib import Path
from typing import Any

from ...engine.streets.plan import Street
from ...primitives_library.export_options import ExportOptions
from ..scene.piece_objects import MIRROR
from ..scene.placement import nearby
from ..scene.road_objects import new_road
from .writers import export


def export_street(street: Street, path: Path, options: ExportOptions) -> None:
    def add_road(scene: Any) -> None:
        if street.surface and len(street.surface.slots):
            first = street.buildings[0].location
            shift = (nearby(first, scene) - first) * MIRROR
            new_road(street.surface._replace(vertices=street.surface.vertices + shift), scene.collection)

    export(street.buildings, path, options, add_road)
