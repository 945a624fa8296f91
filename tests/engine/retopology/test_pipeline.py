"""The shipped weaver, from Python, from the command line and from its button."""

from dataclasses import replace

import numpy as np
import pytest
from manifold3d import Manifold

from mansard import Cloud, MansardError, Mesh, WeaveSettings, retopologise
from mansard.cli import main
from mansard.engine.networks.model import SHIPPED_MODEL
from mansard.engine.retopology.metrics import boundary_edge_ratio, is_manifold, self_intersections
from mansard.engine.retopology.pipeline import BeyondTolerance
from mansard.engine.retopology.shapes import area_vectors, joined, length
from mansard.engine.retopology.sources import MAX_ELEMENTS
from mansard.training.retopology.comparison import Reference
from mansard.training.retopology.modelling import boundary, remeshed

# Twelve corners and twenty triangles.
STEP = boundary(Manifold.cube((2, 1, 1)) - Manifold.cube((2, 2, 2)).translate((1, -0.5, 0.5)))
BALL = boundary(Manifold.sphere(1, 64))
RING = boundary(Manifold.sphere(0.4, 48).slice(0).translate((1, 0)).revolve(96))
QUICK = WeaveSettings(detail=0.5, effort=2)


@pytest.fixture(scope="module")
def sculpt():
    return remeshed(STEP, 70)


def assert_sound(mesh):
    assert is_manifold(mesh) and not boundary_edge_ratio(mesh) and not self_intersections(mesh).any()
    assert mesh.volume > 0


def test_a_rounded_remesh_gets_its_corners_back(sculpt):
    result = retopologise(sculpt, QUICK)
    assert_sound(result.mesh)
    assert len(result.mesh.triangles) == len(STEP.triangles) and not result.flaws
    assert length(STEP.vertices[:, None] - result.mesh.vertices).min(axis=1).max() < 0.01


def test_a_smooth_ring_keeps_its_hole_and_reports_its_true_deviation():
    result = retopologise(RING, QUICK)
    assert_sound(result.mesh)
    assert 2 * len(result.mesh.vertices) == len(result.mesh.triangles) < len(RING.triangles) / 10
    assert len(result.faces.quads) > 2 * len(result.faces.triangles)
    measured = Reference(RING).closeness(result.mesh)
    assert measured.chamfer < 0.6 and result.mean_deviation == pytest.approx(measured.chamfer, rel=0.3)
    assert result.largest_deviation == pytest.approx(measured.hausdorff, rel=0.3)


@pytest.mark.parametrize(("source", "faces"), [(RING, 90), (RING, 1000), (STEP, 300)])
def test_the_number_of_faces_can_be_chosen(source, faces):
    result = retopologise(source, WeaveSettings(faces=faces, effort=1, tolerance=10))
    assert_sound(result.mesh)
    assert len(result.mesh.triangles) == pytest.approx(faces, rel=0.1) and not result.flaws


def test_too_few_faces_are_warned_of():
    result = retopologise(RING, WeaveSettings(faces=6, effort=0, tolerance=100))
    assert is_manifold(result.mesh) and any("too few" in flaw for flaw in result.flaws)


def test_a_mirrored_source_gives_a_mirrored_mesh_unless_that_is_ignored():
    egg = Mesh(BALL.vertices * (1, 0.7, 0.5) + np.outer(BALL.vertices[:, 0] ** 2, (0.2, 0, 0.3)), BALL.triangles)
    for symmetry, planes in (("keep", 1), ("ignore", 0)):
        result = retopologise(egg, WeaveSettings(faces=400, effort=0, symmetry=symmetry))
        assert_sound(result.mesh)
        middles = result.mesh.corners.mean(axis=1)
        gap = length(middles[:, None] * (1, -1, 1) - middles).min(axis=1).max()
        assert result.mirrors == planes and (gap < 1e-4) == planes


def test_a_sheet_in_a_mirror_plane_is_kept():
    sail = Mesh(np.array([(1.1, 0, -1), (3, 0, -1), (3, 0, 1), (1.1, 0, 1)]), np.array([(0, 1, 2), (0, 2, 3)]))
    result = retopologise(source := joined([BALL, sail]), WeaveSettings(faces=400, effort=0))
    assert result.mirrors == 1 and Reference(source).closeness(result.mesh).hausdorff < 1


def test_a_light_source_is_not_made_heavier_for_its_symmetry():
    prism = boundary(Manifold.cylinder(1, 1, 1, 7))
    assert len(retopologise(prism).mesh.triangles) == len(prism.triangles)


def test_a_border_between_materials_is_kept_as_edges():
    result = retopologise(BALL, replace(QUICK, faces=200), materials=(BALL.corners[:, :, 2].mean(axis=1) > 0) * 1)
    heights, upper = result.mesh.corners[:, :, 2], result.materials(quads=False) == 1
    assert heights[upper].min() > -0.01 and heights[~upper].max() < 0.01


