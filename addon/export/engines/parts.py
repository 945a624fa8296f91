"""A staged building's objects, sorted into what a game treats apart: shell, interior, furniture and doors."""

from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ....engine.catalogue import Tag, tagged
from ....engine.looks.interiors import is_inner
from ...kits.keys import origin_of
from ...scene.building import SceneBuilding
from ...scene.evaluated import Instance
from ...scene.piece_objects import CLASS_KEY
from ..merging import MeshArrays
from ..outside import seen_from_outside

_IS_FURNITURE, _IS_LEAF = tagged(Tag.FURNITURE), tagged(Tag.LEAF)


class Parts(NamedTuple):
    outer: list[Any]  # those that outside air touches, though some of their faces may be indoors
    inner: list[Any]
    furniture: list[Any]
    outer_doors: list[Any]
    inner_doors: list[Any]
    loose: list[Any]  # what is kept as it is: lights, cameras and the artist's own markers
    families: dict[Any, list[Any]]  # each item of furniture and each door, with the artist's props on it


def _family(top: Any, children: dict[Any, list[Any]], props_only: bool = False) -> list[Any]:
    family = [top]
    for member in family:
        family += (each for each in children.get(member, ()) if not (props_only and CLASS_KEY in each))
    return family


def parts_of(standing: SceneBuilding, children: dict[Any, list[Any]]) -> Parts:
    def among(mask: np.ndarray) -> list[Any]:
        chosen = compress(standing.objects, mask[standing.items.classes])
        return [each for each in chosen if each.type == "MESH" and each.data.vertices]

    furniture, doors, members = among(_IS_FURNITURE), among(_IS_LEAF), _family(standing.root, children)[1:]
    families = {each: _family(each, children, props_only=True) for each in furniture + doors}
    moving = {member for family in families.values() for member in family}
    fixed = [each for each in members if each.type == "MESH" and each not in moving]
    seen = set(seen_from_outside(standing, [each for each in fixed if CLASS_KEY not in each]))
    return Parts(
        [each for each in fixed if each in seen],
        [each for each in fixed if each not in seen],
        furniture,
        [each for each in doors if each in seen],
        [each for each in doors if each not in seen],
        [each for each in members if each.type != "MESH" and CLASS_KEY not in each and each not in children],
        families,
    )


class Sides:
    """Parts each mesh into the faces that are outdoors and those in a room, once."""

    def __init__(self) -> None:
        self._halves: dict[MeshArrays, tuple[MeshArrays, MeshArrays] | None] = {}

    def _split(self, instance: Instance) -> tuple[MeshArrays, MeshArrays] | None:
        owner, mesh = instance.owner, instance.geometry
        origin = origin_of(owner.data, owner[CLASS_KEY]) if CLASS_KEY in owner else None
        inner = np.array([is_inner(role) for role in origin.mesh().materials] if origin else [], bool)
        # With other slots than it was made with, there is no telling which are indoors.
        if len(inner) != len(mesh.materials) or not inner.any():
            return None
        faces = inner[mesh.slots]
        return mesh.with_faces(~faces), mesh.with_faces(faces)

    def of(self, instances: list[Instance]) -> tuple[list[Instance], list[Instance]]:
        outer, inner = [], []
        for instance in instances:
            if instance.geometry not in self._halves:
                self._halves[instance.geometry] = self._split(instance)
            halves = self._halves[instance.geometry]
            outer.append(instance._replace(geometry=halves[0]) if halves else instance)
            inner += [instance._replace(geometry=halves[1])] if halves else []
        return outer, inner
