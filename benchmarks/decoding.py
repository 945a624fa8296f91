"""Decoding speed: the paper's 312M shape on each back end, and SlowFast on the shipped model."""

import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

import mansard
from mansard import Sampler
from mansard.engine.brief.traits import TRAITS
from mansard.engine.networks.backend import NUMPY
from mansard.engine.networks.decoding import sample_each
from mansard.engine.paper import tokens
from mansard.engine.paper.model import PaperModel, save_paper_model
from mansard.engine.paper.network import PRESETS, PaperConstraints, PaperDecoder, PaperNetwork, paper_architecture
from mansard.engine.pipeline.loading import compact_model, load_model
from mansard.engine.rooms.planning import outer_slots
from mansard.engine.slots.occupancy import states_of
from mansard.engine.slots.order import SlotOrder
from mansard.training.loop import initial_weights

ON_GPU = torch.cuda.is_available()
# A GPU works while the host waits, so only the wall's clock sees it.
clock = time.perf_counter if ON_GPU else time.process_time
POSITION = 2000
COMPARED = 30  # positions


class Endless(PaperConstraints):
    def legal(self) -> np.ndarray:
        return tokens.TYPE_MASKS[len(self.tokens) % tokens.PER_PIECE] & (np.arange(tokens.VOCABULARY) != tokens.END)


def write_random_model(preset: str, path: Path) -> None:
    architecture = paper_architecture(*PRESETS[preset], 2048)
    weights = {name: weight.numpy() for name, weight in initial_weights(PaperNetwork, architecture).items()}
    # Logits about as spread as a trained model's, so that the divergence is not flattered.
    weights["output"] *= 10
    features = np.random.default_rng(0).standard_normal((14, 2048), np.float32)
    save_paper_model(PaperModel(PaperNetwork(architecture, weights, NUMPY), "", {"any": features}), path)


def _rate(sequence: Endless, decoder: PaperDecoder, steps: int) -> float:
    """Tokens a second, sampling included."""
    start = clock()
    list(islice(sample_each([sequence], decoder, Sampler(2), [np.random.default_rng(0)]), steps))
    return steps / (clock() - start)


def _back_end(model: PaperModel) -> tuple[list[str], np.ndarray]:
    """Its timings, and the guided distributions at the first positions of one random sequence."""
    rng, sequence = np.random.default_rng(0), Endless()
    while len(sequence.tokens) < POSITION:
        sequence.push(int(rng.choice(np.flatnonzero(sequence.legal()))))
    start, decoder = clock(), PaperDecoder(model.network, model.features("any"), 2)
    logits = np.concatenate([decoder.logits([sequence], n, n + 1)[:, 0] for n in range(COMPARED)], axis=1)
    first_tokens, steps, rates = clock() - start, 100 if ON_GPU else 5, []
    # What the cache holds does not change the time, and a CPU would take a minute to fill it.
    decoder.cache.entries[...] = 0
    decoder.cache.position = decoder.cache.filled = decoder.cache.position + POSITION - steps - COMPARED
    decoder._read = POSITION - steps
    for _ in range(3):
        sequence.truncate(POSITION - steps)
        rates.append(_rate(sequence, decoder, steps))
    whole = (
        f"{_rate(Endless(), PaperDecoder(model.network, model.features('any'), 2), POSITION):,.0f}" if ON_GPU else ""
    )
    chances = Sampler(2, 1, top_k=100).probabilities(logits, tokens.TYPE_MASKS[np.arange(COMPARED) % tokens.PER_PIECE])
    return [f"{max(rates):,.1f}", whole, f"{first_tokens:.1f}"], chances


def paper_layout(preset: str = "B") -> None:
    """The first back end has 32 bits, and the others are compared with it."""
    print(f"\n| Preset {preset} on | Tokens/s at position 2,000 | From 0 to 2,000, on a GPU ", end="")
    print(
        f"| Seconds for the first {COMPARED} | Mean KL from the first row | Same likeliest token |\n" + "|---" * 6 + "|"
    )
    exact = None
    with TemporaryDirectory() as folder:
        write_random_model(preset, path := Path(folder, "model.npz"))
        for name in ("torch", "torch-half") if ON_GPU else ("numpy", "torch", "torch-int8"):
            torch.compiler.reset()
            timings, chances = _back_end(load_model(path, name).model)
            exact = chances if exact is None else exact
            divergence = (exact * np.log((exact + 1e-30) / (chances + 1e-30))).sum(axis=1).mean()
            same = (exact.argmax(axis=1) == chances.argmax(axis=1)).mean()
            print(f"| `{name}` | {' | '.join(timings)} | {divergence:.1e} | {same:.0%} |", flush=True)


def slow_fast() -> None:
    """The piece network on one building of every fourth type. The two take turns, so that a busy spell slows both."""
    model, taken, choices = compact_model(), np.zeros(2), 0
    for seed, prompt in enumerate(TRAITS["type"][::4]):
        result = mansard.generate(prompt, seed, furniture=0, density=0)
        slots = outer_slots(order := SlotOrder(result.building.massing))
        states, choices = states_of(order, result.building.pieces), choices + len(slots)
        for number, sampler in enumerate((Sampler(lookahead=0), Sampler())):
            start = clock()
            list(model.fill(order, states, result.traits, sampler, np.random.default_rng(seed), slots))
            taken[number] += clock() - start
    plain, drafted = choices / taken
    print(f"\nThe shipped piece network: {plain:,.0f} tokens/s, and {drafted:,.0f} with SlowFast")


if __name__ == "__main__":
    slow_fast()
    paper_layout()
