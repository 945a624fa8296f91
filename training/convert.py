"""`mansard convert`: the official AssetFormer checkpoint as a Mansard model."""

import pickle
import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HFValidationError

from ..engine.errors import MansardError
from ..engine.networks.backend import NUMPY
from ..engine.output_guard import guarded, require_writable
from ..engine.paper.model import STRUCTURED_PROMPTS, PaperModel, save_paper_model, tidied
from ..engine.paper.network import HEAD_WIDTH, PaperNetwork, paper_architecture
from ..engine.paper.t5 import encode_prompts

OFFICIAL_FILE = "inference_model.pt"
ENCODER_OF_WIDTH = {
    512: "google/flan-t5-small",
    768: "google/flan-t5-base",
    1024: "google/flan-t5-large",
    2048: "google/flan-t5-xl",
}


def _located(checkpoint: str) -> Path:
    """A file, or else a Hugging Face repository's name."""
    if (path := Path(checkpoint)).is_file():
        return path
    if not re.fullmatch(r"[\w-][\w.-]*/[\w.-]+", checkpoint) or path.suffix in (".pt", ".pth", ".bin", ".ckpt"):
        raise MansardError(f"Cannot read {checkpoint}: there is no such file")
    try:
        return Path(hf_hub_download(checkpoint, OFFICIAL_FILE))
    except (OSError, HFValidationError) as error:
        raise MansardError(
            f"{checkpoint} is no file here, and Hugging Face did not give its {OFFICIAL_FILE}: {type(error).__name__}"
        ) from error


def read_official(path: Path) -> PaperNetwork:
    try:
        # Training scripts often store their options. Nothing else is unpickled.
        with torch.serialization.safe_globals([Namespace]):
            stored: Any = torch.load(path, "cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, IndexError, KeyError) as error:
        raise MansardError(f"{path} is damaged, or holds more than weights, and is not run") from error
    try:
        state = next((stored[key] for key in ("model", "module", "state_dict") if key in stored), stored)
        weights = {re.sub(r"^(module\.|_orig_mod\.)+|\.weight$", "", name): weight for name, weight in state.items()}
        width, text_width = weights["cls_embedding.cap_proj.fc1"].shape
        architecture = paper_architecture(width, sum(name.endswith("attention.wqkv") for name in weights), text_width)
        arrays = {name: weights[name].float().numpy() for name in PaperNetwork.weight_shapes(architecture)}
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise MansardError(f"{path} is not an AssetFormer checkpoint: {error!r}") from error
    for name, shape in PaperNetwork.weight_shapes(architecture).items():
        if arrays[name].shape != shape or not np.isfinite(arrays[name]).all() or width % HEAD_WIDTH:
            raise MansardError(f"{path} is not an AssetFormer checkpoint: {name} should be finite, of shape {shape}")
    return PaperNetwork(architecture, arrays, NUMPY)


def with_prompts(network: PaperNetwork, encoder: str, prompts: Sequence[str]) -> PaperModel:
    texts = list(dict.fromkeys(filter(None, map(tidied, (*STRUCTURED_PROMPTS, *prompts)))))
    features = encode_prompts(encoder, texts)
    if (found := features[0].shape[1]) != (wanted := network.architecture.text_width):
        raise MansardError(f"The checkpoint takes text features {wanted} wide, and {encoder} gives {found}")
    return PaperModel(network, encoder, dict(zip(texts, features, strict=True)))


def convert(checkpoint: str, output: Path, encoder: str | None = None, prompts: Sequence[str] = ()) -> PaperModel:
    path = _located(checkpoint)
    with guarded([path]):
        require_writable(output)
    network = read_official(path)
    if not (encoder := encoder or ENCODER_OF_WIDTH.get(network.architecture.text_width)):
        raise MansardError("No FLAN-T5 has this checkpoint's text width; name its encoder with --text-encoder")
    save_paper_model(model := with_prompts(network, encoder, prompts), output)
    return model
