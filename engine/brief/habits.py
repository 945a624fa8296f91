"""The parts that a building is to have: those asked for, and those that its type and its style bring."""

from random import Random

from ..building_types import styled
from .document import Brief
from .themes import completed

# What a chance is raised to, by the brief's `detail`. What is certain stays so.
_POWERS = {"simple": 6, "elaborate": 0.4}


def asked_parts(brief: Brief, built_type: str | None) -> list[Brief]:
    """With those of its theme."""
    return completed(brief, built_type).get("parts", [])


def usual_part(kind: str, built_type: str, style: str | None) -> Brief:
    return {"kind": kind, "usual": True, **styled(built_type, style).details.get(kind, {})}


def wanted_parts(brief: Brief, built_type: str | None, kit: str | None, seed: int) -> list[Brief]:
    """As a brief lists them. One that is only a habit has `usual` set, and may be left out where it has no place."""
    asked, power = asked_parts(brief, built_type), _POWERS.get(brief.get("detail", ""), 1)
    spoken_of = {part["kind"] for part in asked}
    usual = [
        usual_part(kind, built_type or "", brief.get("style", kit))
        for kind, chance in (styled(built_type, brief.get("style", kit)).brings if built_type else {}).items()
        if kind not in spoken_of and Random(f"{seed} {built_type} {kind}").random() < chance**power
    ]
    return [*asked, *usual]
