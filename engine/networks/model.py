"""A model that makes buildings: its networks, saved and loaded."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..brief.traits import Traits
from ..errors import MansardError
from ..paper.model import PaperModel, paper_model_in
from ..slots.order import Walk
from ..slots.states import CHOICES
from ..validation import Malformed, validate
from .backend import NUMPY
from .decoding import decode
from .massing import MassingNetwork
from .model_file import SHIPPED, ModelFile, read_model_file, write_model_file
from .pieces import DraftNetwork, PieceNetwork, PieceReader, PieceScript
from .sampling import Sampler
from .text import WORD_WIDTH, Lexicon, Reading, TextNetwork
from .transformer import Transformer

SHIPPED_MODEL = SHIPPED / "mansard.npz"
NETWORKS: dict[str, type[Transformer]] = {"text": TextNetwork, "massing": MassingNetwork, "pieces": PieceNetwork}

_DRAFT_RULE = "A separate draft model, and the model that it drafts for, must both have the paper's layout"


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    text: TextNetwork
    massing: MassingNetwork
    pieces: PieceNetwork
    draft: DraftNetwork | None = None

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
        """Sample `fillings` at `slots` in place, yielding the latest slot decided. `lean` adds to the logits."""
        script, lean = PieceScript(walk, fillings, slots), np.broadcast_to(lean, (len(fillings), CHOICES))[slots]
        draft = self.draft.drafting(script, traits, sampler, lean) if self.draft else None
        done = 0
        for _ in decode(script, PieceReader(self.pieces, traits, sampler.batch, lean), sampler, rng, draft):
            fillings[slots[done : len(script.tokens)]], done = script.tokens[done:], len(script.tokens)
            yield int(slots[max(done - 1, 0)])
        fillings[slots] = script.tokens

    def read(self, prompt: str) -> Reading:
        return self.text.read(prompt, self.lexicon)


def save_model(model: Model, path: Path) -> None:
    networks = {name: getattr(model, name) for name in (*NETWORKS, "draft") if getattr(model, name)}
    write_model_file(path, "compact", networks, {"words": model.lexicon.words}, {"lexicon": model.lexicon.vectors})


def _model(file: ModelFile) -> Model | PaperModel:
    if (layout := file.manifest["layout"]) == "paper":
        return paper_model_in(file)
    if layout != "compact":
        raise Malformed(f"it is a {layout} model, which makes no buildings")
    words = validate(file.manifest, {"words": [str]})["words"]
    networks: dict[str, Any] = {name: file.network(name, kind) for name, kind in NETWORKS.items()}
    if "draft" in file.manifest["architectures"]:
        # One small row at a time is quickest on NumPy, whatever runs the rest.
        networks["draft"] = file.network("draft", DraftNetwork, NUMPY)
    return Model(Lexicon(words, file.arrays.read("lexicon", (len(words), WORD_WIDTH))), **networks)


def load_model(path: Path | str | Model | None = None, backend: str = "numpy") -> Model | PaperModel:
    """The shipped model by default."""
    if isinstance(path, Model):
        return path
    return read_model_file(Path(path or SHIPPED_MODEL), backend, _model)


def compact_model(path: Path | str | None = None, backend: str = "numpy", draft: Path | str | None = None) -> Model:
    if draft:
        raise MansardError(_DRAFT_RULE)
    if isinstance(model := load_model(path, backend), PaperModel):
        raise MansardError(f"{path} has the paper's layout, which only generates and inpaints. Use the shipped model")
    return model


def draft_model(path: Path | str | None, target: Path | str | None, backend: str) -> PaperModel | None:
    """For SlowFast with the paper's layout. A compact model carries its own draft."""
    if not path:
        return None
    draft = load_model(path, backend)
    if not isinstance(draft, PaperModel) or not isinstance(load_model(target, backend), PaperModel):
        raise MansardError(_DRAFT_RULE)
    return draft
