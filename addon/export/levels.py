"""Which level of detail an object belongs to, and glTF files that show only the first."""

import json
import struct
from pathlib import Path

LEVEL_KEY = "mansard_level"

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
_VISIBILITY = "KHR_node_visibility"


def hide_lighter_levels(path: Path) -> None:
    """glTF has no levels of detail, so a program that does not switch them would draw all at once."""
    data, start = path.read_bytes(), _HEADER.size + _CHUNK.size
    length, kind = _CHUNK.unpack_from(data, _HEADER.size)
    document = json.loads(data[start : start + length])
    lighter = [node for node in document["nodes"] if node.get("extras", {}).get(LEVEL_KEY)]
    for node in lighter:
        node.setdefault("extensions", {})[_VISIBILITY] = {"visible": False}
    if lighter:
        document.setdefault("extensionsUsed", []).append(_VISIBILITY)
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = _CHUNK.pack(len(text), kind) + text + data[start + length :]
        path.write_bytes(_HEADER.pack(*_HEADER.unpack_from(data)[:2], _HEADER.size + len(body)) + body)
