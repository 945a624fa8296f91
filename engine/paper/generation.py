"""Buildings from a model of the paper's layout. They are checked and reported on, but not repaired."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ..building.ordering import in_order
from ..building.pieces import NO_PIECES, Pieces
from ..errors import MansardError
from ..networks.decoding import decode, sample_each
from ..networks.sampling import Sampler
from ..steps import showing
from . import tokens
from .model import PaperModel
from .network import PaperConstraints, PaperDecoder

PAPER_GUIDANCE = 2.0


def _between(
    sequence: PaperConstraints, kept: np.ndarray, decoder: PaperDecoder, sampler: Sampler, rng: np.random.Generator
) -> Generator[None, None, list[int]]:
    """Write the (pieces, 5) sorted tokens that are `kept`, and before each, what the model would put ahead of it.

    Returns the tokens of the new pieces. A sorted model that only went on from the last piece could fill no gap.
    """
    new: list[int] = []
    for piece in kept.tolist():
        while len(new) + kept.size < tokens.MAX_TOKENS:
            first = len(sequence.tokens)
            yield from islice(sample_each([sequence], decoder, sampler, [rng]), tokens.PER_PIECE)
            sampled, latest = sequence.tokens[first:], sequence.tokens[:first][-tokens.PER_PIECE :]
            if tokens.END in sampled or sampled == latest or not _place(latest) <= _place(sampled) < _place(piece):
                sequence.truncate(first)
                decoder.forget(first + 1)
                break
            new += sampled
        sequence.tokens += piece
    return new


def _place(piece: list[int]) -> list[int]:
    """z, y and x, whose tokens rise as they do."""
    return piece[3:0:-1]


def continuations(
    model: PaperModel,
    prompt: str,
    seeds: Sequence[int],
    sampler: Sampler,
    draft: PaperModel | None = None,
    start: Pieces = NO_PIECES,
) -> Generator[list[int], None, list[Pieces]]:
    """For each seed, the pieces that the model adds to `start`. Yields one building's tokens so far."""
    sampler, shift = replace(sampler, guidance=sampler.guidance or PAPER_GUIDANCE), tokens.shift_into_tables(start)
    try:
        kept = tokens.encode(start.moved(shift))[in_order(start, model.order)]
    except MansardError as error:
        raise MansardError(f"This model cannot read the building: {error}") from error
    features, draft_features = model.features(prompt), draft.features(prompt) if draft else None
    has_gaps = model.order == "sorted" and len(kept) > 0
    sequences = [PaperConstraints([] if has_gaps else kept.ravel().tolist()) for _ in seeds]
    rngs = [np.random.default_rng(seed) for seed in seeds]

    def alone(sequence: PaperConstraints, rng: np.random.Generator) -> Generator[None, None, list[int]]:
        decoder, new = PaperDecoder(model.network, features, sampler.batch), []
        if has_gaps:
            new = yield from _between(sequence, kept, decoder, sampler, rng)
        drafting = None
        if draft and draft_features is not None:
            drafting = PaperDecoder(draft.network, draft_features, sampler.batch).as_draft(sampler)
        yield from decode(sequence, decoder, sampler, rng, drafting)
        return new + sequence.tokens[kept.size + len(new) :]

    def steps() -> Generator[list[int], None, list[Pieces]]:
        if len(sequences) > 1 and not draft and not has_gaps and sampler.method != "beam":
            together = sample_each(sequences, PaperDecoder(model.network, features, sampler.batch), sampler, rngs)
            yield from (sequences[0].tokens for _ in together)
            added = [sequence.tokens[kept.size :] for sequence in sequences]
        else:
            added = []
            for sequence, rng in zip(sequences, rngs, strict=True):
                added.append((yield from showing(sequence.tokens, alone(sequence, rng))))
        return [tokens.decode(each).moved(-shift) for each in added]

    return steps()
