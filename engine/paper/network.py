"""The paper's decoder. Its weights have the official checkpoint's names, less ".weight"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..networks.backend import Tensor
from ..networks.decoding import CachedDecoder, ConstraintState
from ..networks.transformer import Architecture, Cache, Shapes, Transformer
from .tokens import END, MAX_TOKENS, PER_PIECE, TYPE_MASKS, VOCABULARY

TEXT_POSITIONS = 24
HEAD_WIDTH = 64
# Width and layers. B and S are the paper's 312M and 87M models; the last three train on a CPU.
PRESETS = {"B": (1024, 24), "S": (768, 12), "medium": (512, 8), "small": (192, 4), "mini": (128, 2), "tiny": (64, 2)}

_FIRST_MASK = TYPE_MASKS[0] & (np.arange(VOCABULARY) != END)


def paper_architecture(width: int, layers: int, text_width: int, rar: bool = False) -> Architecture:
    feed_forward = -(-8 * width // 3 // 256) * 256
    places = rar * (MAX_TOKENS // PER_PIECE + 1)
    return Architecture(
        width, layers, width // HEAD_WIDTH, feed_forward, MAX_TOKENS + 1, True, TEXT_POSITIONS, text_width, places
    )


class Prefix(NamedTuple):
    features: np.ndarray  # (batch, TEXT_POSITIONS, text width), padded on the left
    present: np.ndarray  # (batch, TEXT_POSITIONS)
    dropped: np.ndarray  # (batch,): the rows that are to see no caption

    @staticmethod
    def of(features: Sequence[np.ndarray], dropped: Sequence[bool] | np.ndarray) -> "Prefix":
        padded = np.stack([np.pad(each, ((TEXT_POSITIONS - len(each), 0), (0, 0))) for each in features])
        present = np.arange(TEXT_POSITIONS) >= TEXT_POSITIONS - np.array([len(each) for each in features])[:, None]
        return Prefix(padded.astype(np.float32), present, np.array(dropped))


class PaperNetwork(Transformer):
    # In the official model the text's queries and keys vanish.
    prefix_phase = 0

    @classmethod
    def weight_shapes(cls, architecture: Architecture) -> Shapes:
        width, text_width = architecture.width, architecture.text_width
        shapes: Shapes = {
            "cls_embedding.cap_proj.fc1": (width, text_width),
            "cls_embedding.cap_proj.fc2": (width, width),
            "cls_embedding.uncond_embedding": (TEXT_POSITIONS, text_width),
            "tok_embeddings": (VOCABULARY, width),
            "output": (VOCABULARY, width),
        }
        if architecture.places:
            shapes |= dict.fromkeys(("place_embedding", "target_embedding"), (architecture.places, width))
        return architecture.weight_shapes() | shapes

    def _text(self, prefix: Prefix) -> Tensor:
        ops, weights = self.backend, self.weights
        dropped = ops.tensor(prefix.dropped.astype(np.float32)[:, None, None])
        features = ops.tensor(prefix.features) * (1 - dropped) + weights["cls_embedding.uncond_embedding"] * dropped
        hidden = ops.gelu(ops.linear(features, weights["cls_embedding.cap_proj.fc1"]))
        return ops.linear(hidden, weights["cls_embedding.cap_proj.fc2"])

    def logits(
        self,
        prefix: Prefix,
        tokens: np.ndarray,
        first: int = 0,
        cache: Cache | None = None,
        places: np.ndarray | None = None,
    ) -> Tensor:
        """Logits for the tokens from number `first` up to the one that follows (batch, n) `tokens`.

        Those begin with the token before `first`, if there is one. `places` (batch, n + 1) is each one's piece number
        in the true order, and the next one's, for a sequence that RAR has shuffled.
        """
        ops, weights = self.backend, self.weights
        x = ops.embed(weights["tok_embeddings"], tokens)
        if places is None:
            places = (max(first - 1, 0) + np.arange(tokens.shape[1] + 1)[None]) // PER_PIECE
        if self.architecture.places:
            x = x + ops.embed(weights["place_embedding"], places[:, :-1])
        if not first:
            x = ops.concatenate([self._text(prefix), x], 1)
        if self.architecture.places:
            # Each position is told which piece it is to predict.
            targets = places[:, 1:] if first else np.pad(places, ((0, 0), (TEXT_POSITIONS - 1, 0)), mode="edge")
            x = x + ops.embed(weights["target_embedding"], targets)
        hidden = self.hidden(x, cache, prefix.present)
        return ops.linear(hidden[:, 0 if first else TEXT_POSITIONS - 1 :], weights["output"])


class PaperConstraints(ConstraintState):
    def __init__(self, start: Sequence[int] = (), most: int = MAX_TOKENS) -> None:
        self.tokens, self._most = list(start), most

    def legal(self) -> np.ndarray | None:
        if not self.tokens:
            return _FIRST_MASK
        if self.tokens[-1] == END or len(self.tokens) >= self._most:
            return None
        return TYPE_MASKS[len(self.tokens) % PER_PIECE]


class PaperDecoder(CachedDecoder[PaperConstraints]):
    def __init__(self, network: PaperNetwork, features: np.ndarray, rows: int) -> None:
        super().__init__(network, rows, MAX_TOKENS + 1)
        self._network, self._prefix = network, Prefix.of([features] * rows, [False, True][:rows])

    def forward(self, sequences: Sequence[PaperConstraints], first: int, last: int) -> Tensor:
        if len(self._prefix.present) != (batch := self.rows * len(sequences)):
            self._prefix = Prefix(*(part[np.arange(batch) % self.rows] for part in self._prefix))
        tokens = np.array([sequence.tokens[max(first - 1, 0) : last - 1] for sequence in sequences], int)
        return self._network.logits(self._prefix, tokens.repeat(self.rows, axis=0), first, self.cache)
