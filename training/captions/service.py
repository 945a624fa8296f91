"""Captions from an OpenAI-compatible service. The client heeds Retry-After, and retries 408, 409, 429 and 5xx."""

import os
import re
import time
from base64 import b64encode
from typing import Any

import openai

from ...engine.errors import MansardError
from ...engine.files import parse_json
from ...engine.validation import Malformed, validate
from .scheme import HEIGHTS, TYPES, Rejected, Unusable, validated

USUAL_MODEL = "gpt-4o"
KEY_VARIABLE = "OPENAI_API_KEY"
MAX_PICTURE_BYTES = 20_000_000

_RETRIES, _TIMEOUT_SECONDS = 5, 120
_FIRST_PAUSE_SECONDS = 0.25
_TEXT_PARTS = ("text", "output_text")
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

    def _failure(self, status: object, cause: str) -> Exception:
        # Some services quote the key back, and some call a bad one a bad request.
        is_about_the_key = re.search(r"api.?key|authenticat", cause, re.IGNORECASE)
        cause = cause.replace(self._client.api_key, "[key]")[:300]
        if status in (400, 413, 422) and not is_about_the_key:
            return Rejected(cause)
        return MansardError(f"The service stopped the run; the replies so far are kept. {cause}")

    def _completion(self, messages: list[Any]) -> dict[str, Any]:
        """Gateways send some errors with a status of 200, which the client does not retry."""
        for attempt in range(_RETRIES + 1):
            time.sleep(_FIRST_PAUSE_SECONDS * (2**attempt - 1))
            try:
                response = self._client.chat.completions.with_raw_response.create(model=self.name, messages=messages)
            except openai.APIError as error:
                raise self._failure(
                    getattr(error, "status_code", None), f"{type(error).__name__}: {error.message}"
                ) from None
            if not (fault := (body := validate(parse_json(response.content), dict)).get("error")):
                return body
            details = fault if isinstance(fault, dict) else {}
            if (status := details.get("code")) in (400, 401, 402, 403, 404, 413, 422):
                break
        raise self._failure(status, str(details.get("message", fault)))

    def _ask(self, messages: list[Any]) -> str:
        try:
            if not (choices := validate(self._completion(messages), {"choices": [{"message": dict}]})["choices"]):
                raise Unusable("the service gave no reply")
            content, refusal = (choices[0]["message"].get(key) or "" for key in ("content", "refusal"))
            if isinstance(content, list):
                parts = validate(content, [{"type?": str, "text?": str, "refusal?": str}])
                content = "".join(part.get("text", "") for part in parts if part.get("type", "text") in _TEXT_PARTS)
                refusal = refusal or "".join(part.get("refusal", "") for part in parts)
        except Malformed:
            raise MansardError(f"{self._client.base_url.host} does not answer as a chat completions service") from None
        if refusal:
            raise Unusable(f"the model refused: {refusal!r:.200}")
        return str(content)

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
                {"role": "assistant", "content": reply},
                {"role": "user", "content": "Only the four phrases."},
            ]
            return validated(self._ask(messages + again))
