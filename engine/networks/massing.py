"""The massing network: from traits to blocks, entrances and stairs, one field at a step.

A sequence is: the traits in `SETTLED`; each block's fields; "end"; then the fields of each stair and entrance.
"""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ..brief.measuring import PART_STATES
from ..brief.parts import needs_upper_floor
from ..brief.traits import KIN as TRAIT_KIN
from ..brief.traits import TRAITS, Traits
from ..building_types import styled
from ..catalogue.stairs import STAIRS
from ..massing import Massing
from ..massing.blocks import (
    BLOCK_KINDS,
    MAIN_KINDS,
    MAX_BLOCKS,
    MAX_STOREYS,
    MIRRORS,
    PROFILES,
    REACH,
    ROOFS,
    SHAPES,
    Access,
    Block,
)
from ..massing.circulation import ACCESS_KINDS, Circulation
from ..massing.outline import OPEN_ROOF, PITCHED_ROOF
from ..massing.roofs import form_of, rises, slope_axis
from ..slots.states import KIN as STATE_KIN
from .backend import Tensor
from .conditioning import TRAIT_ROWS, guidance_rows, trait_vector
from .decoding import CachedDecoder, ConstraintState, decode
from .sampling import Sampler
from .transformer import Cache, Transformer
from .vocabulary import Vocabulary

# Settled once for the whole building; a choice made piece by piece would waver, or starve at a low temperature.
SETTLED = ("type", "windows", *PART_STATES)

_BLOCK_FIELDS = ("kind", "mirror", "storeys", "x0", "x1", "y0", "y1", "roof", "form")
# A shape and a profile are one token, since nearly every block has the usual ones.
_FORMS = {f"{profile} {shape}": (shape, profile) for shape in SHAPES for profile in PROFILES}
_ACCESS_FIELDS = ("access", "x", "y", "turn")
_VALUES: dict[str, Sequence[object]] = {
    **{name: TRAITS[name] for name in SETTLED},
    **{"kind": (*BLOCK_KINDS, "end"), "access": ACCESS_KINDS, "mirror": MIRRORS, "storeys": range(1, MAX_STOREYS + 1)},
    **dict.fromkeys(("x0", "x1", "y0", "y1", "x", "y"), range(-REACH, REACH + 1)),
    **{"roof": ROOFS, "form": tuple(_FORMS), "turn": range(4)},
}
# The fields of one axis share their tokens.
_MEANINGS = {"start": None} | {
    f"{field.rstrip('01')}={value}": value for field, values in _VALUES.items() for value in values
}
_STAIR_KIN = {f"access={kind}": f"access={STATE_KIN.get(stair.flights[0])}" for kind, stair in STAIRS.items()}
_ROOF_KIN = {
    f"roof={roof}": "roof=hipped" if form_of(roof).hipped else f"roof=gabled_{'yx'[slope_axis(roof, 1, 1)]}"
    for roof in ROOFS
    if form_of(roof).pitch
}
_STOREY_KIN = {f"storeys={count}": f"storeys={count - 1}" for count in range(2, MAX_STOREYS + 1)}
_TOKENS = Vocabulary(
    tuple(_MEANINGS), {**TRAIT_KIN, **_STAIR_KIN, "kind=hall": "kind=body", **_ROOF_KIN, **_STOREY_KIN}
)
_FIELDS = Vocabulary(tuple(_VALUES))
_TOKEN_VALUES = list(_MEANINGS.values())
_TOKEN_OF = {
    (field, value): _TOKENS.rows[f"{field.rstrip('01')}={value}"]
    for field, values in _VALUES.items()
    for value in values
}


def _field_of(block: Block, field: str) -> object:
    return f"{block.profile} {block.shape}" if field == "form" else getattr(block, field)


def _block(values: dict[str, Any]) -> Block:
    shape, profile = _FORMS[values.pop("form", "plumb square")]
    return Block(**values, shape=shape, profile=profile)


def massing_tokens(traits: Traits, blocks: Sequence[Block], access: Sequence[Access] = ()) -> np.ndarray:
    """(steps, 3): the token before, the field asked for, and its token."""
    steps: list[tuple[str, object]] = [(name, traits.get(name, "no")) for name in SETTLED]
    steps += [(field, _field_of(block, field)) for block in blocks for field in _BLOCK_FIELDS]
    steps += [("kind", "end"), *(pair for way in access for pair in zip(_ACCESS_FIELDS, way, strict=False))]
    tokens = [_TOKEN_OF[step] for step in steps]
    return np.array([[0, *tokens[:-1]], [_FIELDS.rows[field] for field, _ in steps], tokens], np.uint16).T


class MassingNetwork(Transformer):
    vocabularies = {
        "token_embedding": _TOKENS,
        "field_embedding": _FIELDS,
        "trait_embedding": TRAIT_ROWS,
        "output": _TOKENS,
    }

    def logits(self, previous: np.ndarray, fields: np.ndarray, traits: Tensor, cache: Cache | None = None) -> Tensor:
        ops, weights = self.backend, self.weights
        x = ops.embed(weights["token_embedding"], previous) + ops.embed(weights["field_embedding"], fields) + traits
        return ops.linear(self.hidden(x, cache), weights["output"])


