import numpy as np
import pytest
import torch

from mansard import MansardError, Sampler
from mansard.engine.networks.backend import NUMPY
from mansard.engine.networks.conditioning import guidance_rows, trait_vector
from mansard.engine.networks.massing import massing_tokens
from mansard.engine.networks.pieces import Observation, PieceConstraints
from mansard.engine.networks.torch_backend import TorchBackend
from mansard.engine.networks.transformer import Architecture, Cache, Transformer
from mansard.engine.pipeline.loading import compact_model
from mansard.engine.slots.occupancy import states_of
from mansard.engine.slots.order import SlotOrder
from mansard.training.loop import initial_weights

TRAITS = {"type": "cottage", "windows": "few", "balconies": "no", "battlements": "no"}
BACKENDS = [NUMPY, TorchBackend("cpu")]


def transformer(backend, window):
    architecture = Architecture(32, 2, 4, 48, window)
    weights = {
        name: backend.tensor(weight.numpy() * 2) for name, weight in initial_weights(Transformer, architecture).items()
    }
    return Transformer(architecture, weights, backend)


def inputs(steps):
    return np.random.default_rng(0).standard_normal((2, steps, 32), np.float32)


def test_the_decoder_is_llama():
    from transformers import LlamaConfig, LlamaModel

    ours = transformer(NUMPY, 64)
    shape = {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4}
    llama = LlamaModel(LlamaConfig(vocab_size=4, rms_norm_eps=1e-5, **shape))
    # transformers turns the two halves of a head against each other, where we turn adjacent pairs.
    halves = np.arange(32).reshape(4, 4, 2).swapaxes(1, 2).ravel()
    state = {"norm": ours.weights["norm"], "embed_tokens": np.zeros((4, 32))}
    for n in range(2):
        own = {name.removeprefix(f"layers.{n}."): weight for name, weight in ours.weights.items()}
        q, k, v = np.split(own["attention.wqkv"], 3)
        layer = {
            "self_attn.q_proj": q[halves],
            "self_attn.k_proj": k[halves],
            "self_attn.v_proj": v,
            "self_attn.o_proj": own["attention.wo"],
        }
        layer |= {
            f"mlp.{theirs}_proj": own[f"feed_forward.{name}"]
            for theirs, name in (("gate", "w1"), ("up", "w3"), ("down", "w2"))
        }
        layer |= {"input_layernorm": own["attention_norm"], "post_attention_layernorm": own["ffn_norm"]}
        state |= {f"layers.{n}.{name}": weight for name, weight in layer.items()}
    llama.load_state_dict({f"{name}.weight": torch.tensor(weight) for name, weight in state.items()})
    expected = llama(inputs_embeds=torch.tensor(inputs(20))).last_hidden_state.detach()
    np.testing.assert_allclose(ours.hidden(inputs(20)), expected, atol=1e-3)


@pytest.mark.parametrize("backend", BACKENDS, ids=["numpy", "torch"])
@pytest.mark.parametrize("stride", [1, 5])
def test_the_cache_changes_nothing_even_as_it_slides(backend, stride):
    network, x = transformer(backend, 8), inputs(60)
    cache = Cache(network.architecture, backend, 2)
    entries = cache.entries
    steps = [backend.numpy(network.hidden(backend.tensor(x[:, n : n + stride]), cache)) for n in range(0, 60, stride)]
    np.testing.assert_allclose(np.concatenate(steps, axis=1), transformer(NUMPY, 8).hidden(x), atol=1e-3)
    assert cache.entries is entries


def test_numpy_and_torch_agree_on_the_shipped_networks(cottage):
    order, tokens = (
        SlotOrder(cottage.massing),
        massing_tokens(TRAITS, cottage.massing.blocks, cottage.massing.access)[None],
    )
    states = states_of(order, cottage.pieces)
    observation = Observation(
        *(part[None] for part in PieceConstraints(order, states, order.open).replay(states[order.open])[0])
    )

    def logits(model):
        rows = guidance_rows(TRAITS, 2)
        yield model.massing.logits(tokens[..., 0], tokens[..., 1], trait_vector(model.massing, rows))
        yield model.pieces.logits(observation, trait_vector(model.pieces, rows))

    for on_numpy, on_torch in zip(logits(compact_model()), logits(compact_model(backend="torch")), strict=True):
        assert on_numpy.dtype == np.float32 and on_numpy.std() > 1
        np.testing.assert_allclose(on_numpy, on_torch.cpu(), atol=1e-3)


@pytest.mark.parametrize("part", [slice(None), slice(10, 40)])
def test_training_sees_what_sampling_sees_even_after_taking_choices_back(cottage, part):
    order = SlotOrder(cottage.massing)
    states, slots = states_of(order, cottage.pieces), order.open[part]
    replayed, masks = PieceConstraints(order, states, slots).replay(states[slots])
    sequence = PieceConstraints(order, states, slots)
    for step, slot in enumerate(slots):
        while len(sequence.tokens) < step + 5 and (legal := sequence.legal()) is not None:
            sequence.push(int(np.flatnonzero(legal)[1 % legal.sum()]))
        sequence.truncate(step)
        assert np.array_equal(sequence.legal(), masks[step])
        for live, recorded in zip(sequence.observe(step, step + 1), replayed, strict=True):
            np.testing.assert_allclose(live[0], recorded[step], atol=1e-6)
        sequence.push(int(states[slot]))


def test_the_mask_comes_before_top_k():
    logits, legal = np.array([[9.0, 8, 3, 3, 1]]), np.array([False, False, True, True, True])
    assert Sampler(guidance=1, top_k=2).probabilities(logits, legal).tolist() == [0, 0, 0.5, 0.5, 0]


def test_guidance_and_temperature():
    logits, legal = np.log([[0.5, 0.5], [0.8, 0.2]]), np.ones(2, bool)
    np.testing.assert_allclose(Sampler(guidance=2, temperature=1).probabilities(logits, legal), [0.2, 0.8])
    np.testing.assert_allclose(Sampler(guidance=2, temperature=0.5).probabilities(logits, legal), [1 / 17, 16 / 17])
    assert Sampler(guidance=2, temperature=0).probabilities(logits, legal).tolist() == [0, 1]


def test_top_p_keeps_the_fewest_legal_choices_that_reach_it():
    logits, legal = np.log([[0.9, 0.05, 0.01, 0.03, 0.01]]), np.array([False, True, True, True, True])
    np.testing.assert_allclose(
        Sampler(1, 1, top_p=0.7, method="top-p").probabilities(logits, legal), [0, 5 / 8, 0, 3 / 8, 0]
    )
    assert Sampler(method="greedy").probabilities(logits, legal).tolist() == [0, 1, 0, 0, 0]


def test_samples_follow_the_probabilities():
    rng, sampler = np.random.default_rng(0), Sampler(guidance=1, temperature=1)
    draws = [sampler.sample(np.log([[0.5, 0.1, 0.4]]), np.array([False, True, True]), rng) for _ in range(2000)]
    np.testing.assert_allclose(np.bincount(draws) / 2000, [0, 0.2, 0.8], atol=0.03)


@pytest.mark.parametrize("setting", [{"top_k": 0}, {"temperature": -1}, {"guidance": float("nan")}])
def test_settings_out_of_range_are_refused(setting):
    with pytest.raises(MansardError, match="must be between"):
        Sampler(**setting)
