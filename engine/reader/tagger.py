"""The trained encoder: its file, the tags that it gives a prompt's words, and which phrases are alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..files import Arrays, read_arrays
from ..networks.backend import NUMPY
from ..validation import Malformed
from . import lexicon
from .encoder import ROLES, Tokeniser, encode, read_weights
from .words import Word

SHIPPED_READER = Path(__file__).parents[2] / "weights" / "reader.npz"


@dataclass(frozen=True)
class Tags:
    chances: np.ndarray  # (words, roles)
    negated: np.ndarray  # (words,)
    links: np.ndarray  # (words, words) logits that the first belongs to the second


class Tagger:
    def __init__(self, arrays: Arrays) -> None:
        manifest = arrays.json("manifest")
        if (manifest["roles"], manifest["tables"]) != (list(ROLES), list(lexicon.TABLES)):
            raise Malformed("it was trained for other roles")
        self.tokeniser = Tokeniser(manifest["tokens"])
        self._weights = read_weights(arrays, (name for name in manifest["weights"] if name != "embeddings"))
        # Embeddings stay in 8 bits until a row is needed.
        self._rows, self._scales = arrays.read("embeddings"), arrays.read("embeddings.scale")
        self._vectors: dict[str, np.ndarray] = {}

    def embedded(self, tokens: Sequence[int] | np.ndarray) -> np.ndarray:
        return self._rows[tokens] * self._scales[tokens]

    def inputs(self, words: Sequence[Word]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The tokens of as many words as an encoder has room for, their hints, and where each word's first is."""
        # An encoder knows a colour by its name, and any name will do.
        words = [word._replace(text="blue") if word.is_colour_code else word for word in words]
        tokens, firsts = self.tokeniser.of_words([word.text for word in words])
        hints = np.zeros((len(tokens), lexicon.HINTS), np.float32)
        hints[firsts] = lexicon.hints(words[: len(firsts)])
        return tokens, hints, firsts

    def tag(self, words: Sequence[Word]) -> Tags:
        tokens, hints, firsts = self.inputs(words)
        outputs = encode(self._weights, NUMPY, self.embedded(tokens)[None], hints[None])
        roles, negated, links = (each[0, firsts] for each in outputs)
        odds = np.exp(roles - roles.max(-1, keepdims=True))
        return Tags(odds / odds.sum(-1, keepdims=True), negated > 0, links[:, firsts])

    def _vector(self, text: str) -> np.ndarray:
        total = self.embedded(self.tokeniser.of_word(text)).sum(0)
        return total / np.linalg.norm(total)

    def nearest(self, text: str, table: str) -> tuple[lexicon.Match, float]:
        """The table's one-word phrase whose embedding is most like the word's, and their cosine."""
        known = [(phrase, match) for phrase, match in lexicon.phrases(table).items() if phrase in self.tokeniser.index]
        if table not in self._vectors:
            self._vectors[table] = np.stack([self._vector(phrase) for phrase, _ in known])
        cosines = self._vectors[table] @ self._vector(text)
        return known[cosines.argmax()][1], float(cosines.max())


@cache
def shipped_tagger() -> Tagger:
    return read_arrays(SHIPPED_READER, "a prompt reader", Tagger)
