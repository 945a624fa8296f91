"""A model, and its file: an .npz of plain arrays with a JSON manifest, so that loading runs no code."""

import json
import zlib
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from .errors import MansardError
from .files import replacing
from .networks.backend import NUMPY, Backend
from .networks.massing import MassingNetwork
from .networks.pieces import PieceNetwork
from .networks.text import WORD_WIDTH, Lexicon, Reading, TextNetwork
from .networks.transformer import Architecture, Transformer

MODEL_VERSION = 1
SHIPPED_MODEL = Path(__file__).parents[1] / "weights" / "mansard.npz"
NETWORKS: dict[str, type[Transformer]] = {"text": TextNetwork, "massing": MassingNetwork, "pieces": PieceNetwork}

_MAX_WINDOW = 8192


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    text: TextNetwork
    massing: MassingNetwork
    pieces: PieceNetwork

    def read(self, prompt: str) -> Reading:
        return self.text.read(prompt, self.lexicon)


def save_model(model: Model, path: Path) -> None:
    networks: dict[str, Transformer] = {name: getattr(model, name) for name in NETWORKS}
    manifest = {
        "version": MODEL_VERSION,
        "layout": "compact",
        "architectures": {name: asdict(network.architecture) for name, network in networks.items()},
        "words": model.lexicon.words,
    }
    arrays: dict[str, Any] = {
        f"{name}.{key}": network.backend.numpy(weight).astype(np.float16)
        for name, network in networks.items()
        for key, weight in network.weights.items()
    }
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(
            file,
            manifest=np.frombuffer(json.dumps(manifest).encode(), np.uint8),
            lexicon=model.lexicon.vectors,
            **arrays,
        )


def _model(archive: ZipFile, backend: Backend) -> Model:
    def array(name: str, shape: tuple[int, ...] | None = None) -> np.ndarray:
        with archive.open(name + ".npy") as member:
            values = np.lib.format.read_array(member, allow_pickle=False)
        if shape not in (None, values.shape) or not np.isfinite(values).all():
            raise ValueError(f"{name} has the wrong shape, or values that are not finite")
        return values

    manifest = json.loads(array("manifest").tobytes())
    if manifest["version"] != MODEL_VERSION:
        raise MansardError(
            f"{archive.filename} has model version {manifest['version']}, and this Mansard reads {MODEL_VERSION}"
        )
    networks: dict[str, Any] = {}
    for name, network in NETWORKS.items():
        architecture = Architecture(**manifest["architectures"][name])
        fits = 0 < architecture.window <= _MAX_WINDOW and architecture.layers < len(archive.namelist())
        if not fits or architecture.heads < 1 or architecture.width % (2 * architecture.heads):
            raise ValueError(f"the {name} network's architecture is impossible")
        shapes = network.weight_shapes(architecture)
        weights = {
            key: backend.tensor(array(f"{name}.{key}", shape).astype(np.float32)) for key, shape in shapes.items()
        }
        networks[name] = network(architecture, weights, backend)
    return Model(Lexicon(manifest["words"], array("lexicon", (len(manifest["words"]), WORD_WIDTH))), **networks)


@lru_cache(maxsize=2)
def _load(path: Path, _stamp: tuple[int, int], backend_name: str) -> Model:
    backend = NUMPY
    if backend_name == "torch":
        try:
            from .networks.torch_backend import TorchBackend
        except ImportError as error:
            raise MansardError("The torch back end needs torch, which this Python cannot import") from error
        backend = TorchBackend()
    try:
        with ZipFile(path) as archive:
            return _model(archive, backend)
    except (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError, MemoryError) as error:
        raise MansardError(f"{path} is damaged, or is not a Mansard model: {error}") from error


def load_model(path: Path | str | None = None, backend: str = "numpy") -> Model:
    """The shipped model by default. A file is read again only if it has changed."""
    path = Path(path or SHIPPED_MODEL)
    try:
        status = path.stat()
        return _load(path, (status.st_mtime_ns, status.st_size), backend)
    except OSError as error:
        raise MansardError(f"Cannot read the model {path}: {error.strerror}") from error
