"""A model that retopologises: its two networks, saved and loaded."""

from pathlib import Path
from typing import NamedTuple

from ..errors import MansardError
from ..networks.model_file import SHIPPED, ModelFile, read_model_file, write_model_file
from ..validation import Malformed
from .network import CLOUD_POINTS, Weaver
from .sites import Scout

SHIPPED_WEAVER = SHIPPED / "weaver.npz"

_LAYOUT = "weaver"


class WeavingModel(NamedTuple):
    scout: Scout
    weaver: Weaver


def save_weaving_model(model: WeavingModel, path: Path) -> None:
    write_model_file(path, _LAYOUT, model._asdict())


def _model(file: ModelFile) -> WeavingModel:
    if (layout := file.manifest["layout"]) != _LAYOUT:
        raise MansardError(f"That is a model of the {layout} layout, and retopology needs a {_LAYOUT}")
    model = WeavingModel(file.network("scout", Scout), file.network("weaver", Weaver))
    if not 0 < model.weaver.architecture.prefix <= CLOUD_POINTS:
        raise Malformed("the weaver's prefix is impossible")
    return model


def load_weaving_model(path: Path | str | None = None) -> WeavingModel:
    """The shipped model by default."""
    return read_model_file(Path(path or SHIPPED_WEAVER), "numpy", _model)
