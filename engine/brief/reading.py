"""Where a brief comes from: a prompt, a file or a caller."""

import re
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import MansardError
from ..files import parse_json, read_text
from ..validation import Malformed
from .document import Brief, tidied

_MOST_BYTES, _LONGEST_PROMPT = 1 << 20, 4000


@lru_cache(maxsize=32)
def _read(prompt: str) -> Brief:
    # Here, so that a brief given as data does not wait for the reader to load.
    from ..reader import read_brief as read

    return tidied(read(prompt))


def read_brief(prompt: str) -> Brief:
    """What a prompt asks for."""
    if len(prompt) > _LONGEST_PROMPT:
        raise MansardError(f"The prompt has {len(prompt):,} characters, and the limit is {_LONGEST_PROMPT:,}")
    return deepcopy(_read(prompt))


def load_brief(path: Path | str) -> Brief:
    """A language model may have put it in a Markdown fence."""
    text = read_text(path, _MOST_BYTES)
    fenced = re.search(r"^```\w*\s(.*?)^```", text, re.DOTALL | re.MULTILINE)
    try:
        return tidied(parse_json(fenced[1] if fenced else text))
    except Malformed as error:
        raise MansardError(f"Cannot read {path} as a brief: {error}") from error


def brief_for(prompt: str, written: Any = None) -> Brief:
    """The one that was written, or else the prompt's."""
    if written is None:
        if not prompt.strip():
            raise MansardError('The prompt is empty. Describe a building in English, such as "castle, three storeys"')
        return read_brief(prompt)
    try:
        return tidied(written)
    except Malformed as error:
        raise MansardError(f"The brief is faulty: {error}") from error
