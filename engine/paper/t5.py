"""FLAN-T5 features of prompts. Import this on use: it needs torch and transformers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from transformers import AutoTokenizer, T5EncoderModel

from ..errors import MansardError
from .network import TEXT_POSITIONS

_MOST_TOKENS = 120


@lru_cache(maxsize=1)
def _load(name: str, download: bool) -> tuple[Any, Any]:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=not download, trust_remote_code=False)
        return tokenizer, T5EncoderModel.from_pretrained(name, local_files_only=not download).eval()
    except (OSError, ValueError) as error:
        raise MansardError(f"Cannot load the text encoder {name}: {str(error).splitlines()[0]}") from error


def _cleaned(prompt: str) -> str:
    """As the official model's prompts were."""
    prompt = prompt.lower().strip()
    return prompt.replace("-", " ").replace("_", " ") if prompt.count("-") + prompt.count("_") > 3 else prompt


@torch.inference_mode()
def encode_prompts(name: str, prompts: Sequence[str], download: bool = True) -> list[np.ndarray]:
    """For each prompt, up to TEXT_POSITIONS rows."""
    tokenizer, encoder = _load(name, download)
    features = []
    for first in range(0, len(prompts), 32):
        texts = [_cleaned(prompt) for prompt in prompts[first : first + 32]]
        batch = tokenizer(texts, max_length=_MOST_TOKENS, truncation=True, padding=True, return_tensors="pt")
        rows = zip(encoder(**batch).last_hidden_state, batch["attention_mask"].bool(), strict=True)
        features += [hidden[present][:TEXT_POSITIONS].float().numpy() for hidden, present in rows]
    return features