class _MassingConstraints(ConstraintState):
    """The rules of a sequence. It ends with its blocks, until it is given a circulation to serve."""

    def __init__(self, network: MassingNetwork, wishes: Traits, given: Sequence[Block]) -> None:
        self.tokens, self._wishes, self._given = [], wishes, given
        self._unknown = network.unknown.get("output", ())
        # An older model has fewer fields.
        self.settled, self.block_fields = (
            [name for name in names if name not in network.unknown.get("field_embedding", ())]
            for names in (SETTLED, _BLOCK_FIELDS)
        )
        self.fields: tuple[str, ...] = ()
        self._end: int | None = None  # the length at "end"
        self.circulation: Circulation | None = None
        self._ways: list[Access] = []  # those that the fields so far leave open

    def values(self, first: int = 0) -> list[Any]:
        return [_TOKEN_VALUES[token] for token in self.tokens[first:]]

    def serve(self, circulation: Circulation) -> None:
        self.circulation, self._ways = circulation, circulation.options()

    def _roofs(self, block: Block) -> list[str]:
        if block.roof not in (OPEN_ROOF, PITCHED_ROOF):
            return [block.roof]
        pitch = self._wishes.get("roof", block.roof)
        # A ridge runs along a long block.
        length, depth = block.x1 - block.x0, block.y1 - block.y0
        crosswise = "_y" if length > 1.4 * depth else "_x" if depth > 1.4 * length else "none"
        pitched = [roof for roof in ROOFS if rises(roof, length, depth) and not roof.endswith(crosswise)]
        formed = [roof for roof in pitched if self._wishes.get("roof form") == form_of(roof).said]
        # Unasked, only the forms that suit any block, and that join one another.
        formed = formed or [roof for roof in pitched if not form_of(roof).pitch]
        return {"flat": ["flat"], "pitched": formed}.get(pitch, ["flat", *formed])

    def _block_options(self, number: int, field: str) -> Iterable[object]:
        if number < len(self._given):
            return self._roofs(self._given[number]) if field == "roof" else [_field_of(self._given[number], field)]
        if not number and field in ("kind", "storeys") and needs_upper_floor(self._wishes):
            return ["body"] if field == "kind" else _VALUES[field][1:]
        if field == "kind":
            return ["end"] if self._given or number == MAX_BLOCKS else _VALUES["kind"] if number else MAIN_KINDS
        if field in ("x1", "y1"):
            return range(self.values(-1)[0] + 1, REACH + 1)
        return range(-REACH, REACH) if field in ("x0", "y0") else _VALUES[field]

    def asked(self) -> tuple[str, Iterable[object]]:
        """The next field, and its legal values."""
        place = len(self.tokens)
        if place < len(self.settled):
            name = self.settled[place]
            # Nearly blank walls come only when they are asked for, or are the type's habit.
            usual = styled(self.values()[0], self._wishes.get("style")).windows if name == "windows" else TRAITS[name]
            return name, (self._wishes[name],) if name in self._wishes else usual
        if self._end is None:
            number, column = divmod(place - len(self.settled), len(self.block_fields))
            return self.block_fields[column], self._block_options(number, self.block_fields[column])
        column = (place - self._end) % len(_ACCESS_FIELDS)
        return _ACCESS_FIELDS[column], {way[column] for way in self._ways}

    def legal(self) -> np.ndarray | None:
        field, options = self.asked()
        legal = np.zeros(len(_TOKENS), bool)
        legal[[_TOKEN_OF[field, option] for option in options]] = True
        return _TOKENS.preferring_known(legal, self._unknown) if legal.any() else None

    def push(self, token: int) -> None:
        field, value = self.asked()[0], _TOKEN_VALUES[token]
        self.tokens.append(token)
        self.fields += (field,)
        if (field, value) == ("kind", "end"):
            self._end = len(self.tokens)
        elif self.circulation:
            self._ways = [way for way in self._ways if way[_ACCESS_FIELDS.index(field)] == value]
            if field == _ACCESS_FIELDS[-1]:
                self.serve(self.circulation.plus(self._ways[0]))


class _MassingDecoder(CachedDecoder[_MassingConstraints]):
    def __init__(self, network: MassingNetwork, wishes: Traits, rows: int) -> None:
        super().__init__(network, rows)
        self._network, self._traits = network, trait_vector(network, guidance_rows(wishes, rows))

    def forward(self, sequences: Sequence[_MassingConstraints], first: int, last: int) -> Tensor:
        previous = np.array([[0, *sequence.tokens][first:last] for sequence in sequences])
        names = [(*sequence.fields, sequence.asked()[0])[first:last] for sequence in sequences]
        fields = np.array([[_FIELDS.rows[name] for name in row] for row in names])
        traits = self._network.backend.concatenate([self._traits] * len(sequences), 0)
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
        self._sampler, self._rng, self._given = replace(sampler, temperature=sampler.massing_temperature), rng, given
        self._sequence = _MassingConstraints(network, wishes, given)
        self._decoder = _MassingDecoder(network, wishes, sampler.batch)

    def shape(self) -> Generator[None, None, Self]:
        yield from decode(self._sequence, self._decoder, self._sampler, self._rng)
        values, names, fields = self._sequence.values(), self._sequence.settled, self._sequence.block_fields
        self.settled: dict[str, str] = dict(zip(names, values, strict=False))
        blocks = [
            _block(dict(zip(fields, values[n:], strict=False))) for n in range(len(names), len(values) - 1, len(fields))
        ]
        given = [old._replace(roof=new.roof) for old, new in zip(self._given, blocks, strict=False)]
        self.blocks = tuple(given or blocks)
        return self

    def access(self, circulation: Circulation) -> Generator[None, None, Massing]:
        """The circulation's massing, with the stairs and entrances that it still needs."""
        self._sequence.serve(circulation)
        yield from decode(self._sequence, self._decoder, self._sampler, self._rng)
        return (self._sequence.circulation or circulation).massing()
