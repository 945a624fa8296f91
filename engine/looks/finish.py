"""A finish: the materials, colours and forms that some pieces have in place of their style's."""

import json
import re
from dataclasses import replace
from hashlib import blake2s
from typing import Any, NamedTuple

from ..validation import Malformed, validate
from .materials import MATERIALS
from .style import Style
from .styles import STYLES

OPENING_FORMS = ("pointed", "arched")
WIDE_EAVES = 1.2  # metres
# The fields of a style that a finish may set, and their values.
FORMS: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("chimneys", "shutters", "arrow_slits", "striped", "lined"), (False, True)),
    **dict.fromkeys(("window_form", "door_form"), OPENING_FORMS),
    "coarse": (1, 2, 3),
    "verge": ("stepped", "curved"),
    "overhang": (WIDE_EAVES,),
    "railing": ("bars", "pickets"),
    "column": ("classical",),
}
_SCHEMA = {
    "materials?": {str: str},
    "colours?": {str: str},
    "forms?": dict,
    "lettering?": str,
    "conditions?": {str: float},
    "style?": str,
}


class Finish(NamedTuple):
    """Its tables are sorted pairs, so that it can be a key. What it leaves out stays as the style has it."""

    materials: tuple[tuple[str, str], ...] = ()  # keys of `MATERIALS`, by role
    colours: tuple[tuple[str, str], ...] = ()  # sRGB hex, by role
    forms: tuple[tuple[str, Any], ...] = ()
    lettering: str = ""  # on signs
    conditions: tuple[tuple[str, float], ...] = ()  # each with its strength, from 0 to 1
    style: str = ""  # a key of `STYLES`, which these pieces wear in place of their building's
    linings: tuple[tuple[str, str], ...] = ()  # by inner role, a material and a colour that no mesh depends on

    @property
    def uncoloured(self) -> "Finish":
        """The part that decides a mesh. The rest only changes its materials."""
        return self._replace(colours=(), linings=())

    @property
    def unlined(self) -> "Finish":
        return self._replace(forms=tuple(pair for pair in self.forms if pair[0] in FORMS), linings=())

    def with_linings(self, inner: "Finish") -> "Finish":
        return self._replace(forms=tuple(sorted(self.forms + inner.forms)), linings=inner.linings)

    @property
    def digest(self) -> str:
        return blake2s(json.dumps(self).encode(), digest_size=6).hexdigest() if any(self) else ""

    def over(self, other: "Finish") -> "Finish":
        """A role that is given another material loses the colour that it had."""
        own = self.to_json()
        colours = {role: colour for role, colour in other.colours if role not in own.get("materials", ())}
        below = other.to_json() | {"colours": colours}
        return Finish.of(**below | {k: below.get(k, {}) | v if isinstance(v, dict) else v for k, v in own.items()})

    def on(self, style: Style) -> Style:
        if not any(self):
            return style
        return replace(
            STYLES.get(self.style, style),
            worn=dict(self.materials),
            colours=dict(self.colours),
            lettering=self.lettering,
            conditions=self.conditions,
            **dict(self.forms),
        )

    @staticmethod
    def of(**fields: Any) -> "Finish":
        """From dicts in place of pairs."""
        paired: dict[str, Any] = {k: tuple(sorted(v.items())) if isinstance(v, dict) else v for k, v in fields.items()}
        return Finish(**paired)

    def to_json(self) -> dict[str, Any]:
        return {k: v if isinstance(v, str) else dict(v) for k, v in self._asdict().items() if v}

    @staticmethod
    def from_json(data: Any) -> "Finish":
        """Raises Malformed. Materials and forms that only a later release knows are left to the style."""
        validate(data, _SCHEMA, "a finish")
        fields = {key: data[key] for key in Finish._fields if key in data and f"{key}?" in _SCHEMA}
        for colour in data.get("colours", {}).values():
            if not re.fullmatch("[0-9a-fA-F]{6}", colour):
                raise Malformed(f"a colour cannot be {colour!r:.40}; it must be six hexadecimal digits")
        materials = {role: name for role, name in data.get("materials", {}).items() if name in MATERIALS}
        forms = {name: value for name, value in data.get("forms", {}).items() if value in FORMS.get(name, ())}
        return Finish.of(**fields | {"materials": materials, "forms": forms})


NO_FINISH = Finish()
