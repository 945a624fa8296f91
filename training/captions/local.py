"""Captions from a local vision-language model. A small one cannot follow a format, so it picks among phrases."""

from io import BytesIO
from typing import Any

import torch
from PIL import Image, UnidentifiedImageError
from transformers import AutoModelForImageTextToText, AutoProcessor

from ...engine.errors import MansardError
from ...engine.networks.torch_backend import TorchBackend
from .scheme import TYPES, Unusable

USUAL_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
# A question, how its answer starts, and the phrase for each way that it can go on.
_QUESTIONS = (
    ("What kind of building is this?", "The building is a", {name: name for name in TYPES}),
    (
        "How many floors does the building have?",
        "The building has",
        dict.fromkeys(["one"], "single-story")
        | dict.fromkeys(["two", "three", "four", "five"], "multi-story")
        | dict.fromkeys(["six", "seven", "eight", "ten"], "high-rise"),
    ),
    ("Is the roof flat or sloped?", "The roof is", {"flat": "flat roof", "sloped": "pitched roof"}),
    (
        "Does the building have many windows or few windows?",
        "The building has",
        {"many": "lots of windows", "few": "few windows"},
    ),
)


class LocalModel:
    def __init__(self, name: str | None) -> None:
        self.name = name or USUAL_MODEL
        # Beyond the type, the usual model does no better than a constant answer.
        self._questions = _QUESTIONS if name else _QUESTIONS[:1]
        self.identity = f"{self.name} {self._questions}"
        try:
            self._processor = AutoProcessor.from_pretrained(self.name, trust_remote_code=False)
            self._model = AutoModelForImageTextToText.from_pretrained(
                self.name, dtype=torch.float32, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise MansardError(f"Cannot load {self.name}: {str(error).splitlines()[0]}") from error
        self._model.to(TorchBackend().device).eval()
        # One tile: a render is small, and each further tile costs as much again.
        self._processor.image_processor.do_image_splitting = False

    @torch.inference_mode()
    def describe(self, picture: bytes) -> str:
        try:
            image = Image.open(BytesIO(picture)).convert("RGB")
        except (UnidentifiedImageError, OSError) as error:
            raise Unusable("its picture is damaged") from error
        phrases: list[str] = []
        cache: Any = None
        shared = 0
        for question, opening, answers in self._questions:
            message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": question}]}
            text = f"{self._processor.apply_chat_template([message], add_generation_prompt=True)} {opening}"
            inputs = self._processor(text=text, images=[image], return_tensors="pt").to(self._model.device)
            if cache is None:
                # The picture is read once. Each later question takes up the cache from where the picture ends.
                shared = int(torch.nonzero(inputs["input_ids"][0] == self._model.config.image_token_id).max()) + 1
            else:
                cache.crop(shared - cache.get_seq_length())
                inputs = {"input_ids": inputs["input_ids"][:, shared:], "past_key_values": cache}
            output = self._model(**inputs, use_cache=True)
            cache, chances = output.past_key_values, output.logits[0, -1].softmax(0)
            totals = dict.fromkeys(answers.values(), 0.0)
            for word, phrase in answers.items():
                totals[phrase] += float(
                    chances[self._processor.tokenizer.encode(f" {word}", add_special_tokens=False)[0]]
                )
            phrases.append(max(totals, key=totals.__getitem__))
        return ", ".join(phrases)
