"""The paper's layout: five tokens a piece. Its buildings are checked and reported on, but not repaired."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..brief.document import Brief
from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import TWINS
from ..errors import MansardError
from ..networks.sampling import Sampler
from ..paper import tokens
from ..paper.generation import continuations
from ..paper.model import PaperModel
from ..soundness import check
from ..steps import relay
from .layout import Layout
from .results import Edit, EditSteps, Progress, Result, Steps


@dataclass(frozen=True)
class PaperLayout(Layout):
    model: PaperModel
    draft: PaperModel | None = None

    def as_draft(self) -> PaperModel:
        return self.model

    def drafted_by(self, draft: PaperModel) -> Layout:
        return replace(self, draft=draft)

    def generating(
        self, prompt: str, brief: Brief | None, seeds: Sequence[int], sampler: Sampler, density: float = 1.0
    ) -> Steps[list[Result]]:
        if brief is not None:
            raise MansardError("A model of the paper's layout takes a prompt, and no brief. Use the shipped model")
        sampling = continuations(self.model, prompt, seeds, sampler, self.draft)

        def progress(so_far: list[int]) -> Progress:
            return Progress(partial(tokens.decode, so_far[:]), len(so_far) / tokens.MAX_TOKENS)

        def steps() -> Steps[list[Result]]:
            made = yield from relay(sampling, progress)
            return [
                Result(Building(pieces, prompt, seed), check(pieces), {}, 0, 0, excused=True)
                for pieces, seed in zip(made, seeds, strict=True)
            ]

        return steps()

    def inpainting(
        self, building: Building, removed: np.ndarray | None, prompt: str | None, seed: int, sampler: Sampler
    ) -> EditSteps:
        """As the paper does it: the pieces that stay are put in the model's order, and it goes on from them."""
        if not (prompt := prompt or building.prompt):
            raise MansardError("This model needs a prompt, and the building has none")
        kept = np.arange(len(building.pieces)) if removed is None else np.flatnonzero(~removed)
        start: Pieces = building.pieces[kept]
        sampling = continuations(
            self.model, prompt, [seed], sampler, self.draft, replace(start, classes=TWINS[start.classes])
        )

        def steps() -> EditSteps:
            (new,) = yield from relay(sampling, lambda so_far: len(so_far) / tokens.MAX_TOKENS)
            made = replace(building, pieces=start + new, massing=None)
            return Edit(made, check(made.pieces, made.grid), 0, kept, len(building.pieces) - len(kept), excused=True)

        return steps()
