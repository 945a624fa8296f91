"""The file that holds any model: an .npz of plain arrays with a JSON manifest, so that loading runs no code."""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, asdict, fields
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..errors import MansardError
from ..files import Arrays, read_arrays, replacing
from ..validation import Malformed, require_version, validate
from . import version_1
from .backend import BACKENDS, NUMPY, Backend
from .transformer import Architecture, Transformer

MODEL_VERSION = 2
SHIPPED = Path(__file__).parents[2] / "weights"

_MAX_WINDOW = 8192
_ARCHITECTURE = {each.name + "?" * (each.default is not MISSING): each.type for each in fields(Architecture)}

Network = TypeVar("Network", bound=Transformer)
Loaded = TypeVar("Loaded")


def write_model_file(
    path: Path,
    layout: str,
    networks: Mapping[str, Transformer],
    facts: Mapping[str, object] | None = None,
    arrays: Mapping[str, np.ndarray] | None = None,
    exact: bool = False,
) -> None:
    """Weights are halved in precision and compressed, unless they are to stay `exact`."""
    architectures = {name: asdict(network.architecture) for name, network in networks.items()}
    contents: dict[str, Any] = {}
    vocabularies: dict[str, dict[str, list[str]]] = {name: {} for name in networks}
    for name, network in networks.items():
        for key, tensor in network.weights.items():
            weight = network.backend.numpy(tensor).astype(np.float32 if exact else np.float16, copy=False)
            if vocabulary := network.vocabularies.get(key):
                known = vocabularies[name][key] = [n for n in vocabulary.names if n not in network.unknown.get(key, ())]
                weight = weight.take([vocabulary.rows[each] for each in known], vocabulary.axis)
            contents[f"{name}.{key}"] = weight
    manifest = {"version": MODEL_VERSION, "layout": layout, "architectures": architectures}
    manifest |= {"vocabularies": vocabularies, **(facts or {})}
    contents |= {"manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8), **(arrays or {})}
    with replacing(path) as scratch, scratch.open("wb") as file:
        (np.savez if exact else np.savez_compressed)(file, **contents)


class ModelFile:
    """An open file. Anything amiss in it raises Malformed, which `read_model_file` puts into words."""

    def __init__(self, arrays: Arrays, backend: Backend) -> None:
        self.arrays, self._backend, self.manifest = arrays, backend, arrays.json("manifest")
        require_version(validate(self.manifest, dict).get("version"), MODEL_VERSION)
        validate(self.manifest, {"layout": str, "architectures": dict})

    def network(self, name: str, kind: type[Network], backend: Backend | None = None) -> Network:
        backend = backend or self._backend
        stored = validate(self.manifest["architectures"], {name: _ARCHITECTURE})[name]
        if unknown := stored.keys() - {each.name for each in fields(Architecture)}:
            raise Malformed(f"the {name} network has an unknown setting, {min(unknown)}")
        architecture = Architecture(**stored)
        fits = 0 < architecture.window <= _MAX_WINDOW and 0 <= architecture.prefix <= _MAX_WINDOW
        fits &= architecture.layers < len(self.arrays)
        if not fits or architecture.heads < 1 or architecture.width % (2 * architecture.heads):
            raise Malformed(f"the {name} network's architecture is impossible")
        weights, unknown = {}, {}
        for key, shape in kind.weight_shapes(architecture).items():
            if vocabulary := kind.vocabularies.get(key):
                names, weight = self._named(name, key, shape, vocabulary.axis)
                weight, unknown[key] = vocabulary.adapted(weight, names), set(vocabulary.names) - set(names)
            else:
                weight = self.arrays.read(f"{name}.{key}", shape).astype(np.float32, copy=False)
            weights[key] = backend.weight(key, weight)
        return kind(architecture, weights, backend, unknown)

    def _named(self, network: str, key: str, shape: tuple[int, ...], axis: int) -> tuple[list[str], np.ndarray]:
        """A weight as it is stored, and the names along one of its axes."""
        is_first = self.manifest["version"] == 1
        tables = {"vocabularies": version_1.VOCABULARIES} if is_first else self.manifest
        names = validate(tables, {"vocabularies": {network: {key: [str]}}})["vocabularies"][network][key]
        weight = self.arrays.read(f"{network}.{key}", (*shape[:axis], len(names), *shape[axis + 1 :])).astype(
            np.float32
        )
        return names, version_1.without_material(weight) if is_first and key == "trait_embedding" else weight


def _backend(name: str) -> Backend:
    if name == "numpy":
        return NUMPY
    if name not in BACKENDS:
        raise MansardError(f"There is no back end called {name!r}; choose from {', '.join(BACKENDS)}")
    try:
        from .cuda import inference_backend
    except ImportError as error:
        raise MansardError("The torch back end needs torch, which this Python cannot import") from error
    return inference_backend(name.partition("-")[2] or "full")


@lru_cache(maxsize=3)
def _read(path: Path, _stamp: tuple[int, int], backend_name: str, build: Callable[[ModelFile], Any]) -> Any:
    backend = _backend(backend_name)
    return read_arrays(path, "a model that this Mansard reads", lambda arrays: build(ModelFile(arrays, backend)))


def read_model_file(path: Path, backend: str, build: Callable[[ModelFile], Loaded]) -> Loaded:
    """A file is read again only if it has changed."""
    try:
        status = path.stat()
        return _read(path, (status.st_mtime_ns, status.st_size), backend, build)
    except OSError as error:
        raise MansardError(f"Cannot read the model {path}: {error.strerror}") from error
