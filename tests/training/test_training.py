import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from mansard import MansardError, check, generate
from mansard.cli import main
from mansard.engine.brief.traits import caption
from mansard.engine.building.grid import OFFICIAL_GRID
from mansard.engine.catalogue import IS_OFFICIAL
from mansard.engine.massing import Cells
from mansard.engine.networks.model import save_model
from mansard.engine.networks.pieces import PieceNetwork
from mansard.engine.networks.transformer import Architecture
from mansard.engine.pipeline.loading import compact_model
from mansard.training.dataset import read_records, read_test_outlines
from mansard.training.loop import Schedule, fit, read_checkpoint
from mansard.training.osm import read_outlines
from mansard.training.recipe import SCHEDULES
from mansard.training.tasks import draft_task, massing_task, piece_task

L_SHAPE = [(0, 0), (24, 0), (24, 9), (9, 9), (9, 18), (0, 18)]
T_SHAPE = [(0, 0), (27, 0), (27, 9), (18, 9), (18, 21), (9, 21), (9, 9), (0, 9)]


def feature(metres, region="north", angle=0.4, east=0.0, **tags):
    points = np.array([*metres, metres[0]]) @ [1, 1j] * np.exp(1j * angle) / 111_320
    ring = np.column_stack([10 + east + points.real / np.cos(np.radians(50)), 50 + points.imag]).tolist()
    return {
        "type": "Feature",
        "region": region,
        "properties": tags,
        "geometry": {"type": "Polygon", "coordinates": [ring]},
    }


@pytest.fixture(scope="module")
def osm(tmp_path_factory):
    tags = {"building": "house", "building:levels": "2", "roof:shape": "hipped"}
    features = [
        feature(L_SHAPE, **tags),
        feature([(0, 0), (9, 0), (9, 9), (0, 9)], **{"building:part": "yes", "height": "15 m"}),
        feature(T_SHAPE, "south", east=0.01, **tags),
        feature([(y, x) for x, y in T_SHAPE], "south", angle=2, east=0.02, **tags),
        feature([(0, 0), (12, 0), (12, 9), (0, 9)], east=0.03, **tags),
    ]
    path = tmp_path_factory.mktemp("osm") / "town.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


@pytest.fixture(scope="module")
def dataset(tmp_path_factory, osm):
    folder = tmp_path_factory.mktemp("data")
    assert (
        main(
            [
                "dataset",
                "-o",
                str(folder),
                "--buildings",
                "120",
                "--massings",
                "200",
                "--osm",
                str(osm),
                "--test-regions",
                "south",
            ]
        )
        == 0
    )
    return folder


def test_real_outlines_keep_shape_parts_and_roof_and_lose_boxes_and_twins(osm):
    north, south = sorted(read_outlines(osm), key=lambda outline: outline.region)
    storeys = Cells.of(north.blocks).indoor
    assert ((storeys == 5).sum(), (storeys == 2).sum(), (Cells.of(south.blocks).indoor > 0).sum()) == (9, 24, 39)
    assert north.type == "apartment" and {block.roof for block in north.blocks} == {"hipped"}


def test_a_data_set_is_sound_and_leaves_the_test_region_out(dataset):
    records = list(read_records(dataset, "buildings"))
    assert len(records) == 120 and all(check(record.pieces, record.building.grid).sound for record in records[:30])
    assert {(record.massing.cells.indoor > 0).sum() for record in records if "outline" in record.traits} == {33}
    assert [outline.region for outline in read_test_outlines(dataset)] == ["south"]


def test_a_data_set_resumes_to_the_same_content_and_refuses_other_settings(tmp_path):
    command = ["dataset", "-o", str(tmp_path), "--buildings", "3", "--massings", "5"]
    assert main(command) == 0
    first, kept = list(read_records(tmp_path, "buildings")), (tmp_path / "massings-0000.npz").stat().st_mtime_ns
    (tmp_path / "buildings-0000.npz").unlink()
    assert main(command) == 0
    assert (
        list(read_records(tmp_path, "buildings")) == first
        and (tmp_path / "massings-0000.npz").stat().st_mtime_ns == kept
    )
    assert main([*command, "--seed", "1"]) == 2


