import numpy as np
import pytest

from mansard import MansardError, WeaveSettings, retopologise
from mansard.cli import main
from mansard.engine.retopology.point_clouds import read_scan

SURVEY = np.array([512_345.678, 5_432_109.876, 321.5])


def ball(count):
    normals = np.random.default_rng(0).normal(size=(count, 3))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return (SURVEY + 2 * normals).round(4), normals.round(4)


POINTS, NORMALS = ball(20)
COLOURS = np.random.default_rng(1).integers(0, 256, (20, 3))


def text(*columns, separator=" ", point=".", quote=""):
    rows = np.column_stack(columns).tolist()
    return "".join(separator.join(quote + str(x).replace(".", point) + quote for x in row) + "\n" for row in rows)


def ply(encoding, names):
    header = f"ply\nformat {encoding} 1.0\nelement vertex 20\n"
    header += "".join(f"property double {name}\n" for name in names.split())
    rows = np.column_stack([POINTS, COLOURS, NORMALS])
    body = text(rows).encode() if encoding == "ascii" else rows.astype(">f8" if "big" in encoding else "<f8").tobytes()
    return f"{header}element face 0\nproperty list uchar int vertex_indices\nend_header\n".encode() + body


def read(tmp_path, content):
    path = tmp_path / ("a.xyz" if isinstance(content, str) else "a.ply")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_scan(path)


SAVED = {
    "colours first": text(POINTS, COLOURS, NORMALS),
    "colours last": text(POINTS, NORMALS, COLOURS / 255),
    "header and count": "//X Y Z R G B Nx Ny Nz\n20\n" + text(POINTS, COLOURS, NORMALS),
    "other order": "nx,ny,nz,x (m),y (m),z (m)\n" + text(NORMALS, POINTS, separator=","),
    "commas and spaces": text(POINTS, NORMALS, separator=", "),
    "decimal commas": text(POINTS, NORMALS, point=","),
    "semicolons": text(POINTS, NORMALS, separator=";", point=",") + ";;;;;\n",
    "quoted": text(POINTS, NORMALS, separator=",", point=",", quote='"'),
    "labels": text(POINTS, NORMALS).replace("\n", " wall\n"),
    "numbered": text(np.arange(20), POINTS, NORMALS),
    "thousands": text(POINTS, NORMALS, separator=";", point=",").replace(";54321", ";5 432 1"),
    "missed point": text(POINTS, NORMALS) + "nan " * 6,
    **{
        encoding: ply(encoding, "x y z red green blue normal_x normal_y normal_z")
        for encoding in ("ascii", "binary_little_endian", "binary_big_endian")
    },
}


@pytest.mark.parametrize("form", SAVED)
def test_a_cloud_is_read_exactly_however_it_was_saved(tmp_path, form):
    points, normals = read(tmp_path, SAVED[form]).cloud
    assert np.array_equal(points, POINTS) and np.array_equal(normals, NORMALS)


@pytest.mark.parametrize(
    ("content", "colours"),
    [
        (text(POINTS), None),
        (text(POINTS, COLOURS), COLOURS / 255),
        (text(POINTS, COLOURS / 255), COLOURS / 255),
        (text(POINTS, COLOURS * 0 + [1, 0, 0]), COLOURS * 0 + [1, 0, 0]),
        (ply("ascii", "x y z red green blue a b c"), COLOURS / 255),
    ],
    ids=range(5),
)
def test_colours_are_not_taken_for_normals(tmp_path, content, colours):
    scan = read(tmp_path, content)
    assert not len(scan.cloud.normals) and np.array_equal(scan.colours, colours)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text(POINTS, NORMALS, NORMALS), "several columns"),
        (text(POINTS, NORMALS) + "1 2 3 four 5 6", "line 21"),
        ("n/a 2 3 0 0 1\n" + text(POINTS, NORMALS), "line 1 "),
        ("", "no line"),
        (ply("binary_little_endian", "x y z red green blue nx ny nz")[:-9], "20 vertices"),
    ],
    ids=range(5),
)
def test_a_refusal_names_the_cause(tmp_path, content, cause):
    with pytest.raises(MansardError, match=cause):
        read(tmp_path, content)


def test_a_cloud_may_be_larger_than_other_text_files(tmp_path):
    assert len(read(tmp_path, text(POINTS, NORMALS) + "#" * (33 << 20)).cloud.points) == 20


@pytest.mark.parametrize("suffix", [".obj", ".glb"])
def test_survey_coordinates_come_out_exact(bpy, tmp_path, suffix):
    (source := tmp_path / "a.xyz").write_text(text(*ball(4000)))
    path, exact = (
        tmp_path / f"a{suffix}",
        retopologise(read_scan(source).cloud, WeaveSettings(detail=0.3)).mesh.vertices,
    )
    assert main(["retopo", str(source), "-o", str(path), "--detail=0.3", "--texture-size=0"]) == 0
    if suffix == ".obj":
        x, z, y = np.loadtxt([line[2:] for line in path.read_text().splitlines() if line.startswith("v ")]).T
        vertices = np.column_stack([x, -y, z])
    else:
        bpy.ops.import_scene.gltf(filepath=str(path))
        (result,) = bpy.context.scene.objects
        vertices = np.array([vertex.co for vertex in result.data.vertices], float) + np.array(result.location, float)
    assert np.abs(vertices[:, None] - exact).max(axis=2).min(axis=1).max() < 1e-5
