"""The weaver's batches and its loss: cross-entropy over the two levels of each vertex."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from scipy.spatial.transform import Rotation
from torch.nn import functional

from ...engine.retopology.candidate_triangles import SHORTLIST
from ...engine.retopology.grid import SIDE
from ...engine.retopology.network import HIDDEN, Layout, Weaver, sibling_pairs, subvolume_choices
from ...engine.retopology.shapes import Cloud
from ...engine.retopology.vertex_proposer import Proposals
from ..tasks import Task
from .flex import with_flex_attention
from .proposer_task import Example
from .weaver_examples import ORDERS, UNOFFERED

_TURNS = np.rint(Rotation.create_group("O").as_matrix()).astype(np.float32)
_PADDING = {
    "gates": 0,
    "gate_features": 0,
    "at_border": 0,
    "shortlists": -1,
    "stitch_features": 0,
    "answers": UNOFFERED,
}
_CROP, _MAX_ROWS = 64, 32
# Subvolume pruning: the voxel level learns only within this many of each shape's subvolumes.
_KEPT_SUBVOLUMES = 96


def _batch(examples: Sequence[Example], steps: int, rng: np.random.Generator) -> Example:
    """Each shape is turned and cropped. Their proposals go in one list."""
    rows, first_proposal = [], 0
    for number, example in enumerate(examples):
        turn, row = _TURNS[rng.integers(len(_TURNS))], dict(example)
        for prefix in ("", "cloud_"):
            row[prefix + "points"] = (example[prefix + "points"] - SIDE / 2) @ turn + SIDE / 2
            row[prefix + "normals"] = example[prefix + "normals"] @ turn
        spare = max(0, example["answers"].shape[1] - steps)
        # Crops that overhang are slid back in, so that the last steps, which close the mesh, are not rare.
        order, start = rng.integers(ORDERS), np.clip(rng.integers(-steps // 4, spare + steps // 2), 0, spare)
        for name, padding in _PADDING.items():
            crop = example[name][order, start : start + steps]
            row[name] = np.full((steps, *crop.shape[1:]), padding, crop.dtype)
            row[name][: len(crop)] = crop
        row["gates"] += first_proposal
        row["shortlists"] = np.where(row["shortlists"] < 0, -1, row["shortlists"].astype(int) + first_proposal)
        row["shape_numbers"] = np.full(len(row["points"]), number)
        first_proposal += len(row["points"])
        rows.append(row)
    listed = (*Proposals._fields, "shape_numbers")
    return {name: (np.concatenate if name in listed else np.stack)([row[name] for row in rows]) for name in rows[0]}


def _summed_loss(logits: torch.Tensor, legal: np.ndarray, answers: np.ndarray) -> torch.Tensor:
    masked = logits.masked_fill(torch.as_tensor(~legal, device=logits.device), HIDDEN)
    wanted = torch.as_tensor(answers, device=logits.device)
    return functional.cross_entropy(masked.flatten(0, -2), wanted.ravel(), ignore_index=UNOFFERED, reduction="sum")


def batch_loss(weaver: Weaver, batch: Example, rng: np.random.Generator | None) -> torch.Tensor:
    """Nats for each vertex. With `rng`, subvolumes are pruned."""
    proposals, shortlists, answers = (
        Proposals(*(batch[name] for name in Proposals._fields)),
        batch["shortlists"],
        batch["answers"],
    )
    layout = Layout.of(proposals.points, batch["shape_numbers"])
    encoding = weaver.encode(proposals, layout)
    prefix = weaver.prefix(Cloud(batch["cloud_points"], batch["cloud_normals"]))
    tokens = weaver.tokens(encoding, batch["gates"], batch["gate_features"])
    states = weaver.hidden(torch.cat([prefix, tokens], 1))[:, weaver.architecture.prefix :]
    features = torch.from_numpy(batch["stitch_features"]).float().numpy()
    triangle_scores = weaver.triangle_scores(states, encoding, shortlists, features)

    parents = layout.parents[shortlists]
    siblings = sibling_pairs(parents, shortlists >= 0)
    is_vertex = (answers != UNOFFERED) & (answers != SHORTLIST)
    picked = np.where(is_vertex, answers, 0)[..., None]
    within = np.take_along_axis(siblings, picked[..., None], axis=2)[:, :, 0]
    coarse = _summed_loss(
        weaver.subvolume_logits(weaver.subvolume_scores(states, encoding, shortlists), triangle_scores, siblings),
        subvolume_choices(siblings, batch["at_border"]),
        np.where(is_vertex, within.argmax(axis=-1), answers),
    )

    chosen = np.take_along_axis(parents, picked, axis=2)[..., 0]
    kept = is_vertex
    if rng is not None:
        shuffled = np.argsort(rng.random(layout.shapes.shape) + (layout.shapes < 0), axis=1)[:, :_KEPT_SUBVOLUMES]
        kept = kept & np.isin(chosen, np.take_along_axis(layout.shapes, shuffled, axis=1))
    # A voxel that is alone in its subvolume leaves nothing to learn.
    where = np.nonzero(kept & (within.sum(axis=-1) > 1))
    if not len(where[0]):
        where = np.nonzero(np.ones_like(kept))
    logits = weaver.voxel_logits(states[where], encoding, chosen[where], shortlists[where], triangle_scores[where])
    fine = _summed_loss(logits, within[where], np.where(kept, answers, UNOFFERED)[where]) * (
        is_vertex.sum() / max(1, kept.sum())
    )
    return (coarse + fine) / max(1, (answers != UNOFFERED).sum())


def weaver_task(splits: Mapping[str, Sequence[Example]], batch_steps: int = 768) -> Task:
    ranked = [sorted(splits[name], key=lambda each: each["answers"].size) for name in ("training", "validation")]

    def loss(weaver: Weaver, rng: np.random.Generator, validation: bool) -> torch.Tensor:
        examples = ranked[validation]
        lengths = np.array([each["answers"].shape[1] for each in examples])
        # Meshes shorter than a crop go with their like, to spare padding.
        steps = min(_CROP, int(rng.choice(lengths, p=lengths / lengths.sum())))
        odds = lengths * ((lengths >= 0.7 * steps) & ((lengths <= 1.5 * steps) | (steps == _CROP)))
        drawn = rng.choice(len(examples), min(_MAX_ROWS, batch_steps // steps), p=odds / odds.sum())
        batch = _batch([examples[n] for n in drawn], steps, rng)
        return batch_loss(with_flex_attention(weaver), batch, None if validation else rng)

    return loss
