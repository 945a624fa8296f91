"""What every entry of the catalogue has to hold to. Its meshes and collision are tested with the kits."""

import numpy as np
import pytest

import mansard
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, IS_DRESSING, IS_OFFICIAL, PIECE_CLASSES, Tag, turned
from mansard.engine.catalogue.fittings import FITTINGS
from mansard.engine.catalogue.official import OFFICIAL_CLASSES
from mansard.engine.catalogue.stairs import STAIRS
from mansard.engine.massing.window import Window
from mansard.engine.slots.occupancy import slots_of
from mansard.engine.slots.states import FILL_OF, LEGAL, POSES, STATE
from mansard.engine.soundness.surfaces import Surfaces

# Where a slot of each place lies, in half cells, when it faces +x.
SLOTS = {"cell": (0, 0, 1), "floor": (0, 0, 0), "side": (1, 0, 1), "corner": (1, 1, 1), "edge": (1, 0, 2)}


def name_of(entry):
    return entry.name


def test_names_and_ids_are_distinct_and_only_the_official_classes_lack_stand_ins():
    assert len(CLASS_INDEX) == len({entry.building_id for entry in PIECE_CLASSES}) == len(PIECE_CLASSES)
    assert {entry.name for entry in PIECE_CLASSES if not entry.stand_ins and Tag.DRESSING not in entry.tags} == set(
        OFFICIAL_CLASSES
    )


def test_every_class_survives_a_file(tmp_path):
    def row_of(classes):
        return Pieces.upright(classes, np.outer(classes, [CELL, 0, 0]), classes)

    pieces, dressing = row_of(np.flatnonzero(~IS_DRESSING)), row_of(np.flatnonzero(IS_DRESSING))
    mansard.write_building(mansard.Building(pieces, dressing=dressing), tmp_path / "all.json")
    read = mansard.read_building(tmp_path / "all.json")
    assert read.pieces == pieces and read.dressing == dressing


def test_dressing_takes_no_slot_and_seals_nothing():
    for entry in (each for each in PIECE_CLASSES if Tag.DRESSING in each.tags):
        assert not (entry.fills or entry.stand_ins or entry.surface or entry.path), entry.name


def test_the_networks_choose_no_fitting():
    assert not any(fill.roles for entry in FITTINGS for fill in entry.fills)


@pytest.mark.parametrize("entry", [each for each in PIECE_CLASSES if not each.fills and each.stand_ins], ids=name_of)
def test_an_entry_that_takes_no_slot(entry):
    assert all(IS_OFFICIAL[CLASS_INDEX[name]] for name in entry.stand_ins)
    assert (
        bool(entry.path) == (Tag.STAIR in entry.tags) and (np.abs([(0, 0, 0), *entry.path]) <= entry.half_extents).all()
    )
    places = np.indices((5, 5, 9)).reshape(3, -1).T * [100, 100, 50]
    pieces = Pieces.upright(np.full(len(places), CLASS_INDEX[entry.name]), places, np.arange(len(places)))
    assert not slots_of(pieces, Window.around(-3, 3, -3, 3, 3))[1].any()


@pytest.mark.parametrize("entry", [each for each in PIECE_CLASSES if each.fills], ids=name_of)
def test_an_entry(entry):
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
