"""An own kit's mesh stretched to its piece's box: for an entry that has no measures, or a kit with no grid."""

import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.building.grid import Size
from ...engine.catalogue import CLASS_INDEX, IS_SLAB
from ...engine.errors import MansardError
from ...engine.own_kits.entries import Entry
from ...engine.shaping.bend import NO_BEND
from ...primitives_library.own_kits.fitting import fit_to_class
from ...primitives_library.own_kits.mapping import OwnKit
from ..export.merging import merged_mesh
from ..scene.evaluated import triangles_of
from ..scene.new_data import temporary_scene
from .keys import OFFICIAL_SIZE, Origin, size_of, sized, with_fields
from .marks import ASSET_KEY, Inspector, existing, mark
from .own_bends import bend_mesh
from .own_materials import share_materials
from .own_sources import STAMP_KEY, sourced, stamp_of


def _shrinkage(entry: Entry, size: Size) -> np.ndarray:
    """From the official cell, which meshes are fitted to."""
    run, width, rise, _, slab = np.divide(size, OFFICIAL_SIZE)
    if entry.fit == "scale":
        return np.full(3, width)
    return np.array([run, width, slab if IS_SLAB[CLASS_INDEX[entry.piece_class]] else rise])


def stretch_of(corners: np.ndarray, entry: Entry, cell: float, size: Size) -> np.ndarray:
    """The matrix that takes these triangles, about their pivot, to their class's box in a cell of this size."""
    return np.asarray(np.diag([*_shrinkage(entry, size), 1]) @ fit_to_class(corners, entry, cell).matrix)


def stretched_mesh(kit: OwnKit, entry: Entry, stand_in: Origin) -> Any:
    """For the place of this piece of ours. Bent ones are copies of the straight one."""
    size, bend = stand_in.size, stand_in.bend
    straight = _fitted_mesh(kit, entry, Size._make(bend.cell + size[len(bend.cell) :]))
    if bend == NO_BEND:
        return straight
    # It is made anew when its source has changed, and where it has a shoulder, with the stand-in's finish.
    made_of = f"{straight[ASSET_KEY]} {straight.get(STAMP_KEY)} {stand_in.kit if bend.shoulder else ''}"
    key = with_fields(sized(f"own_{zlib.crc32(made_of.encode()):x}", size), bend=bend)
    if not (mesh := existing(bpy.data.meshes, key)):
        bend_mesh(mesh := straight.copy(), stand_in)
        mark(mesh, key)
    return mesh


def _refitted(stem: str, entry: Entry, size: Size) -> Any:
    """From one that the file has for another size, when the kit's own files are gone."""
    keys = (key for each in bpy.data.meshes if (key := str(each.get(ASSET_KEY))).split("_")[:2] == stem.split("_"))
    if not (other := next(filter(None, (existing(bpy.data.meshes, key) for key in keys)), None)):
        return None
    mesh = other.copy()
    mesh.transform(Matrix.Diagonal([*np.divide(_shrinkage(entry, size), _shrinkage(entry, size_of(other) or size)), 1]))
    mark(mesh, sized(stem, size))
    return mesh


def _fitted_mesh(kit: OwnKit, entry: Entry, size: Size) -> Any:
    """Imported and fitted once for each file and size, and again if its source has changed since."""
    source = kit.source_of(entry)
    stem = f"own_{zlib.crc32(repr((source.resolve(), kit.cell, replace(entry, weight=1))).encode()):x}"
    key, stamp = sized(stem, size), stamp_of(source, entry.mesh)
    if mesh := existing(bpy.data.meshes, key):
        if stamp in (None, mesh.get(STAMP_KEY)):
            return mesh
        mesh[ASSET_KEY] = sized("outdated", size)
    if stamp is None and (mesh := _refitted(stem, entry, size)):
        return mesh
    keep: list[Any] = []
    with temporary_scene(keep):
        _, family, pivot = next(sourced(source, [entry.mesh]), ("", [], (0, 0, 0)))
        vertices, triangles = triangles_of(*family)
        try:
            stretch = stretch_of(vertices[triangles] - pivot, entry, kit.cell, size)
        except (MansardError, ValueError) as error:
            raise MansardError(f"The kit's mesh {entry.mesh!r} is not in {source}, or has no faces") from error
        fitted = stretch @ np.array(Matrix.Translation(pivot).inverted())
        mesh = merged_mesh(family, f"{Path(entry.mesh).stem}_{entry.piece_class}", fitted)
        share_materials(mesh, Inspector())
        mark(mesh, key)
        mesh[STAMP_KEY] = stamp
        keep.append(mesh)
    return mesh
