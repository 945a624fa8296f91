"""Fine-tunes the first layers of MiniLM to tag the words of a prompt."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from ...engine.networks.torch_backend import TorchBackend
from ...engine.reader import lexicon
from ...engine.reader.encoder import LINK_WIDTH, MODIFIERS, OWNERS, ROLES, Tokeniser, encode
from ...engine.reader.words import Word, split
from .grammar import Grammar, mistyped
from .minilm import Weights, pretrained, stored

_LAYERS = 4
_BATCH_TOKENS = 512
_RATE, _NEW_RATE = 1.8e-4, 2e-3
_TYPO_CHANCE = 0.012  # a word
_ROLE_INDEX = {role: n for n, role in enumerate(ROLES)}


class Example(NamedTuple):
    """A row for each token. Labels are on a word's first token, and are -1 where nothing is to be learned."""

    tokens: np.ndarray
    hints: np.ndarray
    roles: np.ndarray
    negated: np.ndarray
    links: np.ndarray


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
                own = words_of(mistyped(stretch.text, random) if slips else stretch.text)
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


def _first_weights() -> tuple[list[str], torch.Tensor, Weights]:
    tokens, embeddings, weights = pretrained(_LAYERS)
    weights["offsets"] = torch.zeros(33, 1)
    for name, size in {"role": len(ROLES), "negated": 1, "modifier": LINK_WIDTH, "owner": LINK_WIDTH}.items():
        weights |= {f"{name}.weight": 0.02 * torch.randn(size, embeddings.shape[1]), f"{name}.bias": torch.zeros(size)}
    return tokens, embeddings, weights


def train(steps: int, seed: int, report: Callable[[str], None]) -> dict[str, np.ndarray]:
    """Returns the arrays of a reader's file. The embeddings stay as they are, so that unseen words keep their kin."""
    torch.manual_seed(seed)
    tokens, embeddings, weights = _first_weights()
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
    return stored(weights | {"embeddings": embeddings}, tokens=tokens, roles=list(ROLES))
