"""Every reader, on files as people save them and on damaged ones."""

import contextlib
import gzip
import json
import shutil
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mansard
from mansard import MansardError
from mansard.engine.files import read_text
from mansard.engine.pipeline.loading import load_model
from mansard.engine.renders import read_renders
from mansard.engine.retopology.model import load_retopology_model
from mansard.primitives_library.own_kits.mapping import read_kit
from mansard.training.dataset import read_records
from mansard.training.folders import examples_in
from mansard.training.osm import read_outlines

RING = [[10 + x / 24_000, 50 + y / 37_000] for x, y in ((0, 0), (8, 0), (8, 3), (3, 3), (3, 8), (0, 8), (0, 0))]
FEATURE = {
    "region": "Zürich\u2028",
    "properties": {"building": "house", "building:levels": "2"},
    "geometry": {"type": "Polygon", "coordinates": [RING]},
}
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=4) | st.sampled_from([-1, 13, 10**400]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


def use_building(path):
    building = mansard.read_building(path)
    return building, mansard.check(building.pieces, building.grid)


def caption_of(path):
    return next(examples_in(path.parent, lambda building: building.prompt))


READERS = {
    "building.json": use_building,
    "kit.json": read_kit,
    "town.geojson": read_outlines,
    "town.geojsonl": read_outlines,
    "renders/manifest.json": lambda path: read_renders(path.parent),
    "dataset/dataset.json": lambda path: list(read_records(path.parent, "buildings")),
    "captioned/a.txt": caption_of,
    "prompts.txt": lambda path: read_text(path).splitlines(),
    "dataset/buildings-0000.npz": lambda path: list(read_records(path.parent, "buildings")),
    "compact.npz": load_model,
    "paper.npz": load_model,
    "weaver.npz": load_retopology_model,
}
TEXTS = [name for name in READERS if not name.endswith(".npz")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, samples):
    folder = shutil.copytree(samples, tmp_path_factory.mktemp("files") / "été 建物 & co")
    (folder / "captioned").mkdir()
    shutil.copy(samples / "building.json", folder / "captioned/a.json")
    texts = {
        "town.geojson": json.dumps({"features": [FEATURE]}, indent=1, ensure_ascii=False),
        "town.geojsonl": json.dumps(FEATURE, ensure_ascii=False) + "\n",
        "captioned/a.txt": "château, multi-story\n",
        "prompts.txt": "château\nhut\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@contextlib.contextmanager
def rewritten(path, data):
    old = path.read_bytes()
    path.write_bytes(data)
    try:
        yield path
    finally:
        path.write_bytes(old)


def with_noise(value):
    """Extra keys everywhere, a point on every whole number, and what a trip through 32-bit floats does to a pose."""
    if isinstance(value, dict):
        pose = value.keys() in ({"x", "y", "z"}, {"roll", "pitch", "yaw"})
        angles = {-90: 270, 180: -180} if "yaw" in value else {}
        changed = {key: angles.get(v, v) - 0.0003 if pose else with_noise(v) for key, v in value.items()}
        return changed | {"note": None}
    return (
        [with_noise(each) for each in value]
        if isinstance(value, list)
        else float(value)
        if type(value) is int
        else value
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", TEXTS)
def test_encodings_and_line_ends_make_no_difference(folder, name, encoding):
    clean, text = READERS[name](folder / name), (folder / name).read_text("utf-8")
    with rewritten(folder / name, text.replace("\n", "\r\n").encode(encoding)) as path:
        assert clean and READERS[name](path) == clean


@pytest.mark.parametrize("name", ["building.json", "kit.json", "town.geojson", "town.geojsonl"])
def test_rounding_noise_other_angles_and_extra_keys_make_no_difference(folder, name):
    clean, document = READERS[name](folder / name), json.loads((folder / name).read_bytes())
    with rewritten(folder / name, json.dumps(with_noise(document)).encode()) as path:
        assert READERS[name](path) == clean


def damaged(data, value):
    """With one member, at any depth, replaced or removed."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(JUNK)
    value, key = value.copy(), data.draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
    if data.draw(st.integers(0, 9)) == 9:
        del value[key]
    else:
        value[key] = damaged(data, value[key])
    return value


@pytest.mark.parametrize("name", [name for name in READERS if not name.endswith(".txt")])
@settings(max_examples=settings().max_examples * 2)
@given(data=st.data())
def test_any_damaged_member_is_read_or_refused(folder, name, data):
    path = folder / name
    with rewritten(path, path.read_bytes()):
        if path.suffix == ".npz":
            arrays = dict(np.load(path))
            key = "manifest" if "manifest" in arrays else "records"
            text = json.dumps(damaged(data, json.loads(arrays[key].tobytes())))
            np.savez(path, **arrays | {key: np.frombuffer(text.encode(), np.uint8)})
        else:
            path.write_text(json.dumps(damaged(data, json.loads(path.read_bytes()))))
        with contextlib.suppress(MansardError):
            READERS[name](path)


@pytest.mark.parametrize("name", READERS)
@given(place=st.floats(0, 1), junk=st.binary(max_size=4), cut=st.booleans())
def test_any_damaged_bytes_are_read_or_refused(folder, name, place, junk, cut):
    whole = (folder / name).read_bytes()
    start = int(place * len(whole))
    with (
        rewritten(folder / name, whole[:start] + junk + whole[start + len(junk) :] * (not cut)) as path,
        contextlib.suppress(MansardError),
    ):
        READERS[name](path)


@pytest.mark.parametrize("bug", [KeyError, TypeError, ValueError])
@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("building.json", "engine.massing.storage.Massing"),
        ("kit.json", "engine.own_kits.entries.Entry"),
        ("renders/manifest.json", "engine.renders.Rendered"),
        ("dataset/buildings-0000.npz", "training.dataset.Record"),
        ("compact.npz", "engine.networks.model.Model"),
    ],
)
def test_a_bug_of_ours_is_not_blamed_on_the_file(folder, monkeypatch, name, part, bug):
    class Broken:
        _fields = ()

        def __init__(self, *_, **__):
            raise bug("ours")

    monkeypatch.setattr(f"mansard.{part}", Broken)
    (folder / name).touch()  # models are cached
    with pytest.raises(bug, match="ours"):
        READERS[name](folder / name)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"geometry": {"type": "Polygon", "coordinates": [np.multiply(RING, 1e5).tolist()]}}, "not longitude"),
        ({"geometry": {"type": "Polygon", "coordinates": [[RING[0], [np.nan, 1], *RING[2:]]]}}, "cannot be nan"),
        ({"geometry": {"coordinates": []}}, '"type" is missing'),
    ],
)
def test_a_bad_feature_is_named(tmp_path, change, cause):
    (path := tmp_path / "a.geojson").write_text(json.dumps({"features": [FEATURE, FEATURE | change]}))
    with pytest.raises(MansardError, match=f"a.geojson.*feature 2: .*{cause}"):
        read_outlines(path)


def test_a_manifest_cannot_point_outside_its_folder(folder):
    path = folder / "renders/manifest.json"
    for old, new in ((b"pictures/building.png", b"../building.json"), (b'"building"', b'"../../a"')):
        with rewritten(path, path.read_bytes().replace(old, new)), pytest.raises(MansardError, match="outside"):
            read_renders(path.parent)


_UNDER_A_CAP = """
import resource, shlex, sys
from mansard.cli import main
resource.setrlimit(resource.RLIMIT_DATA, (3 << 29, 3 << 29))
print([main(shlex.split(command)) for command in sys.argv[1:]])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such cap")
def test_absurd_files_are_refused_within_a_memory_cap(samples, tmp_path):
    wall = json.loads((samples / "building.json").read_bytes())["elements"][5]
    corners = [wall | {"location": dict.fromkeys("xyz", 25_000 * (number % 2))} for number in range(50_000)]
    (tmp_path / "heap.json").write_text(json.dumps({"elements": corners}))
    (tmp_path / "far.json").write_text(json.dumps({"elements": [wall, wall | {"location": dict.fromkeys("xyz", 9e6)}]}))
    (tmp_path / "wide.json").write_text('{"elements": [' + "{}," * 11_000_000 + "{}]}")
    (tmp_path / "deep.json").write_text('{"elements": ' * 100_000)
    with open(tmp_path / "huge.json", "wb") as file:
        file.truncate(8 << 30)
    (tmp_path / "bomb.geojson.gz").write_bytes(gzip.compress(b" " * (8 << 20)) * 500)
    with ZipFile(tmp_path / "bomb.npz", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.npy", bytes(200 << 20))
    commands = [f"check {name}.json" for name in ("heap", "far", "wide", "deep", "huge")]
    commands += ["generate hut -o a.json --model bomb.npz", "dataset -o data --osm bomb.geojson.gz"]
    run = subprocess.run([sys.executable, "-c", _UNDER_A_CAP, *commands], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.endswith("[1, 2, 2, 2, 2, 2, 2]\n"), run.stderr
    assert all(f"{name}." in run.stderr for name in ("far", "wide", "deep", "huge", "bomb"))


def test_an_empty_caption_file_leaves_the_prompt(folder):
    with rewritten(folder / "captioned/a.txt", b"\n") as path:
        assert caption_of(path) == "cottage"
