"""Stored models and data sets keep their meaning while the declarations grow and move."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mansard
from mansard import Sampler
from mansard.engine.networks.massing import MassingSampler
from mansard.engine.networks.model import save_model
from mansard.engine.networks.vocabulary import Vocabulary
from mansard.engine.pipeline.loading import compact_model
from mansard.engine.steps import finish
from mansard.training.dataset import write_shards

# What a contributor might write: for each file, a line of it and what comes before that line.
_CHANGES = {
    "engine/catalogue/__init__.py": (
        "CLASS_NAMES = ",
        """
from dataclasses import replace
_WINDOW = next(each for each in PIECE_CLASSES if each.name == "window_wall")
_FILLS = (replace(_WINDOW.fills[0], state="oriel"),)
_ORIEL = replace(_WINDOW, name="oriel", building_id=39999000, fills=_FILLS, stand_ins=("window_wall",))
PIECE_CLASSES = (_ORIEL, *PIECE_CLASSES[::-1])
""",
    ),
    "engine/brief/sizes.py": (
        "SIZES = ",
        """
from dataclasses import replace
from ..building_types import TYPES
_TYPES = {**TYPES, "folly": replace(TYPES["tower"], name="folly", phrases=("folly",), like="tower")}
TYPES.clear()
TYPES.update(reversed(_TYPES.items()))
""",
    ),
    "engine/brief/traits.py": ("FINER_TRAIT = ", "TRAITS = dict(reversed(TRAITS.items()))\n"),
}
_UNIFORM = Sampler(guidance=1, temperature=2, massing_temperature=2, top_k=100)


def meanings(folder):
    """By name, what the files in a folder mean to the Mansard that is imported."""
    from mansard.engine.catalogue import CLASS_NAMES
    from mansard.engine.networks.conditioning import guidance_rows, trait_vector
    from mansard.engine.networks.massing import massing_tokens
    from mansard.engine.networks.pieces import PieceConstraints
    from mansard.engine.paper import tokens
    from mansard.engine.slots.occupancy import states_of
    from mansard.engine.slots.order import SlotOrder
    from mansard.engine.slots.states import STATE_NAMES
    from mansard.training.dataset import read_records

    def classes(pieces):
        return [CLASS_NAMES[each] for each in pieces.classes]

    records, model = list(read_records(folder / "data", "buildings")), compact_model(folder / "model.npz")
    record = max(records, key=lambda each: len(each.pieces))
    order, traits = SlotOrder(record.massing), guidance_rows(record.traits, 1)
    states, steps = states_of(order, record.pieces), massing_tokens(record.traits, record.blocks, record.massing.access)
    observation, _ = PieceConstraints(order, states, order.open).replay(states[order.open])
    logits = {
        "massing": model.massing.logits(steps[None, :, 0], steps[None, :, 1], trait_vector(model.massing, traits)),
        "pieces": model.pieces.logits(observation, trait_vector(model.pieces, traits)),
        "draft": model.draft.logits(
            observation.states, model.draft.context(observation.facts, trait_vector(model.draft, traits))
        ),
    }
    columns = {
        f"{network} {name}": column.ravel().tolist()
        for network, values in logits.items()
        for name, column in zip(getattr(model, network).vocabularies["output"].names, values.T, strict=True)
    }
    sampled = order.roles.copy()
    list(model.fill(order, sampled, record.traits, _UNIFORM, np.random.default_rng(0), order.open))
    return {
        "logits": columns,
        "sampled": sorted({STATE_NAMES[state] for state in sampled}),
        "data": [[each.traits, classes(each.pieces), each.pieces.positions.tolist()] for each in records],
        "rebuilt": sorted(classes(order.pieces(states)[0])) == sorted(classes(record.pieces)),
        "tokens": tokens.encode(mansard.read_building(folder / "building.json").pieces).tolist(),
        "token classes": classes(tokens.decode([t for n in range(25) for t in (n, 40, 100, 130, 210)])),
        "end": tokens.END,
    }


@pytest.fixture(scope="module")
def before_and_after(root, samples, tmp_path_factory):
    """In a copy of the source, a class and a type are added, and the classes, types and traits are reversed."""
    folder = tmp_path_factory.mktemp("changed")
    save_model(compact_model(samples / "compact.npz"), folder / "model.npz")
    write_shards(folder / "data", [], 1, buildings=4, massings=0, seed=0, max_pieces=400)
    shutil.copy(samples / "building.json", folder)
    for name in ("engine", "training"):
        shutil.copytree(root / name, folder / "mansard" / name)
    shutil.copy(root / "__init__.py", folder / "mansard")
    for name, (line, added) in _CHANGES.items():
        text = (path := folder / "mansard" / name).read_text("utf-8")
        assert f"\n{line}" in text
        path.write_text(text.replace(f"\n{line}", f"\n{added}{line}", 1), "utf-8")
    printed = subprocess.check_output(
        [sys.executable, __file__], cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)}
    )
    return meanings(folder), json.loads(printed)


def test_a_stored_model_keeps_its_meaning(before_and_after):
    before, after = (each["logits"] for each in before_and_after)
    for network in ("massing", "pieces"):
        names = [name for name in before if name.startswith(network)]
        assert names != [name for name in after if name in names]
    for name, column in before.items():
        np.testing.assert_allclose(after[name], column, atol=1e-4, err_msg=name)


def test_a_new_class_and_type_start_as_their_kin_and_the_class_is_not_sampled(before_and_after):
    after = before_and_after[1]
    for new, kin in (("pieces oriel", "pieces window"), ("massing type=folly", "massing type=tower")):
        np.testing.assert_allclose(after["logits"][new], after["logits"][kin], atol=1e-5)
    assert "window" in after["sampled"] and "oriel" not in after["sampled"]


@pytest.mark.parametrize("name", ["data", "rebuilt", "tokens", "token classes", "end"])
def test_a_data_set_and_the_paper_s_tokens_keep_their_meaning(before_and_after, name):
    before, after = before_and_after
    assert after[name] == before[name] and before[name]


@pytest.mark.parametrize("axis", [0, 1])
def test_a_new_name_takes_its_nearest_known_kin_s_row_or_zeros(axis):
    kin = {"child": "b", "grandchild": "child", "hen": "egg", "egg": "hen"}
    vocabulary = Vocabulary(("b", "grandchild", "child", "a", "orphan", "hen"), kin, axis)
    adapted = vocabulary.adapted(np.array([[1, 1], [9, 9], [2, 3]]).swapaxes(0, axis), ["a", "gone", "b"])
    assert adapted.swapaxes(0, axis).tolist() == [[2, 3], [2, 3], [2, 3], [1, 1], [0, 0], [0, 0]]


def test_an_unlearned_choice_is_legal_only_in_place_of_its_kin_or_of_nothing():
    vocabulary = Vocabulary(("old", "other", "new", "orphan"), {"new": "old"})
    legal = np.array([[1, 1, 1, 1], [0, 1, 1, 1], [0, 0, 0, 1]], bool)
    assert vocabulary.preferring_known(legal, {"new", "orphan"}).tolist() == [[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1]]


def test_an_unlearned_type_is_sampled_only_when_it_is_asked_for(samples):
    def types(network, **wishes):
        draws = (MassingSampler(network, wishes, _UNIFORM, np.random.default_rng(seed)) for seed in range(40))
        return {finish(each.shape()).settled["type"] for each in draws}

    old = compact_model(samples / "compact.npz").massing
    unlearned = {name.removeprefix("type=") for name in old.unknown["output"]}
    assert "house" in unlearned and not types(old) & unlearned and types(old, type="house") == {"house"}
    assert types(type(old)(old.architecture, old.weights, old.backend)) & unlearned


def test_a_name_stays_unknown_after_a_save(samples, tmp_path):
    old = compact_model(samples / "compact.npz")
    save_model(old, tmp_path / "a.npz")
    saved = compact_model(tmp_path / "a.npz")
    assert "type=house" in old.massing.unknown["output"] and "party_wall" in old.pieces.unknown["state_embedding"]
    assert all(getattr(saved, name).unknown == getattr(old, name).unknown for name in ("massing", "pieces", "draft"))


def test_material_is_no_input_of_the_massing_and_piece_networks():
    model = compact_model()
    for network in (model.massing, model.pieces, model.draft):
        assert not [name for each in network.vocabularies.values() for name in each.names if "material" in name]
    timber, stone = (mansard.generate(f"{material} cottage", 1).building for material in ("timber", "stone"))
    assert timber.look != stone.look and timber.pieces == stone.pieces


if __name__ == "__main__":
    print(json.dumps(meanings(Path())))
