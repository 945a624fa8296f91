"""Making the mesh of a recipe. It keeps its sources in the file, so that a building can be edited without the kit."""

import zlib
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy as np
from mathutils import Matrix

from ...engine.errors import MansardError
from ...engine.shaping.bend import NO_BEND
from ...primitives_library.builders.mesh import MIRROR
from ...primitives_library.own_kits.assembly.parts import Placed, Recipe
from ...primitives_library.own_kits.mapping import OwnKit
from ..export.merging import MeshArrays, merged_mesh, mesh_of
from ..scene.evaluated import Instance
from ..scene.mesh_import import values_of
from ..scene.new_data import temporary_scene
from .hinges import note_motion
from .keys import Origin, sized, with_fields
from .marks import ASSET_KEY, Inspector, existing, mark
from .own_bends import bend_mesh, bent_points
from .own_materials import share_materials
from .own_repairs import repair, reshade
from .own_sources import STAMP_KEY, sourced, stamp_of

_SOURCES_KEY = "mansard_sources"
_WELD = 1e-4


def _digest(*values: object) -> str:
    return f"{zlib.crc32(repr(values).encode()):08x}"


def _source_of(kit: OwnKit, part: Placed) -> Path:
    return dict(kit.packs).get(part.pack, kit.source).resolve()


def stem_of_recipe(kit: OwnKit, recipe: Recipe, stand_in: Origin) -> str:
    """What the key of its mesh begins with."""
    return f"own_{_digest([_source_of(kit, part) for part in recipe.parts], recipe, stand_in.bend * recipe.bent)}"


def _source_mesh(source: Path, part: Placed, inspector: Inspector) -> Any:
    """As it was modelled, about its pivot. It is imported once, and again if its file has changed since."""
    key, stamp = f"own_source_{_digest(source, part.mesh, part.member)}", stamp_of(source, part.mesh)
    if mesh := existing(bpy.data.meshes, key, inspector):
        if stamp in (None, mesh.get(STAMP_KEY)):
            return mesh
        mesh[ASSET_KEY] = "outdated"
    if stamp is None and (changed := inspector.marked(bpy.data.meshes, key)):
        return changed[0]
    keep: list[Any] = []
    with temporary_scene(keep):
        _, members, pivot = next(sourced(source, [part.mesh]), ("", [], (0, 0, 0)))
        if part.member:
            members = [each for number, each in enumerate(members) if (number == part.member[0]) == part.member[1]]
        mesh = merged_mesh(members, f".{Path(part.mesh).stem}", np.array(Matrix.Translation(pivot).inverted()))
        if not mesh.polygons:
            raise MansardError(f"The kit's mesh {part.mesh!r} is not in {source}, or has no faces")
        repair(mesh)
        share_materials(mesh, inspector)
        mesh[STAMP_KEY] = stamp
        mark(mesh, key, inspector)
        keep.append(mesh)
    return mesh


def _cut(mesh: Any, part: Placed) -> None:
    builder: Any = bmesh.new()
    builder.from_mesh(mesh)
    if part.capped:  # only a closed outline can be filled
        bmesh.ops.remove_doubles(builder, verts=builder.verts, dist=_WELD)
    # A cut would leave the normals that were stored relative to the faces around each corner askew.
    layer = builder.loops.layers.float_vector.new("normal") if mesh.has_custom_normals and not part.capped else None
    if layer:
        normals = iter(mesh.corner_normals)
        for loop in (loop for face in builder.faces for loop in face.loops):
            loop[layer] = next(normals).vector
    for *normal, distance in part.cuts:
        whole, point = [*builder.verts, *builder.edges, *builder.faces], np.multiply(normal, distance).tolist()
        made = bmesh.ops.bisect_plane(
            builder, geom=whole, dist=_WELD, plane_co=point, plane_no=normal, clear_outer=True
        )
        if part.capped:
            bmesh.ops.holes_fill(
                builder, edges=[each for each in made["geom_cut"] if isinstance(each, bmesh.types.BMEdge)]
            )
    builder.to_mesh(mesh)
    builder.free()
    if layer is not None and (stored := mesh.attributes.get("normal")):
        normals = values_of(stored.data, "vector", 3)
        mesh.attributes.remove(stored)
        mesh.normals_split_custom_set(normals)
    elif part.capped:
        reshade(mesh)


def _instance(source: Any, part: Placed) -> Instance:
    matrix, arrays = np.vstack([part.matrix, (0, 0, 0, 1)]), MeshArrays(source, tuple(source.materials))
    if not part.cuts:
        return Instance(None, arrays, matrix)
    _cut(mesh := mesh_of([Instance(None, arrays, matrix)], "part"), part)
    arrays = MeshArrays(mesh, tuple(mesh.materials))
    bpy.data.meshes.remove(mesh)
    return Instance(None, arrays, np.eye(4))


def recipe_mesh(kit: OwnKit, recipe: Recipe, stand_in: Origin, inspector: Inspector) -> Any:
    """For the place of this piece of ours."""
    bend, places = stand_in.bend if recipe.bent else NO_BEND, [_source_of(kit, part) for part in recipe.parts]
    sources = [_source_mesh(place, part, inspector) for place, part in zip(places, recipe.parts, strict=True)]
    made_of = _digest([each.get(STAMP_KEY) for each in sources], stand_in.kit if bend.shoulder else "")
    key = with_fields(sized(f"{stem_of_recipe(kit, recipe, stand_in)}_{made_of}", stand_in.size), bend=bend)
    if mesh := existing(bpy.data.meshes, key, inspector):
        return mesh
    name = f"{Path(recipe.parts[0].mesh).stem}_{stand_in.class_name}"
    mesh = mesh_of(list(map(_instance, sources, recipe.parts)), name)
    if bend._replace(cell=(), shift=()) != NO_BEND:
        bend_mesh(mesh, stand_in)
    elif bend.shift:
        mesh.transform(Matrix.Translation(np.multiply(bend.shift, MIRROR).tolist()))
    if hinge := recipe.hinge:
        foot = bent_points(np.array([hinge.foot]), stand_in)[0]
        mesh.transform(Matrix.Translation((-foot).tolist()))
        note_motion(mesh, hinge._replace(foot=tuple(foot.tolist())))
    mark(mesh, key, inspector)
    mesh[_SOURCES_KEY] = {str(number): each for number, each in enumerate(dict.fromkeys(sources))}
    return mesh
