"""The weaver's model file."""

from pathlib import Path

from ..errors import MansardError
from ..networks.model_file import SHIPPED, ModelFile, read_model_file, write_model_file
from ..validation import Malformed
from .network import CLOUD_POINTS, Weaver

SHIPPED_WEAVER = SHIPPED / "weaver.npz"

_LAYOUT = "weaver"


def save_retopology_model(weaver: Weaver, path: Path) -> None:
    write_model_file(path, _LAYOUT, {"weaver": weaver})


def _weaver(file: ModelFile) -> Weaver:
    """A file of 0.1 has the same weaver. Its vertex proposer and its head for rims are not read."""
    if (layout := file.manifest["layout"]) != _LAYOUT:
        raise MansardError(f"That is a model of the {layout} layout, and retopology needs a {_LAYOUT}")
    weaver = file.network("weaver", Weaver)
    if not 0 < weaver.architecture.prefix <= CLOUD_POINTS:
        raise Malformed("the weaver's prefix is impossible")
    return weaver


def load_retopology_model(path: Path | str | None = None) -> Weaver:
    """The shipped one by default."""
    return read_model_file(Path(path or SHIPPED_WEAVER), "numpy", _weaver)
