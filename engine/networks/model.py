"""A model that makes buildings: its networks, saved and loaded."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..brief.traits import Traits
from ..slots.order import SlotOrder
from ..slots.states import CHOICES
from .backend import NUMPY
from .decoding import decode
from .massing import MassingNetwork
from .model_file import SHIPPED, ModelFile, write_model_file
from .pieces import DraftNetwork, PieceConstraints, PieceDecoder, PieceNetwork
from .sampling import Sampler
from .transformer import Transformer

SHIPPED_MODEL = SHIPPED / "mansard.npz"
NETWORKS: dict[str, type[Transformer]] = {"massing": MassingNetwork, "pieces": PieceNetwork}


@dataclass(frozen=True)
class Model:
    massing: MassingNetwork
    pieces: PieceNetwork
    draft: DraftNetwork | None = None
    taught_facades: bool = False  # they are an artist's own, so no rule adds a window to them

    def fill(
        self,
        order: SlotOrder,
        states: np.ndarray,
        traits: Traits,
        sampler: Sampler,
        rng: np.random.Generator,
        slots: np.ndarray,
        logit_bias: np.ndarray | float = 0.0,
    ) -> Iterator[int]:
        """Sample `states` at `slots` in place, yielding the latest slot decided. `logit_bias` is by slot and choice."""
        sequence = PieceConstraints(order, states, slots, self.pieces.legal)
        logit_bias = np.broadcast_to(logit_bias, (len(states), CHOICES))[slots]
        draft = self.draft.drafting(sequence, traits, sampler, logit_bias) if self.draft else None
        done = 0
        for _ in decode(sequence, PieceDecoder(self.pieces, traits, sampler.batch, logit_bias), sampler, rng, draft):
            states[slots[done : len(sequence.tokens)]], done = sequence.tokens[done:], len(sequence.tokens)
            yield int(slots[max(done - 1, 0)])
        states[slots] = sequence.tokens


def save_model(model: Model, path: Path) -> None:
    networks = {name: getattr(model, name) for name in (*NETWORKS, "draft") if getattr(model, name)}
    write_model_file(path, "compact", networks, {"taught_facades": True} if model.taught_facades else None)


def compact_model_in(file: ModelFile) -> Model:
    networks: dict[str, Any] = {name: file.network(name, kind) for name, kind in NETWORKS.items()}
    if "draft" in file.manifest["architectures"]:
        # One small row at a time is quickest on NumPy, whatever runs the rest.
        networks["draft"] = file.network("draft", DraftNetwork, NUMPY)
    return Model(**networks, taught_facades=file.manifest.get("taught_facades") is True)
