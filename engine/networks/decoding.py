"""Writing a sequence with a network, of either layout: by sampling, by beam search, or by SlowFast."""

from collections.abc import Callable, Generator, Sequence
from copy import copy
from typing import Generic, Self, TypeVar

import numpy as np

from .backend import Tensor
from .sampling import Sampler, draw
from .transformer import Cache, Transformer

# A draft ends once it is less likely than this by its own account: what follows would probably be thrown away.
_WORTH_DRAFTING = 0.2
_MOST_AT_ONCE = 256


class ConstraintState:
    """A sequence being written, and the rules for what may come next."""

    tokens: list[int]

    def legal(self) -> np.ndarray | None:
        """A mask of the vocabulary, or None at the end."""
        raise NotImplementedError

    def push(self, token: int) -> None:
        self.tokens.append(token)

    def truncate(self, length: int) -> None:
        del self.tokens[length:]

    def fork(self) -> Self:
        twin = copy(self)
        twin.tokens = self.tokens[:]
        return twin


Constrained = TypeVar("Constrained", bound=ConstraintState)
# From a sequence and its legal choices, probabilities for the next token, which are zero where it is illegal.
Draft = Callable[[Constrained, np.ndarray], np.ndarray]


class CachedDecoder(Generic[Constrained]):
    """A network that follows sequences of equal length, with a cache. Each sequence has `rows` rows in the batch."""

    def __init__(self, network: Transformer, rows: int, length: int | None = None) -> None:
        self.rows, self.cache = rows, Cache(network.architecture, network.backend, rows, length)
        self._backend, self._chunk = network.backend, min(network.architecture.window, _MOST_AT_ONCE)
        self._read = 0

    def forward(self, sequences: Sequence[Constrained], first: int, last: int) -> Tensor:
        """Feed the cache. Returns (sequences * rows, last - first, vocabulary) logits."""
        raise NotImplementedError

    def logits(self, sequences: Sequence[Constrained], first: int, last: int) -> np.ndarray:
        """(rows, sequences, last - first, vocabulary). Tokens from `first` on may have changed since they were read."""
        self.forget(first)
        found = []
        while self._read < last:
            until = min(self._read + self._chunk, last)
            with self._backend.inference():
                found.append(self._backend.numpy(self.forward(sequences, self._read, until)))
            self._read = until
        logits = (found[0] if len(found) == 1 else np.concatenate(found, axis=1))[:, first - last :]
        return logits.reshape(len(sequences), self.rows, *logits.shape[1:]).swapaxes(0, 1)

    def forget(self, first: int) -> None:
        """Have the logits from `first` on worked out afresh."""
        if first < self._read:
            self.cache.rewind(self._read - first)
            self._read = first

    def keep(self, sequences: Sequence[int]) -> None:
        self.cache.keep([sequence * self.rows + row for sequence in sequences for row in range(self.rows)])

    def restart(self) -> None:
        self.cache.position = self.cache.filled = self._read = 0
        self.keep([0])

    def as_draft(self, sampler: Sampler) -> Draft[Constrained]:
        def weights(sequence: Constrained, legal: np.ndarray) -> np.ndarray:
            place = len(sequence.tokens)
            return sampler.probabilities(self.logits([sequence], place, place + 1)[:, 0, 0], legal)

        return weights


def sample_each(
    sequences: Sequence[Constrained],
    decoder: CachedDecoder[Constrained],
    sampler: Sampler,
    rngs: Sequence[np.random.Generator],
) -> Generator[None, None, None]:
    """Side by side, each leaving the batch at its end. A step where none has a choice costs no pass of its own."""
    active = list(zip(sequences, rngs, strict=True))
    if len(active) > 1:
        decoder.keep([0] * len(active))
    while True:
        masks = [sequence.legal() for sequence, _ in active]
        if not (going := [number for number, mask in enumerate(masks) if mask is not None]):
            return
        if len(going) < len(active):
            decoder.keep(going)
            active = [active[number] for number in going]
        legal, place = np.array([masks[number] for number in going]), len(active[0][0].tokens)
        free = legal.sum(axis=1) > 1
        chances = legal
        if free.any():
            chances = sampler.probabilities(
                decoder.logits([each for each, _ in active], place, place + 1)[:, :, 0], legal
            )
        for (sequence, rng), row, is_free in zip(active, chances, free, strict=True):
            sequence.push(draw(row, rng) if is_free else int(row.argmax()))
        yield


