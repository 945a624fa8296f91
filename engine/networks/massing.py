"""The massing network: from traits to blocks, entrances and stairs, one field at a step.

A sequence is: the traits in `SETTLED`; each block's fields; "end"; then the fields of each stair and entrance.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..massing import ACCESS_KINDS, BLOCK_KINDS, FIELD_VALUES, MAX_BLOCKS, REACH, ROOFS, Access, Block, Massing
from ..massing.circulation import Circulation
from ..massing.outline import OPEN_ROOF, PITCHED_ROOF
from ..traits import TRAITS, Traits
from .backend import Tensor
from .conditioning import TRAIT_ROWS, guidance_rows, trait_vector
from .sampling import Sampler
from .transformer import Cache, Shapes, Transformer

# Settled once for the whole building; a choice made piece by piece would waver, or starve at a low temperature.
SETTLED = ("type", "windows", "balconies", "battlements")

_FIELDS: dict[str, Sequence[object]] = {
    **{name: TRAITS[name] for name in SETTLED},
    "kind": (*BLOCK_KINDS, "end"),
    "access": ACCESS_KINDS,
    **FIELD_VALUES,
}
_ACCESS_FIELDS = ("access", *Access._fields[1:4])
_FIELD_INDEX = {field: index for index, field in enumerate(_FIELDS)}
# The fields of one axis share their tokens. Token 0 starts a sequence.
_VOCABULARY = [
    ("start", None),
    *dict.fromkeys((field.rstrip("01"), value) for field, values in _FIELDS.items() for value in values),
]
_TOKEN_INDEX = {entry: token for token, entry in enumerate(_VOCABULARY)}


def _token(field: str, value: object) -> int:
    return _TOKEN_INDEX[field.rstrip("01"), value]


def massing_tokens(traits: Traits, massing: Massing) -> np.ndarray:
    """(steps, 3): the token before, the field asked for, and its token."""
    steps: list[tuple[str, object]] = [(name, traits[name]) for name in SETTLED]
    steps += [pair for block in massing.blocks for pair in block._asdict().items()]
    steps += [
        ("kind", "end"),
        *(pair for access in massing.access for pair in zip(_ACCESS_FIELDS, access[:4], strict=True)),
    ]
    tokens = [_token(*step) for step in steps]
    return np.array([[0, *tokens[:-1]], [_FIELD_INDEX[field] for field, _ in steps], tokens], np.uint8).T


class MassingNetwork(Transformer):
    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return {
            "token_embedding": (len(_VOCABULARY), width),
            "field_embedding": (len(_FIELDS), width),
            "trait_embedding": (TRAIT_ROWS, width),
            "output": (len(_VOCABULARY), width),
        }

    def logits(self, previous: np.ndarray, fields: np.ndarray, traits: Tensor, cache: Cache | None = None) -> Tensor:
        ops, weights = self.backend, self.weights
        x = ops.embed(weights["token_embedding"], previous) + ops.embed(weights["field_embedding"], fields) + traits
        return ops.linear(self.hidden(x, cache), weights["output"])


class MassingSampler:
    """One pass through the sequence: `settle`, `blocks`, then `access`."""

    def __init__(self, network: MassingNetwork, wishes: Traits, sampler: Sampler, rng: np.random.Generator) -> None:
        self._network, self._wishes, self._rng = network, wishes, rng
        self._sampler = replace(sampler, temperature=sampler.massing_temperature)
        self._traits = trait_vector(network, guidance_rows(wishes, sampler.batch))
        self._cache = Cache(network.architecture, network.backend, sampler.batch)
        self._previous = 0

    def _choose(self, field: str, options: Iterable[object]) -> Any:
        logits = self._network.logits(
            np.array([[self._previous]]), np.array([[_FIELD_INDEX[field]]]), self._traits, self._cache
        )
        legal = np.zeros(len(_VOCABULARY), bool)
        legal[[_token(field, option) for option in options]] = True
        self._previous = self._sampler.sample(self._network.backend.numpy(logits)[:, 0], legal, self._rng)
        return _VOCABULARY[self._previous][1]

    def settle(self) -> dict[str, str]:
        # Nearly blank walls come only when they are asked for.
        options = TRAITS | {"windows": ("few", "lots of")} | {name: (value,) for name, value in self._wishes.items()}
        return {name: self._choose(name, options[name]) for name in SETTLED}

    def _span(self, axis: str) -> tuple[int, int]:
        start = self._choose(axis + "0", range(-REACH, REACH))
        return start, self._choose(axis + "1", range(start + 1, REACH + 1))

    def _roofs(self, block: Block) -> list[str]:
        if block.roof not in (OPEN_ROOF, PITCHED_ROOF):
            return [block.roof]
        pitch = self._wishes.get("roof", block.roof)
        # A ridge runs along a long block.
        length, depth = block.x1 - block.x0, block.y1 - block.y0
        crosswise = "_y" if length > 1.4 * depth else "_x" if depth > 1.4 * length else "none"
        return [
            roof
            for roof in ROOFS
            if self._wishes.get("roof form", "") in roof
            and pitch in (OPEN_ROOF, "flat" if roof == "flat" else "pitched")
            and not roof.endswith(crosswise)
        ]

    def blocks(self, given: Sequence[Block] = ()) -> tuple[Block, ...]:
        """Blocks that are given are read instead of sampled, but for roofs that are left open."""
        blocks = [
            Block._make(
                self._choose(field, self._roofs(block) if field == "roof" else [value])
                for field, value in block._asdict().items()
            )
            for block in given
        ]
        while True:
            kinds = ["end"] if given or len(blocks) == MAX_BLOCKS else _FIELDS["kind"] if blocks else ["body"]
            if (kind := self._choose("kind", kinds)) == "end":
                return tuple(blocks)
            mirror, storeys = (self._choose(field, _FIELDS[field]) for field in ("mirror", "storeys"))
            blocks.append(
                Block(kind, mirror, storeys, *self._span("x"), *self._span("y"), self._choose("roof", _FIELDS["roof"]))
            )

    def access(self, circulation: Circulation) -> Iterator[Access]:
        while options := circulation.options():
            for place, field in enumerate(_ACCESS_FIELDS):
                value = self._choose(field, {option[place] for option in options})
                options = [option for option in options if option[place] == value]
            circulation.add(options[0])
            yield options[0]
