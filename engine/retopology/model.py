"""A model that retopologises: its two networks, saved and loaded."""

from pathlib import Path
from typing import NamedTuple

from ..errors import MansardError
from ..networks.model_file import SHIPPED, ModelFile, read_model_file, write_model_file
from ..validation import Malformed
from .network import CLOUD_POINTS, Weaver
from .vertex_proposer import VertexProposer

SHIPPED_WEAVER = SHIPPED / "weaver.npz"
STORED_PROPOSER = "scout"  # the vertex proposer's name in model files and run folders

_LAYOUT = "weaver"


class RetopologyModel(NamedTuple):
    proposer: VertexProposer
    weaver: Weaver


def save_retopology_model(model: RetopologyModel, path: Path) -> None:
    write_model_file(path, _LAYOUT, {STORED_PROPOSER: model.proposer, "weaver": model.weaver})


def _model(file: ModelFile) -> RetopologyModel:
    if (layout := file.manifest["layout"]) != _LAYOUT:
        raise MansardError(f"That is a model of the {layout} layout, and retopology needs a {_LAYOUT}")
    model = RetopologyModel(file.network(STORED_PROPOSER, VertexProposer), file.network("weaver", Weaver))
    if not 0 < model.weaver.architecture.prefix <= CLOUD_POINTS:
        raise Malformed("the weaver's prefix is impossible")
    return model


def load_retopology_model(path: Path | str | None = None) -> RetopologyModel:
    """The shipped model by default."""
    return read_model_file(Path(path or SHIPPED_WEAVER), "numpy", _model)
