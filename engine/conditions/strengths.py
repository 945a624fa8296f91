"""The conditions, and how strongly a building or a brief has each."""

from collections.abc import Mapping
from typing import Any

from ..brief.document import is_detailed
from ..brief.vocabulary import PANE_FORMS, SETTINGS
from ..validation import Malformed

Strengths = Mapping[str, float]

# Each with the strength that a brief gets by naming it. The last three are asked for as a roof's and a window's form.
CONDITIONS = {
    "old": 0.7,
    "abandoned": 0.7,
    "ruined": 0.7,
    "overgrown": 0.7,
    "snowy": 0.7,
    "lit": 0.7,
    "roofless": 1.0,
    "boarded": 1.0,
    "smashed": 1.0,
}
_MILDER = {"overgrown": 0.5, "ruined": 0.55}  # so that the parts of a detailed brief still show


def check_conditions(strengths: Any) -> dict[str, float]:
    """Those that have any strength, in the usual order. Raises Malformed."""
    if not isinstance(strengths, Mapping):
        raise Malformed(f"conditions cannot be {strengths!r:.40}; they must be names, each with a strength")
    for name, strength in strengths.items():
        if name not in CONDITIONS:
            raise Malformed(f"there is no condition called {name!r:.40}; choose from {', '.join(CONDITIONS)}")
        if isinstance(strength, bool) or not isinstance(strength, int | float) or not 0 <= strength <= 1:
            raise Malformed(f"the strength of {name} cannot be {strength!r:.40}; it must be from 0 to 1")
    return {name: strength for name in CONDITIONS if (strength := round(float(strengths.get(name, 0)), 2))}


def conditions_of(brief: Mapping[str, Any] | None) -> dict[str, float]:
    brief = brief or {}
    asked = set(brief.get("condition", ()))
    if brief.get("roof", {}).get("form") == "none":
        asked.add("roofless")
    asked |= {PANE_FORMS.get(part.get("form")) for part in brief.get("parts", ()) if part.get("count") != 0}
    if (setting := SETTINGS.get(brief.get("setting", ""))) and setting.worn:
        asked.add("old")
    strengths = CONDITIONS | (_MILDER if is_detailed(dict(brief)) else {})
    if brief.get("type") == "pyramid":  # it is solid, and does not fall in
        strengths["ruined"] = 0.15
    return {name: strength for name, strength in strengths.items() if name in asked}
