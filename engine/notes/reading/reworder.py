"""The network that rewords a note plainly, as "let the jungle take it back" becomes "make it overgrown".

MiniLM reads the note. A small transformer then writes, and each word is one of its own or a copy of one of the note's.
"""

from collections.abc import Generator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...files import Arrays, read_arrays
from ...networks.backend import NUMPY, Tensor
from ...networks.model_file import SHIPPED
from ...networks.transformer import Architecture, Cache, Transformer
from ...reader import lexicon
from ...reader.encoder import in_context, read_weights
from ...reader.tagger import shipped_tagger
from ...reader.words import Word
from ...validation import Malformed

SHIPPED_REWORDER = SHIPPED / "reworder.npz"
ENCODER = "encoder."  # before the names of its weights
START, END = "[CLS]", ""
LONGEST_WORDING = 48  # words

_BEAMS = 4
_UNLIKELY = 0.01


class Wording(NamedTuple):
    words: tuple[str, ...]
    chance: float


def as_copied(word: Word) -> str:
    return word.text if word.number is None else f"{word.number:g}"


def first_token(text: str) -> int:
    tokeniser = shipped_tagger().tokeniser
    return tokeniser.index.get(text) or tokeniser.of_word(text)[0]


class WordingNetwork(Transformer):
    """A sequence is the note's tokens, as the encoder gives them, and then the wording's words."""

    def read(self, encoder: Mapping[str, Tensor], embedded: Tensor, hints: Tensor) -> tuple[Tensor, Tensor]:
        """Each token as a step of the sequence, and as a key to copy it by."""
        ops, x = self.backend, in_context(encoder, self.backend, embedded, hints)
        return ops.linear(x, self.weights["note_input"]), ops.linear(x, self.weights["copy_key"])

    def written(self, embedded: Tensor, sources: Tensor, note: Tensor) -> Tensor:
        """Words as steps. `sources` (batch, words, tokens) shares each among the tokens that it could be a copy of."""
        return self.backend.linear(embedded, self.weights["word_input"]) + sources @ note

    def logits(self, hidden: Tensor, keys: Tensor) -> Tensor:
        """Of its own words, and then of the note's tokens."""
        ops = self.backend
        copies = ops.linear(hidden, self.weights["copy_query"]) @ keys.swapaxes(-1, -2) * keys.shape[-1] ** -0.5
        return ops.concatenate([ops.linear(hidden, self.weights["output"]), copies], -1)


class Reworder:
    def __init__(self, arrays: Arrays) -> None:
        manifest = arrays.json("manifest")
        if manifest["tables"] != list(lexicon.TABLES):
            raise Malformed("it was trained for other tables")
        self._own: list[str] = manifest["words"]
        weights = read_weights(arrays, manifest["weights"])
        self.encoder = {name.removeprefix(ENCODER): w for name, w in weights.items() if name.startswith(ENCODER)}
        self._network = WordingNetwork(Architecture(**manifest["architecture"]), weights, NUMPY)

    def wordings(self, words: Sequence[Word]) -> Generator[float, None, list[Wording]]:
        """The likeliest first, by beam search."""
        network, tagger = self._network, shipped_tagger()
        tokens, hints, firsts = tagger.inputs(words)
        note, keys = network.read(self.encoder, tagger.embedded(tokens)[None], hints[None])
        cached = Cache(network.architecture, NUMPY, 1, len(tokens) + LONGEST_WORDING)
        network.hidden(note, cached)
        note, keys, copies = note[:, firsts], keys[:, firsts], np.array([*map(as_copied, words[: len(firsts)])], str)
        texts, text_of = np.unique([*self._own, *copies], return_inverse=True)
        beams, ended = [Wording((START,), 1.0)], list[Wording]()
        while beams and len(beams[0].words) < LONGEST_WORDING:
            yield 0.0
            last = [beam.words[-1] for beam in beams]
            sources = (np.array(last)[:, None, None] == copies).astype(np.float32)
            sources /= sources.sum(-1, keepdims=True).clip(min=1)
            steps = network.written(tagger.embedded([*map(first_token, last)])[:, None], sources, note)
            logits = network.logits(network.hidden(steps, cached), keys)[:, 0]
            odds = np.exp(logits - logits.max(-1, keepdims=True))
            odds *= np.array([[beam.chance] for beam in beams]) / odds.sum(-1, keepdims=True)
            chances = np.array([np.bincount(text_of, row) for row in odds])
            rows, longer = [], []
            for row, column in (divmod(int(at), len(texts)) for at in np.argsort(-chances, axis=None)[:_BEAMS]):
                if (chance := float(chances[row, column])) < _UNLIKELY:
                    break
                if texts[column] == END:
                    ended.append(Wording(beams[row].words[1:], chance))
                else:
                    rows.append(row)
                    longer.append(Wording((*beams[row].words, str(texts[column])), chance))
            beams = longer
            cached.keep(rows)
        return sorted(ended, key=lambda each: -each.chance)


@cache
def shipped_reworder() -> Reworder:
    return read_arrays(SHIPPED_REWORDER, "a note reworder", Reworder)
