"""Objects that have to make way, but carry the artist's work, go into a hidden collection."""

from collections.abc import Collection
from typing import Any

import bpy

from .building import SceneBuilding
from .instancer import INSTANCER_KEY
from .piece_objects import CLASS_KEY
from .untouched import References, sparing, untouched_pieces, worn_in
from .views import CUT_KEY, clear_rise

REPLACED = "Replaced pieces"

_REPLACED_KEY = "mansard_replaced"


def set_aside(standing: SceneBuilding, members: list[Any]) -> None:
    """They stay where they are in the world, and are no longer part of the building."""
    if not members:
        return
    scene = (standing.root.users_scene or [bpy.context.scene])[0]
    shelf = next((each for each in scene.collection.children_recursive if _REPLACED_KEY in each), None)
    if shelf is None:
        scene.collection.children.link(shelf := bpy.data.collections.new(REPLACED))
        shelf[_REPLACED_KEY] = shelf.hide_viewport = shelf.hide_render = True
    shown = {scene.collection, *scene.collection.children_recursive}
    # Each parent gets a stand-in, so that their poses and animation mean what they did.
    parents = dict.fromkeys(each.parent for each in members)
    stand_ins = {parent: bpy.data.objects.new(f"{parent.name} (replaced)", None) for parent in parents}
    for parent, stand_in in stand_ins.items():
        stand_in.matrix_basis = standing.root.matrix_world @ standing.placed(parent)
        shelf.objects.link(stand_in)
    for member in members:
        for collection in shown.intersection(member.users_collection):
            collection.objects.unlink(member)
        shelf.objects.link(member)
        member.parent, member.matrix_parent_inverse = stand_ins[member.parent], member.matrix_parent_inverse.copy()
        for key in (CLASS_KEY, INSTANCER_KEY):
            member.pop(key, None)


def set_aside_note(count: int, carried_work: bool = True) -> list[str]:
    why = "that carried your work" if carried_work else "in the way"
    return [f"{count} {why} went to the hidden collection {REPLACED}"] * bool(count)


def make_way(standing: SceneBuilding, going: list[int], keeping: Collection[int] = ()) -> int:
    """Take these of its objects out of a building. Returns how many were set aside, and not removed.

    Those that it is `keeping` are set aside although they carry no work.
    """
    if not going:
        return 0
    pieces = [standing.objects[index] for index in going]
    standing.release_children(pieces)
    for piece in pieces:
        if piece.pop(CUT_KEY, False):
            piece.hide_viewport = piece.hide_render = False
    clear_rise(pieces)
    staying = worn_in(standing, without=pieces)
    as_made = untouched_pieces(standing, References(), sparing(staying), going)
    untouched = [plain and index not in keeping for index, plain in zip(going, as_made.tolist(), strict=True)]
    set_aside(standing, [piece for piece, plain in zip(pieces, untouched, strict=True) if not plain])
    bpy.data.batch_remove([piece for piece, plain in zip(pieces, untouched, strict=True) if plain])
    return untouched.count(False)
