"""The compact layout: a massing, and then a token for each of its slots that leaves a choice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..brief.document import Brief
from ..brief.reading import brief_for
from ..building.file import Building
from ..networks.model import Model
from ..networks.sampling import Sampler
from .job import Job
from .layout import Layout
from .results import EditSteps, Result, Steps


@dataclass(frozen=True)
class CompactLayout(Layout):
    model: Model

    def networks(self) -> Model:
        return self.model

    def generating(
        self, prompt: str, brief: Brief | None, seeds: Sequence[int], sampler: Sampler, density: float = 1.0
    ) -> Steps[list[Result]]:
        brief = brief_for(prompt, brief)
        jobs = [Job(prompt, brief, seed, self.model, sampler, density=density) for seed in seeds]

        def steps() -> Steps[list[Result]]:
            results = []
            for job in jobs:
                results.append((yield from job.by_model()))
            return results

        return steps()

    def inpainting(
        self, building: Building, removed: np.ndarray | None, prompt: str | None, seed: int, sampler: Sampler
    ) -> EditSteps:
        # Here, so that generating does not wait for the editor to load.
        from ..editing.regenerating import regenerating

        return regenerating(self.model, building, removed, prompt, seed, sampler)
