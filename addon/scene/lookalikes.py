"""Meshes for a drag's new pieces, at once: those of the nearest pieces like them, stretched to fit."""

from dataclasses import replace
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CELL, CLASS_NAMES, IS_THIN
from ...engine.looks.painting import finishes_of
from ...engine.looks.variants import Variant
from ...engine.reshaping.preview import Previewer
from ...engine.reshaping.rough import Rough
from ...engine.shaping import bends_of
from ...engine.shaping.bend import NO_BEND, Bend
from ..kits.assets import built_mesh
from ..kits.keys import Origin, fields_of
from ..kits.looks import stand_in_of
from ..kits.worn import GIVEN_KEY, Worn, roles_of, worn_by
from .building import SceneBuilding
from .piece_objects import columns_of

# Costs, in cells of distance. A piece that faces another way has its corner or its verge at another end.
_TURNED, _HIGHER, _AT_AN_EDGE, _OTHER_SHAPE = 6, 2, 8, 100
_EDGES = ("_verge", "_corner", "_chimney")  # in a mesh's name


def _rise_and_lift(bend: Bend, storey: float) -> tuple[float, float]:
    return bend.cell[2] if bend.cell else storey, bend.shift[2] if bend.shift else 0.0


class Lookalikes:
    """Each look has a number: first those of the building's outer pieces, then new ones. Only names are held."""

    def __init__(self, standing: SceneBuilding, previewer: Previewer) -> None:
        self._pieces, self._kit = standing.building.pieces, replace(stand_in_of(standing.kit), low_detail=True)
        self._cells, self._is_shaped = standing.building.grid.fit(self._pieces)[0], previewer.is_shaped
        self._heights = previewer.heights
        self._wearers: list[str] = []
        self._made: list[str] = []
        self._made_for: dict[int, int] = {}  # by class
        self._materials: dict[str, str] = {}  # by role
        self._bends: dict[int, Bend] = {}
        self.worn_by_piece, numbers, at_an_edge = np.full(len(self._pieces), -1), dict[tuple[Any, Any], int](), []
        for index in np.flatnonzero(previewer.is_outer).tolist():
            if (piece := standing.objects[index]).type == "MESH":
                self.worn_by_piece[index] = numbers.setdefault((piece.data, piece.get(GIVEN_KEY)), len(numbers))
                if len(numbers) > len(self._wearers):
                    self._wearers.append(piece.name)
                    at_an_edge.append(any(word in piece.data.name for word in _EDGES))
        self._costs = _AT_AN_EDGE * np.array([*at_an_edge, False])[self.worn_by_piece]
        self._models = np.flatnonzero(
            (self.worn_by_piece >= 0) & self._pieces.is_square & ~standing.reposed[: len(self._pieces)]
        )

    def worn(self, numbers: np.ndarray) -> list[Worn]:
        count = len(self._wearers)
        return [
            worn_by(bpy.data.objects[self._wearers[n]]) if n < count else Worn(bpy.data.meshes[self._made[n - count]])
            for n in numbers.tolist()
        ]

    def _nearest(self, pieces: Pieces, is_shaped: np.ndarray) -> np.ndarray:
        """For each, a standing piece of its class, or -1."""
        models = self._models[np.isin(self._pieces.classes[self._models], pieces.classes)]
        theirs = self._pieces[models]
        cost = np.abs(pieces.positions[:, None] - theirs.positions) / CELL @ [1, 1, _HIGHER] + self._costs[models]
        cost += _TURNED * (pieces.turns[:, None] != theirs.turns) + _OTHER_SHAPE * (
            is_shaped[:, None] != self._is_shaped[models]
        )
        cost[pieces.classes[:, None] != theirs.classes] = np.inf
        # A bent mesh would look wrong on a straight block, and a plain one is quickly made.
        none = np.where(is_shaped, 2 * _OTHER_SHAPE, _OTHER_SHAPE)
        return np.append(models, -1)[np.column_stack([cost, none]).argmin(axis=1)]

    def _plain(self, building: Building, piece: Pieces) -> int:
        """For a class that the building lacks: in low detail, with the materials that it wears."""
        if (piece_class := int(piece.classes[0])) not in self._made_for:
            firsts = self._models[np.unique(self._pieces.classes[self._models], return_index=True)[1]]
            for worn in () if self._materials else self.worn(self.worn_by_piece[firsts]):
                self._materials |= {
                    role: each.name for role, each in zip(roles_of(worn.mesh), worn.materials, strict=False) if each
                }
            kit, grid = replace(self._kit, finish=finishes_of(building, piece, self._kit.name)[0][0]), building.grid
            origin = Origin(kit, CLASS_NAMES[piece_class], Variant(0), grid.size(grid.fit(piece)[0][0]))
            mesh = built_mesh(origin, {role: bpy.data.materials[name] for role, name in self._materials.items()})
            self._materials |= {
                role: each.name for role, each in zip(roles_of(mesh), mesh.materials, strict=False) if each
            }
            self._made_for[piece_class] = len(self._wearers) + len(self._made)
            self._made.append(mesh.name)
        return self._made_for[piece_class]

    def _bend_of(self, number: int) -> Bend:
        if number not in self._bends:
            self._bends[number] = (fields_of(self.worn(np.array([number]))[0].mesh) or (None, NO_BEND))[1]
        return self._bends[number]

    def posed(self, building: Building, rough: Rough) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The number of what each piece is to wear, and its pose."""
        pieces, models = rough.pieces, rough.sources.copy()
        if (new := (models < 0) | (self.worn_by_piece[models] < 0)).any():
            models[new] = self._nearest(pieces[new], rough.is_shaped[new])
        numbers, columns, cells = (
            self.worn_by_piece[models],
            columns_of(pieces, building.grid),
            building.grid.fit(pieces)[0],
        )
        for n in np.flatnonzero(models < 0).tolist():
            numbers[n] = self._made_for.get(int(pieces.classes[n])) or self._plain(building, pieces[n : n + 1])
        built = np.where(models[:, None] < 0, cells, self._cells[models])
        ratios = cells / built
        # A new piece of roof that is as far above its eaves as its lookalike has that one's rise already.
        is_alike = new & (models >= 0) & (self._heights[models] == rough.heights)
        if len(pitched := np.flatnonzero(rough.is_pitched & ~is_alike)):
            bends, which = bends_of(building, pieces[pitched])
            rise, lift = np.transpose(
                [_rise_and_lift(bends[b], cells[n, 2]) for n, b in zip(pitched, which, strict=True)]
            )
            own_rise, own_lift = np.transpose(
                [_rise_and_lift(self._bend_of(int(numbers[n])), built[n, 2]) for n in pitched]
            )
            ratios[pitched, 2] = np.where(IS_THIN[pieces.classes[pitched], 2], 1, rise / own_rise)
            columns["position"][pitched, 2] += (lift - ratios[pitched, 2] * own_lift) * columns["scale"][pitched, 2]
        columns["scale"] *= np.where(IS_THIN[pieces.classes], 1, ratios)
        return numbers, columns
