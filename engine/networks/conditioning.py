"""Traits as an input to the massing and piece networks."""

import numpy as np

from ..brief.traits import TRAITS, Traits, trait_indices
from .backend import Tensor
from .transformer import Transformer

# Each trait has a row for "left open", then one for each value.
_SIZES = [len(values) + 1 for values in TRAITS.values()]
TRAIT_STARTS = np.cumsum([0, *_SIZES[:-1]])
TRAIT_ROWS = sum(_SIZES)


def trait_vector(network: Transformer, indices: np.ndarray) -> Tensor:
    """(batch, traits) indices to (batch, 1, width), which is added to every step."""
    return network.backend.embed(network.weights["trait_embedding"], indices + TRAIT_STARTS).sum(1)[:, None]


def guidance_rows(traits: Traits, batch: int) -> np.ndarray:
    """The traits' indices, then those of no traits. Material picks the kit and shapes nothing."""
    shaping = {name: value for name, value in traits.items() if name != "material"}
    return np.stack([trait_indices(shaping), trait_indices({})])[:batch]
