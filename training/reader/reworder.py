"""Trains the network that rewords notes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import dropout

from ...engine.networks.transformer import Architecture
from ...engine.notes.reading.reworder import (
    ENCODER,
    END,
    LONGEST_WORDING,
    START,
    WordingNetwork,
    as_copied,
    first_token,
)
from ...engine.reader.encoder import MOST_TOKENS
from ...engine.reader.tagger import shipped_tagger
from ..batches import Task, padded
from ..loop import Schedule, fit, initial_weights, read_checkpoint
from .minilm import Weights, pretrained, stored
from .note_pairs import Pair, joined, pairs, stands_alone, varied

_ARCHITECTURE = Architecture(192, 2, 6, 512, window=MOST_TOKENS + LONGEST_WORDING)
_ENCODER_LAYERS = 6
_RATE, _ENCODER_SHARE = 2e-3, 0.08
_FEWEST_USES = 3  # a rarer word can only be copied
_GROUPS, _JOINED, _DROPOUT = 2, 0.15, 0.1


class _Batch(NamedTuple):
    tokens: np.ndarray
    hints: np.ndarray
    previous: np.ndarray  # the first token of the word before
    sources: np.ndarray
    offered: np.ndarray  # (batch, 1, choices)
    right: np.ndarray  # (batch, words, choices). Padding has none.


def _batch(drawn: Sequence[Pair], own: dict[str, int]) -> _Batch:
    tagger = shipped_tagger()
    tokens, hints, firsts = zip(*(tagger.inputs(pair.note) for pair in drawn), strict=True)
    previous = padded([np.array([*map(first_token, (START, *pair.wording))]) for pair in drawn])
    offered = np.zeros((len(drawn), 1, len(own) + max(map(len, tokens))), bool)
    right = np.zeros((*previous.shape, offered.shape[2]), bool)
    offered[..., : len(own)] = True
    for row, (pair, places) in enumerate(zip(drawn, firsts, strict=True)):
        copies, wording = np.array([*map(as_copied, pair.note)]), (*pair.wording, END)
        offered[row, 0, len(own) + places] = True
        right[row][: len(wording), len(own) + places] = np.array(wording)[:, None] == copies
        for step, word in enumerate(wording):
            right[row, step, own.get(word, 0)] |= word in own
    sources = np.roll(right[..., len(own) :], 1, axis=1).astype(np.float32)
    sources /= sources.sum(-1, keepdims=True).clip(min=1)
    # Rows are of like length, and the little padding is left in sight.
    return _Batch(padded(tokens, tagger.tokeniser.index["[SEP]"]), padded(hints), previous, sources, offered, right)


def _tuned(encoder: Weights, weights: Mapping[str, torch.Tensor]) -> Weights:
    """What is learned of the encoder is how it differs from MiniLM, so that it can learn more slowly than the rest."""
    return {name: first.add(weights[ENCODER + name], alpha=_ENCODER_SHARE) for name, first in encoder.items()}


def _task(known: list[Pair], own: dict[str, int], rows: int, encoder: Weights) -> Task:
    splits = [sorted((p for p in known if p.is_held_out == side), key=lambda p: len(p.note)) for side in (False, True)]
    seconds = [pair for pair in splits[0] if stands_alone(pair)]
    embeddings = shipped_tagger().embedded
    first = cache(lambda device: {name: weight.to(device) for name, weight in encoder.items()})

    def draw(rng: np.random.Generator, validating: bool, _progress: float) -> list[_Batch]:
        split, random, groups = splits[validating], Random(int(rng.integers(1 << 62))), []
        for _ in range(_GROUPS):
            tenth = random.randrange(10)
            drawn = random.choices(split[tenth * len(split) // 10 : (tenth + 1) * len(split) // 10], k=rows // _GROUPS)
            if not validating and tenth < 7 and random.random() < _JOINED:
                drawn = [joined(pair, random.choice(seconds), random) for pair in drawn]
            groups.append(_batch(drawn if validating else [varied(pair, random) for pair in drawn], own))
        return groups

    def loss(network: WordingNetwork, groups: list[_Batch]) -> torch.Tensor:
        tensor, losses = network.backend.tensor, []

        def dropped(x: torch.Tensor) -> torch.Tensor:
            return dropout(x, _DROPOUT, torch.is_grad_enabled())

        tuned = _tuned(first(network.weights["norm"].device), network.weights)
        for batch in groups:
            embedded = dropped(tensor(embeddings(batch.tokens)))
            note, keys = map(dropped, network.read(tuned, embedded, tensor(batch.hints)))
            words = network.written(tensor(embeddings(batch.previous)), tensor(batch.sources), note)
            hidden = network.hidden(torch.cat([note, dropped(words)], 1).float())[:, note.shape[1] :]
            logits, right = network.logits(dropped(hidden), keys).float(), tensor(batch.right)
            offered, chosen = (logits.masked_fill(~mask, -1e4).logsumexp(-1) for mask in (tensor(batch.offered), right))
            losses.append(((offered - chosen) * right.any(-1)).sum())
        return torch.stack(losses).sum() / rows

    return Task(draw, loss)


def _first_weights(encoder: Weights, words: int) -> dict[str, np.ndarray]:
    width, wide = _ARCHITECTURE.width, encoder["positions"].shape[1]
    spreads = {
        "note_input": ((width, wide), wide**-0.5),
        "copy_key": ((width, wide), wide**-0.5),
        "word_input": ((width, wide), 0.5),
        "copy_query": ((width, width), width**-0.5),
        "output": ((words, width), 0.3 * width**-0.5),
    }
    rng = np.random.default_rng(0)
    weights = {name: rng.normal(0, spread, shape).astype(np.float32) for name, (shape, spread) in spreads.items()}
    weights |= {name: weight.numpy() for name, weight in initial_weights(WordingNetwork, _ARCHITECTURE).items()}
    return weights | {ENCODER + name: np.zeros(weight.shape, np.float32) for name, weight in encoder.items()}


def train(run: Path, steps: int, rows: int) -> dict[str, np.ndarray]:
    """Train or resume, and return the arrays of a reworder's file."""
    known, first = pairs(), pretrained(_ENCODER_LAYERS)[2]
    uses = Counter(word for pair in known for word in {*pair.wording})
    generated = {word for pair in known for word in {*pair.wording} - {*map(as_copied, pair.note)}}
    own = {word: n for n, word in enumerate([END, *sorted(word for word in generated if uses[word] >= _FEWEST_USES)])}
    schedule, checkpoint = Schedule(_ARCHITECTURE, steps, _RATE, data=f"{len(known)} {rows}"), run / "reworder.pt"
    fit(WordingNetwork, schedule, lambda: _task(known, own, rows, first), checkpoint, _first_weights(first, len(own)))
    weights = (read_checkpoint(checkpoint, schedule) or {})["weights"]
    weights |= {ENCODER + name: weight for name, weight in _tuned(first, weights).items()}
    return stored(weights, words=list(own), architecture=asdict(_ARCHITECTURE))
