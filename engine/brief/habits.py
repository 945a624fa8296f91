"""The parts that a building is to have: those asked for, and those that its type brings."""

from random import Random

from ..building_types import TYPES
from .document import Brief


def wanted_parts(brief: Brief, built_type: str | None, kit: str | None, seed: int) -> list[Brief]:
    """As a brief lists them. One that is only a habit has `usual` set, and may be left out where it has no place."""
    asked = brief.get("parts", [])
    spoken_of = {part["kind"] for part in asked}
    usual = [
        {"kind": kind, "usual": True}
        for kind, chance in (TYPES[built_type].brings if built_type else {}).items()
        if kind not in spoken_of and Random(f"{seed} {built_type} {kind}").random() < chance
    ]
    return [*asked, *usual]
