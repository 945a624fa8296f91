import json
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.cli import main
from mansard.engine.catalogue import CLASS_NAMES, IS_ROOF
from mansard.engine.renders import read_renders

QUICK = ["--size", "32x24", "--samples", "1", "--no-denoise", "--kit", "blockout", "--low-detail"]


@pytest.fixture
def folder(tmp_path, cottage):
    for number, name in enumerate(("a", "b #1", "été/a", "d", "e", "f")):
        pieces = cottage.pieces[: len(cottage.pieces) - 12 * number]
        mansard.save(mansard.Building(pieces, grid=cottage.grid), tmp_path / "in" / f"{name}.json")
    return tmp_path / "in"


def pixels(bpy, path):
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name = "Non-Color"
    return np.array(image.pixels).reshape(image.size[1], image.size[0], 4)[..., :3]


def stamps(output):
    return {
        path: path.stat().st_mtime_ns
        for path in (output / "pictures").rglob("[!.]*.png")
        if ".mansard" not in str(path)
    }


def test_passes_agree_with_the_manifests_cameras(bpy, census, folder, tmp_path, cottage):
    before, output = census(), tmp_path / "out"
    options = ["--size", "96x64", "--views", "2", "--passes", "depth", "normal", "class"]
    assert main(["render", str(folder / "a.json"), "-o", str(output), *QUICK, *options]) == 0 and census() == before
    (record,) = json.loads((output / "manifest.json").read_bytes())["buildings"]
    assert [view["azimuth"] for view in record["views"]] == [33, 213]
    for view in record["views"]:
        depth, normal, classes = (pixels(bpy, output / view[name]) for name in ("depth", "normal", "class"))
        classes = np.rint(classes[..., 0] * 255).astype(int) - 1
        rows, columns = np.nonzero(classes >= 0)
        rays = (
            np.column_stack([columns + 0.5 - 48, rows + 0.5 - 32, -np.full(len(rows), view["focal_length"])])
            / view["focal_length"]
        )
        camera = np.array(view["camera_to_world"])
        points = (rays * depth[rows, columns, :1]) @ camera[:3, :3].T + camera[:3, 3]
        # Each pixel, put back in space, lies on a piece of the class that it shows.
        points = cottage.grid.to_units(points * [1, -1, 1])
        outside = np.abs(points[:, None] - cottage.pieces.positions) - cottage.pieces.half_extents()
        alike = classes[rows, columns, None] == cottage.pieces.classes
        assert len(rows) > 600 and np.where(alike, outside.max(axis=2), 1e9).min(axis=1).max() < 100
        walls, roofs = classes == CLASS_NAMES.index("window_wall"), (classes >= 0) & IS_ROOF[classes]
        assert np.median(normal[walls, 2]) == pytest.approx(0.5, abs=0.01) and np.median(normal[roofs, 2]) > 0.8


def test_the_class_pass_names_classes_beyond_a_byte(bpy, cottage, tmp_path):
    from mansard.addon.render.studio import Shot, Studio

    tub = replace(cottage.pieces[:1], classes=np.array([number := CLASS_NAMES.index("bathtub")]))
    studio = Studio(Shot((16, 16), 1, False, kit="blockout", passes=("class",)))
    studio.render(mansard.Building(cottage.pieces[:0], grid=cottage.grid, dressing=tub), tmp_path / "a")
    studio.close()
    red, green, blue = np.rint(pixels(bpy, tmp_path / "a.class.png") * 255).T
    assert number > 255 and set(red.flat) == {0, 255} and set((256 * green + blue).flat) == {0, number + 1}


def test_a_reused_scene_gives_the_picture_of_a_fresh_one(bpy, folder, tmp_path):
    main(["render", str(folder), "-o", str(tmp_path / "all"), *QUICK])
    main(["render", str(folder / "f.json"), "-o", str(tmp_path / "one"), *QUICK])
    last, alone, other = (
        pixels(bpy, tmp_path / path) for path in ("all/pictures/f.png", "one/pictures/f.png", "all/pictures/a.png")
    )
    assert np.abs(last - alone).mean() < 0.002 < np.abs(last - other).mean()
    assert bpy.data.images.load(str(tmp_path / "all/sheets/0000.jpg")).size[:] == (6 * 32, 24)


def test_a_long_run_lets_go_of_old_looks_and_shows_each_buildings_colours(bpy, census, inn, tmp_path, monkeypatch):
    from mansard.addon.render import studio

    def shade(colour):
        one.render(mansard.restyle(inn, wall_colour=colour, roof_colour=colour), tmp_path / "a")
        red, _, blue = pixels(bpy, tmp_path / "a.png")[8:16, 12:20].mean(axis=(0, 1))
        return red - blue

    before, one = census(), studio.Studio(studio.Shot((32, 24), 2, False, low_detail=True))
    assert shade("#ff0000") > 0.1 > -0.1 > shade("#0000ff")
    monkeypatch.setattr(studio, "_MOST_LOOKS", 0)
    for _ in range(6):  # a new material takes a freed one's address only now and then
        assert shade("#ff0000") > 0.1 > -0.1 > shade("#0000ff")
    assert not [name for name in census()["materials"] if "ff0000" in name]
    one.close()
    assert census() == before


