"""What a building's parent empty notes of it: all but its pieces and dressing."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ...engine.brief.document import stored_brief
from ...engine.building.elements import from_elements, to_elements
from ...engine.building.file import FORMAT_VERSION, Building
from ...engine.building.grid import OFFICIAL_GRID, Grid
from ...engine.building.look import checked_look
from ...engine.building.pieces import NO_PIECES, Pieces
from ...engine.errors import MansardError
from ...engine.files import parse_json
from ...engine.looks.appearance import items_of
from ...engine.massing import Massing
from ...engine.massing.storage import massing_from_json, massing_to_json
from ...engine.restyling.dressing import ruled_dressing
from ...engine.validation import Malformed
from ...primitives_library.own_kits.mapping import OwnKit
from ..kits.looks import AnyKit, stand_in_of
from .piece_objects import MIRROR


def record(root: Any, building: Building, kit: AnyKit) -> None:
    """Note on the parent how the building was made."""
    ours = stand_in_of(kit)
    places = building.grid.centres(items_of(building)) * MIRROR
    values = {
        "format_version": FORMAT_VERSION,
        "prompt": building.prompt,
        "brief": None if building.brief is None else json.dumps(building.brief),
        "seed": None if building.seed is None else building.seed % 2**31,
        "kit": ours.name,
        "kit_file": kit.file and str(kit.file) if isinstance(kit, OwnKit) else None,
        "low_detail": ours.low_detail,
        "own_kit": json.dumps(kit.to_json()) if isinstance(kit, OwnKit) else None,
        "massing": building.massing and json.dumps(massing_to_json(building.massing)),
        "grid": None if building.grid == OFFICIAL_GRID else json.dumps(building.grid.to_json()),
        "location": list(map(float, building.location)) if any(building.location) else None,
        "look": json.dumps(building.look) if building.look else None,
        "ruled_dressing": json.dumps(to_elements(ruled_dressing(building))) if len(ruled_dressing(building)) else None,
        "yaw": building.yaw or None,
        "bounds": [*places.min(axis=0), *places.max(axis=0)] if len(places) else None,
    }
    for key, value in values.items():
        if value is None:
            root.pop(f"mansard_{key}", None)
        else:
            root[f"mansard_{key}"] = value


@lru_cache(maxsize=8)
def _massing(stored: str) -> Massing | None:
    try:
        return massing_from_json(parse_json(stored))
    except Malformed:  # the pieces can do without it
        return None


@lru_cache(maxsize=8)
def _dressing(stored: str) -> Pieces:
    try:
        return from_elements(parse_json(stored), dressing=True)
    except Malformed:  # all that stands then counts as the artist's
        return NO_PIECES


def _part(root: Any, name: str, parse: Callable[[Any], Any], default: Any) -> Any:
    try:
        return parse(parse_json(str(root[key]))) if (key := f"mansard_{name}") in root else default
    except Malformed as error:
        raise MansardError(f"The {key} of {root.name} is damaged: {error}") from error


def recorded(root: Any) -> Building:
    """With no pieces, and the dressing that the rules placed."""
    return Building(
        NO_PIECES,
        root.get("mansard_prompt"),
        root.get("mansard_seed"),
        root.get("mansard_kit_file") or root.get("mansard_kit"),
        _massing(str(root.get("mansard_massing"))),
        float(root.get("mansard_yaw", 0)),
        _part(root, "grid", Grid.from_json, OFFICIAL_GRID),
        tuple(root.get("mansard_location", (0, 0, 0))),
        _part(root, "brief", stored_brief, None),
        _dressing(str(root.get("mansard_ruled_dressing", "[]"))),
        _part(root, "look", checked_look, {}),
    )
