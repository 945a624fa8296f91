"""What damage does to real meshes and collision."""

import runpy
from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import PIECE_CLASSES
from mansard.engine.catalogue.traces import TRACES
from mansard.engine.conditions import with_conditions
from mansard.engine.conditions.damage import GONE, LOST, WHOLE, Damage
from mansard.engine.looks.variants import Variant
from mansard.primitives_library import KIT_NAMES, Kit
from mansard.primitives_library.builders import built
from mansard.primitives_library.collision import hulls_of
from mansard.primitives_library.marks.splitting import separated, split

SIZE, KIT = mansard.Grid.even(3, 3).size(np.full(3, 3.0)), Kit("stone")
STEPPED = Damage(tops=((WHOLE, WHOLE, 150, 100, 0, -50, -100, LOST, LOST),))


def mesh_of(name, damage, variant=0, kit=KIT):
    return kit.mesh(name, variant, SIZE, damage=damage)


def points_of(mesh, *materials):
    own = np.isin(np.array(mesh.materials)[mesh.face_materials], materials)
    return mesh.vertices[mesh.corners[own.repeat(mesh.face_sizes)]] * [1, -1, 1]


def volume(solid):
    edges = [(face[n - 1], face[n]) for face in solid.faces for n in range(len(face))]
    assert sorted(edges) == sorted(edge[::-1] for edge in edges), "not closed"
    fans = [(face[0], face[n], face[n + 1]) for face in solid.faces for n in range(1, len(face) - 1)]
    return np.linalg.det(solid.points[fans]).sum() / 6


@pytest.fixture(scope="module")
def ruins(root):
    return runpy.run_path(str(root / "benchmarks/ruins.py"))


@pytest.mark.parametrize("plane", [(0, 0, 1, 0.213), (0, 1, 0, 0.211), (0.1, 0.6, 0.8, 0.1)])
def test_a_split_leaves_closed_solids_that_add_up(plane):
    for solid in built(KIT.style, "window_wall", 0, SIZE).solids:
        parts = [part for half in split(solid, plane) if half for part in separated(half)]
        assert sum(map(volume, parts)) == pytest.approx(volume(solid), abs=1e-5)


def test_a_wall_and_its_collision_stand_as_high_as_its_damage_says():
    hulls = np.vstack(hulls_of(KIT, "wall", SIZE, damage=STEPPED))
    for points in (mesh_of("wall", STEPPED).vertices * [1, -1, 1], hulls * [1, -1, 1]):
        assert points[:, 1].max() < 1.1 and points[points[:, 1] < -1, 2].max() > 1.49
        assert points[points[:, 1] > 0.35, 2].max() == pytest.approx(-0.45, abs=0.25)


@pytest.mark.parametrize("name", ["window_wall", "curtain_wall", "shop_window", "door"])
def test_an_end_that_stands_whole_still_reaches_the_piece_above(name):
    damage = STEPPED._replace(panes="gone", seed=1)
    assert mesh_of(name, damage, Variant.GROUND).vertices[:, 2].max() > 1.49


def test_a_lost_piece_has_no_mesh_and_no_collision():
    assert not len(mesh_of("wall", GONE).vertices) and not hulls_of(KIT, "wall", SIZE, damage=GONE)


def test_windows_are_lit_boarded_or_emptied():
    glass = points_of(mesh_of("window_wall", Damage()), "glass")
    boards = points_of(mesh_of("window_wall", Damage(panes="boarded")), "new_planks")
    assert boards[:, 1].min() < glass[:, 1].min() and boards[:, 1].max() > glass[:, 1].max()
    assert boards[:, 0].min() > 0.13
    assert not [role for role in mesh_of("window_wall", Damage(panes="gone")).materials if "glass" in role]
    assert any(KIT.material(role).emission for role in mesh_of("window_wall", Damage(panes="lit")).materials)


def test_ivy_ends_with_its_wall_and_so_stays_out_of_the_room_round_a_corner():
    ivy = points_of(mesh_of("wall", Damage(ivy=(500, 500, 500))), "ivy")
    assert 1.5 < np.abs(ivy[:, 1]).max() <= 1.5 + 0.15


def test_neither_ivy_nor_boards_close_an_open_door():
    mesh = mesh_of("door", Damage(panes="boarded", ivy=(500, 500, 500)), Variant.OPEN)
    ivy = points_of(mesh, "ivy")
    assert len(ivy) > 50 and not ((np.abs(ivy[:, 1]) < 0.3) & (ivy[:, 2] < 0.4)).any()
    assert "new_planks" not in mesh.materials and "new_planks" in mesh_of("door", Damage(panes="boarded")).materials


def test_snow_lies_on_top_of_a_roof_and_icicles_hang_from_its_eaves():
    bare, snowy = (mesh_of("sloped_roof", Damage(snow=depth), Variant.EAVE) for depth in (0, 24))
    tiles, snow, ice = points_of(bare, "roof"), points_of(snowy, "snow"), points_of(snowy, "ice")
    assert 0.15 < (snow @ [-1, 0, 1]).max() - (tiles @ [-1, 0, 1]).max() < 0.45
    assert ice[:, 0].max() < -1.6 and ice[:, 2].min() < bare.vertices[:, 2].min() - 0.2


def test_every_class_takes_every_mark():
    marks = Damage(wear=3, snow=20, ivy=(-100, 300, 0), seed=1)
    for number, entry in enumerate(each for each in PIECE_CLASSES if each.fills or each in TRACES):
        kit = Kit(KIT_NAMES[number % len(KIT_NAMES)], low_detail=number % 5 == 0)
        panes = ("lit", "broken", "boarded", "gone")[number % 4] * (entry.place == "side" and bool(entry.fills))
        is_sheet = entry.place != "side" or not entry.fills
        damage = marks._replace(ivy=(), moss=(0, 2, 3, 4) * bool(entry.surface)) if is_sheet else marks
        mesh = mesh_of(entry.name, damage._replace(panes=panes, wear=3 * bool(entry.surface)), kit=kit)
        assert len(mesh.corners) and np.isfinite(mesh.vertices).all() and np.isfinite(mesh.uvs).all(), entry.name
        assert all(map(kit.material, mesh.materials))


@pytest.mark.parametrize("strengths", [{"ruined": 0.4}, {"ruined": 0.9}, {"roofless": 1}])
def test_nothing_hangs_in_a_ruin(ruins, cottage, strengths):
    assert not ruins["examine"](with_conditions(cottage, strengths), 0.1).hanging


def test_the_search_for_hanging_parts_finds_a_storey_with_none_beneath(ruins, cottage):
    aloft = replace(cottage, pieces=cottage.pieces[cottage.pieces.positions[:, 2] != 200])
    assert ruins["examine"](aloft, 0.15).hanging
