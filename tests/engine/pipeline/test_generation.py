import json

import numpy as np
import pytest

from mansard import MansardError, Sampler, check, generate
from mansard.engine.massing import Block
from mansard.engine.networks.model import SHIPPED_MODEL
from mansard.engine.pipeline import generation
from mansard.engine.pipeline.limits import MAX_REPAIRS
from mansard.engine.pipeline.loading import load_model
from mansard.engine.soundness import Fault, Report


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (
            "apartment, multi-story, pitched roof, minimal windows",
            {"type": "apartment", "height": "multi-story", "roof": "pitched"},
        ),
        ("mansion, multi-story, flat roof, lots of windows", {"type": "mansion", "roof": "flat", "windows": "lots of"}),
        ("courtyard, single-story, pitched roof, few windows", {"storeys": "1", "courtyard": "yes"}),
        ("castle, single-story, flat roof, simple design", {"type": "castle", "storeys": "1", "design": "simple"}),
        ("castle, three storeys, pitched roof", {"storeys": "3", "roof": "pitched"}),
        ("A CHÂTEAU of 4 floors, without any balconies", {"type": "mansion", "storeys": "4", "balconies": "no"}),
    ],
)
def test_prompts_are_obeyed_with_a_sound_building(prompt, expected):
    result = generate(prompt)
    assert check(result.building.pieces).sound
    assert expected.items() <= result.traits.items()


def test_a_seed_fixes_the_building():
    first, again, other = (generate("cottage", seed).building for seed in (5, 5, 6))
    assert first == again and first.pieces != other.pieces


def test_both_back_ends_build_the_same():
    assert generate("small cottage", backend="torch").building == generate("small cottage").building


def test_the_model_never_falls_back_on_the_grammar(monkeypatch):
    for name in ("fill_slots", "plan_massing", "plan.Plan", "boxes.box"):
        monkeypatch.delattr(f"mansard.engine.procedural.{name}")
    assert generate("mansion").report.sound


@pytest.mark.parametrize("sampler", [Sampler(1, 0, 0, 1), Sampler(8, 2, 2, 100)])
def test_extreme_settings_still_give_an_honest_verdict(sampler):
    result = generate("small cottage", sampler=sampler)
    assert len(result.building.pieces) and result.report == check(result.building.pieces)


def test_given_blocks_are_kept():
    blocks = (Block("body", "", 2, -3, 4, -1, 2, "hipped"), Block("body", "", 1, 0, 1, 0, 6, "flat"))
    result = generate("house", blocks=blocks)
    assert [block._replace(name="") for block in result.building.massing.blocks] == list(blocks) and result.report.sound


def test_pieces_appear_as_they_are_sampled(monkeypatch):
    # Or a dormer or a room's window would take a sampled piece's place.
    monkeypatch.setattr("mansard.engine.pipeline.finishing.fitted", lambda building, *_: building)
    prompt = "large apartment with a flat roof"
    shown = [pieces for step in generation.generation_steps(prompt) if len(pieces := step.so_far())]
    final = generate(prompt).building.pieces
    assert len(shown) > 5 and all(pieces == final[: len(pieces)] for pieces in shown)


def test_the_kit_follows_the_prompt():
    assert [generate(prompt).building.kit for prompt in ("gothic hut", "blockout hut")] == ["gothic", "blockout"]


def test_ignored_words_are_named():
    assert generate("a cottage at sunset").summary()[-1].startswith("Ignored: ")


def failing_checks(plant_check, failures):
    checked = []

    def doubtful(pieces):
        checked.append(pieces)
        return Report((Fault("closed", "planted", (0,)),)) if len(checked) <= failures else check(pieces)

    plant_check(doubtful)
    return checked


def test_a_repair_resamples_only_near_the_fault(plant_check, monkeypatch):
    # A room that has lost its window would get another, anywhere along its walls.
    monkeypatch.setattr("mansard.engine.fittings.let_in_daylight", lambda *_: None)
    # A façade may well come out as it was, so several are tried.
    blocks, distances = (Block("body", "", 2, -6, 6, -3, 3, "flat"),), []
    for seed in range(6):
        checked = failing_checks(plant_check, 1)
        result = generate("house", seed, sampler=Sampler(guidance=0, temperature=2), blocks=blocks)
        assert result.repairs == 1 and result.verdict == "sound after 1 repair"
        before, after = ({(c, *p) for c, p in zip(e.classes, e.positions.tolist(), strict=True)} for e in checked)
        distances += [np.abs(piece[1:] - checked[0].positions[0]).max() for piece in before ^ after]
    assert distances and max(distances) <= 900


def test_repairs_are_bounded_and_the_result_is_marked(plant_check):
    checked = failing_checks(plant_check, 99)
    result = generate("small cottage")
    assert result.repairs == MAX_REPAIRS == len(checked) - 1
    assert result.verdict.startswith("UNSOUND")


@pytest.mark.parametrize(
    ("prompt", "cause"), [("", "is empty"), (" \n ", "is empty"), ("castle " * 10**5, "limit is")], ids=range(3)
)
def test_bad_prompts_are_refused(prompt, cause):
    with pytest.raises(MansardError, match=cause):
        generate(prompt)


@pytest.mark.parametrize("prompt", [", .", "城堡", "a dragon in a forest"])
def test_no_prompt_is_refused_for_its_words(prompt):
    result = generate(prompt)
    assert result.report.sound and "No type was named, so this is a house" in result.summary()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:1_000_000] + b"x" * 9 + data[1_000_009:],
    ],
)
def test_a_damaged_model_is_refused(tmp_path, damage):
    (tmp_path / "model.npz").write_bytes(damage(SHIPPED_MODEL.read_bytes()))
    with pytest.raises(MansardError, match="damaged"):
        load_model(tmp_path / "model.npz")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pieces.norm": np.full(96, np.nan)}, "not finite"),
        ({"pieces.norm": np.ones(3)}, "wrong shape"),
        ({"pieces.norm": np.array([{}])}, "allow_pickle"),
        ({"manifest": np.frombuffer(json.dumps({"version": 99}).encode(), np.uint8)}, "version is 99"),
    ],
)
def test_a_wrong_model_is_refused(tmp_path, change, cause):
    np.savez(tmp_path / "model.npz", **(dict(np.load(SHIPPED_MODEL)) | change))
    with pytest.raises(MansardError, match=cause):
        load_model(tmp_path / "model.npz")
