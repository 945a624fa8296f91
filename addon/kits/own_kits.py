"""An artist's own kit: reading its meshes, guessing a mapping, and fitting them as Blender data."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.building.grid import Size
from ...engine.catalogue import CLASS_INDEX, IS_SLAB
from ...engine.errors import MansardError
from ...engine.output_guard import is_free, require_free, require_writable
from ...engine.shaping.bend import NO_BEND
from ...primitives_library import Kit
from ...primitives_library.own_kits.fitting import classes_named, fit_to_class, guess_cell, guess_entries
from ...primitives_library.own_kits.mapping import Entry, OwnKit, require_kit_name, write_kit
from ..export.blender_files import written_by_blender
from ..export.merging import merged_mesh
from ..scene.evaluated import boolean_operands, triangles_of
from ..scene.mesh_import import MESH_SUFFIXES, append_objects, has_shape, import_meshes
from ..scene.new_data import temporary_scene
from .keys import OFFICIAL_SIZE, Origin, size_of, sized, with_fields
from .marks import ASSET_KEY, existing, mark
from .own_bends import bend_mesh

_STAMP = "mansard_stamp"


def _families(objects: list[Any]) -> dict[str, list[Any]]:
    """Each object that has no parent among them, with its descendants.

    A saved kit does not know what the eye icon hid, so every Boolean operand counts as a cutter.
    """
    operands, known = boolean_operands(objects), set(objects)
    families = {
        top.name: [each for each in (top, *top.children_recursive) if has_shape(each) and each not in operands]
        for top in objects
        if top.parent not in known
    }
    return {name: family for name, family in families.items() if family}


def _corners(family: list[Any], pivot: Any = (0, 0, 0)) -> np.ndarray:
    vertices, triangles = triangles_of(*family)
    return vertices[triangles] - pivot


def _sourced(source: Path, names: Iterable[str] | None = None) -> Iterator[tuple[str, list[Any], Any]]:
    """Import a kit's meshes into the current scene. Yields each one's name, objects and pivot."""
    if source.suffix.lower() != ".blend":
        if not source.is_dir():
            raise MansardError(f"The kit's meshes should be in {source}, and there is no such folder")
        files = (
            path.relative_to(source).as_posix()
            for path in sorted(source.rglob("*"))
            if path.suffix.lower() in MESH_SUFFIXES
        )
        for name in names or (name for name in files if classes_named(Path(name).name)):
            if objects := import_meshes(source / name):
                yield name, objects, (0, 0, 0)
        return
    try:
        appended = append_objects(str(source))
    except OSError as error:
        raise MansardError(f"Cannot read the kit's meshes from {source}") from error
    families = _families(list(appended.values()))
    for name, top in appended.items():
        if not top.parent and (name in names if names else not top.hide_viewport) and top.name in families:
            if top.hide_viewport:  # but asked for by name
                top.hide_viewport = False
                bpy.context.view_layer.update()  # type: ignore[union-attr]
            yield name, families[top.name], top.matrix_world.translation


def _guessed(source: Path, meshes: dict[str, np.ndarray], cell: float | None) -> OwnKit:
    by_name = {name: corners for name, corners in meshes.items() if len(corners) and np.ptp(corners, axis=(0, 1)).any()}
    if not by_name:
        raise MansardError(f"No mesh in {source.name} is named like a wall, window, door, roof, floor or stair")
    cell = cell or guess_cell(by_name)
    return OwnKit(source, cell, guess_entries(by_name, cell))


def guess_kit(source: Path, cell: float | None = None) -> OwnKit:
    """From a folder of mesh files, or the objects of a .blend file."""
    with temporary_scene():
        return _guessed(source, {name: _corners(*rest) for name, *rest in _sourced(source)}, cell)


def guess_kit_of_collection(collection: Any, cell: float | None = None) -> OwnKit:
    """Its source is only a name until `save_kit` has written the objects out."""
    objects, source = collection.all_objects, bpy.context.scene
    # In a scene of its own, since a kit's collection is often hidden or excluded.
    with temporary_scene() as scene:
        scene.frame_current = source.frame_current  # type: ignore[union-attr]
        for each in objects[:]:
            scene.collection.objects.link(each)
        scene.view_layers[0].update()
        families = _families(objects[:])
        meshes = {name: _corners(family, objects[name].matrix_world.translation) for name, family in families.items()}
    return _guessed(Path(collection.name), meshes, cell)


def save_kit(kit: OwnKit, path: Path, collection: Any = None, guessed: bool = False) -> OwnKit:
    """A collection's objects go into a .blend file beside the mapping, under a name that holds no other work."""
    require_kit_name(path)
    if collection:
        require_writable(path)
        if guessed:
            require_free(path)
        names = (path.with_name(f"{path.stem}-meshes{f'-{n}' * (n > 1)}.blend") for n in count(1))
        free = (each for each in names if is_free(each) and each.resolve() != Path(bpy.data.filepath).resolve())
        kit = replace(kit, source=next(free))
        with written_by_blender(kit.source, derived=True) as scratch:
            bpy.data.libraries.write(str(scratch), set(collection.all_objects), path_remap="ABSOLUTE", compress=True)
    write_kit(kit, path, guessed)
    return kit


