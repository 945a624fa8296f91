import shutil
from random import Random

import numpy as np

import mansard
from mansard.cli import main
from mansard.engine.brief.traits import TRAITS
from mansard.engine.catalogue import IS_WALL
from mansard.engine.massing import Cells
from mansard.engine.massing.blocks import named
from mansard.engine.pipeline.loading import compact_model
from mansard.engine.procedural import plan_massing
from mansard.engine.procedural.design import make_design
from mansard.training.fine_tuning import _as_sampled


def test_new_bare_and_first_version_files_teach_all_but_the_text_network(samples, tmp_path, capsys):
    folder, run = tmp_path / "buildings", tmp_path / "run"
    castle, house = (mansard.generate(prompt, source="grammar").building for prompt in ("small castle", "house"))
    mansard.save(castle, folder / "new.json")
    mansard.save(mansard.Building(house.pieces), folder / "bare.json")
    mansard.save(mansard.Building(mansard.official(house).pieces), folder / "official.json")
    mansard.save(
        mansard.Building(house.pieces[~IS_WALL[house.pieces.classes] | (house.pieces.turns > 0)]), folder / "holed.json"
    )
    shutil.copy(samples / "building.json", folder / "first.json")
    assert main(["train", str(folder), "-o", str(run), "--length", "0.01", "--samples", "1"]) == 0
    printed = capsys.readouterr()
    assert "Fine-tuning on 4 buildings" in printed.out and "holed.json: it is not sound" in printed.err
    shipped, tuned = compact_model(), compact_model(run / "model.npz")
    for name in ("massing", "pieces"):
        change = np.abs(getattr(shipped, name).weights["output"] - getattr(tuned, name).weights["output"]).max()
        assert 0 < change < 0.1
    assert tuned.taught_facades and not shipped.taught_facades
    assert mansard.generate("cottage", model=run / "model.npz").report.sound


def test_a_file_s_blocks_are_folded_back_into_those_that_were_sampled():
    rng, unfolded = Random(0), 0
    for building_type in TRAITS["type"] * 5:
        sampled = plan_massing(make_design({"type": building_type}, rng), rng)
        folded = _as_sampled(stored := named(sampled.blocks))
        assert Cells.of(folded) == sampled.cells and len(folded) <= len(sampled.blocks)
        unfolded += len(stored) > len(sampled.blocks)
    assert unfolded > 20
