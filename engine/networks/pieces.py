"""The piece network: at each open slot of the walk it looks around, and picks what stands there."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ..fillings import CHOICES, INNER_ROLES, Slot
from ..traits import Traits
from ..walk import Legality, Walk
from .backend import Tensor
from .conditioning import TRAIT_ROWS, guidance_rows, trait_vector
from .sampling import Sampler
from .transformer import Cache, Shapes, Transformer

# Offsets in half cells, in the slot's own frame: ahead, to the left, up.
_WINDOW = np.array(
    [
        *((a, b, 0) for a, b in product(range(-4, 5), repeat=2) if (a + b) % 2 == 0 or abs(a) + abs(b) <= 3),
        *((a, b, 0) for far in (-8, -6, 6, 8) for a, b in ((0, far), (far, 0))),
        *((a, b, -2) for a, b in product(range(-2, 3), repeat=2) if (a + b) % 2 == 0),
        *product((-1, 0, 1), (-1, 0, 1), (-1, 1)),
        *((0, b, c) for b, c in product((-2, 0, 2), (-4, 2))),
    ]
)
# The window, and the slot's mirror image across the middle of the building.
_SEEN = len(_WINDOW) + 1
_STATE_WIDTH = 6
# Role, turn, storey, storeys below the top, distance from the middle, and the four runs.
_FACT_SIZES = np.array([len(Slot), 4, 24, 6, 14, 8, 8, 8, 8])
_FACT_STARTS = np.cumsum(_FACT_SIZES) - _FACT_SIZES


class Glimpse(NamedTuple):
    """The network's input, with any leading axes."""

    states: np.ndarray  # of the slots around
    facts: np.ndarray
    history: np.ndarray  # how often each filling was chosen so far, outside and in


class Sight:
    """What the network sees at each of `slots`, which are decided in turn while every other slot keeps its filling."""

    def __init__(self, walk: Walk, fillings: np.ndarray, slots: np.ndarray) -> None:
        self._sites = walk.sites[slots]
        self._lattice = walk.lattice.copy()
        self._lattice[walk.sites] = fillings
        self._lattice[self._sites] = walk.roles[slots]

        x, _, z = walk.points[slots].T
        mirrored = self._sites - 2 * (x + 1) * walk.strides[0]
        self._seen = np.column_stack([self._sites[:, None] + walk.look(_WINDOW)[walk.turns[slots]], mirrored])
        below_top = (walk.points[:, 2].max() - z) // 2
        facts = np.column_stack(
            [walk.roles[slots], walk.turns[slots], z // 2, below_top, np.abs(x + 1) // 2, walk.runs(slots)]
        )
        self._facts = (np.minimum(facts, _FACT_SIZES - 1) + _FACT_STARTS).astype(np.uint8)

        columns = np.isin(walk.roles, INNER_ROLES) * CHOICES
        kept = np.setdiff1d(walk.open, slots)
        self._columns = columns[slots]
        self._counts = np.bincount(columns[kept] + fillings[kept], minlength=2 * CHOICES).astype(np.float32)

    def glimpse(self, step: int) -> Glimpse:
        return Glimpse(self._lattice[self._seen[step]], self._facts[step], np.log1p(self._counts))

    def record(self, step: int, filling: int) -> None:
        self._lattice[self._sites[step]] = filling
        self._counts[self._columns[step] + filling] += 1

    def replay(self, choices: np.ndarray) -> Glimpse:
        """Every step's glimpse at once, for known choices."""
        steps = np.arange(len(choices))
        decided_at = np.full(len(self._lattice), len(choices))
        decided_at[self._sites] = steps
        when = decided_at[self._seen]
        states = np.where(when < steps[:, None], np.append(choices, 0)[when], self._lattice[self._seen])
        chosen = np.eye(2 * CHOICES, dtype=np.float32)[self._columns + choices]
        return Glimpse(states.astype(np.uint8), self._facts, np.log1p(self._counts + chosen.cumsum(axis=0) - chosen))


class PieceNetwork(Transformer):
    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return {
            "state_embedding": (len(Slot), _STATE_WIDTH),
            "fact_embedding": (int(_FACT_SIZES.sum()), width),
            "trait_embedding": (TRAIT_ROWS, width),
            "window_input": (width, _SEEN * _STATE_WIDTH),
            "history_input": (width, 2 * CHOICES),
            "output": (CHOICES, width),
        }

    def logits(self, glimpse: Glimpse, traits: Tensor, cache: Cache | None = None) -> Tensor:
        ops, weights = self.backend, self.weights
        window = ops.embed(weights["state_embedding"], glimpse.states).reshape(*glimpse.states.shape[:-1], -1)
        x = ops.linear(window, weights["window_input"]) + ops.embed(weights["fact_embedding"], glimpse.facts).sum(-2)
        x = x + ops.linear(ops.tensor(glimpse.history / 4), weights["history_input"]) + traits
        return ops.linear(self.hidden(x, cache), weights["output"])

    def fill(
        self,
        walk: Walk,
        fillings: np.ndarray,
        traits: Traits,
        sampler: Sampler,
        rng: np.random.Generator,
        slots: np.ndarray,
        lean: np.ndarray | float = 0.0,
    ) -> Iterator[int]:
        """Sample `fillings` at `slots` in place, yielding each slot once decided. `lean` adds to the logits."""
        fillings[slots] = walk.roles[slots]
        sight, legality = Sight(walk, fillings, slots), Legality(walk, fillings)
        trait_rows = trait_vector(self, guidance_rows(traits, sampler.batch))
        cache = Cache(self.architecture, self.backend, sampler.batch)
        lean = np.broadcast_to(lean, (len(fillings), CHOICES))
        for step, slot in enumerate(slots.tolist()):
            logits = self.backend.numpy(self.logits(sight.glimpse(step), trait_rows, cache))
            fillings[slot] = filling = sampler.sample(logits[:, 0] + lean[slot], legality.mask(slot), rng)
            sight.record(step, filling)
            legality.record(slot, filling)
            yield slot
