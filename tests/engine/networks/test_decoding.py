"""Beam search and SlowFast, on both layouts, against distributions worked out exactly."""

from collections import Counter

import numpy as np
import pytest
import torch

import mansard
from mansard import Sampler
from mansard.engine.networks.backend import NUMPY
from mansard.engine.networks.decoding import decode, draw
from mansard.engine.networks.model import load_model
from mansard.engine.networks.pieces import PieceReader, PieceScript
from mansard.engine.paper.network import PaperNetwork, PaperReader, PaperScript, paper_architecture
from mansard.engine.slots.order import Walk
from mansard.engine.slots.states import Slot
from mansard.engine.steps import finish
from mansard.training.loop import initial_weights

TRAITS = {"type": "mansion", "windows": "few", "balconies": "no", "battlements": "no"}
FEATURES = np.random.default_rng(0).standard_normal((5, 8), np.float32)


def paper_network(noise):
    architecture, rng = paper_architecture(64, 1, 8), np.random.default_rng(1)
    weights = {name: weight.numpy() for name, weight in initial_weights(PaperNetwork, architecture).items()}
    weights["output"] = 3 * weights["output"] + noise * rng.standard_normal((214, 64), np.float32)
    return PaperNetwork(architecture, weights, NUMPY)


def paper_case(sampler):
    """Three tokens from a piece's z on, so through the place where it may end. The draft is a noisy copy."""
    target, draft = paper_network(0), paper_network(0.06)
    return (
        lambda: PaperScript([1, 40, 100], most=6),
        lambda: PaperReader(target, FEATURES, 2),
        lambda script: PaperReader(draft, FEATURES, 2).as_draft(sampler),
    )


def compact_case(sampler):
    """Four partitions about a corner, in a line of walls that the mask keeps from closing. A lean evens the odds."""
    model = load_model()
    walk = Walk(mansard.generate("large warehouse", source="grammar").building.massing)
    fillings = np.where(np.isin(np.arange(len(walk.roles)), walk.open), 0, walk.roles).astype(np.uint8)
    inner = np.flatnonzero(walk.roles == Slot.PARTITION)
    slots = next(
        around
        for corner in (walk.points[slot] + [0, 1, 0] for slot in inner[walk.turns[inner] == 0])
        if len(around := inner[np.abs(walk.points[inner] - corner).sum(axis=1) == 1]) == 4
    )
    line = (walk.points[inner, 0] == walk.points[slots, 0].mean()) & (walk.turns[inner] == 0)
    fillings[inner[line]] = Slot.WALL
    start, flat = PieceScript(walk, fillings, slots), np.zeros((4, 11))
    (empty := start.fork()).replay(np.zeros(4, int))
    lean = -sampler.scores(PieceReader(model.pieces, TRAITS, 2, flat).logits([empty], 0, 4)[:, 0], True)
    return (
        start.fork,
        lambda: PieceReader(model.pieces, TRAITS, 2, lean),
        lambda script: model.draft.drafting(script, TRAITS, sampler, lean),
    )


def exactly(script, new_reader, step_probabilities):
    """Every whole sequence and its probability, each step read afresh."""
    if (legal := script.legal()) is None:
        return {tuple(script.tokens): 1.0}
    place, found = len(script.tokens), {}
    chances = step_probabilities(new_reader().logits([script], place, place + 1)[:, 0, 0], legal)
    for token in np.flatnonzero(chances):
        branch = script.fork()
        branch.push(int(token))
        found |= {
            tokens: chance * chances[token]
            for tokens, chance in exactly(branch, new_reader, step_probabilities).items()
        }
    return found


def p_value(draws, expected):
    """Of a chi-squared test, with the rare sequences pooled."""
    counts = Counter(draws)
    assert counts.keys() <= expected.keys()
    common = [tokens for tokens, chance in expected.items() if chance * len(draws) >= 5]
    seen = np.array([*(counts[tokens] for tokens in common), len(draws) - sum(counts[tokens] for tokens in common)])
    wanted = np.array([*(expected[tokens] for tokens in common), 1 - sum(map(expected.get, common))]) * len(draws)
    assert len(common) >= 6
    return torch.special.gammaincc(
        torch.tensor(len(common) / 2), torch.tensor(((seen - wanted) ** 2 / wanted.clip(min=1)).sum() / 2)
    )


@pytest.mark.parametrize("case", [paper_case, compact_case])
@pytest.mark.parametrize(
    "sampler",
    [Sampler(2, 1, top_k=3, lookahead=2), Sampler(1.5, 1.5, top_p=0.25, method="top-p")],
    ids=["top-k", "top-p"],
)
def test_slow_fast_leaves_the_distribution_unchanged(case, sampler):
    if case is compact_case:
        sampler = Sampler(**{**vars(sampler), "top_p": 0.95, "temperature": 2})
    new_script, new_reader, new_draft = case(sampler)
    expected, rng = exactly(new_script(), new_reader, sampler.probabilities), np.random.default_rng(0)
    assert case is paper_case or all(tokens.count(Slot.WALL) < 4 for tokens in expected)
    speculated, drafted = [], []
    for _ in range(1200):
        script = new_script()
        finish(decode(script, new_reader(), sampler, rng, new_draft(script)))
        speculated.append(tuple(script.tokens))
    for _ in range(400):
        draft = new_draft(script := new_script())
        while (legal := script.legal()) is not None:
            script.push(draw(draft(script, legal), rng))
        drafted.append(tuple(script.tokens))
    assert p_value(speculated, expected) > 0.005
    # The test can tell: the draft on its own fails it.
    assert not set(drafted) <= expected.keys() or p_value(drafted, expected) < 1e-6


def test_a_beam_as_wide_as_the_choices_finds_the_likeliest_sequence():
    sampler = Sampler(temperature=1, top_k=100, beams=16, method="beam")
    new_script, new_reader, _ = compact_case(sampler)
    expected = exactly(new_script(), new_reader, Sampler(temperature=1, top_k=100).probabilities)
    finish(decode(script := new_script(), new_reader(), sampler, None))
    assert tuple(script.tokens) == max(expected, key=expected.get)


def test_a_beam_of_one_is_greedy_and_so_is_slow_fast_when_greedy():
    samplers = Sampler(method="greedy", lookahead=0), Sampler(method="greedy"), Sampler(method="beam", beams=1)
    first, *others = (mansard.generate("small cottage", sampler=sampler).building for sampler in samplers)
    assert others == [first, first]


@pytest.mark.parametrize("method", ["top-p", "beam"])
def test_other_samplers_make_sound_buildings(method):
    assert mansard.generate("small two-storey townhouse", sampler=Sampler(method=method)).report.sound
