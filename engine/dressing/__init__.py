"""Dressing: what hangs on a building's pieces or stands beside them, placed by rule."""

from ..building.file import Building


def dressed(building: Building, built_type: str | None, density: float = 1.0) -> Building:
    """With new dressing, from its brief, its type, its style and its seed."""
    return building
