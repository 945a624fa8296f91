import json

import numpy as np
import pytest

import mansard
from mansard import MansardError, read_building, save, write_building
from mansard.cli import main
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, PIECE_CLASSES
from mansard.engine.catalogue.official import OFFICIAL_CLASSES
from mansard.engine.files import replacing

WALL = {
    "building_id": 22001000,
    "location": {"x": 200, "y": 0, "z": 200},
    "rotation": {"roll": 0, "pitch": 0, "yaw": 0},
    "floor": 0,
}


def written(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "été 建物.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding)
    return path


def test_classes_match_the_official_vocabulary(root):
    vocabulary = root.parent / "shared/official/vocabulary.json"
    if not vocabulary.exists():
        pytest.skip("the official vocabulary is not distributed with Mansard")
    assert [(name, PIECE_CLASSES[CLASS_INDEX[name]].building_id) for name in OFFICIAL_CLASSES] == list(
        json.loads(vocabulary.read_bytes())["classes"].items()
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_official_file_opens_and_is_written_back_unchanged(tmp_path, encoding):
    tilted = WALL | {
        "location": {"x": 1.25, "y": -3, "z": 50},
        "rotation": {"roll": 3, "pitch": 0, "yaw": -90},
        "floor": 7,
    }
    building = read_building(written(tmp_path, {"elements": [WALL, tilted], "note": 1}, encoding))
    assert [CLASS_NAMES[index] for index in building.pieces.classes] == ["wall", "wall"]
    assert building.pieces.turns.tolist() == [0, 3]
    write_building(building, tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes())["elements"] == [WALL, tilted]


def test_a_generated_building_survives_the_round_trip(tmp_path, cottage):
    write_building(cottage, tmp_path / "a.json")
    assert read_building(tmp_path / "a.json") == cottage
    with_points = json.loads((tmp_path / "a.json").read_bytes(), parse_int=float)
    assert read_building(written(tmp_path, with_points)) == cottage


@pytest.mark.parametrize("edit", [["--facade", "front"], ["--add-storey"]])
def test_an_edit_in_place_keeps_what_other_programs_wrote(tmp_path, cottage, edit):
    write_building(cottage, path := tmp_path / "a.json")
    before = json.loads(path.read_bytes())
    before |= {"caption": before.pop("prompt"), "level": {"id": 7}, "reviewed": None}
    for number, element in enumerate(before["elements"]):
        element["guid"], element["location"]["space"] = number, "local"
    path.write_text(json.dumps(before))
    assert main(["inpaint", str(path), "-o", str(path), *edit]) == 0
    after = json.loads(path.read_bytes())
    assert [after[key] for key in ("caption", "level", "reviewed")] == [cottage.prompt, {"id": 7}, None]
    assert "prompt" not in after
    kept = [element for element in after["elements"] if "guid" in element]
    assert len(before["elements"]) / 2 < len(kept) < len(after["elements"])
    for element in kept:
        old = before["elements"][element["guid"]]
        assert element["building_id"] == old["building_id"]
        assert element["location"] | {"z": 0} == old["location"] | {"z": 0}


def test_a_building_is_exported_in_the_kit_that_its_file_means(tmp_path, bpy, capsys):
    def materials(file, *options):
        assert main(["export", str(file), "-o", str(tmp_path / "a.obj"), *options]) == 0
        return (tmp_path / "a.mtl").read_text()

    (tmp_path / "old").mkdir()
    (kit := tmp_path / "old/own.json").write_text('{"source": ".", "cell": 1, "stand_in": "Modern", "entries": []}')
    file = written(tmp_path, {"elements": [WALL], "kit": "Timber"})
    assert materials(file) == materials(file, "--kit", "timber") != materials(file, "--kit", "plaster")
    assert main(["export", str(file), "--kit", str(kit), "-o", str(tmp_path / "old/set/b.json")]) == 0
    moved = (tmp_path / "old").rename(tmp_path / "new") / "set/b.json"
    assert json.loads(moved.read_bytes())["kit"] == "../own.json"
    assert materials(moved) == materials(file, "--kit", "Modern")
    save(mansard.place(read_building(moved), bpy.context.scene), tmp_path / "from_scene.json")
    assert json.loads((tmp_path / "from_scene.json").read_bytes())["kit"] == "new/own.json"
    file = written(tmp_path, {"elements": [WALL], "kit": "Baroque"})
    assert main(["export", str(file), "-o", str(tmp_path / "b.obj")]) == 2
    assert "no kit called 'Baroque'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ('{"elements": [{"building_id": 22', "line 1"),
        ("[" * 100_000, "recursion"),
        ([], 'no "elements" list'),
        ({"elements": [WALL, WALL | {"building_id": 5}]}, "element 1: 5 is not the building_id"),
        ({"elements": [7]}, 'element 0: "building_id" is missing'),
        ({"elements": [WALL | {"location": {"x": 0, "y": 0}}]}, '"z" is missing'),
        ({"elements": [WALL | {"location": {"x": np.nan, "y": 0, "z": 0}}]}, '"x" is nan'),
        ({"elements": [WALL | {"location": {"x": 1e30, "y": 0, "z": 0}}]}, "within range"),
        ({"elements": [], "format_version": 3}, "update Mansard"),
        ({"elements": [], "seed": "x"}, '"seed" cannot be'),
        ({"elements": [], "massing": {"blocks": [{}]}}, "massing is damaged"),
        ({"elements": [0] * 50_001}, "limit is 50,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_damaged_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    path = written(tmp_path, content)
    with pytest.raises(MansardError) as refusal:
        read_building(path)
    assert str(path) in str(refusal.value) and cause in str(refusal.value)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    path = written(tmp_path, "old")
    with pytest.raises(MansardError, match="No space"), replacing(path) as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]
