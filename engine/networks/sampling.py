"""A sampler's settings, and the distribution that they make of logits, for every network and back end."""

from dataclasses import dataclass

import numpy as np

from ..settings import Settings, setting

METHODS = ("top-k", "top-p", "greedy", "beam")
USUAL_GUIDANCE = 1.5


@dataclass(frozen=True)
class Sampler(Settings):
    guidance: float = setting(
        0.0, "How hard to push toward the prompt; 1 is off, and 0 the model's usual", min=0, max=8
    )
    temperature: float = setting(0.7, "Higher gives more varied pieces; 0 takes the likeliest", min=0, max=2)
    massing_temperature: float = setting(1.0, "Higher gives more varied outlines; 0 takes the likeliest", min=0, max=2)
    top_k: int = setting(10, "For top-k: sample among this many of the likeliest legal choices", min=1, max=100)
    top_p: float = setting(
        0.9, "For top-p: sample among the fewest choices that are this likely together", min=0.01, max=1
    )
    beams: int = setting(4, "For beam: how many sequences to follow", min=1, max=16)
    method: str = setting(METHODS[0], "Greedy and beam search give one building for a prompt", choices=METHODS)
    lookahead: int = setting(48, "SlowFast: the most choices to draft at once; 0 turns it off", min=0, max=60)

    @property
    def batch(self) -> int:
        """Rows in a step: the prompt's, and with guidance one with no prompt."""
        return 1 if self.guidance == 1 else 2

    @property
    def is_random(self) -> bool:
        return self.method not in ("greedy", "beam")

    @property
    def is_greedy(self) -> bool:
        return self.method == "greedy" or not self.temperature

    def scores(self, logits: np.ndarray, legal: np.ndarray) -> np.ndarray:
        """From (batch, ..., vocabulary) logits: guided, and minus infinity where illegal."""
        guided = logits[-1] + (self.guidance or USUAL_GUIDANCE) * (logits[0] - logits[-1])
        return np.where(legal, guided, -np.inf).astype(float)

    def probabilities(self, logits: np.ndarray, legal: np.ndarray) -> np.ndarray:
        """The mask comes before top-k, so that k legal choices remain."""
        scores = self.scores(logits, legal)
        weights = np.exp((scores - scores.max(-1, keepdims=True)) / (self.temperature or 1))
        most = 1 if self.is_greedy else self.top_k if self.method == "top-k" else 0
        if not most or most < legal.sum(-1).max():
            order = np.argsort(-scores, axis=-1, kind="stable")
            ranked = np.take_along_axis(weights, order, -1)
            if most:
                ranked[..., most:] = 0
            else:
                ranked *= ranked.cumsum(-1) - ranked < self.top_p * ranked.sum(-1, keepdims=True)
            np.put_along_axis(weights, order, ranked, -1)
        return weights / weights.sum(-1, keepdims=True)

    def sample(self, logits: np.ndarray, legal: np.ndarray, rng: np.random.Generator) -> int:
        return draw(self.probabilities(logits, legal), rng)


def draw(weights: np.ndarray, rng: np.random.Generator) -> int:
    cumulative = weights.cumsum()
    return int(cumulative.searchsorted(rng.random() * cumulative[-1], side="right"))
