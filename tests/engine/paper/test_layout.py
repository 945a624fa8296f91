import json
import pickle
import sys
from argparse import Namespace
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import mansard
from mansard import MansardError, Sampler
from mansard.cli import main
from mansard.engine.building.ordering import ORDERS, in_order
from mansard.engine.building.pieces import Pieces
from mansard.engine.networks.backend import BACKENDS, NUMPY
from mansard.engine.paper import tokens
from mansard.engine.paper.model import PaperModel, save_paper_model
from mansard.engine.paper.network import (
    PRESETS,
    PaperConstraints,
    PaperDecoder,
    PaperNetwork,
    Prefix,
    paper_architecture,
)
from mansard.engine.pipeline.loading import load_model
from mansard.training.convert import read_official
from mansard.training.loop import initial_weights

PROMPT = "castle, single-story, flat roof, simple design"
TEXT = np.random.default_rng(0).standard_normal((9, 512), np.float32)
TOKENS = [3, 40, 100, 130, 210] * 30


def official_state(width=128, text_width=512):
    """Random weights under the official names. They lean toward the end token, so that buildings are short."""
    weights = initial_weights(PaperNetwork, paper_architecture(width, 2, text_width))
    weights["tok_embeddings"][:, 0], weights["output"][tokens.END, 0] = 3, 0.1
    return {name + ".weight" * ("uncond" not in name): weight for name, weight in weights.items()}


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("converted")
    torch.save({"model": official_state(), "args": Namespace(seed=0)}, folder / "official.pt")
    (folder / "prompts.txt").write_text("A Tall Hall\r\n\r\n", "utf-16")
    assert (
        main(
            [
                "convert",
                str(folder / "official.pt"),
                "-o",
                str(folder / "model.npz"),
                "--prompts",
                str(folder / "prompts.txt"),
            ]
        )
        == 0
    )
    return folder / "model.npz"


@pytest.fixture(scope="module")
def official(root):
    """The release's own tables and logits. They have no licence, so they are not in the repository."""
    if not (folder := root.parent / "shared" / "official").is_dir():
        pytest.skip("needs the official tiny checkpoint and its logits")
    return folder


def logits_of(network, features, sequence, stride):
    """(2, steps, vocabulary), with the caption and without."""
    if not stride:
        return network.backend.numpy(network.logits(Prefix.of([features] * 2, [False, True]), np.array([sequence] * 2)))
    decoder, sequence, ends = PaperDecoder(network, features, 2), PaperConstraints(sequence), len(sequence) + 1
    return np.concatenate(
        [decoder.logits([sequence], n, min(n + stride, ends))[:, 0] for n in range(0, ends, stride)], axis=1
    )


def test_the_vocabulary_is_the_official_one(official):
    stated = json.loads((official / "vocabulary.json").read_bytes())
    assert {name: tokens.FIELDS[name].tolist() for name in ("x", "y", "z", "yaw")}.items() <= stated.items()


@pytest.mark.parametrize("backend", ["numpy", "torch"])
@pytest.mark.parametrize("stride", [0, 1, 7], ids=["uncached", "cached", "drafts"])
def test_logits_match_the_official_code(official, tmp_path, backend, stride):
    stated = np.load(official / "tiny_logits.npz")
    features = stated["text_features"][stated["text_mask"].astype(bool)]
    save_paper_model(
        PaperModel(read_official(official / "tiny_checkpoint.pt"), "", {"a": features}), tmp_path / "a.npz"
    )
    ours = logits_of(load_model(tmp_path / "a.npz", backend).model.network, features, stated["tokens"].tolist(), stride)
    assert np.abs(ours - [stated["cond_logits"], stated["uncond_logits"]]).max() < 1e-4


def test_the_presets_have_the_papers_sizes():
    sizes = [
        sum(map(np.prod, PaperNetwork.weight_shapes(paper_architecture(*PRESETS[name], 2048)).values()))
        for name in "BS"
    ]
    assert [round(size / 1e6) for size in sizes] == [312, 87] and tokens.VOCABULARY == 214


