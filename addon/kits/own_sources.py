"""Reading an own kit's meshes: from a folder of files, a .blend file or a collection."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...engine.errors import MansardError
from ...primitives_library.own_kits.specimen import CLEAR, Specimen
from ..export.merging import nodes_of
from ..scene.evaluated import boolean_operands, instances_shown, transformed
from ..scene.mesh_import import MESH_SUFFIXES, append_objects, has_shape, import_meshes, values_of
from ..scene.new_data import temporary_scene
from .marks import stem_of
from .own_materials import colour_named, decode_picked_colours, feeding

STAMP_KEY = "mansard_stamp"

# Of one mesh in several formats, the first of these that can be read is taken.
_PREFERRED = (".glb", ".gltf", ".blend", ".fbx", ".obj")
_GREY = (0.6, 0.6, 0.6)
_TEXELS = 64
_MUCH = 0.3  # of a picture, over which a triangle takes its mean colour
_ATLAS = 0.8  # of a kit's meshes, that have one picture as their only material


class Sourced(NamedTuple):
    name: str
    members: list[Any]  # its objects, in an order that lasts
    pivot: Any


def stamp_of(source: Path, mesh: str) -> str | None:
    """When the file that holds a mesh was last changed; None if it is gone."""
    file = source if source.suffix.lower() == ".blend" else source / mesh
    return str(file.stat().st_mtime_ns) if file.exists() else None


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


def _in_order(objects: list[Any]) -> list[Any]:
    return sorted(objects, key=lambda each: (stem_of(each.name), *each.location))


def _files_in(folder: Path) -> list[list[str]]:
    """Those that differ only in their format are listed together."""
    alike: dict[Path, list[Path]] = {}
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in MESH_SUFFIXES and path.is_file() and not path.name.startswith("."):
            alike.setdefault(Path(path.stem), []).append(path.relative_to(folder))
    groups = []
    for paths in alike.values():
        paths.sort(key=lambda path: (*_PREFERRED, path.suffix.lower()).index(path.suffix.lower()))
        formats = Counter(path.suffix.lower() for path in paths)
        # Files of one name and format, in two folders, are two meshes.
        groups += [[path] for path in paths] if max(formats.values()) > 1 else [paths]
    return [[path.as_posix() for path in paths] for paths in groups]


def _from_folder(folder: Path, names: Iterable[str] | None, skipped: list[str]) -> Iterator[Sourced]:
    if not folder.is_dir():
        raise MansardError(f"The kit's meshes should be in {folder}, and there is no such folder")
    for choices in _files_in(folder) if names is None else ([name] for name in names):
        for name in choices:
            try:
                objects = import_meshes(folder / name)
            except MansardError as error:
                if names is not None:
                    raise
                cause = str(error).removeprefix(f"Cannot read {folder / name}: ").removeprefix("Error: ")
                skipped.append(f"{name}: " + cause.removesuffix(f" '{(folder / name).resolve()}'"))
            else:
                if name.lower().endswith(".obj"):
                    decode_picked_colours(objects)
                yield Sourced(name, _in_order(objects), (0, 0, 0))
                break


def sourced(source: Path, names: Iterable[str] | None = None, skipped: list[str] | None = None) -> Iterator[Sourced]:
    """Import a kit's meshes into the current scene. Unless they are named, unreadable files are noted in `skipped`."""
    if source.suffix.lower() != ".blend":
        yield from _from_folder(source, names, [] if skipped is None else skipped)
        return
    try:
        appended = append_objects(str(source))
    except OSError as error:
        raise MansardError(f"Cannot read the kit's meshes from {source}") from error
    families, wanted = _families(list(appended.values())), None if names is None else set(names)
    for name, top in appended.items():
        if not top.parent and (not top.hide_viewport if wanted is None else name in wanted) and top.name in families:
            if top.hide_viewport:  # but asked for by name
                top.hide_viewport = False
                bpy.context.view_layer.update()  # type: ignore[union-attr]
            yield Sourced(name, _in_order(families[top.name]), top.matrix_world.translation.copy())


