"""Guidance, temperature and top-k, for every network and back end."""

from dataclasses import dataclass, field, fields

import numpy as np

from ..errors import MansardError


@dataclass(frozen=True)
class Sampler:
    """Each field's metadata gives the command line and the panel its help and its limits."""

    guidance: float = field(
        default=1.5,
        metadata={"help": "How hard to push toward the prompt; 1 turns guidance off", "min": 1.0, "max": 8.0},
    )
    temperature: float = field(
        default=0.7, metadata={"help": "Higher gives more varied pieces; 0 takes the likeliest", "min": 0.0, "max": 2.0}
    )
    massing_temperature: float = field(
        default=1.0,
        metadata={"help": "Higher gives more varied outlines; 0 takes the likeliest", "min": 0.0, "max": 2.0},
    )
    top_k: int = field(
        default=10, metadata={"help": "Sample among this many of the likeliest legal choices", "min": 1, "max": 100}
    )

    def __post_init__(self) -> None:
        for setting in fields(self):
            low, high = setting.metadata["min"], setting.metadata["max"]
            if not low <= getattr(self, setting.name) <= high:
                raise MansardError(f"The {setting.name.replace('_', ' ')} must be between {low:g} and {high:g}")

    @classmethod
    def from_attributes(cls, holder: object) -> "Sampler":
        """From parsed options, or the panel's settings."""
        return cls(**{setting.name: getattr(holder, setting.name) for setting in fields(cls)})

    @property
    def batch(self) -> int:
        """Rows in a step: the prompt's, and with guidance one with no prompt."""
        return 1 if self.guidance == 1 else 2

    def probabilities(self, logits: np.ndarray, legal: np.ndarray) -> np.ndarray:
        """From (batch, vocabulary) logits. The mask comes before top-k, so that k legal choices remain."""
        guided = logits[-1] + self.guidance * (logits[0] - logits[-1])
        scores = np.where(legal, guided, -np.inf).astype(float)
        scores[np.argsort(-scores, kind="stable")[self.top_k if self.temperature else 1 :]] = -np.inf
        weights = np.exp((scores - scores.max()) / (self.temperature or 1))
        return weights / weights.sum()

    def sample(self, logits: np.ndarray, legal: np.ndarray, rng: np.random.Generator) -> int:
        cumulative = self.probabilities(logits, legal).cumsum()
        return int(cumulative.searchsorted(rng.random() * cumulative[-1], side="right"))
