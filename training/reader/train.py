"""Fine-tunes the first layers of MiniLM to tag the words of a prompt."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch.nn import functional

from ...engine.networks.torch_backend import TorchBackend
from ...engine.reader import lexicon
from ...engine.reader.encoder import LINK_WIDTH, MODIFIERS, MOST_TOKENS, OWNERS, ROLES, Tokeniser, encode
from ...engine.reader.words import Word, split
from .grammar import Grammar

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_LAYERS = 4
_BATCH_TOKENS = 512
_RATE, _NEW_RATE = 1.8e-4, 2e-3
_TYPO_CHANCE = 0.012  # a word
_PARTS_OF_A_LAYER = {
    "out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "norm": "output.LayerNorm",
}
_ROLE_INDEX = {role: n for n, role in enumerate(ROLES)}

Weights = dict[str, torch.Tensor]


class Example(NamedTuple):
    """A row for each token. Labels are on a word's first token, and are -1 where nothing is to be learned."""

    tokens: np.ndarray
    hints: np.ndarray
    roles: np.ndarray
    negated: np.ndarray
    links: np.ndarray


def _pretrained() -> tuple[list[str], torch.Tensor, Weights]:
    """The tokens that are plain ASCII, their embeddings, and the weights to be trained."""
    bert = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    tokens = Path(hf_hub_download(SOURCE, "vocab.txt")).read_text("utf-8").split("\n")[:-1]
    kept = [n for n, token in enumerate(tokens) if token.isascii() and not token.startswith("[unused")]
    positions = bert["embeddings.position_embeddings.weight"][:MOST_TOKENS]
    width = positions.shape[1]
    weights = {
        "positions": positions + bert["embeddings.token_type_embeddings.weight"][0],
        "hints": 0.05 * torch.randn(width, lexicon.HINTS),
        "offsets": torch.zeros(33, 1),
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for n in range(_LAYERS):
            theirs = f"encoder.layer.{n}."
            attention = [bert[f"{theirs}attention.self.{each}.{kind}"] for each in ("query", "key", "value")]
            weights[f"layers.{n}.qkv.{kind}"] = torch.cat(attention)
            for ours, name in _PARTS_OF_A_LAYER.items():
                weights[f"layers.{n}.{ours}.{kind}"] = bert[f"{theirs}{name}.{kind}"]
    for name, size in {"role": len(ROLES), "negated": 1, "modifier": LINK_WIDTH, "owner": LINK_WIDTH}.items():
        weights |= {f"{name}.weight": 0.02 * torch.randn(size, width), f"{name}.bias": torch.zeros(size)}
    return [tokens[n] for n in kept], bert["embeddings.word_embeddings.weight"][kept], weights


def _mistyped(text: str, random: Random) -> str:
    n, letter = random.randrange(1, len(text) - 1), random.choice("aeioustrnl")
    slips = (text[n + 1], text[n + 1] + text[n], letter + text[n + 1], text[n] * 2 + text[n + 1])
    return text[:n] + random.choice(slips) + text[n + 2 :]


def examples(tokeniser: Tokeniser, seed: int) -> Iterator[Example]:
    any_words = [
        word for word in list(tokeniser.index)[1000:22000]
        if word.isalpha() and len(word) > 3 and word not in lexicon.known_words()
    ]  # fmt: skip
    grammar, random = Grammar(any_words, seed), Random(seed)

    @cache
    def words_of(text: str) -> list[Word]:
        return lexicon.corrected(split(text), tokeniser.index)

    while True:
        words, stretches = [], []
        commas = random.random() > 0.08
        for stretch in grammar.draw():
            slips = len(stretch.text) > 4 and stretch.text.isalpha() and random.random() < _TYPO_CHANCE
            if commas or stretch.text != ",":
                own = words_of(_mistyped(stretch.text, random) if slips else stretch.text)
                words += own
                stretches += [stretch] * len(own)
        tokens, firsts = tokeniser.of_words([word.text for word in words])
        if not words or len(firsts) < len(words):
            continue
        hints = np.zeros((len(tokens), lexicon.HINTS), np.float32)
        hints[firsts] = lexicon.hints(words)
        roles, negated, links = np.full(len(tokens), -1), np.full(len(tokens), -1), np.full((len(tokens),) * 2, -1)
        owners = [(at, each.groups) for at, each in zip(firsts, stretches, strict=True) if each.role in OWNERS]
        for n, (at, stretch) in enumerate(zip(firsts, stretches, strict=True)):
            roles[at] = _ROLE_INDEX[stretch.role]
            if ROLES[stretch.role]:
                negated[at] = stretch.negated
            if stretch.hint == "":
                hints[at, :-2] = 0
            elif stretch.hint:
                hints[at, 2 * list(lexicon.TABLES).index(stretch.hint) + (n > 0 and stretches[n - 1] is stretch)] = 1
            if stretch.role in MODIFIERS:
                for owner, groups in owners:
                    links[at, owner] = stretch.groups[-1] in groups
        yield Example(tokens, hints, roles, negated, links)


def _batches(stream: Iterator[Example]) -> Iterator[list[torch.Tensor]]:
    """The prompts of a batch are equally long, so nothing is padded."""
    waiting = defaultdict(list)
    for example in stream:
        length = len(example.tokens)
        waiting[length].append(example)
        if length * len(waiting[length]) >= _BATCH_TOKENS // 2:
            yield [torch.from_numpy(np.stack(column)) for column in zip(*waiting.pop(length), strict=True)]


def _loss(outputs: tuple[torch.Tensor, ...], roles: torch.Tensor, *yes_or_no: torch.Tensor) -> torch.Tensor:
    logits = outputs[0].float().flatten(0, 1)
    total = functional.cross_entropy(logits, roles.flatten(), ignore_index=-1, reduction="sum", label_smoothing=0.01)
    for output, labels in zip(outputs[1:], yes_or_no, strict=True):
        asked = labels >= 0
        total += functional.binary_cross_entropy_with_logits(
            output[asked].float(), labels[asked].float(), reduction="sum"
        )
    return total / _BATCH_TOKENS


def _stored(tokens: list[str], weights: Weights) -> dict[str, np.ndarray]:
    """Large matrices are in 8 bits, with a scale for each row."""
    manifest = {"tokens": tokens, "weights": list(weights), "roles": list(ROLES), "tables": list(lexicon.TABLES)}
    arrays = {"manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8)}
    for name, weight in weights.items():
        arrays[name] = array = weight.detach().numpy()
        if array.size > 100_000:
            arrays[name + ".scale"] = scale = np.abs(array).max(1, keepdims=True) / 127
            arrays[name] = np.rint(array / scale).astype(np.int8)
    return arrays


def train(steps: int, seed: int, report: Callable[[str], None]) -> dict[str, np.ndarray]:
    """Returns the arrays of a reader's file. The embeddings stay as they are, so that unseen words keep their kin."""
    torch.manual_seed(seed)
    tokens, embeddings, weights = _pretrained()
    weights = {name: weight.clone().requires_grad_() for name, weight in weights.items()}
    old = {name for name in weights if name.startswith(("layers", "norm", "positions"))}
    groups = [
        {"params": [weight for name, weight in weights.items() if (name in old) == is_old], "lr": rate}
        for is_old, rate in ((True, _RATE), (False, _NEW_RATE))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 60, 1 - step / steps))
    ops, batches, losses = TorchBackend("cpu"), _batches(examples(Tokeniser(tokens), seed)), []
    for step in range(1, steps + 1):
        # Two batches to a step, so that each step sees prompts of two lengths.
        for _ in range(2):
            rows, hints, *labels = next(batches)
            with torch.autocast("cpu", torch.bfloat16):
                outputs = encode(weights, ops, functional.dropout(embeddings[rows], 0.08), hints)
            loss = _loss(outputs, *labels)
            loss.backward()
            losses.append(2 * loss.item())
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 100 == 0:
            report(f"step {step} of {steps}: loss {np.mean(losses[-200:]):.3f}")
    return _stored(tokens, weights | {"embeddings": embeddings})
