"""A model of the paper's layout: its decoder, and prompts that were encoded ahead of time."""

from dataclasses import dataclass
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from unicodedata import normalize

import numpy as np

from ..building.ordering import ORDERS
from ..errors import MansardError
from ..networks.model_file import ModelFile, write_model_file
from ..validation import Malformed, validate
from .network import TEXT_POSITIONS, PaperNetwork

MAX_PROMPT_LENGTH = 500
# The paper's caption scheme: a type, a height and two features.
STRUCTURED_PROMPTS = tuple(
    map(
        ", ".join,
        product(
            (
                "castle",
                "skyscraper",
                "courtyard",
                "mansion",
                "townhouse",
                "apartment",
                "small building",
                "modern building",
            ),
            ("single-story", "multi-story", "high-rise"),
            ("flat roof", "pitched roof"),
            ("lots of windows", "few windows", "minimal windows", "simple design", "magnificent", "dull", "weird"),
        ),
    )
)


def tidied(prompt: str) -> str:
    """Case, spacing, a final stop and the way that accents are stored do not make another prompt."""
    phrases = normalize("NFC", prompt).lower().strip(". \n").split(",")
    return ", ".join(filter(None, (" ".join(phrase.split()) for phrase in phrases)))


@dataclass(frozen=True, eq=False)
class PaperModel:
    network: PaperNetwork
    text_encoder: str
    known: dict[str, np.ndarray]  # tidied prompts, and their features
    order: str = ORDERS[0]  # of the pieces that it was trained on

    def features(self, prompt: str) -> np.ndarray:
        if not (text := tidied(prompt)) or len(text) > MAX_PROMPT_LENGTH:
            raise MansardError(f"The prompt must have between 1 and {MAX_PROMPT_LENGTH} characters")
        if text in self.known:
            return self.known[text]
        try:
            from .t5 import encode_prompts

            # Only `convert` and `train` download anything.
            (features,) = encode_prompts(self.text_encoder, [text], download=False)
        except (ImportError, MansardError) as error:
            lacking = (
                "torch and transformers" if isinstance(error, ImportError) else f"`hf download {self.text_encoder}`"
            )
            nearest = "; ".join(f'"{each}"' for each in get_close_matches(text, self.known, 3, 0))
            raise MansardError(
                f"This model needs {lacking} to read a new prompt. The nearest that it knows: {nearest}"
            ) from error
        if features.shape[1] != self.network.architecture.text_width:
            raise MansardError(f"{self.text_encoder} is not the text encoder that this model was made with")
        return features


def save_paper_model(model: PaperModel, path: Path) -> None:
    facts = {"text_encoder": model.text_encoder, "prompts": {text: len(rows) for text, rows in model.known.items()}}
    facts |= {"order": model.order}
    features = np.concatenate(list(model.known.values()))
    write_model_file(path, "paper", {"decoder": model.network}, facts, {"features": features}, exact=True)


def paper_model_in(file: ModelFile) -> PaperModel:
    validate(file.manifest, {"prompts": {str: int}, "text_encoder": str})
    # A file that names no order has the paper's.
    if (order := file.manifest.get("order", ORDERS[0])) not in ORDERS:
        raise Malformed(f"its order, {order!r}, is none of {', '.join(ORDERS)}")
    network, lengths = file.network("decoder", PaperNetwork), file.manifest["prompts"]
    if (
        network.architecture.prefix != TEXT_POSITIONS
        or not lengths
        or not all(0 < rows <= TEXT_POSITIONS for rows in lengths.values())
    ):
        raise Malformed("its prefix has the wrong length")
    features = file.arrays.read("features", (sum(lengths.values()), network.architecture.text_width))
    known = dict(zip(lengths, np.split(features, np.cumsum(list(lengths.values()))[:-1]), strict=True))
    return PaperModel(network, str(file.manifest["text_encoder"]), known, order)
