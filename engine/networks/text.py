"""The text encoder: distilled word vectors under a small transformer that reads traits from a prompt."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from ..brief.traits import TRAITS, height_of
from ..errors import MansardError
from ..massing import MAX_STOREYS
from .backend import Tensor
from .transformer import Shapes, Transformer

MAX_PROMPT_LENGTH = 500
WORD_WIDTH = 128
TOO_TALL = "too many"
# What the encoder can answer for each trait, besides leaving it open.
ANSWERS = TRAITS | {"storeys": (*TRAITS["storeys"], TOO_TALL)}
ANSWER_ENDS = np.cumsum([len(values) for values in ANSWERS.values()])


def words_of(prompt: str) -> list[str]:
    """Case and accents are dropped. Breaks between phrases become commas."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", prompt.casefold()) if not unicodedata.combining(c))
    return re.findall(r"\d+|[^\W\d_]+|,", re.sub(r"[;:.!?\n/|]", ",", plain))


class Lexicon:
    def __init__(self, words: list[str], vectors: np.ndarray) -> None:
        self.words, self.vectors = words, vectors  # int8, 32 to a standard deviation
        self.rows = {word: row for row, word in enumerate(words)}

    def encode(self, words: list[str]) -> np.ndarray:
        """Unknown words are zero."""
        rows = np.array([self.rows.get(word, -1) for word in words])
        return self.vectors[rows].astype(np.float32) * (rows >= 0)[:, None] / 32


@dataclass(frozen=True)
class Reading:
    wishes: dict[str, str]
    unknown_words: tuple[str, ...]


class TextNetwork(Transformer):
    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return {"input": (width, WORD_WIDTH), "output": (int(ANSWER_ENDS[-1]), width)}

    def logits(self, vectors: np.ndarray) -> Tensor:
        """(batch, words, WORD_WIDTH) to (batch, answers). "Left open" has a logit of zero."""
        ops = self.backend
        hidden = self.hidden(ops.linear(ops.tensor(vectors), self.weights["input"]))
        return ops.largest(ops.linear(hidden, self.weights["output"]), 1)

    def read(self, prompt: str, lexicon: Lexicon) -> Reading:
        if len(prompt) > MAX_PROMPT_LENGTH:
            raise MansardError(f"The prompt has {len(prompt):,} characters, and the limit is {MAX_PROMPT_LENGTH}")
        words = words_of(prompt)
        meant = dict.fromkeys(word for word in words if word != ",")
        unknown = tuple(word for word in meant if word not in lexicon.rows)
        if len(unknown) == len(meant):
            cause = "has no word that the model knows" if meant else "is empty"
            raise MansardError(f'The prompt {cause}. Describe a building in English, such as "castle, three storeys"')

        logits = self.backend.numpy(self.logits(lexicon.encode(words)[None]))[0]
        scores = dict(zip(ANSWERS, np.split(logits, ANSWER_ENDS[:-1]), strict=True))
        wishes = {name: ANSWERS[name][row.argmax()] for name, row in scores.items() if row.max() > 0}
        if wishes.get("storeys") == TOO_TALL:
            raise MansardError(f"The prompt asks for more storeys than the limit of {MAX_STOREYS}")
        # The finer trait settles the coarser.
        if "storeys" in wishes:
            wishes["height"] = height_of(int(wishes["storeys"]))
        if "roof form" in wishes:
            wishes["roof"] = "pitched"
        return Reading(wishes, unknown)