def test_bad_files_are_skipped_and_only_changes_are_rendered_again(bpy, folder, tmp_path, capsys):
    (folder / "cut.json").write_text("{")
    (folder / "empty.json").write_text('{"elements": []}')
    command = ["render", str(folder), "-o", str(tmp_path / "out"), *QUICK]
    assert main(command) == 2
    errors, first = capsys.readouterr().err, stamps(tmp_path / "out")
    assert "cut.json" in errors and "empty.json" in errors and len(first) == 6
    (folder / "cut.json").unlink(), (folder / "empty.json").unlink(), (tmp_path / "out/pictures/e.png").unlink()
    (folder / "d.json").write_bytes((folder / "a.json").read_bytes())
    assert main(command) == 0
    assert {path.stem for path, stamp in stamps(tmp_path / "out").items() if stamp != first[path]} == {"d", "e"}
    assert main([*command, "--samples", "2"]) == 2 and "other settings" in capsys.readouterr().err


def test_a_killed_shard_and_two_workers_finish_the_folder_once(bpy, folder, tmp_path):
    output = tmp_path / "out"
    command = ["render", str(folder), "-o", str(output), *QUICK]
    with subprocess.Popen([sys.executable, "-m", "mansard", *command, "--shard", "1/2"]) as process:
        while not list(output.glob(".records/*.record")) and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    first = stamps(output)[output / "pictures/b #1.png"]
    assert not (output / "pictures/a.png").exists() and main([*command, "--workers", "2"]) == 0
    _, buildings = read_renders(output)
    assert sorted(each.name for each in buildings) == ["a", "b #1", "d", "e", "f", "été/a"] and len(stamps(output)) == 6
    assert stamps(output)[output / "pictures/b #1.png"] == first
    assert all(pixels(bpy, each.picture).std() > 0.02 and each.file.is_file() for each in buildings)


def test_the_button_renders_a_folder_and_leaves_the_file_alone(bpy, census, folder, tmp_path):
    settings, before = bpy.context.scene.mansard, census()
    settings.render_source, settings.render_output = str(folder / "été"), str(tmp_path / "out")
    settings.render_size, settings.render_samples, settings.kit, settings.render_passes = 16, 1, "blockout", {"class"}
    assert bpy.ops.mansard.render_folder() == {"FINISHED"} and census() == before
    assert sorted(path.name for path in (tmp_path / "out/pictures").iterdir()) == ["a.class.png", "a.png"]


def names(output):
    return [each.name for each in read_renders(output)[1]]


def test_a_folder_stays_whole_when_more_is_rendered_into_it(bpy, folder, tmp_path, cottage, capsys):
    def render(source):
        return main(["render", str(source), "-o", str(output), *QUICK])

    output = tmp_path / "out"
    assert render(folder) == 0
    first, listed = stamps(output), names(output)
    assert render(folder / "été/a.json") == 0 and (stamps(output), names(output)) == (first, listed)
    mansard.save(cottage, tmp_path / "other/d.json")
    assert render(tmp_path / "other") == 2 and "would be replaced" in capsys.readouterr().err
    assert render(folder.rename(tmp_path / "moved")) == 0 and (stamps(output), names(output)) == (first, listed)
    assert render((tmp_path / "other/d.json").rename(tmp_path / "other/z.json")) == 0
    assert sorted(names(output)) == sorted([*listed, "z"])

    mansard.save(cottage, tmp_path / "moved/e.json")
    with pytest.raises(mansard.MansardError, match="changed since its picture"):
        read_renders(output)
    (output / "pictures/e.png").write_text("painted over")
    assert render(tmp_path / "moved") == 2 and (output / "pictures/e.png").read_text() == "painted over"
    assert "e" not in names(output)


@pytest.mark.parametrize("given", [True, False])
def test_pictures_follow_their_own_kit(bpy, samples, tmp_path, given):
    work = shutil.copytree(samples, tmp_path / "work")
    kit, mesh, output = work / "kit.json", work / "meshes/wall.obj", tmp_path / "out"
    mansard.save(mansard.read_building(work / "building.json"), work / "a.json", None if given else kit)
    command = ["render", str(work / "a.json"), "-o", str(output), *QUICK[:5], *["--kit", str(kit)] * given]
    mesh.write_text("mtllib wall.mtl\n" + mesh.read_text())
    mesh.with_suffix(".mtl").write_text("newmtl wall\n")
    assert main(command) == 0
    for edited in (None, kit, mesh, mesh.with_suffix(".mtl")):
        before = stamps(output)
        if edited:
            edited.write_text(edited.read_text() + "\n")
        assert main(command) == 0 and (stamps(output) != before) == bool(edited)


def test_a_folder_from_the_first_release_is_carried_on(bpy, samples, tmp_path, cottage):
    work = shutil.copytree(samples, tmp_path / "work")
    mansard.save(cottage, work / "building.json", "blockout")
    before = stamps(work / "renders")
    options = ["--size", "16", "--samples", "1", "--no-denoise"]
    assert main(["render", str(work / "building.json"), "-o", str(work / "renders"), *options]) == 0
    assert names(work / "renders") == ["building"] and stamps(work / "renders") != before
