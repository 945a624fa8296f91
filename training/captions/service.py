"""Captions from an OpenAI-compatible service. The client heeds Retry-After, and retries 408, 409, 429 and 5xx."""

import os
from base64 import b64encode
from typing import Any

import openai

from ...engine.errors import MansardError
from .scheme import HEIGHTS, TYPES, Unusable, validated

USUAL_MODEL = "gpt-4o"
KEY_VARIABLE = "OPENAI_API_KEY"
MAX_PICTURE_BYTES = 20_000_000

_RETRIES, _TIMEOUT_SECONDS = 5, 120
_INSTRUCTIONS = (
    "Caption this building in four short phrases, separated by commas, and write nothing else. "
    f"First its type: {'; '.join(f'{name} if {marks}' for name, marks in TYPES.items())}; or a better word. "
    f"Then its height: one of {', '.join(HEIGHTS)}, the last being for more than five storeys. "
    "Then its two most telling features, such as flat roof, pitched roof, lots of windows or few windows."
)


class Service:
    def __init__(self, name: str | None, url: str | None) -> None:
        if not (key := os.environ.get(KEY_VARIABLE, "").strip()):
            raise MansardError(
                f"Put the service's key in the environment variable {KEY_VARIABLE}; any word does if it needs none"
            )
        self._client = openai.OpenAI(api_key=key, base_url=url, max_retries=_RETRIES, timeout=_TIMEOUT_SECONDS)
        self.name = name or USUAL_MODEL
        self.identity = f"{self._client.base_url} {self.name} {_INSTRUCTIONS}"

    def _ask(self, messages: list[Any]) -> str | None:
        try:
            reply = self._client.chat.completions.create(model=self.name, messages=messages)
            return reply.choices[0].message.content
        except openai.APIError as error:
            # Some services quote the key back.
            cause = f"{type(error).__name__}: {error.message}".replace(self._client.api_key, "[key]")[:300]
            if getattr(error, "status_code", None) in (400, 413, 422):
                raise Unusable(cause) from None
            raise MansardError(f"The service stopped the run; the replies so far are kept. {cause}") from None
        except (AttributeError, IndexError, TypeError, ValueError):
            raise MansardError(f"{self._client.base_url.host} does not answer as a chat completions service") from None

    def describe(self, picture: bytes) -> str:
        if len(picture) > MAX_PICTURE_BYTES:
            raise Unusable(f"its picture is over the limit of {MAX_PICTURE_BYTES // 10**6} MB")
        image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + b64encode(picture).decode()}}
        messages: list[Any] = [{"role": "user", "content": [{"type": "text", "text": _INSTRUCTIONS}, image]}]
        reply = self._ask(messages)
        try:
            return validated(reply)
        except Unusable:
            again = [
                {"role": "assistant", "content": reply or ""},
                {"role": "user", "content": "Only the four phrases."},
            ]
            return validated(self._ask(messages + again))
