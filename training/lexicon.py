"""Word vectors distilled from a sentence encoder."""

import zlib

import numpy as np
import torch
from tqdm import tqdm

from ..engine.building_types import TYPES
from ..engine.errors import MansardError
from ..engine.networks.text import WORD_WIDTH, Lexicon
from .prompts import phrase_words

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"


def _quantised(vectors: np.ndarray) -> np.ndarray:
    return np.rint(vectors * 32).clip(-127, 127).astype(np.int8)


def distil_lexicon() -> Lexicon:
    """The teacher's whole words and ours, each encoded alone, on their leading principal axes."""
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer, teacher = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    except OSError as error:
        raise MansardError(f"Cannot download {TEACHER}, which the text encoder is distilled from: {error}") from error
    words = sorted({word for word in tokenizer.get_vocab() if word.isascii() and word.isalpha()} | phrase_words())
    pooled = []
    for first in tqdm(range(0, len(words), 512), "words", mininterval=5):
        batch = tokenizer(words[first : first + 512], padding=True, return_tensors="pt")
        with torch.no_grad():
            pooled.append((teacher(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1))
    vectors = torch.nn.functional.normalize(torch.cat(pooled)).numpy()
    vectors -= vectors.mean(axis=0)
    reduced = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:WORD_WIDTH].T
    reduced /= reduced.std(axis=1, keepdims=True)
    return Lexicon(words, _quantised(reduced))


def with_phrase_words(lexicon: Lexicon) -> Lexicon:
    """With any word of the training prompts that was declared after the lexicon was distilled.

    Another word for a type takes the vector of the type's name. The rest get random ones, for training to learn.
    """
    type_of = {phrase: name for name, kind in TYPES.items() for phrase in kind.phrases}

    def vector(word: str) -> np.ndarray:
        if word in lexicon.rows:
            return lexicon.vectors[lexicon.rows[word]]
        return _quantised(np.random.default_rng(zlib.crc32(word.encode())).standard_normal(WORD_WIDTH))

    new = sorted(phrase_words() - lexicon.rows.keys())
    return Lexicon(lexicon.words + new, np.vstack([lexicon.vectors, *(vector(type_of.get(w, w)) for w in new)]))