def test_a_tube_with_mixed_normals_keeps_clean_rims_and_gets_no_back_faces():
    tube = boundary(Manifold.cylinder(2, 1, 1, 48).refine(6))
    vertices, triangles = tube.only(np.ptp(tube.corners[:, :, 2], axis=1) > 1e-6)
    triangles[::2] = triangles[::2, ::-1]
    result = retopologise(Mesh(vertices, triangles), replace(QUICK, faces=120))
    mesh = result.mesh
    rims = mesh.vertices[mesh.triangles.ravel()[mesh.opposites() < 0]]
    assert is_manifold(mesh) and not result.flaws and np.abs(rims[:, 2] - 1) == pytest.approx(1, abs=0.005)
    assert ((area_vectors(mesh.corners) * mesh.corners.mean(axis=1))[:, :2].sum(axis=1) > 0).all()


def test_hundreds_of_loose_parts_are_all_kept():
    places = 3 * np.indices((15, 15, 1)).reshape(3, -1).T
    scene = joined([Mesh(STEP.vertices + place, STEP.triangles) for place in places])
    result = retopologise(scene, WeaveSettings(faces=4000, effort=0))
    assert is_manifold(result.mesh) and len(result.mesh.components()) == 225 and result.largest_deviation < 1.5


def test_a_cloud_needs_no_normals():
    result = retopologise(Cloud(RING.sample(8000).points), replace(QUICK, faces=300))
    assert_sound(result.mesh)
    assert result.mesh.volume == pytest.approx(RING.volume, rel=0.04)


def test_components_are_remeshed_apart_and_specks_left_out():
    scales_and_places = ((1, 0), (0.4, (2.01, 0, 0)), (0.001, (0, 0, 1.5)))
    scene = joined([Mesh(STEP.vertices * scale + place, STEP.triangles) for scale, place in scales_and_places])
    result = retopologise(scene, QUICK)
    assert [len(part.triangles) for part in result.mesh.components()] == [20, 20] and result.specks == 1


def test_a_stray_point_far_from_a_cloud_is_left_out():
    points, normals = STEP.sample(20_000)
    result = retopologise(Cloud(np.vstack([points, (90, 0, 0)]), np.vstack([normals, (1, 0, 0)])), QUICK)
    assert result.specks == 1 and result.mesh.volume == pytest.approx(STEP.volume, rel=0.02)


@pytest.mark.parametrize("as_cloud", [False, True])
def test_an_opening_in_the_input_stays_open(as_cloud):
    tray = STEP.only(STEP.corners[:, :, 2].max(axis=1) > 0)
    result = retopologise(tray.sample(30_000) if as_cloud else tray, QUICK)
    assert is_manifold(result.mesh) and not result.flaws
    assert result.mesh.area == pytest.approx(tray.area, rel=0.04)


@pytest.mark.parametrize(("scale", "place"), [(1e-6, 0), (1e9, 0), (1, 1e7)])
def test_size_and_place_do_not_matter(scale, place):
    result = retopologise(Mesh(STEP.vertices * scale + place, STEP.triangles), replace(QUICK, detail=0.3))
    assert result.mesh.volume == pytest.approx(STEP.volume * scale**3, rel=0.01)


def test_more_samples_are_drawn_only_while_one_falls_short():
    def sampled(samples, tolerance):
        try:
            return retopologise(BALL, WeaveSettings(0.25, tolerance, effort=0, samples=samples, faces=60)).sampled
        except BeyondTolerance as refusal:
            return refusal.attempt.sampled

    assert sampled(3, 50) == sampled(1, 50) < sampled(3, 0.1) / 2


def test_a_seed_fixes_the_mesh_and_straying_is_refused():
    coarse = WeaveSettings(detail=0.25, effort=0, tolerance=50, faces=60)
    first, again, other = (retopologise(BALL, replace(coarse, seed=seed)).mesh for seed in (1, 1, 2))
    assert np.array_equal(first.corners, again.corners) and not np.array_equal(first.corners, other.corners)
    with pytest.raises(BeyondTolerance, match=r"strays from the input by .* tolerance is 0\.1%"):
        retopologise(BALL, replace(coarse, tolerance=0.1))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (Mesh(np.empty((0, 3)), np.empty((0, 3), int)), "no triangles"),
        (Mesh(STEP.vertices[:, [0, 0, 0]], STEP.triangles), "no area"),
        (Mesh(STEP.vertices * 0, STEP.triangles), "no area"),
        (Mesh(STEP.vertices * (1, np.nan, 1), STEP.triangles), "not finite"),
        (Mesh(STEP.vertices * 1e200, STEP.triangles), "too large"),
        (Mesh(STEP.vertices, STEP.triangles + 5), "do not exist"),
        (Mesh(STEP.vertices, np.broadcast_to((0, 1, 2), (MAX_ELEMENTS + 1, 3))), "over the limit"),
        (STEP.sample(50), "at least 500 points"),
        (Cloud(BALL.vertices, BALL.vertices[:5]), "a normal for each point"),
    ],
)
def test_bad_input_is_named(source, reason):
    with pytest.raises(MansardError, match=reason):
        retopologise(source)


