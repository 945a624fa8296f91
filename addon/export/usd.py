"""USD files whose repeated meshes are instances, and whose levels of detail are variants. Blender writes neither."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import bpy

from ...engine.errors import MansardError
from .levels import LEVEL_KEY
from .textures import textures_beside

_WEARS, _IS = "mansard_instance_of", "mansard_prototype"
_VARIANTS = "LOD"


def _to_prototypes(scene: Any) -> None:
    """Each object that shares its mesh becomes an empty, and one copy of the mesh stands apart."""
    users: dict[Any, list[Any]] = {}
    parents = {each.parent for each in scene.objects}
    for each in scene.objects:
        if each.type == "MESH" and each not in parents and not each.animation_data:
            users.setdefault(each.data, []).append(each)
    shared = {mesh: own for mesh, own in users.items() if len(own) > 1}
    if not shared:
        return

    def add(name: str, parent: Any, mesh: Any = None) -> Any:
        scene.collection.objects.link(added := bpy.data.objects.new(name, mesh))
        added.parent = parent
        return added

    poses = [
        (number, each.name, each.parent, each.matrix_parent_inverse @ each.matrix_basis, dict(each.items()))
        for number, own in enumerate(shared.values())
        for each in own
    ]
    bpy.data.batch_remove([each for own in shared.values() for each in own])
    library = add("prototypes", None)
    for number, mesh in enumerate(shared):
        (prototype := add(f"prototype_{number}", library))[_IS] = number
        add(f"mesh_{number}", prototype, mesh)
    for number, name, parent, pose, properties in poses:
        (empty := add(name, parent)).matrix_basis = pose
        empty.id_properties_ensure().update(properties | {_WEARS: number})


def _compose(path: Path) -> None:
    from pxr import Sdf

    layer = Sdf.Layer.OpenAsAnonymous(str(path))
    prims = list(layer.rootPrims)
    for prim in prims:
        prims += prim.nameChildren

    def marked(key: str) -> list[tuple[Any, int]]:
        name = f"userProperties:{key}"
        return [(prim, prim.attributes[name].default) for prim in prims if name in prim.attributes]

    prototypes, levels = {number: prim for prim, number in marked(_IS)}, marked(LEVEL_KEY)
    for prototype in prototypes.values():
        prototype.nameParent.specifier = Sdf.SpecifierClass
    for prim, number in marked(_WEARS):
        prim.referenceList.Prepend(Sdf.Reference("", prototypes[number].path))
        prim.instanceable = True
    families: dict[Any, list[tuple[Any, int]]] = {}
    for prim, level in levels:
        families.setdefault(prim.nameParent.path, []).append((prim, level))
    for parent, members in families.items():
        for shown in {level for _, level in members}:
            variant = parent.AppendVariantSelection(_VARIANTS, f"LOD{shown}")
            for prim in (prim for prim, level in members if level != shown):
                Sdf.CreatePrimInLayer(layer, variant.AppendChild(prim.name)).active = False
        layer.GetPrimAtPath(parent).variantSelections[_VARIANTS] = "LOD0"
    path.unlink()
    if not layer.Export(str(path)):
        raise RuntimeError("USD could not save it")


def write_usd(scene: Any, path: Path) -> None:
    if bpy.app.version >= (4, 4):
        bpy.utils.expose_bundled_modules()
    if not find_spec("pxr"):
        raise MansardError("This build of Blender lacks USD's Python module, pxr. Install usd-core, or use a later one")
    _to_prototypes(scene)
    # Left to itself, Blender puts the pictures of every file in one folder, by their names alone.
    keep: Any = {"export_textures_mode": "KEEP"} if bpy.app.version >= (4, 3) else {"export_textures": False}
    with textures_beside(path, scene):
        bpy.ops.wm.usd_export(filepath=str(path), relative_paths=True, **keep)
    _compose(path)
