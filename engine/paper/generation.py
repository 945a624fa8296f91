"""Buildings from a model of the paper's layout. They are checked and reported on, but not repaired."""

from collections.abc import Generator, Sequence
from dataclasses import replace

import numpy as np

from ..building.ordering import depth_first_order
from ..building.pieces import NO_PIECES, Pieces
from ..errors import MansardError
from ..networks.decoding import decode, sample_each
from ..networks.sampling import Sampler
from . import tokens
from .model import PaperModel
from .network import PaperConstraints, PaperDecoder

PAPER_GUIDANCE = 2.0


def continuations(
    model: PaperModel,
    prompt: str,
    seeds: Sequence[int],
    sampler: Sampler,
    draft: PaperModel | None = None,
    start: Pieces = NO_PIECES,
) -> Generator[list[int], None, list[Pieces]]:
    """For each seed, the pieces that follow `start`. Yields one building's tokens so far."""
    sampler, shift = replace(sampler, guidance=sampler.guidance or PAPER_GUIDANCE), tokens.shift_into_tables(start)
    try:
        prefix = tokens.encode(start.moved(shift))[depth_first_order(start)].ravel().tolist()
    except MansardError as error:
        raise MansardError(f"This model cannot read the building: {error}") from error
    features, draft_features = model.features(prompt), draft.features(prompt) if draft else None
    sequences, rngs = [PaperConstraints(prefix) for _ in seeds], [np.random.default_rng(seed) for seed in seeds]

    def steps() -> Generator[list[int], None, list[Pieces]]:
        if len(sequences) > 1 and not draft and sampler.method != "beam":
            together = sample_each(sequences, PaperDecoder(model.network, features, sampler.batch), sampler, rngs)
            yield from (sequences[0].tokens for _ in together)
        for sequence, rng in zip(sequences, rngs, strict=True):
            if sequence.legal() is not None:
                drafting = None
                if draft and draft_features is not None:
                    drafting = PaperDecoder(draft.network, draft_features, sampler.batch).as_draft(sampler)
                alone = decode(sequence, PaperDecoder(model.network, features, sampler.batch), sampler, rng, drafting)
                yield from (sequence.tokens for _ in alone)
        return [tokens.decode(sequence.tokens[len(prefix) :]).moved(-shift) for sequence in sequences]

    return steps()
