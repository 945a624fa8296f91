"""Traits as an input to the massing and piece networks."""

import numpy as np

from ..brief.traits import KIN, TRAITS, Traits
from .backend import Tensor
from .transformer import Transformer
from .vocabulary import Vocabulary

# Each trait has a row for "left open", then one for each value.
TRAIT_ROWS = Vocabulary(tuple(f"{name}={value}" for name, values in TRAITS.items() for value in ("", *values)), KIN)
_STARTS = np.array([TRAIT_ROWS.rows[f"{name}="] for name in TRAITS])


def trait_indices(traits: Traits) -> np.ndarray:
    """One number for each trait: 0 where it is left open."""
    return np.array([("", *values).index(traits.get(name, "")) for name, values in TRAITS.items()])


def trait_vector(network: Transformer, indices: np.ndarray) -> Tensor:
    """(batch, traits) indices to (batch, 1, width), which is added to every step."""
    return network.backend.embed(network.weights["trait_embedding"], indices + _STARTS).sum(1)[:, None]


def guidance_rows(traits: Traits, batch: int) -> np.ndarray:
    """The traits' indices, then those of no traits."""
    return np.stack([trait_indices(traits), trait_indices({})])[:batch]
