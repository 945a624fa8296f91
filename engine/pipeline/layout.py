"""What the product asks of a model, whichever way it lays a building out as tokens."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from ..brief.document import Brief
from ..building.file import Building
from ..errors import MansardError
from ..networks.model import Model
from ..networks.sampling import Sampler
from ..paper.model import PaperModel
from .results import EditSteps, Result, Steps

_DRAFT_RULE = "A separate draft model, and the model that it drafts for, must both have the paper's layout"


class Layout(ABC):
    """Bad input is refused by the call, before its first step."""

    @abstractmethod
    def generating(
        self, prompt: str, brief: Brief | None, seeds: Sequence[int], sampler: Sampler, density: float = 1.0
    ) -> Steps[list[Result]]:
        """A building for each seed. A `brief` takes the place of reading the prompt. `density` is the dressing's."""

    @abstractmethod
    def inpainting(
        self, building: Building, removed: np.ndarray | None, prompt: str | None, seed: int, sampler: Sampler
    ) -> EditSteps:
        """Makes anew the pieces of a mask or, with none, completes the building."""

    def networks(self) -> Model:
        """For work on a massing: blockouts, storeys, wings, and the procedural sources."""
        raise MansardError("A model of the paper's layout only generates and inpaints. Use the shipped model")

    def as_draft(self) -> PaperModel:
        raise MansardError(_DRAFT_RULE)

    def drafted_by(self, draft: PaperModel) -> "Layout":
        raise MansardError(_DRAFT_RULE)