class _Reader:
    """Meshes as specimens. It reads each picture once."""

    def __init__(self) -> None:
        self._pictures: dict[str, np.ndarray | None] = {}
        self.textured: set[str] = set()
        self.missing: set[str] = set()  # pictures that give a material its colour

    def _picture(self, image: Any) -> np.ndarray | None:
        key = image.filepath or f"{stem_of(image.name)} {image.packed_file and image.packed_file.size}"
        if key not in self._pictures:
            width, height = image.size
            image.pixels.foreach_get(pixels := np.empty(width * height * image.channels, np.float32))
            steps = max(height // _TEXELS, 1), max(width // _TEXELS, 1)
            small = pixels.reshape(height, width, image.channels)[:: steps[0], :: steps[1]]
            if (
                image.channels == 4 and (opaque := small[..., 3] > 0.5).any()
            ):  # what is cut out has no colour of its own
                small[~opaque] = small[opaque].mean(axis=0)
            self._pictures[key] = small[..., :3] ** (1 if image.is_float else 2.2) if small.size else None
        return self._pictures[key]

    def _look(self, material: Any, uvs: np.ndarray) -> tuple[str, Any]:
        """Its swatch, and its colours for the (n, 3, 2) UVs of some triangles."""
        if not material:
            return "", _GREY
        shader = next((node for node in nodes_of(material.node_tree) if node.type == "BSDF_PRINCIPLED"), None)
        name = stem_of(material.name)
        if not shader:
            return name, material.diffuse_color[:3]
        base, alpha = shader.inputs["Base Color"], shader.inputs["Alpha"]
        name = CLEAR * (alpha.default_value < 0.9 or "glass" in name.lower()) + name
        if not (image := next((each.image for each in feeding(base) if each.type == "TEX_IMAGE" and each.image), None)):
            return name, base.default_value[:3]
        if (picture := self._picture(image)) is None:
            self.missing.add(bpy.path.basename(image.filepath))
            return name, colour_named(name) or base.default_value[:3]
        self.textured.add(name)
        colours = picture[*(uvs.mean(axis=1) % 1 * 0.9999 * picture.shape[1::-1]).astype(int).T[::-1]]
        return name, np.where(
            np.ptp(uvs, axis=1).min(axis=1, keepdims=True) > _MUCH, picture.mean(axis=(0, 1)), colours
        )

    def _arrays(self, mesh: Any, materials: tuple[Any, ...]) -> tuple[np.ndarray, ...]:
        triangles = mesh.loop_triangles
        corners = values_of(mesh.vertices, "co", 3)[values_of(triangles, "vertices", 3, np.int32)]
        slots = values_of(triangles, "material_index", 1, np.int32)[:, 0].clip(max=max(len(materials) - 1, 0))
        uvs, loops = np.zeros((len(slots), 3, 2)), values_of(triangles, "loops", 3, np.int32)
        if mesh.uv_layers:
            uvs = np.nan_to_num(values_of(mesh.uv_layers[0].uv, "vector", 2)[loops])
        swatches, colours = np.full(len(slots), "", object), np.empty((len(slots), 3))
        for slot, material in enumerate(materials or (None,)):
            swatches[slots == slot], colours[slots == slot] = self._look(material, uvs[slots == slot])
        return corners, swatches, colours

    def specimen(self, name: str, members: list[Any], pivot: Any) -> Specimen | None:
        rows = [
            (
                transformed(corners.reshape(-1, 3), matrix).reshape(-1, 3, 3) - pivot,
                swatches,
                colours,
                np.full(len(corners), members.index(owner)),
            )
            for owner, (corners, swatches, colours), matrix in instances_shown(members, self._arrays)
        ]
        if not rows:
            return None
        corners, swatches, colours, numbers = map(np.concatenate, zip(*rows, strict=True))
        one = Specimen(name, corners, swatches.astype(str), colours, numbers)
        return one if len(corners) and np.isfinite(corners).all() and one.areas.any() else None

    def with_atlas_apart(self, specimens: list[Specimen]) -> list[Specimen]:
        """Where all share one picture, each of its colours counts as a material."""
        alone = Counter(each.swatches[0] for each in specimens if (each.swatches == each.swatches[0]).all())
        if not any(name in self.textured and count > _ATLAS * len(specimens) for name, count in alone.items()):
            return specimens

        def coded(colours: np.ndarray) -> np.ndarray:
            # By hue alone, since an atlas shades each colour from light to dark.
            hues = np.rint(colours / colours.max(axis=1, keepdims=True).clip(min=1e-3) * 3).astype(int)
            return np.char.mod("colour %03d", hues @ [100, 10, 1])

        return [replace(each, swatches=coded(each.colours)) for each in specimens]


def specimens_in(source: Any, skipped: list[str] | None = None, names: Iterable[str] | None = None) -> list[Specimen]:
    """Of a folder, a .blend file or a collection."""
    reader, frame = _Reader(), bpy.context.scene.frame_current  # type: ignore[union-attr]
    found: list[Specimen | None] = []
    # In a scene of its own, since a kit's collection is often hidden or excluded.
    with temporary_scene() as scene:
        if isinstance(source, Path):
            for each in sourced(source, names, skipped):
                found.append(reader.specimen(*each))
                if source.is_dir():  # or each import would go through all that came before
                    bpy.data.batch_remove(scene.objects[:])
        else:
            scene.frame_current, objects = frame, source.all_objects
            for member in objects[:]:
                scene.collection.objects.link(member)
            scene.view_layers[0].update()
            for name, family in _families(objects[:]).items():
                found.append(reader.specimen(name, _in_order(family), objects[name].matrix_world.translation))
    if skipped is not None:
        skipped += (f"{name}: this picture is missing, and a plain colour is used" for name in sorted(reader.missing))
    return reader.with_atlas_apart([each for each in found if each])