def test_bad_settings_and_the_wrong_model_are_named():
    with pytest.raises(MansardError, match="detail must be between"):
        WeaveSettings(detail=float("nan"))
    with pytest.raises(MansardError, match="compact layout"):
        retopologise(STEP, model=SHIPPED_MODEL)


def write_ply(path, cloud):
    header = ["ply", "format ascii 1.0", f"element vertex {len(cloud.points)}"]
    header += [f"property float {name}" for name in ["x", "y", "z", "nx", "ny", "nz"]]
    np.savetxt(path, np.hstack(cloud), "%.5f", header="\n".join([*header, "end_header"]), comments="")


@pytest.mark.parametrize(("name", "output"), [("点.ply", "out.glb"), ("cloud.xyz", "out.fbx"), ("mesh.obj", "out.obj")])
def test_the_command_reads_meshes_and_clouds(bpy, census, tmp_path, capsys, name, output):
    from mansard.addon.scene.retopology_objects import read_original

    write_ply(tmp_path / "点.ply", STEP.sample(20_000))
    np.savetxt(tmp_path / "cloud.xyz", np.hstack(STEP.sample(20_000)))
    lines = [f"v {x} {z} {-y}" for x, y, z in STEP.vertices] + [f"f {a} {b} {c}" for a, b, c in STEP.triangles + 1]
    (tmp_path / "mesh.obj").write_text("\n".join(lines))
    before = census()
    assert (
        main(["retopo", str(tmp_path / name), "-o", str(tmp_path / output), "--detail=0.5", "--texture-size=32"]) == 0
    )
    assert "largest deviation" in capsys.readouterr().out and census() == before
    assert Reference(STEP).closeness(read_original(tmp_path / output).source).hausdorff < 1.5


def test_the_command_writes_nothing_when_it_refuses(bpy, tmp_path, capsys):
    write_ply(ball := tmp_path / "ball.ply", BALL.sample(3000))
    (words := tmp_path / "words.xyz").write_text("not numbers")
    (mesh := tmp_path / "mesh.obj").write_text("v 0 0 0")
    for status, reason, arguments in (
        (1, "Refused", [ball, "-o", tmp_path / "out.obj", "--tolerance", 0.1, "--effort", 0, "--faces", 60]),
        (2, "x y z nx ny nz", [words, "-o", tmp_path / "out.obj"]),
        (2, "must end in", [ball, "-o", tmp_path / "out.json"]),
        (2, "never changed", [mesh, "-o", mesh]),
    ):
        assert main(["retopo", *map(str, arguments)]) == status and reason in capsys.readouterr().err
    assert not list(tmp_path.glob("out.*")) and mesh.read_text() == "v 0 0 0"


@pytest.fixture
def original(bpy, sculpt):
    data = bpy.data.meshes.new("Sculpt")
    data.from_pydata(sculpt.vertices.tolist(), [], sculpt.triangles.tolist())
    made = bpy.data.objects.new("Sculpt", data)
    bpy.context.scene.collection.objects.link(made)
    made.location, made.rotation_euler, made.scale = (5, 6, 7), (0.3, 0.2, 1), (-2, 1.5, 3)
    made.select_set(True)
    bpy.context.view_layer.objects.active = made
    bpy.context.view_layer.update()
    bpy.context.scene.mansard_retopology.detail = 0.5
    bpy.context.scene.mansard_retopology.texture_size = 32
    return made


@pytest.mark.parametrize("in_place", [False, True])
def test_the_button_leaves_the_original_alone(bpy, original, in_place):
    from mansard.addon.scene.retopology_objects import REPORT_KEY, original_of

    bpy.context.scene.mansard_retopology.in_place = in_place
    before = original_of([original]).source
    assert bpy.ops.mansard.retopologize() == {"FINISHED"}
    result = bpy.context.active_object
    assert np.array_equal(original_of([original]).source.corners, before.corners) and not original.modifiers
    assert result.name == "Sculpt retopo" and "deviation" in result[REPORT_KEY]
    assert {len(face.vertices) for face in result.data.polygons} >= {4}
    after = original_of([result]).source
    assert after.volume == pytest.approx(before.volume, rel=0.02)
    if in_place:
        assert Reference(before).closeness(after).chamfer < 0.2
    else:
        assert after.vertices[:, 0].min() > before.vertices[:, 0].max()


def test_esc_and_refusal_leave_nothing_behind(bpy, census, original):
    from mansard.addon.ui.retopology import MANSARD_OT_retopologize

    before, job = census(), MANSARD_OT_retopologize.job(None)
    shares = [next(job)]
    while len(bpy.data.meshes) == 1:  # until it is baking
        shares.append(next(job))
    shares.append(next(job))
    job.close()
    assert shares == sorted(shares) and 0 <= shares[0] < shares[-1] < 1
    bpy.context.scene.mansard_retopology.faces = 4
    with pytest.raises(RuntimeError, match="Refused"):
        bpy.ops.mansard.retopologize()
    assert census() == before and bpy.context.active_object == original


def test_the_button_needs_a_selected_mesh(bpy):
    with pytest.raises(RuntimeError, match="Select a mesh first"):
        bpy.ops.mansard.retopologize()