def beam_search(
    sequence: Constrained, decoder: CachedDecoder[Constrained], sampler: Sampler
) -> Generator[None, None, None]:
    """Keeps the finished sequence with the best mean log-probability."""
    beams, totals, start = [sequence.fork()], np.zeros(1), len(sequence.tokens)
    finished: list[tuple[float, list[int]]] = []
    while beams:
        if (masks := [beam.legal() for beam in beams])[0] is None:
            break
        place = len(beams[0].tokens)
        scores = sampler.scores(decoder.logits(beams, place, place + 1)[:, :, 0], np.array(masks))
        scores += (totals - np.logaddexp.reduce(scores, axis=1))[:, None]
        best = np.argsort(-scores, axis=None, kind="stable")[: sampler.beams - len(finished)]
        parents, next_beams, next_totals = [], [], []
        for parent, token in zip(*np.unravel_index(best[np.isfinite(scores.flat[best])], scores.shape), strict=True):
            beam = beams[parent].fork()
            beam.push(int(token))
            if beam.legal() is None:
                finished.append((scores[parent, token] / (place + 1 - start), beam.tokens))
            else:
                parents.append(int(parent))
                next_beams.append(beam)
                next_totals.append(scores[parent, token])
        beams, totals = next_beams, np.array(next_totals)
        decoder.keep(parents or [0])
        yield
    decoder.restart()
    for token in max(finished, default=(0, []))[1][start:]:
        sequence.push(token)


def slow_fast(
    sequence: Constrained,
    decoder: CachedDecoder[Constrained],
    draft: Draft[Constrained],
    sampler: Sampler,
    rng: np.random.Generator,
) -> Generator[None, None, None]:
    """Speculative sampling. Whatever is drafted, the tokens follow the decoder's own masked, guided distribution."""
    while (legal := sequence.legal()) is not None:
        first, masks, proposals, likelihood = len(sequence.tokens), [legal], list[np.ndarray](), 1.0
        while legal is not None and len(proposals) < sampler.lookahead and likelihood > _WORTH_DRAFTING:
            weights = draft(sequence, legal)
            token = draw(weights, rng)
            likelihood *= weights[token]
            proposals.append(weights)
            sequence.push(token)
            if (legal := sequence.legal()) is not None:
                masks.append(legal)
        wanted = sampler.probabilities(decoder.logits([sequence], first, first + len(masks))[:, 0], np.array(masks))
        proposed, drafted = np.array(proposals), (np.arange(len(proposals)), sequence.tokens[first:])
        rejected = np.flatnonzero(rng.random(len(proposals)) * proposed[drafted] >= wanted[drafted])
        if len(rejected):
            place = int(rejected[0])
            sequence.truncate(first + place)
            surplus = np.maximum(wanted[place] - proposed[place], 0)
            sequence.push(draw(surplus if surplus.any() else wanted[place], rng))
        elif legal is not None:
            sequence.push(draw(wanted[-1], rng))
        yield


def decode(
    sequence: Constrained,
    decoder: CachedDecoder[Constrained],
    sampler: Sampler,
    rng: np.random.Generator,
    draft: Draft[Constrained] | None = None,
) -> Generator[None, None, None]:
    """Write the sequence to its end. At each yield, the tokens that it holds are final."""
    if sampler.method == "beam":
        return beam_search(sequence, decoder, sampler)
    if draft and sampler.lookahead:
        return slow_fast(sequence, decoder, draft, sampler, rng)
    return sample_each([sequence], decoder, sampler, [rng])
