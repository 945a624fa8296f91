"""What every entry of the catalogue has to hold to. Its meshes and collision are tested with the kits."""

import numpy as np
import pytest

import mansard
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, IS_OFFICIAL, PIECE_CLASSES, Tag, turned
from mansard.engine.catalogue.official import OFFICIAL_CLASSES
from mansard.engine.catalogue.stairs import STAIRS
from mansard.engine.massing.window import Window
from mansard.engine.slots.occupancy import slots_of
from mansard.engine.slots.states import FILL_OF, LEGAL, POSES, STATE
from mansard.engine.soundness.surfaces import Surfaces

# Where a slot of each place lies, in half cells, when it faces +x.
SLOTS = {"cell": (0, 0, 1), "floor": (0, 0, 0), "side": (1, 0, 1), "corner": (1, 1, 1), "edge": (1, 0, 2)}


def test_names_and_ids_are_distinct_and_only_the_official_classes_lack_stand_ins():
    assert len(CLASS_INDEX) == len({entry.building_id for entry in PIECE_CLASSES}) == len(PIECE_CLASSES)
    assert {entry.name for entry in PIECE_CLASSES if not entry.stand_ins} == set(OFFICIAL_CLASSES)


@pytest.mark.parametrize("entry", PIECE_CLASSES, ids=lambda entry: entry.name)
def test_an_entry(entry, tmp_path):
    index = CLASS_INDEX[entry.name]
    corners = np.concatenate(entry.surface)
    assert entry.tags and entry.fills and (np.abs(corners) <= entry.half_extents).all()
    assert all(IS_OFFICIAL[CLASS_INDEX[name]] for name in entry.stand_ins)
    assert entry.span == max(1, 2 * entry.half_extents[1] // CELL)
    for polygon in map(np.array, entry.surface):
        normal = np.cross(polygon[1] - polygon[0], polygon[2] - polygon[0])
        assert normal.any() and not ((polygon - polygon[0]) @ normal).any(), "a surface is not flat"

    assert bool(entry.path) == (Tag.STAIR in entry.tags) == all(fill.stair in STAIRS for fill in entry.fills)
    if entry.path:
        path = np.array(entry.path)
        assert (np.diff(path[:, 2]) > 0).all() and path[[0, -1], 2].tolist() == [
            -entry.half_extents[2],
            entry.half_extents[2],
        ]

    for fill in entry.fills:
        for role in fill.roles:
            assert (
                LEGAL[STATE[role], STATE[fill.state]] and POSES[FILL_OF[STATE[role], STATE[fill.state]], -1, 0] == index
            )
        for turn in range(4):
            # Placed in a slot, it is read back as being in that slot.
            point = turned(np.array(SLOTS[entry.place]), turn)
            position = point * CELL // 2 + turned(np.array(fill.offset), turn)
            piece = Pieces.upright(np.array([index]), position[None], np.array([turn + fill.turn]))
            window = Window.around(-3, 3, -3, 3, 3)
            slots, states, _ = slots_of(piece, window)
            assert states[0] and (slots[0] - window.slot_origin).tolist() == point.tolist(), fill.state

    # The checks find it by its tags, and by no others.
    surfaces = Surfaces(piece)
    around = surfaces.positions + (np.indices((9, 9, 17)).reshape(3, -1).T - [4, 4, 8]) * [100, 100, 50]
    assert surfaces.has(entry.tags, around).any() and not surfaces.has(~entry.tags, around).any()

    mansard.write_building(mansard.Building(piece), tmp_path / "one.json")
    assert mansard.read_building(tmp_path / "one.json").pieces == piece
