"""A BERT encoder that tags words, over any back end. Its block has little in common with `networks.transformer`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import numpy as np

from ..files import Arrays
from ..networks.backend import Backend, Tensor

# What a word does, and the table that its value comes from. A "frame", such as "walls", holds a fact together.
ROLES = {
    "none": "", "frame": "", "type": "type", "style": "style", "size": "size", "plan": "plan",
    "roof_form": "roof_form", "roof_material": "roof_material", "roof_colour": "colour", "roofless": "",
    "wall_material": "wall_material", "wall_colour": "colour", "second_colour": "colour",
    "part": "part", "room": "room", "count": "", "side": "side", "storey": "", "shape": "shape", "colour": "colour",
    "condition": "condition", "storeys": "", "one_storey": "", "width": "", "depth": "", "height": "", "units": "",
    "windows": "windows", "rise": "rise", "detail": "detail", "outline": "outline",
}  # fmt: skip
OWNERS = ("part", "room")
MODIFIERS = ("count", "side", "storey", "shape", "colour")  # each belongs to an owner

MOST_TOKENS = 256
LINK_WIDTH = 64
_HEADS = 12
_NORM_EPSILON = 1e-12
_MOST_TOKENS_A_WORD = 4


class Tokeniser:
    """BERT's WordPiece."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.index = dict(zip(tokens, range(len(tokens)), strict=True))

    def of_word(self, text: str) -> list[int]:
        found: list[int] = []
        while text and len(found) < _MOST_TOKENS_A_WORD:
            mark = "##" if found else ""
            size = next((n for n in range(min(len(text), 18), 0, -1) if mark + text[:n] in self.index), 0)
            if not size:
                break
            found.append(self.index[mark + text[:size]])
            text = text[size:]
        return found or [self.index["[UNK]"]]

    def of_words(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The tokens of as many words as fit, and where each word's first is."""
        tokens, firsts = [self.index["[CLS]"]], []
        for text in texts:
            if len(tokens) + _MOST_TOKENS_A_WORD >= MOST_TOKENS:
                break
            firsts.append(len(tokens))
            tokens += self.of_word(text)
        return np.array([*tokens, self.index["[SEP]"]]), np.array(firsts, int)


def read_weights(arrays: Arrays, names: Iterable[str]) -> dict[str, np.ndarray]:
    """A large matrix is stored in 8 bits, with a scale for each row."""
    stored = {name: arrays.read(name) for name in names}
    return {name: w * arrays.read(f"{name}.scale") if w.dtype == np.int8 else w for name, w in stored.items()}


def _linear(weights: Mapping[str, Tensor], ops: Backend, x: Tensor, name: str) -> Tensor:
    return ops.linear(x, weights[name + ".weight"]) + weights[name + ".bias"]


def in_context(weights: Mapping[str, Tensor], ops: Backend, embedded: Tensor, hints: Tensor) -> Tensor:
    """From (batch, tokens, width) and (batch, tokens, hints), each token as the others colour it."""
    linear = partial(_linear, weights, ops)

    def norm(x: Tensor, name: str) -> Tensor:
        centred = x - x.mean(-1)[..., None]
        return ops.rms_norm(centred, weights[name + ".weight"], _NORM_EPSILON) + weights[name + ".bias"]

    batch, steps, width = embedded.shape
    x = norm(embedded + weights["positions"][:steps], "norm") + ops.linear(hints, weights["hints"])
    for n in range(sum(name.endswith("qkv.weight") for name in weights)):
        qkv = linear(x, f"layers.{n}.qkv").reshape(batch, steps, 3 * _HEADS, -1).swapaxes(1, 2)
        attended = ops.attend(qkv[:, :_HEADS], qkv[:, _HEADS : 2 * _HEADS], qkv[:, 2 * _HEADS :], None)
        x = x + linear(attended.swapaxes(1, 2).reshape(batch, steps, width), f"layers.{n}.out")
        x = norm(x, f"layers.{n}.attention_norm")
        x = norm(x + linear(ops.gelu(linear(x, f"layers.{n}.up")), f"layers.{n}.down"), f"layers.{n}.norm")
    return x


def encode(weights: Mapping[str, Tensor], ops: Backend, embedded: Tensor, hints: Tensor) -> tuple[Tensor, ...]:
    """The logits of each token's role, of its being negated, and of its belonging to each other token."""
    x, steps, linear = in_context(weights, ops, embedded, hints), embedded.shape[1], partial(_linear, weights, ops)
    links = linear(x, "modifier") @ linear(x, "owner").swapaxes(1, 2) * LINK_WIDTH**-0.5
    offsets = np.clip(np.arange(steps) - np.arange(steps)[:, None], -16, 16) + 16
    links = links + ops.embed(weights["offsets"], offsets)[..., 0]
    return linear(x, "role"), linear(x, "negated")[..., 0], links
