"""The massing network: from traits to blocks, entrances and stairs, one field at a step.

A sequence is: the traits in `SETTLED`; each block's fields; "end"; then the fields of each stair and entrance.
"""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ..brief.traits import TRAITS, Traits
from ..massing import ACCESS_KINDS, BLOCK_KINDS, FIELD_VALUES, MAX_BLOCKS, REACH, ROOFS, Access, Block, Massing
from ..massing.circulation import Circulation
from ..massing.outline import OPEN_ROOF, PITCHED_ROOF
from .backend import Tensor
from .conditioning import TRAIT_ROWS, guidance_rows, trait_vector
from .decoding import Reader, Script, decode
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


class _Script(Script):
    """The rules of a sequence. It ends with its blocks, until it is given a circulation to serve."""

    def __init__(self, wishes: Traits, given: Sequence[Block]) -> None:
        self.tokens, self._wishes, self._given = [], wishes, given
        self.fields: tuple[str, ...] = ()
        self._end: int | None = None  # the length at "end"
        self._circulation: Circulation | None = None
        self._ways: list[Access] = []  # those that the fields so far leave open

    def values(self, first: int = 0) -> list[Any]:
        return [_VOCABULARY[token][1] for token in self.tokens[first:]]

    def serve(self, circulation: Circulation) -> None:
        self._circulation, self._ways = circulation, circulation.options()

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

    def _block_options(self, number: int, field: str) -> Iterable[object]:
        if number < len(self._given):
            return self._roofs(self._given[number]) if field == "roof" else [getattr(self._given[number], field)]
        if field == "kind":
            return ["end"] if self._given or number == MAX_BLOCKS else _FIELDS["kind"] if number else ["body"]
        if field in ("x1", "y1"):
            return range(self.values(-1)[0] + 1, REACH + 1)
        return range(-REACH, REACH) if field in ("x0", "y0") else _FIELDS[field]

    def asked(self) -> tuple[str, Iterable[object]]:
        """The next field, and its legal values."""
        place = len(self.tokens)
        if place < len(SETTLED):
            name = SETTLED[place]
            # Nearly blank walls come only when they are asked for.
            usual = ("few", "lots of") if name == "windows" else TRAITS[name]
            return name, (self._wishes[name],) if name in self._wishes else usual
        if self._end is None:
            number, column = divmod(place - len(SETTLED), len(Block._fields))
            return Block._fields[column], self._block_options(number, Block._fields[column])
        column = (place - self._end) % len(_ACCESS_FIELDS)
        return _ACCESS_FIELDS[column], {way[column] for way in self._ways}

    def legal(self) -> np.ndarray | None:
        field, options = self.asked()
        legal = np.zeros(len(_VOCABULARY), bool)
        legal[[_token(field, option) for option in options]] = True
        return legal if legal.any() else None

    def push(self, token: int) -> None:
        field, value = self.asked()[0], _VOCABULARY[token][1]
        self.tokens.append(token)
        self.fields += (field,)
        if (field, value) == ("kind", "end"):
            self._end = len(self.tokens)
        elif self._circulation:
            self._ways = [way for way in self._ways if way[_ACCESS_FIELDS.index(field)] == value]
            if field == _ACCESS_FIELDS[-1]:
                self.serve(self._circulation.plus(self._ways[0]))

    def placed(self) -> list[Access]:
        return [way for way, _ in self._circulation.placed] if self._circulation else []


class _Reader(Reader[_Script]):
    def __init__(self, network: MassingNetwork, wishes: Traits, rows: int) -> None:
        super().__init__(network, rows)
        self._network, self._traits = network, trait_vector(network, guidance_rows(wishes, rows))

    def forward(self, scripts: Sequence[_Script], first: int, last: int) -> Tensor:
        previous = np.array([[0, *script.tokens][first:last] for script in scripts])
        names = [(*script.fields, script.asked()[0])[first:last] for script in scripts]
        fields = np.array([[_FIELD_INDEX[name] for name in row] for row in names])
        traits = self._network.backend.concatenate([self._traits] * len(scripts), 0)
        return self._network.logits(previous.repeat(self.rows, 0), fields.repeat(self.rows, 0), traits, self.cache)


class MassingSampler:
    """One pass through the sequence. `shape` samples the traits and blocks, and `access` goes on from there.

    Blocks that are given are read instead of sampled, but for roofs that are left open.
    """

    def __init__(
        self,
        network: MassingNetwork,
        wishes: Traits,
        sampler: Sampler,
        rng: np.random.Generator,
        given: Sequence[Block] = (),
    ) -> None:
        self._sampler, self._rng = replace(sampler, temperature=sampler.massing_temperature), rng
        self._script, self._reader = _Script(wishes, given), _Reader(network, wishes, sampler.batch)

    def shape(self) -> Generator[None, None, Self]:
        yield from decode(self._script, self._reader, self._sampler, self._rng)
        values, size = self._script.values(), len(Block._fields)
        self.settled: dict[str, str] = dict(zip(SETTLED, values, strict=False))
        self.blocks = tuple(Block._make(values[n : n + size]) for n in range(len(SETTLED), len(values) - 1, size))
        return self

    def access(self, circulation: Circulation) -> Generator[None, None, tuple[Access, ...]]:
        """The circulation's stairs and entrances, with those that it still needs."""
        self._script.serve(circulation)
        yield from decode(self._script, self._reader, self._sampler, self._rng)
        return tuple(self._script.placed())
