"""The piece network: at each open slot it looks around, and picks what stands there."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from ..brief.traits import Traits
from ..catalogue import CELL
from ..massing.blocks import SHAPES
from ..massing.cells import ROOM_KINDS, USES
from ..slots.legality import Legality
from ..slots.order import SlotOrder
from ..slots.states import CHOICES, IS_INNER, KIN, LEGAL, STATE_NAMES
from .backend import Tensor
from .conditioning import TRAIT_ROWS, guidance_rows, trait_vector
from .decoding import CachedDecoder, ConstraintState, Draft
from .sampling import Sampler
from .transformer import Cache, Shapes, Transformer
from .vocabulary import Vocabulary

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
_STATE_WIDTH = 6
_LAND_STEPS = 4  # to a storey
# What is known of a slot before any is decided. A number past the end of its range counts as the last.
_FACTS: dict[str, Sequence[object]] = {
    **{"role": STATE_NAMES, "turn": range(4), "storey": range(24), "below top": range(6), "from middle": range(14)},
    **{f"run {way}": range(8) for way in ("left", "right", "ahead", "behind")},
    **dict.fromkeys(("room behind", "room ahead"), ("", *ROOM_KINDS)),
    **{"use behind": USES, "shape behind": SHAPES, "land ahead": range(-2 * _LAND_STEPS, 2 * _LAND_STEPS + 1)},
}
_FACT_SIZES = np.array([len(values) for values in _FACTS.values()])
_FACT_STARTS = np.cumsum(_FACT_SIZES) - _FACT_SIZES


def _vocabulary(table: Mapping[str, Sequence[object]], axis: int = 0) -> Vocabulary:
    names = tuple(f"{name}={value}" for name, values in table.items() for value in values)
    return Vocabulary(names, {f"{name}={new}": f"{name}={old}" for name in table for new, old in KIN.items()}, axis)


_CHOICES = Vocabulary(STATE_NAMES[:CHOICES], KIN)
# The window, and the slot's mirror image across the middle of the building.
_SEEN = [*(",".join(map(str, offset)) for offset in _WINDOW.tolist()), "mirror"]
_DRAFT_VOCABULARIES = {
    "state_embedding": Vocabulary(STATE_NAMES, KIN),
    "fact_embedding": _vocabulary(_FACTS),
    "trait_embedding": TRAIT_ROWS,
    "window_input": _vocabulary(dict.fromkeys(_SEEN, range(_STATE_WIDTH)), axis=1),
    "output": _CHOICES,
}
_ONE_HOT = np.eye(2 * CHOICES, dtype=np.float32)


class Observation(NamedTuple):
    """The network's input, with any leading axes."""

    states: np.ndarray  # of the slots around
    facts: np.ndarray
    history: np.ndarray  # how often each state was chosen so far, outside and in


def _facts(order: SlotOrder, slots: np.ndarray) -> np.ndarray:
    """(slots, facts) rows of the fact embedding."""
    cells, (x, _, z) = order.cells, order.points[slots].T
    behind, ahead = (order.cells_beside(slots, step) for step in (-1, 1))
    purposes = np.zeros(cells.room.shape, int)
    for number, kind in cells.room_kinds.items():
        purposes[cells.room == number] = 1 + ROOM_KINDS.index(kind)
    land = np.rint(cells.ground[ahead[:2]] / CELL * _LAND_STEPS).astype(int) + 2 * _LAND_STEPS
    place = order.roles[slots], order.turns[slots], z // 2, (order.points[:, 2].max() - z) // 2, np.abs(x + 1) // 2
    setting = purposes[behind], purposes[ahead], cells.use[behind], cells.shape[behind], land
    return (np.column_stack([*place, order.runs(slots), *setting]).clip(0, _FACT_SIZES - 1) + _FACT_STARTS).astype(
        np.uint16
    )


