"""Beam search and SlowFast, on both layouts, against distributions worked out exactly."""

from collections import Counter

import numpy as np
import pytest
import torch

import mansard
from mansard import Sampler
from mansard.engine.networks.backend import NUMPY
from mansard.engine.networks.decoding import decode, draw
from mansard.engine.networks.pieces import PieceConstraints, PieceDecoder
from mansard.engine.paper.network import PaperConstraints, PaperDecoder, PaperNetwork, paper_architecture
from mansard.engine.pipeline.loading import compact_model
from mansard.engine.slots.order import SlotOrder
from mansard.engine.slots.states import CHOICES, STATE_TYPE, Slot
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
        lambda: PaperConstraints([1, 40, 100], most=6),
        lambda: PaperDecoder(target, FEATURES, 2),
        lambda sequence: PaperDecoder(draft, FEATURES, 2).as_draft(sampler),
    )


def compact_case(sampler):
    """Four partitions about a corner, in a line of walls that the mask keeps from closing. A bias evens the odds."""
    model = compact_model()
    order = SlotOrder(mansard.generate("large warehouse", source="grammar").building.massing)
    states = np.where(np.isin(np.arange(len(order.roles)), order.open), 0, order.roles).astype(STATE_TYPE)
    inner = np.flatnonzero(order.roles == Slot.PARTITION)
    slots = next(
        around
        for corner in (order.points[slot] + [0, 1, 0] for slot in inner[order.turns[inner] == 0])
        if len(around := inner[np.abs(order.points[inner] - corner).sum(axis=1) == 1]) == 4
    )
    line = (order.points[inner, 0] == order.points[slots, 0].mean()) & (order.turns[inner] == 0)
    states[inner[line]] = Slot.WALL
    start, flat = PieceConstraints(order, states, slots), np.zeros((4, CHOICES))
    (empty := start.fork()).replay(np.zeros(4, int))
    logit_bias = -sampler.scores(PieceDecoder(model.pieces, TRAITS, 2, flat).logits([empty], 0, 4)[:, 0], True)
    return (
        start.fork,
        lambda: PieceDecoder(model.pieces, TRAITS, 2, logit_bias),
        lambda sequence: model.draft.drafting(sequence, TRAITS, sampler, logit_bias),
    )


def exactly(sequence, new_decoder, step_probabilities):
    """Every whole sequence and its probability, each step read afresh."""
    if (legal := sequence.legal()) is None:
        return {tuple(sequence.tokens): 1.0}
    place, found = len(sequence.tokens), {}
    chances = step_probabilities(new_decoder().logits([sequence], place, place + 1)[:, 0, 0], legal)
    for token in np.flatnonzero(chances):
        branch = sequence.fork()
        branch.push(int(token))
        found |= {
            tokens: chance * chances[token]
            for tokens, chance in exactly(branch, new_decoder, step_probabilities).items()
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
    new_sequence, new_decoder, new_draft = case(sampler)
    expected, rng = exactly(new_sequence(), new_decoder, sampler.probabilities), np.random.default_rng(0)
    assert case is paper_case or all(tokens.count(Slot.WALL) < 4 for tokens in expected)
    speculated, drafted = [], []
    for _ in range(1200):
        sequence = new_sequence()
        finish(decode(sequence, new_decoder(), sampler, rng, new_draft(sequence)))
        speculated.append(tuple(sequence.tokens))
    for _ in range(400):
        draft = new_draft(sequence := new_sequence())
        while (legal := sequence.legal()) is not None:
            sequence.push(draw(draft(sequence, legal), rng))
        drafted.append(tuple(sequence.tokens))
    assert p_value(speculated, expected) > 0.005
    # The test can tell: the draft on its own fails it.
    assert not set(drafted) <= expected.keys() or p_value(drafted, expected) < 1e-6


def test_a_beam_as_wide_as_the_choices_finds_the_likeliest_sequence():
    sampler = Sampler(temperature=1, top_k=100, beams=16, method="beam")
    new_sequence, new_decoder, _ = compact_case(sampler)
    expected = exactly(new_sequence(), new_decoder, Sampler(temperature=1, top_k=100).probabilities)
    finish(decode(sequence := new_sequence(), new_decoder(), sampler, None))
    assert tuple(sequence.tokens) == max(expected, key=expected.get)


def test_a_beam_of_one_is_greedy_and_so_is_slow_fast_when_greedy():
    samplers = Sampler(method="greedy", lookahead=0), Sampler(method="greedy"), Sampler(method="beam", beams=1)
    first, *others = (mansard.generate("small cottage", sampler=sampler).building for sampler in samplers)
    assert others == [first, first]


@pytest.mark.parametrize("method", ["top-p", "beam"])
def test_other_samplers_make_sound_buildings(method):
    assert mansard.generate("small two-storey townhouse", sampler=Sampler(method=method)).report.sound
