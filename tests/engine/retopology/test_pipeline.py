"""The shipped weaver, from Python, from the command line and from its button."""

from dataclasses import replace

import numpy as np
import pytest
from manifold3d import Manifold

from mansard import Cloud, MansardError, Mesh, WeaveSettings, retopologise
from mansard.cli import main
from mansard.engine.networks.model import SHIPPED_MODEL
from mansard.engine.retopology import parts
from mansard.engine.retopology.metrics import boundary_edge_ratio, is_manifold, self_intersections
from mansard.engine.retopology.pipeline import BeyondTolerance
from mansard.engine.retopology.shapes import joined, length
from mansard.training.retopology.comparison import Reference
from mansard.training.retopology.modelling import boundary, remeshed

# Twelve corners and twenty triangles.
STEP = boundary(Manifold.cube((2, 1, 1)) - Manifold.cube((2, 2, 2)).translate((1, -0.5, 0.5)))
BALL = boundary(Manifold.sphere(1, 64))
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
    ring = boundary(Manifold.sphere(0.4, 48).slice(0).translate((1, 0)).revolve(96))
    result = retopologise(ring, QUICK)
    assert_sound(result.mesh)
    assert 2 * len(result.mesh.vertices) == len(result.mesh.triangles) < len(ring.triangles) / 10
    measured = Reference(ring).closeness(result.mesh)
    assert measured.chamfer < 0.6 and result.mean_deviation == pytest.approx(measured.chamfer, rel=0.3)
    assert result.largest_deviation == pytest.approx(measured.hausdorff, rel=0.3)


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
            return retopologise(BALL, WeaveSettings(0.25, tolerance, effort=0, samples=samples)).sampled
        except BeyondTolerance as refusal:
            return refusal.attempt.sampled

    assert sampled(3, 50) == sampled(1, 50) < sampled(3, 0.1) / 2


def test_a_seed_fixes_the_mesh_and_straying_is_refused():
    coarse = WeaveSettings(detail=0.25, effort=0, tolerance=50)
    first, again, other = (retopologise(BALL, replace(coarse, seed=seed)).mesh for seed in (1, 1, 2))
    assert np.array_equal(first.corners, again.corners) and not np.array_equal(first.corners, other.corners)
    with pytest.raises(BeyondTolerance, match=r"strays from the input by .* tolerance is 0\.1%"):
        retopologise(BALL, replace(coarse, tolerance=0.1))


_SOUP = np.random.default_rng(0).normal(size=(3000, 3))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (Mesh(np.empty((0, 3)), np.empty((0, 3), int)), "no triangles"),
        (Mesh(STEP.vertices[:, [0, 1, 1]], STEP.triangles), "flat"),
        (Mesh(STEP.vertices * 0, STEP.triangles), "flat"),
        (Mesh(STEP.vertices * (1, np.nan, 1), STEP.triangles), "not finite"),
        (Mesh(STEP.vertices * 1e200, STEP.triangles), "too large"),
        (Mesh(STEP.vertices, STEP.triangles + 5), "do not exist"),
        (Mesh(STEP.vertices, np.broadcast_to((0, 1, 2), (parts.MAX_ELEMENTS + 1, 3))), "over the limit"),
        (Mesh(_SOUP, np.arange(3000).reshape(-1, 3)), "1,000 loose pieces"),
        (STEP.sample(50), "at least 500 points"),
        (Cloud(_SOUP, _SOUP * 0), "each with a normal"),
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


def write_ply(path, cloud, names="x y z nx ny nz"):
    header = ["ply", "format ascii 1.0", f"element vertex {len(cloud.points)}"]
    header += [f"property float {name}" for name in names.split()]
    np.savetxt(
        path, np.hstack(cloud)[:, : len(header) - 3], "%.5f", header="\n".join([*header, "end_header"]), comments=""
    )


@pytest.mark.parametrize(("name", "output"), [("点.ply", "out.glb"), ("cloud.xyz", "out.fbx"), ("mesh.obj", "out.obj")])
def test_the_command_reads_meshes_and_clouds(bpy, census, tmp_path, capsys, name, output):
    from mansard.addon.scene.retopology_objects import read_source

    write_ply(tmp_path / "点.ply", STEP.sample(20_000))
    np.savetxt(tmp_path / "cloud.xyz", np.hstack(STEP.sample(20_000)))
    lines = [f"v {x} {z} {-y}" for x, y, z in STEP.vertices] + [f"f {a} {b} {c}" for a, b, c in STEP.triangles + 1]
    (tmp_path / "mesh.obj").write_text("\n".join(lines))
    before = census()
    assert main(["retopo", str(tmp_path / name), "-o", str(tmp_path / output), "--detail", "0.5"]) == 0
    assert "largest deviation" in capsys.readouterr().out and census() == before
    assert Reference(STEP).closeness(read_source(tmp_path / output)).hausdorff < 1.5


def test_the_command_writes_nothing_when_it_refuses(bpy, tmp_path, capsys):
    write_ply(ball := tmp_path / "ball.ply", BALL.sample(3000))
    write_ply(bare := tmp_path / "bare.ply", BALL.sample(3000), "x y z")
    (words := tmp_path / "words.xyz").write_text("not numbers")
    (mesh := tmp_path / "mesh.obj").write_text("v 0 0 0")
    for status, reason, arguments in (
        (1, "Refused", [ball, "-o", tmp_path / "out.obj", "--tolerance", 0.1, "--effort", 0]),
        (2, "no normals", [bare, "-o", tmp_path / "out.obj"]),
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
    return made


@pytest.mark.parametrize("in_place", [False, True])
def test_the_button_leaves_the_original_alone(bpy, original, in_place):
    from mansard.addon.scene.retopology_objects import REPORT_KEY, source_of

    bpy.context.scene.mansard_retopology.in_place = in_place
    before = source_of([original])
    assert bpy.ops.mansard.retopologize() == {"FINISHED"}
    result = bpy.context.active_object
    assert np.array_equal(source_of([original]).corners, before.corners) and not original.modifiers
    assert result.name == "Sculpt retopo" and "deviation" in result[REPORT_KEY]
    assert {len(face.vertices) for face in result.data.polygons} >= {4}
    after = source_of([result])
    assert after.volume == pytest.approx(before.volume, rel=0.02)
    if in_place:
        assert Reference(before).closeness(after).chamfer < 0.2
    else:
        assert after.vertices[:, 0].min() > before.vertices[:, 0].max()


def test_esc_and_refusal_leave_nothing_behind(bpy, census, original):
    from mansard.addon.ui.retopology import MANSARD_OT_retopologize

    before, job = census(), MANSARD_OT_retopologize.job(None)
    shares = [next(job) for _ in range(12)]
    job.close()
    assert shares == sorted(shares) and 0 <= shares[0] < shares[-1] < 1
    bpy.context.scene.mansard_retopology.tolerance = 0.1
    with pytest.raises(RuntimeError, match="Refused"):
        bpy.ops.mansard.retopologize()
    assert census() == before and bpy.context.active_object == original


def test_the_button_needs_a_selected_mesh(bpy):
    with pytest.raises(RuntimeError, match="Select a mesh first"):
        bpy.ops.mansard.retopologize()
