"""The weaver's batches and its loss: cross-entropy over the two levels of each vertex, and the regret to expect."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch.nn import functional

from ...engine.retopology.mesh_sampler import layout_of
from ...engine.retopology.network import HIDDEN, Proposals, Weaver, sibling_pairs, subvolume_choices
from ...engine.retopology.patches import CORNERS
from ...engine.retopology.shapes import Cloud
from ..batches import Task
from .flex import with_flex_attention
from .weaver_examples import UNOFFERED, Example

_SHAPES, _PATCHES_A_SHAPE = 12, 10
# Cross-entropy treats all wrong answers alike, though most are harmless and a few cut a corner off.
_REGRET_WEIGHT = 6.0


def _batch(examples: Sequence[Example], rng: np.random.Generator) -> Example:
    """The same number of patches from each."""
    rows = []
    for example in examples:
        drawn = rng.choice(np.flatnonzero(example["weights"].any(axis=1)), _PATCHES_A_SHAPE)
        rows.append({name: each if name.startswith("cloud") else each[drawn] for name, each in example.items()})
    batch = {name: np.concatenate([row[name] for row in rows]) for name in rows[0]}
    return {name: each.astype(np.float32 if each.dtype.kind == "f" else int) for name, each in batch.items()}


def _level_loss(
    weaver: Weaver,
    logits: torch.Tensor,
    legal: np.ndarray,
    answers: np.ndarray,
    regrets: np.ndarray,
    weights: np.ndarray,
) -> torch.Tensor:
    tensor = weaver.backend.tensor
    masked = logits.masked_fill(tensor(~legal), HIDDEN)
    nats = functional.cross_entropy(masked, tensor(answers), reduction="none") * tensor(weights / weights.sum())
    return nats.sum() + _REGRET_WEIGHT * (masked.softmax(-1) * tensor(regrets)).sum(-1).mean()


def batch_loss(weaver: Weaver, batch: Example) -> torch.Tensor:
    ops, proposals = weaver.backend, Proposals(*(np.concatenate(batch[f"voxel_{name}"]) for name in Proposals._fields))
    encoding = weaver.encode(proposals, layout_of(proposals))
    patches = np.arange(len(batch["gates"]))
    firsts = CORNERS * patches[:, None, None]
    prefix = weaver.prefix(Cloud(batch["cloud_points"], batch["cloud_normals"]))[
        ops.tensor(patches // _PATCHES_A_SHAPE)
    ]
    tokens = weaver.tokens(encoding, batch["gates"] + firsts, batch["gate_features"])
    states = weaver.hidden(torch.cat([prefix, tokens], 1))[:, weaver.architecture.prefix :]

    # From here on, a row is a step that has an answer.
    where = np.nonzero(batch["answers"] != UNOFFERED)
    states = states[ops.tensor(where[0]), ops.tensor(where[1])][:, None]
    answers, legal = batch["answers"][where], batch["tips"][where] >= 0
    shortlists = np.where(legal, (batch["tips"] + firsts)[where], -1)[:, None]
    encoding = encoding.of_shapes(where[0], ops)
    triangle_scores = weaver.triangle_scores(states, encoding, shortlists, batch["features"][where][:, None])
    parents, rows = encoding.layout.parents[shortlists[:, 0]], np.arange(len(answers))
    siblings = sibling_pairs(parents, legal)
    within = siblings[rows, answers]
    scores = weaver.subvolume_scores(states, encoding, shortlists)
    coarse = weaver.subvolume_logits(scores, triangle_scores, siblings[:, None])[:, 0]
    fine = weaver.voxel_logits(states[:, 0], encoding, parents[rows, answers], shortlists[:, 0], triangle_scores[:, 0])
    regrets, weights = batch["regrets"][where], batch["weights"][where]
    by_subvolume = np.where(siblings, regrets[:, None], regrets.max()).min(axis=2)
    loss = _level_loss(weaver, coarse, subvolume_choices(siblings), within.argmax(axis=1), by_subvolume, weights)
    return loss + _level_loss(weaver, fine, within, answers, regrets, weights)


def weaver_task(splits: Mapping[str, Sequence[Example]]) -> Task:
    def draw(rng: np.random.Generator, validation: bool, _progress: float) -> Example:
        examples = splits["validation" if validation else "training"]
        return _batch([examples[n] for n in rng.integers(len(examples), size=_SHAPES)], rng)

    return Task(draw, lambda weaver, batch: batch_loss(with_flex_attention(weaver), batch))
