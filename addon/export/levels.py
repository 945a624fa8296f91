"""Which level of detail an object belongs to, and glTF files that show only the first."""

from typing import Any

LEVEL_KEY = "mansard_level"

_VISIBILITY = "KHR_node_visibility"


def hide_lighter_levels(document: dict[str, Any]) -> None:
    """glTF has no levels of detail, so a program that does not switch them would draw all at once."""
    lighter = [node for node in document["nodes"] if node.get("extras", {}).get(LEVEL_KEY)]
    for node in lighter:
        node.setdefault("extensions", {})[_VISIBILITY] = {"visible": False}
    if lighter:
        document.setdefault("extensionsUsed", []).append(_VISIBILITY)
