"""Feature networks for pictures. Each takes a Hugging Face name or a path, and says which it loaded."""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from ...engine.errors import MansardError
from ...engine.files import replacing
from ...engine.networks.torch_backend import TorchBackend
from ...engine.renders import Rendered

# The Inception that clean-fid uses.
INCEPTION_URL = "https://nvlabs-fi-cdn.nvidia.com/stylegan2-ada-pytorch/pretrained/metrics/inception-2015-12-05.pt"
USUAL_WEIGHTS = {"inception": INCEPTION_URL, "dinov2": "facebook/dinov2-small", "clip": "openai/clip-vit-base-patch32"}

_BATCH = 16
# Each network's mean and spread of red, green and blue, from 0 to 255.
_INCEPTION = (128, 128)
_IMAGENET = np.multiply([(0.485, 0.456, 0.406), (0.229, 0.224, 0.225)], 255)
_CLIP = np.multiply([(0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)], 255)


def clean_resize(path: Path, side: int) -> np.ndarray:
    """The clean-fid protocol: antialiased bicubic on each channel, in floating point, with no rounding afterwards."""
    try:
        with Image.open(path) as picture:
            channels = picture.convert("RGB").split()
    except OSError as error:
        raise MansardError(f"Cannot read the picture {path}; delete it, and run `mansard render` again") from error
    resized = [np.array(channel.convert("F").resize((side, side), Image.Resampling.BICUBIC)) for channel in channels]
    return np.stack(resized, axis=-1).clip(0, 255)


def _inception_file(weights: str) -> Path:
    if weights != INCEPTION_URL:
        raise MansardError("Inception is a TorchScript program, so only clean-fid's own is run; leave out --weights")
    if not (path := Path(torch.hub.get_dir(), weights.rpartition("/")[2])).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        torch.hub.download_url_to_file(weights, str(path))
    return path


class FeatureNetwork:
    def __init__(self, kind: str, weights: str | None = None) -> None:
        self.weights, self._device = weights or USUAL_WEIGHTS[kind], TorchBackend().device
        self._embed: Callable[[torch.Tensor], torch.Tensor]
        self._scaling: Any
        try:
            if kind == "inception":
                self._embed = torch.jit.load(_inception_file(self.weights), self._device).eval().layers
                self._side, self._scaling = 299, _INCEPTION
                return
            self._model = AutoModel.from_pretrained(self.weights, trust_remote_code=False).to(self._device).eval()
            if kind == "clip":
                self._tokenizer = AutoTokenizer.from_pretrained(self.weights, trust_remote_code=False)
                self._side, self._scaling = self._model.config.vision_config.image_size, _CLIP
                self._embed = lambda pixels: self._model.visual_projection(
                    self._model.vision_model(pixels).pooler_output
                )
            else:
                self._side, self._scaling = 224, _IMAGENET
                self._embed = lambda pixels: self._model(pixels).pooler_output
        except (OSError, ValueError, RuntimeError, AttributeError) as error:
            raise MansardError(
                f"Cannot load the {kind} network {self.weights}: {str(error).splitlines()[0]}"
            ) from error

    @torch.inference_mode()
    def of_pictures(self, paths: Sequence[Path]) -> np.ndarray:
        features = []
        for first in tqdm(range(0, len(paths), _BATCH), "features", mininterval=5, leave=False):
            pixels = np.stack([clean_resize(path, self._side) for path in paths[first : first + _BATCH]])
            scaled = torch.tensor(
                (pixels - self._scaling[0]) / self._scaling[1], dtype=torch.float, device=self._device
            )
            features.append(self._embed(scaled.permute(0, 3, 1, 2)).flatten(1).cpu().numpy())
        return np.concatenate(features)

    @torch.inference_mode()
    def of_texts(self, texts: Sequence[str]) -> np.ndarray:
        """CLIP only."""
        longest = self._model.config.text_config.max_position_embeddings
        batch = self._tokenizer(list(texts), padding=True, truncation=True, max_length=longest, return_tensors="pt").to(
            self._device
        )
        hidden = self._model.text_model(batch["input_ids"], batch["attention_mask"]).pooler_output
        return self._model.text_projection(hidden).cpu().numpy()


def stored_features(network: FeatureNetwork, folder: Path, buildings: Sequence[Rendered]) -> np.ndarray:
    """Kept beside the pictures until they or the weights change, since one reference serves many runs."""
    files = [*(building.picture for building in buildings), *filter(Path.exists, [Path(network.weights)])]
    stamps = [(path.name, path.stat().st_mtime_ns) for path in files if path.exists()]
    path = folder / ".features" / f"{zlib.crc32(repr((network.weights, stamps)).encode()):x}.npy"
    if path.exists():
        return np.load(path)
    features = network.of_pictures([building.picture for building in buildings])
    with suppress(MansardError), replacing(path) as scratch:  # a reference may be read-only
        np.save(scratch, features)
    return features
