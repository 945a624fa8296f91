"""A model that makes buildings: its networks, saved and loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .model_file import SHIPPED, ModelFile, read_model_file, write_model_file
from .networks.massing import MassingNetwork
from .networks.pieces import PieceNetwork
from .networks.text import WORD_WIDTH, Lexicon, Reading, TextNetwork
from .networks.transformer import Transformer

SHIPPED_MODEL = SHIPPED / "mansard.npz"
NETWORKS: dict[str, type[Transformer]] = {"text": TextNetwork, "massing": MassingNetwork, "pieces": PieceNetwork}


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    text: TextNetwork
    massing: MassingNetwork
    pieces: PieceNetwork

    def read(self, prompt: str) -> Reading:
        return self.text.read(prompt, self.lexicon)


def save_model(model: Model, path: Path) -> None:
    networks = {name: getattr(model, name) for name in NETWORKS}
    write_model_file(path, "compact", networks, {"words": model.lexicon.words}, {"lexicon": model.lexicon.vectors})


def _model(file: ModelFile) -> Model:
    words = file.manifest["words"]
    networks: dict[str, Any] = {name: file.network(name, kind) for name, kind in NETWORKS.items()}
    return Model(Lexicon(words, file.array("lexicon", (len(words), WORD_WIDTH))), **networks)


def compact_model(path: Path | str | None = None, backend: str = "numpy") -> Model:
    return load_model(path, backend)


def load_model(path: Path | str | None = None, backend: str = "numpy") -> Model:
    """The shipped model by default."""
    return read_model_file(Path(path or SHIPPED_MODEL), backend, _model)
