"""Decoding speed in one run: SlowFast on the shipped model, and the 312M shape on each back end beside the baseline."""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from speed import baseline

import mansard
from mansard import Sampler
from mansard.engine.model import load_model
from mansard.engine.networks.decoding import sample_each
from mansard.engine.paper import tokens
from mansard.engine.paper.model import PaperModel, save_paper_model
from mansard.engine.paper.network import PRESETS, PaperNetwork, PaperReader, PaperScript, paper_architecture
from mansard.engine.traits import TRAITS
from mansard.engine.walk import Walk
from mansard.training.convert import read_official
from mansard.training.loop import initial_weights

POSITION = 2000
COMPARED = 60  # positions


def slow_fast(buildings: int, first_seed: int) -> None:
    """The two take turns on each building, so that a busy spell slows both."""
    model, samplers = load_model(), (Sampler(lookahead=0), Sampler())
    decoding, whole, made, choices = np.zeros(2), np.zeros(2), np.zeros(2), 0
    for seed in range(first_seed, first_seed + buildings):
        for number, sampler in enumerate(samplers):
            start = time.perf_counter()
            result = mansard.generate(TRAITS["type"][seed % len(TRAITS["type"])], seed, sampler=sampler)
            whole[number] += time.perf_counter() - start
            made[number] += len(result.building.pieces)
        walk = Walk(result.building.massing)
        choices += len(walk.open)
        for number, sampler in enumerate(samplers):
            start = time.perf_counter()
            list(model.fill(walk, walk.roles.copy(), result.traits, sampler, np.random.default_rng(seed), walk.open))
            decoding[number] += time.perf_counter() - start
    print("| | Plain | SlowFast | Gain |\n|---|---|---|---|")
    for name, (plain, fast) in (
        ("Piece network, tokens/s", choices / decoding),
        ("Whole buildings, pieces/s", made / whole),
    ):
        print(f"| {name} | {plain:,.0f} | {fast:,.0f} | {fast / plain:.2f}x |", flush=True)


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
    model, rng = load_model(path, name), np.random.default_rng(0)
    sequence = [int(rng.choice(np.flatnonzero(tokens.TYPE_MASKS[n % 5, : tokens.END]))) for n in range(POSITION)]
    script, reader = PaperScript(sequence), PaperReader(model.network, model.features("any"), 2)
    logits = np.concatenate(
        [reader.logits([script], n, n + 1)[:, 0] for n in range(POSITION - COMPARED, POSITION)], axis=1
    )
    legal = tokens.TYPE_MASKS[np.arange(POSITION - COMPARED, POSITION) % 5]
    rates = []
    for _ in range(3):
        script.truncate(POSITION)
        start = time.perf_counter()
        steps = sum(1 for _ in zip(range(15), sample_each([script], reader, Sampler(2), [rng]), strict=False))
        rates.append(steps / (time.perf_counter() - start))
    return max(rates), Sampler(2, 1, top_k=100).probabilities(logits, legal)


def paper_size(backends: list[str]) -> None:
    reference = baseline() * tokens.PER_PIECE
    print(f"\nBaseline: {reference:.2f} tokens/s\n")
    print("| Back end | Tokens/s | Ratio | Mean KL from fp32 | Same likeliest token |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        path, exact = full_size(Path(folder)), None
        for name in backends:
            rate, chances = back_end(path, name)
            exact = chances if exact is None else exact
            divergence = (exact * np.log((exact + 1e-30) / (chances + 1e-30))).sum(axis=1).mean()
            same = (exact.argmax(axis=1) == chances.argmax(axis=1)).mean()
            print(f"| {name} | {rate:.1f} | {rate / reference:.1f}x | {divergence:.1e} | {same:.0%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--buildings", type=int, default=44)
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--backends", nargs="*", default=["numpy", "torch", "torch-int8"], help="the first is exact")
    options = parser.parse_args()
    if options.buildings:
        slow_fast(options.buildings, options.seed)
    if options.backends:
        paper_size(options.backends)


if __name__ == "__main__":
    main()