class PieceConstraints(ConstraintState):
    """The states of `slots`, decided in turn while every other slot keeps its own, and what is seen from each."""

    def __init__(self, order: SlotOrder, states: np.ndarray, slots: np.ndarray, legal: np.ndarray = LEGAL) -> None:
        states = states.copy()
        states[slots] = order.roles[slots]
        self.tokens, self._slots, self._legality = [], slots.tolist(), Legality(order, states, legal)
        indices = order.indices[slots]
        self._lattice = order.lattice.copy()
        self._lattice[order.indices] = states
        self._indices, self._roles = indices.tolist(), order.roles[slots]

        x = order.points[slots, 0]
        mirrored = (indices - 2 * (x + 1) * order.strides[0]).clip(0, len(self._lattice) - 1)
        self._seen = np.column_stack([indices[:, None] + order.look(_WINDOW)[order.turns[slots]], mirrored])
        self.facts = _facts(order, slots)
        # Filled in for each step as it is reached.
        self.states = self._lattice[self._seen]

        columns = IS_INNER[order.roles] * CHOICES
        kept = np.setdiff1d(order.open, slots, assume_unique=True)
        self._columns = columns[slots]
        self._counts = np.bincount(columns[kept] + states[kept], minlength=2 * CHOICES).astype(np.float32)

    def legal(self) -> np.ndarray | None:
        step = len(self.tokens)
        return self._legality.mask(self._slots[step]) if step < len(self._slots) else None

    def push(self, token: int) -> None:
        step = len(self.tokens)
        self.tokens.append(token)
        self._lattice[self._indices[step]] = token
        self._legality.record(self._slots[step], token)
        if step + 1 < len(self._slots):
            self.states[step + 1] = self._lattice[self._seen[step + 1]]

    def truncate(self, length: int) -> None:
        steps = slice(length, len(self.tokens))
        self._lattice[self._indices[steps]] = self._roles[steps]
        for slot in self._slots[steps][::-1]:
            self._legality.forget(slot)
        super().truncate(length)

    def fork(self) -> Self:
        twin = super().fork()
        twin._lattice, twin.states, twin._legality = self._lattice.copy(), self.states.copy(), self._legality.fork()
        return twin

    def observe(self, first: int, last: int) -> Observation:
        """For steps that have been reached."""
        chosen = self._columns[: last - 1] + np.array(self.tokens[: last - 1], int)
        counts = np.empty((last - first, 2 * CHOICES), np.float32)
        counts[0], counts[1:] = (
            self._counts + np.bincount(chosen[:first], minlength=2 * CHOICES),
            _ONE_HOT[chosen[first:]],
        )
        return Observation(self.states[first:last], self.facts[first:last], np.log1p(counts.cumsum(axis=0)))

    def replay(self, choices: np.ndarray) -> tuple[Observation, np.ndarray]:
        """Every step's observation and legal choices, for known choices."""
        masks = []
        for choice in choices.tolist():
            masks.append(self.legal())
            self.push(choice)
        return self.observe(0, len(choices)), np.array(masks)


class PieceNetwork(Transformer):
    vocabularies = _DRAFT_VOCABULARIES | {
        "history_input": _vocabulary(dict.fromkeys(("outer", "inner"), _CHOICES.names), axis=1)
    }

    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return {"state_embedding": (len(STATE_NAMES), _STATE_WIDTH)}

    @cached_property
    def legal(self) -> np.ndarray:
        """(role, choice), without the choices that it has not learned."""
        return _CHOICES.preferring_known(LEGAL, self.unknown.get("output", ()))

    def logits(self, observation: Observation, traits: Tensor, cache: Cache | None = None) -> Tensor:
        ops, weights = self.backend, self.weights
        window = ops.embed(weights["state_embedding"], observation.states).reshape(*observation.states.shape[:-1], -1)
        x = ops.linear(window, weights["window_input"]) + ops.embed(weights["fact_embedding"], observation.facts).sum(
            -2
        )
        x = x + ops.linear(ops.tensor(observation.history) / 4, weights["history_input"]) + traits
        return ops.linear(self.hidden(x, cache), weights["output"])


class PieceDecoder(CachedDecoder[PieceConstraints]):
    def __init__(self, network: PieceNetwork, traits: Traits, rows: int, logit_bias: np.ndarray) -> None:
        """`logit_bias` is added to each step's logits."""
        super().__init__(network, rows)
        self._network, self._logit_bias = network, network.backend.tensor(logit_bias.astype(np.float32))
        self._traits = trait_vector(network, guidance_rows(traits, rows))

    def forward(self, sequences: Sequence[PieceConstraints], first: int, last: int) -> Tensor:
        observation, traits = sequences[0].observe(first, last), self._traits
        if len(sequences) > 1:
            parts = zip(*(sequence.observe(first, last) for sequence in sequences), strict=True)
            observation = Observation(*(np.repeat(part, self.rows, axis=0) for part in parts))
            traits = self._network.backend.concatenate([traits] * len(sequences), 0)
        return self._network.logits(observation, traits, self.cache) + self._logit_bias[first:last]


class DraftNetwork(Transformer):
    """Guesses the piece network's guided choice from the observation alone. It has no attention layer, so is quick."""

    vocabularies = _DRAFT_VOCABULARIES

    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return PieceNetwork.own_shapes(width) | {"middle": (width, width)}

    def context(self, facts: np.ndarray, traits: Tensor) -> Tensor:
        """The part of the input that no choice changes."""
        return self.backend.embed(self.weights["fact_embedding"], facts).sum(-2) + traits

    def logits(self, states: np.ndarray, context: Tensor) -> Tensor:
        ops, weights = self.backend, self.weights
        window = ops.embed(weights["state_embedding"], states).reshape(*states.shape[:-1], -1)
        x = ops.relu(ops.linear(window, weights["window_input"]) + context)
        return ops.linear(ops.relu(ops.linear(x, weights["middle"])) + x, weights["output"])

    def drafting(
        self, sequence: PieceConstraints, traits: Traits, sampler: Sampler, logit_bias: np.ndarray
    ) -> Draft[PieceConstraints]:
        context = self.context(sequence.facts, trait_vector(self, guidance_rows(traits, 1))[0])
        sharpness = 1 / max(0 if sampler.is_greedy else sampler.temperature, 0.1)

        def probabilities(sequence: PieceConstraints, legal: np.ndarray) -> np.ndarray:
            step = len(sequence.tokens)
            scores = np.where(legal, self.logits(sequence.states[step], context[step]) + logit_bias[step], -np.inf)
            weights = np.exp((scores - max(scores.tolist())) * sharpness)
            return weights / sum(weights.tolist())

        return probabilities