def test_training_learns_and_resumes_exactly(dataset, tmp_path, monkeypatch):
    # A GPU sums gradients in no fixed order.
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    schedule, task = (
        Schedule(Architecture(32, 1, 2, 64, 16), 160, 2e-2),
        piece_task(read_records(dataset, "buildings"), rows=4, crop=32),
    )
    fit(PieceNetwork, schedule, lambda: task, tmp_path / "whole.pt")
    calls = iter(range(200))

    def interrupted(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return task.loss(*arguments)

    with pytest.raises(KeyboardInterrupt):
        fit(PieceNetwork, schedule, lambda: task._replace(loss=interrupted), tmp_path / "resumed.pt")
    assert 0 < read_checkpoint(tmp_path / "resumed.pt", schedule)["step"] < 160
    # As on a GPU, other processes now draw the batches.
    monkeypatch.setattr("mansard.training.loop.spare_cores", lambda device: 2)
    fit(PieceNetwork, schedule, lambda: task, tmp_path / "resumed.pt")

    whole, resumed = (read_checkpoint(tmp_path / name, schedule) for name in ("whole.pt", "resumed.pt"))
    torch.testing.assert_close(whole["weights"], resumed["weights"], atol=0, rtol=0)
    assert whole["history"][-1][2] < whole["history"][0][2] / 2
    with pytest.raises(MansardError, match="other settings"):
        fit(PieceNetwork, Schedule(schedule.architecture, 41, 2e-2), lambda: task, tmp_path / "whole.pt")


@pytest.fixture
def little_validation(monkeypatch):
    """A run of a few steps validates after each."""
    monkeypatch.setattr("mansard.training.loop._VALIDATION_BATCHES", 1)


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_step_leaves_nothing_on_the_host_and_waits_for_nothing(dataset, name, on_device_only):
    records, network = list(read_records(dataset, "buildings")), getattr(compact_model(), name)
    small = sorted(records, key=lambda record: len(record.pieces))[:3]
    task = {
        "massing": lambda: massing_task(small, 400, held_out=False),
        "pieces": lambda: piece_task(small, held_out=False),
        "draft": lambda: draft_task(small, compact_model(), held_out=False),
    }[name]()
    on_device_only.train(type(network), replace(network.architecture, layers=min(1, network.architecture.layers)), task)


def test_train_writes_a_model_curves_and_a_contact_sheet(dataset, tmp_path, little_validation, monkeypatch):
    # Left to itself, a model that has learned nothing builds huge heaps, and repairs each at length.
    monkeypatch.setattr(
        "mansard.training.report.generate", lambda _, seed, **how: generate("hut, one storey, 6 x 6 m", seed, **how)
    )
    assert main(["train", str(dataset), "-o", str(tmp_path), "--length", "0.001", "--samples", "2"]) == 0
    assert (tmp_path / "losses.png").stat().st_size > 5000 and (tmp_path / "samples.png").stat().st_size > 5000
    saved = read_checkpoint(
        tmp_path / "pieces.pt", replace(SCHEDULES["pieces"], steps=round(SCHEDULES["pieces"].steps / 1000))
    )
    np.testing.assert_allclose(
        compact_model(tmp_path / "model.npz").pieces.weights["output"], saved["weights"]["output"], atol=1e-3
    )


def test_training_from_an_earlier_model_learns_the_names_that_it_lacked(dataset, samples, tmp_path, little_validation):
    start = samples / "compact.npz"
    command = ["train", str(dataset), "-o", str(tmp_path), "--length", "0.005", "--samples", "1", "--networks"]
    assert main([*command, "massing", "pieces", "--from", str(start)]) == 0
    old, new = compact_model(start), compact_model(tmp_path / "model.npz")
    for name, weight, row in (
        ("massing", "output", "access=switchback"),
        ("massing", "trait_embedding", "type=house"),
        ("pieces", "state_embedding", "party_wall"),
        ("pieces", "fact_embedding", "use behind=room"),
    ):
        before, after = getattr(old, name), getattr(new, name)
        assert row in before.unknown[weight] and not after.unknown[weight]
        change = np.abs(after.weights[weight] - before.weights[weight])
        assert change[before.vocabularies[weight].rows[row]].max() > 1e-3 and change.max() < 0.1


def test_a_run_is_not_resumed_from_another_model(dataset, samples, tmp_path, little_validation, capsys):
    command = ["train", str(dataset), "-o", str(tmp_path / "run"), "--length", "0.0001", "--networks", "massing"]
    other = compact_model(samples / "compact.npz")
    save_model(replace(other, draft=None), tmp_path / "other.npz")
    assert main([*command, "--from", str(samples / "compact.npz")]) == 0
    assert main([*command, "--from", str(tmp_path / "other.npz")]) == 2 and "another model" in capsys.readouterr().err


def test_the_experiments_score_their_rows_and_resume(bpy, dataset, tmp_path, monkeypatch, capsys):
    from contextlib import nullcontext
    from types import SimpleNamespace

    import transformers

    from mansard.training import experiments
    from mansard.training.experiments import rows, tables

    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.Dinov2Model(transformers.Dinov2Config(**shape)).save_pretrained(tmp_path / "dino")
    chosen = {"small-reference": tables.ROWS["small-reference"]}
    chosen |= {name: replace(tables.ROWS[name], prompts="small-prompts") for name in ("held-out", "draft", "greedy")}
    for module in (experiments, tables):
        monkeypatch.setattr(module, "ROWS", chosen)
    monkeypatch.setattr(tables, "TABLES", {"Few": [tables.Line(name, name) for name in list(chosen)[1:]]})
    monkeypatch.setattr(experiments, "ProcessPoolExecutor", lambda *_: nullcontext(SimpleNamespace(map=map)))
    monkeypatch.setattr(rows, "SMALL_SHOT", rows.SHOT | {"size": (16, 16), "samples": 1, "kit": "blockout"})
    command = [
        "experiments",
        str(dataset),
        "-o",
        str(tmp_path / "run"),
        "--samples",
        "10",
        "--weights",
        str(tmp_path / "dino"),
    ]
    assert main(command) == 0
    results = json.loads((tmp_path / "run/results.json").read_bytes())
    prompts = {caption(record.traits) for record in read_records(tmp_path / "run/data/small-prompts", "buildings")}
    assert results["greedy"]["distinct"] == len(prompts)
    assert results["draft"]["distinct"] == results["draft"]["frechet"]["samples"] == 10
    assert results["draft"]["sound"]["value"] > 0.7 and "| draft | " in capsys.readouterr().out

    monkeypatch.delattr(rows, "_generated")
    assert main(command) == 0 and json.loads((tmp_path / "run/results.json").read_bytes()) == results
    assert main([*command, "--minutes", "1"]) == 2 and "other settings" in capsys.readouterr().err


def test_every_row_is_in_the_official_classes_and_the_draft_row_needs_no_piece_network(dataset, tmp_path, monkeypatch):
    from mansard.training.experiments import rows

    records = sorted(read_records(dataset, "buildings"), key=lambda record: len(record.pieces))[40:43]
    assert not any(IS_OFFICIAL[record.pieces.classes].all() for record in records)
    monkeypatch.setattr(rows, "read_records", lambda *_: records)

    def buildings(**row):
        return [building for building, _ in rows._samples(rows.Row("prompts", **row), tmp_path)]

    made = buildings(source=None) + buildings(source="boxes") + buildings()
    monkeypatch.delattr(PieceNetwork, "logits")
    made += buildings(draft_alone=True)
    assert len(made) == 12
    assert all(IS_OFFICIAL[each.pieces.classes].all() and each.grid == OFFICIAL_GRID for each in made)


def test_each_source_of_data_keeps_its_own_buildings(dataset):
    from mansard.training.experiments.models import SOURCES

    procedural, real, mixed = (sum(map(keeps, read_records(dataset, "buildings"))) for keeps in SOURCES.values())
    assert 0 < real < procedural and real + procedural == mixed == 120
