"""Marks on the meshes, materials and images that we make, and whether one is still as it was made."""

import json
import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..scene.fingerprints import blocks_in, description, fingerprint, without_former_defaults
from ..scene.mesh_import import values_of

# What it was made as. It is found by this, whatever the artist renames it to.
ASSET_KEY = "mansard_asset"

_MARK_KEY = "mansard_mark"
_VERTICES_KEY = "mansard_fingerprint"  # all that 0.1 noted, and only on meshes
_OWN = ("own_", "outdated")
_LANDMARKS = 12
_LONGEST_STEM = 59  # of a name with ".001" after it


def mark_of(block: Any) -> dict[str, Any]:
    try:
        return dict(json.loads(block.get(_MARK_KEY, "{}")))
    except (TypeError, ValueError):  # a custom property is the artist's to edit
        return {}


def stem_of(name: str) -> str:
    """Without the number that Blender gives a copy."""
    return re.sub(r"\.\d{3,}$", "", name)


def _identity(block: Any) -> str:
    return block.get(ASSET_KEY) or mark_of(block).get("fingerprint", "")


def _note(block: Any, inspector: "Inspector") -> None:
    described = description(block)
    for used in blocks_in(described):
        if used.id_type in ("MATERIAL", "IMAGE", "NODETREE") and not inspector.is_as_made(used):
            # An own kit may bring an edited copy of a material of ours.
            if not used.get(ASSET_KEY, "").startswith(_OWN):
                used.pop(ASSET_KEY, None)
            _note(used, inspector)
    noted = {
        "fingerprint": fingerprint(described, _identity),
        "blender": bpy.app.version[:2],
        "name": stem_of(block.name),
    }
    if block.id_type == "MESH" and len(vertices := values_of(block.vertices, "co", 3)):
        spread = ((len(vertices) - 1) * number // (_LANDMARKS - 1) for number in range(_LANDMARKS))
        some = sorted({*spread, *vertices.argmin(axis=0).tolist(), *vertices.argmax(axis=0).tolist()})
        noted["landmarks"] = np.column_stack([some, vertices[some]]).round(5).tolist()
        noted["size"] = np.ptp(vertices, axis=0).astype(float).round(2).tolist()
    block[_MARK_KEY] = json.dumps(noted, separators=(",", ":"))
    inspector.accept(block)


def mark(block: Any, key: str, inspector: "Inspector | None" = None) -> None:
    """Note a block that has just been made, along with the new materials and images that it uses."""
    block[ASSET_KEY] = key
    _note(block, inspector or Inspector())
    if inspector:
        inspector.note_key(block)


def has_the_vertices_of_0_1(mesh: Any) -> bool:
    return mesh.get(_VERTICES_KEY) == f"{zlib.crc32(values_of(mesh.vertices, 'co', 3).tobytes()):x}"


def release_fingerprint(block: Any, described: dict[str, Any]) -> str:
    """As `fingerprints-0.1.txt` lists it. An image goes by its pixels, since each Blender packs them differently."""
    if block.id_type == "IMAGE":
        block.pixels.foreach_get(pixels := np.empty(len(block.pixels), np.float32))
        described = described | {"content": zlib.crc32(np.rint(pixels * 255).astype(np.uint8).tobytes())}
    # Processors differ in the last digit of a colour.
    colours = {path: value for path, value in described.items() if isinstance(value, tuple)}
    rounded = {path: [each * 1024 // 1 for each in value] for path, value in colours.items()}
    return fingerprint(without_former_defaults(described | rounded), _identity)


@cache
def _made_by_0_1() -> frozenset[str]:
    """Every mesh, material and image of that release's kits, which it left without a fingerprint of their own."""
    return frozenset(Path(__file__).with_name("fingerprints-0.1.txt").read_text("ascii").split())


def is_intact(block: Any, described: dict[str, Any] | None = None) -> bool:
    """Whether the block itself is as it was made, whatever has become of those that it uses."""
    described = described or description(block)
    if not (noted := mark_of(block)):
        ours = ASSET_KEY in block and not block[ASSET_KEY].startswith(_OWN)
        return ours and release_fingerprint(block, described) in _made_by_0_1()
    readings = [described]
    if noted.get("blender") != list(bpy.app.version[:2]):
        readings.append(without_former_defaults(described))
    return any(fingerprint(each, _identity) == noted.get("fingerprint") for each in readings)


class Inspector:
    """Remembers its verdicts, so it lasts only while the artist can change nothing. It holds only ids and names."""

    def __init__(self) -> None:
        self._verdicts: dict[tuple[int, bool], bool] = {}
        self._alone: dict[tuple[int, bool], bool] = {}
        self._names: dict[str, dict[str, list[str]]] = {}

    def accept(self, block: Any) -> None:
        """It counts as made, whatever has been done to it."""
        self._verdicts[block.session_uid, False] = self._verdicts[block.session_uid, True] = True

    def is_as_made(self, block: Any, named: bool = False, alone: bool = False) -> bool:
        """Whether it, and unless `alone` all that it uses, are as made. With `named`, a new name is a change."""
        if block is None:
            return False
        question = block.session_uid, named
        if self._verdicts.get(question) or (question in self._verdicts and not alone):
            return self._verdicts[question]
        if alone and question in self._alone:
            return self._alone[question]
        verdict = _MARK_KEY in block or ASSET_KEY in block
        if verdict and named:
            made = mark_of(block).get("name", block.get(ASSET_KEY, ""))
            verdict = stem_of(block.name)[:_LONGEST_STEM] == made[:_LONGEST_STEM]
        verdict = self._alone[question] = verdict and is_intact(block, described := description(block))
        if not alone:
            verdict = self._verdicts[question] = verdict and all(
                self.is_as_made(used, named) for used in blocks_in(described)
            )
        return verdict

    def loses_nothing(self, materials: list[Any], kept: list[Any]) -> bool:
        """Whether each of the materials is kept, or as we made it."""
        return all(not each or each in kept or self.is_as_made(each, named=True) for each in materials)

    def _index(self, data: Any) -> dict[str, list[str]]:
        if (kind := data.bl_rna.identifier) not in self._names:
            index = self._names[kind] = {}
            for block in data:
                if isinstance(key := block.get(ASSET_KEY), str) and block.library is None:
                    index.setdefault(key, []).append(block.name)
        return self._names[kind]

    def note_key(self, block: Any) -> None:
        if data := {"MESH": "meshes", "MATERIAL": "materials", "IMAGE": "images"}.get(block.id_type):
            self._index(getattr(bpy.data, data)).setdefault(block[ASSET_KEY], []).append(block.name)

    def marked(self, data: Any, key: str) -> list[Any]:
        """An artist's copy of our data carries the key too, and has fewer users."""
        found = (data.get((name, None)) for name in self._index(data).get(key, ()))
        return sorted((each for each in found if each and each.get(ASSET_KEY) == key), key=lambda each: -each.users)


def is_own_mesh_of_0_1(mesh: Any) -> bool:
    """Whether it is the shared mesh of an own kit, in its first shape. Whether it was painted since cannot be told."""
    return (
        mesh is not None
        and _MARK_KEY not in mesh
        and mesh.get(ASSET_KEY, "").startswith(_OWN)
        and has_the_vertices_of_0_1(mesh)
        and (mesh[ASSET_KEY] == "outdated" or Inspector().marked(bpy.data.meshes, mesh[ASSET_KEY])[0] == mesh)
    )


def existing(data: Any, key: str, inspector: Inspector | None = None) -> Any:
    """The block that was made for a key, if there is one that the artist has not changed."""
    inspector = inspector or Inspector()
    unchanged = (
        each
        for each in inspector.marked(data, key)
        if inspector.is_as_made(each) or (each.id_type == "MESH" and is_own_mesh_of_0_1(each))
    )
    return next(unchanged, None)
