"""What each network trains on: its examples, its batches and its loss."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np
import torch
from joblib import Parallel, delayed
from torch.nn.functional import kl_div
from tqdm import tqdm

from ..engine.brief.traits import TRAITS
from ..engine.errors import MansardError
from ..engine.networks.conditioning import guidance_rows, trait_indices, trait_vector
from ..engine.networks.massing import MassingNetwork, massing_tokens
from ..engine.networks.model import Model
from ..engine.networks.pieces import DraftNetwork, Observation, PieceConstraints, PieceDecoder, PieceNetwork
from ..engine.networks.sampling import Sampler
from ..engine.rooms.planning import outer_slots
from ..engine.slots.occupancy import states_of
from ..engine.slots.order import SlotOrder
from ..engine.slots.states import CHOICES
from .batches import IGNORED, Task, padded, token_loss
from .dataset import Record, Shards

Example = TypeVar("Example")
Arrays = tuple[np.ndarray, ...]

# Tokens, crops and slots in a batch that suits a CPU.
BATCHES = {"massing": 3072, "pieces": 16, "draft": 1024}

_WORTH_SHARING = 8  # shards; fewer are read before other processes have started
_KINDS = (np.uint16, np.uint16, np.float16)  # of a stored observation's parts
_COLUMN = {name: column for column, name in enumerate(TRAITS)}


def _key(record: Record) -> int:
    return zlib.crc32(repr(record.blocks).encode())


def _examples(records: Iterable[Record], example: Callable[[Record], Example]) -> list[tuple[bool, Example]]:
    return [(_key(record) % 25 == 0, example(record)) for record in records]


def _split(
    records: Iterable[Record], example: Callable[[Record], Example], name: str, held_out: bool = True
) -> list[list[Example]]:
    """Training and validation examples. Equal blocks fall on the same side."""
    parts: Sequence[Iterable[Record]] = records.apart() if isinstance(records, Shards) else [records]
    pool = Parallel(-1 if len(parts) >= _WORTH_SHARING else 1, return_as="generator")
    splits: list[list[Example]] = [[], []]
    for part in tqdm(pool(delayed(_examples)(part, example) for part in parts), name, len(parts), mininterval=10):
        for validating, each in part:
            splits[validating].append(each)
    if not held_out:
        return [splits[0] + splits[1]] * 2
    if not all(splits):
        raise MansardError("The data set is too small to keep a part for validation; make 100 buildings or more")
    return splits


def _trait_table(record: Record) -> np.ndarray:
    """(traits, 2): each one's index, and whether it was asked for."""
    return np.column_stack([trait_indices(record.traits), [name in record.asked for name in TRAITS]]).astype(np.uint8)


def _hide_traits(tables: np.ndarray, shares: list[float], rng: np.random.Generator) -> np.ndarray:
    """Show each example a share of its traits, as a prompt would. Showing none trains the guidance row."""
    indices, asked = tables[..., 0], tables[..., 1] > 0
    share = rng.choice(shares, (len(indices), 1))
    shown = (rng.random(indices.shape) < share) | (asked & (share > 0))
    for nearly_always in ("type", "style"):
        shown[:, _COLUMN[nearly_always]] |= (rng.random(len(indices)) < 0.92) & (share[:, 0] > 0)
    shown[:, _COLUMN["height"]] |= shown[:, _COLUMN["storeys"]]
    shown[:, _COLUMN["roof"]] |= shown[:, _COLUMN["roof form"]]
    return indices * shown


