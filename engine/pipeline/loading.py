"""A model file, as the layout that it names."""

from collections.abc import Callable
from pathlib import Path

from ..networks.model import SHIPPED_MODEL, Model, compact_model_in
from ..networks.model_file import ModelFile, read_model_file
from ..paper.model import paper_model_in
from ..validation import Malformed
from .compact_layout import CompactLayout
from .layout import Layout
from .paper_layout import PaperLayout

_LAYOUTS: dict[str, Callable[[ModelFile], Layout]] = {
    "compact": lambda file: CompactLayout(compact_model_in(file)),
    "paper": lambda file: PaperLayout(paper_model_in(file)),
}


def _layout(file: ModelFile) -> Layout:
    if (name := file.manifest["layout"]) not in _LAYOUTS:
        raise Malformed(f"it is a {name} model, which makes no buildings")
    return _LAYOUTS[name](file)


def load_model(model: Path | str | None = None, backend: str = "numpy", draft: Path | str | None = None) -> Layout:
    """The shipped model by default. A compact model carries its own draft."""
    layout = read_model_file(Path(model or SHIPPED_MODEL), backend, _layout)
    return layout.drafted_by(load_model(draft, backend).as_draft()) if draft else layout


def compact_model(model: Path | str | None = None, backend: str = "numpy", draft: Path | str | None = None) -> Model:
    return load_model(model, backend, draft).networks()
