"""The piece network: at each open slot of the walk it looks around, and picks what stands there."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from ..brief.traits import Traits
from ..slots.order import Legality, Walk
from ..slots.states import CHOICES, INNER_ROLES, Slot
from .backend import Tensor
from .conditioning import TRAIT_ROWS, guidance_rows, trait_vector
from .decoding import Draft, Reader, Script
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
_ONE_HOT = np.eye(2 * CHOICES, dtype=np.float32)


class Glimpse(NamedTuple):
    """The network's input, with any leading axes."""

    states: np.ndarray  # of the slots around
    facts: np.ndarray
    history: np.ndarray  # how often each filling was chosen so far, outside and in


class PieceScript(Script):
    """The fillings of `slots`, decided in turn while every other slot keeps its own, and what is seen from each."""

    def __init__(self, walk: Walk, fillings: np.ndarray, slots: np.ndarray) -> None:
        fillings = fillings.copy()
        fillings[slots] = walk.roles[slots]
        self.tokens, self._slots, self._legality = [], slots.tolist(), Legality(walk, fillings)
        sites = walk.sites[slots]
        self._lattice = walk.lattice.copy()
        self._lattice[walk.sites] = fillings
        self._sites, self._roles = sites.tolist(), walk.roles[slots]

        x, _, z = walk.points[slots].T
        mirrored = sites - 2 * (x + 1) * walk.strides[0]
        self._seen = np.column_stack([sites[:, None] + walk.look(_WINDOW)[walk.turns[slots]], mirrored])
        below_top = (walk.points[:, 2].max() - z) // 2
        facts = np.column_stack(
            [self._roles, walk.turns[slots], z // 2, below_top, np.abs(x + 1) // 2, walk.runs(slots)]
        )
        self.facts = (np.minimum(facts, _FACT_SIZES - 1) + _FACT_STARTS).astype(np.uint8)
        # Filled in for each step as it is reached.
        self.states = self._lattice[self._seen]

        columns = np.isin(walk.roles, INNER_ROLES) * CHOICES
        kept = np.setdiff1d(walk.open, slots, assume_unique=True)
        self._columns = columns[slots]
        self._counts = np.bincount(columns[kept] + fillings[kept], minlength=2 * CHOICES).astype(np.float32)

    def legal(self) -> np.ndarray | None:
        step = len(self.tokens)
        return self._legality.mask(self._slots[step]) if step < len(self._slots) else None

    def push(self, token: int) -> None:
        step = len(self.tokens)
        self.tokens.append(token)
        self._lattice[self._sites[step]] = token
        self._legality.record(self._slots[step], token)
        if step + 1 < len(self._slots):
            self.states[step + 1] = self._lattice[self._seen[step + 1]]

    def truncate(self, length: int) -> None:
        steps = slice(length, len(self.tokens))
        self._lattice[self._sites[steps]] = self._roles[steps]
        for slot in self._slots[steps][::-1]:
            self._legality.forget(slot)
        super().truncate(length)

    def fork(self) -> Self:
        twin = super().fork()
        twin._lattice, twin.states, twin._legality = self._lattice.copy(), self.states.copy(), self._legality.fork()
        return twin

    def glimpse(self, first: int, last: int) -> Glimpse:
        """For steps that have been reached."""
        chosen = self._columns[: last - 1] + np.array(self.tokens[: last - 1], int)
        counts = np.empty((last - first, 2 * CHOICES), np.float32)
        counts[0], counts[1:] = (
            self._counts + np.bincount(chosen[:first], minlength=2 * CHOICES),
            _ONE_HOT[chosen[first:]],
        )
        return Glimpse(self.states[first:last], self.facts[first:last], np.log1p(counts.cumsum(axis=0)))

    def replay(self, choices: np.ndarray) -> tuple[Glimpse, np.ndarray]:
        """Every step's glimpse and legal choices, for known choices."""
        masks = []
        for choice in choices.tolist():
            masks.append(self.legal())
            self.push(choice)
        return self.glimpse(0, len(choices)), np.array(masks)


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


class PieceReader(Reader[PieceScript]):
    def __init__(self, network: PieceNetwork, traits: Traits, rows: int, lean: np.ndarray) -> None:
        """`lean` is added to each step's logits."""
        super().__init__(network, rows)
        self._network, self._lean = network, network.backend.tensor(lean.astype(np.float32))
        self._traits = trait_vector(network, guidance_rows(traits, rows))

    def forward(self, scripts: Sequence[PieceScript], first: int, last: int) -> Tensor:
        glimpse, traits = scripts[0].glimpse(first, last), self._traits
        if len(scripts) > 1:
            parts = zip(*(script.glimpse(first, last) for script in scripts), strict=True)
            glimpse = Glimpse(*(np.repeat(part, self.rows, axis=0) for part in parts))
            traits = self._network.backend.concatenate([traits] * len(scripts), 0)
        return self._network.logits(glimpse, traits, self.cache) + self._lean[first:last]


class DraftNetwork(Transformer):
    """Guesses the piece network's guided choice from the glimpse alone. It has no attention layer, so is quick."""

    @staticmethod
    def own_shapes(width: int) -> Shapes:
        inputs = {name: shape for name, shape in PieceNetwork.own_shapes(width).items() if name != "history_input"}
        return inputs | {"middle": (width, width)}

    def context(self, facts: np.ndarray, traits: Tensor) -> Tensor:
        """The part of the input that no choice changes."""
        return self.backend.embed(self.weights["fact_embedding"], facts).sum(-2) + traits

    def logits(self, states: np.ndarray, context: Tensor) -> Tensor:
        ops, weights = self.backend, self.weights
        window = ops.embed(weights["state_embedding"], states).reshape(*states.shape[:-1], -1)
        x = ops.relu(ops.linear(window, weights["window_input"]) + context)
        return ops.linear(ops.relu(ops.linear(x, weights["middle"])) + x, weights["output"])

    def drafting(self, script: PieceScript, traits: Traits, sampler: Sampler, lean: np.ndarray) -> Draft[PieceScript]:
        context = self.context(script.facts, trait_vector(self, guidance_rows(traits, 1))[0])
        sharpness = 1 / max(0 if sampler.is_greedy else sampler.temperature, 0.1)

        def probabilities(script: PieceScript, legal: np.ndarray) -> np.ndarray:
            step = len(script.tokens)
            scores = np.where(legal, self.logits(script.states[step], context[step]) + lean[step], -np.inf)
            weights = np.exp((scores - max(scores.tolist())) * sharpness)
            return weights / sum(weights.tolist())

        return probabilities
