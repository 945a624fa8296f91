"""Decoding speed in one run: SlowFast on the shipped model, and the 312M shape on each back end beside the baseline."""

import time
from functools import cache
from pathlib import Path

import numpy as np
import torch
from generation import baseline
from timing import seconds, table

import mansard
from mansard import Sampler
from mansard.engine.brief.traits import TRAITS
from mansard.engine.networks.decoding import sample_each
from mansard.engine.networks.massing import MassingSampler
from mansard.engine.networks.transformer import Transformer
from mansard.engine.paper import tokens
from mansard.engine.paper.model import PaperModel, save_paper_model
from mansard.engine.paper.network import PRESETS, PaperConstraints, PaperDecoder, PaperNetwork, paper_architecture
from mansard.engine.pipeline.loading import compact_model, load_model
from mansard.engine.slots.order import SlotOrder
from mansard.training.convert import read_official
from mansard.training.loop import initial_weights

POSITION = 2000
COMPARED = 60  # positions


@cache
def bandwidth() -> float:
    """Bytes a second that a product of a matrix and a vector streams from memory."""
    matrix = np.ones((1 << 16, 1 << 12), np.float32)
    return matrix.nbytes / seconds(lambda: matrix @ matrix[0], 5)


def limit(network: Transformer, seen: int, weight_bytes: int = 4, cache_bytes: int = 4) -> float:
    """Tokens a second, if each one reads the layers' weights and two rows of cache from memory."""
    shape = network.architecture
    weights = sum(np.prod(size) for size in shape.weight_shapes().values())
    return bandwidth() / (weights * weight_bytes + 4 * shape.layers * shape.width * seen * cache_bytes)


def slow_fast(buildings: int, first_seed: int) -> None:
    """The two take turns on each building, so that a busy spell slows both."""
    model, samplers = compact_model(), (Sampler(lookahead=0), Sampler())
    decoding, whole, made, choices = np.zeros(2), np.zeros(2), np.zeros(2), 0
    for seed in range(first_seed, first_seed + buildings):
        for number, sampler in enumerate(samplers):
            start = time.perf_counter()
            result = mansard.generate(TRAITS["type"][seed % len(TRAITS["type"])], seed, sampler=sampler)
            whole[number] += time.perf_counter() - start
            made[number] += len(result.building.pieces)
        order = SlotOrder(result.building.massing)
        choices += len(order.open)
        for number, sampler in enumerate(samplers):
            start = time.perf_counter()
            list(model.fill(order, order.roles.copy(), result.traits, sampler, np.random.default_rng(seed), order.open))
            decoding[number] += time.perf_counter() - start
    shaping = [MassingSampler(model.massing, {}, Sampler(), np.random.default_rng(seed)) for seed in range(buildings)]
    start, steps = time.perf_counter(), sum(1 for each in shaping for _ in each.shape())
    massing = steps / (time.perf_counter() - start)
    rows = [
        (name, f"{plain:,.0f}", f"{fast:,.0f}", f"{fast / plain:.2f}x", bound)
        for name, (plain, fast), bound in (
            ("Piece network, tokens/s", choices / decoding, f"{limit(model.pieces, 64):,.0f}"),
            ("Whole buildings, pieces/s", made / whole, ""),
        )
    ]
    rows.insert(0, ("Massing network, tokens/s", f"{massing:,.0f}", "", "", f"{limit(model.massing, 32):,.0f}"))
    table(("", "Plain", "SlowFast", "Gain", "Bandwidth limit"), rows)


def full_size(folder: Path) -> Path:
    """A random checkpoint of the official size and format, through the reader that `convert` uses."""
    weights = initial_weights(PaperNetwork, paper_architecture(*PRESETS["B"], 2048))
    # Logits about as spread as a trained model's, so that the divergence is not flattered.
    weights["output"] *= 10
    torch.save(
        {"model": {name + ".weight" * ("uncond" not in name): each for name, each in weights.items()}}, folder / "b.pt"
    )
    features = np.random.default_rng(0).standard_normal((14, 2048), np.float32)
    save_paper_model(PaperModel(read_official(folder / "b.pt"), "", {"any": features}), folder / "b.npz")
    return folder / "b.npz"


def back_end(path: Path, name: str) -> tuple[float, np.ndarray]:
    """Tokens a second from POSITION on, and the guided distributions at the COMPARED positions before it."""
    model, rng = load_model(path, name).model, np.random.default_rng(0)
    sequence = [int(rng.choice(np.flatnonzero(tokens.TYPE_MASKS[n % 5, : tokens.END]))) for n in range(POSITION)]
    sequence, decoder = PaperConstraints(sequence), PaperDecoder(model.network, model.features("any"), 2)
    logits = np.concatenate(
        [decoder.logits([sequence], n, n + 1)[:, 0] for n in range(POSITION - COMPARED, POSITION)], axis=1
    )
    legal = tokens.TYPE_MASKS[np.arange(POSITION - COMPARED, POSITION) % 5]
    rates = []
    for _ in range(3):
        sequence.truncate(POSITION)
        start = time.perf_counter()
        steps = sum(1 for _ in zip(range(15), sample_each([sequence], decoder, Sampler(2), [rng]), strict=False))
        rates.append(steps / (time.perf_counter() - start))
    return max(rates), Sampler(2, 1, top_k=100).probabilities(logits, legal)


def paper_size(folder: Path) -> None:
    reference, path = baseline() * tokens.PER_PIECE, full_size(folder)
    print(f"\nBaseline: {reference:.2f} tokens/s")
    rows, exact = [], None
    for name, sizes in (("numpy", (4, 4)), ("torch", (4, 4)), ("torch-int8", (1, 2))):
        rate, chances = back_end(path, name)
        exact = chances if exact is None else exact
        divergence = (exact * np.log((exact + 1e-30) / (chances + 1e-30))).sum(axis=1).mean()
        same = (exact.argmax(axis=1) == chances.argmax(axis=1)).mean()
        bound = limit(load_model(path, name).model.network, POSITION, *sizes)
        rows.append(
            (name, f"{rate:.1f}", f"{bound:.1f}", f"{rate / reference:.1f}x", f"{divergence:.1e}", f"{same:.0%}")
        )
    table(("Back end", "Tokens/s", "Bandwidth limit", "Ratio", "Mean KL from fp32", "Same likeliest token"), rows)


def run(folder: Path) -> None:
    print(f"Memory bandwidth: {bandwidth() / 1e9:.0f} GB/s")
    slow_fast(22, 7100)
    paper_size(folder)
