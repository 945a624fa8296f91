"""Carrying an artist's changes to a kit's meshes and materials over to the pieces that join them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .marks import ASSET_KEY


def _by_key(blocks: Iterable[Any]) -> dict[str, Any]:
    """For each key, the block that comes most often."""
    counts = Counter(block for block in blocks if block is not None and ASSET_KEY in block)
    return {block[ASSET_KEY]: block for block, _ in reversed(counts.most_common())}


def _with_materials(mesh: Any, materials: Iterable[Any]) -> Any:
    """The mesh, or a copy of it that has these in place of others that were made for the same key."""
    chosen = _by_key(materials)
    wanted = [each and chosen.get(each.get(ASSET_KEY), each) for each in mesh.materials]
    if wanted != mesh.materials[:]:
        mesh = mesh.copy()
        for slot, material in enumerate(wanted):
            mesh.materials[slot] = material
    return mesh


def like_the_rest(meshes: list[Any], pieces: list[Any]) -> list[Any]:
    """For each of a kit's meshes, the one that these pieces share in its place. One piece's own is not passed on."""
    worn = Counter(each.data for each in pieces if each.type == "MESH")
    shared = _by_key(mesh for mesh in worn.elements() if mesh.users > 1)
    materials = [material for mesh in worn for material in mesh.materials[:] * worn[mesh]]
    materials = list(_by_key(materials).values())
    return [shared.get(mesh[ASSET_KEY]) or _with_materials(mesh, materials) for mesh in meshes]