@pytest.mark.parametrize(("backend", "tolerance"), list(zip(BACKENDS, (1e-4, 1e-4, 0.01, 0.15), strict=True)))
@pytest.mark.parametrize("stride", [1, 70])
def test_every_back_end_and_its_cache_follow_the_plain_forward_pass(converted, backend, tolerance, stride):
    expected = logits_of(load_model(converted).model.network, TEXT, TOKENS, 0)
    assert (
        np.abs(logits_of(load_model(converted, backend).model.network, TEXT, TOKENS, stride) - expected).max()
        < tolerance
    )
    assert np.abs(expected[0] - expected[1]).max() > 0.15


def test_wide_weights_take_the_blocked_product():
    weight, x = np.random.default_rng(0).standard_normal((2, 768, 1024), np.float32)
    for rows in (x[:1, None], x[:2, None], x[:6].reshape(2, 3, -1)):
        np.testing.assert_allclose(NUMPY.linear(rows, weight), rows @ weight.T, atol=1e-3)


@given(
    st.lists(st.tuples(*(st.sampled_from(table.tolist()) for table in tokens.FIELDS.values())), min_size=1, max_size=30)
)
def test_tokens_are_lossless_and_of_their_types(rows):
    table = np.array(rows)
    pieces = Pieces.upright(table[:, 0], table[:, 1:4], table[:, 4] // 90)
    encoded = tokens.encode(pieces)
    assert tokens.decode([*encoded.ravel(), tokens.END]) == pieces and tokens.TYPE_MASKS[np.arange(5), encoded].all()


def test_a_building_outside_the_tables_is_refused_by_name(cottage, converted):
    with pytest.raises(MansardError, match=r"element 0 \(foundation\) has z 9000"):
        tokens.encode(mansard.official(cottage).pieces.moved((0, 0, 9000)))
    with pytest.raises(MansardError, match=r"cannot read the building: element .* tables"):
        mansard.inpaint(
            mansard.official(mansard.generate("skyscraper, 14 storeys, small", source="grammar").building),
            box=[-9e4, -9e4, 0, 9e4, 9e4, 4000],
            model=converted,
        )


@pytest.mark.parametrize("method", ["top-k", "top-p", "greedy", "beam"])
def test_a_converted_model_is_reported_on_and_exits_0(converted, tmp_path, capsys, method):
    assert (
        main(
            [
                "generate",
                PROMPT,
                "-o",
                str(tmp_path / "a.json"),
                "--model",
                str(converted),
                "--method",
                method,
                "--beams",
                "2",
            ]
        )
        == 0
    )
    assert "UNSOUND" in capsys.readouterr().out
    assert 0 < len(tokens.encode(mansard.read_building(tmp_path / "a.json").pieces)) < 1110


@pytest.mark.parametrize("backend", ["numpy", "torch", "torch-half"])
def test_a_batch_gives_each_seed_its_own_building(converted, backend):
    options = {"model": converted, "backend": backend}
    together = [result.building for result in mansard.generate_many(PROMPT, range(5), 4, **options)]
    assert together == [mansard.generate(PROMPT, seed, **options).building for seed in range(5)]
    assert len({len(building.pieces) for building in together}) > 2


def test_a_draft_of_the_same_weights_changes_no_greedy_choice(converted):
    options = {"model": converted, "sampler": Sampler(method="greedy", lookahead=7)}
    assert mansard.generate(PROMPT, draft=converted, **options).building == mansard.generate(PROMPT, **options).building
    with pytest.raises(MansardError, match="must both have"):
        mansard.generate(PROMPT, draft=converted)


def test_inpainting_goes_on_from_the_reordered_rest(converted, cottage):
    cottage = mansard.official(cottage)
    building = replace(cottage, pieces=cottage.pieces.moved((40_000, 0, 0)), massing=None)
    roof = mansard.select(building, roof=True)
    edit = mansard.inpaint(building, roof, PROMPT, model=converted)
    assert edit.building.pieces[: len(edit.kept)] == building.pieces[~roof] and edit.passes
    assert len(edit.added) and edit.added.positions[:, 0].min() > 30_000
    backwards = replace(building, pieces=building.pieces[::-1])
    assert mansard.inpaint(backwards, roof[::-1], PROMPT, model=converted).added == edit.added


@pytest.mark.parametrize("order", ORDERS)
def test_inpainting_uses_the_order_that_the_model_records(converted, cottage, tmp_path, monkeypatch, order):
    """A model that knows one building by heart, in that order, puts back the pieces that it is left to write."""
    whole = mansard.official(cottage).pieces
    whole = whole[in_order(whole, order)]
    whole = whole[in_order(whole[:60], order)]
    known = [*tokens.encode(whole).ravel().tolist(), tokens.END]
    removed = np.isin(np.arange(60), [0, 20, 21, 40, 59] if order == "sorted" else [58, 59])
    read = []

    def by_heart(decoder, sequences, first, last):
        read[max(first - 1, 0) :] = sequences[0].tokens[max(first - 1, 0) : last - 1]
        wanted = [known[n] if read[:n] == known[:n] else tokens.END for n in range(first, last)]
        return np.tile(99 * np.eye(tokens.VOCABULARY)[wanted], (decoder.rows, 1, 1))

    monkeypatch.setattr(PaperDecoder, "forward", by_heart)
    save_paper_model(replace(load_model(converted).model, order=order, known={"hut": TEXT}), tmp_path / "a.npz")
    shuffled = np.arange(60) if order == "raw" else np.random.default_rng(0).permutation(60)
    edit = mansard.inpaint(mansard.Building(whole[shuffled]), removed[shuffled], "hut", model=tmp_path / "a.npz")
    assert edit.added == whole[removed]


def test_the_panel_uses_a_converted_model_without_torch(bpy, converted, monkeypatch):
    monkeypatch.setitem(sys.modules, "mansard.engine.paper.t5", None)
    settings = bpy.context.scene.mansard
    settings.model = str(converted)
    for settings.prompt in ("Castle,single-story ,  flat roof, simple design.", "a tall hall"):
        assert bpy.ops.mansard.generate() == {"FINISHED"} and bpy.context.active_object.children
    settings.prompt = "castle, single story, flat roof, simple"
    with pytest.raises(RuntimeError, match=f'needs torch and transformers.*nearest that it knows: "{PROMPT}"'):
        bpy.ops.mansard.generate()


def test_a_prompt_is_encoded_live_as_it_was_ahead_of_time(converted):
    model = load_model(converted).model
    np.testing.assert_allclose(replace(model, known={}).features(PROMPT), model.features(PROMPT), atol=1e-4)
    assert model.features("word " * 60).shape == (24, 512)


@pytest.mark.parametrize(
    "wrap", [lambda state: state, lambda state: {"state_dict": {f"module.{k}": v.bfloat16() for k, v in state.items()}}]
)
def test_each_way_of_storing_the_weights_is_read(tmp_path, wrap):
    torch.save(wrap(official_state(64, 8)), tmp_path / "a.pt")
    assert read_official(tmp_path / "a.pt").architecture == paper_architecture(64, 2, 8)


def test_a_checkpoint_cannot_run_code(tmp_path, capsys):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    torch.save({"model": Touch()}, tmp_path / "a.pt", pickle_module=pickle)
    assert main(["convert", str(tmp_path / "a.pt"), "-o", str(tmp_path / "a.npz")]) == 2
    assert "is not run" in capsys.readouterr().err and [path.name for path in tmp_path.iterdir()] == ["a.pt"]


def test_a_hugging_face_name_is_downloaded_and_a_wrong_encoder_named(tmp_path, monkeypatch, capsys):
    torch.save(official_state(64, 2048), tmp_path / "a.pt")
    files = {("ltzhu/AssetFormer", "inference_model.pt"): tmp_path / "a.pt"}
    monkeypatch.setattr("mansard.training.convert.hf_hub_download", lambda *name: files[name])
    monkeypatch.setattr("mansard.training.convert.STRUCTURED_PROMPTS", [PROMPT])
    assert (
        main(["convert", "ltzhu/AssetFormer", "-o", str(tmp_path / "a.npz"), "--text-encoder", "google/flan-t5-small"])
        == 2
    )
    assert "2048 wide, and google/flan-t5-small gives 512" in capsys.readouterr().err
