"""The pretrained encoder that the reader and the reworder start from, and how their weights are stored."""

import json
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from ...engine.reader import lexicon
from ...engine.reader.encoder import MOST_TOKENS

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_PARTS_OF_A_LAYER = {
    "out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "norm": "output.LayerNorm",
}
_WORTH_8_BITS = 50_000  # weights in a matrix

Weights = dict[str, torch.Tensor]


def pretrained(layers: int) -> tuple[list[str], torch.Tensor, Weights]:
    """The tokens that are plain ASCII, their embeddings, and the weights of its first layers."""
    bert = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    tokens = Path(hf_hub_download(SOURCE, "vocab.txt")).read_text("utf-8").split("\n")[:-1]
    kept = [n for n, token in enumerate(tokens) if token.isascii() and not token.startswith("[unused")]
    positions = bert["embeddings.position_embeddings.weight"][:MOST_TOKENS]
    weights = {
        "positions": positions + bert["embeddings.token_type_embeddings.weight"][0],
        "hints": 0.05 * torch.randn(positions.shape[1], lexicon.HINTS, generator=torch.Generator().manual_seed(0)),
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for n in range(layers):
            theirs = f"encoder.layer.{n}."
            attention = [bert[f"{theirs}attention.self.{each}.{kind}"] for each in ("query", "key", "value")]
            weights[f"layers.{n}.qkv.{kind}"] = torch.cat(attention)
            for ours, name in _PARTS_OF_A_LAYER.items():
                weights[f"layers.{n}.{ours}.{kind}"] = bert[f"{theirs}{name}.{kind}"]
    return [tokens[n] for n in kept], bert["embeddings.word_embeddings.weight"][kept], weights


def stored(weights: Weights, **facts: object) -> dict[str, np.ndarray]:
    """The arrays of a file, as `read_weights` reads them. `facts` go into its manifest."""
    manifest = {"weights": list(weights), "tables": list(lexicon.TABLES), **facts}
    arrays = {"manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8)}
    for name, weight in weights.items():
        arrays[name] = array = weight.detach().numpy()
        if array.size > _WORTH_8_BITS and name.split(".")[-1] != "positions":
            arrays[name + ".scale"] = scale = np.abs(array).max(1, keepdims=True) / 127
            arrays[name] = np.rint(array / scale).astype(np.int8)
    return arrays