def massing_task(records: Iterable[Record], batch_tokens: int = BATCHES["massing"], held_out: bool = True) -> Task:
    splits = _split(
        records,
        lambda r: (massing_tokens(r.traits, r.blocks, r.massing.access if r.building else ()), _trait_table(r)),
        "massing examples",
        held_out,
    )
    by_length = [sorted(split, key=lambda example: len(example[0])) for split in splits]

    def draw(rng: np.random.Generator, validating: bool, _progress: float) -> list[Arrays]:
        # Groups of like length waste little on padding; several of them make a batch that is still mixed.
        examples, groups = by_length[validating], list[Arrays]()
        for group in np.array_split(np.sort(rng.integers(len(examples), size=batch_tokens // 40)), 4):
            steps, tables = zip(*(examples[index] for index in group), strict=True)
            traits = _hide_traits(np.stack(tables), [0, 0.01, 0.01, 0.1, 0.1, 0.2, 0.2, 0.3, 0.4, 0.7], rng)
            groups.append((padded(steps), traits, padded([row[:, 2] for row in steps], IGNORED)))
        return groups

    def loss(network: MassingNetwork, groups: list[Arrays]) -> torch.Tensor:
        counts, losses = [int((targets != IGNORED).sum()) for *_, targets in groups], []
        for count, (inputs, traits, targets) in zip(counts, groups, strict=True):
            logits = network.logits(inputs[..., 0], inputs[..., 1], trait_vector(network, traits))
            losses.append(count * token_loss(network, logits, targets))
        return torch.stack(losses).sum() / sum(counts)

    return Task(draw, loss)


def piece_task(
    records: Iterable[Record], rows: int = BATCHES["pieces"], crop: int = 160, held_out: bool = True
) -> Task:
    def example(record: Record) -> tuple[list[bytes], np.ndarray, np.ndarray]:
        assert record.pieces is not None
        order = SlotOrder(record.massing)
        states, slots = states_of(order, record.pieces), outer_slots(order)
        if (holes := np.random.default_rng([_key(record), len(record.pieces)])).random() < 0.15:
            # Only a region is open, as in a repair: the rest of the building is in sight from the start.
            slots = slots[
                (np.abs(order.points[slots] - order.points[holes.choice(slots)]) <= holes.integers(3, 10, 3)).all(
                    axis=1
                )
            ]
        observation = PieceConstraints(order, states, slots).replay(states[slots])[0]
        # Compressed, so that 100,000 buildings fit in memory.
        parts = [zlib.compress(part.astype(kind).tobytes(), 1) for part, kind in zip(observation, _KINDS, strict=True)]
        return parts, states[slots], _trait_table(record)

    splits = _split(records, example, "piece examples", held_out)
    # Large buildings count for more, but not in full: their storeys repeat.
    chances = [np.sqrt([len(choices) for _, choices, _ in split]) for split in splits]

    def draw(rng: np.random.Generator, validating: bool, _progress: float) -> Arrays:
        drawn = rng.choice(len(splits[validating]), rows, p=chances[validating] / chances[validating].sum())
        packed, choices, traits = zip(*(splits[validating][index] for index in drawn), strict=True)
        observations = [
            [
                np.frombuffer(zlib.decompress(part), kind).reshape(len(row), -1)
                for part, kind in zip(parts, _KINDS, strict=True)
            ]
            for parts, row in zip(packed, choices, strict=True)
        ]
        starts = [np.clip(rng.integers(-crop // 2, len(row)), 0, max(len(row) - crop, 0)) for row in choices]

        def cropped(arrays: Iterable[np.ndarray], fill: int = 0) -> np.ndarray:
            return padded([array[start : start + crop] for array, start in zip(arrays, starts, strict=True)], fill)

        shown = _hide_traits(np.stack(traits), [0, 0.6, 1, 1, 1, 1, 1, 1], rng)
        seen, facts, history = map(cropped, zip(*observations, strict=True))
        return seen, facts, history.astype(np.float32), shown, cropped(choices, IGNORED)

    def loss(network: PieceNetwork, batch: Arrays) -> torch.Tensor:
        seen, facts, history, shown, targets = batch
        logits = network.logits(Observation(seen, facts, history), trait_vector(network, shown))
        return token_loss(network, logits, targets)

    return Task(draw, loss)


def draft_task(records: Iterable[Record], model: Model, batch: int = BATCHES["draft"], held_out: bool = True) -> Task:
    """The draft learns the piece network's guided distribution, at the places that sampling itself comes to."""
    sampler = Sampler(top_k=CHOICES)

    def example(record: Record) -> tuple[np.ndarray, ...]:
        order = SlotOrder(record.massing)
        assert record.pieces is not None
        states, slots = states_of(order, record.pieces), outer_slots(order)
        list(model.fill(order, states, record.traits, sampler, np.random.default_rng(_key(record)), slots))
        sequence = PieceConstraints(order, states, slots, model.pieces.legal)
        observation, legal = sequence.replay(states[slots])
        decoder = PieceDecoder(model.pieces, record.traits, sampler.batch, np.zeros(legal.shape))
        wanted = sampler.probabilities(decoder.logits([sequence], 0, len(slots))[:, 0], legal).astype(np.float32)
        traits = guidance_rows(record.traits, 1).repeat(len(slots), axis=0).astype(np.uint8)
        return observation.states, observation.facts, traits, legal, wanted

    splits = _split(records, example, "draft examples", held_out)
    tables = [[np.concatenate(column) for column in zip(*split, strict=True)] for split in splits]

    def draw(rng: np.random.Generator, validating: bool, _progress: float) -> Arrays:
        drawn = rng.integers(len(tables[validating][0]), size=batch)
        return tuple(column[drawn] for column in tables[validating])

    def loss(network: DraftNetwork, drawn: Arrays) -> torch.Tensor:
        states, facts, traits, legal, wanted = drawn
        logits = network.logits(states, network.context(facts, trait_vector(network, traits)[:, 0]))
        scores = (logits / sampler.temperature).masked_fill(~network.backend.tensor(legal), -1e4)
        return kl_div(scores.log_softmax(-1), network.backend.tensor(wanted), reduction="batchmean")

    return Task(draw, loss)