def make_kit(source: Any, path: Path | str, cell: float | None = None, stand_in: str = OwnKit.stand_in.name) -> OwnKit:
    """Guess a mapping for a folder, a .blend file or a collection, and save it."""
    if cell is not None and not 0 < cell < 1e6:
        raise MansardError("The kit's cell must be a width above zero")
    collection = source if isinstance(source, bpy.types.Collection) else None
    kit = guess_kit_of_collection(collection, cell) if collection else guess_kit(Path(source), cell)
    return save_kit(replace(kit, stand_in=Kit(stand_in)), Path(path), collection, guessed=True)


def _share_materials(mesh: Any) -> None:
    """Each imported file brings its own copy of the kit's plain colours."""
    for slot, material in enumerate(mesh.materials):
        nodes = material.node_tree.nodes if material and material.node_tree else ()
        images = [node.image for node in nodes if node.type == "TEX_IMAGE" and node.image]
        for image in images:
            if not image.packed_file and Path(bpy.path.abspath(image.filepath)).is_file():
                image.pack()
        if nodes and not images:
            values = [
                np.ravel(each.default_value).tolist()
                for n in nodes
                for each in n.inputs
                if hasattr(each, "default_value")
            ]
            key = f"own_{material.name.split('.')[0]}_{zlib.crc32(repr(values).encode()):x}"
            mesh.materials[slot] = existing(bpy.data.materials, key) or material
            mesh.materials[slot][ASSET_KEY] = key


def _shrinkage(entry: Entry, size: Size) -> np.ndarray:
    """From the official cell, which meshes are fitted to."""
    run, width, rise, _, slab = np.divide(size, OFFICIAL_SIZE)
    if entry.fit == "scale":
        return np.full(3, width)
    return np.array([run, width, slab if IS_SLAB[CLASS_INDEX[entry.piece_class]] else rise])


def own_mesh(kit: OwnKit, entry: Entry, stand_in: Origin) -> Any:
    """For the place of this piece of ours. Bent ones are copies of the straight one."""
    size, bend = stand_in.size, stand_in.bend
    straight = _fitted_mesh(kit, entry, Size._make(bend.cell + size[len(bend.cell) :]))
    if bend == NO_BEND:
        return straight
    # It is made anew when its source has changed, and where it has a shoulder, with the stand-in's finish.
    made_of = f"{straight[ASSET_KEY]} {straight.get(_STAMP)} {stand_in.kit if bend.shoulder else ''}"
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
    stem = f"own_{zlib.crc32(repr((kit.source.resolve(), kit.cell, replace(entry, weight=1))).encode()):x}"
    key, file = sized(stem, size), kit.file_of(entry)
    stamp = str(file.stat().st_mtime_ns) if file.exists() else None
    if mesh := existing(bpy.data.meshes, key):
        if stamp in (None, mesh.get(_STAMP)):
            return mesh
        mesh[ASSET_KEY] = sized("outdated", size)
    if stamp is None and (mesh := _refitted(stem, entry, size)):
        return mesh
    keep: list[Any] = []
    with temporary_scene(keep):
        _, family, pivot = next(_sourced(kit.source, [entry.mesh]), ("", [], (0, 0, 0)))
        try:
            fit = fit_to_class(_corners(family, pivot), entry, kit.cell)
        except (MansardError, ValueError) as error:
            raise MansardError(f"The kit's mesh {entry.mesh!r} is not in {kit.source}, or has no faces") from error
        fitted = np.diag([*_shrinkage(entry, size), 1]) @ fit.matrix @ np.array(Matrix.Translation(pivot).inverted())
        mesh = merged_mesh(family, f"{Path(entry.mesh).stem}_{entry.piece_class}", fitted)
        _share_materials(mesh)
        mark(mesh, key)
        mesh[_STAMP] = stamp
        keep.append(mesh)
    return mesh
