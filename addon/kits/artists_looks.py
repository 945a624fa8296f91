"""Carrying an artist's changes to a kit's meshes and materials over to the pieces that join them."""

from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from .marks import ASSET_KEY
from .worn import Worn, roles_of, showing, worn_by


def _by_key(counted: Iterable[tuple[Any, int]]) -> dict[str, Any]:
    """For each key, the block that comes most often."""
    counts = Counter[Any]()
    for block, count in counted:
        if block is not None and ASSET_KEY in block:
            counts[block] += count
    return {block[ASSET_KEY]: block for block, _ in reversed(counts.most_common())}


def _in_place_of(worn: Worn, mesh: Any, edited: dict[str, Any]) -> Worn:
    """A slot that the artist has filled with another material keeps it."""
    materials = [each and edited.get(each.get(ASSET_KEY), each) for each in worn.materials]
    if mesh != worn.mesh:
        rows = zip_longest(mesh.materials, roles_of(mesh).values(), materials)
        materials = [wanted if its and wanted and its.get(ASSET_KEY, "") == made else its for its, made, wanted in rows]
    return showing(mesh, materials)


def like_the_rest(wanted: list[Worn], pieces: list[Any]) -> list[Worn]:
    """With the meshes and materials that these pieces share in place of the kit's. One piece's own is not passed on."""
    counts = Counter(worn_by(each) for each in pieces if each.type == "MESH")
    shared = _by_key((worn.mesh, count) for worn, count in counts.items() if worn.mesh.users > 1)
    edited = _by_key((material, count) for worn, count in counts.items() for material in worn.materials)
    return [_in_place_of(worn, shared.get(worn.mesh[ASSET_KEY], worn.mesh), edited) for worn in wanted]
